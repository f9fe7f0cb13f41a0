//! The one routine by which the player, monsters and the decoy move.

mod riding;
mod slopes;
mod springs;

use serde::Serialize;

pub(crate) use self::{slopes::STRIDE, springs::SPRING_MARGIN};
use crate::{
    BodyView, EventKind, Fixed, Rect, Vector, Who,
    geometry::{Axis, Side},
    space::{Hit, Platforms, Space, Terrain},
    tuning::Tuning,
};

/// What a body stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) enum Ground {
    Air,
    Terrain,
    Door,
    Mover(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Body {
    pub feet: Vector,
    pub size: Vector,
    pub velocity: Vector,
    /// The speed of its last ground. In the air it keeps the sideways part.
    pub carried: Vector,
    pub ground: Ground,
    pub facing: Side,
    /// Whether it is rising from a spring.
    pub launched: bool,
}

/// Terrain that hurt a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sting {
    pub damage: u32,
    /// Which way it throws the body, unless it was underfoot.
    pub away: Option<Side>,
}

/// What a body met during a tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contacts {
    pub crushed: bool,
    pub bumped_head: bool,
    pub landing_speed: Option<Fixed>,
    pub spring: Option<u32>,
    pub sting: Option<Sting>,
}

impl Contacts {
    #[inline]
    fn note(&mut self, hit: Hit, axis: Axis, distance: Fixed) {
        self.suffer(hit.damage, Side::of(-distance).filter(|_| axis == Axis::X));
    }

    #[inline]
    pub fn suffer(&mut self, damage: u32, away: Option<Side>) {
        if damage > 0 && self.sting.is_none_or(|old| old.damage <= damage) {
            self.sting = Some(Sting { damage, away });
        }
    }

    #[inline]
    pub fn event(&self, who: Who) -> Option<EventKind> {
        let bounced = self.spring.map(|thing| EventKind::Bounced { who, thing: thing as usize });
        bounced.or(self.landing_speed.map(|speed| EventKind::Landed { who, speed }))
    }
}

/// All that a body passed over in a tick: first sideways, then up or down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trail([Rect; 2]);

impl Trail {
    #[inline]
    pub fn bounds(self) -> Rect {
        self.0[0].union(self.0[1])
    }

    #[inline]
    pub fn touches(self, other: Rect) -> bool {
        self.0.iter().any(|part| part.overlaps(other))
    }
}

impl Body {
    /// A body at rest at `feet`, or as near as it fits, which already stands if there is ground there.
    pub fn placed(feet: Vector, size: Vector, facing: Side, space: Space<'_>) -> Self {
        let still = Vector::ZERO;
        let mut body =
            Self { feet, size, velocity: still, carried: still, ground: Ground::Air, facing, launched: false };
        body.feet = feet + space.way_out(body.bounds());
        if body.feet == feet && feet.y.is_whole() && space.terrain.slope(feet.cell_above().offset(0, 1)).is_some() {
            body.slide(space, Axis::Y, Fixed::ONE, Platforms::All);
        }
        body.ground = space.ground_under(body.bounds(), Platforms::All);
        body
    }

    /// Moves it to the nearest free place if the level changed around it.
    pub fn get_clear(&mut self, space: Space<'_>) {
        let shift = space.way_out(self.bounds());
        if shift != Vector::ZERO {
            self.feet = self.feet + shift;
            self.ground = space.ground_under(self.bounds(), Platforms::All);
        }
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::standing_on(self.feet, self.size)
    }

