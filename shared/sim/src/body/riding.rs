//! What movers and conveyors do to a body: push it, then carry it, and crush it if it has nowhere to go.
//!
//! All movers make their vertical move together and then their horizontal one, so that their order
//! never matters and two that travel side by side do not crush what lies between them.

use super::{Body, Contacts};
use crate::{
    Fixed, Rect,
    geometry::Axis,
    space::{Hit, Platforms, Space},
};

impl Body {
    /// Starts the body's tick, once the movers of `space` have moved.
    #[inline]
    pub fn meet_movers(&mut self, space: Space<'_>, corner_help: Fixed) -> Contacts {
        let ride = space.shift_of(self.ground);
        if self.is_grounded() {
            self.carried = ride;
        }
        let mut contacts = Contacts::default();
        if !space.is_only_terrain() {
            self.push_and_carry(space.halfway(), Axis::Y, ride.y, corner_help, &mut contacts);
            if !contacts.crushed {
                self.push_and_carry(space, Axis::X, ride.x, corner_help, &mut contacts);
            }
        }
        if space.terrain.has.belts && self.stands_on_terrain() && !contacts.crushed {
            self.ride_belt(space, &mut contacts);
        }
        contacts
    }

    #[cold]
    fn ride_belt(&mut self, space: Space<'_>, contacts: &mut Contacts) {
        self.carried.x = space.terrain.effects_under(self.bounds()).belt_speed;
        if let Some(hit) = self.walk(space, self.carried.x, Platforms::All) {
            contacts.note(hit, Axis::X, self.carried.x);
        }
    }

    /// Like a slide, but sideways it follows slopes.
    #[inline]
    fn shove(&mut self, space: Space<'_>, axis: Axis, distance: Fixed, platforms: Platforms) -> Option<Hit> {
        if axis == Axis::X {
            self.walk(space, distance, platforms)
        } else {
            self.slide(space, axis, distance, platforms)
        }
    }

    fn push_and_carry(
        &mut self,
        space: Space<'_>,
        axis: Axis,
        ride: Fixed,
        corner_help: Fixed,
        contacts: &mut Contacts,
    ) {
        let (bounds, mut goal) = (self.bounds(), axis.of(self.feet) + ride);
        let mut hardest: Option<(Fixed, Rect)> = None;
        space.blocks(bounds, |block| {
            let shift = axis.of(block.shift);
            let before = block.bounds.shifted(axis.vector(-shift));
            let Some(gap) = axis.gap(before, bounds, shift > Fixed::ZERO).filter(|gap| *gap < shift.abs()) else {
                return;
            };
            let push = shift - gap * shift.signum();
            if !block.one_way {
                if hardest.is_none_or(|(old, _)| old.abs() < push.abs()) {
                    hardest = Some((push, block.bounds));
                }
            } else if axis == Axis::Y && shift < Fixed::ZERO {
                // A one-way top that rises past the feet picks the body up, as far as there is headroom.
                goal = goal.min(block.bounds.min.y);
            }
        });

        if let Some((push, pusher)) = hardest {
            self.shove(space, axis, push, Platforms::Still);
            if !space.is_free(self.bounds()) {
                let escape = self
                    .sidesteps(space, pusher, axis.other(), corner_help)
                    .find(|moved| space.is_free(moved.bounds()));
                contacts.crushed = escape.map(|moved| *self = moved).is_none();
                return;
            }
        }
        let rest = goal - axis.of(self.feet);
        if let Some(hit) = self.shove(space, axis, rest, Platforms::All) {
            contacts.note(hit, axis, rest);
        }
    }
}
