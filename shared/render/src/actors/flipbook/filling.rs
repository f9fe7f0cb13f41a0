//! Covering a door, a mover or a plate of any length with one frame, which repeats and is never stretched.

use glam::{BVec2, Vec2, vec2};
use ledge_format::look::Action;

use super::{Flipbook, Moment};
use crate::{Quad, Rect, View, actors::Placement};

/// The most pieces along one axis, which a view only holds when it is too far away to show them.
const MOST_PIECES: usize = 256;

/// Where a piece starts along the box and along the frame, and its length, in the frame's pixels.
type Piece = (f32, f32, f32);

/// A frame of one tile or less repeats whole. A longer one keeps its ends, and its middle repeats between them.
fn pieces(length: f32, frame: f32, tile: f32, shown: [f32; 2]) -> Vec<Piece> {
    let end = match frame / tile {
        ..=1.0 => 0.0,
        ..3.0 => (frame / 4.0).floor(),
        _ => tile,
    };
    let (end, middle) = (end.min((length / 2.0).floor()), frame - 2.0 * end);
    let first = ((shown[0] - end) / middle).floor().max(0.0);
    let starts = (0..MOST_PIECES).map(|index| end + (first + index as f32) * middle);
    let repeats = starts.take_while(|&start| start < (length - end).min(shown[1]));
    let ends = [(0.0, 0.0, end), (length - end, frame - end, end)].into_iter().filter(|_| end > 0.0);
    repeats.map(|start| (start, end, middle.min(length - end - start))).chain(ends).collect()
}

/// The axes along which what has that role can be any length, if there are any.
pub fn filled_axes(role: &str) -> Option<BVec2> {
    let mut parts = role.strip_prefix("entity/")?.split('/');
    match (parts.next()?, parts.next()) {
        ("Door", _) => Some(BVec2::new(false, true)),
        ("Plate", _) | ("Mover", Some("one-way")) => Some(BVec2::new(true, false)),
        ("Mover", _) => Some(BVec2::TRUE),
        _ => None,
    }
}

impl Flipbook {
    /// One frame, repeated to fill `bounds` along some `axes`. Along any other, its pivot lies at the placement's feet.
    pub fn filling(
        &self,
        action: Action,
        moment: Moment,
        place: &Placement,
        (bounds, axes): (Rect, BVec2),
        view: View,
    ) -> Vec<Quad> {
        let Some(strip) = self.strip(action) else { return Vec::new() };
        let (source, tile) = (strip.source_at(moment), self.pixels_per_tile);
        let placed = self.snap(place.feet) + self.snap(-self.pivot(source.size()) / tile);
        let corner = Vec2::select(axes, self.snap(bounds.min), placed);
        let [columns, rows] = [0, 1].map(|axis| match axes.test(axis) {
            true => {
                let shown = [view.min, view.max].map(|edge| (edge - corner)[axis] * tile);
                pieces((bounds.size()[axis] * tile).round(), source.size()[axis], tile, shown)
            }
            false => vec![(0.0, 0.0, source.size()[axis])],
        });
        let piece = |&(x, from_x, width): &Piece, &(y, from_y, height): &Piece| {
            let (at, size) = (vec2(x, y), vec2(width, height));
            let bounds = Rect { min: corner + at / tile, max: corner + (at + size) / tile };
            self.part(strip, Rect::new(source.min + vec2(from_x, from_y), size), bounds.corners(), place)
        };
        rows.iter().flat_map(|row| columns.iter().map(|column| piece(column, row))).collect()
    }
}
