//! Terrain painted small, without a GPU: for far zoom, palettes and thumbnails.

use std::sync::OnceLock;

use glam::{IVec2, Vec2, Vec4};
use ledge_format::{Area, Cell, Glyph, Grid};

use super::dress::Surroundings;
use crate::{
    Rect,
    bitmap::{Bitmap, premultiplied},
    gpu::WHOLE,
    overview::{self, Stamp, Subject, Zoom},
    theme::{Look, Rule},
};

/// The cells of `area`, as `glyph_at` has them, painted as far as `shown` into a square of `side` pixels.
pub fn paint(look: &Look, area: Area, glyph_at: impl Fn(Cell) -> Glyph, shown: Rect, side: i32) -> Bitmap {
    let (mut patches, _) = Surroundings::new(area, glyph_at).dress(look);
    patches.sort_by_key(|patch| patch.coat);
    let mut bitmap = Bitmap::filled(IVec2::splat(side), [0; 4]);
    let scale = side as f32 / shown.size();
    for patch in patches {
        let coat = &look.coats[patch.coat];
        let (texels_per_sample, tint) = match coat.rule {
            Rule::Fill { deep, .. } => {
                let tint = premultiplied(deep.lerp(Vec4::ONE, patch.exposure.iter().sum::<f32>() / 4.0));
                // One cell's worth of a pattern, stamped again and again, would make stripes.
                (if shown == WHOLE { f32::INFINITY } else { coat.texels_per_tile / scale.x / 3.0 }, tint)
            }
            _ => (coat.texels_per_tile / scale.x / 3.0, Vec4::ONE),
        };
        let colours = &coat.artwork.reduced(texels_per_sample).colours;
        let colour = |share| colours.sample(patch.uv.point_at(share).rem_euclid(Vec2::ONE)) * tint;
        bitmap.paint(patch.bounds.moved(-shown.min).scaled(scale), 3, colour);
    }
    bitmap
}

/// A stamp for each material, each set of joined sides and each size, painted when first needed.
pub struct Stamps(Vec<[OnceLock<Stamp>; overview::STAMP_SIZES]>);

impl Stamps {
    pub fn new() -> Self {
        Self(std::iter::repeat_with(Default::default).take(128 * 16).collect())
    }
}

/// Terrain as the subject of an overview.
pub struct Miniature<'a> {
    pub look: &'a Look,
    pub stamps: &'a Stamps,
    pub grid: &'a Grid<Glyph>,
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
        let is_joined =
            |side: usize| self.grid.get(cell.offset(SIDES[side].0, SIDES[side].1)).is_none_or(|other| other == glyph);
        let joined = (0..4).fold(0, |bits, side| bits | usize::from(is_joined(side)) << side);
        self.stamps.0[usize::from(glyph.byte()) * 16 + joined][zoom.stamp_index()].get_or_init(|| {
            let open =
                |at: Cell, side: usize| joined & 1 << side == 0 && at.x * SIDES[side].0 + at.y * SIDES[side].1 > 0;
            let glyph_at = |at: Cell| if (0..4).any(|side| open(at, side)) { Glyph::AIR } else { glyph };
            let area = Area::spanning(Cell::new(-1, -1), Cell::new(1, 1));
            let bitmap = paint(self.look, area, glyph_at, WHOLE, zoom.stamp_side());
            Stamp { bitmap, offset: IVec2::ZERO }
        })
    }
}
