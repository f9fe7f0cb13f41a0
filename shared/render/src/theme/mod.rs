//! Themes: the pictures that dress terrain and fill the background.

mod cutting;
mod description;
mod look;
pub(crate) mod pattern;

pub use description::{Background, BackgroundLayer, Fill, MaterialArt, Piece, Plane, Sheet, Theme};
pub use ledge_format::Layout;
pub(crate) use look::{Coat, Look, Rule, vector};
