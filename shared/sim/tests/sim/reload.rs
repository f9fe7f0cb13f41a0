//! Changing the level or the game under a running world.

use crate::fixture::*;

fn reloaded(mut run: Run, drawing: &str, entities: &str, fields: &str) -> Run {
    run.world.reload(&level(drawing, entities), &game(fields));
    assert_no_body_in_a_solid(&run.world);
    run
}

#[test]
fn the_player_keeps_place_speed_life_and_pickups() {
    let things = r#""c": Crystal(at: (1, 0)), "k": Key(at: (2, 0)), "d": Door(at: (3, 0), height: 1),"#;
    let run = Run::new("S....^... #########", things).play("40R");
    let before = run.player();
    assert_eq!(before.life, 0.8);

    let more =
        r#""a": Crystal(at: (8, 0)), "c": Crystal(at: (7, 0)), "k": Key(at: (2, 0)), "d": Door(at: (3, 0), height: 1)"#;
    let run = reloaded(run, ".S......... ###########", more, "");
    assert_eq!((run.player(), run.world.crystals(), run.world.keys().count()), (before, 1, 1));
    assert_eq!(["a", "c", "d"].map(|id| run.world.thing_by_id(&id.into()).unwrap().active), [false, true, true]);
    assert_eq!(reloaded(run, "S........ #########", "", "").world.crystals(), 0);
}

#[test]
fn a_player_in_a_new_wall_moves_to_the_nearest_free_place() {
    let moved_by = |drawing: &str| {
        let run = Run::new("..... ..... ..... ..S.. #####", "").play("1");
        reloaded(run, drawing, "", "").player().body.feet.to_f32()
    };
    assert_eq!(moved_by("..... ##### ##### ###.. #####"), [3.3, 4.0]);
    assert_eq!(moved_by("..... ..... ..... ##### #####"), [2.5, 3.0]);
    assert_eq!(moved_by("..... ..... ..... ^^^^^ #####"), [2.5, 3.4375]);
    assert_eq!(moved_by("##### ##### ##### ##### #####"), [2.5, 0.0]);
    assert_eq!(moved_by(".. ##"), [1.7, 1.0]);
}

#[test]
fn only_a_changed_monster_starts_afresh() {
    let pair = |second: &str| monster("hellcat", (20, 7), "behaviour: Wander") + second;
    let run = Run::new(&hall(40, 0), &pair(r#""n": Monster(kind: "mouster", at: (30, 7))"#)).play("50");
    let before = run.monster().body;
    let changed = pair(r#""a": Monster(kind: "mouster", at: (35, 7)), "n": Monster(kind: "mouster", at: (31, 7))"#);
    let run = reloaded(run, &hall(41, 0), &changed, "");
    assert_eq!(run.monster().body, before);
    assert_eq!(run.world.monster_by_id(&"n".into()).unwrap().body.feet.to_f32(), [31.5, 8.0]);
}

#[test]
fn a_rider_stays_on_its_mover_when_another_is_added() {
    let (drawing, ferry) = ("S......... .......... ..........", r#""v": Mover(at: (0, 1), path: [(7, 1)]),"#);
    let run = reloaded(Run::new(drawing, ferry).play("20"), drawing, &format!(r#"{ferry} "a": Mover(at: (7, 2))"#), "");
    assert_near(run.play("20").feet().0, 2.5, 1e-6);
}

#[test]
fn new_tuning_applies_at_once() {
    let run = reloaded(Run::new(&hall(9, 1), "").play("5"), &hall(9, 1), "", "player: (jump_height: 5, body: (4, 2))");
    assert_near(run.feet().0, 2.0, 1e-6);
    assert_near(run.play("30J").peak().0, 3.0, 1e-5);
}
