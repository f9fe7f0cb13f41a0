//! The game's settings, renaming throughout a game, and exits that lead to other levels.

use egui::Role;
use egui_kittest::kittest::Queryable;
use ledge_editor::{
    commands::Command,
    document::Selection,
    session::{AfterSaving, Editor},
    tools::handles::with_field,
};
use ledge_format::{Edit, EntityId, Named, Point, Rename, entity::CustomType, rules::Movement, schema::Value};

use crate::{
    fixture::{PATIENCE, Scratch, level_text, wait_until},
    panels::Window,
};

fn shows(window: &Window, label: &str) -> bool {
    window.harness.query_all_by_label(label).next().is_some()
}

fn text(editor: &Editor) -> String {
    editor.tab().document.level().to_text(editor.tab().document.game())
}

#[test]
fn a_move_shows_its_numbers_once_it_is_switched_on() {
    let mut window = Window::new();
    window.editor().run(Command::Moves);
    window.settle();
    assert!(!shows(&window, "Distance"));
    window.click("Dash");
    window.fill_in(Role::SpinButton, "Distance", "6");
    assert!(window.scratch.read("game.ron").contains("enabled: true"));
    assert_eq!(window.editor().game().game.player.dash.distance, 6.0);
}

#[test]
fn a_kind_starts_ready_made_and_shows_only_the_fields_that_apply() {
    let mut window = Window::new();
    [Command::SidePanels, Command::MonsterKinds].into_iter().for_each(|command| window.editor().run(command));
    window.settle();
    assert_eq!(["Attack box", "Walk speed", "Projectile"].map(|label| shows(&window, label)), [true, true, false]);
    window.click("Add a kind");
    window.click("Turret");
    assert_eq!(["Attack box", "Walk speed", "Projectile"].map(|label| shows(&window, label)), [false, false, true]);
    window.fill_in(Role::TextInput, "Name", "gun");
    window.click("Duplicate this kind");
    wait_until(window.editor(), |editor| editor.game().game.monsters.len() == 4);
    let kinds = &window.editor().game().game.monsters;
    assert_eq!([kinds["gun"].movement, kinds["gun-2"].movement], [Movement::Fixed; 2]);
}

