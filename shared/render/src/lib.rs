//! Draws a level and its world, in any window or none.
//!
//! Fill [`Sprites`] with what moves, then hand them to a [`Renderer`] in a [`Frame`]. Only `gpu` talks to the device.

pub mod actors;
mod allowance;
mod artwork;
mod background;
mod bitmap;
mod font;
mod frame;
mod gallery;
mod gpu;
mod layers;
mod lighting;
mod map;
mod overview;
mod pixels;
mod prepared;
mod recent;
mod rect;
mod renderer;
mod scatter;
mod scenery;
mod snapshot;
mod sprites;
mod terrain;
pub mod theme;
mod thumbnails;

pub use font::Font;
pub use frame::{Frame, Options, Quality, Target};
pub use gpu::{Headless, device_from_loader, finish};
pub use map::Map;
pub use notan_graphics::{Device, RenderTexture};
pub use pixels::{PixelGrid, Projection};
pub use rect::{Rect, View, vector};
pub use renderer::{RenderError, Renderer};
pub use sprites::{Align, Blend, Depth, Light, Mark, Quad, Screen, Sprites, Text, Triangle, hex, rgba};
pub use terrain::Wear;
pub use thumbnails::Thumbnails;
