//! A replay: the buttons held on each tick of a run.

use std::{fmt, fmt::Write as _, ops::BitOr, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    EntityId, ReadError, VERSION, limits,
    text::{self, Step, Version},
};

/// The set of buttons held during one tick.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Buttons(u8);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);
    /// `L`: run left.
    pub const LEFT: Self = Self(1);
    /// `R`: run right.
    pub const RIGHT: Self = Self(1 << 1);
    /// `U`: climb up.
    pub const UP: Self = Self(1 << 2);
    /// `D`: duck, or climb down.
    pub const DOWN: Self = Self(1 << 3);
    /// `J`: jump.
    pub const JUMP: Self = Self(1 << 4);
    /// `F`: cast the spell.
    pub const FIRE: Self = Self(1 << 5);
    /// `Y`: drop the decoy.
    pub const DECOY: Self = Self(1 << 6);
    /// `S`: dash.
    pub const DASH: Self = Self(1 << 7);

    /// The letter of each button, from the lowest bit up.
    const LETTERS: &str = "LRUDJFYS";

    /// Whether every one of `buttons` is held.
    #[inline]
    pub const fn contains(self, buttons: Self) -> bool {
        self.0 & buttons.0 == buttons.0
    }

    /// These without `buttons`.
    #[inline]
    #[must_use]
    pub const fn without(self, buttons: Self) -> Self {
        Self(self.0 & !buttons.0)
    }

    /// One bit for each button.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// From [`Buttons::bits`].
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }
}

impl BitOr for Buttons {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A letter that stands for no button.
#[derive(Debug, thiserror::Error)]
#[error("unknown button {0:?}: the buttons are L(eft), R(ight), U(p), D(own), J(ump), F(ire), (deco)Y and (da)S(h)")]
pub struct UnknownButton(char);

impl FromStr for Buttons {
    type Err = UnknownButton;

    fn from_str(letters: &str) -> Result<Self, UnknownButton> {
        letters.chars().filter(|letter| *letter != ' ').try_fold(Self::NONE, |held, letter| {
            let bit = Self::LETTERS.find(letter.to_ascii_uppercase()).ok_or(UnknownButton(letter))?;
            Ok(held | Self(1 << bit))
        })
    }
}

impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut held = Self::LETTERS.char_indices().filter(|(bit, _)| self.0 >> bit & 1 == 1);
        held.try_for_each(|(_, letter)| f.write_char(letter))
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

impl TryFrom<String> for Buttons {
    type Error = UnknownButton;

    fn try_from(letters: String) -> Result<Self, UnknownButton> {
        letters.parse()
    }
}

impl From<Buttons> for String {
    fn from(buttons: Buttons) -> Self {
        buttons.to_string()
    }
}

/// A tick, and the x and y of the player's feet on it.
pub type Footprint = (u32, f32, f32);

/// How a [`Life`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum LifeEnd {
    /// The player died.
    Died,
    /// The player touched an exit.
    Won,
    /// The run stopped, or went back to the checkpoint.
    Stopped,
}

/// Where the player went, from a start or respawn on.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Life {
    /// How it ended, at the last point of its path.
    pub end: LifeEnd,
    /// The player is at each point until the tick of the next.
    pub path: Vec<Footprint>,
}

/// The inputs of one run. A recorded replay also says what it was played on, and how it went.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    /// The version of the file.
    pub version: Version,
    /// The seed of the run.
    pub seed: Option<u64>,
    /// The id of the level.
    pub level: Option<String>,
    /// The level's [fingerprint](crate::Level::fingerprint).
    pub level_hash: Option<String>,
    /// The game's [fingerprint](crate::Game::fingerprint).
    pub tuning_hash: Option<String>,
    /// The revision of the simulation's rules.
    pub rules: Option<u32>,
    /// Where the player's feet start and come back to, if not at the level's `Start`.
    pub start: Option<(f64, f64)>,
    /// The name of the entrance at which the player arrives, in place of the level's `Start`.
    pub entrance: Option<String>,
    /// The ids of what the player took, opened or flipped on earlier visits to the level.
    #[serde(default)]
    pub kept: Vec<EntityId>,
    /// Whether the level or the tuning changed during the run, so that its inputs may not repeat it.
    #[serde(default)]
    pub edited: bool,
    /// After how many ticks the player chose to go back to the last checkpoint.
    #[serde(default)]
    pub restarts: Vec<u64>,
    /// Runs of ticks, each with the buttons held throughout.
    pub inputs: Vec<(u32, Buttons)>,
    /// Where the player went. It is never played: it still tells the truth once the level has changed.
    #[serde(default)]
    pub lives: Vec<Life>,
}

