//! A run in progress: a world, and the buttons that led to it.

use std::rc::Rc;

use ledge_format::{Buttons, Replay, entity::Facing};
use ledge_sim::{Cause, EventKind, Motion, Who, World};

use crate::chart::{Chart, Keys, Role};

/// Why a move did not get to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Won,
    /// A monster or a mover did it, so the move may work at another moment.
    Struck,
    /// The player fell, met spikes or got nowhere.
    Failed,
}

/// A move that takes one well-timed press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    Jump,
    AirJump,
    WallJump,
    Dash,
}

impl Press {
    pub fn button(self) -> Buttons {
        if self == Self::Dash { Buttons::DASH } else { Buttons::JUMP }
    }
}

/// A stretch of buttons, which all runs that branch off later share.
struct Trail {
    before: Option<Rc<Trail>>,
    buttons: Box<[Buttons]>,
}

impl Drop for Trail {
    /// Left to itself, a long trail would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.before.take();
        while let Some(mut trail) = next.and_then(Rc::into_inner) {
            next = trail.before.take();
        }
    }
}

#[derive(Clone)]
pub(crate) struct Run {
    pub world: World,
    pub motion: Motion,
    pub keys: Keys,
    /// Those before the last change.
    pub earlier_keys: Keys,
    /// How many cells it has broken that stopped a way.
    pub broken: u32,
    pub hits: u32,
    /// How many of its moves were not the plain way onwards. The fewer, the more it looks like a player's.
    pub detours: u32,
    /// The buttons of the last tick.
    pub held: Buttons,
    /// Where the feet are, and how far sideways they went during the last tick.
    pub x: f64,
    pub y: f64,
    pub drift: f64,
    /// Whether anything threw the player up during the last tick, and the monster if it was one.
    pub has_bounced: bool,
    pub stomped: Option<usize>,
    /// The move that it made during the last tick.
    pub pressed: Option<Press>,
    /// For a search that asks for slack: a run some ticks before the one up to which that is measured, and that tick.
    pub measured: Option<Rc<(Run, u64)>>,
    trail: Option<Rc<Trail>>,
    recent: Vec<Buttons>,
}

impl Run {
    /// There is none in a world with no player.
    pub fn new(world: World, chart: &Chart) -> Option<Self> {
        let motion = world.player_motion()?;
        let feet = motion.body().feet;
        let keys = chart.wiring.keys_in(&world);
        Some(Self {
            world,
            motion,
            keys,
            earlier_keys: keys,
            broken: 0,
            stomped: None,
            pressed: None,
            measured: None,
            hits: 0,
            detours: 0,
            held: Buttons::NONE,
            x: feet.x.to_f64(),
            y: feet.y.to_f64(),
            drift: 0.0,
            has_bounced: false,
            trail: None,
            recent: Vec::new(),
        })
    }

    /// Plays a tick. More hits than `most_hits` end the run.
    #[inline]
    pub fn press(&mut self, buttons: Buttons, chart: &Chart, most_hits: u32) -> Result<(), End> {
        self.recent.push(buttons);
        (self.held, self.has_bounced, self.stomped, self.pressed) = (buttons, false, None, None);
        let (mut end, keys) = (None, self.keys);
        let blame = |cause| {
            if matches!(cause, Cause::Spikes | Cause::Hazard | Cause::Fell) { End::Failed } else { End::Struck }
        };
        for event in self.world.step(buttons) {
            match event.kind {
                EventKind::Won => end = Some(End::Won),
                EventKind::Died { who: Who::Player, cause } => end = Some(blame(cause)),
                EventKind::Hurt { who: Who::Player, cause } => {
                    self.hits += 1;
                    end = end.or((self.hits > most_hits).then_some(blame(cause)));
                }
                EventKind::Bounced { who: Who::Player, .. } => self.has_bounced = true,
                EventKind::KeyTaken { thing } => {
                    if let Role::Key(colour) = chart.things[thing].role {
                        self.keys |= colour;
                    }
                }
                EventKind::Stomped { monster } => (self.has_bounced, self.stomped) = (true, Some(monster)),
                EventKind::Jumped { who: Who::Player } => self.pressed = Some(Press::Jump),
                EventKind::AirJumped => self.pressed = Some(Press::AirJump),
                EventKind::WallJumped { .. } => self.pressed = Some(Press::WallJump),
                EventKind::Dashed => self.pressed = Some(Press::Dash),
                EventKind::Broke { cell } => self.broken += u32::from(chart.is_plug(cell.x, cell.y)),
                EventKind::Switched { thing, on } => {
                    if let Role::Source(source) = chart.things[thing].role {
                        let bit = chart.wiring.sources[source].bit;
                        self.keys = if on { self.keys | bit } else { self.keys & !bit };
                    }
                }
                _ => {}
            }
        }
        if self.keys != keys {
            self.earlier_keys = keys;
        }
        self.motion = self.world.player_motion().unwrap_or(self.motion);
        let feet = self.motion.body().feet;
        (self.drift, self.x, self.y) = (feet.x.to_f64() - self.x, feet.x.to_f64(), feet.y.to_f64());
        end.map_or(Ok(()), Err)
    }

