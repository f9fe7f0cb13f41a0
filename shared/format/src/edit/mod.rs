//! Changes to a level as values. Applying one gives the edit that takes it back, so undo, the live
//! link and reloading all speak the same language.

mod apply;
mod between;
mod cells;
mod fragment;
mod lattice;
mod patch;
mod region;
mod reshape;
mod splice;
mod turn;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use fragment::Fragment;
pub use lattice::Lattice;
pub use patch::{Patch, Run};
pub use region::Region;
pub use splice::{Lines, Splice};
pub use turn::Turn;

use crate::{
    Entity, EntityId, Glyph, LevelSettings, Size,
    art::{LayerSettings, Stack},
    limits::{self, Exceeded},
    text::Comments,
};

/// One of a level's grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Surface {
    /// The terrain.
    Terrain,
    /// The art layer of that index.
    Layer(usize),
}

/// A change to a level, holding only what is new. Collect several into one with `FromIterator`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Changes cells of the terrain.
    Terrain(Patch<Glyph>),
    /// Changes cells of an art layer.
    Tiles {
        /// The layer's index.
        layer: usize,
        /// The new tiles.
        patch: Patch<Stack>,
    },
    /// Places, replaces or removes an entity.
    Entity {
        /// Its id.
        id: EntityId,
        /// What it becomes, or `None` to remove it.
        entity: Option<Entity>,
    },
    /// Replaces the level's settings.
    Settings(#[serde(with = "as_fields")] LevelSettings),
    /// Removes and inserts lines of one grid. Nothing else follows them.
    Splice {
        /// Which grid.
        surface: Surface,
        /// Which lines.
        splice: Splice,
    },
    /// Inserts an empty art layer.
    AddLayer {
        /// The index that it gets.
        layer: usize,
        /// Its settings.
        #[serde(with = "as_fields")]
        settings: LayerSettings,
        /// Its size in its own cells.
        size: Size,
    },
    /// Removes an art layer.
    RemoveLayer {
        /// Its index.
        layer: usize,
    },
    /// Changes an art layer's place in the order.
    MoveLayer {
        /// Its index before.
        from: usize,
        /// Its index afterwards.
        to: usize,
    },
    /// Replaces an art layer's settings.
    LayerSettings {
        /// The layer's index.
        layer: usize,
        /// Its new settings.
        #[serde(with = "as_fields")]
        settings: LayerSettings,
    },
    /// Replaces comments.
    Comments {
        /// A layer for its own comments, or the terrain for all the others.
        surface: Surface,
        /// The new comments.
        comments: Arc<Comments>,
    },
    /// Several edits in order, of which all apply or none.
    Batch(Vec<Edit>),
}

impl Edit {
    /// The edit that changes nothing.
    pub const NOTHING: Self = Self::Batch(Vec::new());

    /// Places `entity` under `id`, replacing whatever had that id.
    pub fn place(id: EntityId, entity: Entity) -> Self {
        Self::Entity { id, entity: Some(entity) }
    }

    /// Removes the entity of that id.
    pub fn remove(id: EntityId) -> Self {
        Self::Entity { id, entity: None }
    }

    /// Whether it holds no change. What [`Level::apply`](crate::Level::apply) returns for an edit
    /// that changed nothing is empty.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Terrain(patch) => patch.runs().is_empty(),
            Self::Tiles { patch, .. } => patch.runs().is_empty(),
            Self::Batch(edits) => edits.iter().all(Self::is_empty),
            _ => false,
        }
    }
}

impl FromIterator<Edit> for Edit {
    fn from_iter<I: IntoIterator<Item = Edit>>(edits: I) -> Self {
        let edits: Vec<_> = edits.into_iter().filter(|edit| !edit.is_empty()).collect();
        <[Self; 1]>::try_from(edits).map_or_else(Self::Batch, |[only]| only)
    }
}

/// Why an edit cannot be applied. An edit that would give a level which cannot be read back is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// The level would go past a limit.
    #[error(transparent)]
    Limit(#[from] Exceeded),
    /// A grid would have no cell.
    #[error("a level or layer needs at least one cell")]
    NoCells,
    /// The level has no layer of that index.
    #[error("there is no layer {0}")]
    NoSuchLayer(usize),
    /// The lines to remove lie outside the grid.
    #[error("those rows or columns lie outside the level")]
    NoSuchLines,
    /// A value is out of its range, or cannot be written.
    #[error("{0}")]
    Value(String),
}

fn check_grid_size(size: Size) -> Result<(), EditError> {
    limits::check_size(size)?;
    if size.cells() == 0 { Err(EditError::NoCells) } else { Ok(()) }
}

/// Serialises a record as its fields.
mod as_fields {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use crate::schema::{Fields, Record};

    pub fn serialize<R: Record, S: Serializer>(record: &R, to: S) -> Result<S::Ok, S::Error> {
        record.to_fields().serialize(to)
    }

    pub fn deserialize<'de, R: Record, D: Deserializer<'de>>(from: D) -> Result<R, D::Error> {
        R::from_fields(&Fields::deserialize(from)?)
            .ok_or_else(|| D::Error::custom(format!("these are not the fields of `{}`", R::NAME)))
    }
}
