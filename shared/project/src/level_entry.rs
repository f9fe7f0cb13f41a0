//! What a game's list of levels knows of each.

use std::path::{Path, PathBuf};

use ledge_format::{Game, Level, LevelSettings, Name};

use crate::{FileError, Mentions, load_level};

/// One level of a game, without its contents.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelEntry {
    /// Its file.
    pub path: PathBuf,
    /// The id that it states, or else its file's stem.
    pub id: Name,
    /// Its settings, or why it cannot be read.
    pub settings: Result<LevelSettings, FileError>,
    /// What it names, if it was [read](Self::read) from its file.
    pub mentions: Mentions,
}

impl LevelEntry {
    /// The entry of the level in that file.
    pub fn read(path: PathBuf, game: &Game) -> Self {
        let level = load_level(&path, game);
        Self::of_read(path, level)
    }

    /// The same, with the file already read.
    pub fn of_read(path: PathBuf, level: Result<Level, FileError>) -> Self {
        Self { mentions: level.as_ref().map(Mentions::of).unwrap_or_default(), ..Self::new(path, level.as_ref()) }
    }

    /// The entry of `level`, which lies at `path`.
    pub fn new(path: PathBuf, level: Result<&Level, &FileError>) -> Self {
        let stated = level.ok().and_then(|level| level.settings.id.clone());
        let id = stated.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().as_ref().into());
        let settings = level.map(|level| level.settings.clone()).map_err(FileError::clone);
        Self { path, id, settings, mentions: Mentions::default() }
    }

    /// What to call it: its name, or else its id.
    pub fn title(&self) -> &str {
        self.settings.as_ref().ok().map(|settings| &settings.name).filter(|name| !name.is_empty()).unwrap_or(&self.id)
    }

    /// The fault of having the same id as the level at `other`.
    pub fn clash_with(&self, other: &Path) -> FileError {
        let (id, other) = (&self.id, other.display());
        FileError::new(
            &self.path,
            format!("its id {id:?} is also that of {other}, so the two would share their progress"),
        )
    }

    /// Whether it has a place in the order of play, being neither a draft nor a side room.
    pub fn is_in_order(&self) -> bool {
        !self.settings.as_ref().is_ok_and(|settings| settings.draft || settings.side_room)
    }

    /// Whether it is left out of the game.
    pub fn is_draft(&self) -> bool {
        self.settings.as_ref().is_ok_and(|settings| settings.draft)
    }
}
