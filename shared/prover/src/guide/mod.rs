//! A coarse map of ways to the goal, which steers the exact search.
//!
//! Its nodes are spots to stand, climb, bounce or ride at, one set of them for each set of keys and
//! switches. Its edges are
//! guesses from the tuning. The search tells it which of them fail, and it finds other ways.

mod furnishing;
mod leaps;
mod locating;
mod prey;
mod sources;
mod spots;
mod steps;
mod takeoffs;

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
    ops::Range,
};

use ledge_format::Cell;
use rustc_hash::FxHashSet;

use self::{
    leaps::Front,
    spots::{Spots, column_at},
};
pub(crate) use self::{
    leaps::{Leap, Takeoff},
    sources::Cast,
    spots::{Hold, Prize, Spot, SpotId},
};
use crate::{
    Stop,
    chart::{Chart, Role},
    search::Run,
};

/// This caps its memory, at about 150 MB.
const MOST_EDGES: usize = 2_000_000;
/// Once a way is known, it learns no more than this at a time: at first, and where a run has strayed.
const ENOUGH_EDGES: [usize; 2] = [200_000, 20_000];
/// Once a way is known, no more orders of taking keys are looked at than make this many sets of them.
const MOST_SETS_OF_KEYS: usize = 16;
/// How many spots are explored between two questions whether to stop.
const SPOTS_PER_LOOK: usize = 64;
/// How far ahead a rider looks for the leap off its mover.
const STATIONS_AHEAD: u32 = 6;

/// What a search is for.
pub(crate) enum Goal {
    Exit,
    /// To stand in any of these cells.
    Floors(FxHashSet<Cell>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Way {
    Walk,
    Climb,
    /// To stay on a mover until its next station.
    Ride,
    /// A row down a wall.
    Slide,
    Leap(Leap),
    Cast(Cast),
    /// Until a source has changed by itself.
    Wait,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub to: SpotId,
    /// How often it has failed since it last worked.
    pub failures: u16,
    pub way: Way,
    ticks: f32,
}

impl Edge {
    fn new(id: SpotId, to: &Spot, ticks: f64, way: Way) -> Self {
        let dislike = match (to.hold, way) {
            (Hold::Floor { is_spiked: true, .. }, _) => 60.0,
            (Hold::Deck { .. }, Way::Leap(_)) => 40.0,
            (Hold::Prey, _) => 60.0,
            (Hold::Wall { .. }, Way::Leap(_)) => 12.0,
            _ => 0.0,
        };
        Self { to: id, failures: 0, way, ticks: (ticks + dislike) as f32 }
    }

    /// The ticks that it takes, and more for each failure.
    pub fn cost(&self) -> f32 {
        let failures = f32::from(self.failures.min(40));
        self.ticks + 3.0 * failures * failures
    }
}

pub(crate) struct Guide<'a> {
    chart: &'a Chart,
    goal: &'a Goal,
    /// A few cells of the goal.
    targets: Vec<Cell>,
    pub spots: Spots<'a>,
    pub edges: Vec<Edge>,
    /// The cost from each spot to the goal. Spots that are newer than the last solving have none.
    costs: Vec<f32>,
    stamp: u32,
    fronts: VecDeque<Front>,
    /// Where the spot at hand leads with no move in the air.
    easy_landings: FxHashSet<SpotId>,
}

impl<'a> Guide<'a> {
    pub fn new(chart: &'a Chart, goal: &'a Goal, takes_hits: bool) -> Self {
        let (edges, costs, fronts, easy_landings) = Default::default();
        let targets = match goal {
            Goal::Exit => {
                chart.things.iter().filter(|thing| thing.role == Role::Exit).map(|exit| exit.cell).take(16).collect()
            }
            Goal::Floors(cells) => cells.iter().min().copied().into_iter().collect(),
        };
        Self {
            chart,
            goal,
            targets,
            spots: Spots::new(chart, goal, takes_hits),
            edges,
            costs,
            stamp: 0,
            fronts,
            easy_landings,
        }
    }

    /// Infinite where it knows no way.
    pub fn cost_from(&self, spot: SpotId) -> f32 {
        self.costs.get(spot as usize).copied().unwrap_or(f32::INFINITY)
    }

    pub fn edges_of(&self, spot: SpotId) -> Range<usize> {
        self.spots.get(spot).edges.as_ref().map_or(0..0, |edges| edges.start as usize..edges.end as usize)
    }

    pub fn locate(&mut self, run: &Run) -> Option<SpotId> {
        self.spots.locate(run)
    }

    /// Finds the ways from where the player starts, and returns that spot.
    pub fn set_out(&mut self, run: &Run, stop: Stop<'_>) -> SpotId {
        self.spots.heads = prey::heads(self.chart, &run.world, stop);
        let located = if run.is_grounded() { self.locate(run) } else { None };
        let adrift = || self.spots.add(run.keys, column_at(self.chart, run.x), [run.x, run.y], Hold::Air);
        let start = located.unwrap_or_else(adrift);
        self.explore(start, stop);
        self.solve();
        start
    }

    pub fn is_for_exit(&self) -> bool {
        matches!(self.goal, Goal::Exit)
    }

