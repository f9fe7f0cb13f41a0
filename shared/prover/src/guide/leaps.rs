//! The jumps and drops that look possible from a spot. Only playing them tells.

use std::collections::VecDeque;

use super::{
    Edge, Guide, Way,
    spots::{Hold, Prize, Spot, SpotId, middle},
};
use crate::chart::{Physique, Rise};

/// No leap is planned over more columns.
const MOST_COLUMNS: u32 = 160;
/// A leap with fewer ticks to spare than this costs more, so that routes keep to easy jumps.
const COMFORTABLE_TICKS: f64 = 15.0;
/// A leap onto or off a mover needs this many more, as its moment must be hit too.
const MOVER_TICKS: f64 = 12.0;
/// A leap that lacks fewer of those than this needs no move in the air.
const EASY_STRAIN_TICKS: f64 = 4.0;
/// How many floors a fall is planned past.
const MOST_FLOORS_PASSED: u32 = 2;
/// Of each wall, only this many of the highest spots that a leap gets to are planned on.
const MOST_WALL_SPOTS: u32 = 2;
/// How far under a ceiling that hurts jump is let go, as a jump goes on rising a little.
const HOT_CEILING_MARGIN: f64 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takeoff {
    Jump,
    /// Off an edge.
    Step,
    /// Through the platform underfoot.
    Through,
    /// Through a floor that crumbles.
    Sink,
    /// Off the wall on that side.
    Wall {
        side: i8,
    },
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
    /// The moves to make in the air, and how far to drop from each peak before the next of them.
    pub air_jumps: u8,
    pub dashes: u8,
    pub sag: f32,
}

/// How a leap starts.
#[derive(Clone, Copy)]
pub(super) struct Launch {
    pub takeoff: Takeoff,
    pub column: i32,
    pub y: f64,
    pub rise: Rise,
    /// How late it can start.
    pub late_ticks: f64,
    pub penalty: f64,
    /// The sideways speed of its ground.
    pub carried: f64,
    pub gate: Option<Gate>,
    pub air_jumps: u8,
    pub dashes: u8,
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

impl Front {
    /// Into how many falls its moves in the air split the way down.
    fn falls(&self) -> f64 {
        let is_dash_off_edge = self.leap.takeoff == Takeoff::Step && self.leap.dashes > 0;
        f64::from(1 + self.leap.air_jumps + self.leap.dashes - u8::from(is_dash_off_edge))
    }

    /// The highest that the feet can be, `later` ticks on.
    #[inline]
    fn highest(&self, body: &Physique, later: f64) -> f64 {
        let ticks = self.ticks + later - 1.0;
        match self.leap.air_jumps | self.leap.dashes {
            0 => self.peak + body.fall.depth_after(ticks),
            _ => self.peak + self.falls() * body.fall.depth_after(ticks / self.falls()),
        }
    }

