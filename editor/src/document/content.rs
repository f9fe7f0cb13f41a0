//! A level together with the index of its entities, as a snapshot.

use std::sync::Arc;

use ledge_format::{Edit, Game, Level, edit::EditError};

use super::{Places, Progress};

/// A change to at most this many chunks and entities is quick to find and to apply, and small as an edit.
const SLIGHT_CHUNKS: usize = 96;
pub(crate) const SLIGHT_ENTITIES: usize = 1000;
/// Beyond this many cells or entities, work on all of a level may not fit between two frames.
pub(crate) const LARGE_CELLS: u64 = 1 << 18;
const LARGE_ENTITIES: usize = 2000;

/// Whether work on all of `level` may not fit between two frames.
pub fn is_large(level: &Level) -> bool {
    let cells = level.size().cells() + level.layers.iter().map(|layer| layer.grid().size().cells()).sum::<u64>();
    cells > LARGE_CELLS || level.entities.len() > LARGE_ENTITIES
}

/// Whether two snapshots of a level have grids of the same sizes, and share all but a little.
pub(super) fn differ_slightly(a: &Level, b: &Level) -> bool {
    let layers = || a.layers.iter().zip(&b.layers).map(|(a, b)| (a.grid(), b.grid()));
    (a.size(), a.layers.len()) == (b.size(), b.layers.len())
        && layers().all(|(a, b)| a.size() == b.size())
        && a.terrain.unshared_chunks(&b.terrain) + layers().map(|(a, b)| a.unshared_chunks(b)).sum::<usize>()
            <= SLIGHT_CHUNKS
        && a.entities.diff(&b.entities).nth(SLIGHT_ENTITIES).is_none()
}

/// All that a document holds of a level. Cloning is cheap, so a worker can make the next one.
#[derive(Clone)]
pub struct Content {
    pub(super) level: Level,
    pub(super) places: Places,
}

impl Content {
    /// Indexes a level, which takes long if it is large.
    pub fn new(level: Level, game: &Arc<Game>) -> Self {
        let mut places = Places::default();
        places.follow(&level.entities, game, &Progress::default());
        Self { level, places }
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// It made equal to `level`, but still sharing what did not change, so that only the rest is drawn anew.
    pub fn become_like(mut self, level: &Level, game: &Arc<Game>) -> Result<Self, EditError> {
        self.level.apply(&Edit::between(&self.level, level))?;
        self.places.follow(&self.level.entities, game, &Progress::default());
        Ok(self)
    }
}

impl Drop for Content {
    fn drop(&mut self) {
        if is_large(&self.level) {
            let level = std::mem::replace(&mut self.level, Level::new(Default::default()));
            crate::discard::discard((level, std::mem::take(&mut self.places)));
        }
    }
}
