//! Art for a material that has only a colour. Its shape and its effects choose the pattern.

use std::{f32::consts::TAU, sync::Arc};

use glam::{IVec2, Vec2, Vec3, Vec4, ivec2, vec2};
use ledge_format::{Cell, Colour, MaterialKind, Shape};

use super::{
    Coat, Layout,
    pattern::{EAST, NORTH, SOUTH, WEST},
};
use crate::{artwork::Artwork, bitmap::Bitmap, rgba, scatter::roll};

/// Less friction than this looks like ice.
const SLIPPERY: f64 = 0.6;
const MOLTEN_FRAMES: usize = 8;
const INK: Vec3 = Vec3::new(0.05, 0.04, 0.11);

/// The colour of a material that has no art: its own, or else one that tells of its effects or follows from its glyph.
pub fn plain_colour(kind: &MaterialKind) -> Colour {
    const INERT: [u32; 7] = [0x8b93a6, 0x5f9e58, 0xc7b06a, 0x9a6fb5, 0x4f8fa8, 0xa5766b, 0xc9c4bb];
    let rgb = match kind {
        _ if kind.hurts() => 0xf2522b,
        _ if kind.conveyor != 0.0 => 0x6f7a92,
        _ if kind.crumble_time.is_some() => 0xcfa565,
        _ if kind.breakable => 0xb8664a,
        _ if kind.friction < SLIPPERY => 0x86cdf0,
        _ => INERT[kind.glyph.bytes().next().map_or(0, usize::from) % INERT.len()],
    };
    kind.look.colour.unwrap_or(Colour((rgb << 8 | 0xff_u32).to_be_bytes()))
}

/// How finely such art is painted.
#[derive(Clone, Copy, PartialEq)]
pub struct Grain {
    /// Texels to a tile.
    side: i32,
    /// Whether edges fall between whole texels, as in pixel art.
    pub is_hard: bool,
}

impl Grain {
    pub fn new(pixels_per_tile: u32, is_hard: bool) -> Self {
        Self { side: if is_hard { pixels_per_tile.clamp(8, 64) as i32 } else { 64 }, is_hard }
    }

    /// How much of a texel is covered by a shape that it lies `depth` tiles within.
    pub fn cover(self, depth: f32) -> f32 {
        if self.is_hard { f32::from(depth > 0.0) } else { (depth * self.side as f32 + 0.5).clamp(0.0, 1.0) }
    }

    /// The width of a line, in tiles.
    pub fn line(self) -> f32 {
        (1.0 / self.side as f32).max(0.04)
    }

    /// A sheet. `paint` is given the sides on which a tile is joined and a place in it, and gives a straight colour.
    pub fn sheet(self, layout: Layout, paint: impl Fn(u8, Vec2) -> Vec4) -> Arc<Artwork> {
        let tiles = ivec2(layout.tiles().width, layout.tiles().height);
        let joined = |tile| (0..=u8::MAX).find(|&joined| layout.tile_for(joined) == tile as usize).unwrap_or(0);
        let joined: Vec<_> = (0..tiles.element_product()).map(joined).collect();
        let pixel = |at: IVec2| {
            let (tile, place) = (at / self.side, ((at % self.side).as_vec2() + 0.5) / self.side as f32);
            let colour = paint(joined[(tile.y * tiles.x + tile.x) as usize], place).clamp(Vec4::ZERO, Vec4::ONE);
            (crate::bitmap::premultiplied(colour) * 255.0 + 0.5).to_array().map(|channel| channel as u8)
        };
        Artwork::new(Bitmap::from_fn(tiles * self.side, pixel), None)
    }
}

#[derive(Clone, Copy)]
struct Painter<'a> {
    kind: &'a MaterialKind,
    colour: Vec4,
    grain: Grain,
    /// How far through its animation it is, in radians.
    phase: f32,
}

pub fn coats(kind: &MaterialKind, grain: Grain) -> Vec<Coat> {
    let is_molten = kind.hurts() && (kind.shape.is_ground() || kind.shape == Shape::Empty);
    let layout = match kind.shape {
        Shape::OneWay => Layout::Row3x1,
        shape if shape == Shape::Ladder || shape.points().is_some() || kind.is_fragile() => Layout::Single,
        _ => Layout::Sides4x4,
    };
    let count = if is_molten { MOLTEN_FRAMES } else { 1 };
    let frame = |nth: usize| {
        let painter = Painter { kind, colour: rgba(plain_colour(kind)), grain, phase: nth as f32 / count as f32 * TAU };
        grain.sheet(layout, |joined, at| painter.paint(joined, at))
    };
    // Only the cap follows a slope, so that courses of bricks stay level. Ice gleams even where no light falls.
    let turf = if kind.conveyor == 0.0 { (0.31 * grain.side as f32).round() / grain.side as f32 } else { 1.0 };
    let glow = if kind.friction < SLIPPERY { 0.55 } else { 0.2 };
    let coats = Coat::of_sheet((&(0..count).map(frame).collect::<Vec<_>>(), 0.16), layout, false, None);
    coats.into_iter().map(|coat| Coat { turf, glow, ..coat }).collect()
}

/// How far `at` lies within a box of that height with round corners, which runs on wherever it is `joined`.
fn within_box(joined: u8, at: Vec2, height: f32, radius: f32) -> f32 {
    let gap = |side: u8, gap: f32| if joined & side == 0 { gap } else { 9.0 };
    let gaps = vec2(gap(WEST, at.x).min(gap(EAST, 1.0 - at.x)), gap(NORTH, at.y).min(gap(SOUTH, height - at.y)));
    if gaps.max_element() < radius { radius - (radius - gaps).length() } else { gaps.min_element() }
}

