//! Drawing the game's interface in units that scale with the window, and its colours.

use glam::{Vec2, Vec4};
use ledge_format::{Look, look::Colours};
use ledge_render::{Align, Font, Mark, Quad, Rect, Screen, Text, Triangle, View, rgba};

/// The colours of Ledge's own overlays and messages, whatever a game's look.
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
}

/// The size of the space that the interface is laid out in, at the least.
const DESIGN_SIZE: Vec2 = Vec2::new(960.0, 720.0);

/// How high the capitals of the smallest text may be, in units. A pixel font that is larger makes the units larger.
const MOST_SMALL_CAPITALS: f32 = 28.0;

/// A game's [`Colours`], ready to draw with.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the fields are those of the game's colours")]
pub struct Inks {
    pub text: Vec4,
    pub quiet: Vec4,
    pub faint: Vec4,
    pub accent: Vec4,
    pub trim: Vec4,
    pub alarm: Vec4,
    pub panel: Vec4,
    pub shade: Vec4,
}

impl From<&Colours> for Inks {
    fn from(&Colours { text, quiet, faint, accent, trim, alarm, panel, shade }: &Colours) -> Self {
        let [text, quiet, faint, accent, trim, alarm, panel, shade] =
            [text, quiet, faint, accent, trim, alarm, panel, shade].map(rgba);
        Self { text, quiet, faint, accent, trim, alarm, panel, shade }
    }
}

/// The screen, measured so that a wide window is 720 units high whatever its pixels.
pub struct Canvas<'a> {
    screen: &'a mut Screen,
    font: &'a Font,
    pixels_per_unit: f32,
    /// Its width and height in units.
    pub size: Vec2,
    /// Its colours.
    pub ink: Inks,
    is_pixel_art: bool,
    is_rounded: bool,
}

impl<'a> Canvas<'a> {
    /// A canvas for Ledge's own overlays, over a viewport of that many pixels.
    pub fn new(screen: &'a mut Screen, font: &'a Font, pixels: Vec2) -> Self {
        Self::styled(screen, font, pixels, (&Colours::default(), false, true))
    }

    /// A canvas in a game's look, over a picture of that many pixels.
    pub fn of_game(screen: &'a mut Screen, font: &'a Font, pixels: Vec2, look: &Look) -> Self {
        Self::styled(screen, font, pixels, (&look.colours, look.pixel_art, look.rounded && !look.pixel_art))
    }

    fn styled(
        screen: &'a mut Screen,
        font: &'a Font,
        pixels: Vec2,
        (colours, is_pixel_art, is_rounded): (&Colours, bool, bool),
    ) -> Self {
        let pixels_per_unit =
            (pixels / DESIGN_SIZE).min_element().max(font.capitals(1.0) / MOST_SMALL_CAPITALS).max(f32::EPSILON);
        Self {
            screen,
            font,
            pixels_per_unit,
            size: pixels / pixels_per_unit,
            ink: colours.into(),
            is_pixel_art,
            is_rounded,
        }
    }

    /// Whether its shapes and pictures keep to whole pixels.
    pub fn is_pixel_art(&self) -> bool {
        self.is_pixel_art
    }

    /// The side of a pixel.
    pub fn pixel(&self) -> f32 {
        self.pixels_per_unit.recip()
    }

    /// The nearest corner of a pixel, in pixel art.
    pub fn snap(&self, at: Vec2) -> Vec2 {
        if self.is_pixel_art { (at * self.pixels_per_unit + 0.01).round() * self.pixel() } else { at }
    }

    /// The nearest length of one or more whole pixels.
    pub fn whole(&self, length: f32) -> f32 {
        (length * self.pixels_per_unit).round().max(1.0) * self.pixel()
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
        let bounds = Rect::new(self.snap(bounds.min), self.snap(bounds.size()));
        bounds.scaled(Vec2::splat(self.pixels_per_unit))
    }

    fn radius(&self, radius: f32) -> f32 {
        if self.is_rounded { radius * self.pixels_per_unit } else { 0.0 }
    }

    /// How wide one line of text is at the least. Only a font that cannot shrink needs any room.
    pub fn least_width(&self, text: &str) -> f32 {
        self.width(text, 0.1)
    }