    /// How long a way to that side takes longer for having begun with a push off a wall.
    fn turning_ticks(&self, body: &Physique, side: i32) -> f64 {
        let is_back = matches!(self.leap.takeoff, Takeoff::Wall { side: wall } if i32::from(wall) == side);
        body.wall_jump.filter(|_| is_back && self.columns == 0).map_or(0.0, |jump| jump.return_ticks)
    }
}

impl Guide<'_> {
    /// Follows a leap from well to well, to both sides and round corners.
    pub(super) fn spread(&mut self, from: &Spot, launch: &Launch) {
        let (body, &Launch { takeoff, column, y, penalty, carried, gate, air_jumps, dashes, .. }) =
            (&self.chart.physique, launch);
        let Some(well) = self.spots.well_at(from.keys, column, y) else { return };
        let (x, let_go_y) = (middle(self.chart, column) as f32, f32::NEG_INFINITY);
        let (spare_ticks, air_ticks, sag) = Default::default();
        let leap = Leap {
            takeoff,
            side: 0,
            from_x: x,
            to_x: x,
            gate,
            let_go_y,
            spare_ticks,
            air_ticks,
            air_jumps,
            dashes,
            sag,
        };
        let late_ticks = launch.late_ticks + f64::from(dashes) * body.dash.distance / body.run_speed;
        let peak = y - launch.rise.height - f64::from(air_jumps) * body.air_jump.height;
        let rise_ticks = launch.rise.ticks + f64::from(air_jumps) * body.air_jump.ticks;
        let (ticks, is_walkable) = (-rise_ticks - late_ticks, from.is_floor());
        let mut first = Front { well, column, heading: 0, columns: 0, peak, ticks, rise_ticks, is_walkable, leap };
        let top = self.spots.wells[well].ceiling + body.height;
        if self.spots.wells[well].has_hot_ceiling && top > peak {
            first.leap.let_go_y = (top + HOT_CEILING_MARGIN) as f32;
        }
        self.duck_under(&mut first, y, top, late_ticks);

        self.stamp += 1;
        self.spots.wells[well].stamp = self.stamp;
        let mut fronts: VecDeque<Front> = std::mem::take(&mut self.fronts);
        fronts.push_back(first);
        while let Some(mut front) = fronts.pop_front() {
            if !self.land(from, &mut front, penalty) || front.columns == MOST_COLUMNS {
                continue;
            }
            let (here, highest) = (self.spots.wells[front.well].clone(), front.highest(body, 0.0));
            for heading in [-1, 1] {
                let column = front.column + heading;
                let wells = self.spots.column(from.keys, column);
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
                    let (ceiling, floor, is_hot) = (well.ceiling, well.floor, well.has_hot_ceiling);
                    let speed = (body.run_speed + carried * f64::from(heading)).max(body.run_speed / 4.0);
                    let mut next = Front { well: index, column, heading, columns: front.columns + 1, ..front };
                    next.ticks += match front.heading {
                        0 => front.turning_ticks(body, heading) - body.overhang() / speed,
                        _ if heading == front.heading => 1.0 / speed,
                        _ => 1.0 / speed + speed / body.braking,
                    };
                    if front.heading == 0 {
                        next.leap.side = heading as i8;
                    }
                    let room = (f64::from(body.columns) - body.width) / 2.0;
                    let x = (middle(self.chart, front.column) + f64::from(heading) * (room - 0.03).max(0.0)) as f32;
                    if floor < y && floor < here.floor {
                        next.leap.gate = Some(Gate { x, y: floor as f32, is_above: true });
                    } else if ceiling > here.ceiling && top > y {
                        next.leap.gate = Some(Gate { x, y: top as f32, is_above: false });
                    }
                    if top > highest && ceiling > here.ceiling || is_hot && top > highest - HOT_CEILING_MARGIN {
                        next.leap.let_go_y = (top + if is_hot { HOT_CEILING_MARGIN } else { 0.3 }) as f32;
                        self.duck_under(&mut next, y, top, late_ticks);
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
        let (body, takeoff) = (&self.chart.physique, front.leap.takeoff);
        let is_first_step = front.columns == 1 && takeoff == Takeoff::Step;
        if is_first_step
            && self.chart.ground.has_slopes
            && from.is_floor()
            && self.beside(from, front.heading).is_some()
        {
            return false;
        }
        let well = &self.spots.wells[front.well];
        let landings = &self.spots.landings[well.landings.clone()];
        let is_level = |id: SpotId| self.spots.get(id).y == from.y;
        let level_floor = landings.iter().find(|(_, id)| is_level(*id) && self.spots.get(*id).is_floor());
        if front.columns == 0 && takeoff == Takeoff::Step {
            return true;
        } else if is_first_step && level_floor.is_some() {
            return false;
        }
        // A switch on the way is a reason to jump, and so is a conveyor.
        let is_harmless = |(_, id): &(f64, SpotId)| {
            let (spot, chart) = (self.spots.get(*id), self.chart);
            let carried = || chart.tile_under(spot.x, spot.y).conveyor * f64::from(front.heading);
            matches!(spot.hold, Hold::Floor { is_spiked: false, .. })
                && (chart.wiring.sources.is_empty() || !matches!(spot.prize, Prize::Flip(_)))
                && (!chart.ground.has_belts || carried() > -body.run_speed / 2.0)
        };
        front.is_walkable = front.is_walkable && front.leap.gate.is_none() && level_floor.is_some_and(is_harmless);

        let (highest, is_boosted) = (front.highest(body, 0.0), front.leap.air_jumps + front.leap.dashes > 0);
        let mut wall_spots = [0; 2];
        let (mut passed, mut has_ladder, mut let_go_y) = (0, false, front.leap.let_go_y);
        for &(y, id) in &landings[landings.partition_point(|(y, _)| *y < highest)..] {
            let to = self.spots.get(id);
            let is_in_the_way = to.is_floor() || matches!(to.hold, Hold::Spring { .. });
            let is_pointless = match (takeoff, to.hold) {
                _ if is_boosted && self.easy_landings.contains(&id) => true,
                (_, Hold::Wall { side }) => {
                    let is_reached = y >= front.highest(body, front.turning_ticks(body, side.into())) + 0.1;
                    wall_spots[usize::from(side > 0)] += u32::from(is_reached);
                    let is_own = front.columns == 0 && to.hold == from.hold && y >= from.y;
                    !is_reached || is_own || wall_spots[usize::from(side > 0)] > MOST_WALL_SPOTS
                }
                (_, Hold::Floor { is_cramped: true, .. }) => true,
                (_, Hold::Floor { is_spiked: true, .. }) if !self.spots.takes_hits => true,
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
                let air_ticks = front.falls() * body.fall.ticks_within((y - front.peak) / front.falls());
                let narrowness =
                    if to.hold == Hold::Ladder { body.overhang() / 2.0 / body.run_speed + 3.0 } else { 0.0 };
                let spare_ticks = air_ticks - front.ticks - narrowness;
                let moves = |spot: &Spot| matches!(spot.hold, Hold::Deck { .. });
                let comfortable = COMFORTABLE_TICKS + if moves(from) || moves(to) { MOVER_TICKS } else { 0.0 };
                let strain = if front.columns == 0 { 0.0 } else { (comfortable - spare_ticks).max(0.0) };
                let strain = if takeoff == Takeoff::Jump || front.columns > 1 { strain } else { 0.0 };
                // A wall is no mark to miss: who comes later only meets it lower.
                let strain = if matches!(to.hold, Hold::Wall { .. }) { strain / 3.0 } else { strain };
                let is_barely_high_enough = front.rise_ticks > 0.0 && y - front.peak < 0.15;
                let air_ticks = front.rise_ticks + air_ticks;
                let cost = air_ticks.max(f64::from(front.columns) / body.run_speed)
                    + penalty
                    + strain * strain
                    + f64::from(passed * 14 + 40 * u32::from(is_barely_high_enough))
                    + if front.leap.gate.is_some_and(|gate| !gate.is_above) { 6.0 } else { 0.0 }
                    + if front.heading * i32::from(front.leap.side) < 0 { 20.0 } else { 0.0 };
                let to_x = if to.hold == Hold::Ladder { to.x } else { middle(self.chart, front.column) } as f32;
                let lowest = front.leap.gate.filter(|gate| gate.is_above).map_or(y, |gate| y.min(gate.y.into()));
                let [spare_ticks, air_ticks, sag] =
                    [spare_ticks, air_ticks, (lowest - front.peak) / front.falls()].map(|number| number as f32);
                let leap = Leap { to_x, let_go_y, spare_ticks, air_ticks, sag, ..front.leap };
                if body.has_air_moves() && strain < EASY_STRAIN_TICKS && !is_barely_high_enough {
                    self.easy_landings.insert(id);
                }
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
