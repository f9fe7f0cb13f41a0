//! Levels as JSON, and the schema that describes them.

use std::{fs, path::Path};

use ledge_convert::{level_json, level_schema};
use ledge_format::Game;
use ledge_project::{Project, load_level};
use serde_json::{Value, json};

/// Whether `value` follows `schema`, by the keywords that the generated one uses, but for `pattern`.
fn follows(value: &Value, schema: &Value, root: &Value) -> bool {
    let each = |keyword: &str| schema[keyword].as_array().into_iter().flatten();
    let fitting = |keyword| each(keyword).filter(|choice| follows(value, choice, root)).count();
    let is_of_type = match schema["type"].as_str() {
        Some("object") => value.is_object(),
        Some("array") => {
            value.as_array().is_some_and(|items| items.iter().all(|it| follows(it, &schema["items"], root)))
        }
        Some("string") => value.is_string(),
        Some("integer") => value.is_i64(),
        Some("number") => value.is_number(),
        Some("boolean") => value.is_boolean(),
        Some(_) => value.is_null(),
        None => true,
    };
    // Stricter than the schema: a key that it does not describe would be one that it forgot.
    let is_described = |(key, field): (&String, &Value)| {
        schema["properties"].get(key).or(schema.get("additionalProperties")).is_some_and(|it| follows(field, it, root))
    };
    is_of_type
        && (schema["type"] != "object" || value.as_object().into_iter().flatten().all(is_described))
        && each("required").filter_map(Value::as_str).all(|key| value.get(key).is_some())
        && schema["$ref"].as_str().is_none_or(|to| root.pointer(&to[1..]).is_some_and(|it| follows(value, it, root)))
        && schema.get("const").is_none_or(|only| only == value)
        && (schema.get("enum").is_none() || each("enum").any(|choice| choice == value))
        && schema["minimum"].as_f64().is_none_or(|least| value.as_f64() >= Some(least))
        && schema["maximum"].as_f64().is_none_or(|most| value.as_f64() <= Some(most))
        && (schema.get("anyOf").is_none() || fitting("anyOf") > 0)
        && (schema.get("oneOf").is_none() || fitting("oneOf") == 1)
}

/// The JSON of a level, by its path within the checkout, and its game's schema.
fn exported(path: &str) -> (Value, Value) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    let project = Project::of_level(&file);
    let game = project.load_game().expect("the game can be read");
    let text = level_json(&load_level(&file, &game).expect("the level can be read"), &game, &project.assets());
    (serde_json::from_slice(&text).expect("it is JSON"), level_schema(&game))
}

const EVERYTHING: &str = "shared/format/tests/frozen/v1/levels/everything.ron";

#[test]
fn exports_follow_their_schema() {
    for path in [EVERYTHING, "levels/01-first-steps.ron"] {
        let (mut level, schema) = exported(path);
        assert!(follows(&level, &schema, &schema), "{path}");
        level["entities"][0]["fields"]["at"] = json!([1, 2]);
        assert!(!follows(&level, &schema, &schema));
    }
}

#[test]
fn defaults_tiles_and_unknown_entities_are_all_written() {
    let (level, _) = exported(EVERYTHING);
    let entities = level["entities"].as_array().unwrap();
    let of_type = |name: &str| entities.iter().find(|entity| entity["type"] == name).unwrap();
    assert_eq!(of_type("Mover")["fields"]["path"], json!([{"x": 17, "y": 0}, {"x": 17, "y": 2}]));
    assert_eq!(of_type("Mover")["fields"]["needs"], "Any");
    assert!(of_type("Teleporter")["text"].as_str().unwrap().starts_with("Teleporter("));
    assert_eq!(level["glyphs"]["/"], json!({"material": "solid", "shape": "Rise"}));

    let layer = &level["layers"][0];
    let stack_in = |cell: &Value| layer["stacks"][cell.as_u64().unwrap() as usize].as_array().unwrap().len();
    assert_eq!(layer["cells"].as_array().unwrap().iter().map(stack_in).sum::<usize>(), 7);
    assert!(level["tilesets"]["moss"]["image"].is_string());
}

#[test]
fn the_schema_in_the_manual_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/level.schema.json");
    let text = format!("{:#}\n", level_schema(&Game::default()));
    if std::env::var_os("LEDGE_UPDATE_DOCS").is_some() {
        fs::write(path, &text).unwrap();
    }
    assert!(fs::read_to_string(path).is_ok_and(|stored| stored == text), "run `LEDGE_UPDATE_DOCS=1 ./dev test`");
}
