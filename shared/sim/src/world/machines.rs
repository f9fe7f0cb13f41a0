//! The machines' part of a tick, and reading and forcing them from outside.

use ledge_format::{EntityId, entity::Needs, schema::FieldType};

use super::{State, World};
use crate::{
    EventKind,
    event::Events,
    layout::{MoverPlace, Role},
    machine::{Clock, Machines},
    monster::Monster,
    random::Random,
    space::Space,
};

impl World {
    /// Whether a source is on, or a door, mover, light or spawner has its wires as it needs. Anything that no
    /// wire leads to is on.
    pub fn is_on(&self, id: &EntityId) -> bool {
        let (Some(machines), layout) = (&self.state.machines, &self.shared.layout) else { return true };
        if let Some(source) = self.source(id) {
            return machines.is_on(source, layout);
        }
        let needs = || Needs::from_value(self.shared.entities.get(id)?.fields()?.get("needs")?);
        !layout.wiring.leads_to(id) || needs().is_none_or(|needs| machines.is_powered(id, needs, layout))
    }

    /// Every wire: the index of its source among the things, and what it leads to.
    pub fn wires(&self) -> impl Iterator<Item = (usize, &EntityId)> {
        let sources =
            self.shared.layout.things.iter().enumerate().filter_map(|(index, thing)| Some((index, thing.source()?)));
        sources.flat_map(|(index, source)| source.wires.iter().map(move |end| (index, end)))
    }

    /// Holds a source on or off whatever touches it, or with `None` frees it. Returns false if `id` is no source.
    pub fn force(&mut self, id: &EntityId, on: Option<bool>) -> bool {
        let (Some(source), Some(machines)) = (self.source(id), &mut self.state.machines) else { return false };
        let layout = &self.shared.layout;
        let was_on = machines.is_on(source, layout);
        machines.force(source, on);
        if machines.is_on(source, layout) != was_on {
            machines.pass_on(&[source], layout, &mut self.state.progress.used, &mut self.events);
            self.shut_doors();
        }
        true
    }

    /// What a source is held at, if it is.
    pub fn forced(&self, id: &EntityId) -> Option<bool> {
        self.state.machines.as_ref()?.forced(self.source(id)?)
    }

    /// A digest of which sources are flipped or spent and which cells are gone. It is 0 while none are.
    pub fn machine_key(&self) -> u64 {
        let signals = self.state.machines.iter().map(|machines| &machines.signals);
        let sources = signals.flat_map(|signals| {
            signals
                .flipped
                .iter()
                .map(|thing| (-1, thing as i32))
                .chain(signals.spent.iter().map(|thing| (-2, thing as i32)))
        });
        let cells = self.state.worn.iter().filter(|worn| worn.is_gone).map(|worn| (worn.cell.x, worn.cell.y));
        sources.chain(cells).fold(0, |key, (high, low)| {
            xxhash_rust::xxh3::xxh3_64_with_seed(&(i64::from(high) << 32 | i64::from(low)).to_le_bytes(), key)
        })
    }

    /// How long the mover of that index has travelled. Unless wires lead to it, that is the world's tick.
    pub fn mover_clock(&self, index: usize) -> u64 {
        self.clock(index).map_or(self.state.tick, |clock| clock.ticks)
    }

    pub(super) fn clock(&self, mover: usize) -> Option<&Clock> {
        self.state.machines.as_ref()?.signals.clock(mover as u32)
    }

    fn source(&self, id: &EntityId) -> Option<u32> {
        let layout = &self.shared.layout;
        layout.thing_index(id).filter(|index| layout.things[*index].source().is_some()).map(|index| index as u32)
    }

    /// Puts each mover where its clock has it.
    pub(super) fn place_movers(&mut self) {
        let places = self.shared.layout.tracks.iter().enumerate().map(|(index, track)| {
            let place = track.place(self.mover_clock(index));
            let is_held = self.clock(index).is_some_and(|clock| !clock.is_running);
            MoverPlace { shift: if is_held { Default::default() } else { place.shift }, ..place }
        });
        self.movers = places.collect();
    }

