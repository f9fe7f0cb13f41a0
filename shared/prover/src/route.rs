//! A run as a line through the level, with the slack of each of its jumps.

use std::ops::Range;

use ledge_format::Replay;

use crate::{
    Prover, Stop,
    guide::{Goal, Guide},
    search::Run,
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

/// One jump of a route, and by how much its press can be moved and still lead onwards unhurt.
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
        let (buttons, mut route): (Vec<_>, _) = (replay.ticks().collect(), Route::default());
        let Some(mut run) = Run::new(self.chart.world.clone()) else { return route };
        route.points.push(run.motion.body().feet.to_f32());
        let mut guide = Guide::new(&self.chart, &Goal::Exit, false);
        guide.set_out(&run.motion, stop);
        // The run from long enough ago to jump early, and the last place where the player was held up.
        let (mut lagging, mut footing) = (run.clone(), Footing::of(&run, &mut guide));
        let mut airborne: Option<(usize, Run, Footing)> = None;
        for (tick, pressed) in buttons.iter().enumerate() {
            if let Some(lagged) = tick.checked_sub(Jump::MOST_TICKS as usize + 2) {
                _ = lagging.press(buttons[lagged], &self.chart, u32::MAX);
            }
            let hits = run.hits;
            let result = run.press(*pressed, &self.chart, u32::MAX);
            route.points.push(run.motion.body().feet.to_f32());
            route.hits.extend((run.hits > hits).then_some(tick + 1));

            let has_landed = result.is_err() || run.is_held_up() || run.has_bounced || run.has_jumped();
            if let Some((press, before, takeoff)) = airborne.take_if(|_| has_landed) {
                let (chart, landing) = (&self.chart, Footing::of(&run, &mut guide));
                let played =
                    Played { chart, buttons: &buttons[..=tick], press, before, takeoff, landing, hits: run.hits };
                let [early_ticks, late_ticks] = [-1, 1].map(|side| played.slack(side, &mut guide));
                route.jumps.push(Jump { points: press..tick + 1, early_ticks, late_ticks });
            }
            if run.has_jumped() {
                airborne = Some((tick, lagging.branch(), footing));
            } else if run.is_held_up() {
                footing = Footing::of(&run, &mut guide);
            }
            if result.is_err() || stop() {
                break;
            }
        }
        route
    }
}
