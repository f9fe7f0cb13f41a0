//! Asking for files through the system's dialogs, off the interface thread.

use std::{
    env,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use rfd::FileDialog;

use super::{
    AfterSaving, Dialog, Editor, FileKind, Purpose, Source, TabId, Wanted,
    run_files::{holds_runs, is_replay},
};
use crate::names::{self, has_ending};

/// Nobody cancels a dialog this quickly. rfd reports one that could not open as cancelled.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

/// What files are asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// A level or a game to open.
    Open,
    /// A level to compare the one on the canvas with.
    Compare,
    /// Where to save a level.
    SaveAs(TabId, AfterSaving),
    /// Images to bring into the game.
    Images(Purpose),
    /// A folder for a new game or a pack.
    Folder,
    /// Ledge's archive for another system, to pack with.
    Archive,
    /// An image for the material in the materials window.
    MaterialArt(super::ArtSlot),
    /// A sprite, a picture, a font or a sound of the designer's own.
    Own(Wanted),
    /// A map from another editor.
    Map,
    /// The image of a table of numbers that is being imported.
    Sheet,
    /// Where to export the level to.
    Export,
    /// Recorded runs to look at.
    Runs,
}

impl Request {
    /// The title of its dialog.
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a level or a game",
            Self::Compare => "Compare with a level",
            Self::Folder => "Choose a folder",
            Self::Archive => "Choose Ledge's archive for another system",
            Self::Own(Wanted::Sprite) => "Choose a sheet or an Aseprite file, or several",
            Self::Own(_) => "Choose a file to copy into the game",
            Self::Map => "Import a map",
            Self::Sheet => "Choose the tileset's image",
            Self::Export => "Export the level to Tiled",
            Self::Runs => "Choose recorded runs",
            Self::SaveAs(..) => "Save the level as",
            Self::Images(Purpose::Tileset) => "Choose a sheet, or several images",
            Self::MaterialArt(_) => "Choose the material's image",
            Self::Images(Purpose::Theme) => "Choose an autotile sheet",
            Self::Images(Purpose::Props) => "Choose images",
        }
    }
}

/// Whether the system has dialogs of its own, or a session bus on which a desktop portal may answer.
fn may_have_own_dialogs() -> bool {
    cfg!(any(windows, target_os = "macos"))
        || env::var_os("DBUS_SESSION_BUS_ADDRESS").is_some()
        || env::var_os("XDG_RUNTIME_DIR").is_some_and(|folder| Path::new(&folder).join("bus").exists())
}

fn has_zenity() -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join("zenity").is_file())
}

fn only(dialog: FileDialog, kind: FileKind) -> FileDialog {
    let endings = kind.endings().iter().flat_map(|&ending| [ending.to_owned(), ending.to_uppercase()]);
    dialog.add_filter(kind.name(), &endings.collect::<Vec<_>>())
}

/// The chosen files, none if the dialog was cancelled, or `None` if there is no dialog.
fn choose(request: Request, folder: &Path, name: &str) -> Option<Vec<PathBuf>> {
    let folder = folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(folder);
    // zenity starts in a folder only if that is part of the file's name.
    let name = if may_have_own_dialogs() { name.into() } else { has_zenity().then(|| folder.join(name))? };
    let dialog =
        FileDialog::new().set_title(request.title()).set_directory(folder).set_file_name(name.to_string_lossy());
    let opened = Instant::now();
    let files = match request {
        Request::Open => dialog.add_filter("Levels and games", &["ron"]).pick_files(),
        Request::Compare => dialog.add_filter("Levels", &["ron"]).pick_file().map(|file| vec![file]),
        Request::SaveAs(..) => dialog.add_filter("Levels", &["ron"]).save_file().map(|file| vec![file]),
        Request::Folder => dialog.pick_folder().map(|folder| vec![folder]),
        Request::Archive => dialog.add_filter("Archives", &["zip", "gz"]).pick_file().map(|file| vec![file]),
        Request::Map => {
            dialog.add_filter("Tiled, LDtk and text", &ledge_convert::EXTENSIONS).pick_file().map(|file| vec![file])
        }
        Request::Sheet => dialog.pick_file().map(|file| vec![file]),
        Request::Export => dialog.add_filter("Tiled maps", &["tmx"]).save_file().map(|file| vec![file]),
        Request::Runs => dialog.add_filter("Recorded runs", &["replay"]).pick_files(),
        Request::Images(_) | Request::MaterialArt(_) | Request::Own(Wanted::Sprite) => {
            only(dialog, FileKind::Image).pick_files()
        }
        Request::Own(wanted) => only(dialog, wanted.kind()).pick_file().map(|file| vec![file]),
    };
    files.or((opened.elapsed() > QUICKEST_CANCEL).then(Vec::new))
}

