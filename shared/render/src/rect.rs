//! Rectangles, in tiles or in pixels, with y downwards.

use glam::{Vec2, vec2};
use ledge_format::{Area, Cell, Pair, limits};

/// A pair from a file, as a vector.
pub fn vector(pair: Pair) -> Vec2 {
    vec2(pair.x as f32, pair.y as f32)
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

/// The rectangle of a level that a frame shows, in tiles.
pub type View = Rect;

impl Rect {
    /// From its top-left corner and its size.
    pub fn new(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    /// From its middle and its size.
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self::new(centre - size / 2.0, size)
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its middle.
    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// With every side moved outwards by `margin`.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The same size, `offset` away.
    #[must_use]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// With both corners multiplied by `factor`.
    #[must_use]
    pub fn scaled(self, factor: Vec2) -> Self {
        Self { min: self.min * factor, max: self.max * factor }
    }

    /// What lies in both, which may be [empty](Self::is_empty).
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether it has no area.
    pub fn is_empty(self) -> bool {
        !self.max.cmpgt(self.min).all()
    }

    /// Whether the two share any area.
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// Whether `point` lies in it or on its edge.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Its corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    /// The smallest rectangle that holds all four points.
    pub fn holding([a, b, c, d]: [Vec2; 4]) -> Self {
        Self { min: a.min(b).min(c.min(d)), max: a.max(b).max(c.max(d)) }
    }

    /// The point that lies `share` of the way across and down it.
    pub fn point_at(self, share: Vec2) -> Vec2 {
        self.min + share * self.size()
    }

    /// How far across and down it `point` lies: from 0 to 1 within it.
    pub fn share_of(self, point: Vec2) -> Vec2 {
        (point - self.min) / self.size()
    }

    /// The cells that it touches.
    pub fn cells(self) -> Area {
        let cell = |corner: Vec2| {
            let [x, y] = corner.to_array().map(|side| (side as i32).clamp(-limits::COORDINATE, limits::COORDINATE));
            Cell::new(x, y)
        };
        Area { min: cell(self.min.floor()), end: cell(self.max.ceil()) }
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        Self { min: vec2(area.min.x as f32, area.min.y as f32), max: vec2(area.end.x as f32, area.end.y as f32) }
    }
}
