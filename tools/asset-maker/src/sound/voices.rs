//! The calls of each monster kind: a throat tone through the resonances of a mouth.

use super::{
    instruments::chime,
    noises::{blast, in_cave, run_of, thud, whoosh},
    wave::{HOLLOW, PURE, REEDY, Wave, glide, noise, struck, tone},
};

/// A call that follows `pitch` while the mouth's resonance follows `vowel`.
fn call<const P: usize, const V: usize>(seconds: f32, pitch: [f32; P], vowel: [f32; V]) -> Wave {
    let throat = tone(seconds, REEDY, glide(pitch)) + noise(seconds).gain(0.12);
    let upper = throat.clone().band_pass(|at| glide(vowel)(at) * 2.4, 4.0).gain(0.5);
    (throat.band_pass(glide(vowel), 3.0) + upper).gain(0.5).fade(0.015, seconds * 0.4)
}

fn hiss(seconds: f32) -> Wave {
    noise(seconds).band_pass(glide([2600.0, 4800.0]), 2.0).fade(seconds * 0.7, seconds * 0.2)
}

fn bubble(hz: f32) -> Wave {
    tone(0.12, PURE, glide([hz, hz * 2.1])).hit(0.006, 0.04)
}

/// Notice, wind-up, attack, hurt and die, for each voice. `monster` serves kinds without their own.
fn voices() -> [(&'static str, [Wave; 5]); 4] {
    let snap = struck(1250.0, &[(1.0, 1.0, 0.012), (1.7, 0.8, 0.009), (3.1, 0.5, 0.005)]);
    let mouster = [
        call(0.09, [150.0, 210.0], [500.0, 800.0]) + call(0.16, [170.0, 300.0], [600.0, 1100.0]).delayed(0.11),
        call(0.32, [70.0, 88.0, 135.0], [320.0, 820.0]).flutter(31.0, 0.8).driven(2.0),
        whoosh(0.09, [700.0, 2200.0]).gain(0.6) + (snap + thud(130.0, 0.14)).delayed(0.04),
        call(0.26, [620.0, 980.0, 520.0], [1300.0, 1900.0, 1100.0]).flutter(42.0, 0.4) + thud(120.0, 0.14),
        blast(0.75) + call(0.45, [700.0, 420.0, 130.0], [1500.0, 450.0]).gain(0.6),
    ];
    let hellcat = [
        call(0.3, [480.0, 720.0, 820.0, 690.0], [700.0, 1700.0, 1100.0]),
        hiss(0.6).gain(0.7) + call(0.6, [190.0, 240.0, 430.0], [500.0, 1300.0]).flutter(27.0, 0.7).fade(0.3, 0.05),
        whoosh(0.16, [1200.0, 5200.0, 1500.0])
            + whoosh(0.24, [3600.0, 500.0]).delayed(0.06)
            + thud(150.0, 0.12).gain(0.4),
        call(0.3, [900.0, 1150.0, 640.0], [2100.0, 1500.0, 900.0]).driven(1.5) + thud(150.0, 0.12).gain(0.8),
        blast(0.65) + call(0.55, [950.0, 820.0, 330.0], [1900.0, 600.0]).gain(0.55),
    ];
    let shellback = [
        bubble(240.0) + bubble(330.0).delayed(0.1),
        run_of(chime, "E5 F5 G#5 B5", 0.08).gain(0.5) + bubble(180.0),
        run_of(chime, "B6 F6", 0.02).gain(0.6) + whoosh(0.12, [2000.0, 5000.0]),
        run_of(chime, "F6 B5", 0.025).gain(0.6) + bubble(200.0) + thud(140.0, 0.12),
        blast(0.6) + run_of(chime, "B6 F6 A6 D6 G#6 C6 E6 A5", 0.035).gain(0.3),
    ];
    let any = [
        tone(0.16, HOLLOW, glide([260.0, 300.0, 480.0])).hit(0.01, 0.1),
        call(0.4, [110.0, 220.0], [400.0, 1000.0]).flutter(24.0, 0.6),
        whoosh(0.18, [800.0, 3200.0, 900.0]) + thud(140.0, 0.1).gain(0.5).delayed(0.04),
        call(0.2, [420.0, 260.0], [1200.0, 600.0]) + thud(130.0, 0.14),
        blast(0.7),
    ];
    [("mouster", mouster), ("hellcat", hellcat), ("shellback", shellback), ("monster", any)]
}

pub fn all() -> Vec<(String, Wave)> {
    const CALLS: [(&str, f32); 5] =
        [("notice", -12.0), ("wind-up", -9.0), ("attack", -8.0), ("hurt", -8.0), ("die", -5.0)];
    let named = |(voice, waves): (&'static str, [Wave; 5])| {
        let finish = move |((call, peak), wave)| (format!("{voice}/{call}"), in_cave(wave, 0.18).mastered(peak));
        CALLS.into_iter().zip(waves).map(finish)
    };
    let puzzled = tone(0.3, HOLLOW, glide([330.0, 250.0, 270.0, 390.0])).fade(0.04, 0.12);
    let puzzled = ("monster/lost-sight".into(), in_cave(puzzled, 0.15).mastered(-21.0));
    voices().into_iter().flat_map(named).chain([puzzled]).collect()
}
