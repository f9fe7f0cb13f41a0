//! What the prover knows of a level without playing it. Lengths are in tiles and times in ticks.

mod band;
mod bounds;
mod columns;
mod ground;
mod mover_route;
mod physique;
mod things;
mod wiring;

use ledge_format::{Buttons, Entities, Game, Level};
use ledge_sim::World;

pub(crate) use self::{
    band::{Fill, Gap, Reading},
    bounds::Bounds,
    columns::ByColumn,
    ground::Tile,
    mover_route::MoverRoute,
    physique::{Fall, LONGEST_FALL_TICKS, Physique, Rise},
    things::{Lock, Role, Thing, is_launcher},
    wiring::{Source, SourceKind, Wiring},
};
use self::{ground::Ground, things::things_of};
use crate::search::only_if;

/// A bit for each colour of door whose key is held, and above those one for each source that is on.
pub(crate) type Keys = u64;

/// In a world with more moving parts than this, a tick takes long enough to count.
const HEAVY_WORLD_BYTES: usize = 256 << 10;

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
