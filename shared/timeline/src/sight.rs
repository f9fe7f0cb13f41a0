//! A monster's sight as walls cut it, found by asking the test that it sees by.

use ledge_sim::{Fixed, MonsterView, Vector, World};

/// Rays start out this far apart on the edge of the sight box, so that no wall slips between two.
const RAY_GAP_TILES: f32 = 0.4;
/// How exact the outline is.
const TOLERANCE_TILES: f32 = 1.0 / 64.0;

fn middle(one: Vector, other: Vector) -> Vector {
    Vector::new((one.x + other.x) / 2, (one.y + other.y) / 2)
}

fn distance(one: Vector, other: Vector) -> f32 {
    let [x, y] = (one - other).to_f32();
    x.hypot(y)
}

/// A point on the edge of the sight box, and how far the gaze gets on its way there.
#[derive(Clone, Copy)]
struct Ray {
    aim: Vector,
    end: Vector,
}

struct Gaze<'a> {
    world: &'a World,
    eye: Vector,
    outline: Vec<Vector>,
}

impl Gaze<'_> {
    fn cast(&self, aim: Vector) -> Ray {
        let (mut seen, mut hidden) = (if self.world.is_in_view(self.eye, aim) { aim } else { self.eye }, aim);
        while distance(seen, hidden) > TOLERANCE_TILES {
            let between = middle(seen, hidden);
            *if self.world.is_in_view(self.eye, between) { &mut seen } else { &mut hidden } = between;
        }
        Ray { aim, end: seen }
    }

    /// Adds the outline after `from` up to `to`, with more rays wherever it has a corner.
    fn sweep(&mut self, from: Ray, to: Ray) {
        let [dx, dy] = (from.end - to.end).to_f32().map(f32::abs);
        // Every wall, and the box itself, is level or upright.
        if dx.min(dy) <= TOLERANCE_TILES || distance(from.aim, to.aim) <= TOLERANCE_TILES {
            return self.outline.push(to.end);
        }
        let between = self.cast(middle(from.aim, to.aim));
        self.sweep(from, between);
        self.sweep(between, to);
    }
}

/// The edge of all the points at which `monster` would see the middle of a target, clockwise. Each of them can be
/// seen from the middle of its body, so a fan from there fills it. A blind monster has none.
pub fn sight_outline(world: &World, monster: &MonsterView<'_>) -> Vec<Vector> {
    let (eye, min, max) = (monster.body.bounds.centre(), monster.sight.min, monster.sight.max);
    let ahead = if monster.body.facing == ledge_format::entity::Facing::Left { eye.x - min.x } else { max.x - eye.x };
    if ahead == Fixed::ZERO {
        return Vec::new();
    }
    let corners = [min, Vector::new(max.x, min.y), max, Vector::new(min.x, max.y), min];
    let mut gaze = Gaze { world, eye, outline: Vec::new() };
    let mut last = gaze.cast(min);
    for ends in corners.windows(2) {
        let (side, count) = (ends[1] - ends[0], (distance(ends[0], ends[1]) / RAY_GAP_TILES).ceil() as i64);
        for step in 1..=count {
            let ray = gaze.cast(ends[0] + Vector::new(side.x * step / count, side.y * step / count));
            gaze.sweep(last, ray);
            last = ray;
        }
    }
    gaze.outline
}
