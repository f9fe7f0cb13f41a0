//! Descriptions of records: entities, settings and rules.
//!
//! A record is declared once, with [`record!`](crate::record). Reading, writing, range checks, the
//! editor's forms and the reference pages all follow from its [`Schema`].

mod kind;
mod record;
mod value;

pub(crate) use kind::admit_identifier;
pub use kind::{Bounds, Kind, Meaning};
pub use record::{FieldType, Record};
pub use value::{Fields, Properties, Table, Value};

use crate::Name;

/// The fields of one type of record, in the order in which files write them.
#[derive(Clone, Debug, PartialEq)]
pub struct Schema {
    /// The type's name.
    pub name: Name,
    /// What it is for.
    pub doc: Name,
    /// Its fields.
    pub fields: Vec<Field>,
}

/// One field of a record.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Its name in files.
    pub name: Name,
    /// What it does.
    pub doc: Name,
    /// The values that it takes.
    pub kind: Kind,
    /// Its value when a file leaves it out. A field with no default must be written.
    pub default: Option<Value>,
}

impl Schema {
    /// The field of that name.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| &*field.name == name)
    }

    /// A new record: each field has its default, or else the plainest value of its kind.
    pub fn blank(&self) -> Fields {
        let value = |field: &Field| field.default.clone().unwrap_or_else(|| field.kind.blank());
        self.fields.iter().map(|field| (field.name.clone(), value(field))).collect()
    }

    /// Why a file could not hold `fields`, if it could not.
    pub fn admit(&self, fields: &Fields) -> Result<(), String> {
        self.fields.iter().try_for_each(|field| {
            let value = fields.get(&field.name).ok_or_else(|| format!("`{}` is missing", field.name))?;
            field.kind.admit(value).map_err(|cause| format!("`{}`: {cause}", field.name))
        })
    }
}
