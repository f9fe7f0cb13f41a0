//! Cells that crumble under the player or break under a spell, and grow back.

use std::sync::Arc;

use ledge_format::{Cell, Glyph, Grid};
use serde::Serialize;

use super::World;
use crate::{EventKind, Rect, WornCell};

/// A world keeps these in the order of their cells.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Worn {
    pub cell: Cell,
    glyph: Glyph,
    pub is_gone: bool,
    /// How long it has been crumbling, or gone if it regrows.
    ticks: u32,
}

impl World {
    /// The level's terrain, with air for each cell that has crumbled or broken.
    pub fn terrain(&self) -> &Grid<Glyph> {
        &self.ground().grid
    }

    /// What the level has in `cell`, even if that is gone for now.
    pub fn glyph_at(&self, cell: Cell) -> Option<Glyph> {
        self.shared.terrain.grid.get(cell)
    }

    /// Every cell that is crumbling or gone.
    pub fn worn_cells(&self) -> impl Iterator<Item = WornCell> {
        self.state.worn.iter().map(|worn| {
            let share = |whole: u32| (worn.ticks as f32 / whole.max(1) as f32).min(1.0);
            WornCell {
                cell: worn.cell,
                glyph: worn.glyph,
                gone: worn.is_gone,
                progress: self.due_ticks(worn).map_or(0.0, share),
            }
        })
    }

    /// When it goes, or comes back.
    fn due_ticks(&self, worn: &Worn) -> Option<u32> {
        let effects = self.shared.terrain.effects_of(worn.glyph);
        if worn.is_gone { effects.regrow_ticks } else { effects.crumble_ticks }
    }

    fn set_cell(&mut self, cell: Cell, glyph: Glyph) {
        let terrain = self.worn_terrain.get_or_insert_with(|| Arc::new(self.shared.terrain.clone()));
        Arc::make_mut(terrain).grid.set(cell, glyph);
    }

    /// The place of `cell` among the worn ones, and whether it is new there.
    fn wear(&mut self, cell: Cell) -> (usize, bool) {
        let glyph = self.glyph_at(cell).unwrap_or_default();
        match self.state.worn.binary_search_by_key(&cell, |worn| worn.cell) {
            Ok(place) => (place, false),
            Err(place) => {
                self.state.worn.insert(place, Worn { cell, glyph, is_gone: false, ticks: 0 });
                (place, true)
            }
        }
    }

    pub(super) fn crumble_under(&mut self, bounds: Rect) {
        let terrain = self.ground();
        let cells: Vec<_> =
            terrain.under(bounds).filter(|cell| terrain.effects(*cell).crumble_ticks.is_some()).collect();
        for cell in cells {
            if self.wear(cell).1 {
                self.events.emit(EventKind::Crumbling { cell }, Rect::of_cell(cell).centre());
            }
        }
    }

    /// Breaks `cell`, if it is one that spells break.
    pub(super) fn strike_cell(&mut self, cell: Cell) {
        if self.ground().effects(cell).breakable {
            let (place, _) = self.wear(cell);
            (self.state.worn[place].is_gone, self.state.worn[place].ticks) = (true, 0);
            self.set_cell(cell, Glyph::AIR);
            self.events.emit(EventKind::Broke { cell }, Rect::of_cell(cell).centre());
        }
    }

    pub(super) fn step_wear(&mut self) {
        let mut cells = std::mem::take(&mut self.state.worn);
        cells.retain_mut(|worn| {
            let (cell, bounds) = (worn.cell, Rect::of_cell(worn.cell));
            match self.due_ticks(worn) {
                Some(due) if worn.ticks < due => worn.ticks += 1,
                Some(_) if !worn.is_gone => {
                    (worn.is_gone, worn.ticks) =
                        (true, u32::from(self.shared.terrain.effects(cell).regrow_ticks.is_some()));
                    self.set_cell(cell, Glyph::AIR);
                    self.events.emit(EventKind::Crumbled { cell }, bounds.centre());
                }
                Some(_) if !self.has_body_in(bounds) => {
                    self.set_cell(cell, worn.glyph);
                    self.events.emit(EventKind::Regrew { cell }, bounds.centre());
                    return false;
                }
                _ => {}
            }
            true
        });
        if cells.is_empty() {
            self.worn_terrain = None;
        }
        self.state.worn = cells;
    }

    /// After a reload, keeps the wear of cells that are as they were and can still wear so.
    pub(super) fn match_wear(&mut self) {
        let terrain = &self.shared.terrain;
        self.state.worn.retain(|worn| {
            let effects = terrain.effects_of(worn.glyph);
            let can_wear = if worn.is_gone { effects.is_fragile() } else { effects.crumble_ticks.is_some() };
            can_wear && terrain.grid.get(worn.cell) == Some(worn.glyph)
        });
        self.worn_terrain = None;
        let gone: Vec<_> = self.state.worn.iter().filter(|worn| worn.is_gone).map(|worn| worn.cell).collect();
        gone.into_iter().for_each(|cell| self.set_cell(cell, Glyph::AIR));
    }
}
