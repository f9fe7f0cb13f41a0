//! The switches, plates and triggers that drive doors and movers. Those that drive neither are left out.

use ledge_format::{
    Entities, EntityId,
    entity::{Needs, View},
};
use ledge_sim::World;
use rustc_hash::FxHashMap;

use super::{Keys, things::COLOUR_BITS};

/// No more receivers than this count towards a promise.
const MOST_WEIGHED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SourceKind {
    /// Each touch or spell flips it.
    Toggle,
    /// The first touch changes it for good. A switch also takes a spell.
    Once {
        is_switch: bool,
    },
    /// A switch that flips back.
    Timed,
    Plate {
        holds: bool,
    },
    /// On while the player is in it.
    Area,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub thing: usize,
    pub kind: SourceKind,
    pub is_on_at_first: bool,
    /// Set while it is on. Past the last bit a source has none, and the guide takes it to be as it likes.
    pub bit: Keys,
}

impl Source {
    pub fn is_switch(&self) -> bool {
        matches!(self.kind, SourceKind::Toggle | SourceKind::Timed | SourceKind::Once { is_switch: true })
    }

    pub fn is_plate(&self) -> bool {
        matches!(self.kind, SourceKind::Plate { .. })
    }

    /// Whether it is as it was at first, by `keys`.
    pub fn is_at_rest(&self, keys: Keys) -> bool {
        (keys & self.bit != 0) == self.is_on_at_first
    }
}

/// A door or a mover that wires lead to.
#[derive(Clone, Debug)]
pub(crate) struct Receiver {
    needs: Needs,
    pub sources: Vec<usize>,
    pub is_door: bool,
}

impl Receiver {
    /// Whether it may be open or travel, given whether each source may be on, or else off.
    pub fn may_work(&self, may_be: impl Fn(usize, bool) -> bool) -> bool {
        let mut sources = self.sources.iter();
        match self.needs {
            Needs::Any => sources.any(|source| may_be(*source, true)),
            Needs::All => sources.all(|source| may_be(*source, true)),
            Needs::Off => sources.all(|source| may_be(*source, false)),
        }
    }
}

#[derive(Default)]
pub(crate) struct Wiring {
    pub sources: Vec<Source>,
    pub receivers: Vec<Receiver>,
    /// Indices into those lists.
    pub source_of_thing: FxHashMap<usize, usize>,
    pub receiver_of_entity: FxHashMap<EntityId, usize>,
}

impl Wiring {
    pub fn new(entities: &Entities, world: &World) -> Self {
        let mut wiring = Self::default();
        for (thing, target) in world.wires() {
            if let Some(receiver) = wiring.receiver(target, entities)
                && let Some(source) = wiring.source(thing, entities, world)
            {
                wiring.receivers[receiver].sources.push(source);
            }
        }
        wiring
    }

    fn receiver(&mut self, id: &EntityId, entities: &Entities) -> Option<usize> {
        if !self.receiver_of_entity.contains_key(id) {
            let (needs, is_door) = match entities.get(id)?.view() {
                View::Door(door) => (door.needs, true),
                View::Mover(mover) => (mover.needs, false),
                _ => return None,
            };
            self.receiver_of_entity.insert(id.clone(), self.receivers.len());
            self.receivers.push(Receiver { needs, sources: Vec::new(), is_door });
        }
        self.receiver_of_entity.get(id).copied()
    }

    fn source(&mut self, thing: usize, entities: &Entities, world: &World) -> Option<usize> {
        if !self.source_of_thing.contains_key(&thing) {
            let (kind, is_on_at_first) = match entities.get(world.thing(thing)?.id)?.view() {
                View::Switch(switch) if switch.time.is_some() => (SourceKind::Timed, switch.on),
                View::Switch(switch) if switch.once => (SourceKind::Once { is_switch: true }, switch.on),
                View::Switch(switch) => (SourceKind::Toggle, switch.on),
                View::Plate(plate) => (SourceKind::Plate { holds: plate.hold > 0.0 }, false),
                View::Trigger(trigger) if !trigger.stays_on => (SourceKind::Area, false),
                _ => (SourceKind::Once { is_switch: false }, false),
            };
            let bit = Keys::checked_shl(1, COLOUR_BITS + self.sources.len() as u32).unwrap_or_default();
            self.source_of_thing.insert(thing, self.sources.len());
            self.sources.push(Source { thing, kind, is_on_at_first, bit });
        }
        self.source_of_thing.get(&thing).copied()
    }

    /// The sources that have a bit.
    pub fn tracked(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().take_while(|source| source.bit != 0)
    }

    /// Whether the guide takes that receiver to work.
    pub fn works(&self, receiver: usize, keys: Keys) -> bool {
        self.receivers[receiver].may_work(|source, on| {
            let bit = self.sources[source].bit;
            bit == 0 || (keys & bit != 0) == on
        })
    }

    /// How likely the guide finds it that `keys` are on the way to the goal: by what works, then by what is on.
    pub fn promise(&self, keys: Keys) -> usize {
        let working =
            (0..self.receivers.len().min(MOST_WEIGHED)).filter(|receiver| self.works(*receiver, keys)).count();
        if self.sources.is_empty() { 0 } else { 2 * working + keys.count_ones() as usize }
    }

    /// The bits of the sources that are on in `world`.
    pub fn keys_in(&self, world: &World) -> Keys {
        let on = self.tracked().filter(|source| world.thing(source.thing).is_some_and(|thing| thing.active));
        on.fold(0, |keys, source| keys | source.bit)
    }
}
