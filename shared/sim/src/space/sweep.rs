//! How far a box can move along one axis. It looks at all that lies on the way, so nothing tunnels.

use ledge_format::Cell;

use super::{Space, terrain::Obstacle};
use crate::{
    Fixed, Rect,
    body::Ground,
    geometry::{Axis, Side},
};

/// A wall this near can be slid down and jumped off.
pub(crate) const WALL_REACH: Fixed = Fixed::ratio(1, 8);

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
    /// Whether it is the floor of a slope, met from the side.
    pub is_ramp: bool,
}

/// The box that stands in for a slope to `bounds` as it moves, and whether that is met as a ramp.
#[inline(never)]
fn face_of_slope(obstacle: Obstacle, bounds: Rect, axis: Axis, forwards: bool) -> Option<(Rect, bool)> {
    let (slope, side) = (obstacle.slope()?, if forwards { Side::Right } else { Side::Left });
    match axis {
        Axis::X => Some((slope.part_above(bounds.max.y)?, slope.is_climbed(bounds.max.y, side))),
        Axis::Y => Some((slope.part_under(bounds), false)),
    }
}

impl Space<'_> {
    /// What stops `bounds` short of moving by `distance`. What it already overlaps does not.
    #[inline(always)]
    pub fn sweep(self, bounds: Rect, axis: Axis, distance: Fixed, platforms: Platforms) -> Option<Hit> {
        let forwards = distance > Fixed::ZERO;
        let falls = forwards && axis == Axis::Y;
        let mut first: Option<Hit> = None;
        let mut meet = |obstacle: Rect, ground, damage, is_ramp| {
            let Some(gap) = axis.gap(bounds, obstacle, forwards).filter(|gap| *gap < distance.abs()) else { return };
            let hit = Hit { gap, obstacle, ground, damage, is_ramp };
            // Of two floors at one height, the one under the body's middle carries it.
            let is_central = |hit: Hit| (hit.obstacle.min.x..hit.obstacle.max.x).contains(&bounds.centre().x);
            first = Some(match first {
                Some(old) if old.gap < gap => old,
                Some(old) if old.gap == gap => {
                    let carrier = if old.ground != ground && is_central(hit) && !is_central(old) { hit } else { old };
                    let obstacle = if old.ground == ground { old.obstacle.union(obstacle) } else { carrier.obstacle };
                    Hit { damage: damage.max(old.damage), obstacle, is_ramp: is_ramp && old.is_ramp, ..carrier }
                }
                _ => hit,
            });
        };

        let (swept, mut ahead) = (bounds.swept(axis.vector(distance)), bounds.cells());
        // Spikes and slopes can lie ahead within the cells that the leading edge is already in.
        let within = i32::from(self.terrain.has_insets);
        match (axis, forwards) {
            (Axis::X, true) => (ahead.min.x, ahead.end.x) = (ahead.end.x - within, swept.max.x.ceil()),
            (Axis::X, false) => (ahead.min.x, ahead.end.x) = (swept.min.x.floor(), ahead.min.x + within),
            (Axis::Y, true) => (ahead.min.y, ahead.end.y) = (bounds.max.y.floor(), swept.max.y.ceil()),
            (Axis::Y, false) => (ahead.min.y, ahead.end.y) = (swept.min.y.floor(), ahead.min.y + within),
        }
        for x in ahead.min.x..ahead.end.x {
            for y in ahead.min.y..ahead.end.y {
                let Some(obstacle) = self.terrain.obstacle(Cell::new(x, y)) else { continue };
                if obstacle.shape.slope().is_some() {
                    if let Some((part, is_ramp)) = face_of_slope(obstacle, bounds, axis, forwards) {
                        meet(part, Ground::Terrain, obstacle.damage, is_ramp);
                    }
                } else if !obstacle.one_way || falls && platforms != Platforms::None {
                    meet(obstacle.bounds, Ground::Terrain, obstacle.damage_to(axis, forwards), false);
                }
            }
        }
        self.blocks(swept, |block| {
            if !block.one_way || falls && platforms == Platforms::All {
                meet(block.bounds, block.ground, 0, false);
            }
        });
        first
    }

    /// How much of `distance`, with its sign, `bounds` can move.
    pub fn clearance(self, bounds: Rect, axis: Axis, distance: Fixed) -> Fixed {
        self.sweep(bounds, axis, distance, Platforms::All).map_or(distance, |hit| hit.gap * distance.signum())
    }

    /// Whether a wall that gives a grip lies on that side of `bounds`. The level's edges and spikes give none.
    pub fn has_wall_beside(self, bounds: Rect, side: Side) -> bool {
        self.sweep(bounds, Axis::X, WALL_REACH * side.sign(), Platforms::All).is_some_and(|wall| {
            let face = wall.obstacle.edge(side.opposite());
            let is_inside = face > Fixed::ZERO && face < Fixed::whole(self.terrain.area().end.x);
            let is_spikes = |cell| self.terrain.tile(cell).shape.points() == Some([-side.sign() as i32, 0]);
            let is_spiked = wall.ground == Ground::Terrain && wall.obstacle.cells().cells().any(is_spikes);
            is_inside && wall.damage == 0 && !wall.is_ramp && !is_spiked
        })
    }

    /// What `bounds` rests on.
    pub fn ground_under(self, bounds: Rect, platforms: Platforms) -> Ground {
        self.sweep(bounds, Axis::Y, Fixed::EPSILON, platforms).map_or(Ground::Air, |hit| hit.ground)
    }
}
