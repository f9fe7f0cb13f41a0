//! What terrain is made of. A cell holds a glyph, which names a row in the game's table of materials.

mod declared;
mod glyph;
mod glyphs;
mod layout;
mod look;
mod shape;
mod table;

pub use declared::MaterialKind;
pub use glyph::Glyph;
pub use glyphs::Glyphs;
pub use layout::Layout;
pub use look::MaterialLook;
pub use shape::Shape;
pub use table::{Material, Materials};
