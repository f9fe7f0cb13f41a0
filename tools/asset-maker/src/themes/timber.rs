//! What was built: one-way platforms and ladders, of wood in the cave and of iron among the embers.

use glam::{Vec2, vec2};

use super::{Chance, Palette, palette::shade};
use crate::paint::{Brush, Painting, Shape, shape, smoothstep};

fn beam(painting: &mut Painting, palette: &Palette, body: &Shape, tone: f32) {
    let brush = Brush::flat(shade(&palette.timber, tone)).bevel(3.0).modelled(0.35).glow(0.25);
    painting.fill(body, brush.outline(1.6, palette.ink));
}

fn nail(painting: &mut Painting, palette: &Palette, at: Vec2) {
    painting.fill(&shape::circle(at, 1.6), Brush::flat(palette.timber[0].lerp(palette.ink, 0.4)).bevel(1.0));
}

/// The cell spans 4 to 68 across, with its top at 4.
pub fn plank(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    for x in [20.0, 52.0] {
        beam(painting, palette, &shape::rectangle(vec2(x - 5.0, 12.0), vec2(x + 5.0, 25.0), 4.0), 0.18);
    }
    let (body, tone) = (shape::rectangle(vec2(4.0, 3.5), vec2(68.0, 18.0), 3.0), chance.within(0.42..0.56));
    beam(painting, palette, &body, tone);
    for y in [10.5, 14.0].into_iter().filter(|_| !palette.volcanic) {
        let start = chance.within(10.0..36.0);
        let grain = [0.0, 12.0, 26.0].map(|along| vec2(start + along, y + chance.about(0.8)));
        painting.fill(&shape::taper(&grain, 1.5, 0.3), Brush::flat(palette.timber[0].with_w(0.55)).within(&body));
    }
    painting.fill(&body, Brush::with(|at| palette.timber[2].with_w(1.0 - smoothstep(5.5, 8.0, at.y))).glow(0.7));
    for x in [10.0, 62.0] {
        nail(painting, palette, vec2(x, 12.0));
    }
}

/// A block that caps a free end.
pub fn plank_end(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let body = shape::rectangle(vec2(5.0, 5.0), vec2(17.0, chance.within(28.0..33.0)), 4.0);
    beam(painting, palette, &body, 0.5);
    painting.fill(&body, Brush::with(|at| palette.timber[2].with_w(1.0 - smoothstep(8.0, 11.0, at.y))).glow(0.7));
    nail(painting, palette, vec2(11.0, 17.0));
}

/// A strut from a wall on the left, which is at 8.
pub fn bracket(painting: &mut Painting, palette: &Palette, _: &mut Chance) {
    beam(painting, palette, &shape::curve(&[vec2(5.0, 49.0), vec2(22.0, 25.0), vec2(46.0, 10.0)]).stroked(7.0), 0.22);
}

const RAILS: [f32; 2] = [12.0, 52.0];

pub fn ladder(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    for y in [10.7, 32.0, 53.3] {
        let tilt = if palette.volcanic { 0.0 } else { chance.about(1.1) };
        beam(painting, palette, &shape::curve(&[vec2(12.0, y - tilt), vec2(52.0, y + tilt)]).stroked(5.5), 0.66);
    }
    for x in RAILS {
        beam(painting, palette, &shape::rectangle(vec2(x - 3.5, -12.0), vec2(x + 3.5, 76.0), 0.0), 0.45);
        [10.7, 32.0, 53.3].into_iter().for_each(|y| nail(painting, palette, vec2(x, y)));
    }
}

/// The step that can be stood on, at 12.
pub fn ladder_top(painting: &mut Painting, palette: &Palette, _: &mut Chance) {
    beam(painting, palette, &shape::rectangle(vec2(3.0, 11.5), vec2(61.0, 18.5), 3.0), 0.85);
    for x in RAILS {
        beam(painting, palette, &shape::rectangle(vec2(x - 4.5, 4.0), vec2(x + 4.5, 21.0), 4.0), 0.6);
    }
}
