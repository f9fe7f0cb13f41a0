//! The player's run, jump, duck and climb: what buttons do to the body.

use ledge_format::{Buttons, Cell};
use serde::Serialize;

use super::moves::Moves;
use crate::{
    BodyView, EventKind, Fixed, Vector, Who,
    body::{Body, Contacts, Ground},
    geometry::{Axis, Side},
    space::{Platforms, Space},
    tuning::{PlayerTuning, Tuning},
};

/// Which gravity acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) enum Flight {
    Free,
    HeldJump,
    CutJump,
}

/// All that decides how the player moves, apart from the level: see [`World::step_alone`](crate::World::step_alone).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Motion {
    pub(crate) body: Body,
    pub(crate) ducking: bool,
    pub(crate) climbing: bool,
    pub(crate) stun_ticks: u32,
    /// The bits of the last tick's buttons.
    held: u8,
    pub(super) flight: Flight,
    /// For how many more ticks, this one included, the ground counts as underfoot.
    pub(super) coyote_ticks: u32,
    /// For how many more ticks, this one included, jump counts as just pressed.
    pub(super) buffer_ticks: u32,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub(super) moves: Moves,
}

/// -1, 0 or 1, from two opposite buttons.
#[inline]
pub(super) fn direction(buttons: Buttons, negative: Buttons, positive: Buttons) -> i64 {
    i64::from(buttons.contains(positive)) - i64::from(buttons.contains(negative))
}

impl Motion {
    pub(crate) fn placed(feet: Vector, held: Buttons, tuning: &Tuning, space: Space<'_>) -> Self {
        Self {
            body: Body::placed(feet, tuning.player.size, Side::Right, space),
            ducking: false,
            climbing: false,
            stun_ticks: 0,
            held: held.bits(),
            flight: Flight::Free,
            coyote_ticks: 0,
            buffer_ticks: 0,
            moves: Moves::default(),
        }
    }

    /// Where the body is and how it moves.
    pub fn body(&self) -> BodyView {
        self.body.view()
    }

    /// Whether it holds on to a ladder.
    pub fn is_climbing(&self) -> bool {
        self.climbing
    }

    /// The index of the mover that it stands on.
    pub fn ride(&self) -> Option<usize> {
        if let Ground::Mover(index) = self.body.ground { Some(index as usize) } else { None }
    }

    /// It with that sideways speed, as after a run-up.
    #[must_use]
    pub fn running(mut self, speed: Fixed) -> Self {
        self.body.velocity.x = speed;
        self
    }

    pub(crate) fn held(&self) -> Buttons {
        Buttons::from_bits(self.held)
    }

    /// Notes `buttons` without acting on them.
    pub(crate) fn hold(&mut self, buttons: Buttons) {
        self.held = buttons.bits();
    }

    /// Gives the body the size that `tuning` states for its posture.
    pub(crate) fn fit_body(&mut self, tuning: &PlayerTuning) {
        self.body.size = Vector::new(tuning.size.x, if self.ducking { tuning.size.y / 2 } else { tuning.size.y });
    }

    pub(crate) fn knock_back(&mut self, away: Option<Side>, tuning: &Tuning) {
        self.stop_dash(tuning);
        let sideways = tuning.player.knock_back_speed * away.map_or(0, Side::sign);
        self.body.throw(Vector::new(sideways, tuning.gravity.launch(tuning.player.knock_back_height)));
        self.stun_ticks = tuning.player.stun_ticks;
        self.lose_footing();
    }

    pub(super) fn lose_footing(&mut self) {
        self.moves.let_go();
        (self.flight, self.climbing, self.coyote_ticks, self.buffer_ticks) = (Flight::Free, false, 0, 0);
    }

