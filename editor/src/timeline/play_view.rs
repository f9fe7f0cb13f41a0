//! What the canvas shows while a playtest runs on it.

use std::time::Duration;

use egui::{Align2, Area, CursorIcon, Id, Order, Rect, Sense, StrokeKind, Ui, emath::GuiRounding, vec2};
use glam::Vec2;
use ledge_format::{Game, Point};
use ledge_render::{Font, Options, Projection, Sprites};
use ledge_stage::{Flow, canvas::Canvas, overlay};

use crate::{
    canvas::{Pen, gpu::Scene},
    session::Editor,
    ui::{theme, widgets},
};

/// Gamepads send the window no events, so while time stands still they are asked this often.
const GAMEPAD_INTERVAL: Duration = Duration::from_millis(50);

/// Where in `room` a game's picture goes, on whole pixels of the screen.
pub fn project(ctx: &egui::Context, game: &Game, room: Rect) -> (Rect, Projection) {
    let scale = ctx.pixels_per_point();
    let (room, points) = (room.round_to_pixels(scale), |pixels: Vec2| vec2(pixels.x, pixels.y) / scale);
    let projection = Projection::of(game, (Vec2::new(room.width(), room.height()) * scale).round());
    (Rect::from_min_size(room.min + points(projection.viewport.min), points(projection.viewport.size())), projection)
}

/// Moves the playtest on. While its time passes, this fills `canvas` as the runtime fills its window, and returns true.
pub fn show(ui: &mut Ui, editor: &mut Editor, canvas: Rect) -> bool {
    let ctx = ui.ctx().clone();
    editor.advance_play(ctx.time());
    let (assets, shows_colliders) = (editor.game().assets.clone(), editor.settings.view.colliders);
    let Some(playing) = &mut editor.playing else { return false };
    if !playing.is_at_rest() {
        ctx.request_repaint();
    } else if playing.gamepads.is_any_plugged_in() {
        ctx.request_repaint_after(GAMEPAD_INTERVAL);
    }
    if playing.play.flow() == Flow::Held {
        return false;
    }

    let (game, play) = (playing.play.show.game().clone(), &mut playing.play);
    let (rect, Projection { viewport, picture }) = project(&ctx, &game, canvas);
    let pixels = viewport.size();
    let mut sprites = Sprites::default();
    let view = play.draw(pixels, &mut sprites);
    let zoom = rect.width() / view.size().x;
    if shows_colliders {
        let mut glass = Canvas::new(&mut sprites.glass, &playing.font, pixels);
        overlay::draw_over_game(&mut glass, play, view, ctx.input(|input| input.stable_dt));
    }
    let font = Font::of(&assets, &game.look);
    let mut screen = Canvas::of_game(&mut sprites.screen, &font, picture, &game.look);
    play.hud.draw(&mut screen, &mut play.show, view, |text| playing.options.bindings.fill_in(text, playing.device));
    play.draw_veil(pixels, 0.0, &playing.font, &mut sprites);
    let level = play.show.level().clone();
    let options = Options { quality: playing.options.quality(), ..Options::default() };
    ui.painter()
        .add(Scene { level, game, assets, view, time: play.time(), options, sprites }.into_shape(ui.ctx(), rect));

    // The editor's view follows, so that the level stays where it is when time stops.
    let camera = &mut editor.tab_mut().camera;
    camera.zoom_by(f64::from(zoom) / camera.zoom(), None);
    camera.look_at(Point::new(view.centre().x.into(), view.centre().y.into()));
    camera.pan(canvas.center() - camera.screen().center());
    // It keeps the tools off a level that moves under the pointer.
    let shield = Area::new(Id::unique("playing")).order(Order::Middle).fixed_pos(canvas.min).constrain(false);
    let shield = shield
        .show(&ctx, |ui| widgets::name(ui.allocate_response(canvas.size(), Sense::CLICK), "Playtest on the canvas"));
    if shield.inner.on_hover_cursor(CursorIcon::Default).clicked() {
        editor.hold_playing();
    }
    true
}

/// Says that the canvas shows a playtest in which time stands still.
pub fn mark_held(pen: &Pen, editor: &Editor) {
    if editor.playing.is_some() {
        let canvas = pen.camera.screen();
        pen.painter.rect_stroke(canvas, 0, (2.0, theme::PATH), StrokeKind::Inside);
        pen.label(
            canvas.center_top() + vec2(0.0, 10.0),
            Align2::CENTER_TOP,
            "Time stands still. Move to go on",
            theme::PATH,
        );
    }
}
