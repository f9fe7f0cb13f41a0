//! Figure and mesh files: what they draw, and what is said when they are wrong.

use glam::{Vec2, vec2};
use ledge_format::Buttons;
use ledge_project::Assets;
use ledge_render::{
    Sprites,
    actors::{Action, Figure, Placement},
};

use crate::fixture::{OwnAssets, built_in, extent, frame, play, quads, show_of};

const ARM: &str = r#"Figure(
    sheet: "things/unknown.png", cell: (128, 128), feet: (64, 64), pixels_per_tile: 100, body: (1, 1),
    parts: [
        (name: "hand", parent: "arm", cell: 0, offset: (100, 0)),
        (name: "arm"),
    ],
    clips: {
        Idle: (tracks: {"arm": [(ease: Linear), (at: 0.5, turn: 180, ease: Linear)]}),
        Hurt: (once: true, tracks: {"hand": [(), (at: 0.5, corners: ((0, -50), (0, 0), (0, 0), (0, 0)))]}),
    },
)"#;

fn load(text: &str) -> (Option<Figure>, String) {
    let own = OwnAssets::new();
    own.write("figures/arm.ron", text);
    (Figure::load(&own.assets, "figures/arm.ron"), own.problems())
}

fn hand(action: Action, phase: f32, scale: Vec2) -> [Vec2; 4] {
    let (figure, mut sprites) = (load(ARM).0.expect("it loads"), Sprites::default());
    figure.draw(&figure.pose(action, phase), &Placement { scale, ..Placement::at(Vec2::ZERO) }, &mut sprites);
    sprites.quads().next().expect("one part has a picture").corners
}

#[test]
fn a_part_follows_its_parent_through_a_looping_clip() {
    let left = vec2(-1.0, 1.0);
    let cases = [(0.0, Vec2::ONE, Vec2::X), (0.25, Vec2::ONE, Vec2::Y), (0.5, Vec2::ONE, -Vec2::X)];
    let wrapped_and_flipped = [(0.75, Vec2::ONE, Vec2::Y), (3.5, Vec2::ONE, -Vec2::X), (0.0, left, -Vec2::X)];
    for (phase, scale, expected) in [cases, wrapped_and_flipped].concat() {
        let middle = hand(Action::Idle, phase, scale).iter().sum::<Vec2>() / 4.0;
        assert!(middle.abs_diff_eq(expected, 0.01), "at {phase}: {middle}");
    }
}

#[test]
fn a_key_moves_one_corner_and_a_clip_that_plays_once_holds_its_end() {
    let (rest, bent) = (hand(Action::Hurt, 0.0, Vec2::ONE), hand(Action::Hurt, 1.9, Vec2::ONE));
    assert!(bent[0].abs_diff_eq(rest[0] - vec2(0.0, 0.5), 0.001));
    assert_eq!(bent[1..], rest[1..]);
}

#[test]
fn a_missing_clip_falls_back_to_idle() {
    assert_eq!(hand(Action::Fall, 0.25, Vec2::ONE), hand(Action::Idle, 0.25, Vec2::ONE));
}

