//! Comparing and merging levels by cell and by field, so that two people can edit one row or one entity.

mod cells;
mod diff;
mod layers;
mod merge;
mod records;
mod shift;

pub(crate) use cells::changed_terrain;
pub use diff::{Change, ChangeKind, diff, diff_records};
pub use merge::{Conflict, Merged, Side, merge, merge_game_text};
