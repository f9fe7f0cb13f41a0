//! Draws any one entity where it stands, in the state that the world gives it.

use std::sync::Arc;

use glam::{Vec2, Vec4, vec2};
use ledge_format::{
    Game, Pair,
    entity::{self, View},
};

use super::{
    canvas::{Canvas, Speck, turned},
    doors,
    figure::{Action, Placement},
    flipbook::{Flipbook, Moment},
    index::Placed,
    lamps, machines,
    motion::side_of,
    movers, outfits,
    wardrobe::scramble,
};
use crate::{Blend, Depth, Quad, Rect, Triangle, hex, layers::prop_corners, rgba};

/// What the world says of an entity.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    /// Taken, open, lit or being read.
    pub active: bool,
    /// Seconds since an event set it off, if that was a moment ago.
    pub stirred: Option<f32>,
    /// Where a mover has got to, or where a thing sits on a slope.
    pub moved_to: Option<Rect>,
    /// Whether the world has a body for this start or monster, which is drawn in its stead.
    pub embodied: bool,
    /// Whether wires lead to it.
    pub wired: bool,
    /// Whether its wires have put a light out.
    pub dark: bool,
    /// From 1 to 0, while a source's time runs out.
    pub time_left: Option<f32>,
}

/// From back to front. Like things follow one another, which lets the renderer draw them together.
pub(super) fn rank(view: &View) -> u8 {
    match view {
        View::Prop(_) | View::Entrance(_) | View::Trigger(_) | View::CameraZone(_) => 0,
        View::Exit(_) | View::Spawner(_) => 1,
        View::Light(_) => 2,
        View::Sign(_) => 3,
        View::Checkpoint(_) => 4,
        View::Spring(_) | View::Switch(_) | View::Plate(_) => 5,
        View::Door(_) => 6,
        View::Mover(_) => 7,
        View::Custom | View::Unknown => 8,
        View::Crystal(_) => 9,
        View::Key(_) => 10,
        View::Monster(_) => 11,
        View::Start(_) => 12,
    }
}

fn feet(bounds: Rect) -> Vec2 {
    bounds.point_at(vec2(0.5, 1.0))
}

pub(super) fn draw(canvas: &mut Canvas, placed: &Placed, state: State, game: &Game) {
    let bounds = state.moved_to.unwrap_or(placed.bounds);
    let standing = |canvas: &mut Canvas, name| {
        // A thing that has just come on overshoots its size for a moment.
        let pop = state.stirred.map_or(0.0, |age| (age * 22.0).sin() * (-age * 7.0).exp() * 0.12);
        let action = if state.active { Action::Active } else { Action::Idle };
        let place = Placement { scale: vec2(1.0 - pop, 1.0 + pop), ..Placement::at(feet(bounds)) };
        fixture(canvas, name, action, canvas.seconds + bounds.min.x * 0.37, place);
    };
    let is_dressed = outfits::draw(canvas, placed, state, game);
    state.time_left.filter(|left| *left < 1.0).into_iter().for_each(|left| machines::timer(canvas, bounds, left));
    match &placed.view {
        View::Start(_) => {
            if !is_dressed {
                standing(canvas, "start");
            }
            if !state.embodied {
                let own = canvas.wardrobe.flipbooks.get("hero");
                character(canvas, ("hero", own), feet(bounds), game.player.body, 1.0);
            }
        }
        _ if is_dressed => {}
        View::Exit(_) => standing(canvas, "exit"),
        View::Checkpoint(_) => standing(canvas, "checkpoint"),
        View::Sign(_) => standing(canvas, "sign"),
        View::Spring(_) => match state.stirred {
            Some(age) => fixture(canvas, "spring", Action::Active, age, Placement::at(feet(bounds))),
            None => standing(canvas, "spring"),
        },
        View::Crystal(_) | View::Key(_) if state.active => {}
        View::Crystal(entity::Crystal { image: Some(image), .. }) => badge(canvas, image, bounds),
        View::Crystal(crystal) => self::crystal(canvas, bounds.centre(), crystal.at.x),
        View::Key(key) => self::key(canvas, bounds.centre(), &key.colour),
        View::Door(door) => doors::draw(canvas, bounds, &door.colour, state),
        View::Mover(mover) => movers::draw(canvas, mover, bounds),
        View::Light(light) => lamps::draw(canvas, light, scramble(placed.id.as_str()), state),
        View::Prop(prop) => self::prop(canvas, prop),
        View::Monster(monster) => match game.monsters.get(&monster.kind) {
            Some(_) if state.embodied => {}
            Some(kind) => {
                let figure = kind.figure.as_ref().unwrap_or(&monster.kind);
                let own = canvas.wardrobe.flipbooks.monster(&monster.kind, figure);
                let figure = canvas.wardrobe.monster_figure(figure, kind.movement);
                character(canvas, (figure, own), feet(bounds), kind.body, side_of(monster.facing));
            }
            None => character(canvas, ("stand-in", None), feet(bounds), Pair::new(0.9, 0.9), side_of(monster.facing)),
        },
        View::Custom => machines::custom(
            canvas,
            placed.role.strip_prefix("entity/").and_then(|name| game.entity_types.get(name)),
            bounds,
            state,
        ),
        View::Trigger(_) => machines::emblem(canvas, "things/trigger.png", bounds),
        View::CameraZone(_) => machines::emblem(canvas, "things/camera-zone.png", bounds),
        View::Entrance(_) => standing(canvas, "entrance"),
        View::Spawner(_) => standing(canvas, "spawner"),
        View::Switch(_) => standing(canvas, "switch"),
        View::Plate(_) => machines::plate(canvas, bounds, state),
        View::Unknown => badge(canvas, "things/unknown.png", bounds),
    }
}

