//! LDtk's entities, and the fields of entities and levels.

use ledge_format::{
    Pair, Point,
    art::LayerSettings,
    schema::{Table, Value},
};
use serde_json::Value as Json;

use super::{Ldtk, file};
use crate::source::{Object, ObjectPicture};

impl Ldtk<'_, '_> {
    pub(super) fn object(&mut self, entity: &file::Entity, layer: &LayerSettings, unit: f64) -> Object {
        let [width, height] =
            [entity.width, entity.height].map(|side| side.map_or(layer.cell.x, |side| f64::from(side).abs() / unit));
        let middle = |axis: usize, side: f64| {
            f64::from(entity.px[axis]) / unit + (0.5 - entity.pivot[axis].clamp(0.0, 1.0)) * side
        };
        let picture = entity.tile.as_ref().and_then(|tile| {
            let Some(sheet) = self.sheet(tile.tileset_uid) else {
                self.reading.source.notes.add("an entity's picture is one of LDtk's own icons, which are left out");
                return None;
            };
            let part = tile.src_rect.unwrap_or([tile.x, tile.y, tile.w, tile.h]);
            Some(ObjectPicture::plain(self.reading.source.images.part(sheet, part, None, None)))
        });
        Object {
            id: entity.iid.clone(),
            class: entity.identifier.clone(),
            tags: entity.tags.clone(),
            centre: Point::new(layer.offset.x + middle(0, width), layer.offset.y + middle(1, height)),
            size: Pair::new(width, height),
            picture,
            fields: fields(&entity.field_instances, layer.cell.x, layer.offset),
            ..Object::default()
        }
    }
}

/// Points are cells of a grid, whose cells are `cell` tiles across and start at `offset`.
pub(super) fn fields(fields: &[file::Field], cell: f64, offset: Pair) -> Table<Value> {
    fields
        .iter()
        .map(|field| (field.identifier.as_str().into(), value(&field.value, &field.kind, cell, offset)))
        .collect()
}

fn value(json: &Json, kind: &str, cell: f64, offset: Pair) -> Value {
    let along = |key: &str, start: f64| json[key].as_f64().map(|cells| start + (cells + 0.5) * cell);
    match json {
        Json::Null => Value::Absent,
        Json::Bool(flag) => Value::Flag(*flag),
        Json::Number(number) => match number.as_i64().filter(|_| !kind.contains("Float")) {
            Some(whole) => Value::Whole(whole),
            None => Value::Number(number.as_f64().unwrap_or_default()),
        },
        Json::String(text) if kind.contains("Enum.") => Value::Choice(text.as_str().into()),
        Json::String(text) => match text.parse().ok().filter(|_| kind.contains("Color")) {
            Some(colour) => Value::Colour(colour),
            None => Value::Text(text.as_str().into()),
        },
        Json::Array(items) => Value::List(items.iter().map(|item| value(item, kind, cell, offset)).collect()),
        Json::Object(_) => match (along("cx", offset.x).zip(along("cy", offset.y)), json["entityIid"].as_str()) {
            (Some((x, y)), _) => Value::Point(Point::new(x, y)),
            (_, Some(iid)) => Value::Reference(iid.into()),
            _ => Value::Text(json.to_string().into()),
        },
    }
}
