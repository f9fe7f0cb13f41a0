//! Draws plates, timers, projectiles, and the entities of a game's own types.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, vec2};
use ledge_format::entity::{CustomType, Effect};
use ledge_sim::{ProjectileView, World};

use super::{
    bodies::DANGER,
    bodies::own_mark,
    canvas::{Canvas, Speck, turned},
    figure::{Action, Placement},
    flipbook::Moment,
    outfits, point,
    things::{State, fixture},
};
use crate::{Depth, Quad, Rect, hex};

const OFF: Vec4 = hex(0xffa848);
const ON: Vec4 = hex(0x60ffd0);
const TIMER_DOTS: u8 = 12;

pub(super) fn plate(canvas: &mut Canvas, bounds: Rect, state: State) {
    let (action, shown) =
        (if state.active { Action::Active } else { Action::Idle }, bounds.intersection(canvas.view.grown(1.0)));
    for column in shown.min.x.floor() as i32..shown.max.x.ceil() as i32 {
        fixture(canvas, "plate", action, canvas.seconds, Placement::at(vec2(column as f32 + 0.5, bounds.max.y)));
    }
    let (colour, strength) = if state.active { (ON, 0.6) } else { (OFF, 0.3) };
    canvas.gleam(bounds.point_at(vec2(0.5, 0.8)), 1.5 + bounds.size().x.min(8.0) / 2.0, colour, strength);
}

/// A ring of dots that go out as a source's time runs down, or the game's own frames, stretched over that time.
pub(super) fn timer(canvas: &mut Canvas, bounds: Rect, left: f32) {
    let centre = bounds.point_at(vec2(0.5, 0.0)) - vec2(0.0, 0.5);
    if own_mark(canvas, "mark/timer", centre, Moment::Share(1.0 - left), 1.0) {
        return;
    }
    for dot in 0..TIMER_DOTS {
        let share = f32::from(dot) / f32::from(TIMER_DOTS);
        let at = centre + Vec2::from_angle(share * TAU).rotate(Vec2::NEG_Y) * 0.3;
        let colour = if left < 0.25 { OFF } else { ON };
        canvas.speck(Speck::Disc, at, 0.15, colour.with_w(if share < left { 1.0 } else { 0.12 }));
    }
}

/// The picture by which a palette offers an area that players never see.
pub(super) fn emblem(canvas: &mut Canvas, picture: &str, bounds: Rect) {
    if canvas.surroundings.is_none() {
        let quad = canvas.picture(picture, turned(bounds.min + 0.5, Vec2::ONE, 0.0));
        canvas.quad(Quad { glow: 1.0, ..quad });
    }
}

pub(super) fn custom(canvas: &mut Canvas, declared: Option<&CustomType>, bounds: Rect, state: State) {
    let (effect, icon) =
        declared.map_or((Effect::Nothing, None), |declared| (declared.effect, declared.icon.as_deref()));
    let (mut centre, mut size, mut tint) = (bounds.centre(), bounds.size(), Vec4::ONE);
    let wobble = state.stirred.map_or(0.0, |age| (age * 26.0).cos() * (-age * 8.0).exp() * 0.22);
    let token = match effect {
        _ if declared.is_some_and(|declared| declared.unseen) => return,
        Effect::Nothing => "things/custom.png",
        Effect::Hurt => "things/custom-hurt.png",
        Effect::Collect | Effect::Heal if state.active => return,
        Effect::Collect | Effect::Heal => {
            centre.y += canvas.wave(2.4, -bounds.min.x * 0.11) * 0.06;
            if effect == Effect::Heal { "things/custom-heal.png" } else { "things/custom-collect.png" }
        }
        Effect::Bounce => {
            size *= vec2(1.0 + wobble, 1.0 - wobble);
            "things/custom-bounce.png"
        }
        Effect::Signal => {
            let colour = if state.active { ON } else { OFF };
            size *= 1.0 - wobble;
            tint = if icon.is_some() { tint } else { colour };
            canvas.gleam(
                centre,
                2.0 + size.max_element().min(4.0) / 2.0,
                colour,
                if state.active { 0.7 } else { 0.25 },
            );
            "things/custom-signal.png"
        }
    };
    let quad = canvas.wardrobe.sheet(icon.unwrap_or(token)).artwork(turned(centre, size, 0.0), canvas.seconds);
    canvas.quad(Quad { tint, ..quad });
}

pub(super) fn projectile(canvas: &mut Canvas, world: &World, shot: &ProjectileView, alpha: f32) {
    let velocity = point(shot.velocity);
    let centre = point(shot.centre) - velocity * (1.0 - alpha);
    let kind = world.monster(shot.monster).map(|monster| monster.kind);
    if let Some(book) = kind.and_then(|kind| canvas.wardrobe.flipbooks.variant("projectile", kind)) {
        return outfits::missile(canvas, &book, centre, velocity);
    }
    // The picture's ball is a little smaller than the picture is high.
    let (across, heading) = (point(shot.bounds.size()).y * 1.3, velocity.normalize_or(Vec2::X));
    let dart = turned(centre - heading * across / 2.0, vec2(across * 2.0, across), heading.to_angle());
    let dart = canvas.picture("things/projectile.png", dart);
    canvas.quad(Quad { glow: 1.0, depth: Depth::Front, ..dart });
    canvas.speck(Speck::Glow, centre, across * 2.2, DANGER.with_w(0.5));
    canvas.gleam(centre, 2.0 + across, DANGER, 0.7);
}
