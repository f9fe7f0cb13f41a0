//! What is kept for the player between runs, in the platform's user folders.

mod options;
mod progress;
mod store;

use std::path::PathBuf;

use ledge_format::{Game, text::fingerprint};
use ledge_project::Project;

pub use options::Options;
pub use progress::{LevelRecord, Progress};
pub use store::Store;

/// Where the saves of all games lie.
#[derive(Clone, Debug)]
pub struct UserFolders {
    /// Holds each game's progress.
    pub data: PathBuf,
    /// Holds each game's options.
    pub config: PathBuf,
}

impl UserFolders {
    /// The platform's folders, unless the user has no home.
    pub fn find() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "ledge")?;
        Some(Self { data: folders.data_dir().join("games"), config: folders.config_dir().join("games") })
    }
}

/// One game's saves.
pub struct Saves {
    /// Which levels are won, and how well.
    pub progress: Store<Progress>,
    /// The player's settings.
    pub options: Store<Options>,
}

impl Saves {
    /// The saves of `game`, not yet read. With no folders they last only for this run.
    pub fn of(folders: Option<&UserFolders>, project: &Project, game: &Game) -> Self {
        let name = folder_name(project, game);
        Self {
            progress: Store::new(folders.map(|folders| folders.data.join(&name).join("progress.ron"))),
            options: Store::new(folders.map(|folders| folders.config.join(&name).join("options.ron"))),
        }
    }
}

/// Readable, safe on any file system whatever the title holds, and different for each game.
fn folder_name(project: &Project, game: &Game) -> String {
    let identity = game.id.as_ref().unwrap_or(&game.title);
    let words = identity.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let readable: String = words.flat_map(|word| word.chars().chain(['-'])).take(40).collect();
    // Games that have no name yet can be told apart only by where they lie.
    let is_nameless = *identity == Game::default().title;
    let distinct = if is_nameless { fingerprint(&project.root().to_string_lossy()) } else { fingerprint(identity) };
    readable.to_ascii_lowercase() + &distinct[..8]
}
