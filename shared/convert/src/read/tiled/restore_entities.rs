//! The objects of an exported map whose classes are entity types, as those entities.

use ledge_format::{
    Cell, Entity, Game, Level, Pair, Point, Size,
    schema::{Field, Kind, Schema, Table, Value},
    text::{read_value, value_text},
};

use super::restore::{free_properties, numbers_of, odd_table, text_of, unless_changed};
use crate::{
    names::first_free,
    native,
    source::{Object, Outline},
};

/// Moves such objects into the level, and leaves the others to be guessed at.
pub(super) fn take_entities(objects: &mut Vec<Object>, game: &Game, level: &mut Level) -> Result<(), String> {
    let (types, mut others) = (game.all_entity_types(), Vec::new());
    for object in objects.drain(..) {
        let fault = |cause: String| format!("object {} ({:?}): {cause}", object.id, object.name);
        let odd = odd_table(&object.fields, native::ODD_FIELDS).map_err(fault)?;
        let entity = match (text_of(&object.fields, native::TEXT), types.get(&object.class)) {
            (Some(text), _) => kept_as_text(&object, text, game),
            (_, Some(schema)) => entity(&object, schema, &odd),
            _ => {
                others.push(object);
                continue;
            }
        };
        let unnamed = format!("{}-{}", object.class.to_lowercase(), object.id);
        let wanted = text_of(&odd, "").unwrap_or(if object.name.is_empty() { &unnamed } else { &object.name });
        // A copy that was made in Tiled has the name of its original.
        let wanted =
            if level.entities.contains_key(wanted) { format!("{wanted}-{}", object.id) } else { wanted.to_owned() };
        let id = first_free(&wanted, |id| !level.entities.contains_key(&**id));
        level.entities.insert(id.as_str().into(), entity.map_err(fault)?);
    }
    *objects = others;
    Ok(())
}

/// Its top left, its size and its rotation: as they were exported, unless they have been changed.
fn geometry(object: &Object) -> (Point, Pair, f64) {
    let (at, size, rotation) = (object.top_left(), object.size, object.rotation);
    let found = [at.x, at.y, size.x, size.y];
    let (exact, among) = (numbers_of(&object.fields, native::EXACT), found.iter().map(|number| number.abs()).sum());
    let [x, y, width, height] =
        std::array::from_fn(|nth| unless_changed(exact.get(nth).copied().unwrap_or(f64::MAX), found[nth], among));
    let turn = exact.get(4).copied().filter(|exact| unless_changed(exact % 360.0, rotation, 360.0) == exact % 360.0);
    (Point::new(x, y), Pair::new(width, height), turn.unwrap_or(rotation))
}

fn kept_as_text(object: &Object, text: &str, game: &Game) -> Result<Entity, String> {
    let alone = Level::parse(&format!("Level(version: 1, terrain: [\".\"], entities: {{\"\": {text}\n}})"), game);
    let entity = alone.map_err(|error| error.cause)?.entities.get("").cloned().ok_or("its text is no entity")?;
    let (from, (to, ..)) = (entity.position().unwrap_or_default(), geometry(object));
    Ok(entity.translated((to.x - from.x).round() as i32, (to.y - from.y).round() as i32))
}

fn entity(object: &Object, schema: &Schema, odd: &Table<Value>) -> Result<Entity, String> {
    let ((at, size, rotation), mut fields) = (geometry(object), schema.blank());
    let cells = |tiles: f64| (tiles.round() as i32).max(1);
    for (field, (name, slot)) in schema.fields.iter().zip(fields.iter_mut()) {
        let is_geometry = native::is_geometry(&schema.name, name, &field.kind);
        *slot = match (&**name, &field.kind) {
            ("properties", Kind::Table(_)) => {
                let mut free = object.fields.clone();
                free.retain(|name, _| schema.field(name).is_none());
                Value::Table(free_properties(&free)?)
            }
            _ if !is_geometry => match odd.get(name).or(object.fields.get(name)) {
                Some(value) => as_field(value, field)?,
                None => continue,
            },
            (_, Kind::Cell) if object.outline == Outline::Point => Value::Cell(at.cell()),
            (_, Kind::Cell) => Value::Cell(Cell::new(at.x.round() as i32, at.y.round() as i32)),
            (_, Kind::Point) => Value::Point(at),
            _ if object.outline == Outline::Point => continue,
            (_, Kind::Size(_)) => Value::Size(Size::new(cells(size.x), cells(size.y))),
            (_, Kind::Pair(_)) => Value::Pair(size),
            ("width", _) => Value::Whole(cells(size.x).into()),
            ("height", _) => Value::Whole(cells(size.y).into()),
            ("flip_x", _) => Value::Flag(object.picture.is_some_and(|picture| picture.flip_x)),
            ("flip_y", _) => Value::Flag(object.picture.is_some_and(|picture| picture.flip_y)),
            _ => Value::Number(rotation),
        };
    }
    schema.admit(&fields).map(|()| Entity::new(schema.name.clone(), fields))
}

/// A property as the value of a field. Whatever Tiled has no type for is a text, as a level writes it.
fn as_field(value: &Value, field: &Field) -> Result<Value, String> {
    let inner = if let Kind::Optional(inner) = &field.kind { inner } else { &field.kind };
    let text = match (value, inner) {
        (Value::Text(_), Kind::Text(_)) if !native::is_reserved(&field.name) => return Ok(value.clone()),
        (Value::Text(id), Kind::Reference) => return Ok(Value::Reference((**id).into())),
        (Value::Text(text), _) => text.to_string(),
        (other, _) => value_text(other),
    };
    read_value(&text, &field.kind).map_err(|error| format!("`{}`: {}", field.name, error.cause))
}
