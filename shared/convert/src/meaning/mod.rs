//! What the things in a map mean in Ledge: the guesses, and the designer's choices over them.

mod choices;
mod clues;
mod layers;
mod mask;
mod objects;
mod role;
mod tiles;
mod words;

pub use choices::{Choices, Guess, Subject};
pub(crate) use layers::{LayerMeaning, layer_meanings};
pub(crate) use mask::Mask;
pub(crate) use objects::{kind_of, object_roles};
pub use role::Role;
use rustc_hash::FxHashMap;
pub(crate) use tiles::{TileMeaning, TileReader};
pub(crate) use words::Words;

/// A guess before the designer has had a say.
#[derive(Clone, Debug)]
pub(crate) struct Hunch {
    role: Role,
    reason: String,
}

impl Hunch {
    fn new(role: Role, reason: impl Into<String>) -> Self {
        Self { role, reason: reason.into() }
    }
}

/// Keeps every guess of one import, so that a thing means the same in each of its levels.
pub(crate) struct Judge<'a> {
    choices: &'a Choices,
    pub guesses: Vec<Guess>,
    places: FxHashMap<(Subject, String), usize>,
}

impl<'a> Judge<'a> {
    pub fn new(choices: &'a Choices) -> Self {
        Self { choices, guesses: Vec::new(), places: FxHashMap::default() }
    }

    fn decide(&mut self, subject: Subject, name: &str, hunch: Hunch, count: u64) -> Role {
        let place = *self.places.entry((subject, name.to_owned())).or_insert(self.guesses.len());
        if place == self.guesses.len() {
            let chosen = self.choices.get(subject, name);
            self.guesses.push(Guess {
                subject,
                name: name.into(),
                guessed: hunch.role,
                reason: hunch.reason,
                chosen,
                count: 0,
            });
        }
        self.guesses[place].count += count;
        self.guesses[place].role()
    }
}
