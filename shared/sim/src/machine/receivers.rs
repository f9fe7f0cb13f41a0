//! What doors, movers and spawners do when their wires turn on and off.

use ledge_format::{EntityId, entity::Needs};

use super::Machines;
use crate::{
    EventKind,
    bits::Bits,
    event::Events,
    layout::{Layout, Role},
};

impl Machines {
    /// Whether the wires that lead to `id` are as it `needs`, or there are none.
    pub fn is_powered(&self, id: &EntityId, needs: Needs, layout: &Layout) -> bool {
        let sources = layout.wiring.sources_of(id);
        let mut wires =
            sources.iter().filter_map(|id| layout.thing_index(id)).map(|thing| self.is_on(thing as u32, layout));
        sources.is_empty()
            || match needs {
                Needs::Any => wires.any(|on| on),
                Needs::All => wires.all(|on| on),
                Needs::Off => !wires.any(|on| on),
            }
    }

    /// Tells of the sources that `changed`, and has all that they lead to follow.
    pub fn pass_on(&mut self, changed: &[u32], layout: &Layout, open: &mut Bits, events: &mut Events) {
        let mut ends = Vec::new();
        for &index in changed {
            let thing = &layout.things[index as usize];
            events.emit(
                EventKind::Switched { thing: index as usize, on: self.is_on(index, layout) },
                thing.bounds.centre(),
            );
            ends.extend(thing.source().into_iter().flat_map(|source| source.wires.iter()));
        }
        ends.sort_unstable();
        ends.dedup();
        self.drive(ends.into_iter(), layout, open, events);
    }

    /// Has each of `ends` follow its wires. A door that is to shut only joins those that are closing.
    pub fn drive<'a>(
        &mut self,
        ends: impl Iterator<Item = &'a EntityId>,
        layout: &Layout,
        open: &mut Bits,
        events: &mut Events,
    ) {
        for id in ends {
            if let Some(track) = layout.track_index(id)
                && let Ok(place) = self.signals.clocks.binary_search_by_key(&(track as u32), |clock| clock.track)
            {
                self.signals.clocks[place].is_running = self.is_powered(id, layout.tracks[track].needs, layout);
            }
            let Some(index) = layout.thing_index(id) else { continue };
            let (thing, number) = (&layout.things[index], index as u32);
            match thing.role {
                Role::Door(needs) if layout.wiring.leads_to(id) => {
                    let (is_powered, closing) = (self.is_powered(id, needs, layout), &mut self.signals.closing);
                    match (is_powered, closing.binary_search(&number)) {
                        (true, Ok(place)) => _ = closing.remove(place),
                        (true, Err(_)) if !open.contains(number) => {
                            open.insert(number);
                            events.emit(EventKind::DoorOpened { thing: index }, thing.bounds.centre());
                        }
                        (false, Err(place)) if open.contains(number) => closing.insert(place, number),
                        _ => {}
                    }
                }
                Role::Spawner(brood) => {
                    if let Ok(place) = self.nests.binary_search_by_key(&number, |nest| nest.thing) {
                        self.nests[place].is_powered = self.is_powered(id, brood.needs, layout);
                    }
                }
                _ => {}
            }
        }
    }
}
