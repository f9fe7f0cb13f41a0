//! A rectangle of cells kept in copy-on-write chunks, so that a snapshot costs nothing and a change
//! costs one chunk.

mod bulk;

use std::{fmt, sync::Arc};

pub(crate) use bulk::PlainChunks;

use crate::{Area, Cell, Size};

/// Cells along one side of a chunk.
pub const CHUNK_SIDE: i32 = 32;
const SIDE: usize = CHUNK_SIDE as usize;

/// What a grid can hold. The default value is the empty cell.
pub trait CellValue: Copy + Default + PartialEq {}
impl<T: Copy + Default + PartialEq> CellValue for T {}

/// A square of cells. Those past the grid's edge are empty.
///
/// Holding a clone is the way to notice a change: a chunk that is held is never written to, so
/// [`Chunk::is_same`] tells whether the grid still has it.
#[derive(Clone)]
pub struct Chunk<T>(Arc<[T; SIDE * SIDE]>);

impl<T: CellValue> Chunk<T> {
    fn filled(value: T) -> Self {
        Self(Arc::new([value; SIDE * SIDE]))
    }

    /// Its cells, row by row.
    pub fn cells(&self) -> &[T] {
        &*self.0
    }

    /// Whether both are one and the same chunk, without looking at any cell.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: CellValue> PartialEq for Chunk<T> {
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other) || self.0 == other.0
    }
}

/// A rectangle of cells whose top-left cell is `(0, 0)`. Cloning is cheap.
#[derive(Clone)]
pub struct Grid<T> {
    size: Size,
    chunks_across: usize,
    chunks: Arc<[Chunk<T>]>,
}

impl<T: CellValue> Grid<T> {
    /// An empty grid.
    pub fn new(size: Size) -> Self {
        let [across, down] = [size.width, size.height].map(|side| (side.max(0) as usize).div_ceil(SIDE));
        let chunks = vec![Chunk::filled(T::default()); across * down].into();
        Self { size, chunks_across: across, chunks }
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// All its cells.
    pub fn area(&self) -> Area {
        Area::new(Cell::default(), self.size)
    }

    /// The index of the cell's chunk, and of the cell within it.
    #[inline]
    fn slot(&self, cell: Cell) -> Option<(usize, usize)> {
        let (x, y) = (cell.x as u32 as usize, cell.y as u32 as usize);
        (x < self.size.width as usize && y < self.size.height as usize)
            .then(|| (y / SIDE * self.chunks_across + x / SIDE, y % SIDE * SIDE + x % SIDE))
    }

    /// The cell's value, or `None` outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.slot(cell).map(|(chunk, index)| self.chunks[chunk].0[index])
    }

    /// Changes a cell and returns what it held, or `None` outside the grid.
    pub fn set(&mut self, cell: Cell, value: T) -> Option<T> {
        let (chunk, index) = self.slot(cell)?;
        let old = self.chunks[chunk].0[index];
        if old != value {
            Arc::make_mut(&mut Arc::make_mut(&mut self.chunks)[chunk].0)[index] = value;
        }
        Some(old)
    }

    /// The cells of row `y` from left to right, in pieces. A row outside the grid has none.
    pub fn row(&self, y: i32) -> impl Iterator<Item = &[T]> {
        (0..self.size.width).step_by(SIDE).filter_map(move |x| {
            let (chunk, index) = self.slot(Cell::new(x, y))?;
            Some(&self.chunks[chunk].0[index..][..SIDE.min((self.size.width - x) as usize)])
        })
    }

    /// Every value, row by row.
    pub fn values(&self) -> impl Iterator<Item = T> {
        (0..self.size.height).flat_map(|y| self.row(y)).flatten().copied()
    }

    /// The chunk that holds `cell`, or `None` outside the grid.
    pub fn chunk_at(&self, cell: Cell) -> Option<&Chunk<T>> {
        self.slot(cell).map(|(chunk, _)| &self.chunks[chunk])
    }

    /// Every chunk, with the cells of the grid that it covers.
    pub fn chunks(&self) -> impl Iterator<Item = (Area, &Chunk<T>)> {
        self.chunks.iter().enumerate().map(|(index, chunk)| {
            let min = Cell::new((index % self.chunks_across * SIDE) as i32, (index / self.chunks_across * SIDE) as i32);
            (Area::new(min, Size::new(CHUNK_SIDE, CHUNK_SIDE)).intersection(self.area()), chunk)
        })
    }

    /// Whether both are snapshots of one grid with no change between them, in constant time.
    pub fn is_same(&self, other: &Self) -> bool {
        self.size == other.size && Arc::ptr_eq(&self.chunks, &other.chunks)
    }
}

impl<T: CellValue> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other) || (self.size == other.size && self.chunks == other.chunks)
    }
}

impl<T> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}x{})", self.size.width, self.size.height)
    }
}

/// Builds a grid from the top down. Rows shorter than the longest are padded with empty cells.
pub struct GridBuilder<T> {
    size: Size,
    empty: Chunk<T>,
    bands: Vec<Vec<Chunk<T>>>,
}

impl<T: CellValue> Default for GridBuilder<T> {
    fn default() -> Self {
        Self { size: Size::default(), empty: Chunk::filled(T::default()), bands: Vec::new() }
    }
}

impl<T: CellValue> GridBuilder<T> {
    /// The size that the grid would have with one more row, of `width` cells.
    pub fn size_with_row(&self, width: usize) -> Size {
        Size::new(self.size.width.max(width.try_into().unwrap_or(i32::MAX)), self.size.height + 1)
    }

    /// Adds a row at the bottom.
    pub fn push_row(&mut self, row: &[T]) {
        let y = self.size.height as usize;
        self.size = self.size_with_row(row.len());
        self.bands.resize_with(y / SIDE + 1, Vec::new);
        let band = &mut self.bands[y / SIDE];
        band.resize(band.len().max(row.len().div_ceil(SIDE)), self.empty.clone());
        for (chunk, piece) in band.iter_mut().zip(row.chunks(SIDE)) {
            // Empty stretches stay shared, so a sparse layer takes little memory.
            if piece != &self.empty.0[..piece.len()] {
                Arc::make_mut(&mut chunk.0)[y % SIDE * SIDE..][..piece.len()].copy_from_slice(piece);
            }
        }
    }

    /// The grid of all the rows so far.
    pub fn finish(self) -> Grid<T> {
        let chunks_across = (self.size.width as usize).div_ceil(SIDE);
        let padded = |band: Vec<_>| band.into_iter().chain(std::iter::repeat(self.empty.clone())).take(chunks_across);
        Grid { size: self.size, chunks_across, chunks: self.bands.into_iter().flat_map(padded).collect() }
    }
}
