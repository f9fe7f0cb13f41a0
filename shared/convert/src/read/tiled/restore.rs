//! A map that Ledge exported, as the level that it was, with whatever has been changed in Tiled since.

use std::path::{Path, PathBuf};

use ledge_format::{
    Cell, Game, Glyph, Level, LevelSettings, Name, Pair, Size, VERSION,
    art::{LayerSettings, Tileset, is_tileset_name},
    limits::{self, Exceeded},
    look::Scenery,
    schema::{Kind, Properties, Record, Table, Value},
    text::{read_record, read_value},
};
use rustc_hash::FxHashMap;

use super::{Tiled, restore_entities::take_entities};
use crate::{
    native,
    source::{Cells, CellsBuilder, Content, Map, SourceLayer, SourceTile, SourceTileset, TileRef, flattened},
};

pub(super) fn text_of<'a>(fields: &'a Table<Value>, name: &str) -> Option<&'a str> {
    if let Value::Text(text) = fields.get(name)? { Some(text) } else { None }
}

pub(super) fn numbers_of(fields: &Table<Value>, name: &str) -> Vec<f64> {
    text_of(fields, name)
        .unwrap_or_default()
        .split(' ')
        .map_while(|number| number.parse().ok().filter(|number: &f64| number.is_finite()))
        .collect()
}

pub(super) fn odd_table(fields: &Table<Value>, name: &str) -> Result<Table<Value>, String> {
    match text_of(fields, name).map(|text| read_value(text, &Kind::Table(Kind::Property.into()))) {
        Some(Ok(Value::Table(table))) => Ok(table),
        Some(Err(error)) => Err(format!("its property `{name}`: {}", error.cause)),
        _ => Ok(Table::new()),
    }
}

/// The properties that are not Ledge's own.
pub(super) fn free_properties(fields: &Table<Value>) -> Result<Properties, String> {
    let mut properties = flattened(fields);
    properties.retain(|name, _| !native::is_reserved(name));
    properties.extend(odd_table(fields, native::ODD_PROPERTIES)?);
    if properties.len() > limits::LIST_ITEMS { Err(Exceeded::ListItems.to_string()) } else { Ok(properties) }
}

fn record_of<R: Record>(fields: &Table<Value>, name: &str) -> Result<Option<R>, String> {
    text_of(fields, name).map(read_record).transpose().map_err(|error| format!("its property `{name}`: {error}"))
}

/// `exact`, unless `found` differs from it by more than Tiled's six digits explain, among numbers as large as `among`.
pub(super) fn unless_changed(exact: f64, found: f64, among: f64) -> f64 {
    if (exact - found).abs() <= 1e-4 + 2e-5 * among.abs() { exact } else { (found * 1e6).round() / 1e6 }
}

fn pair_unless_changed(exact: Pair, found: Pair) -> Pair {
    Pair::new(unless_changed(exact.x, found.x, exact.x), unless_changed(exact.y, found.y, exact.y))
}

impl Tiled<'_, '_> {
    /// Takes the game and the images of an export, if the map's `fields` say that it is one.
    pub(super) fn restore_game(&mut self, fields: &Table<Value>) -> Result<(), String> {
        let (Some(Value::Whole(version)), Some(game)) = (fields.get(native::VERSION), text_of(fields, native::GAME))
        else {
            return Ok(());
        };
        if *version > VERSION.into() {
            return Err(format!("it was exported by a newer Ledge, in version {version} of its formats"));
        }
        let source = &mut self.reading.source;
        source.game = Some(Game::parse(game).map_err(|error| format!("its property `{}`: {error}", native::GAME))?);
        let folder: PathBuf =
            Path::new(text_of(fields, native::FOLDER).unwrap_or_default()).file_name().unwrap_or_default().into();
        for name in
            text_of(fields, native::IMAGES).unwrap_or_default().lines().filter(|name| native::is_safe_image_name(name))
        {
            source.images.load_kept(self.reading.files, &self.path.with_file_name(&folder), name, &mut source.notes);
        }
        Ok(())
    }

