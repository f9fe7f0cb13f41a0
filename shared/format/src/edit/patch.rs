//! New values for some cells of a grid.

use serde::{Deserialize, Serialize};

use crate::{Cell, Grid, grid::CellValue};

/// Cells side by side in one row that get one value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run<T> {
    /// The leftmost cell.
    pub start: Cell,
    /// How many cells.
    pub length: u16,
    /// What they get.
    pub value: T,
}

impl<T> Run<T> {
    /// Its cells, from left to right.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        let start = self.start;
        (0..i32::from(self.length)).map(move |dx| Cell::new(start.x.saturating_add(dx), start.y))
    }
}

/// New values for some cells, stored as runs. Collect one from `(cell, value)` pairs; it is smallest
/// when they come row by row. A later value wins, and cells outside the grid are ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch<T>(Vec<Run<T>>);

impl<T> Default for Patch<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> Patch<T> {
    /// Adds one cell.
    pub fn push(&mut self, cell: Cell, value: T) {
        match self.0.last_mut() {
            Some(run)
                if run.start.offset(run.length.into(), 0) == cell && run.value == value && run.length < u16::MAX =>
            {
                run.length += 1
            }
            _ => self.0.push(Run { start: cell, length: 1, value }),
        }
    }
}

impl<T> Patch<T> {
    /// Its runs, in the order in which they apply.
    pub fn runs(&self) -> &[Run<T>] {
        &self.0
    }

    /// The same cells with each run's value converted.
    pub fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> Patch<U> {
        Patch(
            self.0.iter().map(|run| Run { start: run.start, length: run.length, value: convert(&run.value) }).collect(),
        )
    }
}

impl<T: CellValue> Patch<T> {
    /// Writes to `grid`, and returns the patch that takes back what really changed.
    pub(super) fn apply(&self, grid: &mut Grid<T>) -> Self {
        let mut undo = Self::default();
        for run in &self.0 {
            undo.extend(
                run.cells().filter_map(|cell| Some((cell, grid.set(cell, run.value).filter(|old| *old != run.value)?))),
            );
        }
        // A cell that was written twice must end with its first value.
        undo.0.reverse();
        undo
    }
}

impl<T: PartialEq> Extend<(Cell, T)> for Patch<T> {
    fn extend<I: IntoIterator<Item = (Cell, T)>>(&mut self, cells: I) {
        cells.into_iter().for_each(|(cell, value)| self.push(cell, value));
    }
}

impl<T: PartialEq> FromIterator<(Cell, T)> for Patch<T> {
    fn from_iter<I: IntoIterator<Item = (Cell, T)>>(cells: I) -> Self {
        let mut patch = Self::default();
        patch.extend(cells);
        patch
    }
}
