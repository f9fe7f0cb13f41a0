//! Text and shapes for the HUD and menus, in pixels from the viewport's top left.

use glam::{Vec2, Vec4};

use crate::{Quad, Rect, Triangle};

/// Which part of a line of text lies at its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    #[default]
    Left,
    /// Its middle.
    Centre,
    /// Its end.
    Right,
}

/// Text in the game's [font](crate::Font).
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// What it says. `\n` starts a new line.
    pub text: String,
    /// Where it goes: `align` says what x is, and y is the middle of the first line's capitals.
    pub at: Vec2,
    /// The font's size in pixels. Lines lie [`Font::LINE_HEIGHT`](crate::Font::LINE_HEIGHT) times this apart.
    pub size: f32,
    /// Its colour.
    pub colour: Vec4,
    /// Which part of each line lies at `at`.
    pub align: Align,
    /// The colour of a copy beneath that sets it off from a busy picture, if it has one.
    pub shadow: Option<Vec4>,
}

impl Text {
    /// Text that starts at `at`, with no shadow.
    pub fn new(text: impl Into<String>, at: Vec2, size: f32, colour: Vec4) -> Self {
        Self { text: text.into(), at, size, colour, align: Align::Left, shadow: None }
    }
}

/// One thing on the screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// Some text.
    Text(Text),
    /// A rectangle with round corners.
    Panel {
        /// Its outer edge.
        bounds: Rect,
        /// The radius of its corners. Half its side makes a circle.
        radius: f32,
        /// The width of its rim if only that is drawn, and 0 to fill it.
        outline: f32,
        /// The width over which its edge fades: 1 is crisp, and more makes a shadow or a glow.
        softness: f32,
        /// Its colours at the top and at the bottom.
        colours: [Vec4; 2],
    },
    /// A straight line with round ends.
    Line {
        /// Its two ends.
        ends: [Vec2; 2],
        /// How thick it is.
        width: f32,
        /// Its colour.
        colour: Vec4,
    },
    /// A picture. It is never lit, and its depth means nothing.
    Image(Quad),
    /// A triangle. Its depth means nothing.
    Triangle(Triangle),
}

/// What is drawn over the level, in the order in which it was added.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    /// All of it, the hindmost first.
    pub marks: Vec<Mark>,
}

impl Screen {
    /// Adds text.
    pub fn text(&mut self, text: Text) {
        self.marks.push(Mark::Text(text));
    }

    /// Adds a filled rectangle with corners of that radius.
    pub fn panel(&mut self, bounds: Rect, radius: f32, colour: Vec4) {
        self.outline(bounds, radius, 0.0, colour);
    }

    /// Adds the rim of such a rectangle, `width` thick on its inside.
    pub fn outline(&mut self, bounds: Rect, radius: f32, width: f32, colour: Vec4) {
        self.marks.push(Mark::Panel { bounds, radius, outline: width, softness: 1.0, colours: [colour; 2] });
    }

    /// Adds a line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Vec4) {
        self.marks.push(Mark::Line { ends: [from, to], width, colour });
    }

    /// Adds a picture.
    pub fn image(&mut self, quad: Quad) {
        self.marks.push(Mark::Image(quad));
    }

    /// Adds a triangle.
    pub fn triangle(&mut self, triangle: Triangle) {
        self.marks.push(Mark::Triangle(triangle));
    }
}
