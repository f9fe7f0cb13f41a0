//! Wires, areas and flight paths on the canvas.

use ledge_editor::{
    document::{Direction, Selection},
    tools::{Button, ToolKind, handles, wires},
};
use ledge_format::{Cell, Game, edit::Lines};

use crate::fixture::{Bench, level_text};

const ROOM: &str = "................ ................ ................ ................ ................ ................ ................ ################";
const SOCKET: (f64, f64) = (1.5, 5.55);

fn bench(wires: &str) -> Bench {
    let entities = format!(
        r#"entities: {{"s": Switch(at: (1, 6), wires: [{wires}]), "d": Door(at: (9, 5)), "l": Light(at: (5, 1)), "c": Crystal(at: (4, 6))}}"#
    );
    let mut bench = Bench::new(ROOM, &entities);
    bench.with(ToolKind::Select);
    bench
}

fn wired(bench: &Bench) -> Vec<&str> {
    bench.document.level().entities["s"].wires().map(|id| id.as_str()).collect()
}

#[test]
fn a_drag_from_the_socket_wires_only_what_can_be_driven_and_only_once() {
    let mut bench = bench("");
    for end in [(9.5, 6.5), (4.5, 6.5), (7.5, 3.5), (5.5, 1.5), (9.5, 5.5)] {
        bench.drag_between(Button::Primary, &[SOCKET, end]);
    }
    assert_eq!((wired(&bench), bench.steps(), &bench.toolbox.kit.tried), (vec!["d", "l"], 2, &None));
    bench.drag_between(Button::Primary, &[SOCKET]);
    assert_eq!(
        (bench.steps(), &bench.toolbox.kit.tried),
        (2, &Some(wires::Tried { source: "s".into(), is_by_socket: true }))
    );
}

#[test]
fn a_wire_is_cut_by_a_right_click_or_by_its_button() {
    let mut bench = bench(r#""d", "l""#);
    let along = |bench: &Bench, share| {
        let at = wires::near(&bench.document, bench.document.level().terrain.area())[0].at(share);
        [(at.x, at.y)]
    };
    bench.drag_between(Button::Primary, &along(&bench, 0.5));
    bench.drag_between(Button::Secondary, &along(&bench, 0.7));
    assert_eq!(wired(&bench), ["l"]);
    bench.document.select(Selection::of(["l".into()]));
    bench.drag_between(Button::Primary, &along(&bench, 0.5));
    assert_eq!((wired(&bench).len(), bench.steps()), (0, 2));
}

#[test]
fn however_a_target_goes_its_wires_go_in_the_same_step() {
    let ways: [fn(&mut Bench); 4] = [
        |bench| {
            bench.document.select(Selection::of(["d".into()]));
            bench.document.step("Delete", |document| document.delete_selection());
        },
        |bench| bench.placing("Crystal").drag_with(Button::Secondary, &[(9, 6)]),
        |bench| bench.document.step("Splice", |document| document.splice(Lines::Columns, 9, 1, 0)),
        |bench| {
            let kept = ledge_format::Area::spanning(Cell::new(0, 0), Cell::new(7, 7));
            bench.document.step("Crop", |document| document.resize(kept));
        },
    ];
    for remove in ways {
        let mut bench = bench(r#""d", "l""#);
        let before = bench.text();
        remove(&mut bench);
        assert_eq!((wired(&bench), bench.steps()), (vec!["l"], 1));
        bench.document.travel(Direction::Back);
        assert_eq!(bench.text(), before);
        assert_eq!(bench.document.wiring().sources_of(&"d".into()).count(), 1);
    }
}

#[test]
fn plates_and_areas_are_dragged_out_in_any_direction_and_have_a_handle() {
    let mut bench = Bench::new(ROOM, "");
    bench.placing("Plate").drag(&[(5, 6), (3, 5)]);
    bench.drag_between(Button::Primary, &[(6.0, 6.85), (8.0, 6.85)]);
    bench.placing("Trigger").drag(&[(14, 4), (11, 2)]);
    bench.drag_between(Button::Primary, &[(15.0, 5.0), (13.0, 6.0)]);
    assert_eq!(bench.entities(), ["Plate(at: (3, 6), width: 5)", "Trigger(at: (11, 2), size: (2, 4))"]);
}

#[test]
fn a_camera_zone_is_picked_by_its_edge_and_leaves_its_inside_free() {
    let mut bench = Bench::new(ROOM, r#"entities: {"z": CameraZone(at: (1, 1), size: (12, 6))}"#);
    bench.placing("Crystal").drag_with(Button::Secondary, &[(5, 3)]);
    bench.with(ToolKind::Select).drag(&[(5, 3), (7, 3)]);
    assert_eq!(bench.steps(), 0);
    bench.drag(&[(5, 1), (6, 1)]);
    assert_eq!(bench.entities(), ["CameraZone(at: (2, 1), size: (12, 6))"]);
}

#[test]
fn only_a_flyer_has_a_path_and_entrances_get_names_of_their_own() {
    let game = Game::parse(r#"Game(version: 1, monsters: {"bat": (movement: Fly)})"#).unwrap();
    let mut bench = Bench::in_game(game, &level_text(ROOM, ""));
    bench.placing("Bat").drag(&[(2, 2), (6, 4)]);
    bench.placing("Mouster").drag(&[(10, 6)]);
    assert!(handles::of_selection(&bench.document).iter().all(|handle| &*handle.field == "range"));
    bench.placing("Entrance").drag(&[(1, 6)]);
    bench.drag(&[(3, 6)]);
    let expected = [
        "Entrance(at: (1, 6))",
        r#"Entrance(at: (3, 6), name: "door-2")"#,
        r#"Monster(kind: "bat", at: (2, 2), path: [(6, 4)])"#,
        r#"Monster(kind: "mouster", at: (10, 6))"#,
    ];
    assert_eq!(bench.entities(), expected);
}
