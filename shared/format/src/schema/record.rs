//! Declaring a typed struct and its schema in one place.

use std::sync::Arc;

use super::{Bounds, Fields, Kind, Meaning, Schema, Table, Value};
use crate::{Cell, Colour, Columns, EntityId, Name, Pair, Point, Size};

/// A Rust type that a field can have.
pub trait FieldType: Sized {
    /// Its kind, before a field narrows it.
    fn kind() -> Kind;
    /// As a value of that kind.
    fn to_value(&self) -> Value;
    /// From a value of that kind, and `None` from any other.
    fn from_value(value: &Value) -> Option<Self>;
}

/// A struct declared with [`record!`](crate::record).
pub trait Record: Sized {
    /// The name that files write before its fields.
    const NAME: &'static str;
    /// Its description.
    fn schema() -> &'static Arc<Schema>;
    /// Its fields, for code that treats all records alike.
    fn to_fields(&self) -> Fields;
    /// From fields that follow its schema, and `None` from any others.
    fn from_fields(fields: &Fields) -> Option<Self>;
}

/// Declares a struct together with its [`Schema`].
///
/// Each field is `name: Type`, then `= default` unless files must write it, then
/// `=> within(range, unit)` for numbers or `=> meaning(..)` for text. Doc comments become the
/// tooltips and reference text that designers read.
///
/// ```
/// ledge_format::record! {
///     /// Something that glows.
///     pub struct Lamp {
///         /// How far it shines.
///         radius: f64 = 6.0 => within(0.5..=64.0, "tiles"),
///     }
/// }
/// let lamp: Lamp = ledge_format::text::read_record("Lamp(version: 1, radius: 3)")?;
/// assert_eq!(lamp.radius, 3.0);
/// # Ok::<(), ledge_format::ReadError>(())
/// ```
#[macro_export]
macro_rules! record {
    ($(
        $(#[doc = $doc:literal])+
        $vis:vis struct $name:ident {$(
            $(#[doc = $field_doc:literal])+
            $field:ident: $type:ty $(= $default:expr)? $(=> $narrow:ident($($argument:expr),*))?,
        )*}
    )+) => {$(
        $(#[doc = $doc])+
        #[derive(Clone, Debug, PartialEq)]
        $vis struct $name {
            $($(#[doc = $field_doc])+ pub $field: $type,)*
        }

        impl $crate::schema::Record for $name {
            const NAME: &'static str = stringify!($name);

            fn schema() -> &'static ::std::sync::Arc<$crate::schema::Schema> {
                use $crate::schema::{Field, FieldType, Schema};
                static SCHEMA: ::std::sync::LazyLock<::std::sync::Arc<Schema>> = ::std::sync::LazyLock::new(|| {
                    ::std::sync::Arc::new(Schema {
                        name: stringify!($name).into(),
                        doc: concat!($($doc),+).trim().into(),
                        fields: vec![$(Field {
                            name: stringify!($field).into(),
                            doc: concat!($($field_doc),+).trim().into(),
                            kind: <$type as FieldType>::kind()$(.$narrow($($argument),*))?,
                            default: None$(.or(Some(<$type as FieldType>::to_value(&$default))))?,
                        }),*],
                    })
                });
                &SCHEMA
            }

            fn to_fields(&self) -> $crate::schema::Fields {
                let names = Self::schema().fields.iter().map(|field| field.name.clone());
                names.zip([$($crate::schema::FieldType::to_value(&self.$field)),*]).collect()
            }

            fn from_fields(fields: &$crate::schema::Fields) -> Option<Self> {
                let mut values = fields.iter().map(|(_, value)| value);
                Some(Self { $($field: $crate::schema::FieldType::from_value(values.next()?)?,)* })
            }
        }

        impl $crate::schema::FieldType for $name {
            fn kind() -> $crate::schema::Kind {
                $crate::schema::Kind::Record(<Self as $crate::schema::Record>::schema().clone())
            }

            fn to_value(&self) -> $crate::schema::Value {
                $crate::schema::Value::Record($crate::schema::Record::to_fields(self))
            }

            fn from_value(value: &$crate::schema::Value) -> Option<Self> {
                match value {
                    $crate::schema::Value::Record(fields) => $crate::schema::Record::from_fields(fields),
                    _ => None,
                }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                use $crate::schema::Record;
                Self::from_fields(&Self::schema().blank()).expect("a schema's blank record fits its own struct")
            }
        }
    )+};
}

/// Declares an enum that a field of a [`record!`](crate::record) can have. Files write a case's name.
#[macro_export]
macro_rules! choice {
    ($(
        $(#[doc = $doc:literal])+
        $(#[derive($($extra:path),+)])?
        $vis:vis enum $name:ident { $($(#[doc = $case_doc:literal])+ $case:ident,)+ }
    )+) => {$(
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash $($(, $extra)+)?)]
        $vis enum $name {
            $($(#[doc = $case_doc])+ $case,)+
        }

        impl $crate::schema::FieldType for $name {
            fn kind() -> $crate::schema::Kind {
                $crate::schema::Kind::Choice(vec![$(stringify!($case).into()),+])
            }

            fn to_value(&self) -> $crate::schema::Value {
                $crate::schema::Value::Choice(match self { $(Self::$case => stringify!($case),)+ }.into())
            }

            fn from_value(value: &$crate::schema::Value) -> Option<Self> {
                match value {
                    $($crate::schema::Value::Choice(name) if &**name == stringify!($case) => Some(Self::$case),)+
                    _ => None,
                }
            }
        }
    )+};
}

/// Types that one case of [`Value`] holds as they are.
macro_rules! plain_field_types {
    ($($type:ty => $case:ident, $kind:expr;)+) => {$(
        impl FieldType for $type {
            fn kind() -> Kind {
                $kind
            }

            fn to_value(&self) -> Value {
                Value::$case(self.to_owned().into())
            }

            fn from_value(value: &Value) -> Option<Self> {
                match value {
                    Value::$case(inner) => inner.to_owned().try_into().ok(),
                    _ => None,
                }
            }
        }
    )+};
}

plain_field_types! {
    bool => Flag, Kind::Flag;
    i32 => Whole, Kind::Whole(Bounds::WIDE);
    u32 => Whole, Kind::Whole(Bounds { min: 0.0, ..Bounds::WIDE });
    f64 => Number, Kind::Number(Bounds::WIDE);
    Name => Text, Kind::Text(Meaning::Free);
    Colour => Colour, Kind::Colour;
    Cell => Cell, Kind::Cell;
    Point => Point, Kind::Point;
    Columns => Columns, Kind::Columns;
    Size => Size, Kind::Size(Bounds { min: 1.0, ..Bounds::COORDINATE });
    Pair => Pair, Kind::Pair(Bounds::COORDINATE);
    EntityId => Reference, Kind::Reference;
}

impl FieldType for Value {
    fn kind() -> Kind {
        Kind::Property
    }

    fn to_value(&self) -> Value {
        self.clone()
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(value.clone())
    }
}

impl<T: FieldType> FieldType for Option<T> {
    fn kind() -> Kind {
        Kind::Optional(Box::new(T::kind()))
    }

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Absent, T::to_value)
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Absent => Some(None),
            present => T::from_value(present).map(Some),
        }
    }
}

impl<T: FieldType> FieldType for Vec<T> {
    fn kind() -> Kind {
        Kind::List(Box::new(T::kind()))
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::List(items) => items.iter().map(T::from_value).collect(),
            _ => None,
        }
    }
}

impl<T: FieldType> FieldType for Table<T> {
    fn kind() -> Kind {
        Kind::Table(Box::new(T::kind()))
    }

    fn to_value(&self) -> Value {
        Value::Table(self.iter().map(|(name, entry)| (name.clone(), entry.to_value())).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Table(entries) => {
                entries.iter().map(|(name, entry)| Some((name.clone(), T::from_value(entry)?))).collect()
            }
            _ => None,
        }
    }
}
