//! A replay: the buttons held on each tick of a run.

use std::{fmt, fmt::Write as _, ops::BitOr, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    ReadError, VERSION, limits,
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

    /// The letter of each button, from the lowest bit up.
    const LETTERS: &str = "LRUDJFY";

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

    /// From [`Buttons::bits`]. Bits that stand for no button are ignored.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & ((1 << Self::LETTERS.len()) - 1))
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
#[error("unknown button {0:?}: the buttons are L(eft), R(ight), U(p), D(own), J(ump), F(ire) and (deco)Y")]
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

/// The inputs of one run. A recorded replay also says what it was played on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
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
    /// Runs of ticks, each with the buttons held throughout.
    pub inputs: Vec<(u32, Buttons)>,
}

impl Replay {
    /// Reads a `.replay` file.
    pub fn parse(source: &str) -> Result<Self, ReadError> {
        let replay: Self = text::read_serde(source)?;
        if replay.tick_count() > limits::REPLAY_TICKS {
            return Err(ReadError::at_path(source, &[Step::named("inputs")], limits::Exceeded::ReplayTicks));
        }
        Ok(replay)
    }

    /// Its canonical text, with one run to a line.
    pub fn to_text(&self) -> String {
        let mut out = format!("Replay(\n    version: {VERSION},\n");
        let stated = [
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("level", self.level.as_deref().map(text::quoted)),
            ("level_hash", self.level_hash.as_deref().map(text::quoted)),
            ("tuning_hash", self.tuning_hash.as_deref().map(text::quoted)),
            ("rules", self.rules.map(|rules| rules.to_string())),
        ];
        out.extend(stated.into_iter().filter_map(|(name, value)| Some(format!("    {name}: {},\n", value?))));
        out.push_str("    inputs: [\n");
        out.extend(self.inputs.iter().map(|(ticks, buttons)| format!("        ({ticks}, {buttons:?}),\n")));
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
