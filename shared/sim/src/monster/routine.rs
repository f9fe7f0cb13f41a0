//! What a monster does when nothing disturbs it: patrol, wander or guard.

use std::iter::{repeat, repeat_n};

use ledge_format::{Cell, Shape, entity::Behaviour};
use serde::Serialize;

use super::{
    Mind, Monster, Scene,
    footing::{Care, LEAST_ROOM, stroll},
    leap::{LEAP_COLUMNS, Leap, spring_beside},
    route::{HIGHEST_BOUNCE, Way},
};
use crate::{
    Fixed, Rect, Vector,
    body::{Body, STRIDE},
    geometry::{Axis, Side},
    layout::Spawn,
    space::Space,
};

/// With less room than this ahead a monster turns at once, rather than spend a tick on a step that nobody sees.
const LEAST_STEP: Fixed = Fixed::ratio(1, 1024);
/// A patrol's way over slopes is worked out at its own speed for this many ticks, and beyond that in longer steps.
const MOST_PACES: usize = 2048;

/// What a wanderer feels like for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Mood {
    Rest,
    Pace,
    Roam { speed: Fixed },
}

impl Mind {
    pub(super) fn routine(behaviour: Behaviour) -> Self {
        match behaviour {
            Behaviour::Patrol => Self::Patrol { has_room: true },
            Behaviour::Wander => Self::Wander { mood: Mood::Roam { speed: Fixed::ZERO }, ticks_left: 0 },
            Behaviour::Guard => Self::Guard,
        }
    }
}

impl Monster {
    /// Where a walk of `distance` to `side` takes its feet, within its range if it is in that.
    #[inline]
    fn calm_stroll(&self, side: Side, distance: Fixed, spawn: &Spawn, space: Space<'_>) -> Vector {
        stroll(&self.body, side, spawn.within_range(self.body.feet.x, side, distance), Care::Calm, space)
    }

    /// How far across that is.
    #[inline]
    fn calm_room(&self, side: Side, distance: Fixed, spawn: &Spawn, space: Space<'_>) -> Fixed {
        (self.calm_stroll(side, distance, spawn, space).x - self.body.feet.x).abs()
    }

    /// Walks on unless something is in the way.
    #[inline]
    fn walk_on(&mut self, speed: Fixed, scene: &Scene<'_>) -> bool {
        let step = self.calm_room(self.body.facing, speed, scene.spawn, scene.near);
        let walks = step >= LEAST_STEP;
        self.body.velocity.x = if walks { step * self.body.facing.sign() } else { Fixed::ZERO };
        walks
    }

    fn has_room_to_turn(&self, side: Side, spawn: &Spawn, space: Space<'_>) -> bool {
        self.calm_room(side, LEAST_ROOM, spawn, space) == LEAST_ROOM
    }

    /// Turns and walks back, unless there is no room that way either.
    fn turn_back(&mut self, speed: Fixed, scene: &Scene<'_>) -> bool {
        let back = self.body.facing.opposite();
        let has_room = self.has_room_to_turn(back, scene.spawn, scene.near);
        if has_room {
            self.body.facing = back;
        }
        has_room && self.walk_on(speed, scene)
    }

    /// Walks to and fro, and returns whether it has the room to.
    #[inline]
    pub(super) fn pace(&mut self, scene: &Scene<'_>) -> bool {
        self.walk_on(scene.kind.walk_speed, scene) || self.turn_back(scene.kind.walk_speed, scene)
    }

    pub(super) fn wander(&mut self, mood: Mood, ticks_left: u32, scene: &Scene<'_>) {
        let (mood, ticks_left) = if ticks_left == 0 { self.change_mood(mood, scene) } else { (mood, ticks_left) };
        let is_moving = match mood {
            Mood::Rest => false,
            Mood::Pace => self.pace(scene),
            Mood::Roam { speed } => self.roam(speed, scene),
        };
        self.mind = Mind::Wander { mood: if is_moving { mood } else { Mood::Rest }, ticks_left };
    }

    fn roam(&mut self, speed: Fixed, scene: &Scene<'_>) -> bool {
        if self.walk_on(speed, scene) || self.cross(scene) || self.turn_back(speed, scene) {
            return true;
        }
        // On a perch with no room to walk, the only way on may be a leap to the other side.
        self.body.facing = self.body.facing.opposite();
        self.cross(scene)
    }

    pub(super) fn change_mood(&mut self, old: Mood, Scene { kind, .. }: &Scene<'_>) -> (Mood, u32) {
        let ([least_speed, most_speed], [least_ticks, most_ticks]) = (kind.wander_speed, kind.wander_ticks);
        // It starts by roaming, and roams again after each rest or patrol.
        let has_roamed = matches!(old, Mood::Roam { speed } if speed > Fixed::ZERO);
        let mood = match self.random.below(6) {
            0 if has_roamed => Mood::Rest,
            1 if has_roamed => Mood::Pace,
            _ => {
                Mood::Roam { speed: least_speed + (most_speed - least_speed) * i64::from(self.random.below(257)) / 256 }
            }
        };
        if mood != Mood::Rest && self.random.one_in(2) {
            self.body.facing = self.body.facing.opposite();
        }
        (mood, least_ticks + self.random.below(most_ticks - least_ticks + 1))
    }

