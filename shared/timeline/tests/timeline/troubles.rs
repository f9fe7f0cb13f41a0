//! Monsters that go wrong with time.

use ledge_format::Game;
use ledge_timeline::troubles;

use crate::level;

#[track_caller]
fn check(rows: &[&str], entities: &str, expected: &[&str]) {
    let found: Vec<_> =
        troubles(&level(rows, entities), &Game::default()).into_iter().map(|problem| problem.message).collect();
    let matches = found
        .iter()
        .zip(expected)
        .all(|(message, part)| message.starts_with("Monster \"m\"") && message.contains(part));
    assert!(found.len() == expected.len() && matches, "{found:?}");
}

#[test]
fn monsters_with_room_and_a_start_out_of_reach_are_fine() {
    let wall = "..#.......";
    let entities = r#""s": Start(at: (0, 4)), "p": Monster(kind: "mouster", at: (5, 4)),
        "w": Monster(kind: "hellcat", at: (7, 4), behaviour: Wander), "g": Monster(kind: "hellcat", at: (4, 4), behaviour: Guard)"#;
    check(&[wall, wall, wall, wall, wall, "##########"], entities, &[]);
}

#[test]
fn a_monster_that_dies_alone_is_named_with_the_cause() {
    let monster = r#""m": Monster(kind: "hellcat", at: (1, 0))"#;
    check(&["...", "#.#"], monster, &["falls out of the level at column 1 after 0."]);
    check(&["#.#", "#.#", "#.#", "#.#", "#.#", "#^#"], monster, &["dies on spikes"]);
    let crusher =
        r#""m": Monster(kind: "hellcat", at: (1, 2), behaviour: Guard), "v": Mover(at: (0, 0), path: [(0, 2)])"#;
    check(&["...", "...", "...", "###"], crusher, &["is crushed at (1, 2)"]);
}

#[test]
fn a_monster_that_ends_up_in_a_shaft_is_stuck() {
    let shaft = ["#.#", "#.#", "#.#", "#.#", "#.#", "#.#", "###"];
    check(&shaft, r#""m": Monster(kind: "hellcat", at: (1, 0), behaviour: Wander)"#, &["is stuck at (1, 5)"]);
    check(&shaft, r#""m": Monster(kind: "hellcat", at: (1, 0), behaviour: Guard)"#, &[]);
}

#[test]
fn a_monster_that_reaches_the_start_is_named() {
    check(
        &["..........", "##########"],
        r#""s": Start(at: (0, 0)), "m": Monster(kind: "mouster", at: (8, 0))"#,
        &["attacks a player who waits"],
    );
}

#[test]
fn flyers_turrets_and_spawners_are_at_fault_only_for_what_a_designer_would_mind() {
    let game = r#"Game(version: 1, monsters: {
        "bat": (movement: Fly, sight_ahead: 0), "cannon": (movement: Fixed, attack: Projectile, relentless: true)})"#;
    let game = Game::parse(game).unwrap();
    let found = |entity: &str| {
        let level = level(
            &["........", "........", "........", "#####..#"],
            &format!(r#""s": Start(at: (0, 2)), "m": {entity}"#),
        );
        troubles(&level, &game).into_iter().map(|problem| problem.message).collect::<String>()
    };
    assert_eq!(found(r#"Monster(kind: "bat", at: (4, 0), path: [(4, 2)])"#), "");
    assert_eq!(found(r#"Monster(kind: "cannon", at: (4, 0))"#), "");
    assert_eq!(found(r#"Spawner(kind: "hellcat", at: (5, 0))"#), "");
    for attacker in [r#"Monster(kind: "cannon", at: (4, 2))"#, r#"Spawner(kind: "hellcat", at: (3, 2))"#] {
        assert!(found(attacker).contains("attacks a player who waits"), "{attacker}");
    }
}
