//! What a game's own materials do, and spikes that face four ways.

use ledge_format::{Cell, Glyph};
use ledge_sim::{Cause, EventKind, Outcome, Who};

use crate::fixture::*;

pub const MATERIALS: &str = r#"materials: {
    "ice": (glyph: "I", friction: 0.1),
    "belt": (glyph: "B", forms: "123456", conveyor: 3),
    "lava": (glyph: "L", shape: Empty, deadly: true),
    "acid": (glyph: "A", shape: Empty, damage: 0.3),
    "coals": (glyph: "K", damage: 0.1),
    "crust": (glyph: "R", crumble_time: 0.5),
    "moss": (glyph: "M", crumble_time: 0.5, regrow_time: 1),
    "clay": (glyph: "X", breakable: true),
    "vine": (glyph: "V", breakable: true, regrow_time: 1),
}"#;

fn run(drawing: &str, entities: &str) -> Run {
    Run::tuned(drawing, entities, MATERIALS)
}

#[test]
fn spikes_hurt_from_all_sides_but_their_base() {
    let life = |drawing: &str, inputs| run(drawing, "").play(inputs).player().life;
    for (spikes, lives) in [
        ("^", [0.8, 1.0, 0.8, 0.8]),
        ("v", [1.0, 0.8, 0.8, 0.8]),
        ("<", [0.8, 0.8, 0.8, 1.0]),
        (">", [0.8, 0.8, 1.0, 0.8]),
        ("K", [0.9; 4]),
    ] {
        let body = "player: (corner_help: 0),".to_owned() + MATERIALS;
        let from_below = Run::tuned(&format!(".{spikes}. ... .S. ###"), "", &body).play("20J").player().life;
        let from_above = life(&format!(".S. .{spikes}. ###"), "20");
        let found = [
            from_above,
            from_below,
            life(&format!("S.{spikes}. ####"), "20R"),
            life(&format!(".{spikes}.S ####"), "20L"),
        ];
        assert_eq!(found, lives, "{spikes}");
    }
    assert_near(
        run("S.<. ####", "").play("20R").path().iter().fold(0.0, |most, (x, _)| x.max(most)),
        2.0 + 7.0 / 16.0 - 0.3,
        1e-6,
    );
}

#[test]
fn a_pool_hurts_on_overlap_and_a_deadly_one_kills_even_after_a_hit() {
    assert_eq!(run("S.A. ####", "").play("20R").player().life, 0.7);
    assert_eq!(run("S..E #L##", "").play("10RJ 30R").world.outcome(), Outcome::Won);
    let run = run(".S. .A. .L. ###", "").play("90");
    assert_eq!(run.ticks_of(|kind| matches!(kind, EventKind::Hurt { .. })).len(), 1);
    assert_eq!(run.ticks_of(|kind| kind == EventKind::Died { who: Who::Player, cause: Cause::Spikes }).len(), 1);
}

#[test]
fn monsters_keep_out_of_harm_whatever_they_do() {
    for ground in ["....L.....L... ##############", ".............. ####K#####L### ##############"] {
        for behaviour in ["Patrol", "Wander"] {
            let drawing = format!(".............. .............. .............. S{}", &ground[1..]);
            let run = run(&drawing, &monster("hellcat", (7, 3), &format!("behaviour: {behaviour}"))).play("2000");
            assert!(
                run.ticks_of(|kind| matches!(
                    kind,
                    EventKind::Hurt { who: Who::Monster(_), .. } | EventKind::Died { who: Who::Monster(_), .. }
                ))
                .is_empty()
            );
        }
    }
    assert_eq!(run("... .L. ###", &monster("mouster", (1, 0), "")).play("20").monster().life, 0);
}

