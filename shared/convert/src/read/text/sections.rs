//! The sectioned format: lists of textures, and a map of their numbers.

use std::collections::BTreeMap;

use ledge_format::{
    ReadError, Size,
    art::{Flips, LayerSettings, Tileset},
    limits::{self, Exceeded},
    schema::Value,
    text::counted,
};

use super::{fault, table::Numbers};
use crate::{
    files::named_by,
    names::slug,
    read::Reading,
    source::{CellValue, Content, ImageId, Map, SourceLayer, SourceTile, SourceTileset, TileRef},
};

/// What may follow a texture's name in the name of its file.
const ENDINGS: [&str; 6] = [".png", "", ".jpg", ".jpeg", ".bmp", ".gif"];

fn heading(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?.trim();
    Some(name).filter(|name| name.len() > 1 && name.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '_')))
}

pub(super) fn is_sectioned(text: &str) -> bool {
    let is_known =
        |name: &str| ["LevelMap", "Passable", "NonPassable"].iter().any(|known| known.eq_ignore_ascii_case(name));
    text.lines().filter_map(heading).any(is_known)
}

pub(super) fn read(reading: &mut Reading<'_>, text: &str, name: String) -> Result<Map, ReadError> {
    let (mut textures, mut rows, mut kept) = (Vec::new(), Vec::new(), BTreeMap::<&str, Vec<&str>>::new());
    let mut section = "Heading";
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match (heading(line), &*section.to_lowercase()) {
            (Some(next), _) => section = next,
            _ if textures.len() > limits::LIST_ITEMS => return Err(fault(text, line, Exceeded::ListItems)),
            (_, "passable") => textures.push((line, "Passable")),
            (_, "nonpassable") => textures.push((line, "NonPassable")),
            (_, "levelmap") => rows.push(line),
            _ => kept.entry(section).or_default().push(line),
        }
    }
    let numbers = Numbers::parse(text, rows.into_iter(), None, |number| match number < textures.len() as i64 {
        true => Ok(()),
        false => Err(format!(
            "there is no texture {number}: the file lists {}, numbered from 0",
            counted(textures.len(), "texture")
        )),
    })?;
    let code = |number: i64| (number + 1).max(0) as u32;

    let folder = format!("tilesets/{}", slug(&name, "tiles"));
    let loaded: Vec<_> = textures.iter().map(|(texture, _)| texture_image(reading, texture, &folder)).collect();
    let images = &mut reading.source.images;
    let found =
        loaded.iter().map(|image| &images[*image]).find(|image| !image.is_stand_in).map(|image| image.size().width);
    let tile_size = found.map_or(Size::new(32, 32), |side| Size::new(side, side));
    // Such games stretch each texture over its cell.
    let mut tile = |image| SourceTile {
        image: Some(images.part(image, [0, 0, u32::MAX, u32::MAX], Some(tile_size), None)),
        ..SourceTile::default()
    };
    let tiles = (0..).zip(loaded.into_iter().map(&mut tile)).collect();
    let cut = Tileset { tile_size, ..Tileset::default() };
    let set = reading.add_tileset(SourceTileset { name: name.clone(), cut, tiles, ..SourceTileset::default() });
    if found.is_none() {
        reading
            .source
            .notes
            .add("no texture was found beside the file, so its layer of tiles is hidden and its terrain shown");
    }

    let tiles = numbers.to_cells(code).finish(|code| vec![TileRef { set, index: code - 1, flips: Flips::default() }]);
    let values = numbers.to_cells(code).finish(|code| {
        let (texture, list) = textures[code as usize - 1];
        CellValue { number: i64::from(code) - 1, name: Some(texture.into()), group: Some(list.into()) }
    });
    let settings = LayerSettings { name: "LevelMap".into(), visible: found.is_some(), ..LayerSettings::default() };
    let layer = |content| SourceLayer { settings: settings.clone(), tags: Vec::new(), content };
    Ok(Map {
        tile_pixels: found.map(|side| side as u32),
        fields: kept
            .into_iter()
            .map(|(section, lines)| (section.into(), Value::Text(lines.join("\n").into())))
            .collect(),
        layers: vec![layer(Content::Values(values)), layer(Content::Tiles(tiles))],
        ..Map::new(name, numbers.size)
    })
}

fn texture_image(reading: &mut Reading<'_>, texture: &str, folder: &str) -> ImageId {
    let (path, names) = (reading.source.path.clone(), ENDINGS.map(|ending| format!("{texture}{ending}")));
    let found = names.iter().find(|name| reading.files.exists(&named_by(reading.files, &path, name)));
    reading.image(&path, found.unwrap_or(&names[0]), folder, Size::default())
}
