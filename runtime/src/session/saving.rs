//! Reading and writing the player's progress and options.

use ledge_stage::{
    saves::{Options, Progress, Saves},
    sound::Music,
};

use super::Session;

impl Session {
    pub(super) fn save_progress<T>(&mut self, change: impl FnOnce(&mut Progress) -> T) -> T {
        // Another window of this game may have saved meanwhile.
        let read = self.saves.progress.read();
        let outcome = change(self.saves.progress.get_mut());
        self.report([read, self.saves.progress.write()]);
        outcome
    }

    pub(super) fn read_saves(&mut self) {
        let source = &self.setup.source;
        self.saves = Saves::of(self.setup.folders.as_ref(), &source.project, &source.game);
        if self.is_playtest {
            self.saves.progress = Default::default();
        }
        let outcomes = [self.saves.progress.read(), self.saves.options.read()];
        self.report(outcomes);
    }

    fn report(&mut self, outcomes: impl IntoIterator<Item = Result<(), String>>) {
        outcomes.into_iter().filter_map(Result::err).for_each(|fault| self.notices.warn(fault));
    }

    /// Hands the options, and the level's music, to those who need them.
    pub(super) fn apply_options(&mut self) {
        let options = self.saves.options.get();
        self.sound.set_volumes(options.volumes());
        self.play.show.set_comfort(options.comfort());
        let source = &self.setup.source;
        self.sound.music(Music::of(&source.game.look, source.level.as_ref().map(|level| &level.settings)));
    }

    pub(super) fn change_options(&mut self, change: impl FnOnce(&mut Options)) {
        change(self.saves.options.get_mut());
        self.apply_options();
        self.report([self.saves.options.write()]);
    }
}
