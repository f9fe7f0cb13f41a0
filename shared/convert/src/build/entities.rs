//! Objects as entities: built-in ones where they have a meaning, and props or the game's own types where they have none.

use std::borrow::Cow;

use ledge_format::{
    Cell, Colour, Columns, Entity, EntityId, Level, Name, Pair, Point, Size,
    art::Layer,
    entity::{
        Behaviour, Checkpoint, Crystal, Door, Entrance, Exit, Facing, Key, Monster, Mover, Prop, Sign, Spring, Start,
    },
    limits::{self, Exceeded},
    schema::{Properties, Table, Value},
};
use rustc_hash::FxHashMap;

use super::{
    Build,
    art::is_called_front,
    fit::fitted,
    paths::{own_track, route},
    standing::{Room, make_room},
    terrain::Terrain,
};
use crate::{
    Role,
    meaning::{Words, kind_of},
    names::{add_beside, first_free, slug},
    source::{Map, Object, Outline, flattened},
};

const ONE_CELL: Pair = Pair::new(1.0, 1.0);

/// An object, or a cell that stands for one, with what it becomes.
pub(super) struct Placed<'a> {
    pub object: Cow<'a, Object>,
    pub role: Role,
    /// Its layer's place in the map.
    pub layer: usize,
}

/// What the entities of one level are made with.
struct Scene<'a> {
    map: &'a Map,
    art: &'a [(usize, Layer)],
    room: Room<'a>,
    objects: FxHashMap<&'a str, &'a Object>,
}

/// An object's name, class and fields, as its entity keeps them.
pub(super) fn kept_fields(object: &Object) -> Table<Value> {
    let mut fields = object.fields.clone();
    for (key, text) in
        [("name", &object.name), ("class", &object.class)].into_iter().filter(|(_, text)| !text.is_empty())
    {
        add_beside(&mut fields, key, Value::Text(text.as_str().into()));
    }
    fields
}

