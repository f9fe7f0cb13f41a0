//! The three answers to whether a level can be finished.

use std::fmt;

use ledge_format::{Cell, Game, Replay};
use ledge_sim::TICKS_PER_SECOND;

use crate::Impossible;

/// Whether a level can be finished.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// It can, and here is how.
    Proven(Proof),
    /// No run can win.
    Impossible(Impossible),
    /// The search was stopped before it could tell.
    Unknown(Unknown),
}

/// A run that has been played from the start in a fresh world with the default seed, and won without dying.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    /// Its seed, and its buttons up to the tick on which it wins.
    pub replay: Replay,
    /// How often the player is hurt on the way.
    pub hits: u32,
}

/// How far a search came.
#[derive(Clone, Debug, PartialEq)]
pub struct Unknown {
    /// The run that came nearest to an exit.
    pub replay: Replay,
    /// Where that run ends.
    pub furthest: Cell,
}

impl Verdict {
    /// What `ledge prove` calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Proven(_) => "proven",
            Self::Impossible(_) => "impossible",
            Self::Unknown(_) => "unknown",
        }
    }

    /// Its proof, if it has one.
    pub fn proof(&self) -> Option<&Proof> {
        if let Self::Proven(proof) = self { Some(proof) } else { None }
    }

    /// Whether the level is proven as well as `game` requires.
    pub fn satisfies(&self, game: &Game) -> bool {
        self.proof().is_some_and(|proof| proof.hits == 0 || !game.require_unhurt)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Proven(proof) => match proof.hits {
                0 => write!(f, "proven unhurt, in {:.1} s of play", proof.seconds()),
                1 => write!(f, "proven with damage (1 hit), in {:.1} s of play", proof.seconds()),
                hits => write!(f, "proven with damage ({hits} hits), in {:.1} s of play", proof.seconds()),
            },
            Self::Impossible(reason) => write!(f, "impossible: {reason}"),
            Self::Unknown(Unknown { furthest, .. }) => write!(f, "unknown: the search came as far as {furthest}"),
        }
    }
}

impl Proof {
    /// How long it takes to play.
    pub fn seconds(&self) -> f64 {
        self.replay.tick_count() as f64 / f64::from(TICKS_PER_SECOND)
    }
}
