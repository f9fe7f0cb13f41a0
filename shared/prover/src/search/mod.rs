//! The exact search: it plays the guide's way in the real world, and where that fails, other ways.
//!
//! Each attempt takes up a kept run near the front, plays one move differently, and follows the guide from there.
//! Work is counted in ticks and never in time, so that a level gives the same run on every machine.

mod pilot;
mod run;
mod sites;
mod style;

use fastrand::Rng;
use ledge_format::Buttons;
use ledge_sim::{MonsterState, Rect, Vector};

use self::{
    pilot::Pilot,
    sites::{Site, Sites},
    style::Style,
};
pub(crate) use self::{
    pilot::steer,
    run::{End, Run},
};
use crate::{
    Stop,
    chart::{Chart, Role},
    guide::{Goal, Guide, Hold, Prize, Spot, SpotId, Way},
};

/// What a hit weighs against ticks of the way still to go.
const HIT_COST: f32 = 240.0;
/// Spots from which the guide knows no way rank behind all others, for a while.
const LOST_COST: f32 = 400.0;
/// What a leap weighs that would miss its mover, from where the player cannot wait.
const MISTIMED_COST: f32 = 50_000.0;
/// An attempt ends after this many moves in a row that get to no new site. One that leads away counts as several.
const MOST_STALE_MOVES: u32 = 24;
/// And after this many stations of riding.
const MOST_STATIONS: u32 = 900;

/// How a spell of searching ended.
pub(crate) enum Progress {
    Found(Box<Run>),
    GoesOn,
    Stopped,
}

pub(crate) struct Search<'a> {
    chart: &'a Chart,
    guide: Guide<'a>,
    sites: Sites,
    random: Rng,
    most_hits: u32,
    start: SpotId,
    /// Where the goal is, for ranking the spots from which the guide knows no way.
    targets: Vec<[f64; 2]>,
    /// The ticks that it has played, in all and when it last got to a new site.
    pub work: u64,
    pub last_gain: u64,
    next_solving: u64,
    has_set_out: bool,
}

impl<'a> Search<'a> {
    /// A search that takes no hits, or else as few as it easily can.
    pub fn new(chart: &'a Chart, goal: &'a Goal, takes_hits: bool, stop: Stop<'_>) -> Option<Self> {
        let mut run = Run::new(chart.world.clone())?;
        let mut guide = Guide::new(chart, goal, takes_hits);
        let start = guide.set_out(&run.motion, stop);
        let cells: Vec<_> = match goal {
            Goal::Exit => chart.things.iter().filter(|thing| thing.role == Role::Exit).map(|exit| exit.cell).collect(),
            Goal::Floors(cells) => cells.iter().min().copied().into_iter().collect(),
        };
        let mut sites = Sites::new(size_of::<Run>() + chart.world.heap_bytes());
        sites.keep(start, &mut run, |_| 0.0);
        let mut search = Self {
            chart,
            sites,
            random: Rng::with_seed(1),
            most_hits: if takes_hits { u32::MAX } else { 0 },
            start,
            targets: cells.iter().take(16).map(|cell| [cell.x.into(), cell.y.into()]).collect(),
            work: 0,
            last_gain: 0,
            next_solving: 400 + guide.edges.len() as u64 / 8,
            has_set_out: false,
            guide,
        };
        search.rank_afresh();
        Some(search)
    }

    /// Whether the guide sees any way from the start.
    pub fn has_a_way(&self) -> bool {
        self.guide.cost_from(self.start).is_finite()
    }

    /// The run that has come nearest to the goal.
    pub fn furthest(&self) -> Option<&Run> {
        let ranking = Ranking::of(self.chart, &self.guide, self.start, &self.targets);
        self.sites.best(|site| ranking.cost(site.spot))
    }

    fn rank_afresh(&mut self) {
        let ranking = Ranking::of(self.chart, &self.guide, self.start, &self.targets);
        self.sites.rank_afresh(|site| ranking.rank(site));
    }

