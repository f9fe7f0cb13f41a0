//! The parts that a game's menus are made of, and its title screen.

use glam::{Vec2, Vec4, vec2};
use ledge_format::Game;
use ledge_render::{Align, Quad, Rect, actors::Actors};

use crate::canvas::Canvas;

/// The height of a row, in a canvas's units.
pub const ROW_HEIGHT: f32 = 48.0;
const ROW_TEXT: f32 = 25.0;
/// The room before a row's label, where the pointer goes.
pub const ROW_INDENT: f32 = 40.0;
/// How many rows the title has.
const TITLE_ROWS: f32 = 4.0;

/// Where the rows of a menu go.
#[derive(Clone, Copy)]
pub struct RowPlace {
    /// The top left of the first.
    pub corner: Vec2,
    /// The width of each.
    pub width: f32,
    /// How their labels are aligned.
    pub align: Align,
}

impl RowPlace {
    /// The bounds of the row that has `above` rows above it.
    pub fn row(&self, above: usize) -> Rect {
        Rect::new(self.corner + Vec2::Y * above as f32 * ROW_HEIGHT, vec2(self.width, ROW_HEIGHT))
    }
}

/// A game's own pictures for its menus, at one moment.
pub struct Menu<'a> {
    game: &'a Game,
    pointer: Option<Option<Quad>>,
    logo: Option<Quad>,
    picture: Option<Quad>,
}

impl<'a> Menu<'a> {
    /// As they are after `seconds`.
    pub fn new(game: &'a Game, actors: &mut Actors, seconds: f32) -> Self {
        let look = &game.look;
        let [logo, picture] =
            [&look.title.logo, &look.title.picture].map(|name| actors.image(name.as_ref()?, look, seconds));
        Self { game, pointer: actors.menu_pointer(look), logo, picture }
    }

    /// Covers the canvas with the title's picture, if it has one.
    pub fn draw_picture(&self, canvas: &mut Canvas<'_>) {
        let Some(picture) = &self.picture else { return };
        let (pixels, pixel) = (picture.corners[2], canvas.pixel());
        let times = (canvas.size / pixel / pixels).max_element();
        // A picture that is a few pixels short is better with a rim than at twice the size.
        let times = if canvas.is_pixel_art() { (times - 0.07).ceil().max(1.0) } else { times };
        canvas.fill(canvas.bounds(), 0.0, canvas.ink.shade.with_w(1.0));
        canvas.image(picture, Rect::around(canvas.size / 2.0, pixels * times * pixel));
    }

    /// Draws the game's name or its logo.
    pub fn draw_title(&self, canvas: &mut Canvas<'_>) -> RowPlace {
        let (title, ink) = (&self.game.look.title, canvas.ink);
        let (x, align) =
            if title.centred { (canvas.size.x / 2.0, Align::Centre) } else { (canvas.size.x * 0.075, Align::Left) };
        match (title.shaded, title.centred || canvas.is_pixel_art()) {
            (true, true) => canvas.fill(canvas.bounds(), 0.0, ink.shade.with_w(0.4)),
            (true, false) => {
                let shade = Rect::new(Vec2::ZERO, canvas.size * vec2(0.7, 1.0));
                canvas.fade(shade, ink.shade.with_w(0.92), ink.shade.with_w(0.0));
            }
            (false, _) => {}
        }
        let lowest = canvas.size.y - TITLE_ROWS * ROW_HEIGHT - 90.0;
        let bottom = match &self.logo {
            Some(logo) => {
                let size = canvas.picture_size(logo, vec2(canvas.size.x * 0.6, lowest * 0.6));
                let bottom = (canvas.size.y * 0.47).max(size.y + 24.0).min(lowest);
                canvas.image(
                    logo,
                    Rect::new(vec2(if title.centred { x - size.x / 2.0 } else { x }, bottom - size.y), size),
                );
                bottom
            }
            None => self.draw_name(canvas, x, align),
        };
        let width = (canvas.least_width("Continue") + 2.0 * ROW_INDENT).max(280.0);
        RowPlace { corner: vec2(if title.centred { x - width / 2.0 } else { x - 12.0 }, bottom + 40.0), width, align }
    }

