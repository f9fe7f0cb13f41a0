//! The pilot's leaps: when to start, where to take off, and what to press in the air.

use ledge_format::Buttons;

use super::{
    End, Press, only_if,
    pilot::{LONGEST_FLIGHT_TICKS, LONGEST_WAIT_TICKS, Pilot, steer, towards},
    style::Style,
};
use crate::guide::{Hold, Leap, Prize, Spot, Takeoff};

const MOST_ROUND_TRIPS: u64 = 200;
/// How late and how early a leap may get to a mover.
const MOVER_LEEWAY: [u64; 2] = [4, 6];
/// Moves in the air come sooner than would carry furthest, so that they can be late.
const SAG_SHARE: f64 = 0.7;

impl Pilot<'_> {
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
            Takeoff::Through | Takeoff::Sink | Takeoff::Wall { .. } | Takeoff::Adrift => 0.0,
        };
        let approach = (way * side).max(0.0) / self.chart.physique.run_speed;
        let arrival = now + (approach + f64::from(leap.air_ticks)) as u64;
        let late_after = |wait: u64| route.ticks_since(station.tick, self.run.mover_clock_at(mover, arrival + wait));
        let is_in_time = |wait: &u64| {
            !(station.pause_ticks + MOVER_LEEWAY[0] + 1..route.period.saturating_sub(MOVER_LEEWAY[1]))
                .contains(&late_after(*wait))
        };
        match from.hold {
            _ if is_in_time(&0) => Some(0),
            _ if self.run.mover_clock_at(mover, now) == self.run.mover_clock_at(mover, now + 1) => {
                let parked = route.stations[route.station_at(self.run.mover_clock_at(mover, now))];
                ((parked.left - station.left).abs() + (parked.top - station.top).abs() < 1.5).then_some(0)
            }
            Hold::Floor { .. } | Hold::Ladder => Some(route.period - late_after(0)),
            // A rider is back at the same place after each round trip.
            Hold::Deck { mover, .. } => {
                let period = self.chart.movers[mover as usize].period;
                (1..=(LONGEST_WAIT_TICKS / period).min(MOST_ROUND_TRIPS)).map(|trips| trips * period).find(is_in_time)
            }
            Hold::Spring { .. } | Hold::Wall { .. } | Hold::Prey | Hold::Air => None,
        }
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

    pub fn leap(&mut self, from: &Spot, leap: &Leap, to: &Spot, style: Style) -> Result<(), End> {
        self.wait(from, self.wait_for(from, leap, to).unwrap_or_default(), false)?;
        let prey = if to.hold == Hold::Prey { Some(self.await_prey(from, to, leap.air_ticks.into())?) } else { None };
        match leap.takeoff {
            Takeoff::Jump => {
                self.approach(from, leap, style)?;
                self.release_jump(only_if(self.run.is_grounded(), towards(self.run.drift)))?;
            }
            Takeoff::Wall { side } => self.release_jump(towards(side.into()))?,
            Takeoff::Through => {
                self.settle(from, leap.from_x.into())?;
                self.release_jump(Buttons::NONE)?;
                self.press(Buttons::DOWN | Buttons::JUMP)?;
            }
            Takeoff::Sink => self.sink(leap)?,
            Takeoff::Step | Takeoff::Adrift => {}
        }
        self.fly(from, leap, to, prey, style)
    }

    /// Stands until the cells underfoot have crumbled, and the head is below them.
    fn sink(&mut self, leap: &Leap) -> Result<(), End> {
        for _ in 0..LONGEST_FLIGHT_TICKS {
            if leap.gate.is_none_or(|gate| self.run.y > f64::from(gate.y) - 0.5) {
                return Ok(());
            } else if self.run.is_grounded() && !self.chart.tile_under(self.run.x, self.run.y).crumbles {
                break;
            }
            self.press(self.steer_on_ground(leap.from_x.into()))?;
        }
        Err(End::Failed)
    }

    /// Plays a leap from its takeoff on.
    fn fly(&mut self, from: &Spot, leap: &Leap, to: &Spot, prey: Option<usize>, style: Style) -> Result<(), End> {
        let (body, keys, side) = (&self.chart.physique, self.run.keys, f64::from(leap.side));
        let mut holds_jump = match leap.takeoff {
            Takeoff::Jump | Takeoff::Wall { .. } => true,
            Takeoff::Adrift => self.run.held.contains(Buttons::JUMP) || from.hold == Hold::Prey,
            Takeoff::Step | Takeoff::Through | Takeoff::Sink => false,
        };
        let mut gate = leap.gate.filter(|_| !style.ignores_gate);
        let sag = f64::from(leap.sag) * style.sag_share.unwrap_or(SAG_SHARE);
        let mut boosts = Boosts { air_jumps: leap.air_jumps, dashes: leap.dashes, sag, peak: self.run.y };
        let landing_tick = self.run.world.tick() + leap.air_ticks as u64;
        let (mut is_in_air, mut has_left_wall, takeoff_y) = (!self.run.is_held_up(), false, self.run.y);
        let patience =
            self.patience(2.0 + f64::from(leap.from_x) + self.shift(from, self.run.world.tick()) - self.run.x);
        let brink = f64::from(leap.from_x) + side * ((1.0 + body.overhang()) / 2.0 - 1.5 * body.run_speed);
        for tick in 0..LONGEST_FLIGHT_TICKS {
            let next_y = self.run.y + self.run.motion.body().velocity.y.to_f64();
            gate = gate.filter(|gate| if gate.is_above { next_y > gate.y.into() } else { next_y < gate.y.into() });
            let landing_x = match to.hold {
                Hold::Wall { side } => to.x + 2.0 * f64::from(side),
                _ => f64::from(leap.to_x) + style.offset + self.shift(to, landing_tick.max(self.run.world.tick() + 2)),
            };
            let aim = gate.map_or(prey.and_then(|prey| self.lead(prey)).unwrap_or(landing_x), |gate| gate.x.into());
            let is_stepping = leap.takeoff == Takeoff::Step && !is_in_air;
            let steering = match leap.takeoff {
                _ if is_stepping && (aim - self.run.x) * side < 0.5 => towards(side),
                _ if tick < style.straight_ticks && leap.takeoff != Takeoff::Step => Buttons::NONE,
                _ => steer(body.braking, self.run.x, self.run.drift, aim),
            };
            let hold_ticks = style.hold_ticks.filter(|_| boosts.air_jumps == leap.air_jumps);
            holds_jump &= tick == 0 || hold_ticks.map_or(self.run.y > leap.let_go_y.into(), |ticks| tick < ticks);

            let due = if tick == 0 { Buttons::NONE } else { boosts.due(self, aim - self.run.x, gate.is_none()) };
            if due == Buttons::JUMP {
                holds_jump = !self.run.held.contains(Buttons::JUMP);
            }
            let is_at_brink = is_stepping && (self.run.x - brink) * side >= style.lateness.min(0.0);
            let buttons = match due == Buttons::DASH || is_at_brink && leap.dashes > 0 && boosts.dashes == leap.dashes {
                true => {
                    towards(landing_x - self.run.x) | only_if(!self.run.held.contains(Buttons::DASH), Buttons::DASH)
                }
                false => steering,
            };
            let grabs = to.hold == Hold::Ladder && self.run.x.floor() == to.x.floor() && tick > 0;
            self.press(buttons | only_if(holds_jump, Buttons::JUMP) | only_if(grabs, Buttons::UP))?;
            boosts.note(self);

            let wall = self.run.wall(self.chart);
            has_left_wall |= wall.is_none_or(|side| leap.takeoff != Takeoff::Wall { side });
            let has_prize = to.hold == Hold::Air && matches!(to.prize, Prize::Flip(_)) && self.run.keys != keys;
            let has_stepped = self.run.y != takeoff_y && self.run.motion.ride().is_none() && !from.is_sloped();
            let has_landed = self.run.is_held_up() && (is_in_air || has_stepped) && !self.run.motion.is_dashing();
            let is_at_wall = wall.is_some_and(|side| has_left_wall && self.ends_at_wall(side, to, &boosts));
            if self.run.has_bounced || has_prize || has_landed || is_at_wall {
                return Ok(());
            }
            is_in_air |= !self.run.is_held_up();
            if !is_in_air && (leap.takeoff != Takeoff::Step || tick > patience) {
                break;
            }
        }
        Err(End::Failed)
    }

    /// Whether a leap for `to` ends at the wall that it touches: as high on it as it was to get, or short of its mark.
    fn ends_at_wall(&self, side: i8, to: &Spot, boosts: &Boosts) -> bool {
        let (Pilot { run, chart, .. }, fall) = (self, self.run.motion.body().velocity.y.to_f64());
        let is_spent = fall >= 0.0 && boosts.air_jumps == 0;
        if to.hold == (Hold::Wall { side }) && (run.x - to.x).abs() < 0.5 {
            let is_at_its_top = chart.wall_beside(run.x, run.y + 2.0 * fall).is_none();
            is_spent && run.y > to.y - 2.0 || run.y <= to.y - 1.0 && fall < 0.0 || is_at_its_top
        } else {
            is_spent && run.y > to.y + 0.3 && run.motion.wall().is_some()
        }
    }
}

