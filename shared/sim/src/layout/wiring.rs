//! Which sources lead to each entity.

use ledge_format::EntityId;

use super::Thing;

/// Cloning is cheap.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wiring(imbl::OrdMap<EntityId, Vec<EntityId>>);

impl Wiring {
    pub fn join(&mut self, thing: &Thing) {
        for end in thing.source().into_iter().flat_map(|source| source.wires.iter()) {
            self.0.entry(end.clone()).or_default().push(thing.id.clone());
        }
    }

    pub fn cut(&mut self, thing: &Thing) {
        for end in thing.source().into_iter().flat_map(|source| source.wires.iter()) {
            let mut sources = self.0.remove(end).unwrap_or_default();
            sources.retain(|source| *source != thing.id);
            if !sources.is_empty() {
                self.0.insert(end.clone(), sources);
            }
        }
    }

    pub fn sources_of(&self, id: &EntityId) -> &[EntityId] {
        self.0.get(id).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn leads_to(&self, id: &EntityId) -> bool {
        !self.0.is_empty() && self.0.contains_key(id)
    }

    /// All that wires lead to, in the order of ids.
    pub fn ends(&self) -> impl Iterator<Item = &EntityId> {
        self.0.keys()
    }
}
