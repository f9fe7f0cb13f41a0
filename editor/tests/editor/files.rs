//! Opening, saving and reloading levels, and the level browser's changes to a game.

use std::fs;

use ledge_editor::{
    commands::Command,
    session::{AfterSaving, Dialog, Editor, Tab, TabState},
};
use ledge_format::{Game, Size};

use crate::fixture::{PATIENCE, Scratch, click, level_text, rows, wait_until};

fn run(editor: &mut Editor, command: Command) {
    editor.run(command);
    editor.settle(PATIENCE);
}

fn first_row(editor: &Editor) -> String {
    rows(editor.tab().document.level()).split(' ').take(1).collect()
}

fn ids(editor: &Editor) -> String {
    editor.game().levels.iter().map(|level| &*level.entry.id).collect::<Vec<_>>().join(" ")
}

#[test]
fn saving_clears_the_mark_and_undo_brings_it_back() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("");
    click(&mut editor, (1, 0));
    assert!(editor.tab().is_unsaved());
    // The second save is asked for before the first has reported.
    editor.run(Command::Save);
    click(&mut editor, (2, 0));
    run(&mut editor, Command::Save);
    assert!(scratch.read("levels/a.ron").contains(".##.........") && editor.dialogs.is_empty());
    for (command, is_unsaved) in [(Command::Save, false), (Command::Undo, true), (Command::Redo, false)] {
        run(&mut editor, command);
        assert_eq!(editor.tab().is_unsaved(), is_unsaved);
    }
}

#[test]
fn a_path_that_does_not_exist_starts_a_level_that_is_saved_there() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/deep/new.ron");
    assert!(editor.tab().is_open() && !scratch.path("levels/deep").exists());
    run(&mut editor, Command::Save);
    assert!(scratch.read("levels/deep/new.ron").contains("Start"));
}

#[test]
fn an_unreadable_level_is_never_written_and_opens_once_mended() {
    let scratch = Scratch::new();
    let broken = "Level(version: 1,\n terrain: [\"?\"])";
    scratch.write("levels/a.ron", broken);
    let mut editor = scratch.editor("levels/a.ron");
    let TabState::Unreadable(error) = &editor.tab().state else { panic!("it opened") };
    assert!(error.to_string().contains("a.ron:2:13"), "{error}");
    click(&mut editor, (0, 0));
    editor.save_to(editor.tab().id, scratch.path("levels/a.ron"), true, AfterSaving::Stay);
    run(&mut editor, Command::Save);
    assert_eq!(scratch.read("levels/a.ron"), broken);
    scratch.write("levels/a.ron", &level_text("=", ""));
    wait_until(&mut editor, |editor| editor.tab().is_open());
    assert_eq!(first_row(&editor), "=");
}

#[test]
fn a_clean_level_follows_its_file_as_one_step() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/a.ron");
    scratch.write("levels/a.ron", &level_text("^^ ##", ""));
    wait_until(&mut editor, |editor| first_row(editor) == "^^");
    assert!(!editor.tab().is_unsaved());
    run(&mut editor, Command::Undo);
    assert_eq!((rows(editor.tab().document.level()).as_str(), editor.tab().is_unsaved()), (Scratch::ROWS, true));
}

#[test]
fn a_file_that_changed_is_not_overwritten_unasked() {
    let (scratch, theirs) = (Scratch::new(), level_text("^^", ""));
    let mut editor = scratch.editor("levels/a.ron");
    click(&mut editor, (0, 0));
    scratch.write("levels/a.ron", &theirs);
    wait_until(&mut editor, |editor| editor.tab().incoming.is_some());
    run(&mut editor, Command::Save);
    assert!(matches!(editor.dialogs.pop(), Some(Dialog::Overwrite { .. })));
    assert_eq!((scratch.read("levels/a.ron"), first_row(&editor)), (theirs, "#...........".into()));

    editor.save_to(editor.tab().id, scratch.path("levels/b.ron"), false, AfterSaving::Stay);
    editor.settle(PATIENCE);
    assert!(matches!(editor.dialogs.pop(), Some(Dialog::Overwrite { .. })), "nor is another level");
}

#[test]
fn a_failed_save_says_why_and_keeps_the_tab_open() {
    let scratch = Scratch::new();
    let (mut editor, file) = (scratch.editor("levels/a.ron"), scratch.path("levels/a.ron"));
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    click(&mut editor, (0, 0));
    editor.save(editor.tab().id, AfterSaving::Close);
    editor.settle(PATIENCE);
    assert!(
        matches!(editor.dialogs.pop(), Some(Dialog::SaveFailed { error, .. }) if error.cause.contains("read-only"))
    );
    assert!(editor.tab().is_unsaved());
}

