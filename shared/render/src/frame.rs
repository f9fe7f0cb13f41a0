//! What to draw, how, and where.

use glam::{UVec2, Vec2};
use ledge_format::{Area, Colour, Game, Level};
use notan_graphics::RenderTexture;
use serde::{Deserialize, Serialize};

use crate::{PixelGrid, Rect, Sprites, View, pixels::whole, vector};

/// A cell with fewer pixels along its side has no detail to show.
const FEWEST_EXACT_PIXELS: f32 = 4.0;

/// How much time a frame may spend on its looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    /// Everything.
    #[default]
    High,
    /// Coarser light and background, and no normal maps: for machines with no graphics card.
    Low,
}

/// Choices that belong to the viewer rather than to the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether lights and the ambient colour count. Without them everything has its painted colour.
    pub lighting: bool,
    /// How much time to spend.
    pub quality: Quality,
    /// Whether to draw the art layers alone, with no background, terrain or sprites.
    pub art_only: bool,
    /// A plain colour for what lies outside the level. Without one, the terrain runs on into darkness.
    pub outside: Option<Colour>,
}

impl Default for Options {
    fn default() -> Self {
        Self { lighting: true, quality: Quality::High, art_only: false, outside: None }
    }
}

/// Everything that decides a picture.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The level.
    pub level: &'a Level,
    /// The game that it belongs to.
    pub game: &'a Game,
    /// The part of the level that fills the viewport.
    pub view: View,
    /// The moment to show, in seconds: it drives animated tiles, stars and swaying plants.
    pub time: f64,
    /// The viewer's choices.
    pub options: Options,
    /// Bodies, effects, lights and the HUD.
    pub sprites: &'a Sprites,
}

/// Where a frame goes.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// A part of the window. The rest is left as it is.
    Window {
        /// The whole window's size in physical pixels.
        size: UVec2,
        /// The part to fill, in physical pixels from the top left.
        viewport: Rect,
    },
    /// All of a texture, whose first row is then the picture's top.
    Texture(&'a RenderTexture),
}

impl Target<'_> {
    /// The whole pixels that a frame fills.
    pub(crate) fn viewport(&self) -> Rect {
        match self {
            Self::Window { viewport, .. } => Rect { min: viewport.min.round(), max: viewport.max.round() },
            Self::Texture(texture) => Rect::new(Vec2::ZERO, texture.size().into()),
        }
    }
}

/// How the level's tiles fall on the pixels being drawn.
#[derive(Clone, Copy)]
pub(crate) struct Lens {
    /// The tiles being drawn.
    pub view: View,
    /// The pixels that they fill, from (0, 0).
    pub pixels: Rect,
    /// Pixels per tile.
    pub scale: Vec2,
    /// What the viewer sees in all: more than `view` when a large picture is drawn in parts.
    pub camera: View,
    /// Whether this is a map of the whole level, in which art layers lie where they belong, whatever their parallax.
    pub is_map: bool,
    /// Whether every tile that is large enough to see must be drawn itself, as in the player's view.
    pub is_exact: bool,
    /// Whether its pixels are those of a pixel-art game.
    pub is_on_grid: bool,
}

impl Lens {
    pub fn new(view: View, size: Vec2, game: &Game) -> Self {
        let is_exact = view.size().cmple(vector(game.camera.view) + 1.0).all();
        Self {
            view,
            pixels: Rect::new(Vec2::ZERO, size),
            scale: size / view.size(),
            camera: view,
            is_map: false,
            is_exact,
            is_on_grid: false,
        }
    }

    /// For a pixel-art game that is not seen from afar: the lens of its small picture, and the pixels of this lens that it covers.
    pub fn on_grid(&self, game: &Game) -> Option<(Self, Rect)> {
        let grid = PixelGrid::of(&game.look).filter(|grid| self.scale.min_element() > grid.per_tile * 0.999)?;
        let (pixels, own_size) = (self.view.scaled(Vec2::splat(grid.per_tile)), grid.pixel(vector(game.camera.view)));
        let times = (self.pixels.size() / own_size).round();
        let is_players_view = pixels.size().abs_diff_eq(own_size, 0.6) && own_size * times == self.pixels.size();
        let pixels = match is_players_view {
            true => Rect::new(whole(pixels.min), own_size),
            false => Rect { min: pixels.min.floor(), max: pixels.max.ceil() },
        };
        let view = Rect { min: pixels.min / grid.per_tile, max: pixels.max / grid.per_tile };
        let covered = Rect::new(self.pixel(view.min).round(), pixels.size() * self.scale / grid.per_tile);
        let lens = Self { scale: Vec2::splat(grid.per_tile), is_on_grid: true, ..Self::new(view, pixels.size(), game) };
        Some((lens, if is_players_view { self.pixels } else { covered }))
    }

    /// A position in pixels, on a whole one in pixel art.
    #[inline]
    pub fn snapped(&self, pixels: Vec2) -> Vec2 {
        if self.is_on_grid { whole(pixels) } else { pixels }
    }

    /// Whether a grid is better drawn from its overview, with these cells in view, when more than `most` would be slow.
    pub fn is_far(&self, cells: Area, cell_pixels: f32, most: u64) -> bool {
        let is_tiny = cell_pixels < FEWEST_EXACT_PIXELS;
        let is_many = cells.size().cells() > most;
        if self.is_map { is_tiny } else { is_many && (is_tiny || !self.is_exact) }
    }

    #[inline]
    pub fn pixel(&self, tile: Vec2) -> Vec2 {
        (tile - self.view.min) * self.scale
    }

    #[inline]
    pub fn project(&self, tiles: Rect) -> Rect {
        Rect { min: self.pixel(tiles.min), max: self.pixel(tiles.max) }
    }
}
