//! No work is lost: to a crash, to a change on disk, to a save or to a deletion.

use std::fs;

use ledge_editor::{
    commands::Command,
    session::{Dialog, Editor, Source},
    tools::{Button, Input},
};
use ledge_project::keeping::Orphan;

use crate::fixture::{PATIENCE, Scratch, click, pointer_in, rows, wait_until};

/// An editor that keeps its work in the scratch folder. Dropping it is what a panic does.
fn editor(scratch: &Scratch, name: &str) -> Editor {
    let mut editor = scratch.editor(name);
    editor.keep_work_in(&scratch.path(".user"));
    editor.settle(PATIENCE);
    editor
}

fn paint(editor: &mut Editor, x: i32) {
    click(editor, (x, 0));
    editor.poll();
}

fn run(editor: &mut Editor, command: Command) {
    editor.run(command);
    editor.settle(PATIENCE);
}

fn top_row(editor: &Editor) -> String {
    rows(editor.tab().document.level())[..4].into()
}

fn offered(editor: &mut Editor) -> Vec<Orphan> {
    if let Some(Dialog::Recover(orphans)) = editor.dialogs.pop() { orphans } else { Vec::new() }
}

/// Changes the top left of level `a` behind the editor's back.
fn change_file(scratch: &Scratch, top_row: &str) {
    scratch.write("levels/a.ron", &scratch.read("levels/a.ron").replacen("\"....", &format!("\"{top_row}"), 1));
}

#[test]
fn after_a_crash_every_level_comes_back_with_the_stroke_that_was_under_way() {
    let scratch = Scratch::new();
    let mut crashed = editor(&scratch, "levels/a.ron");
    paint(&mut crashed, 0);
    crashed.new_tab();
    [Input::Move(pointer_in((1, 0))), Input::Press(Button::Primary), Input::Move(pointer_in((2, 0)))]
        .into_iter()
        .for_each(|input| crashed.input(input));
    crashed.poll();
    drop(crashed);
    change_file(&scratch, "...H");

    // Work that has been brought back is as safe as any other, so it survives a second crash.
    for _ in 0..2 {
        let mut next = editor(&scratch, "levels/a.ron");
        let orphans = offered(&mut next);
        next.recover(orphans);
        let state = |editor: &Editor| {
            let mut tabs: Vec<_> = editor
                .tabs()
                .iter()
                .map(|tab| (tab.file.is_some(), tab.is_unsaved(), rows(tab.document.level())[..4].to_owned()))
                .collect();
            tabs.sort();
            tabs
        };
        wait_until(&mut next, |editor| state(editor) == [(false, true, ".##.".into()), (true, true, "#..H".into())]);
    }
}

#[test]
fn a_change_of_tuning_that_a_crash_cut_short_comes_back() {
    let scratch = Scratch::new();
    let mut crashed = editor(&scratch, "levels/a.ron");
    crashed.tune(ledge_format::Game { lives: 7, ..crashed.tuned_game().clone() }, "Change lives");
    crashed.keep_work();
    drop(crashed);
    scratch.write("game.ron", &scratch.read("game.ron").replace("Scratch", "Renamed"));

    let mut next = editor(&scratch, "levels/a.ron");
    let orphans = offered(&mut next);
    next.recover(orphans);
    wait_until(&mut next, |editor| (editor.game().game.lives, &*editor.game().game.title) == (7, "Renamed"));
    assert!(scratch.read("game.ron").starts_with("// The game's own words.") && !next.tab().is_unsaved());
}

#[test]
fn two_editors_leave_each_others_work_alone() {
    let scratch = Scratch::new();
    let (mut living, mut crashed) = (editor(&scratch, "levels/a.ron"), editor(&scratch, "levels/a.ron"));
    paint(&mut living, 0);
    paint(&mut crashed, 1);
    drop(crashed);
    wait_until(&mut living, |_| fs::read_dir(scratch.path(".user/recovery")).unwrap().count() == 2);

    let orphans = offered(&mut editor(&scratch, "levels/b.ron"));
    assert_eq!(orphans.iter().map(|orphan| rows(&orphan.work.level)[..2].to_owned()).collect::<Vec<_>>(), [".#"]);
    assert!(offered(&mut editor(&scratch, "levels/b.ron")).is_empty(), "work is offered in one editor at a time");
    drop((orphans, living));
    assert_eq!(offered(&mut editor(&scratch, "levels/b.ron")).len(), 2, "an offer that was put off stands");
}

