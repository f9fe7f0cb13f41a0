//! The welcome, and the dialogs that start a game and pack one.

use std::{path::PathBuf, sync::PoisonError};

use egui::{Align2, Button, ProgressBar, RichText, ScrollArea, Sense, Ui, vec2};
use ledge_project::FileError;
use ledge_publish::{Beginning, PackError, Packed, Stage};
use lucide_icons::Icon;

use super::{Buttons, Outcome, body_height, focus_first, paragraph, title};
use crate::{
    commands::Command,
    names,
    session::{Editor, NewGame, PackOrder, Publishing, Request},
    ui::{form::row, theme, widgets},
};

pub fn show(ui: &mut Ui, editor: &mut Editor, dialog: &mut Publishing) -> Outcome {
    match dialog {
        Publishing::Welcome(recent) => welcome(ui, editor, recent),
        Publishing::NewGame(game) => new_game(ui, editor, game),
        Publishing::Pack(order) => pack(ui, editor, order),
        Publishing::Packing(stage) => packing(ui, *stage.lock().unwrap_or_else(PoisonError::into_inner)),
        Publishing::Packed(outcome) => packed(ui, outcome),
    }
}

/// A large button with an icon, a name and a line on what it does. Returns whether it was clicked.
fn choice(ui: &mut Ui, icon: Icon, name: &str, help: &str) -> bool {
    let response = widgets::clickable(ui, vec2(ui.available_width(), 52.0), Sense::click(), name, false);
    let (rect, is_lit) = (response.rect, response.hovered() || response.has_focus());
    ui.painter().rect_filled(rect, theme::RADIUS, if is_lit { theme::HOVER } else { theme::CONTROL });
    widgets::paint_icon(ui, rect.left_center() + vec2(26.0, 0.0), icon, 22.0, theme::ACCENT);
    let words = rect.with_min_x(rect.left() + 44.0).shrink(8.0);
    widgets::paint_line(ui, words, Align2::LEFT_TOP, name, theme::body_font(), theme::BRIGHT);
    widgets::paint_line(ui, words, Align2::LEFT_BOTTOM, help, theme::small_font(), theme::QUIET);
    response.clicked()
}

fn welcome(ui: &mut Ui, editor: &mut Editor, recent: &[PathBuf]) -> Outcome {
    title(ui, "Welcome to Ledge");
    if choice(ui, Icon::Sparkles, "New game", "One small level that plays at once, in a folder of your own.") {
        editor.ask_new_game(Beginning::Starter);
    } else if choice(ui, Icon::Copy, "Copy the sample game", "All its levels, to take apart and make your own.") {
        editor.ask_new_game(Beginning::Sample);
    } else if choice(ui, Icon::FolderOpen, "Open a game", "Choose its game.ron, or one of its levels.") {
        editor.run(Command::Open);
    } else if choice(ui, Icon::Import, "Import a map", "From Tiled, LDtk or a spreadsheet, ready to play.") {
        editor.run(Command::ImportMap);
    } else if let Some(game) = recent_game(ui, recent) {
        editor.switch_to_game(game);
    } else {
        return Buttons::way_out("Look around").show(ui, || {});
    }
    Outcome::Closed
}

fn recent_game<'a>(ui: &mut Ui, recent: &'a [PathBuf]) -> Option<&'a PathBuf> {
    if !recent.is_empty() {
        widgets::heading(ui, "Recent", |_| {});
    }
    let is_clicked = |folder: &&PathBuf| {
        let place = RichText::new(folder.parent().unwrap_or(folder).display().to_string()).small();
        let button = Button::new(ledge_publish::title_for(folder)).shortcut_text(place).truncate();
        ui.add(button.min_size(vec2(ui.available_width(), theme::ROW))).clicked()
    };
    recent.iter().filter(is_clicked).last()
}

/// A path to type, with a button that asks for it through a file dialog.
pub(super) fn path_row(ui: &mut Ui, editor: &mut Editor, label: &str, path: &mut String, hint: &str, request: Request) {
    row(ui, label, |ui| {
        ui.add(widgets::text_field(path).hint_text(hint).desired_width(ui.available_width() - 32.0));
        if widgets::small_button(ui, Icon::FolderOpen, request.title()) {
            editor.ask_for(request);
        }
    });
}

