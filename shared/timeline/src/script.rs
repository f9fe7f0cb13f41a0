//! What is done to a world on each tick. Every program that plays a replay does so through this.

use std::sync::Arc;

use ledge_format::{Buttons, EntityId, Game, Level, Replay};
use ledge_sim::{DEFAULT_SEED, NoEntrance, NoStart, Vector, World};

/// What the player does on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cue {
    /// Whether the player first goes back to the last checkpoint.
    pub restarts: bool,
    /// The buttons held.
    pub buttons: Buttons,
}

impl Cue {
    /// Plays the tick.
    pub fn play(self, world: &mut World) {
        if self.restarts {
            world.restart_from_checkpoint();
        }
        world.step(self.buttons);
    }
}

/// Why a run cannot start in a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoWayIn {
    /// It needs the level's Start.
    #[error(transparent)]
    Start(#[from] NoStart),
    /// It needs an entrance.
    #[error(transparent)]
    Entrance(#[from] NoEntrance),
}

/// How a run starts, and the cue of any of its ticks. Cloning is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// The seed of the monsters' wandering.
    pub seed: u64,
    needs_start: bool,
    entrance: Option<Arc<str>>,
    /// What earlier visits to the level took, opened and flipped.
    kept: Arc<[EntityId]>,
    /// The ticks on which a source is held on or off, or freed, in order.
    forcings: Vec<(u64, EntityId, Option<bool>)>,
    /// The ticks on which the player is put somewhere, in order.
    placings: Vec<(u64, Vector)>,
    cues: Arc<[Cue]>,
}

impl Script {
    /// The monsters are left alone.
    pub fn nobody(seed: u64) -> Self {
        Self {
            seed,
            needs_start: false,
            entrance: None,
            kept: Arc::default(),
            forcings: Vec::new(),
            placings: Vec::new(),
            cues: Arc::default(),
        }
    }

    /// The player does what `replay` says, and then nothing.
    pub fn of(replay: &Replay) -> Self {
        let mut cues: Vec<_> = replay.ticks().map(|buttons| Cue { restarts: false, buttons }).collect();
        for tick in &replay.restarts {
            cues.get_mut(*tick as usize).into_iter().for_each(|cue| cue.restarts = true);
        }
        let placings = replay.start.map(|(x, y)| (0, Vector::from_f64(x, y))).into_iter().collect();
        Self {
            seed: replay.seed.unwrap_or(DEFAULT_SEED),
            needs_start: replay.start.is_none() && replay.entrance.is_none(),
            entrance: replay.entrance.as_deref().map(Arc::from),
            kept: replay.kept.as_slice().into(),
            forcings: Vec::new(),
            placings,
            cues: cues.into(),
        }
    }

    /// Puts the player at `feet` on that tick, in place of wherever it was to be put then or later.
    pub fn place(&mut self, tick: u64, feet: Vector) {
        self.placings.truncate(self.placings.partition_point(|(earlier, _)| *earlier < tick));
        self.placings.push((tick, feet));
    }

    /// Holds a source on or off from that tick on, or frees it, in place of whatever was to be done to it later.
    pub fn force(&mut self, tick: u64, source: EntityId, on: Option<bool>) {
        self.forcings.retain(|(other_tick, other, _)| *other_tick < tick || *other != source);
        self.forcings.insert(self.forcings.partition_point(|(earlier, ..)| *earlier <= tick), (tick, source, on));
    }

    /// Leaves every source alone. Returns whether any was not.
    pub fn free_sources(&mut self) -> bool {
        !std::mem::take(&mut self.forcings).is_empty()
    }

    /// Where the player is put on that tick, if anywhere.
    pub fn placing(&self, tick: u64) -> Option<Vector> {
        let index = self.placings.binary_search_by_key(&tick, |(tick, _)| *tick).ok()?;
        Some(self.placings[index].1)
    }

    /// Whether a player ever comes in.
    pub fn has_player(&self) -> bool {
        self.needs_start || self.entrance.is_some() || !self.placings.is_empty()
    }

    /// For how many ticks it has cues.
    pub fn tick_count(&self) -> u64 {
        self.cues.len() as u64
    }

    /// What follows once `tick` ticks have passed, unless the inputs have ended.
    pub fn cue(&self, tick: u64) -> Option<Cue> {
        self.cues.get(tick as usize).copied()
    }

    /// The world at tick 0, with no limit on lives.
    pub fn world(&self, level: &Level, game: &Game) -> Result<World, NoWayIn> {
        let mut world = self.world_with_lives(level, game)?;
        world.lift_life_limit();
        Ok(world)
    }

    /// The same with the game's limit.
    pub fn world_with_lives(&self, level: &Level, game: &Game) -> Result<World, NoWayIn> {
        let mut world = match self.needs_start {
            true => World::new(level, game, self.seed)?,
            false => World::without_player(level, game, self.seed),
        };
        world.restore(&self.kept);
        self.entrance.iter().try_for_each(|name| world.enter_at(name))?;
        self.place_player(&mut world);
        Ok(world)
    }

    /// Plays the next tick of `world`.
    pub fn advance(&self, world: &mut World) {
        self.cue(world.tick()).unwrap_or_default().play(world);
        self.place_player(world);
        let tick = world.tick();
        for (_, source, on) in self.forcings.iter().filter(|(due, ..)| *due == tick) {
            world.force(source, *on);
        }
    }

    fn place_player(&self, world: &mut World) {
        if let Some(feet) = self.placing(world.tick()) {
            world.start_at(feet);
        }
    }
}
