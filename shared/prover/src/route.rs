//! A run as a line through the level, with the slack of each of its jumps.

use std::ops::Range;

use ledge_format::{Buttons, Replay};

use crate::{
    Prover, Stop,
    chart::Chart,
    guide::{Goal, Guide},
    search::{Press, Run},
    slack::{Footing, Played},
};

/// Where a run goes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// The player's feet at the start and after each tick.
    pub points: Vec<[f32; 2]>,
    /// In the order of play.
    pub jumps: Vec<Jump>,
    /// The indices of the points at which the player is hurt.
    pub hits: Vec<usize>,
}

/// One jump or dash of a route, and by how much its press can be moved and still lead onwards unhurt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jump {
    /// The indices of its first and last point. The first is also the ticks played before the press.
    pub points: Range<usize>,
    /// How many ticks sooner, up to [`Jump::MOST_TICKS`].
    pub early_ticks: u32,
    /// How many ticks later, likewise.
    pub late_ticks: u32,
}

impl Jump {
    /// No press is moved further than this either way.
    pub const MOST_TICKS: u32 = 12;

    /// The ticks by which it can be early or late. With 0 it needs the exact frame.
    pub fn slack(&self) -> u32 {
        self.early_ticks + self.late_ticks
    }
}

impl Route {
    /// The jump with the least slack.
    pub fn hardest(&self) -> Option<&Jump> {
        self.jumps.iter().min_by_key(|jump| jump.slack())
    }
}

impl Prover<'_> {
    /// Plays `replay` and measures its jumps. If it is stopped, it returns the route so far.
    pub fn route(&self, replay: &Replay, stop: Stop<'_>) -> Route {
        let Some(run) = Run::new(self.chart.world.clone(), &self.chart) else { return Route::default() };
        let mut guide = Guide::new(&self.chart, &Goal::Exit, false);
        guide.set_out(&run, stop);
        let mut gauge = Gauge { chart: &self.chart, guide: &mut guide, enough_ticks: u32::MAX, stop };
        gauge.measure(run, &replay.ticks().collect::<Vec<_>>(), 0).0
    }
}

/// Measures the presses of a stretch of play.
pub(crate) struct Gauge<'a, 'chart> {
    pub chart: &'chart Chart,
    pub guide: &'a mut Guide<'chart>,
    /// No more slack than this is looked for.
    pub enough_ticks: u32,
    pub stop: Stop<'a>,
}

/// A press whose flight has not ended.
struct Pending {
    index: usize,
    press: Press,
    /// The run from long enough ago to press early, and how many of the buttons it has played.
    before: (Run, usize),
    takeoff: Footing,
}

impl Gauge<'_, '_> {
    /// Plays `buttons` on from `run`, and measures the presses from index `first` on. With the route it returns
    /// the run from which the presses after these can be measured.
    pub fn measure(&mut self, mut run: Run, buttons: &[Buttons], first: usize) -> (Route, Run) {
        let (chart, mut route) = (self.chart, Route::default());
        route.points.push(run.motion.body().feet.to_f32());
        let (mut lagging, mut footing) = ((run.clone(), 0), Footing::of(&run, self.guide));
        let mut pending = Vec::new();
        for (index, pressed) in buttons.iter().enumerate() {
            if let Some(lagged) = index.checked_sub(Jump::MOST_TICKS as usize + 2) {
                _ = lagging.0.press(buttons[lagged], chart, u32::MAX);
                lagging.1 += 1;
            }
            let (hits, wall) = (run.hits, run.wall(chart).map(|_| Footing::of(&run, self.guide)));
            let result = run.press(*pressed, chart, u32::MAX);
            route.points.push(run.motion.body().feet.to_f32());
            route.hits.extend((run.hits > hits).then_some(index + 1));

            let is_last = index + 1 == buttons.len();
            if run.pressed == Some(Press::WallJump) {
                footing = wall.unwrap_or_else(|| Footing::of(&run, self.guide));
                self.land(&mut pending, &buttons[..index], footing, run.hits, &mut route);
            } else if result.is_err() || run.is_held_up() || run.has_bounced || is_last && run.wall(chart).is_some() {
                footing = Footing::of(&run, self.guide);
                self.land(&mut pending, &buttons[..=index], footing, run.hits, &mut route);
            }
            // A dash along the ground needs no timing.
            if let Some(press) = run.pressed.filter(|_| index >= first && !run.is_held_up()) {
                pending.push(Pending { index, press, before: (lagging.0.branch(), lagging.1), takeoff: footing });
            }
            if result.is_err() || (self.stop)() {
                break;
            }
        }
        (route, lagging.0)
    }

    /// Measures the presses of a flight that ends with the last of `buttons`.
    fn land(&mut self, pending: &mut Vec<Pending>, buttons: &[Buttons], landing: Footing, hits: u32, to: &mut Route) {
        let ends: Vec<_> = pending.iter().skip(1).map(|next| next.index).chain([buttons.len()]).collect();
        for (Pending { index, press, before: (before, from), takeoff }, end) in pending.drain(..).zip(ends) {
            let (chart, buttons) = (self.chart, &buttons[from..]);
            let played = Played { chart, buttons, index: index - from, press, before, takeoff, landing, hits };
            let early_ticks = played.slack(-1, self.enough_ticks.min(Jump::MOST_TICKS), self.guide, self.stop);
            let most_late = (self.enough_ticks - early_ticks).min(Jump::MOST_TICKS);
            let late_ticks = played.slack(1, most_late, self.guide, self.stop);
            to.jumps.extend((!(self.stop)()).then_some(Jump { points: index..end, early_ticks, late_ticks }));
        }
    }
}
