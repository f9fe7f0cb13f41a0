//! Removing and inserting whole rows or columns of one grid.

use serde::{Deserialize, Serialize};

use super::{EditError, Patch};
use crate::{
    Area, Cell, Grid, Size,
    grid::{CellValue, GridBuilder},
    limits,
};

/// Which lines of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lines {
    /// Its columns.
    Columns,
    /// Its rows.
    Rows,
}

/// Removes some lines of a grid and puts empty ones in their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Splice {
    /// Columns or rows.
    pub lines: Lines,
    /// The first line that is removed or pushed along.
    pub at: u16,
    /// How many lines go.
    pub remove: u16,
    /// How many empty lines come.
    pub insert: u16,
}

impl Splice {
    /// The splices that take a grid from one size to another at its right and bottom edges. The one
    /// that shrinks comes first, so that the grid stays within the limits on the way.
    pub fn resizing(from: Size, to: Size) -> impl Iterator<Item = Self> {
        let along = |lines, from: i32, to: i32| {
            let at = from.min(to);
            Self { lines, at: at as u16, remove: (from - at) as u16, insert: (to - at) as u16 }
        };
        let mut splices = [along(Lines::Columns, from.width, to.width), along(Lines::Rows, from.height, to.height)];
        splices.sort_by_key(|splice| splice.insert);
        splices.into_iter().filter(|splice| splice.insert != splice.remove)
    }

    /// The size that a grid of `size` has afterwards.
    pub fn applied_to(self, size: Size) -> Size {
        let growth = i32::from(self.insert) - i32::from(self.remove);
        match self.lines {
            Lines::Columns => Size { width: size.width + growth, ..size },
            Lines::Rows => Size { height: size.height + growth, ..size },
        }
    }

    pub(super) fn inverse(self) -> Self {
        Self { remove: self.insert, insert: self.remove, ..self }
    }

    /// Changes `grid`, and returns what the removed lines held.
    pub(super) fn apply<T: CellValue>(self, grid: &mut Grid<T>) -> Result<Patch<T>, EditError> {
        let (old, new) = (grid.size(), self.applied_to(grid.size()));
        let (at, remove, insert) = (i32::from(self.at), i32::from(self.remove), i32::from(self.insert));
        let removed = match self.lines {
            Lines::Columns => Area::new(Cell::new(at, 0), Size { width: remove, ..old }),
            Lines::Rows => Area::new(Cell::new(0, at), Size { height: remove, ..old }),
        };
        if removed.end.x > old.width || removed.end.y > old.height {
            return Err(EditError::NoSuchLines);
        }
        super::check_grid_size(new)?;
        let (mut lost, mut line) = (Patch::default(), vec![T::default(); removed.size().width as usize]);
        for first in (removed.min.y..removed.end.y).map(|y| Cell::new(removed.min.x, y)) {
            grid.read_row(first, &mut line);
            lost.push_row(first, &line, T::default());
        }

        let mut spliced = GridBuilder::default();
        let mut row = Vec::with_capacity(limits::SIDE as usize);
        for y in 0..new.height {
            row.clear();
            let source = match self.lines {
                Lines::Rows if y >= at + insert => y - insert + remove,
                Lines::Rows if y >= at => -1,
                _ => y,
            };
            grid.row(source).for_each(|piece| row.extend_from_slice(piece));
            match self.lines {
                Lines::Columns => drop(
                    row.splice(at as usize..(at + remove) as usize, std::iter::repeat_n(T::default(), insert as usize)),
                ),
                Lines::Rows => row.resize(new.width as usize, T::default()),
            }
            spliced.push_row(&row);
        }
        *grid = spliced.finish();
        Ok(lost)
    }
}
