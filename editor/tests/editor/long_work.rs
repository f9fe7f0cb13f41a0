//! Work in a level so large that it goes to a worker.

use std::sync::mpsc::{self, Sender};

use egui_kittest::kittest::Queryable;
use ledge_editor::{
    commands::Command,
    document::is_large,
    session::Editor,
    tools::{Button, Input},
};
use ledge_format::{Area, Cell, Edit, Glyph, Level, Size};

use crate::{
    fixture::{PATIENCE, Scratch, click, pointer_in, wait_until},
    panels::Window,
};

fn enlarge(editor: &mut Editor) -> Level {
    editor.resize(Area::new(Cell::default(), Size::new(640, 512)));
    editor.settle(PATIENCE);
    assert!(is_large(&level(editor)));
    level(editor)
}

fn level(editor: &Editor) -> Level {
    editor.tab().document.level().clone()
}

fn paint(x: i32) -> Edit {
    Edit::Terrain([(Cell::new(x, 0), Glyph::LADDER)].into_iter().collect())
}

/// Starts work that paints a cell once the result is dropped.
fn start_slow_work(editor: &mut Editor) -> Sender<()> {
    let (gate, opened) = mpsc::channel();
    editor.perform_step("Slow work", move |document| {
        let _ = opened.recv();
        document.extend(&paint(1));
    });
    assert!(editor.task().is_some());
    gate
}

fn labels(editor: &Editor) -> Vec<&str> {
    editor.tab().document.history().steps().iter().skip(1).map(|step| step.label.as_str()).collect()
}

#[test]
fn what_is_ordered_meanwhile_is_done_afterwards_and_in_order() {
    let scratch = Scratch::new();
    let editor = &mut scratch.editor("levels/a.ron");
    let before = enlarge(editor);
    let gate = start_slow_work(editor);
    click(editor, (2, 0));
    editor.run(Command::Fill);
    click(editor, (300, 300));
    editor.run(Command::Undo);
    editor.run(Command::Save);
    editor.poll();
    assert_eq!(level(editor), before);
    drop(gate);
    editor.settle(PATIENCE);
    assert_eq!(labels(editor), ["Slow work", "Paint", "Fill"]);
    assert!(scratch.read("levels/a.ron").contains("\".H#....") && !editor.tab().is_unsaved());
}

#[test]
fn the_card_and_escape_each_cancel_it_and_leave_no_trace() {
    let mut window = Window::new();
    let before = enlarge(window.editor());
    for by_key in [true, false] {
        let gate = start_slow_work(window.editor());
        window.editor().run(Command::AddLayer);
        let progress = window.editor().task().unwrap().progress.clone();
        if by_key {
            window.harness.key_press(egui::Key::Escape);
            window.harness.run_steps(3);
        } else {
            while window.harness.query_by_label("Cancel (Esc)").is_none() {
                assert!(window.editor().task().unwrap().started.elapsed() < PATIENCE);
                window.harness.step();
            }
            window.harness.run_steps(2);
            window.harness.get_by_label("Cancel (Esc)").click();
            window.harness.run_steps(4);
        }
        assert!(progress.is_cancelled());
        drop(gate);
        window.settle();
        assert_eq!((level(window.editor()), labels(window.editor()).len()), (before.clone(), 0));
    }
}

#[test]
fn it_never_overwrites_a_change_that_was_made_meanwhile() {
    let scratch = Scratch::new();
    let editor = &mut scratch.editor("levels/a.ron");
    enlarge(editor);
    let gate = start_slow_work(editor);
    editor.document().apply("Paint", &paint(5));
    drop(gate);
    editor.settle(PATIENCE);
    assert_eq!(labels(editor), ["Paint"]);
    assert!(editor.notice.as_ref().is_some_and(|notice| notice.is_warning && notice.text.contains("Slow work")));
}

#[test]
fn drags_commands_and_adjustments_are_one_step_each_and_undo_to_the_start() {
    let scratch = Scratch::new();
    let editor = &mut scratch.editor("levels/a.ron");
    let first = enlarge(editor);
    editor.run(Command::Fill);
    click(editor, (300, 300));
    [Command::BoxSelect, Command::SelectAll, Command::FlipY].into_iter().for_each(|command| editor.run(command));
    editor.input(Input::Move(pointer_in((100, 100))));
    editor.input(Input::Press(Button::Primary));
    (101..=110).for_each(|x| editor.input(Input::Move(pointer_in((x, 100)))));
    editor.input(Input::Release(Button::Primary));
    for x in 0..3 {
        editor.perform("Adjust", move |document| document.adjust("Adjust", &paint(x)));
        editor.settle(PATIENCE);
    }
    let last = level(editor);
    assert_eq!(labels(editor), ["Fill", "Flip", "Move", "Adjust"]);
    assert_eq!(last.entities["start"].position().unwrap().cell(), Cell::new(10, 507));
    assert_eq!([9, 10].map(|x| last.terrain.get(Cell::new(x, 100))), [Some(Glyph::AIR), Some(Glyph::SOLID)]);
    for (done, expected, start) in [(1, first, (0, 4)), (5, last, (10, 507))] {
        editor.travel_to(done);
        editor.settle(PATIENCE);
        assert_eq!(level(editor), expected);
        assert_eq!(editor.tab().document.places().at(pointer_in(start).at).len(), 1);
    }
}

#[test]
fn a_crowd_follows_the_last_of_several_changes_to_its_type_and_stays_saved() {
    let scratch = Scratch::crowded();
    let editor = &mut scratch.editor("levels/a.ron");
    let gate = start_slow_work(editor);
    for height in [2.0, 3.0] {
        let mut game = editor.tuned_game().clone();
        game.entity_types.get_mut("Coin").unwrap().size.y = height;
        editor.tune(game, "Change size");
    }
    editor.escape();
    drop(gate);
    let below = pointer_in((5, 2)).at;
    wait_until(editor, |editor| editor.tab().document.places().at(below).len() == 4000);
    assert!(!editor.tab().is_unsaved());
}

#[test]
fn a_change_to_the_games_files_shows_its_card_and_is_cancelled_with_nothing_written() {
    let mut window = Window::new();
    window.scratch.write("assets/tilesets/set.ron", "Tileset(version: 1)");
    let (gate, opened) = mpsc::channel::<()>();
    window.editor().change_tileset("Slow change".into(), "set", move |tileset| {
        let _ = opened.recv();
        tileset.margin = 3;
    });
    while window.harness.query_by_label("Slow change…").is_none() {
        assert!(window.editor().chore().unwrap().started.elapsed() < PATIENCE);
        window.harness.step();
    }
    window.harness.run_steps(2);
    window.harness.get_by_label("Cancel").click();
    window.harness.run_steps(4);
    assert!(window.editor().chore().is_none());
    drop(gate);
    window.settle();
    assert_eq!(window.scratch.read("assets/tilesets/set.ron"), "Tileset(version: 1)");
    assert!(window.editor().dialogs.is_empty() && window.editor().game().history.done() == 0);
}
