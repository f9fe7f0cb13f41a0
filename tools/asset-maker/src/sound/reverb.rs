//! The sound of the cave: a network of eight delays that feed one another.

use super::wave::{RATE, Wave, samples};

/// Primes, so that no two echoes keep falling together.
const DELAYS: [usize; 8] = [1087, 1361, 1669, 1999, 2371, 2749, 3181, 3673];

/// The left and right reverberation of `dry`, which falls by 60 dB in `seconds`.
pub fn reverberate(dry: &Wave, seconds: f32) -> [Wave; 2] {
    let mut lines = DELAYS.map(|length| vec![0.0f32; length]);
    let feedback = DELAYS.map(|length| 0.001f32.powf(length as f32 / RATE as f32 / seconds));
    let mut dulled = [0.0f32; 8];
    let mut wet = [Wave::default(), Wave::default()];
    for (time, input) in diffused(dry, seconds).into_iter().enumerate() {
        for line in 0..8 {
            dulled[line] += 0.55 * (lines[line][time % DELAYS[line]] * feedback[line] - dulled[line]);
        }
        let shared = dulled.iter().sum::<f32>() / 4.0;
        for line in 0..8 {
            let sign = if line % 3 == 0 { -1.0 } else { 1.0 };
            lines[line][time % DELAYS[line]] = input * sign + dulled[(line + 1) % 8] - shared;
        }
        for (side, wave) in wet.iter_mut().enumerate() {
            wave.0.push((dulled[side] - dulled[side + 2] + dulled[side + 4] - dulled[side + 6]) * 0.35);
        }
    }
    wet
}

/// Smears each click into a wash with all-pass filters, and adds room for the tail.
fn diffused(dry: &Wave, tail_seconds: f32) -> Vec<f32> {
    let mut signal = [dry.0.clone(), vec![0.0; samples(tail_seconds * 1.3)]].concat();
    for length in [113, 241, 389, 557] {
        let mut line = vec![0.0; length];
        for (time, sample) in signal.iter_mut().enumerate() {
            let delayed = line[time % length];
            line[time % length] = *sample + 0.6 * delayed;
            *sample = delayed - 0.6 * line[time % length];
        }
    }
    signal
}
