//! Reads a level.

use std::{borrow::Cow, fmt, sync::Arc};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess, VariantAccess, Visitor},
};

use super::{
    Comments, Outline, ReadError, Step, Version,
    layer_rows::read_layers,
    read_fields::{Extras, Named, RecordSeed, typed},
    reader::{Identifier, Reader, Text},
    rows::{self, RowFault},
    tokens::{Token, Tokens},
};
use crate::{
    Entities, Entity, EntityId, Game, Level, LevelSettings,
    art::LayerSettings,
    entity::EntityTypes,
    limits::{self, Exceeded},
    schema::{Record, Schema},
};

pub(crate) fn read_level(source: &str, game: &Game) -> Result<Level, ReadError> {
    let reader = Reader::new(source);
    let types = Types { reader: &reader, game, types: &game.all_entity_types() };
    let mut parts = LevelParts { types, terrain: Rows::default(), layers: Vec::new(), entities: Entities::new() };
    let settings = RecordSeed { reader: &reader, schema: &level_schema(), base: None, extras: &mut parts };
    let settings = typed(&reader.read(Named("Level", settings))?);

    let located = |path: &[Step], fault: RowFault| {
        let path = [path, &[Step::Index(fault.row)]].concat();
        let start = Outline::new(source, path.len()).nearest(&path).value.start;
        ReadError::at(source, start + 1 + fault.offset, fault.cause)
    };
    let terrain = rows::read_terrain(&parts.terrain.0, &game.all_materials())
        .map_err(|fault| located(&[Step::named("terrain")], fault))?;

    let mut comments = Comments::of(source);
    let path_to = |index| [Step::named("layers"), Step::Index(index), Step::named("rows")];
    let written: Vec<_> = parts.layers.iter().map(|(settings, rows)| (settings, &rows.0[..])).collect();
    let mut layers = read_layers(&written).map_err(|(index, fault)| located(&path_to(index), fault))?;
    for (index, layer) in layers.iter_mut().enumerate() {
        layer.comments = Arc::new(comments.take(&path_to(index)[..2]));
    }
    Ok(Level { settings, terrain, layers, entities: parts.entities, comments: Arc::new(comments) })
}

/// Reads one entity of a known type from a text that holds nothing else.
pub(crate) fn read_entity(source: &str, schema: &Schema) -> Result<Entity, ReadError> {
    struct OneEntity<'a, 'de>(&'a Reader<'de>, &'a Schema);

    impl<'de> DeserializeSeed<'de> for OneEntity<'_, 'de> {
        type Value = Entity;

        fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<Entity, D::Error> {
            let fields = RecordSeed { reader: self.0, schema: self.1, base: None, extras: &mut () };
            ron.deserialize_any(fields).map(|fields| Entity::new(self.1.name.clone(), fields))
        }
    }

    let reader = Reader::new(source);
    reader.read(OneEntity(&reader, schema))
}

/// Messages call a record what its file calls it.
fn renamed(schema: &Schema, name: &str) -> Schema {
    Schema { name: name.into(), ..schema.clone() }
}

fn level_schema() -> Schema {
    renamed(LevelSettings::schema(), "Level")
}

struct LevelParts<'a, 'de> {
    types: Types<'a, 'de>,
    terrain: Rows<'de>,
    layers: Vec<(LayerSettings, Rows<'de>)>,
    entities: Entities,
}

impl<'de> Extras<'de> for LevelParts<'_, 'de> {
    const NAMES: &'static [&'static str] = &["version", "terrain", "layers", "entities"];
    const REQUIRED: usize = 2;

    fn read<A: MapAccess<'de>>(&mut self, name: &str, map: &mut A) -> Result<(), A::Error> {
        match name {
            "terrain" => self.terrain = map.next_value()?,
            "layers" => self.layers = map.next_value_seed(LayerList(self.types.reader))?,
            "entities" => self.entities = map.next_value_seed(EntityTable(self.types))?,
            _ => map.next_value::<Version>().map(drop)?,
        }
        Ok(())
    }
}

/// The strings of a grid, still as text.
#[derive(Default)]
struct Rows<'de>(Vec<Cow<'de, str>>);

impl<'de> Deserialize<'de> for Rows<'de> {
    fn deserialize<D: Deserializer<'de>>(ron: D) -> Result<Self, D::Error> {
        ron.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Rows<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Self, A::Error> {
        while let Some(Text(row)) = rows.next_element()? {
            if self.0.len() == limits::SIDE as usize {
                return Err(A::Error::custom(Exceeded::Side));
            }
            self.0.push(row);
        }
        Ok(self)
    }
}

