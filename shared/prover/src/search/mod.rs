//! The exact search: it plays the guide's way in the real world, and where that fails, other ways.
//!
//! Each attempt takes up a kept run near the front, plays one move differently, and follows the guide from there.
//! Work is counted in ticks and never in time, so that a level gives the same run on every machine.

mod moves;
mod pilot;
mod ranking;
mod run;
mod sites;
mod style;

use fastrand::Rng;
use ledge_format::Buttons;

use self::{pilot::Pilot, ranking::Ranking, sites::Sites};
pub(crate) use self::{
    pilot::steer,
    run::{End, Run},
};
use crate::{
    Stop,
    chart::Chart,
    guide::{Goal, Guide, Hold, Prize, SpotId, Way},
};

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
        let mut sites = Sites::new(size_of::<Run>() + chart.world.heap_bytes());
        sites.keep(start, &mut run, |_| 0.0);
        let mut search = Self {
            chart,
            sites,
            random: Rng::with_seed(1),
            most_hits: if takes_hits { u32::MAX } else { 0 },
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
        self.sites.best(|site| ranking.cost(site.spot))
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
            if let Some(run) = self.attempt(stop) {
                return Progress::Found(Box::new(run));
            }
        }
        Progress::GoesOn
    }

    /// Returns the run if it got to the goal.
    fn attempt(&mut self, stop: Stop<'_>) -> Option<Run> {
        let ranking = Ranking::of(self.chart, &self.guide, self.start);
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
            self.guide.rethink(at);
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

            let ranking = Ranking::of(self.chart, &self.guide, self.start);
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
}
