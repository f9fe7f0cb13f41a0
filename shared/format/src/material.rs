//! What terrain is made of. A cell holds a glyph, which names a row in the game's table of materials.

use std::{fmt, sync::LazyLock};

use serde::{Deserialize, Serialize};

use crate::Name;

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

/// How a material meets a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Bodies pass through.
    Empty,
    /// The whole cell is solid.
    Full,
    /// The cell's top holds a body that comes from above.
    OneWay,
    /// The lower 9/16 of the cell is solid.
    Spikes,
    /// Bodies pass through and can climb. The top of a ladder holds like a one-way platform.
    Ladder,
}

/// One kind of terrain.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// What stands for it in a level's rows.
    pub glyph: Glyph,
    /// What designers call it.
    pub name: Name,
    /// How it meets a body.
    pub shape: Shape,
    /// The share of the player's life that touching it takes.
    pub damage: f64,
    /// Whether it is drawn in front of bodies and hides those wholly inside it.
    pub hides: bool,
    /// Whether it mirrors the sky and what is near it.
    pub reflects: bool,
    /// The name of its pictures within a theme. Air has none.
    pub art: Option<Name>,
}

/// The materials that a game's levels may use.
#[derive(Clone, Debug, PartialEq)]
pub struct Materials(Vec<Material>);

impl Materials {
    pub(crate) fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Materials> = LazyLock::new(|| {
            let plain = |glyph, name: &str, shape, art: Option<&str>| Material {
                glyph,
                name: name.into(),
                shape,
                damage: 0.0,
                hides: false,
                reflects: false,
                art: art.map(Name::from),
            };
            Materials(vec![
                plain(Glyph::AIR, "Air", Shape::Empty, None),
                plain(Glyph::SOLID, "Solid", Shape::Full, Some("solid")),
                plain(Glyph::ONE_WAY, "One-way platform", Shape::OneWay, Some("one_way")),
                Material { damage: 0.2, ..plain(Glyph::SPIKES, "Spikes", Shape::Spikes, Some("spikes")) },
                Material { reflects: true, ..plain(Glyph::CRYSTAL, "Crystal block", Shape::Full, Some("crystal")) },
                Material { hides: true, ..plain(Glyph::COVER, "Cover", Shape::Empty, Some("cover")) },
                plain(Glyph::LADDER, "Ladder", Shape::Ladder, Some("ladder")),
            ])
        });
        &BUILT_IN
    }

    /// The material that `glyph` stands for. This searches: a hot loop builds its own table from
    /// [`Materials::iter`] and [`Glyph::byte`].
    pub fn get(&self, glyph: Glyph) -> Option<&Material> {
        self.0.iter().find(|material| material.glyph == glyph)
    }

    /// All of them, air first.
    pub fn iter(&self) -> impl Iterator<Item = &Material> {
        self.0.iter()
    }
}
