//! Themes: the pictures that dress terrain and fill the background.

mod coat;
mod cutting;
mod description;
mod lineage;
mod look;
mod marks;
mod own_art;
pub(crate) mod pattern;
mod plain_art;
mod tiled;

pub(crate) use coat::{Coat, Rule};
pub use description::{Background, BackgroundLayer, Fill, MaterialArt, Piece, Plane, Sheet, Theme};
pub use ledge_format::Layout;
pub(crate) use look::Look;
pub use plain_art::plain_colour;
pub use tiled::Tiled;
