//! What is wrong with the art of a level's materials, and with the materials that its tiles name.

use std::collections::BTreeSet;

use ledge_format::{Game, Level, MaterialLook, Problem, Severity, Size, art::Tileset, text::nearest_hint};

use super::tile_fault;
use crate::{Assets, Picture};

fn look_fault(look: &MaterialLook, assets: &Assets) -> Option<String> {
    let MaterialLook { sheet, slopes, tileset, tiles, slope_tiles, .. } = look;
    if let Some(image) = sheet.iter().chain(slopes).find(|image| assets.find::<Picture>(image).is_none()) {
        return Some(format!("the image {image:?}, which is missing or broken"));
    }
    let grid = Size::new(look.layout.tiles().width * look.frames as i32, look.layout.tiles().height);
    match (sheet, tileset) {
        (Some(image), _) => {
            let Size { width, height } = assets.find::<Picture>(image)?.size();
            let divides = width % grid.width == 0 && height % grid.height == 0;
            (!divides).then(|| {
                format!(
                    "the image {image:?}, whose {width}x{height} pixels do not divide into {}x{} tiles",
                    grid.width, grid.height
                )
            })
        }
        (None, _) if tiles.is_empty() => None,
        (None, None) => Some("`tiles`, but names no `tileset`".into()),
        (None, _) if tiles.len() as u64 != grid.cells() => {
            Some(format!("{} tiles, but its layout and frames need {}", tiles.len(), grid.cells()))
        }
        (None, Some(name)) => tiles.iter().chain(slope_tiles).find_map(|tile| tile_fault(name, *tile, assets)),
    }
}

pub(super) fn problems(level: &Level, game: &Game, assets: &Assets) -> Vec<Problem> {
    let (mut problems, materials) = (Vec::new(), game.all_materials());
    for (name, fault) in game.materials.iter().filter_map(|(name, kind)| Some((name, look_fault(&kind.look, assets)?)))
    {
        let glyphs: Vec<_> =
            materials.iter().filter(|form| form.family.as_ref() == Some(name)).map(|form| form.glyph).collect();
        if level.terrain.values().any(|glyph| glyphs.contains(&glyph)) {
            problems.push(Problem::of_level(Severity::Error, format!("the material {name:?} is drawn with {fault}")));
        }
    }
    let tilesets: BTreeSet<_> = level.layers.iter().filter_map(|layer| layer.settings.tileset.as_ref()).collect();
    for name in tilesets {
        let Some(tileset) = assets.find::<Tileset>(&Tileset::asset_name(name)) else { continue };
        let named: BTreeSet<_> = tileset.materials.iter().map(|named| &named.material).collect();
        for material in named.into_iter().filter(|material| !game.materials.contains_key(*material)) {
            let hint = nearest_hint(material, game.materials.keys());
            problems.push(Problem::of_level(
                Severity::Warning,
                format!("the tileset {name:?} names the unknown material {material:?}{hint}"),
            ));
        }
    }
    problems
}
