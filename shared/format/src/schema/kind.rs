//! The kinds of field, and which values each one admits.

use std::{ops::RangeInclusive, sync::Arc};

use super::{Schema, Table, Value};
use crate::{Cell, Colour, Columns, EntityId, Name, Pair, Point, Size, limits, text::nearest_hint};

/// The range and unit of a number.
#[derive(Clone, Debug, PartialEq)]
pub struct Bounds {
    /// The least allowed value.
    pub min: f64,
    /// The greatest allowed value.
    pub max: f64,
    /// The unit as a designer would say it, or nothing.
    pub unit: &'static str,
}

impl Bounds {
    /// For a number that the game never computes with.
    pub const WIDE: Self = Self { min: -1e9, max: 1e9, unit: "" };
    /// For either half of a position.
    pub const COORDINATE: Self =
        Self { min: -limits::COORDINATE as f64, max: limits::COORDINATE as f64, unit: "tiles" };

    fn admit<const N: usize>(&self, numbers: [f64; N]) -> Result<(), String> {
        match numbers.into_iter().find(|number| !(self.min..=self.max).contains(number)) {
            Some(number) => {
                let space = if self.unit.is_empty() { "" } else { " " };
                Err(format!(
                    "{number} is out of range: it must be from {} to {}{space}{}",
                    self.min, self.max, self.unit
                ))
            }
            None => Ok(()),
        }
    }

    fn nearest(&self, number: f64) -> f64 {
        number.clamp(self.min, self.max)
    }
}

/// What a text stands for, so that a form can offer the right choices and `check` can look it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Any short text.
    Free,
    /// Text of several lines.
    Paragraph,
    /// A name that files write without quotes: a letter or `_`, then letters, digits and `_`.
    Identifier,
    /// A key of the game's `monsters`.
    MonsterKind,
    /// What ties keys to doors.
    KeyColour,
    /// A folder under the assets' `themes/`.
    Theme,
    /// A file under the assets' `tilesets/`, without its `.ron`.
    Tileset,
    /// A key of the game's `materials`.
    Material,
    /// The id of one of the game's levels.
    Level,
    /// The name of an `Entrance`.
    Entrance,
    /// The path of a PNG or Aseprite file among the assets.
    Image,
    /// The path of a TrueType or OpenType file among the assets.
    Font,
    /// The path of a WAV or Ogg Vorbis file among the assets.
    Music,
}

/// The values that a field takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// `true` or `false`.
    Flag,
    /// A whole number.
    Whole(Bounds),
    /// A decimal number. Files may write a whole one.
    Number(Bounds),
    /// A text in quotes.
    Text(Meaning),
    /// One of these names, without quotes.
    Choice(Vec<Name>),
    /// `"#rrggbb"` or `"#rrggbbaa"`.
    Colour,
    /// `(x, y)`: a cell of the level. It travels with its entity.
    Cell,
    /// `(x, y)`: a position in the level, with decimals. It travels with its entity.
    Point,
    /// `(first, last)`: columns of the level. They travel with their entity.
    Columns,
    /// `(width, height)`, both whole.
    Size(Bounds),
    /// `(x, y)`: two decimals that are not a position.
    Pair(Bounds),
    /// The id of another entity, in quotes.
    Reference,
    /// A flag, a number or a text.
    Property,
    /// A value, written bare, or [`Value::Absent`].
    Optional(Box<Kind>),
    /// `[a, b]`.
    List(Box<Kind>),
    /// `{"name": value}`. A file's entries are laid over those of the field's default.
    Table(Box<Kind>),
    /// `(field: value)`. A file's fields are laid over those of the field's default.
    Record(Arc<Schema>),
}

impl Kind {
    /// The kind inside any options, lists and tables.
    fn innermost(&mut self) -> &mut Self {
        match self {
            Self::Optional(inner) | Self::List(inner) | Self::Table(inner) => inner.innermost(),
            other => other,
        }
    }

    /// States the range and unit of a kind that is made of numbers.
    #[must_use]
    pub fn within<N: Copy + Into<f64>>(mut self, range: RangeInclusive<N>, unit: &'static str) -> Self {
        match self.innermost() {
            Self::Whole(bounds) | Self::Number(bounds) | Self::Size(bounds) | Self::Pair(bounds) => {
                *bounds = Bounds { min: (*range.start()).into(), max: (*range.end()).into(), unit };
            }
            other => panic!("{other:?} has no range"),
        }
        self
    }

    /// States what a kind that is made of text stands for.
    #[must_use]
    pub fn meaning(mut self, meaning: Meaning) -> Self {
        match self.innermost() {
            Self::Text(old) => *old = meaning,
            other => panic!("{other:?} is not text"),
        }
        self
    }

