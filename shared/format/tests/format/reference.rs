//! `docs/reference.md` is generated from the schemas, so that it cannot drift from them.

use std::{collections::VecDeque, fmt::Write, fs, sync::Arc};

use ledge_format::{
    Game, LevelSettings,
    art::{LayerSettings, Tileset},
    schema::{Field, Kind, Record, Schema, Value},
    text::value_text,
};

const INTRODUCTION: &str = "# Reference: every field

Generated from the types in `ledge-format` by `LEDGE_UPDATE_DOCS=1 ./dev test`. [The file formats](format.md) shows how
these records are written. A field with no default must be stated.
";

fn link(schema: &Schema) -> String {
    format!("[{}](#{})", schema.name, schema.name.to_lowercase())
}

/// What a field takes. Records within it are added to `pending`.
fn values(kind: &Kind, pending: &mut VecDeque<Arc<Schema>>) -> String {
    match kind {
        Kind::Optional(inner) => values(inner, pending),
        Kind::List(inner) => format!("a list, each {}", values(inner, pending)),
        Kind::Table(inner) => format!("a table by name, each {}", values(inner, pending)),
        Kind::Record(schema) => {
            pending.push_back(schema.clone());
            link(schema)
        }
        Kind::Whole(bounds) | Kind::Number(bounds) | Kind::Size(bounds) | Kind::Pair(bounds) => {
            format!("{}, {} to {} {}", kind.describe(), bounds.min, bounds.max, bounds.unit).trim_end().into()
        }
        _ => kind.describe(),
    }
}

fn default(field: &Field) -> String {
    match &field.default {
        None => String::new(),
        Some(Value::Absent) => "none".into(),
        Some(Value::Record(_)) => "its defaults".into(),
        Some(Value::Table(entries)) if !entries.is_empty() => {
            format!("`{}`", entries.keys().cloned().collect::<Vec<_>>().join("`, `"))
        }
        Some(value) => format!("`{}`", value_text(value)),
    }
}

fn section(page: &mut String, heading: &str, roots: impl IntoIterator<Item = Arc<Schema>>) -> std::fmt::Result {
    writeln!(page, "\n## {heading}")?;
    let mut pending: VecDeque<_> = roots.into_iter().collect();
    while let Some(schema) = pending.pop_front() {
        if page.contains(&format!("### {}\n", schema.name)) {
            continue;
        }
        writeln!(
            page,
            "\n### {}\n\n{}\n\n| Field | Values | Default | Meaning |\n|---|---|---|---|",
            schema.name, schema.doc
        )?;
        for field in &schema.fields {
            writeln!(
                page,
                "| `{}` | {} | {} | {} |",
                field.name,
                values(&field.kind, &mut pending),
                default(field),
                field.doc
            )?;
        }
    }
    Ok(())
}

#[test]
fn the_reference_page_is_current() {
    let mut page = INTRODUCTION.to_owned();
    section(&mut page, "A level", [LevelSettings::schema().clone(), LayerSettings::schema().clone()]).unwrap();
    section(&mut page, "Entities", Game::default().all_entity_types().iter().cloned()).unwrap();
    section(&mut page, "`game.ron`", [Game::schema().clone()]).unwrap();
    section(&mut page, "`assets/tilesets/NAME.ron`", [Tileset::schema().clone()]).unwrap();

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference.md");
    if std::env::var_os("LEDGE_UPDATE_DOCS").is_some() {
        fs::write(path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).is_ok_and(|stored| stored == page), "run `LEDGE_UPDATE_DOCS=1 ./dev test`");
}
