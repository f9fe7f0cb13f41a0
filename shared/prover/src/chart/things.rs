//! What each of a level's things does for a player who wants to finish it.

use std::collections::BTreeMap;

use ledge_format::{Cell, Game, entity::Effect};
use ledge_sim::{ThingKind, ThingView, World};

use super::{Bounds, Keys, Wiring};

/// Colours past the last of these bits share it, which only makes the estimate more generous.
pub(super) const COLOUR_BITS: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Exit,
    Checkpoint,
    /// A crystal, or anything else to collect.
    Crystal,
    /// With no bit if there is no door of its colour.
    Key(Keys),
    Door(Lock),
    Spring {
        height: f64,
    },
    /// It throws from where it is touched.
    Bouncer {
        height: f64,
    },
    Hazard,
    Heal {
        amount: f64,
    },
    /// An index into the wiring's sources.
    Source(usize),
    Other,
}

/// What opens a door.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lock {
    /// The number of its colour's bit.
    Colour(u32),
    /// An index into the wiring's receivers.
    Wired(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Thing {
    pub role: Role,
    pub cell: Cell,
    pub bounds: Bounds,
}

/// Whether it throws a player who touches it.
pub(crate) fn is_launcher(thing: &ThingView<'_>) -> bool {
    matches!(thing.kind, ThingKind::Spring { .. } | ThingKind::Custom { effect: Effect::Bounce, .. })
}

pub(super) fn things_of(world: &World, game: &Game, wiring: &Wiring) -> Vec<Thing> {
    let mut colours = BTreeMap::new();
    for thing in world.things().filter(|thing| !thing.wired) {
        if let ThingKind::Door { colour } = thing.kind {
            let bit = (colours.len() as u32).min(COLOUR_BITS - 1);
            colours.entry(colour).or_insert(bit);
        }
    }
    let role = |thing: &ThingView<'_>| {
        if let Some(source) = wiring.source_of_thing.get(&thing.index) {
            return Some(Role::Source(*source));
        }
        Some(match thing.kind {
            ThingKind::Exit => Role::Exit,
            ThingKind::Checkpoint => Role::Checkpoint,
            ThingKind::Crystal => Role::Crystal,
            ThingKind::Key { colour } => Role::Key(colours.get(colour).map_or(0, |bit| 1 << bit)),
            ThingKind::Door { .. } if thing.wired => Role::Door(Lock::Wired(*wiring.receiver_of_entity.get(thing.id)?)),
            ThingKind::Door { colour } => Role::Door(Lock::Colour(*colours.get(colour)?)),
            ThingKind::Spring { height } => Role::Spring { height: f64::from(*height) },
            ThingKind::Custom { type_name, effect } => {
                let declared = game.entity_types.get(type_name)?;
                match effect {
                    Effect::Collect => Role::Crystal,
                    Effect::Hurt if declared.amount > 0.0 => Role::Hazard,
                    Effect::Heal => Role::Heal { amount: declared.amount },
                    Effect::Bounce => Role::Bouncer { height: declared.bounce_height },
                    Effect::Hurt | Effect::Signal | Effect::Nothing => return None,
                }
            }
            _ => return None,
        })
    };
    let chart =
        |thing| Thing { role: role(&thing).unwrap_or(Role::Other), cell: thing.cell, bounds: thing.bounds.into() };
    world.things().map(chart).collect()
}