#[test]
fn renaming_reaches_every_level_stamp_and_unsaved_step_and_is_one_step_to_undo() {
    let renames = [
        (Named::MonsterKind, "bat", "owl"),
        (Named::EntityType, "Chest", "Crate"),
        (Named::Field("Chest".into()), "gold", "coins"),
    ];
    for (what, from, to) in renames {
        let scratch = Scratch::new();
        let types = r#"{"Chest": (fields: [(name: "gold", kind: Number)])}"#;
        let look = r#"(sprites: {"monster/bat": (hidden: true), "entity/Chest": (hidden: true)})"#;
        scratch.write(
            "game.ron",
            &format!(r#"Game(version: 1, monsters: {{"bat": ()}}, entity_types: {types}, look: {look})"#),
        );
        let entities = r#"entities: {"m": Monster(kind: "bat", at: (3, 4)), "s": Spawner(kind: "bat", at: (5, 4)), "c": Chest(at: (7, 4), gold: 3)}"#;
        let files = ["game.ron", "levels/a.ron", "levels/b.ron", "assets/stamps/nest.stamp"];
        files[1..].iter().for_each(|file| scratch.write(file, &level_text(Scratch::ROWS, entities)));
        let before = files.map(|file| scratch.read(file));
        let mut editor = scratch.editor("levels/a.ron");
        let whole = text(&editor);
        editor.document().apply("Remove", &["m", "c"].map(|id| Edit::remove(id.into())).into_iter().collect());

        editor.rename(Rename { what, from: from.into(), to: to.into() });
        editor.settle(PATIENCE);
        for file in files.map(|file| scratch.read(file)) {
            assert!(file.contains(to) && !file.contains(from), "{file}");
        }
        assert!(editor.tab().is_unsaved() && editor.tab().incoming.is_none());
        editor.document().travel_to(0);
        assert_eq!(text(&editor), whole.replace(from, to));
        editor.save(editor.tab().id, AfterSaving::Stay);
        editor.settle(PATIENCE);
        assert!(editor.dialogs.is_empty());

        editor.travel_in_files(0);
        editor.settle(PATIENCE);
        assert_eq!((files.map(|file| scratch.read(file)), text(&editor)), (before, whole));
        assert!(!editor.tab().is_unsaved());
    }
}

const CHESTS: &str =
    r#"Game(version: 1, entity_types: {"Chest": (effect: Signal, fields: [(name: "gold", kind: Number)])})"#;
const WIRED_CHEST: &str = r#"entities: {"c": Chest(at: (7, 4), wires: ["d"], gold: 3), "d": Door(at: (9, 3))}"#;

#[test]
fn values_that_a_type_loses_are_dropped_everywhere_and_undo_brings_back_unsaved_ones_too() {
    let scratch = Scratch::new();
    scratch.write("game.ron", CHESTS);
    let files = ["levels/a.ron", "levels/b.ron", "assets/stamps/hoard.stamp"];
    files.iter().for_each(|file| scratch.write(file, &level_text(Scratch::ROWS, WIRED_CHEST)));
    let before = files.map(|file| scratch.read(file));
    let mut editor = scratch.editor("levels/a.ron");
    let richer = with_field(&editor.document().level().entities[&EntityId::from("c")], "gold", Value::Number(8.0));
    editor.document().apply("Enrich", &Edit::place("c".into(), richer));
    let unsaved = text(&editor);

    editor.retype("Chest".into(), CustomType::default());
    editor.settle(PATIENCE);
    for text in files.map(|file| scratch.read(file)).into_iter().chain([text(&editor)]) {
        assert!(text.contains("Chest(at: ") && !text.contains("gold") && !text.contains("wires"), "{text}");
    }
    editor.run(Command::Undo);
    editor.settle(PATIENCE);
    assert_eq!((files.map(|file| scratch.read(file)), text(&editor)), (before, unsaved));
    assert_eq!(scratch.read("game.ron"), CHESTS);
}

#[test]
fn removing_a_field_that_levels_use_asks_first() {
    let mut window = Window::new();
    window.scratch.write("game.ron", CHESTS);
    wait_until(window.editor(), |editor| !editor.game().game.entity_types.is_empty());
    window.scratch.write("levels/b.ron", &level_text(Scratch::ROWS, WIRED_CHEST));
    wait_until(window.editor(), |editor| !editor.game().levels[1].entry.mentions.entity_types.is_empty());
    [Command::SidePanels, Command::EntityTypes].into_iter().for_each(|command| window.editor().run(command));
    for (answer, has_gold) in [("Keep the type", true), ("Drop those values", false)] {
        window.click("Remove");
        window.click(answer);
        assert_eq!(["game.ron", "levels/b.ron"].map(|file| window.scratch.read(file).contains("gold")), [has_gold; 2]);
    }
}

#[test]
fn an_exit_is_aimed_from_lists_and_follows_its_renamed_entrance() {
    let mut window = Window::new();
    let entities = r#"entities: {"start": Start(at: (0, 4)), "in": Entrance(at: (9, 4), name: "well")}"#;
    window.scratch.write("levels/c.ron", &level_text(Scratch::ROWS, entities));
    wait_until(window.editor(), |editor| !editor.game().levels[2].entry.mentions.entrances.is_empty());
    window.editor().document().select(Selection::of(["exit".into()]));
    window.settle();
    window.harness.get_by_role_and_label(Role::ComboBox, "Leads to").click();
    window.settle();
    window.click("c");
    assert!(text(window.editor()).contains(r#"Exit(at: (11, 4), level: "c", entrance: "well")"#));

    window.click("Go there");
    assert_eq!(*window.editor().document().selection(), Selection::of(["in".into()]));
    window.fill_in(Role::TextInput, "Name", "pit");
    assert!(window.scratch.read("levels/c.ron").contains("pit"));
    window.editor().activate(0);
    assert!(text(window.editor()).contains(r#"entrance: "pit""#));
}

#[test]
fn the_players_screen_keeps_to_the_zone_under_the_pointer() {
    let scratch = Scratch::new();
    let zone = r#"entities: {"z": CameraZone(at: (40, 3), size: (30, 17), framing: Lock)}"#;
    scratch.write("levels/a.ron", &level_text(&(".".repeat(100) + " ").repeat(30), zone));
    let editor = scratch.editor("levels/a.ron");
    let corner = |x| editor.player_screen(Point::new(x, 15.5)).1.min.x;
    assert_eq!([2.5, 39.5, 40.5, 69.5].map(corner), [0.0, 24.5, 40.0, 40.0]);
}