#[test]
fn ice_takes_ten_times_as_long_to_speed_up_and_to_stop_on() {
    let speeds = |floor: &str| {
        let run = run(&format!("S{} {}", ".".repeat(39), floor.repeat(40)), "").play("100R 100");
        let speeds: Vec<_> =
            run.trace.iter().map(|world| world.player().unwrap().body.velocity.x.to_f64() * 60.0).collect();
        let count = |part: &[f64]| part.iter().filter(|speed| (0.001..8.999).contains(*speed)).count() + 1;
        (count(&speeds[..100]), count(&speeds[100..]))
    };
    assert_eq!((speeds("#"), speeds("I")), ((6, 4), (60, 40)));
}

#[test]
fn a_conveyor_carries_every_body_up_its_slopes_and_into_a_jump() {
    let drawing = "................ ................ ....1BB2........ ...1BBBB2....... BBBBBBBBBBBBBBBB";
    let entities = monster("hellcat", (2, 3), "behaviour: Guard") + r#""start": Start(at: (0, 3))"#;
    let rules = format!(r#"{MATERIALS}, monsters: {{"hellcat": (sight_ahead: 0)}}"#);
    let run = Run::tuned(drawing, &entities, &rules).play("1Y 199");
    assert!(run.trace.iter().all(|world| world.player().unwrap().body.grounded));
    assert_near(run.feet().0, 10.5, 1e-6);
    assert_near(run.world.decoy().unwrap().body.feet.x.to_f64(), 10.5, 1e-6);
    assert_near(run.monster().body.feet.x.to_f64(), 12.5, 1e-6);
    assert_near(run.play("20J").feet().0, 11.5, 1e-6);
}

#[test]
fn a_cell_crumbles_after_its_time_and_is_back_after_a_death() {
    let run = run(".S. #R# ...", "").play("16");
    let worn = run.world.worn_cells().next().unwrap();
    assert_eq!((worn.cell, worn.gone), (Cell::new(1, 1), false));
    assert_near(worn.progress.into(), 0.5, 0.04);
    let run = run.play("100");
    assert_eq!(run.ticks_of(|kind| matches!(kind, EventKind::Crumbling { .. } | EventKind::Crumbled { .. })), [1, 31]);
    assert_eq!((run.world.outcome(), run.world.terrain().get(Cell::new(1, 1))), (Outcome::Dead, Some(Glyph::AIR)));
    let run = run.play("45");
    assert!(run.player().body.grounded && run.world.worn_cells().next().is_none());
}

#[test]
fn a_cell_regrows_but_never_into_a_body() {
    let regrown = |run: &Run| run.ticks_of(|kind| matches!(kind, EventKind::Regrew { .. }));
    assert_eq!(regrown(&run(".S. #M# ... ###", "").play("200")), [91]);
    let waiting = run("... .S. #M# ###", "").play("200");
    assert!(regrown(&waiting).is_empty());
    assert_eq!(regrown(&waiting.play("15J")).len(), 1);
}

#[test]
fn a_spell_breaks_one_cell_and_a_patrol_notices() {
    let broken = run("###### S.XX.E ######", "").play("1F 60R");
    assert_eq!(broken.world.worn_cells().map(|worn| worn.cell.x).collect::<Vec<_>>(), [2]);
    assert_eq!(broken.play("1F 60R").world.outcome(), Outcome::Won);
    let rules = format!(r#"{MATERIALS}, monsters: {{"hellcat": (sight_ahead: 0)}}"#);
    let run = Run::tuned("S.V....... ##########", &monster("hellcat", (8, 0), ""), &rules).play("100 1F 900");
    assert!(x_span(&run.monster_path()).0 < 2.0);
    assert_eq!(run.ticks_of(|kind| matches!(kind, EventKind::Regrew { .. })).len(), 1);
}

#[test]
fn a_reload_keeps_the_wear_of_cells_that_did_not_change() {
    let (mut run, game) = (run("X.S.X #####", "").play("1F 30 1L 1F 30"), game(MATERIALS));
    assert_eq!(run.world.worn_cells().count(), 2);
    run.world.reload(&level_in("X.S.V #####", "", &game), &game);
    let glyphs = [0, 4].map(|x| run.world.terrain().get(Cell::new(x, 0)).unwrap().to_string());
    assert_eq!(glyphs, [".", "V"]);
}
