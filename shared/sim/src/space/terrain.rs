//! The level's own grid of glyphs, read through a table of what each glyph's material does.

use std::sync::Arc;

use ledge_format::{Area, Cell, Glyph, Grid, Materials, Shape};

use super::{
    Slope,
    material::{Declared, Effects, Tile},
};
use crate::{Fixed, Rect, Vector, geometry::Axis};

/// How far below its cell's top the top of spikes is.
pub(crate) const SPIKES_TOP: Fixed = Fixed::ratio(7, 16);

/// The part of a cell that stops bodies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    /// For a slope, the whole cell.
    pub bounds: Rect,
    pub shape: Shape,
    /// Whether only its top holds.
    pub one_way: bool,
    pub damage: u32,
}

impl Obstacle {
    #[inline]
    pub fn slope(self) -> Option<Slope> {
        Slope::of(Cell::new(self.bounds.min.x.floor(), self.bounds.min.y.floor()), self.shape)
    }

    /// The box that stands in for it to `bounds`, as that moves up or down.
    #[inline]
    pub fn part_under(self, bounds: Rect) -> Rect {
        self.slope().map_or(self.bounds, |slope| slope.part_under(bounds))
    }

    /// Whether a body cannot be at `bounds` for it.
    #[inline]
    pub fn blocks(self, bounds: Rect) -> bool {
        !self.one_way && self.part_under(bounds).overlaps(bounds)
    }

    /// What it takes from a body that runs into it. The base of spikes is harmless.
    #[inline]
    pub fn damage_to(self, axis: Axis, forwards: bool) -> u32 {
        let step = if forwards { 1 } else { -1 };
        let heading = if axis == Axis::X { [step, 0] } else { [0, step] };
        if self.damage > 0 && self.shape.points() == Some(heading) { 0 } else { self.damage }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    /// With air for each cell that has crumbled or broken.
    pub grid: Grid<Glyph>,
    /// As the level has it.
    pub built: Grid<Glyph>,
    tiles: [Tile; 128],
    effects: Arc<[Effects; 128]>,
    pub has: Declared,
    /// False only if it has no slope and no spikes that hang or face sideways, which cost each move a wider look.
    pub has_insets: bool,
}

impl Terrain {
    /// With the terrain that it is an edit of, it looks only at the chunks that differ.
    pub fn new(grid: &Grid<Glyph>, materials: &Materials, before: Option<&Self>) -> Self {
        let (mut tiles, mut effects) = ([Tile::AIR; 128], [Effects::default(); 128]);
        for material in materials.iter() {
            let slot = usize::from(material.glyph.byte());
            (tiles[slot], effects[slot]) = (Tile::of(material), Effects::of(material));
        }
        let is_inset = tiles.map(Tile::is_inset);
        let before = before.filter(|before| before.tiles.map(Tile::is_inset) == is_inset);
        let mut last = None;
        let has_insets = before.is_some_and(|before| before.has_insets)
            || grid.chunks().any(|(area, chunk)| {
                let known = [last.replace(chunk), before.and_then(|before| before.built.chunk_at(area.min))];
                !known.into_iter().flatten().any(|known| known.is_same(chunk))
                    && chunk.cells().iter().fold(false, |any, glyph| any | is_inset[usize::from(glyph.byte() & 127)])
            });
        Self {
            grid: grid.clone(),
            built: grid.clone(),
            tiles,
            effects: Arc::new(effects),
            has: Declared::in_any(materials),
            has_insets,
        }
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
            None if (0..self.grid.size().width).contains(&cell.x) => Tile::AIR,
            None => Tile::EDGE,
        }
    }

    pub fn effects_of(&self, glyph: Glyph) -> Effects {
        self.effects[usize::from(glyph.byte() & 127)]
    }

    pub fn effects(&self, cell: Cell) -> Effects {
        self.effects_of(self.grid.get(cell).unwrap_or_default())
    }

    #[inline]
    pub fn is_ladder(&self, cell: Cell) -> bool {
        self.tile(cell).shape == Shape::Ladder
    }

    #[inline]
    pub fn slope(&self, cell: Cell) -> Option<Slope> {
        Slope::of(cell, self.tile(cell).shape)
    }