impl Build<'_> {
    pub(super) fn add_entities(
        &mut self,
        map: &Map,
        placed: &[Placed<'_>],
        art: &[(usize, Layer)],
        terrain: &mut Terrain,
        level: &mut Level,
    ) -> Result<(), String> {
        let objects =
            placed.iter().map(|placed| (&*placed.object.id, &*placed.object)).filter(|(id, _)| !id.is_empty());
        let scene = Scene { map, art, room: Room::new(terrain, &self.game), objects: objects.collect() };
        let is_player = |placed: &Placed<'_>| Words::of(kind_of(&placed.object, self.source)).has("player hero");
        let starts = placed.iter().enumerate().filter(|(_, placed)| placed.role == Role::Start && !level.has_start());
        let start = starts.min_by_key(|(_, placed)| !is_player(placed)).map(|(place, _)| place);

        // Ids are in the order of drawing, which is the order in which props are drawn.
        let digits = placed.len().to_string().len();
        let (mut ids, mut customs) = (FxHashMap::default(), Vec::new());
        for (place, thing) in placed.iter().enumerate() {
            let mut add = |level: &mut Level, kind: &str, entity: Option<Entity>| {
                let wanted = if kind == "start" { kind.into() } else { format!("{kind}-{:0digits$}", place + 1) };
                let id = EntityId::from(&*first_free(&wanted, |id| !level.entities.contains_key(&**id)));
                ids.entry(&*thing.object.id).or_insert(id.clone());
                match entity {
                    Some(entity) => drop(level.entities.insert(id, entity)),
                    None => customs.push((id, thing)),
                }
            };
            let built_in = self.built_in(thing, Some(place) == start, &scene);
            if thing.role.is_entity() && built_in.is_none() {
                self.notes.add(format!(
                    "a {} that lies outside the level or deep in a wall has no effect",
                    thing.role.label()
                ));
            }
            let (has_entity, is_shown) = (built_in.is_some(), built_in.as_ref().is_some_and(|(_, is_shown)| *is_shown));
            if let Some((entity, _)) = built_in {
                add(level, &entity.type_name().to_lowercase(), Some(entity));
            }
            let object = &*thing.object;
            let is_plain_ground =
                thing.role.is_terrain() && object.fields.is_empty() && object.name.is_empty() && object.is_on_grid();
            let is_prop = !is_shown && thing.role != Role::Custom;
            match is_prop.then(|| self.prop(thing, !has_entity, &scene)).flatten() {
                Some(prop) => add(level, "prop", Some(prop.into())),
                None if has_entity || is_plain_ground => {}
                None => add(level, &slug(kind_of(object, self.source), "object"), None),
            }
        }
        level.entities.extend(self.custom_entities(&customs, &ids, map));

        if !level.has_start() && self.source.game.is_none() {
            let open = scene.room.open_ground(self.game.player.body);
            let at = open.unwrap_or_else(|| make_room(terrain, &self.game));
            let place = if open.is_some() { "on open ground" } else { "where there is room" };
            self.notes.add(format!("{} has no start, so it gets one {place} at {at}", map.name));
            level.entities.insert("start".into(), Start { at, properties: Properties::new() }.into());
        }
        if level.entities.len() > limits::ENTITIES { Err(Exceeded::Entities.to_string()) } else { Ok(()) }
    }

    /// The built-in entity of an object, and whether it takes the place of the object's picture.
    fn built_in(&mut self, thing: &Placed<'_>, is_start: bool, scene: &Scene<'_>) -> Option<(Entity, bool)> {
        let (object, label) = (&*thing.object, kind_of(&thing.object, self.source).to_owned());
        let [min, max] = object.bounds();
        let feet = Point::new(object.centre.x, max.y - (object.size.y / 2.0).clamp(0.01, 0.4)).cell();
        let (standing, floating) =
            (|| scene.room.near(feet, ONE_CELL), || scene.room.near(object.centre.cell(), ONE_CELL));
        let properties = if thing.role.is_entity() { flattened(&kept_fields(object)) } else { return None };
        let text_of = |is_wanted: &dyn Fn(&Words) -> bool| {
            let named = object.fields.iter().filter(|(name, _)| is_wanted(&Words::of(name)));
            named.into_iter().find_map(|(_, value)| {
                if let Value::Text(text) | Value::Choice(text) = value { Some(text.clone()) } else { None }
            })
        };
        let colour = || {
            text_of(&|name| name.has("color colour"))
                .map_or(Key::default().colour, |colour| colour.to_lowercase().into())
        };
        let entity: Entity = match thing.role {
            Role::Start if is_start => Start { at: scene.room.near(feet, self.game.player.body)?, properties }.into(),
            Role::Start => {
                let name = format!("{} {}", slug(&label, "start"), object.id).trim_end().into();
                Entrance { at: standing()?, name, properties, ..Entrance::default() }.into()
            }
            Role::Exit => {
                let target =
                    text_of(&Words::is_level).map(|named| slug(&crate::names::stem(named.as_ref().as_ref()), ""));
                let level = target.filter(|id| self.level_ids.len() > 1 && self.level_ids.contains(id)).map(Name::from);
                Exit { at: standing()?, level, properties, ..Exit::default() }.into()
            }
            Role::Checkpoint => Checkpoint { at: standing()?, properties }.into(),
            Role::Spring => {
                Spring { at: standing()?, height: 2 * self.game.player.jump_height as i32, properties }.into()
            }
            Role::Key => Key { at: floating()?, colour: colour(), properties }.into(),
            Role::Pickup => {
                let at = floating()?;
                let image = object.picture.map(|picture| {
                    let own_tile = f64::from(self.assets.images[picture.image].size().height) / object.size.y;
                    let square = self.assets.images.squared(picture.image, own_tile.round() as u32);
                    self.assets.image(square)
                });
                Crystal { at, image, properties }.into()
            }
            Role::Sign => {
                let own = if let Outline::Text(text) = &object.outline { Some(text.as_str().into()) } else { None };
                let text = own
                    .or_else(|| text_of(&|name| name.has("text message msg dialog dialogue")))
                    .unwrap_or_else(|| object.name.as_str().into());
                Sign { at: standing()?, text, properties }.into()
            }
            Role::Door => {
                let bottom = standing()?;
                let clear = (1..(max.y - min.y).round() as i32)
                    .take_while(|up| scene.room.fits(bottom.offset(0, -up), ONE_CELL));
                let height = 1 + clear.take(255).count() as i32;
                Door { at: bottom.offset(0, 1 - height), height, colour: colour(), properties, ..Door::default() }
                    .into()
            }
            Role::Monster => {
                let kind = self.monster_kind(&label, object);
                let at = scene.room.near(feet, self.game.monsters.get(&kind).map_or(ONE_CELL, |kind| kind.body))?;
                let columns = route(object, &scene.objects, scene.map).into_iter().map(|point| point.cell().x);
                let range = columns.fold(Columns { first: at.x, last: at.x }, |run, x| Columns {
                    first: run.first.min(x),
                    last: run.last.max(x),
                });
                let behaviour = if scene.room.is_hemmed_in(at) { Behaviour::Guard } else { Behaviour::Patrol };
                let facing =
                    if object.picture.is_some_and(|picture| !picture.flip_x) { Facing::Right } else { Facing::Left };
                fitted(Monster {
                    kind,
                    at,
                    facing,
                    behaviour,
                    range: Some(range).filter(|run| run.last > run.first),
                    properties,
                    ..Monster::default()
                })
                .into()
            }
            _ => fitted(Mover { properties, ..mover(object, scene)? }).into(),
        };
        let role = format!("entity/{}", entity.type_name());
        let stays = matches!(thing.role, Role::Exit | Role::Checkpoint | Role::Spring | Role::Sign);
        let may_dress =
            (stays || thing.role == Role::Key) && (self.is_new_game || self.game.look.sprites.contains_key(&*role));
        // What moves or is taken must leave no picture behind.
        Some((entity, (may_dress && self.dress(&role, object)) || !stays))
    }

    /// The picture of an object, at its layer's place among the art layers.
    fn prop(&mut self, thing: &Placed<'_>, keeps_fields: bool, scene: &Scene<'_>) -> Option<Prop> {
        let (object, layer) = (&*thing.object, &scene.map.layers[thing.layer]);
        let picture = object.picture?;
        let (before, after) = scene.art.split_at(scene.art.partition_point(|(place, _)| *place <= thing.layer));
        let front = is_called_front(layer) || before.last().is_some_and(|(_, layer)| layer.settings.front);
        let behind =
            after.first().filter(|(_, next)| front || !next.settings.front).map(|(_, next)| next.settings.name.clone());
        let Colour([red, green, blue, alpha]) = layer.settings.tint;
        let opacity = if layer.settings.visible { layer.settings.opacity * (1.0 - object.transparency) } else { 0.0 };
        let (repeat_x, repeat_y) = if let Outline::Backdrop { repeat_x, repeat_y } = object.outline {
            (repeat_x, repeat_y)
        } else {
            (false, false)
        };
        let mut properties = layer.settings.properties.clone();
        properties.extend(flattened(&kept_fields(object)).into_iter().filter(|_| keeps_fields));
        Some(fitted(Prop {
            image: self.assets.image(picture.image),
            at: object.top_left(),
            size: object.size,
            rotation: object.rotation,
            flip_x: picture.flip_x,
            flip_y: picture.flip_y,
            front: front && behind.is_none(),
            tint: Colour([red, green, blue, (f64::from(alpha) * opacity).round() as u8]),
            behind,
            parallax: layer.settings.parallax,
            repeat_x,
            repeat_y,
            properties,
        }))
    }
}

fn mover(object: &Object, scene: &Scene<'_>) -> Option<Mover> {
    let cells = |side: f64| side.round().clamp(1.0, 256.0) as i32;
    let (stops, size) = match own_track(object) {
        Some(track) => (track, Mover::default().size),
        None => {
            let size = if object.outline == Outline::Point {
                Mover::default().size
            } else {
                Size::new(cells(object.size.x), cells(object.size.y))
            };
            ([vec![object.centre], route(object, &scene.objects, scene.map)].concat(), size)
        }
    };
    let corner = |middle: &Point| {
        Point::new(middle.x - f64::from(size.width) / 2.0 + 0.5, middle.y - f64::from(size.height) / 2.0 + 0.5).cell()
    };
    let last = Cell::new(scene.map.size.width - 1, scene.map.size.height - 1);
    let mut path: Vec<_> =
        stops.iter().map(corner).map(|cell| Cell::new(cell.x.clamp(0, last.x), cell.y.clamp(0, last.y))).collect();
    path.dedup();
    let (at, path) = path.split_first()?;
    let looping = matches!(object.outline, Outline::Polygon(_));
    Some(Mover { at: *at, size, path: path.to_vec(), looping, one_way: size.height == 1, ..Mover::default() })
}
