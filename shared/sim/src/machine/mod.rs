//! Switches, plates and triggers, and the doors, movers and spawners that their wires drive.
//!
//! A tick costs only the timers that run and the wires of sources that change.

mod receivers;
mod sources;

use std::sync::Arc;

use serde::Serialize;

use crate::{
    bits::Bits,
    layout::{Layout, Role, Thing},
    monster::Monster,
    player::Decoy,
};

/// What a respawn takes back. Each number is an index into the layout's things, and each list is sorted.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Signals {
    /// The sources that are not as they start.
    pub flipped: Bits,
    /// The switches that cannot be flipped again.
    pub spent: Bits,
    /// The flipped sources that go back by themselves, and in how many ticks.
    pub timers: Vec<(u32, u32)>,
    /// The doors that wait for a body to leave them.
    pub closing: Vec<u32>,
    /// One for each mover that a wire leads to.
    pub clocks: Vec<Clock>,
}

/// How long a wired mover has travelled.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Clock {
    pub track: u32,
    pub ticks: u64,
    pub is_running: bool,
}

/// A spawner.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Nest {
    pub thing: u32,
    /// Where its monsters begin and end among the layout's spawns.
    pub slots: [u32; 2],
    pub wait_ticks: u32,
    pub released: u32,
    pub is_powered: bool,
}

/// How the machines stood when the checkpoint was reached.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Saved {
    pub signals: Signals,
    /// The decoy, if it held a plate down.
    pub decoy: Option<Decoy>,
    /// The monsters that held a plate down, or would if they started afresh.
    pub monsters: Vec<(u32, Monster)>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Machines {
    pub signals: Signals,
    pub nests: Vec<Nest>,
    /// The sources that are held on or off from outside, sorted.
    pub forced: Vec<(u32, bool)>,
    pub saved: Option<Arc<Saved>>,
}

impl Signals {
    /// As the level begins.
    pub fn new(layout: &Layout) -> Self {
        let tracks = layout.wiring.ends().filter_map(|id| layout.track_index(id));
        let clocks = tracks.map(|track| Clock { track: track as u32, ticks: 0, is_running: false }).collect();
        Self { clocks, ..Self::default() }
    }

    /// Brings the state of a source that was edited into line with what it is now.
    pub fn fit_source(&mut self, index: u32, thing: &Thing) {
        let Some(source) = thing.source() else { return };
        let timer = self.timers.binary_search_by_key(&index, |(thing, _)| *thing);
        match (source.hold_ticks.filter(|_| self.flipped.contains(index)), timer) {
            (Some(ticks), Ok(place)) => self.timers[place].1 = self.timers[place].1.min(ticks),
            (Some(ticks), Err(place)) => self.timers.insert(place, (index, ticks)),
            (None, Ok(place)) => _ = self.timers.remove(place),
            (None, Err(_)) => {}
        }
        if !source.once {
            self.spent.remove(index);
        }
    }

    pub fn clock(&self, track: u32) -> Option<&Clock> {
        self.clocks.binary_search_by_key(&track, |clock| clock.track).ok().map(|place| &self.clocks[place])
    }
}

impl Nest {
    /// Each spawner as the level begins.
    pub fn all(layout: &Layout) -> Vec<Self> {
        let spawners = layout.things.iter().zip(0..).filter(|(thing, _)| matches!(thing.role, Role::Spawner(_)));
        let nest = |(_, thing)| {
            let mut nest = Self { thing, slots: [0; 2], wait_ticks: 0, released: 0, is_powered: true };
            nest.find_slots(layout);
            nest
        };
        spawners.map(nest).collect()
    }

    pub fn find_slots(&mut self, layout: &Layout) {
        let slots = layout.spawns_of(&layout.things[self.thing as usize].id);
        self.slots = [slots.start as u32, slots.end as u32];
    }

    pub fn is_working(&self, layout: &Layout) -> bool {
        let Role::Spawner(brood) = layout.things[self.thing as usize].role else { return false };
        self.is_powered && brood.total.is_none_or(|total| self.released < total)
    }
}

impl Machines {
    pub fn nest(&self, thing: u32) -> Option<&Nest> {
        self.nests.binary_search_by_key(&thing, |nest| nest.thing).ok().map(|place| &self.nests[place])
    }

    pub fn heap_bytes(&self) -> usize {
        let Signals { timers, closing, clocks, .. } = &self.signals;
        size_of::<Self>()
            + size_of_val(&**timers)
            + size_of_val(&**closing)
            + size_of_val(&**clocks)
            + size_of_val(&*self.nests)
    }
}