    /// Searches on for about `ticks` of play.
    pub fn advance(&mut self, ticks: u64, stop: Stop<'_>) -> Progress {
        let until = self.work + ticks;
        while self.work < until {
            if stop() {
                return Progress::Stopped;
            }
            if self.work >= self.next_solving.max(self.last_gain + 300) {
                self.guide.solve();
                self.rank_afresh();
                self.next_solving = self.work + 300 + (self.guide.edges.len() as u64 + self.sites.all.len() as u64) / 4;
            }
            if let Some(run) = self.attempt(stop) {
                return Progress::Found(Box::new(run));
            }
        }
        Progress::GoesOn
    }

    /// Returns the run if it got to the goal.
    fn attempt(&mut self, stop: Stop<'_>) -> Option<Run> {
        let ranking = Ranking::of(self.chart, &self.guide, self.start, &self.targets);
        let (site, run) = self.sites.next(&mut self.random, |site| ranking.rank(site))?;
        let (mut at, tries, first_tick) = (site.spot, site.tries, run.world.tick());
        let mut is_plain = !std::mem::replace(&mut self.has_set_out, true);
        let fires = !is_plain && self.chart.world.monster(0).is_some() && self.random.u32(..4) == 0;
        let weapon = if fires { Buttons::FIRE } else { Buttons::NONE };
        let mut pilot = Pilot { chart: self.chart, run, most_hits: self.most_hits, weapon, stop };
        let (work, mut staleness, mut stations) = (self.work + 4, 0, 0);
        loop {
            let planned = if is_plain { self.best_edge(at, &pilot, 0.0) } else { None };
            let (edge, result) = match planned {
                Some(edge) => self.follow(&mut pilot, at, edge),
                None if is_plain => return None,
                None => self.vary(&mut pilot, at, tries),
            };
            self.work = work + pilot.run.world.tick() - first_tick;
            let arrived = result.ok().and_then(|()| self.locate(&pilot.run, edge));
            let is_nearer = arrived.is_some_and(|to| self.guide.cost_from(to) < self.guide.cost_from(at));
            if let Some(edge) = edge.map(|edge| &mut self.guide.edges[edge]) {
                // A varied move misses a mover mostly by its timing, which says nothing about the edge.
                let is_excused = !is_plain && matches!(self.guide.spots.get(edge.to).hold, Hold::Deck { .. });
                match result {
                    Ok(()) if arrived == Some(edge.to) => edge.failures = 0,
                    Ok(()) if is_nearer => {}
                    _ if is_excused => {}
                    Ok(()) | Err(End::Failed) => edge.failures = edge.failures.saturating_add(1),
                    Err(End::Struck | End::Won) => {}
                }
            }
            if result == Err(End::Won) && self.guide.is_for_exit() {
                return Some(pilot.run);
            }
            let from = std::mem::replace(&mut at, arrived?);
            if self.guide.spots.get(at).prize == Prize::Goal && !self.guide.is_for_exit() {
                return Some(pilot.run);
            }
            if self.guide.explore(at, stop) {
                self.guide.solve();
                self.rank_afresh();
            }

            let ranking = Ranking::of(self.chart, &self.guide, self.start, &self.targets);
            let rode = edge.is_some_and(|edge| matches!(self.guide.edges[edge].way, Way::Ride));
            pilot.run.detours += u32::from(!is_plain) + u32::from(!is_nearer && !rode);
            let is_new = self.sites.keep(at, &mut pilot.run, |site| ranking.rank(site));
            let is_onwards = is_nearer || !is_plain && at != from;
            (staleness, stations) = match (is_new, is_onwards) {
                (true, _) if rode || is_onwards => (0, 0),
                _ if rode => (staleness, stations + 1),
                (true, _) => (staleness + 4, stations),
                (false, true) => (staleness + 1, stations),
                (false, false) => (staleness + if tries > 8 { 10 } else { MOST_STALE_MOVES + 1 }, stations),
            };
            self.last_gain = if is_new { self.work } else { self.last_gain };
            if staleness > MOST_STALE_MOVES || stations > MOST_STATIONS {
                return None;
            }
            is_plain = true;
        }
    }