    /// Gives a tileset that was exported its own settings and images back. Two of one name were one, and are joined.
    pub(super) fn restore_tileset(&mut self, mut read: SourceTileset) -> Result<SourceTileset, usize> {
        let source = &mut self.reading.source;
        let name = text_of(&read.cut.properties, native::TILESET)
            .filter(|name| is_tileset_name(name) && source.game.is_some());
        let (Some(name), Ok(Some(cut))) =
            (name.map(str::to_owned), record_of::<Tileset>(&read.cut.properties, native::SETTINGS))
        else {
            return Ok(read);
        };
        // Only tiles that were added in Tiled keep the images that it gives them.
        read.tiles.retain(|_, tile| tile.image.is_some_and(|image| !source.images[image].is_stand_in));
        let own = cut.images.iter().rev().filter_map(|own| Some((own.tile, source.images.named(&own.image)?)));
        let images = read.tiles.iter().filter_map(|(index, tile)| Some((*index, tile.image?))).chain(own);
        let tiles =
            images.map(|(index, image)| (index, SourceTile { image: Some(image), ..SourceTile::default() })).collect();
        if let Some(first) = source.tilesets.iter().position(|other| other.is_exact && other.name == name) {
            source.tilesets[first].tiles.extend::<std::collections::BTreeMap<_, _>>(tiles);
            return Err(first);
        }
        let sheet = cut.image.as_ref().and_then(|image| source.images.named(image));
        Ok(SourceTileset { name, cut: Tileset { images: Vec::new(), ..cut }, sheet, tiles, is_exact: true })
    }

    pub(super) fn restore_level(&mut self, map: &mut Map, game: &Game) -> Result<(), String> {
        let mut level = Level::new(map.size);
        let exact = record_of::<LevelSettings>(&map.fields, native::SETTINGS)?.unwrap_or_default();
        level.settings = LevelSettings {
            background: map.background.map(|colour| Scenery { colour, ..exact.background.clone().unwrap_or_default() }),
            parallax_origin: pair_unless_changed(exact.parallax_origin, map.parallax_origin),
            properties: free_properties(&map.fields)?,
            ..exact
        };
        let (mut layers, mut places, mut is_past_terrain) = (Vec::<SourceLayer>::new(), Vec::new(), false);
        for mut layer in std::mem::take(&mut map.layers) {
            let (properties, name) = (layer.settings.properties.clone(), layer.settings.name.clone());
            let fault = |cause: String| format!("layer {name:?}: {cause}");
            match (&mut layer.content, layers.iter_mut().rev().find(|below| matches!(below.content, Content::Tiles(_))))
            {
                (Content::Tiles(cells), _) if properties.contains_key(native::TERRAIN) => {
                    self.restore_terrain(cells, game, &mut level);
                    is_past_terrain = true;
                }
                (Content::Tiles(top), Some(SourceLayer { content: Content::Tiles(below), .. }))
                    if properties.contains_key(native::STACKED) =>
                {
                    *below = stacked(below, Some(top), below.grid.size());
                }
                (Content::Objects(objects), _) => {
                    take_entities(objects, game, &mut level).map_err(fault)?;
                    layers.extend((!objects.is_empty()).then_some(layer));
                }
                _ => {
                    layer.settings = restored_settings(&layer.settings, is_past_terrain).map_err(fault)?;
                    places.push((layers.len(), numbers_of(&properties, native::EXACT), layer.settings.front));
                    layers.push(layer);
                }
            }
        }
        if places.len() > limits::LAYERS {
            return Err(Exceeded::Layers.to_string());
        }
        for (place, exact, _) in &places {
            if let ([_, width, height], Content::Tiles(cells)) = (&exact[..], &mut layers[*place].content) {
                crop(cells, Size::new(*width as i32, *height as i32));
            }
        }
        // Tiled has all front layers last, where a level may list them anywhere.
        let is_as_exported = places.len() == layers.len()
            && places.is_sorted_by_key(|(_, exact, front)| (*front, exact.first().map(|place| *place as i64)));
        if is_as_exported && places.iter().all(|(_, exact, _)| !exact.is_empty()) {
            let mut numbered: Vec<_> = places.iter().map(|(_, exact, _)| exact[0] as i64).zip(layers).collect();
            numbered.sort_by_key(|(place, _)| *place);
            layers = numbered.into_iter().map(|(_, layer)| layer).collect();
        }
        (map.layers, map.given) = (layers, Some(level));
        Ok(())
    }

