//! The grid of a pixel-art game, and how any game's picture is fitted to a window.

use glam::Vec2;
use ledge_format::{Game, Look};

use crate::{Rect, vector};

/// The pixels of a pixel-art game, counted from a level's top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelGrid {
    /// How many of them make a tile.
    pub per_tile: f32,
}

/// What is added before rounding down. Halves are common, so they are kept clear of the noise of arithmetic.
pub(crate) const ROUNDING: f32 = 0.52;

/// The nearest whole numbers.
pub(crate) fn whole(pixels: Vec2) -> Vec2 {
    (pixels + ROUNDING).floor()
}

impl PixelGrid {
    /// The grid of a game that is pixel art.
    pub fn of(look: &Look) -> Option<Self> {
        look.pixel_art.then_some(Self { per_tile: look.pixels_per_tile as f32 })
    }

    /// The corner of a pixel that is nearest to a point in tiles, in pixels.
    pub fn pixel(self, tiles: Vec2) -> Vec2 {
        whole(tiles * self.per_tile)
    }

    /// The same, in tiles.
    pub fn snap(self, tiles: Vec2) -> Vec2 {
        self.pixel(tiles) / self.per_tile
    }
}

/// How a game's view fills some room on a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// The pixels that it takes, in the middle of the room.
    pub viewport: Rect,
    /// The pixels that it is drawn with: as many, or a whole fraction of them in pixel art.
    pub picture: Vec2,
}

impl Projection {
    /// As large as fits. Pixel art is enlarged by a whole number, unless the room is too small for even one.
    pub fn of(game: &Game, room: Vec2) -> Self {
        let view = vector(game.camera.view);
        let size = match Self::small_picture(game, room) {
            Some(picture) => picture * (room / picture).min_element().floor(),
            None => (view * (room / view).min_element()).round().max(Vec2::ONE),
        };
        Self { viewport: Rect::new(((room - size) / 2.0).floor(), size), picture: Self::picture_in(game, size) }
    }

    /// The [picture](Self::picture) in a viewport of that many pixels.
    pub fn picture_in(game: &Game, viewport: Vec2) -> Vec2 {
        Self::small_picture(game, viewport).unwrap_or(viewport)
    }

    fn small_picture(game: &Game, room: Vec2) -> Option<Vec2> {
        PixelGrid::of(&game.look).map(|grid| grid.pixel(vector(game.camera.view))).filter(|own| own.cmple(room).all())
    }
}
