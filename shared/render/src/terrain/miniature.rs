//! Terrain painted small, without a GPU: for far zoom, palettes and thumbnails.

use std::sync::OnceLock;

use glam::{IVec2, Vec2, Vec4};
use ledge_format::{Area, Cell, Glyph, Grid, Shape, art::Layer};

use super::{dress::Dress, patch::Patch, surroundings::Surroundings};
use crate::{
    Rect,
    bitmap::{Bitmap, premultiplied},
    gpu::WHOLE,
    overview::{self, Stamp, Subject, Zoom},
    theme::{Look, Rule},
};

/// The cells of `area`, as `glyph_at` has them, painted as far as `shown` into a square of `side` pixels.
pub fn paint(look: &Look, area: Area, glyph_at: impl Fn(Cell) -> Glyph, shown: Rect, side: i32) -> Bitmap {
    let patches = Dress::of(&Surroundings::new(area, glyph_at), look).patches;
    rasterise(look, patches, shown, IVec2::splat(side), 0.0, shown == WHOLE)
}

pub(super) fn rasterise(
    look: &Look,
    mut patches: Vec<Patch>,
    shown: Rect,
    size: IVec2,
    time: f64,
    is_stamp: bool,
) -> Bitmap {
    patches.sort_by_key(|patch| patch.coat);
    let mut bitmap = Bitmap::filled(size, [0; 4]);
    let scale = size.as_vec2() / shown.size();
    // At a size where the art can be made out, one sample keeps its pixels, and shows no seams between parts.
    let samples = if scale.x < 16.0 { 2 + i32::from(is_stamp) } else { 1 };
    for patch in patches.into_iter().map(|patch| patch.moved(-shown.min)) {
        let coat = &look.coats[patch.coat];
        let texels_per_pixel = coat.texels_per_tile / scale.x;
        let is_fill = matches!(coat.rule, Rule::Fill { .. });
        // One cell's worth of a pattern, stamped again and again, would make stripes.
        let colours = &coat
            .artwork_at(time)
            .reduced(if is_fill && is_stamp { f32::INFINITY } else { texels_per_pixel / samples as f32 })
            .colours;
        let colour = |share: Vec2| {
            let point = patch.bounds.point_at(share);
            if !patch.covers(point) {
                return Vec4::ZERO;
            }
            let colour = colours.sample(patch.uv_at(point).fract_gl());
            let Rule::Fill { deep, .. } = coat.rule else { return colour };
            let [a, b, c, d] = patch.exposure;
            let (top, bottom) = (a + (b - a) * share.x, d + (c - d) * share.x);
            colour * premultiplied(deep.lerp(Vec4::ONE, top + (bottom - top) * share.y))
        };
        bitmap.paint(patch.bounds.scaled(scale), samples, colour);
    }
    bitmap
}

/// A cell's sixteen sets of joined sides, and then each slope that it may lie beneath.
const CASES: usize = 16 + 6;

type Sizes = [OnceLock<Stamp>; overview::STAMP_SIZES];

/// A stamp for each glyph, each case and each size, painted when first needed.
pub struct Stamps(Vec<Sizes>);

impl Stamps {
    pub fn new() -> Self {
        Self(std::iter::repeat_with(Default::default).take(128 * CASES).collect())
    }
}

/// Terrain as the subject of an overview.
pub struct Miniature<'a> {
    pub look: &'a Look,
    pub stamps: &'a Stamps,
    pub grid: &'a Grid<Glyph>,
    pub layers: &'a [Layer],
}

const SIDES: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

impl Subject for Miniature<'_> {
    type Value = Glyph;

    fn grid(&self) -> &Grid<Glyph> {
        self.grid
    }

    fn reach(&self) -> i32 {
        1
    }

    #[inline]
    fn stamp(&self, cell: Cell, glyph: Glyph, zoom: Zoom) -> &Stamp {
        let glyph = if self.look.tiled.covers(self.layers, cell) { Glyph::AIR } else { glyph };
        let (look, own) = (self.look, self.look.traits(glyph));
        let beside = SIDES.map(|(dx, dy)| self.grid.get(cell.offset(dx, dy)).map(|other| look.traits(other)));
        let joined =
            (0..4).fold(0, |bits, side| bits | usize::from(beside[side].is_none_or(|other| own.joins(other))) << side);
        let over =
            beside[0].filter(|other| own.shape == Shape::Full && other.kin == own.kin && other.shape != own.shape);
        let slopes = Shape::Full.other_forms();
        let over = over.and_then(|other| slopes.iter().position(|slope| *slope == other.shape));
        let case = over.map_or(joined, |slope| 16 + slope);
        self.stamps.0[usize::from(glyph.byte()) * CASES + case][zoom.stamp_index()].get_or_init(|| {
            let open =
                |at: Cell, side: usize| joined & 1 << side == 0 && at.x * SIDES[side].0 + at.y * SIDES[side].1 > 0;
            let glyph_at = |at: Cell| match over {
                Some(slope) => hillside(look, own.kin, slopes[slope], at.offset(0, 1)),
                None if own.shape.slope().is_some() => hillside(look, own.kin, own.shape, at),
                None if (0..4).any(|side| open(at, side)) => Glyph::AIR,
                None => glyph,
            };
            let area = Area::spanning(Cell::new(-1, -1), Cell::new(1, 1));
            let bitmap = paint(self.look, area, glyph_at, WHOLE, zoom.stamp_side());
            Stamp { bitmap, offset: IVec2::ZERO }
        })
    }
}

/// What lies `at` a cell of an endless hillside of `block`, which has that slope at the origin.
pub fn hillside(look: &Look, block: Glyph, slope: Shape, at: Cell) -> Glyph {
    let [left, right] = slope.slope().unwrap_or_default().map(i32::from);
    let heights = [at.x, at.x + 1].map(|x| left + (right - left) * x + 2 * at.y);
    let is_here = |form: &&Shape| form.slope().is_some_and(|own| own.map(i32::from) == heights);
    let form = Shape::Full.other_forms().iter().find(is_here).and_then(|form| look.materials.in_form(block, *form));
    form.unwrap_or(if heights[0] + heights[1] >= 4 { block } else { Glyph::AIR })
}
