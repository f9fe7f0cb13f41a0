//! Inserting and deleting rows and columns, and arranging layers.

use ledge_format::{
    Area, Cell, Game, Pair, Size,
    edit::{Lines, Surface},
};

use crate::fixture::Bench;

fn splice(bench: &mut Bench, lines: Lines, at: i32, remove: i32, insert: i32) {
    bench.document.step("Splice", |document| document.splice(lines, at, remove, insert));
}

#[test]
fn columns_carry_layers_entities_ranges_and_paths() {
    let rest = r#"
        layers: [
            Layer(name: "same", tileset: "set", rows: ["1 2 3 4"]),
            Layer(name: "fine", tileset: "set", cell: (0.5, 1), rows: ["1 1 2 2 3 3 4 4"]),
            Layer(name: "later", tileset: "set", offset: (3, 0), rows: ["4"]),
        ],
        entities: {
            "m": Monster(kind: "mouster", at: (0, 0), range: (0, 2)),
            "u": Mystery(at: (3, 0), keep: [1, 2]),
            "v": Mover(at: (2, 0), path: [(0, 0)]),
        }"#;
    let mut bench = Bench::new("#=^H", rest);
    splice(&mut bench, Lines::Columns, 1, 0, 2);
    assert_eq!((bench.rows(), bench.layer(0)), ("#..=^H".into(), "1 . . 2 3 4".into()));
    assert_eq!(bench.layer(1), "1 1 . . . . 2 2 3 3 4 4");
    assert_eq!(bench.document.level().layers[2].settings.offset, Pair::new(5.0, 0.0));
    let monster = r#"Monster(kind: "mouster", at: (0, 0), range: (0, 4))"#;
    assert_eq!(bench.entities(), [monster, "Mover(at: (4, 0), path: [(0, 0)])", "Mystery(at: (5, 0), keep: [1, 2])"]);

    splice(&mut bench, Lines::Columns, 2, 3, 0);
    assert_eq!((bench.rows(), bench.layer(0)), ("#.H".into(), "1 . 4".into()));
    assert_eq!(bench.entities()[1], "Mystery(at: (2, 0), keep: [1, 2])", "the mover went with its column");
}

#[test]
fn comments_stay_with_their_rows() {
    let text = "Level(version: 1, terrain: [\n\"..\", // sky\n// below ground\n\"==\", // gone\n\"##\", // rock\n])";
    let mut bench = Bench::in_game(Game::default(), text);
    splice(&mut bench, Lines::Rows, 0, 0, 1);
    splice(&mut bench, Lines::Rows, 2, 1, 0);
    let lines: Vec<_> = bench.text().lines().skip(3).take(5).map(|line| line.trim().to_owned()).collect();
    assert_eq!(lines, ["\"..\",", "\"..\", // sky", "// below ground", "// gone", "\"##\", // rock"]);
}

#[test]
fn a_size_beyond_the_limits_is_refused_and_nothing_changes() {
    let mut bench = Bench::new("## ##", "");
    splice(&mut bench, Lines::Rows, 0, 2, 0);
    assert!(bench.document.take_refusal().unwrap().contains("at least one cell"));
    bench.document.step("Resize", |document| document.resize(Area::new(Cell::default(), Size::new(16_384, 16_384))));
    assert!(bench.document.take_refusal().unwrap().contains("too large"));
    assert_eq!((bench.rows(), bench.steps()), ("## ##".into(), 0));
}

#[test]
fn a_layer_that_passes_the_terrain_changes_sides() {
    let mut bench = Bench::new("..", "");
    bench.document.add_layer();
    bench.document.add_layer();
    bench.document.activate(Surface::Layer(0));
    bench.document.restack(Surface::Layer(0), 2);
    let layers = bench.document.level().layers.iter().map(|layer| (&*layer.settings.name, layer.settings.front));
    assert_eq!(layers.collect::<Vec<_>>(), [("Tiles 2", false), ("Tiles", true)]);
    assert_eq!(bench.document.surface(), Surface::Layer(1), "the same layer stays active");
}
