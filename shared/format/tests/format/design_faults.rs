//! Faults of design fail `check`, and cost the level nothing.

use ledge_format::{Game, Problem, check};

use crate::{parse, with_entities};

const SOUND: &str = "\"start\": Start(at: (0, 1)), \"exit\": Exit(at: (5, 1)),\n";

/// Each problem as "place severity: message".
fn problems(entities: &str) -> Vec<String> {
    let text = with_entities(entities);
    let problems = check(&parse(&text), &Game::default());
    let places = Problem::places(&problems, &text);
    problems
        .iter()
        .zip(places)
        .map(|(problem, place)| format!("{place} {}: {}", problem.severity, problem.message))
        .collect()
}

#[track_caller]
fn finds(entity: &str, expected: &str) {
    assert_eq!(problems(&format!("{SOUND}\"x\": {entity}")), [format!("6:6 {expected}")]);
}

#[test]
fn a_sound_level_has_no_problem() {
    assert_eq!(problems(SOUND), [""; 0]);
}

#[test]
fn a_level_needs_one_start_and_should_have_an_exit() {
    assert_eq!(
        problems(""),
        ["1:1 error: the level has no Start", "1:1 warning: the level has no Exit, so it cannot be won"]
    );
    finds(
        "Start(at: (1, 1))",
        r#"error: Start "x" at (1, 1) is one too many: a level has one Start, and "start" is one"#,
    );
}

#[test]
fn unknown_types_and_kinds_come_with_the_nearest_name() {
    finds(
        "Sprng(at: (1, 1))",
        r#"error: Sprng "x" at (1, 1) is of the unknown entity type `Sprng`; did you mean `Spring`?"#,
    );
    finds(
        r#"Monster(kind: "helcat", at: (1, 1))"#,
        r#"error: Monster "x" at (1, 1) is of the unknown monster kind "helcat"; did you mean `hellcat`?"#,
    );
}

#[test]
fn things_must_stand_in_the_open() {
    finds("Crystal(at: (4, 1))", r#"error: Crystal "x" at (4, 1) is inside a wall"#);
    finds("Crystal(at: (6, -1))", r#"error: Crystal "x" at (6, -1) is outside the level, which is 6 by 3"#);
}

#[test]
fn things_that_cannot_work_are_named() {
    finds("Door(at: (2, 0))", r#"warning: Door "x" at (2, 0) can never open: the level has no "gold" Key"#);
    finds("Mover(at: (0, 0))", r#"warning: Mover "x" at (0, 0) never moves: it needs a `path` and a `speed`"#);
    finds(
        r#"Monster(kind: "hellcat", at: (1, 1), range: (3, 0))"#,
        r#"error: Monster "x" at (1, 1) has its range backwards: write (0, 3)"#,
    );
    finds(
        r#"Monster(kind: "hellcat", at: (1, 1), range: (2, 3))"#,
        r#"warning: Monster "x" at (1, 1) starts outside its range (2, 3)"#,
    );
}
