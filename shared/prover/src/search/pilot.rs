//! Presses the buttons that make one move, in the real world.

use fastrand::Rng;
use ledge_format::Buttons;

use super::{
    run::{End, Run},
    style::Style,
};
use crate::{
    Stop,
    chart::{Chart, Physique},
    guide::{Hold, Leap, Prize, Spot, Takeoff},
};

/// The longest that one move waits for a mover.
const LONGEST_WAIT_TICKS: u64 = 72_000;
const MOST_ROUND_TRIPS: u64 = 200;
/// How late and how early a leap may get to a mover.
const MOVER_LEEWAY: [u64; 2] = [4, 6];
/// How many ticks are played between two questions whether to stop.
const TICKS_PER_LOOK: u64 = 64;
const LONGEST_FLIGHT_TICKS: u32 = 6000;

/// The button that brings a body at `x`, which goes `drift` in a tick, to a stop at `aim`.
pub(crate) fn steer(body: &Physique, x: f64, drift: f64, aim: f64) -> Buttons {
    let way_left = aim - (x + drift * drift.abs() / (2.0 * body.braking) + drift / 2.0);
    if way_left.abs() < (body.braking * 1.5).min(0.15) { Buttons::NONE } else { towards(way_left) }
}

pub(super) fn towards(way: f64) -> Buttons {
    match way {
        _ if way < 0.0 => Buttons::LEFT,
        _ if way > 0.0 => Buttons::RIGHT,
        _ => Buttons::NONE,
    }
}

fn only_if(condition: bool, buttons: Buttons) -> Buttons {
    if condition { buttons } else { Buttons::NONE }
}

pub(super) struct Pilot<'a> {
    pub chart: &'a Chart,
    pub run: Run,
    pub most_hits: u32,
    /// Held on top of all else: fire, or nothing.
    pub weapon: Buttons,
    pub stop: Stop<'a>,
}

