//! The game's levels as places that exits lead to, and going through an exit in the editor.

use std::path::PathBuf;

use ledge_format::{Level, Name, Named, Rename, entity::Exit};
use ledge_project::{LevelEntry, Mentions, Rooms};
use ledge_stage::journey::Journey;

use super::{Editor, Inspected, TabState};
use crate::{commands::Command, document::Selection};

/// A level that is being opened in order to go to one of its entrances.
pub(crate) struct Arriving {
    file: PathBuf,
    entrance: Option<Name>,
    /// The playtest on the canvas that goes on there, and its seed.
    play: Option<(Journey, u64)>,
}

impl Editor {
    /// What gives the game's levels in the order of play, the open ones as their tabs have them.
    /// Calling it costs a pass over the entities of those that are unsaved.
    pub(crate) fn rooms_later(&self) -> impl FnOnce() -> Vec<LevelEntry> + Send + use<> {
        let unsaved = |entry: &LevelEntry| {
            let tab = self.tabs.iter().find(|tab| tab.file.as_ref() == Some(&entry.path) && tab.is_unsaved());
            tab.map(|tab| tab.document.settled_level().clone())
        };
        // A level of no game leads to none of the files that happen to lie beside it.
        let is_room =
            |entry: &&LevelEntry| self.game().project.is_game() || self.tab().file.as_ref() == Some(&entry.path);
        let entries = self.game().levels.iter().map(|level| &level.entry).filter(is_room);
        let rooms: Vec<(_, Option<Level>)> = entries.map(|entry| (entry.clone(), unsaved(entry))).collect();
        move || {
            let fresh = |(entry, unsaved): (LevelEntry, Option<Level>)| match unsaved {
                Some(level) => LevelEntry { mentions: Mentions::of(&level), ..LevelEntry::new(entry.path, Ok(&level)) },
                None => entry,
            };
            rooms.into_iter().map(fresh).collect()
        }
    }

    /// The level that an exit of the level on the canvas leads to, or why there is none.
    pub fn beyond(&self, exit: &Exit) -> Result<LevelEntry, String> {
        let (rooms, from) = (self.rooms_later()(), self.tab().level_id().unwrap_or_default());
        Rooms(&rooms).beyond(&from, exit).cloned().map_err(|fault| format!("The exit {fault}"))
    }

    /// Opens the level that `exit` leads to, and shows where the player arrives.
    pub fn follow_exit(&mut self, exit: &Exit) {
        match self.beyond(exit) {
            Ok(level) => self.set_out(level.path, exit.entrance.clone(), None),
            Err(fault) => self.warn(fault),
        }
    }

    /// Opens the level in `file`, to show that entrance or to `play` on from it.
    pub(crate) fn set_out(&mut self, file: PathBuf, entrance: Option<Name>, play: Option<(Journey, u64)>) {
        self.open(&file);
        self.arriving = Some(Arriving { file, entrance, play });
        self.arrive();
    }

    pub(crate) fn is_arriving(&self) -> bool {
        self.arriving.is_some()
    }

    /// Ends that journey once its level has been read.
    pub(super) fn arrive(&mut self) {
        let tab = &self.tabs[self.active];
        let Some(Arriving { file, entrance, play }) = self.arriving.take_if(|_| tab.state != TabState::Loading) else {
            return;
        };
        if tab.file != Some(file) || !tab.is_open() {
            return;
        }
        let mut entities = tab.document.level().entities.iter();
        let found = entities.find(|(_, entity)| match &entrance {
            Some(name) => entity.entrance_name() == Some(name),
            None => &**entity.type_name() == "Start",
        });
        let Some(id) = found.map(|(id, _)| id.clone()) else {
            return self.warn(format!(
                "This level has no {}",
                entrance.map_or("Start".into(), |name| format!("entrance “{name}”"))
            ));
        };
        if let Some((journey, seed)) = play {
            return self.play_from(journey.arrival(seed).unwrap_or_default(), journey);
        }
        self.document().select(Selection::of([id]));
        self.inspected = Inspected::Selection;
        [Command::Select, Command::ZoomSelection].into_iter().for_each(|command| self.run(command));
    }

    /// Renames an entrance of the level on the canvas together with the exits that lead to it.
    /// Returns false, having done nothing, if there can be none.
    pub fn rename_entrance(&mut self, from: &Name, to: &Name) -> bool {
        let rooms = self.rooms_later()();
        let is_wanted =
            self.game().project.is_game() && rooms.iter().any(|room| room.mentions.wanted_entrances.contains(from));
        let Some(level) = self.tab().level_id().filter(|_| is_wanted) else { return false };
        let previous = Rooms(&rooms).before(&level).map(|room| room.id.clone());
        self.rename(Rename { what: Named::Entrance { level, previous }, from: from.clone(), to: to.clone() });
        true
    }
}
