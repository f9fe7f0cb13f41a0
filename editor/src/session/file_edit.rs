//! Changes to a game's files as values that can be undone: levels added, renamed and deleted,
//! tilesets, themes, stamps and `game.ron`.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use ledge_format::{Game, LevelSettings};
use ledge_project::{FileError, Project, read_text, save};

use super::{Dialog, Editor, Task, material_files::Recasting, renaming::Renamed, retyping::Retyping, workers::Reply};
use crate::document::{Direction, Progress};

type Contents = Option<Arc<[u8]>>;

/// What a level is called, on disk and within its file.
#[derive(Clone)]
pub(super) struct Identity {
    pub file: PathBuf,
    pub digest: u64,
    pub settings: LevelSettings,
}

/// New contents for some files. It applies only while they hold what they held when it was made.
#[derive(Clone, Default)]
pub struct FileEdit {
    /// Each file, what it holds before and what it holds afterwards.
    files: Vec<(PathBuf, Contents, Contents)>,
    /// A level before and afterwards, for its tab to follow.
    pub(super) relabels: Option<[Identity; 2]>,
    /// What changes within the levels, for every tab to follow.
    pub(super) rewrites: Option<Rewrite>,
    /// How far planning it has come.
    pub(super) progress: Progress,
}

/// A change to `game.ron` that reaches into the game's levels.
#[derive(Clone)]
pub(super) enum Rewrite {
    Name(Renamed),
    Type(Box<Retyping>),
    GlyphMap(Box<Recasting>),
}

impl Rewrite {
    fn inverse(&self) -> Self {
        match self {
            Self::Name(renamed) => Self::Name(renamed.inverse()),
            Self::Type(retyping) => Self::Type(retyping.inverse().into()),
            Self::GlyphMap(recasting) => Self::GlyphMap(recasting.inverse().into()),
        }
    }
}

fn contents_of(path: &Path) -> Result<Contents, FileError> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes.into())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(FileError::new(path, format!("cannot read it: {error}"))),
    }
}

fn put(path: &Path, contents: &Contents) -> Result<(), FileError> {
    match contents {
        Some(bytes) => save(path, bytes),
        None => fs::remove_file(path).map_err(|error| FileError::new(path, format!("cannot delete it: {error}"))),
    }
}

impl FileEdit {
    pub(super) fn touches(&self, path: &Path) -> bool {
        self.files.iter().any(|(other, ..)| other == path)
    }

    /// Adds a file that must not exist yet.
    pub(super) fn create(&mut self, path: PathBuf, bytes: &[u8]) -> Result<(), FileError> {
        if path.exists() {
            Err(FileError::new(&path, "there is a file of that name already"))
        } else {
            self.write(path, bytes)
        }
    }

    pub(super) fn write(&mut self, path: PathBuf, bytes: &[u8]) -> Result<(), FileError> {
        self.files.push((path.clone(), contents_of(&path)?, Some(bytes.into())));
        Ok(())
    }

    pub(super) fn delete(&mut self, path: PathBuf) -> Result<(), FileError> {
        self.files.push((path.clone(), contents_of(&path)?, None));
        Ok(())
    }

    /// Changes `game.ron`, keeping its comments.
    pub(super) fn change_game(&mut self, project: &Project, change: impl FnOnce(&mut Game)) -> Result<(), FileError> {
        let path = project.game_file();
        let old = read_text(&path)?;
        let mut game = Game::parse(&old).map_err(|error| FileError::in_text(&path, error))?;
        change(&mut game);
        let text = game.to_text(&old);
        Game::parse(&text).map_err(|error| FileError::new(&path, error.cause))?;
        self.write(path, text.as_bytes())
    }

    /// Changes all the files or none, and returns the edit that changes them back.
    fn apply(&self) -> Result<Self, FileError> {
        for (path, before, _) in &self.files {
            if contents_of(path)? != *before {
                return Err(FileError::new(path, "it has changed since, so it is left as it is"));
            }
        }
        if let Some(Rewrite::GlyphMap(recasting)) = &self.rewrites {
            recasting.admit(self)?;
        }
        let mut inverse = Self {
            relabels: self.relabels.clone().map(|[old, new]| [new, old]),
            rewrites: self.rewrites.as_ref().map(Rewrite::inverse),
            ..Self::default()
        };
        for (path, before, after) in &self.files {
            if let Err(error) = put(path, after) {
                // If even this fails, the first error is still the one to report.
                inverse.files.iter().for_each(|(path, _, before)| drop(put(path, before)));
                return Err(error);
            }
            inverse.files.insert(0, (path.clone(), after.clone(), before.clone()));
        }
        Ok(inverse)
    }
}

