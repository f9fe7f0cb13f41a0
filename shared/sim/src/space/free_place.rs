//! Finding the nearest place where a body fits, for one that starts in a solid or has one painted over it.

use ledge_format::{Cell, Shape};

use super::{Space, terrain::SPIKES_TOP};
use crate::{Fixed, Rect, Vector};

/// How far round a body each search looks, in tiles. Past the last, the body goes straight up.
const SEARCH_RADII: [i32; 4] = [1, 4, 16, 48];

impl Space<'_> {
    /// The shortest shift that gets `bounds` clear of all solids. Only a level narrower than the body has none.
    pub fn way_out(self, bounds: Rect) -> Vector {
        let level = Rect::of_area(self.terrain.area());
        if self.is_free(bounds) || bounds.size().x > level.size().x {
            return Vector::ZERO;
        }
        if let Some(lift) = self.way_onto_slope(bounds) {
            return lift;
        }
        let inwards = Vector::new(Fixed::ZERO.min(level.max.x - bounds.max.x).max(-bounds.min.x), Fixed::ZERO);
        let bounds = bounds.shifted(inwards);
        let nearby = SEARCH_RADII.into_iter().find_map(|radius| self.way_out_within(bounds, Fixed::whole(radius)));
        inwards
            + nearby.unwrap_or_else(|| {
                // This ends, in the open sky at the latest.
                let mut up = Vector::new(Fixed::ZERO, Fixed::whole(bounds.max.y.floor()) - bounds.max.y);
                while !self.is_free(bounds.shifted(up)) {
                    up.y -= Fixed::ONE;
                }
                up
            })
    }

    /// The shift that stands `bounds` on the slope that it is sunk in, if it is in one and there is room above.
    pub fn way_onto_slope(self, bounds: Rect) -> Option<Vector> {
        let in_the_way = |bounds: Rect| {
            let obstacles = bounds.cells().cells().filter_map(move |cell| self.terrain.obstacle(cell));
            obstacles.filter(move |obstacle| obstacle.blocks(bounds))
        };
        in_the_way(bounds).find(|obstacle| obstacle.slope().is_some())?;
        let (mut lifted, highest) = (bounds, bounds.max.y - bounds.size().x / 2 - Fixed::ONE);
        while let Some(top) = in_the_way(lifted).map(|obstacle| obstacle.part_under(lifted).min.y).min() {
            lifted = lifted.shifted(Vector::new(Fixed::ZERO, top - lifted.max.y));
            if top < highest {
                return None;
            }
        }
        self.is_free(lifted).then_some(lifted.max - bounds.max)
    }

    /// On each axis the nearest free place either keeps the body's position or lies flush against an edge.
    fn way_out_within(self, bounds: Rect, radius: Fixed) -> Option<Vector> {
        let area = bounds.grown(radius, radius);
        let (mut xs, mut ys) = (vec![Fixed::ZERO], vec![Fixed::ZERO]);
        let cells = area.cells();
        // Deep in rock, trying every place would take milliseconds for each body.
        let is_rock = |y| (cells.min.x..cells.end.x).all(|x| self.terrain.tile(Cell::new(x, y)).shape == Shape::Full);
        let rows_of_rock: Vec<_> = (cells.min.y..cells.end.y).filter(|y| is_rock(*y)).collect();
        if rows_of_rock.len() == cells.size().height as usize {
            return None;
        }
        for x in (cells.min.x..=cells.end.x).map(Fixed::whole) {
            xs.extend([x - bounds.max.x, x - bounds.min.x]);
        }
        for y in (cells.min.y..=cells.end.y).map(Fixed::whole) {
            ys.extend([y - bounds.max.y, y + SPIKES_TOP - bounds.max.y, y - bounds.min.y]);
        }
        self.blocks(area, |block| {
            xs.extend([block.bounds.min.x - bounds.max.x, block.bounds.max.x - bounds.min.x]);
            ys.extend([block.bounds.min.y - bounds.max.y, block.bounds.max.y - bounds.min.y]);
        });
        for shifts in [&mut xs, &mut ys] {
            shifts.sort_by_key(|shift| (shift.abs(), *shift));
            shifts.dedup();
        }
        // The air under the level is free, but no place to be put.
        let lowest = (Fixed::whole(self.terrain.area().end.y) - bounds.max.y).max(Fixed::ZERO);

        let (mut best, mut limit) = (None, radius.wide().pow(2) + 1);
        for y in ys
            .into_iter()
            .filter(|y| *y <= lowest && rows_of_rock.binary_search(&(bounds.centre().y + *y).floor()).is_err())
        {
            let mut row = xs.iter().map(|x| Vector::new(*x, y)).take_while(|shift| shift.length_squared() < limit);
            if let Some(shift) = row.find(|shift| self.is_free(bounds.shifted(*shift))) {
                (best, limit) = (Some(shift), shift.length_squared());
            }
        }
        best
    }
}
