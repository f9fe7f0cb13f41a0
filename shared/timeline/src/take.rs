//! A run while it is being played: its recording, and the history that rewinding goes back through.

use std::{collections::VecDeque, sync::Arc};

use ledge_format::{Game, Level, Life, Replay, limits};
use ledge_sim::{Outcome, World};

use crate::{Cue, SNAPSHOT_BYTES, Stamp, trail};

/// Snapshots lie this many ticks apart, and there is one more after each edit.
const GAP_TICKS: u64 = 20;
/// How many bytes of world one call of a rewind plays, which takes a few milliseconds.
const MOST_UNWINDING_BYTES: usize = 4_000_000;
/// About what a world keeps alive of an edited level, for each of its entities and for each chunk of terrain.
const BYTES_PER_ENTITY: usize = 160;
const BYTES_PER_CHUNK: usize = 8;

struct Snapshot {
    world: World,
    /// How many edits came before it. It plays on in the level of that time.
    edits: u64,
    bytes: usize,
}

/// A finished or running take, with what it started on.
#[derive(Clone, Debug)]
pub struct Recording {
    /// It states no fingerprints yet.
    pub replay: Replay,
    level: Level,
    game: Arc<Game>,
}

impl Recording {
    /// Its replay, with the fingerprints. They cost a pass over the level, so ask on a worker.
    pub fn stamped(mut self) -> Replay {
        Stamp::of(&self.level, &self.game).mark(&mut self.replay);
        self.replay
    }
}

/// A world that a rewind has come back to.
pub enum Past {
    /// It is in the level as it is now.
    Current(World),
    /// The level has been edited since. Reload it, and tell [`Take::caught_up`] before it plays on.
    Outdated(World),
}

/// Follows a world that someone plays.
pub struct Take {
    /// All but the inputs and the trail.
    heading: Recording,
    level: Level,
    edits: u64,
    cues: Vec<Cue>,
    lives: Vec<Life>,
    /// The oldest are dropped once they take too much memory. There are none in a take that cannot be rewound.
    snapshots: VecDeque<Snapshot>,
    snapshot_bytes: usize,
    /// During a rewind, each tick from the last snapshot to the present.
    unwinding: Vec<World>,
    has_ended: bool,
}

impl Take {
    /// Starts at `world`, which is at tick 0 of that level. `heading` states the level's id and the player's start.
    pub fn new(world: &World, level: &Level, game: &Arc<Game>, heading: &Replay) -> Self {
        let replay = Replay {
            seed: Some(world.seed()),
            level: heading.level.clone(),
            start: heading.start,
            entrance: heading.entrance.clone(),
            kept: heading.kept.clone(),
            ..Replay::default()
        };
        let mut lives = Vec::new();
        trail::trace(&mut lives, world, false);
        Self {
            heading: Recording { replay, level: level.clone(), game: game.clone() },
            level: level.clone(),
            edits: 0,
            cues: Vec::new(),
            lives,
            snapshots: VecDeque::new(),
            snapshot_bytes: 0,
            unwinding: Vec::new(),
            has_ended: false,
        }
    }

    /// Keeps a history from `world`, the present, on.
    pub fn allow_rewind(&mut self, world: &World) {
        self.keep(world, 0);
    }

