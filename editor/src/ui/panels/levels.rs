//! The level browser: the game's levels in the order of play, as thumbnails.

use std::path::Path;

use egui::{Align2, ScrollArea, Stroke, Ui, vec2};
use ledge_format::Game;
use ledge_project::{Assets, load_level};
use lucide_icons::Icon;

use crate::{
    commands::Command,
    proof::badge,
    session::{Dialog, Editor, Naming, Tab},
    ui::{pictures::Pictures, theme, widgets},
};

const CARD_WIDTH: f32 = 160.0;
const CARD_HEIGHT: f32 = 96.0;

/// A card on its way to another place in the order.
struct Dragged(usize);

pub fn show(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures) {
    use Command::*;
    let game = editor.game();
    let title = if game.project.is_game() { game.game.title.to_string() } else { "Levels in this folder".into() };
    widgets::heading(ui, &badge::tally(editor, &title), |ui| {
        for command in [DeleteLevel, PlayLater, PlayEarlier, ToggleDraft, RenameLevel, DuplicateLevel, AddLevel] {
            widgets::command_button(ui, editor, command, theme::ROW);
        }
    });
    if editor.game().levels.is_empty() {
        return widgets::note(ui, "There are no levels here yet. Save this one, or add one.");
    }
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        widgets::swatches(ui, CARD_WIDTH, |ui, width| {
            (0..editor.game().levels.len()).for_each(|place| card(ui, editor, pictures, place, width));
        });
    });
}

fn card(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures, place: usize, width: f32) {
    let Some(listed) = editor.game().levels.get(place).cloned() else { return };
    let (entry, file) = (&listed.entry, &listed.entry.path);
    let open = editor.open_tab_of(file);
    let is_draft = open.map_or(entry.is_draft(), |tab| tab.document.level().settings.draft);
    let title = open.map_or(entry.title().to_owned(), Tab::title);

    // A card just off screen may be about to wrap onto it.
    let is_near = ui.clip_rect().expand(2.0 * CARD_HEIGHT).y_range().contains(ui.cursor().top());
    let revision = open.map_or(listed.read, |tab| tab.document.history().state().max(listed.read));
    let source = || {
        let (level, file) = (open.map(|tab| tab.document.settled_level().clone()), file.clone());
        move |game: &Game, _: &Assets| level.or_else(|| load_level(&file, game).ok())
    };
    let picture =
        is_near.then(|| pictures.level(editor, (file.display().to_string(), revision), CARD_WIDTH * 1.25, source));
    let is_active = editor.tab().file.as_ref() == Some(file);
    let response = widgets::swatch(ui, vec2(width, CARD_HEIGHT), picture.flatten().as_ref(), &title, is_active);
    let rect = response.rect;
    ui.painter().text(
        rect.left_bottom() + vec2(6.0, -4.0),
        Align2::LEFT_BOTTOM,
        place + 1,
        theme::small_font(),
        theme::QUIET,
    );
    if is_draft {
        let badge = egui::Rect::from_min_size(rect.right_top() + vec2(-46.0, 4.0), vec2(42.0, 16.0));
        ui.painter().rect_filled(badge, theme::RADIUS, theme::WARNING);
        ui.painter().text(badge.center(), Align2::CENTER_CENTER, "Draft", theme::small_font(), theme::BACKDROP);
    }
    if entry.settings.is_err() {
        widgets::paint_icon(ui, rect.center() - vec2(0.0, 8.0), Icon::CircleAlert, 22.0, theme::ERROR);
    }

    let verdict = if entry.settings.is_ok() { badge::tag(ui, editor, file, rect) } else { String::new() };

    response.dnd_set_drag_payload(Dragged(place));
    if let Some(dragged) = response.dnd_hover_payload::<Dragged>().filter(|dragged| dragged.0 != place) {
        let edge = if dragged.0 < place { rect.right() + 1.0 } else { rect.left() - 1.0 };
        ui.painter().vline(edge, rect.y_range(), Stroke::new(2.0, theme::ACCENT));
    }
    if let Some(dragged) = response.dnd_release_payload::<Dragged>() {
        editor.reorder_level(dragged.0, place);
    }
    response.context_menu(|ui| menu(ui, editor, file));
    let tooltip = entry
        .settings
        .as_ref()
        .map_or_else(ToString::to_string, |_| format!("{}\n{verdict}\nDrag to reorder.", file.display()));
    if response.on_hover_text(tooltip).clicked() {
        editor.open(file);
    }
}

/// The commands about levels, aimed at one that need not be open.
fn menu(ui: &mut Ui, editor: &mut Editor, file: &Path) {
    let mut item = |command: Command| ui.button((theme::icon(command.about().icon), command.about().label)).clicked();
    if item(Command::DuplicateLevel) {
        editor.duplicate_level(file);
    }
    if item(Command::RenameLevel) {
        editor.ask_name(Naming::Level(file.to_owned()));
    }
    if item(Command::ToggleDraft) {
        editor.toggle_draft(file);
    }
    if item(Command::DeleteLevel) {
        editor.show(Dialog::DeleteLevel(file.to_owned()));
    }
}
