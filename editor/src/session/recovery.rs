//! Keeping unsaved work safe from a crash, and offering back what an earlier one left.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use ledge_format::{Edit, Level};
use ledge_project::{
    FileError, Project,
    keeping::{Archive, Keeper, Orphan, Reason, Work},
};

use super::{Dialog, Editor, Tab, TabId, Task, tab::digest};
use crate::document::{Document, Moment, Progress};

/// What an editor keeps outside the game's folder.
pub(super) struct Keeping {
    keeper: Keeper,
    pub archive: Archive,
    /// What the keeper was last given: each unsaved level's tab, revision, saved state and file.
    given: Vec<(TabId, Moment, Moment, Option<PathBuf>)>,
    fault: Arc<Mutex<Option<FileError>>>,
}

impl Editor {
    /// From now on keeps unsaved work and earlier saves in `folder`, and offers back what a crash left there.
    pub fn keep_work_in(&mut self, folder: &Path) {
        let (journals, fault) = (folder.join("recovery"), Arc::<Mutex<_>>::default());
        let (reported, ctx) = (fault.clone(), self.ctx.clone());
        let keeper = Keeper::start(journals.clone(), move |fault| {
            *reported.lock().unwrap_or_else(PoisonError::into_inner) = fault;
            ctx.request_repaint();
        });
        self.keeping =
            Some(Keeping { keeper, archive: Archive::new(folder.join("history")), given: Vec::new(), fault });
        self.workers.on_disk(
            move || Orphan::find(&journals),
            |editor, (orphans, faults)| {
                faults.into_iter().for_each(|fault| editor.warn(fault));
                if !orphans.is_empty() {
                    editor.show(Dialog::Recover(orphans));
                }
            },
        );
    }

    /// Why a crash would lose work just now, if it would.
    pub fn keeping_fault(&self) -> Option<FileError> {
        self.keeping.as_ref()?.fault.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn work_in(&self, tab: &Tab) -> Work {
        Work {
            level: tab.document.level().clone(),
            base: tab.base.clone(),
            game: tab.document.game().clone(),
            base_game: self.game_before_tuning(tab.game).unwrap_or(tab.document.game()).clone(),
            file: tab.file.clone(),
            folder: self.games[tab.game].project.root().to_owned(),
        }
    }

    /// Hands whatever is unsaved to the keeper, a stroke or a change of tuning that is still under way too.
    pub fn keep_work(&mut self) {
        let is_mid_gesture = |tab: &Tab| {
            tab.is_open()
                && tab.id == self.tab().id
                && (self.toolbox.is_busy() || self.game_before_tuning(tab.game).is_some())
        };
        let at_risk = self.tabs.iter().filter(|tab| !self.is_quitting && (tab.is_unsaved() || is_mid_gesture(tab)));
        let state: Vec<_> =
            at_risk.clone().map(|tab| (tab.id, tab.document.revision(), tab.saved, tab.file.clone())).collect();
        if self.keeping.as_ref().is_some_and(|keeping| keeping.given != state) {
            let unsaved = at_risk.map(|tab| (tab.id.number(), self.work_in(tab))).collect();
            self.keeping.iter_mut().for_each(|keeping| keeping.given = state.clone());
            self.keeping.as_ref().inspect(|keeping| keeping.keeper.keep(unsaved));
        }
    }

    /// Opens each orphan's work as an unsaved step over the level as it was last saved.
    pub fn recover(&mut self, orphans: Vec<Orphan>) {
        let prepare = |Orphan { work, .. }: &Orphan| {
            let mut document = Document::new(work.base.clone(), work.game.clone());
            document.apply("Recovered work", &Edit::between(&work.base, &work.level));
            (document, digest(&work.base.to_text(&work.game)))
        };
        self.workers.chore(
            Task::new("Recovering", Progress::irrevocable()),
            move |_| (orphans.iter().map(prepare).collect::<Vec<_>>(), orphans),
            |editor, (prepared, orphans)| {
                orphans.iter().zip(prepared).rev().for_each(|(orphan, prepared)| editor.reopen(&orphan.work, prepared));
                editor.keep_work();
                if let Some(keeping) = &editor.keeping {
                    orphans.into_iter().for_each(|orphan| keeping.keeper.replace(orphan));
                }
            },
        );
    }

    /// `document` has the work as its one step, and `base_digest` stands for the text that it started from.
    fn reopen(&mut self, work: &Work, (mut document, base_digest): (Document, u64)) {
        let index = self.open_game(Project::of_folder(&work.folder));
        let open = self
            .tabs
            .iter()
            .find(|tab| tab.file.is_some() && tab.file == work.file)
            .map(|tab| (tab.id, tab.is_unsaved()));
        // Other unsaved work on the same file keeps the file, and this becomes a level with none.
        let file = work.file.clone().filter(|_| open.is_none_or(|(_, is_unsaved)| !is_unsaved));
        if let Some((id, false)) = open {
            self.close(id);
        }
        document.set_game(self.games[index].game.clone());
        let camera = file.as_ref().and_then(|file| self.settings.last_view(file)).unwrap_or_default();
        let tab = Tab { document, base: work.base.clone(), file, camera, ..Tab::blank(index, work.game.clone()) };
        // Whatever the file has gained since is merged in like any outside change.
        tab.known.set(base_digest);
        tab.file.iter().for_each(|file| self.games[index].follow(file, &self.ctx));
        let id = tab.id;
        self.add_tab(tab);
        self.read_file(id, false);
        if work.base_game != work.game {
            self.recover_tuning(index, work.base_game.clone(), (*work.game).clone());
        }
    }

    /// Gives up orphans' work. It stays among the earlier versions for a while, in case of a slip.
    pub fn discard(&mut self, orphans: Vec<Orphan>) {
        self.in_archive(move |archive| {
            orphans.into_iter().try_for_each(|orphan| shelve(archive, &orphan.work).map(|()| orphan.forget()))
        });
    }

    /// The same for the unsaved changes of the tabs that `closes` picks.
    pub(super) fn shelve_unsaved(&mut self, closes: impl Fn(&Tab) -> bool) {
        let unsaved: Vec<_> =
            self.tabs.iter().filter(|tab| tab.is_unsaved() && closes(tab)).map(|tab| self.work_in(tab)).collect();
        if !unsaved.is_empty() {
            self.in_archive(move |archive| unsaved.iter().try_for_each(|work| shelve(archive, work)));
        }
    }

    /// Where earlier versions are kept, if anywhere.
    pub fn archive(&self) -> Option<Archive> {
        self.keeping.as_ref().map(|keeping| keeping.archive.clone())
    }

    /// Changes the archive on the disk's thread, in turn with saves. A failure there stops nothing else.
    pub(super) fn in_archive(&mut self, change: impl FnOnce(&Archive) -> Result<(), FileError> + Send + 'static) {
        let Some(archive) = self.archive() else { return };
        self.workers.on_disk(
            move || change(&archive).inspect(|()| archive.prune()),
            |editor, outcome| {
                editor.versions.archived = Moment::now();
                outcome.unwrap_or_else(|error| editor.warn(format!("An earlier version was not kept. {error}")));
            },
        );
    }
}

fn shelve(archive: &Archive, work: &Work) -> Result<(), FileError> {
    let text = Level::to_text(&work.level, &work.game);
    let unnamed =
        || Project::of_folder(&work.folder).levels_folder().join(format!("untitled-{:04x}.ron", digest(&text) as u16));
    archive.keep(&work.file.clone().unwrap_or_else(unnamed), text.as_bytes(), Reason::Discarded)
}
