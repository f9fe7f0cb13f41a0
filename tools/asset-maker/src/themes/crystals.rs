//! Crystal: blocks, the clusters that decorate rock, and spikes.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use glam::{Vec2, Vec4, ivec2, vec2};

use super::{
    Chance, Palette,
    chance::{middle, sides},
    palette::{DANGER, shade},
    plants::halo,
};
use crate::paint::{Brush, Painting, shape};

/// A six-sided crystal seen from the side, which grows from `root` to `tip`.
pub fn prism(painting: &mut Painting, root: Vec2, tip: Vec2, width: f32, colours: &[Vec4], outline: Option<Vec4>) {
    let along = (tip - root).normalize();
    let (across, shoulder) = (along.perp() * width / 2.0, tip - along * width * 0.75);
    let face = |from: f32, to: f32| {
        let corners = [
            root + across * from * 0.7,
            shoulder + across * from,
            tip,
            shoulder + across * to,
            root + across * to * 0.7,
        ];
        shape::polygon(&corners, 0.6)
    };
    if let Some(ink) = outline {
        painting.fill(&face(-1.0, 1.0), Brush::flat(ink).outline(1.3, ink));
    }
    for (from, to, tone) in [(-1.0, 1.0, 0.2), (-1.0, -0.3, 0.55), (-0.3, 0.4, 0.38)] {
        let brush = Brush::linear(root, shade(colours, tone - 0.2), tip, shade(colours, tone + 0.42));
        painting.fill(&face(from, to), brush.facing(across.normalize() * (0.38 - tone) * 4.0).glow(0.85));
    }
}

/// A few crystals that fan out from `root` towards `angle`.
pub fn cluster(
    painting: &mut Painting,
    palette: &Palette,
    chance: &mut Chance,
    root: Vec2,
    angle: f32,
    length: f32,
    colours: &[Vec4; 3],
) {
    let direction = Vec2::from_angle(angle);
    halo(painting, root + direction * length * 0.5, 30.0, colours[1].with_w(0.45));
    for (turn, share) in [(-0.65, 0.58), (0.6, 0.7), (0.0, 1.0)] {
        let tip =
            root + Vec2::from_angle(angle + turn + chance.about(0.16)) * length * share * chance.within(0.88..1.05);
        prism(
            painting,
            root + direction.perp() * turn * 7.0,
            tip,
            4.5 + length * share * 0.2,
            colours,
            Some(palette.ink),
        );
    }
}

pub fn hanging(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let colours = &palette.gems[(chance.variant % 2) as usize];
    cluster(painting, palette, chance, vec2(32.0, 3.0), FRAC_PI_2, 40.0, colours);
}

/// Splinters that glint within the rock.
pub fn gems(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let colours = palette.gems[(chance.variant % 2) as usize].map(|colour| colour.lerp(palette.ink, 0.3));
    halo(painting, Vec2::splat(32.0), 31.0, colours[1].with_w(0.3));
    let grain = chance.about(1.0) - FRAC_PI_2;
    for (offset, length) in [(-9.0, 9.0), (9.0, 11.0), (0.0, 18.0)].into_iter().skip(chance.count(0..2) as usize) {
        let direction = Vec2::from_angle(grain + offset * 0.05);
        let centre = Vec2::splat(32.0) + direction.perp() * offset + chance.nudge(2.5);
        let half = direction * length / 2.0;
        prism(painting, centre - half, centre + half, length * 0.45, &colours, Some(palette.ink));
    }
}

/// The cell spans 8 to 72 across, with its floor at 48. The tallest points reach the top of what hurts.
pub fn spikes(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    for (x, height, tone) in
        [(29.0, 26.0, -0.18), (51.0, 26.0, -0.18), (19.0, 37.0, 0.0), (61.0, 37.0, 0.0), (40.0, 40.0, 0.0)]
    {
        let (root, half) = (vec2(x + chance.about(1.5), 54.0), chance.within(10.5..12.0));
        let tip = vec2(root.x + chance.about(3.5), 48.0 - height + chance.within(0.0..4.0));
        let flank = |side: f32| [root + Vec2::X * half * side, root.lerp(tip, 0.45) + Vec2::X * half * side * 0.56];
        let ([left, left_knee], [right, right_knee]) = (flank(-1.0), flank(1.0));
        let ink = |lighter: f32| {
            move |at: Vec2| {
                shade(&DANGER, ((root.y - at.y) / (root.y - tip.y)).max(0.0).powf(1.2) * 0.95 + lighter + tone)
            }
        };
        let whole = shape::polygon(&[left, left_knee, tip, right_knee, right], 0.5);
        painting.fill(&whole, Brush::with(ink(0.08)).facing(vec2(0.7, -0.2)).glow(0.9).outline(2.4, palette.ink));
        let lit = shape::polygon(&[left, left_knee, tip, root + Vec2::X * 1.5], 0.5);
        painting.fill(&lit, Brush::with(ink(0.3)).facing(vec2(-0.7, -0.2)).glow(0.9));
    }
}

