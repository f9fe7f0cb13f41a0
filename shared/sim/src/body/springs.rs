//! What springs, and the things that bounce the player, do to a body.

use super::{Body, Contacts, Ground, Trail};
use crate::{
    Fixed, Rect, Vector,
    geometry::Axis,
    space::{Platforms, Space},
    tuning::Tuning,
};

/// How far above the floor that it promises a spring's launch peaks.
pub(crate) const SPRING_MARGIN: Fixed = Fixed::ratio(3, 10);

impl Body {
    pub(super) fn meet_springs(&mut self, space: Space<'_>, tuning: &Tuning, trail: Trail, contacts: &mut Contacts) {
        space.springs(trail.bounds(), |spring| {
            let peak = spring.trigger.max.y - spring.height - SPRING_MARGIN;
            let speed = tuning.gravity.launch(self.feet.y - peak);
            let is_on_its_way = self.launched && tuning.gravity.keeps_up(self.velocity.y, speed);
            if trail.touches(spring.trigger) && speed < Fixed::ZERO && !is_on_its_way {
                self.launch(speed, spring.thing, contacts);
            }
        });
    }

    /// Ends a move from `from`. Each throws it by its height from where it is touched.
    #[inline(never)]
    pub fn meet_bouncers(&mut self, space: Space<'_>, tuning: &Tuning, from: Vector, contacts: &mut Contacts) {
        let (trail, before) = (self.trail_from(from), Rect::standing_on(from, self.size));
        space.bouncers(trail.bounds(), |bouncer| {
            let speed = tuning.gravity.launch(bouncer.height);
            let is_on_its_way = self.launched && (before.overlaps(bouncer.trigger) || self.velocity.y <= speed);
            if trail.touches(bouncer.trigger) && !is_on_its_way {
                if from.y <= bouncer.trigger.min.y {
                    self.rise_to(bouncer.trigger.min.y, space);
                }
                self.launch(speed, bouncer.thing, contacts);
            }
        });
    }

    /// Takes back the part of a fall that went past `top`.
    pub fn rise_to(&mut self, top: Fixed, space: Space<'_>) {
        self.slide(space, Axis::Y, (top - self.feet.y).min(Fixed::ZERO), Platforms::All);
    }

    fn launch(&mut self, speed: Fixed, thing: u32, contacts: &mut Contacts) {
        (self.velocity.y, self.ground, self.launched) = (speed, Ground::Air, true);
        contacts.spring = Some(thing);
    }
}
