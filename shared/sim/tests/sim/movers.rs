//! Movers: their paths, and how they carry, push and crush.

use ledge_sim::{MonsterState, Outcome::*, Vector};

use crate::fixture::*;

/// Open air, with the start in (5, 9).
fn sky() -> String {
    let air = ".".repeat(24) + " ";
    format!("{}.....S {}", air.repeat(9), air.repeat(14))
}

fn mover(fields: &str) -> String {
    format!(r#""v": Mover({fields}),"#)
}

fn corners(run: &Run) -> Vec<[f32; 2]> {
    run.trace.iter().map(|world| world.mover(0).expect("a mover").bounds.min.to_f32()).collect()
}

#[test]
fn a_mover_turns_exactly_at_its_ends() {
    let path = corners(&Run::new(".", &mover("at: (0, 0), path: [(6, 0)]")).play("240"));
    assert_eq!([path[59], path[119], path[179], path[239]], [[3.0, 0.0], [6.0, 0.0], [3.0, 0.0], [0.0, 0.0]]);
    let odd = corners(&Run::new(".", &mover("at: (0, 0), path: [(5, 3)], speed: 7.3")).play("400"));
    assert_eq!(odd.iter().filter(|corner| **corner == [5.0, 3.0]).count(), 4);
    assert!(odd.iter().all(|[x, _]| (0.0..=5.0).contains(x)));
}

#[test]
fn a_mover_loops_pauses_and_starts_at_a_phase() {
    let at = |fields: &str, tick: usize| corners(&Run::new(".", &mover(fields)).play("400"))[tick - 1];
    assert_eq!(at("at: (0, 0), path: [(3, 0), (3, 4)], looping: true", 190), [1.5, 2.0]);
    assert_eq!(at("at: (0, 0), path: [(3, 0), (3, 4)]", 190), [3.0, 1.5]);
    let pausing = "at: (0, 0), path: [(3, 0)], pause: 1";
    assert_eq!([60, 120, 150, 180, 240, 270].map(|tick| at(pausing, tick)[0]), [3.0, 3.0, 1.5, 0.0, 0.0, 1.5]);
    assert_eq!(at("at: (0, 0), path: [(6, 0)], phase: 0.5", 20), [5.0, 0.0]);
}

#[test]
fn riders_neither_slide_nor_bounce_in_any_direction() {
    for end in ["(14, 10)", "(4, 2)", "(4, 20)", "(13, 3)", "(0, 17)"] {
        for (speed, one_way) in [(3, false), (60, false), (3, true), (60, true)] {
            let lift = mover(&format!("at: (4, 10), path: [{end}], speed: {speed}, one_way: {one_way}"));
            for world in check(&sky(), &lift, "450", Playing).trace {
                let body = world.player().unwrap().body;
                assert_eq!((body.feet - world.mover(0).unwrap().bounds.min).to_f32(), [1.5, 0.0], "{lift}");
                assert!(body.grounded && world.events().is_empty(), "{lift}");
            }
        }
    }
}

#[test]
fn a_jump_keeps_the_sideways_and_upward_speed_but_not_the_downward() {
    let jump_from = |end: &str| Run::new(&sky(), &mover(&format!("at: (4, 10), path: [{end}]"))).play("10 60J");
    let ferry = jump_from("(20, 10)");
    assert_near(ferry.feet().0 - f64::from(corners(&ferry)[69][0]), 1.5, 1e-5);
    assert!(jump_from("(4, 0)").peak().0 < 9.45 - 3.3 - 0.8);
    assert_near(jump_from("(4, 20)").peak().0, 10.55 - 3.3, 1e-5);
}

#[test]
fn a_mover_pushes_and_crushes_against_a_solid() {
    let ram = mover("at: (0, 0), size: (1, 1), path: [(5, 0)]");
    assert_near(check("..S..... ########", &ram, "100", Playing).feet().0, 6.3, 1e-6);
    check("..S...#. ########", &ram, "100", Dead);
    check("# . . S .", &mover("at: (0, 4), size: (1, 1), path: [(0, 1)]"), "100", Dead);
}

#[test]
fn nothing_is_pushed_through_a_floor() {
    for floor in ["###", "==="] {
        for speed in [1, 60] {
            let press = mover(&format!("at: (0, 0), path: [(0, 4)], speed: {speed}"));
            assert_eq!(check(&format!("... ... .S. {floor} ... ... ###"), &press, "200", Dead).feet(), (1.5, 3.0));
        }
    }
}

#[test]
fn ducking_escapes_a_press_that_a_standing_body_does_not() {
    let run = |inputs| {
        Run::tuned(". . . S #", &mover("at: (0, 0), path: [(0, 2)]"), "player: (body: (0.6, 1.5))").play(inputs)
    };
    assert_eq!((run("60D").world.outcome(), run("60").world.outcome()), (Playing, Dead));
}

#[test]
fn a_body_that_a_press_only_grazes_slides_out() {
    let grazed = |x| {
        let mut run = Run::new("..... ..... S.... #####", &mover("at: (2, 0), path: [(2, 2)]"));
        run.world.place_player(Vector::from_f64(x, 3.0));
        run.play("45")
    };
    assert_near(grazed(1.9).feet().0, 1.7, 1e-6);
    assert_eq!((grazed(1.9).world.outcome(), grazed(2.0).world.outcome()), (Playing, Dead));
}

#[test]
fn a_rider_walks_on_and_off_a_mover_that_is_level_with_the_floor() {
    let run = check("S........E ###...####", &mover("at: (3, 1), path: [(4, 1)], speed: 0.2"), "70R", Won);
    assert!(run.path().iter().all(|(_, y)| *y == 1.0));
}

#[test]
fn pushing_comes_before_carrying() {
    let ferry = mover("at: (2, 10), size: (8, 1), path: [(14, 10)]");
    let run = check(
        &sky(),
        &format!(r#"{ferry} "w": Mover(at: (7, 9), size: (1, 1), path: [(0, 9)], speed: 1)"#),
        "50",
        Playing,
    );
    assert_near(run.feet().0, 7.0 - 50.0 / 60.0 - 0.3, 1e-6);
}

#[test]
fn movers_that_travel_together_do_not_crush() {
    let cage =
        r#""a": Mover(at: (4, 10), path: [(9, 2)], speed: 40), "b": Mover(at: (4, 8), path: [(9, 0)], speed: 40)"#;
    check(&sky(), cage, "100", Playing);
}

#[test]
fn a_wall_scrapes_a_rider_off_without_harm() {
    let run =
        check("...... S..#.. ...... ...... ######", &mover("at: (0, 2), size: (2, 1), path: [(4, 2)]"), "100", Playing);
    assert_near(run.feet().0, 2.7, 0.8);
    assert_eq!(run.feet().1, 4.0);
}

#[test]
fn a_one_way_mover_only_carries() {
    let lift = |path: &str| mover(&format!("{path}, one_way: true"));
    assert_eq!(check(". . S #", &lift("at: (0, 0), path: [(0, 2)]"), "40", Playing).feet().1, 3.0);
    check("# . S . . #", &lift("at: (0, 3), path: [(0, 0)]"), "100", Playing);
    let picked_up = check(". . . S = . .", &lift("at: (0, 6), path: [(0, 1)]"), "100", Playing);
    assert_eq!(picked_up.feet().1, 1.0);
    let dropped = check(&sky(), &lift("at: (4, 10), path: [(4, 22)], speed: 9"), "5 20DJ", Playing);
    assert!(dropped.feet().1 > f64::from(corners(&dropped)[24][1]) + 1.0);
}

#[test]
fn monsters_ride_and_are_crushed() {
    let ferry = mover("at: (4, 10), size: (4, 1), path: [(14, 4)]") + &monster("mouster", (5, 9), "");
    let run = Run::new(&sky().replace('S', "."), &ferry).play("900");
    assert!(run.trace.iter().all(|world| the_monster(world).body.feet.y == world.mover(0).unwrap().bounds.min.y));
    assert_eq!(run.states(), ["patrol"]);

    let press = mover("at: (0, 0), path: [(0, 2)]") + &monster("hellcat", (1, 2), "behaviour: Guard");
    assert_eq!(Run::new("... ... ... ###", &press).play("40").monster().state, MonsterState::Dead);
}
