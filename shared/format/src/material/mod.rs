//! What terrain is made of. A cell holds a glyph, which names a row in the game's table of materials.

mod declared;
mod glyph;
mod glyph_map;
mod layout;
mod look;
mod shape;
mod table;

pub use declared::MaterialKind;
pub use glyph::Glyph;
pub use glyph_map::GlyphMap;
pub use layout::Layout;
pub use look::MaterialLook;
pub use shape::Shape;
pub use table::{Material, Materials};
