//! `ledge simulate`.

use serde_json::json;

use crate::{Folder, LEVEL};

const RUN_RIGHT: &str = r#"Replay(version: 1, inputs: [(300, "R")])"#;

fn corridor(floor: &str) -> String {
    format!(
        r#"Level(version: 1, terrain: ["", "{floor}"], entities: {{"s": Start(at: (0, 0)), "e": Exit(at: (9, 0))}})"#
    )
}

#[test]
fn a_trace_has_each_tick_from_the_first_and_ends_in_the_result() {
    let folder = Folder::with(&[("a.ron", LEVEL)]);
    let trace = folder.ledge("simulate a.ron --ticks 3 --trace --json").json();
    assert_eq!(trace.iter().map(|state| &state["tick"]).collect::<Vec<_>>(), [1, 2, 3]);
    assert_eq!(trace[0]["player"], json!({"x": 1.5, "y": 8.0, "life": 1.0, "crystals": 0}));
    assert_eq!((&trace[0]["monsters"][0]["id"], &trace[0]["monsters"][0]["state"]), (&json!("m1"), &json!("patrol")));
    assert_eq!(folder.ledge("simulate a.ron --ticks 3 --json").json(), trace[2..]);
}

#[test]
fn a_run_stops_at_the_win_or_the_first_death_and_exits_with_0() {
    let folder = Folder::with(&[
        ("won.ron", &corridor("##########")),
        ("dead.ron", &corridor("##.......#")),
        ("r.replay", RUN_RIGHT),
    ]);
    for outcome in ["won", "dead"] {
        let run = folder.ledge(&format!("simulate {outcome}.ron --replay r.replay --json"));
        let state = &run.json()[0];
        assert!(run.code == 0 && state["outcome"] == outcome && state["tick"].as_u64() < Some(100), "{state}");
    }
}

#[test]
fn the_seed_comes_from_the_flag_or_else_the_replay() {
    let level = LEVEL.replace("range: (20, 26)", "behaviour: Wander");
    let folder =
        Folder::with(&[("a.ron", &level), ("r.replay", r#"Replay(version: 1, seed: 7, inputs: [(600, "")])"#)]);
    let hash = |flags: &str| folder.ledge(&format!("simulate a.ron --json {flags}")).json()[0]["hash"].clone();
    assert_eq!(hash("--replay r.replay"), hash("--seed 7"));
    assert_eq!(hash("--replay r.replay --seed 8"), hash("--seed 8"));
    assert_ne!(hash("--seed 7"), hash("--seed 8"));
}

#[test]
fn what_cannot_be_simulated_truly_is_refused() {
    let simulate = |level: &str, replay: &str| {
        Folder::with(&[("a.ron", level), ("r.replay", replay)]).ledge("simulate a.ron --replay r.replay")
    };
    simulate(&LEVEL.replace("Start(", "Checkpoint("), RUN_RIGHT).fails_with("no Start");
    simulate(&LEVEL.replace("mouster", "mouser"), RUN_RIGHT).fails_with("did you mean `mouster`?");
    simulate(LEVEL, &RUN_RIGHT.replace("\"R\"", "\"Q\"")).fails_with("r.replay:1:");
    let stale = simulate(LEVEL, &RUN_RIGHT.replace("inputs", "level_hash: \"0\", inputs"));
    assert!(stale.code == 0 && stale.stderr.contains("another version of the level"));
}

#[test]
fn machines_released_monsters_worn_cells_and_the_exit_are_reported() {
    let game = r#"Game(version: 1, materials: {"crust": (glyph: "R", crumble_time: 0.3)})"#;
    let level = r#"Level(version: 1, terrain: ["..........", "==R======="], entities: {"s": Start(at: (0, 0)),
        "w": Switch(at: (1, 0), wires: ["n"]), "n": Spawner(kind: "hellcat", at: (9, 0), behaviour: Guard, facing: Right),
        "e": Exit(at: (7, 0), level: "a")})"#;
    let replay = r#"Replay(version: 1, inputs: [(90, "R")])"#;
    let folder = Folder::with(&[("game.ron", game), ("levels/a.ron", level), ("r.replay", replay)]);
    let state = &folder.ledge("simulate levels/a.ron --replay r.replay --json").json()[0];
    assert_eq!((&state["machines"], &state["gone"]), (&json!({"n": true, "w": true}), &json!([[2, 1]])));
    assert_eq!(
        (&state["monsters"][0]["id"], &state["exit"]),
        (&json!("n#1"), &json!({"id": "e", "level": "a", "entrance": null}))
    );
}

#[test]
fn a_run_that_arrives_at_an_entrance_needs_no_start() {
    let room = corridor("##########").replace("Start(", "Entrance(");
    let folder =
        Folder::with(&[("a.ron", &room), ("r.replay", &RUN_RIGHT.replace("inputs", r#"entrance: "door", inputs"#))]);
    assert_eq!(folder.ledge("simulate a.ron --replay r.replay --json").json()[0]["outcome"], "won");
}
