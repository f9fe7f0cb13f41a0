//! Cutting a picture into parts that draw without seams and without their empty margins.

use std::sync::Arc;

use glam::{IVec2, Vec2, ivec2};

use crate::{Rect, artwork::Artwork, bitmap::Bitmap, gpu::WHOLE};

/// How often each tile's edge is repeated round it. An eighth-size copy still has one texel of it.
const GUTTER: i32 = 8;

/// The visible part of one tile.
#[derive(Clone, Copy)]
pub struct Cut {
    /// Where it lies in the tile, from 0 to 1.
    pub part: Rect,
    /// Where it lies on the artwork, from 0 to 1.
    pub uv: Rect,
}

impl Cut {
    /// The smallest cut of the same tile that holds both.
    pub fn with(self, other: Self) -> Self {
        Self { part: self.part.union(other.part), uv: self.uv.union(other.uv) }
    }
}

/// A sheet's tiles, row by row, moved apart so that filtering never reads a neighbour. A clear tile has no cut.
pub fn cut_tiles(sheet: &Arc<Artwork>, tiles: IVec2) -> (Arc<Artwork>, Vec<Option<Cut>>) {
    let count = tiles.element_product();
    let tile = sheet.colours.size / tiles;
    if sheet.is_stand_in || tile.min_element() == 0 {
        return (Artwork::stand_in(), vec![Some(Cut { part: WHOLE, uv: WHOLE }); count as usize]);
    }
    let stride = (tile + GUTTER - 1) / GUTTER * GUTTER + 2 * GUTTER;
    let spread = |bitmap: &Bitmap| {
        let source = |axis: usize| -> Vec<i32> {
            let within = |at: i32| (at % stride[axis] - GUTTER).clamp(0, tile[axis] - 1);
            (0..stride[axis] * tiles[axis]).map(|at| at / stride[axis] * tile[axis] + within(at)).collect()
        };
        let (columns, rows) = (source(0), source(1));
        Bitmap::from_fn(stride * tiles, |at| bitmap.at(ivec2(columns[at.x as usize], rows[at.y as usize])))
    };
    let artwork = Artwork::new(spread(&sheet.colours), sheet.surface.as_ref().map(spread));
    let cut = |index: i32| {
        let whole = Rect::new((ivec2(index % tiles.x, index / tiles.x) * stride + GUTTER).as_vec2(), tile.as_vec2());
        let visible = artwork.colours.visible_in(whole)?.grown(1.0).intersection(whole);
        let part = Rect { min: whole.share_of(visible.min), max: whole.share_of(visible.max) };
        Some(Cut { part, uv: visible.scaled(artwork.size().recip()) })
    };
    let cuts = (0..count).map(cut).collect();
    (artwork, cuts)
}

/// Rectangles, from 0 to 1, that do not overlap and hold all that is visible of a picture.
pub fn visible_parts(picture: &Bitmap) -> Vec<Rect> {
    const GRID: IVec2 = ivec2(24, 24);
    let mut parts: Vec<Rect> = Vec::new();
    for cell in (0..GRID.x).flat_map(|x| (0..GRID.y).map(move |y| ivec2(x, y))) {
        let part = Rect { min: cell.as_vec2() / GRID.as_vec2(), max: (cell + 1).as_vec2() / GRID.as_vec2() };
        let size = picture.size.as_vec2();
        if picture.visible_in(part.scaled(size).grown(3.0).intersection(Rect::new(Vec2::ZERO, size))).is_some() {
            match parts.last_mut() {
                Some(above) if above.min.x == part.min.x && above.max.y == part.min.y => above.max.y = part.max.y,
                _ => parts.push(part),
            }
        }
    }
    parts
}
