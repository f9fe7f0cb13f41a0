//! Finding a way to a place by walking, jumping, dropping and springs, and following it.
//!
//! A monster keeps only the next stretch of its way, and plans again after each landing.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap},
};

use ledge_format::{Area, Cell};
use serde::Serialize;

use super::{
    Monster, Scene,
    footing::{Care, stand_in, stroll},
    leap::{LEAP_COLUMNS, Leap, Takeoff, spring_beside},
};
use crate::{
    EventKind, Fixed, Rect, Vector, Who,
    body::{Body, Ground},
    event::Events,
    geometry::Side,
};

/// A plan looks at no more places than this, and then settles for the nearest to its goal.
const MOST_PLACES: usize = 400;
/// How far a way may stray from the box between its two ends, in tiles.
const DETOUR: Fixed = Fixed::whole(12);
/// What a leap costs besides its length, in tiles of walking.
const LEAP_COST: i32 = 2;
/// The highest floor that a monster takes a spring to.
pub(super) const HIGHEST_BOUNCE: i32 = 16;

/// The next stretch of a monster's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Way {
    Nowhere,
    Walk { to: Fixed, then: Option<Leap> },
    Leap(Leap),
    Fly { to: Vector },
}

/// A move from a place that has been reached. Whether it works is found out only if its turn comes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    estimate: i32,
    left: i32,
    to: Cell,
    from: usize,
    means: Means,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Means {
    Walk,
    Leap,
    Spring { on_right: bool },
}

struct Place {
    body: Body,
    cost: i32,
    /// How the way here begins.
    first: Way,
}

struct Planner<'a> {
    scene: &'a Scene<'a>,
    goal: Cell,
    area: Area,
    drop_rows: i32,
    places: Vec<Place>,
    reached: BTreeSet<Cell>,
    moves: BinaryHeap<Reverse<Move>>,
}

fn distance(a: Cell, b: Cell) -> i32 {
    (a.x - b.x).abs() + (a.y - b.y).abs()
}

/// How the way from a grounded `body` towards `goal` begins, with no drop of more than `drop_rows`.
pub(super) fn plan(body: &Body, goal: Vector, drop_rows: i32, scene: &Scene<'_>) -> Way {
    let (straight, terrain) = (stroll_towards(body, goal.x, scene), scene.space.terrain);
    let is_on_one_slope =
        terrain.slope(terrain.place_of(goal)).is_some() && terrain.place_of(straight) == terrain.place_of(goal);
    if body.ground != Ground::Terrain || straight.x == goal.x && (straight.y == goal.y || is_on_one_slope) {
        return if is_at(body, straight.x) { Way::Nowhere } else { Way::Walk { to: straight.x, then: None } };
    }
    let mut planner = Planner {
        scene,
        goal: terrain.place_of(goal),
        area: Rect::at(body.feet).union(Rect::at(goal)).grown(DETOUR, DETOUR).cells(),
        drop_rows,
        places: Vec::new(),
        reached: BTreeSet::new(),
        moves: BinaryHeap::new(),
    };
    planner.reach(terrain.place_of(body.feet), Place { body: *body, cost: 0, first: Way::Nowhere });
    while !planner.reached.contains(&planner.goal)
        && planner.places.len() < MOST_PLACES
        && let Some(Reverse(next)) = planner.moves.pop()
    {
        if !planner.reached.contains(&next.to)
            && let Some(place) = planner.try_move(next)
        {
            planner.reach(next.to, place);
        }
    }
    let nearest = planner.places.iter().min_by_key(|place| distance(terrain.place_of(place.body.feet), planner.goal));
    nearest.map_or(Way::Nowhere, |place| place.first)
}

/// The x nearest to `goal` that `body` can walk straight to.
pub(super) fn walk_towards(body: &Body, goal: Fixed, scene: &Scene<'_>) -> Fixed {
    stroll_towards(body, goal, scene).x
}

/// Where its feet then are.
pub(super) fn stroll_towards(body: &Body, goal: Fixed, scene: &Scene<'_>) -> Vector {
    let offset = goal - body.feet.x;
    Side::of(offset).map_or(body.feet, |side| stroll(body, side, offset.abs(), Care::Eager, scene.space))
}

/// Whether `body` has come to `x`, but for what a conveyor has carried it since.
fn is_at(body: &Body, x: Fixed) -> bool {
    (body.feet.x - x).abs() <= if body.stands_on_terrain() { body.carried.x.abs() } else { Fixed::ZERO }
}

