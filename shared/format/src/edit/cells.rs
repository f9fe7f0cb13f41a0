//! Copying, laying down, emptying and turning many cells of a grid at once.

use super::{Region, Surface, Turn};
use crate::{Area, Cell, Grid, Level, grid::CellValue};

impl<T: CellValue> Grid<T> {
    /// What it holds within `cells`, in the frame `bounds`.
    pub(super) fn copied(&self, bounds: Area, cells: &Region) -> Self {
        if bounds == self.area() && cells.covers(bounds) {
            return self.clone();
        }
        Self::from_rows(bounds.size(), |y, row| {
            for run in cells.runs_within(line(bounds.min.offset(0, y), row.len())) {
                self.read_row(
                    run.min,
                    &mut row[(run.min.x - bounds.min.x) as usize..(run.end.x - bounds.min.x) as usize],
                );
            }
        })
    }

    /// Lays `top` down with its corner `at` a cell, as far as it lies `within` an area. Its empty cells are holes.
    pub(crate) fn overlay(&mut self, top: &Self, at: Cell, within: Area, mut convert: impl FnMut(T) -> T) {
        let mut above = Vec::new();
        self.rewrite(Area::new(at, top.size()).intersection(within), |first, row| {
            above.resize(row.len(), T::default());
            top.read_row(first.offset(-at.x, -at.y), &mut above);
            for (cell, value) in row.iter_mut().zip(&above).filter(|(_, value)| **value != T::default()) {
                *cell = convert(*value);
            }
        });
    }

    fn clear(&mut self, cells: &Region) {
        if cells.covers(self.area()) && !self.is_blank() {
            return *self = Self::new(self.size());
        }
        self.rewrite(cells.bounds().unwrap_or_default(), |first, row| {
            for run in cells.runs_within(line(first, row.len())) {
                row[(run.min.x - first.x) as usize..(run.end.x - first.x) as usize].fill(T::default());
            }
        });
    }

    /// It mirrored or turned, with each value sent through `convert`.
    pub(super) fn turned(&self, turn: Turn, convert: impl Fn(T) -> T) -> Self {
        let last = self.area().end.offset(-1, -1);
        let at = |x, y| self.get(Cell::new(x, y)).unwrap_or_default();
        Self::from_rows(turn.size(self.size()), |y, row| {
            match turn {
                Turn::FlipX => {
                    self.read_row(Cell::new(0, y), row);
                    row.reverse();
                }
                Turn::FlipY => self.read_row(Cell::new(0, last.y - y), row),
                Turn::Right => row.iter_mut().zip(0..).for_each(|(cell, x)| *cell = at(y, last.y - x)),
                Turn::Left => row.iter_mut().zip(0..).for_each(|(cell, x)| *cell = at(last.x - y, x)),
            }
            row.iter_mut().for_each(|cell| *cell = convert(*cell));
        })
    }
}

fn line(first: Cell, length: usize) -> Area {
    Area { min: first, end: first.offset(length as i32, 1) }
}

impl Level {
    /// Empties `surfaces` under a region of the terrain's cells.
    pub fn clear(&mut self, cells: &Region, surfaces: &[Surface]) {
        for &surface in surfaces {
            let cells = self.lattice(surface).0.cells_under(cells);
            match surface {
                Surface::Terrain => self.terrain.clear(&cells),
                Surface::Layer(index) => {
                    self.layers.get_mut(index).into_iter().for_each(|layer| layer.grid.clear(&cells))
                }
            }
        }
    }
}
