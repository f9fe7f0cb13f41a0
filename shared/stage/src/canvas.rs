//! Drawing the game's interface in units that scale with the window, and its colours.

use glam::{Vec2, Vec4};
use ledge_render::{Align, Font, Mark, Quad, Rect, Screen, Text, Triangle, View};

/// The colours of the HUD and the menus.
pub mod ink {
    use glam::Vec4;
    use ledge_render::hex;

    /// Text.
    pub const TEXT: Vec4 = hex(0xf6efdc);
    /// Text of less weight.
    pub const QUIET: Vec4 = hex(0xa9a5cf);
    /// What cannot be chosen.
    pub const FAINT: Vec4 = hex(0x625e8a);
    /// What is chosen, or new.
    pub const ACCENT: Vec4 = hex(0xffc15e);
    /// Crystals, and good news.
    pub const CRYSTAL: Vec4 = hex(0x7fe7ff);
    /// Errors and defeat.
    pub const ALARM: Vec4 = hex(0xff7a6e);
    /// The top of a panel.
    pub const PANEL: Vec4 = hex(0x211c47);
    /// The bottom of a panel, and shade over the game.
    pub const NIGHT: Vec4 = hex(0x0b0920);
}

/// The size of the space that the interface is laid out in, at the least.
const DESIGN_SIZE: Vec2 = Vec2::new(960.0, 720.0);

/// The screen, measured so that a wide window is 720 units high whatever its pixels.
pub struct Canvas<'a> {
    screen: &'a mut Screen,
    font: &'a Font,
    pixels_per_unit: f32,
    /// Its width and height in units.
    pub size: Vec2,
}

impl<'a> Canvas<'a> {
    /// A canvas over a viewport of that many pixels.
    pub fn new(screen: &'a mut Screen, font: &'a Font, pixels: Vec2) -> Self {
        let pixels_per_unit = (pixels / DESIGN_SIZE).min_element().max(f32::EPSILON);
        Self { screen, font, pixels_per_unit, size: pixels / pixels_per_unit }
    }

    /// All of it.
    pub fn bounds(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.size)
    }

    /// Where a point of the level lies on it, when it shows `view`.
    pub fn place(&self, view: View, tiles: Vec2) -> Vec2 {
        view.share_of(tiles) * self.size
    }

    fn pixels(&self, bounds: Rect) -> Rect {
        bounds.scaled(Vec2::splat(self.pixels_per_unit))
    }

    /// How wide one line of text is.
    pub fn width(&self, text: &str, size: f32) -> f32 {
        self.font.width(text, size * self.pixels_per_unit) / self.pixels_per_unit
    }

    /// The largest size up to `size` at which `text` is no wider than `width`.
    pub fn fit(&self, text: &str, size: f32, width: f32) -> f32 {
        size * (width / self.width(text, size)).min(1.0)
    }

    /// `text` broken into lines no wider than `width`.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        self.font.wrap(text, size * self.pixels_per_unit, width * self.pixels_per_unit)
    }

    /// Draws one line of text whose middle is at the height of `at`.
    pub fn text(&mut self, text: &str, at: Vec2, size: f32, colour: Vec4, align: Align) {
        let scale = self.pixels_per_unit;
        self.screen.text(Text { align, shadow: true, ..Text::new(text, at * scale, size * scale, colour) });
    }

    /// Fills a rectangle with round corners.
    pub fn fill(&mut self, bounds: Rect, radius: f32, colour: Vec4) {
        self.screen.panel(self.pixels(bounds), radius * self.pixels_per_unit, colour);
    }

    /// Draws the rim of such a rectangle.
    pub fn outline(&mut self, bounds: Rect, radius: f32, width: f32, colour: Vec4) {
        let scale = self.pixels_per_unit;
        self.screen.outline(self.pixels(bounds), radius * scale, (width * scale).max(1.0), colour);
    }

    /// Draws a dark card for text to stand on, with a rim of that colour.
    pub fn card(&mut self, bounds: Rect, radius: f32, rim: Vec4) {
        let colours = [ink::PANEL.with_w(0.94), ink::NIGHT.with_w(0.94)];
        self.screen.marks.push(Mark::Panel {
            bounds: self.pixels(bounds),
            radius: radius * self.pixels_per_unit,
            outline: 0.0,
            softness: 1.0,
            colours,
        });
        self.outline(bounds, radius, 1.5, rim);
    }

    /// Fills a rectangle with a colour that changes from its left edge to its right.
    pub fn fade(&mut self, bounds: Rect, left: Vec4, right: Vec4) {
        let [a, b, c, d] = bounds.corners();
        self.triangle([a, b, c], [left, right, right]);
        self.triangle([a, c, d], [left, right, left]);
    }

    /// Draws a line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Vec4) {
        let scale = self.pixels_per_unit;
        self.screen.line(from * scale, to * scale, (width * scale).max(1.0), colour);
    }

    /// Draws a triangle with a colour at each corner.
    pub fn triangle(&mut self, corners: [Vec2; 3], colours: [Vec4; 3]) {
        let corners = corners.map(|corner| corner * self.pixels_per_unit);
        self.screen.triangle(Triangle {
            corners,
            colours,
            blend: ledge_render::Blend::Alpha,
            depth: ledge_render::Depth::Overlay,
        });
    }

    /// Draws a picture whose corners are in units.
    pub fn image(&mut self, quad: Quad) {
        self.screen.image(Quad { corners: quad.corners.map(|corner| corner * self.pixels_per_unit), ..quad });
    }
}
