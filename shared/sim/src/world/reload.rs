//! Changing the level or the rules under a running world.

use std::sync::Arc;

use imbl::ordmap::DiffItem;
use ledge_format::{Entities, Entity, EntityId, Game, Level};

use super::{Crowd, Shared, State, World, renumber::Renumbering};
use crate::{
    Fixed, Outcome,
    body::{Body, Ground},
    event::Events,
    layout::{Layout, Role},
    monster::Monster,
    space::{Space, Terrain},
    tuning::{Kind, Tuning},
};

impl World {
    /// Goes on in a changed level or game. The player keeps its place, speed, life and pickups, and moves
    /// to the nearest free place if it is now in a solid. Entities that did not change keep their state.
    pub fn reload(&mut self, level: &Level, game: &Game) {
        let (old, tuning) = (Arc::clone(&self.shared), Tuning::new(game));
        let changed = changed_ids(&old.entities, &level.entities);
        let outline = |kind: &Kind| (kind.name.clone(), kind.movement);
        let same_types = game.entity_types == old.game.entity_types
            && tuning.kinds.iter().map(outline).eq(old.tuning.kinds.iter().map(outline));
        let layout = match same_types {
            true => old.layout.edited(&changed, &level.entities, game, &tuning.kinds),
            false => Layout::new(&level.entities, game, &tuning.kinds),
        };
        self.start = self.origin.find(&layout).unwrap_or(self.start);
        let terrain = Terrain::new(&level.terrain, &game.all_materials(), Some(&old.terrain));
        let is_same_ground = level.terrain.is_same(&old.terrain.grid) && is_same_play(game, &old.game);
        let new = Arc::new(Shared { terrain, tuning, layout, entities: level.entities.clone(), game: game.clone() });
        self.shared = Arc::clone(&new);
        self.events.0.clear();
        if !is_same_ground {
            self.match_wear();
        }

        let rewired = rewired_ids([&old.layout, &new.layout], &changed, same_types);
        if !same_types || !changed.is_empty() {
            self.match_entities(&old, &changed, &rewired);
        }
        let is_solid = |id: &&EntityId| {
            let is_door = |index: usize| matches!(new.layout.things[index].role, Role::Door(_));
            new.layout.track_index(id).is_some() || new.layout.thing_index(id).is_some_and(is_door)
        };
        if !is_same_ground || rewired.iter().any(is_solid) {
            self.fit_bodies(&old);
        } else {
            self.state.monsters.iter_mut().for_each(|monster| monster.plain_floor = None);
        }
    }

    /// Carries the state of each entity over to its place in the new layout.
    fn match_entities(&mut self, old: &Shared, changed: &[&EntityId], rewired: &[&EntityId]) {
        let new = Arc::clone(&self.shared);
        let (layout, numbers) = (&new.layout, Renumbering::new(old, &new, changed));
        let State { tick, player, progress, decoy, monsters, projectiles, machines, .. } = &mut self.state;
        if !numbers.things.are_same() {
            progress.carry_over(&numbers.things, layout);
        }
        // A door that has lost its last wire is locked again.
        let unwired = rewired.iter().filter(|id| old.layout.wiring.leads_to(id) && !layout.wiring.leads_to(id));
        for door in unwired
            .filter_map(|id| layout.thing_index(id))
            .filter(|index| matches!(layout.things[*index].role, Role::Door(_)))
        {
            progress.used.remove(door as u32);
        }
        *machines = layout.has_machines.then(|| machines.take().unwrap_or_default());
        if let Some(machines) = machines {
            numbers.carry_machines(machines, rewired, layout, *tick);
            machines.drive(rewired.iter().copied(), layout, &mut progress.used, &mut Events::default());
        }
        numbers.spawns.apply(projectiles, |projectile| &mut projectile.monster);

        if !numbers.tracks.are_same() {
            let tools = player
                .iter_mut()
                .map(|player| &mut player.motion.body)
                .chain(decoy.iter_mut().map(|decoy| &mut decoy.body));
            for body in tools.chain(monsters.iter_mut().map(|monster| &mut monster.body)) {
                if let Ground::Mover(index) = body.ground {
                    let is_unchanged = changed.binary_search(&&old.layout.tracks[index as usize].id).is_err();
                    body.ground = numbers.tracks.of(index).filter(|_| is_unchanged).map_or(Ground::Air, Ground::Mover);
                }
            }
        }
        if !numbers.tracks.are_same() || rewired.iter().any(|id| layout.track_index(id).is_some()) {
            self.place_movers();
        }
        if !numbers.spawns.are_same() {
            self.state.monsters = self.with_space(|space| {
                let kept = self
                    .state
                    .monsters
                    .iter()
                    .zip(0..)
                    .filter_map(|(monster, old)| Some((numbers.spawns.of(old)?, monster)));
                let mut kept = kept.peekable();
                let monster = |(spawn, index)| match kept.next_if(|(number, _)| *number == index) {
                    Some((_, monster)) => *monster,
                    None => Monster::new(spawn, &new.tuning, self.seed, space),
                };
                layout.spawns.iter().zip(0..).map(monster).collect()
            });
            self.crowd = Crowd::of(&self.state.monsters);
        }
    }

