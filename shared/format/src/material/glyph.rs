//! The character that a terrain cell holds.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The character that stands for a material in a level's rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub struct Glyph(u8);

impl Glyph {
    /// `.`: nothing.
    pub const AIR: Self = Self(b'.');
    /// `#`: rock.
    pub const SOLID: Self = Self(b'#');
    /// `=`: a platform that holds from above only.
    pub const ONE_WAY: Self = Self(b'=');
    /// `^`: spikes.
    pub const SPIKES: Self = Self(b'^');
    /// `C`: a solid block of crystal.
    pub const CRYSTAL: Self = Self(b'C');
    /// `%`: cover to hide in.
    pub const COVER: Self = Self(b'%');
    /// `H`: a ladder.
    pub const LADDER: Self = Self(b'H');

    /// Its ASCII code, which is below 128 and so can index a table.
    #[inline]
    pub const fn byte(self) -> u8 {
        self.0
    }
}

/// A character that cannot stand for a material.
#[derive(Debug, thiserror::Error)]
#[error("{0:?} cannot be a glyph")]
pub struct NotAGlyph(char);

impl TryFrom<char> for Glyph {
    type Error = NotAGlyph;

    /// Any visible ASCII character will do that needs no escape in a string.
    fn try_from(character: char) -> Result<Self, NotAGlyph> {
        if character.is_ascii_graphic() && !matches!(character, '"' | '\\') {
            Ok(Self(character as u8))
        } else {
            Err(NotAGlyph(character))
        }
    }
}

impl From<Glyph> for char {
    fn from(glyph: Glyph) -> Self {
        glyph.0.into()
    }
}

impl Default for Glyph {
    fn default() -> Self {
        Self::AIR
    }
}

impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(*self).fmt(f)
    }
}

impl fmt::Debug for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(*self).fmt(f)
    }
}
