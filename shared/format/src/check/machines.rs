//! Faults of wires, entrances and camera zones.

use std::collections::BTreeSet;

use super::{Checker, Report, Severity};
use crate::{
    Entity, EntityId,
    entity::{CameraZone, Entrance, Framing},
};

impl Checker<'_> {
    pub(super) fn check_wires(&self, source: &Entity, report: &mut Report<'_>) {
        if source.is_source() && source.wires().next().is_none() {
            report(Severity::Warning, "drives nothing: it needs a wire to a door, mover, light or spawner".into());
        }
        let mut seen = BTreeSet::new();
        for id in source.wires() {
            let name = id.as_str();
            match self.level.entities.get(id) {
                _ if !seen.insert(id) => report(Severity::Warning, format!("has a second wire to {name:?}")),
                None => report(Severity::Error, format!("has a wire to {name:?}, which the level does not have")),
                Some(target) if !target.can_be_driven() => report(
                    Severity::Error,
                    format!(
                        "has a wire to the {} {name:?}: only doors, movers, lights and spawners can be driven",
                        target.type_name()
                    ),
                ),
                Some(_) => {}
            }
        }
    }

    pub(super) fn check_entrance(&self, id: &EntityId, entrance: &Entrance, report: &mut Report<'_>) {
        if let Some(first) = self.entrances.get(&entrance.name).filter(|first| **first != id) {
            let fault =
                format!("is called {:?}, and so is {:?}: give each its own name", entrance.name, first.as_str());
            report(Severity::Error, fault);
        }
    }

    pub(super) fn check_zone(&self, zone: &CameraZone, report: &mut Report<'_>) {
        let view = self.game.camera.view;
        // A body in the outermost cell is still half in sight.
        let is_larger = f64::from(zone.size.width) > view.x + 1.0 || f64::from(zone.size.height) > view.y + 1.0;
        if zone.framing == Framing::Lock && is_larger {
            let fault = format!(
                "locks a view of {} by {} in a larger area, so the player can leave the screen",
                view.x, view.y
            );
            report(Severity::Warning, fault);
        }
    }
}
