//! A level in play: what is shared between its clones, what is state, and starting and restarting it.

mod colliders;
mod progress;
mod reload;
mod step;
mod views;

use std::sync::Arc;

use ledge_format::{Buttons, Entities, Game, Level};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use self::progress::Progress;
pub use self::reload::plays_alike;
use crate::{
    Abilities, Event, EventKind, Motion, Outcome, Vector,
    event::Events,
    layout::{Layout, MoverPlace},
    monster::Monster,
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
    layout: Arc<Layout>,
    /// What the layout was made from, to tell what a reload changes.
    entities: Entities,
}

impl Shared {
    #[inline]
    fn fixtures<'a>(&'a self, movers: &'a [MoverPlace], progress: &'a Progress) -> Fixtures<'a> {
        Fixtures { layout: &self.layout, movers, used: &progress.used }
    }

    fn movers_at(&self, tick: u64) -> Vec<MoverPlace> {
        self.layout.tracks.iter().map(|track| track.place(tick)).collect()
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
}

/// A level in play. A clone shares the level and copies only what moves.
#[derive(Clone, Debug)]
pub struct World {
    shared: Arc<Shared>,
    state: State,
    /// These follow from the tick.
    movers: Vec<MoverPlace>,
    events: Events,
    seed: u64,
    has_life_limit: bool,
    /// Where the player comes back without a checkpoint. It outlasts a reload that removes the `Start`.
    start: Vector,
    /// Whether that is a place of the caller's choice, and so does not follow the `Start`.
    has_own_start: bool,
}

impl World {
    /// The level at tick 0. Entities of an unknown type and monsters of an unknown kind are left out.
    pub fn new(level: &Level, game: &Game, seed: u64) -> Result<Self, NoStart> {
        let mut world = Self::without_player(level, game, seed);
        world.shared.layout.start.ok_or(NoStart)?;
        world.place_player(world.start);
        Ok(world)
    }

    /// The same with nobody to disturb the monsters.
    pub fn without_player(level: &Level, game: &Game, seed: u64) -> Self {
        let tuning = Tuning::new(game);
        let layout = Arc::new(Layout::new(&level.entities, &tuning.kinds));
        let start = layout.start.map(Vector::standing_in).unwrap_or_default();
        let terrain = Terrain::new(&level.terrain, &game.all_materials());
        let shared = Arc::new(Shared { terrain, tuning, layout, entities: level.entities.clone() });
        let movers = shared.movers_at(0);
        let mut world = Self {
            shared,
            state: State::default(),
            movers,
            events: Events::default(),
            seed,
            has_life_limit: true,
            start,
            has_own_start: false,
        };
        world.spawn_monsters();
        world
    }

    /// Asks `question` of the terrain, doors and movers as they are now.
    pub(crate) fn with_space<T>(&self, question: impl FnOnce(Space<'_>) -> T) -> T {
        question(Space::new(&self.shared.terrain, &self.shared.fixtures(&self.movers, &self.state.progress)))
    }

    fn spawn_monsters(&mut self) {
        let Shared { layout, tuning, .. } = &*self.shared;
        self.state.monsters = self.with_space(|space| {
            layout.spawns.iter().map(|spawn| Monster::new(spawn, tuning, self.seed, space)).collect()
        });
    }

    /// Puts a player with full life at rest at `feet`, or as near as it fits. Nothing else changes.
    pub fn place_player(&mut self, feet: Vector) {
        let held = self.state.player.map_or(Buttons::NONE, |player| player.motion.held());
        let motion = self.with_space(|space| Motion::placed(feet, held, &self.shared.tuning, space));
        self.state.player = Some(Player::new(motion));
    }

    /// Puts the player at `feet`, and makes that the place to come back to until a checkpoint is reached.
    pub fn start_at(&mut self, feet: Vector) {
        (self.start, self.has_own_start) = (feet, true);
        self.place_player(feet);
    }

    /// About how many bytes a clone takes.
    pub fn clone_bytes(&self) -> usize {
        let lists = size_of_val(&*self.state.monsters) + size_of_val(&*self.movers) + size_of_val(self.events());
        size_of::<Self>() + lists + self.shared.layout.things.len() / 4
    }

    /// Does what the end of a death does, at no cost of a life. Once the game is over it does nothing.
    pub fn restart_from_checkpoint(&mut self) {
        if self.state.player.is_none() || self.is_game_over() {
            return;
        }
        let checkpoint = self.state.progress.checkpoint.map(|index| self.shared.layout.things[index as usize].cell);
        self.place_player(checkpoint.map_or(self.start, Vector::standing_in));
        self.state.decoy = None;
        self.state.spells.clear();
        self.spawn_monsters();
        if let Some(player) = &self.state.player {
            self.events.emit(EventKind::Respawned, player.motion.body.feet);
        }
    }

    /// Lets the player die any number of times, as in a playtest. The hash stays as it is.
    pub fn lift_life_limit(&mut self) {
        self.has_life_limit = false;
    }

    /// How many lives are left, the current one included, unless there is no limit.
    pub fn lives(&self) -> Option<u32> {
        let limit = self.shared.tuning.lives.filter(|_| self.has_life_limit)?;
        // A reload can lower the limit below the deaths so far, which must not end a life in progress.
        Some(limit.saturating_sub(self.state.deaths).max(u32::from(self.outcome() != Outcome::Dead)))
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
        size_of_val(&*self.state.monsters) + size_of_val(&*self.movers) + self.shared.layout.things.len() / 8
    }

    /// What the tuning lets the player do.
    pub fn abilities(&self) -> Abilities {
        Abilities::new(&self.shared.tuning)
    }

    /// Like [`World::step_alone`], but among the doors and springs too. Returns whether a spring launched it, and
    /// nothing if spikes touched it or it fell off the bottom.
    pub fn step_among_things(&self, motion: &mut Motion, buttons: Buttons) -> Option<bool> {
        let Shared { terrain, tuning, .. } = &*self.shared;
        let contacts = self.with_space(|space| motion.step(buttons, tuning, space.without_movers(), |_, _| {}));
        (contacts.sting.is_none() && !motion.body.has_fallen(terrain)).then_some(contacts.spring.is_some())
    }

    /// The player's motion, if there is a player, for [`World::step_alone`].
    pub fn player_motion(&self) -> Option<Motion> {
        self.state.player.map(|player| player.motion)
    }

    /// The motion of a player at rest at `feet`, or as near as the terrain lets it be.
    pub fn motion_at(&self, feet: Vector) -> Motion {
        Motion::placed(feet, Buttons::NONE, &self.shared.tuning, Space::of_terrain(&self.shared.terrain))
    }

    /// Moves `motion` by one tick against the terrain alone, as [`World::step`] would with no entity near.
    /// Returns false if spikes touched it or it fell off the bottom. It allocates nothing.
    pub fn step_alone(&self, motion: &mut Motion, buttons: Buttons) -> bool {
        let Shared { terrain, tuning, .. } = &*self.shared;
        let contacts = motion.step(buttons, tuning, Space::of_terrain(terrain), |_, _| {});
        contacts.sting.is_none() && !motion.body.has_fallen(terrain)
    }
}
