//! The handle by which the stand-in player is dragged about.

use egui::{Align2, Area, CursorIcon, Id, Order, Rect, Sense, StrokeKind, Vec2, vec2};
use ledge_format::Point;
use ledge_sim::Vector;

use super::{Subject, point};
use crate::{
    canvas::Pen,
    session::Editor,
    ui::{theme, widgets},
};

/// However far out the view is, the handle is this large, in points.
const LEAST_HANDLE: f32 = 22.0;

impl Editor {
    /// Puts a stand-in at the pointer, or in the middle of the view, or takes it away.
    pub(crate) fn toggle_stand_in(&mut self) {
        let feet = self.pointed_feet().unwrap_or(self.feet_in_view());
        match self.preview().subject() {
            Subject::StandIn(_) => self.preview().dismiss(),
            _ => self.preview().place_stand_in(feet),
        }
    }
}

pub fn show(pen: &Pen, editor: &mut Editor) {
    let (ctx, is_busy) = (editor.ctx.clone(), editor.toolbox.is_busy() || editor.playing.is_some());
    let tab = editor.tab_mut();
    let (Subject::StandIn(last_put), Some(world), false) = (tab.preview.subject(), tab.preview.shown(), is_busy) else {
        return;
    };
    let (player, body) = (world.player().filter(|player| player.alive), tab.document.game().player.body);
    let feet = point(player.map_or(*last_put, |player| player.body.feet));
    let size = (vec2(pen.length(body.x), pen.length(body.y)) + Vec2::splat(10.0)).max(Vec2::splat(LEAST_HANDLE));
    let handle = Rect::from_center_size(pen.at(Point::new(feet.x, feet.y - body.y / 2.0)), size);
    let near = world.monsters_in(ledge_stage::overlay::around(pen.camera.view()));
    let (words, colour) = match (player, near.filter(|monster| world.sees_player(monster.index)).count()) {
        (None, _) => ("stand-in".into(), theme::QUIET),
        (Some(player), _) if player.hidden => ("hidden".into(), theme::GOOD),
        (_, 0) => ("unseen".into(), theme::GOOD),
        (_, count) => (format!("seen by {count}"), theme::ERROR),
    };
    pen.painter.rect_stroke(handle, theme::RADIUS, (1.5, colour), StrokeKind::Inside);
    pen.label(handle.center_bottom() + vec2(0.0, 3.0), Align2::CENTER_TOP, &words, colour);

    // As a layer of its own it takes the pointer from the tools, whichever is in hand.
    let canvas = pen.camera.screen();
    let handle = Rect::from_center_size(canvas.clamp(handle.center()), size).intersect(canvas);
    let area =
        Area::new(Id::unique("stand-in")).order(Order::Middle).fixed_pos(handle.min).constrain(false).fade_in(false);
    let grip = area.show(&ctx, |ui| widgets::name(ui.allocate_response(handle.size(), Sense::DRAG), "Stand-in")).inner;
    let grip = grip.on_hover_cursor(CursorIcon::Grab);
    let held_at = grip.interact_pointer_pos().filter(|_| grip.dragged());
    tab.preview.hold_stand_in(held_at.is_some());
    if let Some(at) = held_at.map(|at| pen.camera.level_from_screen(canvas.clamp(at))) {
        let feet = Vector::from_f64(at.x, (at.y + body.y / 2.0).min(tab.document.level().size().height.into()));
        ctx.set_cursor_icon(CursorIcon::Grabbing);
        if *tab.preview.subject() != Subject::StandIn(feet) {
            tab.preview.place_stand_in(feet);
            ctx.request_repaint();
        }
    }
    if grip.drag_stopped() {
        ctx.request_repaint();
    }
}
