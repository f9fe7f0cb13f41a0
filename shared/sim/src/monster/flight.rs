//! Monsters that gravity does not hold: those that fly, and those that are fixed.

use ledge_format::{Cell, rules::Movement};
use serde::Serialize;

use super::{
    Home, Mind, Monster, Scene,
    airway::{glide, plan_flight, step_along},
    footing::LEAST_ROOM,
    hunt::{CLOSE_ENOUGH, PATIENCE_TICKS, REPLAN_TICKS, Stage},
    route::Way,
    routine::Mood,
};
use crate::{
    Fixed, Rect, Vector,
    body::{Body, Contacts, STRIDE},
    geometry::{Axis, Side},
    layout::{Path, Spawn},
    space::Space,
};

/// How far from its home a flying wanderer roams, in half tiles.
const ROAM_HALVES: u32 = 8;

/// Where a flying patrol is on its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Course {
    /// The point that it heads for.
    next: u32,
    is_backwards: bool,
}

impl Course {
    fn onwards(self, path: &Path) -> Self {
        let (last, Self { next, is_backwards }) = (path.cells.len() as u32 - 1, self);
        match (is_backwards, path.looping) {
            (false, true) if next >= last => Self { next: 0, is_backwards },
            (true, true) if next == 0 => Self { next: last, is_backwards },
            (false, false) if next >= last => Self { next: last - 1, is_backwards: true },
            (true, false) if next == 0 => Self { next: 1, is_backwards: false },
            _ => Self { next: if is_backwards { next - 1 } else { next + 1 }, is_backwards },
        }
    }

    fn turned_back(self, path: &Path) -> Self {
        Self { is_backwards: !self.is_backwards, ..self }.onwards(path)
    }
}

/// The feet of a body of `size` whose middle is at that of `cell`.
pub(super) fn hovering_in(cell: Cell, size: Vector) -> Vector {
    Rect::of_cell(cell).centre() + Axis::Y.vector(size.y / 2)
}

/// The move of one tick towards `goal`, unless something leaves too little of it.
fn headway(body: &Body, goal: Vector, speed: Fixed, space: Space<'_>) -> Option<Vector> {
    let wanted = step_along(goal - body.feet, speed);
    let made = glide(*body, wanted, space) - body.feet;
    (made.length_squared() * 16 > wanted.length_squared()).then_some(made)
}

/// Whether a body that can get no nearer to `goal` is as good as there.
fn is_about_at(body: &Body, goal: Vector) -> bool {
    Rect::at(body.feet).grown(body.size.x / 2, body.size.y / 2).contains(goal)
}

impl Monster {
    /// Makes the move that it has decided on.
    pub(super) fn move_aloft(&mut self, scene: &Scene<'_>, contacts: &mut Contacts) {
        self.body.feet = self.body.feet + self.body.velocity;
        if scene.kind.movement == Movement::Fixed {
            self.body.feel_ground(scene.near, &mut Contacts::default());
        }
        contacts.suffer(scene.space.terrain.pool_damage(self.body.bounds()), None);
    }

    /// What a fixed monster does between attacks.
    pub(super) fn stay(&mut self, target: Option<&Body>, scene: &Scene<'_>) {
        match (self.mind, target) {
            (Mind::Chase { .. }, Some(target)) => self.face(target.feet.x - self.body.feet.x),
            (Mind::Search { stage: Stage::Going { .. }, .. }, _) => self.mind = Mind::search(Stage::Looking),
            (Mind::Search { stage: Stage::Looking, ticks }, _) => self.search(Stage::Looking, ticks, scene),
            (Mind::Hurt { .. }, _) if self.invulnerable_ticks > 0 => {}
            _ => (self.mind, self.body.facing) = (Mind::Guard, scene.spawn.facing),
        }
    }

