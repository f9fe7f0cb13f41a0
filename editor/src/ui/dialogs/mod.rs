//! Dialogs: each asks one question in front of the window.

mod art;
mod commands;
mod converting;
mod files;
mod levels;
mod materials;
mod publishing;
mod recovery;

use egui::{
    Align, Button, Color32, Context, Id, Key, Label, Layout, Modal, Modifiers, Popup, Response, RichText, Ui, vec2,
};

use super::{pictures::Pictures, theme};
use crate::session::{Converting, Dialog, Editor};

/// Whether a dialog goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Open,
    Closed,
    /// Closed, and what it holds is to be used.
    Accepted,
}

pub fn show(ctx: &Context, editor: &mut Editor, pictures: &mut Pictures) {
    let Some(mut dialog) = editor.dialogs.pop() else { return };
    let depth = editor.dialogs.len();
    let width: f32 = match dialog {
        Dialog::Import(_) | Dialog::Tileset(..) => 760.0,
        Dialog::Palette { .. } | Dialog::Shortcuts { .. } | Dialog::TypePath { .. } => 520.0,
        Dialog::Converting(Converting::Import(_)) => 1080.0,
        Dialog::Publishing(_) | Dialog::Converting(_) => 520.0,
        Dialog::Materials(_) => 880.0,
        _ => 400.0,
    };
    let id = Id::unique(("dialog", std::mem::discriminant(&dialog)));
    let top = (ctx.content_rect().height() * 0.12).round();
    let area = Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, top]);
    let frame = egui::Frame::window(&ctx.global_style());
    let had_popup = Popup::is_any_open(ctx);
    let modal = Modal::new(id).area(area).frame(frame).backdrop_color(theme::SHADE).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 56.0));
        ui.spacing_mut().item_spacing.y = 6.0;
        match &mut dialog {
            Dialog::Unsaved(tab) => files::unsaved(ui, editor, *tab),
            Dialog::Overwrite { id, file, after } => files::overwrite(ui, editor, *id, file, *after),
            Dialog::SaveFailed { id, after, error } => files::save_failed(ui, editor, *id, *after, error),
            Dialog::Recover(orphans) => recovery::offer(ui, editor, orphans),
            Dialog::Failure(what, why) => files::failure(ui, what, why),
            Dialog::Choosing(request, path) => files::choosing(ui, editor, *request, path),
            Dialog::TypePath { request, path, is_forced } => files::type_path(ui, editor, *request, path, *is_forced),
            Dialog::Name { naming, name, stem, size } => levels::name(ui, editor, naming, name, stem, size),
            Dialog::DeleteLevel(file) => levels::delete(ui, editor, file),
            Dialog::Resize { size, anchor } => levels::resize(ui, editor, size, anchor),
            Dialog::Import(import) => art::import(ui, editor, import),
            Dialog::Tileset(name, tileset) => art::tileset(ui, editor, pictures, name, tileset),
            Dialog::Converting(dialog) => converting::show(ui, editor, dialog),
            Dialog::Publishing(dialog) => publishing::show(ui, editor, dialog),
            Dialog::Materials(window) => materials::show(ui, editor, pictures, window),
            Dialog::Strays(strays) => materials::strays::show(ui, editor, strays),
            Dialog::Palette { query, chosen } => commands::palette(ui, editor, query, chosen),
            Dialog::Shortcuts { query, listening } => commands::shortcuts(ui, editor, query, listening),
        }
    });
    // A stray click beside a dialog must not throw away what was typed into it.
    let is_dismissed = (matches!(dialog, Dialog::Palette { .. }) && modal.backdrop_response.clicked())
        || (!had_popup && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)));
    match (modal.inner, dialog) {
        (Outcome::Open, dialog) if !is_dismissed => return editor.dialogs.insert(depth, dialog),
        (Outcome::Accepted, Dialog::Import(import)) => editor.import(*import),
        _ => {}
    }
    ctx.memory_mut(|memory| memory.stop_text_input());
    ctx.request_repaint();
}

fn title(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).heading().color(theme::BRIGHT)).wrap());
    ui.add_space(2.0);
}

fn paragraph(ui: &mut Ui, text: impl Into<RichText>) {
    ui.add(Label::new(text.into()).wrap().selectable(true));
}

/// How high the scrolling part of a dialog may be.
fn body_height(ui: &Ui) -> f32 {
    (ui.ctx().content_rect().height() * 0.84 - 170.0).clamp(80.0, 420.0)
}

/// Gives a field the keyboard, with its text selected, unless something else has it.
fn focus_first(field: &Response) {
    let ctx = &field.ctx;
    if ctx.memory(|memory| memory.focused().is_none())
        && !ctx.input(|input| input.pointer.any_down() || input.key_pressed(Key::Enter))
    {
        super::widgets::focus(field);
    }
}

/// The row of buttons at a dialog's foot.
struct Buttons<'a> {
    chief: &'a str,
    colour: Color32,
    /// Why the chief button cannot be pressed.
    obstacle: Option<String>,
    /// Whether Enter presses it.
    takes_enter: bool,
    can_cancel: bool,
}

impl<'a> Buttons<'a> {
    fn new(chief: &'a str) -> Self {
        Self { chief, colour: theme::PRIMARY, obstacle: None, takes_enter: true, can_cancel: true }
    }

    /// The one button of a dialog that only tells something.
    fn only(chief: &'a str) -> Self {
        Self { can_cancel: false, ..Self::new(chief) }
    }

    /// The same, for a way out that is not to be taken by mistake.
    fn way_out(chief: &'a str) -> Self {
        Self { colour: theme::CONTROL, takes_enter: false, ..Self::only(chief) }
    }

    /// Enter never destroys anything.
    fn destructive(chief: &'a str) -> Self {
        Self { colour: theme::DANGER, takes_enter: false, ..Self::new(chief) }
    }

    /// Shows them, and does `accept` if the chief one is pressed.
    fn show(self, ui: &mut Ui, accept: impl FnOnce()) -> Outcome {
        let outcome = self.show_with(ui, |_| false);
        if outcome == Outcome::Accepted {
            accept();
        }
        outcome
    }

    /// Shows them, with `others` on the left, which returns whether one of its own closes the dialog.
    fn show_with(self, ui: &mut Ui, others: impl FnOnce(&mut Ui) -> bool) -> Outcome {
        if let Some(obstacle) = &self.obstacle {
            paragraph(ui, RichText::new(obstacle).color(theme::WARNING));
        }
        ui.add_space(8.0);
        let size = vec2(ui.available_width(), theme::TOOL);
        let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            (ui.spacing_mut().button_padding.x, ui.spacing_mut().interact_size.y) = (14.0, theme::TOOL);
            let chief = Button::new(RichText::new(self.chief).color(theme::BRIGHT)).fill(self.colour);
            let clicked = ui.add_enabled(self.obstacle.is_none(), chief).clicked();
            let cancelled = self.can_cancel && ui.button("Cancel").clicked();
            if ui.with_layout(Layout::left_to_right(Align::Center), others).inner || cancelled {
                return Outcome::Closed;
            }
            let entered =
                self.takes_enter && self.obstacle.is_none() && ui.input(|input| input.key_pressed(Key::Enter));
            if clicked || entered { Outcome::Accepted } else { Outcome::Open }
        });
        row.inner
    }
}
