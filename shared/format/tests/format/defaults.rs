//! Files leave out what has its default, so no default may ever change. `frozen/defaults.txt` pins each of them.

use std::collections::BTreeSet;

use ledge_format::{
    Game, LevelSettings,
    art::{LayerSettings, Tileset},
    schema::{Kind, Record, Schema, Value},
    text::value_text,
};

/// A line for each plain value within `value`.
fn spell(path: &str, value: &Value, lines: &mut BTreeSet<String>) {
    let within = |(name, value)| spell(&format!("{path}.{name}"), value, lines);
    match value {
        Value::Record(fields) => fields.iter().for_each(within),
        Value::Table(entries) if !entries.is_empty() => entries.iter().for_each(within),
        _ => _ = lines.insert(format!("{path} = {}", value_text(value))),
    }
}

/// The defaults of `schema`, and of each record within it under that record's own name.
fn add_defaults(schema: &Schema, lines: &mut BTreeSet<String>) {
    for field in &schema.fields {
        let mut kind = &field.kind;
        while let Kind::Optional(inner) | Kind::List(inner) | Kind::Table(inner) = kind {
            kind = inner;
        }
        if let Kind::Record(inner) = kind {
            add_defaults(inner, lines);
        }
        let is_spelled_already =
            |default: &&Value| matches!(kind, Kind::Record(inner) if **default == Value::Record(inner.blank()));
        if let Some(default) = field.default.as_ref().filter(|default| !is_spelled_already(default)) {
            spell(&format!("{}.{}", schema.name, field.name), default, lines);
        }
    }
}

#[test]
fn every_default_is_pinned_and_none_has_changed() {
    let (mut lines, types) = (BTreeSet::new(), Game::default().all_entity_types());
    let files = [Game::schema(), LevelSettings::schema(), LayerSettings::schema(), Tileset::schema()];
    files.into_iter().chain(types.iter()).for_each(|schema| add_defaults(schema, &mut lines));
    let pinned = include_str!("../frozen/defaults.txt").lines().filter(|line| !line.starts_with("//"));
    let pinned: BTreeSet<_> = pinned.map(String::from).collect();
    let only_in = |one: &BTreeSet<String>, other| one.difference(other).cloned().collect::<Vec<_>>().join("\n");
    let (changed, new) = (only_in(&pinned, &lines), only_in(&lines, &pinned));
    assert!(changed.is_empty(), "stored files rely on these defaults:\n{changed}");
    assert!(new.is_empty(), "add these lines to frozen/defaults.txt:\n{new}");
}
