//! The shapes that the simulation works with, as an overlay draws them.

use crate::{Fixed, Rect, Vector};

/// What a [`Collider`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColliderKind {
    /// Solid terrain, a closed door or a mover.
    Solid,
    /// A top that holds from above. Its box has no height.
    OneWay,
    /// Terrain that is solid and hurts.
    Spikes,
    /// Can be climbed.
    Ladder,
    /// Hides those wholly inside.
    Cover,
    /// Where a thing reacts to a body.
    Trigger,
    /// The player, a monster or the decoy.
    Body,
    /// A spell, a projectile or a live attack box.
    Attack,
    /// An attack box that is not live.
    IdleAttack,
    /// Where a monster sees, but for what walls hide.
    Sight,
    /// Hurts what is inside it.
    Hazard,
    /// Where a switch, plate, trigger or signal reacts.
    Source,
}

/// One of the shapes that the simulation works with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Collider {
    /// What it does.
    pub kind: ColliderKind,
    /// Where it is.
    pub bounds: Rect,
    /// For a slope, the y of its top at its left and right.
    pub slope: Option<[Fixed; 2]>,
    /// The index of the thing that it belongs to.
    pub thing: Option<usize>,
}

impl Collider {
    /// A box that belongs to no thing.
    pub fn new(kind: ColliderKind, bounds: Rect) -> Self {
        Self { kind, bounds, slope: None, thing: None }
    }

    /// Its outline, clockwise from the top left.
    pub fn corners(&self) -> [Vector; 4] {
        let Rect { min, max } = self.bounds;
        let [left, right] = self.slope.unwrap_or([min.y; 2]);
        [Vector::new(min.x, left), Vector::new(max.x, right), max, Vector::new(min.x, max.y)]
    }

    /// Whether it shares more than an edge with `other`.
    pub fn overlaps(&self, other: Rect) -> bool {
        let [left, right, ..] = self.corners();
        let is_sunk = |x: Fixed| {
            (other.max.y - left.y).wide() * (right.x - left.x).wide() > (right.y - left.y).wide() * (x - left.x).wide()
        };
        self.bounds.overlaps(other) && (is_sunk(other.min.x) || is_sunk(other.max.x))
    }
}
