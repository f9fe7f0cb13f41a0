//! Vectors, boxes and sides, in tiles from the top left, with y downwards.

use std::ops::{Add, Sub};

use ledge_format::{Area, Cell, Pair, entity::Facing};
use serde::Serialize;

use crate::Fixed;

/// A position, a size or a speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Vector {
    /// To the right.
    pub x: Fixed,
    /// Downwards.
    pub y: Fixed,
}

impl Vector {
    /// The origin, or no speed.
    pub const ZERO: Self = Self::new(Fixed::ZERO, Fixed::ZERO);

    /// `x` to the right and `y` down.
    #[inline]
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// The nearest to `x` and `y` tiles.
    pub fn from_f64(x: f64, y: f64) -> Self {
        Self::new(Fixed::from_f64(x), Fixed::from_f64(y))
    }

    pub(crate) fn from_pair(pair: Pair) -> Self {
        Self::from_f64(pair.x, pair.y)
    }

    /// The top-left corner of `cell`.
    #[inline]
    pub const fn corner_of(cell: Cell) -> Self {
        Self::new(Fixed::whole(cell.x), Fixed::whole(cell.y))
    }

    /// Where the feet of a body that stands in `cell` are.
    #[inline]
    pub fn standing_in(cell: Cell) -> Self {
        Self::corner_of(cell) + Self::new(Fixed::HALF, Fixed::ONE)
    }

    /// The cell that a body with its feet here stands in.
    #[inline]
    pub fn cell_above(self) -> Cell {
        Cell::new(self.x.floor(), self.y.ceil() - 1)
    }

    /// `[x, y]`, for drawing.
    #[inline]
    pub fn to_f32(self) -> [f32; 2] {
        [self.x.to_f32(), self.y.to_f32()]
    }

    /// Orders vectors by their length.
    pub(crate) fn length_squared(self) -> i128 {
        self.x.wide().pow(2) + self.y.wide().pow(2)
    }

    /// It made `length` long, unless it has no direction.
    pub(crate) fn with_length(self, length: Fixed) -> Self {
        let own = self.length_squared().isqrt().max(1);
        let scaled = |part: Fixed| Fixed::EPSILON * (part.wide() * length.wide() / own) as i64;
        Self::new(scaled(self.x), scaled(self.y))
    }

