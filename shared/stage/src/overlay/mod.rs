//! What the simulation sees, as coloured shapes in tiles: the editor's overlay and the game's F3.

mod machines;
mod over_game;

use std::collections::BTreeMap;

use glam::{Vec2, Vec4};
use ledge_render::{
    Rect, View,
    actors::{bounds as tiles, point},
    hex,
};
use ledge_sim::{ColliderKind, Fixed, MonsterState, MonsterView, TICKS_PER_SECOND, Vector, World};
use ledge_timeline::{Script, forecast};

pub use self::{
    machines::{MARKS, wires},
    over_game::draw_over_game,
};

/// One part of an overlay.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// An outlined box.
    Box {
        /// Where it is.
        bounds: Rect,
        /// The colour of its outline.
        colour: Vec4,
        /// How opaque the same colour is inside it.
        fill: f32,
    },
    /// A line through some points.
    Path {
        /// At least two.
        points: Vec<Vec2>,
        /// Its colour.
        colour: Vec4,
    },
    /// A word.
    Label {
        /// The middle of its bottom edge.
        at: Vec2,
        /// What it says.
        text: &'static str,
        /// Its colour.
        colour: Vec4,
    },
}

/// Each kind of collider, with its name and colour.
pub const LEGEND: [(ColliderKind, &str, Vec4); 12] = [
    (ColliderKind::Solid, "Solid, slope", hex(0x5aa9ff)),
    (ColliderKind::OneWay, "One-way top", hex(0x4be3c8)),
    (ColliderKind::Spikes, "Spikes", hex(0xff7a45)),
    (ColliderKind::Hazard, "Hazard", hex(0xff5fa0)),
    (ColliderKind::Ladder, "Ladder", hex(0xd9b38c)),
    (ColliderKind::Cover, "Cover", hex(0x8fb35c)),
    (ColliderKind::Trigger, "Touch area", hex(0xffe14d)),
    (ColliderKind::Source, "Switch, plate, trigger", hex(0xffc9a0)),
    (ColliderKind::Body, "Body", hex(0x7dff8a)),
    (ColliderKind::Attack, "Attack, projectile", hex(0xff3355)),
    (ColliderKind::IdleAttack, "Attack box", hex(0xe685b5)),
    (ColliderKind::Sight, "Sight", hex(0xb9a8ff)),
];

/// How far ahead a route is worked out, and how many monster-ticks that may cost in a crowded level.
const ROUTE_TICKS: usize = 4 * TICKS_PER_SECOND as usize;
const ROUTE_BUDGET: usize = 30_000;
/// How far above a monster's feet its route is drawn, in tiles.
pub const ROUTE_HEIGHT: f32 = 0.3;

/// The colliders in view: the very shapes that the simulation works with.
pub fn colliders(world: &World, view: View) -> Vec<Shape> {
    let colliders = world.colliders(view.cells());
    let mut shapes = Vec::new();
    for (kind, _, colour) in LEGEND {
        let of_kind = colliders.iter().filter(|collider| collider.kind == kind);
        shapes.extend(of_kind.clone().filter(|collider| collider.slope.is_some()).map(|slope| {
            let corners = slope.corners();
            Shape::Path { points: corners.into_iter().chain([corners[0]]).map(point).collect(), colour }
        }));
        let boxes = of_kind.filter(|collider| collider.slope.is_none()).map(|collider| collider.bounds);
        let filled = |colour, fill| boxes.clone().map(move |bounds| Shape::Box { bounds: tiles(bounds), colour, fill });
        let line = |ends: [Vector; 2]| Shape::Path { points: ends.map(point).into(), colour };
        match kind {
            ColliderKind::Solid | ColliderKind::Ladder | ColliderKind::Cover | ColliderKind::Hazard => {
                shapes.extend(filled(colour.with_w(0.0), 0.16).chain(outer_edges(boxes.clone()).map(line)));
            }
            ColliderKind::OneWay => shapes.extend(boxes.map(|top| line([top.min, top.max]))),
            ColliderKind::Sight => shapes.extend(filled(colour.with_w(0.45), 0.04)),
            ColliderKind::Attack => shapes.extend(filled(colour, 0.45)),
            _ => shapes.extend(filled(colour, 0.14)),
        }
    }
    shapes
}

