//! Presses the buttons that make one move, in the real world.

use fastrand::Rng;
use ledge_format::Buttons;

use super::{
    run::{End, Run},
    style::Style,
};
use crate::{
    Stop,
    chart::Chart,
    guide::{Hold, Spot},
};

/// The longest that one move waits for a mover.
pub(super) const LONGEST_WAIT_TICKS: u64 = 72_000;
/// How long a walk waits for the spell to be ready.
const LONGEST_DIG_TICKS: u32 = 240;
pub(super) const LONGEST_FLIGHT_TICKS: u32 = 6000;

/// The button that brings a body at `x`, which goes `drift` in a tick, to a stop at `aim`.
pub(crate) fn steer(braking: f64, x: f64, drift: f64, aim: f64) -> Buttons {
    let way_left = aim - (x + drift * drift.abs() / (2.0 * braking) + drift / 2.0);
    if way_left.abs() < (braking * 1.5).min(0.15) { Buttons::NONE } else { towards(way_left) }
}

pub(super) fn towards(way: f64) -> Buttons {
    match way {
        _ if way < 0.0 => Buttons::LEFT,
        _ if way > 0.0 => Buttons::RIGHT,
        _ => Buttons::NONE,
    }
}

pub(crate) fn only_if(condition: bool, buttons: Buttons) -> Buttons {
    if condition { buttons } else { Buttons::NONE }
}

pub(super) struct Pilot<'a> {
    pub chart: &'a Chart,
    pub run: Run,
    pub most_hits: u32,
    /// Held on top of all else: fire, or nothing.
    pub weapon: Buttons,
    /// Added to the next press alone.
    pub once: Buttons,
    pub stop: Stop<'a>,
}