    /// The distance between lines of that size: `usual`, unless the font needs more.
    pub fn line_height(&self, size: f32, usual: f32) -> f32 {
        let needed =
            self.font.capitals(size * self.pixels_per_unit) * self.pixel() * if self.is_pixel_art { 1.55 } else { 1.3 };
        self.whole(usual.max(needed))
    }

    /// How wide one line of text is.
    pub fn width(&self, text: &str, size: f32) -> f32 {
        self.font.width(text, size * self.pixels_per_unit) / self.pixels_per_unit
    }

    /// The largest size up to `size` at which `text` is no wider than `width`.
    pub fn fit(&self, text: &str, size: f32, width: f32) -> f32 {
        // A pixel font shrinks in steps.
        let sizes =
            std::iter::successors(Some(size * (width / self.width(text, size)).min(1.0)), |size| Some(size * 0.9));
        let fits = |&size: &f32| self.width(text, size) <= width.max(self.least_width(text)) + 0.5;
        sizes.take(24).find(fits).unwrap_or(0.0).max(self.pixel() * 1.01)
    }

    /// `text` broken into lines no wider than `width`.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        self.font.wrap(text, size * self.pixels_per_unit, width * self.pixels_per_unit)
    }

    /// Draws one line of text whose middle is at the height of `at`.
    pub fn text(&mut self, text: &str, at: Vec2, size: f32, colour: Vec4, align: Align) {
        let scale = self.pixels_per_unit;
        // Signs have this colour behind their text, so it suits dark letters as well as light ones.
        let shadow = Some(self.ink.shade.with_w(0.75));
        self.screen.text(Text { align, shadow, ..Text::new(text, at * scale, size * scale, colour) });
    }

    /// The same in no more than `width`, for which it is shrunk, and then cut short.
    pub fn text_within(&mut self, text: &str, at: Vec2, [size, width]: [f32; 2], colour: Vec4, align: Align) {
        let size = self.fit(text, size, width);
        if self.width(text, size) <= width + 0.5 {
            return self.text(text, at, size, colour, align);
        }
        // With its spaces joined, it breaks at the last letter that fits.
        let lines = self.wrap(&text.replace(' ', "\u{a0}"), size, width - self.width("..", size));
        let start = lines.first().map_or("", |line| line.trim_end()).replace('\u{a0}', " ");
        self.text(&format!("{start}.."), at, size, colour, align);
    }

    /// Fills a rectangle with round corners.
    pub fn fill(&mut self, bounds: Rect, radius: f32, colour: Vec4) {
        self.screen.panel(self.pixels(bounds), self.radius(radius), colour);
    }

    /// Draws the rim of such a rectangle.
    pub fn outline(&mut self, bounds: Rect, radius: f32, width: f32, colour: Vec4) {
        let width = if self.is_pixel_art { self.whole(width) } else { width.max(self.pixel()) };
        self.screen.outline(self.pixels(bounds), self.radius(radius), width * self.pixels_per_unit, colour);
    }

    /// Draws a dark card for text to stand on, with a rim of that colour.
    pub fn card(&mut self, bounds: Rect, radius: f32, rim: Vec4) {
        let (Inks { panel, shade, .. }, rim) = (self.ink, if self.is_pixel_art { rim.with_w(1.0) } else { rim });
        let colours =
            if self.is_pixel_art { [panel; 2] } else { [panel.with_w(panel.w * 0.94), shade.with_w(shade.w * 0.94)] };
        self.screen.marks.push(Mark::Panel {
            bounds: self.pixels(bounds),
            radius: self.radius(radius),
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

    /// The size at which to draw a picture whose corners are its own pixels, in about `room`. Hard pixels are only
    /// enlarged by a whole number, and in pixel art they keep the size of the game's.
    pub fn picture_size(&self, picture: &Quad, room: Vec2) -> Vec2 {
        let size = picture.corners[2] * self.pixel();
        let times = (room / size).min_element();
        size * match picture.pixelated {
            true if self.is_pixel_art && times > 0.3 => 1.0,
            true if times >= 1.0 => times.floor(),
            _ => times,
        }
    }

    /// Draws a picture over `bounds`.
    pub fn image(&mut self, picture: &Quad, bounds: Rect) {
        let pixels = self.pixels(bounds);
        let pixels = if picture.pixelated { Rect::new(pixels.min.round(), pixels.size()) } else { pixels };
        self.screen.image(Quad { corners: pixels.corners(), ..picture.clone() });
    }
}
