//! Reading a large level only once, though it is read ahead, opened, listed, saved and listed again.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::SystemTime,
};

use ledge_format::{Game, Level};
use ledge_project::{FileError, Project, Target, read_text, resolved};

use super::tab::digest;

/// A shorter file is read in a few milliseconds.
const LONG_FILE_BYTES: u64 = 1 << 20;

/// Tells one version of a long file from another, without reading it.
#[derive(PartialEq)]
pub(super) struct Stamp(PathBuf, SystemTime, u64);

impl Stamp {
    /// A short file has none.
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok().filter(|file| file.len() >= LONG_FILE_BYTES)?;
        Some(Self(path.to_owned(), file.modified().ok()?, file.len()))
    }
}

/// The long file that was last read or written.
struct Last {
    stamp: Stamp,
    game: Game,
    /// It shares its cells with its tab.
    level: Level,
    digest: u64,
}

fn last() -> MutexGuard<'static, Option<Last>> {
    static LAST: Mutex<Option<Last>> = Mutex::new(None);
    LAST.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The level in a file, and the digest of its text. If another thread is reading the same, this waits for that.
pub(super) fn load(path: &Path, game: &Game) -> Result<(Level, u64), FileError> {
    let read = || read_text(path).and_then(|text| Ok((parse(path, &text, game)?, digest(&text))));
    let Some(stamp) = Stamp::of(path) else { return read() };
    match &mut *last() {
        Some(last) if (&last.stamp, &last.game) == (&stamp, game) => Ok((last.level.clone(), last.digest)),
        last => read().inspect(|(level, digest)| {
            *last = Some(Last { stamp, game: game.clone(), level: level.clone(), digest: *digest })
        }),
    }
}

pub(super) fn parse(path: &Path, text: &str, game: &Game) -> Result<Level, FileError> {
    Level::parse(text, game).map_err(|error| FileError::in_text(path, error))
}

/// Notes what a version of a file holds.
pub(super) fn remember(stamp: Option<Stamp>, game: &Game, level: &Level, digest: u64) {
    if let Some(stamp) = stamp {
        *last() = Some(Last { stamp, game: game.clone(), level: level.clone(), digest });
    }
}

/// Starts to read the level at `path`, if it is one, while the window is still opening.
pub(crate) fn read_ahead(path: PathBuf) {
    thread::spawn(move || {
        let Target::Level(file) = Target::of(&resolved(&path)) else { return None };
        Stamp::of(&file).and_then(|_| load(&file, &Project::of_level(&file).load_game().ok()?).ok())
    });
}
