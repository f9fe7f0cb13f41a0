//! Lights: a lantern on a chain where there is a ceiling to hang it from, and elsewhere a wisp.

use glam::vec2;
use ledge_format::{Shape, entity};

use super::{
    canvas::Canvas,
    figure::{Action, Placement},
    flipbook::Moment,
    index::corner,
    things::{State, fixture},
};
use crate::{Depth, Light, Quad, Rect, rgba};

/// How many cells of air a chain crosses at most.
pub(super) const LONGEST_CHAIN: i32 = 5;
/// How long a light takes to come on or go out.
const FADE_SECONDS: f32 = 0.25;

/// `seed` keeps neighbours from flickering in step.
pub(super) fn draw(canvas: &mut Canvas, light: &entity::Light, seed: u32, state: State) {
    let (centre, offset) = (corner(light.at) + 0.5, (seed % 1000) as f32 / 1000.0);
    let unrest =
        0.5 * canvas.wave(0.9, offset) + 0.3 * canvas.wave(0.24, offset * 3.0) + 0.2 * canvas.wave(0.15, offset * 7.0);
    let done = state.stirred.map_or(1.0, |age| (age / FADE_SECONDS).min(1.0));
    let lit = if state.dark { 1.0 - done } else { done };
    let strength = lit * light.intensity as f32 * (1.0 - light.flicker as f32 * 0.3 * (1.0 + unrest));
    let (colour, radius) = (rgba(light.colour), light.radius as f32);
    if lit > 0.0 {
        canvas.sprites.light(Light { at: centre, radius, colour: colour.truncate() * strength, casts_shadows: true });
    }

    if let Some(book) = canvas.wardrobe.flipbooks.get("entity/Light") {
        let place = Placement { glow: lit, depth: Depth::Behind, ..Placement::at(centre) };
        return canvas.frame(
            &book,
            if state.dark { Action::Off } else { Action::Idle },
            Moment::Seconds(canvas.seconds + offset * 9.0),
            &place,
        );
    }
    let headroom = headroom(canvas, light);
    if let Some(cells) = headroom {
        // From a little inside the rock down to the lantern's ring.
        let size = vec2(0.25, (cells as f32 + 0.4) / (cells + 1) as f32);
        for length in 1..=cells + 1 {
            let bounds = Rect::new(centre - vec2(size.x / 2.0, 0.3 + size.y * length as f32), size);
            let chain = canvas.picture("things/chain.png", bounds.corners());
            canvas.quad(Quad { depth: Depth::Behind, ..chain });
        }
    }
    if canvas.view.grown(1.5).contains(centre) {
        let shine = (colour * (0.15 + 0.25 * lit + 0.6 * strength.min(1.0))).with_w(1.0);
        let (name, seconds) = (if headroom.is_some() { "lamp" } else { "wisp" }, canvas.seconds + offset * 9.0);
        fixture(canvas, name, Action::Idle, seconds, Placement { shine, ..Placement::at(centre) });
    }
}

/// The cells between it and the ceiling, if one is near. Outside any level it is shown as a lantern.
fn headroom(canvas: &Canvas, light: &entity::Light) -> Option<i32> {
    let Some((level, game)) = canvas.surroundings else { return Some(0) };
    let materials = game.all_materials();
    let shape = |cell| Some(materials.get(level.terrain.get(cell)?)?.shape);
    (0..=LONGEST_CHAIN).find(|cells| shape(light.at.offset(0, -1 - cells)) == Some(Shape::Full))
}
