//! The JSON Schema of an exported level, from the same descriptions as everything else.

use ledge_format::{
    Game, LevelSettings, Shape, VERSION,
    art::{LayerSettings, Tileset},
    schema::{Bounds, FieldType, Kind, Schema},
};
use serde_json::{Map, Value, json};

/// The records that have been referred to, by name.
#[derive(Default)]
struct Definitions(Map<String, Value>);

/// An object that has all these keys. A later version may add others.
fn object<'a>(properties: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let properties: Map<_, _> = properties.into_iter().map(|(name, schema)| (name.to_owned(), schema)).collect();
    json!({"type": "object", "required": properties.keys().collect::<Vec<_>>(), "properties": properties})
}

fn described(mut schema: Value, description: &str) -> Value {
    schema["description"] = description.into();
    schema
}

fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

fn table(entries: Value) -> Value {
    json!({"type": "object", "additionalProperties": entries})
}

fn or_null(schema: Value) -> Value {
    json!({"anyOf": [schema, {"type": "null"}]})
}

fn plain(name: &str) -> Value {
    json!({"type": name})
}

impl Definitions {
    fn of<T: FieldType>(&mut self) -> Value {
        self.kind(&T::kind())
    }

    fn kind(&mut self, kind: &Kind) -> Value {
        let number = |name: &str, bounds: &Bounds| json!({"type": name, "minimum": bounds.min, "maximum": bounds.max});
        let two = |names: [&str; 2], name, bounds| object(names.map(|part| (part, number(name, bounds))));
        match kind {
            Kind::Flag => plain("boolean"),
            Kind::Whole(bounds) => number("integer", bounds),
            Kind::Number(bounds) => number("number", bounds),
            Kind::Text(_) | Kind::Reference => plain("string"),
            Kind::Choice(names) => json!({"type": "string", "enum": names}),
            Kind::Colour => json!({"type": "string", "pattern": "^#([0-9a-f]{6}|[0-9a-f]{8})$"}),
            Kind::Cell => two(["x", "y"], "integer", &Bounds::COORDINATE),
            Kind::Point => two(["x", "y"], "number", &Bounds::COORDINATE),
            Kind::Columns => two(["first", "last"], "integer", &Bounds::COORDINATE),
            Kind::Size(bounds) => two(["width", "height"], "integer", bounds),
            Kind::Pair(bounds) => two(["x", "y"], "number", bounds),
            Kind::Property => json!({"anyOf": [plain("boolean"), plain("number"), plain("string")]}),
            Kind::Optional(inner) => or_null(self.kind(inner)),
            Kind::List(inner) => list(self.kind(inner)),
            Kind::Table(inner) => table(self.kind(inner)),
            Kind::Record(schema) => self.record(&schema.name, schema),
        }
    }

    fn record(&mut self, name: &str, schema: &Schema) -> Value {
        let fields = schema.fields.iter().map(|field| (&*field.name, described(self.kind(&field.kind), &field.doc)));
        let definition = described(object(fields), &schema.doc);
        self.0.insert(name.to_owned(), definition);
        json!({"$ref": format!("#/$defs/{name}")})
    }

    fn layer(&mut self) -> Value {
        let flips = ["flip_x", "flip_y", "flip_diagonal"].map(|flip| (flip, plain("boolean")));
        let tile = object([("tileset", plain("string")), ("index", plain("integer"))].into_iter().chain(flips));
        let stacks = "What a cell can hold: tiles from back to front. The first stack is empty. The diagonal flip \
                      swaps x and y, and comes before the others.";
        object([
            ("settings", self.of::<LayerSettings>()),
            ("width", plain("integer")),
            ("height", plain("integer")),
            ("stacks", described(list(list(tile)), stacks)),
            ("cells", described(list(plain("integer")), "An index into `stacks` for each cell, row by row.")),
        ])
    }

    fn entity(&mut self, game: &Game) -> Value {
        let with = |name: Value, body| object([("id", plain("string")), ("type", name), body]);
        let types = game.all_entity_types();
        // A game's own type may be named like one of the other records.
        let known = types.iter().map(|schema| {
            let fields = self.record(&format!("{}.fields", schema.name), schema);
            with(json!({"const": schema.name}), ("fields", fields))
        });
        let text = described(plain("string"), "The RON of an entity that fits none of the game's types.");
        json!({"oneOf": known.chain([with(plain("string"), ("text", text))]).collect::<Vec<_>>()})
    }
}

/// Describes what [`level_json`](super::level_json) writes for the levels of `game`, with its own entity types.
pub fn level_schema(game: &Game) -> Value {
    let mut known = Definitions::default();
    let glyph = object([("material", or_null(plain("string"))), ("shape", known.of::<Shape>())]);
    let glyphs = "What each glyph of `terrain` stands for: a key of `game.materials`, or null for air, and its form.";
    let tilesets = "The tilesets that the layers use, or null for a missing one. Images lie in the game's `assets/`.";
    let mut schema = object([
        ("format", json!({"const": super::FORMAT})),
        ("version", json!({"const": VERSION})),
        ("settings", known.of::<LevelSettings>()),
        ("width", plain("integer")),
        ("height", plain("integer")),
        ("terrain", described(list(plain("string")), "Rows from the top, with one glyph for each cell.")),
        ("glyphs", described(table(glyph), glyphs)),
        ("layers", described(list(known.layer()), "Art layers, the hindmost first on each side of the terrain.")),
        ("tilesets", described(table(or_null(known.of::<Tileset>())), tilesets)),
        ("entities", described(list(known.entity(game)), "In the order of their ids.")),
        ("game", known.of::<Game>()),
    ]);
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    schema["title"] = "Ledge level".into();
    schema["$defs"] = known.0.into();
    described(schema, "Positions are in tiles, from the top left, with y downwards.")
}
