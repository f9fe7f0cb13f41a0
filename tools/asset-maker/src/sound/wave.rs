//! Mono sound as a value: sources, filters and envelopes that chain, and `+` to mix.

use std::{
    f32::consts::{PI, TAU},
    ops::Add,
};

/// Samples in a second.
pub const RATE: u32 = 44_100;
const NYQUIST_MARGIN_HZ: f32 = 18_000.0;

/// The strengths of a tone's harmonics, from the fundamental up.
pub type Timbre = &'static [f32];
pub const PURE: Timbre = &[1.0];
pub const ROUND: Timbre = &[1.0, 0.3, 0.12, 0.04];
pub const HOLLOW: Timbre = &[1.0, 0.0, 0.3, 0.0, 0.14, 0.0, 0.07];
pub const REEDY: Timbre = &[1.0, 0.55, 0.38, 0.27, 0.21, 0.17, 0.14, 0.12, 0.1, 0.09, 0.08, 0.07, 0.06, 0.05];

#[derive(Clone, Default)]
pub struct Wave(pub Vec<f32>);

pub fn samples(seconds: f32) -> usize {
    (seconds * RATE as f32).round() as usize
}

/// A pitch that slides through `points`, evenly spaced in time and even to the ear between them.
pub fn glide<const N: usize>(points: [f32; N]) -> impl Fn(f32) -> f32 + Copy {
    move |progress| {
        let place = progress * (N - 1) as f32;
        let (from, to) = (points[(place as usize).min(N - 1)], points[(place as usize + 1).min(N - 1)]);
        from * (to / from).powf(place.fract())
    }
}

/// A tone whose pitch follows its progress from 0 to 1. Harmonics that would alias are left out.
pub fn tone(seconds: f32, timbre: Timbre, hz: impl Fn(f32) -> f32) -> Wave {
    let count = samples(seconds);
    let mut phase = 0.0;
    let sample = |index| {
        let hz = hz(index as f32 / count as f32);
        phase = (phase + hz / RATE as f32) % 1.0;
        let (mut sine, cosine) = (phase * TAU).sin_cos();
        let (mut below, mut sum) = (0.0, 0.0);
        for strength in timbre.iter().take((NYQUIST_MARGIN_HZ / hz) as usize) {
            sum += strength * sine;
            (below, sine) = (sine, 2.0 * cosine * sine - below);
        }
        sum
    };
    Wave((0..count).map(sample).collect())
}

pub fn noise(seconds: f32) -> Wave {
    let mut random = fastrand::Rng::with_seed(samples(seconds) as u64);
    Wave((0..samples(seconds)).map(|_| random.f32() * 2.0 - 1.0).collect())
}

/// Something struck: partials as (ratio to `hz`, strength, seconds to fall to a third).
pub fn struck(hz: f32, partials: &[(f32, f32, f32)]) -> Wave {
    let audible = partials.iter().filter(|partial| partial.0 * hz < NYQUIST_MARGIN_HZ);
    let ring = |&(ratio, strength, fall): &(f32, f32, f32)| {
        tone(fall * 6.0, PURE, |_| hz * ratio).hit(0.002, fall).gain(strength)
    };
    audible.map(ring).fold(Wave::default(), Add::add)
}

impl Wave {
    pub fn seconds(&self) -> f32 {
        self.0.len() as f32 / RATE as f32
    }

    /// Multiplied by a function of time in seconds.
    pub fn shaped(mut self, gain: impl Fn(f32) -> f32) -> Self {
        self.0.iter_mut().enumerate().for_each(|(index, sample)| *sample *= gain(index as f32 / RATE as f32));
        self
    }

    pub fn gain(self, gain: f32) -> Self {
        self.shaped(|_| gain)
    }

    /// Fades in and out smoothly over these many seconds.
    pub fn fade(self, attack: f32, release: f32) -> Self {
        let (length, ease) = (self.seconds(), |x: f32| 0.5 - 0.5 * (x.min(1.0) * PI).cos());
        self.shaped(|time| ease(time / attack) * ease((length - time) / release))
    }

    /// Rises quickly, then dies away to a third in each `fall` seconds.
    pub fn hit(self, attack: f32, fall: f32) -> Self {
        let release = self.seconds() * 0.2;
        self.shaped(|time| (-time / fall).exp()).fade(attack, release)
    }

    pub fn flutter(self, hz: f32, depth: f32) -> Self {
        self.shaped(|time| 1.0 - depth * (0.5 + 0.5 * (time * hz * TAU).sin()))
    }

    /// Overdriven, which adds grit.
    pub fn driven(mut self, drive: f32) -> Self {
        self.0.iter_mut().for_each(|sample| *sample = (*sample * drive).tanh());
        self
    }

    pub fn delayed(self, seconds: f32) -> Self {
        Self([vec![0.0; samples(seconds)], self.0].concat())
    }

    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    pub fn low_pass(self, hz: impl Fn(f32) -> f32) -> Self {
        self.filtered(hz, 0.7, |low, _| low)
    }

    pub fn band_pass(self, hz: impl Fn(f32) -> f32, sharpness: f32) -> Self {
        self.filtered(hz, sharpness, |_, band| band)
    }

    /// A state-variable filter, which stays stable while its frequency moves.
    fn filtered(mut self, hz: impl Fn(f32) -> f32, sharpness: f32, output: impl Fn(f32, f32) -> f32) -> Self {
        let (count, mut first, mut second) = (self.0.len() as f32, 0.0, 0.0);
        for (index, sample) in self.0.iter_mut().enumerate() {
            let step = (PI * hz(index as f32 / count) / RATE as f32).tan();
            let band = (first + step * (*sample - second)) / (1.0 + step * (step + 1.0 / sharpness));
            let low = second + step * band;
            (first, second) = (2.0 * band - first, 2.0 * low - second);
            *sample = output(low, band);
        }
        self
    }

    pub fn peak(&self) -> f32 {
        self.0.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// Scaled so that its peak is `decibels`, with its inaudible tail cut off.
    pub fn mastered(mut self, decibels: f32) -> Self {
        let peak = self.peak();
        self.0.truncate(self.0.iter().rposition(|sample| sample.abs() > peak * 0.008).map_or(0, |last| last + 1));
        let release = self.seconds() * 0.15;
        self.fade(0.0005, release).gain(10f32.powf(decibels / 20.0) / peak)
    }
}

impl Add for Wave {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), 0.0);
        self.0.iter_mut().zip(other.0).for_each(|(sum, sample)| *sum += sample);
        self
    }
}
