//! The sounds of the optional moves, of machines and of ground that gives way.

use super::{
    instruments::{celesta, chime, marimba},
    noises::{in_cave, knock, puff, run_of, thud, whoosh},
    wave::{HOLLOW, PURE, REEDY, ROUND, Wave, glide, noise, tone},
};

/// Stones that fall one after another, `gap` seconds apart.
fn rubble(pitches: &[f32], gap: f32) -> Wave {
    let stone = |(index, hz): (usize, &f32)| knock(*hz).gain(0.85f32.powi(index as i32)).delayed(index as f32 * gap);
    pitches.iter().enumerate().map(stone).fold(Wave::default(), |sum, stone| sum + stone)
}

pub fn all() -> Vec<(&'static str, Wave)> {
    let air_jump = tone(0.17, ROUND, glide([420.0, 700.0, 930.0])).flutter(30.0, 0.3).hit(0.004, 0.07)
        + whoosh(0.18, [1400.0, 4200.0]).gain(0.7);
    let wall_jump = knock(310.0).gain(0.6) + tone(0.14, ROUND, glide([300.0, 520.0, 660.0])).hit(0.004, 0.055);
    let slide = noise(0.2).band_pass(glide([2100.0, 1700.0]), 1.4).flutter(41.0, 0.4).fade(0.05, 0.08);
    let dash = noise(0.24).band_pass(glide([900.0, 4600.0, 1300.0]), 1.8).fade(0.02, 0.19)
        + tone(0.14, PURE, glide([520.0, 180.0])).hit(0.003, 0.05).gain(0.3);
    let stomp = thud(130.0, 0.14) + tone(0.16, HOLLOW, glide([520.0, 210.0, 620.0])).hit(0.003, 0.07).gain(0.7);
    let lever = |notes| {
        knock(1100.0).gain(0.6) + knock(520.0).delayed(0.045) + run_of(marimba, notes, 0.06).gain(0.5).delayed(0.05)
    };
    let plate = |from, to| knock(from).gain(0.6) + thud(to, 0.12).delayed(0.04);
    let grind = noise(0.3).low_pass(glide([300.0, 620.0])).flutter(27.0, 0.6).fade(0.04, 0.06).gain(4.0);
    let shut = grind + thud(72.0, 0.3).gain(1.5).delayed(0.26) + knock(540.0).delayed(0.27);
    let spawn = tone(0.36, REEDY, glide([90.0, 130.0, 340.0])).flutter(19.0, 0.7).low_pass(|_| 1500.0).fade(0.1, 0.1)
        + puff(0.2).delayed(0.24);
    let shot = tone(0.18, HOLLOW, glide([880.0, 380.0, 240.0])).hit(0.002, 0.05) + puff(0.1).gain(0.8);
    let crack = noise(0.3).low_pass(glide([900.0, 500.0])).flutter(31.0, 0.9).fade(0.02, 0.15).gain(2.0);
    let smash = noise(0.25).low_pass(glide([6000.0, 600.0])).hit(0.001, 0.05).gain(2.0) + thud(95.0, 0.2);

    vec![
        ("air-jump", air_jump.mastered(-13.0)),
        ("wall-jump", wall_jump.mastered(-13.0)),
        ("wall-slide", slide.mastered(-21.0)),
        ("dash", in_cave(dash, 0.12).mastered(-11.0)),
        ("stomp", in_cave(stomp, 0.12).mastered(-8.0)),
        ("switch-on", in_cave(lever("A4 E5"), 0.2).mastered(-10.0)),
        ("switch-off", in_cave(lever("E5 A4"), 0.2).mastered(-11.0)),
        ("plate-on", in_cave(plate(640.0, 120.0), 0.15).mastered(-12.0)),
        ("plate-off", in_cave(plate(420.0, 190.0), 0.15).mastered(-16.0)),
        ("signal", in_cave(run_of(celesta, "A5 E6", 0.07), 0.2).mastered(-12.0)),
        ("door-shut", in_cave(shut, 0.25).mastered(-8.0)),
        (
            "light-on",
            in_cave(whoosh(0.25, [400.0, 2200.0]) + run_of(chime, "E6", 0.0).gain(0.2).delayed(0.1), 0.25)
                .mastered(-16.0),
        ),
        ("light-off", in_cave(puff(0.25), 0.2).mastered(-18.0)),
        ("spawn", in_cave(spawn, 0.25).mastered(-12.0)),
        ("shot", in_cave(shot, 0.18).mastered(-12.0)),
        ("shot-end", in_cave(puff(0.12) + knock(700.0).gain(0.4), 0.15).mastered(-17.0)),
        ("heal", in_cave(run_of(celesta, "C5 E5 G5 C6", 0.06), 0.3).mastered(-10.0)),
        ("crack", (crack + rubble(&[820.0, 610.0, 930.0], 0.08).gain(0.5)).mastered(-17.0)),
        ("crumble", in_cave(rubble(&[330.0, 450.0, 280.0, 520.0, 370.0], 0.05) + puff(0.3), 0.2).mastered(-13.0)),
        ("break", in_cave(smash + rubble(&[760.0, 520.0, 980.0, 640.0], 0.045).delayed(0.04), 0.25).mastered(-8.0)),
        ("regrow", whoosh(0.2, [350.0, 1100.0]).mastered(-21.0)),
        (
            "doorway",
            in_cave(whoosh(0.45, [300.0, 1600.0, 500.0]) + run_of(celesta, "E5 A5", 0.1).gain(0.25), 0.3)
                .mastered(-11.0),
        ),
    ]
}
