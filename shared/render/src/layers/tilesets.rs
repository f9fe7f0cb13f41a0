//! From a tile's name and number to its picture and its place in a cell, as Tiled has them.

use std::sync::Arc;

use glam::{DVec2, Vec2, dvec2};
use ledge_format::{
    Name,
    art::{Flips, Tile, Tileset},
};
use ledge_project::Assets;
use rustc_hash::FxHashMap;

use crate::{
    Rect,
    artwork::Artwork,
    gallery::{Gallery, Reading},
    gpu::WHOLE,
};

/// Keeps the edge of a tile from reading its neighbour on the sheet, in texels.
const EDGE_GUARD: f32 = 1.0 / 64.0;

/// One picture of a tile.
#[derive(Clone)]
pub struct Still {
    pub artwork: Arc<Artwork>,
    /// The texture coordinates of its corners, clockwise from the top left, with its flips applied.
    pub uv: [Vec2; 4],
    /// Its top left and bottom right from its cell's top left, in cells.
    pub bounds: [DVec2; 2],
}

impl Still {
    fn filling_its_cell(artwork: &Arc<Artwork>) -> Self {
        Self { artwork: artwork.clone(), uv: WHOLE.corners(), bounds: [DVec2::ZERO, DVec2::ONE] }
    }
}

/// A tile's pictures, each with the time at which it ends. One that is not animated has one.
pub struct Reel(Vec<(Still, f64)>);

impl Reel {
    pub fn stills(&self) -> impl Iterator<Item = &Still> {
        self.0.iter().map(|(still, _)| still)
    }

    #[inline]
    pub fn at(&self, time: f64) -> &Still {
        match &self.0[..] {
            [_, .., (last, length)] => {
                let moment = time.rem_euclid(*length);
                self.0.iter().find(|(_, end)| moment < *end).map_or(last, |(still, _)| still)
            }
            only => &only[0].0,
        }
    }
}

struct Loaded {
    tileset: Arc<Tileset>,
    images: FxHashMap<u32, Name>,
    animations: FxHashMap<u32, usize>,
    artworks: FxHashMap<Name, Arc<Artwork>>,
}

/// The tilesets that layers have named.
pub struct Tilesets {
    sources: Assets,
    loaded: FxHashMap<Name, Option<Loaded>>,
    stand_in: Arc<Artwork>,
}

impl Tilesets {
    pub fn new(assets: &Assets) -> Self {
        Self { sources: assets.watched(), loaded: FxHashMap::default(), stand_in: Artwork::stand_in() }
    }

    /// Whether a tileset or a picture is no longer the one that reels were made from.
    pub fn have_changed(&self, gallery: &mut Gallery) -> bool {
        // Every picture is asked for, so that all of them load at once.
        let mut have_changed = self.sources.have_changed();
        for Loaded { tileset, artworks, .. } in self.loaded.values().flatten() {
            for (name, artwork) in artworks {
                have_changed |= !Arc::ptr_eq(artwork, gallery.get(name, Reading::Still(tileset.transparent)));
            }
        }
        have_changed
    }

    /// The pictures of a tile, or a stand-in for each that is missing.
    pub fn reel(&mut self, gallery: &mut Gallery, tile: &Tile) -> Reel {
        let stand_in = || Still::filling_its_cell(&self.stand_in);
        let load = || self.sources.get::<Tileset>(&Tileset::asset_name(&tile.tileset)).map(Loaded::new);
        let Some(loaded) = self.loaded.entry(tile.tileset.clone()).or_insert_with(load) else {
            return Reel(vec![(stand_in(), 0.0)]);
        };
        let frames = loaded.animations.get(&tile.index).map(|&index| &loaded.tileset.animations[index].frames);
        let frames: Vec<_> = match frames {
            Some(frames) if !frames.is_empty() => frames.iter().map(|frame| (frame.tile, frame.seconds)).collect(),
            _ => vec![(tile.index, 0.0)],
        };
        let mut end = 0.0;
        let timed = frames.into_iter().map(|(index, seconds)| {
            end += seconds;
            (loaded.still(gallery, index, tile.flips).unwrap_or_else(stand_in), end)
        });
        Reel(timed.collect())
    }
}

impl Loaded {
    fn new(tileset: Arc<Tileset>) -> Self {
        Self {
            images: tileset.images.iter().rev().map(|image| (image.tile, image.image.clone())).collect(),
            animations: tileset
                .animations
                .iter()
                .enumerate()
                .map(|(index, animation)| (animation.tile, index))
                .collect(),
            artworks: FxHashMap::default(),
            tileset,
        }
    }

    fn still(&mut self, gallery: &mut Gallery, index: u32, flips: Flips) -> Option<Still> {
        let (tileset, own_image) = (&self.tileset, self.images.get(&index));
        let name = own_image.or(tileset.image.as_ref())?;
        let artwork = self
            .artworks
            .entry(name.clone())
            .or_insert_with(|| gallery.get(name, Reading::Still(tileset.transparent)).clone());
        if gallery.is_nothing(artwork) {
            return Some(Still::filling_its_cell(artwork));
        }
        let sheet = Some(artwork.colours.size).filter(|_| !artwork.is_stand_in)?;
        let pixels = |size: ledge_format::Size| dvec2(size.width.into(), size.height.into());
        let source = match own_image {
            Some(_) => Rect::new(Vec2::ZERO, artwork.size()),
            None => {
                let [x, y] = tileset.corner_on(ledge_format::Size::new(sheet.x, sheet.y), index)?;
                Rect::new(Vec2::new(x as f32, y as f32), pixels(tileset.tile_size).as_vec2())
            }
        };
        let texels = source.grown(-EDGE_GUARD).scaled(artwork.size().recip());
        // Undo the flips in the reverse of their order to find what each corner shows.
        let uv = WHOLE.corners().map(|Vec2 { x, y }| {
            let (x, y) = (if flips.horizontal { 1.0 - x } else { x }, if flips.vertical { 1.0 - y } else { y });
            texels.point_at(if flips.diagonal { Vec2::new(y, x) } else { Vec2::new(x, y) })
        });
        let (cell, size) = (pixels(tileset.cell_size.unwrap_or(tileset.tile_size)), source.size().as_dvec2());
        let size = if flips.diagonal { dvec2(size.y, size.x) } else { size };
        let min = dvec2(tileset.offset.x, tileset.offset.y + cell.y - size.y);
        Some(Still { artwork: artwork.clone(), uv, bounds: [min / cell, (min + size) / cell] })
    }
}
