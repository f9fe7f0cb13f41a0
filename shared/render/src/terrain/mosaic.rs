//! A level's terrain painted without a GPU, cell by cell. Cells that look alike are painted only once.

use std::sync::Arc;

use glam::{IVec2, ivec2, vec2};
use image::RgbaImage;
use ledge_format::{Area, Level};
use rustc_hash::FxHashMap;

use super::{
    dress::{Dress, OVERHANG},
    extended,
    miniature::rasterise,
    patch::Patch,
    surroundings::Surroundings,
};
use crate::{Rect, gpu::WHOLE, snapshot::grown, theme::Look};

/// The cells that have been painted in one look, at one size and moment.
pub struct Mosaic {
    look: Arc<Look>,
    tile_pixels: u32,
    time: f64,
    /// By the digest of their patches.
    tiles: FxHashMap<u64, RgbaImage>,
}

impl Mosaic {
    /// The one in `kept` if it is for these, or else a new one in its place.
    pub fn of<'a>(kept: &'a mut Option<Self>, look: &Arc<Look>, tile_pixels: u32, time: f64) -> &'a mut Self {
        kept.take_if(|kept| !Arc::ptr_eq(&kept.look, look) || (kept.tile_pixels, kept.time) != (tile_pixels, time));
        kept.get_or_insert_with(|| Self { look: look.clone(), tile_pixels, time, tiles: FxHashMap::default() })
    }

    /// All the terrain that shows within `area`.
    pub fn paint(&mut self, level: &Level, area: Area) -> RgbaImage {
        let (side, size) = (self.tile_pixels as usize, ivec2(area.size().width, area.size().height).max(IVec2::ONE));
        let mut picture = RgbaImage::new(size.x as u32 * self.tile_pixels, size.y as u32 * self.tile_pixels);
        let (row_bytes, tile_row_bytes) = (picture.width() as usize * 4, side * 4);
        for (index, patches) in self.patches_by_cell(level, area).into_iter().enumerate() {
            if patches.is_empty() {
                continue;
            }
            let digest = patches.iter().fold(0, |digest, patch| patch.digest(digest));
            let paint =
                || rasterise(&self.look, patches, WHOLE, IVec2::splat(side as i32), self.time, false).to_image();
            let corner = index / size.x as usize * side * row_bytes + index % size.x as usize * tile_row_bytes;
            let rows = (*picture)[corner..].chunks_mut(row_bytes);
            for (row, own) in rows.zip(self.tiles.entry(digest).or_insert_with(paint).chunks(tile_row_bytes)) {
                row[..tile_row_bytes].copy_from_slice(own);
            }
        }
        picture
    }

    /// What reaches into each cell of `area`, row by row, counted from that cell's top left.
    fn patches_by_cell(&self, level: &Level, area: Area) -> Vec<Vec<Patch>> {
        let (look, dressed) = (&*self.look, grown(area, OVERHANG).intersection(grown(level.terrain.area(), 1)));
        let surroundings = Surroundings::new(dressed, |cell| extended(look, &level.terrain, cell));
        let patches = if dressed.is_empty() { Vec::new() } else { Dress::of(&surroundings, look).patches };
        let mut cells = vec![Vec::new(); area.size().cells() as usize];
        for patch in patches.iter().filter(|patch| !look.tiled.covers(&level.layers, patch.cell)) {
            for cell in Rect::cells(patch.bounds).intersection(area).cells() {
                let own = patch.moved(-vec2(cell.x as f32, cell.y as f32));
                // Deep rock comes in long strips, of which no two would be alike.
                let own = if own.is_deep() { own.between(0.0, 1.0) } else { Some(own) };
                cells[((cell.y - area.min.y) * area.size().width + cell.x - area.min.x) as usize].extend(own);
            }
        }
        cells
    }
}