impl Editor {
    /// Asks for files, and goes on with them when they are chosen.
    pub fn ask_for(&mut self, request: Request) {
        let id = if let Request::SaveAs(id, _) = request { id } else { self.tab().id };
        let tab = self.tabs.iter().find(|tab| tab.id == id).unwrap_or(self.tab());
        let project = &self.games[tab.game].project;
        let file = tab.file.clone().unwrap_or_else(|| project.levels_folder().join(names::slug(&tab.title()) + ".ron"));
        let folder = match request {
            Request::Images(_)
            | Request::MaterialArt(_)
            | Request::Own(_)
            | Request::Runs
            | Request::Map
            | Request::Sheet
            | Request::Export
            | Request::Folder
            | Request::Archive => project.root(),
            _ => file.parent().unwrap_or(project.root()),
        };
        let (folder, name) = (folder.to_owned(), file.file_name().unwrap_or_default().to_string_lossy().into_owned());
        let name = match request {
            Request::SaveAs(..) => name,
            Request::Export => names::stem(&file) + ".tmx",
            _ => String::new(),
        };
        let has_window = self.has_window;
        self.show(Dialog::Choosing(request, folder.join(&name).display().to_string()));
        self.workers.aside(
            move || has_window.then(|| choose(request, &folder, &name))?,
            move |editor, files| {
                let waiting = editor
                    .dialogs
                    .iter()
                    .position(|dialog| matches!(dialog, Dialog::Choosing(other, _) if *other == request));
                match (files, waiting.map(|index| editor.dialogs.remove(index))) {
                    (Some(files), _) => editor.answer(request, files),
                    (None, Some(Dialog::Choosing(_, path))) => {
                        editor.show(Dialog::TypePath { request, path, is_forced: true })
                    }
                    (None, _) => {}
                }
            },
        );
    }

    /// Goes on with the files that were asked for.
    pub fn answer(&mut self, request: Request, files: Vec<PathBuf>) {
        match (request, files.first()) {
            (_, None) => {}
            (Request::Open, _) => files.iter().for_each(|file| self.open(file)),
            (Request::Compare, Some(file)) => self.choose_version(Source::File(file.clone())),
            (Request::SaveAs(id, after), Some(file)) => {
                let is_ron = has_ending(file, "ron");
                // Not every system's dialog asks before replacing a file, so the editor always does.
                self.save_to(id, if is_ron { file.clone() } else { file.with_added_extension("ron") }, false, after);
            }
            (Request::Map, _) => files.iter().rev().for_each(|file| self.ask_to_import(file)),
            (Request::Export, Some(file)) => self.ask_to_export(file.clone()),
            (Request::Folder | Request::Sheet, Some(path)) if let Some(import) = self.map_import() => {
                let field = if request == Request::Sheet { &mut import.order.sheet } else { &mut import.order.folder };
                *field = path.display().to_string();
            }
            (Request::Sheet, _) => {}
            (Request::Folder | Request::Archive, Some(path)) => self.fill_in_path(path, request == Request::Archive),
            (Request::MaterialArt(slot), Some(file)) => self.take_material_art(slot, file.clone()),
            (Request::Own(wanted), _) => self.take_own_files(wanted, files),
            (Request::Runs, _) => self.add_runs(files),
            (Request::Images(purpose), _) => self.read_images(files, Some(purpose)),
        }
    }

    /// Takes files that were dropped on the window: images and maps are brought into the game, runs listed, the rest opened.
    pub fn take_dropped(&mut self, files: Vec<PathBuf>) {
        let (images, others): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| FileKind::Image.ending_of(file).is_some());
        let (runs, others) = others.into_iter().partition::<Vec<_>, _>(|file| is_replay(file) || holds_runs(file));
        self.answer(Request::Runs, runs);
        for file in others {
            if file.is_dir() || has_ending(&file, "ron") {
                self.open(&file);
            } else if ledge_convert::EXTENSIONS.iter().any(|ending| has_ending(&file, ending)) {
                self.ask_to_import(&file);
            } else {
                self.warn(format!("{} is neither a level, a map, a run nor a PNG or Aseprite image", file.display()));
            }
        }
        if matches!(self.dialogs.last(), Some(Dialog::Materials(_))) {
            self.answer(Request::MaterialArt(super::ArtSlot::Sheet), images);
        } else if let images = self.offer_to_looks(images)
            && !images.is_empty()
        {
            self.read_images(images, None);
        }
    }
}
