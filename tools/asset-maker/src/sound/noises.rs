//! The blows, gusts and runs of notes that sound effects are mixed from.

use super::{
    instruments::Instrument,
    reverb::reverberate,
    score::hz,
    wave::{ROUND, Wave, glide, noise, struck, tone},
};

/// With a little of the cave's echo.
pub fn in_cave(dry: Wave, wetness: f32) -> Wave {
    let [wet, _] = reverberate(&dry, 0.9);
    dry + wet.gain(wetness)
}

/// Air moved past the ear.
pub fn whoosh<const N: usize>(seconds: f32, hz: [f32; N]) -> Wave {
    noise(seconds).band_pass(glide(hz), 2.2).fade(seconds * 0.3, seconds * 0.7)
}

/// A soft, low blow.
pub fn thud(hz: f32, seconds: f32) -> Wave {
    tone(seconds, ROUND, glide([hz * 2.0, hz, hz * 0.7, hz * 0.6])).hit(0.002, seconds / 3.5)
        + noise(seconds).low_pass(glide([1800.0, 250.0])).hit(0.001, seconds / 5.0).gain(1.2)
}

/// A roar of fire that dies away.
pub fn blast(seconds: f32) -> Wave {
    let roar = noise(seconds).low_pass(glide([5000.0, 700.0, 260.0, 120.0])).hit(0.002, seconds / 3.0).gain(2.2);
    (roar + thud(65.0, seconds * 0.7)).driven(1.4)
}

/// Notes one after another, `gap` seconds apart.
pub fn run_of(instrument: Instrument, notes: &str, gap: f32) -> Wave {
    let note = |(index, note)| instrument(hz(note), gap).delayed(index as f32 * gap);
    notes.split_whitespace().enumerate().map(note).fold(Wave::default(), |sum, note| sum + note)
}

pub fn knock(hz: f32) -> Wave {
    struck(hz, &[(1.0, 1.0, 0.03), (2.3, 0.6, 0.018), (4.1, 0.3, 0.008)])
}

pub fn puff(seconds: f32) -> Wave {
    noise(seconds).band_pass(glide([2400.0, 500.0]), 1.0).hit(0.004, seconds / 3.0)
}
