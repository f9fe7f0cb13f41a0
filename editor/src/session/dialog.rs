//! Questions that wait for the designer's answer, and news that needs none.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use ledge_format::{Name, Size, art::Tileset};
use ledge_project::{FileError, keeping::Orphan};

use super::{AfterSaving, Editor, Import, Request, Tab, TabId};
use crate::{commands::Command, names};

/// What a name is asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Naming {
    /// A level to add to the game.
    NewLevel,
    /// The level in that file.
    Level(PathBuf),
    /// A stamp of the selection.
    Stamp,
}

/// A question, with the answer as far as it has been given.
pub enum Dialog {
    /// Whether to save before closing a tab, or before closing the window.
    Unsaved(Option<TabId>),
    /// Whether to save over a file that holds something else.
    Overwrite {
        /// The level.
        id: TabId,
        /// The file.
        file: PathBuf,
        /// What the save is on the way to.
        after: AfterSaving,
    },
    /// What to do about a save that failed.
    SaveFailed {
        /// The level.
        id: TabId,
        /// What the save was on the way to.
        after: AfterSaving,
        /// Why it failed.
        error: FileError,
    },
    /// Whether to bring back the work that a crash left unsaved.
    Recover(Vec<Orphan>),
    /// Something that went wrong: what, and why.
    Failure(&'static str, String),
    /// Files, which the system's own dialog is asking for, and the path that it offers.
    Choosing(Request, String),
    /// A path to type.
    TypePath {
        /// What for.
        request: Request,
        /// The path.
        path: String,
        /// Whether the system has no file dialog.
        is_forced: bool,
    },
    /// A name.
    Name {
        /// What for.
        naming: Naming,
        /// The name.
        name: String,
        /// The stem of a level's file.
        stem: String,
        /// The size of a new level.
        size: Size,
    },
    /// Whether to delete the level in that file.
    DeleteLevel(PathBuf),
    /// A new size for the level.
    Resize {
        /// The size.
        size: Size,
        /// Where the old level stays within the new: 0, 1 or 2 halves of the way across and down.
        anchor: [i32; 2],
    },
    /// What to make of some images.
    Import(Box<Import>),
    /// New settings for the tileset of that name.
    Tileset(Name, Box<Tileset>),
    /// Importing a map, or exporting a level.
    Converting(super::Converting),
    /// The welcome, a new game, or packing.
    Publishing(super::Publishing),
    /// The game's materials.
    Materials(Box<super::MaterialWindow>),
    /// What becomes of cells whose glyph the game does not declare.
    Strays(Box<super::Strays>),
    /// A command to run, or a level to open.
    Palette {
        /// What has been typed.
        query: String,
        /// The index of the highlighted match.
        chosen: usize,
    },
    /// New shortcuts.
    Shortcuts {
        /// What has been typed, to narrow the list.
        query: String,
        /// The command that gets the next key.
        listening: Option<Command>,
    },
}

/// A line of news, shown for a while.
#[derive(Clone, Debug)]
pub struct Notice {
    /// What it says.
    pub text: String,
    /// Whether something was not done.
    pub is_warning: bool,
    /// When it goes.
    pub until: Instant,
}

impl Editor {
    /// Asks a question, in front of any other.
    pub fn show(&mut self, dialog: Dialog) {
        self.input(crate::tools::Input::Abort);
        self.dialogs.push(dialog);
        self.ctx.request_repaint();
    }

    /// Says that something was done.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice =
            Some(Notice { text: text.into(), is_warning: false, until: Instant::now() + Duration::from_secs(3) });
    }

    /// Says why something was not done.
    pub fn warn(&mut self, text: impl ToString) {
        let text = text.to_string();
        self.notice = Some(Notice { text, is_warning: true, until: Instant::now() + Duration::from_secs(6) });
    }

    /// Asks for a name, offering the present one or a free one.
    pub fn ask_name(&mut self, naming: Naming) {
        let (name, stem) = match &naming {
            Naming::NewLevel => ("New level".to_owned(), self.next_level_stem("New level")),
            Naming::Level(file) => {
                let listed =
                    self.game().place_of(Some(file)).map(|place| self.game().levels[place].entry.title().to_owned());
                let open = self.tabs.iter().find(|tab| tab.file.as_ref() == Some(file)).map(Tab::title);
                (open.or(listed).unwrap_or_default(), names::stem(file))
            }
            Naming::Stamp => {
                let stamps = self.stamps();
                (names::unused("stamp", "-", |name| stamps.iter().any(|stamp| stamp == name)), String::new())
            }
        };
        self.show(Dialog::Name { naming, name, stem, size: Tab::NEW_SIZE });
    }
}
