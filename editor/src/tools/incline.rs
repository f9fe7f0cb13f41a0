//! The line tool's slopes: which lines become one, and the cells that make it.

use ledge_format::{Area, Cell, Edit, Glyph, Grid, Materials, Shape, edit::Region};

/// A slope of 1:1 or 1:2 on a wedge of ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Incline {
    /// The box whose diagonal it is.
    pub area: Area,
    /// Whether it rises towards the right.
    rises: bool,
    /// Columns to a row: 1 or 2.
    pub run: i32,
}

impl Incline {
    /// The one that starts in `from` and reaches the row of `to`, if the line between them is about that steep.
    pub fn near(from: Cell, to: Cell) -> Option<Self> {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let (width, height) = (dx.abs() + 1, dy.abs() + 1);
        let miss = |run: &i32| (width - run * height).abs();
        let run =
            (1..=2).min_by_key(miss).filter(|run| dx != 0 && dy != 0 && miss(run) <= (run * height / 4).max(1))?;
        let end = from.offset(dx.signum() * (run * height - 1), dy);
        Some(Self { area: Area::spanning(from, end), rises: (dx > 0) != (dy > 0), run })
    }

    /// The row and the form of its floor in a column.
    fn floor(self, x: i32) -> (i32, Shape) {
        let along = if self.rises { x - self.area.min.x } else { self.area.end.x - 1 - x };
        let shape = match (self.rises, self.run, along % 2) {
            (true, 1, _) => Shape::Rise,
            (false, 1, _) => Shape::Fall,
            (true, _, 0) => Shape::RiseLow,
            (true, ..) => Shape::RiseHigh,
            (false, _, 0) => Shape::FallLow,
            (false, ..) => Shape::FallHigh,
        };
        (self.area.end.y - 1 - along / self.run, shape)
    }

    /// Its floor and the wedge beneath.
    pub fn cells(self) -> Region {
        let Area { min, end } = self.area;
        let row = |y: i32| {
            let width = (y - min.y + 1) * self.run;
            (y, if self.rises { end.x - width..end.x } else { min.x..min.x + width })
        };
        (min.y..end.y).map(row).collect()
    }

    /// The edit that builds it of the material of `glyph`, as far as it lies in `cells`.
    pub fn building(self, glyph: Glyph, cells: &Region, terrain: &Grid<Glyph>, materials: &Materials) -> Edit {
        let is_block = |cell| {
            terrain
                .get(cell)
                .and_then(|glyph| materials.get(glyph))
                .is_some_and(|material| material.shape == Shape::Full)
        };
        // A slope that is begun in a floor would cut a notch in it, so it rises from on top of that floor.
        let foot = Cell::new(if self.rises { self.area.min.x } else { self.area.end.x - 1 }, self.area.end.y - 1);
        let is_sunk = is_block(foot) && is_block(foot.offset(if self.rises { -1 } else { 1 }, 0));
        let form = |cell: Cell| {
            let (row, shape) = self.floor(cell.x);
            let shape = if cell.y == row && !(is_sunk && row == foot.y) { shape } else { Shape::Full };
            Some((cell, materials.in_form(glyph, shape).filter(|_| shape != Shape::Full || !is_block(cell))?))
        };
        Edit::Terrain(cells.cells().filter_map(form).collect())
    }
}