    #[inline]
    pub(super) fn step_movers(&mut self) {
        let State { tick, machines, .. } = &mut self.state;
        let clocks = machines.as_mut().map(|machines| &mut machines.signals.clocks[..]).unwrap_or_default();
        let mut clocks = clocks.iter_mut().peekable();
        for ((place, track), index) in self.movers.iter_mut().zip(self.shared.layout.tracks.iter()).zip(0..) {
            let time = clocks.next_if(|clock| clock.track == index).map_or(*tick, |clock| {
                clock.ticks += u64::from(clock.is_running);
                clock.ticks
            });
            *place = track.place_after(place.bounds.min, time);
        }
    }

    /// Has all that wires lead to follow them, with no events.
    pub(super) fn drive_all(&mut self) {
        let (State { machines, progress, .. }, layout) = (&mut self.state, &self.shared.layout);
        if let Some(machines) = machines {
            machines.drive(layout.wiring.ends(), layout, &mut progress.used, &mut Events::default());
        }
    }

    /// Ends a tick on which the sources `worked` were touched or stood on.
    pub(super) fn step_machines(&mut self, mut worked: Vec<u32>) {
        let (Some(machines), layout) = (&mut self.state.machines, &self.shared.layout) else { return };
        worked.sort_unstable();
        worked.dedup();
        let changed = machines.work(&worked, layout);
        machines.pass_on(&changed, layout, &mut self.state.progress.used, &mut self.events);
        self.shut_doors();
        self.release_monsters();
    }

    fn shut_doors(&mut self) {
        let Some(machines) = &mut self.state.machines else { return };
        let mut closing = std::mem::take(&mut machines.signals.closing);
        closing.retain(|&door| {
            let bounds = self.shared.layout.things[door as usize].bounds;
            let waits = self.has_body_in(bounds);
            if !waits {
                self.state.progress.used.remove(door);
                self.events.emit(EventKind::DoorClosed { thing: door as usize }, bounds.centre());
            }
            waits
        });
        self.state.machines.iter_mut().for_each(|machines| machines.signals.closing = std::mem::take(&mut closing));
    }

    fn release_monsters(&mut self) {
        let Self { shared, state: State { player, progress, monsters, machines, .. }, movers, worn_terrain, .. } = self;
        let Some(Machines { nests, .. }) = machines.as_deref_mut() else { return };
        let (layout, fixtures) = (&shared.layout, shared.fixtures(movers, progress));
        let space = Space::new(shared.terrain_or(worn_terrain), &fixtures);
        for nest in nests.iter_mut().filter(|nest| nest.is_working(layout)) {
            let Role::Spawner(brood) = layout.things[nest.thing as usize].role else { continue };
            let [first, end] = nest.slots;
            // Taking the slots in turn leaves a dead monster's id unused for as long as possible.
            let mut slots = (0..end - first).map(|turn| (first + (nest.released + turn) % (end - first)) as usize);
            let Some(slot) = slots.find(|slot| !monsters[*slot].is_alive()) else {
                nest.wait_ticks = brood.interval_ticks;
                continue;
            };
            nest.wait_ticks = nest.wait_ticks.saturating_sub(1);
            if nest.wait_ticks > 0 {
                continue;
            }
            let spawn = &layout.spawns[slot];
            let random = Random::of_release(self.seed, &spawn.id, nest.released);
            let monster = Monster::starting(spawn, &shared.tuning.kinds[spawn.kind], random, space);
            if !player
                .is_some_and(|player| player.is_alive() && player.motion.body.bounds().overlaps(monster.body.bounds()))
            {
                (monsters[slot], nest.wait_ticks, nest.released) = (monster, brood.interval_ticks, nest.released + 1);
                self.crowd.note(slot, &monster);
                self.events.emit(EventKind::Released { monster: slot }, monster.body.feet);
            }
        }
    }
}
