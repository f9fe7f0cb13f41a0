//! Leaving monsters out of a level. With no player about and no plate to stand on, no monster affects another, so the
//! rest do just the same.

use std::collections::BTreeSet;

use ledge_format::{Entity, EntityId, Level};
use ledge_sim::{MonsterView, World};

/// `level` without what no monster reacts to, and without the monsters and spawners that are not wanted and cannot
/// affect those that are.
pub(crate) fn with_monsters(level: &Level, is_wanted: impl Fn(&EntityId, &Entity) -> bool) -> Level {
    let has_plates = level.entities.values().any(|entity| &**entity.type_name() == "Plate");
    let stays = |(id, entity): &(&EntityId, &Entity)| match &**entity.type_name() {
        "Monster" | "Spawner" => has_plates || is_wanted(id, entity),
        name => !matches!(name, "Crystal" | "Sign" | "Light" | "Prop"),
    };
    let entities = level.entities.iter().filter(stays).map(|(id, entity)| (id.clone(), entity.clone())).collect();
    Level { entities, ..level.clone() }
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
