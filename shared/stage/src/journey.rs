//! What a player carries from room to room through doorways.

use std::collections::BTreeMap;

use ledge_format::{EntityId, Name, Replay, entity::Exit};
use ledge_sim::World;
use serde::{Deserialize, Serialize};

use crate::saves::LevelRecord;

/// The exit that won `world`, if it is a doorway.
pub fn doorway_taken(world: &World) -> Option<Exit> {
    let exit = world.exit()?;
    Some(Exit { level: exit.level.cloned(), entrance: exit.entrance.cloned(), ..Exit::default() })
        .filter(Exit::is_doorway)
}

/// What the visits to one level have left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Visited {
    /// What was taken, opened or flipped.
    kept: Vec<EntityId>,
    record: LevelRecord,
}

/// The rooms that a player has passed since a level was last begun from the title or from the level before it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Journey {
    /// The id of the level that the last doorway led to.
    pub level: Option<Name>,
    entrance: Option<Name>,
    /// The lives lost before that doorway. Whoever takes the journey up again on another day has them all.
    #[serde(skip)]
    pub deaths: u32,
    visited: BTreeMap<Name, Visited>,
}

impl Journey {
    /// Leaves the level `from`, which is in `world`, for that entrance of the level `to`.
    pub fn pass(&mut self, world: &World, from: Name, to: Name, entrance: Option<Name>) {
        let visited = Visited { kept: world.kept(), record: self.record_with(&from, world) };
        self.visited.insert(from, visited);
        (self.level, self.entrance, self.deaths) = (Some(to), entrance, self.deaths + world.deaths());
    }

    /// The result in `level`, which is in `world`, over this visit and the earlier ones.
    pub fn record_with(&self, level: &str, world: &World) -> LevelRecord {
        let ticks = self.record_in(level).map_or(0, |earlier| earlier.ticks).saturating_add(world.tick());
        LevelRecord { ticks, crystals: world.crystals(), of_crystals: world.crystal_total() }
    }

    /// The result of the visits to a level that have ended.
    pub fn record_in(&self, level: &str) -> Option<LevelRecord> {
        self.visited.get(level).map(|visited| visited.record)
    }

    /// How the run beyond the last doorway starts, if one has been passed.
    pub fn arrival(&self, seed: u64) -> Option<Replay> {
        let level = self.level.as_ref()?;
        Some(Replay {
            seed: Some(seed),
            level: Some(level.to_string()),
            entrance: self.entrance.as_ref().map(Name::to_string),
            kept: self.visited.get(level).map(|visited| visited.kept.clone()).unwrap_or_default(),
            ..Replay::default()
        })
    }

    /// Has the player arrive at the Start, if `level` has lost the entrance. Returns the name of that.
    pub fn drop_missing_entrance(&mut self, level: &ledge_format::Level) -> Option<Name> {
        self.entrance.take_if(|name| !level.entities.values().any(|entity| entity.entrance_name() == Some(name)))
    }
}
