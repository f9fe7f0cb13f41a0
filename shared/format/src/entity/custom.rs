//! Entity types that a game declares, and the catalogue that joins them to the built-in ones.

use std::sync::Arc;

use super::built_in::{self, Start, Switch};
use crate::{
    Colour, Name, Pair, choice, record,
    schema::{Bounds, Field, Kind, Meaning, Record, Schema, Table, Value, admit_identifier},
};

choice! {
    /// The kinds of field that a game's own entity types can have.
    pub enum CustomKind {
        /// A decimal number.
        Number,
        /// A text.
        Text,
        /// `true` or `false`.
        Flag,
        /// One of the field's `choices`.
        Choice,
        /// A colour.
        Colour,
        /// A position in the level, or none.
        Point,
        /// Another entity of the level, or none.
        Reference,
    }

    /// What an entity of a game's own type does to a player who touches it.
    pub enum Effect {
        /// Nothing.
        Nothing,
        /// It is picked up, and counted with the crystals.
        Collect,
        /// It takes `amount` of the player's life.
        Hurt,
        /// It gives back `amount` of life and is used up. A player with full life leaves it.
        Heal,
        /// It throws the player up by `bounce_height`.
        Bounce,
        /// It turns on its `wires`, which stay on.
        Signal,
    }
}

record! {
    /// One field of an entity type that the game declares.
    pub struct CustomField {
        /// Its name in level files.
        name: Name => meaning(Meaning::Identifier),
        /// The values that it takes.
        kind: CustomKind,
        /// What it is for, shown as a tooltip.
        doc: Name = "".into(),
        /// Its value when a level leaves it out. A choice or a colour is written as a text.
        default: Option<Value> = None,
        /// The least value of a number.
        min: Option<f64> = None,
        /// The greatest value of a number.
        max: Option<f64> = None,
        /// The names that a choice offers.
        choices: Vec<Name> = Vec::new() => meaning(Meaning::Identifier),
    }

    /// An entity type that the game declares. Its entities also have `at` and `properties`, and `wires` if it signals.
    pub struct CustomType {
        /// What it is for, shown as a tooltip.
        doc: Name = "".into(),
        /// Its picture, among the game's assets.
        icon: Option<Name> = None => meaning(Meaning::Image),
        /// Whether the game leaves it undrawn, as a marker or an area that only the editor shows.
        unseen: bool = false,
        /// Its width and height.
        size: Pair = Pair::new(1.0, 1.0) => within(0.001..=16_384.0, "tiles"),
        /// What it does to a player who touches it.
        effect: Effect = Effect::Nothing,
        /// The share of the player's life that it takes or gives back.
        amount: f64 = 0.2 => within(0.0..=1.0, ""),
        /// How high it bounces the player.
        bounce_height: f64 = 5.0 => within(0.5..=128.0, "tiles"),
        /// Its own fields.
        fields: Vec<CustomField> = Vec::new(),
    }
}

impl CustomField {
    fn describe(&self) -> Result<Field, String> {
        let kind = match self.kind {
            CustomKind::Number => {
                let (min, max) = (self.min.unwrap_or(Bounds::WIDE.min), self.max.unwrap_or(Bounds::WIDE.max));
                if min > max {
                    return Err("`min` is greater than `max`".into());
                }
                Kind::Number(Bounds { min, max, unit: "" })
            }
            CustomKind::Text => Kind::Text(Meaning::Free),
            CustomKind::Flag => Kind::Flag,
            CustomKind::Choice if self.choices.is_empty() => return Err("a choice needs `choices`".into()),
            CustomKind::Choice => Kind::Choice(self.choices.clone()),
            CustomKind::Colour => Kind::Colour,
            CustomKind::Point => Kind::Optional(Box::new(Kind::Point)),
            CustomKind::Reference => Kind::Optional(Box::new(Kind::Reference)),
        };
        let default = match (&kind, &self.default) {
            (_, None) => kind.blank(),
            (Kind::Number(_), Some(Value::Whole(whole))) => Value::Number(*whole as f64),
            (Kind::Choice(_), Some(Value::Text(name))) => Value::Choice(name.clone()),
            (Kind::Colour, Some(Value::Text(text))) => {
                Value::Colour(text.parse::<Colour>().map_err(|e| e.to_string())?)
            }
            (_, Some(value)) => value.clone(),
        };
        kind.admit(&default).map_err(|cause| format!("its default: {cause}"))?;
        Ok(Field { name: self.name.clone(), doc: self.doc.clone(), kind, default: Some(default) })
    }
}

impl CustomType {
    /// The schema of this type under `name`, or why it cannot have one.
    pub fn describe(&self, name: &Name) -> Result<Schema, String> {
        admit_identifier(name)?;
        if built_in::built_in_schema(name).is_some() {
            return Err(format!("`{name}` is a built-in entity type"));
        }
        let at = Field { name: "at".into(), doc: "Its top-left corner.".into(), kind: Kind::Point, default: None };
        let mut fields = vec![at];
        fields.extend(Switch::schema().field("wires").filter(|_| self.effect == Effect::Signal).cloned());
        fields.extend(Start::schema().field("properties").cloned());
        for field in &self.fields {
            if fields.iter().any(|other| other.name == field.name) {
                return Err(format!("`{name}` already has a field `{}`", field.name));
            }
            let field = field.describe().map_err(|cause| format!("field `{}` of `{name}`: {cause}", field.name))?;
            fields.insert(fields.len() - 1, field);
        }
        Ok(Schema { name: name.clone(), doc: self.doc.clone(), fields })
    }
}

/// Every entity type of one game: the built-in ones, then its own.
#[derive(Clone, Debug, PartialEq)]
pub struct EntityTypes(Vec<Arc<Schema>>);

impl EntityTypes {
    /// Reading a game refuses a type that has no schema, so none is left out in practice.
    pub(crate) fn with(custom: &Table<CustomType>) -> Self {
        let custom = custom.iter().filter_map(|(name, declared)| declared.describe(name).ok()).map(Arc::new);
        Self(built_in::schemas().cloned().chain(custom).collect())
    }

    /// The type of that name.
    pub fn get(&self, name: &str) -> Option<&Arc<Schema>> {
        self.0.iter().find(|schema| &*schema.name == name)
    }

    /// All of them, in the order of a palette.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Schema>> {
        self.0.iter()
    }
}
