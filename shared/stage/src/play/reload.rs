//! Carrying on in a changed level or game. Most of that can be done on another thread.

use std::sync::Arc;

use ledge_format::{Game, Level};
use ledge_render::actors::Index;
use ledge_sim::{World, plays_alike};

use super::{Play, zones_of};
use crate::camera::Zone;

/// What a play has of its level, on the way to another.
pub struct Reload {
    level: Level,
    game: Arc<Game>,
    world: World,
    zones: Vec<Zone>,
    index: Index,
    plays_alike: bool,
}

impl Reload {
    /// Goes over to these. It takes longer the more entities there are.
    #[must_use]
    pub fn to(mut self, level: Level, game: Arc<Game>) -> Self {
        self.world.reload(&level, &game);
        self.index.update(&level.entities, &game);
        if !self.level.entities.ptr_eq(&level.entities) {
            self.zones = zones_of(&self.world, &level);
        }
        Self {
            plays_alike: self.plays_alike && plays_alike((&self.level, &self.game), (&level, &game)),
            level,
            game,
            ..self
        }
    }
}

impl Play {
    /// Carries on in a changed level or game.
    pub fn reload(&mut self, level: Level, game: Arc<Game>) {
        self.finish_reload(self.begin_reload().to(level, game));
    }

    /// Whether it must be reloaded before its next tick, though its level is the same.
    pub fn needs_reload(&self) -> bool {
        self.outdated_past.is_some()
    }

    /// Starts a reload in parts. No tick may be played until that is [finished](Self::finish_reload).
    pub fn begin_reload(&self) -> Reload {
        Reload {
            level: self.show.level().clone(),
            game: self.show.game().clone(),
            world: self.latest_world().clone(),
            zones: self.zones.clone(),
            index: self.show.actors.index().clone(),
            plays_alike: true,
        }
    }

    /// Takes on a reload, and returns what that replaces, which may take long to free.
    pub fn finish_reload(&mut self, reload: Reload) -> impl Send + use<> {
        let (old, Reload { level, game, world, zones, index, plays_alike }) = (self.begin_reload(), reload);
        self.take.reloaded(&world, &level, !plays_alike);
        self.zones = zones;
        self.show.actors.replace_index(index);
        if self.outdated_past.take().is_some() {
            self.take.caught_up(&world);
            self.show_past(world.clone());
        }
        self.show.go_on_in(level, game, world);
        old
    }
}
