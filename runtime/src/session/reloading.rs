//! Taking in changed files, and the editor's edits, while the game runs.

use std::time::Duration;

use ledge_render::Font;

use super::Session;
use crate::{
    event_log::Happening,
    reload::{Change, Source},
};

impl Session {
    pub(super) fn take_changes(&mut self) {
        let changes: Vec<_> = std::iter::from_fn(|| self.reloader.next_change(Duration::ZERO)).collect();
        let mut changes = changes.into_iter().peekable();
        while let Some(change) = changes.next() {
            match change {
                // A quick brush sends several drafts within a frame.
                Change::Loaded(_) if matches!(changes.peek(), Some(Change::Loaded(_))) => {}
                // A change to the level that was just left may still be on its way.
                Change::Loaded(source) if !self.is_playtest && source.file != self.setup.source.file => {}
                Change::Loaded(source) => {
                    let source = self.set_draft_aside(source);
                    self.go_on_in(source);
                }
                Change::Restart(source, launch) => {
                    (self.setup.seed, self.setup.replay) = (launch.seed, Some(launch.into()));
                    (self.journey, self.home) = Default::default();
                    self.adopt(source);
                    self.start_level(true);
                }
                Change::Broken(error) => {
                    crate::say("error", &error.to_string());
                    self.log.note(Happening::ReloadFailed, self.play.show.world(), Some(error.to_string()));
                    // On screen, the part of the path that every file of the game shares is only in the way.
                    let root = self.setup.source.project.root();
                    let path = error.path.strip_prefix(root).unwrap_or(&error.path).to_owned();
                    self.notices.broken = Some(ledge_project::FileError { path, ..error }.to_string());
                }
                Change::EditorLost(why) => self.notices.warn(format!("The game goes on without the editor: {why}")),
                Change::Files(paths) if self.assets.files_changed(&paths) => self.font = Font::load(&self.assets),
                Change::Files(_) => {}
            }
        }
    }

    fn adopt(&mut self, source: Source) {
        let is_other_game = source.project.assets_folder() != self.setup.source.project.assets_folder();
        self.setup.source = source;
        self.notices.broken = None;
        if is_other_game {
            self.assets = self.setup.source.project.assets();
            self.font = Font::load(&self.assets);
            self.sound = (self.setup.open_sound)(self.assets.clone());
            self.play.show.set_assets(&self.assets);
            self.read_saves();
        }
    }

    fn go_on_in(&mut self, source: Source) {
        let level = source.level.clone().unwrap_or_else(|| self.play.show.level().clone());
        self.play.reload(level, source.game.clone());
        self.adopt(source);
        self.apply_options();
        self.find_level_faults();
        self.notices.announce("Reloaded");
        self.log.note(Happening::Reloaded, self.play.show.world(), None);
    }

    /// A player cannot mend them, so only a playtest looks.
    pub(super) fn find_level_faults(&mut self) {
        if self.is_playtest {
            self.level_faults.check(self.play.show.level(), self.play.show.game());
        }
    }
}
