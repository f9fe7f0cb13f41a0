//! The player: its life, its motion and its tools.

mod decoy;
mod motion;
mod moves;
mod spell;

use serde::Serialize;

pub use self::motion::Motion;
pub(crate) use self::{decoy::Decoy, spell::Spell};
use crate::{
    Cause, EventKind, Outcome, PlayerView, Who,
    event::Events,
    geometry::Side,
    space::Terrain,
    tuning::{DEADLY, FULL_LIFE, Tuning},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Fate {
    Alive,
    Dead { ticks: u32 },
    Won,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Player {
    pub motion: Motion,
    pub fate: Fate,
    pub life: u32,
    pub invulnerable_ticks: u32,
    pub cooldown_ticks: u32,
}

impl Player {
    pub fn new(motion: Motion) -> Self {
        Self { motion, fate: Fate::Alive, life: FULL_LIFE, invulnerable_ticks: 0, cooldown_ticks: 0 }
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.fate == Fate::Alive
    }

    pub fn outcome(&self) -> Outcome {
        match self.fate {
            Fate::Alive => Outcome::Playing,
            Fate::Dead { .. } => Outcome::Dead,
            Fate::Won => Outcome::Won,
        }
    }

    pub fn hurt(&mut self, damage: u32, cause: Cause, away: Option<Side>, tuning: &Tuning, events: &mut Events) {
        if damage == DEADLY && self.is_alive() {
            return self.die(cause, events);
        }
        let ducked = cause == Cause::Blow && self.motion.ducking;
        let share = if ducked { tuning.player.duck_damage } else { FULL_LIFE };
        let damage = (u64::from(damage) * u64::from(share)).div_ceil(FULL_LIFE.into()) as u32;
        if !self.is_alive() || self.invulnerable_ticks > 0 || damage == 0 {
            return;
        }
        if damage >= self.life {
            return self.die(cause, events);
        }
        self.life -= damage;
        self.invulnerable_ticks = tuning.player.invulnerable_ticks;
        self.motion.knock_back(away, tuning);
        events.emit(EventKind::Hurt { who: Who::Player, cause }, self.motion.body.feet);
    }

    /// Returns whether there was any life to give back.
    pub fn heal(&mut self, amount: u32) -> bool {
        let is_hurt = self.is_alive() && self.life < FULL_LIFE;
        if is_hurt {
            self.life = (self.life + amount).min(FULL_LIFE);
        }
        is_hurt
    }

    pub fn die(&mut self, cause: Cause, events: &mut Events) {
        (self.fate, self.life, self.invulnerable_ticks) = (Fate::Dead { ticks: 0 }, 0, 0);
        events.emit(EventKind::Died { who: Who::Player, cause }, self.motion.body.feet);
    }

    pub fn view(&self, terrain: &Terrain, tuning: &Tuning) -> PlayerView {
        PlayerView {
            body: self.motion.body(),
            life: f64::from(self.life) / f64::from(FULL_LIFE),
            alive: self.outcome() != Outcome::Dead,
            ducking: self.motion.ducking,
            climbing: self.motion.climbing,
            hidden: terrain.hides(self.motion.body.bounds()),
            invulnerable_ticks: self.invulnerable_ticks,
            stunned: self.motion.stun_ticks > 0,
            dashing: self.is_alive() && self.motion.is_dashing(),
            wall: self.motion.wall().filter(|_| self.is_alive() && self.motion.is_sliding()),
            air_jumps_left: tuning
                .moves
                .air_jump
                .map_or(0, |air| air.jumps.saturating_sub(self.motion.air_jumps_used())),
            can_dash: self.motion.can_dash(tuning),
        }
    }
}
