//! A game's own materials: changing them, and what becomes of the terrain that is made of them.

use std::time::{Duration, Instant};

use egui::Role;
use ledge_editor::{
    commands::Command,
    materials::{Draft, PRESETS, guess_layout, read_pasted, with_legend},
    session::{Dialog, Editor, Source},
};
use ledge_format::{Area, Cell, Game, Glyph, Layout, Size, edit::Fragment};

use crate::{
    fixture::{PATIENCE, Scratch, click, level_text, rows, tiles, wait_until},
    panels::Window,
};

const ICY: &str = r#"Game(version: 1, materials: {"ice": (glyph: "I", forms: "abcdef", friction: 0.1)})"#;

fn glyph(character: char) -> Glyph {
    character.try_into().expect("a glyph")
}

/// A game with ice in the open level `a`, in the closed level `b`, in a stamp and on a tile.
fn icy() -> (Scratch, Editor) {
    let scratch = Scratch::new();
    scratch.write("game.ron", ICY);
    scratch.write("levels/a.ron", &level_text("...a IIII", ""));
    scratch.write("levels/b.ron", &format!("// Cold.\n{}", level_text("b.. I##", "")));
    scratch.write("assets/stamps/floe.stamp", "aIb\n");
    scratch.write("assets/tilesets/set.ron", r#"Tileset(version: 1, materials: [(tile: 1, material: "ice")])"#);
    let editor = scratch.editor("levels/a.ron");
    (scratch, editor)
}

fn change_ice(editor: &mut Editor, change: impl FnOnce(&mut Draft)) {
    let mut draft = Draft::of(&editor.game().game, glyph('I'));
    change(&mut draft);
    assert_eq!(draft.obstacle(), None);
    editor.apply_materials(draft);
    editor.settle(PATIENCE);
}

fn run(editor: &mut Editor, command: Command) {
    editor.run(command);
    editor.settle(PATIENCE);
}

fn shown(editor: &Editor) -> String {
    rows(editor.tab().document.level())
}

fn on_disk(editor: &Editor, scratch: &Scratch, name: &str) -> String {
    let game = editor.game().project.load_game().expect("the game reads");
    rows(&ledge_project::load_level(&scratch.path(name), &game).expect("the level reads"))
}

#[test]
fn a_new_glyph_and_name_reach_levels_history_stamps_and_tiles_in_one_step() {
    let (scratch, mut editor) = icy();
    editor.pick_terrain(glyph('I'));
    click(&mut editor, (0, 0));
    editor.pick_terrain(Glyph::SOLID);
    click(&mut editor, (0, 0));
    change_ice(&mut editor, |draft| (draft.current().kind.glyph, draft.current().name) = ("F".into(), "frost".into()));
    assert_eq!((shown(&editor), on_disk(&editor, &scratch, "levels/b.ron")), ("#..a FFFF".into(), "b.. F##".into()));
    assert!(
        scratch.read("levels/b.ron").starts_with("// Cold.")
            && scratch.read("assets/stamps/floe.stamp").contains("aFb")
    );
    assert!(scratch.read("assets/tilesets/set.ron").contains("frost") && editor.dialogs.is_empty());
    editor.document().travel_to(1);
    assert_eq!(shown(&editor), "F..a FFFF", "the history holds the new glyph too");

    editor.travel_in_files(0);
    editor.settle(PATIENCE);
    assert_eq!((shown(&editor), on_disk(&editor, &scratch, "levels/b.ron")), ("I..a IIII".into(), "b.. I##".into()));
    assert_eq!(scratch.read("game.ron"), ICY);
}

#[test]
fn removing_asks_what_the_cells_become_and_undoing_brings_them_back() {
    let (scratch, mut editor) = icy();
    run(&mut editor, Command::Materials);
    let Some(Dialog::Materials(mut window)) = editor.dialogs.pop() else { panic!("no window") };
    window.draft.chosen = window.draft.entries.len() - 1;
    window.draft.remove();
    assert_eq!(
        window.draft.losses().iter().map(|loss| (&*loss.name, loss.cells)).collect::<Vec<_>>(),
        [("ice", Some(10))]
    );
    editor.apply_materials(window.draft);
    editor.settle(PATIENCE);
    assert_eq!((shown(&editor), on_disk(&editor, &scratch, "levels/b.ron")), (".../ ####".into(), "`.. ###".into()));
    assert!(!editor.tab().is_unsaved() && editor.tab().trouble.is_none());
    run(&mut editor, Command::Undo);
    assert_eq!((shown(&editor), on_disk(&editor, &scratch, "levels/b.ron")), ("...a IIII".into(), "b.. I##".into()));
}

#[test]
fn nothing_changes_while_a_level_that_may_hold_the_material_cannot_be_read() {
    let (scratch, mut editor) = icy();
    scratch.write("levels/c.ron", "Level(version: 1, terrain: [\"II\"");
    change_ice(&mut editor, Draft::remove);
    assert!(matches!(editor.dialogs.pop(), Some(Dialog::Failure(_, why)) if why.contains("c.ron")));
    assert_eq!((scratch.read("game.ron"), shown(&editor)), (ICY.into(), "...a IIII".into()));
}

#[test]
fn adding_a_material_is_not_undone_from_under_a_saved_level() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/a.ron");
    change_ice(&mut editor, |draft| draft.add(&PRESETS[1]));
    click(&mut editor, (1, 1));
    run(&mut editor, Command::Save);
    run(&mut editor, Command::Undo);
    run(&mut editor, Command::Undo);
    assert!(on_disk(&editor, &scratch, "levels/a.ron").contains('I'));
}

