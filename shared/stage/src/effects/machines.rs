//! What the optional moves, machines, projectiles and ground that gives way look like.

use glam::{Vec2, Vec4, vec2};
use ledge_render::{
    actors::{point, side_of},
    hex,
};
use ledge_sim::{Event, EventKind, ThingKind, Who, World};

use super::{
    own::OwnEffects,
    particle::{Pool, Spray, Style},
    reactions::{kick_up_dust, size_of, sparkle},
    styles::{self, PAIN, SPIRIT, STARLIGHT},
};

const BREEZE: Vec4 = hex(0xc8ecff);
const RUBBLE: Vec4 = hex(0x9a94c8);
const HEALTH: Vec4 = hex(0xff96d0);
const LAMP_OFF: Vec4 = hex(0xffa040);

/// Returns how hard it shakes the view.
pub(super) fn react(pool: &mut Pool, world: &World, event: &Event) -> f32 {
    use EventKind as E;
    let (at, body) = (point(event.at), size_of(world, Who::Player));
    let mut shake = 0.0;
    match event.kind {
        E::AirJumped => {
            pool.place(Style { flatness: 0.3, ..styles::ring(1.9, BREEZE) }, at);
            pool.spray(styles::dust(0.4), at, Spray::towards(4, vec2(0.0, 3.5), 0.3));
        }
        E::WallJumped { wall } => {
            let contact = at + vec2(side_of(wall) * body.x / 2.0, -body.y / 3.0);
            for way in [-1.0, 1.0] {
                pool.spray(styles::dust(0.45), contact, Spray::towards(2, vec2(-side_of(wall), way * 3.5), 0.05));
            }
        }
        E::Dashed => {
            pool.place(Style { flatness: 2.6, ..styles::ring(0.8, BREEZE) }, at - vec2(0.0, body.y / 2.0));
            shake = 0.25;
        }
        E::Stomped { .. } => {
            pool.place(Style { flatness: 0.35, ..styles::ring(2.2, STARLIGHT) }, at);
            kick_up_dust(pool, at, 3, 5.0);
            shake = 0.35;
        }
        E::Crumbling { .. } => {
            pool.spray(pebble(0.16), at + vec2(0.0, 0.5), Spray::towards(3, Vec2::Y, 0.2).within(vec2(0.8, 0.0)))
        }
        E::Crumbled { .. } => {
            pool.spray(pebble(0.4), at, Spray::towards(7, vec2(0.0, 2.5), 0.4).within(Vec2::splat(0.8)));
            pool.spray(styles::dust(0.7), at, Spray::around(3, 1.5).within(Vec2::splat(0.6)));
        }
        E::Broke { .. } => {
            pool.spray(pebble(0.42), at, Spray::towards(10, vec2(0.0, -8.0), 0.7).within(Vec2::splat(0.7)));
            pool.spray(styles::dust(0.9), at, Spray::around(5, 3.5));
            shake = 0.4;
        }
        E::Regrew { .. } => pool.spray(styles::twinkle(BREEZE), at, Spray::around(4, 1.0).within(Vec2::ONE)),
        E::Shot { .. } => pool.place(styles::glow(1.5, PAIN), at),
        E::ProjectileEnded { .. } => {
            pool.place(styles::impact(0.8, PAIN), at);
            pool.spray(styles::spark(PAIN), at, Spray::around(5, 6.0));
        }
        E::Released { monster } => {
            let middle = at - vec2(0.0, size_of(world, Who::Monster(monster)).y / 2.0);
            pool.spray(styles::smoke(0.9), middle, Spray::around(6, 3.5));
            pool.place(styles::ring(2.2, PAIN), middle);
            pool.flare(middle, 3.5, PAIN, 0.35);
        }
        E::Switched { thing, on } => switched(pool, world, thing, at, on),
        E::DoorClosed { .. } => {
            pool.spray(styles::dust(0.6), at, Spray::around(6, 3.0));
            shake = 0.3;
        }
        E::Healed { .. } => {
            sparkle(pool, at, HEALTH, 1.2);
            pool.spray(styles::ember(HEALTH), at, Spray::towards(10, vec2(0.0, -5.0), 0.15).within(Vec2::splat(0.7)));
        }
        _ => {}
    }
    shake
}

fn pebble(side: f32) -> Style {
    Style { sides: [side, side * 0.6], ..styles::shard(RUBBLE) }
}

fn switched(pool: &mut Pool, world: &World, source: usize, at: Vec2, on: bool) {
    let colour = if on { SPIRIT } else { LAMP_OFF };
    match world.thing(source).map(|thing| thing.kind) {
        // Players are not to know where it is.
        Some(ThingKind::Trigger) | None => {}
        Some(ThingKind::Plate) if on => pool.place(Style { flatness: 0.25, ..styles::ring(1.8, colour) }, at),
        Some(ThingKind::Plate) => {}
        Some(_) => {
            pool.place(styles::ring(1.6, colour), at);
            pool.spray(styles::spark(colour), at, Spray::towards(5, vec2(0.0, -7.0), 0.35));
        }
    }
}

/// The dust of a slide down a wall, the wake of a dash and the embers of projectiles.
pub(super) fn trail(pool: &mut Pool, own: &mut OwnEffects, world: &World, is_seen: impl Fn(Vec2) -> bool) {
    if let Some(player) = world.player().filter(|player| player.alive && is_seen(point(player.body.feet))) {
        let (centre, size) = (point(player.body.bounds.centre()), point(player.body.bounds.size()));
        if let Some(wall) = player.wall.filter(|_| world.tick().is_multiple_of(4)) {
            let hand = centre + vec2(side_of(wall) * size.x / 2.0, -size.y / 4.0);
            if !own.trail("effect/wall-slide", world, hand, world.tick().is_multiple_of(8)) {
                pool.spray(styles::dust(0.3), hand, Spray::towards(1, vec2(-side_of(wall) * 0.6, -0.8), 0.1));
            }
        }
        if player.dashing && !own.trail("effect/dash-trail", world, centre, world.tick().is_multiple_of(3)) {
            let wake =
                Style { gravity: 0.0, seconds: 0.22, sides: [1.1, 0.4], flatness: 0.35, ..styles::spark(BREEZE) };
            let drift = point(player.body.velocity) * 6.0;
            pool.spray(wake, centre - drift / 6.0, Spray::towards(2, drift, 0.0).within(size));
        }
    }
    let shots = world.projectiles().map(|shot| point(shot.centre));
    for at in shots.filter(|at| world.tick().is_multiple_of(3) && is_seen(*at)) {
        if !own.trail("effect/shot-trail", world, at, true) {
            pool.spray(Style { seconds: 0.3, ..styles::ember(PAIN) }, at, Spray::around(1, 1.0));
        }
    }
}
