//! Reads values and records as their schema describes them.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess, VariantAccess, Visitor},
};

use super::{
    ReadError, Version, nearest_hint,
    reader::{Identifier, Reader, Text},
    tokens::Tokens,
};
use crate::{
    Cell, Colour, Columns, Pair, Point, Size, limits,
    schema::{Fields, Kind, Record, Schema, Table, Value},
};

/// Reads a file that holds one record and its `version`.
pub fn read_record<R: Record>(source: &str) -> Result<R, ReadError> {
    let reader = Reader::new(source);
    let file = RecordSeed { reader: &reader, schema: R::schema(), base: None, extras: &mut VersionField };
    reader.read(Named(R::NAME, file)).map(|fields| typed(&fields))
}

/// Reads one value of that kind, as [`value_text`](super::value_text) writes it.
pub fn read_value(source: &str, kind: &Kind) -> Result<Value, ReadError> {
    let reader = Reader::new(source);
    let value = reader.read(ValueSeed { reader: &reader, kind, base: None })?;
    kind.admit(&value).map(|()| value).map_err(|cause| ReadError::at(source, 0, cause))
}

pub(super) fn typed<R: Record>(fields: &Fields) -> R {
    R::from_fields(fields).expect("fields read by a record's schema fit its struct")
}

/// Fields that stand among a record's own but are not in its schema.
pub(super) trait Extras<'de> {
    /// Their names. The first [`Extras::REQUIRED`] of them must be written.
    const NAMES: &'static [&'static str];
    const REQUIRED: usize;

    fn read<A: MapAccess<'de>>(&mut self, name: &str, map: &mut A) -> Result<(), A::Error>;
}

impl<'de> Extras<'de> for () {
    const NAMES: &'static [&'static str] = &[];
    const REQUIRED: usize = 0;

    fn read<A: MapAccess<'de>>(&mut self, _: &str, _: &mut A) -> Result<(), A::Error> {
        Ok(())
    }
}

struct VersionField;

impl<'de> Extras<'de> for VersionField {
    const NAMES: &'static [&'static str] = &["version"];
    const REQUIRED: usize = 1;

    fn read<A: MapAccess<'de>>(&mut self, _: &str, map: &mut A) -> Result<(), A::Error> {
        map.next_value::<Version>().map(drop)
    }
}

/// A record that may be written with this name before its fields, and with no other.
pub(super) struct Named<V>(pub &'static str, pub V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Named<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<V::Value, D::Error> {
        ron.deserialize_struct(self.0, &[], self.1)
    }
}

pub(super) struct RecordSeed<'a, 'de, X> {
    pub reader: &'a Reader<'de>,
    pub schema: &'a Schema,
    /// What stands in for the schema's defaults.
    pub base: Option<&'a Fields>,
    pub extras: &'a mut X,
}

impl<'de, X: Extras<'de>> RecordSeed<'_, 'de, X> {
    fn unstated(&self, index: usize) -> Option<&Value> {
        let field = &self.schema.fields[index];
        self.base.and_then(|base| base.get(&field.name)).or(field.default.as_ref())
    }

    fn read_field<A: MapAccess<'de>>(&self, index: usize, name: &'de str, map: &mut A) -> Result<Value, A::Error> {
        let kind = &self.schema.fields[index].kind;
        let seed = ValueSeed { reader: self.reader, kind, base: self.unstated(index) };
        let value = map.next_value_seed(seed).inspect_err(|_| self.reader.expect(name, &kind.describe()))?;
        kind.admit(&value).map_err(|cause| {
            let value_start = self.reader.offset_of(name).map(|offset| {
                let mut colon = Tokens::new(self.reader.source, offset + name.len());
                colon.advance();
                colon.span.start
            });
            self.reader.fail(value_start, format!("`{name}`: {cause}"))
        })?;
        Ok(value)
    }

    fn finish<E: Error>(&self, stated: Vec<Option<Value>>) -> Result<Fields, E> {
        let missing = |name: &str| E::custom(format!("`{}` needs the field `{name}`", self.schema.name));
        let (own, extra) = stated.split_at(self.schema.fields.len());
        if let Some(index) = extra[..X::REQUIRED].iter().position(Option::is_none) {
            return Err(missing(X::NAMES[index]));
        }
        if let Some(index) = (0..own.len()).find(|&index| own[index].is_none() && self.unstated(index).is_none()) {
            return Err(missing(&self.schema.fields[index].name));
        }
        let fields = self.schema.fields.iter().zip(stated).enumerate();
        let or_unstated =
            |index, value: Option<Value>| value.or_else(|| self.unstated(index).cloned()).unwrap_or(Value::Absent);
        Ok(fields.map(|(index, (field, value))| (field.name.clone(), or_unstated(index, value))).collect())
    }

    fn nothing_stated(&self) -> Vec<Option<Value>> {
        vec![None; self.schema.fields.len() + X::NAMES.len()]
    }
}

impl<'de, X: Extras<'de>> Visitor<'de> for RecordSeed<'_, 'de, X> {
    type Value = Fields;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("fields `(name: value)`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields, A::Error> {
        let names = || self.schema.fields.iter().map(|field| &*field.name).chain(X::NAMES.iter().copied());
        let mut stated = self.nothing_stated();
        while let Some(Identifier(name)) = map.next_key()? {
            let fail = |cause| self.reader.fail(self.reader.offset_of(name), cause);
            let Some(index) = names().position(|known| known == name) else {
                return Err(fail(format!(
                    "unknown field `{name}` in `{}`{}",
                    self.schema.name,
                    nearest_hint(name, names())
                )));
            };
            if stated[index].is_some() {
                return Err(fail(format!("repeated field `{name}`")));
            }
            stated[index] = Some(if index < self.schema.fields.len() {
                self.read_field(index, name, &mut map)?
            } else {
                self.extras.read(name, &mut map)?;
                Value::Absent
            });
        }
        self.finish(stated)
    }

    // `ron` cannot tell a record with no fields from a unit or an empty tuple.
    fn visit_unit<E: Error>(self) -> Result<Fields, E> {
        self.finish(self.nothing_stated())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Fields, A::Error> {
        match items.next_element::<IgnoredAny>()? {
            None => self.visit_unit(),
            Some(_) => Err(A::Error::custom("each field needs its name: write `(name: value)`")),
        }
    }
}

