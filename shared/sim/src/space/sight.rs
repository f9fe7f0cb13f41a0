//! What stops a straight line: a monster's gaze, or the middle of a spell.

use ledge_format::Shape;

use super::{Block, Space};
use crate::{Fixed, Rect, Vector};

impl Space<'_> {
    /// Calls `found` for each whole solid cell that touches `area`, and each block near it that `counts`.
    fn walls(self, area: Rect, counts: impl Fn(&Block) -> bool, mut found: impl FnMut(Rect)) {
        let cells = area.grown(Fixed::EPSILON, Fixed::EPSILON).cells().cells();
        cells.filter(|cell| self.terrain.tile(*cell).shape == Shape::Full).for_each(|cell| found(Rect::of_cell(cell)));
        self.blocks(area, |block| {
            if counts(&block) {
                found(block.bounds);
            }
        });
    }

    /// Whether no solid, closed door or mover lies on the line between two points.
    pub fn is_in_view(self, from: Vector, to: Vector) -> bool {
        let (line, span) = (to - from, Rect::at(from).union(Rect::at(to)));
        let side =
            |x: Fixed, y: Fixed| ((x - from.x).wide() * line.y.wide() - (y - from.y).wide() * line.x.wide()).signum();
        let mut clear = true;
        self.walls(
            span,
            |_| true,
            |wall| {
                let (min, max) = (wall.min, wall.max);
                let corners = side(min.x, min.y) + side(max.x, min.y) + side(min.x, max.y) + side(max.x, max.y);
                // A line that only grazes a corner is stopped too, so that none slips between diagonal cells.
                clear &= corners.abs() == 4 || !wall.grown(Fixed::EPSILON, Fixed::EPSILON).overlaps(span);
            },
        );
        clear
    }

    /// How far a point that flies sideways by `distance` gets, without its sign, if a wall stops it.
    pub fn wall_on_the_way(self, point: Vector, distance: Fixed) -> Option<Fixed> {
        let span = Rect::at(point).swept(Vector::new(distance, Fixed::ZERO));
        let mut nearest: Option<Fixed> = None;
        self.walls(
            span,
            |block| !block.one_way,
            |wall| {
                if wall.shares_columns(span) && (wall.min.y..wall.max.y).contains(&point.y) {
                    let gap = if distance > Fixed::ZERO { wall.min.x - point.x } else { point.x - wall.max.x };
                    nearest = Some(nearest.map_or(gap, |old| old.min(gap)).max(Fixed::ZERO));
                }
            },
        );
        nearest
    }
}
