//! How far a light gets in each direction before terrain or a box stops it.

use std::{f32::consts::TAU, sync::LazyLock};

use glam::{Vec2, ivec2, vec2};
use ledge_format::{Cell, Shape};

use crate::{Light, Rect, bitmap::Pixel};

/// Directions round a light. `shaders/light.frag` has the same number.
pub const RAYS: usize = 256;
/// How far light soaks into a surface, in tiles, so that the rock facing it is lit.
const SOAK: f32 = 0.95;
/// The longest way through a surface for a ray that only grazes it, in tiles.
const LONGEST_SOAK: f32 = 3.0;

static DIRECTIONS: LazyLock<[Vec2; RAYS]> =
    LazyLock::new(|| std::array::from_fn(|ray| Vec2::from_angle(((ray as f32 + 0.5) / RAYS as f32 - 0.5) * TAU)));

/// A light's row of the shadow map. Each texel holds the reach of four rays in a row, as shares of the
/// radius, so that the shader blurs eight with two fetches.
pub fn row(light: &Light, shade_at: impl Fn(Cell) -> Option<Shape>, boxes: &[Rect]) -> impl Iterator<Item = Pixel> {
    let lit = Rect::around(light.at, Vec2::splat(light.radius * 2.0));
    let near: Vec<_> = boxes.iter().filter(|bounds| bounds.overlaps(lit) && !bounds.contains(light.at)).collect();
    let reach = DIRECTIONS.map(|direction| {
        let terrain = through_terrain(light.at, direction, light.radius, &shade_at);
        let reach = near.iter().filter_map(|bounds| through_box(light.at, direction, **bounds)).fold(terrain, f32::min);
        (reach / light.radius * 255.0) as u8
    });
    (0..RAYS).map(move |ray| [0, 1, 2, 3].map(|next| reach[(ray + next) % RAYS]))
}

/// Where a ray ends that meets a surface at `entry`, with `head_on` as the cosine of its angle to the normal.
fn soaked(entry: f32, head_on: f32) -> f32 {
    entry + (SOAK / head_on.abs()).min(LONGEST_SOAK)
}

fn through_terrain(from: Vec2, direction: Vec2, radius: f32, shade_at: impl Fn(Cell) -> Option<Shape>) -> f32 {
    let (mut cell, step) = (from.floor().as_ivec2(), direction.signum().as_ivec2());
    let stride = direction.recip().abs();
    let mut crossing = (cell.as_vec2() + step.max(ivec2(0, 0)).as_vec2() - from) / direction;
    // A light that is set into a wall shines out of it.
    let (mut is_emerging, mut has_hit, mut end) = (true, false, radius);
    // Takes note of what the ray is in from `distance` on, and gives where it stops if it does.
    let mut meet = |is_solid: bool, distance: f32, head_on: f32| {
        match is_solid {
            _ if distance >= end => return Some(end),
            false if has_hit => return Some(distance),
            false => is_emerging = false,
            true if has_hit || (is_emerging && distance < 1.0) => {}
            true => (end, has_hit) = (soaked(distance, head_on).min(radius), true),
        }
        None
    };
    let (mut distance, mut head_on) = (0.0, 1.0);
    loop {
        let shape = shade_at(Cell::new(cell.x, cell.y));
        let stop = match shape.and_then(Shape::slope) {
            None => meet(shape.is_some(), distance, head_on),
            Some(heights) => {
                let [left, right] = heights.map(|height| f32::from(height) / 2.0);
                let inwards = vec2(right - left, 1.0);
                // How far under the floor the ray is where it enters the cell and where it leaves.
                let exit = crossing.min_element();
                let [first, last] =
                    [distance, exit].map(|along| (from - cell.as_vec2() + direction * along).dot(inwards) - 1.0 + left);
                let floor = (first > 0.0) != (last > 0.0);
                meet(first > 0.0, distance, head_on).or_else(|| {
                    let at = distance + (exit - distance) * first / (first - last);
                    floor.then(|| meet(last > 0.0, at, direction.dot(inwards.normalize()))).flatten()
                })
            }
        };
        if let Some(stop) = stop {
            return stop;
        }
        (distance, head_on) = if crossing.x < crossing.y {
            (cell.x, crossing.x) = (cell.x + step.x, crossing.x + stride.x);
            (crossing.x - stride.x, direction.x)
        } else {
            (cell.y, crossing.y) = (cell.y + step.y, crossing.y + stride.y);
            (crossing.y - stride.y, direction.y)
        };
    }
}

fn through_box(from: Vec2, direction: Vec2, bounds: Rect) -> Option<f32> {
    let (a, b) = ((bounds.min - from) / direction, (bounds.max - from) / direction);
    let (near, exit) = (a.min(b), a.max(b).min_element());
    let (entry, head_on) = if near.x > near.y { (near.x, direction.x) } else { (near.y, direction.y) };
    (entry > 0.0 && entry < exit).then(|| soaked(entry, head_on).min(exit))
}