#[test]
fn saved_or_abandoned_work_is_not_offered_but_the_abandoned_is_kept() {
    let scratch = Scratch::new();
    for is_saved in [true, false] {
        let mut first = editor(&scratch, "levels/a.ron");
        paint(&mut first, i32::from(is_saved));
        if is_saved {
            first.run(Command::Save)
        } else {
            first.quit()
        }
        first.settle(PATIENCE);
        drop(first);
        assert!(offered(&mut editor(&scratch, "levels/a.ron")).is_empty());
    }
    let versions = editor(&scratch, "").archive().unwrap().versions(&scratch.path("levels/a.ron"));
    assert_eq!(
        versions.iter().map(|version| version.reason.word()).collect::<Vec<_>>(),
        ["discarded", "saved", "replaced"]
    );
    assert!(fs::read_to_string(&versions[0].copy).unwrap().contains("\"##.."));
}

#[test]
fn a_change_on_disk_merges_with_unsaved_edits_as_one_step() {
    let scratch = Scratch::new();
    let mut editor = editor(&scratch, "levels/a.ron");
    paint(&mut editor, 0);
    change_file(&scratch, "..=.");
    wait_until(&mut editor, |editor| top_row(editor) == "#.=.");
    run(&mut editor, Command::Undo);
    assert_eq!((top_row(&editor).as_str(), editor.tab().is_unsaved()), ("#...", true));
    run(&mut editor, Command::Redo);
    run(&mut editor, Command::Save);
    assert!(editor.dialogs.is_empty() && scratch.read("levels/a.ron").contains("\"#.=."));
}

#[test]
fn a_true_conflict_waits_for_the_designer() {
    let scratch = Scratch::new();
    let mut editor = editor(&scratch, "levels/a.ron");
    [0, 2].into_iter().for_each(|x| paint(&mut editor, x));
    change_file(&scratch, "H.H=");
    wait_until(&mut editor, |editor| {
        editor.tab().incoming.as_ref().is_some_and(|incoming| incoming.conflicts().len() == 2)
    });
    assert_eq!(top_row(&editor), "#.#.");
    let incoming = editor.tab_mut().incoming.as_mut().unwrap();
    incoming.takes_file.insert(incoming.conflicts()[1].what.clone());
    incoming.settle();
    wait_until(&mut editor, |editor| editor.tab().incoming.is_none());
    assert_eq!((top_row(&editor).as_str(), editor.tab().is_unsaved()), ("#.H=", true));
}

/// Chooses the last version of the list once that is `count` long, and returns what has changed since.
fn choose_last(editor: &mut Editor, count: usize) -> Vec<String> {
    let deadline = std::time::Instant::now() + PATIENCE;
    loop {
        assert!(std::time::Instant::now() < deadline, "the versions are {:?}", editor.version_sources());
        editor.settle(PATIENCE);
        if let Some(last) = Some(editor.version_sources())
            .filter(|sources| sources.len() == count)
            .and_then(|mut sources| sources.pop())
        {
            editor.choose_version(last);
            if let Some(comparison) = editor.comparison() {
                return comparison.changes.iter().map(|change| change.words.clone()).collect();
            }
        }
    }
}

#[test]
fn an_earlier_save_is_compared_and_restored_on_a_later_day() {
    let scratch = Scratch::new();
    let mut first = editor(&scratch, "levels/a.ron");
    for x in [0, 1] {
        paint(&mut first, x);
        run(&mut first, Command::Save);
    }
    first.rename_level(&scratch.path("levels/a.ron"), "", "mine");
    first.settle(PATIENCE);

    let mut later = editor(&scratch, "levels/mine.ron");
    assert!(choose_last(&mut later, 4).contains(&"painted 2 cells of solid from (0, 0) to (1, 0)".into()));
    later.restore_version();
    assert_eq!(top_row(&later), "....");
    run(&mut later, Command::Undo);
    assert_eq!(top_row(&later), "##..");
}

#[test]
fn a_deleted_level_is_restored_on_a_later_day() {
    let scratch = Scratch::new();
    let (mut first, original) = (editor(&scratch, "levels/a.ron"), scratch.read("levels/b.ron"));
    first.delete_level(scratch.path("levels/b.ron"));
    first.settle(PATIENCE);

    let mut later = editor(&scratch, "levels/a.ron");
    choose_last(&mut later, 2);
    assert!(matches!(later.chosen_version(), Source::Deleted(..)));
    later.restore_version();
    later.settle(PATIENCE);
    assert_eq!((scratch.read("levels/b.ron"), later.tab().title()), (original, "b".into()));
}
