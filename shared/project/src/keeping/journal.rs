//! One level's unsaved work on disk: the level as it was saved, and then each edit since.
//!
//! Records are only ever appended, and each has a checksum. Wherever a kill or a power cut stops the
//! writing, the file reads as the level after some whole number of edits.

use std::{
    error::Error,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use ledge_format::{Edit, Game, Level};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8] = b"ledge journal 1\n";

/// A level with changes that its file does not have.
#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    /// The level as it stands.
    pub level: Level,
    /// The level as its file had it.
    pub base: Level,
    /// Its game.
    pub game: Arc<Game>,
    /// The game as `game.ron` had it. It differs while a change of tuning is under way.
    pub base_game: Arc<Game>,
    /// Its file, unless it was never saved.
    pub file: Option<PathBuf>,
    /// The folder of its game.
    pub folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Opening {
    file: Option<PathBuf>,
    folder: PathBuf,
    game: String,
    base_game: String,
    base: String,
    edit: Edit,
}

/// A journal that is being written. Its lock tells other editors that its owner is alive.
pub(super) struct Journal {
    pub path: PathBuf,
    file: File,
    written: Work,
    /// How many more bytes of edits it takes before starting afresh is quicker to read.
    room: usize,
}

impl Journal {
    pub fn create(path: PathBuf, work: &Work) -> io::Result<Self> {
        let Work { level, base, game, base_game, file, folder } = work;
        let opening = Opening {
            file: file.clone(),
            folder: folder.clone(),
            game: game.to_text(""),
            base_game: base_game.to_text(""),
            base: base.to_text(game),
            edit: Edit::between(base, level),
        };
        let bytes = [MAGIC, &record(&opening)?].concat();
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::create_new(&path)?;
        file.lock()
            .and_then(|()| file.write_all(&bytes))
            .and_then(|()| file.sync_all())
            .inspect_err(|_| drop(fs::remove_file(&path)))?;
        // A new file is safe from a power cut only once its folder is. Not every system can do this.
        let _ = path.parent().map(|folder| File::open(folder).and_then(|folder| folder.sync_all()));
        Ok(Self { path, file, written: work.clone(), room: 2 * bytes.len() + (1 << 20) })
    }

    /// Brings it up to `work`. Returns false if that takes a new journal.
    pub fn append(&mut self, work: &Work) -> bool {
        let Work { base, game, base_game, file, folder, .. } = &self.written;
        if (base, game, base_game, file, folder) != (&work.base, &work.game, &work.base_game, &work.file, &work.folder)
        {
            return false;
        }
        let edit = Edit::between(&self.written.level, &work.level);
        if edit.is_empty() {
            return self.room > 0;
        }
        let Some(bytes) = record(&edit).ok().filter(|bytes| bytes.len() < self.room) else { return false };
        // Nothing may follow a record that was cut short, as a reader stops there.
        let is_whole = self.file.write_all(&bytes).and_then(|()| self.file.sync_data()).is_ok();
        self.room = if is_whole { self.room - bytes.len() } else { 0 };
        self.written = work.clone();
        is_whole
    }
}

fn record(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let bytes = postcard::to_stdvec(value).map_err(io::Error::other)?;
    Ok([&(bytes.len() as u64).to_le_bytes()[..], &xxh3_64(&bytes).to_le_bytes(), &bytes].concat())
}

/// The next record, unless it was cut short.
fn take_record<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<postcard::Result<T>> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (checksum, rest) = rest.split_first_chunk()?;
    let (record, rest) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    *bytes = rest;
    (xxh3_64(record) == u64::from_le_bytes(*checksum)).then(|| postcard::from_bytes(record))
}

/// The work in a journal, or `None` if not even its opening was written whole.
pub(super) fn read(mut file: &File, path: &Path) -> Result<Option<Work>, crate::FileError> {
    let mut replay = || -> Result<_, Box<dyn Error>> {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let mut rest = match bytes.strip_prefix(MAGIC) {
            Some(rest) => rest,
            None if bytes.len() > MAGIC.len() && bytes[0] != 0 => {
                return Err("it is from another version of Ledge".into());
            }
            None => return Ok(None),
        };
        let Some(Opening { file, folder, game, base_game, base, edit }) = take_record(&mut rest).transpose()? else {
            return Ok(None);
        };
        let game = Arc::new(Game::parse(&game)?);
        let base = Level::parse(&base, &game)?;
        let mut level = base.clone();
        level.apply(&edit)?;
        while let Some(edit) = take_record(&mut rest) {
            level.apply(&edit?)?;
        }
        Ok(Some(Work { level, base, game, base_game: Arc::new(Game::parse(&base_game)?), file, folder }))
    };
    replay().map_err(|cause| {
        crate::FileError::new(path, format!("unsaved work cannot be read, and is left as it is: {cause}"))
    })
}
