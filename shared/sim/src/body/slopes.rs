//! Moving sideways among slopes: up any that is in the way, and down those underfoot.

use ledge_format::Cell;

use super::Body;
use crate::{
    Fixed, Vector,
    geometry::Axis,
    space::{Hit, Platforms, Slope, Space},
};

/// A body follows the ground in steps of no more than this, so that it misses no bend.
pub(crate) const STRIDE: Fixed = Fixed::HALF;

impl Body {
    /// Moves sideways by `distance`, or up to a wall. One that stands keeps to the ground.
    #[inline]
    pub fn walk(&mut self, space: Space<'_>, distance: Fixed, platforms: Platforms) -> Option<Hit> {
        if distance == Fixed::ZERO { None } else { self.cross_slopes(space, distance, &mut { Fixed::ZERO }, platforms) }
    }

    /// The same ahead of a move `down`. What a slope lifts it by counts towards a rise, and so adds to no jump's height.
    #[inline(never)]
    pub(super) fn cross_slopes(
        &mut self,
        space: Space<'_>,
        distance: Fixed,
        down: &mut Fixed,
        platforms: Platforms,
    ) -> Option<Hit> {
        if !space.terrain.has_slope_at_feet(self.bounds().swept(Axis::X.vector(distance))) {
            return self.slide(space, Axis::X, distance, platforms);
        }
        let (y, rises) = (self.feet.y, *down < Fixed::ZERO);
        let wall = self.follow_slopes(space, distance, (self.is_grounded() && !rises).then_some(platforms));
        if rises {
            *down = (*down + y - self.feet.y).min(Fixed::ZERO);
        }
        wall
    }

    /// With `keeps_to`, it goes down after ground that falls away no more steeply than a slope.
    pub fn follow_slopes(&mut self, space: Space<'_>, distance: Fixed, keeps_to: Option<Platforms>) -> Option<Hit> {
        let goal = self.feet.x + distance;
        while self.feet.x != goal {
            let from = self.feet.x;
            let to = from.towards(goal, STRIDE);
            let mut wall = self.slide(space, Axis::X, to - from, Platforms::All);
            let ramp = wall.filter(|hit| hit.is_ramp).map(|hit| hit.obstacle.min);
            if let Some(slope) = ramp.and_then(|at| space.terrain.slope(Cell::new(at.x.floor(), at.y.floor()))) {
                wall = self.climb(space, slope, (to - self.feet.x).abs());
            } else if let Some(platforms) = keeps_to {
                let deepest = (self.feet.x - from).abs() + Fixed::EPSILON;
                self.feet.y +=
                    space.sweep(self.bounds(), Axis::Y, deepest, platforms).map_or(Fixed::ZERO, |hit| hit.gap);
            }
            if self.feet.x == from {
                return wall;
            }
        }
        None
    }

    /// Goes up the slope that it touches, for `distance` across or to the slope's end.
    fn climb(&mut self, space: Space<'_>, slope: Slope, distance: Fixed) -> Option<Hit> {
        let (bounds, Vector { y, .. }) = (self.bounds(), self.feet);
        let across = distance.min(slope.left_to_climb(bounds)) * slope.uphill.sign();
        let rise = slope.top_at(bounds.edge(slope.uphill) + across) - y;
        let ceiling = self.slide(space, Axis::Y, rise.min(Fixed::ZERO), Platforms::All);
        let wall = self.slide(space, Axis::X, across, Platforms::All);
        // Where a wall cut the step short, it has risen too far.
        self.slide(space, Axis::Y, y - self.feet.y, Platforms::All);
        wall.map(|wall| ceiling.unwrap_or(wall))
    }
}
