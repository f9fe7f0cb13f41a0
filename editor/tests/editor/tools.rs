//! Each tool as a state machine.

use egui::Modifiers;
use ledge_editor::{
    document::{Direction, Selection},
    tools::{Button, Input, Pattern, ToolKind, placeables},
};
use ledge_format::{
    Game, Glyph,
    edit::{Surface, Turn},
};

use crate::fixture::{Bench, level_text, rows, tiles};

const AIR: &str = "....... ....... ....... ....... .......";

fn on_a_layer(brush: &str) -> Bench {
    let mut bench = Bench::new("...... ......", "");
    bench.document.add_layer();
    bench.toolbox.kit.ink.tiles = tiles(brush);
    bench
}

#[test]
fn a_fast_drag_leaves_no_gaps_and_is_one_step() {
    let mut bench = Bench::new(AIR, "");
    bench.drag(&[(0, 0), (6, 0), (2, 4)]);
    assert_eq!(bench.rows(), "####### .....#. ....#.. ...#... ..#....");
    assert_eq!(bench.steps(), 1);
    bench.drag_with(Button::Secondary, &[(1, 0), (40, 0)]);
    assert_eq!(bench.rows(), "#...... .....#. ....#.. ...#... ..#....");
    bench.document.travel_to(0);
    assert_eq!(bench.rows(), AIR);
}

#[test]
fn a_stroke_that_changes_nothing_is_no_step() {
    let mut bench = Bench::new("###", "");
    bench.drag(&[(0, 0), (2, 0)]);
    assert_eq!(bench.steps(), 0);
}

#[test]
fn the_brush_has_a_width_and_shift_joins_strokes() {
    let mut bench = Bench::new(AIR, "");
    bench.toolbox.kit.ink.width = 3;
    bench.drag(&[(1, 1)]);
    bench.held = Modifiers::SHIFT;
    bench.drag(&[(4, 1)]);
    assert_eq!(bench.rows(), "######. ######. ######. ....... .......");
}

