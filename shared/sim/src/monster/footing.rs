//! Where a monster can walk and stand without harm.

use ledge_format::Cell;

use crate::{
    Fixed, Rect, Vector,
    body::{Body, Ground},
    geometry::{Axis, Side},
    space::Space,
};

/// A patrol with less room than this stands, rather than shiver on the spot.
pub(crate) const LEAST_ROOM: Fixed = Fixed::ratio(1, 4);

/// How near to an edge a monster goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Care {
    /// Its whole body stays over the floor.
    Calm,
    /// Its middle does.
    Eager,
}

/// How much of `distance` a grounded body can walk before a wall, ledge, spikes, spring, door or mover.
#[inline]
pub(super) fn room(body: &Body, side: Side, distance: Fixed, care: Care, space: Space<'_>) -> Fixed {
    let toe = body.feet.x + if care == Care::Calm { body.size.x / 2 * side.sign() } else { Fixed::ZERO };
    let floor = if body.ground == Ground::Terrain {
        floor_ahead(Vector::new(toe, body.feet.y), side, distance, space)
    } else {
        deck_ahead(body, toe, side, space).min(distance)
    };
    let bounds = body.bounds();
    let mut room = space.clearance(bounds, Axis::X, floor * side.sign()).abs();
    space.springs(bounds.swept(Axis::X.vector(room * side.sign())), |spring| {
        room = room.min(Axis::X.gap(bounds, spring.trigger, side == Side::Right).unwrap_or(room));
    });
    room
}

#[inline]
fn floor_ahead(toe: Vector, side: Side, distance: Fixed, space: Space<'_>) -> Fixed {
    let row = toe.y.floor();
    // A monster that is already on spikes may cross them to get off.
    let holds = |x| match toe.y == Fixed::whole(row) {
        true => space.terrain.is_floor(Cell::new(x, row)),
        false => space.terrain.obstacle(Cell::new(x, row)).is_some(),
    };
    let reach = match side {
        Side::Right => (toe.x.floor()..(toe.x + distance).ceil()).find(|x| !holds(*x)).map(|x| Fixed::whole(x) - toe.x),
        Side::Left => {
            let mut columns = ((toe.x - distance).floor()..toe.x.ceil()).rev();
            columns.find(|x| !holds(*x)).map(|x| toe.x - Fixed::whole(x + 1))
        }
    };
    reach.map_or(distance, |reach| reach.max(Fixed::ZERO))
}

/// A monster on a mover or a door keeps to it.
fn deck_ahead(body: &Body, toe: Fixed, side: Side, space: Space<'_>) -> Fixed {
    let (bounds, mut reach) = (body.bounds(), Fixed::ZERO);
    space.blocks(bounds, |block| {
        if block.ground == body.ground && block.bounds.min.y == body.feet.y && block.bounds.shares_columns(bounds) {
            reach = reach.max(if side == Side::Right { block.bounds.max.x - toe } else { toe - block.bounds.min.x });
        }
    });
    reach
}

/// Where the feet of a body of `size` go for it to stand safely in `cell`: its middle, or clear of a wall beside it.
pub(super) fn stand_in(cell: Cell, size: Vector, space: Space<'_>) -> Option<Vector> {
    if !space.terrain.is_floor(cell.offset(0, 1)) {
        return None;
    }
    let middle = Vector::standing_in(cell);
    let bounds = Rect::standing_on(middle, size);
    let nudges = [
        Fixed::ZERO,
        Fixed::whole(bounds.min.x.ceil()) - bounds.min.x,
        Fixed::whole(bounds.max.x.floor()) - bounds.max.x,
    ];
    let mut places =
        nudges.into_iter().filter(|nudge| nudge.abs() < Fixed::HALF).map(|nudge| middle + Axis::X.vector(nudge));
    places.find(|feet| {
        let bounds = Rect::standing_on(*feet, size);
        let mut safe = space.is_free(bounds);
        space.springs(bounds, |_| safe = false);
        safe
    })
}
