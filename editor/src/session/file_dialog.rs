//! Asking for files through the system's dialogs, off the interface thread.

use std::{
    env,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use rfd::FileDialog;

use super::{AfterSaving, Dialog, Editor, Purpose, TabId};
use crate::names;

/// Nobody cancels a dialog this quickly. rfd reports one that could not open as cancelled.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

/// What files are asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// A level or a game to open.
    Open,
    /// Where to save a level.
    SaveAs(TabId, AfterSaving),
    /// Images to bring into the game.
    Images(Purpose),
}

impl Request {
    /// The title of its dialog.
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a level or a game",
            Self::SaveAs(..) => "Save the level as",
            Self::Images(Purpose::Tileset) => "Choose a sheet, or several images",
            Self::Images(Purpose::Theme) => "Choose an autotile sheet",
            Self::Images(Purpose::Props) => "Choose images",
        }
    }
}

/// Whether anything is installed that rfd could show a dialog with.
fn has_dialogs() -> bool {
    let on_path =
        |name| env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(name).is_file());
    let has_bus = env::var_os("DBUS_SESSION_BUS_ADDRESS").is_some()
        || env::var_os("XDG_RUNTIME_DIR").is_some_and(|folder| Path::new(&folder).join("bus").exists());
    cfg!(any(windows, target_os = "macos")) || has_bus || on_path("zenity")
}

/// The chosen files, none if the dialog was cancelled, or `None` if there is no dialog.
fn choose(request: Request, folder: &Path, name: &str) -> Option<Vec<PathBuf>> {
    has_dialogs().then_some(())?;
    let folder = folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(folder);
    let (dialog, opened) = (FileDialog::new().set_title(request.title()).set_directory(folder), Instant::now());
    let files = match request {
        Request::Open => dialog.add_filter("Levels and games", &["ron"]).pick_files(),
        Request::SaveAs(..) => {
            dialog.add_filter("Levels", &["ron"]).set_file_name(name).save_file().map(|file| vec![file])
        }
        Request::Images(_) => dialog.add_filter("PNG images", &["png", "PNG"]).pick_files(),
    };
    files.or((opened.elapsed() > QUICKEST_CANCEL).then(Vec::new))
}

impl Editor {
    /// Asks for files, and goes on with them when they are chosen.
    pub fn ask_for(&mut self, request: Request) {
        if std::mem::replace(&mut self.is_choosing_file, true) {
            return;
        }
        let id = if let Request::SaveAs(id, _) = request { id } else { self.tab().id };
        let tab = self.tabs.iter().find(|tab| tab.id == id).unwrap_or(self.tab());
        let project = &self.games[tab.game].project;
        let file = tab.file.clone().unwrap_or_else(|| project.levels_folder().join(names::slug(&tab.title()) + ".ron"));
        let folder = match request {
            Request::Images(_) => project.root(),
            _ => file.parent().unwrap_or(project.root()),
        };
        let (folder, name) = (folder.to_owned(), file.file_name().unwrap_or_default().to_string_lossy().into_owned());
        let offer = folder.join(if matches!(request, Request::SaveAs(..)) { &name } else { "" });
        self.workers.aside(
            move || choose(request, &folder, &name),
            move |editor, files| {
                editor.is_choosing_file = false;
                match files {
                    Some(files) => editor.answer(request, files),
                    None => editor.show(Dialog::TypePath(request, offer.display().to_string())),
                }
            },
        );
    }

    /// Goes on with the files that were asked for.
    pub fn answer(&mut self, request: Request, files: Vec<PathBuf>) {
        match (request, files.first()) {
            (_, None) => {}
            (Request::Open, _) => files.iter().for_each(|file| self.open(file)),
            (Request::SaveAs(id, after), Some(file)) => {
                let is_ron = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
                // Not every system's dialog asks before replacing a file, so the editor always does.
                self.save_to(id, if is_ron { file.clone() } else { file.with_added_extension("ron") }, false, after);
            }
            (Request::Images(purpose), _) => self.read_images(files, purpose),
        }
    }

    /// Takes files that were dropped on the window: images are brought into the game, the rest opened.
    pub fn take_dropped(&mut self, files: Vec<PathBuf>) {
        let has_ending =
            |file: &Path, wanted: &str| file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted));
        let (images, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| has_ending(file, "png"));
        for file in others {
            if file.is_dir() || has_ending(&file, "ron") {
                self.open(&file);
            } else {
                self.warn(format!("{} is neither a level nor a PNG image", file.display()));
            }
        }
        self.answer(Request::Images(Purpose::Tileset), images);
    }
}
