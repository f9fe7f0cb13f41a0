//! How a game's levels lead to one another, and what else of the game they name.

use std::collections::BTreeSet;

use ledge_format::{
    Entity, EntityId, Level, Name, Problem, Severity,
    entity::{Exit, View},
    text::nearest_hint,
};

use crate::LevelEntry;

/// The names in a level that matter outside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mentions {
    /// Those of its entrances.
    pub entrances: BTreeSet<Name>,
    /// Those of the entrances that its exits lead to.
    pub wanted_entrances: BTreeSet<Name>,
    /// The kinds of its monsters and spawners.
    pub monster_kinds: BTreeSet<Name>,
    /// The types of its entities that are not built in.
    pub entity_types: BTreeSet<Name>,
}

impl Mentions {
    /// This costs a pass over the level's entities.
    pub fn of(level: &Level) -> Self {
        let mut mentions = Self::default();
        for entity in level.entities.values() {
            match entity.view() {
                View::Entrance(entrance) => mentions.entrances.extend([entrance.name]),
                View::Exit(exit) => mentions.wanted_entrances.extend(exit.entrance),
                View::Monster(monster) => mentions.monster_kinds.extend([monster.kind]),
                View::Spawner(spawner) => mentions.monster_kinds.extend([spawner.kind]),
                View::Custom | View::Unknown => mentions.entity_types.extend([entity.type_name().clone()]),
                _ => {}
            }
        }
        mentions
    }
}

fn exits(level: &Level) -> impl Iterator<Item = (&EntityId, &Entity, Exit)> {
    let exits = level.entities.iter().filter(|(_, entity)| &**entity.type_name() == "Exit");
    exits.filter_map(|(id, entity)| if let View::Exit(exit) = entity.view() { Some((id, entity, exit)) } else { None })
}

/// A game's levels in the order of play, as places that exits lead to.
#[derive(Clone, Copy, Debug)]
pub struct Rooms<'a>(pub &'a [LevelEntry]);

impl<'a> Rooms<'a> {
    fn after(self, id: &str) -> Option<&'a LevelEntry> {
        let mut later = self.0.iter().skip_while(|level| &*level.id != id).skip(1);
        later.find(|level| level.is_in_order() && level.settings.is_ok())
    }

    /// The level whose exits lead to the level `id` without naming it.
    pub fn before(self, id: &str) -> Option<&'a LevelEntry> {
        let leads_there = |level: &&LevelEntry| self.after(&level.id).is_some_and(|next| &*next.id == id);
        self.0.iter().rev().filter(|level| level.is_in_order()).find(leads_there)
    }

    /// The level that an exit of the level `from` leads to. The error continues a sentence about the exit.
    pub fn beyond(self, from: &str, exit: &Exit) -> Result<&'a LevelEntry, String> {
        let Some(id) = &exit.level else {
            return self.after(from).ok_or_else(|| "leads to the next level, and there is none".into());
        };
        self.0.iter().find(|level| level.id == *id).ok_or_else(|| {
            let hint = nearest_hint(id, self.0.iter().map(|level| &level.id));
            format!("leads to the level {id:?}, which the game does not have{hint}")
        })
    }

    /// Whether `level` is a side room or has a doorway, and so has faults that depend on the game's other levels.
    pub fn matter_to(level: &Level) -> bool {
        level.settings.side_room || exits(level).any(|(.., exit)| exit.is_doorway())
    }

    /// What is wrong with where the exits of `level` lead. `id` is its own.
    pub fn problems(self, id: &str, level: &Level) -> Vec<Problem> {
        if !Self::matter_to(level) {
            return Vec::new();
        }
        let (doorways, endings): (Vec<_>, Vec<_>) = exits(level).partition(|(.., exit)| exit.is_doorway());
        let own = Mentions::of(level);
        let is_judged = |(.., exit): &(_, _, Exit)| exit.level.is_some() || !level.settings.side_room;
        let problem = |(exit_id, entity, exit)| {
            Some(Problem::of_entity(Severity::Error, exit_id, entity, self.fault(id, level, &own, &exit).err()?))
        };
        let mut problems: Vec<_> = doorways.into_iter().filter(is_judged).filter_map(problem).collect();
        if level.settings.side_room {
            let fault = "must name the level that it leads to, as a side room has no next one";
            let aimless = exits(level).filter(|(.., exit)| exit.level.is_none());
            problems.extend(aimless.map(|(id, entity, _)| Problem::of_entity(Severity::Error, id, entity, fault)));
        }
        let is_last = !level.settings.draft
            && !level.settings.side_room
            && self.0.iter().any(|entry| &*entry.id == id)
            && self.after(id).is_none();
        if is_last && endings.is_empty() {
            let fault = "the game cannot end: its last level needs an Exit that names no level and no entrance";
            problems.push(Problem::of_level(Severity::Warning, fault));
        }
        problems
    }

    fn fault(self, id: &str, level: &Level, own: &Mentions, exit: &Exit) -> Result<(), String> {
        // The level at hand may be newer than its file.
        let (target, mentions) = if exit.level.as_deref() == Some(id) {
            (id, own)
        } else {
            let target = self.beyond(id, exit)?;
            if target.settings.is_err() {
                return Err(format!("leads to the level {:?}, which cannot be read", target.id));
            }
            if target.is_draft() && !level.settings.draft {
                return Err(format!("leads to the level {:?}, which is a draft and so not in the game", target.id));
            }
            (&*target.id, &target.mentions)
        };
        exit.entrance.iter().find(|name| !mentions.entrances.contains(*name)).map_or(Ok(()), |name| {
            let hint = nearest_hint(name, &mentions.entrances);
            Err(format!("leads to the entrance {name:?}, which the level {target:?} does not have{hint}"))
        })
    }
}