impl Editor {
    /// Makes one step of changes to the game's files, which `plan` works out on the disk's thread.
    pub(super) fn change_files<T: Send + 'static>(
        &mut self,
        label: String,
        plan: impl FnOnce(&mut FileEdit) -> Result<T, FileError> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.change_files_of(self.tab().game, label, plan, then);
    }

    /// The same for the game of that index.
    pub(super) fn change_files_of<T: Send + 'static>(
        &mut self,
        index: usize,
        label: String,
        plan: impl FnOnce(&mut FileEdit) -> Result<T, FileError> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let project = self.games[index].project.clone();
        let work = move |progress: &Progress| {
            let mut edit = FileEdit { progress: progress.clone(), ..FileEdit::default() };
            let outcome = plan(&mut edit)?;
            edit.files.iter().try_for_each(|(path, ..)| project.confine(path))?;
            // A plan that was cancelled is incomplete. Nobody sees this error.
            if !progress.commit() {
                return Err(FileError::new(project.root(), "cancelled"));
            }
            progress.enter("Writing files", 1);
            Ok((edit.apply()?, outcome))
        };
        self.workers.chore(Task::new(label.clone(), Progress::default()), work, move |editor, result| match result {
            Ok((inverse, outcome)) => {
                editor.games[index].history.push(label, inverse.clone());
                editor.follow_files(index, inverse, Box::new(|editor| then(editor, outcome)));
            }
            Err(error) => editor.show(Dialog::Failure("Nothing was changed", error.to_string())),
        });
    }

    /// Undoes or redoes changes to the game's files until `done` steps are done.
    pub fn travel_in_files(&mut self, done: usize) {
        let index = self.tab().game;
        let game = &mut self.games[index];
        let direction = if done < game.history.done() { Direction::Back } else { Direction::Forward };
        let Some(step) = game.history.next(direction).filter(|_| done != game.history.done() && !game.is_travelling)
        else {
            return;
        };
        let (edit, label) = (step.change.clone(), step.label.clone());
        game.is_travelling = true;
        self.workers.chore(
            Task::new(
                format!("{} “{label}”", if direction == Direction::Back { "Undo" } else { "Redo" }),
                Progress::irrevocable(),
            ),
            move |_| edit.apply(),
            move |editor, result| {
                let game = &mut editor.games[index];
                game.is_travelling = false;
                match result {
                    Ok(inverse) => {
                        game.history.took(direction, inverse.clone());
                        let verb = if direction == Direction::Back { "Undone" } else { "Done again" };
                        let go_on = move |editor: &mut Self| {
                            editor.tell(format!("{verb}: {label}"));
                            if editor.tab().game == index {
                                editor.travel_in_files(done);
                            }
                        };
                        editor.follow_files(index, inverse, Box::new(go_on));
                    }
                    Err(error) => {
                        // It would otherwise stand for ever between Ctrl+Z and the steps before it.
                        game.history.forget(direction);
                        editor.warn(format!("“{label}” cannot be taken back or done again. {error}"));
                    }
                }
            },
        );
    }

    /// Brings tabs, assets and lists up to date with the changes that `inverse` takes back, and `then` goes on.
    fn follow_files(&mut self, index: usize, inverse: FileEdit, then: Reply) {
        let rewrite = inverse.rewrites.as_ref().map(Rewrite::inverse);
        let rest: Reply = Box::new(move |editor| {
            editor.follow_paths(index, &inverse);
            then(editor);
        });
        match rewrite {
            Some(Rewrite::Name(renamed)) => self.follow_rename(index, renamed, rest),
            Some(Rewrite::Type(retyping)) => self.follow_retyping(index, *retyping, rest),
            Some(Rewrite::GlyphMap(recasting)) => self.follow_recasting(index, *recasting, rest),
            None => rest(self),
        }
    }

    /// Follows the files that were moved or deleted, and reads those that were written.
    fn follow_paths(&mut self, index: usize, inverse: &FileEdit) {
        if let Some([new, old]) = inverse.relabels.clone() {
            self.in_archive(move |archive| archive.follow_rename(&old.file, &new.file));
        }
        if let Some([new, old]) = &inverse.relabels
            && let Some(tab) = self.tabs.iter_mut().find(|tab| tab.file.as_ref() == Some(&old.file))
        {
            tab.file = Some(new.file.clone());
            if tab.known.get() == old.digest {
                tab.known.set(new.digest);
            }
            let (old, new) = (&old.settings, &new.settings);
            let amend = |settings: &mut LevelSettings| {
                settings.id = if old.id == new.id { &settings.id } else { &new.id }.clone();
                settings.name = if old.name == new.name { &settings.name } else { &new.name }.clone();
                settings.draft = if old.draft == new.draft { settings.draft } else { new.draft };
            };
            tab.document.amend_settings(&amend);
            amend(&mut tab.base.settings);
        }
        let is_gone = |file: &PathBuf| inverse.files.iter().any(|(path, now, _)| path == file && now.is_none());
        let orphans = self.tabs.iter().filter(|tab| tab.file.as_ref().is_some_and(is_gone) && !tab.is_unsaved());
        orphans.map(|tab| tab.id).collect::<Vec<_>>().into_iter().for_each(|id| self.close(id));
        self.files_changed(index, &inverse.files.iter().map(|(path, ..)| path.clone()).collect::<Vec<_>>());
    }
}