impl<'de> Extras<'de> for Rows<'de> {
    const NAMES: &'static [&'static str] = &["rows"];
    const REQUIRED: usize = 1;

    fn read<A: MapAccess<'de>>(&mut self, _: &str, map: &mut A) -> Result<(), A::Error> {
        map.next_value().map(|rows| *self = rows)
    }
}

struct LayerList<'a, 'de>(&'a Reader<'de>);

impl<'de> DeserializeSeed<'de> for LayerList<'_, 'de> {
    type Value = Vec<(LayerSettings, Rows<'de>)>;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<Self::Value, D::Error> {
        ron.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for LayerList<'_, 'de> {
    type Value = Vec<(LayerSettings, Rows<'de>)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of layers")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let schema = renamed(LayerSettings::schema(), "Layer");
        let mut layers = Vec::new();
        loop {
            let mut rows = Rows::default();
            let layer = RecordSeed { reader: self.0, schema: &schema, base: None, extras: &mut rows };
            match items.next_element_seed(Named("Layer", layer))? {
                None => return Ok(layers),
                Some(_) if layers.len() == limits::LAYERS => return Err(A::Error::custom(Exceeded::Layers)),
                Some(fields) => layers.push((typed(&fields), rows)),
            }
        }
    }
}

struct EntityTable<'a, 'de>(Types<'a, 'de>);

impl<'de> DeserializeSeed<'de> for EntityTable<'_, 'de> {
    type Value = Entities;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<Entities, D::Error> {
        ron.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for EntityTable<'_, 'de> {
    type Value = Entities;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("entities by id")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entities, A::Error> {
        let reader = self.0.reader;
        let (mut entities, mut spawned) = (Entities::new(), 0);
        while let Some(Text(id)) = map.next_key()? {
            let fail = |cause| reader.fail(reader.offset_of(&id).map(|inside_quotes| inside_quotes - 1), cause);
            let entity = map.next_value_seed(self.0)?;
            spawned += entity.brood_limit();
            if spawned > limits::SPAWNED {
                return Err(fail(Exceeded::Spawned.to_string()));
            }
            if entities.insert(EntityId::from(&*id), entity).is_some() {
                return Err(fail(format!("repeated id {id:?}: each entity needs its own")));
            }
            if entities.len() > limits::ENTITIES {
                return Err(fail(Exceeded::Entities.to_string()));
            }
        }
        Ok(entities)
    }
}

/// Reads one entity of any type.
#[derive(Clone, Copy)]
struct Types<'a, 'de> {
    reader: &'a Reader<'de>,
    game: &'a Game,
    types: &'a EntityTypes,
}

impl<'de> DeserializeSeed<'de> for Types<'_, 'de> {
    type Value = Entity;

    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> Result<Entity, D::Error> {
        ron.deserialize_enum("", &[], self)
    }
}

impl<'de> Visitor<'de> for Types<'_, 'de> {
    type Value = Entity;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an entity such as `Crystal(at: (3, 4))`")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, entity: A) -> Result<Entity, A::Error> {
        let (Identifier(type_name), body) = entity.variant()?;
        let schema = self.types.get(type_name);
        if let Some(schema) = schema.filter(|_| !self.game.entity_types.contains_key(type_name)) {
            let fields = RecordSeed { reader: self.reader, schema, base: None, extras: &mut () };
            return body.struct_variant(&[], fields).map(|fields| Entity::new(schema.name.clone(), fields));
        }

        let source = self.reader.source;
        let start = self.reader.offset_of(type_name).unwrap_or_default();
        // A name that is not a plain identifier is written after `r#`.
        let start = source[..start].strip_suffix("r#").map_or(start, str::len);
        let mut tokens = Tokens::new(source, start);
        let [opening, first, second] = [(); 3].map(|()| {
            tokens.advance();
            tokens.token
        });
        match (opening, first, second) {
            (Token::Open, Token::Close, _) | (Token::Open, Token::Atom, Token::Colon) => {
                body.struct_variant(&[], IgnoredAny).map(drop)?
            }
            (Token::Open, ..) => body.tuple_variant(0, IgnoredAny).map(drop)?,
            _ => body.unit_variant()?,
        }
        // A game's own types change as it is made. A level that has not caught up must still open.
        let text = &source[Outline::at(source, start, 0).value];
        Ok(schema
            .and_then(|schema| read_entity(text, schema).ok())
            .unwrap_or_else(|| Entity::kept_as_text(type_name, text)))
    }
}