#[test]
fn each_fault_of_a_figure_is_named_with_its_place() {
    let cases = [
        (r#"parent: "arm""#, r#"parent: "amr""#, "arm.ron:4:9: there is no part `amr`; did you mean `arm`?"),
        (r#"(name: "arm")"#, r#"(name: "arm", parent: "hand")"#, "arm.ron:4:9: this part's parents go round"),
        (r#"(name: "arm")"#, r#"(name: "arm"), (name: "arm")"#, "arm.ron:5:24: two parts are called `arm`"),
        (r#"{"hand""#, r#"{"hands""#, "arm.ron:9:46: there is no part `hands`"),
        ("Hurt:", "Hurts:", "unknown name `Hurts`; did you mean `Hurt`?"),
        ("Hurt:", "Idle:", "arm.ron:9:13: `Idle` is given twice"),
        (r#"{"arm": ["#, r#"{"arm": [()], "arm": ["#, "`\"arm\"` is given twice"),
        ("turn: 180", "trun: 180", "unknown field `trun`; did you mean `turn`?"),
        ("turn: 180", "turn: NaN", "NaN is out of range"),
        ("at: 0.5, turn", "at: 0, turn", "greater than the one before"),
        ("at: 0.5, turn", "at: 2, turn", "write a number from 0 to 1"),
        ("once: true", "seconds: 0", "0 is too small"),
        ("cell: (128, 128)", "cell: (0.5, 128)", "arm.ron:2:40: a cell's size is in whole pixels"),
        ("cell: 0", "cell: 1", "there is no cell 1"),
        ("things/unknown.png", "nowhere.png", "nowhere.png: there is no such file"),
        ("things/unknown.png", "../secret.png", "must lie within the game's assets"),
    ];
    for (good, bad, expected) in cases {
        let (figure, problems) = load(&ARM.replacen(good, bad, 1));
        assert!(figure.is_none() && problems.contains(expected), "{bad}: {problems}");
    }
}

#[test]
fn each_fault_of_a_mesh_is_named_and_the_built_in_one_stands_in() {
    let good = r##"Mesh(positions: [(0, 0, 0), (1, 0, 0), (0, 1, 0)], normals: [(0, 0, 1)], colours: ["#ff0000"])"##;
    let cases = [
        (", (0, 1, 0)", "", "crystal.ron:1:17: write three positions for each"),
        ("[(0, 0, 1)]", "[]", "crystal.ron:1:61: write one of the normals for each triangle: 1, not 0"),
        ("(0, 0, 1)", "(0, 0, 0)", "a normal has no length"),
        ("(1, 0, 0)", "(inf, 0, 0)", "inf is out of range"),
        ("#ff0000", "red", "is not a colour"),
    ];
    for (part, bad, expected) in cases {
        let own = OwnAssets::new();
        own.write("meshes/crystal.ron", good.replacen(part, bad, 1));
        let mut show = show_of(r#""c": Crystal(at: (8, 9))"#, "", &own.assets);
        assert!(frame(&mut show).triangles().count() > 10);
        assert!(own.problems().contains(expected), "{bad}: {}", own.problems());

        own.write("meshes/crystal.ron", good);
        assert!(frame(&mut show).triangles().any(|triangle| triangle.colours[0].x > triangle.colours[0].z));
        assert_eq!(own.problems(), "");
    }
}

#[test]
fn a_saved_figure_shows_at_once_and_a_broken_one_leaves_the_last_good() {
    let own = OwnAssets::new();
    let mut show = show_of("", "", &own.assets);
    play(&mut show, Buttons::RIGHT, 5);
    own.write("figures/hero.ron", ARM);
    let sprites = play(&mut show, Buttons::RIGHT, 1);
    assert!(quads(&sprites, "figures/hero.png").is_empty());
    assert_eq!(quads(&sprites, "things/unknown.png").len(), 1);

    own.write("figures/hero.ron", &ARM[..90]);
    assert_eq!(quads(&play(&mut show, Buttons::RIGHT, 1), "things/unknown.png").len(), 1);
    assert!(own.problems().contains("hero.ron:2:"), "{}", own.problems());
}

#[test]
fn a_sheet_that_is_too_small_stops_being_a_problem_when_either_file_is_mended() {
    let own = OwnAssets::new();
    let mut show = show_of("", "", &own.assets);
    own.write("figures/hero.png", built_in("things/unknown.png"));
    assert!(!quads(&frame(&mut show), "figures/stand-in.png").is_empty());
    assert!(own.problems().contains("hero.ron: there is no cell"), "{}", own.problems());

    own.write("figures/hero.png", built_in("figures/hero.png"));
    assert!(extent(&frame(&mut show), "figures/hero.png").contains(vec2(2.5, 9.5)));
    assert_eq!(own.problems(), "");
}

#[test]
fn damaged_figures_never_panic_or_draw_nonsense() {
    let (own, mut random) = (OwnAssets::new(), fastrand::Rng::with_seed(7));
    let original = String::from_utf8(built_in("figures/stand-in.ron")).unwrap();
    let digits: Vec<_> = original.match_indices(|sign: char| sign.is_ascii_digit()).map(|(at, _)| at).collect();
    let mut show = show_of("", "", &own.assets);
    for _ in 0..300 {
        let (mut text, at) = (original.clone(), digits[random.usize(..digits.len())]);
        text.replace_range(at..=at, random.choice(["0", "9999", "-1", "1e-3", "1e30", "", ")", "NaN"]).unwrap());
        own.write("figures/hero.ron", &text);
        let sprites = play(&mut show, Buttons::from_bits(random.u8(..128)), 2);
        assert!(sprites.quads().flat_map(|quad| quad.corners).all(Vec2::is_finite), "{text}");
    }
}

#[test]
fn every_built_in_figure_loads() {
    let assets = Assets::built_in();
    let files =
        ["figures", "things"].map(|folder| assets.list(folder).into_iter().map(move |name| format!("{folder}/{name}")));
    let loaded = files
        .into_iter()
        .flatten()
        .filter(|name| name.ends_with(".ron"))
        .filter_map(|name| Figure::load(&assets, &name));
    assert_eq!((loaded.count(), assets.problems()), (20, vec![]));
}