    /// What a flying monster does between attacks.
    pub(super) fn fly(&mut self, target: Option<&Body>, scene: &Scene<'_>) {
        let kind = scene.kind;
        match (self.mind, target) {
            (Mind::Patrol { .. }, _) => self.mind = Mind::Patrol { has_room: self.fly_beat(scene) },
            (Mind::Wander { mood, ticks_left }, _) => self.flit(mood, ticks_left, scene),
            (Mind::Guard, _) => self.body.facing = scene.spawn.facing,
            (Mind::Chase { wait_ticks, .. }, Some(target)) => self.swoop(target, wait_ticks, scene),
            (Mind::Search { stage: Stage::Going { to }, ticks }, _) => {
                let goes_on = ticks < PATIENCE_TICKS && self.make_for(to, kind.chase_speed, scene);
                if !goes_on {
                    (self.mind, self.way) = (Mind::search(Stage::Looking), Way::Nowhere);
                }
            }
            (Mind::Search { stage: Stage::Looking, ticks }, _) => self.search(Stage::Looking, ticks, scene),
            (Mind::Search { stage: Stage::Returning, ticks }, _) => {
                let goes_on = ticks < PATIENCE_TICKS && self.make_for(self.roost(scene.spawn), kind.walk_speed, scene);
                if !goes_on {
                    (self.mind, self.way) = (Mind::routine(scene.spawn.behaviour), Way::Nowhere);
                }
            }
            (Mind::Flee { .. }, _) if self.invulnerable_ticks == 0 => self.mind = Mind::search(Stage::Returning),
            (Mind::Hurt { away } | Mind::Flee { away }, _) => {
                self.mind = Mind::Flee { away };
                self.head_for(self.body.feet + Axis::X.vector(Fixed::ONE * away.sign()), kind.chase_speed, scene);
            }
            _ => {}
        }
    }

    fn face(&mut self, offset: Fixed) {
        self.body.facing = Side::of(offset).unwrap_or(self.body.facing);
    }

    /// Where it takes up its routine.
    fn roost(&self, spawn: &Spawn) -> Vector {
        match (spawn.path.as_ref().and_then(|path| path.cells.get(self.course.next as usize)), self.home) {
            (Some(cell), _) => hovering_in(*cell, self.body.size),
            (None, Home::At(home)) => home,
            (None, _) => self.body.feet,
        }
    }

    /// Flies straight at `goal`, and returns false if it is there or cannot.
    fn head_for(&mut self, goal: Vector, speed: Fixed, scene: &Scene<'_>) -> bool {
        let step = headway(&self.body, goal, speed, scene.near);
        self.body.velocity = step.unwrap_or_default();
        // One that flies straight up or down keeps its facing, whatever the rounding.
        if (goal.x - self.body.feet.x).abs() > CLOSE_ENOUGH {
            self.face(self.body.velocity.x);
        }
        step.is_some()
    }

    fn follow_airway(&mut self, speed: Fixed, scene: &Scene<'_>) -> bool {
        let Way::Fly { to } = self.way else { return false };
        let goes_on = self.head_for(to, speed, scene);
        if !goes_on {
            self.way = Way::Nowhere;
        }
        goes_on
    }

    /// Flies to `goal` round whatever is in the way, and returns false once it gets no nearer.
    fn make_for(&mut self, goal: Vector, speed: Fixed, scene: &Scene<'_>) -> bool {
        self.follow_airway(speed, scene) || {
            self.way = plan_flight(&self.body, goal, scene.space).map_or(Way::Nowhere, |to| Way::Fly { to });
            self.follow_airway(speed, scene)
        }
    }

    fn swoop(&mut self, target: &Body, wait_ticks: u32, scene: &Scene<'_>) {
        let (goal, speed) = (target.centre() + (self.body.feet - self.body.centre()), scene.kind.chase_speed);
        let goes_on = self.follow_airway(speed, scene)
            || (goal - self.body.feet).is_within(CLOSE_ENOUGH)
            || self.head_for(goal, speed, scene);
        let plans = !goes_on && wait_ticks == 0 && !self.body.bounds().overlaps(target.bounds());
        let is_stuck = plans && !self.make_for(goal, speed, scene);
        let wait_ticks = if is_stuck { REPLAN_TICKS } else { wait_ticks.saturating_sub(1) };
        self.mind = Mind::Chase { seen: target.feet, wait_ticks };
    }

