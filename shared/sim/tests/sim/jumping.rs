//! The player's body, run and jump, and their forgiveness.

use std::collections::HashSet;

use ledge_format::Buttons;
use ledge_sim::{Motion, Outcome::*};

use crate::fixture::*;

#[test]
fn the_body_stands_from_the_first_tick() {
    let run = Run::new(&hall(8, 3), "").play("1");
    assert_eq!(run.feet(), (3.5, 8.0));
    assert!(run.player().body.grounded);
    assert_eq!(run.player().body.bounds.size().to_f32(), [0.6, 0.9]);
    assert!(run.world.events().is_empty());
}

#[test]
fn the_body_passes_one_tile_openings() {
    check(".###. S...E #####", "", "60R", Won);
    check("S.... ##.## ##.## ##E## #####", "", "15R 60", Won);
}

#[test]
fn a_run_reaches_nine_tiles_a_second_in_a_tenth_of_a_second() {
    let path = Run::new(&hall(20, 1), "").play("66R").path();
    assert!(path[4].0 - path[3].0 < 0.14);
    assert_near(path[5].0 - path[4].0, 0.15, 1e-6);
    assert_near(path[65].0 - path[5].0, 9.0, 1e-6);
}

#[test]
fn a_held_jump_starts_at_once_and_rises_by_the_tuning() {
    let run = Run::new(&hall(8, 3), "").play("120J");
    assert_near(run.peak().0, 8.0 - 3.3, 1e-5);
    assert_eq!(run.peak().1, 22);
    assert!(run.path()[0].1 < 8.0);
    assert_eq!(run.jumps(), [1], "holding the button never jumps again");
}

#[test]
fn a_jump_hangs_at_its_top_and_falls_half_again_as_hard() {
    let path = Run::new(&hall(8, 3), "").play("60J").path();
    let pull = |tick: usize| path[tick + 1].1 - 2.0 * path[tick].1 + path[tick - 1].1;
    assert_near(pull(20) / pull(5), 0.5, 1e-3);
    assert_near(pull(34) / pull(5), 1.5, 1e-3);
}

#[test]
fn a_tap_gives_about_one_tile() {
    for (inputs, height) in [("1J 40", 0.9), ("2J 40", 1.1), ("10J 40", 2.55)] {
        assert_near(8.0 - Run::new(&hall(8, 3), "").play(inputs).peak().0, height, 0.1);
    }
}

/// Every state on the ground that any run, hop or late jump reaches, merging those within 1/16 tile of each other.
fn landings(drawing: &str) -> Vec<(f64, f64)> {
    let world = Run::new(drawing, "").world;
    let steering = [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT];
    let (mut open, mut seen) = (vec![(world.player_motion().expect("a player"), 0)], HashSet::new());
    let mut landings = Vec::new();
    while let Some((motion, fall_ticks)) = open.pop() {
        for buttons in steering.into_iter().flat_map(|buttons| [buttons, buttons | Buttons::JUMP]) {
            let mut next: Motion = motion;
            let survives = world.step_alone(&mut next, buttons);
            let body = next.body();
            let fall_ticks = if body.grounded { 0 } else { 8.min(fall_ticks + 1) };
            let coarse = [body.feet.x * 16, body.feet.y * 16, body.velocity.x * 32, body.velocity.y * 64]
                .map(|part| part.floor());
            if survives && seen.insert((coarse, buttons.contains(Buttons::JUMP), fall_ticks)) {
                landings.extend(body.grounded.then_some((body.feet.x.to_f64(), body.feet.y.to_f64())));
                open.push((next, fall_ticks));
            }
        }
    }
    landings
}

#[test]
fn no_input_climbs_a_ledge_of_four() {
    let climbs =
        |height: usize| landings(&format!("{} S.# ###", "..# ".repeat(height - 1))).iter().any(|(_, y)| *y == 0.0);
    assert!(climbs(3));
    assert!(!climbs(4));
    check("..E ..# ..# S.# ###", "", "40RJ", Won);
}

#[test]
fn no_input_clears_a_gap_of_nine() {
    let gap = |width: usize| format!("S.{0}E ##{0}#", ".".repeat(width));
    let clears = |width| landings(&gap(width)).iter().any(|(x, _)| *x > 5.0);
    assert!(clears(6));
    assert!(!clears(9));
    // Six needs no late jump: any of the last few ticks on the ground will do.
    for run_up in 10..=14 {
        check(&gap(6), "", &format!("{run_up}R 60RJ"), Won);
    }
}

#[test]
fn a_jump_works_for_six_ticks_after_an_edge() {
    let drawing = "S..... #..... ...... ...... ...... ######";
    let leaves = Run::new(drawing, "")
        .play("20R")
        .trace
        .iter()
        .take_while(|world| world.player().unwrap().body.grounded)
        .count()
        + 1;
    let jumps = |wait: usize| Run::new(drawing, "").play(&format!("{}R 1RJ", leaves + wait - 1)).jumps().len();
    assert_eq!((jumps(6), jumps(7)), (1, 0));
}

#[test]
fn a_jump_works_when_pressed_six_ticks_before_landing() {
    let drawing = "S . . . . #";
    let lands = Run::new(drawing, "").play("60").path().iter().position(|(_, y)| *y == 5.0).unwrap() as u64 + 1;
    let jumps = |early: u64| Run::new(drawing, "").play(&format!("{} 30J", lands - early - 1)).jumps();
    assert_eq!((jumps(6), jumps(7)), (vec![lands + 1], vec![]));
}

#[test]
fn a_head_slides_round_a_corner_but_never_teleports() {
    let jump_from = |x: f64| {
        let mut run = Run::new("..... ..... ..... ..#.. ..... S.... #####", "");
        run.world.place_player(ledge_sim::Vector::from_f64(x, 6.0));
        let run = run.play("30J");
        (run.peak().0, run.feet().0 - x)
    };
    for (x, slide) in [(1.9, -0.2), (3.1, 0.2)] {
        assert_near(jump_from(x).0, 2.7, 1e-5);
        assert_near(jump_from(x).1, slide, 1e-6);
    }
    assert_near(jump_from(2.0).0, 4.9, 1e-6);
    assert_near(jump_from(2.0).1, 0.0, 1e-6);
}

#[test]
fn ducking_halves_the_body_and_lasts_until_there_is_headroom() {
    let tunnel = Run::tuned("..###... S....... ########", "", "player: (body: (0.6, 1.6))").play("50RD");
    let height = |run: &Run| run.player().body.bounds.size().y.to_f32();
    assert_eq!((height(&tunnel), tunnel.feet().1), (0.8, 2.0));
    let tunnel = tunnel.play("10");
    assert!(tunnel.player().ducking);
    assert_eq!(height(&tunnel.play("70R")), 1.6);
}