fn new_game(ui: &mut Ui, editor: &mut Editor, game: &mut NewGame) -> Outcome {
    title(ui, "New game");
    focus_first(&row(ui, "Title", |ui| ui.add(widgets::text_field(&mut game.title))));
    path_row(ui, editor, "Make it in", &mut game.parent, "", Request::Folder);
    let beginnings = [(Beginning::Starter, "One small level"), (Beginning::Sample, "The sample game")];
    row(ui, "Start from", |ui| widgets::pages(ui, &mut game.beginning, &beginnings));
    let folder = game.folder();
    widgets::note(ui, format!("Its folder will be {}", folder.display()));
    let obstacle = if game.title.trim().is_empty() {
        Some("Give it a title. You can change that later.")
    } else {
        folder.join("game.ron").exists().then_some("There is a game in that folder already.")
    };
    Buttons { obstacle: obstacle.map(String::from), ..Buttons::new("Create") }.show(ui, || editor.make_game(game))
}

fn pack(ui: &mut Ui, editor: &mut Editor, order: &mut PackOrder) -> Outcome {
    title(ui, "Pack the game for players");
    widgets::note(ui, "Checks every level, and makes a folder that runs with nothing else. Drafts are left out.");
    path_row(ui, editor, "Folder", &mut order.folder, "", Request::Folder);
    path_row(ui, editor, "For", &mut order.archive, "This system, or Ledge's archive for another", Request::Archive);
    let is_unsaved = editor.game_is_unsaved();
    let obstacle = if is_unsaved {
        Some("A pack is made from the saved files, and some levels have unsaved changes.")
    } else {
        (!names::typed_path(&order.folder).is_absolute()).then_some("Give the folder's whole path.")
    };
    let mut saves = false;
    let outcome = Buttons { obstacle: obstacle.map(String::from), ..Buttons::new("Pack") }.show_with(ui, |ui| {
        saves = is_unsaved && ui.button("Save all").clicked();
        false
    });
    if saves {
        editor.run(Command::SaveAll);
    } else if outcome == Outcome::Accepted {
        editor.pack(order);
    }
    outcome
}

fn packing(ui: &mut Ui, stage: Stage) -> Outcome {
    title(ui, "Packing");
    let (doing, done, all) = match stage {
        Stage::Checking(done, all) => ("Checking levels", done, all),
        Stage::Copying(done, all) => ("Copying files", done, all),
    };
    ui.add(ProgressBar::new(done as f32 / all.max(1) as f32).text(doing));
    Buttons::way_out("Cancel").show(ui, || {})
}

fn packed(ui: &mut Ui, outcome: &Result<Packed, PackError>) -> Outcome {
    title(ui, if outcome.is_ok() { "The game is packed" } else { "The game was not packed" });
    match outcome {
        Ok(Packed { program, inspection }) => {
            let summary = inspection.summary();
            paragraph(ui, format!("It has {summary}. Give players the whole folder. They start {}", program.display()));
            faults(ui, &inspection.warnings, theme::WARNING);
        }
        Err(PackError::Unfit(errors)) => faults(ui, errors, theme::ERROR),
        Err(PackError::File(error)) => faults(ui, std::slice::from_ref(error), theme::ERROR),
        Err(PackError::Cancelled) => {}
    }
    Buttons::only("Close").show(ui, || {})
}

fn faults(ui: &mut Ui, faults: &[FileError], colour: egui::Color32) {
    const MOST_SHOWN: usize = 100;
    ScrollArea::vertical().max_height(body_height(ui)).show(ui, |ui| {
        for fault in faults.iter().take(MOST_SHOWN) {
            let file = fault.path.file_name().unwrap_or_default().to_string_lossy();
            let line = fault.place.map(|place| format!(", line {}", place.line)).unwrap_or_default();
            paragraph(ui, RichText::new(format!("{file}{line}: {}", fault.cause)).color(colour));
        }
        if faults.len() > MOST_SHOWN {
            widgets::note(ui, format!("And {} more.", faults.len() - MOST_SHOWN));
        }
    });
}
