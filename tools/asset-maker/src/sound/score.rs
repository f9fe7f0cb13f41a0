//! Written notes, and the stereo loop that they are played into.
//!
//! A note is a letter, an optional `#` or `b`, an octave and, after `:`, its length in steps.
//! `-` rests, and `|` ends a bar.

use std::f32::consts::FRAC_PI_4;

use super::{
    instruments::Instrument,
    reverb::reverberate,
    wave::{Wave, samples},
};

/// The pitch of a note such as `"F#4"`.
pub fn hz(note: &str) -> f32 {
    let semitone: i32 = note
        .char_indices()
        .map(|(index, sign)| match (index, sign) {
            (0, letter) => "C.D.EF.G.A.B".find(letter).expect("a note starts with its letter") as i32,
            (_, '#') => 1,
            (_, 'b') => -1,
            (_, octave) => 12 * (octave as i32 - '0' as i32),
        })
        .sum();
    440.0 * 2f32.powf((semitone - 57) as f32 / 12.0)
}

/// An instrument and its place in the mix.
#[derive(Clone, Copy)]
pub struct Player {
    pub instrument: Instrument,
    pub gain: f32,
    /// From -1, left, to 1.
    pub pan: f32,
}

/// A piece being played. What rings past its end sounds at its start, so it loops without a seam.
pub struct Score {
    step_seconds: f32,
    steps_per_bar: usize,
    sides: [Wave; 2],
    random: fastrand::Rng,
}

impl Score {
    /// A step is half a beat.
    pub fn new(beats_per_minute: f32, steps_per_bar: usize, bars: usize) -> Self {
        let step_seconds = 30.0 / beats_per_minute;
        let silence = Wave(vec![0.0; samples(step_seconds * (steps_per_bar * bars) as f32)]);
        Self { step_seconds, steps_per_bar, sides: [silence.clone(), silence], random: fastrand::Rng::with_seed(1) }
    }

    fn note(&mut self, player: Player, step: usize, steps: usize, hz: f32) {
        // Leaning on the beat, and never quite on time, keeps it from sounding like a machine.
        let accent = if step.is_multiple_of(2) { 1.0 } else { 0.78 } * (0.88 + 0.12 * self.random.f32());
        let start = samples(step as f32 * self.step_seconds + 0.02 + self.random.f32() * 0.008);
        let wave = (player.instrument)(hz, steps as f32 * self.step_seconds);
        let (right, left) = ((player.pan + 1.0) * FRAC_PI_4).sin_cos();
        for (side, share) in self.sides.iter_mut().zip([left, right]) {
            add_wrapping(side, &wave, start, player.gain * accent * share);
        }
    }

    /// Plays a line of notes from the start of `first_bar`.
    pub fn melody(&mut self, player: Player, first_bar: usize, notes: &str) {
        for (bar, written) in notes.split('|').enumerate() {
            let mut step = 0;
            for word in written.split_whitespace() {
                let (note, steps) = word.split_once(':').unwrap_or((word, "1"));
                let steps: usize = steps.parse().expect("a length is a whole number");
                if note != "-" {
                    self.note(player, (first_bar + bar) * self.steps_per_bar + step, steps, hz(note));
                }
                step += steps;
            }
            assert_eq!(step, self.steps_per_bar, "the bar `{written}` has the wrong length");
        }
    }

    /// Plays `pattern` on one chord for each bar. In the pattern, `@0` is the chord's first note.
    pub fn accompany(&mut self, player: Player, first_bar: usize, chords: &[&str], pattern: &str) {
        for (bar, chord) in chords.iter().enumerate() {
            let fill = |line: String, (index, note)| line.replace(&format!("@{index}"), note);
            self.melody(player, first_bar + bar, &chord.split_whitespace().enumerate().fold(pattern.into(), fill));
        }
    }

    /// The left and right sides in a hall, at this root-mean-square level.
    pub fn finish(mut self, hall_seconds: f32, wetness: f32, decibels: f32) -> [Wave; 2] {
        let middle = self.sides[0].clone() + self.sides[1].clone();
        // Bass in a hall turns to mud.
        let bright = middle.clone() + middle.low_pass(|_| 160.0).gain(-1.0);
        for (side, wet) in self.sides.iter_mut().zip(reverberate(&bright, hall_seconds)) {
            add_wrapping(side, &wet, 0, wetness);
        }
        let energy: f64 = self.sides.iter().flat_map(|side| &side.0).map(|sample| f64::from(sample * sample)).sum();
        let level = (energy / (2 * self.sides[0].0.len()) as f64).sqrt() as f32;
        self.sides.map(|side| side.gain(10f32.powf(decibels / 20.0) / level))
    }
}

fn add_wrapping(track: &mut Wave, wave: &Wave, start: usize, gain: f32) {
    let length = track.0.len();
    wave.0.iter().enumerate().for_each(|(index, sample)| track.0[(start + index) % length] += sample * gain);
}
