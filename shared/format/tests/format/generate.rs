//! Random levels and edits for the property tests. Entities come from their schemas, so a new type
//! or field is covered with no change here.

use ledge_format::{
    Cell, Colour, Columns, Edit, Entity, Game, Glyph, Level, LevelSettings, Pair, Point, Size,
    art::{Flips, LayerSettings, Stack, Tile},
    edit::{Lines, Splice, Surface},
    schema::{Bounds, Fields, Kind, Record, Schema, Value},
};
use proptest::{collection, prelude::*, sample::select, strategy::Union, test_runner::RngSeed};

pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(300) }
}

const TEXT: &str = "[a-z \"'\\\\/*\n\r\t\u{1b}é\u{301}猫]{0,6}";

fn value(kind: &Kind) -> BoxedStrategy<Value> {
    let two = |bounds: &Bounds| (bounds.min..=bounds.max, bounds.min..=bounds.max);
    let place = two(&Bounds::COORDINATE);
    match kind {
        Kind::Flag => any::<bool>().prop_map(Value::Flag).boxed(),
        Kind::Whole(bounds) => (bounds.min as i64..=bounds.max as i64).prop_map(Value::Whole).boxed(),
        Kind::Number(bounds) => (bounds.min..=bounds.max).prop_map(Value::Number).boxed(),
        Kind::Text(_) => TEXT.prop_map(|text| Value::Text(text.into())).boxed(),
        Kind::Reference => TEXT.prop_map(|text| Value::Reference(text.as_str().into())).boxed(),
        Kind::Choice(names) => select(names.clone()).prop_map(Value::Choice).boxed(),
        Kind::Colour => any::<[u8; 4]>().prop_map(|rgba| Value::Colour(Colour(rgba))).boxed(),
        Kind::Cell => place.prop_map(|(x, y)| Value::Cell(Cell::new(x as i32, y as i32))).boxed(),
        Kind::Point => place.prop_map(|(x, y)| Value::Point(Point { x, y })).boxed(),
        Kind::Columns => place.prop_map(|(a, b)| Value::Columns(Columns { first: a as i32, last: b as i32 })).boxed(),
        Kind::Size(bounds) => two(bounds).prop_map(|(x, y)| Value::Size(Size::new(x as i32, y as i32))).boxed(),
        Kind::Pair(bounds) => two(bounds).prop_map(|(x, y)| Value::Pair(Pair { x, y })).boxed(),
        Kind::Property => prop_oneof![
            value(&Kind::Flag),
            any::<i64>().prop_map(Value::Whole),
            prop::num::f64::NORMAL.prop_map(Value::Number),
            value(&Kind::Number(Bounds::WIDE)),
            TEXT.prop_map(|text| Value::Text(text.into())),
        ]
        .boxed(),
        Kind::Optional(inner) => prop_oneof![Just(Value::Absent), value(inner)].boxed(),
        Kind::List(inner) => collection::vec(value(inner), 0..3).prop_map(Value::List).boxed(),
        Kind::Table(inner) => {
            collection::btree_map(TEXT.prop_map(Into::into), value(inner), 0..3).prop_map(Value::Table).boxed()
        }
        Kind::Record(schema) => fields(schema).prop_map(Value::Record).boxed(),
    }
}

fn fields(schema: &Schema) -> impl Strategy<Value = Fields> + use<> {
    let each = schema.fields.iter().map(|field| {
        let values = field.default.clone().map(|default| Just(default).boxed()).into_iter().chain([value(&field.kind)]);
        (Just(field.name.clone()), Union::new(values))
    });
    each.collect::<Vec<_>>().prop_map(Fields::from_iter)
}

pub fn record<R: Record + std::fmt::Debug>() -> impl Strategy<Value = R> {
    fields(R::schema()).prop_map(|fields| R::from_fields(&fields).expect("the fields follow the schema"))
}

fn entity() -> impl Strategy<Value = Entity> {
    let of_type = |schema: &Schema| {
        (Just(schema.name.clone()), fields(schema)).prop_map(|(name, fields)| Entity::new(name, fields))
    };
    Union::new(Game::default().all_entity_types().iter().map(|schema| of_type(schema)).collect::<Vec<_>>())
}

fn stack() -> impl Strategy<Value = Stack> {
    let tile = (select(&["a", "höhle-2"]), 0..4_u32, any::<[bool; 3]>()).prop_map(
        |(tileset, index, [horizontal, vertical, diagonal])| Tile {
            tileset: tileset.into(),
            index,
            flips: Flips { horizontal, vertical, diagonal },
        },
    );
    collection::vec(tile, 0..3).prop_map(Stack::from_iter)
}

/// Sizes and cells span more than one chunk.
fn size() -> impl Strategy<Value = Size> {
    (1..70, 1..40).prop_map(|(width, height)| Size { width, height })
}

fn cells<T: Clone + std::fmt::Debug>(value: impl Strategy<Value = T>) -> impl Strategy<Value = Vec<(Cell, T)>> {
    let run =
        |(x, y, length, value): (i32, i32, i32, T)| (0..length).map(move |dx| (Cell::new(x + dx, y), value.clone()));
    collection::vec((-2..70, -1..40, 1..9, value), 0..30).prop_map(move |runs| runs.into_iter().flat_map(run).collect())
}

/// An edit that may well be refused, such as one to a layer that the level lacks.
pub fn edit() -> impl Strategy<Value = Edit> {
    let glyphs: Vec<Glyph> = Game::default().all_materials().iter().map(|material| material.glyph).collect();
    let surface = prop_oneof![Just(Surface::Terrain), (0..2_usize).prop_map(Surface::Layer)];
    let splice = (select(&[Lines::Rows, Lines::Columns]), 0..30_u16, 0..9_u16, 0..40_u16);
    let layer_settings = || {
        (record::<LayerSettings>(), any::<bool>())
            .prop_map(|(settings, named)| LayerSettings { tileset: named.then(|| "a".into()), ..settings })
    };
    prop_oneof![
        3 => cells(select(glyphs)).prop_map(|cells| Edit::Terrain(cells.into_iter().collect())),
        3 => (0..2_usize, cells(stack())).prop_map(|(layer, cells)| Edit::Tiles { layer, patch: cells.into_iter().collect() }),
        4 => ("[ab\"é]{0,2}", prop::option::weighted(0.8, entity())).prop_map(|(id, entity)| Edit::Entity { id: id.as_str().into(), entity }),
        1 => record::<LevelSettings>().prop_map(Edit::Settings),
        2 => (surface, splice).prop_map(|(surface, (lines, at, remove, insert))| Edit::Splice { surface, splice: Splice { lines, at, remove, insert } }),
        3 => (0..2_usize, layer_settings(), size()).prop_map(|(layer, settings, size)| Edit::AddLayer { layer, settings, size }),
        1 => (0..3_usize).prop_map(|layer| Edit::RemoveLayer { layer }),
        1 => (0..3_usize, 0..3_usize).prop_map(|(from, to)| Edit::MoveLayer { from, to }),
        1 => (0..2_usize, layer_settings()).prop_map(|(layer, settings)| Edit::LayerSettings { layer, settings }),
    ]
}

pub fn level() -> impl Strategy<Value = Level> {
    (size(), collection::vec(edit(), 0..25)).prop_map(|(size, edits)| {
        let mut level = Level::new(size);
        edits.iter().for_each(|edit| drop(level.apply(edit)));
        level
    })
}
