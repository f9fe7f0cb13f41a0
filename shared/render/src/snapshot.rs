//! Noticing that a part of a grid has changed, without looking at its cells.

use ledge_format::{
    Area, Cell, Grid, Size,
    grid::{CHUNK_SIDE, CellValue, Chunk},
};

/// The chunks that lay under an area when it was last looked at.
pub struct Snapshot<T> {
    size: Option<Size>,
    chunks: Vec<Chunk<T>>,
}

impl<T: CellValue> Snapshot<T> {
    /// One that differs from every grid.
    pub fn new() -> Self {
        Self { size: None, chunks: Vec::new() }
    }

    /// Catches up with `grid`, and returns whether anything under `area` may have changed.
    pub fn update(&mut self, grid: &Grid<T>, area: Area) -> bool {
        let corners = || squares(area.intersection(grid.area()), CHUNK_SIDE).map(|square| square.min);
        let now = || corners().filter_map(|corner| grid.chunk_at(corner));
        let same = self.size == Some(grid.size()) && now().zip(&self.chunks).all(|(new, old)| new.is_same(old));
        if !same {
            *self = Self { size: Some(grid.size()), chunks: now().cloned().collect() };
        }
        !same
    }
}

/// The squares of that side, counted from the origin, that `area` touches, row by row.
pub fn squares(area: Area, side: i32) -> impl Iterator<Item = Area> {
    let index = |cell: Cell| Cell::new(cell.x.div_euclid(side), cell.y.div_euclid(side));
    let indices = Area { min: index(area.min), end: index(area.end.offset(side - 1, side - 1)) };
    let indices = if area.is_empty() { Area::default() } else { indices };
    indices.cells().map(move |index| Area::new(Cell::new(index.x * side, index.y * side), Size::new(side, side)))
}

/// `area` with `margin` more cells on each side.
pub fn grown(area: Area, margin: i32) -> Area {
    Area { min: area.min.offset(-margin, -margin), end: area.end.offset(margin, margin) }
}
