//! The largest inputs that Ledge accepts. Anything beyond is refused before it is built in memory.

use crate::{Entities, Entity, Size};

/// Cells along one side of the terrain or of a layer.
pub const SIDE: i32 = 16_384;
/// Cells in the terrain, or in one layer.
pub const CELLS: u64 = 1 << 25;
/// Art layers in a level.
pub const LAYERS: usize = 64;
/// Cells over all the art layers of a level.
pub const LAYER_CELLS: u64 = 1 << 27;
/// Entities in a level.
pub const ENTITIES: usize = 200_000;
/// The sum of the `limit`s of a level's spawners. Play keeps room for each of those monsters from the start.
pub const SPAWNED: u64 = 200_000;
/// Bytes in a file.
pub const FILE_BYTES: u64 = 512 << 20;
/// Pixels along one side of an image.
pub const IMAGE_SIDE: u32 = 8_192;
/// Samples in each channel of a sound: over eleven minutes at 48 kHz.
pub const SOUND_SAMPLES: u64 = 1 << 25;
/// How far a position may lie from the origin, in tiles.
pub const COORDINATE: i32 = 2 * SIDE;
/// Comments in a file.
pub const COMMENTS: usize = 1 << 20;
/// Items in a list or a table, such as the points of a mover's path.
pub const LIST_ITEMS: usize = 65_536;
/// Ticks in a replay: 24 hours of play.
pub const REPLAY_TICKS: u64 = 24 * 60 * 60 * 60;
/// Bytes in a replay's file: several hours of recorded play.
pub const REPLAY_BYTES: usize = 16 << 20;

/// A limit that an input or an edit went past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Exceeded {
    /// See [`SIDE`].
    #[error("too large: the limit is {SIDE} tiles a side")]
    Side,
    /// See [`CELLS`].
    #[error("too large: the limit is {CELLS} cells")]
    Cells,
    /// See [`LAYERS`].
    #[error("too many layers: the limit is {LAYERS}")]
    Layers,
    /// See [`LAYER_CELLS`].
    #[error("too large: the limit is {LAYER_CELLS} cells over all layers")]
    LayerCells,
    /// See [`ENTITIES`].
    #[error("too many entities: the limit is {ENTITIES}")]
    Entities,
    /// See [`SPAWNED`].
    #[error("too many monsters from spawners: the limit is {SPAWNED} for the sum of their `limit`s")]
    Spawned,
    /// See [`LIST_ITEMS`].
    #[error("too many items: the limit is {LIST_ITEMS} in a list or a table")]
    ListItems,
    /// See [`COMMENTS`].
    #[error("too many comments: the limit is {COMMENTS}")]
    Comments,
    /// See [`REPLAY_TICKS`].
    #[error("too long: the limit is {REPLAY_TICKS} ticks (24 hours)")]
    ReplayTicks,
    /// See [`REPLAY_BYTES`].
    #[error("too large: the limit is {} MiB for a replay", REPLAY_BYTES >> 20)]
    ReplayBytes,
    /// See [`FILE_BYTES`].
    #[error("too large: the limit is {} MiB of file", FILE_BYTES >> 20)]
    FileBytes,
}

/// Whether a grid may have this size.
pub fn check_size(size: Size) -> Result<(), Exceeded> {
    if size.width > SIDE || size.height > SIDE {
        Err(Exceeded::Side)
    } else if size.cells() > CELLS {
        Err(Exceeded::Cells)
    } else {
        Ok(())
    }
}

/// Whether a level may have these spawners. This costs a pass over the entities.
pub(crate) fn check_spawners(entities: &Entities) -> Result<(), Exceeded> {
    if entities.values().map(Entity::brood_limit).sum::<u64>() > SPAWNED { Err(Exceeded::Spawned) } else { Ok(()) }
}
