//! Terrain as a run has left it: cells that shake, and cells that are gone.

use glam::{Vec2, vec2};
use ledge_format::{Cell, Glyph, Grid, Size};
use rustc_hash::FxHashMap;

use crate::scatter::{roll, wave};

/// What has happened to a cell of terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wear {
    /// It is about to crumble: from 0 when it starts to shake to 1 when it goes.
    Shaking(f32),
    /// It has crumbled or been broken.
    Gone,
}

/// A level's terrain without the cells that are gone. It shares every other chunk, so only theirs are dressed again.
pub struct Worn {
    pub grid: Grid<Glyph>,
    whole: Grid<Glyph>,
    gone: Vec<Cell>,
    shaking: FxHashMap<Cell, f32>,
}

impl Worn {
    pub fn new() -> Self {
        let grid = Grid::new(Size::default());
        Self { whole: grid.clone(), grid, gone: Vec::new(), shaking: FxHashMap::default() }
    }

    pub fn follow(&mut self, whole: &Grid<Glyph>, wear: &[(Cell, Wear)]) {
        self.shaking.clear();
        self.shaking.extend(wear.iter().filter_map(|&(cell, wear)| match wear {
            Wear::Shaking(progress) => Some((cell, progress)),
            Wear::Gone => None,
        }));
        let gone = || wear.iter().filter(|(_, wear)| *wear == Wear::Gone).map(|(cell, _)| *cell);
        if !self.whole.is_same(whole) || !gone().eq(self.gone.iter().copied()) {
            (self.whole, self.grid, self.gone) = (whole.clone(), whole.clone(), gone().collect());
            self.gone.iter().for_each(|&cell| _ = self.grid.set(cell, Glyph::AIR));
        }
    }

    /// How far a cell is shaken from its place, in tiles, if it shakes.
    pub fn shake(&self, cell: Cell, time: f64) -> Option<Vec2> {
        let (progress, phase) = (self.shaking.get(&cell)?, roll(cell, 0) * 6.0);
        Some(vec2(wave(time, 61.0, phase), 0.6 * wave(time, 47.0, phase * 2.0)) * (0.04 + 0.05 * progress))
    }
}
