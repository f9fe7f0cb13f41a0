//! The value of a field, whatever its kind.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{Cell, Colour, Columns, EntityId, Name, Pair, Point, Size};

/// Values by name, in the order of their names.
pub type Table<T> = BTreeMap<Name, T>;

/// Free properties: each a flag, a number or a text.
pub type Properties = Table<Value>;

/// The value of one field. Each case belongs to the [`Kind`](super::Kind) of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// An optional field with no value.
    Absent,
    /// `true` or `false`.
    Flag(bool),
    /// A whole number.
    Whole(i64),
    /// A decimal number.
    Number(f64),
    /// A text.
    Text(Name),
    /// One of a fixed set of names.
    Choice(Name),
    /// A colour.
    Colour(Colour),
    /// A cell of the level.
    Cell(Cell),
    /// A position in the level.
    Point(Point),
    /// A run of the level's columns.
    Columns(Columns),
    /// A whole width and height.
    Size(Size),
    /// Two decimals.
    Pair(Pair),
    /// Another entity of the level.
    Reference(EntityId),
    /// Values in order.
    List(Vec<Value>),
    /// Values by name.
    Table(Table<Value>),
    /// A record within a record.
    Record(Fields),
}

/// Every field of a record, defaults too, in the order of its schema. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fields(Arc<[(Name, Value)]>);

impl Fields {
    /// The value of the field of that name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(field, _)| &***field == name).map(|(_, value)| value)
    }

    /// The same, to change. The new value must be one that the field's kind admits.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Value> {
        self.iter_mut().find(|(field, _)| &***field == name).map(|(_, value)| value)
    }

    /// Each field's name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Value)> {
        self.0.iter().map(|(name, value)| (name, value))
    }

    /// The same, to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&Name, &mut Value)> {
        Arc::make_mut(&mut self.0).iter_mut().map(|(name, value)| (&*name, value))
    }
}

impl FromIterator<(Name, Value)> for Fields {
    fn from_iter<I: IntoIterator<Item = (Name, Value)>>(fields: I) -> Self {
        Self(fields.into_iter().collect())
    }
}