#[test]
fn a_level_is_not_saved_with_terrain_that_the_game_has_lost() {
    let (scratch, mut editor) = icy();
    click(&mut editor, (0, 0));
    let before = scratch.read("levels/a.ron");
    scratch.write("game.ron", "Game(version: 1)");
    wait_until(&mut editor, |editor| !editor.dialogs.is_empty());
    let Some(Dialog::Strays(strays)) = editor.dialogs.pop() else { panic!("nothing was asked") };
    assert_eq!(strays.replacements, [(glyph('I'), Glyph::SOLID), (glyph('a'), glyph('/'))]);
    run(&mut editor, Command::Save);
    assert!(matches!(editor.dialogs.pop(), Some(Dialog::Strays(_))) && scratch.read("levels/a.ron") == before);

    editor.declare_strays(*strays);
    editor.settle(PATIENCE);
    run(&mut editor, Command::Save);
    assert_eq!(on_disk(&editor, &scratch, "levels/a.ron"), "#..a IIII");
    assert_eq!(editor.game().game.materials["ice"].friction, 0.1);
}

#[test]
fn a_level_opens_once_its_material_is_declared() {
    let scratch = Scratch::new();
    scratch.write("levels/a.ron", &level_text("II", ""));
    let mut editor = scratch.editor("levels/a.ron");
    assert!(!editor.tab().is_open());
    scratch.write("game.ron", ICY);
    wait_until(&mut editor, |editor| editor.tab().is_open());
}

