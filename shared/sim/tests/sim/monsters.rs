//! What monsters do when left alone, and what `check` says of them.

use ledge_sim::MonsterState;

use crate::fixture::*;

#[test]
fn a_monster_starts_centred_and_clear_of_walls() {
    let start = |x| Run::new("#.....# #######", &monster("mouster", (x, 0), "")).monster().body.feet.to_f32();
    assert_eq!([start(1), start(3), start(5)], [[1.7, 1.0], [3.5, 1.0], [5.3, 1.0]]);
}

#[test]
fn a_patrol_walks_at_two_and_a_half_tiles_a_second() {
    let path = Run::new("........ ########", &monster("hellcat", (1, 0), "facing: Right")).play("60").monster_path();
    assert_near(path[59].0, 4.0, 1e-6);
}

#[test]
fn a_patrol_turns_at_everything_in_its_way() {
    for (drawing, entities, fields, edge) in [
        ("......#. ########", "", "", 6.0),
        ("........ ######..", "", "", 6.0),
        ("........ ======..", "", "", 6.0),
        ("......^. ########", "", "", 6.0),
        ("........ ######^#", "", "", 6.0),
        ("........ ########", r#""s": Spring(at: (6, 0))"#, "", 6.1),
        ("........ ########", r#""d": Door(at: (6, 0), height: 1)"#, "", 6.0),
        ("........ ########", r#""v": Mover(at: (6, 0))"#, "", 6.0),
        ("........ ########", "", "range: (0, 4)", 5.375),
    ] {
        let run = Run::new(drawing, &(monster("hellcat", (2, 0), fields) + entities)).play("600");
        let (left, right) = x_span(&run.monster_path());
        assert_near(left, 0.375, 1e-3);
        assert_near(right + 0.375, edge, 0.02);
        assert_eq!((run.states(), run.monster().life), (vec!["patrol"], 2), "{drawing} {entities}");
        if !entities.contains("Mover") {
            assert_near(run.world.patrol_span(0).unwrap().max.x.to_f64(), right + 0.375, 1e-3);
        }
    }
}

fn warnings(drawing: &str, entities: &str) -> Vec<String> {
    ledge_sim::check(&level(drawing, entities), &game("")).into_iter().map(|problem| problem.message).collect()
}

#[test]
fn a_patrol_with_no_room_stands_and_check_warns() {
    let (perch, mouster) = ("..... ..#..", monster("mouster", (2, 0), ""));
    let run = Run::new(perch, &mouster).play("100");
    assert_eq!((run.states(), x_span(&run.monster_path())), (vec!["idle"], (2.5, 2.5)));
    assert!(warnings(perch, &mouster)[0].starts_with("Monster \"m\" at (2, 0) has no room to patrol"));
    assert_eq!(warnings("..... ..##.", &mouster), [""; 0]);
    assert_eq!(warnings(perch, &monster("mouster", (2, 0), "behaviour: Guard")), [""; 0]);
}

#[test]
fn check_warns_of_a_body_that_does_not_fit() {
    let found = warnings("..... ##.## #####", &monster("mouster", (2, 1), ""));
    assert_eq!(
        found,
        ["Monster \"m\" at (2, 1) has no room for a body of 1.40 by 0.95 tiles, which starts at (2, 0) instead"]
    );
    assert_eq!(warnings("S.. ###", r#""d": Door(at: (0, 0), height: 1)"#).len(), 1);
}

#[test]
fn a_guard_stands() {
    let run = Run::new("..... #####", &monster("mouster", (2, 0), "behaviour: Guard")).play("200");
    assert_eq!((run.states(), x_span(&run.monster_path())), (vec!["guard"], (2.5, 2.5)));
}

/// Three minutes of each built-in kind wandering from `at`.
fn wanders(drawing: &str, at: (i32, i32), entities: &str) -> [Run; 2] {
    ["mouster", "hellcat"]
        .map(|kind| Run::new(drawing, &(monster(kind, at, "behaviour: Wander") + entities)).play("10800"))
}

fn stood_at(run: &Run, y: f64) -> bool {
    run.trace.iter().map(the_monster).any(|monster| monster.body.grounded && monster.body.feet.y.to_f64() == y)
}

#[test]
fn a_wanderer_changes_its_mind_every_few_seconds() {
    let [run, _] = wanders(&format!("{} {}", ".".repeat(600), "#".repeat(600)), (300, 0), "");
    let speeds: Vec<_> = run.trace.iter().map(|world| the_monster(world).body.velocity.x).collect();
    assert!(speeds.chunk_by(|a, b| a == b).rev().skip(1).all(|spell| (90..=162).contains(&spell.len())));
    assert!(["wander", "idle", "patrol"].iter().all(|state| run.states().contains(state)));
}

#[test]
fn a_wanderer_jumps_up_three_and_drops_five() {
    let step = |height: usize| format!("........ {} ########", "....#### ".repeat(height));
    for (height, from_top, crosses) in [(3, false, true), (4, false, false), (5, true, true), (6, true, false)] {
        let (at, other_floor) = if from_top { ((6, 0), height + 1) } else { ((1, height as i32), 1) };
        for run in wanders(&step(height), at, "") {
            assert_eq!(stood_at(&run, other_floor as f64), crosses, "{} at a step of {height}", run.monster().kind);
        }
    }
}

#[test]
fn a_wanderer_leaps_spikes_and_turns_back_from_pits() {
    for (drawing, crosses) in
        [("....^^.... ##########", true), (".......... ####^^####", true), (".......... ####..####", false)]
    {
        for run in wanders(drawing, (1, 0), "") {
            assert_eq!(x_span(&run.monster_path()).1 > 6.0, crosses, "{drawing}");
            assert_eq!(run.monster().life, run.monster().full_life);
        }
    }
}

#[test]
fn a_wanderer_takes_a_spring_to_a_high_floor() {
    for run in wanders(&format!("......... {} #########", "......### ".repeat(6)), (1, 6), r#""s": Spring(at: (4, 6))"#)
    {
        assert!(stood_at(&run, 1.0), "{}", run.monster().kind);
    }
}

#[test]
fn springs_launch_monsters_and_spikes_hurt_them() {
    let sprung =
        Run::new("..... ..... #####", &(monster("hellcat", (2, 0), "") + r#""s": Spring(at: (2, 1), height: 4)"#));
    let highest = sprung.play("60").monster_path().into_iter().map(|(_, y)| y).fold(f64::MAX, f64::min);
    assert_near(highest, 2.0 - 4.3, 1e-5);

    let escapes = Run::new("....... ###^###", &monster("hellcat", (3, 0), "")).play("400");
    assert_eq!((escapes.monster().life, escapes.monster().state), (1, MonsterState::Patrol));
    assert_eq!(Run::new(". ^", &monster("hellcat", (0, 0), "")).play("200").monster().state, MonsterState::Dead);
}

#[test]
fn placing_one_monster_changes_no_other_walk() {
    let walk = |others: &str| {
        Run::new("............ ############", &(monster("hellcat", (5, 0), "behaviour: Wander") + others))
            .play("900")
            .monster_path()
    };
    assert_eq!(walk(""), walk(r#""a": Monster(kind: "mouster", at: (5, 0), behaviour: Wander)"#));
}
