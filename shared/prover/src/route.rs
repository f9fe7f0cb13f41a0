//! A run as a line through the level, with the slack of each of its jumps.

use std::{collections::VecDeque, ops::Range};

use ledge_format::{Buttons, Cell, Replay};
use ledge_sim::{EventKind, Who};

use crate::{
    Prover, Stop,
    search::{End, Run, steer},
};

/// How long a jump that was moved may take beyond the one that was played.
const OVERTIME_TICKS: usize = 90;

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

/// One jump of a route, and by how much its press can be moved and still lead to the same ground unhurt.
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

/// A jump as it was played.
struct Played<'a> {
    buttons: &'a [Buttons],
    press: usize,
    /// The run just after its landing.
    landing: &'a Run,
}

impl Prover<'_> {
    /// Plays `replay` and measures its jumps. If it is stopped, it returns the route so far.
    pub fn route(&self, replay: &Replay, stop: Stop<'_>) -> Route {
        let (buttons, mut route): (Vec<_>, _) = (replay.ticks().collect(), Route::default());
        let Some(mut run) = Run::new(self.chart.world.clone()) else { return route };
        route.points.push(run.motion.body().feet.to_f32());
        // The run a little before now, and the same for the jump that is under way.
        let (mut lagging, mut lag) = (run.clone(), VecDeque::new());
        let mut airborne: Option<(usize, Run)> = None;
        for (tick, pressed) in buttons.iter().enumerate() {
            if lag.len() > Jump::MOST_TICKS as usize + 1
                && let Some(buttons) = lag.pop_front()
            {
                _ = lagging.press(buttons, &self.chart, u32::MAX);
            }
            lag.push_back(*pressed);
            let hits = run.hits;
            let result = run.press(*pressed, &self.chart, u32::MAX);
            route.points.push(run.motion.body().feet.to_f32());
            route.hits.extend((run.hits > hits).then_some(tick + 1));

            let has_jumped =
                run.world.events().iter().any(|event| event.kind == EventKind::Jumped { who: Who::Player });
            let has_landed = result.is_err() || run.is_held_up() || run.has_bounced || has_jumped;
            if let Some((press, before)) = airborne.take_if(|_| has_landed) {
                let played = Played { buttons: &buttons, press, landing: &run };
                let slack = |side: isize| {
                    let works = |ticks: &u32| self.still_works(&played, &before, side * *ticks as isize);
                    (1..=Jump::MOST_TICKS).take_while(works).count() as u32
                };
                route.jumps.push(Jump { points: press..tick + 1, early_ticks: slack(-1), late_ticks: slack(1) });
            }
            if has_jumped {
                airborne = Some((tick, lagging.branch()));
            }
            if result.is_err() || stop() {
                break;
            }
        }
        route
    }

    /// A player who is early or late goes on as they meant to, or else steers for the landing.
    fn still_works(&self, played: &Played<'_>, before: &Run, shift: isize) -> bool {
        let (Played { buttons, press, landing }, start) = (played, before.world.tick() as usize);
        // A jump at the very start can be as early as it likes, as the level waits for no one.
        let moved = press.saturating_add_signed(shift).max(start);
        let flight = &buttons[*press..landing.world.tick() as usize];
        let is_steering =
            |buttons: Buttons| Buttons::from_bits(buttons.bits() & (Buttons::LEFT | Buttons::RIGHT).bits());
        [false, true].into_iter().any(|steers| {
            let (mut run, mut has_jumped) = (before.clone(), false);
            for tick in start..moved + flight.len() + OVERTIME_TICKS {
                let pressed = match tick.checked_sub(moved) {
                    None if tick < *press && tick + 1 < moved => buttons[tick],
                    None => buttons[tick.min(press.saturating_sub(1))].without(Buttons::JUMP),
                    Some(since) => match flight.get(since) {
                        Some(planned) if !steers => *planned,
                        planned => {
                            let planned = *planned.or(flight.last()).unwrap_or(&Buttons::NONE);
                            planned.without(is_steering(planned))
                                | steer(&self.chart.physique, run.x, run.drift, landing.x)
                        }
                    },
                };
                match run.press(pressed, &self.chart, landing.hits) {
                    Ok(()) if has_jumped && (run.is_held_up() || run.has_bounced) => {
                        return self.is_as_good(&run, landing);
                    }
                    Ok(()) => {}
                    Err(end) => return end == End::Won,
                }
                let jumps = run.world.events().iter().any(|event| event.kind == EventKind::Jumped { who: Who::Player });
                has_jumped |= jumps && tick >= moved;
            }
            false
        })
    }

    /// Whether `run` has come down on the same ground as `landing`.
    fn is_as_good(&self, run: &Run, landing: &Run) -> bool {
        let is_near = (run.x - landing.x).abs() < 1.0 + self.chart.physique.width;
        if run.keys != landing.keys || run.has_bounced != landing.has_bounced {
            return false;
        } else if run.has_bounced || run.motion.is_climbing() || landing.motion.is_climbing() {
            return is_near;
        } else if run.motion.ride().is_some() || landing.motion.ride().is_some() {
            return run.motion.ride() == landing.motion.ride();
        }
        // The ends may overhang, so only the columns between them need a floor.
        let row = run.motion.body().feet.cell_above().y;
        let mut between = run.x.min(landing.x).floor() as i32 + 1..run.x.max(landing.x).floor() as i32;
        let is_level = run.y == landing.y && between.all(|x| self.chart.is_footing(Cell::new(x, row)));
        is_level || is_near && landing.world.outcome() == ledge_sim::Outcome::Won && (run.y - landing.y).abs() < 1.0
    }
}
