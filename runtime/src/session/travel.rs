//! Going from one level or screen to another, behind a wipe.

use std::path::PathBuf;

use ledge_format::{Level, Replay, Size};
use ledge_project::{Assets, FileError, LevelEntry, load_level};
use ledge_stage::{Play, journey::Journey};

use super::Session;
use crate::{
    event_log::Happening,
    reload::{Source, playable},
    screens::{Destination, Screen},
};

const WIPE_SECONDS: f32 = 0.3;

#[derive(Default)]
pub(super) struct Wipe {
    /// From 0, when the screen is clear, to 1.
    pub closed: f32,
    /// Where it leads, while it is closing.
    pub destination: Option<Destination>,
}

/// What goes on behind a menu: `level` with no player in it, or else an empty sky.
pub(super) fn backdrop(level: Option<Level>, source: &Source, assets: &Assets, seed: u64) -> Play {
    Play::backdrop(level.unwrap_or_else(|| Level::new(Size::new(1, 1))), source.game.clone(), seed, assets)
}

impl Session {
    pub(super) fn advance_wipe(&mut self, seconds: f32) {
        // The frame that loads a level is a long one, and must not skip the opening.
        let step = seconds.min(0.05) / WIPE_SECONDS;
        self.wipe.closed =
            (self.wipe.closed + if self.wipe.destination.is_some() { step } else { -step }).clamp(0.0, 1.0);
        let is_closed = self.wipe.closed == 1.0;
        match self.wipe.destination.take_if(|_| is_closed) {
            Some(Destination::Level(index)) => {
                self.enter_level(index).unwrap_or_else(|error| self.notices.warn(error.to_string()))
            }
            Some(Destination::Resume) => {
                self.resume_journey().unwrap_or_else(|error| self.notices.warn(error.to_string()))
            }
            Some(Destination::Beyond) => self.pass_doorway(),
            Some(Destination::Again) => {
                self.journey.deaths = 0;
                self.start_level(true);
            }
            Some(Destination::Title) => self.show_title(Screen::Title),
            Some(Destination::Ending) => self.show_title(Screen::Ending),
            None => {}
        }
    }

    pub(super) fn enter_level(&mut self, index: usize) -> Result<(), FileError> {
        let source = &self.setup.source;
        let no_levels = || FileError::new(&source.project.levels_folder(), "the game has no level to play");
        let file = self.levels.get(index).ok_or_else(no_levels)?.path.clone();
        let level = playable(&file, &source.game)?;
        self.journey = Journey::default();
        self.enter(level, file);
        Ok(())
    }

    /// Plays `level`, and follows its file.
    pub(super) fn enter(&mut self, level: Level, file: PathBuf) {
        let source = &mut self.setup.source;
        (source.level, source.file) = (Some(level), Some(file));
        self.reloader.follow(source.clone());
        self.notices.broken = None;
        self.start_level(true);
    }

    /// Plays the source's level from its start, or from where the last doorway led.
    pub(super) fn start_level(&mut self, shows_name: bool) {
        let Source { level: Some(level), game, .. } = self.setup.source.clone() else { return };
        let file = self.setup.source.file.clone().unwrap_or_default();
        let (seed, id) = (Some(self.setup.seed), Some(LevelEntry::new(file, Ok(&level)).id.to_string()));
        let replay = Replay { seed, level: id, ..self.setup.replay.clone().unwrap_or_default() };
        if let Some(name) = self.journey.drop_missing_entrance(&level) {
            self.notices.warn(format!("This level has no entrance {name:?}, so it begins at its Start"));
        }
        let replay = self.journey.arrival(self.setup.seed).unwrap_or(replay);
        let play = match self.is_playtest {
            true => Play::playtest(level, game, &replay, &self.assets),
            false => Play::for_real(level, game, &replay, self.journey.deaths, &self.assets),
        };
        match play {
            Ok(play) => self.set_scene(play, Screen::Play),
            Err(error) => return self.notices.warn(error.to_string()),
        }
        if shows_name && !self.is_playtest {
            let entry = self.entry();
            self.play.hud.announce(entry.title());
        }
        self.log.note(Happening::Ready, self.play.show.world(), None);
    }

    pub(super) fn show_title(&mut self, screen: Screen) {
        let source = &mut self.setup.source;
        (source.level, source.file) = (None, None);
        self.reloader.follow(source.clone());
        self.notices.broken = None;
        self.list_levels();
        if screen == Screen::Ending {
            self.side_crystals = self.count_side_crystals();
        }
        let (source, shown) =
            (&self.setup.source, if screen == Screen::Ending { self.levels.last() } else { self.levels.first() });
        let level = shown.and_then(|entry| load_level(&entry.path, &source.game).ok());
        self.set_scene(backdrop(level, source, &self.assets, self.setup.seed), screen);
    }

    fn list_levels(&mut self) {
        let Source { project, game, .. } = &self.setup.source;
        self.levels = project.levels(game).map_err(|error| self.notices.warn(error.to_string())).unwrap_or_default();
        self.rooms = self.levels.iter().filter(|level| !level.is_draft()).cloned().collect();
        self.levels.retain(LevelEntry::is_in_order);
        for error in self.levels.iter().filter_map(|level| level.settings.as_ref().err()) {
            self.notices.warn(error.to_string());
        }
    }

    fn set_scene(&mut self, play: Play, screen: Screen) {
        self.end_run();
        self.play = play;
        (self.result, self.passage) = (None, None);
        self.stack.clear();
        self.open(screen);
        self.apply_options();
        self.find_level_faults();
    }
}