impl Pilot<'_> {
    #[inline]
    fn press(&mut self, buttons: Buttons) -> Result<(), End> {
        self.run.press(buttons | self.weapon, self.chart, self.most_hits)?;
        if self.run.world.tick().is_multiple_of(TICKS_PER_LOOK) && (self.stop)() { Err(End::Struck) } else { Ok(()) }
    }

    /// Steers to `aim` on what holds the player up, which may itself be moving.
    fn steer_on_ground(&self, aim: f64) -> Buttons {
        steer(&self.chart.physique, self.run.x, self.run.motion.body().velocity.x.to_f64(), aim)
    }

    /// How long a walk of `distance` may take before it counts as stuck.
    fn patience(&self, distance: f64) -> u32 {
        let body = &self.chart.physique;
        let slowest = body.run_speed.min(body.climb_speed) / 3.0;
        (distance.abs() / slowest + 2.0 * body.run_speed / body.braking) as u32 + 12
    }

    /// How far the mover that `spot` is on has come from there by `tick`.
    fn shift(&self, spot: &Spot, tick: u64) -> f64 {
        let Hold::Deck { mover, station } = spot.hold else { return 0.0 };
        let route = &self.chart.movers[mover as usize];
        route.left_at(tick) - route.stations[station as usize].left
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
        for _ in 0..self.patience(way) {
            let grabs = to.hold == Hold::Ladder && !self.run.motion.is_climbing() && self.run.x.floor() == to.x.floor();
            self.press(towards(way) | only_if(ducks, Buttons::DOWN) | only_if(grabs, Buttons::UP))?;
            if self.run.has_bounced
                || (to.x - self.run.x) * way.signum() < 0.25 && !matches!(to.hold, Hold::Spring { .. })
            {
                return self.come_down(only_if(to.hold == Hold::Ladder, Buttons::UP));
            }
            stuck_ticks += u32::from(self.run.drift == 0.0);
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
        let ticks = route.period - route.ticks_since(route.stations[station as usize].tick, self.run.world.tick());
        for _ in 0..ticks.min(LONGEST_WAIT_TICKS) {
            let aim = route.left_at(self.run.world.tick()) + (offset + style.offset).clamp(0.0, route.width);
            self.press(self.steer_on_ground(aim) | only_if(style.ducks, Buttons::DOWN))?;
            if self.run.motion.ride() != Some(mover as usize) {
                break;
            }
        }
        self.come_down(Buttons::NONE)
    }

    /// Where a running jump takes off, leaving as much room for being early as for being late.
    fn takeoff_x(&self, leap: &Leap, style: Style) -> f64 {
        let body = &self.chart.physique;
        let latest = (1.0 + body.overhang()) / 2.0 + body.coyote_ticks * body.run_speed;
        let ahead = latest - f64::from(leap.spare_ticks).max(0.0) * 0.65 * body.run_speed + style.lateness;
        f64::from(leap.from_x) + f64::from(leap.side) * ahead
    }

    /// How long to wait before `leap`, for a mover to be at `to` when it ends, if that can be waited for.
    pub fn wait_for(&self, from: &Spot, leap: &Leap, to: &Spot) -> Option<u64> {
        let Hold::Deck { mover, station } = to.hold else { return Some(0) };
        let (route, now) = (&self.chart.movers[mover as usize], self.run.world.tick());
        let station = route.stations[station as usize];
        let side = f64::from(leap.side);
        let edge = f64::from(leap.from_x) + side * (1.0 + self.chart.physique.overhang()) / 2.0;
        let way = match leap.takeoff {
            Takeoff::Jump => self.takeoff_x(leap, Style::default()) + self.shift(from, now) - self.run.x,
            Takeoff::Step => edge + self.shift(from, now) - self.run.x,
            Takeoff::Through | Takeoff::Adrift => 0.0,
        };
        let approach = (way * side).max(0.0) / self.chart.physique.run_speed;
        let arrival = now + (approach + f64::from(leap.air_ticks)) as u64;
        let late_after = |wait: u64| route.ticks_since(station.tick, arrival + wait);
        let is_in_time = |wait: &u64| {
            !(station.pause_ticks + MOVER_LEEWAY[0] + 1..route.period.saturating_sub(MOVER_LEEWAY[1]))
                .contains(&late_after(*wait))
        };
        match from.hold {
            _ if is_in_time(&0) => Some(0),
            Hold::Floor { .. } | Hold::Ladder => Some(route.period - late_after(0)),
            // A rider is back at the same place after each round trip.
            Hold::Deck { mover, .. } => {
                let period = self.chart.movers[mover as usize].period;
                (1..=(LONGEST_WAIT_TICKS / period).min(MOST_ROUND_TRIPS)).map(|trips| trips * period).find(is_in_time)
            }
            Hold::Spring { .. } | Hold::Air => None,
        }
    }

    /// Goes to `aim` on the ground of `from`, and stops there.
    fn settle(&mut self, from: &Spot, aim: f64) -> Result<(), End> {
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

    /// Runs up to the place of a jump.
    fn approach(&mut self, from: &Spot, leap: &Leap, style: Style) -> Result<(), End> {
        let (side, from_x) = (f64::from(leap.side), f64::from(leap.from_x));
        if !self.run.is_grounded() {
            return Ok(());
        }
        let starts_at_corner = leap.gate.is_some_and(|gate| gate.is_above && (gate.x - leap.from_x).abs() < 0.5);
        if style.settles || leap.side == 0 || starts_at_corner && style.run_up == 0.0 {
            return self.settle(from, from_x + style.lateness.clamp(-0.2, 0.2));
        }
        if style.run_up > 0.0 {
            self.settle(from, from_x - side * style.run_up)?;
        }
        let (takeoff_x, mut air_ticks) = (self.takeoff_x(leap, style), 0.0);
        for tick in 0..self.patience(takeoff_x - self.run.x) {
            let speed = self.run.motion.body().velocity.x.to_f64() * side;
            let is_there = (self.run.x - takeoff_x - self.shift(from, self.run.world.tick())) * side >= 0.0;
            let is_last_chance = air_ticks >= self.chart.physique.coyote_ticks.max(1.0);
            if is_there && speed >= 0.0 || is_last_chance || tick > 0 && speed == 0.0 && self.run.drift == 0.0 {
                break;
            }
            self.press(towards(side))?;
            air_ticks += f64::from(!self.run.is_grounded());
        }
        Ok(())
    }

    /// Lets go of jump for a tick if it is held, so that the next press counts.
    fn release_jump(&mut self, buttons: Buttons) -> Result<(), End> {
        if self.run.held.contains(Buttons::JUMP) { self.press(buttons) } else { Ok(()) }
    }

    pub fn leap(&mut self, from: &Spot, leap: &Leap, to: &Spot, style: Style) -> Result<(), End> {
        self.wait(from, self.wait_for(from, leap, to).unwrap_or_default(), false)?;
        let mut holds_jump = self.run.held.contains(Buttons::JUMP) && leap.takeoff == Takeoff::Adrift;
        match leap.takeoff {
            Takeoff::Jump => {
                self.approach(from, leap, style)?;
                self.release_jump(only_if(self.run.is_grounded(), towards(self.run.drift)))?;
                holds_jump = true;
            }
            Takeoff::Through => {
                self.settle(from, leap.from_x.into())?;
                self.release_jump(Buttons::NONE)?;
                self.press(Buttons::DOWN | Buttons::JUMP)?;
            }
            Takeoff::Step | Takeoff::Adrift => {}
        }

        let (body, keys) = (&self.chart.physique, self.run.keys);
        let mut gate = leap.gate.filter(|_| !style.ignores_gate);
        let landing_tick = self.run.world.tick() + leap.air_ticks as u64;
        let (mut is_in_air, takeoff_y) = (!self.run.is_held_up(), self.run.y);
        let patience =
            self.patience(2.0 + f64::from(leap.from_x) + self.shift(from, self.run.world.tick()) - self.run.x);
        for tick in 0..LONGEST_FLIGHT_TICKS {
            let next_y = self.run.y + self.run.motion.body().velocity.y.to_f64();
            gate = gate.filter(|gate| if gate.is_above { next_y > gate.y.into() } else { next_y < gate.y.into() });
            let shift = self.shift(to, landing_tick.max(self.run.world.tick() + 2));
            let aim = gate.map_or(f64::from(leap.to_x) + style.offset + shift, |gate| gate.x.into());
            let steering = match leap.takeoff {
                Takeoff::Step if !is_in_air && (aim - self.run.x) * f64::from(leap.side) < 0.5 => {
                    towards(leap.side.into())
                }
                _ if tick < style.straight_ticks && leap.takeoff != Takeoff::Step => Buttons::NONE,
                _ => steer(body, self.run.x, self.run.drift, aim),
            };
            holds_jump &= tick == 0 || style.hold_ticks.map_or(self.run.y > leap.let_go_y.into(), |ticks| tick < ticks);
            let grabs = to.hold == Hold::Ladder && self.run.x.floor() == to.x.floor() && tick > 0;
            self.press(steering | only_if(holds_jump, Buttons::JUMP) | only_if(grabs, Buttons::UP))?;

            let has_key = to.hold == Hold::Air && matches!(to.prize, Prize::Key(_)) && self.run.keys != keys;
            if self.run.has_bounced
                || has_key
                || self.run.is_held_up() && (is_in_air || self.run.y != takeoff_y && self.run.motion.ride().is_none())
            {
                return Ok(());
            }
            is_in_air |= !self.run.is_held_up();
            if !is_in_air && (leap.takeoff != Takeoff::Step || tick > patience) {
                break;
            }
        }
        Err(End::Failed)
    }

    /// Jumps at a run towards `side`, as over a monster, and comes down at `aim` if it gets that far.
    pub fn hop(&mut self, side: f64, aim: f64, hold_ticks: u32) -> Result<(), End> {
        self.release_jump(towards(side))?;
        for tick in 0..LONGEST_FLIGHT_TICKS {
            let steering = steer(&self.chart.physique, self.run.x, self.run.drift, aim);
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
