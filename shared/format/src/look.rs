//! How a game is drawn. None of it changes how the game plays out.

use crate::record;

record! {
    /// How the game is drawn.
    pub struct Look {
        /// How many pixels of the game's art make one tile.
        pixels_per_tile: u32 = 64 => within(1..=1024, "pixels"),
        /// Whether the picture is made of whole, square pixels of that size, which stay still as the camera moves.
        pixel_art: bool = false,
        /// Whether lights, shadows and normal maps are used. Without them, art shows as it was painted.
        lighting: bool = true,
    }
}
