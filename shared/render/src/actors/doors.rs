//! Doors of any height, whose two leaves part when they open.

use glam::{Vec2, Vec4, vec2};

use super::{
    canvas::{Canvas, turned},
    things::State,
};
use crate::{Depth, Quad, Rect};

/// The door is no longer solid from the first tick, so it must be seen to clear the way at once.
const OPENING_SECONDS: f32 = 0.32;

/// A door's picture is three squares: the leaf, the lock and the frame.
fn square(index: u8) -> Rect {
    Rect::new(vec2(f32::from(index) / 3.0, 0.0), vec2(1.0 / 3.0, 1.0))
}

pub(super) fn draw(canvas: &mut Canvas, bounds: Rect, colour: &str, state: State) {
    let mut look = canvas.wardrobe.key_look(colour);
    if state.wired {
        (look.door, look.tint) = (canvas.wardrobe.sheet("things/wired-door.png"), Vec4::ONE);
    }
    let piece = |share, corners| Quad { tint: look.tint, depth: Depth::Behind, ..look.door.part(share, corners) };
    let done = state.stirred.map_or(1.0, |age| (age / OPENING_SECONDS).min(1.0));
    let progress = match (state.active, state.wired) {
        (true, _) => done,
        (false, true) => (1.0 - done * 1.25).max(0.0),
        (false, false) => 0.0,
    };
    let (middle, half_height) = (bounds.centre(), bounds.size().y / 2.0);
    let parted = half_height * (1.0 - (1.0 - progress).powi(3));

    for side in [-1.0, 1.0].into_iter().filter(|_| progress < 1.0) {
        let edge = middle.y + side * parted;
        let span = [edge, middle.y + side * half_height];
        let leaf = Rect { min: bounds.min.with_y(span[0].min(span[1])), max: bounds.max.with_y(span[0].max(span[1])) };
        canvas.sprites.shadow_box(leaf);
        let shown = leaf.intersection(canvas.view);
        for row in (shown.min.y - edge).floor() as i32..(shown.max.y - edge).ceil() as i32 {
            let tile = Rect::new(vec2(bounds.min.x, edge + row as f32), Vec2::ONE);
            let cut = tile.intersection(leaf);
            let share = Rect {
                min: square(0).point_at(tile.share_of(cut.min)),
                max: square(0).point_at(tile.share_of(cut.max)),
            };
            canvas.quad(piece(share, cut.corners()));
        }
    }
    canvas.quad(piece(square(2), turned(middle.with_y(bounds.min.y + 0.5), Vec2::ONE, 0.0)));
    canvas.quad(piece(square(2), turned(middle.with_y(bounds.max.y - 0.5), vec2(1.0, -1.0), 0.0)));

    if progress < 1.0 {
        let rattle = state.stirred.filter(|_| !state.active).map_or(0.0, |age| (age * 42.0).sin() * (-age * 8.0).exp());
        let lock = piece(square(1), turned(middle, Vec2::splat(1.0 + progress * 0.6), rattle * 0.25));
        canvas.quad(Quad { tint: look.tint.with_w((1.0 - progress).powi(2)), flash: progress.sqrt(), ..lock });
    }
}
