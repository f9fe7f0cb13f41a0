//! The jumps and drops that look possible from a spot. Only playing them tells.

use std::collections::VecDeque;

use ledge_sim::Abilities;

use super::{
    Edge, Guide, Way,
    spots::{Hold, Spot, SpotId, column_at},
};

/// No leap is planned over more columns.
const MOST_COLUMNS: u32 = 160;
/// A leap with fewer ticks to spare than this costs more, so that routes keep to easy jumps.
const COMFORTABLE_TICKS: f64 = 15.0;
/// A leap onto or off a mover needs this many more, as its moment must be hit too.
const MOVER_TICKS: f64 = 12.0;
/// How many floors a fall is planned past.
const MOST_FLOORS_PASSED: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takeoff {
    Jump,
    /// Off an edge.
    Step,
    /// Through the platform underfoot.
    Through,
    /// The player is in the air already.
    Adrift,
}

/// A corner to get round: the body keeps to `x` until its feet are past `y`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    pub x: f32,
    pub y: f32,
    pub is_above: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leap {
    pub takeoff: Takeoff,
    /// -1, 0 or 1: the way in which it sets out.
    pub side: i8,
    /// The middles of its first and last column.
    pub from_x: f32,
    pub to_x: f32,
    pub gate: Option<Gate>,
    /// The height at which to let go of jump, to stay under a ceiling on the way.
    pub let_go_y: f32,
    /// How much longer it could stay in the air than it needs to.
    pub spare_ticks: f32,
    pub air_ticks: f32,
}

/// A leap under way, as it comes into a well.
#[derive(Clone, Copy)]
pub(super) struct Front {
    well: usize,
    column: i32,
    heading: i32,
    columns: u32,
    peak: f64,
    /// Since the peak, and from the takeoff up to it.
    ticks: f64,
    rise_ticks: f64,
    /// Whether the player could as well have walked here.
    is_walkable: bool,
    leap: Leap,
}

