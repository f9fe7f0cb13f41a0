//! Undo and redo.

use egui::Modifiers;
use ledge_editor::{
    document::Direction,
    tools::{Button, Held, Input, Pattern, ToolKind, placeables},
};
use ledge_format::{
    Area, Cell, Edit, Game, Level, LevelSettings, Pair, Size,
    edit::{Fragment, Lines, Turn},
};

use crate::fixture::{Bench, tiles};

const LEVEL: &str = r##"// A level with a little of everything.
Level(
    version: 1,
    terrain: [
        "............", // sky
        "....==......",
        // the ground
        "=#^^####CC##",
        "C###########",
    ],
    layers: [Layer(name: "back", tileset: "set", cell: (2, 2), rows: ["1 2h . 3+4 . .", ". . . . . 5"])],
    entities: {
        // who waits
        "m": Monster(kind: "mouster", at: (5, 0), range: (4, 6)),
        "p": Prop(image: "a.png", at: (1.25, 0.1), size: (1.5, 1)),
        "s": Start(at: (0, 1)), // here
        "u": Mystery(at: (9, 1), secret: Some([1, 2])),
        "v": Mover(at: (7, 0), path: [(9, 0), (9, 1)]),
    },
)"##;

fn do_something(bench: &mut Bench, random: &mut fastrand::Rng) {
    use ToolKind::*;
    let size = bench.document.level().size();
    let (document, kit) = (&mut bench.document, &mut bench.toolbox.kit);
    let [dx, dy] = [random.i32(-3..4), random.i32(-3..4)];
    let surface = random.choice(document.stacking_order()).expect("there is always the terrain");
    match random.u32(..30) {
        0 => document.add_layer(),
        1 => document.duplicate_layer(),
        2 => document.remove_layer(),
        3 => document.restack(surface, random.usize(..4)),
        4 | 5 => document.activate(surface),
        6 => document.toggle_visible(surface),
        7 => {
            let side = random.choice([0.5, 1.0, 1.5]).expect("three choices");
            document
                .adjust("Change cell", &document.changing_layer(0, |settings| settings.cell = Pair::new(side, side)));
        }
        8 => {
            let settings = LevelSettings { name: dx.to_string().into(), ..document.level().settings.clone() };
            document.adjust("Change name", &Edit::Settings(settings));
        }
        9 => document.step("Nudge", |document| document.move_selection(dx, dy)),
        10 => document.step("Duplicate", |document| document.duplicate_selection(dx, dy)),
        11 => document.step("Delete", |document| document.delete_selection()),
        12 => {
            let turn = random.choice([Turn::FlipX, Turn::FlipY, Turn::Left, Turn::Right]).expect("four choices");
            document.step("Turn", |document| document.turn_selection(turn));
        }
        13 => {
            let lines = if random.bool() { Lines::Rows } else { Lines::Columns };
            document.step("Splice", |document| document.splice(lines, random.i32(0..6), dx.max(0), dy.max(0)));
        }
        14 => document
            .step("Resize", |document| document.resize(Area::new(Cell::new(dx, dy), Size::new(12 + dy, 6 + dx)))),
        15 => {
            let text = document.copy().map(|(fragment, _)| fragment.to_text(document.game()));
            let read = |text: String| Fragment::parse(&text, document.game()).expect("a copy can be pasted");
            kit.held = text.map(|text| Held { fragment: read(text), name: None });
        }
        16 => _ = document.travel(Direction::Back),
        17 => _ = document.travel(Direction::Forward),
        _ => {
            let tools = [
                Select, BoxSelect, BoxSelect, Wand, Brush, Eraser, Line, Rectangle, Ellipse, Fill, Eyedropper, Place,
                Stamp,
            ];
            kit.tool = random.choice(tools).expect("many choices");
            kit.placing = random.choice(placeables(document.game())).map(|offer| offer.entity);
            let materials: Vec<_> = document.game().all_materials().iter().cloned().collect();
            kit.ink.terrain = Pattern::single(materials[random.usize(..materials.len())].glyph);
            (kit.ink.width, kit.ink.hollow, kit.ink.stacks) = (random.i32(1..4), random.bool(), random.bool());
            let [shift, command, alt] = [(); 3].map(|()| random.u32(..5) == 0);
            bench.held = Modifiers { shift, command, alt, ..Modifiers::NONE };
            let button = if random.u32(..4) == 0 { Button::Secondary } else { Button::Primary };
            for moves in 0..random.u32(1..5) {
                let [x, y] = [size.width, size.height].map(|side| random.f64() * f64::from(side + 2) - 1.0);
                bench.point(x, y);
                bench.toolbox.preview(&mut bench.document);
                if moves == 0 {
                    bench.input(Input::Press(button));
                }
            }
            bench.input(if random.u32(..8) == 0 { Input::Abort } else { Input::Release(button) });
        }
    }
}

#[test]
fn any_run_of_edits_undone_gives_the_first_bytes_and_redone_the_last() {
    let mut steps = 0;
    for seed in 0..300 {
        let (mut bench, mut random) = (Bench::in_game(Game::default(), LEVEL), fastrand::Rng::with_seed(seed));
        bench.toolbox.kit.ink.tiles = tiles("1 2 / . 4v");
        let mut texts = std::collections::HashMap::from([(bench.document.history().state(), bench.text())]);
        for _ in 0..60 {
            do_something(&mut bench, &mut random);
            let text = bench.text();
            let first_seen = texts.entry(bench.document.history().state()).or_insert(text.clone());
            assert_eq!(*first_seen, text, "seed {seed}: the level changed with no step");
        }
        let (last, done) = (bench.text(), bench.steps());
        for direction in [Direction::Back, Direction::Forward] {
            while bench.document.travel(direction) {
                assert_eq!(bench.text(), texts[&bench.document.history().state()], "seed {seed}");
            }
            assert_eq!(bench.steps() == 0, direction == Direction::Back, "seed {seed}");
        }
        bench.document.travel_to(done);
        assert_eq!(bench.text(), last, "seed {seed}");
        let game = Game::default();
        assert_eq!(Level::parse(&last, &game).unwrap().to_text(&game), last, "seed {seed}");
        steps += done;
    }
    assert!(steps > 3_000, "only {steps} of the edits did anything");
}

#[test]
fn adjustments_to_one_field_are_one_step_until_sealed() {
    let mut bench = Bench::new("..", "");
    for name in ["a", "ab", "", "abc"] {
        if name.is_empty() {
            bench.document.seal();
        } else {
            bench.document.adjust(
                "Change name",
                &Edit::Settings(LevelSettings { name: name.into(), ..LevelSettings::default() }),
            );
        }
    }
    assert_eq!(bench.steps(), 2);
    bench.document.travel(Direction::Back);
    assert_eq!(&*bench.document.level().settings.name, "ab");
}
