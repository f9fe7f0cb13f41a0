//! The exact search: it plays the guide's way in the real world, and where that fails, other ways.
//!
//! Each attempt takes up a kept run near the front, plays one move differently, and follows the guide from there.
//! Work is counted in ticks and never in time, so that a level gives the same run on every machine.

mod errands;
mod leaping;
mod moves;
mod pilot;
mod ranking;
mod run;
mod sites;
mod sortie;
mod style;

use std::rc::Rc;

use fastrand::Rng;
use ledge_format::Buttons;
use ledge_sim::World;
use rustc_hash::FxHashMap;

use self::{pilot::Pilot, ranking::Ranking, sites::Sites};
pub(crate) use self::{
    pilot::{only_if, steer},
    run::{End, Press, Run},
};
use crate::{
    Stop,
    chart::{Chart, Keys},
    guide::{Goal, Guide, Hold, Prize, SpotId, Way},
    route::Gauge,
};

/// An attempt ends after this many moves in a row that get to no new site. One that leads away counts as several.
const MOST_STALE_MOVES: u32 = 24;
/// And after this many stations of riding.
const MOST_STATIONS: u32 = 900;

/// How long it may get nowhere new before half of its work goes to sorties.
const TICKS_BEFORE_SORTIES: u64 = 8_000;

/// What a run must be like.
#[derive(Clone, Copy)]
pub(crate) struct Demands {
    /// Within that, it takes as few hits as it easily can.
    pub most_hits: u32,
    /// The least slack of each jump.
    pub slack_ticks: u32,
}

impl Demands {
    pub const UNHURT: Self = Self { most_hits: 0, slack_ticks: 0 };
    pub const NONE: Self = Self { most_hits: u32::MAX, slack_ticks: 0 };
}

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
    demands: Demands,
    start: SpotId,
    /// The ticks that it has played, in all and when it last got to a new site.
    pub work: u64,
    pub last_gain: u64,
    next_solving: u64,
    /// There is none in a level of plain moves, and none where slack must be measured.
    next_sortie: Option<u64>,
    /// How many have set out from each district.
    sorties: FxHashMap<(Keys, [i32; 2]), u32>,
    has_set_out: bool,
}

impl<'a> Search<'a> {
    /// A search from `world`.
    pub fn new(chart: &'a Chart, world: &World, goal: &'a Goal, demands: Demands, stop: Stop<'_>) -> Option<Self> {
        let mut run = Run::new(world.clone(), chart)?;
        let mut guide = Guide::new(chart, goal, demands.most_hits > 0);
        let start = guide.set_out(&run, stop);
        run.measured = (demands.slack_ticks > 0).then(|| Rc::new((run.clone(), 0)));
        let mut sites = Sites::new(run.bytes() * if run.measured.is_some() { 2 } else { 1 });
        sites.keep(start, &mut run, 0.0, |_| 0.0);
        let mut search = Self {
            chart,
            sites,
            random: Rng::with_seed(1),
            demands,
            next_sortie: (demands.slack_ticks == 0 && chart.is_intricate()).then_some(0),
            sorties: FxHashMap::default(),
            start,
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
        let ranking = Ranking::of(self.chart, &self.guide, self.start);
        self.sites.best(|site| ranking.cost(site.spot)).map(|(_, run)| run)
    }

    fn rank_afresh(&mut self) {
        let ranking = Ranking::of(self.chart, &self.guide, self.start);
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
            let (before, due) = (self.work, self.last_gain + TICKS_BEFORE_SORTIES);
            let sallies = self.next_sortie.is_some_and(|next| self.work >= next.max(due));
            if let Some(run) = if sallies { self.sortie(stop) } else { self.attempt(stop) } {
                return Progress::Found(Box::new(run));
            }
            if sallies {
                self.next_sortie = Some(2 * self.work - before + 1);
            }
        }
        Progress::GoesOn
    }

    /// Searches until it has found a run, or has got nowhere new for `patience` ticks, or the guide sees no way.
    pub fn finish(&mut self, patience: u64, stop: Stop<'_>) -> Option<Run> {
        while self.has_a_way() && self.work - self.last_gain < patience {
            match self.advance(patience / 8, stop) {
                Progress::Found(run) => return Some(*run),
                Progress::Stopped => break,
                Progress::GoesOn => {}
            }
        }
        None
    }

    fn is_goal(&self, spot: SpotId) -> bool {
        self.guide.spots.get(spot).prize == Prize::Goal && !self.guide.is_for_exit()
    }

