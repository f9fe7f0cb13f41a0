//! The ways in which one move can be played.

use fastrand::Rng;

use crate::chart::Physique;

/// The default is the plain way, which works for most moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Style {
    pub wait_ticks: u32,
    /// How far to back off before a jump.
    pub run_up: f64,
    /// Whether to come to a stop in the middle of the column first.
    pub settles: bool,
    /// How much further on than planned to take off.
    pub lateness: f64,
    /// How long to hold jump, if not as planned.
    pub hold_ticks: Option<u32>,
    /// How long to leave the steering alone after the takeoff.
    pub straight_ticks: u32,
    /// How far beside the middle of its column to land.
    pub offset: f64,
    pub ignores_gate: bool,
    pub ducks: bool,
    /// How much of the planned drop to wait out before a move in the air, if not the usual.
    pub sag_share: Option<f64>,
}

impl Style {
    /// Differs from the plain way in a few respects.
    pub fn random(random: &mut Rng, body: &Physique) -> Self {
        let rise_ticks = body.jump.ticks as u32;
        // The way in which the body reaches its top speed.
        let run_up = 1.0 + body.run_speed * body.run_speed / body.abilities.air_speeding_up.to_f64();
        let mut sometimes = |one_in: u32| (random.u32(..one_in) == 0).then(|| random.f64());
        Self {
            wait_ticks: sometimes(4).map_or(0, |share| (share * share * share * 240.0) as u32 + 2),
            run_up: sometimes(4).map_or(0.0, |share| share * run_up),
            settles: sometimes(6).is_some(),
            lateness: sometimes(2).map_or(0.0, |share| (share - 0.5) * 16.0 * body.run_speed),
            hold_ticks: sometimes(3).map(|share| 1 + (share * f64::from(rise_ticks)) as u32),
            straight_ticks: sometimes(5).map_or(0, |share| (share * 1.5 * f64::from(rise_ticks)) as u32),
            offset: sometimes(3).map_or(0.0, |share| (share - 0.5) * (1.0 + body.overhang())),
            ignores_gate: sometimes(6).is_some(),
            ducks: sometimes(16).is_some(),
            sag_share: body.has_air_moves().then(|| sometimes(2)).flatten().map(|share| share * 1.5),
        }
    }
}
