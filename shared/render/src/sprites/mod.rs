//! What a frame shows besides the level itself: a plain list, filled without a GPU.

mod drawing;
mod screen;

pub(crate) use drawing::SpritePainter;
use glam::{Vec2, Vec3, Vec4};
use ledge_format::{Cell, Colour, Name};
pub use screen::{Align, Mark, Screen, Text};

use crate::{Rect, Wear};

/// A colour as the renderer takes it: red, green, blue and alpha from 0 to 1, in sRGB, not premultiplied.
pub fn rgba(colour: Colour) -> Vec4 {
    Vec4::from_array(colour.0.map(f32::from)) / 255.0
}

/// The opaque colour `0xrrggbb`.
pub const fn hex(rgb: u32) -> Vec4 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Vec4::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0)
}

/// Where something lies from back to front. Within one depth, what was added later is in front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// Behind the terrain, in front of the background and the art layers behind it.
    Behind,
    /// In front of the terrain, behind cover.
    #[default]
    Bodies,
    /// In front of cover, behind the front art layers.
    Front,
    /// In front of everything in the level, and never mirrored by crystal.
    Overlay,
}

/// How a picture meets what lies behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// It covers it.
    #[default]
    Alpha,
    /// It brightens it, and is never lit itself.
    Additive,
}

/// A picture stretched between four corners.
///
/// Beside the image `NAME.png` there may be `NAME.normal.png`, its normal map (green is up), and
/// `NAME.glow.png`, which is white where it shines by itself. Normals turn and flip with the corners.
#[derive(Clone, Debug, PartialEq)]
pub struct Quad {
    /// The picture's name among the assets. A missing one shows a stand-in.
    pub image: Name,
    /// The part to show, in the picture's pixels, if not all of it.
    pub source: Option<Rect>,
    /// Whether an Aseprite file stands for the sheet of all its frames, and not for its first.
    pub all_frames: bool,
    /// Where the picture's corners go, clockwise from its top left.
    pub corners: [Vec2; 4],
    /// Multiplies its colours and alpha.
    pub tint: Vec4,
    /// How far it is turned white, from 0 to 1.
    pub flash: f32,
    /// How far it ignores the level's light, from 0 (lit) to 1 (it shines by itself).
    pub glow: f32,
    /// How it meets what lies behind it.
    pub blend: Blend,
    /// Where it lies from back to front.
    pub depth: Depth,
    /// Whether its pixels stay hard squares.
    pub pixelated: bool,
}

impl Quad {
    /// The whole of `image`, lit, at the depth of bodies.
    pub fn new(image: Name, corners: [Vec2; 4]) -> Self {
        Self {
            image,
            source: None,
            all_frames: false,
            corners,
            tint: Vec4::ONE,
            flash: 0.0,
            glow: 0.0,
            blend: Blend::Alpha,
            depth: Depth::Bodies,
            pixelated: false,
        }
    }
}

/// A triangle with no picture, which no light changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    /// Its corners, in either order.
    pub corners: [Vec2; 3],
    /// The colour at each corner.
    pub colours: [Vec4; 3],
    /// How it meets what lies behind it.
    pub blend: Blend,
    /// Where it lies from back to front.
    pub depth: Depth,
}

/// A point of light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it is.
    pub at: Vec2,
    /// How far it reaches, in tiles.
    pub radius: f32,
    /// Its colour times its strength: about 1 for a lamp, and at most 2.
    pub colour: Vec3,
    /// Whether terrain and [shadow boxes](Sprites::shadow_box) stop it.
    pub casts_shadows: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Sprite {
    Quad(Quad),
    Triangle(Triangle),
}

/// Everything in a frame that is not terrain, art layers or background. Positions are in the level's
/// tiles, except on the [screen](Self::screen).
#[derive(Clone, Debug, Default)]
pub struct Sprites {
    pub(crate) by_depth: [Vec<Sprite>; 4],
    pub(crate) lights: Vec<Light>,
    pub(crate) shadow_boxes: Vec<Rect>,
    pub(crate) wear: Vec<(Cell, Wear)>,
    /// The HUD and menus, in the pixels of the game's [picture](crate::Projection::picture) and in its font.
    pub screen: Screen,
    /// Ledge's own overlays and messages, over all else, in the viewport's pixels and the built-in font.
    pub glass: Screen,
}

impl Sprites {
    /// Empties it for the next frame, keeping its memory.
    pub fn clear(&mut self) {
        self.by_depth.iter_mut().for_each(Vec::clear);
        self.lights.clear();
        self.shadow_boxes.clear();
        self.wear.clear();
        self.screen.marks.clear();
        self.glass.marks.clear();
    }

    /// Adds a picture.
    pub fn quad(&mut self, quad: Quad) {
        self.by_depth[quad.depth as usize].push(Sprite::Quad(quad));
    }

    /// Adds a coloured triangle.
    pub fn triangle(&mut self, triangle: Triangle) {
        self.by_depth[triangle.depth as usize].push(Sprite::Triangle(triangle));
    }

    /// Adds a light. One outside the view counts as far as its radius reaches.
    pub fn light(&mut self, light: Light) {
        self.lights.push(light);
    }

    /// Adds a box that stops light as terrain does, such as a door or a mover.
    pub fn shadow_box(&mut self, bounds: Rect) {
        self.shadow_boxes.push(bounds);
    }

    /// Shows a cell of the terrain as shaking or gone.
    pub fn wear(&mut self, cell: Cell, wear: Wear) {
        self.wear.push((cell, wear));
    }

    /// The cells of the terrain that it shows as shaking or gone.
    pub fn worn_cells(&self) -> &[(Cell, Wear)] {
        &self.wear
    }

    /// Its pictures, the hindmost first.
    pub fn quads(&self) -> impl Iterator<Item = &Quad> {
        self.by_depth.iter().flatten().filter_map(|sprite| match sprite {
            Sprite::Quad(quad) => Some(quad),
            Sprite::Triangle(_) => None,
        })
    }

    /// Its triangles, the hindmost first.
    pub fn triangles(&self) -> impl Iterator<Item = &Triangle> {
        self.by_depth.iter().flatten().filter_map(|sprite| match sprite {
            Sprite::Triangle(triangle) => Some(triangle),
            Sprite::Quad(_) => None,
        })
    }

    /// Its lights.
    pub fn lights(&self) -> &[Light] {
        &self.lights
    }

    /// Its boxes that stop light.
    pub fn shadow_boxes(&self) -> &[Rect] {
        &self.shadow_boxes
    }
}
