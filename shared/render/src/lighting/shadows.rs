//! How far a light gets in each direction before terrain or a box stops it.

use std::{f32::consts::TAU, sync::LazyLock};

use glam::{Vec2, ivec2};
use ledge_format::Cell;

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
pub fn row(light: &Light, is_solid: impl Fn(Cell) -> bool, boxes: &[Rect]) -> impl Iterator<Item = Pixel> {
    let lit = Rect::around(light.at, Vec2::splat(light.radius * 2.0));
    let near: Vec<_> = boxes.iter().filter(|bounds| bounds.overlaps(lit) && !bounds.contains(light.at)).collect();
    let reach = DIRECTIONS.map(|direction| {
        let terrain = through_terrain(light.at, direction, light.radius, &is_solid);
        let reach = near.iter().filter_map(|bounds| through_box(light.at, direction, **bounds)).fold(terrain, f32::min);
        (reach / light.radius * 255.0) as u8
    });
    (0..RAYS).map(move |ray| [0, 1, 2, 3].map(|next| reach[(ray + next) % RAYS]))
}

/// Where a ray ends that meets a surface at `entry`, with `head_on` as the cosine of its angle to the normal.
fn soaked(entry: f32, head_on: f32) -> f32 {
    entry + (SOAK / head_on.abs()).min(LONGEST_SOAK)
}

fn through_terrain(from: Vec2, direction: Vec2, radius: f32, is_solid: impl Fn(Cell) -> bool) -> f32 {
    let (mut cell, step) = (from.floor().as_ivec2(), direction.signum().as_ivec2());
    let stride = direction.recip().abs();
    let mut crossing = (cell.as_vec2() + step.max(ivec2(0, 0)).as_vec2() - from) / direction;
    // A light that is set into a wall shines out of it.
    let mut is_emerging = is_solid(Cell::new(cell.x, cell.y));
    let (mut end, mut has_hit) = (radius, false);
    loop {
        let (distance, head_on) = if crossing.x < crossing.y {
            (cell.x, crossing.x) = (cell.x + step.x, crossing.x + stride.x);
            (crossing.x - stride.x, direction.x)
        } else {
            (cell.y, crossing.y) = (cell.y + step.y, crossing.y + stride.y);
            (crossing.y - stride.y, direction.y)
        };
        if distance >= end {
            return end;
        }
        match is_solid(Cell::new(cell.x, cell.y)) {
            false if has_hit => return distance,
            false => is_emerging = false,
            true if has_hit || (is_emerging && distance < 1.0) => {}
            true => (end, has_hit) = (soaked(distance, head_on).min(radius), true),
        }
    }
}

fn through_box(from: Vec2, direction: Vec2, bounds: Rect) -> Option<f32> {
    let (a, b) = ((bounds.min - from) / direction, (bounds.max - from) / direction);
    let (near, exit) = (a.min(b), a.max(b).min_element());
    let (entry, head_on) = if near.x > near.y { (near.x, direction.x) } else { (near.y, direction.y) };
    (entry > 0.0 && entry < exit).then(|| soaked(entry, head_on).min(exit))
}
