//! A level in play: what is shared between its clones, what is state, and starting it.

mod arrival;
mod colliders;
mod crowd;
mod fight;
mod lights;
mod machines;
mod progress;
mod rehearsal;
mod reload;
mod renumber;
mod respawn;
mod step;
mod views;
mod wear;

use std::sync::Arc;

use ledge_format::{Entities, Game, Level, grid::CHUNK_SIDE};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use self::{crowd::Crowd, progress::Progress, respawn::Origin, wear::Worn};
pub use self::{reload::plays_alike, respawn::NoEntrance};
use crate::{
    Event, Outcome, Rect, Vector,
    event::Events,
    geometry::Side,
    layout::{Layout, MoverPlace},
    machine::Machines,
    monster::{Monster, Projectile},
    player::{Decoy, Player, Spell},
    space::{Fixtures, Space, Terrain},
    tuning::Tuning,
};

/// A level cannot be played without a `Start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the level has no Start")]
pub struct NoStart;

/// What no tick changes.
#[derive(Debug)]
struct Shared {
    terrain: Terrain,
    tuning: Tuning,
    layout: Layout,
    /// What all that was made from, to tell what a reload changes.
    entities: Entities,
    game: Game,
}

impl Shared {
    #[inline]
    fn fixtures<'a>(&'a self, movers: &'a [MoverPlace], progress: &'a Progress) -> Fixtures<'a> {
        Fixtures { layout: &self.layout, movers, used: &progress.used }
    }

    #[inline]
    fn terrain_or<'a>(&'a self, worn: &'a Option<Arc<Terrain>>) -> &'a Terrain {
        worn.as_deref().unwrap_or(&self.terrain)
    }
}

/// All that play changes, and so all that the hash covers.
#[derive(Clone, Debug, Default, Serialize)]
struct State {
    tick: u64,
    deaths: u32,
    player: Option<Player>,
    progress: Progress,
    decoy: Option<Decoy>,
    spells: Vec<Spell>,
    /// One for each of the layout's spawns.
    monsters: Vec<Monster>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    projectiles: Vec<Projectile>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    worn: Vec<Worn>,
    /// Only a level with a source or a spawner has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    machines: Option<Box<Machines>>,
}

/// A level in play. A clone shares the level and copies only what moves.
#[derive(Clone, Debug)]
pub struct World {
    shared: Arc<Shared>,
    state: State,
    /// This and the next two follow from the state.
    movers: Vec<MoverPlace>,
    /// The terrain without the cells that are gone, if any are.
    worn_terrain: Option<Arc<Terrain>>,
    crowd: Crowd,
    events: Events,
    seed: u64,
    has_life_limit: bool,
    /// The lives that were lost in other levels.
    earlier_deaths: u32,
    /// Where the player comes back without a checkpoint. It outlasts a reload that removes the `Start`.
    start: (Vector, Side),
    origin: Origin,
}

impl World {
    /// The level at tick 0. Entities of an unknown type and monsters of an unknown kind are left out.
    pub fn new(level: &Level, game: &Game, seed: u64) -> Result<Self, NoStart> {
        let mut world = Self::without_player(level, game, seed);
        world.shared.layout.start().ok_or(NoStart)?;
        world.place_at_start();
        Ok(world)
    }

    /// The same with nobody to disturb the monsters.
    pub fn without_player(level: &Level, game: &Game, seed: u64) -> Self {
        let tuning = Tuning::new(game);
        let layout = Layout::new(&level.entities, game, &tuning.kinds);
        let start = Origin::Start.find(&layout).unwrap_or((Vector::ZERO, Side::Right));
        let state = State { machines: layout.has_machines.then(Box::default), ..State::default() };
        let terrain = Terrain::new(&level.terrain, &game.all_materials(), None);
        let mut world = Self {
            shared: Arc::new(Shared { terrain, tuning, layout, entities: level.entities.clone(), game: game.clone() }),
            state,
            movers: Vec::new(),
            worn_terrain: None,
            crowd: Crowd::default(),
            events: Events::default(),
            seed,
            has_life_limit: true,
            earlier_deaths: 0,
            start,
            origin: Origin::Start,
        };
        world.restart_machines();
        world.place_movers();
        world.restart_monsters();
        world
    }

    /// Asks `question` of the terrain, doors and movers as they are now.
    pub(crate) fn with_space<T>(&self, question: impl FnOnce(Space<'_>) -> T) -> T {
        question(Space::new(self.ground(), &self.shared.fixtures(&self.movers, &self.state.progress)))
    }

    /// The terrain as it is now.
    #[inline]
    fn ground(&self) -> &Terrain {
        self.shared.terrain_or(&self.worn_terrain)
    }

    /// Whether the player, the decoy or a monster overlaps `area`.
    fn has_body_in(&self, area: Rect) -> bool {
        let player =
            self.state.player.filter(|player| player.outcome() != Outcome::Dead).map(|player| player.motion.body);
        player.into_iter().chain(self.state.decoy.map(|decoy| decoy.body)).any(|body| body.bounds().overlaps(area))
            || self.crowd.within(&self.state.monsters, area).next().is_some()
    }

    /// About how many bytes a clone takes.
    pub fn clone_bytes(&self) -> usize {
        size_of::<Self>() + self.heap_bytes() + size_of_val(self.events())
    }

    /// Lets the player die any number of times, as in a playtest. The hash stays as it is.
    pub fn lift_life_limit(&mut self) {
        self.has_life_limit = false;
    }

    /// How many lives are left, the current one included, unless there is no limit.
    pub fn lives(&self) -> Option<u32> {
        let limit = self.shared.tuning.lives.filter(|_| self.has_life_limit)?;
        // A reload can lower the limit below the deaths so far, which must not end a life in progress.
        Some(
            limit
                .saturating_sub(self.state.deaths + self.earlier_deaths)
                .max(u32::from(self.outcome() != Outcome::Dead)),
        )
    }

    /// How often the player has died.
    pub fn deaths(&self) -> u32 {
        self.state.deaths
    }

    /// Whether the player is dead and will not come back.
    pub fn is_game_over(&self) -> bool {
        self.lives() == Some(0)
    }

    /// How the run stands.
    pub fn outcome(&self) -> Outcome {
        self.state.player.as_ref().map_or(Outcome::Playing, Player::outcome)
    }

    /// How many steps it has made.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// What the monsters' random streams come from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// What happened during the last step and since.
    pub fn events(&self) -> &[Event] {
        &self.events.0
    }

    /// XXH3 of the state in postcard's wire format, both of which are frozen. It is the same on every platform.
    pub fn hash(&self) -> u64 {
        xxh3_64(&postcard::to_stdvec(&self.state).expect("postcard writes any plain data into a vector"))
    }

    /// About how much a clone allocates.
    pub fn heap_bytes(&self) -> usize {
        let State { monsters, projectiles, worn, machines, .. } = &self.state;
        let lists =
            size_of_val(&**monsters) + size_of_val(&*self.movers) + size_of_val(&**projectiles) + size_of_val(&**worn);
        // Once a clone wears a cell, it has its own chunk and its own list of chunks.
        let chunk = (CHUNK_SIDE * CHUNK_SIDE) as usize;
        let own_terrain = |terrain: &Arc<Terrain>| {
            size_of::<Terrain>() + chunk + terrain.grid.size().cells() as usize / chunk * size_of::<usize>()
        };
        let machines = machines.as_ref().map_or(0, |machines| machines.heap_bytes());
        lists + machines + self.worn_terrain.as_ref().map_or(0, own_terrain) + self.shared.layout.things.len() / 8
    }
}
