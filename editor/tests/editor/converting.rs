//! Importing a map through its dialog, and exporting a level.

use egui_kittest::kittest::Queryable;
use ledge_editor::session::{Dialog, Request};

use crate::{
    fixture::{Scratch, rows, wait_until},
    panels::Window,
};

#[test]
fn a_dropped_map_is_imported_as_the_designer_chooses_and_the_choice_is_kept() {
    let mut window = Window::new();
    window.scratch.write("cave.csv", "0,0,0,0\n0,0,0,2\n1,1,1,1\n");
    let file = window.scratch.path("cave.csv");
    window.editor().take_dropped(vec![file]);
    window.click("Meaning");
    window.harness.get_all_by_role(egui::Role::ComboBox).last().unwrap().click();
    window.click("Deadly");
    window.click("Import");
    while window.editor().map_import().is_some() {
        window.settle();
    }
    wait_until(window.editor(), |editor| editor.tab().is_open() && editor.tab().title() == "cave");
    assert_eq!(rows(window.editor().tab().document.level()), ".... ...X ####");
    assert!(window.scratch.read("import.ron").contains("\"cave/2\": Deadly"));
    assert!(window.scratch.read("game.ron").starts_with("// The game's own words."));
}

#[test]
fn cancelling_an_import_writes_nothing() {
    let mut window = Window::new();
    window.scratch.write("cave.txt", "....\n####\n");
    let file = window.scratch.path("cave.txt");
    window.editor().answer(Request::Map, vec![file]);
    window.click("Art alone");
    window.click("Cancel");
    assert!(window.editor().dialogs.is_empty() && !window.scratch.path("levels/cave.ron").exists());
}

#[test]
fn an_export_asks_before_it_replaces_a_map() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/a.ron");
    editor.answer(Request::Export, vec![scratch.path("out")]);
    wait_until(&mut editor, |editor| editor.dialogs.is_empty());
    assert!(scratch.read("out.tmx").contains("name=\"low\" type=\"Spring\""));
    scratch.write("out.tmx", "mine");
    editor.answer(Request::Export, vec![scratch.path("out.tmx")]);
    assert!(matches!(editor.dialogs[..], [Dialog::Converting(_)]) && scratch.read("out.tmx") == "mine");
}
