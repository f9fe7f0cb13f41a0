//! Imports maps from Tiled, LDtk and text, and exports levels to Tiled and JSON.
//!
//! An import has three steps, and only the last writes:
//!
//! 1. [`Source::read`] reads a file and all that it names into one form, whatever its format.
//! 2. [`Import::plan`] guesses what things mean, lays the designer's [`Choices`] over the guesses, and builds levels.
//! 3. [`Import::install`] writes them into a game, all or nothing.

mod build;
mod export;
mod files;
mod gid;
mod install;
mod json;
mod meaning;
mod names;
mod native;
mod notes;
mod progress;
mod read;
mod source;
mod writing;

pub use build::{Import, ImportedLevel, Placement};
pub use export::{Export, TerrainArt, art_tile_pixels, material_mark, role_colour};
pub use files::{Disk, Files};
pub use install::Destination;
pub use json::{level_json, level_schema};
pub use meaning::{Choices, Guess, Role, Subject};
pub use progress::Progress;
pub use read::{EXTENSIONS, Sheet};
pub use source::Source;
