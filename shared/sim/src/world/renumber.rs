//! Carrying state that is kept by index over to a layout that an edit has changed.

use std::sync::Arc;

use ledge_format::EntityId;

use super::Shared;
use crate::{
    ThingKind,
    layout::Layout,
    machine::{Clock, Machines, Nest, Signals},
};

/// The new index of each item of one list, if it goes on. A list that is shared has none.
pub(super) struct Numbers(Option<Vec<Option<u32>>>);

impl Numbers {
    /// Both lists are sorted by `key`.
    fn between<'a, T, K: Ord>(
        [old, new]: [&'a Arc<[T]>; 2],
        key: impl Fn(&'a T) -> K,
        goes_on: impl Fn(&T, &T) -> bool,
    ) -> Self {
        Self((!Arc::ptr_eq(old, new)).then(|| {
            let mut next = 0;
            let number = |before: &'a T| {
                next += new[next..]
                    .iter()
                    .take_while(|after| key(after) != key(before) && key(after) < key(before))
                    .count();
                new.get(next).filter(|after| key(after) == key(before) && goes_on(before, after)).map(|_| next as u32)
            };
            old.iter().map(number).collect()
        }))
    }

    pub fn are_same(&self) -> bool {
        self.0.is_none()
    }

    pub fn of(&self, old: u32) -> Option<u32> {
        self.0.as_ref().map_or(Some(old), |numbers| numbers[old as usize])
    }

    /// Renumbers what has an index in each of `items`, and drops those whose index has none.
    pub fn apply<T>(&self, items: &mut Vec<T>, index: impl Fn(&mut T) -> &mut u32) {
        items.retain_mut(|item| self.of(*index(item)).map(|new| *index(item) = new).is_some());
    }
}

pub(super) struct Renumbering {
    pub things: Numbers,
    pub tracks: Numbers,
    pub spawns: Numbers,
}

impl Renumbering {
    /// `changed` is sorted.
    pub fn new(old: &Shared, new: &Shared, changed: &[&EntityId]) -> Self {
        let is_unchanged = |id: &EntityId| changed.binary_search(&id).is_err();
        let things = Numbers::between(
            [&old.layout.things, &new.layout.things],
            |thing| &thing.id,
            |before, after| {
                // A pickup stays taken and a switch flipped wherever it is moved to, but a changed door is a new one.
                match before.kind {
                    ThingKind::Door { .. } | ThingKind::Spawner => is_unchanged(&before.id),
                    ThingKind::Custom { .. } => before.kind == after.kind,
                    _ => std::mem::discriminant(&before.kind) == std::mem::discriminant(&after.kind),
                }
            },
        );
        let spawns = Numbers::between(
            [&old.layout.spawns, &new.layout.spawns],
            |spawn| spawn.key(),
            |before, after| {
                is_unchanged(before.key().0)
                    && old.tuning.kinds[before.kind].movement == new.tuning.kinds[after.kind].movement
            },
        );
        let tracks = Numbers::between([&old.layout.tracks, &new.layout.tracks], |track| &track.id, |_, _| true);
        Self { things, tracks, spawns }
    }

    /// `rewired` has each entity whose wires may have changed. A mover that gains its first goes on from `tick`.
    pub fn carry_machines(&self, machines: &mut Machines, rewired: &[&EntityId], layout: &Layout, tick: u64) {
        self.carry_signals(&mut machines.signals, rewired, layout, tick);
        self.things.apply(&mut machines.forced, |(source, _)| source);
        if self.things.are_same() {
            machines.nests.iter_mut().for_each(|nest| nest.find_slots(layout));
        } else {
            self.things.apply(&mut machines.nests, |nest| &mut nest.thing);
            let kept = |nest: Nest| machines.nest(nest.thing).map_or(nest, |old| Nest { slots: nest.slots, ..*old });
            machines.nests = Nest::all(layout).into_iter().map(kept).collect();
        }
        if let Some(saved) = machines.saved.as_mut().map(Arc::make_mut) {
            self.carry_signals(&mut saved.signals, rewired, layout, 0);
            self.spawns.apply(&mut saved.monsters, |(index, _)| index);
        }
    }

    fn carry_signals(&self, signals: &mut Signals, rewired: &[&EntityId], layout: &Layout, tick: u64) {
        for sources in [&mut signals.flipped, &mut signals.spent] {
            *sources = sources.iter().filter_map(|source| self.things.of(source)).collect();
        }
        self.things.apply(&mut signals.timers, |(source, _)| source);
        self.things.apply(&mut signals.closing, |door| door);
        self.tracks.apply(&mut signals.clocks, |clock| &mut clock.track);
        for id in rewired {
            let is_wired = layout.wiring.leads_to(id);
            if let Some(track) = layout.track_index(id).map(|track| track as u32) {
                match (is_wired, signals.clocks.binary_search_by_key(&track, |clock| clock.track)) {
                    (true, Err(place)) => signals.clocks.insert(place, Clock { track, ticks: tick, is_running: false }),
                    (false, Ok(place)) => _ = signals.clocks.remove(place),
                    _ => {}
                }
            } else if let Some(index) = layout.thing_index(id) {
                if !is_wired {
                    signals.closing.retain(|door| *door != index as u32);
                }
                signals.fit_source(index as u32, &layout.things[index]);
            }
        }
    }
}
