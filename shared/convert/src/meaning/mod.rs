//! What the things in a map mean in Ledge: the guesses, and the designer's choices over them.

mod clues;
mod layers;
mod mask;
mod objects;
mod tiles;
mod words;

use std::fmt;

pub(crate) use layers::{LayerMeaning, layer_meanings};
use ledge_format::{
    ReadError, choice, record,
    schema::{FieldType, Table, Value},
    text,
};
pub(crate) use mask::Mask;
pub(crate) use objects::{kind_of, object_roles};
use rustc_hash::FxHashMap;
pub(crate) use tiles::{TileMeaning, TileReader};
pub(crate) use words::Words;

choice! {
    /// What something in a map becomes.
    pub enum Role {
        /// Only looked at.
        Scenery,
        /// For a layer: each tile says for itself.
        ByTile,
        /// Solid ground, sloped where its shape or its picture is.
        Solid,
        /// A platform that holds from above.
        OneWay,
        /// A ladder.
        Ladder,
        /// Spikes, which hurt.
        Spikes,
        /// Something that kills at a touch.
        Deadly,
        /// Slippery ground.
        Ice,
        /// Cover to hide in.
        Cover,
        /// Where the player begins.
        Start,
        /// What wins the level.
        Exit,
        /// A checkpoint.
        Checkpoint,
        /// A crystal, with the map's own picture.
        Pickup,
        /// A key.
        Key,
        /// A door that a key opens.
        Door,
        /// A spring.
        Spring,
        /// A monster.
        Monster,
        /// A moving platform.
        Mover,
        /// A sign.
        Sign,
        /// An entity type or a material of the game's own, with no effect.
        Custom,
    }
}

impl Role {
    /// All of them, in the order of a menu.
    pub fn all() -> Vec<Self> {
        let ledge_format::schema::Kind::Choice(names) = Self::kind() else { return Vec::new() };
        names.into_iter().filter_map(|name| Self::from_value(&Value::Choice(name))).collect()
    }

    /// What designers call it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Scenery => "scenery",
            Self::ByTile => "as each tile says",
            Self::Solid => "solid",
            Self::OneWay => "one-way",
            Self::Ladder => "ladder",
            Self::Spikes => "spikes",
            Self::Deadly => "deadly",
            Self::Ice => "ice",
            Self::Cover => "cover",
            Self::Start => "start",
            Self::Exit => "exit",
            Self::Checkpoint => "checkpoint",
            Self::Pickup => "pickup",
            Self::Key => "key",
            Self::Door => "door",
            Self::Spring => "spring",
            Self::Monster => "monster",
            Self::Mover => "mover",
            Self::Sign => "sign",
            Self::Custom => "custom",
        }
    }

    /// Whether it fills cells of the terrain.
    pub fn is_terrain(self) -> bool {
        matches!(
            self,
            Self::Solid | Self::OneWay | Self::Ladder | Self::Spikes | Self::Deadly | Self::Ice | Self::Cover
        )
    }

    /// Whether it is one of the built-in entities.
    pub fn is_entity(self) -> bool {
        !self.is_terrain() && !matches!(self, Self::Scenery | Self::ByTile | Self::Custom)
    }
}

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

    fn get(&self, subject: Subject, name: &str) -> Option<Role> {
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
