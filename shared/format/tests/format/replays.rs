//! Replays, typed and recorded.

use ledge_format::{Buttons, Replay};

#[test]
fn a_typed_replay_gives_each_tick_its_buttons() {
    let replay = Replay::parse(r#"Replay(version: 1, inputs: [(2, "R"), (0, "L"), (1, "j r"), (1, "")])"#).unwrap();
    assert_eq!(
        replay.ticks().collect::<Vec<_>>(),
        [Buttons::RIGHT, Buttons::RIGHT, Buttons::RIGHT | Buttons::JUMP, Buttons::NONE]
    );
}

#[test]
fn a_recording_is_stored_as_runs_with_what_it_was_made_on() {
    let mut replay =
        Replay { seed: Some(u64::MAX), level: Some("a \"b\"".into()), rules: Some(1), ..Replay::default() };
    [Buttons::LEFT, Buttons::LEFT, Buttons::from_bits(0xff)].into_iter().for_each(|buttons| replay.push(buttons));
    let text = replay.to_text();
    assert!(text.contains("        (2, \"L\"),\n        (1, \"LRUDJFYS\"),\n"), "{text}");
    assert_eq!(Replay::parse(&text), Ok(replay));
}

#[test]
fn faults_in_a_replay_have_a_place() {
    let error = |fields: &str| Replay::parse(&format!("Replay(\n{fields})")).unwrap_err().to_string();
    assert!(error("version: 1, inputs: [(1, \"RX\")]").starts_with("2:30: unknown button 'X'"));
    assert_eq!(error("version: 1, input: []"), "2:13: unknown field `input`; did you mean `inputs`?");
    assert!(error(&" ".repeat(16 << 20)).contains("16 MiB for a replay"));
    assert!(error("speed: 2, version: 3, inputs: []").starts_with("2:20: version 3 is newer"));
    assert!(error("version: 1, inputs: [(4000000000, \"\")]").starts_with("2:21: too long"));
}

#[test]
fn a_recording_keeps_its_start_restarts_and_path_and_they_must_make_sense() {
    let read = |fields: &str| Replay::parse(&format!("Replay(version: 1, inputs: [(9, \"R\")],\n{fields})"));
    let replay =
        read("start: (0.1, 3), edited: true, restarts: [4], lives: [(end: Died, path: [(0, 1, 2.25), (9, 3, 4)])]")
            .unwrap();
    assert_eq!((replay.start, replay.edited, replay.lives[0].path[0]), (Some((0.1, 3.0)), true, (0, 1.0, 2.25)));
    assert_eq!(Replay::parse(&replay.to_text()), Ok(replay));

    let error = |fields| read(fields).unwrap_err().to_string();
    assert!(error("start: (NaN, 0)").starts_with("2:8: (NaN, 0) is not within"));
    assert!(error("restarts: [9]").starts_with("2:11: a restart after 9 ticks is too late"));
    assert!(error("lives: [(end: Won, path: [(5, 0, 0), (4, 0, 0)])]").contains("must rise"));
    assert!(error("lives: [(end: Won, path: [(5, inf, 0)])]").contains("is not within"));
}
