//! Where the cells of one of a level's grids lie, in tiles.

use super::{Region, Surface};
use crate::{Area, Cell, Level, Pair, Point, Size, art::LayerSettings};

/// The place and cell size of a grid. The default is the terrain's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    /// The top-left corner of its first cell.
    pub origin: Pair,
    /// The size of one cell.
    pub cell: Pair,
}

impl Default for Lattice {
    fn default() -> Self {
        Self { origin: Pair::default(), cell: Pair::new(1.0, 1.0) }
    }
}

impl Lattice {
    /// That of an art layer, before parallax.
    pub fn of(settings: &LayerSettings) -> Self {
        Self { origin: settings.offset, cell: settings.cell }
    }

    fn in_cells(self, point: Point) -> Point {
        Point::new((point.x - self.origin.x) / self.cell.x, (point.y - self.origin.y) / self.cell.y)
    }

    /// The cell that holds a point of the level.
    pub fn cell_at(self, point: Point) -> Cell {
        self.in_cells(point).cell()
    }

    /// Where a cell's top-left corner lies in the level.
    pub fn corner_of(self, cell: Cell) -> Point {
        Point::new(self.origin.x + f64::from(cell.x) * self.cell.x, self.origin.y + f64::from(cell.y) * self.cell.y)
    }

    /// The cell whose top-left corner is nearest to a point of the level.
    pub fn nearest_corner(self, point: Point) -> Cell {
        let Point { x, y } = self.in_cells(point);
        Point::new(x + 0.5, y + 0.5).cell()
    }

    /// Its cells whose centres lie in a region of the terrain's cells.
    pub fn cells_under(self, tiles: &Region) -> Region {
        if self == Self::default() {
            return tiles.clone();
        }
        tiles.mapped(|corner| self.nearest_corner(corner.corner()))
    }

    /// The terrain's cells whose centres lie in a region of its own cells.
    pub fn tiles_under(self, cells: &Region) -> Region {
        if self == Self::default() {
            return cells.clone();
        }
        cells.mapped(|corner| Self::default().nearest_corner(self.corner_of(corner)))
    }

    /// How many of its cells it takes to reach the right and bottom edges of a level of that size.
    pub fn size_to_cover(self, level: Size) -> Size {
        let Point { x, y } = self.in_cells(Point::new(level.width.into(), level.height.into()));
        let whole = |cells: f64| ((cells - 1e-6).ceil() as i32).max(1);
        Size::new(whole(x), whole(y))
    }
}

impl Level {
    /// Where the cells of a grid lie, and which cells it has. A missing layer has none.
    pub fn lattice(&self, surface: Surface) -> (Lattice, Area) {
        match surface {
            Surface::Terrain => (Lattice::default(), self.terrain.area()),
            Surface::Layer(index) => self
                .layers
                .get(index)
                .map(|layer| (Lattice::of(&layer.settings), layer.grid.area()))
                .unwrap_or_default(),
        }
    }
}