    fn flit(&mut self, mood: Mood, ticks_left: u32, scene: &Scene<'_>) {
        let facing = self.body.facing;
        let (mood, ticks_left) = if ticks_left == 0 { self.change_mood(mood, scene) } else { (mood, ticks_left) };
        (self.mind, self.body.facing) = (Mind::Wander { mood, ticks_left }, facing);
        let speed = match mood {
            Mood::Rest => return,
            Mood::Pace => scene.kind.walk_speed,
            Mood::Roam { speed } => speed,
        };
        if !self.follow_airway(speed, scene) {
            let mut offset =
                || Fixed::HALF * (i64::from(self.random.below(2 * ROAM_HALVES + 1)) - i64::from(ROAM_HALVES));
            let offset = Vector::new(offset(), offset());
            self.way = Way::Fly { to: self.roost(scene.spawn) + offset };
            self.follow_airway(speed, scene);
        }
    }

    /// Flies along its path, or else to and fro, and returns whether it has the room to.
    fn fly_beat(&mut self, scene: &Scene<'_>) -> bool {
        let speed = scene.kind.walk_speed;
        let Some(path) = &scene.spawn.path else {
            let ahead = self.body.facing;
            let room = |side, distance| air_room(&self.body, side, distance, scene.spawn, scene.near);
            let turns = room(ahead, speed) == Fixed::ZERO && room(ahead.opposite(), LEAST_ROOM) == LEAST_ROOM;
            let side = if turns { ahead.opposite() } else { ahead };
            (self.body.velocity.x, self.body.facing) = (room(side, speed) * side.sign(), side);
            return self.body.velocity.x != Fixed::ZERO;
        };
        // It may find itself at a point, and then the way on from there barred.
        (0..3).any(|_| {
            let goal = self.roost(scene.spawn);
            self.head_for(goal, speed, scene) || {
                let is_there = is_about_at(&self.body, goal);
                self.course = if is_there { self.course.onwards(path) } else { self.course.turned_back(path) };
                false
            }
        })
    }

    /// All that a flyer with no path covers as it flies to and fro, looking no further than `limit` each way.
    pub(crate) fn air_span(&self, limit: Fixed, spawn: &Spawn, space: Space<'_>) -> Rect {
        let (mut body, ahead) = (self.body, self.body.facing);
        let [_, one_end, other_end] = [ahead, ahead.opposite(), ahead].map(|side| {
            let mut left = limit;
            while let step = air_room(&body, side, left.min(STRIDE), spawn, space)
                && step > Fixed::ZERO
            {
                (body.feet.x, left) = (body.feet.x + step * side.sign(), left - step);
            }
            body.bounds()
        });
        one_end.union(other_end)
    }

    /// The first point of its path that something keeps it from, and where it turns back.
    pub(crate) fn barred_point(&self, spawn: &Spawn, space: Space<'_>) -> Option<(Cell, Vector)> {
        let (path, mut body) = (spawn.path.as_ref()?, self.body);
        path.cells.iter().chain(path.looping.then_some(&spawn.cell)).find_map(|cell| {
            let goal = hovering_in(*cell, body.size);
            while let Some(step) = headway(&body, goal, STRIDE, space) {
                body.feet = body.feet + step;
            }
            (!is_about_at(&body, goal)).then_some((*cell, body.centre()))
        })
    }
}

/// How much of `distance` a flyer can go to `side`, within its range if it is in that.
fn air_room(body: &Body, side: Side, distance: Fixed, spawn: &Spawn, space: Space<'_>) -> Fixed {
    let distance = spawn.within_range(body.feet.x, side, distance);
    (glide(*body, Axis::X.vector(distance * side.sign()), space).x - body.feet.x).abs()
}
