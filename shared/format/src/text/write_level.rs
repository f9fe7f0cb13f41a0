//! Writes a level in the canonical form: one row or entity to a line.

use super::{
    Comments, Step,
    layer_rows::LayerRows,
    quoted,
    rows::write_terrain_row,
    write_fields::{write_fields, write_version},
    writer::{Form, Items, Layout, Writer},
};
use crate::{
    Game, Level, LevelSettings,
    art::{Layer, LayerSettings},
    schema::Record,
};

pub(crate) fn write_level(level: &Level, game: &Game, memory: Vec<u8>) -> String {
    Writer::file(&level.comments, memory, |writer| {
        writer.push("Level");
        writer.brackets(["(", ")"], Layout::Lines, &level.comments, |items| {
            write_version(items);
            write_fields(items, Some(LevelSettings::schema()), &level.settings.to_fields(), None, Layout::Lines);
            write_rows(items, "terrain", level.size().height, |y, out| write_terrain_row(&level.terrain, y, out));
            if !level.layers.is_empty() || items.comments.items.contains_key(&Step::named("layers")) {
                write_list(items, "layers", ["[", "]"], |items| {
                    for (index, layer) in level.layers.iter().enumerate() {
                        items.item_with(&Step::Index(index), &layer.comments, Form::Brackets, |writer, comments| {
                            write_layer(writer, layer, comments);
                        });
                    }
                });
            }
            write_list(items, "entities", ["{", "}"], |items| write_entities(items, level, game));
        });
    })
}

fn write_list<'c>(items: &mut Items<'_, 'c>, name: &str, brackets: [&str; 2], fill: impl FnOnce(&mut Items<'_, 'c>)) {
    items.item(&Step::named(name), Form::Brackets, |writer, comments| {
        write!(writer, "{name}: ");
        writer.brackets(brackets, Layout::Lines, comments, fill);
    });
}

/// No glyph or tile needs an escape, so rows go straight into the output.
fn write_rows(items: &mut Items<'_, '_>, name: &str, count: i32, write_row: impl Fn(i32, &mut Vec<u8>)) {
    write_list(items, name, ["[", "]"], |items| {
        for y in 0..count {
            items.item(&Step::Index(y as usize), Form::Piece, |writer, _| {
                writer.push("\"");
                write_row(y, &mut writer.out);
                writer.push("\"");
            });
        }
    });
}

fn write_layer(writer: &mut Writer, layer: &Layer, comments: &Comments) {
    writer.push("Layer");
    writer.brackets(["(", ")"], Layout::Lines, comments, |items| {
        write_fields(items, Some(LayerSettings::schema()), &layer.settings.to_fields(), None, Layout::Lines);
        let rows = LayerRows::new(layer);
        write_rows(items, "rows", layer.grid().size().height, |y, out| rows.write(y, out));
    });
}

fn write_entities(items: &mut Items<'_, '_>, level: &Level, game: &Game) {
    let types = game.all_entity_types();
    for (id, entity) in &level.entities {
        let form = if entity.fields().is_some() { Form::Brackets } else { Form::Verbatim };
        items.item(&Step::named(id.as_str()), form, |writer, comments| {
            writer.push(&quoted(id.as_str()));
            writer.push(": ");
            writer.push(entity.kept_text().unwrap_or(entity.type_name()));
            if let Some(fields) = entity.fields() {
                let schema = types.get(entity.type_name()).map(|schema| &**schema);
                writer.brackets(["(", ")"], Layout::Inline, comments, |items| {
                    write_fields(items, schema, fields, None, Layout::Inline)
                });
            }
        });
    }
}
