//! Objects that mean nothing in Ledge, as entities of types that the game declares.

use std::collections::{BTreeMap, BTreeSet};

use ledge_format::{
    Entity, EntityId, Name, Pair, Point,
    entity::{CustomField, CustomKind, CustomType},
    schema::{Kind, Record, Schema, Value},
};
use rustc_hash::FxHashMap;

use super::{
    Build,
    entities::{Placed, kept_fields},
    fit::{fit_fields, fitted, tidy},
    paths::number,
};
use crate::{
    meaning::kind_of,
    names::{add_beside, type_name},
    source::{Content, Map, Object, Outline, flattened},
};

/// Where each object has a name of its own, the rest share one type.
const MOST_TYPES: usize = 200;
const MOST_FIELDS: usize = 64;
const USUAL_TYPE: &str = "Object";

impl Build<'_> {
    /// `ids` has the entity of each of the map's objects, for references.
    pub(super) fn custom_entities(
        &mut self,
        things: &[(EntityId, &Placed<'_>)],
        ids: &FxHashMap<&str, EntityId>,
        map: &Map,
    ) -> Vec<(EntityId, Entity)> {
        let mut schemas: FxHashMap<String, Option<Schema>> = FxHashMap::default();
        let mut entities = Vec::new();
        for (id, thing) in things {
            let (object, layer) = (&*thing.object, &map.layers[thing.layer].settings);
            let name = self.type_name_of(object, &layer.name);
            let schema = schemas.entry(name.clone()).or_insert_with(|| self.declare(name.into(), object));
            let Some(schema) = schema else { continue };
            let mut left = kept_fields(object);
            left.retain(|key, value| {
                !(matches!(&**key, "class" | "name") && *value == Value::Text(schema.name.clone()))
            });
            let mut fields = schema.blank();
            for (field, (name, slot)) in schema
                .fields
                .iter()
                .zip(fields.iter_mut())
                .filter(|(field, _)| !matches!(&*field.name, "at" | "properties"))
            {
                if let Some(value) = left.get(name).and_then(|value| as_field(value, &field.kind, ids)) {
                    *slot = value;
                    left.remove(name);
                }
            }
            let usual_size = self.game.entity_types.get(&schema.name).map(|declared| declared.size);
            let mut properties = layer.properties.clone();
            properties.extend(flattened(&left));
            for (name, value) in shape_fields(object, usual_size) {
                add_beside(&mut properties, name, value);
            }
            for (name, value) in [("at", Value::Point(object.top_left())), ("properties", Value::Table(properties))] {
                fields.get_mut(name).into_iter().for_each(|slot| *slot = value.clone());
            }
            fit_fields(schema, &mut fields);
            entities.push((id.clone(), Entity::new(schema.name.clone(), fields)));
        }
        entities
    }

    fn type_name_of(&self, object: &Object, layer: &str) -> String {
        let name = type_name(kind_of(object, self.source)).or_else(|| type_name(layer)).unwrap_or(USUAL_TYPE.into());
        let is_known = self.game.entity_types.contains_key(&*name);
        if is_known {
            name
        } else if self.game.entity_types.len() >= MOST_TYPES {
            USUAL_TYPE.into()
        } else if CustomType::default().describe(&name.as_str().into()).is_err() {
            // It is the name of a built-in type.
            format!("Imported{name}")
        } else {
            name
        }
    }

    /// The schema of the game's type of that name, which is declared after `first` and its like if it is new.
    fn declare(&mut self, name: Name, first: &Object) -> Option<Schema> {
        if !self.game.entity_types.contains_key(&name) {
            let layers = self.source.maps.iter().flat_map(|map| &map.layers);
            let objects = layers
                .filter_map(|layer| if let Content::Objects(objects) = &layer.content { Some(objects) } else { None });
            let alike = objects.flatten().filter(|other| kind_of(other, self.source) == kind_of(first, self.source));
            let declared = CustomType {
                icon: first.picture.map(|picture| self.assets.image(picture.image)),
                unseen: first.picture.is_none(),
                size: if first.outline == Outline::Point { Pair::new(1.0, 1.0) } else { first.size },
                fields: shared_fields(alike),
                ..CustomType::default()
            };
            self.game.entity_types.insert(name.clone(), fitted(declared));
        }
        self.game.entity_types.get(&name)?.describe(&name).ok()
    }
}

/// The fields that all of the objects have, each with one kind of value.
fn shared_fields<'a>(objects: impl Iterator<Item = &'a Object>) -> Vec<CustomField> {
    let (mut seen, mut count) = (BTreeMap::<&Name, Vec<&Value>>::new(), 0);
    for object in objects {
        object.fields.iter().for_each(|(name, value)| seen.entry(name).or_default().push(value));
        count += 1;
    }
    let field = |(name, values): (&Name, Vec<&Value>)| {
        let kind_of = |value: &Value| match value {
            Value::Flag(_) => Some(CustomKind::Flag),
            Value::Whole(_) | Value::Number(_) => Some(CustomKind::Number),
            Value::Text(_) => Some(CustomKind::Text),
            Value::Choice(_) => Some(CustomKind::Choice),
            Value::Colour(_) => Some(CustomKind::Colour),
            Value::Point(_) => Some(CustomKind::Point),
            Value::Reference(_) => Some(CustomKind::Reference),
            _ => None,
        };
        let stated: Vec<_> = values.iter().filter(|value| ***value != Value::Absent).collect();
        let kind = kind_of(stated.first()?)
            .filter(|kind| values.len() == count && stated.iter().all(|value| kind_of(value) == Some(*kind)))?;
        let choices: BTreeSet<_> = stated
            .iter()
            .filter_map(|value| if let Value::Choice(name) = value { Some(name.clone()) } else { None })
            .collect();
        // A choice always has a value, so one that may be left out is a text.
        let (kind, choices) = if kind == CustomKind::Choice && stated.len() < count {
            (CustomKind::Text, Vec::new())
        } else {
            (kind, choices.into_iter().collect())
        };
        let field = CustomField { name: name.clone(), kind, choices, ..CustomField::default() };
        let alone = CustomType { fields: vec![field.clone()], ..CustomType::default() };
        let is_valid = CustomType::schema().admit(&alone.to_fields()).is_ok();
        (is_valid && alone.describe(&USUAL_TYPE.into()).is_ok()).then_some(field)
    };
    seen.into_iter().filter_map(field).take(MOST_FIELDS).collect()
}