    /// Gives each living body its size by the new tuning, and a place in the new level.
    fn fit_bodies(&mut self, old: &Shared) {
        let is_playing = self.outcome() == Outcome::Playing;
        let Self {
            shared, state: State { player, progress, decoy, monsters, .. }, movers, worn_terrain, crowd, ..
        } = self;
        let (Shared { tuning, layout, .. }, terrain) = (&**shared, shared.terrain_or(worn_terrain));
        let fixtures = shared.fixtures(movers, progress);
        let (space, bottom) = (Space::new(terrain, &fixtures), terrain.area().end.y);
        let keep_inside = |body: &mut Body| {
            if bottom < old.terrain.area().end.y {
                body.feet.y = body.feet.y.min(Fixed::whole(bottom));
            }
        };

        if let Some(player) = player.as_mut().filter(|_| is_playing) {
            player.motion.fit_body(&tuning.player);
            player.motion.fit_moves(tuning);
            keep_inside(&mut player.motion.body);
            player.motion.body.get_clear(space);
        }
        if let Some(decoy) = decoy {
            if tuning.player.size != old.tuning.player.size {
                decoy.body.size = tuning.player.size;
            }
            keep_inside(&mut decoy.body);
            decoy.body.get_clear(space);
        }
        let all = monsters.iter_mut().zip(layout.spawns.iter()).enumerate();
        for (index, (monster, spawn)) in all.filter(|(_, (monster, _))| monster.is_alive()) {
            keep_inside(&mut monster.body);
            monster.refit(&tuning.kinds[spawn.kind], space);
            crowd.note(index, monster);
        }
    }
}

/// The entities that play a part and were added, removed or changed, in order. When one set is an edited copy of the
/// other, this costs only what changed.
fn changed_ids<'a>(old: &'a Entities, new: &'a Entities) -> Vec<&'a EntityId> {
    let in_play = |change: DiffItem<'a, 'a, EntityId, Entity>| match change {
        DiffItem::Add(id, entity) | DiffItem::Remove(id, entity) => (!entity.is_scenery()).then_some(id),
        DiffItem::Update { old: (id, old), new: (_, new) } => (!old.is_scenery() || !new.is_scenery()).then_some(id),
    };
    let mut ids: Vec<_> = if old.ptr_eq(new) { Vec::new() } else { old.diff(new).filter_map(in_play).collect() };
    ids.sort_unstable();
    ids.dedup();
    ids
}

/// The entities that `changed`, and all whose wires may have.
fn rewired_ids<'a>(layouts: [&'a Layout; 2], changed: &[&'a EntityId], same_types: bool) -> Vec<&'a EntityId> {
    let mut ids = changed.to_vec();
    for layout in layouts {
        let sources = changed.iter().filter_map(|id| layout.things[layout.thing_index(id)?].source());
        ids.extend(sources.flat_map(|source| source.wires.iter()));
        ids.extend(layout.wiring.ends().take_while(|_| !same_types));
    }
    ids.sort_unstable();
    ids.dedup();
    ids
}

fn is_same_play(old: &Game, new: &Game) -> bool {
    (&old.player, &old.monsters, &old.materials, &old.entity_types, old.lives)
        == (&new.player, &new.monsters, &new.materials, &new.entity_types, new.lives)
}

/// Whether the same inputs play out alike in both, as they differ in art, scenery, names or the camera at most.
pub fn plays_alike((old, old_game): (&Level, &Game), (new, new_game): (&Level, &Game)) -> bool {
    is_same_play(old_game, new_game)
        && old.terrain == new.terrain
        && changed_ids(&old.entities, &new.entities).is_empty()
}
