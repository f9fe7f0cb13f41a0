//! The moves that a game can turn on: jumps in the air, wall slides and jumps, the dash and the stomp.

use ledge_format::{Buttons, entity::Facing};
use serde::Serialize;

use super::{
    Motion,
    motion::{Flight, direction},
};
use crate::{
    EventKind, Fixed, Stomp,
    body::{Contacts, Ground},
    geometry::{Axis, Side},
    space::Space,
    tuning::Tuning,
};

/// In a game with none of the moves this keeps its default. Each time counts the current tick too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Moves {
    air_jumps_used: u8,
    air_dashes_used: u8,
    dash_ticks: u8,
    dash_buffer_ticks: u8,
    dash_cooldown_ticks: u16,
    /// The side of the wall that it can jump off, and for how long.
    wall: Option<(Side, u8)>,
    is_sliding: bool,
    /// For how long a wall jump has the steering.
    push_ticks: u8,
    /// For how long a press of jump still makes a stomp's bounce a held one.
    late_hold_ticks: u8,
}

impl Moves {
    #[inline]
    pub fn is_pushed(&self) -> bool {
        self.push_ticks > 0
    }

    #[inline]
    pub fn let_go(&mut self) {
        (self.wall, self.is_sliding, self.push_ticks, self.late_hold_ticks) = (None, false, 0, 0);
    }

    fn refill(&mut self) {
        (self.air_jumps_used, self.air_dashes_used) = (0, 0);
        self.let_go();
    }
}

/// The ranges of the rules keep each of these times within a byte.
fn short(ticks: u32) -> u8 {
    ticks.try_into().unwrap_or(u8::MAX)
}

impl Motion {
    /// Whether a dash is under way.
    #[inline]
    pub fn is_dashing(&self) -> bool {
        self.moves.dash_ticks > 0
    }

    /// The side of the wall that it pushes against, or did within the coyote time, and so can jump off.
    pub fn wall(&self) -> Option<Facing> {
        self.moves.wall.map(|(side, _)| side.into())
    }

    /// How many jumps it has made in the air since they last came back.
    pub fn air_jumps_used(&self) -> u32 {
        self.moves.air_jumps_used.into()
    }

    /// The same for dashes.
    pub fn air_dashes_used(&self) -> u32 {
        self.moves.air_dashes_used.into()
    }

    pub(super) fn is_sliding(&self) -> bool {
        self.moves.is_sliding
    }

    fn has_footing(&self) -> bool {
        self.coyote_ticks > 0 || self.body.is_grounded()
    }

    pub(super) fn can_dash(&self, tuning: &Tuning) -> bool {
        let is_ready = !self.is_dashing() && self.moves.dash_cooldown_ticks == 0 && self.stun_ticks == 0;
        is_ready && tuning.moves.dash.is_some_and(|dash| self.has_footing() || self.air_dashes_used() < dash.in_air)
    }

    /// Drops what a change of rules has turned off.
    pub(crate) fn fit_moves(&mut self, tuning: &Tuning) {
        if tuning.moves.dash.is_none() {
            self.stop_dash(tuning);
        }
        if !tuning.moves.any {
            self.moves = Moves::default();
        }
    }

    fn steered_side(&self) -> Option<Side> {
        Side::of(Fixed::ONE * direction(self.held(), Buttons::LEFT, Buttons::RIGHT))
    }

    /// Comes before running and falling. Returns whether a dash starts.
    #[inline(never)]
    pub(super) fn begin_moves(&mut self, pressed: Buttons, tuning: &Tuning, space: Space<'_>) -> bool {
        if self.body.is_grounded() || self.climbing {
            self.moves.refill();
        } else if tuning.moves.wall_jump.is_some() && self.stun_ticks == 0 {
            self.feel_walls(tuning, space);
        }
        if let Some(stomp) = tuning.moves.stomp
            && self.moves.late_hold_ticks > 0
            && pressed.contains(Buttons::JUMP)
            && self.body.velocity.y < Fixed::ZERO
        {
            let rise = tuning.gravity.left_to_rise(self.body.velocity.y) + stomp.held_height - stomp.bounce_height;
            (self.body.velocity.y, self.buffer_ticks, self.moves.late_hold_ticks) = (tuning.gravity.launch(rise), 0, 0);
        }

        let Some(dash) = tuning.moves.dash else { return false };
        if pressed.contains(Buttons::DASH) {
            self.moves.dash_buffer_ticks = short(tuning.player.buffer_ticks + 1);
        }
        // A jump that is due goes first, and the dash follows on the next tick.
        let jumps = self.buffer_ticks > 0 && self.coyote_ticks > 0;
        let starts = self.moves.dash_buffer_ticks > 0 && self.can_dash(tuning) && !jumps;
        self.moves.dash_cooldown_ticks = self.moves.dash_cooldown_ticks.saturating_sub(1);
        if starts {
            let off_wall = self.moves.wall.filter(|_| self.moves.is_sliding).map(|(side, _)| side.opposite());
            self.body.facing = off_wall.or(self.steered_side()).unwrap_or(self.body.facing);
            self.moves.air_dashes_used += u8::from(!self.has_footing());
            self.moves.let_go();
            (self.moves.dash_ticks, self.moves.dash_buffer_ticks) = (short(dash.ticks), 0);
            (self.climbing, self.flight, self.buffer_ticks) = (false, Flight::Free, 0);
        }
        if self.is_dashing() {
            self.body.velocity = Axis::X.vector(dash.speed * self.body.facing.sign());
            if !self.body.is_grounded() {
                self.body.carried.x = Fixed::ZERO;
            }
        }
        starts
    }