    /// Whether it is no longer than `length`.
    pub(crate) fn is_within(self, length: Fixed) -> bool {
        self.length_squared() <= length.wide().pow(2)
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A box. Two that only share an edge do not overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Rect {
    /// The top-left corner.
    pub min: Vector,
    /// The bottom-right corner.
    pub max: Vector,
}

impl Rect {
    /// The box from `min` to `max`.
    #[inline]
    pub const fn new(min: Vector, max: Vector) -> Self {
        Self { min, max }
    }

    /// The box of those cells.
    #[inline]
    pub const fn of_area(area: Area) -> Self {
        Self::new(Vector::corner_of(area.min), Vector::corner_of(area.end))
    }

    /// The box of one cell.
    #[inline]
    pub const fn of_cell(cell: Cell) -> Self {
        Self::new(Vector::corner_of(cell), Vector::corner_of(cell.offset(1, 1)))
    }

    /// The box of `size` whose bottom edge has its middle at `feet`.
    #[inline]
    pub fn standing_on(feet: Vector, size: Vector) -> Self {
        let half = size.x / 2;
        Self::new(Vector::new(feet.x - half, feet.y - size.y), Vector::new(feet.x + half, feet.y))
    }

    /// The box with no size at `point`.
    #[inline]
    pub const fn at(point: Vector) -> Self {
        Self::new(point, point)
    }

    /// Its width and height.
    #[inline]
    pub fn size(self) -> Vector {
        self.max - self.min
    }

    /// Its middle.
    #[inline]
    pub fn centre(self) -> Vector {
        Vector::new((self.min.x + self.max.x) / 2, (self.min.y + self.max.y) / 2)
    }

    /// The middle of its bottom edge.
    #[inline]
    pub fn feet(self) -> Vector {
        Vector::new(self.centre().x, self.max.y)
    }

    /// The x of its edge on that side.
    #[inline]
    pub(crate) fn edge(self, side: Side) -> Fixed {
        if side == Side::Left { self.min.x } else { self.max.x }
    }

    /// It with `depth` added below.
    #[inline]
    pub(crate) fn deepened(self, depth: Fixed) -> Self {
        Self::new(self.min, Vector::new(self.max.x, self.max.y + depth))
    }

    /// Whether they share more than an edge.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.shares_columns(other) && self.shares_rows(other)
    }

    #[inline]
    pub(crate) fn shares_columns(self, other: Self) -> bool {
        self.min.x < other.max.x && other.min.x < self.max.x
    }

    #[inline]
    pub(crate) fn shares_rows(self, other: Self) -> bool {
        self.min.y < other.max.y && other.min.y < self.max.y
    }

    /// Whether `point` is inside it or on its edge.
    #[inline]
    pub fn contains(self, point: Vector) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// It moved by `shift`.
    #[inline]
    #[must_use]
    pub fn shifted(self, shift: Vector) -> Self {
        Self::new(self.min + shift, self.max + shift)
    }

    /// It with `x` added to its left and right, and `y` to its top and bottom.
    #[inline]
    #[must_use]
    pub fn grown(self, x: Fixed, y: Fixed) -> Self {
        Self::new(self.min - Vector::new(x, y), self.max + Vector::new(x, y))
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::new(
            Vector::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            Vector::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        )
    }

    /// All that it passes over while it moves by `shift`.
    #[inline]
    #[must_use]
    pub fn swept(self, shift: Vector) -> Self {
        self.union(self.shifted(shift))
    }

    /// The cells that it overlaps.
    #[inline]
    pub fn cells(self) -> Area {
        Area {
            min: Cell::new(self.min.x.floor(), self.min.y.floor()),
            end: Cell::new(self.max.x.ceil(), self.max.y.ceil()),
        }
    }

    /// `[left, top, right, bottom]`, for drawing.
    #[inline]
    pub fn to_f32(self) -> [f32; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y].map(Fixed::to_f32)
    }
}

/// One of the two directions along which bodies move, each in its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
}

impl Axis {
    #[inline]
    pub fn of(self, vector: Vector) -> Fixed {
        match self {
            Self::X => vector.x,
            Self::Y => vector.y,
        }
    }

    #[inline]
    pub fn vector(self, length: Fixed) -> Vector {
        match self {
            Self::X => Vector::new(length, Fixed::ZERO),
            Self::Y => Vector::new(Fixed::ZERO, length),
        }
    }

    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }

    /// How far `moving` can go along this axis, forwards or not, before it meets `still`, if it ever does.
    #[inline]
    pub fn gap(self, moving: Rect, still: Rect, forwards: bool) -> Option<Fixed> {
        let in_line = if self == Self::X { moving.shares_rows(still) } else { moving.shares_columns(still) };
        let gap = self.of(if forwards { still.min - moving.max } else { moving.min - still.max });
        (in_line && gap >= Fixed::ZERO).then_some(gap)
    }
}

/// Left or right, as a body looks or moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) enum Side {
    Left,
    Right,
}

impl Side {
    /// The side that `offset` points to, unless it is 0.
    #[inline]
    pub fn of(offset: Fixed) -> Option<Self> {
        (offset != Fixed::ZERO).then_some(if offset < Fixed::ZERO { Self::Left } else { Self::Right })
    }

    #[inline]
    pub fn sign(self) -> i64 {
        if self == Self::Left { -1 } else { 1 }
    }

    #[inline]
    pub fn opposite(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

impl From<Facing> for Side {
    fn from(facing: Facing) -> Self {
        if facing == Facing::Left { Self::Left } else { Self::Right }
    }
}

impl From<Side> for Facing {
    fn from(side: Side) -> Self {
        if side == Side::Left { Self::Left } else { Self::Right }
    }
}