    /// The spot at which a move has ended, which was that of `edge` if it had one.
    fn locate(&mut self, run: &Run, edge: Option<usize>) -> Option<SpotId> {
        if run.is_held_up() || run.has_bounced {
            return self.guide.locate(run.keys, &run.motion, run.world.tick());
        }
        // Only taking a key ends a move in mid-air.
        let key = self.guide.edges[edge?].to;
        let with_key = self.guide.edges_of(key).next().map(|edge| self.guide.edges[edge].to);
        with_key.filter(|spot| self.guide.spots.get(*spot).keys == run.keys)
    }

    /// The edge from `at` that leads to the goal soonest now, when each looks up to `noise` ticks worse than it is.
    fn best_edge(&mut self, at: SpotId, pilot: &Pilot<'_>, noise: f32) -> Option<usize> {
        let (from, mut best) = (self.guide.spots.get(at), None);
        for index in self.guide.edges_of(at) {
            let edge = &self.guide.edges[index];
            let mut cost = edge.cost() + self.guide.cost_from(edge.to);
            if noise > 0.0 {
                cost = cost.min(1e6) + noise * self.random.f32();
            }
            let least = best.map_or(f32::INFINITY, |(least, _)| least);
            if cost < least
                && let Way::Leap(leap) = &edge.way
            {
                cost += match (pilot.wait_for(from, leap, self.guide.spots.get(edge.to)), from.hold) {
                    // The guide takes two movers to meet on every round trip, so riding on always looks as good.
                    (Some(wait @ 1..), Hold::Deck { mover, .. }) => {
                        self.chart.movers[mover as usize].period as f32 / 2.0 + wait as f32 / 256.0
                    }
                    (Some(wait), _) => wait as f32,
                    (None, _) => MISTIMED_COST,
                };
            }
            if cost < least {
                best = Some((cost, index));
            }
        }
        best.map(|(_, index)| index)
    }

    /// Plays `edge` in the plain way, unless a monster stands in the way of a walk.
    fn follow(&mut self, pilot: &mut Pilot<'_>, at: SpotId, edge: usize) -> (Option<usize>, Result<(), End>) {
        let (from, to) = (self.guide.spots.get(at), self.guide.spots.get(self.guide.edges[edge].to));
        let side = (to.x - from.x).signum();
        if matches!(self.guide.edges[edge].way, Way::Walk)
            && to.x != from.x
            && pilot.run.is_grounded()
            && self.has_monster_ahead(&pilot.run, side)
        {
            let aim = self.end_of_walk(at, side);
            return (None, pilot.hop(side, aim, u32::MAX));
        }
        (Some(edge), self.play(pilot, at, edge, Style::default()))
    }

    fn has_monster_ahead(&self, run: &Run, side: f64) -> bool {
        let body = &self.chart.physique;
        let far = run.x + side * (1.0 + body.run_speed * body.jump.ticks * 0.6);
        let ahead =
            Rect::at(Vector::from_f64(run.x, run.y - body.height)).union(Rect::at(Vector::from_f64(far, run.y)));
        let mut monsters = run.world.monsters_in(ahead);
        monsters.any(|monster| !matches!(monster.state, MonsterState::Hurt | MonsterState::Flee))
    }

    /// How far the floor goes on from `at` to that side, within the length of a jump.
    fn end_of_walk(&self, mut at: SpotId, side: f64) -> f64 {
        let body = &self.chart.physique;
        for _ in 0..(body.run_speed * body.jump.ticks * 2.0) as u32 + 2 {
            let (x, edges) = (self.guide.spots.get(at).x, &self.guide.edges[self.guide.edges_of(at)]);
            let goes_on = |spot: &Spot| spot.is_floor() && (spot.x - x) * side > 0.0;
            let mut walks = edges.iter().take_while(|edge| matches!(edge.way, Way::Walk));
            let Some(next) = walks.find(|edge| goes_on(self.guide.spots.get(edge.to))) else { break };
            at = next.to;
        }
        self.guide.spots.get(at).x
    }

