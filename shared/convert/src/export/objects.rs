//! Entities as objects: named by their ids, with their types as classes and their fields as properties.

use std::collections::BTreeMap;

use ledge_format::{
    Entity, EntityId, Name, Pair, Point,
    art::{Flips, LayerSettings},
    entity::{EntityTypes, View},
    schema::{Kind, Table, Value},
};

use super::{
    Tmx,
    tilesets::largest,
    xml::{self, Attributes, attribute, free_properties, odd_table, survives},
};
use crate::{gid::with_flips, native};

/// What is needed to write a level's entities.
pub(super) struct Cast<'a> {
    types: EntityTypes,
    /// The global number of each prop's image.
    gids: BTreeMap<Name, u32>,
    /// By the place of the art layer that they lie behind, if any.
    entities: BTreeMap<Option<usize>, Vec<(&'a EntityId, &'a Entity)>>,
}

impl<'a> Tmx<'a> {
    /// Sorts the entities by layer, copies their images, and writes a tileset of the props' pictures.
    pub(super) fn cast(&mut self) -> Cast<'a> {
        let mut cast = Cast {
            types: self.game.all_entity_types(),
            gids: BTreeMap::new(),
            entities: BTreeMap::from([(None, Vec::new())]),
        };
        let mut images = Vec::new();
        for (id, entity) in &self.level.entities {
            let mut behind = None;
            if let View::Prop(prop) = entity.view() {
                behind = self.level.layers.iter().position(|layer| Some(&layer.settings.name) == prop.behind.as_ref());
                if !cast.gids.contains_key(&prop.image) {
                    cast.gids.insert(prop.image.clone(), self.next_gid + images.len() as u32);
                    images.push(self.tiled_image(&prop.image, [1.0; 2]));
                }
            } else if let Some((schema, fields)) = cast.types.get(entity.type_name()).zip(entity.fields()) {
                native::each_image(schema, &mut fields.clone(), &mut |name| _ = self.copy_asset(name));
            }
            cast.entities.entry(behind).or_default().push((id, entity));
        }
        if !images.is_empty() {
            let sources: Vec<_> = images.iter().map(|image| self.image_attributes(image)).collect();
            let more = |attributes: Attributes| attributes.with("tilecount", images.len()).with("columns", 0);
            self.tileset("props", largest(&images), images.len() as u32, more, |xml| {
                sources.into_iter().enumerate().for_each(|(tile, image)| {
                    xml.element("tile", attribute("id", tile), |xml| xml.empty("image", image))
                });
            });
        }
        cast
    }

    /// Writes the props that lie behind the art layer at that place, or with `None` all other entities.
    pub(super) fn entities(&mut self, cast: &mut Cast<'_>, behind: Option<usize>) {
        let Some(mut entities) = cast.entities.remove(&behind) else { return };
        entities.sort_by_key(|(_, entity)| &**entity.type_name() != "Prop");
        let name =
            behind.map_or("Entities".into(), |place| format!("Behind {}", self.level.layers[place].settings.name));
        let attributes = self
            .layer_attributes(&LayerSettings { name: name.into(), ..LayerSettings::default() })
            .with("draworder", "index");
        let objects: Vec<_> = entities.into_iter().map(|(id, entity)| self.object(id, entity, cast)).collect();
        self.layers.element("objectgroup", attributes, |xml| {
            objects.into_iter().for_each(|(attributes, properties)| {
                xml.element("object", attributes, |xml| xml.properties(&properties))
            });
        });
    }

    fn object(&mut self, id: &EntityId, entity: &Entity, cast: &Cast<'_>) -> (Attributes, Table<Value>) {
        let (at, size, type_name) =
            (entity.position().unwrap_or_default(), entity.extent(self.game), entity.type_name());
        let (mut properties, mut odd) = (Table::new(), Table::new());
        if id.as_str().is_empty() || !survives(id.as_str()) {
            odd.extend([xml::text("", id.as_str())]);
        }
        match (cast.types.get(type_name).zip(entity.fields()), entity.kept_text()) {
            (Some((schema, fields)), _) => {
                for (field, (name, value)) in schema.fields.iter().zip(fields.iter()) {
                    match value {
                        Value::Table(free) => {
                            properties.extend(free_properties(free, |name| schema.field(name).is_some()))
                        }
                        _ if *value == Value::Absent || native::is_geometry(type_name, name, &field.kind) => {}
                        Value::Text(text) if !survives(text) => drop(odd.insert(name.clone(), value.clone())),
                        _ if native::is_reserved(name) => {
                            odd.extend([xml::text(name, &ledge_format::text::value_text(value))])
                        }
                        _ => drop(properties.insert(name.clone(), value.clone())),
                    }
                }
            }
            (_, text) => properties.extend([xml::text(native::TEXT, text.unwrap_or_default())]),
        }
        properties.extend(odd_table(native::ODD_FIELDS, odd));

        self.next_object += 1;
        let mut attributes = attribute("id", self.next_object - 1).with("name", id).with("type", type_name);
        let (mut anchor, mut rotation) = (at, 0.0);
        if let View::Prop(prop) = entity.view() {
            // Tiled holds and turns a picture by its bottom left, and Ledge turns it about its middle.
            let (Pair { x: width, y: height }, (sin, cos)) = (size, prop.rotation.to_radians().sin_cos());
            anchor = Point::new(
                at.x + (width - width * cos - height * sin) / 2.0,
                at.y + (height - width * sin + height * cos) / 2.0,
            );
            rotation = prop.rotation;
            let flips = Flips { horizontal: prop.flip_x, vertical: prop.flip_y, diagonal: false };
            attributes = attributes.with("gid", with_flips(cast.gids[&prop.image], flips));
        }
        if cast.types.get(type_name).and_then(|schema| schema.field("at")).is_none_or(|field| field.kind == Kind::Point)
        {
            properties
                .extend([xml::text(native::EXACT, &format!("{} {} {} {} {rotation}", at.x, at.y, size.x, size.y))]);
        }
        let sides = [("x", anchor.x), ("y", anchor.y), ("width", size.x), ("height", size.y)];
        let attributes =
            sides.into_iter().fold(attributes, |attributes, (name, tiles)| attributes.with(name, self.pixels(tiles)));
        (attributes.unless("rotation", rotation, 0.0), properties)
    }
}
