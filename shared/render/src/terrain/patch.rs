//! One picture in its place, and the ways to cut, shear and turn it.

use glam::{Mat2, Vec2, Vec4, vec2};
use ledge_format::Cell;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::Rect;

/// A sliver that is thinner than this, in tiles, is not worth a quad.
const THINNEST: f32 = 1e-4;

/// A digest tells this many places along a tile apart.
const STEPS: f32 = 1024.0;

/// A line that is not upright.
#[derive(Clone, Copy, PartialEq)]
pub struct Line {
    /// Its y where x is 0.
    pub y: f32,
    /// How far it falls in a tile.
    pub fall: f32,
}

impl Line {
    pub fn level(y: f32) -> Self {
        Self { y, fall: 0.0 }
    }

    /// The floor of a slope with those heights in half tiles, counted from its cell's top left.
    pub fn of_slope([left, right]: [u8; 2]) -> Self {
        Self { y: 1.0 - f32::from(left) / 2.0, fall: (f32::from(left) - f32::from(right)) / 2.0 }
    }

    pub fn at(self, x: f32) -> f32 {
        self.y + self.fall * x
    }

    pub fn lowered(self, depth: f32) -> Self {
        Self { y: self.y + depth, ..self }
    }

    /// The same line, counted from `dx` further left.
    pub fn moved(self, dx: f32) -> Self {
        Self { y: self.at(-dx), ..self }
    }
}

/// One picture in its place: a trapezium with upright sides.
#[derive(Clone, Copy)]
pub struct Patch {
    /// Its place in the look's coats.
    pub coat: usize,
    /// The cell that it dresses.
    pub cell: Cell,
    /// The smallest rectangle that holds it.
    pub bounds: Rect,
    /// The y of its top and of its bottom, at the left and at the right.
    top: [f32; 2],
    bottom: [f32; 2],
    /// The texture coordinates at `bounds.min`, and how they change from there.
    uv: Vec2,
    uv_per_tile: Mat2,
    /// At each corner, from 1 at the material's edge to 0 deep within.
    pub exposure: [f32; 4],
    /// Where the left, right and top faces of a reflecting material lie.
    pub faces: [f32; 3],
}

impl Patch {
    /// The part `uv` of a picture, upright over `bounds`.
    pub fn new(bounds: Rect, uv: Rect) -> Self {
        Self {
            coat: 0,
            cell: Cell::default(),
            bounds,
            top: [bounds.min.y; 2],
            bottom: [bounds.max.y; 2],
            uv: uv.min,
            uv_per_tile: Mat2::from_diagonal(uv.size() / bounds.size()),
            exposure: [1.0; 4],
            faces: [0.0; 3],
        }
    }

    /// Clockwise from the top left.
    #[inline]
    pub fn corners(&self) -> [Vec2; 4] {
        let (left, right) = (self.bounds.min.x, self.bounds.max.x);
        [vec2(left, self.top[0]), vec2(right, self.top[1]), vec2(right, self.bottom[1]), vec2(left, self.bottom[0])]
    }

    #[inline]
    pub fn uv_at(&self, point: Vec2) -> Vec2 {
        self.uv + self.uv_per_tile * (point - self.bounds.min)
    }

    /// Where the picture's x and y axes point, for its normal map.
    #[inline]
    pub fn axes(&self) -> Vec4 {
        let back = self.uv_per_tile.inverse();
        (back.x_axis.normalize_or_zero(), back.y_axis.normalize_or_zero()).into()
    }

    fn edge_at(&self, [left, right]: [f32; 2], x: f32) -> f32 {
        left + (right - left) * (x - self.bounds.min.x) / self.bounds.size().x
    }

    /// Whether a point within its bounds lies on it.
    #[inline]
    pub fn covers(&self, point: Vec2) -> bool {
        (self.edge_at(self.top, point.x)..self.edge_at(self.bottom, point.x)).contains(&point.y)
    }

    /// A digest of what it paints, unlit, that goes on from `before`. Rounding far from the origin seldom changes it.
    pub fn digest(&self, before: u64) -> u64 {
        let [(x_axis, y_axis), (top, bottom)] =
            [(self.uv_per_tile.x_axis, self.uv_per_tile.y_axis), (self.top.into(), self.bottom.into())];
        let pairs = [
            vec2(self.bounds.min.x, self.bounds.max.x),
            top,
            bottom,
            self.uv.fract_gl() * 8.0,
            x_axis,
            y_axis,
            vec2(self.exposure[0], self.exposure[1]),
            vec2(self.exposure[2], self.exposure[3]),
            Vec2::splat(self.coat as f32),
        ];
        let steps = pairs.map(|pair| (pair * STEPS + 0.5).as_ivec2());
        xxh3_64_with_seed(bytemuck::cast_slice(&steps), before)
    }

    pub fn is_deep(&self) -> bool {
        self.exposure == [0.0; 4]
    }

    /// The same picture in the same place, with another outline.
    fn outlined(&self, [left, right]: [f32; 2], top: [f32; 2], bottom: [f32; 2]) -> Self {
        let bounds = Rect { min: vec2(left, top[0].min(top[1])), max: vec2(right, bottom[0].max(bottom[1])) };
        Self { bounds, top, bottom, uv: self.uv_at(bounds.min), ..*self }
    }

