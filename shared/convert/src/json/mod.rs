//! A level as JSON, for engines in other languages. Nothing is left out for being a default, so a reader
//! needs to know none.

mod schema;

use std::collections::{BTreeMap, BTreeSet};

use ledge_format::{
    Entity, EntityId, Game, Level, VERSION,
    art::{Layer, Tile, Tileset},
    schema::{FieldType, Fields, Value},
};
use ledge_project::Assets;
pub use schema::level_schema;
use serde::{Serialize, Serializer};
use serde_json::json;

/// What the key `format` holds.
const FORMAT: &str = "ledge-level";

#[derive(Serialize)]
struct Document<'a> {
    format: &'static str,
    version: u32,
    settings: serde_json::Value,
    width: i32,
    height: i32,
    terrain: Vec<String>,
    glyphs: BTreeMap<char, serde_json::Value>,
    layers: Vec<JsonLayer<'a>>,
    tilesets: BTreeMap<&'a str, Option<serde_json::Value>>,
    entities: Entities<'a>,
    game: serde_json::Value,
}

#[derive(Serialize)]
struct JsonLayer<'a> {
    settings: serde_json::Value,
    width: i32,
    height: i32,
    stacks: Vec<Vec<serde_json::Value>>,
    cells: Cells<'a>,
}

/// These two can be large, so they are written as they are walked.
struct Cells<'a>(&'a Layer);
struct Entities<'a>(&'a Level);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.grid().values().map(|stack| stack.index()))
    }
}

impl Serialize for Entities<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.entities.iter().map(|(id, thing)| entity(id, thing)))
    }
}

/// The JSON of `level`, with the rules of its game and the tilesets that it uses. [`level_schema`] describes it.
pub fn level_json(level: &Level, game: &Game, assets: &Assets) -> Vec<u8> {
    let row = |y| level.terrain.row(y).flatten().map(|glyph| char::from(*glyph)).collect();
    let glyph = |material: &ledge_format::Material| {
        (material.glyph.into(), json!({"material": material.family, "shape": record(&material.shape)}))
    };
    let tiles = level.layers.iter().flat_map(Layer::stacks).flat_map(|stack| stack.tiles());
    let tilesets: BTreeSet<_> = tiles.map(|tile| &*tile.tileset).collect();
    let tileset = |name| (name, assets.get::<Tileset>(&Tileset::asset_name(name)).map(|tileset| record(&*tileset)));
    let document = Document {
        format: FORMAT,
        version: VERSION,
        settings: record(&level.settings),
        width: level.size().width,
        height: level.size().height,
        terrain: (0..level.size().height).map(row).collect(),
        glyphs: game.all_materials().iter().map(glyph).collect(),
        layers: level.layers.iter().map(layer).collect(),
        tilesets: tilesets.into_iter().map(tileset).collect(),
        entities: Entities(level),
        game: record(game),
    };
    let mut text = serde_json::to_vec(&document).expect("every key is text, and memory takes any write");
    text.push(b'\n');
    text
}

fn layer(layer: &Layer) -> JsonLayer<'_> {
    let tile = |Tile { tileset, index, flips }: &Tile| {
        json!({
            "tileset": tileset, "index": index,
            "flip_x": flips.horizontal, "flip_y": flips.vertical, "flip_diagonal": flips.diagonal,
        })
    };
    JsonLayer {
        settings: record(&layer.settings),
        width: layer.grid().size().width,
        height: layer.grid().size().height,
        stacks: layer.stacks().iter().map(|stack| stack.tiles().iter().map(tile).collect()).collect(),
        cells: Cells(layer),
    }
}

fn entity(id: &EntityId, entity: &Entity) -> serde_json::Value {
    match entity.fields() {
        Some(own) => json!({"id": id, "type": entity.type_name(), "fields": fields(own)}),
        None => json!({"id": id, "type": entity.type_name(), "text": entity.kept_text()}),
    }
}

fn record(record: &impl FieldType) -> serde_json::Value {
    value(&record.to_value())
}

fn fields(fields: &Fields) -> serde_json::Value {
    fields.iter().map(|(name, field)| (&**name, value(field))).collect()
}

fn value(field: &Value) -> serde_json::Value {
    match field {
        Value::Absent => json!(null),
        Value::Flag(flag) => json!(flag),
        Value::Whole(whole) => json!(whole),
        Value::Number(number) => json!(number),
        Value::Text(text) | Value::Choice(text) => json!(text),
        Value::Colour(colour) => json!(colour.to_string()),
        Value::Cell(cell) => json!(cell),
        Value::Point(point) => json!(point),
        Value::Columns(columns) => json!(columns),
        Value::Size(size) => json!(size),
        Value::Pair(pair) => json!(pair),
        Value::Reference(id) => json!(id),
        Value::List(items) => items.iter().map(value).collect(),
        Value::Table(entries) => entries.iter().map(|(name, entry)| (&**name, value(entry))).collect(),
        Value::Record(inner) => fields(inner),
    }
}
