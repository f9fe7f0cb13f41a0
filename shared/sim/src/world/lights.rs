//! Which lights a source turns on and off. No rule depends on them, but they are seen and heard.

use ledge_format::{
    Cell, EntityId,
    entity::{Needs, View},
};

use super::World;

impl World {
    /// The lights that are as they are because of the source of that index, each with its cell and whether it shines.
    /// They are those that changed, if it has just been [switched](crate::EventKind::Switched).
    pub fn lights_of(&self, source: usize) -> impl Iterator<Item = (&EntityId, Cell, bool)> {
        let (layout, entities) = (&self.shared.layout, &self.shared.entities);
        let thing = layout.things.get(source);
        let ends = thing.and_then(|thing| thing.source()).into_iter().flat_map(|source| source.wires.iter());
        ends.filter_map(move |id| {
            let View::Light(light) = entities.get(id)?.view() else { return None };
            let mut others =
                layout.wiring.sources_of(id).iter().filter(|other| Some(*other) != thing.map(|thing| &thing.id));
            others.all(|other| self.is_on(other) == (light.needs == Needs::All)).then(|| (id, light.at, self.is_on(id)))
        })
    }
}
