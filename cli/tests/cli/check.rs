//! `ledge check`.

use serde_json::json;

use crate::{Folder, LEVEL};

#[test]
fn each_level_gets_a_line_and_only_errors_fail() {
    let no_exit = LEVEL.replace("\"exit\": Exit(at: (28, 7)),", "");
    let folder =
        Folder::with(&[("levels/10.ron", LEVEL), ("levels/9.ron", &no_exit), ("game.ron", "Game(version: 1)")]);
    let run = folder.ledge("check . --json");
    let reports = run.json();
    assert_eq!((run.code, reports.len()), (0, 2), "{}", run.stderr);
    assert_eq!(reports[0]["problems"][0]["severity"], "warning");
    let level = [".", "levels", "10.ron"].join(std::path::MAIN_SEPARATOR_STR);
    assert_eq!(reports[1], json!({"level": level, "problems": []}));
}

#[test]
fn a_broken_level_does_not_hide_the_problems_of_the_next() {
    let folder =
        Folder::with(&[("a.ron", &LEVEL.replace("height", "hight")), ("b.ron", &LEVEL.replace("(9, 4)", "(18, 4)"))]);
    let run = folder.ledge("check a.ron missing.ron b.ron --json");
    run.fails_with("a.ron:19:35: unknown field `hight` in `Spring`; did you mean `height`?");
    run.fails_with("missing.ron: cannot read it");
    assert_eq!(run.json()[2]["problems"][0]["message"], "b.ron:16:15: Crystal \"c1\" at (18, 4) is inside a wall");
}

#[test]
fn a_level_is_checked_against_its_game() {
    let level = LEVEL.replace("mouster", "slug");
    let game = r#"Game(version: 1, monsters: {"slug": (life: 1)})"#;
    assert_eq!(Folder::with(&[("levels/a.ron", &level), ("game.ron", game)]).ledge("check levels/a.ron").code, 0);
    Folder::with(&[("a.ron", &level)]).ledge("check a.ron").fails_with("unknown monster kind \"slug\"");
    Folder::with(&[("a.ron", LEVEL), ("game.ron", "Game(version: 1,\nlifes: 3)")])
        .ledge("check a.ron")
        .fails_with("game.ron:2:1: unknown field");
}

#[test]
fn two_levels_of_a_game_cannot_share_an_id() {
    let twin = LEVEL.replace("version: 1,", "version: 1, id: \"a\",");
    Folder::with(&[("levels/a.ron", LEVEL), ("levels/b.ron", &twin), ("game.ron", "Game(version: 1)")])
        .ledge("check .")
        .fails_with("its id \"a\"");
}

#[test]
fn a_missing_tileset_or_theme_is_an_error() {
    let level =
        LEVEL.replace("entities:", r#"theme: "cavve", layers: [Layer(name: "Moss", rows: ["moss:1"])], entities:"#);
    let run = Folder::with(&[("a.ron", &level)]).ledge("check a.ron");
    run.fails_with("did you mean `cave`?");
    run.fails_with("tilesets/moss.ron is missing");
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let folder = Folder::with(&[("a.ron", &LEVEL.replace("mouster", "\\u{1b}[2J").replace("Over the", "\\u{1b}[2J"))]);
    for run in [folder.ledge("check a.ron"), folder.ledge("info a.ron")] {
        let printed = run.stdout + &run.stderr;
        assert!(printed.contains("[2J") && !printed.contains('\u{1b}'), "{printed}");
    }
}

#[test]
fn the_sample_game_is_sound_and_canonical() {
    let (folder, checkout) = (Folder::with(&[]), concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let run = |command: &[&str]| {
        std::process::Command::new(env!("CARGO_BIN_EXE_ledge"))
            .args(command)
            .arg(checkout)
            .current_dir(folder.path(""))
            .output()
            .unwrap()
    };
    let checked = String::from_utf8(run(&["check"]).stderr).unwrap();
    assert!(checked.ends_with(": 0 errors, 0 warnings\n"), "{checked}");
    assert!(run(&["fmt", "--check"]).status.success());
}

#[test]
#[ignore = "needs LEDGE_CORPUS"]
fn every_puzzle_passes_and_runs() {
    let puzzles = std::path::Path::new(&std::env::var("LEDGE_CORPUS").unwrap()).join("puzzles");
    let listed = std::fs::read_to_string(puzzles.join("expected.tsv")).unwrap();
    for name in listed.lines().skip(1).filter_map(|line| line.split('\t').next()) {
        let folder = Folder::with(&[(name, &std::fs::read_to_string(puzzles.join(name)).unwrap())]);
        assert_eq!(folder.ledge(&format!("check {name} --json")).json()[0]["problems"], json!([]), "{name}");
        assert_eq!(folder.ledge(&format!("simulate {name} --json")).json()[0]["outcome"], "playing", "{name}");
    }
}

#[test]
fn exits_are_checked_against_the_levels_that_they_lead_to() {
    let level = |exit: &str| {
        LEVEL.replace("Exit(at: (28, 7))", &format!("Exit(at: (28, 7), {exit}), \"in\": Entrance(at: (2, 7))"))
    };
    let (draft, last) = (LEVEL.replace("version: 1,", "version: 1, draft: true,"), level(r#"level: "last""#));
    let messages = |exit: &str| {
        let files = [("levels/a.ron", &*level(exit)), ("levels/draft.ron", &draft), ("levels/last.ron", &last)];
        let folder = Folder::with(&[&files[..], &[("game.ron", "Game(version: 1)")]].concat());
        let run = folder.ledge("check .");
        assert!(run.stderr.contains("last.ron:1:1: the game cannot end"), "{}", run.stderr);
        (run.code, run.stderr)
    };
    for sound in [r#"entrance: "door""#, r#"level: "a", entrance: "door""#, r#"level: "last""#] {
        assert_eq!(messages(sound).0, 0, "{sound}");
    }
    for (exit, fault) in [
        (r#"level: "lost""#, r#"leads to the level "lost", which the game does not have; did you mean `last`?"#),
        (r#"entrance: "dor""#, r#"leads to the entrance "dor", which the level "last" does not have"#),
        (r#"level: "draft""#, "which is a draft"),
    ] {
        assert!(matches!(messages(exit), (1, said) if said.contains(fault)), "{exit}");
    }
}

#[test]
fn a_missing_picture_is_an_error_for_a_prop_and_a_warning_for_a_crystal() {
    let entities = r#""c1": Crystal(at: (9, 4), image: "gem.png"), "p": Prop(image: "tree.png", at: (1, 1))"#;
    let level = crate::LEVEL.replace(r#""c1": Crystal(at: (9, 4))"#, entities);
    let run = Folder::with(&[("a.ron", &level)]).ledge("check a.ron");
    for (severity, image) in [("error", "tree.png"), ("warning", "gem.png")] {
        assert!(run.stderr.lines().any(|line| line.starts_with(severity) && line.contains(image)), "{}", run.stderr);
    }
}
