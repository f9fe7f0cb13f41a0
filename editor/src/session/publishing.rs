//! Starting a game and packing one, from the editor.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, Weak},
};

use ledge_project::Project;
use ledge_publish::{Beginning, PackError, Packed, Runtime, Stage, new_game, pack, usual_pack_folder};

use super::{Dialog, Editor};
use crate::names;

/// How many games the welcome lists.
const RECENT_GAMES: usize = 5;

/// A dialog about a whole game.
pub enum Publishing {
    /// What to start with, and the games that were open lately.
    Welcome(Vec<PathBuf>),
    /// A game to make.
    NewGame(NewGame),
    /// Where to pack the game, and for which system.
    Pack(PackOrder),
    /// Packing is under way. Closing this dialog cancels it.
    Packing(Arc<Mutex<Stage>>),
    /// How packing ended.
    Packed(Result<Packed, PackError>),
}

/// A game to make, as typed.
pub struct NewGame {
    /// What players see it called.
    pub title: String,
    /// The folder in which its own is made.
    pub parent: String,
    /// What it starts with.
    pub beginning: Beginning,
}

impl NewGame {
    /// Its own folder.
    pub fn folder(&self) -> PathBuf {
        names::typed_path(&self.parent).join(names::slug(&self.title))
    }
}

/// A pack to make, as typed.
pub struct PackOrder {
    /// The folder for players.
    pub folder: String,
    /// Ledge's archive for another system, or nothing for this system.
    pub archive: String,
}

impl Editor {
    /// Offers a new game, a copy of the sample, or one that was open lately.
    pub fn welcome(&mut self) {
        let (files, here) = (self.settings.recent.clone(), self.game().project.clone());
        self.show(Dialog::Publishing(Publishing::Welcome(Vec::new())));
        let find = move || {
            let mut games = Vec::new();
            for game in files.iter().map(|(file, _)| Project::of_level(file)).filter(|it| it.is_game() && *it != here) {
                if games.len() < RECENT_GAMES && !games.iter().any(|known| known == game.root()) {
                    games.push(game.root().to_owned());
                }
            }
            games
        };
        self.workers.on_disk(find, |editor, found| {
            if let Some(Publishing::Welcome(games)) = editor.publishing() {
                *games = found;
            }
        });
    }

    fn publishing(&mut self) -> Option<&mut Publishing> {
        self.dialogs
            .iter_mut()
            .rev()
            .find_map(|dialog| if let Dialog::Publishing(it) = dialog { Some(it) } else { None })
    }

    /// Asks what to call a new game, and where to make it.
    pub fn ask_new_game(&mut self, beginning: Beginning) {
        let parent = std::env::home_dir().unwrap_or_default();
        let title = names::unused("My game", " ", |title| parent.join(names::slug(title)).exists());
        let game = NewGame { title, parent: parent.display().to_string(), beginning };
        self.show(Dialog::Publishing(Publishing::NewGame(game)));
    }

    /// Makes a game and opens it.
    pub fn make_game(&mut self, game: &NewGame) {
        let (folder, title, beginning) = (game.folder(), game.title.trim().to_owned(), game.beginning);
        self.workers.on_disk(
            move || new_game(&folder, &title, beginning),
            |editor, made| match made {
                Ok(project) => {
                    editor.switch_to_game(project.root());
                    editor.tell(format!("Your game is in {}", project.root().display()));
                }
                Err(error) => editor.show(Dialog::Failure("The game was not made", error.to_string())),
            },
        );
    }

    /// Opens a game in place of the levels that are open and saved.
    pub fn switch_to_game(&mut self, folder: &Path) {
        let saved: Vec<_> = self.tabs.iter().filter(|tab| !tab.is_unsaved()).map(|tab| tab.id).collect();
        saved.into_iter().for_each(|id| self.close(id));
        self.open(folder);
    }

    /// Asks where to pack the game.
    pub fn ask_to_pack(&mut self) {
        self.save_tuning();
        let folder = usual_pack_folder(&self.game().project).display().to_string();
        self.show(Dialog::Publishing(Publishing::Pack(PackOrder { folder, archive: String::new() })));
    }

    /// Whether the game has changes that a pack, which is made from its files, would lack.
    pub fn game_is_unsaved(&self) -> bool {
        self.tabs.iter().any(|tab| tab.game == self.tab().game && tab.is_unsaved())
    }

    /// Puts a path from a file dialog into the field that it was asked for.
    pub(super) fn fill_in_path(&mut self, path: &Path, is_archive: bool) {
        let field = match self.publishing() {
            Some(Publishing::NewGame(game)) => &mut game.parent,
            Some(Publishing::Pack(order)) if is_archive => &mut order.archive,
            Some(Publishing::Pack(order)) => &mut order.folder,
            _ => return,
        };
        *field = path.display().to_string();
    }

    /// Packs the game on a worker, once the files that are being saved are written.
    pub fn pack(&mut self, order: &PackOrder) {
        let (project, folder) = (self.game().project.clone(), names::typed_path(&order.folder));
        let archive = Some(names::typed_path(&order.archive)).filter(|_| !order.archive.trim().is_empty());
        let stage = Arc::new(Mutex::new(Stage::Checking(0, 1)));
        let (shown, ctx) = (Arc::downgrade(&stage), self.ctx.clone());
        self.show(Dialog::Publishing(Publishing::Packing(stage)));

        let awaited = shown.clone();
        let go_on = move |now| {
            ctx.request_repaint();
            shown.upgrade().map(|shown| *shown.lock().unwrap_or_else(PoisonError::into_inner) = now).is_some()
        };
        let work = move || {
            let runtime = archive.as_deref().map_or_else(Runtime::installed, Runtime::from_archive)?;
            pack(&project, &runtime, &folder, &go_on)
        };
        let finish = move |editor: &mut Self, outcome| {
            if let Some(dialog) = editor.publishing()
                && matches!(dialog, Publishing::Packing(stage) if Weak::ptr_eq(&Arc::downgrade(stage), &awaited))
            {
                *dialog = Publishing::Packed(outcome);
            }
        };
        self.workers.on_disk(|| (), |editor, ()| editor.workers.aside(work, finish));
    }
}
