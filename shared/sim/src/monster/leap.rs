//! A monster's jump, drop or bounce to another floor. Each is rehearsed with the real body routine first.

use ledge_format::Cell;
use serde::Serialize;

use super::{Scene, footing::stand_in};
use crate::{
    Fixed, Rect, Vector,
    body::{Body, Contacts, Ground},
    geometry::{Axis, Side},
    space::{Platforms, Space},
    tuning::Kind,
};

/// A leap that would take longer than this is not made, and one that does is given up.
const LONGEST_LEAP_TICKS: u32 = 600;
/// How far above the floor that it aims at a jump peaks.
const JUMP_MARGIN: Fixed = Fixed::ratio(2, 5);
/// No leap strays further up or down than its height and this: a tick of the fastest fall, or a climb up a slope.
const LEAP_HEADROOM: Fixed = Fixed::whole(6);
/// The most columns that a leap covers.
pub(crate) const LEAP_COLUMNS: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Takeoff {
    Jump {
        height: Fixed,
    },
    /// It walks off the edge.
    Step,
    /// It drops through the platform under it.
    Through,
    /// It walks onto the spring on that side.
    Spring(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Leap {
    pub target: Vector,
    pub takeoff: Takeoff,
    pub ticks: u32,
    has_left_ground: bool,
}

impl Leap {
    /// The gentlest leap that takes `body` to `cell` unharmed, by way of a spring on the side of `spring` if given.
    pub fn find(body: &Body, cell: Cell, spring: Option<Side>, scene: &Scene<'_>) -> Option<Self> {
        let target = stand_in(cell, body.size, scene.space)?;
        let (climb, highest) = (body.feet.y - target.y, Fixed::whole(scene.kind.jump_rows));
        let jump = |height: Fixed| {
            (highest > Fixed::ZERO && climb <= highest).then_some(Takeoff::Jump { height: height + JUMP_MARGIN })
        };
        let takeoffs = match spring {
            Some(side) => [Some(Takeoff::Spring(side)), None, None],
            None if cell.x == body.feet.x.floor() && climb < Fixed::ZERO => [Some(Takeoff::Through), None, None],
            None => [(climb < Fixed::ZERO).then_some(Takeoff::Step), jump(climb.max(Fixed::ONE)), jump(highest)],
        };
        // Without a spring it keeps near its two ends, where there is seldom more than terrain to look at.
        let around = body.bounds().swept(target - body.feet).grown(Fixed::whole(2), highest + LEAP_HEADROOM);
        let scene = &Scene { space: if spring.is_some() { scene.space } else { scene.space.within(around) }, ..*scene };
        let mut leaps =
            takeoffs.into_iter().flatten().map(|takeoff| Self { target, takeoff, ticks: 0, has_left_ground: false });
        leaps.find(|leap| leap.succeeds(*body, scene))
    }

    fn succeeds(mut self, mut body: Body, scene: &Scene<'_>) -> bool {
        // It may land up to half a tile from its target, which on a slope is as much higher or lower.
        let is_on_slope = |feet| scene.space.terrain.has_slope_at_feet(Rect::standing_on(feet, body.size));
        let slack = if is_on_slope(body.feet) || is_on_slope(self.target) { Fixed::HALF } else { Fixed::ZERO };
        let (lowest, mut bounces) = (body.feet.y.max(self.target.y) + slack, 0);
        while self.steer(&mut body, scene) {
            let mut contacts = Contacts::default();
            body.velocity.y = scene.tuning.gravity.pull(body.velocity.y);
            body.advance(scene.space, scene.tuning, Platforms::All, &mut contacts);
            bounces += u32::from(contacts.spring.is_some());
            if contacts.sting.is_some()
                || body.feet.y > lowest
                || bounces > u32::from(matches!(self.takeoff, Takeoff::Spring(_)))
            {
                return false;
            }
        }
        body.ground == Ground::Terrain
            && (body.feet.y - self.target.y).abs() <= slack
            && (body.feet.x - self.target.x).abs() <= Fixed::HALF
    }

    /// Sets the body's speed for this tick, or returns false once the leap is over.
    pub fn steer(&mut self, body: &mut Body, Scene { kind, tuning, space, .. }: &Scene<'_>) -> bool {
        let is_stuck = self.ticks > 0 && body.velocity.x == Fixed::ZERO;
        self.has_left_ground |= !body.is_grounded();
        if body.is_grounded() && (self.has_left_ground || is_stuck) || self.ticks >= LONGEST_LEAP_TICKS {
            return false;
        }
        match self.takeoff {
            Takeoff::Jump { height } if self.ticks == 0 => body.velocity.y = tuning.gravity.launch(height),
            Takeoff::Through if self.ticks == 0 => _ = body.drop_through(*space),
            _ => {}
        }
        if body.stands_on_terrain() {
            // A conveyor's speed would spoil its aim.
            body.carried = Vector::ZERO;
        }
        self.ticks += 1;
        body.velocity.x = match self.takeoff {
            Takeoff::Spring(side) if !self.has_left_ground => kind.chase_speed * side.sign(),
            _ => self.sideways_speed(body, kind),
        };
        body.facing = Side::of(body.velocity.x).unwrap_or(body.facing);
        // Beside spikes it first rises above them.
        if space.sweep(body.bounds(), Axis::X, body.velocity.x, Platforms::All).is_some_and(|hit| hit.damage > 0) {
            body.velocity.x = Fixed::ZERO;
        }
        true
    }

    fn sideways_speed(&self, body: &Body, kind: &Kind) -> Fixed {
        let offset = self.target.x - body.feet.x;
        // While it is below the floor that it aims at, it keeps its head out from under that floor.
        let keep_off = if body.feet.y > self.target.y { Fixed::HALF + body.size.x / 2 } else { Fixed::ZERO };
        let top_speed =
            if body.is_grounded() && self.takeoff == Takeoff::Step { kind.chase_speed } else { kind.leap_speed };
        (offset.abs() - keep_off).clamp(Fixed::ZERO, top_speed) * offset.signum()
    }
}

/// The height of the spring that `body` would walk onto within a tile to that side.
pub(super) fn spring_beside(body: &Body, side: Side, space: Space<'_>) -> Option<i32> {
    let mut height = None;
    space.springs(body.bounds().swept(Axis::X.vector(Fixed::ONE * side.sign())), |spring| {
        height = Some(spring.height.floor())
    });
    height
}
