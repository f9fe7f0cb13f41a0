//! Gravity and the speeds of jumps, worked out so that each rises exactly as high as the tuning says.

use ledge_format::rules::PlayerRules;

use crate::{
    Fixed,
    tuning::{per_tick, ticks},
};

/// Speeds are in tiles a tick, and each pull is added to a speed once a tick, before the body moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gravity {
    rising: Fixed,
    falling: Fixed,
    /// The pull on a jump whose button was let go.
    cut: Fixed,
    /// A held jump that is no faster than this hangs.
    hang_speed: Fixed,
    fall_speed: Fixed,
    pub jump_speed: Fixed,
}

impl Gravity {
    pub fn new(rules: &PlayerRules) -> Self {
        let rise_ticks = i64::from(ticks(rules.jump_time).max(2));
        let hang_ticks = (rise_ticks as f64 * rules.hang).round() as i64;
        // Counted back from the top, each tick is faster than the last by one half pull within the hang
        // and by two before it.
        let half_pulls = |tick: i64| tick + (tick - hang_ticks).max(0);
        let half_pull =
            Fixed::from_f64(rules.jump_height) / (1..=rise_ticks).map(half_pulls).sum::<i64>() + Fixed::EPSILON;
        let (rising, jump_speed) = (half_pull * 2, half_pull * half_pulls(rise_ticks));

        let speed = jump_speed.to_f64();
        let left_to_rise = (rules.tap_height - speed / 2.0).max(speed / 2.0);
        Self {
            rising,
            falling: Fixed::from_f64(rising.to_f64() * rules.fall_gravity),
            cut: Fixed::from_f64(speed * speed / (2.0 * left_to_rise)).max(rising),
            hang_speed: half_pull * hang_ticks,
            fall_speed: per_tick(rules.fall_speed),
            jump_speed,
        }
    }

    /// The downward speed of a free body one tick later.
    #[inline]
    pub fn pull(&self, speed: Fixed) -> Fixed {
        (speed + self.strength(speed)).min(self.fall_speed)
    }

    #[inline]
    fn strength(&self, speed: Fixed) -> Fixed {
        if speed < Fixed::ZERO { self.rising } else { self.falling }
    }

    /// The same within a jump whose button is held.
    #[inline]
    pub fn pull_held(&self, speed: Fixed) -> Fixed {
        let pull = self.strength(speed);
        (speed + if speed.abs() <= self.hang_speed { pull / 2 } else { pull }).min(self.fall_speed)
    }

    /// The same within a jump whose button was let go.
    #[inline]
    pub fn pull_cut(&self, speed: Fixed) -> Fixed {
        if speed < Fixed::ZERO { (speed + self.cut).min(Fixed::ZERO) } else { self.pull(speed) }
    }

    /// The speed to give a free body, ahead of its next pull, for it to rise by exactly `height`.
    pub fn launch(&self, height: Fixed) -> Fixed {
        if height <= Fixed::ZERO {
            return Fixed::ZERO;
        }
        let mut ticks = ((2 * height.wide() / self.rising.wide()).isqrt() as i64 - 1).max(1);
        while self.rising * (ticks * (ticks + 1) / 2) < height {
            ticks += 1;
        }
        let first_speed = (height + self.rising * (ticks * (ticks - 1) / 2)) / ticks + Fixed::EPSILON;
        -(first_speed + self.rising)
    }

    /// How much higher a free body at `speed` will rise.
    pub fn left_to_rise(&self, speed: Fixed) -> Fixed {
        let ticks = ((-speed).wide() / self.rising.wide()).max(0) as i64;
        -speed * ticks - self.rising * (ticks * (ticks + 1) / 2)
    }

    /// How far each tick of a held jump rises, from a first one of `speed`.
    pub fn held_rise(self, speed: Fixed) -> impl Iterator<Item = Fixed> {
        let speeds = std::iter::successors(Some(-speed), move |speed| Some(self.pull_held(*speed)));
        speeds.take_while(|speed| *speed < Fixed::ZERO).map(|speed| -speed)
    }

    /// The first speed of a held jump that rises by exactly `height`.
    pub fn jump_speed_for(&self, height: Fixed) -> Fixed {
        // The rise only ever leaps downwards as the speed grows, so halving ends where it passes `height` smoothly.
        let (mut slow, mut fast) = (Fixed::ZERO, -self.launch(height));
        while fast - slow > Fixed::EPSILON {
            let middle = (slow + fast) / 2;
            let rise = self.held_rise(middle).fold(Fixed::ZERO, |sum, step| sum + step);
            *if rise < height { &mut slow } else { &mut fast } = middle;
        }
        fast
    }

    /// Whether a body at `speed` is no slower than one at `launch`, but for rounding.
    pub fn keeps_up(&self, speed: Fixed, launch: Fixed) -> bool {
        speed <= launch + self.rising / 1024
    }
}