/// The edges of `boxes`, less the stretches where one rests on another. Terrain comes in rows, and
/// a line under each would hide the surfaces that matter.
fn outer_edges(boxes: impl Iterator<Item = ledge_sim::Rect> + Clone) -> impl Iterator<Item = [Vector; 2]> {
    // Along each height, count tops up and bottoms down: an edge lies wherever they do not cancel.
    let mut steps = BTreeMap::<(Fixed, Fixed), i32>::new();
    for ledge_sim::Rect { min, max } in boxes.clone() {
        for (y, x, step) in [(min.y, min.x, 1), (min.y, max.x, -1), (max.y, min.x, -1), (max.y, max.x, 1)] {
            *steps.entry((y, x)).or_default() += step;
        }
    }
    let level = steps.into_iter().scan((0, Vector::ZERO), |(count, from), ((y, x), step)| {
        let edge = (*count != 0).then_some([*from, Vector::new(x, y)]);
        (*count, *from) = (*count + step, Vector::new(x, y));
        Some(edge)
    });
    let upright = |bounds: ledge_sim::Rect| {
        [bounds.min.x, bounds.max.x].map(|x| [Vector::new(x, bounds.min.y), Vector::new(x, bounds.max.y)])
    };
    level.flatten().chain(boxes.flat_map(upright))
}

/// The colour of a monster's label and route while it does that.
pub fn state_colour(state: MonsterState) -> Vec4 {
    hex(match state {
        MonsterState::Idle | MonsterState::Guard | MonsterState::Dead => 0xd5d9f0,
        MonsterState::Patrol => 0x7fe7ff,
        MonsterState::Wander => 0xd7a6ff,
        MonsterState::Search => 0xffe14d,
        MonsterState::Chase | MonsterState::Attack => 0xff6a5e,
        MonsterState::Hurt | MonsterState::Flee => 0xffb066,
    })
}

/// The part of the level in which monsters may have some of their route in view.
pub fn around(view: View) -> ledge_sim::Rect {
    ledge_sim::Rect::of_area(view.grown(view.size().x / 2.0).cells())
}

/// The state of each of those monsters, and the stretch that a patrol walks, as `span_of` has it.
pub fn states<'a>(
    monsters: impl IntoIterator<Item = MonsterView<'a>>,
    span_of: impl Fn(&MonsterView<'a>) -> Option<ledge_sim::Rect>,
) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for monster in monsters {
        let (body, colour) = (tiles(monster.body.bounds), state_colour(monster.state));
        let at = Vec2::new(body.centre().x, body.min.y - 0.2);
        shapes.push(Shape::Label { at, text: monster.state.name(), colour });
        let span = Some(&monster).filter(|monster| monster.state == MonsterState::Patrol).and_then(&span_of);
        shapes.extend(span.into_iter().flat_map(|span| span_with_ends(tiles(span), colour)));
    }
    shapes
}

/// Where each monster in view that is not on patrol will go in the next seconds, if the player does nothing.
fn routes(world: &World, view: View) -> impl Iterator<Item = Shape> {
    let roaming = world.monsters_in(around(view)).filter(|monster| monster.state != MonsterState::Patrol);
    let wanted = roaming.map(|monster| monster.id.clone()).collect();
    let ticks = ROUTE_TICKS.min(ROUTE_BUDGET / world.monsters().count().max(1));
    let routes = forecast(world.clone(), &Script::nobody(world.seed()), &wanted, ticks as u64);
    routes.into_iter().filter(|route| route.points.len() > 1).map(|route| Shape::Path {
        points: route.points.iter().map(|(_, feet, _)| Vec2::from(feet.to_f32()) - Vec2::Y * ROUTE_HEIGHT).collect(),
        colour: state_colour(route.points[0].2).with_w(0.8),
    })
}

/// A line along a patrol's stretch, with an arrowhead against a bar at each end.
fn span_with_ends(span: Rect, colour: Vec4) -> impl Iterator<Item = Shape> {
    let y = span.max.y - ROUTE_HEIGHT;
    let (left, right) = (Vec2::new(span.min.x, y), Vec2::new(span.max.x, y));
    let end = |tip: Vec2, inwards: f32| {
        let barb = |up: f32| tip + Vec2::new(0.22 * inwards, 0.16 * up);
        [vec![barb(-1.0), tip, barb(1.0)], vec![tip - Vec2::Y * 0.3, tip + Vec2::Y * 0.3]]
    };
    let paths = [vec![left, right]].into_iter().chain(end(left, 1.0)).chain(end(right, -1.0));
    paths.map(move |points| Shape::Path { points, colour })
}
