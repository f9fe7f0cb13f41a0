//! A new glyph for each old one.

use super::Glyph;
use crate::Grid;

/// What each glyph becomes, when terrain is turned or its materials change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GlyphMap([Glyph; 128]);

impl GlyphMap {
    /// What `change` makes of each glyph.
    pub fn of(change: impl Fn(Glyph) -> Glyph) -> Self {
        Self(std::array::from_fn(|byte| Glyph::try_from(byte as u8 as char).map_or(Glyph::AIR, &change)))
    }

    /// What `glyph` becomes.
    #[inline]
    pub fn get(&self, glyph: Glyph) -> Glyph {
        self.0[usize::from(glyph.byte())]
    }

    /// Whether every glyph stays as it is.
    pub fn changes_nothing(&self) -> bool {
        *self == Self::of(|glyph| glyph)
    }

    /// Changes every cell of `terrain`, and returns whether any is now different.
    pub fn apply(&self, terrain: &mut Grid<Glyph>) -> bool {
        let before = terrain.clone();
        let changing = before.chunks().filter(|(_, chunk)| chunk.cells().iter().any(|&glyph| self.get(glyph) != glyph));
        for cell in changing.flat_map(|(area, _)| area.cells()) {
            terrain.set(cell, self.get(before.get(cell).unwrap_or_default()));
        }
        !terrain.is_same(&before)
    }
}
