//! New values for some cells of a grid.

use serde::{Deserialize, Serialize};

use super::Region;
use crate::{
    Cell, Grid,
    grid::{CellValue, PlainChunks},
};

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
        self.push_run(Run { start: cell, length: 1, value });
    }

    #[inline]
    fn push_run(&mut self, new: Run<T>) {
        match self.0.last_mut() {
            Some(run)
                if run.start.offset(run.length.into(), 0) == new.start
                    && run.value == new.value
                    && run.length <= u16::MAX - new.length =>
            {
                run.length += new.length
            }
            _ => self.0.push(new),
        }
    }
}

impl<T: Clone> Patch<T> {
    /// One value for all of `cells`, which must lie in a grid.
    pub fn filling(cells: &Region, value: &T) -> Self {
        Self(
            cells
                .runs()
                .map(|run| Run { start: run.min, length: run.size().width as u16, value: value.clone() })
                .collect(),
        )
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
    /// Adds `cells`, which start at `first`, but for those that hold `skipped`.
    pub(super) fn push_row(&mut self, mut first: Cell, cells: &[T], skipped: T) {
        for alike in cells.chunk_by(|a, b| a == b) {
            if alike[0] != skipped {
                self.push_run(Run { start: first, length: alike.len() as u16, value: alike[0] });
            }
            first.x += alike.len() as i32;
        }
    }

    /// Writes to `grid`, and returns the patch that takes back what really changed.
    pub(super) fn apply(&self, grid: &mut Grid<T>) -> Self {
        let (mut undo, mut plain) = (Self::default(), PlainChunks::default());
        for &Run { start, length, value } in &self.0 {
            grid.set_run((start, length.into()), value, &mut plain, |first, old| undo.push_row(first, old, value));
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
