//! The errors of the level in a playtest. A designer should know that a monster is missing for a reason.

use std::{sync::Arc, thread::JoinHandle};

use ledge_format::{Game, Level, Severity};

/// A level with more entities than this takes long enough to check that an edit would show late.
const MOST_ENTITIES_AT_ONCE: usize = 1000;
const MOST_SHOWN: usize = 3;

#[derive(Default)]
pub(super) struct LevelFaults {
    found: Vec<String>,
    checking: Option<JoinHandle<Vec<String>>>,
    next: Option<(Level, Arc<Game>)>,
}

fn errors(level: &Level, game: &Game) -> Vec<String> {
    let errors = ledge_format::check(level, game).into_iter().filter(|problem| problem.severity == Severity::Error);
    errors.take(MOST_SHOWN).map(|problem| problem.message).collect()
}

impl LevelFaults {
    pub fn check(&mut self, level: &Level, game: &Arc<Game>) {
        if level.entities.len() > MOST_ENTITIES_AT_ONCE {
            self.next = Some((level.clone(), game.clone()));
        } else {
            *self = Self { found: errors(level, game), ..Self::default() };
        }
    }

    /// The latest that are known.
    pub fn latest(&mut self) -> &[String] {
        if let Some(done) = self.checking.take_if(|checking| checking.is_finished()) {
            self.found = done.join().unwrap_or_default();
        }
        if let Some((level, game)) = self.next.take_if(|_| self.checking.is_none()) {
            self.checking = Some(ledge_project::background::spawn(move || errors(&level, &game)));
        }
        &self.found
    }
}
