//! Questions about saving, and news of what failed.

use std::path::Path;

use egui::{RichText, Ui};
use ledge_project::FileError;

use super::{Buttons, Outcome, paragraph, title};
use crate::{
    names,
    session::{AfterSaving, Dialog, Editor, FileKind, Request, Tab, TabId, Wanted},
    ui::{theme, widgets},
};

pub fn unsaved(ui: &mut Ui, editor: &mut Editor, only: Option<TabId>) -> Outcome {
    let concerned = editor.tabs().iter().filter(|tab| tab.is_unsaved() && only.is_none_or(|id| tab.id == id));
    let names: Vec<_> = concerned.map(Tab::title).collect();
    title(ui, "Save your changes?");
    paragraph(
        ui,
        format!("“{}” {} unsaved changes.", names.join("”, “"), if names.len() == 1 { "has" } else { "have" }),
    );
    let mut discards = false;
    let outcome = Buttons::new(if names.len() > 1 { "Save all" } else { "Save" }).show_with(ui, |ui| {
        discards = ui.button(RichText::new("Don't save").color(theme::ERROR)).clicked();
        discards
    });
    match (only, outcome) {
        (Some(id), _) if discards => editor.close(id),
        (None, _) if discards => editor.quit(),
        (Some(id), Outcome::Accepted) => editor.save(id, AfterSaving::Close),
        (None, Outcome::Accepted) => editor.proceed(editor.tab().id, AfterSaving::Quit),
        _ => {}
    }
    outcome
}

pub fn overwrite(ui: &mut Ui, editor: &mut Editor, id: TabId, file: &Path, after: AfterSaving) -> Outcome {
    let is_own = editor.tabs().iter().any(|tab| tab.id == id && tab.file.as_deref() == Some(file));
    title(ui, if is_own { "The file has changed on disk" } else { "Replace the file?" });
    let cause = if is_own { "was changed by something else since you opened it" } else { "exists already" };
    paragraph(ui, format!("{} {cause}. Saving over it loses what it holds now.", file.display()));
    let outcome = Buttons::destructive("Overwrite").show_with(ui, |ui| save_elsewhere(ui, editor, id, after));
    if outcome == Outcome::Accepted {
        editor.save_to(id, file.to_owned(), true, after);
    }
    outcome
}

fn save_elsewhere(ui: &mut Ui, editor: &mut Editor, id: TabId, after: AfterSaving) -> bool {
    ui.button("Save elsewhere…").clicked().then(|| editor.ask_for(Request::SaveAs(id, after))).is_some()
}

pub fn save_failed(ui: &mut Ui, editor: &mut Editor, id: TabId, after: AfterSaving, error: &FileError) -> Outcome {
    title(ui, "The level was not saved");
    paragraph(ui, error.to_string());
    widgets::note(ui, "Your work is still open, and the file is as it was.");
    Buttons::only("Keep editing").show_with(ui, |ui| save_elsewhere(ui, editor, id, after))
}

pub fn failure(ui: &mut Ui, what: &str, why: &str) -> Outcome {
    title(ui, what);
    paragraph(ui, why);
    Buttons::only("Close").show(ui, || {})
}

/// Keeps keys off the level while the system's dialog is open, and gives a way out if that never shows.
pub fn choosing(ui: &mut Ui, editor: &mut Editor, request: Request, path: &str) -> Outcome {
    title(ui, request.title());
    widgets::note(ui, "Waiting for the file dialog.");
    let buttons = Buttons { takes_enter: false, colour: theme::CONTROL, ..Buttons::new("Type a path instead") };
    buttons.show(ui, || editor.show(Dialog::TypePath { request, path: path.into(), is_forced: false }))
}

pub fn type_path(ui: &mut Ui, editor: &mut Editor, request: Request, typed: &mut String, is_forced: bool) -> Outcome {
    title(ui, request.title());
    if is_forced {
        let cause = "No file dialog could be opened: it needs a desktop portal or zenity.";
        widgets::note(ui, format!("{cause} Type a path instead, or drop files on the window."));
    }
    super::focus_first(&ui.add(widgets::text_field(typed)).accessible_name("Path"));
    let path = names::typed_path(typed);
    let (chief, is_usable, obstacle) = match request {
        Request::Map | Request::Sheet => ("Open", path.is_file(), "There is no such file."),
        Request::SaveAs(..) | Request::Export => {
            ("Save", !typed.trim().is_empty() && !path.is_dir(), "Type the name of a file.")
        }
        Request::Open | Request::Compare | Request::Folder | Request::Archive => {
            ("Open", path.exists(), "There is no such file or folder.")
        }
        Request::Runs => ("Open", path.exists(), "Type the path of a .replay file, or of a folder of them."),
        Request::Images(_) | Request::MaterialArt(_) => {
            ("Open", path.exists(), "Type the path of a PNG or Aseprite file, or of a folder of them.")
        }
        Request::Own(Wanted::Sprite) => ("Open", path.exists(), "Type the path of a file, or of a folder of them."),
        Request::Own(_) => ("Open", path.is_file(), "Type the path of a file."),
    };
    Buttons { obstacle: (!is_usable).then(|| obstacle.into()), ..Buttons::new(chief) }.show(ui, || {
        let inside = std::fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path());
        let images: Vec<_> = inside.filter(|file| FileKind::Image.ending_of(file).is_some()).collect();
        editor.answer(
            request,
            if matches!(request, Request::Images(_) | Request::Own(Wanted::Sprite)) && !images.is_empty() {
                images
            } else {
                vec![path]
            },
        );
    })
}
