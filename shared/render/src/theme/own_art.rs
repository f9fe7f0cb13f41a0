//! The coats that a material's own look gives it: from a sheet, from tiles or from a colour.

use std::sync::Arc;

use glam::{IVec2, ivec2};
use ledge_format::{MaterialKind, MaterialLook, Size, art::Tileset};
use ledge_project::{Assets, Picture};

use super::{
    Coat,
    coat::SlopePictures,
    plain_art::{self, Grain},
};
use crate::{
    artwork::{Artwork, FLAT_SURFACE},
    bitmap::Bitmap,
};

/// How much a marked hazard shines by itself.
const HAZARD_GLOW: f32 = 0.85;

/// A part of a picture: the picture, and the part's top-left pixel.
type Part = (Arc<Artwork>, IVec2);

/// Parts of one size, put together in rows of `columns`.
fn assembled(parts: &[Part], columns: i32, size: IVec2) -> Arc<Artwork> {
    let whole = size * ivec2(columns, parts.len() as i32 / columns);
    let source = |at: IVec2| {
        let (picture, corner) = &parts[(at.y / size.y * columns + at.x / size.x) as usize];
        (picture, *corner + at % size)
    };
    let colours = Bitmap::from_fn(whole, |at| source(at).0.colours.at(source(at).1));
    let surface = |at| source(at).0.surface.as_ref().map_or(FLAT_SURFACE, |surface| surface.at(source(at).1));
    Artwork::new(colours, parts.iter().any(|part| part.0.surface.is_some()).then(|| Bitmap::from_fn(whole, surface)))
}

/// Tiles of a tileset in rows of `columns`, which divides their number. A fault is reported, and gives a stand-in.
fn from_tiles(assets: &Assets, name: &str, tiles: &[u32], columns: i32) -> Arc<Artwork> {
    let file = Tileset::asset_name(name);
    let Some(tileset) = assets.get::<Tileset>(&file) else { return Artwork::stand_in() };
    let sheet = tileset.image.as_ref().map(|image| Artwork::load(assets, image, tileset.transparent));
    let part = |&tile: &u32| match (tileset.images.iter().find(|own| own.tile == tile), &sheet) {
        (Some(own), _) => Ok((Artwork::load(assets, &own.image, tileset.transparent), IVec2::ZERO)),
        (None, Some(sheet)) => {
            let [x, y] = tileset.corner_on(Size::new(sheet.colours.size.x, sheet.colours.size.y), tile).ok_or(tile)?;
            Ok((sheet.clone(), ivec2(x as i32, y as i32)))
        }
        (None, None) => Err(tile),
    };
    let size = ivec2(tileset.tile_size.width, tileset.tile_size.height);
    let is_huge = (size.as_i64vec2() * ivec2(columns, tiles.len() as i32 / columns).as_i64vec2()).max_element() > 8192;
    let cause = match tiles.iter().map(part).collect::<Result<Vec<_>, u32>>() {
        Ok(parts) if !is_huge => return assembled(&parts, columns, size),
        Ok(_) => "a material's tiles make a sheet of more than 8192 pixels a side".into(),
        Err(tile) => format!("a material in game.ron is drawn with tile {tile}, which this tileset lacks"),
    };
    assets.report::<Tileset>(&file, cause);
    Artwork::stand_in()
}

/// A picture of slopes with its columns and rows, if it is made of tiles of that size. If not, that is reported.
pub fn slopes(assets: &Assets, name: &str, tile: IVec2) -> Option<(Arc<Artwork>, IVec2)> {
    let (picture, tile) = (Artwork::load(assets, name, None), tile.max(IVec2::ONE));
    let size = picture.colours.size;
    let fits = size % tile == IVec2::ZERO && SlopePictures::admits(size / tile);
    if !fits && !picture.is_stand_in {
        let wanted = format!("one or two rows of 1, 2, 3 or 6 tiles of {}x{}", tile.x, tile.y);
        assets.report::<Picture>(name, format!("{}x{} pixels are not slopes, which are {wanted}", size.x, size.y));
    }
    (fits && !picture.is_stand_in).then(|| (picture, size / tile))
}

/// A picture that must divide into that many tiles.
pub fn sheet(assets: &Assets, name: &str, tiles: IVec2) -> Arc<Artwork> {
    let artwork = Artwork::load(assets, name, None);
    let size = artwork.colours.size;
    if !artwork.is_stand_in && size % tiles != IVec2::ZERO {
        let cause = format!("{}x{} pixels do not divide into {}x{} tiles", size.x, size.y, tiles.x, tiles.y);
        assets.report::<Picture>(name, cause);
    }
    artwork
}

fn painted(assets: &Assets, kind: &MaterialKind) -> Vec<Coat> {
    let MaterialLook { layout, tileset, tiles, slope_tiles, frames, frame_time, .. } = &kind.look;
    let (frames, Size { width, height }) = (*frames as i32, layout.tiles());
    let grid = ivec2(width * frames, height);
    let whole = match (&kind.look.sheet, tileset) {
        (Some(name), _) => sheet(assets, name, grid),
        (None, Some(name)) if tiles.len() as i32 == grid.element_product() => from_tiles(assets, name, tiles, grid.x),
        (None, name) => {
            let cause = format!(
                "a material in game.ron names {} of its tiles, but its layout and frames need {}",
                tiles.len(),
                grid.element_product()
            );
            name.iter().for_each(|name| assets.report::<Tileset>(&Tileset::asset_name(name), &cause));
            Artwork::stand_in()
        }
    };
    let (size, tile) = (whole.colours.size / ivec2(frames, 1), whole.colours.size / grid);
    let frame = |nth: i32| assembled(&[(whole.clone(), ivec2(nth * size.x, 0))], 1, size);
    let is_one = frames == 1 || whole.is_stand_in || size.x == 0;
    let frames: Vec<_> = if is_one { vec![whole.clone()] } else { (0..frames).map(frame).collect() };
    let row = ivec2(slope_tiles.len() as i32, 1);
    let slopes = match (&kind.look.slopes, tileset) {
        (Some(name), _) => slopes(assets, name, tile),
        (None, Some(name)) if SlopePictures::admits(row) => Some((from_tiles(assets, name, slope_tiles, row.x), row)),
        _ => None,
    };
    Coat::of_sheet((&frames, *frame_time), *layout, kind.conveyor < 0.0, slopes)
}

/// A material's coats, with those that mark its effects. Art that is made here has that `grain`.
pub fn coats(assets: &Assets, kind: &MaterialKind, mut grain: Grain) -> Vec<Coat> {
    let mut coats = if kind.look.has_art() { painted(assets, kind) } else { plain_art::coats(kind, grain) };
    if kind.look.has_art() {
        grain = Grain::new(coats[0].texels_per_tile as u32, kind.look.pixelated);
    }
    let glow = if kind.look.marked && kind.hurts() { HAZARD_GLOW } else { 0.0 };
    for coat in &mut coats {
        (coat.glow, coat.pixelated) =
            (coat.glow.max(glow), if kind.look.has_art() { kind.look.pixelated } else { grain.is_hard });
    }
    let marks = kind.look.marked.then(|| super::marks::coats(kind, grain)).into_iter().flatten();
    coats.extend(marks.map(|coat| Coat { pixelated: grain.is_hard, ..coat }));
    coats
}