    fn keep(&mut self, world: &World, level_bytes: usize) {
        let bytes = world.clone_bytes() + level_bytes;
        self.snapshots.push_back(Snapshot { world: world.clone(), edits: self.edits, bytes });
        self.snapshot_bytes += bytes;
        while self.snapshot_bytes > SNAPSHOT_BYTES && self.snapshots.len() > 1 {
            self.snapshot_bytes -= self.snapshots.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    fn forget_from(&mut self, tick: u64) {
        while let Some(newest) = self.snapshots.pop_back_if(|newest| newest.world.tick() >= tick) {
            self.snapshot_bytes -= newest.bytes;
        }
    }

    /// Notes that `world` has just played `cue`. What follows a win or the last death is no part of the run.
    pub fn played(&mut self, cue: Cue, world: &World) {
        if self.has_ended || self.lives.is_empty() {
            return;
        }
        self.cues.push(cue);
        self.unwinding.clear();
        trail::trace(&mut self.lives, world, cue.restarts);
        self.has_ended =
            world.outcome() == Outcome::Won || world.is_game_over() || world.tick() >= limits::REPLAY_TICKS;
        if !self.snapshots.is_empty() && world.tick().is_multiple_of(GAP_TICKS) {
            self.keep(world, 0);
        }
    }

    /// Notes that `world` has just been reloaded with `level`. It `is_edit` unless that
    /// [plays alike](ledge_sim::plays_alike).
    pub fn reloaded(&mut self, world: &World, level: &Level, is_edit: bool) {
        let new_entities = if self.level.entities.ptr_eq(&level.entities) { 0 } else { level.entities.len() };
        self.level = level.clone();
        self.edits += u64::from(is_edit);
        if is_edit && !self.has_ended {
            self.keep_edited(world, new_entities);
        }
    }

    fn keep_edited(&mut self, world: &World, new_entities: usize) {
        self.heading.replay.edited = true;
        self.unwinding.clear();
        if !self.snapshots.is_empty() {
            self.forget_from(world.tick());
            let chunks = self.level.size().cells() as usize / 1024;
            self.keep(world, new_entities * BYTES_PER_ENTITY + chunks * BYTES_PER_CHUNK + 1024);
        }
    }

    /// Takes back up to `ticks` ticks, and returns the world as it was then. There is none at the start of the history,
    /// nor for the few calls that it takes to play a crowd from its last snapshot to that tick.
    pub fn rewind(&mut self, ticks: u64) -> Option<Past> {
        let tick = self.tick_count().saturating_sub(ticks).max(self.earliest_tick()?);
        if tick == self.tick_count() {
            return None;
        }
        let snapshot = self.snapshots.iter().rfind(|snapshot| snapshot.world.tick() <= tick)?;
        let (first_tick, edits) = (snapshot.world.tick(), snapshot.edits);
        if self.unwinding.first().is_none_or(|first| first.tick() != first_tick) {
            self.unwinding = vec![snapshot.world.clone()];
        }
        let missing = self.cues[first_tick as usize..tick as usize].iter().skip(self.unwinding.len() - 1);
        for cue in missing.take((MOST_UNWINDING_BYTES / snapshot.world.clone_bytes()).max(1)) {
            let mut world = self.unwinding.last()?.clone();
            cue.play(&mut world);
            self.unwinding.push(world);
        }
        self.unwinding.get((tick - first_tick) as usize)?;
        self.forget_from(tick + 1);
        self.unwinding.truncate((tick - first_tick) as usize + 1);
        let world = self.unwinding.last()?.clone();
        self.cues.truncate(tick as usize);
        trail::cut(&mut self.lives, tick);
        self.has_ended = false;
        Some(if edits == self.edits { Past::Current(world) } else { Past::Outdated(world) })
    }

    /// Notes what an [outdated](Past::Outdated) world has become. Going on from there is an edit at that tick, which a
    /// later rewind must pass through.
    pub fn caught_up(&mut self, world: &World) {
        let unwinding = std::mem::take(&mut self.unwinding);
        self.keep_edited(world, self.level.entities.len());
        self.unwinding = unwinding;
    }

    /// How far back it can be rewound, if at all.
    pub fn earliest_tick(&self) -> Option<u64> {
        self.snapshots.front().map(|oldest| oldest.world.tick())
    }

    /// How many ticks it has recorded.
    pub fn tick_count(&self) -> u64 {
        self.cues.len() as u64
    }

    /// About how much memory its history takes.
    pub fn snapshot_bytes(&self) -> usize {
        self.snapshot_bytes
    }

    /// Whether the player has pressed anything.
    pub fn has_input(&self) -> bool {
        self.cues.iter().any(|cue| *cue != Cue::default())
    }

    /// The run up to `world`, the present.
    pub fn recording(&self, world: &World) -> Recording {
        let mut recording = self.heading.clone();
        let replay = &mut recording.replay;
        for (cue, tick) in self.cues.iter().zip(0..) {
            replay.push(cue.buttons);
            replay.restarts.extend(cue.restarts.then_some(tick));
        }
        replay.lives = self.lives.clone();
        if !self.has_ended {
            trail::close(&mut replay.lives, world);
        }
        recording
    }
}
