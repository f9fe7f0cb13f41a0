//! Places and sizes, in tiles from the top left, with y downwards.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One cell of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell `dx` to the right and `dy` down.
    #[inline]
    #[must_use]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The cell's top-left corner.
    pub fn corner(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A position in a level that need not lie on the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Tiles from the left edge.
    pub x: f64,
    /// Tiles from the top edge.
    pub y: f64,
}

impl Point {
    /// The point `x` tiles to the right of the origin and `y` below it.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The cell that holds the point.
    pub fn cell(self) -> Cell {
        Cell::new(self.x.floor() as i32, self.y.floor() as i32)
    }
}

/// Two decimals that are not a position: a size, an offset or a factor for each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// The horizontal part.
    pub x: f64,
    /// The vertical part.
    pub y: f64,
}

impl Pair {
    /// `x` across and `y` down.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

/// A whole width and height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Size {
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Size {
    /// `width` columns by `height` rows.
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    /// How many cells that is.
    pub fn cells(self) -> u64 {
        self.width.max(0) as u64 * self.height.max(0) as u64
    }
}

/// A run of columns, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Columns {
    /// The leftmost column.
    pub first: i32,
    /// The rightmost column.
    pub last: i32,
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Area {
    /// The top-left cell.
    pub min: Cell,
    /// One past the bottom-right cell, on both axes.
    pub end: Cell,
}

impl Area {
    /// The area of `size` whose top-left cell is `min`.
    pub const fn new(min: Cell, size: Size) -> Self {
        Self { min, end: min.offset(size.width, size.height) }
    }

    /// The smallest area that holds both cells.
    pub fn spanning(a: Cell, b: Cell) -> Self {
        Self { min: Cell::new(a.x.min(b.x), a.y.min(b.y)), end: Cell::new(a.x.max(b.x) + 1, a.y.max(b.y) + 1) }
    }

    /// Its width and height, which are zero rather than negative when it is empty.
    pub fn size(self) -> Size {
        Size::new((self.end.x - self.min.x).max(0), (self.end.y - self.min.y).max(0))
    }

    /// Whether it holds no cell.
    pub fn is_empty(self) -> bool {
        self.size().cells() == 0
    }

    /// Whether it holds `cell`.
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..self.end.x).contains(&cell.x) && (self.min.y..self.end.y).contains(&cell.y)
    }

    /// The cells that lie in both.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: Cell::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            end: Cell::new(self.end.x.min(other.end.x), self.end.y.min(other.end.y)),
        }
    }

    /// The smallest area that holds both, neither of which may be empty.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Cell::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            end: Cell::new(self.end.x.max(other.end.x), self.end.y.max(other.end.y)),
        }
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.min.y..self.end.y).flat_map(move |y| (self.min.x..self.end.x).map(move |x| Cell::new(x, y)))
    }
}
