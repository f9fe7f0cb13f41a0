//! The voices of the music, which the jingles borrow. Each plays one note of a pitch and a length.

use std::f32::consts::TAU;

use super::wave::{HOLLOW, PURE, REEDY, ROUND, Wave, glide, noise, struck, tone};

pub type Instrument = fn(hz: f32, seconds: f32) -> Wave;

pub fn celesta(hz: f32, _: f32) -> Wave {
    struck(hz, &[(1.0, 1.0, 0.55), (2.0, 0.22, 0.3), (4.01, 0.14, 0.1), (6.9, 0.04, 0.03)])
}

/// Short and glassy, with a slow beat between two close partials.
pub fn chime(hz: f32, _: f32) -> Wave {
    struck(hz, &[(1.0, 1.0, 0.15), (1.004, 0.4, 0.19), (2.76, 0.22, 0.06), (5.4, 0.07, 0.025)])
}

pub fn harp(hz: f32, _: f32) -> Wave {
    struck(hz, &[(1.0, 1.0, 0.5), (2.0, 0.45, 0.28), (3.0, 0.2, 0.16), (4.0, 0.1, 0.1), (5.0, 0.05, 0.06)])
}

pub fn marimba(hz: f32, _: f32) -> Wave {
    struck(hz, &[(1.0, 1.0, 0.17), (3.98, 0.32, 0.045), (9.9, 0.06, 0.012)])
}

/// A pitch whose vibrato sets in after the note has spoken.
fn sung(hz: f32, seconds: f32) -> impl Fn(f32) -> f32 {
    move |progress| {
        let time = progress * seconds;
        hz * (1.0 + 0.005 * (time * 2.0 - 0.4).clamp(0.0, 1.0) * (time * 5.2 * TAU).sin())
    }
}

pub fn flute(hz: f32, seconds: f32) -> Wave {
    let length = seconds + 0.12;
    let breath = noise(length).band_pass(|_| hz * 2.0, 3.0).hit(0.01, 0.15).gain(0.12);
    (tone(length, ROUND, sung(hz, length)) + breath).shaped(|time| 0.7 + 0.3 * (-time * 2.0).exp()).fade(0.05, 0.2)
}

pub fn reed(hz: f32, seconds: f32) -> Wave {
    let length = seconds + 0.08;
    let body = tone(length, HOLLOW, sung(hz, length)) + tone(length, REEDY, sung(hz, length)).gain(0.3);
    body.low_pass(|_| 1900.0).gain(0.7).fade(0.04, 0.15)
}

pub fn strings(hz: f32, seconds: f32) -> Wave {
    let length = seconds + 1.0;
    let section = [0.996, 1.0005, 1.0045].map(|detune| tone(length, REEDY, |_| hz * detune));
    section
        .into_iter()
        .fold(Wave::default(), |sum, one| sum + one)
        .low_pass(glide([600.0, 1300.0, 700.0]))
        .fade(0.9, 1.3)
}

pub fn bass(hz: f32, seconds: f32) -> Wave {
    tone(seconds + 0.06, &[1.0, 0.5, 0.2, 0.08], |_| hz).shaped(|time| (-time * 1.1).exp()).fade(0.012, 0.1)
}

pub fn drum(hz: f32, _: f32) -> Wave {
    let skin = tone(0.5, PURE, |progress| hz * (1.0 + 0.9 * (-progress * 22.0).exp())).hit(0.002, 0.1);
    skin + noise(0.06).low_pass(|_| 1400.0).hit(0.001, 0.015).gain(0.6)
}

pub fn shaker(hz: f32, _: f32) -> Wave {
    noise(0.12).band_pass(|_| hz * 8.0, 1.5).hit(0.012, 0.025)
}
