//! Opening levels and games, reading a level again when its file changes, and closing tabs.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use egui::ViewportCommand;
use ledge_format::{Game, Level, Size};
use ledge_project::{FileError, Project, Target, read_text, resolved};

use super::{
    Dialog, Editor, Incoming, Tab, TabId, TabState, Trouble,
    open_game::files_of_levels,
    parsing::{self, Stamp},
    tab::{digest, starter_level},
};
use crate::{
    discard::discard,
    document::{Content, Document},
    tools::Input,
};

/// What was found at a level's path.
enum Found {
    /// A level, and the digest of its text.
    Level(Box<Content>, u64),
    /// What the editor last read or wrote.
    Known,
    Nothing,
    Fault(FileError),
}

/// One spelling for a path, whatever leads to its folder, so that a file is open only once.
pub(super) fn spelled_out(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or(path.to_owned());
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if !path.is_dir() => resolved(folder).join(name),
        _ => resolved(&path),
    }
}

/// `old` is the level that is open from that file, if one is.
fn read(path: &Path, game: &Arc<Game>, known: u64, old: Option<Content>) -> Found {
    let found = match old {
        Some(old) => read_again(path, game, known, old),
        None => parsing::load(path, game).map(|(level, digest)| Found::Level(Content::new(level, game).into(), digest)),
    };
    found.unwrap_or_else(
        |error| if matches!(path.try_exists(), Ok(false)) { Found::Nothing } else { Found::Fault(error) },
    )
}

/// What is read shares with `old` all that has not changed.
fn read_again(path: &Path, game: &Arc<Game>, known: u64, old: Content) -> Result<Found, FileError> {
    let (stamp, text) = (Stamp::of(path), read_text(path)?);
    let digest = digest(&text);
    if digest == known {
        return Ok(Found::Known);
    }
    let level = parsing::parse(path, &text, game)?;
    let content = old.become_like(&level, game).unwrap_or_else(|_| Content::new(level, game));
    parsing::remember(stamp, game, content.level(), digest);
    Ok(Found::Level(content.into(), digest))
}

impl Editor {
    /// The game that a path on the command line belongs to.
    pub fn project_of(path: &Path) -> Project {
        match Target::of(&spelled_out(path)) {
            Target::Level(file) => Project::of_level(&file),
            Target::Game(project) => Project::of_folder(project.root()),
            Target::Folder(folder) => Project::of_folder(&folder),
        }
    }

    /// Opens a level, a game or a folder of levels. A level that does not exist yet starts new.
    pub fn open(&mut self, path: &Path) {
        let (path, index) = (spelled_out(path), self.open_game(Self::project_of(path)));
        let folder = match Target::of(&path) {
            Target::Level(file) => return self.open_level(index, file),
            Target::Game(project) => project.root().to_owned(),
            Target::Folder(folder) => folder,
        };
        let (project, open) = (self.games[index].project.clone(), self.settings.open.clone());
        let recent: Vec<_> = self.settings.recent.iter().map(|(file, _)| file.clone()).collect();
        // What follows needs the list.
        self.list_new_games();
        let find = move || {
            let all = files_of_levels(&project);
            let belongs = |file: &PathBuf| file.starts_with(&folder) && all.contains(file);
            let files: Vec<_> = open.into_iter().filter(belongs).chain(recent.into_iter().find(belongs)).collect();
            (files, folder)
        };
        self.workers.on_disk(find, move |editor, (files, folder)| {
            let mut listed = editor.games[index].levels.iter().map(|level| level.entry.path.clone());
            let first = listed.find(|file| file.starts_with(&folder));
            match first {
                _ if !files.is_empty() => files.into_iter().for_each(|file| editor.open_level(index, file)),
                Some(file) => editor.open_level(index, file),
                None => editor.add_tab(Tab::blank(index, editor.games[index].game.clone())),
            }
        });
    }

    fn open_level(&mut self, index: usize, file: PathBuf) {
        if let Some(open) = self.tabs.iter().position(|tab| tab.file.as_ref() == Some(&file)) {
            return self.activate(open);
        }
        let game = &mut self.games[index];
        game.follow(&file, &self.ctx);
        let tab = Tab {
            document: Document::new(Level::new(Size::new(1, 1)), game.game.clone()),
            camera: self.settings.last_view(&file).unwrap_or_default(),
            file: Some(file),
            state: TabState::Loading,
            ..Tab::blank(index, game.game.clone())
        };
        let id = tab.id;
        self.add_tab(tab);
        self.read_file(id, false);
    }

