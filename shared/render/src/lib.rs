//! Draws a level and its world, in any window or none.

mod font;
mod rect;
mod sprites;

pub use font::Font;
pub use rect::{Rect, View};
pub use sprites::{Align, Blend, Depth, Light, Mark, Quad, Screen, Sprites, Text, Triangle, hex, rgba};
