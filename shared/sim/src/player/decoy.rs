//! The decoy: a dummy of the player, which falls, rides and bounces like any body.

use serde::Serialize;

use crate::{
    Cause, DecoyView, Fixed, Vector, Who,
    body::Body,
    event::Events,
    space::{Platforms, Space},
    tuning::{DEADLY, Tuning},
};

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Decoy {
    pub body: Body,
    pub blows_taken: u32,
    age_ticks: u32,
}

impl Decoy {
    pub fn dropped_by(player: &Body, tuning: &Tuning, space: Space<'_>) -> Self {
        let mut body = Body { size: tuning.player.size, velocity: Vector::ZERO, launched: false, ..*player };
        if !space.is_free(body.bounds()) {
            body.size = player.size;
        }
        Self { body, blows_taken: 0, age_ticks: 0 }
    }

    /// Returns what ended it, if anything did.
    pub fn step(&mut self, tuning: &Tuning, space: Space<'_>, events: &mut Events) -> Option<Cause> {
        self.age_ticks += 1;
        let mut contacts = self.body.meet_movers(space, tuning.corner_help);
        if contacts.crushed {
            return Some(Cause::Crushed);
        }
        self.body.velocity = Vector::new(Fixed::ZERO, tuning.gravity.pull(self.body.velocity.y));
        self.body.advance(space, tuning, Platforms::All, &mut contacts);
        if let Some(event) = contacts.event(Who::Decoy) {
            events.emit(event, self.body.feet);
        }
        let fell = self.body.has_fallen(space.terrain).then_some(Cause::Fell);
        let stung = contacts.sting.filter(|sting| sting.damage == DEADLY).map(|_| Cause::Spikes);
        fell.or(stung).or((self.age_ticks >= tuning.decoy_ticks).then_some(Cause::Expired))
    }

    pub fn view(&self, tuning: &Tuning) -> DecoyView {
        DecoyView {
            body: self.body.view(),
            time_left: tuning.decoy_ticks.saturating_sub(self.age_ticks) as f32 / tuning.decoy_ticks as f32,
        }
    }
}