/// Reads a value by its kind. Ranges are checked by the field that holds it.
#[derive(Clone, Copy)]
struct ValueSeed<'a, 'de> {
    reader: &'a Reader<'de>,
    kind: &'a Kind,
    /// What a table or record is laid over.
    base: Option<&'a Value>,
}

/// Whole numbers are read as decimals, so that `3.0` is accepted and `3.5` gets a plain message.
fn whole<E: Error>(number: f64) -> Result<i32, E> {
    match number as i32 {
        whole if f64::from(whole) == number => Ok(whole),
        _ if number.fract() == 0.0 => Err(E::custom(format!("{number} is out of range"))),
        _ => Err(E::custom(format!("{number} is not a whole number"))),
    }
}

fn two_wholes<'de, D: Deserializer<'de>>(ron: D) -> Result<(i32, i32), D::Error> {
    let (a, b) = <(f64, f64)>::deserialize(ron)?;
    Ok((whole(a)?, whole(b)?))
}

impl<'de> DeserializeSeed<'de> for ValueSeed<'_, 'de> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<Value, D::Error> {
        match self.kind {
            Kind::Flag => bool::deserialize(ron).map(Value::Flag),
            Kind::Whole(_) => Ok(Value::Whole(whole(f64::deserialize(ron)?)?.into())),
            Kind::Number(_) => f64::deserialize(ron).map(Value::Number),
            Kind::Text(_) => Text::deserialize(ron).map(|text| Value::Text((&*text.0).into())),
            Kind::Reference => Text::deserialize(ron).map(|id| Value::Reference((&*id.0).into())),
            Kind::Colour => Colour::deserialize(ron).map(Value::Colour),
            Kind::Cell => two_wholes(ron).map(|(x, y)| Value::Cell(Cell { x, y })),
            Kind::Columns => two_wholes(ron).map(|(first, last)| Value::Columns(Columns { first, last })),
            Kind::Size(_) => two_wholes(ron).map(|(width, height)| Value::Size(Size { width, height })),
            Kind::Point => Deserialize::deserialize(ron).map(|(x, y)| Value::Point(Point { x, y })),
            Kind::Pair(_) => Deserialize::deserialize(ron).map(|(x, y)| Value::Pair(Pair { x, y })),
            Kind::Choice(_) => ron.deserialize_enum("", &[], self),
            Kind::Property => ron.deserialize_any(PropertyVisitor),
            Kind::Optional(_) => ron.deserialize_option(self),
            Kind::List(_) => ron.deserialize_seq(self),
            Kind::Table(_) => ron.deserialize_map(self),
            Kind::Record(schema) => {
                let base = if let Some(Value::Record(fields)) = self.base { Some(fields) } else { None };
                ron.deserialize_any(RecordSeed { reader: self.reader, schema, base, extras: &mut () })
                    .map(Value::Record)
            }
        }
    }
}

impl<'a> ValueSeed<'a, '_> {
    fn inner(self, base: Option<&'a Value>) -> Self {
        match self.kind {
            Kind::Optional(kind) | Kind::List(kind) | Kind::Table(kind) => Self { kind, base, ..self },
            _ => self,
        }
    }
}

impl<'de> Visitor<'de> for ValueSeed<'_, 'de> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind.describe())
    }

    fn visit_enum<A: EnumAccess<'de>>(self, choice: A) -> Result<Value, A::Error> {
        let (Identifier(name), unit) = choice.variant()?;
        unit.unit_variant().map(|()| Value::Choice(name.into()))
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Absent)
    }

    fn visit_some<D: Deserializer<'de>>(self, ron: D) -> Result<Value, D::Error> {
        self.inner(self.base).deserialize(ron)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element_seed(self.inner(None))? {
            if list.len() == limits::LIST_ITEMS {
                return Err(A::Error::custom(limits::Exceeded::ListItems));
            }
            list.push(item);
        }
        Ok(Value::List(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let base = if let Some(Value::Table(entries)) = self.base { entries } else { &Table::new() };
        let mut stated = Table::new();
        while let Some(Text(name)) = map.next_key()? {
            if stated.len() == limits::LIST_ITEMS {
                return Err(A::Error::custom(limits::Exceeded::ListItems));
            }
            if stated.contains_key(&*name) {
                return Err(self.reader.fail(self.reader.offset_of(&name), format!("repeated name {name:?}")));
            }
            stated.insert((&*name).into(), map.next_value_seed(self.inner(base.get(&*name)))?);
        }
        Ok(Value::Table(base.clone().into_iter().chain(stated).collect()))
    }
}

struct PropertyVisitor;

impl Visitor<'_> for PropertyVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Kind::Property.describe())
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Flag(flag))
    }

    fn visit_i64<E>(self, whole: i64) -> Result<Value, E> {
        Ok(Value::Whole(whole))
    }

    fn visit_u64<E: Error>(self, whole: u64) -> Result<Value, E> {
        whole
            .try_into()
            .map(Value::Whole)
            .map_err(|_| E::custom(format!("{whole} is out of range: write it as a text")))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }
}
