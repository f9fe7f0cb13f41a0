//! Selecting, and what is done to a selection.

use egui::Modifiers;
use ledge_editor::{
    document::{Direction, Selection},
    tools::{Held, ToolKind},
};
use ledge_format::{
    Cell, Game,
    edit::{Fragment, Surface, Turn},
    schema::Value,
};

use crate::fixture::{Bench, level_text};

const ROOM: &str = r#"
    layers: [
        Layer(name: "back", tileset: "set", rows: ["1 2 . . . .", ". . . . . .", ". . . . . ."]),
        Layer(name: "kept", tileset: "set", locked: true, rows: ["9 . . . . .", ". . . . . .", ". . . . . ."]),
    ],
    entities: {
        "m": Monster(kind: "mouster", at: (0, 0), range: (0, 2)),
        "v": Mover(at: (2, 0), size: (1, 1), path: [(2, 1)]),
    }"#;

/// A room whose top-left three by two cells are selected.
fn selected_room() -> Bench {
    let mut bench = Bench::new("...... ##=... ......", ROOM);
    bench.with(ToolKind::BoxSelect).drag(&[(0, 0), (2, 1)]);
    bench
}

fn selected_cells(bench: &Bench) -> Vec<(i32, i32)> {
    bench.document.selection().cells.cells().map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn a_box_moves_terrain_tiles_and_entities_with_their_ranges_and_paths() {
    let mut bench = selected_room();
    bench.drag(&[(1, 1), (2, 0), (4, 2)]);
    assert_eq!(bench.rows(), "...... ...... ...##=");
    assert_eq!(bench.layer(0), ". . . . . . / . . . 1 2 . / . . . . . .");
    assert!(bench.layer(1).starts_with("9 ."), "a locked layer stays");
    let moved =
        [r#"Monster(kind: "mouster", at: (3, 1), range: (3, 5))"#, "Mover(at: (5, 1), size: (1, 1), path: [(5, 2)])"];
    assert_eq!(bench.entities(), moved);
    bench.document.travel(Direction::Back);
    assert_eq!((bench.steps(), selected_cells(&bench)[0]), (0, (0, 0)), "undo brings the selection back too");
}

#[test]
fn a_selection_can_keep_to_the_active_layer() {
    let mut bench = Bench::new("...... ##=... ......", ROOM);
    bench.document.reach.active_only = true;
    bench.document.activate(Surface::Layer(0));
    bench.with(ToolKind::BoxSelect).drag(&[(0, 0), (2, 1)]);
    bench.document.step("Delete", |document| document.delete_selection());
    assert_eq!((bench.layer(0).contains('1'), bench.rows().contains('#'), bench.entities().len()), (false, true, 2));
}

#[test]
fn nudging_over_other_cells_and_over_the_edge_loses_nothing() {
    let mut bench = Bench::new("##.^H.", "");
    bench.with(ToolKind::BoxSelect).drag(&[(0, 0), (1, 0)]);
    for dx in [1, 1, 1, 1, 1, 1, -6] {
        bench.document.step("Nudge", |document| document.move_selection(dx, 0));
    }
    assert_eq!(bench.rows(), "##.^H.");
}

#[test]
fn deleting_what_was_just_pasted_leaves_what_it_covered() {
    let mut bench = Bench::new("HHH", "");
    let fragment = Fragment::parse("#.#", &Game::default()).unwrap();
    bench.document.step("Paste", |document| document.paste(&fragment, Cell::new(0, 0)));
    assert_eq!(bench.rows(), "#H#");
    bench.document.step("Delete", |document| document.delete_selection());
    assert_eq!(bench.rows(), "HHH");
}

#[test]
fn the_wand_and_boxes_add_and_subtract() {
    let mut bench = Bench::new("##.# .#..", "");
    bench.with(ToolKind::Wand).drag(&[(0, 0)]);
    assert_eq!(selected_cells(&bench), [(0, 0), (1, 0), (1, 1)]);
    bench.held = Modifiers::SHIFT;
    bench.drag(&[(3, 0)]);
    bench.held = Modifiers::COMMAND;
    bench.with(ToolKind::BoxSelect).drag(&[(1, 0), (2, 1)]);
    assert_eq!(selected_cells(&bench), [(0, 0), (3, 0)]);
    bench.document.invert_selection();
    assert_eq!(selected_cells(&bench).len(), 6);
}

#[test]
fn clicks_reach_the_smallest_entity_first_and_then_those_beneath() {
    let mut bench = Bench::new("....", r#"entities: {"a": Mover(at: (0, 0)), "b": Crystal(at: (0, 0))}"#);
    for id in ["b", "a", "b"] {
        bench.with(ToolKind::Select).drag(&[(0, 0)]);
        assert_eq!(*bench.document.selection(), Selection::of([id.into()]));
    }
}

#[test]
fn flipping_mirrors_tiles_ranges_paths_and_facing() {
    let mut bench = selected_room();
    bench.toolbox.turn(Turn::FlipX, &mut bench.document);
    assert_eq!(bench.rows(), "...... =##... ......");
    assert!(bench.layer(0).starts_with(". 2h 1h ."));
    let flipped = [
        r#"Monster(kind: "mouster", at: (2, 0), facing: Right, range: (0, 2))"#,
        "Mover(at: (0, 0), size: (1, 1), path: [(0, 1)])",
    ];
    assert_eq!(bench.entities(), flipped);
}

#[test]
fn turns_that_add_up_to_nothing_change_nothing() {
    for turns in
        [&[Turn::Right; 4][..], &[Turn::Left, Turn::Right], &[Turn::FlipX, Turn::FlipY, Turn::Left, Turn::Left]]
    {
        let mut bench = selected_room();
        let (rows, layer, mover) = (bench.rows(), bench.layer(0), bench.entities().remove(1));
        turns.iter().for_each(|turn| bench.toolbox.turn(*turn, &mut bench.document));
        assert_eq!((bench.rows(), bench.layer(0), bench.entities().remove(1)), (rows, layer, mover), "{turns:?}");
    }
}

#[test]
fn a_copy_goes_through_text_into_another_level() {
    let (source, game) = (selected_room(), Game::default());
    let text = source.document.copy().unwrap().0.to_text(&game);
    assert!(text.contains("\"##=\",") && text.contains("range: (0, 2)"), "{text}");

    let mut bench = Bench::new("..... .^... .....", "");
    bench.toolbox.kit.held = Some(Held { fragment: Fragment::parse(&text, &game).unwrap(), name: None });
    bench.with(ToolKind::Stamp).drag(&[(2, 1)]);
    assert_eq!(bench.rows(), "..... .^... .##=.");
    assert_eq!(bench.layer(0), ". . . . . / . 1 2 . . / . . . . .");
    assert_eq!(bench.entities()[0], r#"Monster(kind: "mouster", at: (1, 1), range: (1, 3))"#);
    assert_eq!((bench.steps(), bench.toolbox.kit.tool), (1, ToolKind::BoxSelect));
}

#[test]
fn terrain_alone_is_a_plain_drawing_however_it_is_typed() {
    let game = Game::default();
    for text in ["#.^\n =\n", "\u{feff}\r\n#.^  \r\n.=\r\n\r\n", "    \"#.^\",\n    \".=.\", // floor"] {
        assert_eq!(Fragment::parse(text, &game).unwrap().to_text(&game), "#.^\n.=.\n");
    }
    assert_eq!(Fragment::parse("##\n#é", &game).unwrap_err().to_string(), "2:2: 'é' is not a terrain glyph");
    assert!(Fragment::parse(" \n", &game).is_err());
}

#[test]
fn copies_get_new_ids_their_references_follow_and_the_start_stays_single() {
    let game =
        Game::parse(r#"Game(version: 1, entity_types: {"Lever": (fields: [(name: "opens", kind: Reference)])})"#);
    let entities = r#"entities: {"d": Key(at: (1, 0)), "l": Lever(at: (0, 0), opens: "d"), "s": Start(at: (0, 0))}"#;
    let mut bench = Bench::in_game(game.unwrap(), &level_text("......", entities));
    bench.with(ToolKind::BoxSelect).drag(&[(0, 0), (1, 0)]);
    bench.held = Modifiers::ALT;
    bench.drag(&[(0, 0), (3, 0)]);
    let (level, copies) = (bench.document.level(), &bench.document.selection().entities);
    assert_eq!((level.entities.len(), copies.len()), (5, 2));
    let target = copies.iter().find_map(|id| level.entities[id].fields()?.get("opens"));
    let Some(Value::Reference(target)) = target else { panic!("the lever was not copied") };
    assert_eq!(level.entities[target].position().unwrap().cell(), Cell::new(4, 0));
}
