//! Outlines to paint.

use glam::{Affine2, Vec2, vec2};
use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, Stroke, Transform};

/// A path, which is empty if its points made none.
#[derive(Clone)]
pub struct Shape(pub Option<Path>);

impl Shape {
    /// Moved, turned or scaled.
    pub fn transformed(&self, by: Affine2) -> Self {
        let [a, b, c, d, x, y] = by.to_cols_array();
        Self(self.0.clone().and_then(|path| path.transform(Transform::from_row(a, b, c, d, x, y))))
    }

    /// The same, `offset` away.
    pub fn moved(&self, offset: Vec2) -> Self {
        self.transformed(Affine2::from_translation(offset))
    }

    /// A line of that width along its path, with round ends.
    pub fn stroked(&self, width: f32) -> Self {
        let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        Self(self.0.as_ref().and_then(|path| path.stroke(&stroke, 1.0)))
    }
}

/// An ellipse.
pub fn ellipse(centre: Vec2, radii: Vec2) -> Shape {
    let bounds = tiny_skia::Rect::from_xywh(centre.x - radii.x, centre.y - radii.y, radii.x * 2.0, radii.y * 2.0);
    Shape(bounds.and_then(PathBuilder::from_oval))
}

/// A circle.
pub fn circle(centre: Vec2, radius: f32) -> Shape {
    ellipse(centre, Vec2::splat(radius))
}

/// A rectangle between two corners, rounded by `radius`.
pub fn rectangle(min: Vec2, max: Vec2, radius: f32) -> Shape {
    polygon(&[min, vec2(max.x, min.y), max, vec2(min.x, max.y)], radius)
}

/// A polygon whose corners are rounded from `radius` before them to `radius` after.
pub fn polygon(points: &[Vec2], radius: f32) -> Shape {
    let mut path = PathBuilder::new();
    for (index, &corner) in points.iter().enumerate() {
        let towards = |step: usize| {
            let side = points[(index + step) % points.len()] - corner;
            corner + side.clamp_length_max(radius.min(side.length() / 2.0))
        };
        let (start, end) = (towards(points.len() - 1), towards(1));
        if index == 0 {
            path.move_to(start.x, start.y)
        } else {
            path.line_to(start.x, start.y)
        }
        path.quad_to(corner.x, corner.y, end.x, end.y);
    }
    path.close();
    Shape(path.finish())
}

/// A smooth closed curve through the points. A point given twice is a sharp corner.
pub fn blob(points: &[Vec2]) -> Shape {
    let mut path = spline(points.len(), |index| points[index.rem_euclid(points.len() as isize) as usize]);
    path.close();
    Shape(path.finish())
}

/// A smooth open curve through the points, to be [stroked](Shape::stroked).
pub fn curve(points: &[Vec2]) -> Shape {
    Shape(spline(points.len() - 1, |index| points[index.clamp(0, points.len() as isize - 1) as usize]).finish())
}

/// A smooth stroke through the points, whose width goes from `first` to `last`: a tail, a root or a blade of grass.
pub fn taper(points: &[Vec2], first: f32, last: f32) -> Shape {
    let end = points.len() - 1;
    let side = |index: usize, sign: f32| {
        let along = (points[(index + 1).min(end)] - points[index.saturating_sub(1)]).normalize_or_zero();
        points[index] + along.perp() * sign * (first + (last - first) * index as f32 / end as f32) / 2.0
    };
    let outline = (0..=end).map(|index| side(index, 1.0)).chain((0..=end).rev().map(|index| side(index, -1.0)));
    blob(&outline.collect::<Vec<_>>())
}

fn spline(segments: usize, point: impl Fn(isize) -> Vec2) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.move_to(point(0).x, point(0).y);
    for index in 0..segments as isize {
        let [before, from, to, after] = [-1, 0, 1, 2].map(|step| point(index + step));
        // A handle longer than its own segment would make a loop.
        let handle = |tangent: Vec2| (tangent / 6.0).clamp_length_max(from.distance(to) / 2.0);
        let (first, second) = (from + handle(to - before), to - handle(after - from));
        path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
    }
    path
}
