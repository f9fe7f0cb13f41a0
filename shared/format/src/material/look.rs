//! How a material is drawn. None of it changes how the game plays out.

use super::Layout;
use crate::{Colour, Name, record, schema::Meaning};

record! {
    /// How a material is drawn, unless one of the game's own themes has an entry of its name.
    pub struct MaterialLook {
        /// Its colour while it has no art. Without one, its effects choose it.
        colour: Option<Colour> = None,
        /// An autotile sheet among the game's assets, with no gaps between its tiles.
        sheet: Option<Name> = None => meaning(Meaning::Image),
        /// Which tile lies where on the sheet, or among `tiles`.
        layout: Layout = Layout::Single,
        /// A row of pictures for its slopes, in tiles of the sheet's size: one (the rise), two (rise and fall), three
        /// (the rise, then the low and high cells of the gentle one) or all six. A second row dresses the cells
        /// beneath them. Slopes that have no picture are sheared from the flat top.
        slopes: Option<Name> = None => meaning(Meaning::Image),
        /// The tileset of `tiles` and `slope_tiles`.
        tileset: Option<Name> = None => meaning(Meaning::Tileset),
        /// Tiles that stand for a `sheet`, row by row.
        tiles: Vec<u32> = Vec::new(),
        /// Tiles that stand for a row of `slopes`.
        slope_tiles: Vec<u32> = Vec::new(),
        /// How many frames of animation lie side by side on the sheet. Paint a conveyor running to the right: one
        /// that runs to the left is mirrored.
        frames: u32 = 1 => within(1..=32, ""),
        /// How long each frame shows.
        frame_time: f64 = 0.15 => within(0.01..=10.0, "s"),
        /// Whether the pixels of its art stay hard squares.
        pixelated: bool = true,
        /// Whether its effects are shown on it: cracks if it breaks, arrows if it carries, a glow if it hurts.
        marked: bool = true,
    }
}

impl MaterialLook {
    /// Whether it names a sheet or tiles.
    pub fn has_art(&self) -> bool {
        self.sheet.is_some() || (self.tileset.is_some() && !self.tiles.is_empty())
    }
}
