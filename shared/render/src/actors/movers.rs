//! Movers of any size, and the tracks that they run on.

use glam::{Vec2, vec2};
use ledge_format::entity::Mover;

use super::{
    canvas::{Canvas, turned},
    index::corner,
};
use crate::{Depth, Quad, Rect, View};

/// How many times a picture repeats across the view at most. Farther out it is stretched instead.
const MOST_REPEATS: f32 = 96.0;

pub(super) fn draw(canvas: &mut Canvas, mover: &Mover, bounds: Rect) {
    // Only the top of a one-way mover is there at all.
    let body = if mover.one_way { Rect::new(bounds.min, bounds.size().with_y(1.0)) } else { bounds };
    let hub = if mover.one_way { vec2(body.size().x / 2.0, 0.26) } else { body.size() / 2.0 + vec2(0.0, 0.03) };
    track(canvas, mover, hub);
    if !mover.one_way {
        canvas.sprites.shadow_box(bounds);
    }
    if !body.overlaps(canvas.view) {
        return;
    }
    let sheet = canvas.wardrobe.sheet(if mover.one_way { "things/mover-one-way.png" } else { "things/mover.png" });
    let columns = slices(body, canvas.view, 0);
    let rows = if mover.one_way { vec![([body.min.y, body.max.y], [0.0, 1.0])] } else { slices(body, canvas.view, 1) };
    for (down, share_down) in rows {
        for (across, share_across) in &columns {
            let rect = |x: &[f32; 2], y: [f32; 2]| Rect { min: vec2(x[0], y[0]), max: vec2(x[1], y[1]) };
            canvas.quad(sheet.part(rect(share_across, share_down), rect(across, down).corners()));
        }
    }
    let side = if mover.one_way { 0.4 } else { (0.2 + 0.45 * body.size().min_element()).min(1.5) };
    let wheel = turned(body.min + hub, Vec2::splat(side), body.min.element_sum() * 1.5 / side);
    let wheel = canvas.picture("things/mover-wheel.png", wheel);
    canvas.quad(wheel);
}

/// The visible stretches of one axis, each with its share of the picture: the borders of half a
/// tile, and between them the repeats of the middle.
fn slices(body: Rect, view: View, axis: usize) -> Vec<([f32; 2], [f32; 2])> {
    let (start, end) = (body.min[axis] + 0.5, body.max[axis] - 0.5);
    let step = (view.size()[axis] / MOST_REPEATS).floor().max(1.0);
    let first = ((view.min[axis] - start) / step).floor().max(0.0) as u32;
    let starts = (first..).map(|index| start + index as f32 * step);
    let middle = starts.take_while(|&from| from < end.min(view.max[axis]) - 0.01);
    let middle = middle.map(|from| ([from, (from + step).min(end)], [0.25, 0.75]));
    middle.chain([([body.min[axis], start], [0.0, 0.25]), ([end, body.max[axis]], [0.75, 1.0])]).collect()
}

/// Where the point `hub` of a mover lies at each stop, and at the first again if its path is a loop.
pub(super) fn stops(mover: &Mover, hub: Vec2) -> impl Iterator<Item = Vec2> {
    let closing = (mover.looping && mover.path.len() > 1).then_some(&mover.at);
    [&mover.at].into_iter().chain(&mover.path).chain(closing).map(move |&cell| corner(cell) + hub)
}

fn track(canvas: &mut Canvas, mover: &Mover, hub: Vec2) {
    if mover.path.is_empty() {
        return;
    }
    let faint = |quad| Quad { tint: glam::Vec4::ONE.with_w(0.6), depth: Depth::Behind, ..quad };
    let stops = || stops(mover, hub);
    let rail = canvas.wardrobe.sheet("things/track.png");
    let (centre, radius) = (canvas.view.centre(), canvas.view.size().length() / 2.0 + 1.0);
    for (from, to) in stops().zip(stops().skip(1)) {
        let (along, length) = (to - from).normalize_and_length();
        let nearest = (centre - from).dot(along);
        if length == 0.0 || centre.distance(from + along * nearest.clamp(0.0, length)) > radius {
            continue;
        }
        let repeats = (length / (radius / MOST_REPEATS).floor().max(1.0)).round().max(1.0);
        let step = length / repeats;
        let [first, last] = [nearest - radius, nearest + radius].map(|reach| (reach / step).clamp(0.0, repeats));
        for index in first as u32..last.ceil() as u32 {
            let middle = from + along * step * (index as f32 + 0.5);
            canvas.quad(faint(rail.whole(turned(middle, vec2(step, 0.2), along.to_angle()))));
        }
    }
    let knob = canvas.wardrobe.sheet("things/track-stop.png");
    for stop in stops() {
        canvas.quad(Quad { depth: Depth::Behind, ..knob.whole(turned(stop, Vec2::splat(0.42), 0.0)) });
    }
}