    fn restore_terrain(&mut self, cells: &Cells<Vec<TileRef>>, game: &Game, level: &mut Level) {
        let (source, materials) = (&mut self.reading.source, game.all_materials());
        let glyph = |stack: &Vec<TileRef>| {
            let tile = stack.first()?;
            let text = text_of(&source.tilesets[tile.set].tiles.get(&tile.index)?.fields, native::GLYPH)?;
            let found = materials.get(Glyph::try_from(text.chars().next()?).ok()?)?;
            let painted =
                ledge_format::art::TileMaterial { tile: 0, material: found.family.clone()?, form: Some(found.shape) };
            painted.glyph(tile.flips, &materials)
        };
        let glyphs: Vec<_> = cells.palette.iter().map(glyph).collect();
        if glyphs[1..].contains(&None) {
            source.notes.add("tiles in the collision layer that stand for no material are solid");
        }
        cells.each(|cell, entry| _ = level.terrain.set(cell, glyphs[entry].unwrap_or(Glyph::SOLID)));
    }
}

fn restored_settings(found: &LayerSettings, is_past_terrain: bool) -> Result<LayerSettings, String> {
    let properties = free_properties(&found.properties)?;
    let exact = record_of::<LayerSettings>(&found.properties, native::SETTINGS)?.unwrap_or(found.clone());
    let is_renamed = found.name.chars().ne(exact.name.chars()) && !found.name.contains(char::REPLACEMENT_CHARACTER);
    let settings = LayerSettings {
        name: Name::clone(if is_renamed { &found.name } else { &exact.name }),
        front: is_past_terrain,
        // A layer on a grid of its own is always exported hidden.
        visible: if exact.cell == found.cell { found.visible } else { exact.visible },
        opacity: unless_changed(exact.opacity, found.opacity, 1.0),
        parallax: pair_unless_changed(exact.parallax, found.parallax),
        offset: pair_unless_changed(exact.offset, found.offset),
        locked: found.locked,
        tint: found.tint,
        properties,
        ..exact
    };
    LayerSettings::schema().admit(&settings.to_fields()).map(|()| settings)
}

/// `size` cells of `below`, with the tiles of `top` on theirs.
fn stacked(below: &Cells<Vec<TileRef>>, top: Option<&Cells<Vec<TileRef>>>, size: Size) -> Cells<Vec<TileRef>> {
    let (mut pairs, mut numbers, mut cells) = (vec![(0, 0)], FxHashMap::from_iter([((0, 0), 0)]), CellsBuilder::new());
    for y in 0..size.height {
        let number = |x| {
            let cell = Cell::new(x, y);
            let pair = (below.grid.get(cell).unwrap_or(0), top.and_then(|top| top.grid.get(cell)).unwrap_or(0));
            *numbers.entry(pair).or_insert_with(|| {
                pairs.push(pair);
                pairs.len() as u32 - 1
            })
        };
        cells.push_row(&(0..size.width).map(number).collect::<Vec<_>>());
    }
    cells.finish(|number| {
        let (lower, upper) = pairs[number as usize];
        [&below.palette[lower as usize][..], top.map_or(&[][..], |top| &top.palette[upper as usize])].concat()
    })
}

/// Takes off what an export added to fill the map, unless something has been painted there.
fn crop(cells: &mut Cells<Vec<TileRef>>, size: Size) {
    let whole = cells.grid.size();
    if size != whole && (1..=whole.width).contains(&size.width) && (1..=whole.height).contains(&size.height) {
        let cropped = stacked(cells, None, size);
        if cropped.filled() == cells.filled() {
            *cells = cropped;
        }
    }
}