    #[inline]
    pub(crate) fn step(
        &mut self,
        buttons: Buttons,
        tuning: &Tuning,
        space: Space<'_>,
        mut emit: impl FnMut(EventKind, Vector),
    ) -> Contacts {
        let pressed = buttons.without(self.held());
        if pressed.contains(Buttons::JUMP) {
            // The two more are the tick of the landing, and the next, on which the jump starts.
            self.buffer_ticks = tuning.player.buffer_ticks + 2;
        }
        self.hold(buttons);
        let mut contacts = self.body.meet_movers(space, tuning.corner_help);
        if contacts.crushed {
            return contacts;
        }
        if self.takes_ladder(buttons, &tuning.player, space) {
            (self.climbing, self.flight, self.body.carried) = (true, Flight::Free, Vector::ZERO);
            self.stop_dash(tuning);
            emit(EventKind::GrabbedLadder, self.body.feet);
        }
        if self.body.is_grounded() || self.climbing {
            self.coyote_ticks = tuning.player.coyote_ticks + 1;
        }
        self.duck(buttons, &tuning.player, space);

        let (mut platforms, from) = (Platforms::All, self.body.feet);
        if tuning.moves.any && self.begin_moves(pressed, tuning, space) {
            emit(EventKind::Dashed, from);
        }
        if self.climbing {
            platforms = self.climb(buttons, &tuning.player, space);
        } else if !self.is_dashing() {
            self.run(buttons, &tuning.player, space);
            self.fall(buttons, tuning);
        }
        if self.buffer_ticks > 0 && self.coyote_ticks > 0 {
            emit(self.jump(buttons, tuning, space), from);
        } else if tuning.moves.any
            && let Some(jump) = self.slide_or_jump_in_the_air(tuning)
        {
            emit(jump, from);
        }
        self.body.advance(space, tuning, platforms, &mut contacts);
        if space.has_bouncers() {
            self.body.meet_bouncers(space, tuning, from, &mut contacts);
        }
        if tuning.moves.any {
            self.end_moves(tuning, space, &mut contacts);
        }

        if contacts.spring.is_some() {
            self.lose_footing();
        } else if self.climbing {
            self.leave_ladder_at_its_end(space);
        } else if self.body.is_grounded() || contacts.bumped_head {
            self.flight = Flight::Free;
        }
        if let Some(event) = contacts.event(Who::Player) {
            emit(event, self.body.feet);
        } else if contacts.bumped_head && !self.climbing {
            emit(EventKind::BumpedHead, self.body.feet);
        }
        for timer in [&mut self.coyote_ticks, &mut self.buffer_ticks, &mut self.stun_ticks] {
            *timer = timer.saturating_sub(1);
        }
        contacts
    }

    #[inline]
    fn duck(&mut self, buttons: Buttons, tuning: &PlayerTuning, space: Space<'_>) {
        let wants_to = buttons.contains(Buttons::DOWN) && self.body.is_grounded() && !self.climbing;
        let has_headroom = || space.is_free(Body { size: tuning.size, ..self.body }.bounds());
        if wants_to != self.ducking && (wants_to || has_headroom()) {
            self.ducking = wants_to;
            self.fit_body(tuning);
        }
    }

    /// Which way the buttons steer, which is also where the player then looks.
    #[inline]
    fn steer(&mut self, buttons: Buttons) -> i64 {
        let steering = direction(buttons, Buttons::LEFT, Buttons::RIGHT);
        self.body.facing = Side::of(Fixed::ONE * steering).unwrap_or(self.body.facing);
        steering
    }

    #[inline]
    fn run(&mut self, buttons: Buttons, tuning: &PlayerTuning, space: Space<'_>) {
        if self.stun_ticks > 0 || self.moves.is_pushed() {
            return;
        }
        let (steering, speed) = (self.steer(buttons), self.body.velocity.x);
        let grip = if self.body.is_grounded() { tuning.ground_grip } else { tuning.air_grip };
        let top_speed = if self.ducking && self.body.is_grounded() { tuning.crawl_speed } else { tuning.run_speed };
        let mut rate = match steering {
            0 => grip.stopping,
            _ if speed.signum() == -steering => grip.stopping.max(grip.speeding_up),
            _ => grip.speeding_up,
        };
        if space.terrain.has.friction
            && self.body.stands_on_terrain()
            && let Some(share) = space.terrain.effects_under(self.body.bounds()).friction
        {
            rate = rate.scaled(share);
        }
        self.body.velocity.x = speed.towards(top_speed * steering, rate);
    }