    #[inline(always)]
    pub fn obstacle(&self, cell: Cell) -> Option<Obstacle> {
        let Tile { shape, damage, .. } = self.tile(cell);
        if shape == Shape::Empty {
            return None;
        }
        let mut bounds = Rect::of_cell(cell);
        if shape == Shape::Full {
            return Some(Obstacle { bounds, shape, one_way: false, damage });
        }
        match shape {
            Shape::Ladder if self.is_ladder(cell.offset(0, -1)) => return None,
            Shape::Spikes => bounds.min.y += SPIKES_TOP,
            Shape::SpikesDown => bounds.max.y -= SPIKES_TOP,
            Shape::SpikesLeft => bounds.min.x += SPIKES_TOP,
            Shape::SpikesRight => bounds.max.x -= SPIKES_TOP,
            Shape::OneWay | Shape::Ladder => bounds.max.y = bounds.min.y,
            _ => {}
        }
        Some(Obstacle { bounds, shape, one_way: matches!(shape, Shape::OneWay | Shape::Ladder), damage })
    }

    /// Whether a body can stand unharmed on the top edge of `cell`.
    #[inline]
    pub fn is_floor(&self, cell: Cell) -> bool {
        let Tile { shape, damage, .. } = self.tile(cell);
        match shape {
            Shape::Full | Shape::OneWay => damage == 0,
            Shape::Ladder => damage == 0 && !self.is_ladder(cell.offset(0, -1)),
            _ => shape == Shape::SpikesDown,
        }
    }

    /// Whether a body can stand unharmed on a slope in `cell`.
    #[inline]
    pub fn is_safe_slope(&self, cell: Cell) -> bool {
        let tile = self.tile(cell);
        tile.shape.slope().is_some() && tile.damage == 0
    }

    /// Whether a slope lies in a cell that the bottom edge of `bounds` touches.
    #[inline]
    pub fn has_slope_at_feet(&self, bounds: Rect) -> bool {
        let is_slope = |x, y| self.tile(Cell::new(x, y)).shape.slope().is_some();
        let (upper, lower) = (bounds.max.y.ceil() - 1, bounds.max.y.floor());
        self.has_insets && (bounds.min.x.floor()..bounds.max.x.ceil()).any(|x| is_slope(x, upper) || is_slope(x, lower))
    }

    /// The cells that hold `bounds` up, from left to right.
    pub fn under(&self, bounds: Rect) -> impl DoubleEndedIterator<Item = Cell> {
        let row = bounds.max.y.floor();
        (bounds.min.x.floor()..bounds.max.x.ceil()).map(move |x| Cell::new(x, row)).filter(move |cell| {
            let part = self.obstacle(*cell).map(|obstacle| obstacle.part_under(bounds));
            part.is_some_and(|part| part.min.y == bounds.max.y && part.shares_columns(bounds))
        })
    }

    /// The effects of the cell that holds `bounds` up nearest to its middle.
    pub fn effects_under(&self, bounds: Rect) -> Effects {
        let nearest = self.under(bounds).min_by_key(|cell| (Vector::standing_in(*cell).x - bounds.centre().x).abs());
        nearest.map(|cell| self.effects(cell)).unwrap_or_default()
    }

    /// Whether no cell within `area` carries bodies, or ever comes and goes.
    #[inline]
    pub fn is_still(&self, area: Rect) -> bool {
        let is_still = |cell| {
            let effects = self.effects_of(self.built.get(cell).unwrap_or_default());
            effects.belt_speed == Fixed::ZERO && !effects.is_fragile()
        };
        !(self.has.belts || self.has.crumbling || self.has.breaking) || area.cells().cells().all(is_still)
    }

    /// The most that any pool within `bounds` takes.
    #[inline]
    pub fn pool_damage(&self, bounds: Rect) -> u32 {
        if !self.has.pools {
            return 0;
        }
        let pools = bounds.cells().cells().map(|cell| self.tile(cell)).filter(|tile| tile.is_pool());
        pools.map(|pool| pool.damage).max().unwrap_or(0)
    }

    /// How far below the bottom of `cell` a slope in it, or just under it, has its middle. Without one it is 0.
    #[inline]
    pub fn seat(&self, cell: Cell) -> Fixed {
        if !self.has_insets {
            return Fixed::ZERO;
        }
        let feet = Vector::standing_in(cell);
        let slope = self.slope(cell).or_else(|| self.slope(cell.offset(0, 1)));
        slope.map_or(Fixed::ZERO, |slope| slope.top_at(feet.x) - feet.y)
    }

    /// The cell that a body with its feet there stands in. On a slope, a corner holds it above that cell.
    pub fn place_of(&self, feet: Vector) -> Cell {
        let above = feet.cell_above();
        let ground = (0..=2).map(|dy| above.offset(0, dy)).find(|cell| self.obstacle(*cell).is_some());
        ground.filter(|cell| self.slope(*cell).is_some()).unwrap_or(above)
    }

    /// Whether `bounds` is wholly inside cover.
    pub fn hides(&self, bounds: Rect) -> bool {
        bounds.cells().cells().all(|cell| self.tile(cell).hides)
    }
}
