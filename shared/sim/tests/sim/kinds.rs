//! Monsters that fly, stay fixed, shoot or hurt by contact, and spawners.

use ledge_sim::{Cause, EventKind, MonsterState, Vector, Who};

use crate::fixture::*;

fn run(drawing: &str, entities: &str, kind: &str) -> Run {
    Run::tuned(drawing, entities, &format!(r#"lives: 0, monsters: {{"odd": ({kind})}}"#))
}

fn room(width: usize, height: usize) -> String {
    format!("{} {}", (".".repeat(width) + " ").repeat(height), "#".repeat(width))
}

fn shots(run: &Run) -> Vec<u64> {
    run.ticks_of(|kind| matches!(kind, EventKind::Shot { .. }))
}

fn alive(run: &Run) -> Vec<String> {
    run.world.monsters().filter(|monster| monster.life > 0).map(|monster| monster.id.to_string()).collect()
}

#[test]
fn a_flyer_goes_through_its_points_at_its_speed_and_back_or_round() {
    for (looping, visits) in [(false, [1, 2, 1, 0, 1]), (true, [1, 2, 0, 1, 2])] {
        let flyer = monster("odd", (1, 1), &format!("path: [(5, 1), (5, 4)], looping: {looping}"));
        let run = run(&room(8, 6), &flyer, "movement: Fly, walk_speed: 6").play("200");
        let points = [(1.5, 1.5), (5.5, 1.5), (5.5, 4.5)].map(|(x, y)| ledge_sim::Vector::from_f64(x, y));
        let at_point = |world| {
            points.iter().position(|point| {
                (*point - the_monster(world).body.bounds.centre()).to_f32().iter().all(|gap| gap.abs() < 1e-4)
            })
        };
        let mut visited: Vec<_> = run.trace.iter().filter_map(at_point).collect();
        visited.dedup();
        assert_eq!((&visited[..5], run.states()), (&visits[..], vec!["patrol"]));
        assert_near(run.monster_path()[19].0, 3.5, 1e-6);
    }
}

#[test]
fn a_flyer_turns_at_what_bars_its_way_and_check_says_so() {
    for (glyph, path) in [('#', "path: [(7, 1)]"), ('#', ""), ('<', "")] {
        let drawing = format!("........ .....{glyph}.. ........");
        let run = run(&drawing, &monster("odd", (1, 1), path), "movement: Fly").play("600");
        let (least, greatest) = x_span(&run.monster_path());
        assert!(least < 1.6 && (4.5..5.0).contains(&greatest), "{least} to {greatest}");
        assert_eq!((run.states(), run.monster().life), (vec!["patrol"], 2));
    }
    let game = game(r#"monsters: {"odd": (movement: Fly)}"#);
    let problems =
        ledge_sim::check(&level("........ .....#.. ........", &monster("odd", (1, 1), "path: [(7, 1)]")), &game);
    assert!(problems[0].message.contains("cannot fly to (7, 1) on its path, and turns back at (4, 1)"), "{problems:?}");
}

#[test]
fn a_flyer_chases_and_finds_its_way_home_round_a_wall() {
    let drawing = "............ ............ .....#...... .....#...... .....#...... .....#...... ############";
    for size in ["(0.9, 0.9)", "(1.6, 1.4)"] {
        let kind = format!(
            "movement: Fly, attack: Contact, damage: 0, body: {size}, sight_ahead: 12, sight_behind: 12, sight_height: 9"
        );
        let mut run = run(drawing, &monster("odd", (2, 4), "behaviour: Guard"), &kind);
        let post = run.monster().body.feet;
        for (x, y) in [(5.2, 2.0), (5.9, 2.0), (8.5, 6.0)] {
            run.world.place_player(Vector::from_f64(x, y));
            run = run.play("150");
            assert!(run.monster().body.bounds.overlaps(run.player().body.bounds), "{size} at {x}");
        }
        run.world.place_player(Vector::from_f64(11.5, -4000.0));
        let run = run.play("600");
        assert_eq!((run.monster().body.feet, run.monster().state), (post, MonsterState::Guard));
    }
}

#[test]
fn a_hit_flyer_flees_and_comes_back_and_a_wanderer_stays_near() {
    let hit =
        run(&hall(14, 1), &monster("odd", (6, 7), "behaviour: Guard"), "movement: Fly, sight_ahead: 0").play("1F 400");
    assert_eq!(hit.states(), ["guard", "hurt", "flee", "search", "guard"]);
    assert_near(x_span(&hit.monster_path()).1, 14.0 - 0.45, 1e-6);
    let path =
        run(&room(20, 12), &monster("odd", (10, 6), "behaviour: Wander"), "movement: Fly").play("3000").monster_path();
    let (least, greatest) = x_span(&path);
    assert!(least >= 6.5 && greatest <= 14.5 && greatest - least > 5.0);
}

#[test]
fn a_fixed_monster_needs_no_floor_and_no_hit_moves_it() {
    let run = run("S....... #.......", &monster("odd", (4, 0), ""), "movement: Fixed").play("30 1F 200");
    assert!(run.monster_path().iter().all(|feet| *feet == (4.5, 1.0)));
    assert_eq!((run.states(), run.monster().life), (vec!["chase", "hurt", "guard", "chase"], 1));
}

#[test]
fn a_cannon_keeps_its_beat_and_its_shots_end_at_their_range_or_a_wall() {
    let cannon =
        "movement: Fixed, attack: Projectile, relentless: true, wind_up: 0.25, strike_time: 0.25, recover_time: 1";
    for (row, end) in [("................", 2.5), (".........#......", 10.0)] {
        let run = run(row, &monster("odd", (14, 0), ""), cannon).play("200");
        assert_eq!(shots(&run), [16, 106, 196]);
        let ended = run
            .trace
            .iter()
            .flat_map(|world| world.events())
            .find(|event| matches!(event.kind, EventKind::ProjectileEnded { hit: false, .. }));
        assert_near(ended.unwrap().at.x.to_f64(), end, 0.01);
    }
    let walker = run(&room(30, 1), &monster("odd", (20, 0), ""), &cannon.replace("Fixed", "Walk")).play("200");
    assert_eq!(shots(&walker), [16, 106, 196]);
    assert!(walker.monster().body.feet.x.to_f64() < 16.0);
}

#[test]
fn a_shooter_fires_only_at_a_target_in_line_unless_it_aims() {
    let hits = |at, aimed| {
        let kind = format!("movement: Fixed, attack: Projectile, sight_height: 6, projectile: (aimed: {aimed})");
        let run = run(&hall(9, 1), &monster("odd", at, ""), &kind).play("80");
        (
            shots(&run).len(),
            run.ticks_of(|kind| kind == EventKind::Hurt { who: Who::Player, cause: Cause::Projectile }).len(),
        )
    };
    assert_eq!([hits((6, 7), false), hits((6, 3), false), hits((6, 3), true)], [(1, 1), (0, 0), (1, 1)]);
}

#[test]
fn a_contact_kind_never_winds_up() {
    let run = run(&hall(9, 1), &monster("odd", (5, 7), ""), "attack: Contact, damage: 0.3").play("80");
    assert_eq!((run.states(), run.player().life), (vec!["chase"], 0.7));
}

#[test]
fn a_spawner_keeps_to_its_interval_limit_and_total() {
    let spawner = |fields| format!(r#""s": Spawner(kind: "odd", at: (5, 0), interval: 1, {fields})"#);
    let releases = |run: &Run| run.ticks_of(|kind| matches!(kind, EventKind::Released { .. }));
    let full = run(&room(12, 1), &spawner("limit: 3"), "").play("400");
    assert_eq!((releases(&full), alive(&full)), (vec![1, 61, 121], ["s#1", "s#2", "s#3"].map(String::from).into()));
    assert_eq!(full.world.monster_by_id(&"s#2".into()).unwrap().spawner, Some(0));
    let pit = run("............", &spawner("limit: 2, total: 5"), "").play("600");
    assert_eq!(releases(&pit), [1, 61, 121, 181, 241]);
    assert!(alive(&pit).is_empty() && !pit.world.thing(0).unwrap().active);
}

#[test]
fn released_monsters_wander_by_streams_of_their_own_and_start_afresh_with_the_player() {
    let spawner = r#""s": Spawner(kind: "odd", at: (30, 7), interval: 0.5, limit: 2, behaviour: Wander),"#;
    let walk = |entities: &str, id: &str, from: usize| {
        let run = run(&hall(60, 0), entities, "sight_ahead: 0").play("400");
        run.trace[from..from + 300]
            .iter()
            .map(|world| world.monster_by_id(&id.into()).unwrap().body.feet)
            .collect::<Vec<_>>()
    };
    assert_ne!(walk(spawner, "s#1", 0), walk(spawner, "s#2", 30));
    assert_eq!(walk(spawner, "s#2", 30), walk(&(monster("odd", (9, 7), "behaviour: Wander") + spawner), "s#2", 30));
    let mut run = run(&hall(60, 0), spawner, "").play("100");
    run.world.restart_from_checkpoint();
    assert_eq!(alive(&run.play("2")), ["s#1"]);
}