/// A value as a field of that kind, if it is one.
fn as_field(value: &Value, kind: &Kind, ids: &FxHashMap<&str, EntityId>) -> Option<Value> {
    let value = match (value, kind) {
        (Value::Whole(_), Kind::Number(_)) => Value::Number(number(value)?),
        (Value::Choice(name), Kind::Text(_)) => Value::Text(name.clone()),
        (Value::Reference(id), _) => Value::Reference(ids.get(id.as_str())?.clone()),
        _ => value.clone(),
    };
    kind.admit(&value).is_ok().then_some(value)
}

/// What an object's shape has beyond its type's box, in tiles.
fn shape_fields(object: &Object, usual_size: Option<Pair>) -> Vec<(&'static str, Value)> {
    let text = |text: &str| Value::Text(text.into());
    let corner = object.top_left();
    let listed = |points: &[Point]| {
        let pairs = points.iter().map(|point| format!("{},{}", tidy(point.x - corner.x), tidy(point.y - corner.y)));
        text(&pairs.collect::<Vec<_>>().join(" "))
    };
    let mut fields = match &object.outline {
        Outline::Ellipse => vec![("shape", text("ellipse"))],
        Outline::Polygon(points) => vec![("polygon", listed(points))],
        Outline::Line(points) => vec![("polyline", listed(points))],
        Outline::Text(words) => vec![("text", text(words))],
        _ => Vec::new(),
    };
    let size = Pair::new(tidy(object.size.x), tidy(object.size.y));
    if object.outline != Outline::Point && Some(size) != usual_size {
        fields.extend([("width", Value::Number(size.x)), ("height", Value::Number(size.y))]);
    }
    fields.extend((object.rotation != 0.0).then(|| ("rotation", Value::Number(tidy(object.rotation)))));
    fields
}
