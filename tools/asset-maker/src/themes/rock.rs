//! Rock: chiselled stones along each kind of edge, and the cracked mass behind them.
//!
//! A piece of edge is centred on a corner of the grid and overlaps its neighbours, which hides the grid.

use glam::{Vec2, ivec2, vec2};

use super::{
    Chance, Palette,
    chance::{clipped, clouds, middle, sides},
    palette::shade,
};
use crate::paint::{Brush, Painting, shape, smoothstep};

/// How far a piece of edge runs to either side of its corner, in pixels.
const REACH: f32 = 39.0;

/// A stone with a flat face and slanting sides. `tone` places it among the palette's shades.
fn stone(painting: &mut Painting, palette: &Palette, chance: &mut Chance, corners: &[Vec2], tone: f32, outline: f32) {
    let (centre, body) = (middle(corners), shape::polygon(corners, if palette.volcanic { 3.5 } else { 6.0 }));
    let rock = |tone: f32| shade(&[palette.ink, palette.rock[0], palette.rock[1], palette.rock[2]], tone);
    painting.fill(&body, Brush::flat(rock(tone)).outline(outline, palette.ink));
    let peak = centre + vec2(-1.0, -2.0) + chance.nudge(3.0);
    let width = chance.within(5.5..8.5);
    let inner =
        |corner: Vec2| corner + (peak - corner).clamp_length_max((width * 1.3).min(corner.distance(peak) * 0.45));
    for (from, to) in sides(corners) {
        let across = (to - from).perp().normalize_or_zero();
        let outwards = across * across.dot(from - centre).signum();
        let lit = tone + outwards.dot(vec2(-0.05, -0.17)) * (0.4 + tone);
        let facet = shape::polygon(&[from + outwards, to + outwards, inner(to), inner(from)], 0.0);
        painting.fill(&facet, Brush::flat(rock(lit)).facing(outwards * 0.9).within(&body));
    }
    let face: Vec<_> = corners.iter().map(|&corner| inner(corner)).collect();
    let (top, bottom) = (centre - Vec2::Y * 16.0, centre + Vec2::Y * 18.0);
    let (face, lean) = (shape::polygon(&face, 3.0), chance.nudge(0.18));
    painting.fill(&face, Brush::linear(top, rock(tone + 0.04), bottom, rock(tone - 0.05)).facing(lean));
    if chance.happens(0.35) {
        let start = inner(corners[chance.count(0..corners.len() as u32) as usize]);
        let crack = [start, start.lerp(centre, 0.5) + chance.nudge(3.0), centre + chance.nudge(4.0)];
        painting.fill(&shape::taper(&crack, 2.2, 0.2), Brush::flat(rock(tone - 0.22)).within(&face));
    }
}

/// The corners of a block with its own corners knocked off.
fn chipped(palette: &Palette, chance: &mut Chance, block: [Vec2; 4]) -> Vec<Vec2> {
    let (centre, deepest) = (middle(&block), if palette.volcanic { 0.2 } else { 0.3 });
    block.into_iter().fold(block.to_vec(), |corners, corner| {
        let outwards = Vec2::from_angle(chance.about(0.45)).rotate(corner - centre);
        clipped(&corners, corner.lerp(centre, chance.within(0.08..deepest)), outwards)
    })
}

/// A row of stones whose faces lie along the line from `from` to `to`.
fn course(painting: &mut Painting, palette: &Palette, chance: &mut Chance, from: Vec2, to: Vec2, inwards: Vec2) {
    let count = if from.distance(to) < 60.0 { 1 } else { [1, 2, 2, 2, 3][chance.count(0..5) as usize] };
    let mut joints: Vec<_> = (0..=count).map(|joint| joint as f32 / count as f32).collect();
    joints[1..count].iter_mut().for_each(|joint| *joint += chance.about(0.3) / count as f32);
    for pair in joints.windows(2) {
        let (start, end) = (from.lerp(to, pair[0]), from.lerp(to, pair[1]));
        let (face, depth) = (
            chance.within(-2.5..2.5),
            (start.distance(end) * 0.3 + chance.within(14.0..24.0)).min(if inwards.y > 0.0 { 31.0 } else { 35.0 }),
        );
        let mut at =
            |along: Vec2, deep: f32| along + inwards * (deep + chance.about(2.0)) + (end - start) * chance.about(0.04);
        let block = [at(start, face), at(end, face), at(end, depth), at(start, depth)];
        let (corners, tone) = (chipped(palette, chance, block), chance.within(0.52..0.7) + inwards.y * 0.04);
        stone(painting, palette, chance, &corners, tone, 2.2);
    }
}

