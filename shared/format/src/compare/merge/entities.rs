//! Merging entities: by id, then by field, and last the wires between them.

use imbl::ordmap::DiffItem;

use super::{Conflict, Merger, Side};
use crate::{
    Entities, Entity, EntityId,
    compare::{
        diff::{entity_name, footprint},
        records::settled,
    },
};

impl Merger<'_> {
    pub(super) fn entities(&mut self, versions @ [base, ours, theirs]: [&Entities; 3]) -> Entities {
        let mut merged = ours.clone();
        for item in base.diff(theirs) {
            let (DiffItem::Add(id, _) | DiffItem::Remove(id, _) | DiffItem::Update { new: (id, _), .. }) = item;
            match self.entity(id, versions.map(|entities| entities.get(id))) {
                Some(entity) => merged.insert(id.clone(), entity),
                None => merged.remove(id),
            };
        }
        merged
    }

    /// A new wire to what the other side deleted is a conflict: the target comes back, or the wire goes too.
    pub(super) fn settle_loose_wires(&mut self, merged: &mut Entities, [base, ours, theirs]: [&Entities; 3]) {
        for (side, wirer) in [(Side::Ours, ours), (Side::Theirs, theirs)] {
            for item in base.diff(wirer) {
                let (DiffItem::Add(id, source) | DiffItem::Update { new: (id, source), .. }) = item else { continue };
                let is_new = |to: &&EntityId| base.get(id).is_none_or(|old| old.wires().all(|other| other != *to));
                for to in source.wires().filter(is_new) {
                    let is_deleted = base.contains_key(to) && !(ours.contains_key(to) && theirs.contains_key(to));
                    let Some(target) = wirer.get(to).filter(|target| is_deleted && target.can_be_driven()) else {
                        continue;
                    };
                    let fates = [format!("has a new wire from {:?}", id.as_str()), "is deleted".into()];
                    let [ours, theirs] = if side == Side::Ours { [0, 1] } else { [1, 0] }.map(|at| fates[at].clone());
                    let (what, area) = (entity_name(to, target), footprint(target, self.game));
                    if self.takes_theirs(Conflict { what, ours, theirs, area }) == (side == Side::Theirs) {
                        merged.insert(to.clone(), target.clone());
                    } else if !merged.contains_key(to)
                        && let Some(source) = merged.get_mut(id)
                    {
                        *source = source.without_wires(|other| other == to);
                    }
                }
            }
        }
    }

    fn entity(&mut self, id: &EntityId, versions @ [base, ours, theirs]: [Option<&Entity>; 3]) -> Option<Entity> {
        if let Some(entity) = settled(&base, &ours, &theirs) {
            return entity.cloned();
        }
        let shown = ours.or(theirs)?;
        let (what, area) = (entity_name(id, shown), footprint(shown, self.game));
        let fields = versions.map(|entity| entity.filter(|entity| entity.type_name() == shown.type_name())?.fields());
        if let [Some(base), Some(ours), Some(theirs)] = fields {
            return Some(Entity::new(
                shown.type_name().clone(),
                self.fields(&format!("{what}, its"), area, [base, ours, theirs]),
            ));
        }
        let fate = |entity: Option<&Entity>| {
            entity.map_or("is deleted".into(), |entity| format!("is a changed {}", entity_name(id, entity)))
        };
        if self.takes_theirs(Conflict { what, ours: fate(ours), theirs: fate(theirs), area }) { theirs } else { ours }
            .cloned()
    }
}
