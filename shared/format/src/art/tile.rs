//! One tile of art, a cell's stack of them, and how rows spell both.

use std::{fmt::Write as _, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::Name;

/// How a tile is mirrored. As in Tiled, the diagonal flip comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Flips {
    /// Left and right are swapped: `h` in a row.
    pub horizontal: bool,
    /// Top and bottom are swapped: `v` in a row.
    pub vertical: bool,
    /// The x and y axes are swapped: `d` in a row.
    pub diagonal: bool,
}

/// One picture from a tileset.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tile {
    /// The tileset's name, for which [`is_tileset_name`] holds.
    pub tileset: Name,
    /// The tile's number within it, from 0.
    pub index: u32,
    /// How it is mirrored.
    pub flips: Flips,
}

/// Whether rows can spell `name`: it is made of letters, digits, `_` and `-`.
pub fn is_tileset_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
}

/// The tiles in one cell of a layer, the hindmost first. The default is the empty cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stack(Arc<[Tile]>);

impl Stack {
    /// Its tiles, the hindmost first.
    pub fn tiles(&self) -> &[Tile] {
        &self.0
    }

    /// Reads one word of a row: `.`, or tiles such as `12`, `7hv` or `moss:3`, joined by `+`.
    /// A tile that names no tileset is from `usual_tileset`.
    pub fn parse(word: &str, usual_tileset: Option<&Name>) -> Result<Self, String> {
        if word == "." {
            return Ok(Self::default());
        }
        let malformed =
            || format!("{word:?} is not a tile: write `.`, `12`, `12hvd` (flips), `tileset:12` or `3+12` (a stack)");
        let parse_tile = |tile: &str| {
            let (tileset, rest) = match tile.split_once(':') {
                Some((tileset, rest)) if is_tileset_name(tileset) => (Some(tileset.into()), rest),
                Some(_) => return Err(malformed()),
                None => (usual_tileset.cloned(), tile),
            };
            let digits = rest.trim_end_matches(['h', 'v', 'd']);
            let index = digits.parse().map_err(|_| malformed())?;
            let tileset =
                tileset.ok_or_else(|| format!("tile {word:?} names no tileset, and its layer has no `tileset`"))?;
            let has = |flip| rest[digits.len()..].contains(flip);
            Ok(Tile { tileset, index, flips: Flips { horizontal: has('h'), vertical: has('v'), diagonal: has('d') } })
        };
        word.split('+').map(parse_tile).collect()
    }

    /// The word that [`Stack::parse`] reads back.
    pub fn to_word(&self, usual_tileset: Option<&Name>) -> String {
        let mut word = String::new();
        for tile in self.tiles() {
            if !word.is_empty() {
                word.push('+');
            }
            if usual_tileset != Some(&tile.tileset) {
                word.push_str(&tile.tileset);
                word.push(':');
            }
            let _ = write!(word, "{}", tile.index);
            let flips = [(tile.flips.horizontal, 'h'), (tile.flips.vertical, 'v'), (tile.flips.diagonal, 'd')];
            word.extend(flips.into_iter().filter_map(|(set, letter)| set.then_some(letter)));
        }
        if word.is_empty() { ".".into() } else { word }
    }
}

impl FromIterator<Tile> for Stack {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        Self(tiles.into_iter().collect())
    }
}

impl From<Tile> for Stack {
    fn from(tile: Tile) -> Self {
        Self([tile].into())
    }
}