    /// Where to stand on the mover of `spot`, from its left edge, to be ready for the leap off it.
    pub fn place_on_deck(&self, mut spot: SpotId) -> f64 {
        let Hold::Deck { mover, .. } = self.spots.get(spot).hold else { return 0.0 };
        let width = self.chart.movers[mover as usize].width;
        for _ in 0..STATIONS_AHEAD {
            let total = |edge: &&Edge| (edge.cost() + self.cost_from(edge.to)).to_bits();
            match self.edges[self.edges_of(spot)].iter().min_by_key(total) {
                Some(Edge { way: Way::Ride, to, .. }) => spot = *to,
                Some(Edge { way: Way::Leap(leap), .. }) => {
                    let offset = f64::from(leap.from_x) - self.spots.get(spot).x + width / 2.0;
                    return offset.clamp(0.5, (width - 0.5).max(0.5));
                }
                _ => break,
            }
        }
        width / 2.0
    }

    /// How far `spot` is from the goal as the crow flies, in whole tiles.
    pub fn tiles_from(&self, spot: SpotId) -> u32 {
        let cell = self.spots.get(spot).cell();
        self.targets
            .iter()
            .map(|target| target.x.abs_diff(cell.x) + target.y.abs_diff(cell.y))
            .min()
            .unwrap_or_default()
    }

    /// Learns the edges of all that `start` leads to, or in a large level of enough. Returns whether any were new.
    pub fn explore(&mut self, start: SpotId, stop: Stop<'_>) -> bool {
        if self.spots.get(start).edges.is_some() {
            return false;
        }
        let (known, mut has_way) = (self.edges.len(), false);
        let enough = known + ENOUGH_EDGES[usize::from(known > 0)];
        // The set of keys that opens the most goes first, and of equals the newest, so that some order is seen through.
        let (mut entrances, mut seen_keys, mut count) =
            (BinaryHeap::from([(0, 0, start)]), FxHashSet::default(), 0_usize);
        let mut found = 0_u32;
        'keys: while let Some((.., entrance)) = entrances.pop() {
            let keys = self.spots.get(entrance).keys;
            if seen_keys.insert(keys) && has_way && seen_keys.len() > MOST_SETS_OF_KEYS {
                break;
            }
            let (mut queue, mut queued) = (BinaryHeap::from([Reverse((0, entrance))]), FxHashSet::default());
            while let Some(Reverse((_, id))) = queue.pop() {
                if self.spots.get(id).edges.is_some() {
                    continue;
                }
                count += 1;
                let most = if has_way { enough.min(MOST_EDGES) } else { MOST_EDGES };
                if self.edges.len() >= most || self.spots.is_full() || count.is_multiple_of(SPOTS_PER_LOOK) && stop() {
                    break 'keys;
                }
                has_way |= self.spots.get(id).prize == Prize::Goal;
                for edge in self.add_edges(id) {
                    let to = self.edges[edge].to;
                    match self.spots.get(to) {
                        Spot { edges: Some(_), .. } => has_way |= self.cost_from(to).is_finite(),
                        spot if spot.keys != keys => {
                            found += 1;
                            entrances.push((self.chart.wiring.promise(spot.keys), found, to));
                        }
                        _ if queued.insert(to) => queue.push(Reverse((self.tiles_from(to), to))),
                        _ => {}
                    }
                }
            }
        }
        self.edges.len() > known
    }

    /// Raises the cost from `spot` to what its edges now make it. Unlike solving, this takes no time.
    pub fn rethink(&mut self, spot: SpotId) {
        let ways = self.edges[self.edges_of(spot)].iter().map(|edge| edge.cost() + self.cost_from(edge.to));
        let least = ways.fold(f32::INFINITY, f32::min);
        if let Some(cost) = self.costs.get_mut(spot as usize).filter(|cost| **cost > 0.0) {
            *cost = cost.max(least);
        }
    }

    fn add_edges(&mut self, id: SpotId) -> Range<usize> {
        let (spot, first) = (self.spots.get(id).clone(), self.edges.len());
        match spot.prize {
            // The body may be at the spot without touching the thing yet.
            Prize::Goal => self.edges.push(Edge::new(id, &spot, 1.0, Way::Walk)),
            Prize::Flip(bits) => {
                let to = self.spots.with_keys(&spot, spot.keys ^ bits);
                self.edges.push(Edge::new(to, self.spots.get(to), 1.0, Way::Walk));
            }
            Prize::DeadEnd => {}
            Prize::Nothing | Prize::Flipped(_) => {
                self.add_steps(&spot);
                self.add_signals(&spot);
                self.add_leaps(&spot);
            }
        }
        self.spots.all[id as usize].edges = Some(first as u32..self.edges.len() as u32);
        first..self.edges.len()
    }

    /// Works out the cost from each spot, by what is known of the edges now.
    pub fn solve(&mut self) {
        // The edges that lead to each spot, as linked lists.
        let mut last_into = vec![u32::MAX; self.spots.all.len()];
        let mut links = vec![(0, u32::MAX); self.edges.len()];
        let mut queue = BinaryHeap::new();
        self.costs.clear();
        self.costs.resize(self.spots.all.len(), f32::INFINITY);
        for (id, spot) in (0..).zip(&self.spots.all) {
            for edge in self.edges_of(id) {
                links[edge] = (id, std::mem::replace(&mut last_into[self.edges[edge].to as usize], edge as u32));
            }
            if spot.prize == Prize::Goal {
                self.costs[id as usize] = 0.0;
                queue.push(Reverse((0, id)));
            }
        }
        while let Some(Reverse((bits, id))) = queue.pop() {
            let cost = f32::from_bits(bits);
            let mut next = if cost == self.costs[id as usize] { last_into[id as usize] } else { u32::MAX };
            while let Some(&(from, after)) = links.get(next as usize) {
                let total = cost + self.edges[next as usize].cost();
                if total < self.costs[from as usize] {
                    self.costs[from as usize] = total;
                    queue.push(Reverse((total.to_bits(), from)));
                }
                next = after;
            }
        }
    }
}
