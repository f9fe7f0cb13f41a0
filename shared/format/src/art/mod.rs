//! A designer's own pictures in a level: layers of tiles, apart from the terrain, and their tilesets.

mod layer;
mod tile;
mod tileset;

pub(crate) use layer::Stacks;
pub use layer::{Layer, LayerBuilder, LayerSettings, StackId};
pub use tile::{Flips, Stack, Tile, is_tileset_name};
pub use tileset::{Animation, Frame, TileImage, TileMaterial, Tileset};
