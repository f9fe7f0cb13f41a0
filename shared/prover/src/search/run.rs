//! A run in progress: a world, and the buttons that led to it.

use std::rc::Rc;

use ledge_format::{Buttons, Replay};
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
    pub hits: u32,
    /// How many of its moves were not the plain way onwards. The fewer, the more it looks like a player's.
    pub detours: u32,
    /// The buttons of the last tick.
    pub held: Buttons,
    /// Where the feet are, and how far sideways they went during the last tick.
    pub x: f64,
    pub y: f64,
    pub drift: f64,
    /// Whether a spring launched the player during the last tick.
    pub has_bounced: bool,
    trail: Option<Rc<Trail>>,
    recent: Vec<Buttons>,
}

impl Run {
    /// There is none in a world with no player.
    pub fn new(world: World) -> Option<Self> {
        let motion = world.player_motion()?;
        let feet = motion.body().feet;
        Some(Self {
            world,
            motion,
            keys: 0,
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
        (self.held, self.has_bounced) = (buttons, false);
        let mut end = None;
        let blame = |cause| if matches!(cause, Cause::Spikes | Cause::Fell) { End::Failed } else { End::Struck };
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
                _ => {}
            }
        }
        self.motion = self.world.player_motion().unwrap_or(self.motion);
        let feet = self.motion.body().feet;
        (self.drift, self.x, self.y) = (feet.x.to_f64() - self.x, feet.x.to_f64(), feet.y.to_f64());
        end.map_or(Ok(()), Err)
    }

    pub fn is_grounded(&self) -> bool {
        self.motion.body().grounded
    }

    /// Whether the player jumped during the last tick.
    pub fn has_jumped(&self) -> bool {
        self.world.events().iter().any(|event| event.kind == EventKind::Jumped { who: Who::Player })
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

    /// All its buttons from the start.
    pub fn replay(&self) -> Replay {
        let trails = std::iter::successors(self.trail.as_deref(), |trail| trail.before.as_deref());
        let parts: Vec<&[Buttons]> =
            std::iter::once(&*self.recent).chain(trails.map(|trail| &*trail.buttons)).collect();
        let mut replay = Replay::default();
        parts.into_iter().rev().flatten().for_each(|buttons| replay.push(*buttons));
        replay
    }
}