pub fn facets(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let colours = &palette.gems[0];
    painting.wash(Brush::flat(shade(colours, 0.25)));
    let cells = chance.cracks(painting.size(), ivec2(4, 3), 1.0);
    for cell in &cells {
        let peak = middle(cell) + chance.nudge(12.0);
        for (from, to) in sides(cell) {
            let lean = (from.midpoint(to) - peak).normalize_or_zero() * chance.within(0.3..0.7);
            let tone = 0.24 + lean.dot(vec2(-0.16, -0.26)) + chance.about(0.05);
            let brush =
                Brush::linear(peak, shade(colours, tone + 0.08), from.midpoint(to), shade(colours, tone - 0.08));
            painting.fill(&shape::polygon(&[from, to, peak], 0.0), brush.facing(lean));
        }
    }
    for cell in &cells {
        painting.fill(&shape::polygon(cell, 0.0).stroked(1.2), Brush::flat(shade(colours, 0.75).with_w(0.25)));
    }
}

/// The cells that a sheet in the layout `Corners4x4` shows, whose corners lie in the middles of its tiles.
const CORNERS_4X4: [&[u8; 5]; 5] = [b"..#..", b"#.###", b".###.", b"...#.", b"..#.."];
/// How much is cut off an outer corner, and how wide the bevel is, in pixels.
const CHAMFER: f32 = 9.5;
const BEVEL: f32 = 11.0;

/// How far within a block a pixel of the sheet lies, and which way the nearest face looks.
fn nearest_face(at: Vec2) -> (f32, Vec2) {
    let (cell, from_middle) = (((at + 32.0) / 64.0).floor(), (at + 32.0) % 64.0 - 32.0);
    let (side, gap) = (from_middle.signum(), 32.0 - from_middle.abs());
    let is_block = |step: Vec2| {
        let cell = (cell + step).clamp(Vec2::ZERO, Vec2::splat(4.0));
        CORNERS_4X4[cell.y as usize][cell.x as usize] == b'#'
    };
    let (beside, beyond, diagonal) = (side.with_y(0.0), side.with_x(0.0), gap.element_sum() * FRAC_1_SQRT_2);
    let faces = [
        (!is_block(Vec2::ZERO), -1.0, Vec2::ZERO),
        (!is_block(beside), gap.x, beside),
        (!is_block(beyond), gap.y, beyond),
        (!is_block(beside) && !is_block(beyond), diagonal - CHAMFER, side * FRAC_1_SQRT_2),
        (is_block(beside) && is_block(beyond) && !is_block(side), gap.max_element(), side * FRAC_1_SQRT_2),
    ];
    let near = faces.into_iter().filter(|(exists, ..)| *exists).map(|(_, depth, outwards)| (depth, outwards));
    near.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f32::MAX, Vec2::ZERO))
}

/// The cut edges of crystal blocks, as an autotile sheet that is clear within.
pub fn bevels(painting: &mut Painting, palette: &Palette, _: &mut Chance) {
    let colours = &palette.gems[0];
    let colour = |at: Vec2| {
        let (depth, outwards) = nearest_face(at);
        // Along a face, triangular facets point inwards and outwards by turns.
        let zigzag = ((at.dot(outwards.perp()) / 64.0).rem_euclid(1.0) * 2.0 - 1.0).abs() * BEVEL;
        let facet = if outwards.x * outwards.y != 0.0 { 0.2 } else { 0.09_f32.copysign(zigzag - depth) };
        let tone = 0.5 + outwards.dot(vec2(-0.12, -0.24)) + facet;
        match depth {
            ..0.0 => Vec4::ZERO,
            ..1.4 => colours[0].lerp(palette.ink, 0.6),
            ..3.0 => shade(colours, tone + 0.3),
            ..BEVEL => shade(colours, tone),
            _ if depth < BEVEL + 1.2 => colours[2].with_w(0.6),
            _ => colours[1].with_w((1.0 - (depth - BEVEL) / 12.0).max(0.0) * 0.3),
        }
    };
    let smoothed = |at: Vec2| {
        let samples =
            [(-0.37, -0.12), (0.12, -0.37), (0.37, 0.12), (-0.12, 0.37)].map(|offset| colour(at + Vec2::from(offset)));
        let sum: Vec4 = samples.into_iter().map(|sample| (sample * sample.w).with_w(sample.w)).sum();
        (sum / sum.w.max(0.001)).with_w(sum.w / 4.0)
    };
    painting.wash(Brush::with(smoothed).glow(0.8));
}
