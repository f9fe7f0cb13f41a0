//! `ledge fmt`.

use crate::{Folder, LEVEL};

fn untidy() -> String {
    format!(
        "\u{feff}{}",
        LEVEL.replace("    ", "\t").replace("...........\",", "\",").replace('\n', "\r\n").replacen(
            "\"...................\"",
            "\"..............................\"",
            1
        )
    )
}

#[test]
fn check_only_reports_and_out_leaves_the_original() {
    let folder = Folder::with(&[("a.ron", &untidy())]);
    folder.ledge("fmt a.ron --check").fails_with("a.ron is not in the canonical form");
    assert_eq!(folder.ledge("fmt a.ron --out b.ron").code, 0);
    assert_eq!((folder.read("a.ron"), folder.read("b.ron")), (untidy(), LEVEL.into()));
    assert_eq!(folder.ledge("fmt b.ron --check").code, 0);
}

#[test]
fn a_level_that_cannot_be_read_is_left_alone_and_the_others_are_done() {
    let newer = untidy().replace("version: 1", "version: 2");
    let folder = Folder::with(&[("a.ron", &newer), ("b.ron", &untidy())]);
    folder.ledge("fmt .").fails_with("a.ron:2:11: version 2 is newer");
    assert_eq!((folder.read("a.ron"), folder.read("b.ron")), (newer, LEVEL.into()));
}

#[test]
fn a_level_with_faults_of_design_loses_nothing() {
    let faulty = LEVEL.replace("Start(at: (1, 7)),", "Portal(to: Cave(2)), // ours");
    let folder = Folder::with(&[("a.ron", &faulty.replace("    ", " "))]);
    assert_eq!((folder.ledge("fmt a.ron").code, folder.read("a.ron")), (0, faulty));
}

#[test]
fn a_game_file_is_formatted_when_it_is_named() {
    let folder =
        Folder::with(&[("game.ron", "Game(version: 1, lives: 3, title: \"Ours\") // ours"), ("levels/a.ron", LEVEL)]);
    assert_eq!(folder.ledge("fmt . --check").code, 0);
    assert_eq!(folder.ledge("fmt game.ron").code, 0);
    assert_eq!(folder.read("game.ron"), "Game(\n    version: 1,\n    title: \"Ours\",\n) // ours\n");
}
