//! Exits that lead to a place of their own, and the entrances that they arrive at.

use std::collections::BTreeSet;

use super::{Entities, Entity, Exit};
use crate::{Name, schema::Value};

impl Exit {
    /// Whether it leads to a place of its own, as a door does, instead of ending the level.
    pub fn is_doorway(&self) -> bool {
        self.level.is_some() || self.entrance.is_some()
    }
}

impl Entity {
    /// What exits call it, if it is an entrance.
    pub fn entrance_name(&self) -> Option<&Name> {
        match self.fields().filter(|_| &**self.type_name() == "Entrance")?.get("name")? {
            Value::Text(name) => Some(name),
            _ => None,
        }
    }

    /// It with a name that no entrance among `others` has, if it is an entrance.
    #[must_use]
    pub fn with_free_entrance_name(&self, others: &Entities) -> Self {
        let mut entity = self.clone();
        let Some(wanted) = self.entrance_name() else { return entity };
        let taken: BTreeSet<_> = others.values().filter_map(Self::entrance_name).collect();
        let numbered = wanted.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
        let stem = numbered.map_or(&**wanted, |(stem, _)| stem);
        let mut names = std::iter::once(wanted.clone()).chain((2..).map(|number| format!("{stem}-{number}").into()));
        let slot = entity.fields_mut().and_then(|fields| fields.get_mut("name"));
        if let Some((slot, name)) = slot.zip(names.find(|name| !taken.contains(name))) {
            *slot = Value::Text(name);
        }
        entity
    }
}
