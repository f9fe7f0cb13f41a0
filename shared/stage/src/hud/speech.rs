//! The card that shows a sign's text.

use glam::Vec2;
use ledge_format::Name;
use ledge_render::{Align, Rect, View};
use ledge_sim::{ThingKind, World};

use super::MARGIN;
use crate::canvas::Canvas;

const SIGN_TEXT: f32 = 23.0;
const SIGN_LINE: f32 = 31.0;
/// A sign's text stands above a jump, so that it never hides the player.
const SIGN_CLEARANCE_TILES: f32 = 3.5;
const MOST_SIGN_LINES: usize = 14;

/// A sign's text, which stays to fade when the player walks on.
pub(super) struct Speech {
    text: Name,
    /// The middle of the card's bottom edge, in tiles.
    from: Vec2,
    pub opacity: f32,
}

impl Speech {
    /// What shows after the tick that `world` has just made, where `before` showed.
    pub fn follow(before: Option<Self>, world: &World) -> Option<Self> {
        let opacity = before.as_ref().map_or(0.0, |speech| speech.opacity);
        match world.sign().map(|sign| (sign.kind, sign.cell)) {
            Some((ThingKind::Sign { text }, cell)) => {
                let from = Vec2::new(cell.x as f32 + 0.5, cell.y as f32 - SIGN_CLEARANCE_TILES);
                Some(Self { text: text.clone(), from, opacity: (opacity + 0.2).min(1.0) })
            }
            // It lingers, so that a sign which is run past can still be read.
            _ => before.map(|speech| Self { opacity: opacity - 0.02, ..speech }).filter(|speech| speech.opacity > 0.0),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, view: View, fill_in: impl Fn(&str) -> String) {
        draw_card(canvas, &fill_in(&self.text), canvas.place(view, self.from), (2.0 * self.opacity).min(1.0));
    }
}

/// A card above the point `from`, kept on screen. Words in square brackets are the player's controls.
fn draw_card(canvas: &mut Canvas<'_>, text: &str, from: Vec2, opacity: f32) {
    let (ink, line_height) = (canvas.ink, canvas.line_height(SIGN_TEXT, SIGN_LINE));
    let room = (canvas.least_width("n") * 36.0).max(480.0).min(canvas.size.x - 2.0 * MARGIN - 40.0);
    let mut lines = canvas.wrap(text, SIGN_TEXT, room);
    lines.truncate(MOST_SIGN_LINES);
    let width = lines.iter().map(|line| canvas.width(line, SIGN_TEXT)).fold(0.0, f32::max);
    let size = Vec2::new(width + 40.0, lines.len() as f32 * line_height + 24.0);
    let wanted = from - Vec2::new(size.x / 2.0, size.y);
    let card = Rect::new(canvas.snap(wanted.min(canvas.size - size - MARGIN).max(Vec2::splat(MARGIN))), size);
    canvas.fill(card, 14.0, ink.shade.with_w(0.88 * opacity));
    canvas.outline(card, 14.0, 1.5, ink.accent.with_w(0.55 * opacity));
    for (index, line) in lines.iter().enumerate() {
        // Rounded within the card, so that the two move as one.
        let mut at =
            card.min + canvas.snap(Vec2::new(size.x - canvas.width(line, SIGN_TEXT), 24.0 + line_height) / 2.0);
        at.y += index as f32 * line_height + canvas.pixel() * 0.1;
        for piece in line.split_inclusive(']') {
            let (words, control) = piece.split_at(piece.find('[').unwrap_or(piece.len()));
            for (text, colour) in [(words, ink.text), (control, ink.accent)] {
                canvas.text(text, at, SIGN_TEXT, colour.with_w(opacity), Align::Left);
                at.x += canvas.width(text, SIGN_TEXT);
            }
        }
    }
}
