//! Crystal: blocks, the clusters that decorate rock, and spikes.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec4, ivec2, vec2};

use super::{
    Chance, Palette,
    chance::{middle, sides},
    palette::{DANGER, shade},
    plants::halo,
};
use crate::paint::{Brush, Painting, shape, smoothstep};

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
        let (root, half) = (vec2(x + chance.about(1.5), 54.0), chance.within(9.5..11.5));
        let tip = vec2(root.x + chance.about(3.5), 48.0 - height + chance.within(0.0..4.0));
        let flank = |side: f32| [root + Vec2::X * half * side, root.lerp(tip, 0.45) + Vec2::X * half * side * 0.56];
        let ([left, left_knee], [right, right_knee]) = (flank(-1.0), flank(1.0));
        let ink = |lighter: f32| {
            move |at: Vec2| {
                shade(&DANGER, ((root.y - at.y) / (root.y - tip.y)).max(0.0).powf(1.3) * 0.85 + lighter + tone)
            }
        };
        let whole = shape::polygon(&[left, left_knee, tip, right_knee, right], 0.5);
        painting.fill(&whole, Brush::with(ink(0.08)).facing(vec2(0.7, -0.2)).glow(0.8).outline(1.5, palette.ink));
        let lit = shape::polygon(&[left, left_knee, tip, root + Vec2::X * 1.5], 0.5);
        painting.fill(&lit, Brush::with(ink(0.3)).facing(vec2(-0.7, -0.2)).glow(0.8));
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

/// The bevel along one face of a block. `depth` is a pixel's distance from that face.
fn rim(painting: &mut Painting, palette: &Palette, tone: f32, outwards: Vec2, depth: impl Fn(Vec2) -> f32) {
    let ink = |at: Vec2| {
        let (edge, bevel) = (1.0 - smoothstep(2.0, 3.5, depth(at)), 1.0 - smoothstep(8.0, 9.5, depth(at)));
        let glow = (1.0 - depth(at) / 15.0).max(0.0) * 0.3;
        shade(&palette.gems[0], tone + edge * 0.25).with_w(edge.max(bevel * 0.3 + glow))
    };
    painting.wash(Brush::with(ink).facing(outwards * 0.6).glow(0.8));
}

pub fn top_rim(painting: &mut Painting, palette: &Palette, _: &mut Chance) {
    rim(painting, palette, 0.78, -Vec2::Y, |at| at.y);
}

pub fn bottom_rim(painting: &mut Painting, palette: &Palette, _: &mut Chance) {
    rim(painting, palette, 0.35, Vec2::Y, |at| 16.0 - at.y);
}

pub fn side_rim(painting: &mut Painting, palette: &Palette, _: &mut Chance) {
    rim(painting, palette, 0.55, -Vec2::X, |at| at.x);
}