    pub fn is_grounded(&self) -> bool {
        self.motion.body().grounded
    }

    /// The side, -1 or 1, of the wall that the player could jump off.
    pub fn wall(&self, chart: &Chart) -> Option<i8> {
        chart.physique.wall_jump.filter(|_| !self.is_held_up())?;
        let sliding = self.motion.wall().map(|side| if side == Facing::Left { -1 } else { 1 });
        sliding.or_else(|| chart.wall_beside(self.x, self.y))
    }

    /// Whether a new move can start here.
    pub fn is_at_rest(&self, chart: &Chart) -> bool {
        self.is_held_up() || self.has_bounced || self.wall(chart).is_some()
    }

    /// What the clock of that mover will show on `tick`, if it goes on as it is now.
    pub fn mover_clock_at(&self, mover: u32, tick: u64) -> u64 {
        let is_running = self.world.mover(mover as usize).is_some_and(|mover| mover.running);
        self.world.mover_clock(mover as usize) + if is_running { tick - self.world.tick() } else { 0 }
    }

    /// What it has in hand that another run at the same spot may lack: time on its timers, holes in walls, and moves.
    pub fn merit(&self, chart: &Chart) -> f32 {
        let set = chart.wiring.tracked().filter(|source| !source.is_at_rest(self.keys));
        let time_left: f32 =
            set.filter_map(|source| Some(self.world.thing(source.thing)?.time_left.unwrap_or(1.0))).sum();
        time_left + self.broken as f32 - (self.motion.air_jumps_used() + self.motion.air_dashes_used()) as f32 / 8.0
    }

    /// About how much a copy takes up.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.world.heap_bytes()
    }

    /// Whether the player stands or holds a ladder.
    pub fn is_held_up(&self) -> bool {
        self.is_grounded() || self.motion.is_climbing()
    }

    /// A copy to go on from later, which shares the buttons so far.
    pub fn branch(&mut self) -> Self {
        self.trail = Some(Rc::new(Trail { before: self.trail.take(), buttons: self.recent.as_slice().into() }));
        self.recent.clear();
        self.clone()
    }

    /// Its buttons of the last `ticks`.
    pub fn last_buttons(&self, ticks: u64) -> Vec<Buttons> {
        let trails = std::iter::successors(self.trail.as_deref(), |trail| trail.before.as_deref());
        let parts = std::iter::once(&*self.recent).chain(trails.map(|trail| &*trail.buttons));
        let mut buttons: Vec<_> = parts.flat_map(|part| part.iter().rev().copied()).take(ticks as usize).collect();
        buttons.reverse();
        buttons
    }

    /// All its buttons from the start.
    pub fn replay(&self) -> Replay {
        let mut replay = Replay::default();
        self.last_buttons(self.world.tick()).into_iter().for_each(|buttons| replay.push(buttons));
        replay
    }
}
