//! Switches, plates and triggers, what they drive, and how a death and a reload treat them.

use ledge_sim::{EventKind, Outcome, Vector};

use crate::fixture::*;

const CORRIDOR: &str = "#################### .................... S..................E ####################";
const DOOR: &str = r#""d": Door(at: (10, 1)),"#;

fn corridor(entities: &str) -> Run {
    Run::tuned(CORRIDOR, entities, r#"lives: 0, monsters: {"odd": (sight_ahead: 0)}"#)
}

fn is_active(run: &Run, id: &str) -> bool {
    run.world.thing_by_id(&id.into()).expect("a thing").active
}

fn switch(fields: &str) -> String {
    format!(r#""s": Switch(at: (3, 2), wires: ["d"], {fields}),"#)
}

fn flips(run: &Run) -> Vec<u64> {
    run.ticks_of(|kind| matches!(kind, EventKind::Switched { .. }))
}

#[test]
fn a_switch_flips_each_time_it_is_entered_or_only_once() {
    let run = corridor(&(switch("") + DOOR)).play("22R 60");
    assert!(is_active(&run, "s") && is_active(&run, "d") && flips(&run).len() == 1);
    let run = run.play("15R 40L");
    assert!(!is_active(&run, "s") && !is_active(&run, "d"));
    assert!(is_active(&corridor(&(switch("once: true") + DOOR)).play("37R 40L"), "d"));
    assert_ne!(corridor(&(switch("on: true") + DOOR)).play("200R").world.outcome(), Outcome::Won);
}

#[test]
fn a_spell_flips_a_switch_but_not_through_a_wall() {
    assert!(is_active(&corridor(&(switch("") + DOOR)).play("1F 40"), "d"));
    let run = Run::tuned("..... ..... S.#.. #####", &switch(""), "player: (spell: (size: 6))").play("1F 40");
    assert!(!is_active(&run, "s"));
}

#[test]
fn a_timed_switch_flips_back_after_its_time() {
    let run = corridor(&(switch("time: 1") + DOOR)).play("22R 100");
    assert_eq!(flips(&run)[1] - flips(&run)[0], 60);
    assert!(!is_active(&run, "d"));
}

#[test]
fn a_wired_door_ignores_keys_and_waits_for_a_body_to_leave() {
    let key = r#""k": Key(at: (1, 2)), "far": Switch(at: (18, 2), wires: ["d"]),"#;
    assert!(!is_active(&corridor(&(key.to_owned() + DOOR)).play("200R"), "d"));
    let run = corridor(&(switch("time: 1.5") + DOOR)).play("68R 200");
    assert!(!is_active(&run, "s") && is_active(&run, "d"));
    let run = run.play("20R");
    assert_eq!(run.ticks_of(|kind| matches!(kind, EventKind::DoorClosed { .. })).len(), 1);
    assert!(run.feet().0 > 11.3);
}

#[test]
fn a_plate_is_held_by_the_player_the_decoy_or_a_monster() {
    let plate = |hold| format!(r#"{DOOR} "p": Plate(at: (3, 2), wires: ["d"], hold: {hold}),"#);
    assert_ne!(corridor(&plate(0)).play("200R").world.outcome(), Outcome::Won);
    assert_eq!(corridor(&plate(1)).play("200R").world.outcome(), Outcome::Won);
    assert_eq!(corridor(&plate(0)).play("22R 1Y 200R").world.outcome(), Outcome::Won);
    assert!(is_active(&corridor(&(plate(0) + &monster("odd", (3, 2), "behaviour: Guard"))).play("100"), "d"));
    assert!(flips(&corridor(&(plate(0) + &monster("odd", (8, 2), ""))).play("600")).len() >= 4);
}

#[test]
fn a_trigger_drives_a_mover_a_light_and_a_spawner() {
    let entities = |stays_on| {
        format!(
            r#""t": Trigger(at: (2, 1), size: (3, 2), wires: ["v", "l", "n"], stays_on: {stays_on}), "l": Light(at: (5, 1)),
            "v": Mover(at: (8, 1), size: (1, 1), path: [(18, 1)]), "n": Spawner(kind: "odd", at: (15, 2))"#
        )
    };
    let state = |run: &Run| (run.world.is_on(&"l".into()), run.world.mover(0).unwrap().running, is_active(run, "n"));
    let run = corridor(&entities(false)).play("50");
    assert_eq!(
        (state(&run), run.world.mover_clock(0), run.world.monster(0).unwrap().life),
        ((false, false, false), 0, 0)
    );
    let run = run.play("20R 40");
    assert_eq!((state(&run), run.world.monster(0).unwrap().life), ((true, true, true), 2));
    let run = run.play("30R 50");
    let (on, off) = (flips(&run)[0], flips(&run)[1]);
    assert_near(run.world.mover(0).unwrap().bounds.min.x.to_f64(), 8.0 + (off - on) as f64 * 0.05, 1e-6);
    assert_eq!(state(&corridor(&entities(true)).play("60R")), (true, true, true));
}

#[test]
fn needs_combine_wires_which_can_be_forced_with_no_player() {
    for (needs, expected) in
        [("Any", [false, true, true]), ("All", [false, false, true]), ("Off", [true, false, false])]
    {
        let entities = format!(
            r#""d": Door(at: (3, 0), needs: {needs}), "a": Switch(at: (0, 0), wires: ["d"]), "b": Plate(at: (1, 0), wires: ["d"])"#
        );
        let mut run = Run::new("..... #####", &entities);
        let mut found = vec![is_active(&run, "d")];
        for source in ["a", "b"] {
            assert!(run.world.force(&source.into(), Some(true)));
            run = run.play("3");
            found.push(is_active(&run, "d"));
        }
        assert_eq!(found, expected, "{needs}");
        assert!(
            ["a", "b"].into_iter().all(|source| run.world.force(&source.into(), None))
                && !run.world.force(&"d".into(), Some(true))
        );
        assert_eq!(is_active(&run, "d"), expected[0]);
    }
}

#[test]
fn a_respawn_puts_machines_back_as_they_were_at_the_checkpoint() {
    let won_after_death = |entities: &str, before: &str| {
        let mut run = corridor(&format!("{DOOR} {entities}")).play(before).play("600");
        run.world.restart_from_checkpoint();
        run.play("200R").world.outcome() == Outcome::Won
    };
    let checkpoint = r#""c": Checkpoint(at: (6, 2)),"#;
    assert!(won_after_death(&switch("once: true, time: 2"), "30R"));
    assert!(won_after_death(&(switch("once: true, time: 2") + checkpoint), "45R"));
    assert!(won_after_death(&(switch("") + checkpoint), "45R 45L"));
    assert!(won_after_death(&format!(r#"{checkpoint} "p": Plate(at: (3, 2), wires: ["d"])"#), "22R 1Y 25R"));

    let weight = monster("odd", (4, 2), "behaviour: Guard") + checkpoint + r#""p": Plate(at: (4, 2), wires: ["d"])"#;
    let mut run = Run::tuned(
        CORRIDOR,
        &format!(r#""d": Door(at: (10, 1), needs: Off), {weight}"#),
        r#"monsters: {"odd": (life: 1)}"#,
    )
    .play("1F 30 45R");
    run.world.restart_from_checkpoint();
    assert_eq!(run.play("200R").world.outcome(), Outcome::Won);
}

#[test]
fn a_respawn_brings_back_a_wired_mover() {
    let mut run = corridor(&(switch("") + r#""d": Mover(at: (8, 1), size: (1, 1), path: [(18, 1)])"#)).play("22R 100");
    assert!(run.world.mover_clock(0) > 100);
    run.world.restart_from_checkpoint();
    assert_eq!(run.play("10").world.mover(0).unwrap().bounds.min, Vector::from_f64(8.0, 1.0));
}

#[test]
fn a_reload_keeps_machines_by_id_and_follows_new_wires() {
    let rest = r#""v": Mover(at: (14, 1), size: (1, 1), path: [(18, 1)]), "n": Spawner(kind: "hellcat", at: (17, 2), interval: 0.5),"#;
    let mut run =
        Run::new(CORRIDOR, &format!(r#"{DOOR} {rest} "s": Switch(at: (3, 2), wires: ["d", "v"])"#)).play("22R 20");
    let seen = |run: &Run| {
        (run.world.mover_by_id(&"v".into()).unwrap().bounds, run.world.monster_by_id(&"n#2".into()).unwrap().body)
    };
    let before = seen(&run);
    let earlier = r#""a": Door(at: (8, 1)), "b": Mover(at: (12, 0)), "c": Monster(kind: "hellcat", at: (13, 2)),"#;
    run.world.reload(
        &level(CORRIDOR, &format!(r#"{earlier} {DOOR} {rest} "s": Switch(at: (5, 2), wires: ["a", "v"])"#)),
        &game(""),
    );
    assert_eq!((["s", "a", "d"].map(|id| is_active(&run, id)), seen(&run)), ([true, true, false], before));
    assert_eq!(run.play("20").ticks_of(|kind| matches!(kind, EventKind::Released { .. })), [1, 31, 61]);
}

#[test]
fn a_door_with_no_wire_stays_locked_when_it_is_moved_among_machines() {
    let mut run = corridor(&(switch("") + r#""k": Door(at: (8, 1))"#));
    run.world.reload(&level(CORRIDOR, &(switch("") + r#""k": Door(at: (9, 1))"#)), &game(""));
    assert!(!is_active(&run, "k"));
}

pub const TYPES: &str = r#"entity_types: {
    "Coin": (effect: Collect), "Saw": (effect: Hurt, amount: 0.5), "Heart": (effect: Heal, amount: 0.3),
    "Drum": (effect: Bounce, bounce_height: 4), "Bell": (effect: Signal), "Note": (),
}"#;

#[test]
fn a_games_own_types_are_collected_hurt_heal_and_signal() {
    let entities = r#""a": Heart(at: (1, 2)), "b": Coin(at: (2, 2)), "c": Saw(at: (4, 2)), "e": Heart(at: (7, 2)),
        "f": Bell(at: (8, 2), wires: ["d"]), "g": Note(at: (9, 2)),"#;
    let mut run = Run::tuned(CORRIDOR, &(entities.to_owned() + DOOR), TYPES).play("200R");
    assert_eq!(
        (run.world.outcome(), run.world.crystals(), run.world.crystal_total(), run.player().life),
        (Outcome::Won, 1, 1, 0.8)
    );
    assert_eq!(["a", "e"].map(|id| is_active(&run, id)), [false, true]);
    run.world.restart_from_checkpoint();
    assert_eq!(["b", "e", "f"].map(|id| is_active(&run, id)), [true, false, false]);
}

#[test]
fn a_bouncer_throws_the_player_its_height_from_above_or_from_the_side() {
    let drum = |x| format!(r#""b": Drum(at: ({x}, 2))"#);
    assert_near(Run::tuned("S.. ... ... ###", &drum(0), TYPES).play("100J").peak().0, -2.0, 1e-4);
    assert_near(Run::tuned("... ... S.. ###", &drum(2), TYPES).play("35R").peak().0, -1.0, 1e-4);
}

#[test]
fn a_world_starts_at_an_entrance_and_tells_which_exit_won() {
    let doors = r#""in": Entrance(at: (9, 2), name: "east", facing: Left), "out": Exit(at: (9, 2), level: "cave", entrance: "west")"#;
    let mut run = corridor(doors);
    assert_eq!(run.world.enter_at("north").unwrap_err().to_string(), r#"the level has no Entrance named "north""#);
    run.world.enter_at("east").unwrap();
    let run = run.play("30");
    assert_eq!(
        (run.feet(), run.player().body.facing, run.world.exit()),
        ((9.5, 3.0), ledge_format::entity::Facing::Left, None)
    );
    let run = run.play("20L 40R");
    let exit = run.world.exit().unwrap();
    assert_eq!([exit.id.as_str(), exit.level.unwrap(), exit.entrance.unwrap()], ["out", "cave", "west"]);
}
