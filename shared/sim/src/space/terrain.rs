//! The level's own grid of glyphs, read through a table of what each glyph's material does.

use ledge_format::{Area, Cell, Glyph, Grid, Materials, Shape};

use crate::{Fixed, Rect, tuning::life};

/// How far below its cell's top the top of spikes is.
pub(crate) const SPIKES_TOP: Fixed = Fixed::ratio(7, 16);

/// What a material does to bodies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    pub shape: Shape,
    pub hides: bool,
    pub damage: u32,
}

const AIR: Tile = Tile { shape: Shape::Empty, hides: false, damage: 0 };
const EDGE: Tile = Tile { shape: Shape::Full, ..AIR };

/// The part of a cell that stops bodies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub bounds: Rect,
    /// Whether only its top holds.
    pub one_way: bool,
    pub damage: u32,
}

#[derive(Debug)]
pub(crate) struct Terrain {
    grid: Grid<Glyph>,
    tiles: [Tile; 128],
}

impl Terrain {
    pub fn new(grid: &Grid<Glyph>, materials: &Materials) -> Self {
        let mut tiles = [AIR; 128];
        for material in materials.iter() {
            tiles[usize::from(material.glyph.byte())] =
                Tile { shape: material.shape, hides: material.kind.hides, damage: life(material.kind.damage) };
        }
        Self { grid: grid.clone(), tiles }
    }

    #[inline]
    pub fn area(&self) -> Area {
        Area { min: Cell::default(), end: Cell::new(self.grid.size().width, self.grid.size().height) }
    }

    /// Left and right of the level are endless walls. Above and below it is air.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        match self.grid.get(cell) {
            Some(glyph) => self.tiles[usize::from(glyph.byte() & 127)],
            None if (0..self.grid.size().width).contains(&cell.x) => AIR,
            None => EDGE,
        }
    }

    #[inline]
    pub fn is_ladder(&self, cell: Cell) -> bool {
        self.tile(cell).shape == Shape::Ladder
    }

    #[inline(always)]
    pub fn obstacle(&self, cell: Cell) -> Option<Obstacle> {
        let Tile { shape, damage, .. } = self.tile(cell);
        let mut bounds = Rect::of_cell(cell);
        match shape {
            Shape::Empty => return None,
            Shape::Ladder if self.is_ladder(cell.offset(0, -1)) => return None,
            Shape::Spikes => bounds.min.y += SPIKES_TOP,
            Shape::OneWay | Shape::Ladder => bounds.max.y = bounds.min.y,
            _ => {}
        }
        Some(Obstacle { bounds, one_way: matches!(shape, Shape::OneWay | Shape::Ladder), damage })
    }

    /// Whether a body can stand unharmed on the top edge of `cell`.
    #[inline]
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.obstacle(cell).is_some_and(|floor| floor.damage == 0 && floor.bounds.min.y == Fixed::whole(cell.y))
    }

    /// Whether `bounds` is wholly inside cover.
    pub fn hides(&self, bounds: Rect) -> bool {
        bounds.cells().cells().all(|cell| self.tile(cell).hides)
    }
}