    /// The plainest value of this kind.
    pub fn blank(&self) -> Value {
        match self {
            Self::Flag => Value::Flag(false),
            Self::Whole(bounds) => Value::Whole(bounds.nearest(0.0) as i64),
            Self::Number(bounds) => Value::Number(bounds.nearest(0.0)),
            Self::Text(Meaning::Identifier) => Value::Text("name".into()),
            Self::Text(_) | Self::Property => Value::Text("".into()),
            Self::Choice(names) => Value::Choice(names.first().cloned().unwrap_or_default()),
            Self::Colour => Value::Colour(Colour::WHITE),
            Self::Cell => Value::Cell(Cell::default()),
            Self::Point => Value::Point(Point::default()),
            Self::Columns => Value::Columns(Columns { first: 0, last: 0 }),
            Self::Size(bounds) => Value::Size(Size::new(bounds.nearest(1.0) as i32, bounds.nearest(1.0) as i32)),
            Self::Pair(bounds) => Value::Pair(Pair::new(bounds.nearest(1.0), bounds.nearest(1.0))),
            Self::Reference => Value::Reference(EntityId::from("")),
            Self::Optional(_) => Value::Absent,
            Self::List(_) => Value::List(Vec::new()),
            Self::Table(_) => Value::Table(Table::new()),
            Self::Record(schema) => Value::Record(schema.blank()),
        }
    }

    /// Why a field of this kind cannot hold `value`, if it cannot.
    pub fn admit(&self, value: &Value) -> Result<(), String> {
        match (self, value) {
            (Self::Whole(bounds), Value::Whole(whole)) => bounds.admit([*whole as f64]),
            (Self::Number(bounds), Value::Number(number)) => bounds.admit([*number]),
            (Self::Size(bounds), Value::Size(size)) => bounds.admit([size.width.into(), size.height.into()]),
            (Self::Pair(bounds), Value::Pair(pair)) => bounds.admit([pair.x, pair.y]),
            (Self::Cell, Value::Cell(cell)) => Bounds::COORDINATE.admit([cell.x.into(), cell.y.into()]),
            (Self::Point, Value::Point(point)) => Bounds::COORDINATE.admit([point.x, point.y]),
            (Self::Columns, Value::Columns(run)) => Bounds::COORDINATE.admit([run.first.into(), run.last.into()]),
            (Self::Text(Meaning::Identifier), Value::Text(text)) => admit_identifier(text),
            (Self::Choice(names), Value::Choice(name)) if !names.contains(name) => {
                Err(format!("unknown choice `{name}`{}", nearest_hint(name, names)))
            }
            (Self::Property, Value::Number(number)) if !number.is_finite() => Err(format!("{number} is not a number")),
            (Self::Flag, Value::Flag(_))
            | (Self::Text(_), Value::Text(_))
            | (Self::Choice(_), Value::Choice(_))
            | (Self::Colour, Value::Colour(_))
            | (Self::Reference, Value::Reference(_))
            | (Self::Property, Value::Flag(_) | Value::Whole(_) | Value::Number(_) | Value::Text(_))
            | (Self::Optional(_), Value::Absent) => Ok(()),
            (Self::Optional(inner), value) => inner.admit(value),
            (Self::List(_), Value::List(items)) if items.len() > limits::LIST_ITEMS => {
                Err(limits::Exceeded::ListItems.to_string())
            }
            (Self::Table(_), Value::Table(entries)) if entries.len() > limits::LIST_ITEMS => {
                Err(limits::Exceeded::ListItems.to_string())
            }
            (Self::List(inner), Value::List(items)) => items.iter().try_for_each(|item| inner.admit(item)),
            (Self::Table(inner), Value::Table(entries)) => entries.values().try_for_each(|entry| inner.admit(entry)),
            (Self::Record(schema), Value::Record(fields)) => schema.admit(fields),
            _ => Err(format!("expected {}", self.describe())),
        }
    }

    /// How files write a value of this kind, to follow the word "expected".
    pub fn describe(&self) -> String {
        match self {
            Self::Flag => "`true` or `false`".into(),
            Self::Whole(_) => "a whole number".into(),
            Self::Number(_) => "a number".into(),
            Self::Text(_) => "a text in double quotes".into(),
            Self::Choice(names) => format!("one of `{}`", names.join("`, `")),
            Self::Colour => "a colour such as `\"#ffcc00\"`".into(),
            Self::Cell => "a cell `(x, y)` of whole numbers".into(),
            Self::Point => "a position `(x, y)`".into(),
            Self::Columns => "columns `(first, last)`".into(),
            Self::Size(_) => "a size `(width, height)` of whole numbers".into(),
            Self::Pair(_) => "two numbers `(x, y)`".into(),
            Self::Reference => "an entity's id in double quotes".into(),
            Self::Property => "a flag, a number or a text".into(),
            Self::Optional(inner) => inner.describe(),
            Self::List(_) => "a list `[a, b]`".into(),
            Self::Table(_) => "a table `{\"name\": value}`".into(),
            Self::Record(_) => "fields `(name: value)`".into(),
        }
    }
}

/// Why `text` cannot be written without quotes, if it cannot.
pub(crate) fn admit_identifier(text: &str) -> Result<(), String> {
    let starts_well = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    // RON reads these as values wherever they stand.
    let reserved = matches!(text, "true" | "false" | "Some" | "inf" | "NaN");
    if starts_well && !reserved && text.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_') {
        Ok(())
    } else {
        Err(format!("{text:?} cannot be a name: use letters, digits and `_`, and start with a letter"))
    }
}
