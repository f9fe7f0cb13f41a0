//! The roles of a source's objects, some of which depend on what others there are.

use rustc_hash::FxHashMap;

use super::{
    Hunch, Judge, Role, Subject, Words,
    clues::{Clues, Doubt, Found, Says},
    words::marked_by,
};
use crate::{
    Source,
    source::{Content, Object, SourceLayer},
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
    let objects = |layer: &'_ SourceLayer| -> Vec<Found> {
        let Content::Objects(objects) = &layer.content else { return Vec::new() };
        let is_marked = |object: &Object| marked_by(&object.fields).is_some_and(|(_, role)| role == Role::Solid);
        let mut reader =
            Reader { source, layer, has_solid_marks: objects.iter().any(is_marked), by_name: FxHashMap::default() };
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

    let mut decide = |(name, mut hunch, doubt): Found| {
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
    let mut of_layer = |layer: Vec<_>| layer.into_iter().map(&mut decide).collect();
    hunches.into_iter().map(|map| map.into_iter().map(&mut of_layer).collect()).collect()
}

struct Reader<'a> {
    source: &'a Source,
    layer: &'a SourceLayer,
    has_solid_marks: bool,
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

    fn hunch(&mut self, object: &'a Object) -> Found {
        let (source, layer, kind) = (self.source, self.layer, kind_of(object, self.source));
        let layer_names = std::iter::once(&*layer.settings.name).chain(layer.tags.iter().map(String::as_str));
        let of_layer = layer_names.map(|name| self.says(name)).collect();
        let tags = object.tags.iter().map(|tag| (&**tag, "by its tag or template"));
        let names = [(kind, "by its name"), (&object.name, "by its name")].into_iter().chain(tags);
        let own = names.map(|(name, reason)| (self.says(name), reason)).collect();
        Clues { source, layer, object, kind, own, of_layer, others_are_marked: self.has_solid_marks }.found()
    }
}
