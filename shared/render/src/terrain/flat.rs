//! A coat's pictures for a whole, upright cell at the origin, chosen by its neighbours.

use glam::{Mat2, Vec2, vec2};
use ledge_format::Cell;

use super::patch::Patch;
use crate::{
    Rect,
    gpu::WHOLE,
    scatter::roll,
    theme::{
        Coat, Layout, Rule,
        pattern::{COMPASS, EAST, NORTH, Neighbours, SOUTH, WEST},
    },
};

/// Swaps left and right.
pub const MIRROR: Mat2 = Mat2::from_cols(Vec2::NEG_X, Vec2::Y);

const CORNERS: [(i32, i32); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

/// Adds them to `out`.
pub fn dress(coat: &Coat, cell: Cell, around: Neighbours, out: &mut Vec<Patch>) {
    match coat.rule {
        // Against a block it keeps no inset, or the sky would show between the two.
        Rule::Fill { span, inset, .. } => out.push(fill(coat, cell, around.same | around.ground, span, inset)),
        Rule::Sheet { layout, is_mirrored: false, .. } => sheet(coat, layout, around.joined, out),
        Rule::Sheet { layout, .. } => {
            let first = out.len();
            sheet(coat, layout, around.mirrored().joined, out);
            out[first..].iter_mut().for_each(|patch| *patch = patch.turned(MIRROR));
        }
        Rule::Piece { .. } => out.extend(pieces(coat, cell, around)),
        Rule::Slopes(_) => {}
    }
}

fn fill(coat: &Coat, cell: Cell, joined: u8, span: f32, inset: f32) -> Patch {
    let gap = |side: u8| if joined & side == 0 { inset } else { 0.0 };
    let bounds = Rect { min: vec2(gap(WEST), gap(NORTH)), max: 1.0 - vec2(gap(EAST), gap(SOUTH)) };
    let period = span * coat.artwork.size() / coat.artwork.size().x;
    let start = (vec2(cell.x as f32, cell.y as f32) + bounds.min).rem_euclid(period);
    Patch::new(bounds, Rect::new(start / period, bounds.size() / period))
}

/// One of a coat's tiles, drawn over `whole`.
pub fn tile(coat: &Coat, tile: usize, whole: Rect) -> Option<Patch> {
    let cut = (*coat.cuts.get(tile)?)?;
    Some(Patch::new(Rect { min: whole.point_at(cut.part.min), max: whole.point_at(cut.part.max) }, cut.uv))
}

fn bit(dx: i32, dy: i32) -> u8 {
    COMPASS.iter().position(|step| *step == (dx, dy)).map_or(0, |index| 1 << index)
}

fn sheet(coat: &Coat, layout: Layout, joined: u8, out: &mut Vec<Patch>) {
    let is_thin = joined & (WEST | EAST) == 0 || joined & (NORTH | SOUTH) == 0;
    let quarter = |dx: i32, dy: i32| Rect::around(0.5 + vec2(dx as f32, dy as f32) / 4.0, Vec2::splat(0.5));
    match layout {
        Layout::Corners4x4 => {
            for (dx, dy) in CORNERS {
                let [across, along, diagonal] = [bit(dx, 0), bit(0, dy), bit(dx, dy)].map(|bit| joined & bit != 0);
                let meeting = [(true, -dx, -dy), (across, dx, -dy), (along, -dx, dy), (diagonal, dx, dy)];
                let index = layout.tile_for(meeting.iter().map(|&(is_own, x, y)| u8::from(is_own) * bit(x, y)).sum());
                let Some(whole) = tile(coat, index, WHOLE.moved(vec2(dx as f32, dy as f32) / 2.0)) else { continue };
                // A quarter that lies in an empty cell is drawn by one of the cells beside it.
                let shares = [
                    (true, 1, 1),
                    (!across, 3, 1),
                    (!along && !diagonal, 1, 3),
                    (!(across || along || diagonal), 3, 3),
                ];
                for (_, x, y) in shares.into_iter().filter(|share| share.0) {
                    out.extend(whole.within(quarter(dx * x, dy * y)));
                }
            }
        }
        // These have no tile for ground that is one cell thick, so each quarter comes from the edge that it lies on.
        Layout::Block3x3 | Layout::Row3x1 if is_thin => {
            for (dx, dy) in CORNERS {
                let inwards = |dx, dy| if joined & bit(dx, dy) == 0 { bit(-dx, -dy) } else { 0 };
                let whole = tile(coat, layout.tile_for(joined | inwards(dx, 0) | inwards(0, dy)), WHOLE);
                out.extend(whole.into_iter().flat_map(|whole| whole.within(quarter(dx, dy))));
            }
        }
        _ => out.extend(tile(coat, layout.tile_for(joined), WHOLE)),
    }
}

/// A piece and its mirror image, as far as each fits and is in luck. Both sides alike make one, either way round.
fn pieces(coat: &Coat, cell: Cell, around: Neighbours) -> impl Iterator<Item = Patch> {
    [false, true].into_iter().filter_map(move |is_mirrored| {
        let Rule::Piece { plain, mirrored, chance, bounds, .. } = &coat.rule else { return None };
        let pattern = if is_mirrored { mirrored.as_ref()? } else { plain };
        let is_symmetric = mirrored.as_ref() == Some(plain);
        let salt = coat.salt + u32::from(is_mirrored) * 4;
        if !pattern.fits(around) || (is_symmetric && is_mirrored) || roll(cell, salt) >= *chance {
            return None;
        }
        let patch = tile(coat, (roll(cell, salt + 1) * coat.cuts.len() as f32) as usize, *bounds)?;
        Some(if is_mirrored || (is_symmetric && roll(cell, salt + 2) < 0.5) { patch.turned(MIRROR) } else { patch })
    })
}
