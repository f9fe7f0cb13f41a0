//! What a player who comes back to a level through a doorway finds as it was left.

use std::sync::Arc;

use ledge_format::{EntityId, entity::Effect};

use super::World;
use crate::{ThingKind, ThingView, machine::Saved};

impl World {
    /// Whether a thing stays as the player leaves it: a pickup, a door that a key opens, or a source with no timer.
    fn lasts(&self, thing: &ThingView<'_>) -> bool {
        match thing.kind {
            ThingKind::Crystal | ThingKind::Key { .. } | ThingKind::Custom { effect: Effect::Collect, .. } => true,
            ThingKind::Door { .. } => !thing.wired,
            _ => self.shared.layout.things[thing.index].source().is_some_and(|source| source.hold_ticks.is_none()),
        }
    }

    /// The ids of all that the player has taken, opened or flipped for good.
    pub fn kept(&self) -> Vec<EntityId> {
        let flipped = self.state.machines.as_ref().map(|machines| &machines.signals.flipped);
        let is_changed =
            |index| self.state.progress.used.contains(index) || flipped.is_some_and(|bits| bits.contains(index));
        let kept = self.things().filter(|thing| is_changed(thing.index as u32) && self.lasts(thing));
        kept.map(|thing| thing.id.clone()).collect()
    }

    /// Starts a new world with what an earlier one [kept](Self::kept). Ids that it has no such thing for are passed over.
    pub fn restore(&mut self, kept: &[EntityId]) {
        let found = kept.iter().filter_map(|id| self.thing_by_id(id)).filter(|thing| self.lasts(thing));
        let found: std::collections::BTreeSet<_> = found.map(|thing| thing.index).collect();
        for &index in &found {
            let thing = &self.shared.layout.things[index];
            let Some((source, machines)) = thing.source().zip(self.state.machines.as_mut()) else {
                self.state.progress.mark_used(index as u32, thing);
                continue;
            };
            machines.signals.flipped.insert(index as u32);
            if source.once {
                machines.signals.spent.insert(index as u32);
            }
        }
        if let Some(machines) = self.state.machines.as_mut().filter(|_| !found.is_empty()) {
            // A death takes the machines back to this, and not to how the level begins.
            machines.saved =
                Some(Arc::new(Saved { signals: machines.signals.clone(), decoy: None, monsters: Vec::new() }));
            self.restart_machines();
            self.restart_monsters();
        }
    }

    /// Counts lives that were lost in other levels against the limit. The hash stays as it is.
    pub fn carry_deaths(&mut self, deaths: u32) {
        self.earlier_deaths = deaths;
    }
}