#[test]
fn pasting_into_another_game_goes_by_the_names_of_materials() {
    let from = Game::parse(ICY).unwrap();
    let text = with_legend(&Fragment::parse("aI#", &from).unwrap(), &from);
    let pasted = |game: &str| {
        let (fragment, lacking) = read_pasted(&text, &Game::parse(game).unwrap()).unwrap();
        (rows(fragment.level()), lacking.into_iter().collect::<Vec<_>>().join(" "))
    };
    assert_eq!(pasted(ICY), ("aI#".into(), "".into()));
    let other = r#"Game(version: 1, materials: {"ice": (glyph: "J", forms: "uVwxyz"), "iron": (glyph: "I")})"#;
    assert_eq!(pasted(other), ("uJ#".into(), "".into()));
    assert_eq!(pasted(r#"Game(version: 1, materials: {"iron": (glyph: "I")})"#), ("/##".into(), "ice".into()));
}

#[test]
fn every_preset_can_be_added_until_the_glyphs_run_out() {
    let mut draft = Draft::of(&Game::default(), Glyph::SOLID);
    for preset in PRESETS.iter().chain(&PRESETS) {
        draft.add(preset);
        assert_eq!(draft.obstacle(), None, "{}", preset.name);
    }
    (0..60).for_each(|_| draft.add(&PRESETS[0]));
    assert!(draft.obstacle().is_some_and(|why| why.contains("glyph")));
}

#[test]
fn a_sheets_layout_is_guessed_from_its_size() {
    let sizes = [(16, 16), (48, 48), (64, 64), (48, 16), (16, 32), (192, 64), (112, 112), (64, 16)];
    let guesses = sizes.map(|(width, height)| guess_layout(Size::new(width, height), None).unwrap());
    use Layout::*;
    assert_eq!(
        guesses,
        [
            (Single, 1),
            (Block3x3, 1),
            (Sides4x4, 1),
            (Row3x1, 1),
            (Column1x2, 1),
            (Blob12x4, 1),
            (Blob7x7, 1),
            (Single, 4)
        ]
    );
}

#[test]
fn a_tile_sets_and_clears_its_terrain_in_the_same_step() {
    let (_scratch, mut editor) = icy();
    editor.pick_tiles(tiles("2"));
    editor.set_tile_material(Some(("solid".into(), Some(ledge_format::Shape::Rise))));
    editor.settle(PATIENCE);
    editor.pick_tiles(tiles("1 2h 3"));
    let steps = editor.tab().document.history().done();
    click(&mut editor, (1, 0));
    assert_eq!((shown(&editor), editor.tab().document.history().done()), ("I`.a IIII".into(), steps + 1));
    editor.run(Command::Eraser);
    [(0, 0), (0, 1)].into_iter().for_each(|cell| click(&mut editor, cell));
    assert_eq!(shown(&editor), ".`.a IIII", "terrain that no tile brought stays");
    run(&mut editor, Command::Undo);
    assert_eq!(shown(&editor), "I`.a IIII");
    editor.paste(level_text(".", r#"layers: [(name: "loose", tileset: "set", rows: ["2"])]"#));
    editor.settle(PATIENCE);
    click(&mut editor, (2, 0));
    assert_eq!(shown(&editor), "I`/a IIII", "pasted tiles bring theirs too");
}

#[test]
fn tiles_that_are_moved_or_deleted_alone_take_their_terrain_with_them() {
    let (_scratch, mut editor) = icy();
    editor.pick_tiles(tiles("1"));
    click(&mut editor, (2, 0));
    editor.document().reach.active_only = true;
    let tile = editor.document().selection_over(&Area::new(Cell::new(2, 0), Size::new(1, 1)).into());
    editor.document().select(tile);
    let steps = [
        (Command::NudgeRight, "...I IIII"),
        (Command::NudgeLeft, "..Ia IIII"),
        (Command::NudgeLeft, ".I.a IIII"),
        (Command::Duplicate, ".IIa IIII"),
        (Command::Delete, ".I.a IIII"),
        (Command::SelectAll, ".I.a IIII"),
        (Command::Delete, "...a IIII"),
        (Command::Undo, ".I.a IIII"),
    ];
    for (command, terrain) in steps {
        run(&mut editor, command);
        assert_eq!(shown(&editor), terrain, "after {command:?}");
    }
}

#[test]
fn a_version_with_an_old_glyph_is_restored_with_the_new_one() {
    let (scratch, mut editor) = icy();
    scratch.write("old.ron", &level_text("II.. IIII", ""));
    change_ice(&mut editor, |draft| draft.current().kind.glyph = "F".into());
    editor.choose_version(Source::File(scratch.path("old.ron")));
    let deadline = Instant::now() + PATIENCE;
    while editor.comparison().is_none() {
        assert!(Instant::now() < deadline, "it was never compared");
        std::thread::yield_now();
    }
    assert_eq!(editor.comparison().unwrap().strays, [glyph('I')]);
    editor.restore_version();
    editor.settle(PATIENCE);
    let Some(Dialog::Strays(strays)) = editor.dialogs.pop() else { panic!("nothing was asked") };
    editor.replace_strays(&strays);
    assert_eq!(shown(&editor), "FF.. FFFF");
}

#[test]
fn a_large_level_gets_a_new_glyph_on_a_worker_that_escape_does_not_stop() {
    let (_scratch, mut editor) = icy();
    editor.resize(Area::new(Cell::default(), Size::new(2048, 2048)));
    editor.settle(PATIENCE);
    editor.pick_terrain(glyph('I'));
    editor.run(Command::Fill);
    click(&mut editor, (9, 9));
    editor.settle(PATIENCE);
    let mut draft = Draft::of(&editor.game().game, glyph('I'));
    draft.current().kind.glyph = "F".into();
    editor.apply_materials(draft);
    let (deadline, ice) =
        (Instant::now() + PATIENCE, |editor: &Editor| editor.tab().document.level().terrain.get(Cell::new(0, 1)));
    while ice(&editor) != Some(glyph('F')) {
        assert!(Instant::now() < deadline, "the level never followed");
        assert!(editor.game().game.all_materials().get(glyph('I')).is_some(), "the game went ahead of its level");
        editor.escape();
        std::thread::sleep(Duration::from_millis(1));
        editor.poll();
    }
    editor.settle(PATIENCE);
    assert!(editor.dialogs.is_empty() && editor.tab().trouble.is_none());
    editor.document().travel_to(0);
    assert_eq!(shown(&editor), "...a FFFF");
}

#[test]
fn only_the_images_that_are_applied_are_copied_into_the_game() {
    for (button, kept) in [("Cancel", vec![]), ("Apply", vec!["second.png"])] {
        let mut window = Window::new();
        window.click("Materials…");
        for name in ["first.png", "second.png"] {
            let file = window.scratch.path(name);
            image::RgbaImage::new(48, 48).save(&file).unwrap();
            window.editor().take_dropped(vec![file]);
            window.settle();
        }
        window.click(button);
        let files = std::fs::read_dir(window.scratch.path("assets/materials")).into_iter().flatten();
        assert_eq!(files.map(|file| file.unwrap().file_name()).collect::<Vec<_>>(), kept);
    }
}

#[test]
fn the_window_adds_a_material_with_a_dropped_sheet_and_the_palette_paints_its_slopes() {
    let mut window = Window::new();
    for label in ["Materials…", "Add material", "Ice"] {
        window.click(label);
    }
    window.fill_in(Role::TextInput, "Material name", "frost");
    let file = window.scratch.path("Frost.png");
    image::RgbaImage::from_pixel(48, 48, image::Rgba([200, 220, 255, 255])).save(&file).unwrap();
    window.editor().take_dropped(vec![file]);
    window.settle();
    window.click("Apply");
    let text = window.scratch.read("game.ron");
    assert!(
        ["\"frost\"", "materials/frost.png", "Block3x3", "own words"].iter().all(|part| text.contains(part)),
        "{text}"
    );
    window.click("Falling");
    click(window.editor(), (0, 0));
    assert!(shown(window.editor()).starts_with("b."));
}

#[test]
fn missing_art_and_unknown_materials_are_among_a_levels_problems() {
    let scratch = Scratch::new();
    let materials = r#""a": (glyph: "A", look: (sheet: "a.png")), "b": (glyph: "B", look: (sheet: "b.png"))"#;
    scratch.write("game.ron", &format!("Game(version: 1, materials: {{{materials}}})"));
    scratch.write("assets/tilesets/set.ron", r#"Tileset(version: 1, materials: [(tile: 1, material: "solit")])"#);
    scratch.write("levels/a.ron", &level_text("A", r#"layers: [(name: "art", tileset: "set", rows: ["."])]"#));
    let editor = scratch.editor("levels/a.ron");
    let problems = ledge_project::problems(editor.tab().document.level(), &editor.game().game, &editor.game().assets);
    let mentions = |part: &str| problems.iter().any(|problem| problem.message.contains(part));
    assert_eq!(["a.png", "b.png", "unknown material \"solit\""].map(mentions), [true, false, true]);
}
