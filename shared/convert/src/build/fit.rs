//! Brings a stranger's numbers within the ranges of Ledge's formats, so that what is written can be read.

use ledge_format::{
    Colour, limits,
    schema::{Bounds, Fields, Kind, Record, Schema, Value},
};

pub(super) fn fitted<R: Record>(record: R) -> R {
    let mut fields = record.to_fields();
    fit_fields(R::schema(), &mut fields);
    R::from_fields(&fields).unwrap_or(record)
}

pub(super) fn fit_fields(schema: &Schema, fields: &mut Fields) {
    schema.fields.iter().zip(fields.iter_mut()).for_each(|(field, (_, value))| fit(&field.kind, value));
}

pub(super) fn opaque(Colour([red, green, blue, _]): Colour) -> Colour {
    Colour::rgb(red, green, blue)
}

/// Dividing pixels by a tile's size leaves digits that mean nothing.
pub(super) fn tidy(number: f64) -> f64 {
    if number.is_finite() { (number * 1e6).round() / 1e6 } else { 0.0 }
}

fn fit(kind: &Kind, value: &mut Value) {
    let decimal = |number: &mut f64, bounds: &Bounds| *number = tidy(*number).clamp(bounds.min, bounds.max);
    let whole = |number: &mut i32, bounds: &Bounds| *number = (*number).clamp(bounds.min as i32, bounds.max as i32);
    let place = &Bounds::COORDINATE;
    match (kind, value) {
        (Kind::Number(bounds), Value::Number(number)) => decimal(number, bounds),
        (Kind::Whole(bounds), Value::Whole(number)) => *number = (*number).clamp(bounds.min as i64, bounds.max as i64),
        (Kind::Pair(bounds), Value::Pair(pair)) => {
            [&mut pair.x, &mut pair.y].into_iter().for_each(|part| decimal(part, bounds))
        }
        (_, Value::Point(point)) => [&mut point.x, &mut point.y].into_iter().for_each(|part| decimal(part, place)),
        (Kind::Size(bounds), Value::Size(size)) => {
            [&mut size.width, &mut size.height].into_iter().for_each(|part| whole(part, bounds))
        }
        (_, Value::Cell(cell)) => [&mut cell.x, &mut cell.y].into_iter().for_each(|part| whole(part, place)),
        (_, Value::Columns(run)) => [&mut run.first, &mut run.last].into_iter().for_each(|part| whole(part, place)),
        (Kind::Optional(inner), value) => fit(inner, value),
        (Kind::List(inner), Value::List(items)) => {
            items.truncate(limits::LIST_ITEMS);
            items.iter_mut().for_each(|item| fit(inner, item));
        }
        (Kind::Table(inner), Value::Table(entries)) => {
            while entries.len() > limits::LIST_ITEMS {
                entries.pop_last();
            }
            entries.values_mut().for_each(|entry| fit(inner, entry));
        }
        (Kind::Record(schema), Value::Record(fields)) => fit_fields(schema, fields),
        _ => {}
    }
}
