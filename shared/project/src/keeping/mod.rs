//! What is kept outside a game's folder so that no work is lost: unsaved edits, and earlier saves.

mod archive;
mod journal;
mod recovery;

use std::path::PathBuf;

pub use archive::{Archive, Reason, Version};
pub use journal::Work;
pub use recovery::{Keeper, Orphan};

/// The platform's folder for this, unless the user has no home.
pub fn user_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "ledge")?.data_local_dir().to_owned())
}
