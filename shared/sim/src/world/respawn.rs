//! Where the player begins, and what coming back after a death takes back.
//!
//! Machines return to how they stood when the checkpoint was reached, so whatever could be won from there still can.

use std::sync::Arc;

use ledge_format::{Buttons, Name, entity::Effect};

use super::{Crowd, Shared, State, World};
use crate::{
    EventKind, Motion, ThingKind, Vector,
    body::{Body, Ground},
    geometry::Side,
    layout::{Layout, Role},
    machine::{Nest, Saved, Signals},
    monster::Monster,
    player::Player,
    space::Space,
};

/// The level has no entrance of that name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the level has no Entrance named {0:?}")]
pub struct NoEntrance(pub Name);

/// What the place to come back to follows, when the level changes.
#[derive(Clone, Debug)]
pub(super) enum Origin {
    Start,
    Entrance(Name),
    /// It is of the caller's choice, and stays.
    Own,
}

impl Origin {
    pub fn find(&self, layout: &Layout) -> Option<(Vector, Side)> {
        match self {
            Self::Start => Some((Vector::standing_in(layout.start()?), Side::Right)),
            Self::Entrance(wanted) => layout.things.iter().find_map(|thing| match (&thing.kind, &thing.role) {
                (ThingKind::Entrance { name }, Role::Entrance(facing)) if name == wanted => {
                    Some((Vector::standing_in(thing.cell), *facing))
                }
                _ => None,
            }),
            Self::Own => None,
        }
    }
}

impl World {
    /// Puts a player with full life at rest at `feet`, or as near as it fits. Nothing else changes.
    pub fn place_player(&mut self, feet: Vector) {
        let held = self.state.player.map_or(Buttons::NONE, |player| player.motion.held());
        let motion = self.with_space(|space| Motion::placed(feet, held, &self.shared.tuning, space));
        self.state.player = Some(Player::new(motion));
    }

    /// Puts the player at `feet`, and makes that the place to come back to until a checkpoint is reached.
    pub fn start_at(&mut self, feet: Vector) {
        (self.start, self.origin) = ((feet, Side::Right), Origin::Own);
        self.place_player(feet);
    }

    /// The same at the entrance of that name. An exit that the player arrives in does nothing until it is left.
    pub fn enter_at(&mut self, name: &str) -> Result<(), NoEntrance> {
        let origin = Origin::Entrance(name.into());
        self.start = origin.find(&self.shared.layout).ok_or_else(|| NoEntrance(name.into()))?;
        self.origin = origin;
        self.place_at_start();
        Ok(())
    }

    pub(super) fn place_at_start(&mut self) {
        let (feet, facing) = self.start;
        self.place_player(feet);
        self.state.player.iter_mut().for_each(|player| player.motion.body.facing = facing);
        self.state.progress.has_just_arrived = matches!(self.origin, Origin::Entrance(_));
    }

    /// Does what the end of a death does, at no cost of a life. Once the game is over it does nothing.
    pub fn restart_from_checkpoint(&mut self) {
        if self.state.player.is_none() || self.is_game_over() {
            return;
        }
        let (progress, things) = (&mut self.state.progress, &self.shared.layout.things);
        progress.used =
            progress.used.iter().filter(|thing| things[*thing as usize].effect() != Some(Effect::Heal)).collect();
        let checkpoint = progress.checkpoint.map(|index| things[index as usize].cell);
        (self.state.decoy, self.worn_terrain) = (None, None);
        self.state.spells.clear();
        self.state.projectiles.clear();
        self.state.worn.clear();
        self.restart_machines();
        match checkpoint {
            Some(cell) => self.place_player(Vector::standing_in(cell)),
            None => self.place_at_start(),
        }
        self.restart_monsters();
        if let Some(player) = &self.state.player {
            self.events.emit(EventKind::Respawned, player.motion.body.feet);
        }
    }

    pub(super) fn restart_machines(&mut self) {
        let (State { machines: Some(machines), progress, .. }, layout) = (&mut self.state, &self.shared.layout) else {
            return;
        };
        machines.signals = machines.saved.as_ref().map_or_else(|| Signals::new(layout), |saved| saved.signals.clone());
        machines.nests = Nest::all(layout);
        let ends = layout.wiring.ends().filter_map(|id| layout.thing_index(id));
        for door in ends.filter(|index| matches!(layout.things[*index].role, Role::Door(_))) {
            progress.used.remove(door as u32);
        }
        machines.signals.closing.iter().for_each(|door| progress.used.insert(*door));
        self.drive_all();
        self.place_movers();
    }

    pub(super) fn restart_monsters(&mut self) {
        let Shared { layout, tuning, .. } = &*self.shared;
        let saved = self.state.machines.as_ref().and_then(|machines| machines.saved.as_deref());
        (self.state.monsters, self.state.decoy) = self.with_space(|space| {
            let mut monsters: Vec<_> =
                layout.spawns.iter().map(|spawn| Monster::new(spawn, tuning, self.seed, space)).collect();
            for &(index, mut monster) in saved.into_iter().flat_map(|saved| &saved.monsters) {
                monster.refit(&tuning.kinds[layout.spawns[index as usize].kind], space);
                monsters[index as usize] = monster;
            }
            let mut decoy = saved.and_then(|saved| saved.decoy).filter(|_| tuning.has_decoy);
            decoy.iter_mut().for_each(|decoy| decoy.body.get_clear(space));
            (monsters, decoy)
        });
        self.crowd = Crowd::of(&self.state.monsters);
    }

    /// Notes how the machines stand, as a checkpoint is reached.
    pub(super) fn save_machines(&mut self) {
        let (Some(machines), Shared { layout, tuning, .. }) = (&self.state.machines, &*self.shared) else { return };
        let mut signals = machines.signals.clone();
        // One who comes back at rest gets all of a timer again, and another try at one that has run out.
        signals.spent = signals.spent.iter().filter(|switch| signals.flipped.contains(*switch)).collect();
        for (source, left) in &mut signals.timers {
            *left = layout.things[*source as usize].source().and_then(|source| source.hold_ticks).unwrap_or(*left);
        }
        let saved = self.with_space(|space| {
            let weighs = |monster: &Monster| monster.is_alive() && is_on_a_plate(&monster.body, space);
            let all = self.state.monsters.iter().zip(layout.spawns.iter()).zip(0..).filter(|_| layout.has_plates);
            let weights =
                all.filter(|((now, spawn), _)| weighs(now) || weighs(&Monster::new(spawn, tuning, self.seed, space)));
            let mut monsters: Vec<_> = weights.map(|((monster, _), index)| (index, *monster)).collect();
            let mut decoy = self.state.decoy.filter(|decoy| is_on_a_plate(&decoy.body, space));
            let bodies = monsters
                .iter_mut()
                .map(|(_, monster)| &mut monster.body)
                .chain(decoy.iter_mut().map(|decoy| &mut decoy.body));
            // A mover will be elsewhere by then.
            bodies.filter(|body| matches!(body.ground, Ground::Mover(_))).for_each(|body| body.ground = Ground::Air);
            Arc::new(Saved { signals, decoy, monsters })
        });
        self.state.machines.iter_mut().for_each(|machines| machines.saved = Some(Arc::clone(&saved)));
    }
}

fn is_on_a_plate(body: &Body, space: Space<'_>) -> bool {
    let mut any = false;
    space.plates(body, |_| any = true);
    any
}