    /// Plays one move from `at` in some other way than the plain one.
    fn vary(&mut self, pilot: &mut Pilot<'_>, at: SpotId, tries: u32) -> (Option<usize>, Result<(), End>) {
        // A pause is what a player would try first, and leaves no mark on the route.
        if self.random.u32(..4) == 0
            && let Some(edge) = self.best_edge(at, pilot, 0.0)
        {
            let ticks = 2 + self.random.u64(..20 + 10 * u64::from(tries.min(20)));
            let waited = pilot.wait(self.guide.spots.get(at), ticks, false);
            return if waited.is_ok() { self.follow(pilot, at, edge) } else { (None, waited) };
        }
        let choice = self.random.u32(..100);
        let noise = if choice < 45 { 0.0 } else { 20.0 + 6.0 * tries.min(200) as f32 };
        let style = Style::random(&mut self.random, &self.chart.physique);
        let edge = self.best_edge(at, pilot, noise).or_else(|| self.best_edge(at, pilot, 20.0));
        let Some(edge) = edge.filter(|_| choice < if tries > 4 { 88 } else { 100 }) else {
            return (None, pilot.flail(&mut self.random));
        };
        let (from, to) = (self.guide.spots.get(at), self.guide.spots.get(self.guide.edges[edge].to));
        if let Err(end) = pilot.wait(from, style.wait_ticks.into(), style.ducks) {
            return (None, Err(end));
        }
        if !matches!(self.guide.edges[edge].way, Way::Leap(_) | Way::Climb) && choice < 30 {
            let side = (to.x - from.x).signum();
            let most = if from.is_floor() { self.end_of_walk(at, side) - from.x } else { side * 4.0 };
            let aim = pilot.run.x + most * if self.random.bool() { 1.0 } else { self.random.f64() };
            return (None, pilot.hop(side, aim, style.hold_ticks.unwrap_or(u32::MAX)));
        }
        (Some(edge), self.play(pilot, at, edge, style))
    }

    fn play(&self, pilot: &mut Pilot<'_>, at: SpotId, edge: usize, style: Style) -> Result<(), End> {
        let edge = &self.guide.edges[edge];
        let (from, to) = (self.guide.spots.get(at), self.guide.spots.get(edge.to));
        match &edge.way {
            Way::Walk => pilot.walk(from, to, style),
            Way::Climb => pilot.climb(from, to),
            Way::Ride => pilot.ride(to, self.guide.place_on_deck(edge.to), style),
            Way::Leap(leap) => pilot.leap(from, leap, to, style),
        }
    }
}

/// Orders the sites: the nearer to the goal and the less tried, the sooner.
struct Ranking<'a> {
    guide: &'a Guide<'a>,
    targets: &'a [[f64; 2]],
    ticks_per_tile: f64,
    /// What a spot with no way costs at the least.
    lost: f32,
}

impl<'a> Ranking<'a> {
    fn of(chart: &Chart, guide: &'a Guide<'a>, start: SpotId, targets: &'a [[f64; 2]]) -> Self {
        let whole_way = guide.cost_from(start);
        let lost = if whole_way.is_finite() { whole_way + LOST_COST } else { 1e5 };
        Self { guide, targets, ticks_per_tile: 1.0 / chart.physique.run_speed, lost }
    }

    fn cost(&self, id: SpotId) -> f32 {
        let (known, spot) = (self.guide.cost_from(id), self.guide.spots.get(id));
        if known.is_finite() {
            return known;
        }
        let tiles = self.targets.iter().map(|[x, y]| (x - spot.x).abs() + (y - spot.y).abs()).fold(1e5, f64::min);
        self.lost + (tiles * self.ticks_per_tile / 4.0) as f32
    }

    fn rank(&self, site: &Site) -> f32 {
        let root = (site.tries as f32).sqrt();
        self.cost(site.spot) + HIT_COST * site.hits as f32 + 7.0 * root * root.sqrt()
    }
}