pub fn top(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    course(painting, palette, chance, vec2(48.0 - REACH, 12.0), vec2(48.0 + REACH, 12.0), Vec2::Y);
}

pub fn bottom(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    course(painting, palette, chance, vec2(48.0 - REACH, 40.0), vec2(48.0 + REACH, 40.0), -Vec2::Y);
}

pub fn side(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    course(painting, palette, chance, vec2(8.0, 48.0 - REACH), vec2(8.0, 48.0 + REACH), Vec2::X);
}

/// The stone at an outer corner, which lies at `corner` with the rock to its right and towards `inwards`.
fn cornerstone(painting: &mut Painting, palette: &Palette, chance: &mut Chance, corner: Vec2, inwards: f32) {
    let size = vec2(chance.within(34.0..44.0), chance.within(33.0..43.0) * inwards);
    let block = [Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)].map(|at| corner + at + chance.nudge(1.5));
    let (corners, tone) = (chipped(palette, chance, block), chance.within(0.58..0.68) + inwards * 0.03);
    stone(painting, palette, chance, &corners, tone, 2.2);
}

pub fn outer_top(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    cornerstone(painting, palette, chance, vec2(7.0, 9.0), 1.0);
}

pub fn outer_bottom(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    cornerstone(painting, palette, chance, vec2(7.0, 48.0), -1.0);
}

/// An inner corner in the middle of the picture, with the air to its left and away from `inwards`.
fn nook(painting: &mut Painting, palette: &Palette, chance: &mut Chance, inwards: Vec2) {
    let corner = Vec2::splat(48.0) + inwards * 2.0;
    course(painting, palette, chance, corner + Vec2::X * 2.0, corner + Vec2::X * 30.0, inwards);
    course(painting, palette, chance, corner - inwards * REACH, corner + inwards * 6.0, Vec2::X);
    course(painting, palette, chance, corner - Vec2::X * REACH, corner + Vec2::X * 8.0, inwards);
}

pub fn inner_top(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    nook(painting, palette, chance, Vec2::Y);
}

pub fn inner_bottom(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    nook(painting, palette, chance, -Vec2::Y);
}

pub fn fill(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let size = painting.size();
    painting.wash(Brush::flat(palette.ink));
    if palette.volcanic {
        let fire = |at: Vec2| smoothstep(0.42, 0.75, clouds(at / size, ivec2(5, 4), 3));
        painting.wash(Brush::with(|at| shade(&palette.gems[1], fire(at) * 0.65).with_w(fire(at))).glow(1.0));
    }
    let grid = if palette.volcanic { ivec2(17, 11) } else { ivec2(13, 18) };
    for cell in chance.cracks(size, grid, 0.72) {
        let centre = middle(&cell);
        let corners: Vec<_> = cell.iter().map(|&corner| corner + (centre - corner).clamp_length_max(2.0)).collect();
        let tone = 0.39 + 0.14 * clouds(centre / size, ivec2(3, 3), 1) + chance.about(0.045);
        stone(painting, palette, chance, &corners, tone, 0.0);
    }
}

/// Blunt and dim, so that nobody takes them for spikes.
pub fn stalactites(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    for (x, length) in [(17.0, 20.0..42.0), (47.0, 20.0..40.0), (32.0, 36.0..66.0)] {
        let (x, length, half) = (x + chance.about(4.0), chance.within(length), chance.within(8.0..11.0));
        let waist = length * chance.within(0.45..0.6);
        let outline = [
            (-half, 0.0),
            (half, 0.0),
            (half * 0.6, waist),
            (1.5, length),
            (-1.5, length),
            (-half * 0.55, waist - 4.0),
        ];
        let body = shape::polygon(&outline.map(|(dx, y)| vec2(x + dx, y)), 5.0);
        let ink = Brush::linear(Vec2::ZERO, palette.rock[0], Vec2::Y * 70.0, shade(&palette.rock, 0.4));
        painting.fill(&body, ink.bevel(6.0).modelled(0.4).outline(1.5, palette.ink));
    }
}
