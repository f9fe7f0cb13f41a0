//! A grid of numbers from a file, with each distinct number worked out once.

use ledge_format::{Cell, Grid, grid::GridBuilder};
use rustc_hash::FxHashMap;

/// Numbers below this are looked up in a table, and others by hashing.
const SMALL: usize = 1 << 14;

/// Cells that each name an entry of a palette. Entry 0 is the empty cell.
pub(crate) struct Cells<T> {
    pub grid: Grid<u32>,
    pub palette: Vec<T>,
    /// How many cells hold each entry.
    pub counts: Vec<u64>,
}

impl<T> Cells<T> {
    /// How many cells are not empty.
    pub fn filled(&self) -> u64 {
        self.counts[1..].iter().sum()
    }

    /// Each entry that some cell holds, with its place in the palette and the number of those cells.
    pub fn used(&self) -> impl Iterator<Item = (usize, &T, u64)> {
        let entries = self.palette.iter().zip(&self.counts).enumerate().skip(1);
        entries.filter(|(_, (_, count))| **count > 0).map(|(place, (entry, count))| (place, entry, *count))
    }

    /// Each cell that is not empty with its place in the palette, row by row.
    pub fn each(&self, mut visit: impl FnMut(Cell, usize)) {
        for y in 0..self.grid.size().height {
            for (x, &entry) in self.grid.row(y).flatten().enumerate().filter(|(_, entry)| **entry != 0) {
                visit(Cell::new(x as i32, y), entry as usize);
            }
        }
    }

    pub fn is_filled(&self, cell: Cell) -> bool {
        self.grid.get(cell).is_some_and(|entry| entry != 0)
    }
}

/// Takes rows of a file's own numbers, in which 0 is the empty cell.
pub(crate) struct CellsBuilder {
    grid: GridBuilder<u32>,
    small: Vec<u32>,
    large: FxHashMap<u32, u32>,
    numbers: Vec<u32>,
    counts: Vec<u64>,
    row: Vec<u32>,
}

impl CellsBuilder {
    pub fn new() -> Self {
        Self {
            grid: GridBuilder::default(),
            small: vec![0; SMALL],
            large: FxHashMap::default(),
            numbers: vec![0],
            counts: vec![0],
            row: Vec::new(),
        }
    }

    pub fn push_row(&mut self, numbers: &[u32]) {
        let Self { grid, small, large, numbers: known, counts, row } = self;
        row.clear();
        row.extend(numbers.iter().map(|&number| {
            if number == 0 {
                return 0;
            }
            let entry = small.get_mut(number as usize).unwrap_or_else(|| large.entry(number).or_default());
            if *entry == 0 {
                *entry = known.len() as u32;
                known.push(number);
                counts.push(0);
            }
            counts[*entry as usize] += 1;
            *entry
        }));
        grid.push_row(row);
    }

    /// `entry` says what a number other than 0 stands for.
    pub fn finish<T: Default>(self, entry: impl FnMut(u32) -> T) -> Cells<T> {
        let palette = std::iter::once(T::default()).chain(self.numbers[1..].iter().copied().map(entry)).collect();
        Cells { grid: self.grid.finish(), palette, counts: self.counts }
    }
}
