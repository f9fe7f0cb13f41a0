//! Where a monster can walk among slopes.

use ledge_format::Cell;

use super::footing::harm_ahead;
use crate::{
    Fixed, Vector,
    body::{Body, STRIDE},
    geometry::{Axis, Side},
    space::{Platforms, Space, Terrain},
};

/// Where a body's feet come to in a walk of `distance`, with `toe` kept over safe floor. Nothing, if it has none.
#[cold]
pub(super) fn stroll_over_slopes(
    mut body: Body,
    toe: Fixed,
    side: Side,
    distance: Fixed,
    space: Space<'_>,
) -> Option<Vector> {
    let terrain = space.terrain;
    let mut footholds = terrain.under(body.bounds()).filter(|cell| floor_level(*cell, side, terrain).is_some());
    let foremost = if side == Side::Right { footholds.next_back() } else { footholds.next() }?;
    let mut left = floor_ahead(foremost, toe, side, distance, terrain);
    while left > Fixed::ZERO {
        let (from, bounds, mut step) = (body.feet.x, body.bounds(), left.min(STRIDE));
        // On the way down its toe is above the floor by up to its width, and so above what stands there.
        let way = bounds.swept(Vector::new(step * side.sign(), -step)).deepened(body.size.x + step);
        space.springs(way, |spring| {
            let gap = (spring.trigger.edge(side.opposite()) - bounds.edge(side)) * side.sign();
            step = if gap < Fixed::ZERO { step } else { step.min(gap) };
        });
        step = harm_ahead(bounds, side, step, terrain);
        let mut moved = body;
        let wall = moved.follow_slopes(space, step * side.sign(), Some(Platforms::All));
        let floor = space.sweep(moved.bounds(), Axis::Y, Fixed::EPSILON, Platforms::All);
        if floor.is_none_or(|floor| floor.damage > 0)
            || terrain.pool_damage(moved.bounds()) > terrain.pool_damage(bounds)
        {
            break;
        }
        body = moved;
        left = if wall.is_some() || body.feet.x == from { Fixed::ZERO } else { left - step };
    }
    Some(body.feet)
}

/// The y of a cell's safe floor at its edge on that side.
fn floor_level(cell: Cell, side: Side, terrain: &Terrain) -> Option<Fixed> {
    match terrain.slope(cell) {
        Some(slope) => terrain.is_safe_slope(cell).then(|| slope.tops()[usize::from(side == Side::Right)]),
        None => terrain.is_floor(cell).then_some(Fixed::whole(cell.y)),
    }
}

/// How much of `distance` beyond `toe` the floor goes on without a break, from the cell `start`.
fn floor_ahead(start: Cell, toe: Fixed, side: Side, distance: Fixed, terrain: &Terrain) -> Fixed {
    let is_open =
        |cell| terrain.obstacle(cell).is_none_or(|obstacle| obstacle.one_way) && !terrain.tile(cell).is_pool();
    let next = |cell: &Cell| {
        let level = floor_level(*cell, side, terrain)?;
        let ahead = [level.ceil() - 1, level.floor()].map(|y| Cell::new(cell.x + side.sign() as i32, y));
        ahead
            .into_iter()
            .find(|next| floor_level(*next, side.opposite(), terrain) == Some(level) && is_open(next.offset(0, -1)))
    };
    let reach = |cell: Cell| (Fixed::whole(cell.x + i32::from(side == Side::Right)) - toe) * side.sign();
    let mut reached = Fixed::ZERO;
    for cell in std::iter::successors(Some(start), next) {
        reached = reach(cell);
        if reached >= distance {
            break;
        }
    }
    reached.min(distance).max(Fixed::ZERO)
}
