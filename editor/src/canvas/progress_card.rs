//! The card that shows how far long work has come, with the button that calls it off.

use std::time::Duration;

use egui::{Align2, Context, ProgressBar, Rect, RichText};

use super::cards::card;
use crate::{session::Editor, ui::theme};

/// Work that ends sooner shows no card, which would only flash.
const DELAY: Duration = Duration::from_millis(200);
/// Drawing more often would take the processor from the work.
const REFRESH: Duration = Duration::from_millis(100);
const BAR_WIDTH: f32 = 180.0;

pub fn show(ctx: &Context, editor: &mut Editor, canvas: Rect) {
    let Some(task) = editor.task().or(editor.chore()) else { return };
    ctx.request_repaint_after(REFRESH);
    if task.started.elapsed() < DELAY {
        return;
    }
    let (label, seconds, (stage, share)) =
        (task.label.clone(), task.started.elapsed().as_secs_f32(), task.progress.stage());
    // Editing goes on during a chore, and Escape keeps its usual meaning.
    let (can_cancel, is_chore) = (task.progress.can_cancel(), editor.task().is_none());
    card(ctx, "progress", canvas, Align2::CENTER_TOP, true, |ui| {
        egui::Frame::new().inner_margin(7).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(BAR_WIDTH);
                    ui.label(RichText::new(format!("{label}…")).color(theme::BRIGHT));
                    ui.add(ProgressBar::new(share.unwrap_or_default()).desired_height(4.0).fill(theme::ACCENT));
                    let stage = if stage.is_empty() { "Working" } else { stage };
                    ui.label(RichText::new(format!("{stage}, {seconds:.1} s")).small().color(theme::QUIET));
                });
                if can_cancel && ui.button(if is_chore { "Cancel" } else { "Cancel (Esc)" }).clicked() {
                    if is_chore { editor.cancel_chore() } else { editor.escape() }
                }
            });
        });
    });
}