    #[inline]
    fn fall(&mut self, buttons: Buttons, Tuning { gravity, .. }: &Tuning) {
        if self.flight == Flight::HeldJump && !buttons.contains(Buttons::JUMP) {
            self.flight = Flight::CutJump;
        }
        let speed = self.body.velocity.y;
        self.body.velocity.y = match self.flight {
            Flight::Free => gravity.pull(speed),
            Flight::HeldJump => gravity.pull_held(speed),
            Flight::CutJump => gravity.pull_cut(speed),
        };
    }

    /// Uses up a press of jump: with down held it drops off a platform or a ladder, and otherwise it jumps.
    fn jump(&mut self, buttons: Buttons, tuning: &Tuning, space: Space<'_>) -> EventKind {
        let drops = buttons.contains(Buttons::DOWN) && (self.climbing || self.body.drop_through(space));
        self.stop_dash(tuning);
        self.lose_footing();
        if drops {
            return EventKind::DroppedThrough;
        }
        self.flight = Flight::HeldJump;
        self.body.velocity.y = self.body.carried.y.min(Fixed::ZERO) - tuning.gravity.jump_speed;
        EventKind::Jumped { who: Who::Player }
    }

    /// Whether a ladder lies behind the body's middle, anywhere from head to feet.
    fn is_at_ladder(&self, space: Space<'_>) -> bool {
        let rows = self.body.bounds().cells();
        (rows.min.y..rows.end.y).any(|y| space.terrain.is_ladder(Cell::new(self.body.feet.x.floor(), y)))
    }

    fn is_over_ladder(&self, space: Space<'_>) -> bool {
        space.terrain.is_ladder(Cell::new(self.body.feet.x.floor(), self.body.feet.y.floor()))
    }

    #[inline]
    fn takes_ladder(&self, buttons: Buttons, tuning: &PlayerTuning, space: Space<'_>) -> bool {
        let is_rising = self.body.launched || self.body.velocity.y < -tuning.climb_speed;
        let is_able = !self.climbing && !is_rising && self.stun_ticks == 0;
        match direction(buttons, Buttons::UP, Buttons::DOWN) {
            -1 => is_able && self.is_at_ladder(space),
            1 => is_able && !buttons.contains(Buttons::JUMP) && self.is_over_ladder(space),
            _ => false,
        }
    }

    fn climb(&mut self, buttons: Buttons, tuning: &PlayerTuning, space: Space<'_>) -> Platforms {
        let (steering, descent) = (self.steer(buttons), direction(buttons, Buttons::UP, Buttons::DOWN));
        let x = self.body.feet.x;
        let to_middle = x.towards(Fixed::whole(x.floor()) + Fixed::HALF, tuning.climb_speed) - x;
        // Up or down wins over a slanted stick, so that the player stays on the ladder.
        let across = if descent == 0 { tuning.climb_speed * steering } else { to_middle };
        self.body.velocity = Vector::new(across, tuning.climb_speed * descent);
        // The ladder's own top gives way, and a platform at its foot does not.
        let at_a_top = self.is_over_ladder(space) && self.body.feet.y.floor() == self.body.feet.y.ceil();
        if at_a_top && descent > 0 {
            self.body.velocity.y = self.body.velocity.y.min(Fixed::HALF);
            return Platforms::None;
        }
        Platforms::All
    }

    fn leave_ladder_at_its_end(&mut self, space: Space<'_>) {
        let climbed = self.body.velocity.y;
        let is_on_it = self.is_over_ladder(space) || self.is_at_ladder(space) && !self.body.is_grounded();
        if climbed < Fixed::ZERO && !self.is_at_ladder(space) {
            // Step onto the top, rather than pop above it.
            let top = self.body.slide(space, Axis::Y, -climbed + Fixed::EPSILON, Platforms::All);
            self.body.ground = top.map_or(self.body.ground, |hit| hit.ground);
            (self.climbing, self.body.velocity) = (false, Vector::ZERO);
        } else if !is_on_it || climbed == Fixed::ZERO && self.body.is_grounded() && !self.held().contains(Buttons::DOWN)
        {
            self.climbing = false;
        }
    }
}
