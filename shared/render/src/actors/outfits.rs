//! Draws an entity with the game's own sprite, in place of the built-in picture.

use glam::{Vec2, vec2};
use ledge_format::{
    Entity, Game, Name,
    entity::{Effect, Mover, View},
    look::Action,
};

use super::{
    canvas::Canvas,
    figure::Placement,
    flipbook::{Flipbook, Moment, filled_axes, floats},
    index::Placed,
    movers,
    things::State,
};
use crate::Depth;

/// The key of an entity's sprite in the game's look.
pub fn role_of(entity: &Entity) -> Name {
    role(entity.type_name(), &entity.view())
}

pub(super) fn role(type_name: &str, view: &View) -> Name {
    match view {
        View::Key(key) => format!("entity/Key/{}", key.colour),
        View::Door(door) => format!("entity/Door/{}", door.colour),
        View::Mover(mover) if mover.one_way => "entity/Mover/one-way".into(),
        View::Exit(exit) if exit.entrance.is_some() => "entity/Exit/doorway".into(),
        View::Monster(monster) => format!("monster/{}", monster.kind),
        _ => format!("entity/{type_name}"),
    }
    .into()
}

/// Returns whether the game has a sprite for it. A light's own is drawn with its light, and a monster's as a character.
pub(super) fn draw(canvas: &mut Canvas, placed: &Placed, state: State, game: &Game) -> bool {
    if matches!(placed.view, View::Light(_) | View::Monster(_)) {
        return false;
    }
    let Some(book) = canvas.wardrobe.flipbooks.get(&placed.role) else { return false };
    let bounds = state.moved_to.unwrap_or(placed.bounds);
    let feet = bounds.point_at(vec2(0.5, if floats(&placed.role) { 0.5 } else { 1.0 }));
    let place = Placement { depth: Depth::Behind, ..Placement::at(feet) };
    let effect = placed.role.strip_prefix("entity/").and_then(|name| game.entity_types.get(name)).map(|own| own.effect);
    let is_pickup = matches!(placed.view, View::Crystal(_) | View::Key(_))
        || matches!(effect, Some(Effect::Collect | Effect::Heal));
    let bounces = matches!(placed.view, View::Spring(_)) || effect == Some(Effect::Bounce);
    let is_active = match book.own(Action::Active) {
        Some(strip) if bounces => state.stirred.is_some_and(|age| age < strip.seconds()),
        _ => state.active,
    };
    let (action, moment) = match book.own(Action::Active).filter(|_| is_active) {
        Some(strip) if strip.once || bounces => {
            (Action::Active, state.stirred.map_or(Moment::Share(1.0), Moment::Seconds))
        }
        Some(_) => (Action::Active, Moment::Seconds(canvas.seconds)),
        None => (Action::Idle, Moment::Seconds(canvas.seconds)),
    };
    let fill = |canvas: &mut Canvas, place: Placement| {
        let axes = filled_axes(&placed.role).unwrap_or_default();
        book.filling(action, moment, &place, (bounds, axes), canvas.view)
            .into_iter()
            .for_each(|quad| canvas.quad(quad));
    };
    match &placed.view {
        _ if is_pickup && state.active => {}
        _ if is_pickup => canvas.frame(&book, action, moment, &Placement::at(feet)),
        View::Door(_) if state.active && action == Action::Idle => {}
        View::Door(_) => {
            if !state.active {
                canvas.sprites.shadow_box(bounds);
            }
            fill(canvas, place);
        }
        View::Plate(_) => fill(canvas, place),
        View::Mover(mover) => {
            track(canvas, mover, bounds.size());
            if !mover.one_way {
                canvas.sprites.shadow_box(bounds);
            }
            // Only the top of a one-way mover is there at all, so that is where its frame hangs from.
            let height =
                book.strip(action).map_or(0.0, |strip| strip.source_at(moment).size().y) / book.pixels_per_tile;
            fill(canvas, Placement::at(feet.with_y(bounds.min.y + height)));
        }
        _ => canvas.frame(&book, action, moment, &place),
    }
    true
}

/// Repeats the sprite `track` along a mover's path, about a frame apart.
fn track(canvas: &mut Canvas, mover: &Mover, size: Vec2) {
    const MOST_IN_VIEW: f32 = 256.0;
    let Some(book) = canvas.wardrobe.flipbooks.get("track") else { return };
    let Some(frame) = book.strip(Action::Idle).map(|strip| strip.cells.frame_size().max_element() as f32) else {
        return;
    };
    let (middle, radius) = (canvas.view.centre(), canvas.view.size().length() / 2.0 + 1.0);
    let spacing = (frame / book.pixels_per_tile).max(2.0 * radius / MOST_IN_VIEW);
    let stops = || movers::stops(mover, size / 2.0);
    for (from, to) in stops().zip(stops().skip(1)) {
        let (along, length) = (to - from).normalize_and_length();
        let [first, last] =
            [-radius, radius].map(|reach| ((middle - from).dot(along) + reach).clamp(0.0, length) / spacing);
        for index in first as u32..=last as u32 {
            let place = Placement { depth: Depth::Behind, ..Placement::at(from + along * spacing * index as f32) };
            canvas.frame(&book, Action::Idle, Moment::Seconds(canvas.seconds), &place);
        }
    }
}

/// A spell or a projectile. Pixel art only faces the way that it flies, and anything else turns to it.
pub(super) fn missile(canvas: &mut Canvas, book: &Flipbook, centre: Vec2, velocity: Vec2) {
    let side = vec2(if velocity.x < 0.0 { -1.0 } else { 1.0 }, 1.0);
    let place = Placement { scale: side, depth: Depth::Front, ..Placement::at(centre) };
    let Some(mut quad) = book.quad(Action::Idle, Moment::Seconds(canvas.seconds), &place) else { return };
    if !book.keeps_to_grid() {
        let turn = (velocity * side.x).normalize_or(Vec2::X);
        quad.corners = quad.corners.map(|corner| centre + turn.rotate(corner - centre));
    }
    canvas.quad(quad);
}
