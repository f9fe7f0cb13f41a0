//! Wires, which lead from switches, plates and triggers to what they drive.

use std::collections::BTreeSet;

use imbl::{OrdMap, OrdSet, ordmap::DiffItem};

use super::{Entities, Entity, EntityId, built_in_schema};
use crate::{Edit, schema::Value};

impl Entity {
    fn wire_list(&self) -> Option<&[Value]> {
        if let Value::List(wires) = self.fields()?.get("wires")? { Some(wires) } else { None }
    }

    /// Whether wires can start at it.
    pub fn is_source(&self) -> bool {
        self.wire_list().is_some()
    }

    /// Whether wires can lead to it.
    pub fn can_be_driven(&self) -> bool {
        built_in_schema(self.type_name()).is_some_and(|schema| schema.field("needs").is_some())
    }

    /// Where its wires lead.
    pub fn wires(&self) -> impl Iterator<Item = &EntityId> {
        let wires = self.wire_list().into_iter().flatten();
        wires.filter_map(|wire| if let Value::Reference(target) = wire { Some(target) } else { None })
    }

    /// It with wires to `targets` and no others, if it is a source.
    #[must_use]
    pub fn with_wires(&self, targets: impl IntoIterator<Item = EntityId>) -> Self {
        let mut rewired = self.clone();
        if let Some(Value::List(wires)) = rewired.fields_mut().and_then(|fields| fields.get_mut("wires")) {
            *wires = targets.into_iter().map(Value::Reference).collect();
        }
        rewired
    }

    /// It without its wires to the targets that are `cut`.
    #[must_use]
    pub fn without_wires(&self, cut: impl Fn(&EntityId) -> bool) -> Self {
        self.with_wires(self.wires().filter(|target| !cut(target)).cloned())
    }
}

/// A level's wires, looked up from their far ends. Cloning is cheap.
#[derive(Clone, Debug, Default)]
pub struct Wiring {
    known: Entities,
    sources: OrdMap<EntityId, OrdSet<EntityId>>,
}

impl Wiring {
    /// That of `entities`.
    pub fn of(entities: &Entities) -> Self {
        let mut wiring = Self { known: entities.clone(), ..Self::default() };
        entities.iter().for_each(|source| wiring.join(source));
        wiring
    }

    fn join(&mut self, (id, source): (&EntityId, &Entity)) {
        source.wires().for_each(|target| _ = self.sources.entry(target.clone()).or_default().insert(id.clone()));
    }

    fn part(&mut self, (id, source): (&EntityId, &Entity)) {
        source.wires().for_each(|target| _ = self.sources.entry(target.clone()).or_default().remove(id));
    }

    /// Catches up with `entities`, at the cost of what changed.
    pub fn follow(&mut self, entities: &Entities) {
        for change in std::mem::replace(&mut self.known, entities.clone()).diff(entities) {
            match change {
                DiffItem::Add(id, new) => self.join((id, new)),
                DiffItem::Remove(id, old) => self.part((id, old)),
                DiffItem::Update { old, new } => {
                    self.part(old);
                    self.join(new);
                }
            }
        }
    }

    /// The sources with a wire to `target`.
    pub fn sources_of(&self, target: &EntityId) -> impl Iterator<Item = &EntityId> + use<'_> {
        self.sources.get(target).into_iter().flatten()
    }

    /// The edit that cuts the wires to whatever `before` had and the level no longer has.
    pub fn cutting_loose_ends(&self, before: &Entities) -> Edit {
        let is_gone = |id: &EntityId| before.contains_key(id) && !self.known.contains_key(id);
        let loose = self.sources.iter().filter(|(target, _)| is_gone(target));
        let sources: BTreeSet<_> = loose.flat_map(|(_, sources)| sources).collect();
        sources.into_iter().map(|id| Edit::place(id.clone(), self.known[id].without_wires(is_gone))).collect()
    }
}