    /// Returns how far down it reaches.
    fn draw_name(&self, canvas: &mut Canvas<'_>, x: f32, align: Align) -> f32 {
        let (name, ink) = (&self.game.title, canvas.ink);
        let room = if align == Align::Centre || canvas.is_pixel_art() { canvas.size.x * 0.85 } else { 560.0 };
        let size = canvas.fit(name, 96.0, 1000.0).max(40.0);
        let size = name.split(' ').fold(size, |size, word| canvas.fit(word, size, room)).max(25.0);
        let mut lines = canvas.wrap(name, size, room);
        lines.truncate(3);
        let (last_line, step) = (canvas.size.y * 0.41, canvas.line_height(size, size * 1.02));
        for (from_last, line) in lines.iter().rev().enumerate() {
            canvas.text(line, vec2(x, last_line - from_last as f32 * step), size, ink.text, align);
        }
        let rule = vec2(x + 6.0, last_line + size * 0.5 + 22.0);
        if self.has_gems() && align == Align::Left {
            canvas.fade(Rect::new(rule - Vec2::Y, vec2(400.0, 2.0)), ink.trim, ink.trim.with_w(0.0));
            self.gem(canvas, rule, 9.0, ink.trim);
        }
        rule.y
    }

    /// Draws a row's label in no more than `room`, and what marks the row if it is chosen.
    pub fn draw_row(
        &self,
        canvas: &mut Canvas<'_>,
        bounds: Rect,
        (label, room, align): (&str, f32, Align),
        colour: Vec4,
        is_chosen: bool,
    ) {
        let y = bounds.centre().y;
        if is_chosen {
            canvas.fill(bounds.grown(-2.0), 12.0, colour.with_w(0.13));
            self.draw_pointer(canvas, vec2(bounds.min.x + ROW_INDENT / 2.0, y), colour);
        }
        let x = if align == Align::Centre { bounds.centre().x } else { bounds.min.x + ROW_INDENT };
        canvas.text_within(label, vec2(x, y), [ROW_TEXT, room], colour, align);
    }

    fn draw_pointer(&self, canvas: &mut Canvas<'_>, centre: Vec2, colour: Vec4) {
        match &self.pointer {
            Some(None) => {}
            Some(Some(own)) => {
                // One that is too wide for its place sticks out to the left, and not over the label.
                let size = canvas.picture_size(own, Vec2::splat(28.0));
                canvas.image(own, Rect::around(centre - Vec2::X * (size.x / 2.0 - 16.0).max(0.0), size));
            }
            None if self.has_gems() => self.gem(canvas, centre, 8.0, colour),
            None => {
                let step = canvas.whole(3.0);
                for column in 0..3_u8 {
                    let (x, half) = ((f32::from(column) - 1.5) * step, f32::from(2 - column) * step);
                    let bar = Rect::new(
                        canvas.snap(centre) + vec2(canvas.snap(Vec2::X * x).x, -half),
                        vec2(step, 2.0 * half + step),
                    );
                    canvas.fill(bar, 0.0, colour);
                }
            }
        }
    }

    fn has_gems(&self) -> bool {
        self.pointer.is_none() && !self.game.look.pixel_art
    }

    /// A small cut crystal, lit from the left. A game with a pointer of its own, or in pixel art, has none.
    pub fn gem(&self, canvas: &mut Canvas<'_>, centre: Vec2, radius: f32, colour: Vec4) {
        if !self.has_gems() {
            return;
        }
        let [top, bottom, left, right] =
            [-Vec2::Y, Vec2::Y, Vec2::X * -0.68, Vec2::X * 0.68].map(|corner| centre + corner * radius);
        canvas.triangle([top, left, bottom], [colour.lerp(Vec4::ONE, 0.35); 3]);
        canvas.triangle([top, bottom, right], [colour.lerp(canvas.ink.shade, 0.25); 3]);
        // Triangles have hard edges, and lines are smooth.
        for (from, to) in [(top, left), (left, bottom), (bottom, right), (right, top)] {
            canvas.line(from, to, 1.5, colour);
        }
    }
}