    #[inline]
    pub fn centre(&self) -> Vector {
        Vector::new(self.feet.x, self.feet.y - self.size.y / 2)
    }

    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.ground != Ground::Air
    }

    #[inline]
    pub fn stands_on_terrain(&self) -> bool {
        self.ground == Ground::Terrain
    }

    /// Finds what it rests on, for one that gravity does not press down.
    pub fn feel_ground(&mut self, space: Space<'_>, contacts: &mut Contacts) {
        let floor = space.sweep(self.bounds(), Axis::Y, Fixed::EPSILON, Platforms::All);
        self.ground = floor.map_or(Ground::Air, |floor| floor.ground);
        contacts.suffer(floor.map_or(0, |floor| floor.damage), None);
    }

    /// Whether it has fallen off the bottom, with no spring bringing it back.
    #[inline]
    pub fn has_fallen(&self, terrain: &Terrain) -> bool {
        self.feet.y - self.size.y > Fixed::whole(terrain.area().end.y) && !self.launched
    }

    pub fn view(&self) -> BodyView {
        let Self { feet, velocity, facing, .. } = *self;
        BodyView { feet, bounds: self.bounds(), velocity, facing: facing.into(), grounded: self.is_grounded() }
    }

    /// What it passed over since its feet were at `from`.
    #[inline]
    pub fn trail_from(&self, from: Vector) -> Trail {
        let back = from - self.feet;
        let turn = self.bounds().shifted(Axis::Y.vector(back.y));
        Trail([turn.swept(Axis::X.vector(back.x)), turn.union(self.bounds())])
    }

    /// Replaces all its speed, as a knock-back does.
    pub fn throw(&mut self, velocity: Vector) {
        (self.velocity, self.carried, self.ground, self.launched) = (velocity, Vector::ZERO, Ground::Air, false);
    }

    /// Lets go of the one-way tops under it, unless something solid holds it too.
    pub fn drop_through(&mut self, space: Space<'_>) -> bool {
        let can = self.is_grounded() && space.ground_under(self.bounds(), Platforms::None) == Ground::Air;
        if can {
            self.feet.y += Fixed::EPSILON;
            // At less than a sinking platform's speed it would land on it again.
            self.velocity.y = self.carried.y.max(Fixed::ZERO);
        }
        can
    }

    /// Moves by `distance`, or up to what is in the way.
    #[inline(always)]
    pub fn slide(&mut self, space: Space<'_>, axis: Axis, distance: Fixed, platforms: Platforms) -> Option<Hit> {
        if distance == Fixed::ZERO {
            return None;
        }
        let hit = space.sweep(self.bounds(), axis, distance, platforms);
        self.feet = self.feet + axis.vector(hit.map_or(distance, |hit| hit.gap * distance.signum()));
        hit
    }

    /// Moves by its velocity, to which the caller has applied gravity, and lets a spring launch it.
    #[inline]
    pub fn advance(&mut self, space: Space<'_>, tuning: &Tuning, platforms: Platforms, contacts: &mut Contacts) {
        let (from, was_grounded) = (self.feet, self.is_grounded());
        // On the tick that it leaves a mover, the mover has carried it already.
        let across = self.velocity.x + if was_grounded { Fixed::ZERO } else { self.carried.x };
        let mut down = self.velocity.y;
        let wall = if space.terrain.has_insets {
            self.cross_slopes(space, across, &mut down, platforms)
        } else {
            self.slide(space, Axis::X, across, platforms)
        };
        if let Some(hit) = wall {
            contacts.note(hit, Axis::X, across);
            self.velocity.x = Fixed::ZERO;
            if self.carried.x.signum() == across.signum() {
                self.carried.x = Fixed::ZERO;
            }
        }

        self.ground = Ground::Air;
        if let Some(hit) = self.slide(space, Axis::Y, down, platforms) {
            if down > Fixed::ZERO {
                contacts.note(hit, Axis::Y, down);
                (self.ground, self.velocity.y) = (hit.ground, Fixed::ZERO);
                contacts.landing_speed = (!was_grounded).then_some(down);
            } else if !self.round_corner(space, hit, down + hit.gap, tuning.corner_help) {
                contacts.note(hit, Axis::Y, down);
                (contacts.bumped_head, self.velocity.y) = (true, Fixed::ZERO);
            }
        }
        self.launched &= self.velocity.y < Fixed::ZERO;
        if !space.is_only_terrain() {
            self.meet_springs(space, tuning, self.trail_from(from), contacts);
        }
        if space.terrain.has.pools {
            self.meet_pools(space.terrain, from, contacts);
        }
    }

    #[cold]
    fn meet_pools(&self, terrain: &Terrain, from: Vector, contacts: &mut Contacts) {
        // Up a slope it rises first, and so never cuts through what lies under the slope.
        let before = Self { feet: from, ..*self };
        let has_climbed = self.feet.y < from.y && terrain.has_slope_at_feet(before.bounds());
        let trail = if has_climbed { before.trail_from(self.feet) } else { self.trail_from(from) };
        let [sideways, upright] = trail.0.map(|part| terrain.pool_damage(part));
        contacts.suffer(upright, None);
        let was_outside = terrain.pool_damage(before.bounds()) == 0;
        contacts.suffer(sideways, Side::of(from.x - self.feet.x).filter(|_| was_outside));
    }

    /// Slides a head that clipped `ceiling` round it, and goes on by `rest`.
    #[cold]
    fn round_corner(&mut self, space: Space<'_>, ceiling: Hit, rest: Fixed, reach: Fixed) -> bool {
        let clear = self
            .sidesteps(space, ceiling.obstacle, Axis::X, reach)
            .find(|moved| space.sweep(moved.bounds(), Axis::Y, rest, Platforms::All).is_none());
        clear.map(|moved| self.feet = moved.feet + Axis::Y.vector(rest)).is_some()
    }

    /// The body moved along `axis` to either side of `obstacle`, where that is within `reach` and nothing is in the way.
    fn sidesteps(self, space: Space<'_>, obstacle: Rect, axis: Axis, reach: Fixed) -> impl Iterator<Item = Self> {
        let bounds = self.bounds();
        let shifts = [axis.of(obstacle.min - bounds.max), axis.of(obstacle.max - bounds.min)];
        shifts.into_iter().filter(move |shift| shift.abs() <= reach).filter_map(move |shift| {
            let mut moved = self;
            moved.slide(space, axis, shift, Platforms::All).is_none().then_some(moved)
        })
    }
}