#[test]
fn escape_aborts_the_gesture_of_every_tool() {
    use ToolKind::*;
    for tool in [Brush, Eraser, Line, Rectangle, Ellipse, Fill, Place, Select, BoxSelect, Wand] {
        let mut bench = Bench::new("....... ....... ..###.. .......", r#"entities: {"c": Crystal(at: (1, 1))}"#);
        let before = bench.text();
        bench.placing("Spring").with(tool).point(1.5, 1.5);
        bench.input(Input::Press(Button::Primary));
        bench.point(5.5, 3.5);
        assert!(bench.text() != before || !bench.document.selection().is_empty(), "{tool:?} did nothing");
        bench.toolbox.escape(&mut bench.document);
        bench.point(6.5, 0.5);
        bench.input(Input::Release(Button::Primary));
        assert_eq!((bench.text(), bench.steps()), (before, 0), "{tool:?}");
        assert!(bench.document.selection().is_empty(), "{tool:?}");
    }
}

#[test]
fn shapes_follow_the_pointer_without_leaving_a_trail() {
    let draw = |tool, hollow, held| {
        let mut bench = Bench::new(AIR, "");
        (bench.toolbox.kit.ink.hollow, bench.held) = (hollow, held);
        bench.with(tool).drag(&[(0, 0), (3, 4), (6, if held.shift { 1 } else { 4 })]);
        bench.rows()
    };
    assert_eq!(draw(ToolKind::Line, false, Modifiers::NONE), "#...... .##.... ...#... ....##. ......#");
    assert_eq!(draw(ToolKind::Line, false, Modifiers::SHIFT), "####### ....... ....... ....... .......");
    assert_eq!(draw(ToolKind::Rectangle, true, Modifiers::NONE), "####### #.....# #.....# #.....# #######");
    assert_eq!(draw(ToolKind::Ellipse, false, Modifiers::NONE), "..###.. ####### ####### ####### ..###..");
    assert_eq!(draw(ToolKind::Ellipse, true, Modifiers::NONE), "..###.. ##...## #.....# ##...## ..###..");
}

#[test]
fn the_fill_goes_round_corners_but_not_through_diagonals_and_its_preview_is_the_result() {
    let mut bench = Bench::new("..#.#.. .#..#.# #.#....", "");
    bench.toolbox.kit.ink.terrain = Pattern::single(Glyph::COVER);
    bench.with(ToolKind::Fill).point(3.5, 0.5);
    let mut shown = bench.document.level().clone();
    shown.apply(&bench.toolbox.preview(&mut bench.document).edit.unwrap()).unwrap();
    bench.drag(&[(3, 0)]);
    assert_eq!(bench.rows(), "..#%#%% .#%%#%# #.#%%%%");
    assert_eq!(rows(&shown), bench.rows());
}

#[test]
fn painting_keeps_within_the_selection_and_off_locked_layers() {
    let mut bench = Bench::new(AIR, "");
    bench.with(ToolKind::BoxSelect).drag(&[(2, 0), (3, 1)]);
    bench.with(ToolKind::Brush).drag(&[(0, 0), (6, 0)]);
    assert!(bench.rows().starts_with("..##... ......."));
    bench.document.toggle_locked(Surface::Terrain);
    bench.drag(&[(2, 1)]);
    assert_eq!((bench.steps(), bench.document.take_refusal().unwrap().as_str()), (1, "The terrain is locked"));
}

#[test]
fn the_eyedropper_takes_a_cell_a_box_or_an_entity() {
    let mut bench = Bench::new("^H..... .......", r#"entities: {"s": Spring(at: (6, 0), height: 12)}"#);
    bench.with(ToolKind::Eyedropper).drag(&[(1, 0)]);
    bench.drag(&[(0, 1)]);
    bench.held = Modifiers::ALT;
    bench.drag(&[(0, 0), (1, 0)]);
    bench.held = Modifiers::NONE;
    bench.drag(&[(2, 1), (4, 1)]);
    assert_eq!(bench.rows(), "^H..... H.^H^H.");
    bench.with(ToolKind::Eyedropper).drag(&[(6, 0)]);
    bench.drag(&[(6, 1)]);
    assert_eq!(bench.entities(), ["Spring(at: (6, 0), height: 12)", "Spring(at: (6, 1), height: 12)"]);
}

#[test]
fn a_brush_of_several_tiles_is_laid_down_whole_and_can_be_turned() {
    let mut bench = on_a_layer("1 2 / 3 4");
    bench.drag(&[(0, 0), (2, 0)]);
    bench.toolbox.turn(Turn::Right, &mut bench.document);
    bench.drag(&[(4, 0)]);
    assert_eq!(bench.layer(0), "1 2 1 2 3hd 1hd / 3 4 3 4 4hd 2hd");
    assert!(bench.text().contains(r#"tileset: "set""#));
}

#[test]
fn tiles_stack_once_and_scatter_from_all_that_are_picked() {
    let mut bench = on_a_layer("1");
    bench.drag(&[(0, 0)]);
    (bench.toolbox.kit.ink.tiles, bench.toolbox.kit.ink.stacks) = (tiles("2"), true);
    bench.drag(&[(0, 0), (1, 0), (0, 0)]);
    assert!(bench.layer(0).starts_with("1+2 2 ."));

    let mut bench = Bench::new(&vec![".".repeat(40); 40].join(" "), "");
    bench.document.add_layer();
    let ink = &mut bench.toolbox.kit.ink;
    (ink.tiles, ink.scatters, ink.density) = (tiles("1 2"), true, 0.5);
    bench.with(ToolKind::Fill).drag(&[(0, 0)]);
    for tile in ['1', '2'] {
        assert!((320..480).contains(&bench.layer(0).matches(tile).count()));
    }
}

#[test]
fn a_layer_is_painted_in_its_own_cells() {
    let layers = r#"layers: [Layer(name: "fine", offset: (1, 0), cell: (0.5, 0.5), rows: [". . . .", ". . . ."])]"#;
    let mut bench = Bench::new("...", layers);
    bench.document.activate(Surface::Layer(0));
    bench.toolbox.kit.ink.tiles = tiles("7");
    bench.drag_between(Button::Primary, &[(1.75, 0.75)]);
    assert_eq!(bench.layer(0), ". . . . / . 7 . .");
}

#[test]
fn every_entry_of_the_palette_can_be_placed_and_removed() {
    let game = Game::parse(r#"Game(version: 1, entity_types: {"Chest": (size: (2, 1))})"#).unwrap();
    let offers = placeables(&game);
    assert!(
        ["Chest", "Mouster", "Hellcat", "Door", "Light"]
            .iter()
            .all(|label| offers.iter().any(|offer| offer.label == *label))
    );
    for offer in offers {
        let mut bench = Bench::in_game(game.clone(), &level_text(AIR, ""));
        bench.placing(&offer.label).drag(&[(2, 3)]);
        assert!(bench.entities()[0].starts_with(&**offer.entity.type_name()));
        bench.document.select(Selection::default());
        bench.drag_with(Button::Secondary, &[(2, 3)]);
        assert_eq!((bench.entities().len(), bench.steps()), (0, 2), "{}", offer.label);
    }
}

#[test]
fn dragging_while_placing_sets_the_chief_field() {
    let place = |label, to| {
        let mut bench = Bench::new(AIR, "");
        bench.placing(label).drag(&[(3, 4), to]);
        bench.entities().join(" ")
    };
    assert_eq!(place("Mouster", (5, 4)), r#"Monster(kind: "mouster", at: (3, 4), range: (1, 5))"#);
    assert_eq!(place("Mover", (3, 0)), "Mover(at: (3, 4), path: [(3, 0)])");
    assert_eq!(place("Door", (3, 2)), "Door(at: (3, 2), height: 3)");
    assert_eq!(place("Door", (3, 6)), "Door(at: (3, 4), height: 3)");
    assert_eq!(place("Light", (3, 0)), "Light(at: (3, 4), radius: 4.0)");
    assert_eq!(place("Crystal", (5, 4)), "Crystal(at: (3, 4)) Crystal(at: (4, 4)) Crystal(at: (5, 4))");
}

#[test]
fn placing_a_start_moves_the_one_there_is() {
    let mut bench = Bench::new(AIR, r#"entities: {"start": Start(at: (0, 0), properties: {"a": 1})}"#);
    bench.placing("Start").drag(&[(4, 4)]);
    assert_eq!(bench.entities(), [r#"Start(at: (4, 4), properties: {"a": 1})"#]);
}

#[test]
fn handles_change_ranges_paths_sizes_radii_and_heights() {
    let drag = |entity: &str, button, points: &[(f64, f64)]| {
        let mut bench = Bench::new(&vec![".".repeat(20); 20].join(" "), &format!(r#"entities: {{"e": {entity}}}"#));
        bench.document.select(Selection::of(["e".into()]));
        bench.with(ToolKind::Select).drag_between(button, points);
        assert_eq!(bench.steps(), 1);
        bench.entities().remove(0)
    };
    let (left, right) = (Button::Primary, Button::Secondary);
    let monster = r#"Monster(kind: "mouster", at: (5, 5), range: (3, 7))"#;
    assert!(drag(monster, left, &[(8.0, 5.5), (12.1, 9.0)]).ends_with("range: (3, 11))"));
    assert!(drag(monster, left, &[(3.0, 5.5), (19.0, 5.5)]).ends_with("range: (5, 7))"));
    assert!(drag(monster, right, &[(3.0, 5.5)]).ends_with("at: (5, 5))"));
    let mover = "Mover(at: (2, 2), path: [(10, 2)])";
    assert_eq!(drag(mover, left, &[(11.5, 2.5), (11.5, 8.5)]), "Mover(at: (2, 2), path: [(10, 8)])");
    assert_eq!(drag(mover, left, &[(7.5, 2.5), (7.5, 3.5), (7.5, 6.5)]), "Mover(at: (2, 2), path: [(6, 6), (10, 2)])");
    assert_eq!(drag(mover, right, &[(11.5, 2.5)]), "Mover(at: (2, 2))");
    assert!(drag(mover, left, &[(5.0, 3.0), (7.0, 4.0)]).contains("size: (5, 2)"));
    assert!(drag("Light(at: (5, 5))", left, &[(11.5, 5.5), (5.5, 8.5)]).contains("radius: 3.0"));
    assert!(drag("Spring(at: (5, 15))", left, &[(5.5, 9.0), (5.5, 15.0)]).contains("height: 3"));
    assert!(drag("Door(at: (5, 5))", left, &[(5.5, 7.0), (5.5, 9.0)]).contains("height: 4"));
    let prop = r#"Prop(image: "a.png", at: (4, 4), size: (2, 1))"#;
    assert!(drag(prop, left, &[(6.0, 5.0), (8.0, 5.0)]).contains("size: (4.0, 2.0)"));
    assert!(drag(prop, left, &[(5.0, 3.25), (9.0, 4.5)]).contains("rotation: 90.0"));
}

#[test]
fn handles_set_the_points_and_references_of_a_games_own_types() {
    let fields = r#"[(name: "opens", kind: Reference), (name: "to", kind: Point)]"#;
    let game = Game::parse(&format!(r#"Game(version: 1, entity_types: {{"Lever": (fields: {fields})}})"#)).unwrap();
    let entities = r#"entities: {"door": Door(at: (5, 2)), "lever": Lever(at: (1, 1))}"#;
    let mut bench = Bench::in_game(game, &level_text(AIR, entities));
    bench.with(ToolKind::Select).drag(&[(1, 1)]);
    bench.drag_between(Button::Primary, &[(2.6, 1.0), (5.5, 3.5)]);
    bench.drag_between(Button::Primary, &[(2.6, 1.75), (3.1, 4.4)]);
    assert_eq!(bench.entities()[1], r#"Lever(at: (1.0, 1.0), opens: "door", to: (3.0, 4.5))"#);
}

#[test]
fn an_edge_is_dragged_with_any_tool_and_everything_follows() {
    let mut bench = Bench::new("#.. ##.", r#"entities: {"c": Crystal(at: (2, 0))}"#);
    bench.drag_between(Button::Primary, &[(-0.1, -0.1), (-2.2, -1.0)]);
    assert_eq!((bench.rows(), bench.entities()), ("..... ..#.. ..##.".into(), vec!["Crystal(at: (4, 1))".into()]));
    bench.drag_between(Button::Primary, &[(5.1, 1.0), (3.1, 7.0)]);
    assert_eq!((bench.rows(), bench.entities().len()), ("... ..# ..#".into(), 0));
    bench.document.travel(Direction::Back);
    assert_eq!(bench.entities().len(), 1);
}

#[test]
fn the_hints_follow_the_state() {
    let mut bench = Bench::new(AIR, "");
    bench.with(ToolKind::Rectangle).point(1.0, 1.0);
    assert_eq!(bench.toolbox.hints(&mut bench.document)[0], ("Drag", "Draw a rectangle"));
    bench.input(Input::Press(Button::Primary));
    assert_eq!(bench.toolbox.hints(&mut bench.document).last(), Some(&("Esc", "Cancel")));
}
