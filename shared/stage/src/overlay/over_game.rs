//! Drawing the overlay's shapes over a running game, with their legend.

use glam::Vec2;
use ledge_render::{Align, Rect, View};

use super::{LEGEND, MARKS, Shape, around, colliders, machines, routes, states, wires};
use crate::{
    Play,
    canvas::{Canvas, ink},
};

/// The game's F3: every overlay, the camera's window, the legend and the frame time.
pub fn draw_over_game(canvas: &mut Canvas<'_>, play: &Play, view: View, frame_seconds: f32) {
    let (world, game) = (play.show.world(), play.show.game());
    let machines = wires(world, play.show.level(), game, view).into_iter().chain(machines::zones(
        &play.zones,
        play.camera.zone(),
        view,
    ));
    let window = Shape::Box { bounds: play.camera.window(&game.camera), colour: ink::TEXT, fill: 0.0 };
    let monsters = states(world.monsters_in(around(view)), |monster| world.patrol_span(monster.index))
        .into_iter()
        .chain(routes(world, view));
    for shape in colliders(world, view).into_iter().chain(machines).chain(monsters).chain([window]) {
        match shape {
            Shape::Box { bounds, colour, fill } => {
                let bounds = Rect { min: canvas.place(view, bounds.min), max: canvas.place(view, bounds.max) };
                canvas.fill(bounds, 0.0, colour.with_w(fill));
                canvas.outline(bounds, 0.0, 1.5, colour);
            }
            Shape::Path { points, colour } => {
                points.windows(2).for_each(|ends| {
                    canvas.line(canvas.place(view, ends[0]), canvas.place(view, ends[1]), 2.5, colour)
                });
            }
            Shape::Label { at, text, colour } => {
                canvas.text(text, canvas.place(view, at) - Vec2::Y * 10.0, 18.0, colour, Align::Centre)
            }
        }
    }
    draw_legend(canvas, world.tick(), frame_seconds);
}

fn draw_legend(canvas: &mut Canvas<'_>, tick: u64, frame_seconds: f32) {
    let keys =
        LEGEND.iter().map(|(_, name, colour)| (*name, *colour)).chain(MARKS).chain([("Camera window", ink::TEXT)]);
    let card = Rect::new(
        Vec2::new(canvas.size.x - 234.0, 124.0),
        Vec2::new(210.0, 66.0 + 22.0 * (LEGEND.len() + MARKS.len() + 1) as f32),
    );
    canvas.card(card, 10.0, ink::FAINT);
    let timing = format!("{:.1} ms, {:.0} fps", frame_seconds * 1000.0, frame_seconds.recip());
    canvas.text(&timing, card.min + Vec2::new(14.0, 20.0), 18.0, ink::TEXT, Align::Left);
    canvas.text(&format!("Tick {tick}"), card.min + Vec2::new(14.0, 42.0), 16.0, ink::QUIET, Align::Left);
    for (index, (name, colour)) in keys.enumerate() {
        let at = card.min + Vec2::new(20.0, 70.0 + 22.0 * index as f32);
        canvas.outline(Rect::around(at, Vec2::splat(12.0)), 2.0, 2.0, colour);
        canvas.text(name, at + Vec2::X * 16.0, 16.0, ink::TEXT, Align::Left);
    }
}
