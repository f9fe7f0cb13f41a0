//! What each object is, from its class, its name, its properties and its layer.

use ledge_format::{Pair, schema::Value};
use rustc_hash::FxHashMap;

use super::{Hunch, Judge, Role, Subject, Words, tiles::mark_of, words::marked_by};
use crate::{
    Source,
    source::{Content, Object, Outline, SourceLayer},
};

/// What a map calls an object's kind: `Enemy` for one named `Enemy n°1`.
pub(crate) fn kind_of<'a>(object: &'a Object, source: &'a Source) -> &'a str {
    let tile = object.tile.and_then(|tile| source.tilesets[tile.set].tiles.get(&tile.index));
    let names = [Some(&object.class), tile.and_then(|tile| tile.tags.first()), Some(&object.name)];
    let unnumbered = |name: &'a String| name.trim_end_matches(|c: char| !c.is_alphabetic()).trim_end_matches(" n");
    names.into_iter().flatten().map(unnumbered).find(|name| !name.is_empty()).unwrap_or_default()
}

/// For each map, for each of its layers, a role for each object.
pub(crate) fn object_roles(source: &Source, judge: &mut Judge<'_>) -> Vec<Vec<Vec<Role>>> {
    let objects = |layer: &'_ SourceLayer| -> Vec<(String, Hunch, Option<Doubt>)> {
        let Content::Objects(objects) = &layer.content else { return Vec::new() };
        let mut reader = Reader { source, layer, by_name: FxHashMap::default() };
        objects.iter().map(|object| reader.hunch(object)).collect()
    };
    let hunches: Vec<Vec<_>> = source.maps.iter().map(|map| map.layers.iter().map(objects).collect()).collect();
    let all = || hunches.iter().flatten().flatten();
    let has = |role| all().any(|(_, hunch, doubt)| hunch.role == role && doubt.is_none());
    let (has_exit, has_key) = (has(Role::Exit), has(Role::Key));
    let [has_flag, has_door] = [Doubt::Flag, Doubt::Door].map(|sought| all().any(|(.., doubt)| *doubt == Some(sought)));
    let is_ground = |layer: &SourceLayer| {
        let words = Words::of(&layer.settings.name);
        words.is_ground() || words.is_collision()
    };
    let has_ground = source.maps.iter().flat_map(|map| &map.layers).any(is_ground);

    let mut decide = |(name, mut hunch, doubt): (String, Hunch, Option<Doubt>)| {
        match doubt {
            Some(Doubt::Backdrop) => return Role::Scenery,
            Some(Doubt::Door) if has_key => hunch = Hunch::new(Role::Door, "by its name, as there is a key"),
            Some(Doubt::Door) if !has_exit && !has_flag && source.maps.len() == 1 => {
                hunch = Hunch::new(Role::Exit, "as nothing else is an exit")
            }
            Some(Doubt::Flag) if !has_exit => hunch = Hunch::new(Role::Exit, "as nothing else is an exit"),
            Some(Doubt::Plank) if has_ground => {
                hunch = Hunch::new(Role::OneWay, "as a thin platform beside other ground")
            }
            None if hunch.role == Role::Key && !has_door => hunch = Hunch::new(Role::Pickup, "as a key with no door"),
            _ => {}
        }
        judge.decide(Subject::Objects, &name, hunch, 1)
    };
    let of_layer = |layer: Vec<_>| layer.into_iter().map(&mut decide).collect();
    let mut of_layer = of_layer;
    hunches.into_iter().map(|map| map.into_iter().map(&mut of_layer).collect()).collect()
}

/// What depends on the other objects.
#[derive(Clone, Copy, PartialEq)]
enum Doubt {
    Backdrop,
    Door,
    Flag,
    Plank,
}

/// What one name says.
#[derive(Clone, Copy, Default)]
struct Says {
    role: Option<Role>,
    doubt: Option<Doubt>,
    is_background: bool,
    /// It only guides something else, as a `PatrolRoute` or an `EnemyStop` does.
    is_guide: bool,
}

struct Reader<'a> {
    source: &'a Source,
    layer: &'a SourceLayer,
    by_name: FxHashMap<&'a str, Says>,
}

impl<'a> Reader<'a> {
    fn says(&mut self, name: &'a str) -> Says {
        *self.by_name.entry(name).or_insert_with(|| {
            let words = Words::of(name);
            let doubts = [("door gate", Doubt::Door), ("flag flagpole portal trophy", Doubt::Flag)];
            let doubt = doubts.into_iter().find(|(list, _)| words.has(list)).map(|(_, doubt)| doubt);
            let role = words.role_or_ground();
            Says {
                role,
                doubt: doubt
                    .filter(|_| role.is_none())
                    .or((role == Some(Role::Solid) && words.is_platform()).then_some(Doubt::Plank)),
                is_background: words.is_background(),
                is_guide: words.has("route path waypoint camera stop limit turn constraint")
                    || (role == Some(Role::Monster) && words.is_collision()),
            }
        })
    }

