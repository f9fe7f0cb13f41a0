//! Where a monster can walk and stand without harm.

use ledge_format::Cell;

use super::hillside::stroll_over_slopes;
use crate::{
    Fixed, Rect, Vector,
    body::{Body, Ground},
    geometry::{Axis, Side},
    space::{Space, Terrain},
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

impl Care {
    #[inline]
    fn toe(self, body: &Body, side: Side) -> Fixed {
        body.feet.x + if self == Self::Calm { body.size.x / 2 * side.sign() } else { Fixed::ZERO }
    }
}

/// Where the feet of a grounded body come to in a walk of `distance`, short of any wall, ledge, harm, spring, door
/// or mover.
#[inline]
pub(super) fn stroll(body: &Body, side: Side, distance: Fixed, care: Care, space: Space<'_>) -> Vector {
    let room = level_room(body, side, distance, care, space);
    let shift = Axis::X.vector(room * side.sign());
    if (room < distance || !body.feet.y.is_whole())
        && body.stands_on_terrain()
        && space.terrain.has_slope_at_feet(body.bounds().swept(shift).grown(Fixed::EPSILON, Fixed::ZERO))
        && let Some(feet) = stroll_over_slopes(*body, care.toe(body, side), side, distance, space)
    {
        return feet;
    }
    body.feet + shift
}

/// How far such a walk goes if it also stops at slopes.
#[inline]
pub(super) fn level_room(body: &Body, side: Side, distance: Fixed, care: Care, space: Space<'_>) -> Fixed {
    let toe = care.toe(body, side);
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
    if space.terrain.has.pools || care == Care::Eager && body.stands_on_terrain() {
        room = harm_ahead(bounds, side, room, space.terrain);
    }
    room
}

/// How much of `distance` `bounds` can go before it is in a pool or on a floor that hurts. One that is there
/// already may go on, to get out.
pub(super) fn harm_ahead(bounds: Rect, side: Side, distance: Fixed, terrain: &Terrain) -> Fixed {
    let way = bounds.swept(Axis::X.vector(distance * side.sign()));
    let is_harmful = |cell: &Cell| match terrain.tile(*cell) {
        tile if tile.damage == 0 => false,
        tile if tile.is_pool() && Rect::of_cell(*cell).overlaps(way) => true,
        _ => terrain
            .obstacle(*cell)
            .is_some_and(|floor| floor.damage_to(Axis::Y, true) > 0 && floor.bounds.min.y == way.max.y),
    };
    let harmful = way.deepened(Fixed::EPSILON).cells().cells().filter(is_harmful);
    let gaps = harmful.map(|cell| (Rect::of_cell(cell).edge(side.opposite()) - bounds.edge(side)) * side.sign());
    gaps.min().filter(|gap| *gap >= Fixed::ZERO).map_or(distance, |gap| gap.min(distance))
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
    if !space.terrain.is_floor(cell.offset(0, 1)) && !space.terrain.is_safe_slope(cell) {
        return None;
    }
    let middle = Vector::standing_in(cell);
    let bounds = Rect::standing_on(middle, size);
    let nudges = [
        Fixed::ZERO,
        Fixed::whole(bounds.min.x.ceil()) - bounds.min.x,
        Fixed::whole(bounds.max.x.floor()) - bounds.max.x,
    ];
    let on_slope = space.way_onto_slope(bounds).map(|lift| middle + lift);
    let places =
        nudges.into_iter().filter(|nudge| nudge.abs() < Fixed::HALF).map(|nudge| middle + Axis::X.vector(nudge));
    on_slope.into_iter().chain(places).find(|feet| {
        let bounds = Rect::standing_on(*feet, size);
        let mut safe = space.is_free(bounds) && space.terrain.pool_damage(bounds) == 0;
        space.springs(bounds, |_| safe = false);
        safe
    })
}