    pub fn moved(self, offset: Vec2) -> Self {
        let [top, bottom] = [self.top, self.bottom].map(|edge| edge.map(|y| y + offset.y));
        Self { bounds: self.bounds.moved(offset), top, bottom, ..self }
    }

    /// An upright one, mirrored or turned by quarters about the middle of the cell at the origin.
    pub fn turned(self, turn: Mat2) -> Self {
        let middle = Vec2::splat(0.5);
        let bounds = Rect::holding(self.corners().map(|corner| turn * (corner - middle) + middle));
        let back = turn.transpose();
        let (uv, uv_per_tile) = (self.uv_at(back * (bounds.min - middle) + middle), self.uv_per_tile * back);
        Self { bounds, top: [bounds.min.y; 2], bottom: [bounds.max.y; 2], uv, uv_per_tile, ..self }
    }

    /// With each column lowered by the line's y there.
    pub fn sheared(self, line: Line) -> Self {
        let sides = [self.bounds.min.x, self.bounds.max.x];
        let [top, bottom] = [self.top, self.bottom].map(|edge| [0, 1].map(|end| edge[end] + line.at(sides[end])));
        let (x_axis, y_axis) = (self.uv_per_tile.x_axis, self.uv_per_tile.y_axis);
        let (uv_per_tile, anchor) = (Mat2::from_cols(x_axis - y_axis * line.fall, y_axis), Vec2::Y * line.at(sides[0]));
        Self { bounds: self.bounds.moved(anchor), uv_per_tile, ..self }.outlined(sides, top, bottom)
    }

    /// An upright one, turned and stretched so that its x axis runs along a line that is not level.
    pub fn tilted(self, line: Line) -> impl Iterator<Item = Self> {
        let along = vec2(1.0, line.fall);
        let (turn, origin) = (Mat2::from_cols(along, along.perp().normalize()), Vec2::Y * line.y);
        let [a, b, c, d] = self.corners().map(|corner| origin + turn * corner);
        let (bounds, back) = (Rect::holding([a, b, c, d]), turn.inverse());
        let (uv, uv_per_tile) = (self.uv_at(back * (bounds.min - origin)), self.uv_per_tile * back);
        let whole = Self { bounds, top: [bounds.min.y; 2], bottom: [bounds.max.y; 2], uv, uv_per_tile, ..self };
        let through = |point: Vec2, fall: f32| Line { y: point.y - fall * point.x, fall };
        let [upper, lower] = if line.fall > 0.0 { [a, c] } else { [c, a] }.map(|end| through(end, -line.fall.recip()));
        let band = whole.below(through(a, line.fall)).flat_map(move |part| part.above(through(c, line.fall)));
        band.flat_map(move |part| part.below(upper)).flat_map(move |part| part.above(lower))
    }

    /// What lies between two upright lines, if anything does.
    pub fn between(self, left: f32, right: f32) -> Option<Self> {
        let sides = [left.max(self.bounds.min.x), right.min(self.bounds.max.x)];
        let edge = |edge| sides.map(|x| self.edge_at(edge, x));
        (sides[1] - sides[0] > THINNEST).then(|| self.outlined(sides, edge(self.top), edge(self.bottom)))
    }

    /// What lies under `line`.
    pub fn below(self, line: Line) -> impl Iterator<Item = Self> {
        self.cut(line, true)
    }

    /// What lies over `line`.
    pub fn above(self, line: Line) -> impl Iterator<Item = Self> {
        self.cut(line, false)
    }

    fn cut(self, line: Line, keeps_below: bool) -> impl Iterator<Item = Self> {
        let (left, right) = (self.bounds.min.x, self.bounds.max.x);
        let crossing = |edge: [f32; 2]| {
            let (first, last) = (edge[0] - line.at(left), edge[1] - line.at(right));
            if first * last < 0.0 { left + (right - left) * first / (first - last) } else { right }
        };
        let (a, b) = (crossing(self.top), crossing(self.bottom));
        [[left, a.min(b)], [a.min(b), a.max(b)], [a.max(b), right]].into_iter().filter_map(move |sides| {
            let Self { top, bottom, .. } = self.between(sides[0], sides[1])?;
            let on_line = [0, 1].map(|end| line.at(sides[end]).max(top[end]).min(bottom[end]));
            let (top, bottom) = if keeps_below { (on_line, bottom) } else { (top, on_line) };
            (bottom[0] - top[0] + bottom[1] - top[1] > THINNEST).then(|| self.outlined(sides, top, bottom))
        })
    }

    /// What lies within `frame`.
    pub fn within(self, frame: Rect) -> impl Iterator<Item = Self> {
        let is_inside = frame.contains(self.bounds.min) && frame.contains(self.bounds.max);
        let column = (!is_inside).then(|| self.between(frame.min.x, frame.max.x)).flatten().into_iter();
        let parts = column.flat_map(move |part| part.below(Line::level(frame.min.y)));
        is_inside.then_some(self).into_iter().chain(parts.flat_map(move |part| part.above(Line::level(frame.max.y))))
    }

    /// Takes in an upright patch of the same pattern that follows on its right, if `next` is one.
    pub fn absorb(&mut self, next: &Self) -> bool {
        let follows = self.coat == next.coat && vec2(self.bounds.max.x, self.bounds.min.y) == next.bounds.min;
        if follows {
            self.bounds.max.x = next.bounds.max.x;
        }
        follows
    }
}
