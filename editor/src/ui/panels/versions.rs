//! Other versions of the level with what has changed since, and the conflicts of a merge.

use std::time::SystemTime;

use egui::{Align, Button, Color32, Layout, Panel, RichText, Sense, Ui};
use egui_extras::Column;
use ledge_format::{
    Area, Game,
    compare::ChangeKind,
    text::{counted, printable},
};
use ledge_project::{Assets, keeping::Reason};
use lucide_icons::Icon;

use super::{cell, problems::briefly, table};
use crate::{
    document::Moment,
    names,
    session::{Editor, Request, Source},
    ui::{pictures::Pictures, theme, widgets},
};

/// The sign of a change, here and on the canvas.
pub fn mark(kind: ChangeKind) -> (Icon, Color32) {
    match kind {
        ChangeKind::Added => (Icon::Plus, theme::GOOD),
        ChangeKind::Removed => (Icon::Minus, theme::ERROR),
        ChangeKind::Changed => (Icon::Pencil, theme::WARNING),
    }
}

/// How long ago, in the largest unit that fits.
pub fn ago(when: SystemTime) -> String {
    let seconds = when.elapsed().unwrap_or_default().as_secs();
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let largest = units.into_iter().find(|(length, _)| seconds >= *length);
    largest.map_or("just now".into(), |(length, unit)| format!("{} ago", counted((seconds / length) as usize, unit)))
}

pub fn show(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures) {
    if editor.tab().incoming.as_ref().is_some_and(|incoming| !incoming.conflicts().is_empty()) {
        return conflicts(ui, editor);
    }
    let side = |panel: Panel, share: f32| {
        let frame = egui::Frame::NONE.inner_margin(egui::Margin::symmetric(6, 0));
        panel.exact_size(ui.available_width() * share).resizable(false).frame(frame)
    };
    let (left, right) = (side(Panel::left("versions"), 0.3), side(Panel::right("version preview"), 0.27));
    left.show(ui, |ui| list(ui, editor));
    right.show(ui, |ui| preview(ui, editor, pictures));
    egui::CentralPanel::no_frame().frame(theme::panel(theme::PANEL, 8, 0)).show(ui, |ui| changes(ui, editor));
}

fn describe(source: &Source) -> (Icon, String, String) {
    match source {
        Source::LastSave => (Icon::Save, "The last save".into(), String::new()),
        Source::File(file) => (Icon::File, names::stem(file), String::new()),
        Source::Deleted(file, version) => (Icon::Trash2, names::stem(file), ago(version.when)),
        Source::Earlier(version) => {
            let label = match version.reason {
                Reason::Saved => "Saved",
                Reason::Replaced => "Saved over",
                Reason::Deleted => "Deleted",
                Reason::Discarded => "Not saved",
            };
            (Icon::Clock, label.into(), ago(version.when))
        }
    }
}

fn list(ui: &mut Ui, editor: &mut Editor) {
    widgets::heading(ui, "Versions", |ui| {
        if widgets::small_button(ui, Icon::FolderOpen, "Compare with a file…") {
            editor.ask_for(Request::Compare);
        }
    });
    let (sources, chosen) = (editor.version_sources(), editor.chosen_version());
    let columns = table(ui, "versions")
        .column(Column::exact(16.0))
        .column(Column::remainder().clip(true))
        .column(Column::exact(88.0));
    columns.body(|body| {
        body.rows(theme::ROW - 4.0, sources.len(), |mut row| {
            let source = &sources[row.index()];
            let (icon, label, age) = describe(source);
            row.set_selected(*source == chosen);
            row.col(|ui| _ = ui.label(theme::icon(icon).color(theme::QUIET)));
            row.col(|ui| cell(ui, printable(&label)));
            row.col(|ui| cell(ui, RichText::new(age).small().weak()));
            if row.response().clicked() {
                editor.choose_version(source.clone());
            }
        });
    });
}