    /// Starts a new level of the same game, with no file yet.
    pub fn new_tab(&mut self) {
        self.tabs.push(Tab::blank(self.tab().game, self.game().game.clone()));
        self.activate(self.tabs.len() - 1);
    }

    /// Adds a tab, in place of a new level that nothing has been done to.
    pub(super) fn add_tab(&mut self, tab: Tab) {
        self.input(Input::Abort);
        if self.tab().is_untouched() {
            *self.tab_mut() = tab;
        } else {
            self.tabs.push(tab);
            self.activate(self.tabs.len() - 1);
        }
    }

    /// Reads a tab's file. If the tab has unsaved changes the two are merged, unless the file is taken `over_changes`.
    pub fn read_file(&mut self, id: TabId, over_changes: bool) {
        let Some(Tab { file: Some(path), document, known, state, .. }) = self.find_tab(id) else { return };
        let old = (*state == TabState::Open).then(|| document.content());
        let (path, game, known) = (path.clone(), document.game().clone(), known.clone());
        self.workers.on_disk(
            move || (read(&path, &game, if over_changes { 0 } else { known.get() }, old), path),
            move |editor, (found, path)| editor.take_file(id, &path, found, over_changes),
        );
    }

    fn take_file(&mut self, id: TabId, path: &Path, found: Found, over_changes: bool) {
        let is_mid_gesture = self.toolbox.is_busy() && self.tab().id == id;
        let Some(tab) = self.tabs.iter_mut().find(|tab| tab.id == id && tab.file.as_deref() == Some(path)) else {
            return;
        };
        if !tab.is_open() {
            let game = self.games[tab.game].game.clone();
            let (content, digest) = match found {
                Found::Level(content, digest) => (*content, digest),
                Found::Fault(error) => return tab.state = TabState::Unreadable(error),
                Found::Nothing | Found::Known => (Content::new(starter_level(Tab::NEW_SIZE), &game), 0),
            };
            tab.base = content.level().clone();
            (tab.document, tab.state) = (Document::of(content, game), TabState::Open);
            tab.known.set(digest);
            self.settings.remember(path, tab.camera);
            if digest == 0 {
                self.tell(format!("This is a new level. Saving makes {}", path.display()));
            }
            return;
        }
        let has_changes = is_mid_gesture || tab.document.history().state() != tab.saved;
        tab.incoming = None;
        tab.trouble = match found {
            Found::Known => None,
            Found::Level(_, digest) if digest == tab.known.get() && !over_changes => None,
            Found::Nothing => (tab.known.get() != 0).then_some(Trouble::Missing),
            Found::Fault(error) => Some(Trouble::Broken(error)),
            Found::Level(level, digest) if is_mid_gesture || (has_changes && !over_changes) => {
                tab.incoming = Some(Incoming::new(level.level().clone(), digest));
                None
            }
            Found::Level(content, digest) => {
                tab.document.replace("Reload from disk", *content);
                (tab.saved, tab.base) = (tab.document.history().state(), tab.document.level().clone());
                tab.known.set(digest);
                None
            }
        };
    }

    /// Closes a tab, after asking about its unsaved changes.
    pub fn ask_to_close(&mut self, id: TabId) {
        if self.find_tab(id).is_some_and(|tab| tab.is_unsaved()) {
            self.show(Dialog::Unsaved(Some(id)))
        } else {
            self.close(id)
        }
    }

    /// Closes a tab, whatever it holds.
    pub fn close(&mut self, id: TabId) {
        let Some(index) = self.tabs.iter().position(|tab| tab.id == id) else { return };
        self.input(Input::Abort);
        self.settings_to_keep();
        self.shelve_unsaved(|tab| tab.id == id);
        let active = self.active - usize::from(index < self.active);
        if self.tabs.len() == 1 {
            self.new_tab();
        }
        discard(self.tabs.remove(index));
        self.active = active.min(self.tabs.len() - 1);
    }

    /// Closes the window, after asking about unsaved changes.
    pub fn ask_to_quit(&mut self) {
        if !self.tabs.iter().any(Tab::is_unsaved) {
            self.quit();
        } else if !matches!(self.dialogs.last(), Some(Dialog::Unsaved(None))) {
            self.show(Dialog::Unsaved(None));
        }
    }

    /// Closes the window, whatever is unsaved.
    pub fn quit(&mut self) {
        self.shelve_unsaved(|_| true);
        self.is_quitting = true;
        self.ctx.send_viewport_cmd(ViewportCommand::Close);
    }
}
