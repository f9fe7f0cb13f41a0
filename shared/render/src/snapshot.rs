//! Noticing what has changed in a grid or among entities, without looking at the rest.

use imbl::ordmap::DiffItem;
use ledge_format::{
    Area, Cell, Entities, Entity, EntityId, Grid, Size,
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

    fn chunks_under(grid: &Grid<T>, area: Area) -> impl Iterator<Item = &Chunk<T>> {
        squares(area.intersection(grid.area()), CHUNK_SIDE).filter_map(|square| grid.chunk_at(square.min))
    }

    /// Whether anything under `area` may have changed.
    pub fn is_behind(&self, grid: &Grid<T>, area: Area) -> bool {
        self.size != Some(grid.size())
            || Self::chunks_under(grid, area).zip(&self.chunks).any(|(new, old)| !new.is_same(old))
    }

    /// Catches up with `grid`, and returns whether it was behind.
    pub fn update(&mut self, grid: &Grid<T>, area: Area) -> bool {
        let is_behind = self.is_behind(grid, area);
        if is_behind {
            *self = Self { size: Some(grid.size()), chunks: Self::chunks_under(grid, area).cloned().collect() };
        }
        is_behind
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

/// An entity with its id.
pub type Named<'a> = (&'a EntityId, &'a Entity);

/// Each entity that differs, as it was and as it is. What the two share costs nothing.
pub fn changed_entities<'a>(
    before: &'a Entities,
    now: &'a Entities,
) -> impl Iterator<Item = (Option<Named<'a>>, Option<Named<'a>>)> {
    before.diff(now).map(|change| match change {
        DiffItem::Add(id, entity) => (None, Some((id, entity))),
        DiffItem::Update { old, new } => (Some(old), Some(new)),
        DiffItem::Remove(id, entity) => (Some((id, entity)), None),
    })
}