impl Guide<'_> {
    /// Adds the edges of all leaps from `spot`.
    pub(super) fn add_leaps(&mut self, spot: &Spot) {
        let body = &self.chart.physique;
        let jump = (body.jump.height, body.jump.ticks, body.coyote_ticks);
        // Only a floor lets the body start from beyond its column.
        let no_overhang = -body.overhang() / 2.0 / body.run_speed;
        let mut spread = |column, takeoff, rise, penalty| self.spread(spot, column, takeoff, rise, penalty);
        match spot.hold {
            Hold::Floor { is_cramped: true, .. } => spread(spot.column, Takeoff::Step, (0.0, 0.0, 0.0), 0.0),
            Hold::Floor { is_thin, .. } => {
                spread(spot.column, Takeoff::Jump, jump, 4.0);
                spread(spot.column, Takeoff::Step, (0.0, 0.0, 0.0), 0.0);
                if is_thin {
                    spread(spot.column, Takeoff::Through, (0.0, 0.0, no_overhang - 3.0), 4.0);
                }
            }
            Hold::Ladder => {
                spread(spot.column, Takeoff::Jump, (jump.0, jump.1, no_overhang - 3.0), 14.0);
                spread(spot.column, Takeoff::Through, (0.0, 0.0, no_overhang - 3.0), 10.0);
            }
            Hold::Spring { height } => {
                let height = f64::from(height) + Abilities::SPRING_MARGIN.to_f64();
                spread(spot.column, Takeoff::Adrift, (height, body.ticks_to_rise(height), -3.0), 0.0);
            }
            Hold::Air => {
                spread(spot.column, Takeoff::Adrift, (0.0, 0.0, no_overhang), 0.0);
                // It may still be rising as it passes.
                spread(spot.column, Takeoff::Adrift, (jump.0 * 0.7, jump.1, 0.0), 120.0);
            }
            Hold::Deck { mover, station } => {
                let route = &self.chart.movers[mover as usize];
                let place = route.stations[station as usize];
                let rise = body.jump_from(-place.velocity[1]);
                let ends = [place.left + 0.5, place.left + route.width - 0.5].map(|x| column_at(self.chart, x));
                for column in ends.into_iter().take(if ends[0] == ends[1] { 1 } else { 2 }) {
                    self.spread(spot, column, Takeoff::Jump, (rise.height, rise.ticks, jump.2), 10.0);
                    self.spread(spot, column, Takeoff::Step, (0.0, 0.0, 0.0), 10.0);
                }
            }
        }
    }

    fn middle(&self, column: i32) -> f64 {
        f64::from(column) + f64::from(self.chart.physique.columns) / 2.0
    }

    /// Follows a leap from well to well, to both sides and round corners. `late_ticks` is how late it can start.
    fn spread(&mut self, from: &Spot, column: i32, takeoff: Takeoff, rise: (f64, f64, f64), penalty: f64) {
        let ((height, rise_ticks, late_ticks), body) = (rise, &self.chart.physique);
        let Some(well) = self.spots.well_at(self.chart, self.goal, from.keys, column, from.y) else { return };
        let x = self.middle(column) as f32;
        let (gate, let_go_y) = (None, f32::NEG_INFINITY);
        let leap = Leap { takeoff, side: 0, from_x: x, to_x: x, gate, let_go_y, spare_ticks: 0.0, air_ticks: 0.0 };
        let (peak, ticks, is_walkable) = (from.y - height, -rise_ticks - late_ticks, from.is_floor());
        let mut first = Front { well, column, heading: 0, columns: 0, peak, ticks, rise_ticks, is_walkable, leap };
        self.duck_under(&mut first, from.y, self.spots.wells[well].ceiling + body.height, late_ticks);
        let carried = match from.hold {
            Hold::Deck { mover, station } => self.chart.movers[mover as usize].stations[station as usize].velocity[0],
            _ => 0.0,
        };

        self.stamp += 1;
        self.spots.wells[well].stamp = self.stamp;
        let mut fronts: VecDeque<Front> = std::mem::take(&mut self.fronts);
        fronts.push_back(first);
        while let Some(mut front) = fronts.pop_front() {
            if !self.land(from, &mut front, penalty) || front.columns == MOST_COLUMNS {
                continue;
            }
            let (here, highest) =
                (self.spots.wells[front.well].clone(), front.peak + body.fall.depth_after(front.ticks - 1.0));
            for heading in [-1, 1] {
                let column = front.column + heading;
                let wells = self.spots.column(self.chart, self.goal, from.keys, column);
                let start =
                    wells.start + self.spots.wells[wells.clone()].partition_point(|well| well.floor <= here.ceiling);
                for index in start..wells.end {
                    let well = &mut self.spots.wells[index];
                    if well.ceiling >= here.floor {
                        break;
                    }
                    let (top, bottom) = (well.ceiling.max(here.ceiling) + body.height, well.floor.min(here.floor));
                    if well.stamp == self.stamp || top.max(highest) > bottom.min(f64::from(self.chart.height)) {
                        continue;
                    }
                    well.stamp = self.stamp;
                    let (ceiling, floor) = (well.ceiling, well.floor);
                    let speed = (body.run_speed + carried * f64::from(heading)).max(body.run_speed / 4.0);
                    let mut next = Front { well: index, column, heading, columns: front.columns + 1, ..front };
                    next.ticks += match front.heading {
                        0 => -body.overhang() / speed,
                        _ if heading == front.heading => 1.0 / speed,
                        _ => 1.0 / speed + speed / body.braking,
                    };
                    if front.heading == 0 {
                        next.leap.side = heading as i8;
                    }
                    let room = (f64::from(body.columns) - body.width) / 2.0;
                    let x = (self.middle(front.column) + f64::from(heading) * (room - 0.03).max(0.0)) as f32;
                    if floor < from.y && floor < here.floor {
                        next.leap.gate = Some(Gate { x, y: floor as f32, is_above: true });
                    } else if ceiling > here.ceiling && top > from.y {
                        next.leap.gate = Some(Gate { x, y: top as f32, is_above: false });
                    }
                    if top > highest && ceiling > here.ceiling {
                        next.leap.let_go_y = (top + 0.3) as f32;
                        self.duck_under(&mut next, from.y, top, late_ticks);
                    }
                    fronts.push_back(next);
                }
            }
        }
        self.fronts = fronts;
    }

    /// Lowers a leap that must not rise above `top`.
    fn duck_under(&self, front: &mut Front, from_y: f64, top: f64, late_ticks: f64) {
        if top > front.peak {
            let body = &self.chart.physique;
            let climb = (from_y - top).max(0.0);
            let rise_ticks = front.rise_ticks - body.ticks_to_rise(top - front.peak).min(front.rise_ticks);
            front.rise_ticks = rise_ticks.max(body.ticks_to_rise(climb) / 2.0).min(front.rise_ticks);
            front.peak = top;
            front.ticks = front.ticks.clamp(-front.rise_ticks - late_ticks.max(0.0), 0.0);
        }
    }

    /// Adds an edge to each spot of the front's well that it can reach. Returns whether the leap can go on.
    fn land(&mut self, from: &Spot, front: &mut Front, penalty: f64) -> bool {
        let (body, takeoff, well) = (&self.chart.physique, front.leap.takeoff, &self.spots.wells[front.well]);
        let landings = &self.spots.landings[well.landings.clone()];
        let is_level = |id: SpotId| self.spots.get(id).y == from.y;
        let level_floor = landings.iter().find(|(_, id)| is_level(*id) && self.spots.get(*id).is_floor());
        if front.columns == 0 && takeoff == Takeoff::Step {
            return true;
        } else if front.columns == 1 && takeoff == Takeoff::Step && level_floor.is_some() {
            return false;
        }
        let is_harmless =
            |(_, id): &(f64, SpotId)| matches!(self.spots.get(*id).hold, Hold::Floor { is_spiked: false, .. });
        front.is_walkable &= level_floor.is_some_and(is_harmless) && front.leap.gate.is_none();

        let highest = front.peak + body.fall.depth_after(front.ticks - 1.0);
        let (mut passed, mut has_ladder, mut let_go_y) = (0, false, front.leap.let_go_y);
        for &(y, id) in &landings[landings.partition_point(|(y, _)| *y < highest)..] {
            let to = self.spots.get(id);
            let is_in_the_way = to.is_floor() || matches!(to.hold, Hold::Spring { .. });
            let is_pointless = match (takeoff, to.hold) {
                (_, Hold::Floor { is_cramped: true, .. }) => true,
                (_, Hold::Floor { is_spiked: true, .. }) if !self.takes_hits => true,
                (_, Hold::Ladder) if has_ladder || front.columns == 0 && from.hold == Hold::Ladder => true,
                (_, Hold::Deck { mover, .. }) if matches!(from.hold, Hold::Deck { mover: own, .. } if own == mover) => {
                    // Back onto the same mover is of use only over something.
                    front.leap.gate.is_none()
                }
                (Takeoff::Jump, Hold::Floor { .. }) => {
                    front.is_walkable && is_level(id) || front.columns == 0 && y >= from.y
                }
                (Takeoff::Through, _) => y <= from.y,
                _ => front.columns == 0 && is_level(id) && to.hold == from.hold,
            };
            if !is_pointless {
                let air_ticks = body.fall.ticks_within(y - front.peak);
                let narrowness =
                    if to.hold == Hold::Ladder { body.overhang() / 2.0 / body.run_speed + 3.0 } else { 0.0 };
                let spare_ticks = air_ticks - front.ticks - narrowness;
                let moves = |spot: &Spot| matches!(spot.hold, Hold::Deck { .. });
                let comfortable = COMFORTABLE_TICKS + if moves(from) || moves(to) { MOVER_TICKS } else { 0.0 };
                let strain = if front.columns == 0 { 0.0 } else { (comfortable - spare_ticks).max(0.0) };
                let strain = if takeoff == Takeoff::Jump || front.columns > 1 { strain } else { 0.0 };
                let is_barely_high_enough = front.rise_ticks > 0.0 && y - front.peak < 0.15;
                let air_ticks = front.rise_ticks + air_ticks;
                let cost = air_ticks.max(f64::from(front.columns) / body.run_speed)
                    + penalty
                    + strain * strain
                    + f64::from(passed * 14 + 40 * u32::from(is_barely_high_enough))
                    + if front.leap.gate.is_some_and(|gate| !gate.is_above) { 6.0 } else { 0.0 }
                    + if front.heading * i32::from(front.leap.side) < 0 { 20.0 } else { 0.0 };
                let to_x = if to.hold == Hold::Ladder { to.x } else { self.middle(front.column) } as f32;
                let leap =
                    Leap { to_x, let_go_y, spare_ticks: spare_ticks as f32, air_ticks: air_ticks as f32, ..front.leap };
                self.edges.push(Edge::new(id, to, cost, Way::Leap(leap)));
                has_ladder |= to.hold == Hold::Ladder && strain == 0.0;
            }
            if is_in_the_way && y < from.y {
                // A full jump would end up on this one.
                let_go_y = let_go_y.max((y + body.jump.height / 2.0) as f32);
            }
            passed += u32::from(is_in_the_way && !(takeoff == Takeoff::Through && y <= from.y));
            if passed > MOST_FLOORS_PASSED {
                break;
            }
        }
        true
    }
}
