//! An import's guesses, and the file in which the designer overrules them.

use std::fmt;

use ledge_format::{ReadError, record, schema::Table, text};

use super::Role;

/// The kinds of thing that a guess is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Subject {
    /// A layer of tiles.
    Layer,
    /// The tiles that carry one mark.
    Tiles,
    /// One value of a grid of numbers.
    Value,
    /// The objects of one kind in one layer.
    Objects,
}

impl Subject {
    /// The field of [`Choices`] that holds those about it.
    pub fn field_name(self) -> &'static str {
        match self {
            Self::Layer => "layers",
            Self::Tiles => "tiles",
            Self::Value => "values",
            Self::Objects => "objects",
        }
    }

    /// Whether it can become that.
    pub fn admits(self, role: Role) -> bool {
        match role {
            Role::ByTile => self == Self::Layer,
            Role::Custom => matches!(self, Self::Value | Self::Objects),
            _ => true,
        }
    }
}

record! {
    /// What the designer has chosen in place of an import's guesses. It holds for every map that the game imports.
    pub struct Choices {
        /// Layers of tiles, by name.
        layers: Table<Role> = Table::new(),
        /// Tiles by their mark, as in `"collides=true"`, or one by its tileset and number, as in `"cave:12"`.
        tiles: Table<Role> = Table::new(),
        /// The values of grids, as `"layer/value"`.
        values: Table<Role> = Table::new(),
        /// Objects, as `"layer/kind"`.
        objects: Table<Role> = Table::new(),
    }
}

impl Choices {
    /// The name of their file in a game's folder.
    pub const FILE_NAME: &str = "import.ron";

    /// Reads their file.
    pub fn parse(source: &str) -> Result<Self, ReadError> {
        text::read_record(source)
    }

    /// Their file's text, with the comments of the text that it replaces.
    pub fn to_text(&self, replaced: &str) -> String {
        text::write_record(self, replaced)
    }

    pub(super) fn get(&self, subject: Subject, name: &str) -> Option<Role> {
        let table = [&self.layers, &self.tiles, &self.values, &self.objects][subject as usize];
        table.get(name).copied()
    }

    /// Chooses what the subject of a guess becomes, or with `None` goes back to the guess.
    pub fn set(&mut self, guess: &Guess, role: Option<Role>) {
        let tables = [&mut self.layers, &mut self.tiles, &mut self.values, &mut self.objects];
        let table = &mut *tables[guess.subject as usize];
        match role {
            Some(role) => table.insert(guess.name.as_str().into(), role),
            None => table.remove(guess.name.as_str()),
        };
    }
}

/// One thing that an import had to work out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    /// The kind of thing that it is about.
    pub subject: Subject,
    /// Which one, as [`Choices`] names it.
    pub name: String,
    /// What was guessed.
    pub guessed: Role,
    /// Why.
    pub reason: String,
    /// What the designer chose, if anything.
    pub chosen: Option<Role>,
    /// How many cells or objects it concerns.
    pub count: u64,
}

impl Guess {
    /// What its subject becomes.
    pub fn role(&self) -> Role {
        self.chosen.unwrap_or(self.guessed)
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = if self.chosen.is_some() { "as chosen" } else { &self.reason };
        write!(f, "{} {:?} ({}): {:?}, {reason}", self.subject.field_name(), self.name, self.count, self.role())
    }
}