#[test]
fn each_tab_has_its_own_history_and_the_open_tabs_are_remembered() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/c.ron");
    click(&mut editor, (0, 0));
    editor.open(&scratch.path("levels/../levels/b.ron"));
    editor.open(&scratch.path("levels/b.ron"));
    editor.settle(PATIENCE);
    assert!(!editor.can(Command::Undo));
    editor.tab_mut().camera.zoom_by(2.0, None);

    let again = scratch.editor_in(egui::Context::default(), editor.settings_to_keep().clone(), "");
    assert_eq!(again.tabs().iter().map(Tab::title).collect::<Vec<_>>(), ["c", "b"]);
    assert_eq!((again.tab().title().as_str(), again.tab().camera.zoom()), ("b", 64.0));
}

#[test]
fn renaming_keeps_the_id_and_the_unsaved_work() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/a.ron");
    click(&mut editor, (0, 0));
    editor.rename_level(&scratch.path("levels/a.ron"), "The mine", "mine");
    editor.settle(PATIENCE);
    assert_eq!((ids(&editor).as_str(), editor.tab().title().as_str()), ("b c a", "The mine"));
    assert!(editor.tab().is_unsaved() && editor.tab().trouble.is_none() && !scratch.path("levels/a.ron").exists());

    run(&mut editor, Command::Undo);
    assert_eq!((editor.tab().file.clone(), editor.tab().title()), (Some(scratch.path("levels/a.ron")), "a".into()));
    run(&mut editor, Command::Redo);
    run(&mut editor, Command::Save);
    let saved = scratch.read("levels/mine.ron");
    assert!(saved.contains(r#"id: "a""#) && saved.contains("#...........") && editor.dialogs.is_empty(), "{saved}");
}

#[test]
fn reordering_states_few_ids_and_keeps_comments() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/b.ron");
    run(&mut editor, Command::PlayEarlier);
    let game = scratch.read("game.ron");
    assert!(
        Game::parse(&game).unwrap().order == ["b".into()] && game.starts_with("// The game's own words."),
        "{game}"
    );
    assert_eq!(ids(&editor), "b a c");
    run(&mut editor, Command::Undo);
    assert_eq!(ids(&editor), "a b c");
}

#[test]
fn levels_are_added_duplicated_drafted_and_deleted_and_undo_takes_each_back() {
    let scratch = Scratch::new();
    let (mut editor, original) = (scratch.editor("levels/a.ron"), scratch.read("levels/a.ron"));
    editor.add_level("Deep", "deep", Size::new(150, 40));
    editor.settle(PATIENCE);
    assert_eq!(editor.tab().document.level().size(), Size::new(150, 40));
    run(&mut editor, Command::DuplicateLevel);
    run(&mut editor, Command::ToggleDraft);
    assert!(scratch.read("levels/deep-copy.ron").contains("draft: true") && !editor.tab().is_unsaved());
    editor.delete_level(scratch.path("levels/a.ron"));
    editor.settle(PATIENCE);
    assert_eq!((ids(&editor).as_str(), editor.tabs().len()), ("b c deep deep-copy", 2));
    (0..4).for_each(|_| run(&mut editor, Command::Undo));
    assert_eq!((ids(&editor).as_str(), scratch.read("levels/a.ron")), ("a b c", original));
}

#[test]
fn undo_never_deletes_a_level_that_has_been_worked_on() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/a.ron");
    run(&mut editor, Command::DuplicateLevel);
    click(&mut editor, (0, 0));
    for command in [Command::Save, Command::CloseTab, Command::Undo] {
        run(&mut editor, command);
    }
    assert!(scratch.read("levels/a-copy.ron").contains("#..........."));
    assert!(editor.notice.is_some_and(|notice| notice.is_warning));
}

#[test]
fn a_changed_game_brings_its_types_and_a_broken_one_leaves_the_last() {
    let scratch = Scratch::new();
    scratch.write("levels/a.ron", &level_text("..", r#"entities: {"x": Chest(at: (1, 0), gold: 5)}"#));
    let mut editor = scratch.editor("levels/a.ron");
    let is_known = |editor: &Editor| editor.tab().document.level().entities["x"].fields().is_some();
    assert!(!is_known(&editor));
    scratch.write("game.ron", r#"Game(version: 1, entity_types: {"Chest": (fields: [(name: "gold", kind: Number)])})"#);
    wait_until(&mut editor, is_known);
    scratch.write("game.ron", "Game(");
    wait_until(&mut editor, |editor| editor.game().fault.is_some());
    assert!(is_known(&editor) && !editor.tab().is_unsaved());
}
