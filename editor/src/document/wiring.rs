//! Joining and cutting wires.

use ledge_format::{Edit, Entity, EntityId, entity::Wiring};

use super::Document;

impl Document {
    /// Its wires, by their far ends.
    pub fn wiring(&self) -> &Wiring {
        &self.places.wiring
    }

    /// The edit that leads a wire from `source` to `target`, unless there is one.
    pub fn joining(&self, source: &EntityId, target: &EntityId) -> Edit {
        self.rewiring(source, |old| {
            let added = old.wires().all(|other| other != target).then_some(target);
            old.with_wires(old.wires().chain(added).cloned())
        })
    }

    /// The edit that cuts that wire.
    pub fn cutting(&self, source: &EntityId, target: &EntityId) -> Edit {
        self.rewiring(source, |old| old.without_wires(|other| other == target))
    }

    fn rewiring(&self, source: &EntityId, change: impl FnOnce(&Entity) -> Entity) -> Edit {
        self.level.entities.get(source).map_or(Edit::NOTHING, |old| Edit::place(source.clone(), change(old)))
    }

    /// Cuts the wires to whatever the gesture has removed, as part of it.
    pub fn cut_loose_wires(&mut self) {
        self.extend(&self.wiring().cutting_loose_ends(&self.settled_level().entities));
    }
}