fn changes(ui: &mut Ui, editor: &mut Editor) {
    widgets::heading(ui, "Changed since", |_| {});
    let Some(comparison) = editor.comparison() else { return };
    if !comparison.strays.is_empty() {
        let glyphs: Vec<_> = comparison.strays.iter().map(ToString::to_string).collect();
        let remedy = "Restore it or open a copy, and you are asked what they become.";
        widgets::warning(
            ui,
            format!("It holds glyphs that game.ron no longer declares: {}. {remedy}", glyphs.join(" ")),
        );
    }
    match (&comparison.level, &comparison.source) {
        (Err(error), _) => return widgets::note(ui, briefly(error)),
        (_, Source::Deleted(..)) => {
            return widgets::note(ui, "This level's file is gone. Restoring it puts the file back.");
        }
        _ if comparison.changes.is_empty() => {
            return widgets::note(ui, "Nothing. Changes show here in words, and on the canvas.");
        }
        _ => {}
    }
    let mut revealed = None;
    table(ui, "changes").column(Column::exact(16.0)).column(Column::remainder().clip(true)).body(|body| {
        body.rows(theme::ROW - 4.0, comparison.changes.len(), |mut row| {
            let change = &comparison.changes[row.index()];
            let (icon, colour) = mark(change.kind);
            row.col(|ui| _ = ui.label(theme::icon(icon).color(colour)));
            row.col(|ui| cell(ui, &change.words));
            revealed = revealed.or(change.places.last().copied().filter(|_| row.response().clicked()));
        });
    });
    reveal(editor, revealed);
}

fn reveal(editor: &mut Editor, area: Option<Area>) {
    area.into_iter().for_each(|area| editor.tab_mut().camera.reveal(area));
}

fn preview(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures) {
    let Some(comparison) = editor.comparison() else { return };
    let (Ok(level), source) = (comparison.level.clone(), comparison.source.clone()) else { return };
    let can_restore = !comparison.changes.is_empty() || matches!(source, Source::Deleted(..));
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        ui.horizontal(|ui| {
            if ui.add_enabled(can_restore, Button::new("Restore")).on_hover_text("Undo takes it back.").clicked() {
                editor.restore_version();
            }
            if ui.button("Open a copy").clicked() {
                editor.open_version();
            }
        });
        let key = source.file().map_or((format!("saved {:?}", editor.tab().id), editor.tab().saved_state()), |file| {
            (file.display().to_string(), Moment::default())
        });
        let picture = pictures.level(editor, key, 320.0, || move |_: &Game, _: &Assets| Some(level));
        let (room, _) = ui.allocate_exact_size(ui.available_size().max(egui::Vec2::ZERO), Sense::hover());
        picture.map(|picture| widgets::paint_fitted(ui, &picture, room.shrink(2.0)));
    });
}

fn conflicts(ui: &mut Ui, editor: &mut Editor) {
    let Some(incoming) = &mut editor.tab_mut().incoming else { return };
    let conflicts = incoming.conflicts().to_vec();
    widgets::heading(ui, "You and the file on disk both changed", |ui| {
        if ui.add(Button::new(RichText::new("Merge").color(theme::BRIGHT)).fill(theme::PRIMARY)).clicked() {
            incoming.settle();
        }
        if ui.button("All the file's").clicked() {
            incoming.takes_file = conflicts.iter().map(|conflict| conflict.what.clone()).collect();
        }
        if ui.button("All mine").clicked() {
            incoming.takes_file.clear();
        }
    });
    let mut revealed = None;
    let side = Column::exact(ui.available_width() * 0.29).clip(true);
    table(ui, "conflicts").column(Column::remainder().clip(true)).columns(side, 2).body(|body| {
        body.rows(theme::ROW + 2.0, conflicts.len(), |mut row| {
            let conflict = &conflicts[row.index()];
            row.col(|ui| cell(ui, &conflict.what));
            let was_file = incoming.takes_file.contains(&conflict.what);
            let mut is_file = was_file;
            row.col(|ui| _ = ui.radio_value(&mut is_file, false, format!("Mine {}", conflict.ours)));
            row.col(|ui| _ = ui.radio_value(&mut is_file, true, format!("The file's {}", conflict.theirs)));
            if is_file != was_file && !incoming.takes_file.remove(&conflict.what) {
                incoming.takes_file.insert(conflict.what.clone());
            }
            revealed = revealed.or(conflict.area.filter(|_| row.response().clicked() || is_file != was_file));
        });
    });
    reveal(editor, revealed);
}