impl Replay {
    /// Reads a `.replay` file.
    pub fn parse(source: &str) -> Result<Self, ReadError> {
        if source.len() > limits::REPLAY_BYTES {
            return Err(ReadError::at(source, 0, limits::Exceeded::ReplayBytes));
        }
        let replay: Self = text::read_serde(source)?;
        match replay.fault() {
            Some((field, cause)) => Err(ReadError::at_path(source, &[Step::named(field)], cause)),
            None => Ok(replay),
        }
    }

    /// A field that makes no sense, and why.
    fn fault(&self) -> Option<(&'static str, String)> {
        let ticks = self.tick_count();
        let is_far = |x: f64, y: f64| ![x, y].iter().all(|number| number.abs() <= limits::COORDINATE.into());
        let too_far = |x: f64, y: f64| format!("({x}, {y}) is not within {} tiles of the level", limits::COORDINATE);
        let footprints = self.lives.iter().flat_map(|life| &life.path);
        if ticks > limits::REPLAY_TICKS {
            Some(("inputs", limits::Exceeded::ReplayTicks.to_string()))
        } else if let Some((x, y)) = self.start.filter(|(x, y)| is_far(*x, *y)) {
            Some(("start", too_far(x, y)))
        } else if let Some(tick) = self.restarts.iter().find(|tick| **tick >= ticks) {
            Some(("restarts", format!("a restart after {tick} ticks is too late: the inputs last {ticks}")))
        } else if let Some((_, x, y)) = footprints.clone().find(|(_, x, y)| is_far((*x).into(), (*y).into())) {
            Some(("lives", too_far((*x).into(), (*y).into())))
        } else if !footprints.map(|(tick, ..)| u64::from(*tick)).chain([ticks]).is_sorted() {
            Some(("lives", format!("the ticks of the paths must rise, and stay within the inputs' {ticks}")))
        } else {
            None
        }
    }

    /// Its canonical text, with one run or life to a line.
    pub fn to_text(&self) -> String {
        let mut out = format!("Replay(\n    version: {VERSION},\n");
        let kept: Vec<_> = self.kept.iter().map(|id| text::quoted(id.as_str())).collect();
        let stated = [
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("level", self.level.as_deref().map(text::quoted)),
            ("level_hash", self.level_hash.as_deref().map(text::quoted)),
            ("tuning_hash", self.tuning_hash.as_deref().map(text::quoted)),
            ("rules", self.rules.map(|rules| rules.to_string())),
            ("start", self.start.map(|start| format!("{start:?}"))),
            ("entrance", self.entrance.as_deref().map(text::quoted)),
            ("kept", (!kept.is_empty()).then(|| format!("[{}]", kept.join(", ")))),
            ("edited", self.edited.then(|| "true".into())),
            ("restarts", (!self.restarts.is_empty()).then(|| format!("{:?}", self.restarts))),
        ];
        out.extend(stated.into_iter().filter_map(|(name, value)| Some(format!("    {name}: {},\n", value?))));
        out.push_str("    inputs: [\n");
        out.extend(self.inputs.iter().map(|(ticks, buttons)| format!("        ({ticks}, {buttons:?}),\n")));
        if !self.lives.is_empty() {
            out.push_str("    ],\n    lives: [\n");
            out.extend(
                self.lives.iter().map(|Life { end, path }| format!("        (end: {end:?}, path: {path:?}),\n")),
            );
        }
        out + "    ],\n)\n"
    }

    /// Adds one tick to the end.
    pub fn push(&mut self, buttons: Buttons) {
        match self.inputs.last_mut() {
            Some((ticks, held)) if *held == buttons => *ticks += 1,
            _ => self.inputs.push((1, buttons)),
        }
    }

    /// The buttons of each tick, in order.
    pub fn ticks(&self) -> impl Iterator<Item = Buttons> + use<> {
        self.inputs.clone().into_iter().flat_map(|(ticks, buttons)| std::iter::repeat_n(buttons, ticks as usize))
    }

    /// How many ticks it lasts.
    pub fn tick_count(&self) -> u64 {
        self.inputs.iter().map(|(ticks, _)| u64::from(*ticks)).sum()
    }
}
