//! A game folder on disk: finding it, reading and safely saving its files, watching them, loading
//! its assets, and the link between the editor and a running playtest.

mod aseprite;
mod assets;
pub mod background;
mod check;
mod error;
mod files;
pub mod installation;
pub mod keeping;
mod level_entry;
pub mod link;
pub mod names;
mod picture;
mod project;
mod report;
mod rooms;
pub mod sample;
mod watcher;

pub use aseprite::{Aseprite, Tag};
pub use assets::{Asset, AssetFault, Assets, decode_ron};
pub use check::{load_checked, problems};
pub use error::FileError;
pub use files::{holds, load, load_level, read_bytes, read_text, reformat_level, save};
pub use level_entry::LevelEntry;
pub use picture::{Picture, PictureSize};
pub use project::{Project, Target, resolved};
pub use report::{PlayerReport, WorldReport, replay_differences};
pub use rooms::{Mentions, Rooms};
pub use watcher::Watcher;
