//! Changing the level or the rules under a running world.

use std::{collections::BTreeSet, sync::Arc};

use imbl::ordmap::DiffItem;
use ledge_format::{Entities, EntityId, Game, Level};

use super::{Progress, Shared, State, World};
use crate::{
    Fixed, Outcome, ThingKind, Vector,
    body::{Body, Ground},
    layout::{Layout, is_scenery},
    monster::Monster,
    space::{Space, Terrain},
    tuning::Tuning,
};

impl World {
    /// Goes on in a changed level or game. The player keeps its place, speed, life and pickups, and moves
    /// to the nearest free place if it is now in a solid. Entities that did not change keep their state.
    pub fn reload(&mut self, level: &Level, game: &Game) {
        let old = Arc::clone(&self.shared);
        let tuning = Tuning::new(game);
        let same_kinds = tuning.kinds.iter().map(|kind| &kind.name).eq(old.tuning.kinds.iter().map(|kind| &kind.name));
        let changed = changed_ids(&old.entities, &level.entities);
        let same_layout = same_kinds && changed.is_empty();
        let layout =
            if same_layout { Arc::clone(&old.layout) } else { Arc::new(Layout::new(&level.entities, &tuning.kinds)) };
        self.start = layout.start.filter(|_| !self.has_own_start).map_or(self.start, Vector::standing_in);
        let terrain = Terrain::new(&level.terrain, &game.all_materials());
        self.shared = Arc::new(Shared { terrain, tuning, layout, entities: level.entities.clone() });
        self.events.0.clear();
        if !same_layout {
            self.match_entities(&old, &changed);
        }
        self.fit_bodies(&old);
    }

    /// Carries the state of each entity over to its place in the new layout.
    fn match_entities(&mut self, old: &Shared, changed: &BTreeSet<&EntityId>) {
        let new = Arc::clone(&self.shared);
        let is_unchanged = |id: &EntityId| !changed.contains(id);
        self.movers = new.movers_at(self.state.tick);

        let same_thing = |index: u32| {
            let before = &old.layout.things[index as usize];
            let index = new.layout.thing_index(&before.id)?;
            let after = &new.layout.things[index];
            // A pickup stays taken wherever it is moved to, but a changed door is a new one.
            let is_same = match before.kind {
                ThingKind::Door { .. } => is_unchanged(&before.id),
                _ => std::mem::discriminant(&before.kind) == std::mem::discriminant(&after.kind),
            };
            is_same.then_some((index as u32, after))
        };
        let mut progress = Progress::default();
        self.state
            .progress
            .used
            .iter()
            .filter_map(same_thing)
            .for_each(|(index, thing)| progress.mark_used(index, thing));
        progress.checkpoint = self.state.progress.checkpoint.and_then(same_thing).map(|(index, _)| index);
        progress.sign = self.state.progress.sign.and_then(same_thing).map(|(index, _)| index);
        self.state.progress = progress;

        let State { player, decoy, monsters, .. } = &mut self.state;
        let tools = player
            .iter_mut()
            .map(|player| &mut player.motion.body)
            .chain(decoy.iter_mut().map(|decoy| &mut decoy.body));
        for body in tools.chain(monsters.iter_mut().map(|monster| &mut monster.body)) {
            if let Ground::Mover(index) = body.ground {
                let id = &old.layout.tracks[index as usize].id;
                let same = new.layout.track_index(id).filter(|_| is_unchanged(id));
                body.ground = same.map_or(Ground::Air, |index| Ground::Mover(index as u32));
            }
        }
        self.state.monsters = self.with_space(|space| {
            let kept =
                |id| old.layout.spawn_index(id).filter(|_| is_unchanged(id)).map(|index| self.state.monsters[index]);
            let fresh = |spawn| Monster::new(spawn, &new.tuning, self.seed, space);
            new.layout.spawns.iter().map(|spawn| kept(&spawn.id).unwrap_or_else(|| fresh(spawn))).collect()
        });
    }

    /// Gives each living body its size by the new tuning, and a place in the new level.
    fn fit_bodies(&mut self, old: &Shared) {
        let is_playing = self.outcome() == Outcome::Playing;
        let Self { shared, state: State { player, progress, decoy, monsters, .. }, movers, .. } = self;
        let Shared { terrain, tuning, layout, .. } = &**shared;
        let fixtures = shared.fixtures(movers, progress);
        let (space, bottom) = (Space::new(terrain, &fixtures), terrain.area().end.y);
        let fit = |body: &mut Body| {
            if bottom < old.terrain.area().end.y {
                body.feet.y = body.feet.y.min(Fixed::whole(bottom));
            }
            body.get_clear(space);
        };

        if let Some(player) = player.as_mut().filter(|_| is_playing) {
            player.motion.fit_body(&tuning.player);
            fit(&mut player.motion.body);
        }
        if let Some(decoy) = decoy {
            if tuning.player.size != old.tuning.player.size {
                decoy.body.size = tuning.player.size;
            }
            fit(&mut decoy.body);
        }
        for (monster, spawn) in monsters.iter_mut().zip(&layout.spawns).filter(|(monster, _)| monster.is_alive()) {
            let kind = &tuning.kinds[spawn.kind];
            (monster.body.size, monster.hits_taken) = (kind.size, monster.hits_taken.min(kind.life.saturating_sub(1)));
            fit(&mut monster.body);
            monster.plain_floor = None;
        }
    }
}

/// The entities that play a part and were added, removed or changed. When one set is an edited copy of the
/// other, this costs only what changed.
fn changed_ids<'a>(old: &'a Entities, new: &'a Entities) -> BTreeSet<&'a EntityId> {
    let in_play = |change| match change {
        DiffItem::Add(id, entity) | DiffItem::Remove(id, entity) => (!is_scenery(entity)).then_some(id),
        DiffItem::Update { old: (id, old), new: (_, new) } => (!is_scenery(old) || !is_scenery(new)).then_some(id),
    };
    if old.ptr_eq(new) { BTreeSet::new() } else { old.diff(new).filter_map(in_play).collect() }
}

/// Whether the same inputs play out alike in both, as they differ in art, scenery, names or the camera at most.
pub fn plays_alike((old, old_game): (&Level, &Game), (new, new_game): (&Level, &Game)) -> bool {
    (&old_game.player, &old_game.monsters, old_game.lives) == (&new_game.player, &new_game.monsters, new_game.lives)
        && old.terrain == new.terrain
        && changed_ids(&old.entities, &new.entities).is_empty()
}