fn badge(canvas: &mut Canvas, picture: &str, bounds: Rect) {
    let quad = canvas.wardrobe.sheet(picture).artwork(bounds.corners(), canvas.seconds);
    canvas.quad(quad);
}

pub(super) fn fixture(canvas: &mut Canvas, name: &str, action: Action, seconds: f32, place: Placement) {
    let Some(figure) = canvas.wardrobe.fixture(name) else {
        return badge(canvas, "things/unknown.png", Rect::new(place.feet - vec2(0.5, 1.0), Vec2::ONE));
    };
    let (tint, shine) = (canvas.faded(place.tint), canvas.faded(place.shine));
    let place = Placement { tint, shine, depth: Depth::Behind, ..place };
    figure.draw(&figure.pose(action, figure.pace(action, seconds, 0.0)), &place, canvas.sprites);
}

fn character(canvas: &mut Canvas, (name, own): (&str, Option<Arc<Flipbook>>), feet: Vec2, body: Pair, side: f32) {
    if let Some(book) = own {
        let place = Placement { scale: vec2(side, 1.0), ..Placement::at(feet) };
        return canvas.frame(&book, Action::Idle, Moment::Seconds(canvas.seconds), &place);
    }
    let Some(figure) = canvas.wardrobe.character(name) else { return };
    let (tint, scale) = (canvas.faded(Vec4::ONE), figure.fit(vec2(body.x as f32 * side, body.y as f32)));
    let pose = figure.pose(Action::Idle, figure.pace(Action::Idle, canvas.seconds, 0.0));
    figure.draw(&pose, &Placement { scale, tint, shine: tint, ..Placement::at(feet) }, canvas.sprites);
}

fn crystal(canvas: &mut Canvas, centre: Vec2, column: i32) {
    let offset = column.rem_euclid(64) as f32 * 0.11;
    let centre = centre + vec2(0.0, canvas.wave(2.4, -offset) * 0.06);
    canvas.gleam(centre, 2.0, hex(0x50d0ff), 0.4);
    if !canvas.view.grown(1.0).contains(centre) {
        return;
    }
    let opacity = Vec4::ONE.with_w(canvas.opacity);
    for (corners, colours) in canvas.wardrobe.crystal(column, canvas.seconds) {
        let (corners, colours) = (corners.map(|corner| centre + corner), colours.map(|colour| colour * opacity));
        canvas.sprites.triangle(Triangle { corners, colours, blend: Blend::Alpha, depth: Depth::Bodies });
    }
    let twinkle = canvas.wave(3.0, offset * 3.7 + centre.y.floor() * 0.23);
    if twinkle > 0.9 {
        canvas.speck(Speck::Twinkle, centre + vec2(-0.12, -0.2), (twinkle - 0.9) * 6.5, Vec4::ONE);
    }
}

fn key(canvas: &mut Canvas, centre: Vec2, colour: &str) {
    let look = canvas.wardrobe.key_look(colour);
    let centre = centre + vec2(0.0, canvas.wave(2.0, 0.0) * 0.07);
    canvas.gleam(centre, 2.6, look.colour, 0.5);
    canvas.speck(Speck::Glow, centre, 1.9, look.colour.with_w(0.3));
    canvas.quad(Quad {
        tint: look.tint,
        ..look.key.whole(turned(centre, Vec2::ONE, 0.3 + canvas.wave(3.0, 0.2) * 0.14))
    });
    for spark in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
        let orbit = vec2(canvas.wave(4.0, spark), canvas.wave(4.0, spark + 0.25)) * 0.52;
        canvas.speck(
            Speck::Twinkle,
            centre + orbit,
            0.18 + 0.1 * canvas.wave(1.0, spark),
            look.colour.lerp(Vec4::ONE, 0.5),
        );
    }
}

pub(super) fn prop(canvas: &mut Canvas, prop: &entity::Prop) {
    if prop.is_among_layers() {
        return;
    }
    let depth = if prop.front { Depth::Front } else { Depth::Behind };
    let picture = canvas.wardrobe.sheet(&prop.image).artwork(prop_corners(prop), canvas.seconds);
    canvas.quad(Quad { tint: rgba(prop.tint), depth, ..picture });
}
