//! Finds out whether a level can be finished, by running the game's own simulation.
//!
//! The crate knows no clock, thread or file: each call is handed a [`Stop`] that tells it when to give up.
//! The same level gives the same answer on every machine, unless it is stopped first.
//!
//! ```
//! use ledge_format::{Game, Level};
//! use ledge_prover::{Prover, Verdict};
//!
//! let game = Game::default();
//! let text = r#"Level(version: 1, terrain: ["........", "==....=="],
//!     entities: {"start": Start(at: (0, 0)), "exit": Exit(at: (7, 0))})"#;
//! let level = Level::parse(text, &game)?;
//! let verdict = Prover::new(&level, &game)?.verdict(None, &|| false);
//! assert!(matches!(verdict, Verdict::Proven(proof) if proof.hits == 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arcs;
mod chart;
mod easing;
mod findings;
mod guide;
mod prover;
mod reach;
mod route;
mod search;
mod slack;
mod territory;
mod traps;
mod verdict;

pub use arcs::{ArcKind, JumpArc, jump_arcs};
pub use findings::{Findings, UnprovenEntrance};
pub use prover::{Prover, Unprovable, is_left_out};
pub use reach::{Impossible, Obstacle, Reach};
pub use route::{Jump, Route};
pub use traps::Trap;
pub use verdict::{Proof, Unknown, Verdict};

/// Says whether to give up. It is asked often, so it must be quick, and once it has said yes it must keep to that.
pub type Stop<'a> = &'a dyn Fn() -> bool;