impl Pilot<'_> {
    #[inline]
    pub fn press(&mut self, buttons: Buttons) -> Result<(), End> {
        let digs = only_if(self.chart.ground.has_bricks && self.faces_plug(buttons), Buttons::FIRE);
        let buttons = buttons | self.weapon | digs | std::mem::replace(&mut self.once, Buttons::NONE);
        self.run.press(buttons.without(self.chart.idle_buttons), self.chart, self.most_hits)?;
        if self.chart.is_time_to_look(&self.run.world) && (self.stop)() { Err(End::Struck) } else { Ok(()) }
    }

    /// How much speed a tick can take away on the ground underfoot.
    fn grip(&self) -> f64 {
        self.chart.physique.braking * self.chart.tile_under(self.run.x, self.run.y).friction.min(1.0)
    }

    /// Steers to `aim` on what holds the player up, which may itself be moving.
    pub fn steer_on_ground(&self, aim: f64) -> Buttons {
        let carried = self.chart.tile_under(self.run.x, self.run.y).conveyor;
        steer(self.grip(), self.run.x, self.run.motion.body().velocity.x.to_f64() + carried, aim)
    }

    /// How long a walk of `distance` may take before it counts as stuck.
    pub fn patience(&self, distance: f64) -> u32 {
        let body = &self.chart.physique;
        let slowest = body.run_speed.min(body.climb_speed) / 3.0;
        (distance.abs() / slowest + 2.0 * body.run_speed / self.grip()) as u32 + 12
    }

    /// How far the mover that `spot` is on has come from there by `tick`.
    pub fn shift(&self, spot: &Spot, tick: u64) -> f64 {
        let Hold::Deck { mover, station } = spot.hold else { return 0.0 };
        let route = &self.chart.movers[mover as usize];
        route.left_at(self.run.mover_clock_at(mover, tick)) - route.stations[station as usize].left
    }

    /// Stays where it is.
    pub fn wait(&mut self, from: &Spot, ticks: u64, ducks: bool) -> Result<(), End> {
        if !self.run.is_held_up() {
            return Ok(());
        }
        let ducks = ducks && !self.run.motion.is_climbing();
        for _ in 0..ticks.min(LONGEST_WAIT_TICKS) {
            let steering = only_if(from.is_floor() && (self.run.x - from.x).abs() > 0.2, self.steer_on_ground(from.x));
            self.press(steering | only_if(ducks, Buttons::DOWN))?;
        }
        Ok(())
    }

    /// Holds `buttons` until the player is held up again or bounces.
    pub fn come_down(&mut self, buttons: Buttons) -> Result<(), End> {
        for _ in 0..LONGEST_FLIGHT_TICKS {
            if self.run.is_held_up() || self.run.has_bounced {
                return Ok(());
            }
            self.press(buttons)?;
        }
        Err(End::Failed)
    }

    pub fn walk(&mut self, from: &Spot, to: &Spot, style: Style) -> Result<(), End> {
        let is_cramped = |spot: &Spot| matches!(spot.hold, Hold::Floor { is_cramped: true, .. });
        let ducks = (style.ducks || is_cramped(from) || is_cramped(to)) && !self.run.motion.is_climbing();
        let (way, mut stuck_ticks) = (to.x - self.run.x, 0);
        for tick in 0..self.patience(way) + if self.chart.ground.has_bricks { LONGEST_DIG_TICKS } else { 0 } {
            let grabs = to.hold == Hold::Ladder && !self.run.motion.is_climbing() && self.run.x.floor() == to.x.floor();
            self.press(towards(way) | only_if(ducks, Buttons::DOWN) | only_if(grabs, Buttons::UP))?;
            if self.run.has_bounced
                || (to.x - self.run.x) * way.signum() < 0.25 && !matches!(to.hold, Hold::Spring { .. })
            {
                return self.come_down(only_if(to.hold == Hold::Ladder, Buttons::UP));
            }
            let digs = self.chart.ground.has_bricks && tick < LONGEST_DIG_TICKS && self.faces_plug(towards(way));
            stuck_ticks += u32::from(self.run.drift == 0.0 && !digs);
            if stuck_ticks > 3 {
                break;
            }
        }
        Err(End::Failed)
    }

    pub fn climb(&mut self, from: &Spot, to: &Spot) -> Result<(), End> {
        let (is_up, step) = (to.y < from.y, self.chart.physique.climb_speed);
        let ladder = to.x.floor() + 0.5;
        for _ in 0..self.patience(2.0) {
            let is_at_ladder = self.run.x.floor() == ladder.floor();
            let vertical = if is_up { Buttons::UP } else { Buttons::DOWN };
            self.press(if is_at_ladder { vertical } else { towards(ladder - self.run.x) })?;
            // It ends just above the spot, from where it can step onto a floor beside it.
            let has_arrived = if is_up { self.run.y <= to.y } else { self.run.y > to.y - step };
            if has_arrived || self.run.has_bounced {
                return self.come_down(Buttons::NONE);
            }
        }
        Err(End::Failed)
    }

    /// Stays on a mover until it is at `to`, and meanwhile goes to `offset` from its left edge.
    pub fn ride(&mut self, to: &Spot, offset: f64, style: Style) -> Result<(), End> {
        let Hold::Deck { mover, station } = to.hold else { return Err(End::Failed) };
        let route = &self.chart.movers[mover as usize];
        let clock = |pilot: &Self| pilot.run.world.mover_clock(mover as usize);
        let ticks = route.period - route.ticks_since(route.stations[station as usize].tick, clock(self));
        for _ in 0..ticks.min(LONGEST_WAIT_TICKS) {
            let aim = route.left_at(clock(self)) + (offset + style.offset).clamp(0.0, route.width);
            self.press(self.steer_on_ground(aim) | only_if(style.ducks, Buttons::DOWN))?;
            if self.run.motion.ride() != Some(mover as usize) {
                break;
            }
        }
        self.come_down(Buttons::NONE)
    }

    /// Goes to `aim` on the ground of `from`, and stops there.
    pub fn settle(&mut self, from: &Spot, aim: f64) -> Result<(), End> {
        let mut stuck_ticks = 0;
        for _ in 0..self.patience(aim - self.run.x) {
            let aim = aim + self.shift(from, self.run.world.tick());
            let (speed, steering) = (self.run.motion.body().velocity.x.to_f64().abs(), self.steer_on_ground(aim));
            let is_there = (aim - self.run.x).abs() < 0.17 && speed <= self.chart.physique.braking * 1.5;
            stuck_ticks += u32::from(speed == 0.0);
            if is_there || stuck_ticks > 3 || !self.run.is_grounded() {
                break;
            }
            self.press(steering)?;
        }
        Ok(())
    }

    /// Lets go of jump for a tick if it is held, so that the next press counts.
    pub fn release_jump(&mut self, buttons: Buttons) -> Result<(), End> {
        if self.run.held.contains(Buttons::JUMP) { self.press(buttons) } else { Ok(()) }
    }

    /// Jumps at a run towards `side`, as over a monster, and comes down at `aim` if it gets that far.
    pub fn hop(&mut self, side: f64, aim: f64, hold_ticks: u32) -> Result<(), End> {
        self.release_jump(towards(side))?;
        for tick in 0..LONGEST_FLIGHT_TICKS {
            let steering = steer(self.chart.physique.braking, self.run.x, self.run.drift, aim);
            self.press(steering | only_if(tick < hold_ticks, Buttons::JUMP))?;
            if self.run.is_held_up() || self.run.has_bounced {
                return Ok(());
            }
        }
        Err(End::Failed)
    }

    /// Plays at random for a moment, to find what the guide has no word for.
    pub fn flail(&mut self, random: &mut Rng) -> Result<(), End> {
        let (rise_ticks, mut buttons) = (self.chart.physique.jump.ticks as u32, Buttons::NONE);
        for _ in 0..random.u32(1..=4) {
            let side =
                [Buttons::LEFT, Buttons::RIGHT, Buttons::LEFT, Buttons::RIGHT, Buttons::NONE][random.u32(..5) as usize];
            let odds = [(Buttons::JUMP, 2), (Buttons::UP, 5), (Buttons::DOWN, 10), (Buttons::DECOY, 12)];
            buttons =
                odds.into_iter().fold(side, |held, (button, one_in)| held | only_if(random.u32(..one_in) == 0, button));
            self.once = only_if(self.chart.physique.dash.distance > 0.0 && random.u32(..3) == 0, Buttons::DASH);
            for _ in 0..random.u32(1..=rise_ticks + 4) {
                self.press(buttons)?;
                if self.run.has_bounced {
                    return Ok(());
                }
            }
        }
        self.come_down(buttons)
    }
}
