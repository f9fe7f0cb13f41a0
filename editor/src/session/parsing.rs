//! Reading a large level only once, though it is listed, opened, saved and listed again.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
};

use ledge_format::{Game, Level};
use ledge_project::{FileError, Project, Target, read_text};

use super::tab::digest;

/// A shorter text is parsed in a few milliseconds.
const LONG_TEXT_BYTES: usize = 1 << 20;

/// The last long text's digest, the game that it was read in, and its level. That shares its cells with its tab.
type Last = Option<(u64, Game, Level)>;

fn last() -> MutexGuard<'static, Last> {
    static LAST: Mutex<Last> = Mutex::new(None);
    LAST.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The text of a level's file.
pub(super) struct LevelText {
    text: String,
    pub digest: u64,
}

impl LevelText {
    pub fn new(text: String) -> Self {
        Self { digest: digest(&text), text }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        read_text(path).map(Self::new)
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Its level. If another thread is parsing the same, this waits for that.
    pub fn parse(&self, path: &Path, game: &Game) -> Result<Level, FileError> {
        let parse = || Level::parse(&self.text, game).map_err(|error| FileError::in_text(path, error));
        if self.text.len() < LONG_TEXT_BYTES {
            return parse();
        }
        match &mut *last() {
            Some((digest, read_in, level)) if (*digest, &*read_in) == (self.digest, game) => Ok(level.clone()),
            last => parse().inspect(|level| *last = Some((self.digest, game.clone(), level.clone()))),
        }
    }

    /// Notes that it reads as `level`.
    pub fn stands_for(&self, level: &Level, game: &Game) {
        if self.text.len() >= LONG_TEXT_BYTES {
            *last() = Some((self.digest, game.clone(), level.clone()));
        }
    }
}

/// Starts to read the level at `path`, if it is one, while the window is still opening.
pub(crate) fn read_ahead(path: PathBuf) {
    thread::spawn(move || {
        let Target::Level(file) = Target::of(&path) else { return None };
        LevelText::read(&file).ok()?.parse(&file, &Project::of_level(&file).load_game().ok()?).ok()
    });
}
