//! Ledge's levels, games and replays: their types, their RON text, edits and validation.
//!
//! The crate knows no file system, window or clock, so any engine can use it to read levels.
//!
//! ```
//! use ledge_format::{Cell, Game, Glyph, Level, entity::View};
//!
//! let text = r####"Level(version: 1, terrain: ["...", "###"], entities: {"s": Spring(at: (1, 0))})"####;
//! let level = Level::parse(text, &Game::default())?;
//! assert_eq!(level.terrain.get(Cell::new(0, 1)), Some(Glyph::SOLID));
//! for entity in level.entities.values() {
//!     if let View::Spring(spring) = entity.view() {
//!         assert_eq!(spring.height, 7);
//!     }
//! }
//! # Ok::<(), ledge_format::ReadError>(())
//! ```

pub mod art;
mod check;
mod colour;
pub mod compare;
pub mod edit;
pub mod entity;
mod game;
mod geometry;
pub mod grid;
mod level;
pub mod limits;
pub mod look;
mod material;
mod rename;
mod replay;
pub mod rules;
pub mod schema;
pub mod text;

pub use check::{Problem, Severity, check};
pub use colour::Colour;
pub use edit::Edit;
pub use entity::{Entities, Entity, EntityId};
pub use game::{CameraRules, Game};
pub use geometry::{Area, Cell, Columns, Pair, Point, Size};
pub use grid::Grid;
pub use level::{Level, LevelSettings};
pub use look::Look;
pub use material::{Glyph, GlyphMap, Layout, Material, MaterialKind, MaterialLook, Materials, Shape};
pub use rename::{Named, Rename};
pub use replay::{Buttons, Footprint, Life, LifeEnd, Replay};
pub use text::{Place, ReadError};

/// The newest file version that this crate reads, and the one it writes.
pub const VERSION: u32 = 1;

/// A string that is cheap to clone.
pub type Name = std::sync::Arc<str>;
