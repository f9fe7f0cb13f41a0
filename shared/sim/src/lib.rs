//! The rules of the game, as a deterministic simulation.
//!
//! A [`World`] is a level in play. It knows no clock, window or file: the same level, game, seed and
//! buttons give the same state on every platform.
//!
//! ```
//! use ledge_format::{Buttons, Game, Level};
//! use ledge_sim::{DEFAULT_SEED, Outcome, World};
//!
//! let game = Game::default();
//! let text = r#"Level(version: 1, terrain: ["....", "===="],
//!     entities: {"start": Start(at: (0, 0)), "exit": Exit(at: (3, 0))})"#;
//! let mut world = World::new(&Level::parse(text, &game)?, &game, DEFAULT_SEED)?;
//! for _ in 0..30 {
//!     world.step(Buttons::RIGHT);
//! }
//! assert_eq!(world.outcome(), Outcome::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod abilities;
mod bits;
mod body;
mod check;
mod collider;
mod event;
mod fixed;
mod geometry;
mod gravity;
mod layout;
mod machine;
mod monster;
mod player;
mod random;
mod space;
mod tuning;
mod view;
mod world;

pub use abilities::{Abilities, AirJump, Dash, Stomp, WallJump};
pub use check::check;
pub use collider::{Collider, ColliderKind};
pub use event::{Cause, Event, EventKind, SpellEnd, Who};
pub use fixed::Fixed;
pub use geometry::{Rect, Vector};
pub use player::Motion;
pub use view::{
    AttackPhase, AttackView, BodyView, DecoyView, ExitView, MonsterState, MonsterView, MoverLeg, MoverView, Outcome,
    PlayerView, ProjectileView, SpellView, Stance, ThingKind, ThingView, WornCell,
};
pub use world::{NoEntrance, NoStart, World, plays_alike};

/// How many steps make a second of play.
pub const TICKS_PER_SECOND: u32 = 60;

/// The seed of every run that does not state one.
pub const DEFAULT_SEED: u64 = 1;

/// Goes up whenever the same inputs can play out differently, so that old replays are known as such.
pub const RULES_REVISION: u32 = 1;

/// State that only some games use is left out of the hash while it has its default, so the hashes of others hold.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
