//! The three pieces. They share one motif: a step or a leap up, held, and a walk back down.

use super::{
    instruments::{Instrument, bass, celesta, chime, drum, flute, harp, marimba, reed, shaker, strings},
    score::{Player, Score},
    wave::Wave,
};

fn player(instrument: Instrument, gain: f32, pan: f32) -> Player {
    Player { instrument, gain, pan }
}

/// Holds the three middle notes of each chord, spread from left to right.
fn sustain(score: &mut Score, chords: &[&str], steps: usize, gain: f32) {
    for (note, pan) in [(2, -0.7), (3, 0.7), (4, 0.0)] {
        score.accompany(player(strings, gain, pan), 0, chords, &format!("@{note}:{steps}"));
    }
}

/// A lullaby in D major and three-four time.
pub fn title() -> [Wave; 2] {
    let (d, a, b_minor) = ("D2 D3 A3 D4 F#4 A4", "A2 C#3 A3 C#4 E4 A4", "B1 B2 F#3 B3 D4 F#4");
    let (g, e_minor, f_minor) = ("G2 G3 B3 D4 F#4 A4", "E2 E3 G3 B3 E4 G4", "F#2 F#3 A3 C#4 E4 A4");
    let verse = [d, a, b_minor, g, d, e_minor, g, a];
    let chords = [verse, [g, a, f_minor, b_minor, e_minor, a, d, a], verse].concat();
    let tune =
        "F#5:2 A5:3 F#5 | E5:4 C#5:2 | D5:2 F#5:3 D5 | B4:6 | A4:2 D5:2 F#5:2 | G5:3 F#5 E5:2 | D5:3 E5 F#5:2 | E5:6";
    let answer =
        "D5:2 G5:2 B5:2 | C#6:3 B5 A5:2 | A5:4 F#5:2 | D5:3 E5 F#5:2 | G5:2 B5:3 G5 | E5:3 F#5 E5:2 | D5:6 | -:6";
    let descant = "D5:4 A4:2 | A4:6 | B4:4 F#4:2 | G4:2 B4:2 D5:2 | F#4:6 | B4:6 | B4:3 C#5 D5:2 | C#5:4 -:2";

    let mut score = Score::new(88.0, 6, chords.len());
    sustain(&mut score, &chords, 6, 0.035);
    score.accompany(player(harp, 0.2, -0.35), 0, &chords, "@1 @2 @3 @4 @3 @2");
    score.accompany(player(bass, 0.24, 0.0), 0, &chords, "@0:6");
    score.melody(player(celesta, 0.36, 0.2), 0, tune);
    score.melody(player(flute, 0.24, 0.1), 8, answer);
    score.melody(player(celesta, 0.36, 0.2), 16, tune);
    score.melody(player(flute, 0.13, -0.2), 16, descant);
    score.melody(player(chime, 0.1, 0.6), 14, "-:2 A5 D6 F#6 A6 | E6:2 C#6:2 A5:2");
    score.finish(3.6, 0.32, -20.0)
}

