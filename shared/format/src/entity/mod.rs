//! The things that stand in a level: an open set of types, each described by a schema.

mod built_in;
mod custom;
mod doorways;
mod id;
mod wires;

use serde::{Deserialize, Serialize};

pub(crate) use built_in::built_in_schema;
pub use built_in::{
    Behaviour, CameraZone, Checkpoint, Crystal, Door, Entrance, Exit, Facing, Framing, Key, Light, Monster, Mover,
    Needs, Plate, Prop, Sign, Spawner, Spring, Start, Switch, Trigger, View,
};
pub use custom::{CustomField, CustomKind, CustomType, Effect, EntityTypes};
pub use id::EntityId;
pub use wires::Wiring;

use crate::{
    Cell, Game, Name, Pair, Point, limits,
    schema::{Fields, Value},
    text::unknown_entity,
};

/// A level's entities in the order of their ids. Cloning is cheap, and `diff` between two snapshots
/// costs only what changed.
pub type Entities = imbl::OrdMap<EntityId, Entity>;

/// One thing in a level. Cloning is cheap.
///
/// Build one of a built-in type from its struct, as in `Entity::from(Spring { .. })`, and read it
/// with [`Entity::view`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entity {
    type_name: Name,
    body: Body,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Body {
    Fields(Fields),
    /// The whole entity as its file wrote it.
    Text(Name),
}

impl Entity {
    /// An entity whose `fields` follow the schema of the type of that name.
    pub fn new(type_name: Name, fields: Fields) -> Self {
        Self { type_name, body: Body::Fields(fields) }
    }

    pub(crate) fn kept_as_text(type_name: &str, text: &str) -> Self {
        Self { type_name: type_name.into(), body: Body::Text(text.into()) }
    }

    /// The name of its type.
    pub fn type_name(&self) -> &Name {
        &self.type_name
    }

    /// Whether play goes the same with it as without.
    pub fn is_scenery(&self) -> bool {
        matches!(&*self.type_name, "Light" | "Prop" | "CameraZone")
    }

    /// The most monsters that it has out at once, which is 0 unless it is a spawner.
    pub(crate) fn brood_limit(&self) -> u64 {
        match self.fields().filter(|_| &*self.type_name == "Spawner").and_then(|fields| fields.get("limit")) {
            Some(Value::Whole(limit)) => limit.unsigned_abs(),
            _ => 0,
        }
    }

    /// It as a typed struct.
    pub fn view(&self) -> View {
        self.fields().map_or(View::Unknown, |fields| View::of(&self.type_name, fields))
    }

    /// Its fields, unless it is kept as text.
    pub fn fields(&self) -> Option<&Fields> {
        match &self.body {
            Body::Fields(fields) => Some(fields),
            Body::Text(_) => None,
        }
    }

    /// The same, to change.
    pub fn fields_mut(&mut self) -> Option<&mut Fields> {
        match &mut self.body {
            Body::Fields(fields) => Some(fields),
            Body::Text(_) => None,
        }
    }

    /// Its text, if its type is unknown or it does not fit the type that the game declares.
    pub fn kept_text(&self) -> Option<&str> {
        match &self.body {
            Body::Fields(_) => None,
            Body::Text(text) => Some(text),
        }
    }

    /// Its top-left corner. Only an entity kept as text can lack one.
    pub fn position(&self) -> Option<Point> {
        match &self.body {
            Body::Fields(fields) => match fields.get("at")? {
                Value::Cell(cell) => Some(cell.corner()),
                Value::Point(point) => Some(*point),
                _ => None,
            },
            Body::Text(text) => unknown_entity::position(text),
        }
    }

    /// The width and height that it takes up from its [position](Self::position), in tiles.
    pub fn extent(&self, game: &Game) -> Pair {
        let one_cell = Pair::new(1.0, 1.0);
        // It is asked of every entity after a large edit, so it reads one field and not a whole view.
        let Some(fields) = self.fields() else { return one_cell };
        match (&*self.type_name, fields.get("size")) {
            ("Door", _) if let Some(Value::Whole(height)) = fields.get("height") => Pair::new(1.0, *height as f64),
            ("Plate", _) if let Some(Value::Whole(width)) = fields.get("width") => Pair::new(*width as f64, 1.0),
            ("Mover" | "Trigger" | "CameraZone", Some(Value::Size(size))) => {
                Pair::new(size.width.into(), size.height.into())
            }
            ("Prop", Some(Value::Pair(size))) => *size,
            _ => game.entity_types.get(&self.type_name).map_or(one_cell, |declared| declared.size),
        }
    }

    /// Each of its places: its position, the points of its path and the ends of its range.
    pub fn places(&self) -> Vec<Point> {
        let places = std::cell::RefCell::new(Vec::new());
        let _ = self.with_places(|place| {
            places.borrow_mut().push(place);
            place
        });
        places.take()
    }

    /// It moved by whole cells, together with its range, its path and its other places.
    #[must_use]
    pub fn translated(&self, dx: i32, dy: i32) -> Self {
        self.with_places(|place| Point::new(place.x + f64::from(dx), place.y + f64::from(dy)))
    }

    /// It with each of its places sent through `move_place`: its position, the points of its path
    /// and the ends of its range. A cell goes in as its top-left corner.
    #[must_use]
    pub fn with_places(&self, move_place: impl Fn(Point) -> Point) -> Self {
        let limit = f64::from(limits::COORDINATE);
        let move_place = |place| {
            let moved: Point = move_place(place);
            // Adding to a decimal leaves noise in its last bits, which would end up in the file.
            let tidy = |number: f64| ((number * 1e9).round() / 1e9).clamp(-limit, limit);
            if moved == place { place } else { Point::new(tidy(moved.x), tidy(moved.y)) }
        };
        let row = self.position().unwrap_or_default().cell().y;
        let mut moved = self.clone();
        match &mut moved.body {
            Body::Fields(fields) => fields.iter_mut().for_each(|(_, value)| move_value(value, row, &move_place)),
            Body::Text(text) => *text = unknown_entity::moved(text, move_place).into(),
        }
        moved
    }
}

fn move_value(value: &mut Value, row: i32, move_place: &impl Fn(Point) -> Point) {
    let move_cell = |cell: Cell| move_place(cell.corner()).cell();
    match value {
        Value::Cell(cell) => *cell = move_cell(*cell),
        Value::Point(point) => *point = move_place(*point),
        Value::Columns(run) => {
            let [a, b] = [run.first, run.last].map(|x| move_cell(Cell::new(x, row)).x);
            (run.first, run.last) = (a.min(b), a.max(b));
        }
        Value::List(items) => items.iter_mut().for_each(|item| move_value(item, row, move_place)),
        _ => {}
    }
}
