//! Painting vector shapes with colour, relief and glow, from which a picture and its maps are made.
//!
//! Positions are in pixels, with y downwards. Colours are sRGB from 0 to 1, not premultiplied.

mod brush;
mod coverage;
mod painting;
pub mod shape;

pub use brush::{Brush, hex, smoothstep};
pub use painting::Painting;
pub use shape::Shape;