    /// The name by which choices know the object, and the guess.
    fn hunch(&mut self, object: &'a Object) -> (String, Hunch, Option<Doubt>) {
        let (layer, kind) = (self.layer, kind_of(object, self.source));
        let named = |kind: &str| format!("{}/{kind}", layer.settings.name);
        let is_drawn = object.tile.is_some();
        let plain = Hunch::new(if is_drawn { Role::Scenery } else { Role::Custom }, "as nothing says what it is");
        if matches!(object.outline, Outline::Backdrop { .. }) {
            return (String::new(), plain, Some(Doubt::Backdrop));
        }
        let layer_names = std::iter::once(&*layer.settings.name).chain(layer.tags.iter().map(String::as_str));
        let of_layer: Vec<_> = layer_names.map(|name| self.says(name)).collect();
        let is_behind = is_drawn && (of_layer[0].is_background || layer.settings.parallax != Pair::new(1.0, 1.0));
        let fits = |role: &Role| !role.is_terrain() || object.outline != Outline::Point || *role == Role::Spikes;

        let names = [(kind, "by its name"), (&object.name, "by its name")]
            .into_iter()
            .chain(object.tags.iter().map(|tag| (&**tag, "by its tag or template")));
        let own: Vec<_> = names.map(|(name, reason)| (self.says(name), reason)).collect();
        if own[0].0.is_guide || (kind.is_empty() && of_layer[0].is_guide) || (is_behind && object.class.is_empty()) {
            return (named(kind), plain, None);
        }
        let tile = object.tile.and_then(|tile| self.source.tilesets[tile.set].tiles.get(&tile.index));
        let is_mover = of_layer[0].role == Some(Role::Mover);
        let moving = |role| if is_mover && matches!(role, Role::Solid | Role::OneWay) { Role::Mover } else { role };
        let by_name = |ground: bool| {
            let (says, reason) = own
                .iter()
                .find(|(says, _)| says.role.filter(fits).is_some_and(|role| (role == Role::Solid) == ground))?;
            Some((
                named(kind),
                Hunch::new(moving(says.role?), *reason),
                says.doubt.filter(|_| !is_mover && object.size.y <= 1.0),
            ))
        };
        let layer_role = of_layer
            .iter()
            .find_map(|says| says.role.filter(fits).filter(|_| !says.is_background).zip(Some(says.doubt)));
        let by_layer = |(role, doubt): (Role, Option<Doubt>)| {
            (named(kind), Hunch::new(role, "by its layer's name"), doubt.filter(|_| object.size.y <= 1.0))
        };
        let by_mark = || {
            let (mark, role) = marked_by(&object.fields)
                .or(tile.and_then(mark_of))
                .filter(|(_, role)| fits(role) && *role != Role::Scenery)?;
            let is_beside_the_point =
                mark.contains("amage") && layer_role.is_some_and(|(role, _)| role == Role::Monster);
            (!is_beside_the_point)
                .then(|| (named(format!("{kind} {mark}").trim_start()), Hunch::new(moving(role), "by that mark"), None))
        };
        let by_doubt = || {
            let doubt = own
                .iter()
                .map(|(says, _)| says)
                .chain(of_layer.first().filter(|_| kind.is_empty()))
                .find_map(|says| says.doubt.filter(|doubt| *doubt != Doubt::Plank))?;
            let leads_on = |(name, value): (&ledge_format::Name, &Value)| {
                Words::of(name).has("level map scene room") && matches!(value, Value::Text(text) if !text.is_empty())
            };
            Some(match object.fields.iter().any(leads_on) {
                true => (named(&format!("{kind} to a level")), Hunch::new(Role::Exit, "as it names a level"), None),
                false => (named(kind), plain.clone(), Some(doubt)),
            })
        };
        let by_picture = || {
            let title = &self.source.images[tile?.image?].title;
            let role = Words::of(title)
                .role()
                .filter(|role| !matches!(role, Role::Sign | Role::Cover | Role::Ice | Role::Mover | Role::Exit));
            Some((
                named(&format!("image {title}")),
                Hunch::new(role.filter(|_| kind.is_empty())?, "by the name of its image"),
                None,
            ))
        };
        let by_text = || {
            matches!(object.outline, Outline::Text(_))
                .then(|| (named("text"), Hunch::new(Role::Sign, "as it is a text"), None))
        };
        let by_shape = || {
            tile.filter(|tile| !tile.shapes.is_empty()).map(|_| {
                (
                    named(format!("{kind} with a collision shape").trim_start()),
                    Hunch::new(Role::Solid, "by its shape"),
                    None,
                )
            })
        };
        let is_loose = matches!(object.fields.get("bodyType"), Some(Value::Text(body)) if &**body == "dynamic");
        let found = by_text()
            .or_else(|| by_name(false))
            .or_else(by_mark)
            .or_else(by_doubt)
            .or_else(|| layer_role.filter(|(role, _)| *role != Role::Solid).map(by_layer))
            .or_else(|| by_name(true).filter(|_| !is_loose))
            .or_else(|| layer_role.map(by_layer))
            .or_else(by_picture)
            .or_else(by_shape);
        found.unwrap_or((named(kind), plain, None))
    }
}
