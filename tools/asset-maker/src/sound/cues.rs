//! The sounds of the player, of things and of menus. Each states its peak in decibels.

use std::f32::consts::TAU;

use super::{
    instruments::{celesta, chime, harp, marimba, strings},
    noises::{blast, in_cave, knock, puff, run_of, thud, whoosh},
    score::hz,
    wave::{HOLLOW, PURE, REEDY, ROUND, Wave, glide, noise, tone},
};

pub fn all() -> Vec<(&'static str, Wave)> {
    let jump =
        tone(0.15, ROUND, glide([250.0, 440.0, 590.0])).hit(0.004, 0.06) + whoosh(0.12, [900.0, 2600.0]).gain(0.3);
    let wobble = |progress: f32| 1.0 + 0.16 * (-progress * 3.0).exp() * (progress * 11.0 * TAU).sin();
    let bounce = tone(0.5, ROUND, |at| glide([130.0, 330.0, 440.0, 500.0])(at) * wobble(at)).hit(0.004, 0.17);
    let cast = whoosh(0.26, [700.0, 3800.0, 1500.0])
        + tone(0.26, HOLLOW, glide([1150.0, 620.0, 420.0])).flutter(46.0, 0.5).hit(0.004, 0.08).gain(0.6)
        + chime(hz("E6"), 0.0).gain(0.15);
    let fizzle = noise(0.22).band_pass(glide([4200.0, 1100.0]), 1.6).flutter(58.0, 0.6).hit(0.002, 0.06);
    let hurt = tone(0.24, REEDY, glide([560.0, 330.0, 190.0])).flutter(34.0, 0.5).hit(0.002, 0.09).driven(1.6);
    let die = blast(0.45).gain(0.9) + run_of(chime, "E6 C6 A5 E5 C5 A4", 0.065).gain(0.45).delayed(0.05);
    let respawn = run_of(chime, "A5 E5 A4", 0.03).mastered(0.0).reversed().gain(0.5);
    let respawn = Wave(respawn.0[respawn.0.len() * 2 / 3..].to_vec()).fade(0.1, 0.004);
    let arrival = run_of(chime, "A5 E6", 0.05).gain(0.5).delayed(respawn.seconds() - 0.01);
    let grind = noise(0.6).low_pass(glide([260.0, 520.0, 300.0])).flutter(23.0, 0.6).fade(0.06, 0.2).gain(5.0);
    let door =
        knock(900.0).gain(0.6) + knock(620.0).delayed(0.07) + grind.delayed(0.08) + thud(80.0, 0.25).delayed(0.55);
    let swell = ["C4", "G4", "E5"].map(|note| strings(hz(note), 0.5).gain(0.12));
    let win = run_of(harp, "C4 G4 C5 E5 G5", 0.085) + run_of(celesta, "C6 E6 G6", 0.03).gain(0.6).delayed(0.47);
    let win = swell.into_iter().fold(win, |sum, note| sum + note);
    let decoy = puff(0.2) + knock(330.0).delayed(0.02) + tone(0.14, PURE, glide([380.0, 900.0])).hit(0.004, 0.06);

    vec![
        ("jump", jump.mastered(-13.0)),
        ("land", thud(105.0, 0.13).mastered(-13.0)),
        ("bump", (thud(150.0, 0.09) + knock(240.0).gain(0.4)).mastered(-16.0)),
        ("drop", whoosh(0.16, [1500.0, 500.0]).mastered(-19.0)),
        ("ladder", (knock(470.0) + puff(0.06).gain(0.4)).mastered(-19.0)),
        ("bounce", in_cave(bounce + thud(120.0, 0.1).gain(0.6), 0.12).mastered(-8.0)),
        ("cast", in_cave(cast, 0.2).mastered(-10.0)),
        ("fizzle", in_cave(fizzle + thud(190.0, 0.09).gain(0.4), 0.2).mastered(-13.0)),
        ("hurt", in_cave(hurt + thud(110.0, 0.16), 0.12).mastered(-6.0)),
        ("die", in_cave(die, 0.3).mastered(-5.0)),
        ("respawn", in_cave(respawn + arrival, 0.3).mastered(-11.0)),
        ("crystal", in_cave(run_of(chime, "E6 A6", 0.055), 0.25).mastered(-11.0)),
        ("key", in_cave(run_of(chime, "A5 C6 E6 A6", 0.075) + knock(2400.0).gain(0.5), 0.3).mastered(-8.0)),
        ("door", in_cave(door, 0.25).mastered(-7.0)),
        ("locked", in_cave(knock(420.0) + knock(360.0).delayed(0.09), 0.15).mastered(-12.0)),
        (
            "checkpoint",
            in_cave(run_of(harp, "A4 E5 A5", 0.09) + whoosh(0.4, [300.0, 1400.0]).gain(0.7), 0.3).mastered(-9.0),
        ),
        ("sign", in_cave(run_of(marimba, "E5 A5", 0.06), 0.1).mastered(-19.0)),
        ("win", in_cave(win, 0.35).mastered(-6.0)),
        ("game-over", in_cave(run_of(harp, "E5 C5 B4 A4 A3", 0.24), 0.4).mastered(-8.0).delayed(0.5)),
        ("decoy", in_cave(decoy, 0.15).mastered(-11.0)),
        ("decoy-hit", in_cave(knock(290.0) + puff(0.12).gain(0.7), 0.15).mastered(-10.0)),
        ("decoy-gone", in_cave(puff(0.35) + run_of(marimba, "E4 A3", 0.07).gain(0.5), 0.2).mastered(-12.0)),
        ("menu/move", marimba(hz("A5"), 0.0).hit(0.001, 0.05).mastered(-17.0)),
        ("menu/accept", run_of(chime, "A5 E6", 0.06).mastered(-13.0)),
        ("menu/back", run_of(marimba, "E5 A4", 0.06).mastered(-15.0)),
        ("menu/refuse", (knock(220.0) + knock(208.0).delayed(0.08)).mastered(-14.0)),
    ]
}