/// A walking tune in A minor, with drips of crystal.
pub fn cave() -> [Wave; 2] {
    let (a_minor, f, c) = ("A1 A2 E3 A3 C4 E4", "F2 F3 A3 C4 E4 A4", "C2 C3 G3 C4 E4 G4");
    let (g, d_minor, e_minor) = ("G2 G3 B3 D4 G4 A4", "D2 D3 A3 D4 F4 A4", "E2 E3 G3 B3 E4 G4");
    let verse = [a_minor, f, c, g, a_minor, f, d_minor, e_minor];
    let bridge = [f, g, e_minor, a_minor, d_minor, g, c, e_minor];
    let chords = [verse, verse, bridge, verse].concat();
    let drips = "-:4 E6:2 B5:2 | C6:8 | -:4 G6:2 D6:2 | B5:8 | -:4 E6:2 B5:2 | C6:4 A5:4 | -:2 F5:2 A5:2 D6:2 | B5:8";
    let tune = "A4:2 E5:4 D5 C5 | C5:3 D5 A4:4 | G4:2 C5:2 E5:2 G5:2 | D5:6 -:2 | \
                A4:2 E5:4 G5 A5 | A5:3 G5 E5:2 C5:2 | D5:3 E5 F5:2 D5:2 | E5:6 -:2";
    let answer = "A5:3 G5 A5:2 C6:2 | B5:3 A5 G5:4 | G5:3 E5 G5:2 B5:2 | A5:6 E5:2 | \
                  F5:3 E5 D5:2 A5:2 | G5:3 F5 D5:2 B4:2 | C5:2 E5:2 G5:3 E5 | B4:6 -:2";
    let descant = "-:4 A4:4 | F4:4 E4:4 | E4:4 G4:4 | B4:4 G4:4 | C5:8 | C5:4 A4:4 | A4:8 | G4:4 B4:3 -";

    let mut score = Score::new(104.0, 8, chords.len());
    sustain(&mut score, &chords, 8, 0.032);
    score.accompany(player(harp, 0.17, -0.4), 0, &chords, "@1 @3 @4 @5 @2 @4 @3 @4");
    score.accompany(player(bass, 0.24, 0.0), 0, &chords[..8], "@0:8");
    score.accompany(player(bass, 0.27, 0.0), 8, &chords[8..], "@0:3 @0:3 @1:2");
    score.accompany(player(drum, 0.2, 0.0), 8, &chords[8..31], "A1:3 A1:5");
    score.accompany(player(shaker, 0.06, 0.5), 8, &chords[8..31], "-:2 A5:2 - G5 A5 G5");
    score.accompany(player(marimba, 0.1, 0.55), 16, &bridge, "- @5:2 @4:2 @5:2 @4");
    score.melody(player(celesta, 0.17, 0.4), 0, drips);
    score.melody(player(flute, 0.22, 0.1), 8, tune);
    score.melody(player(flute, 0.2, 0.1), 16, answer);
    score.melody(player(celesta, 0.33, 0.25), 24, tune);
    score.melody(player(flute, 0.12, -0.2), 24, descant);
    score.finish(3.2, 0.28, -21.0)
}

/// Drums and a marimba in D minor, leaning on the flat second.
pub fn ember() -> [Wave; 2] {
    let (d_minor, e_flat, b_flat) = ("D2 D3 A3 D4 F4 A4", "Eb2 Eb3 Bb3 Eb4 G4 Bb4", "Bb1 Bb2 F3 Bb3 D4 F4");
    let (g_minor, a, c) = ("G1 G2 G3 Bb3 D4 G4", "A1 A2 A3 C#4 E4 A4", "C2 C3 G3 C4 E4 G4");
    let verse = [d_minor, d_minor, e_flat, d_minor, b_flat, g_minor, a, a];
    let bridge = [g_minor, d_minor, b_flat, c, g_minor, e_flat, a, a];
    let chords = [verse, verse, bridge, verse].concat();
    let sparks = "-:8 | -:3 A5:3 D6:2 | Bb5:8 | -:3 A5:3 F5:2 | -:8 | -:3 G5:3 Bb5:2 | A5:8 | -:3 E5:3 C#5:2";
    let tune = "D4:2 A4:4 G4 F4 | A4:3 F4 D4:4 | G4:3 Bb4:3 G4:2 | A4:6 -:2 | \
                Bb4:2 D5:4 C5 Bb4 | Bb4:3 A4 G4:4 | A4:3 G4 E4:2 C#4:2 | E4:6 -:2";
    let answer = "D5:3 G5:3 F5:2 | F5:3 E5 D5:4 | D5:3 F5:3 Bb5:2 | G5:6 E5:2 | \
                  D5:3 G5:3 Bb5:2 | Bb5:3 G5:3 Eb5:2 | E5:3 A5:3 E5:2 | C#5:6 -:2";

    let mut score = Score::new(116.0, 8, chords.len());
    sustain(&mut score, &chords, 8, 0.034);
    score.accompany(player(marimba, 0.24, -0.35), 0, &chords, "@3 @2 @2 @4 @2 @2 @5 @4");
    score.accompany(player(bass, 0.28, 0.0), 0, &chords, "@0:3 @0:3 @1:2");
    score.accompany(player(drum, 0.28, 0.0), 0, &chords, "A1:3 A1:3 D2:2");
    score.accompany(player(drum, 0.12, 0.45), 8, &chords[8..], "-:2 A2:2 D3 A2:2 D3");
    score.accompany(player(shaker, 0.055, -0.55), 8, &chords[8..], "A5 F5 A5 F5 A5 F5 A5 F5");
    score.melody(player(celesta, 0.16, 0.45), 0, sparks);
    score.melody(player(reed, 0.3, 0.15), 8, tune);
    score.melody(player(flute, 0.21, 0.15), 16, answer);
    score.melody(player(reed, 0.28, 0.15), 24, tune);
    score.melody(player(celesta, 0.14, 0.45), 24, sparks);
    score.finish(2.4, 0.2, -21.0)
}
