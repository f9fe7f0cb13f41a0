//! The cells in which two grids differ, gathered into patches that a person would call one change.

use rustc_hash::FxHashSet;

use crate::{Area, Cell, Glyph, Grid, art::Layer, edit::Lattice};

/// Cells that touch each other.
pub(super) struct Cluster {
    pub cells: Vec<Cell>,
    pub area: Area,
}

impl Cluster {
    /// "at (3, 4)" or "from (3, 4) to (9, 5)".
    pub fn place(&self) -> String {
        match self.cells[..] {
            [only] => format!("at {only}"),
            _ => format!("from {} to {}", self.area.min, self.area.end.offset(-1, -1)),
        }
    }
}

/// `cells` in groups that touch by a side or a corner, from the top left.
pub(super) fn clusters(mut cells: Vec<Cell>) -> Vec<Cluster> {
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    let mut left: FxHashSet<_> = cells.iter().copied().collect();
    let grow = |first: Cell| {
        let mut cluster = Cluster { cells: vec![left.take(&first)?], area: Area::spanning(first, first) };
        let mut visited = 0;
        while let Some(&cell) = cluster.cells.get(visited) {
            visited += 1;
            cluster.area = cluster.area.union(Area::spanning(cell, cell));
            cluster.cells.extend(
                Area::spanning(cell.offset(-1, -1), cell.offset(1, 1)).cells().filter(|near| left.remove(near)),
            );
        }
        Some(cluster)
    };
    cells.into_iter().filter_map(grow).collect()
}

/// The cells of `new` that differ from `old`, which counts as air beyond its edges.
pub(crate) fn changed_terrain<'a>(
    old: &'a Grid<Glyph>,
    new: &'a Grid<Glyph>,
) -> impl Iterator<Item = (Cell, Glyph)> + 'a {
    let chunks = (!old.is_same(new)).then(|| new.chunks()).into_iter().flatten();
    let cells = chunks.filter(|(area, chunk)| old.chunk_at(area.min) != Some(chunk)).flat_map(|(area, _)| area.cells());
    cells.filter_map(|cell| Some((cell, new.get(cell).filter(|glyph| *glyph != old.get(cell).unwrap_or_default())?)))
}

/// The same for a layer.
pub(super) fn changed_tiles(old: &Layer, new: &Layer) -> Vec<Cell> {
    if old.grid().size() == new.grid().size() {
        return old.differences(new).collect();
    }
    let tiles = |layer: &Layer, cell| layer.get(cell).filter(|stack| !stack.tiles().is_empty()).cloned();
    new.grid().area().cells().filter(|&cell| tiles(old, cell) != tiles(new, cell)).collect()
}

/// The cells of the level that some cells of a layer cover.
pub(super) fn in_level(layer: &Layer, area: Area) -> Area {
    let point = |cell| Lattice::of(&layer.settings).corner_of(cell);
    let end = point(area.end);
    Area { min: point(area.min).cell(), end: Cell::new(end.x.ceil() as i32, end.y.ceil() as i32) }
}