    /// Sets out over the obstacle, ledge, spikes or spring in front of it, if that is safe.
    pub(super) fn cross(&mut self, scene: &Scene<'_>) -> bool {
        let body = self.body;
        if !body.stands_on_terrain() {
            return false;
        }
        let spring = spring_beside(&body, body.facing, scene.space).filter(|_| self.random.one_in(2));
        let leap = spring.and_then(|height| bounce_ahead(&body, height, scene)).or_else(|| leap_ahead(&body, scene));
        leap.map(|leap| self.way = Way::Leap(leap)).is_some()
    }

    /// Where it turns on that side if it takes the longest steps, and that is within `limit`.
    fn end_of_beat(mut self, side: Side, limit: Fixed, spawn: &Spawn, space: Space<'_>) -> Vector {
        let goal = self.body.feet.x + limit * side.sign();
        loop {
            // Its toe can reach across a dip, so a short step may go on from where a long walk ends.
            let from = self.body.feet;
            for most in [limit, LEAST_STEP] {
                self.body.feet = self.calm_stroll(side, most.min((goal - self.body.feet.x).abs()), spawn, space);
            }
            if self.body.feet == from {
                return from;
            }
        }
    }

    /// Walks to where it turns on that side, if within `limit`, and returns all that its body covers on the way.
    fn walk_beat(&mut self, side: Side, limit: Fixed, speed: Fixed, spawn: &Spawn, space: Space<'_>) -> Rect {
        let (start, end) = (self.body.bounds(), self.end_of_beat(side, limit, spawn, space));
        let mut covered = start.swept(Axis::X.vector(end.x - self.body.feet.x));
        if end.y == self.body.feet.y && !space.terrain.has_slope_at_feet(covered.grown(Fixed::EPSILON, Fixed::ZERO)) {
            self.body.feet = end;
            return covered;
        }
        // Among slopes its speed decides the way: long steps cross a dip that short ones go down.
        let goal = self.body.feet.x + limit * side.sign();
        covered = start;
        for pace in repeat_n(speed, MOST_PACES).chain(repeat(STRIDE / 2)) {
            let x = self.body.feet.x;
            self.body.feet = self.calm_stroll(side, pace.min((goal - x).abs()), spawn, space);
            covered = covered.union(self.body.bounds());
            if (self.body.feet.x - x).abs() < LEAST_STEP {
                break;
            }
        }
        covered
    }

    /// All that its body covers once it walks to and fro at `speed`, looking no further than `limit` each way.
    pub(crate) fn patrol_span(mut self, limit: Fixed, speed: Fixed, spawn: &Spawn, space: Space<'_>) -> Rect {
        // The way there does not count: it may start over an edge or a hole that the monster never returns to.
        let ahead = self.body.facing;
        let mut beat = self.walk_beat(ahead, limit, speed, spawn, space);
        for side in [ahead.opposite(), ahead] {
            if !self.has_room_to_turn(side, spawn, space) {
                return self.body.bounds();
            }
            beat = self.walk_beat(side, limit, speed, spawn, space);
        }
        beat
    }
}

/// The cells in front of `body` that a leap can reach, the nearest first.
fn cells_ahead(body: &Body) -> impl Iterator<Item = Cell> + Clone {
    (1..=LEAP_COLUMNS).map(|count| body.feet.cell_above().offset(count * body.facing.sign() as i32, 0))
}

/// The bounce to the highest floor that the spring in front of `body` reaches.
fn bounce_ahead(body: &Body, height: i32, scene: &Scene<'_>) -> Option<Leap> {
    let mut floors =
        (-height.min(HIGHEST_BOUNCE)..=0).flat_map(|dy| cells_ahead(body).map(move |cell| cell.offset(0, dy)));
    floors.find_map(|cell| Leap::find(body, cell, Some(body.facing), scene))
}

/// The leap to the nearest floor in front of `body`, short of any pit that is too deep or wall that is too high.
fn leap_ahead(body: &Body, scene: &Scene<'_>) -> Option<Leap> {
    let (terrain, kind, sign) = (scene.space.terrain, scene.kind, body.facing.sign());
    let toe = body.feet.x + body.size.x / 2 * sign;
    for cell in cells_ahead(body) {
        let depth = (0..=kind.drop_rows + 1).find(|dy| terrain.obstacle(cell.offset(0, *dy)).is_some())?;
        let depth = if terrain.slope(cell.offset(0, depth)).is_some() { depth } else { depth - 1 };
        (-kind.jump_rows..=0).find(|dy| terrain.tile(cell.offset(0, *dy)).shape != Shape::Full)?;
        // A floor that it stands on already is no reason to leap.
        let is_new = depth != 0 || (Vector::standing_in(cell).x - toe) * sign > Fixed::HALF;
        let mut rows = (depth >= 0 && is_new).then_some(depth).into_iter().chain((-kind.jump_rows..0).rev());
        if let Some(leap) = rows.find_map(|dy| Leap::find(body, cell.offset(0, dy), None, scene)) {
            return Some(leap);
        }
    }
    None
}