impl Painter<'_> {
    /// Its colour, darker towards -1 and paler towards 1.
    fn tone(self, tone: f32) -> Vec3 {
        let pale = if self.kind.hurts() { Vec3::new(1.0, 0.95, 0.55) } else { Vec3::ONE };
        self.colour.truncate().lerp(if tone < 0.0 { INK } else { pale }, tone.abs().min(1.0))
    }

    fn paint(self, joined: u8, at: Vec2) -> Vec4 {
        let (kind, cover, line) = (self.kind, |depth| self.grain.cover(depth), self.grain.line());
        let top = if joined & NORTH == 0 { at.y } else { 9.0 };
        let (depth, tone) = match kind.shape {
            Shape::OneWay => (
                within_box(joined & (WEST | EAST), at, 0.375, 0.1),
                0.5 * cover(0.13 - at.y) - 0.25 * cover(at.y - 0.27),
            ),
            Shape::Ladder => {
                let (rail, rung) =
                    (0.09 - ((at.x - 0.5).abs() - 0.31).abs(), 0.085 - ((at.y * 2.0).fract() - 0.5).abs() / 2.0);
                // Whole pixels leave no room for an outline on anything so thin.
                let depth = rail.max(rung.min(0.31 - (at.x - 0.5).abs()));
                (
                    if self.grain.is_hard && depth > 0.0 { depth + line } else { depth },
                    0.25 * cover(-rail) - 0.15 * cover(rail),
                )
            }
            shape if shape.points().is_some() => {
                let (across, height) = ((at.x * 2.0).fract() - 0.5, (1.0 - at.y) / 0.62);
                ((1.0 - height - across.abs() * 2.0) * 0.23, height * 0.9 - 0.3 * cover(across / 2.0))
            }
            _ if kind.hurts() => return self.molten(joined, at),
            Shape::Empty => {
                let ripple = 0.12 * cover(((at.y * 2.0 + 0.15 * (at.x * TAU).sin()).fract() - 0.8) / 2.0);
                let alpha = if kind.hides { 0.92 } else { 0.55 } * cover(within_box(joined, at, 1.0, 0.14));
                return self.tone(ripple + 0.45 * cover(0.1 - top)).extend(alpha * self.colour.w);
            }
            _ => {
                let depth = within_box(joined, at, 1.0, 0.11);
                let under = if joined & SOUTH == 0 { cover(at.y - 0.86) } else { 0.0 };
                (depth, self.face(at, top) + 0.1 * cover(3.0 * line - depth) - 0.35 * under)
            }
        };
        self.tone(tone).lerp(self.tone(-0.78), cover(line - depth)).extend(cover(depth) * self.colour.w)
    }

    /// The tone of a block's face, `top` tiles under its surface.
    fn face(self, at: Vec2, top: f32) -> f32 {
        let (kind, cover, line) = (self.kind, |depth| self.grain.cover(depth), self.grain.line());
        let mix = |body: f32, cap: f32, share: f32| body + (cap - body) * share;
        if kind.conveyor != 0.0 {
            let hub = (vec2((at.x * 2.0).fract() / 2.0, at.y) - vec2(0.25, 0.69)).length();
            let roller = -0.3 + 0.5 * cover(0.16 - hub) - 0.6 * cover(0.06 - hub);
            mix(roller, mix(-0.62, 0.3, cover(top - 0.44)), cover(0.5 - top))
        } else if kind.friction < SLIPPERY {
            let along = (at.x + at.y).fract();
            let glints = 0.22 * cover(0.09 - (along - 0.3).abs()) + 0.16 * cover(0.035 - (along - 0.52).abs());
            mix(glints - 0.1, 0.8, cover(0.2 + 0.035 * (at.x * TAU * 2.0).sin() - top))
        } else if kind.is_fragile() {
            0.35 * cover(0.17 - top) - 0.12 * at.y
        } else {
            let row = (at.y * 2.0).floor();
            let along = (at.x + 0.25 + 0.5 * row).fract();
            let mortar = cover(line - along.min((at.y * 2.0).fract() / 2.0));
            let speck = roll(Cell::new((at.x * 8.0) as i32, (at.y * 8.0) as i32), 1);
            let brick = -0.14 - 0.07 * row + 0.035 * speck - 0.3 * mortar - 0.2 * cover(0.25 + 1.5 * line - top);
            mix(brick, 0.24, cover(0.25 - top))
        }
    }

    fn molten(self, joined: u8, at: Vec2) -> Vec4 {
        let (cover, turn, phase) = (|depth| self.grain.cover(depth), at * TAU, self.phase);
        let swell = 0.04 + 0.035 * (turn.x + phase).sin();
        let top = if joined & NORTH == 0 { at.y - swell } else { 9.0 };
        let heat = (turn.x + 1.1 * (turn.y + phase).sin()).sin() + (turn.y * 2.0 + 1.3 * (turn.x - phase).cos()).sin();
        let body =
            0.2 * cover((heat - 0.6) / 14.0) + 0.25 * cover((heat - 1.5) / 14.0) - 0.1 * cover((-1.2 - heat) / 14.0);
        let tone = body + (0.45 - body) * cover(0.22 - top) + 0.45 * cover(0.1 - top);
        self.tone(tone).extend(cover(top.min(within_box(joined, at, 1.0, 0.11))) * self.colour.w)
    }
}
