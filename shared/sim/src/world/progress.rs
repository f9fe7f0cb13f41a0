//! What the player has taken, opened and reached, and how touching things adds to it.

use ledge_format::entity::Effect;
use serde::Serialize;

use super::renumber::Numbers;
use crate::{
    EventKind, Fixed, ThingKind,
    bits::Bits,
    body::{Body, Trail},
    event::Events,
    layout::{Layout, Thing},
    space::Terrain,
};

/// A door this near counts as touched, so that one who has the key runs through without a hitch.
const DOOR_REACH: Fixed = Fixed::ratio(1, 16);

/// It outlasts a death. Each number is an index into the layout's things.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Progress {
    /// The pickups that are taken, and the doors that are open.
    pub used: Bits,
    pub checkpoint: Option<u32>,
    /// Whether the player has been in an exit ever since it came in by an entrance.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub has_just_arrived: bool,
    /// The exit that won the level.
    #[serde(skip)]
    pub exit: Option<u32>,
    /// This and the next follow from `used`.
    #[serde(skip)]
    pub crystals: u32,
    #[serde(skip)]
    pub key_colours: Bits,
    /// The sign that the player stands by.
    #[serde(skip)]
    pub sign: Option<u32>,
    /// The locked door that the player is at.
    #[serde(skip)]
    locked_door: Option<u32>,
}

impl Progress {
    pub fn mark_used(&mut self, index: u32, thing: &Thing) {
        self.used.insert(index);
        self.crystals += u32::from(thing.is_counted());
        if matches!(thing.kind, ThingKind::Key { .. }) {
            self.key_colours.insert(thing.colour);
        }
    }

    /// Goes on in a changed layout.
    pub fn carry_over(&mut self, numbers: &Numbers, layout: &Layout) {
        let [checkpoint, sign, exit] = [self.checkpoint, self.sign, self.exit].map(|old| numbers.of(old?));
        let new = Self { checkpoint, sign, exit, has_just_arrived: self.has_just_arrived, ..Self::default() };
        for index in std::mem::replace(self, new).used.iter().filter_map(|old| numbers.of(old)) {
            self.mark_used(index, &layout.things[index as usize]);
        }
    }

    /// Acts on all that the player passed over, and returns whether an exit was among it. Sources, and what hurts
    /// or heals, are added to `met` instead.
    pub fn touch(
        &mut self,
        body: &Body,
        trail: Trail,
        layout: &Layout,
        terrain: &Terrain,
        met: &mut Vec<u32>,
        events: &mut Events,
    ) -> bool {
        let reach = body.bounds().grown(DOOR_REACH + body.velocity.x.abs(), DOOR_REACH);
        let (mut exit, mut sign, mut locked_door, mut checkpoint) = (None::<u32>, None::<(Fixed, u32)>, None, None);
        layout.things_by_place.visit(trail.bounds().union(reach).cells(), |index| {
            let thing = &layout.things[index as usize];
            let bounds = thing.bounds_on(terrain);
            let is_door = matches!(thing.kind, ThingKind::Door { .. }) && !layout.wiring.leads_to(&thing.id);
            if !(trail.touches(bounds) || is_door && reach.overlaps(bounds)) || self.used.contains(index) {
                return;
            }
            let mut take = |event| {
                self.mark_used(index, thing);
                events.emit(event, thing.bounds.centre());
            };
            match thing.kind {
                ThingKind::Crystal | ThingKind::Custom { effect: Effect::Collect, .. } => {
                    take(EventKind::CrystalTaken { thing: index as usize })
                }
                ThingKind::Key { .. } => take(EventKind::KeyTaken { thing: index as usize }),
                ThingKind::Door { .. } if is_door => locked_door = Some(index),
                ThingKind::Checkpoint => checkpoint = checkpoint.max(Some(index)),
                ThingKind::Sign { .. } => {
                    let this = ((thing.bounds.centre().x - body.feet.x).abs(), index);
                    sign = Some(sign.map_or(this, |nearest| nearest.min(this)));
                }
                ThingKind::Exit => exit = Some(exit.map_or(index, |other| other.min(index))),
                ThingKind::Switch | ThingKind::Trigger | ThingKind::Custom { .. } => met.push(index),
                _ => {}
            }
            if is_door && self.key_colours.contains(thing.colour) {
                self.mark_used(index, thing);
                events.emit(EventKind::DoorOpened { thing: index as usize }, thing.bounds.centre());
                locked_door = None;
            }
        });

        let mut note = |old: &mut Option<u32>, new: Option<u32>, event: fn(usize) -> EventKind| {
            if let Some(index) = new.filter(|_| new != *old) {
                events.emit(event(index as usize), layout.things[index as usize].bounds_on(terrain).centre());
            }
            *old = new;
        };
        let checkpoint = checkpoint.or(self.checkpoint);
        note(&mut self.checkpoint, checkpoint, |thing| EventKind::CheckpointReached { thing });
        note(&mut self.sign, sign.map(|(_, index)| index), |thing| EventKind::SignShown { thing });
        note(&mut self.locked_door, locked_door, |thing| EventKind::DoorLocked { thing });
        self.has_just_arrived &= exit.is_some();
        self.exit = exit.filter(|_| !self.has_just_arrived);
        self.exit.is_some()
    }
}