/// The moves in the air that a leap has still to make.
struct Boosts {
    air_jumps: u8,
    dashes: u8,
    /// How far to drop from the last peak before the next, and the height of that peak.
    sag: f64,
    peak: f64,
}

impl Boosts {
    /// The move that is due, for a player who wants to get `way` to the side and is free to go there if `is_clear`.
    fn due(&mut self, pilot: &Pilot<'_>, way: f64, is_clear: bool) -> Buttons {
        let (run, dash) = (&pilot.run, pilot.chart.physique.dash);
        self.peak = self.peak.min(run.y);
        let is_falling = run.motion.body().velocity.y.to_f64() >= 0.0 && !run.motion.is_dashing() && !run.is_held_up();
        let is_due = is_falling && run.y - self.peak >= self.sag;
        only_if(is_due && self.air_jumps > 0, Buttons::JUMP)
            | only_if(
                is_due && self.air_jumps == 0 && self.dashes > 0 && is_clear && way.abs() > dash.distance * 0.6,
                Buttons::DASH,
            )
    }

    /// Takes note of the last tick.
    fn note(&mut self, pilot: &Pilot<'_>) {
        let Some(press) = pilot.run.pressed else { return };
        self.air_jumps = self.air_jumps.saturating_sub(u8::from(press == Press::AirJump));
        self.dashes = self.dashes.saturating_sub(u8::from(press == Press::Dash));
        self.peak = pilot.run.y;
    }
}