impl Planner<'_> {
    fn walk(&self, body: &Body, to: Cell) -> Option<Vector> {
        let feet = stand_in(to, body.size, self.scene.space)?;
        (stroll_towards(body, feet.x, self.scene) == feet).then_some(feet)
    }

    fn try_move(&self, Move { from, to, means, estimate, left }: Move) -> Option<Place> {
        let Place { body, first, .. } = &self.places[from];
        let (feet, leap) = match means {
            Means::Walk => (self.walk(body, to)?, None),
            Means::Leap => Leap::find(body, to, None, self.scene).map(|leap| (leap.target, Some(leap)))?,
            Means::Spring { on_right } => {
                let side = if on_right { Side::Right } else { Side::Left };
                Leap::find(body, to, Some(side), self.scene).map(|leap| (leap.target, Some(leap)))?
            }
        };
        let first = match first {
            Way::Walk { then: Some(_), .. } => *first,
            _ => Way::Walk { to: if leap.is_some() { body.feet.x } else { feet.x }, then: leap },
        };
        Some(Place { body: Body { feet, velocity: Vector::ZERO, ..*body }, cost: estimate - left, first })
    }

    fn reach(&mut self, cell: Cell, place: Place) {
        let (body, jump_rows) = (place.body, self.scene.kind.jump_rows);
        self.reached.insert(cell);
        self.places.push(place);
        self.offer(cell, 0..=0, -jump_rows..=self.drop_rows, Means::Leap);
        for side in [Side::Left, Side::Right] {
            let sign = side.sign() as i32;
            let columns = |most: i32| sign.min(sign * most)..=sign.max(sign * most);
            let is_slope = |cell| self.scene.space.terrain.slope(cell).is_some();
            let mut rows =
                [0, -1, 1].into_iter().filter(|dy| *dy == 0 || is_slope(cell) || is_slope(cell.offset(sign, *dy)));
            if let Some(dy) = rows.find(|dy| self.walk(&body, cell.offset(sign, *dy)).is_some()) {
                self.offer(cell, sign..=sign, dy..=dy, Means::Walk);
                self.offer(cell, columns(2), -jump_rows..=-1, Means::Leap);
                continue;
            }
            self.offer(cell, columns(LEAP_COLUMNS), -jump_rows..=self.drop_rows, Means::Leap);
            if let Some(height) = spring_beside(&body, side, self.scene.space) {
                let means = Means::Spring { on_right: side == Side::Right };
                self.offer(cell, -LEAP_COLUMNS..=LEAP_COLUMNS, -height.min(HIGHEST_BOUNCE)..=0, means);
            }
        }
    }

    /// Queues the moves from the latest place, which is in `from`, to each floor at those offsets.
    fn offer(
        &mut self,
        from: Cell,
        dx: std::ops::RangeInclusive<i32>,
        dy: std::ops::RangeInclusive<i32>,
        means: Means,
    ) {
        let offered = Area { min: from.offset(*dx.start(), *dy.start()), end: from.offset(dx.end() + 1, dy.end() + 1) };
        let (terrain, place) = (self.scene.space.terrain, self.places.len() - 1);
        let is_open = |cell| terrain.obstacle(cell).is_none_or(|obstacle| obstacle.one_way);
        for to in offered.intersection(self.area).cells() {
            if (terrain.is_floor(to.offset(0, 1)) && is_open(to) || terrain.is_safe_slope(to))
                && !self.reached.contains(&to)
            {
                let cost =
                    self.places[place].cost + distance(from, to) + if means == Means::Walk { 0 } else { LEAP_COST };
                let left = distance(to, self.goal);
                self.moves.push(Reverse(Move { estimate: cost + left, left, to, from: place, means }));
            }
        }
    }
}

impl Monster {
    /// Sets its speed to go on along its way, or returns false if it has none left.
    #[inline]
    pub(super) fn follow_way(&mut self, speed: Fixed, scene: &Scene<'_>, events: &mut Events) -> bool {
        if let Way::Walk { to, then } = self.way {
            let step = self.body.feet.x.towards(to, speed);
            if is_at(&self.body, to) {
                self.way = then.map_or(Way::Nowhere, Way::Leap);
            } else if self.body.is_grounded() && walk_towards(&self.body, step, scene) == step {
                self.body.velocity.x = step - self.body.feet.x;
                self.body.facing = Side::of(self.body.velocity.x).unwrap_or(self.body.facing);
                return true;
            } else {
                self.way = Way::Nowhere;
            }
        }
        if let Way::Leap(leap) = &mut self.way {
            if leap.ticks == 0 && matches!(leap.takeoff, Takeoff::Jump { .. }) {
                events.emit(EventKind::Jumped { who: Who::Monster(scene.index) }, self.body.feet);
            }
            if leap.steer(&mut self.body, scene) {
                return true;
            }
            (self.way, self.body.velocity.x) = (Way::Nowhere, Fixed::ZERO);
        }
        false
    }
}
