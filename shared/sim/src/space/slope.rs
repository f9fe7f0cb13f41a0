//! The shape of a sloped cell. A box rests on it with its uphill corner, and so never overlaps it.

use ledge_format::{Cell, Shape};

use super::Space;
use crate::{
    Fixed, Rect, Stance, Vector,
    geometry::{Axis, Side},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slope {
    cell: Rect,
    pub uphill: Side,
    /// The y of its floor at its low edge.
    low: Fixed,
    /// How far it goes across to rise by one.
    pub run: i64,
}

impl Slope {
    #[inline]
    pub fn of(cell: Cell, shape: Shape) -> Option<Self> {
        let [left, right] = shape.slope()?;
        let cell = Rect::of_cell(cell);
        Some(Self {
            cell,
            uphill: if right > left { Side::Right } else { Side::Left },
            low: cell.max.y - Fixed::HALF * i64::from(left.min(right)),
            run: if left.abs_diff(right) == 2 { 1 } else { 2 },
        })
    }

    /// How far `x` lies uphill of its low edge.
    fn along(self, x: Fixed) -> Fixed {
        if self.uphill == Side::Right { x - self.cell.min.x } else { self.cell.max.x - x }
    }

    /// How far `bounds` can go uphill before its corner is at the high edge.
    pub fn left_to_climb(self, bounds: Rect) -> Fixed {
        Fixed::ONE - self.along(bounds.edge(self.uphill))
    }

    /// The y of its floor at the nearest place to `x`, rounded up into the air.
    pub fn top_at(self, x: Fixed) -> Fixed {
        self.low - (self.along(x).clamp(Fixed::ZERO, Fixed::ONE) + Fixed::EPSILON * (self.run - 1)) / self.run
    }

    /// The y of its floor at its left and right edges.
    pub fn tops(self) -> [Fixed; 2] {
        [self.cell.min.x, self.cell.max.x].map(|x| self.top_at(x))
    }

    /// Whether `point` is clear above the endless line of its floor.
    pub fn is_below(self, point: Vector) -> bool {
        (self.low - point.y) * self.run > self.along(point.x)
    }

    /// The box that stands in for it to `bounds`, as that moves up or down.
    pub fn part_under(self, bounds: Rect) -> Rect {
        Rect::new(Vector::new(self.cell.min.x, self.top_at(bounds.edge(self.uphill))), self.cell.max)
    }

    /// The box that stands in for it to something that moves sideways with its bottom at `y`.
    pub fn part_above(self, y: Fixed) -> Option<Rect> {
        let (cut, mut part) = (((self.low - y) * self.run).max(Fixed::ZERO), self.cell);
        part.min.y = self.low - Fixed::ONE / self.run;
        match self.uphill {
            Side::Right => part.min.x += cut,
            Side::Left => part.max.x -= cut,
        }
        (cut < Fixed::ONE).then_some(part)
    }

    /// Whether feet at `y` that move to `side` meet its floor, and not one of its upright sides.
    pub fn is_climbed(self, y: Fixed, side: Side) -> bool {
        side == self.uphill && y <= self.low
    }
}

impl Space<'_> {
    pub fn stance(self, bounds: Rect) -> Stance {
        let height = self.clearance(bounds, Axis::Y, Fixed::ONE);
        let landed = bounds.shifted(Axis::Y.vector(height));
        if height == Fixed::ONE || !self.terrain.has_slope_at_feet(landed) {
            return Stance::default();
        }
        let (middle, deepest) = (Rect::at(landed.feet()).grown(Fixed::EPSILON, Fixed::ZERO), bounds.size().x / 2);
        let Some(floor) = self.sweep(middle, Axis::Y, deepest + Fixed::EPSILON * 2, super::Platforms::All) else {
            return Stance::default();
        };
        let slope = self.terrain.slope(Cell::new(landed.feet().x.floor(), floor.obstacle.min.y.floor()));
        let incline = slope.map_or(Fixed::ZERO, |slope| Fixed::ONE * -slope.uphill.sign() / slope.run);
        Stance { sink: floor.gap.scaled(Fixed::ONE - height), incline }
    }
}
