//! Reading and writing a grid by runs and whole rows, which is many times quicker than cell by cell.

use std::sync::Arc;

use super::{CHUNK_SIDE, CellValue, Chunk, Grid, SIDE};
use crate::{Area, Cell, Size};

/// The chunks of one value each that a change has made, so that a plain stretch takes the memory of one.
#[derive(Default)]
pub(crate) struct PlainChunks<T>(Vec<Chunk<T>>);

impl<T: CellValue> PlainChunks<T> {
    /// More would be slower to search than they are worth.
    const MOST: usize = 16;

    fn share(&mut self, chunk: &mut Chunk<T>) {
        let value = chunk.0[0];
        if chunk.is_all(value) {
            match self.0.iter().find(|plain| plain.0[0] == value) {
                Some(plain) => *chunk = plain.clone(),
                None if self.0.len() < Self::MOST => self.0.push(chunk.clone()),
                None => {}
            }
        }
    }
}

impl<T: CellValue> Chunk<T> {
    fn is_all(&self, value: T) -> bool {
        self.0.chunks(SIDE).all(|row| are_all(row, value))
    }
}

/// It does not stop at the first that differs, so that it compiles to vector instructions.
fn are_all<T: CellValue>(cells: &[T], value: T) -> bool {
    cells.iter().fold(true, |all, cell| all & (*cell == value))
}

impl<T: CellValue> Grid<T> {
    /// The part within the grid of a run of cells, cut where chunks meet: each piece's first cell, the index of its
    /// chunk, and its cells within that.
    fn pieces(
        &self,
        start: Cell,
        length: usize,
    ) -> impl Iterator<Item = (Cell, usize, std::ops::Range<usize>)> + use<T> {
        let is_inside = (0..self.size.height).contains(&start.y);
        let end = if is_inside { start.x.saturating_add(length as i32).min(self.size.width) } else { 0 };
        let (mut x, y, across) = (start.x.max(0), start.y as usize, self.chunks_across);
        std::iter::from_fn(move || {
            (x < end).then(|| {
                let (first, column) = (x, x as usize);
                x = end.min((x / CHUNK_SIDE + 1) * CHUNK_SIDE);
                let index = y % SIDE * SIDE + column % SIDE;
                (Cell::new(first, start.y), y / SIDE * across + column / SIDE, index..index + (x - first) as usize)
            })
        })
    }

    /// Fills `row` with the cells from `start` rightwards. Those outside the grid are empty.
    pub fn read_row(&self, start: Cell, row: &mut [T]) {
        row.fill(T::default());
        for (first, chunk, cells) in self.pieces(start, row.len()) {
            row[(first.x - start.x) as usize..][..cells.len()].copy_from_slice(&self.chunks[chunk].0[cells]);
        }
    }

    /// Gives a run of cells one value. `replaced` is shown each piece that changes, as it was.
    pub(crate) fn set_run(
        &mut self,
        (start, length): (Cell, usize),
        value: T,
        plain: &mut PlainChunks<T>,
        mut replaced: impl FnMut(Cell, &[T]),
    ) {
        for (first, chunk, cells) in self.pieces(start, length) {
            let old = &self.chunks[chunk].0[cells.clone()];
            if are_all(old, value) {
                continue;
            }
            replaced(first, old);
            let chunk = &mut Arc::make_mut(&mut self.chunks)[chunk];
            // Runs come row by row, downwards or upwards, so these are the last that a chunk gets.
            let may_finish_chunk = cells == (0..SIDE) || cells == (SIDE * SIDE - SIDE..SIDE * SIDE);
            Arc::make_mut(&mut chunk.0)[cells].fill(value);
            if may_finish_chunk {
                plain.share(chunk);
            }
        }
    }

    /// Lets `change` rewrite each row of the part of `area` that lies in the grid. It is given the row's first cell.
    /// Chunks that come out as they were stay shared with snapshots.
    pub fn rewrite(&mut self, area: Area, mut change: impl FnMut(Cell, &mut [T])) {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return;
        }
        let left = area.min.x / CHUNK_SIDE * CHUNK_SIDE;
        let width = ((area.end.x - left) as usize).next_multiple_of(SIDE);
        let changed = (area.min.x - left) as usize..(area.end.x - left) as usize;
        let (mut band, mut plain) = (vec![T::default(); width * SIDE], PlainChunks::default());
        for top in (area.min.y / CHUNK_SIDE * CHUNK_SIDE..area.end.y).step_by(SIDE) {
            for (y, row) in (top..).zip(band.chunks_mut(width)) {
                self.read_row(Cell::new(left, y), row);
                if (area.min.y..area.end.y).contains(&y) {
                    change(Cell::new(area.min.x, y), &mut row[changed.clone()]);
                }
            }
            for (first, index, _) in self.pieces(Cell::new(left, top), width) {
                let mut cells = [T::default(); SIDE * SIDE];
                for (piece, row) in cells.chunks_mut(SIDE).zip(band.chunks(width)) {
                    piece.copy_from_slice(&row[(first.x - left) as usize..][..SIDE]);
                }
                if cells != *self.chunks[index].0 {
                    let chunk = &mut Arc::make_mut(&mut self.chunks)[index];
                    *chunk = Chunk(Arc::new(cells));
                    plain.share(chunk);
                }
            }
        }
    }

    /// A grid whose rows `write` fills in, from empty. It is given each row's number.
    pub fn from_rows(size: Size, mut write: impl FnMut(i32, &mut [T])) -> Self {
        let mut grid = Self::new(size);
        grid.rewrite(grid.area(), |first, row| write(first.y, row));
        grid
    }

    /// Whether every cell is empty.
    pub fn is_blank(&self) -> bool {
        self.chunks.chunk_by(Chunk::is_same).all(|same| same[0].is_all(T::default()))
    }

    /// How many of its chunks `other` does not share, without looking at any cell.
    pub fn unshared_chunks(&self, other: &Self) -> usize {
        match self.size == other.size {
            _ if self.is_same(other) => 0,
            true => self.chunks.iter().zip(&*other.chunks).filter(|(ours, theirs)| !ours.is_same(theirs)).count(),
            false => self.chunks.len().max(other.chunks.len()),
        }
    }
}
