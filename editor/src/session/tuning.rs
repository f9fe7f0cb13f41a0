//! Changing the game's rules: at once in memory, and in `game.ron` as one step when the gesture ends.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use ledge_format::{
    Game, Name,
    compare::{Side, merge_game_text},
};

use super::Editor;

/// A value that was typed and left in its field is saved after this long.
const TYPING_PAUSE: Duration = Duration::from_millis(1500);

/// A section of the game's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    /// The title and the lives.
    Game,
    /// The camera.
    View,
    /// How it is drawn.
    Look,
    /// The body, the run and the jump.
    Player,
    /// The moves that can be turned on and off.
    Moves,
    /// The kinds of monster.
    Monsters,
    /// The game's own entity types.
    EntityTypes,
}

/// A change that has not been saved yet.
pub struct Retuning {
    /// The index of its game.
    game: usize,
    before: Arc<Game>,
    after: Game,
    label: String,
    changed: Instant,
}

impl Editor {
    /// Opens the game's settings at a section, and there at the kind or type of that name.
    pub fn show_game_settings(&mut self, section: Section, entry: Option<Name>) {
        self.game_settings = Some((section, entry));
        self.ctx.request_repaint();
    }

    /// The game's rules, with the change under way.
    pub fn tuned_game(&self) -> &Game {
        let retuning = self.retuning.as_ref().filter(|retuning| retuning.game == self.tab().game);
        retuning.map_or(&self.game().game, |retuning| &retuning.after)
    }

    /// Plays by `game` from now on. Changes of the same label are one step until [`Editor::save_tuning`].
    pub fn tune(&mut self, game: Game, label: &str) {
        let index = self.tab().game;
        if self.retuning.as_ref().is_some_and(|earlier| (earlier.game, &*earlier.label) != (index, label)) {
            self.save_tuning();
        }
        let before = self.retuning.take().map_or(self.game().game.clone(), |earlier| earlier.before);
        self.retuning =
            Some(Retuning { game: index, before, after: game.clone(), label: label.into(), changed: Instant::now() });
        self.adopt_game(index, Ok(game));
    }

    /// What the game of that index was before the change under way, if there is one.
    pub(super) fn game_before_tuning(&self, index: usize) -> Option<&Arc<Game>> {
        self.retuning.as_ref().filter(|retuning| retuning.game == index).map(|retuning| &retuning.before)
    }

    /// Finishes a change that a crash cut short.
    pub(super) fn recover_tuning(&mut self, game: usize, before: Arc<Game>, after: Game) {
        self.save_tuning();
        self.retuning =
            Some(Retuning { game, before, after, label: "Recovered tuning".into(), changed: Instant::now() });
        self.save_tuning();
    }

    /// Saves the change under way once its drag has ended, or its typing has paused.
    pub(crate) fn settle_tuning(&mut self) {
        let Some(retuning) = self.retuning.as_ref().filter(|_| !self.ctx.egui_is_using_pointer()) else { return };
        match TYPING_PAUSE.checked_sub(retuning.changed.elapsed()).filter(|_| self.ctx.text_edit_focused()) {
            Some(left) => self.ctx.request_repaint_after(left),
            None => self.save_tuning(),
        }
    }

    /// Writes the change under way to `game.ron`. What else the file has gained meanwhile stays.
    pub fn save_tuning(&mut self) {
        let Some(Retuning { game: index, before, after, label, .. }) = self.retuning.take() else { return };
        let project = self.games[index].project.clone();
        let file = project.game_file();
        if *before != after {
            let change = move |on_disk: &mut Game| {
                let texts = [&*before, on_disk, &after].map(|game| game.to_text(""));
                let merged = merge_game_text(texts.each_ref().map(String::as_str), |_| Side::Theirs).ok();
                *on_disk = merged.and_then(|merged| Game::parse(&merged.value).ok()).unwrap_or(after);
            };
            self.change_files_of(index, label, move |edit| edit.change_game(&project, change), |_, ()| {});
        }
        // If it cannot be saved, this brings back what the file holds.
        self.files_changed(index, &[file]);
    }
}
