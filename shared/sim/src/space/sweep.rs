//! How far a box can move along one axis. It looks at all that lies on the way, so nothing tunnels.

use ledge_format::Cell;

use super::Space;
use crate::{Fixed, Rect, body::Ground, geometry::Axis};

/// Which one-way tops stop a box that moves down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Platforms {
    All,
    /// Those of the terrain, but not those of movers.
    Still,
    None,
}

/// What stopped a box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// How far the box got, never negative.
    pub gap: Fixed,
    pub obstacle: Rect,
    pub ground: Ground,
    pub damage: u32,
}

impl Space<'_> {
    /// What stops `bounds` short of moving by `distance`. What it already overlaps does not.
    #[inline(always)]
    pub fn sweep(self, bounds: Rect, axis: Axis, distance: Fixed, platforms: Platforms) -> Option<Hit> {
        let forwards = distance > Fixed::ZERO;
        let falls = forwards && axis == Axis::Y;
        let mut first: Option<Hit> = None;
        let mut meet = |obstacle: Rect, ground, damage| {
            let Some(gap) = axis.gap(bounds, obstacle, forwards).filter(|gap| *gap < distance.abs()) else { return };
            let hit = Hit { gap, obstacle, ground, damage };
            // Of two floors at one height, the one under the body's middle carries it.
            let is_central = |hit: Hit| (hit.obstacle.min.x..hit.obstacle.max.x).contains(&bounds.centre().x);
            first = Some(match first {
                Some(old) if old.gap < gap => old,
                Some(old) if old.gap == gap => {
                    let carrier = if old.ground != ground && is_central(hit) && !is_central(old) { hit } else { old };
                    let obstacle = if old.ground == ground { old.obstacle.union(obstacle) } else { carrier.obstacle };
                    Hit { damage: damage.max(old.damage), obstacle, ..carrier }
                }
                _ => hit,
            });
        };

        let (swept, mut ahead) = (bounds.swept(axis.vector(distance)), bounds.cells());
        match (axis, forwards) {
            (Axis::X, true) => (ahead.min.x, ahead.end.x) = (ahead.end.x, swept.max.x.ceil()),
            (Axis::X, false) => (ahead.min.x, ahead.end.x) = (swept.min.x.floor(), ahead.min.x),
            // Spikes can lie ahead within the row that the feet are already in.
            (Axis::Y, true) => (ahead.min.y, ahead.end.y) = (bounds.max.y.floor(), swept.max.y.ceil()),
            (Axis::Y, false) => (ahead.min.y, ahead.end.y) = (swept.min.y.floor(), ahead.min.y),
        }
        for x in ahead.min.x..ahead.end.x {
            for y in ahead.min.y..ahead.end.y {
                if let Some(obstacle) = self.terrain.obstacle(Cell::new(x, y))
                    && (!obstacle.one_way || falls && platforms != Platforms::None)
                {
                    meet(obstacle.bounds, Ground::Terrain, obstacle.damage);
                }
            }
        }
        self.blocks(swept, |block| {
            if !block.one_way || falls && platforms == Platforms::All {
                meet(block.bounds, block.ground, 0);
            }
        });
        first
    }

    /// How much of `distance`, with its sign, `bounds` can move.
    pub fn clearance(self, bounds: Rect, axis: Axis, distance: Fixed) -> Fixed {
        self.sweep(bounds, axis, distance, Platforms::All).map_or(distance, |hit| hit.gap * distance.signum())
    }

    /// What `bounds` rests on.
    pub fn ground_under(self, bounds: Rect, platforms: Platforms) -> Ground {
        self.sweep(bounds, Axis::Y, Fixed::EPSILON, platforms).map_or(Ground::Air, |hit| hit.ground)
    }
}
