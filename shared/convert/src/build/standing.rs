//! Finds room for a body: near where a map put it, or on open ground where a map has no start.

use std::collections::VecDeque;

use ledge_format::{Area, Cell, Game, Glyph, Pair, Shape};
use rustc_hash::FxHashSet;

use super::terrain::Terrain;

/// How far something is moved to get it out of a wall, in tiles.
const FURTHEST_NUDGE: i32 = 6;
/// How many cells are explored to tell how roomy one place is, and how many for all of them.
const EXPLORED_CELLS: [usize; 2] = [20_000, 100_000];

#[derive(Clone, Copy, Default)]
struct Traits {
    blocks: bool,
    holds: bool,
    hurts: bool,
}

pub(super) struct Room<'a> {
    terrain: &'a Terrain,
    /// By glyph.
    traits: [Traits; 256],
}

impl<'a> Room<'a> {
    pub fn new(terrain: &'a Terrain, game: &Game) -> Self {
        let mut traits = [Traits::default(); 256];
        for material in game.all_materials().iter() {
            let (shape, hurts) = (material.shape, material.kind.hurts());
            let blocks = shape.is_ground() || shape.points().is_some();
            traits[usize::from(material.glyph.byte())] =
                Traits { blocks, holds: (shape == Shape::Full || shape == Shape::OneWay) && !hurts, hurts };
        }
        Self { terrain, traits }
    }

    fn at(&self, cell: Cell) -> Traits {
        self.traits[usize::from(self.terrain.get(cell).byte())]
    }

    /// Whether a body of that size stands in the cell without touching a wall or getting hurt.
    pub fn fits(&self, cell: Cell, body: Pair) -> bool {
        let (side, up) = (((body.x - 1.0) / 2.0).ceil().max(0.0) as i32, (body.y.ceil() as i32 - 1).max(0));
        let is_clear = |cell| !self.at(cell).blocks && !self.at(cell).hurts;
        let inside = self.terrain.area();
        let is_inside = inside.contains(cell.offset(-side, 0)) && inside.contains(cell.offset(side, 0));
        is_inside && Area::spanning(cell.offset(-side, -up), cell.offset(side, 0)).cells().all(is_clear)
    }

    /// The nearest cell where it fits, above rather than beside or below.
    pub fn near(&self, cell: Cell, body: Pair) -> Option<Cell> {
        let reach = FURTHEST_NUDGE + body.x as i32;
        if !Area::spanning(Cell::new(-reach, -reach), self.terrain.area().end.offset(reach, reach)).contains(cell) {
            return None;
        }
        let distance =
            |other: &Cell| 2 * ((other.x - cell.x).abs() + (other.y - cell.y).abs()) + (other.y - cell.y).signum();
        let around = Area::spanning(cell.offset(-reach, -reach), cell.offset(reach, reach));
        Some(cell)
            .filter(|cell| self.fits(*cell, body))
            .or_else(|| around.cells().filter(|other| self.fits(*other, body)).min_by_key(distance))
    }

    fn stands(&self, cell: Cell, body: Pair) -> bool {
        self.at(cell.offset(0, 1)).holds && self.fits(cell, body)
    }

    /// Whether something stands in the cell with no floor to step onto on either side.
    pub fn is_hemmed_in(&self, cell: Cell) -> bool {
        let stands = |dx| self.stands(cell.offset(dx, 0), Pair::new(1.0, 1.0));
        stands(0) && !stands(-1) && !stands(1)
    }

    /// The nearest cell, at that height or above, from which a body does not fall.
    pub fn footing_near(&self, cell: Cell, body: Pair) -> Option<Cell> {
        let around = Area::spanning(cell.offset(-FURTHEST_NUDGE, -FURTHEST_NUDGE), cell.offset(FURTHEST_NUDGE, 0));
        let footings = around.cells().filter(|other| self.stands(*other, body));
        footings.min_by_key(|other| (other.x - cell.x).abs() + (other.y - cell.y).abs())
    }

    /// Far to the left and low down, in the space that has the most ground to walk on.
    pub fn open_ground(&self, body: Pair) -> Option<Cell> {
        let size = self.terrain.area().size();
        let columns = (0..size.width).flat_map(|x| (0..size.height).rev().map(move |y| Cell::new(x, y)));
        let is_roomy =
            |cell: &Cell| (-1..=1).all(|dx| self.stands(cell.offset(dx, 0), Pair::new(body.x, body.y + 1.0)));
        let (mut seen, mut best) = (FxHashSet::default(), None::<(usize, Cell)>);
        for cell in columns.clone().filter(is_roomy) {
            if seen.len() > EXPLORED_CELLS[1] {
                break;
            } else if !seen.contains(&cell) {
                let ground = self.explore(cell, body, &mut seen);
                // A place that was cut short by the limit goes on where another is found, and is as good.
                best = best.filter(|(most, _)| 3 * most >= 2 * ground).or(Some((ground, cell)));
            }
        }
        best.map(|(_, cell)| cell).or_else(|| columns.clone().find(|cell| self.stands(*cell, body)))
    }

    /// How many places to stand are joined to `start` through open cells.
    fn explore(&self, start: Cell, body: Pair, seen: &mut FxHashSet<Cell>) -> usize {
        let (mut queue, mut ground, enough) = (VecDeque::from([start]), 0, seen.len() + EXPLORED_CELLS[0]);
        seen.insert(start);
        while let Some(cell) = queue.pop_front().filter(|_| seen.len() < enough) {
            ground += usize::from(self.stands(cell, body));
            let next = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy));
            queue
                .extend(next.into_iter().filter(|cell| {
                    self.terrain.area().contains(*cell) && !self.at(*cell).blocks && seen.insert(*cell)
                }));
        }
        ground
    }
}

/// A cell near the bottom left for a level with nowhere to stand. It is cleared if all are blocked, and gets a floor if
/// the level has no terrain at all.
pub(super) fn make_room(terrain: &mut Terrain, game: &Game) -> Cell {
    let (area, size) = (terrain.area(), terrain.area().size());
    let corner = Cell::new(1.min(size.width - 1), (size.height - 2).max(0));
    let room = Room::new(terrain, game);
    let open = std::iter::once(corner).chain(area.cells()).find(|cell| room.fits(*cell, Pair::new(1.0, 1.0)));
    if open.is_none() {
        terrain.set(corner, Glyph::AIR);
    } else if area.cells().all(|cell| terrain.get(cell) == Glyph::AIR) {
        terrain.set(corner.offset(0, 1), Glyph::SOLID);
    }
    open.unwrap_or(corner)
}
