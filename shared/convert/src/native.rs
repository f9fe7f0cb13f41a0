//! What an export adds to a Tiled map so that importing it gives the same level: the properties, and what they hold.

use std::path::{Component, Path};

use ledge_format::{
    Name,
    schema::{Fields, Kind, Meaning, Schema, Value},
};

/// On the map: the version of Ledge's formats. Every other property of Ledge's starts with this and a dot.
pub(crate) const VERSION: &str = "ledge";
/// On the map: the text of its `game.ron`.
pub(crate) const GAME: &str = "ledge.game";
/// On the map: the folder beside it that holds its images, each under its name among the assets.
pub(crate) const FOLDER: &str = "ledge.folder";
/// On the map: those names, one to a line.
pub(crate) const IMAGES: &str = "ledge.images";
/// On the map, a layer or a tileset: its settings, as Ledge writes them.
pub(crate) const SETTINGS: &str = "ledge.settings";
/// On a tileset: its name.
pub(crate) const TILESET: &str = "ledge.tileset";
/// On a layer: it is made from others, and not read back.
pub(crate) const BAKED: &str = "ledge.baked";
/// On a layer: its tiles are the terrain.
pub(crate) const TERRAIN: &str = "ledge.terrain";
/// On a tile: the terrain that it stands for.
pub(crate) const GLYPH: &str = "ledge.glyph";
/// On a layer: its tiles lie on top of those of the layer before, in the same cells.
pub(crate) const STACKED: &str = "ledge.stacked";
/// On a layer: its place in the level's list, its width and its height. On an object: its place, size and rotation, to
/// more digits than Tiled keeps.
pub(crate) const EXACT: &str = "ledge.exact";
/// On an object: the text of an entity whose type is unknown.
pub(crate) const TEXT: &str = "ledge.text";
/// Tables of the fields, and of the free properties, that Tiled would not keep as they are. An id is under `""`.
pub(crate) const ODD_FIELDS: &str = "ledge.fields";
pub(crate) const ODD_PROPERTIES: &str = "ledge.properties";

pub(crate) fn is_reserved(name: &str) -> bool {
    name == VERSION || name.starts_with("ledge.")
}

/// Whether a field of an entity of that type is its object's place or size, rather than a property.
pub(crate) fn is_geometry(type_name: &str, field: &str, kind: &Kind) -> bool {
    matches!((field, kind), ("at", _) | ("size", Kind::Size(_) | Kind::Pair(_)))
        || matches!(
            (type_name, field),
            ("Door", "height") | ("Plate", "width") | ("Prop", "rotation" | "flip_x" | "flip_y")
        )
}

/// Whether an image can lie under that name in any folder, on any system, and stay inside it.
pub(crate) fn is_safe_image_name(name: &str) -> bool {
    let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
    matches!(ending.as_deref(), Some("png" | "ase" | "aseprite"))
        && !name.contains(|c: char| c.is_control() || matches!(c, '\\' | ':'))
        && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

/// The normal and glow maps that may lie beside an image.
pub(crate) fn maps_beside(name: &str) -> impl Iterator<Item = String> {
    name.strip_suffix(".png").into_iter().flat_map(|stem| ["normal", "glow"].map(|kind| format!("{stem}.{kind}.png")))
}

/// Visits the name of each image in a record.
pub(crate) fn each_image(schema: &Schema, fields: &mut Fields, visit: &mut dyn FnMut(&mut Name)) {
    fn within(kind: &Kind, value: &mut Value, visit: &mut dyn FnMut(&mut Name)) {
        match (kind, value) {
            (Kind::Text(Meaning::Image), Value::Text(name)) => visit(name),
            (Kind::Optional(inner), value) => within(inner, value, visit),
            (Kind::List(inner), Value::List(items)) => items.iter_mut().for_each(|item| within(inner, item, visit)),
            (Kind::Table(inner), Value::Table(entries)) => {
                entries.values_mut().for_each(|entry| within(inner, entry, visit))
            }
            (Kind::Record(schema), Value::Record(fields)) => each_image(schema, fields, visit),
            _ => {}
        }
    }
    schema.fields.iter().zip(fields.iter_mut()).for_each(|(field, (_, value))| within(&field.kind, value, visit));
}
