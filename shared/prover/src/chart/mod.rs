//! What the prover knows of a level without playing it. Lengths are in tiles and times in ticks.

mod band;
mod columns;
mod ground;
mod physique;
mod route;
mod wiring;

use std::collections::BTreeMap;

use ledge_format::{Buttons, Cell, Entities, Game, Level, entity::Effect};
use ledge_sim::{Rect, ThingKind, ThingView, World};

use self::ground::Ground;
pub(crate) use self::{
    band::{Fill, Gap, Reading},
    columns::ByColumn,
    ground::Tile,
    physique::{Fall, LONGEST_FALL_TICKS, Physique, Rise},
    route::MoverRoute,
    wiring::{Source, SourceKind, Wiring},
};
use crate::search::only_if;

/// A bit for each colour of door whose key is held, and above those one for each source that is on.
pub(crate) type Keys = u64;

/// Colours past the last of these bits share it, which only makes the estimate more generous.
const COLOUR_BITS: u32 = 24;

/// In a world with more moving parts than this, a tick takes long enough to count.
const HEAVY_WORLD_BYTES: usize = 256 << 10;

/// A box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Bounds {
    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    pub fn grown(self, x: f64, y: f64) -> Self {
        Self { left: self.left - x, top: self.top - y, right: self.right + x, bottom: self.bottom + y }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn at(x: f64, y: f64) -> Self {
        Self { left: x, top: y, right: x, bottom: y }
    }
}

impl From<Rect> for Bounds {
    fn from(Rect { min, max }: Rect) -> Self {
        Self { left: min.x.to_f64(), top: min.y.to_f64(), right: max.x.to_f64(), bottom: max.y.to_f64() }
    }
}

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

pub(crate) struct Chart {
    /// The level at tick 0.
    pub world: World,
    pub physique: Physique,
    pub width: i32,
    pub height: i32,
    pub ground: Ground,
    pub wiring: Wiring,
    /// With the indices that the world gives them.
    pub things: Vec<Thing>,
    pub movers: Vec<MoverRoute>,
    /// Whether each monster is one that the player can stomp.
    pub is_prey: Vec<bool>,
    pub entities: Entities,
    /// Those that do nothing in this game, and are never pressed.
    pub idle_buttons: Buttons,
    /// How many ticks are played between two questions whether to stop, less one. It is one below a power of two.
    look_mask: u64,
    /// Whether something lies so low that it can catch a body that is already under the level.
    has_cellar: bool,
    things_by_column: ByColumn,
    movers_by_column: ByColumn,
}

impl Chart {
    pub fn new(level: &Level, game: &Game, world: World) -> Self {
        let (size, wiring) = (level.size(), Wiring::new(&level.entities, &world));
        let (things, physique) =
            (things_of(&world, game, &wiring), Physique::new(world.abilities(), game, size.height));
        let drive = |id| wiring.receiver_of_entity.get(id).copied();
        let movers: Vec<_> = world.movers().map(|mover| MoverRoute::new(&mover, &world, drive(mover.id))).collect();
        let stomps = game.player.stomp.enabled;
        let is_stompable = |kind| game.monsters.get(kind).is_some_and(|kind| kind.stompable);
        let is_prey: Vec<_> = world.monsters().take_while(|_| stomps).map(|one| is_stompable(one.kind)).collect();

        let bottom = f64::from(size.height);
        let is_low = |thing: &Thing| {
            matches!(thing.role, Role::Spring { .. } | Role::Bouncer { .. } | Role::Hazard)
                && thing.bounds.bottom + physique.fall.top_speed() > bottom
        };
        let has_low_mover = movers.iter().any(|mover| mover.swept.bottom > bottom);
        Self {
            has_cellar: things.iter().any(is_low) || has_low_mover,
            things_by_column: ByColumn::new(things.iter().map(|thing| thing.bounds), size.width),
            movers_by_column: ByColumn::new(movers.iter().map(|mover| mover.swept), size.width),
            ground: Ground::new(&level.terrain, game),
            idle_buttons: only_if(!game.player.spell.enabled, Buttons::FIRE)
                | only_if(!game.player.decoy.enabled, Buttons::DECOY),
            look_mask: if world.heap_bytes() > HEAVY_WORLD_BYTES { 1 } else { 63 },
            entities: level.entities.clone(),
            width: size.width,
            height: size.height,
            things,
            physique,
            wiring,
            movers,
            is_prey,
            world,
        }
    }

    /// Whether to ask now if play should stop.
    #[inline]
    pub fn is_time_to_look(&self, world: &World) -> bool {
        world.tick() & self.look_mask == 0
    }

    /// The things of `count` columns from `first` on, with their indices.
    pub fn things_in(&self, first: i32, count: i32) -> impl Iterator<Item = (usize, &Thing)> {
        self.things_by_column.within(first, count).map(|index| (index, &self.things[index]))
    }

    /// The things that overlap `bounds`.
    pub fn things_at(&self, bounds: Bounds) -> impl Iterator<Item = &Thing> {
        let first = bounds.left.floor() as i32;
        let things = self.things_in(first, bounds.right.ceil() as i32 - first).map(|(_, thing)| thing);
        things.filter(move |thing| thing.bounds.overlaps(bounds))
    }

    /// The movers that ever come between `left` and `right`, or within a column of that, with their indices.
    pub fn movers_between(&self, left: f64, right: f64) -> impl Iterator<Item = (usize, &MoverRoute)> {
        let [first, end] = [left - 1.0, right + 2.0].map(|x| x.clamp(-1.0, f64::from(self.width + 1)).floor() as i32);
        self.movers_by_column.within(first, end - first).map(|index| (index, &self.movers[index]))
    }

    /// The standing body of a player whose feet are there.
    pub fn body_at(&self, x: f64, y: f64) -> Bounds {
        Bounds { top: y - self.physique.height, ..Bounds::at(x, y).grown(self.physique.width / 2.0, 0.0) }
    }

    /// Whether the guide takes a door to be open.
    pub fn is_open(&self, lock: Lock, keys: Keys) -> bool {
        match lock {
            Lock::Colour(bit) => keys >> bit & 1 == 1,
            Lock::Wired(receiver) => self.wiring.works(receiver, keys),
        }
    }

    /// Whether the level asks for more than running, jumping, climbing and riding.
    pub fn is_intricate(&self) -> bool {
        let is_special = |tile: &Tile| tile.is_fragile() || tile.conveyor != 0.0 || tile.friction != 1.0;
        self.physique.has_air_moves()
            || self.physique.wall_jump.is_some()
            || self.is_prey.contains(&true)
            || !self.wiring.sources.is_empty()
            || self.ground.has_slopes
            || self.ground.used.iter().any(is_special)
    }
}

fn things_of(world: &World, game: &Game, wiring: &Wiring) -> Vec<Thing> {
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
