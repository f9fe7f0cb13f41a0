//! What is drawn over a material to tell of its effects: arrows that run with a conveyor, and cracks.

use glam::{Vec2, Vec4, vec2};
use ledge_format::{MaterialKind, Shape};

use super::{Coat, Layout, pattern::NORTH, plain_art::Grain};

const ARROW_FRAMES: usize = 16;
/// Arrows that ran faster than this, in tiles a second, would seem to stand or to run backwards.
const FASTEST_ARROWS: f64 = 7.0;

type Cracks = [&'static [(f32, f32)]];
/// Cracks that run down from where the player stands.
const CRUMBLING: &Cracks = &[
    &[(0.3, 0.05), (0.38, 0.28), (0.25, 0.48), (0.34, 0.7), (0.28, 0.93)],
    &[(0.74, 0.05), (0.64, 0.33), (0.76, 0.55), (0.68, 0.93)],
    &[(0.07, 0.55), (0.25, 0.48)],
    &[(0.34, 0.7), (0.52, 0.6), (0.76, 0.55), (0.93, 0.62)],
];
/// Cracks that spread from a blow.
const BREAKABLE: &Cracks = &[
    &[(0.16, 0.14), (0.34, 0.28), (0.36, 0.42), (0.5, 0.5), (0.66, 0.6), (0.68, 0.74), (0.85, 0.86)],
    &[(0.86, 0.18), (0.66, 0.3), (0.6, 0.44), (0.5, 0.5), (0.4, 0.66), (0.26, 0.68), (0.16, 0.85)],
];

pub fn coats(kind: &MaterialKind, grain: Grain) -> Vec<Coat> {
    // A platform has only its top to show them on.
    let height = match kind.shape {
        Shape::OneWay => 0.375,
        shape if shape.is_ground() => 1.0,
        _ => return Vec::new(),
    };
    let mut coats = Vec::new();
    if kind.is_fragile() {
        let cracks = if kind.crumble_time.is_some() { CRUMBLING } else { BREAKABLE };
        let sheet = grain.sheet(Layout::Single, |_, at| {
            cracked(cracks, at, grain) * Vec4::ONE.with_w(grain.cover(height - 0.04 - at.y))
        });
        coats.extend(Coat::of_sheet((&[sheet], 1.0), Layout::Single, false, None));
    }
    if kind.conveyor != 0.0 {
        let middle = if height < 1.0 { 0.19 } else { 0.25 };
        let frame = |nth: usize| {
            grain.sheet(Layout::Column1x2, |joined, at| {
                let aside = (at.y - middle).abs();
                let along = ((at.x + aside) * 2.0 - nth as f32 / ARROW_FRAMES as f32).rem_euclid(1.0) / 2.0;
                let depth = (0.0625 - (along - 0.24).abs()).min(middle * 0.66 - aside);
                Vec4::new(1.0, 0.84, 0.3, if joined & NORTH == 0 { grain.cover(depth) } else { 0.0 })
            })
        };
        let frames: Vec<_> = (0..ARROW_FRAMES).map(frame).collect();
        let frame_time = 0.5 / ARROW_FRAMES as f64 / kind.conveyor.abs().min(FASTEST_ARROWS);
        let arrows = Coat::of_sheet((&frames, frame_time), Layout::Column1x2, kind.conveyor < 0.0, None);
        coats.extend(arrows.into_iter().map(|coat| Coat { glow: 0.6, ..coat }));
    }
    coats
}

/// A dark line with a pale one under it, which shows on any art.
fn cracked(cracks: &Cracks, at: Vec2, grain: Grain) -> Vec4 {
    let cover = |at: Vec2| {
        let distance = |ends: &[(f32, f32)]| {
            let (from, along) = (Vec2::from(ends[0]), Vec2::from(ends[1]) - Vec2::from(ends[0]));
            at.distance(from + along * ((at - from).dot(along) / along.length_squared()).clamp(0.0, 1.0))
        };
        let nearest = cracks.iter().flat_map(|crack| crack.windows(2)).map(distance).fold(1.0, f32::min);
        grain.cover(grain.line() * 0.46 - nearest)
    };
    Vec4::ONE
        .with_w(0.3 * cover(at - vec2(grain.line(), grain.line())))
        .lerp(Vec4::new(0.06, 0.03, 0.08, 0.85), cover(at))
}