    fn feel_walls(&mut self, tuning: &Tuning, space: Space<'_>) {
        let (steered, bounds) = (self.steered_side(), self.body.bounds());
        let first = steered.unwrap_or(self.body.facing);
        let just_left = self.moves.is_pushed().then_some(self.body.facing.opposite());
        let mut sides = [first, first.opposite()].into_iter().filter(|side| Some(*side) != just_left);
        let wall = sides.find(|side| space.has_wall_beside(bounds, *side));
        let is_pushing = wall.is_some() && wall == steered;
        self.moves.is_sliding = is_pushing && self.body.velocity.y >= Fixed::ZERO && !self.is_dashing();
        self.moves.wall = match (wall, self.moves.wall) {
            (Some(side), _) if is_pushing => Some((side, short(tuning.player.coyote_ticks + 1))),
            (Some(side), old) => old.filter(|(old, _)| *old == side).or(Some((side, 1))),
            // One who has risen past the top of a wall does not mean to jump back off it.
            (None, Some((side, _))) if steered == Some(side) && self.body.velocity.y < Fixed::ZERO => None,
            (None, old) => old,
        };
    }

    /// Comes after gravity, on a tick with no jump off the ground.
    #[inline(never)]
    pub(super) fn slide_or_jump_in_the_air(&mut self, tuning: &Tuning) -> Option<EventKind> {
        let wall = tuning.moves.wall_jump.zip(self.moves.wall);
        if let Some((rules, _)) = wall.filter(|_| self.moves.is_sliding) {
            self.body.velocity.y = self.body.velocity.y.min(rules.slide_speed);
        }
        if self.buffer_ticks == 0 || self.stun_ticks > 0 {
            return None;
        }
        let is_gain = |speed: Fixed| !self.body.launched || self.body.velocity.y > -speed;
        if let Some((rules, (side, _))) = wall.filter(|(rules, _)| is_gain(rules.speed)) {
            self.leap(rules.speed, tuning);
            (self.body.facing, self.body.carried.x) = (side.opposite(), Fixed::ZERO);
            (self.body.velocity.x, self.moves.push_ticks) = (rules.push_speed * -side.sign(), short(rules.push_ticks));
            return Some(EventKind::WallJumped { wall: side.into() });
        }
        let air = tuning.moves.air_jump.filter(|air| self.air_jumps_used() < air.jumps && is_gain(air.speed))?;
        self.leap(air.speed, tuning);
        self.moves.air_jumps_used += 1;
        Some(EventKind::AirJumped)
    }

    fn leap(&mut self, speed: Fixed, tuning: &Tuning) {
        self.stop_dash(tuning);
        self.lose_footing();
        (self.flight, self.body.velocity.y, self.body.launched) = (Flight::HeldJump, -speed, false);
    }

    /// Comes after the body has moved.
    #[inline(never)]
    pub(super) fn end_moves(&mut self, tuning: &Tuning, space: Space<'_>, contacts: &mut Contacts) {
        let (is_stopped, has_bounced) = (self.body.velocity.x == Fixed::ZERO, contacts.spring.is_some());
        if self.is_dashing() && !has_bounced {
            self.body.feel_ground(space, contacts);
        }
        if self.moves.dash_ticks == 1 || is_stopped || has_bounced {
            self.stop_dash(tuning);
        }
        let moves = &mut self.moves;
        if has_bounced || self.body.is_grounded() {
            moves.refill();
        } else if is_stopped {
            moves.push_ticks = 0;
        }
        moves.wall = moves.wall.and_then(|(side, ticks)| (ticks > 1).then_some((side, ticks - 1)));
        for timer in
            [&mut moves.dash_ticks, &mut moves.dash_buffer_ticks, &mut moves.push_ticks, &mut moves.late_hold_ticks]
        {
            *timer = timer.saturating_sub(1);
        }
    }

    /// It keeps no more than a run's speed, and none unless it steers on, so that a dash goes just its distance.
    #[inline]
    pub(super) fn stop_dash(&mut self, tuning: &Tuning) {
        if self.is_dashing() {
            let most =
                if self.steered_side() == Some(self.body.facing) { tuning.player.run_speed } else { Fixed::ZERO };
            self.body.velocity.x = self.body.velocity.x.clamp(-most, most);
            let cooldown = tuning.moves.dash.map_or(0, |dash| dash.cooldown_ticks);
            (self.moves.dash_ticks, self.moves.dash_cooldown_ticks) = (0, cooldown.try_into().unwrap_or(u16::MAX));
        }
    }

    /// Bounces off a monster's head, which is at `top`.
    pub(crate) fn stomp(&mut self, top: Fixed, stomp: Stomp, tuning: &Tuning, space: Space<'_>) {
        let is_held = self.held().contains(Buttons::JUMP);
        self.stop_dash(tuning);
        self.lose_footing();
        self.moves.refill();
        self.body.rise_to(top, space);
        self.body.velocity.y = tuning.gravity.launch(if is_held { stomp.held_height } else { stomp.bounce_height });
        (self.body.ground, self.body.launched) = (Ground::Air, false);
        self.moves.late_hold_ticks = if is_held { 0 } else { short(tuning.player.coyote_ticks) };
    }
}
