//! `ledge prove`.

use serde_json::json;

use crate::{Folder, LEVEL};

fn level(settings: &str, terrain: &[&str], entities: &str) -> String {
    format!(
        r#"Level(version: 1, {settings} terrain: {terrain:?}, entities: {{"start": Start(at: (0, 0)), {entities}}})"#
    )
}

fn too_wide(settings: &str) -> String {
    level(settings, &["................", "##............##"], r#""exit": Exit(at: (15, 0))"#)
}

#[test]
fn a_proof_is_written_only_when_asked_and_wins_under_simulate() {
    let folder = Folder::with(&[("a.ron", LEVEL)]);
    let run = folder.ledge("prove a.ron --json");
    let report = &run.json()[0];
    assert_eq!((run.code, &report["verdict"], &report["hits"]), (0, &json!("proven"), &json!(0)));
    assert!(report["search_ms"].as_f64().unwrap() > 0.0);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);

    assert_eq!(folder.ledge("prove a.ron --out a.replay").code, 0);
    let written = folder.read("a.replay");
    assert!(["seed: 1", "level: \"a\"", "level_hash", "tuning_hash", "rules"].iter().all(|key| written.contains(key)));
    let played = folder.ledge("simulate a.ron --replay a.replay --json");
    assert_eq!((&played.json()[0]["outcome"], &played.json()[0]["tick"]), (&json!("won"), &report["ticks"]));
    assert_eq!(played.stderr, "");
}

#[test]
fn an_impossible_level_fails_with_its_reason_and_writes_nothing() {
    let folder = Folder::with(&[("a.ron", &too_wide(""))]);
    let run = folder.ledge("prove a.ron --out a.replay");
    assert!(run.code == 1 && run.stdout.contains("impossible: the gap of 12"), "{}", run.stdout);
    assert!(!folder.path("a.replay").exists());
}

#[test]
fn with_no_budget_the_verdict_is_unknown() {
    let run = Folder::with(&[("a.ron", LEVEL)]).ledge("prove a.ron --budget 0 --json");
    assert_eq!((run.code, &run.json()[0]["verdict"]), (1, &json!("unknown")));
}

#[test]
fn traps_and_unreachable_items_are_listed() {
    let terrain = [&["......"][..], &["##.###"; 5], &["####.#", "######"]].concat();
    let text = level("", &terrain, r#""exit": Exit(at: (5, 0)), "gem": Crystal(at: (4, 6))"#);
    let run = Folder::with(&[("a.ron", &text)]).ledge("prove a.ron --json");
    assert_eq!(
        (run.code, &run.json()[0]["traps"], &run.json()[0]["unreachable"]),
        (0, &json!([[2, 5]]), &json!(["gem"]))
    );
}

#[test]
fn a_game_is_proven_without_its_drafts_and_one_broken_level_stops_no_other() {
    let files =
        [("game.ron", "Game(version: 1)"), ("levels/a.ron", LEVEL), ("levels/b.ron", &too_wide("draft: true,"))];
    let folder = Folder::with(&files);
    let run = folder.ledge("prove . --json");
    assert_eq!((run.code, run.json().len()), (0, 1));
    assert_eq!(folder.ledge("prove levels/b.ron").code, 1);

    std::fs::write(folder.path("levels/0.ron"), "Level(").unwrap();
    let run = folder.ledge("prove . --json");
    run.fails_with("0.ron");
    assert_eq!(run.json()[0]["verdict"], "proven");
    assert_eq!(folder.ledge("prove . --out a.replay").code, 2);
    assert_eq!(folder.ledge("prove . --budget soon").code, 2);
}

#[test]
fn a_game_can_require_unhurt_proofs() {
    let text = level("", &["..^^^^^^^^^^^^..", "################"], r#""exit": Exit(at: (15, 0))"#);
    let folder = Folder::with(&[("game.ron", "Game(version: 1, require_unhurt: true)"), ("levels/a.ron", &text)]);
    let run = folder.ledge("prove . --budget 1");
    assert!(run.code == 1 && run.stdout.contains("the game requires a run that takes no damage"), "{}", run.stdout);
}

#[test]
fn an_entrance_that_leads_nowhere_is_a_warning() {
    let entities = r#""exit": Exit(at: (1, 0)), "cellar": Entrance(at: (15, 0))"#;
    let folder = Folder::with(&[("a.ron", &level("", &["................", "##............##"], entities))]);
    let run = folder.ledge("prove a.ron --json");
    assert_eq!(
        (run.code, &run.json()[0]["unproven_entrances"]),
        (0, &json!([{"id": "cellar", "verdict": "impossible"}]))
    );
    assert!(folder.ledge("prove a.ron").stdout.contains("warning: Entrance \"cellar\" at (15, 0) leads to no exit"));
}
