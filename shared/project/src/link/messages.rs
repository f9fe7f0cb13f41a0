//! What crosses the link, and how it is framed.

use std::{
    io::{self, Read, Write},
    path::PathBuf,
    sync::Arc,
};

use ledge_format::{Edit, Game, Level, Point, Replay, limits};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// The runtime's first line. Two programs understand each other only if theirs are equal.
pub(super) const GREETING: &str = concat!("ledge-play ", env!("CARGO_PKG_VERSION"), " link 2\n");

/// A level as it stands in the editor, saved or not.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The level.
    pub level: Level,
    /// Its game.
    pub game: Arc<Game>,
    /// Its file, if it has one.
    pub file: Option<PathBuf>,
    /// The folder of its game, in which the assets are found.
    pub folder: PathBuf,
}

/// How a playtest begins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    /// The seed of the monsters' wandering.
    pub seed: u64,
    /// Where the player's feet start, if not at the level's `Start`.
    pub start: Option<Point>,
}

impl Default for Launch {
    fn default() -> Self {
        Self { seed: ledge_sim::DEFAULT_SEED, start: None }
    }
}

impl From<Launch> for Replay {
    fn from(Launch { seed, start }: Launch) -> Self {
        Self { seed: Some(seed), start: start.map(|feet| (feet.x, feet.y)), ..Self::default() }
    }
}

/// With a `launch`, play starts afresh. Without one it goes on.
#[derive(Serialize, Deserialize)]
pub(super) enum ToRuntime {
    Whole { level: String, game: String, file: Option<PathBuf>, folder: PathBuf, launch: Option<Launch> },
    Change { edit: Edit, game: Option<String>, launch: Option<Launch> },
    Close,
}

#[derive(Serialize, Deserialize)]
pub(super) enum ToEditor {
    PlayerAt(Point),
    Shown { frame: u64 },
    Run { run: u64, replay: String },
}

pub(super) fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    pipe.write_all(&(bytes.len() as u64).to_le_bytes())?;
    pipe.write_all(&bytes)?;
    pipe.flush()
}

pub(super) fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 8];
    pipe.read_exact(&mut length)?;
    let mut bytes = Vec::new();
    pipe.take(u64::from_le_bytes(length).min(2 * limits::FILE_BYTES)).read_to_end(&mut bytes)?;
    // A side that is killed may leave half a message.
    if (bytes.len() as u64) < u64::from_le_bytes(length) {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}
