//! Leaving monsters out of a level. With no player about and no plate to stand on, no monster affects another, so the
//! rest do just the same.

use std::collections::BTreeSet;

use ledge_format::{Entity, EntityId, Level};
use ledge_sim::{MonsterView, World};

/// Tells whether an entity of `level` is a monster or a spawner that is not wanted and cannot affect those that are.
fn bystanders(level: &Level, is_wanted: impl Fn(&EntityId, &Entity) -> bool) -> impl Fn(&(&EntityId, &Entity)) -> bool {
    let has_plates = level.entities.values().any(|entity| &**entity.type_name() == "Plate");
    move |(id, entity)| !has_plates && matches!(&**entity.type_name(), "Monster" | "Spawner") && !is_wanted(id, entity)
}

/// `level` without bystanders, and without what no monster reacts to. It is the quickest to start a world in.
pub(crate) fn with_monsters(level: &Level, is_wanted: impl Fn(&EntityId, &Entity) -> bool) -> Level {
    let is_bystander = bystanders(level, is_wanted);
    let stays = |named: &(&EntityId, &Entity)| {
        !is_bystander(named) && !matches!(&**named.1.type_name(), "Crystal" | "Sign" | "Light" | "Prop")
    };
    let entities = level.entities.iter().filter(stays).map(|(id, entity)| (id.clone(), entity.clone())).collect();
    Level { entities, ..level.clone() }
}

/// `level` without bystanders. It shares the rest, so a world of `level` reloads it at the cost of those alone.
pub(crate) fn without_bystanders(level: &Level, wanted: &BTreeSet<EntityId>) -> Level {
    let gone: Vec<_> = level.entities.iter().filter(bystanders(level, |id, _| wanted.contains(id))).collect();
    if gone.len() > level.entities.len() / 2 {
        return with_monsters(level, |id, _| wanted.contains(id));
    }
    let mut rest = level.clone();
    gone.into_iter().for_each(|(id, _)| _ = rest.entities.remove(id));
    rest
}

/// The entity that `monster` comes from: itself, or its spawner.
pub(crate) fn entity_of<'a>(monster: &MonsterView<'a>, world: &'a World) -> &'a EntityId {
    monster.spawner.and_then(|spawner| world.thing(spawner)).map_or(monster.id, |spawner| spawner.id)
}

/// `wanted`, with the spawner of each monster among them that has one.
pub(crate) fn with_spawners(wanted: &BTreeSet<EntityId>, world: &World) -> BTreeSet<EntityId> {
    let entities = wanted.iter().filter_map(|id| world.monster_by_id(id)).map(|monster| entity_of(&monster, world));
    entities.chain(wanted).cloned().collect()
}
