//! What monsters do about the player: sight, chase, attack and search.

use ledge_format::entity::Facing;
use ledge_sim::{AttackPhase, ColliderKind, EventKind, MonsterState, Outcome::*, Vector, Who};

use crate::fixture::*;

fn guard(kind: &str, at: (i32, i32)) -> String {
    monster(kind, at, "behaviour: Guard")
}

fn sees(drawing: &str, at: (i32, i32), entities: &str) -> bool {
    Run::new(drawing, &(guard("hellcat", at) + entities)).play("1").monster().state != MonsterState::Guard
}

#[test]
fn sight_reaches_six_ahead_and_one_and_a_half_behind() {
    assert_eq!([3, 4, 11, 12].map(|start| sees(&hall(20, start), (10, 7), "")), [false, true, true, false]);
    assert!(sees("S.... =.... ..... #####", (4, 2), ""));
    assert!(!sees("S.... =.... ..... ..... #####", (4, 3), ""));
}

#[test]
fn solids_doors_movers_and_cover_block_sight() {
    assert!(sees("S.=H. #####", (4, 0), ""));
    assert!(!sees("S.C.. #####", (4, 0), ""));
    assert!(!sees("S.... #####", (4, 0), r#""d": Door(at: (2, 0), height: 1)"#));
    assert!(!sees("S.... #####", (4, 0), r#""v": Mover(at: (2, 0), size: (1, 1))"#));

    let in_cover = |x: f64| {
        let mut run = Run::new("%.... #####", &guard("hellcat", (4, 0)));
        run.world.place_player(Vector::from_f64(x, 1.0));
        let run = run.play("1");
        (run.player().hidden, run.monster().state)
    };
    assert_eq!([in_cover(0.6), in_cover(0.8)], [(true, MonsterState::Guard), (false, MonsterState::Chase)]);
}

#[test]
fn an_attack_winds_up_harmlessly_before_it_hurts() {
    for (kind, wind_up) in [("mouster", 15), ("hellcat", 30)] {
        let run = Run::new(&hall(12, 2), &guard(kind, (7, 7))).play("110");
        let wound_up = run.ticks_of(|kind| matches!(kind, EventKind::WoundUp { .. }))[0];
        assert_eq!(run.ticks_of(|kind| matches!(kind, EventKind::Hurt { who: Who::Player, .. })), [wound_up + wind_up]);
        assert_eq!((&run.states()[..2], run.player().life), (&["chase", "attack"][..], 0.8));
        assert_eq!(the_monster(&run.trace[wound_up as usize]).attack.unwrap().phase, AttackPhase::WindUp);
    }
}

#[test]
fn the_mouster_bites_in_front_and_the_hellcat_sweeps_both_sides() {
    let attack_box = |kind| {
        let colliders =
            Run::new("...... ######", &guard(kind, (3, 0))).world.colliders(level("......", "").terrain.area());
        let [left, _, right, _] =
            colliders.iter().find(|found| found.kind == ColliderKind::IdleAttack).unwrap().bounds.to_f32();
        (left, right)
    };
    assert_eq!([attack_box("mouster"), attack_box("hellcat")], [(2.2, 3.5), (2.6, 4.4)]);
}

#[test]
fn ducking_halves_a_blow() {
    assert_eq!(Run::new(&hall(8, 2), &guard("mouster", (3, 7))).play("40D").player().life, 0.9);
}

#[test]
fn running_through_a_watchful_monster_gets_the_player_hit_and_jumping_over_does_not() {
    for kind in ["mouster", "hellcat"] {
        for behaviour in ["behaviour: Guard", "behaviour: Patrol"] {
            for column in 5..20 {
                let run = Run::new(&hall(40, 1), &monster(kind, (column, 7), behaviour)).play("150R");
                assert!(run.player().life < 1.0, "{kind} {behaviour} in column {column}");
            }
        }
        let run = Run::new(&hall(40, 1), &guard(kind, (12, 7))).play("55R 40RJ 80R");
        assert_eq!(run.player().life, 1.0);
    }
}

#[test]
fn touch_harms_only_for_a_kind_with_contact_damage() {
    let life_after_passing = |fields: &str| {
        let kinds = format!(r#"monsters: {{"slug": (damage: 0, {fields})}}"#);
        Run::tuned(&hall(20, 1), &guard("slug", (5, 7)), &kinds).play("60R").player().life
    };
    assert_eq!([life_after_passing(""), life_after_passing("contact_damage: 0.25")], [1.0, 0.75]);
}

/// The monster sees the player for a moment, who then vanishes into the far left corner.
fn glimpse(drawing: &str, entities: &str) -> Run {
    let mut run = Run::new(drawing, entities).play("2");
    assert_eq!(run.monster().state, MonsterState::Chase);
    run.world.place_player(Vector::from_f64(0.5, 1.0));
    run.play("900")
}

#[test]
fn a_searcher_jumps_to_where_it_saw_the_target_and_goes_home() {
    let drawing =
        "%#.............. ##.............. ....S........... ..====.......... ................ ################";
    for kind in ["mouster", "hellcat"] {
        let run = glimpse(drawing, &guard(kind, (9, 4)));
        assert!(run.monster_path().iter().any(|(x, y)| (x - 4.5).abs() < 0.6 && *y == 3.0), "{kind}");
        assert_eq!(run.states(), ["chase", "search", "guard"]);
        assert_eq!((run.monster().body.feet.to_f32(), run.monster().body.facing), ([9.5, 5.0], Facing::Left));
    }
}

#[test]
fn a_searcher_drops_and_climbs_back_to_its_range() {
    let drawing = "%#.............. ##.............. ........######## ...S....######## ################";
    let run = glimpse(drawing, &monster("hellcat", (8, 1), "range: (8, 11)"));
    assert!(run.monster_path().contains(&(3.5, 4.0)));
    assert_eq!(run.states(), ["chase", "search", "patrol"]);
    assert!(run.monster_path()[700..].iter().all(|(x, y)| (8.0..12.0).contains(x) && *y == 2.0));
}

#[test]
fn a_searcher_leaps_a_small_pit_and_never_falls_into_a_wide_one() {
    let small = glimpse("%#.......... ##.S........ #####..#####", &guard("hellcat", (8, 1)));
    assert!(small.monster_path().contains(&(3.5, 2.0)));
    assert_eq!(small.monster().state, MonsterState::Guard);

    let far_sighted = Run::tuned(
        "S........... ##........##",
        &guard("hellcat", (11, 0)),
        r#"monsters: {"hellcat": (sight_ahead: 20)}"#,
    );
    let wide = far_sighted.play("600");
    assert_eq!((wide.world.outcome(), wide.states()), (Playing, vec!["chase"]));
    assert!(wide.monster_path().iter().all(|(_, y)| *y == 1.0));
}
