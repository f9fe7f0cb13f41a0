//! The verdict follows edits and tuning, and shows in the badge and the problems list.

use std::time::{Duration, Instant};

use ledge_editor::{commands::Command, session::Editor, timeline::Subject};
use ledge_format::{Area, Cell, Edit, Game, Glyph};

use crate::{
    fixture::{PATIENCE, Scratch, level_text, wait_until},
    panels::Window,
};

const ENDS: &str = r#"entities: {"start": Start(at: (0, 0)), "exit": Exit(at: (19, 0))}"#;

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("levels/flat.ron", &level_text(".................... ####################", ENDS));
    scratch.write("levels/gap.ron", &level_text(".................... #######......#######", ENDS));
    scratch
}

fn verdict(editor: &mut Editor) -> &'static str {
    editor.poll();
    wait_until(editor, |editor| {
        !editor.is_proving() && editor.standing().is_some_and(|standing| standing.is_current())
    });
    editor.report().map_or("none", |report| report.verdict.name())
}

fn paint(editor: &mut Editor, from: Cell, to: Cell, glyph: Glyph) {
    editor
        .document()
        .apply("Paint", &Edit::Terrain(Area::spanning(from, to).cells().map(|cell| (cell, glyph)).collect()));
}

#[test]
fn the_verdict_follows_edits_and_undoing_brings_the_same_proof_back() {
    let scratch = scratch();
    let mut editor = scratch.editor("levels/gap.ron");
    assert_eq!(verdict(&mut editor), "proven");
    let first = editor.report().unwrap().verdict.clone();

    paint(&mut editor, Cell::new(3, 1), Cell::new(15, 1), Glyph::AIR);
    assert_eq!(verdict(&mut editor), "impossible");
    assert!(editor.report().unwrap().problems[0].message.contains("the gap of 13"));
    assert!(!editor.can(Command::WatchProof));

    // A fresh search would walk over a filled gap, where the last proof jumps.
    paint(&mut editor, Cell::new(3, 1), Cell::new(15, 1), Glyph::SOLID);
    assert_eq!(verdict(&mut editor), "proven");
    assert_eq!(editor.report().unwrap().verdict, first);
    editor.run(Command::ProveHarder);
    assert_eq!(verdict(&mut editor), "proven");
    assert_ne!(editor.report().unwrap().verdict, first);
}

#[test]
fn the_proof_plays_on_the_timeline() {
    let scratch = scratch();
    let mut editor = scratch.editor("levels/gap.ron");
    verdict(&mut editor);
    editor.run(Command::WatchProof);
    assert!(matches!(editor.preview().subject(), Subject::Replay(_)));
    let end = editor.preview().tick_count();
    editor.preview().seek(end);
    let deadline = Instant::now() + PATIENCE;
    while editor.preview().world().is_none() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(5));
        editor.poll();
    }
    assert_eq!(editor.preview().world().unwrap().outcome().name(), "won");
}

#[test]
fn a_change_of_tuning_marks_the_levels_that_it_broke_until_it_is_taken_back() {
    let scratch = scratch();
    let mut editor = scratch.editor("levels/flat.ron");
    let mut broken_by = |run_speed| {
        let mut game = Game::default();
        game.player.run_speed = run_speed;
        editor.tune(game, "Run speed");
        verdict(&mut editor);
        ["flat", "gap"].map(|name| editor.standing_of(&scratch.path(&format!("levels/{name}.ron"))).unwrap().is_broken)
    };
    assert_eq!(
        [broken_by(9.0), broken_by(4.0), broken_by(3.0), broken_by(9.0)],
        [[false, false], [false, true], [false, true], [false, false]]
    );
}

#[test]
fn the_badge_and_the_problems_list_tell_of_a_level_that_cannot_be_finished() {
    let mut window = Window::new();
    window.editor().run(Command::New);
    window.click("Proven unhurt");
    paint(window.editor(), Cell::new(10, 17), Cell::new(29, 19), Glyph::AIR);
    window.click("Impossible");
    window.click("1 problem");
    window.click("the level cannot be finished: the gap of 20 before (30, 16) is too wide; the nearest reachable place is (9, 16)");
}

#[test]
fn a_level_with_a_monster_of_an_unknown_kind_has_no_verdict() {
    let scratch = scratch();
    let entities = ENDS.replace('{', r#"{"ogre": Monster(kind: "ogre", at: (9, 0)), "#);
    scratch.write("levels/ogre.ron", &level_text(".................... ####################", &entities));
    let mut editor = scratch.editor("levels/ogre.ron");
    assert_eq!(verdict(&mut editor), "none");
    let refusal = editor.standing().unwrap().refusal.as_ref().unwrap().to_string();
    assert!(refusal.starts_with("Monster \"ogre\" at (9, 0) cannot be played"), "{refusal}");
}
