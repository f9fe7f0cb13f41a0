//! Moving through the air without touching walls or harm, and finding a way round them.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use crate::{
    Fixed, Rect, Vector,
    body::{Body, STRIDE},
    geometry::Axis,
    space::{Platforms, Space},
};

/// A plan looks at no more points than this, and then settles for the nearest to its goal.
const MOST_POINTS: usize = 1500;
/// How many points of a plan a flyer tries to cut across.
const LONGEST_SHORTCUT: usize = 16;
/// A straight flight is rehearsed for no more steps than this, and then taken to be clear.
const LONGEST_REHEARSAL: usize = 128;

/// Where the feet of `body` come to in a move by `step`, sliding along whatever is in the way.
pub(super) fn glide(mut body: Body, step: Vector, space: Space<'_>) -> Vector {
    let (terrain, lowest) = (space.terrain, Fixed::whole(space.terrain.area().end.y).max(body.feet.y));
    for (axis, distance) in [(Axis::X, step.x), (Axis::Y, step.y.min(lowest - body.feet.y))] {
        let before = body;
        body.slide(space, axis, distance, Platforms::None);
        if terrain.pool_damage(before.bounds().union(body.bounds())) > 0 && terrain.pool_damage(before.bounds()) == 0 {
            body = before;
        }
    }
    body.feet
}

/// The part of `offset` that one tick at `speed` covers.
pub(super) fn step_along(offset: Vector, speed: Fixed) -> Vector {
    if offset.is_within(speed) { offset } else { offset.with_length(speed) }
}

fn is_clear(mut body: Body, goal: Vector, space: Space<'_>) -> bool {
    (0..LONGEST_REHEARSAL).all(|_| {
        let step = step_along(goal - body.feet, STRIDE);
        let wanted = body.feet + step;
        body.feet = if step == Vector::ZERO { wanted } else { glide(body, step, space) };
        body.feet == wanted
    })
}

/// A place of a body's middle, in half tiles.
type Point = [i32; 2];

/// The place to fly straight to first on the way to `goal`, unless none gets `body` any nearer.
pub(super) fn plan_flight(body: &Body, goal: Vector, space: Space<'_>) -> Option<Vector> {
    if is_clear(*body, goal, space) {
        return Some(goal);
    }
    let below_middle = body.feet - body.centre();
    let feet_at = |[x, y]: Point| Vector::new(Fixed::whole(x) / 2, Fixed::whole(y) / 2) + below_middle;
    let point_at = |feet: Vector| [(feet.x * 2).floor(), ((feet.y - below_middle.y) * 2).floor()];
    let (start, end) = (point_at(body.feet), point_at(goal));
    let left = |[x, y]: Point| (x - end[0]).abs() + (y - end[1]).abs();
    let can_go = |from: Vector, to: Vector| glide(Body { feet: from, ..*body }, to - from, space) == to;

    let corners = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[dx, dy]| [start[0] + dx, start[1] + dy]);
    let mut moves: BinaryHeap<_> = corners.map(|point| Reverse((left(point), left(point), point, None))).into();
    let mut came_from: BTreeMap<Point, Option<Point>> = BTreeMap::new();
    while came_from.len() < MOST_POINTS
        && let Some(Reverse((estimate, remaining, point, from))) = moves.pop()
    {
        if came_from.contains_key(&point) || !can_go(from.map_or(body.feet, feet_at), feet_at(point)) {
            continue;
        }
        came_from.insert(point, from);
        if Rect::at(feet_at(point)).grown(STRIDE, STRIDE).contains(goal) {
            break;
        }
        for next in [[1, 0], [-1, 0], [0, 1], [0, -1]].map(|[dx, dy]| [point[0] + dx, point[1] + dy]) {
            moves.push(Reverse((estimate - remaining + 1 + left(next), left(next), next, Some(point))));
        }
    }
    let gap = |feet: Vector| (goal - feet).length_squared();
    let nearest = *came_from
        .keys()
        .min_by_key(|point| gap(feet_at(**point)))
        .filter(|point| gap(feet_at(**point)) < gap(body.feet))?;
    let back: Vec<_> = std::iter::successors(Some(nearest), |point| came_from[point]).map(feet_at).collect();
    let first_stretch = &back[back.len().saturating_sub(LONGEST_SHORTCUT)..];
    first_stretch.iter().copied().find(|feet| *feet != body.feet && is_clear(*body, *feet, space))
}
