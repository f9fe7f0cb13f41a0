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
    assert!(text.contains("        (2, \"L\"),\n        (1, \"LRUDJFY\"),\n"), "{text}");
    assert_eq!(Replay::parse(&text), Ok(replay));
}

#[test]
fn faults_in_a_replay_have_a_place() {
    let error = |fields: &str| Replay::parse(&format!("Replay(\n{fields})")).unwrap_err().to_string();
    assert!(error("version: 1, inputs: [(1, \"RX\")]").starts_with("2:30: unknown button 'X'"));
    assert_eq!(error("version: 1, input: []"), "2:13: unknown field `input`; did you mean `inputs`?");
    assert!(error("speed: 2, version: 3, inputs: []").starts_with("2:20: version 3 is newer"));
    assert!(error("version: 1, inputs: [(4000000000, \"\")]").starts_with("2:21: too long"));
}
