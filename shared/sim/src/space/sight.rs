//! What stops a straight line: a monster's gaze, or the middle of a spell or a projectile.

use ledge_format::{Cell, Shape};

use super::{Slope, Space};
use crate::{Fixed, Rect, Vector};

impl Space<'_> {
    /// Whether no solid, closed door or mover lies on the line between two points.
    pub fn is_in_view(self, from: Vector, to: Vector) -> bool {
        self.is_line_clear(from, to, true)
    }

    /// The same for a shot, which passes one-way movers.
    pub fn lets_fly(self, from: Vector, to: Vector) -> bool {
        self.is_line_clear(from, to, false)
    }

    fn is_line_clear(self, from: Vector, to: Vector, stops_at_one_way: bool) -> bool {
        let (line, span) = (to - from, Rect::at(from).union(Rect::at(to)));
        let side =
            |x: Fixed, y: Fixed| ((x - from.x).wide() * line.y.wide() - (y - from.y).wide() * line.x.wide()).signum();
        let misses = |wall: Rect, [left, right]: [Fixed; 2]| {
            let (min, max) = (wall.min, wall.max);
            let corners = side(min.x, left) + side(max.x, right) + side(min.x, max.y) + side(max.x, max.y);
            // A line that only grazes a corner is stopped too, so that none slips between diagonal cells.
            corners.abs() == 4 || !wall.grown(Fixed::EPSILON, Fixed::EPSILON).overlaps(span)
        };
        let mut clear = span.grown(Fixed::EPSILON, Fixed::EPSILON).cells().cells().all(|cell| {
            let (shape, mut wall) = (self.terrain.tile(cell).shape, Rect::of_cell(cell));
            let Some(slope) = Slope::of(cell, shape) else {
                return shape != Shape::Full || misses(wall, [wall.min.y; 2]);
            };
            let tops = slope.tops();
            wall.min.y = tops[0].min(tops[1]);
            slope.is_below(from) && slope.is_below(to) || misses(wall, tops)
        });
        self.blocks(span, |block| {
            clear &= block.one_way && !stops_at_one_way || misses(block.bounds, [block.bounds.min.y; 2]);
        });
        clear
    }

    /// How far a spell that flies sideways by `distance` gets, without its sign, if a wall or a breakable cell
    /// stops it, and which cell that is.
    pub fn wall_on_the_way(self, point: Vector, distance: Fixed) -> Option<(Fixed, Option<Cell>)> {
        let span = Rect::at(point).swept(Vector::new(distance, Fixed::ZERO));
        let mut nearest: Option<(Fixed, Option<Cell>)> = None;
        let mut meet = |wall: Rect, cell| {
            let gap = if distance > Fixed::ZERO { wall.min.x - point.x } else { point.x - wall.max.x }.max(Fixed::ZERO);
            let is_first = nearest.is_none_or(|(old, _)| gap < old);
            if is_first && wall.shares_columns(span) && (wall.min.y..wall.max.y).contains(&point.y) {
                nearest = Some((gap, cell));
            }
        };
        self.blocks(span, |block| {
            if !block.one_way {
                meet(block.bounds, None);
            }
        });
        for cell in span.grown(Fixed::EPSILON, Fixed::EPSILON).cells().cells() {
            let shape = self.terrain.tile(cell).shape;
            let is_whole = shape == Shape::Full || self.terrain.has.breaking && self.terrain.effects(cell).breakable;
            let wall = match Slope::of(cell, shape) {
                Some(slope) => slope.part_above(point.y),
                None => is_whole.then(|| Rect::of_cell(cell)),
            };
            if let Some(wall) = wall {
                meet(wall, Some(cell));
            }
        }
        nearest
    }
}