    /// Keeps a run that has come to `spot`. Returns whether that is a gain.
    fn keep(&mut self, spot: SpotId, run: &mut Run, stop: Stop<'_>) -> bool {
        if self.guide.explore(spot, stop) && !stop() {
            self.guide.solve();
            self.rank_afresh();
        }
        let ranking = Ranking::of(self.chart, &self.guide, self.start);
        let is_new = self.sites.keep(spot, run, run.merit(self.chart), |site| ranking.rank(site));
        self.last_gain = if is_new { self.work } else { self.last_gain };
        is_new
    }

    /// Whether the presses that `run` has made since it was last measured have the slack that is asked for.
    fn is_easy(&mut self, run: &mut Run, has_won: bool, stop: Stop<'_>) -> bool {
        let Some(measured) = run.measured.clone().filter(|_| has_won || run.is_at_rest(self.chart)) else {
            return true;
        };
        let ((before, until), now, enough_ticks) = (&*measured, run.world.tick(), self.demands.slack_ticks);
        let (buttons, first) = (run.last_buttons(now - before.world.tick()), until - before.world.tick());
        let mut gauge = Gauge { chart: self.chart, guide: &mut self.guide, enough_ticks, stop };
        let (route, lagging) = gauge.measure(before.clone(), &buttons, first as usize);
        self.work += (buttons.len() * (2 + route.jumps.len() * enough_ticks as usize)) as u64;
        run.measured = Some(Rc::new((lagging, now)));
        route.jumps.iter().all(|jump| jump.slack() >= enough_ticks)
    }

    /// Returns the run if it got to the goal.
    fn attempt(&mut self, stop: Stop<'_>) -> Option<Run> {
        let ranking = Ranking::of(self.chart, &self.guide, self.start);
        let (site, run) = self.sites.next(&mut self.random, |site| ranking.rank(site))?;
        let (mut at, tries) = (site.spot, site.tries);
        let mut is_plain = !std::mem::replace(&mut self.has_set_out, true);
        let has_targets = self.chart.world.monster(0).is_some() || self.chart.ground.has_bricks;
        let weapon = only_if(!is_plain && has_targets && self.random.u32(..4) == 0, Buttons::FIRE);
        // On which plates it leaves the decoy: those with no hold, all, or none.
        let decoy_use = if is_plain || self.chart.wiring.sources.is_empty() { 0 } else { self.random.u32(..4) };
        let (most_hits, once) = (self.demands.most_hits, Buttons::NONE);
        let mut pilot = Pilot { chart: self.chart, run, most_hits, weapon, once, stop };
        let (mut staleness, mut stations) = (0, 0);
        self.work += 4;
        loop {
            if decoy_use < 3 {
                pilot.weigh_down(decoy_use == 2);
            }
            let first_tick = pilot.run.world.tick();
            let planned = if is_plain { self.best_edge(at, &pilot, 0.0) } else { None };
            let (edge, mut result) = match planned {
                Some(edge) => self.follow(&mut pilot, at, edge),
                None if is_plain => return None,
                None => self.vary(&mut pilot, at, tries),
            };
            self.work += pilot.run.world.tick() - first_tick;
            if matches!(result, Ok(()) | Err(End::Won)) && !self.is_easy(&mut pilot.run, result.is_err(), stop) {
                result = Err(End::Failed);
            }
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
            self.guide.rethink(at);
            if result == Err(End::Won) && self.guide.is_for_exit() {
                return Some(pilot.run);
            }
            let from = std::mem::replace(&mut at, arrived?);
            if self.is_goal(at) {
                return Some(pilot.run);
            }

            let rode = edge.is_some_and(|edge| matches!(self.guide.edges[edge].way, Way::Ride));
            pilot.run.detours += u32::from(!is_plain) + u32::from(!is_nearer && !rode);
            let is_new = self.keep(at, &mut pilot.run, stop);
            let is_onwards = is_nearer || !is_plain && at != from;
            (staleness, stations) = match (is_new, is_onwards) {
                (true, _) if rode || is_onwards => (0, 0),
                _ if rode => (staleness, stations + 1),
                (true, _) => (staleness + 4, stations),
                (false, true) => (staleness + 1, stations),
                (false, false) => (staleness + if tries > 8 { 10 } else { MOST_STALE_MOVES + 1 }, stations),
            };
            if staleness > MOST_STALE_MOVES || stations > MOST_STATIONS {
                return None;
            }
            is_plain = true;
        }
    }

    /// The spot at which a move has ended, which was that of `edge` if it had one.
    fn locate(&mut self, run: &Run, edge: Option<usize>) -> Option<SpotId> {
        if run.is_at_rest(self.chart) {
            return self.guide.locate(run);
        }
        // Only a key or a switch ends a move in mid-air.
        let prize = self.guide.edges[edge?].to;
        let after = self.guide.edges_of(prize).next().map(|edge| self.guide.edges[edge].to);
        after.filter(|spot| self.guide.spots.get(*spot).keys == run.keys)
    }
}
