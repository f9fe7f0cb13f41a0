//! Writes values and records as their schema describes them, leaving out defaults.

use super::{
    Comments, Step, quoted,
    writer::{Form, Items, Layout, Writer},
};
use crate::{
    VERSION,
    schema::{Fields, Kind, Record, Schema, Value},
};

/// The canonical text of a file that holds one record, with the comments of `replaced`, the text
/// that it is to be saved over.
pub fn write_record<R: Record>(record: &R, replaced: &str) -> String {
    write_record_with(record, &Comments::of(replaced))
}

pub(crate) fn write_record_with<R: Record>(record: &R, comments: &Comments) -> String {
    Writer::file(comments, Vec::new(), |writer| {
        writer.push(R::NAME);
        writer.brackets(["(", ")"], Layout::Lines, comments, |items| {
            write_version(items);
            write_fields(items, Some(R::schema()), &record.to_fields(), None, Layout::Lines);
        });
    })
}

/// One value as files write it, on one line.
pub fn value_text(value: &Value) -> String {
    let write =
        |writer: &mut Writer| Described { value, kind: None, base: None }.write(writer, Layout::Inline, Comments::NONE);
    Writer::file(Comments::NONE, Vec::new(), write).trim_end().to_owned()
}

pub(super) fn write_version(items: &mut Items<'_, '_>) {
    items.item(&Step::named("version"), Form::Piece, |writer, _| write!(writer, "version: {VERSION}"));
}

/// Writes each field that has comments or differs from its default, for which `base` may stand in.
/// With no schema, all of them are written.
pub(super) fn write_fields(
    items: &mut Items<'_, '_>,
    schema: Option<&Schema>,
    fields: &Fields,
    base: Option<&Fields>,
    layout: Layout,
) {
    for (name, value) in fields.iter() {
        let field = schema.and_then(|schema| schema.field(name));
        let unstated = base.and_then(|base| base.get(name)).or(field.and_then(|field| field.default.as_ref()));
        let step = Step::Name(name.clone());
        if unstated != Some(value) || items.comments.items.contains_key(&step) {
            items.item(&step, form_of(value), |writer, comments| {
                writer.push(name);
                writer.push(": ");
                Described { value, kind: field.map(|field| &field.kind), base: unstated }
                    .write(writer, layout, comments);
            });
        }
    }
}

fn form_of(value: &Value) -> Form {
    match value {
        Value::List(_) | Value::Table(_) | Value::Record(_) => Form::Brackets,
        _ => Form::Piece,
    }
}

/// Whole numbers, such as those of tiles, share a line.
fn layout_of(list: &[Value], usual: Layout) -> Layout {
    if matches!(list.first(), Some(Value::Whole(_))) { Layout::Inline } else { usual }
}

/// A value, with what tells which parts of it can be left out.
struct Described<'a> {
    value: &'a Value,
    kind: Option<&'a Kind>,
    /// What a reader lays a table or record over.
    base: Option<&'a Value>,
}

impl Described<'_> {
    fn write(&self, writer: &mut Writer, layout: Layout, comments: &Comments) {
        let kind = match self.kind {
            Some(Kind::Optional(inner)) => Some(&**inner),
            other => other,
        };
        let inner = if let Some(Kind::List(inner) | Kind::Table(inner)) = kind { Some(&**inner) } else { None };
        match self.value {
            Value::Absent => writer.push("None"),
            Value::Flag(flag) => write!(writer, "{flag}"),
            Value::Whole(whole) => write!(writer, "{whole}"),
            Value::Number(number) => write!(writer, "{:?}", unsigned_zero(*number)),
            Value::Text(text) => writer.push(&quoted(text)),
            Value::Reference(id) => writer.push(&quoted(id.as_str())),
            Value::Choice(name) => writer.push(name),
            Value::Colour(colour) => write!(writer, "\"{colour}\""),
            Value::Cell(cell) => write!(writer, "{cell}"),
            Value::Columns(run) => write!(writer, "({}, {})", run.first, run.last),
            Value::Size(size) => write!(writer, "({}, {})", size.width, size.height),
            Value::Point(point) => write!(writer, "({:?}, {:?})", unsigned_zero(point.x), unsigned_zero(point.y)),
            Value::Pair(pair) => write!(writer, "({:?}, {:?})", unsigned_zero(pair.x), unsigned_zero(pair.y)),
            Value::List(list) => writer.brackets(["[", "]"], layout_of(list, layout), comments, |items| {
                for (index, value) in list.iter().enumerate() {
                    let item = Described { value, kind: inner, base: None };
                    items.item(&Step::Index(index), form_of(value), |writer, comments| {
                        item.write(writer, Layout::Inline, comments)
                    });
                }
            }),
            Value::Table(table) => writer.brackets(["{", "}"], layout, comments, |items| {
                for (name, value) in table {
                    let base = if let Some(Value::Table(base)) = self.base { base.get(name) } else { None };
                    let step = Step::Name(name.clone());
                    if base != Some(value) || comments.items.contains_key(&step) {
                        items.item(&step, form_of(value), |writer, comments| {
                            write!(writer, "{}: ", quoted(name));
                            Described { value, kind: inner, base }.write(writer, layout, comments);
                        });
                    }
                }
            }),
            Value::Record(fields) => writer.brackets(["(", ")"], layout, comments, |items| {
                let schema = if let Some(Kind::Record(schema)) = kind { Some(&**schema) } else { None };
                let base = if let Some(Value::Record(base)) = self.base { Some(base) } else { None };
                write_fields(items, schema, fields, base, layout);
            }),
        }
    }
}

/// `-0.0` equals `0.0`, so both must give the same bytes.
fn unsigned_zero(number: f64) -> f64 {
    number + 0.0
}
