//! Going through an exit that names where it leads, and back to where the last one led.

use std::{path::PathBuf, time::SystemTime};

use ledge_format::{Level, entity::Exit};
use ledge_project::{LevelEntry, Rooms, load_level};
use ledge_sim::World;
use ledge_stage::journey::Journey;

use super::Session;
use crate::{
    reload::{Source, playable},
    screens::Destination,
};

/// A doorway that has been reached, while the wipe closes.
pub(super) struct Passage {
    /// The level beyond it and its file, unless it is the one being played.
    beyond: Option<(Level, PathBuf)>,
    journey: Journey,
}

/// The level of a playtest while the player is in another, with the editor's unsaved edits.
pub(super) struct Home {
    source: Source,
    /// When its file had last been written.
    written: Option<SystemTime>,
}

impl Home {
    fn of(source: Source) -> Self {
        Self { written: source.level_written(), source }
    }

    /// Its level, if that belongs in `file` and the file has nothing newer.
    fn level_for(&self, file: &PathBuf) -> Option<Level> {
        let is_current = self.source.file.as_ref() == Some(file) && self.source.level_written() == self.written;
        self.source.level.clone().filter(|_| is_current)
    }
}

impl Session {
    /// Starts through `exit`, which the player has just reached.
    pub(super) fn enter_doorway(&mut self, exit: &Exit) -> Result<(), String> {
        let from = self.entry().id;
        let (to, beyond) = match exit.level.as_ref() == Some(&from) {
            true => (from.clone(), None),
            false => {
                let room = self.room_beyond(&from, exit)?;
                let level = self.home.as_ref().and_then(|home| home.level_for(&room.path));
                let level = level.map_or_else(|| playable(&room.path, &self.setup.source.game), Ok);
                (room.id, Some((level.map_err(|error| error.to_string())?, room.path)))
            }
        };
        let mut journey = self.journey.clone();
        journey.pass(self.world(), from, to.clone(), exit.entrance.clone());
        // A level is won once the player has gone on to a later one.
        let earlier =
            self.levels.iter().position(|level| level.id == to).map_or(&[][..], |place| &self.levels[..place]);
        // A side room has no end of its own, so each visit counts.
        let side_rooms = self.side_rooms();
        let won: Vec<_> = earlier
            .iter()
            .chain(side_rooms)
            .filter_map(|level| Some((level.id.clone(), journey.record_in(&level.id)?)))
            .collect();
        self.save_progress(|progress| {
            won.into_iter().for_each(|(id, record)| progress.record(id, record));
            progress.journey = Some(journey.clone());
        });
        (self.passage, self.wipe.destination) = (Some(Passage { beyond, journey }), Some(Destination::Beyond));
        Ok(())
    }

    fn side_rooms(&self) -> impl Iterator<Item = &LevelEntry> {
        self.rooms.iter().filter(|room| !room.is_in_order())
    }

    /// How many crystals of the side rooms were gathered, and how many they have. A room that was never found is read.
    pub(super) fn count_side_crystals(&self) -> [u32; 2] {
        let (game, progress) = (&self.setup.source.game, self.saves.progress.get());
        let held_by = |room: &LevelEntry| {
            load_level(&room.path, game)
                .map_or(0, |level| World::without_player(&level, game, self.setup.seed).crystal_total())
        };
        let count = |room: &LevelEntry| {
            progress.best(&room.id).map_or_else(|| [0, held_by(room)], |best| [best.crystals, best.of_crystals])
        };
        self.side_rooms().map(count).fold([0; 2], |sum, room| [0, 1].map(|part| sum[part].saturating_add(room[part])))
    }

    fn room_beyond(&self, from: &str, exit: &Exit) -> Result<LevelEntry, String> {
        let Source { project, game, .. } = &self.setup.source;
        // A playtest has no list of its own, and may lead to a draft.
        let all = (self.is_playtest && project.is_game()).then(|| project.levels(game)).transpose();
        let all = all.map_err(|error| error.to_string())?;
        Rooms(all.as_ref().unwrap_or(&self.rooms))
            .beyond(from, exit)
            .cloned()
            .map_err(|fault| format!("This exit {fault}"))
    }

    /// Plays on beyond the doorway, now that the wipe hides the change.
    pub(super) fn pass_doorway(&mut self) {
        let Some(Passage { beyond, journey }) = self.passage.take() else { return };
        self.journey = journey;
        let Some((level, file)) = beyond else { return self.start_level(false) };
        if self.is_playtest {
            let home = self.home.take().unwrap_or_else(|| Home::of(self.setup.source.clone()));
            self.home = Some(home).filter(|home| home.source.file.as_ref() != Some(&file));
        }
        self.enter(level, file);
    }

    /// Takes up the saved journey where its last doorway led.
    pub(super) fn resume_journey(&mut self) -> Result<(), ledge_project::FileError> {
        let Some((journey, room)) = self.saved_journey() else { return self.enter_level(0) };
        let (mut journey, file) = (journey.clone(), room.path.clone());
        let level = playable(&file, &self.setup.source.game)?;
        journey.deaths = 0;
        self.journey = journey;
        self.enter(level, file);
        Ok(())
    }

    /// The journey in the saves and the level that it has come to, if the game still has that.
    pub(super) fn saved_journey(&self) -> Option<(&Journey, &LevelEntry)> {
        let journey = self.saves.progress.get().journey.as_ref()?;
        Some((
            journey,
            self.rooms.iter().find(|room| Some(&room.id) == journey.level.as_ref() && room.settings.is_ok())?,
        ))
    }

    /// Whether a doorway has led a playtest out of the level that it began in.
    pub fn is_away(&self) -> bool {
        self.home.is_some()
    }

    /// What to go on in, when `source` has been loaded. While the playtest is away, a draft of its own level
    /// waits for the player's return, and only its rules count at once.
    pub(super) fn set_draft_aside(&mut self, source: Source) -> Source {
        if self.home.as_ref().is_none_or(|home| home.source.file != source.file) {
            return source;
        }
        let here = Source { game: source.game.clone(), ..self.setup.source.clone() };
        self.home = Some(Home::of(source));
        self.reloader.follow(here.clone());
        here
    }
}
