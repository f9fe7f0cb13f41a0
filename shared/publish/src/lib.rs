//! The two ends of a game's life: starting its folder, and packing it for players.

mod inspection;
mod new_game;
mod pack;
mod runtime;

pub use inspection::Inspection;
pub use new_game::{Beginning, git_attributes, new_game, title_for};
pub use pack::{PackError, Packed, Stage, pack, usual_pack_folder};
pub use runtime::{LICENCES_FILE, Runtime};
