//! Turning the time of frames into whole ticks.

use ledge_sim::TICKS_PER_SECOND;

/// How long a tick lasts.
pub const TICK_SECONDS: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// After a longer stall the game carries on rather than run ahead unseen.
const MOST_CATCH_UP_SECONDS: f64 = 0.25;

/// Keeps the time that has passed and is not yet a whole tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    owed_seconds: f64,
}

impl Clock {
    /// How many ticks are due at that speed, now that `seconds` more have passed.
    pub fn ticks_due(&mut self, seconds: f64, speed: f64) -> u32 {
        // A display that runs at the tick rate gives frames a hair too short or too long, which
        // would now and then mean no tick and then two.
        let seconds = if (seconds - TICK_SECONDS).abs() < 0.0002 { TICK_SECONDS } else { seconds };
        self.owed_seconds += seconds.min(MOST_CATCH_UP_SECONDS) * speed;
        let due = (self.owed_seconds / TICK_SECONDS).floor();
        self.owed_seconds -= due * TICK_SECONDS;
        due as u32
    }

    /// How far the picture is from the last tick but one to the last.
    pub fn alpha(&self) -> f32 {
        (self.owed_seconds / TICK_SECONDS) as f32
    }
}
