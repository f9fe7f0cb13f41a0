//! The track that time is dragged along, with what happens when.

use egui::{Align2, Color32, CursorIcon, Rect, Sense, Ui, WidgetInfo, pos2, vec2};
use ledge_sim::{Cause, EventKind, TICKS_PER_SECOND, Who};
use ledge_stage::hud::clock_time;

use super::{Preview, point};
use crate::{session::Tab, ui::theme};

pub const HEIGHT: f32 = 28.0;
/// The seconds between two numbers on the track are the first of these that leaves them room.
const MARK_SECONDS: [u64; 11] = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 7200];
const LEAST_MARK_GAP: f32 = 56.0;
/// How near a highlight the pointer must be to name it, in points.
const REACH: f32 = 5.0;

fn describe(kind: EventKind) -> (&'static str, Color32) {
    match kind {
        EventKind::Died { who: Who::Player, .. } => ("The player dies", theme::ERROR),
        EventKind::Died { cause: Cause::Fell, .. } => ("A monster falls out", theme::HEAT[1]),
        EventKind::Died { .. } => ("A monster dies", theme::HEAT[1]),
        EventKind::Hurt { .. } => ("The player is hurt", theme::WARNING),
        EventKind::Noticed { .. } => ("A monster notices", theme::SIGHT),
        EventKind::CrystalTaken { .. } => ("A crystal", theme::PATH),
        EventKind::KeyTaken { .. } => ("A key", theme::SELECTION),
        EventKind::CheckpointReached { .. } => ("A checkpoint", theme::TEXT),
        _ => ("The player wins", theme::GOOD),
    }
}

pub fn show(ui: &mut Ui, tab: &mut Tab) {
    let response = ui.allocate_response(vec2(ui.available_width(), HEIGHT), Sense::CLICK | Sense::DRAG);
    let (preview, rect) = (&mut tab.preview, response.rect.shrink2(vec2(6.0, 0.0)));
    response.widget_info(|| WidgetInfo::slider(true, preview.tick() as f64, "Timeline"));
    let ticks = preview.tick_count() as f32;
    let x_of = |tick: u64| rect.left() + rect.width() * (tick as f32 / ticks).min(1.0);
    let tick_at = |x: f32| (((x - rect.left()) / rect.width()).clamp(0.0, 1.0) * ticks).round() as u64;
    let pointed = response.hover_pos().and_then(|pointer| {
        let away = |tick: u64| (x_of(tick) - pointer.x).abs();
        let near = preview.progress.highlights.iter().filter(|(tick, _)| away(*tick) <= REACH);
        near.min_by(|one, other| away(one.0).total_cmp(&away(other.0))).copied()
    });
    if let Some(pointer) = response.interact_pointer_pos() {
        preview.pause();
        preview.seek(tick_at(pointer.x));
    }
    if let Some((tick, event)) = pointed.filter(|_| response.clicked()) {
        preview.seek(tick);
        if !tab.camera.visible().contains(point(event.at).cell()) {
            tab.camera.look_at(point(event.at));
        }
    }
    paint(ui, preview, rect, x_of);
    if let Some(pointer) = response.hover_pos().filter(|_| !response.dragged()) {
        let words = pointed.map_or(clock_time(tick_at(pointer.x)), |(tick, event)| {
            format!("{}  {}", clock_time(tick), describe(event.kind).0)
        });
        response.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_text_at_pointer(words);
    }
}

fn paint(ui: &Ui, preview: &Preview, rect: Rect, x_of: impl Fn(u64) -> f32) {
    let (painter, middle, second) = (ui.painter(), rect.bottom() - 7.0, u64::from(TICKS_PER_SECOND));
    let gap = MARK_SECONDS.into_iter().find(|gap| x_of(gap * second) - rect.left() >= LEAST_MARK_GAP);
    for seconds in gap.into_iter().flat_map(|gap| (0..=preview.tick_count() / second).step_by(gap as usize)) {
        let x = x_of(seconds * second);
        painter.vline(x, rect.top() + 5.0..=middle, (1.0, theme::HOVER));
        if x + 30.0 < rect.right() {
            let time = format!("{}:{:02}", seconds / 60, seconds % 60);
            painter.text(pos2(x + 4.0, rect.top() + 3.0), Align2::LEFT_TOP, time, theme::small_font(), theme::QUIET);
        }
    }
    let is_current = preview.course().is_some_and(|course| course.id == preview.progress.course);
    let built = if is_current { preview.progress.ticks_built } else { 0 };
    for (tick, fill) in
        [(preview.tick_count(), theme::CONTROL), (built, theme::HOVER), (preview.tick(), theme::PRIMARY)]
    {
        painter.rect_filled(Rect::from_x_y_ranges(rect.left()..=x_of(tick), middle - 2.5..=middle + 2.5), 2.5, fill);
    }
    for (tick, event) in &preview.progress.highlights {
        let ink = describe(event.kind).1.gamma_multiply(if is_current { 1.0 } else { 0.5 });
        painter.rect_filled(Rect::from_center_size(pos2(x_of(*tick), middle), vec2(3.0, 11.0)), 1.5, ink);
    }
    let head = pos2(x_of(preview.tick()), middle);
    painter.circle(
        head,
        6.0,
        if preview.world().is_some() { theme::BRIGHT } else { theme::QUIET },
        (2.0, theme::PANEL),
    );
}
