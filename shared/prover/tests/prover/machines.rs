//! Levels that need switches, plates and triggers, and what is found wrong with them.

use ledge_format::{Buttons, Cell};
use ledge_prover::Findings;

use crate::{
    features::{Case, DOUBLE_JUMP, NO_DECOY, NO_SPELL, case, gap_and_ledge},
    played, prover,
};

/// A hall with a shelf, and a door in the way out. `door` is its further fields.
fn hall(player: &str, door: &str, sources: &str) -> Case {
    let rows = [
        "##############################",
        "..........................#...",
        "..........................#...",
        "..===.....................#...",
        "..............................",
        "........S....................E",
        "##############################",
    ];
    case(player, &rows, &format!(r#""door": Door(at: (26, 4), {door}), {sources}"#))
}

fn findings(case: &Case) -> Findings {
    prover(&case.level(), &case.game).findings(&|| false)
}

#[test]
fn a_switch_is_flipped_by_touch() {
    hall(NO_SPELL, "", r#""a": Switch(at: (3, 2), wires: ["door"])"#).is_proven();
    assert_eq!(
        hall("", "", r#""a": Switch(at: (28, 5), wires: ["door"])"#).verdict(),
        "impossible: the door at (26, 4) stays shut, as what opens it is out of reach; \
         the nearest reachable place is (25, 5)"
    );
}

#[test]
fn a_switch_that_cannot_be_touched_is_flipped_by_a_spell() {
    let rows = [
        "############",
        ".....#######",
        "........####",
        ".....#######",
        "............",
        "S..........E",
        "############",
    ];
    let more = r#""door": Door(at: (9, 4)), "a": Switch(at: (7, 2), wires: ["door"])"#;
    let slit = case("body: (0.6, 1.2)", &rows, more);
    assert!(slit.is_proven().contains(Buttons::FIRE));
    slit.with_player(&format!("body: (0.6, 1.2), {NO_SPELL}")).is_not_proven();
}

#[test]
fn a_timed_switch_is_raced() {
    let timed =
        |seconds: f64| hall(NO_SPELL, "", &format!(r#""a": Switch(at: (3, 2), wires: ["door"], time: {seconds})"#));
    timed(2.7).is_proven();
    timed(2.0).is_not_proven();
}

#[test]
fn several_switches_are_set_for_all_and_for_off() {
    let three = r#""a": Switch(at: (3, 2), wires: ["door"]), "b": Switch(at: (0, 5), wires: ["door"]),
        "c": Switch(at: (16, 5), wires: ["door"], on: true)"#;
    hall(NO_SPELL, "needs: All", three).is_proven();
    hall(NO_SPELL, "needs: Off", &three.replace("])", "], on: true)")).is_proven();
    hall(NO_SPELL, "needs: All", &three.replace("(0, 5)", "(28, 5)")).is_impossible();
    hall(NO_SPELL, "needs: Off", &three.replace("(16, 5)", "(28, 5)")).is_impossible();
}

#[test]
fn switches_are_toggled_in_order() {
    // The first must be on to get to the second, and off again to get out.
    let rows =
        ["##################", "...#..........#.#.", "..................", ".........S.......E", "##################"];
    let more = r#""left": Door(at: (3, 2)), "first": Door(at: (14, 2), needs: Off), "second": Door(at: (16, 2)),
        "a": Switch(at: (11, 3), wires: ["left", "first"]), "b": Switch(at: (0, 3), wires: ["second"])"#;
    let puzzle = case(NO_SPELL, &rows, more);
    puzzle.is_proven();
    puzzle.with_entities(&more.replace(r#""first"])"#, r#""first"], once: true)"#)).is_not_proven();
}

#[test]
fn a_plate_is_held_by_its_time_or_by_the_decoy() {
    let plate =
        |player, hold: f64| hall(player, "", &format!(r#""a": Plate(at: (3, 2), wires: ["door"], hold: {hold})"#));
    plate(NO_DECOY, 3.0).is_proven();
    plate(NO_DECOY, 0.0).is_not_proven();
    assert!(plate("", 0.0).is_proven().contains(Buttons::DECOY));
    assert!(plate("", 0.5).is_proven().contains(Buttons::DECOY));
}

#[test]
fn a_plate_is_held_by_a_monster() {
    let rows = [
        "################",
        "................",
        "################",
        "................",
        "S..............E",
        "################",
    ];
    let machine = r#""door": Door(at: (8, 3)), "a": Plate(at: (0, 1), width: 2, wires: ["door"])"#;
    let attic = case("", &rows, &format!(r#"{machine}, "beetle": Monster(kind: "beetle", at: (14, 1))"#));
    attic.is_proven();
    attic.with_entities(machine).is_impossible();
}

#[test]
fn triggers_and_signals_open_doors() {
    hall("", "", r#""a": Trigger(at: (0, 1), size: (2, 1), wires: ["door"], stays_on: true)"#).is_proven();
    hall("", "", r#""a": Trigger(at: (0, 1), size: (2, 1), wires: ["door"])"#).is_not_proven();
    hall("", "", r#""a": Trigger(at: (23, 4), size: (3, 2), wires: ["door"])"#).is_proven();
    hall("", "", r#""a": Bell(at: (3, 1), wires: ["door"])"#).is_proven();
    hall("", "", r#""a": Bell(at: (28, 1), wires: ["door"])"#).is_impossible();
}

#[test]
fn a_wired_mover_travels_only_once_it_is_switched_on() {
    let ferry = |x: i32| {
        let more =
            format!(r#""ferry": Mover(at: (10, 1), path: [(27, 1)]), "a": Switch(at: ({x}, 0), wires: ["ferry"])"#);
        gap_and_ledge(NO_SPELL, 20, 0, "#", &more)
    };
    ferry(4).is_proven();
    ferry(33).is_impossible();
}

#[test]
fn a_door_that_shuts_for_good_behind_the_player_makes_a_trap() {
    let rows = ["##############", ".....#........", "..............", ".........S...E", "##############"];
    let closet = |stays_on: bool| {
        let trigger = format!(r#""a": Trigger(at: (0, 1), size: (2, 3), wires: ["door"], stays_on: {stays_on})"#);
        case("", &rows, &format!(r#""door": Door(at: (5, 2), needs: Off), {trigger}"#))
    };
    let found = findings(&closet(true));
    let [trap] = &found.traps[..] else { panic!("{:?}", found.traps) };
    assert!(trap.at.x < 5 && trap.floor.len() == 5, "{trap:?}");
    let world = played(&closet(true).level(), &closet(true).game, &trap.way_in);
    assert!(!world.is_on(&"door".into()));
    assert_eq!(findings(&closet(false)).traps, []);
}

#[test]
fn a_pit_is_no_trap_with_a_move_a_spell_or_a_hazard_that_ends_it() {
    let wall = "########...#########";
    let pit =
        |player, bottom| case(player, &["S..................E", wall, wall, wall, wall, bottom, &"#".repeat(20)], "");
    assert_eq!(findings(&pit("", wall)).traps.len(), 1);
    assert_eq!(findings(&pit(DOUBLE_JUMP, wall)).traps, []);
    assert_eq!(findings(&pit("", "########..~#########")).traps, []);
    assert_eq!(findings(&pit("", "########...BB~######")).traps, []);
    assert_eq!(findings(&pit(NO_SPELL, "########...BB~######")).traps.len(), 1);
}

#[test]
fn a_pit_is_a_trap_once_the_step_out_of_it_has_crumbled() {
    let (wall, step) = ("########.###########", "########X###########");
    let pit = case("", &["S..................E", wall, wall, step, wall, wall, &"#".repeat(20)], "");
    assert_eq!(findings(&pit).traps.iter().map(|trap| trap.at).collect::<Vec<_>>(), [Cell::new(8, 5)]);
}

#[test]
fn own_collectables_are_unreachable_behind_what_stays_shut() {
    let rows = ["################", "..B.........#...", "..B.............", "..B..S...E......", "################"];
    let more = r#""left": Coin(at: (0, 3)), "right": Coin(at: (15, 3)), "door": Door(at: (12, 2)),
        "a": Switch(at: (1, 3), wires: ["door"])"#;
    let missed =
        |player| findings(&case(player, &rows, more)).unreachable.iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(missed(NO_SPELL), ["left", "right"]);
    assert!(missed("").is_empty());
}

#[test]
fn an_entrance_that_leads_to_no_exit_is_reported_and_what_it_leads_to_is_reachable() {
    let rows = ["##############", "..*#..........", "...#....S....E", "##############"];
    let level = case("", &rows, r#""shut": Entrance(at: (0, 2), name: "a"), "open": Entrance(at: (5, 2), name: "b")"#);
    level.is_proven();
    let problems = findings(&level).problems(&level.level());
    assert_eq!(
        problems.iter().map(|problem| &problem.message).collect::<Vec<_>>(),
        ["Entrance \"shut\" at (0, 2) leads to no exit: the exit at (13, 2) is walled off; \
          the nearest reachable place is (2, 2)"]
    );
}

#[test]
fn a_level_with_an_entity_that_would_be_left_out_gets_no_verdict() {
    for entity in ["Ogre(at: (2, 5))", r#"Monster(kind: "ogre", at: (2, 5))"#, r#"Spawner(kind: "ogre", at: (2, 5))"#] {
        let level = hall("", "", &format!(r#""a": {entity}"#));
        let refusal = ledge_prover::Prover::new(&level.level(), &level.game).err().unwrap().to_string();
        assert!(refusal.contains("\"a\" at (2, 5) cannot be played"), "{refusal}");
    }
}
