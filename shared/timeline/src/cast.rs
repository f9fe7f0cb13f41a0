//! Leaving monsters out of a level. With no player about, no monster affects another, so the rest do just the same.

use ledge_format::{Entity, EntityId, Level};

/// `level` with only the monsters that `is_wanted`, and without what no monster reacts to.
pub(crate) fn with_monsters(level: &Level, is_wanted: impl Fn(&EntityId, &Entity) -> bool) -> Level {
    let stays = |(id, entity): &(&EntityId, &Entity)| match &**entity.type_name() {
        "Monster" => is_wanted(id, entity),
        name => !matches!(name, "Crystal" | "Sign" | "Light" | "Prop"),
    };
    let entities = level.entities.iter().filter(stays).map(|(id, entity)| (id.clone(), entity.clone())).collect();
    Level { entities, ..level.clone() }
}
