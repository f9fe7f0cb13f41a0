//! Other people's games are safe to open, and a save that cannot finish changes nothing.

use std::{os::unix::fs::symlink, process::Command};

use crate::{Folder, LEVEL};

#[test]
fn no_link_in_a_game_leads_a_command_outside_it() {
    let untidy = LEVEL.replace("    ", " ");
    let outside = [("outside/a.ron", untidy.as_str()), ("outside/game.ron", "Game(version: 1)")];
    for (link, target) in [
        ("levels/b.ron", "outside/a.ron"),
        ("levels", "outside"),
        ("assets", "outside"),
        ("game.ron", "outside/game.ron"),
    ] {
        let inside = [("g/game.ron", "Game(version: 1)"), ("g/levels/a.ron", LEVEL)]
            .into_iter()
            .filter(|(name, _)| !name[2..].starts_with(link));
        let folder = Folder::with(&inside.chain(outside).collect::<Vec<_>>());
        symlink(folder.path(target), folder.path(&format!("g/{link}"))).unwrap();
        for command in ["fmt g", "check g"] {
            folder.ledge(command).fails_with(&format!("{link}: it leads outside the game's folder"));
        }
        assert_eq!(folder.read("outside/a.ron"), untidy);
    }
}

#[test]
fn a_level_cannot_name_a_file_outside_its_assets() {
    let level = LEVEL.replace("entities: {", "entities: {\"p\": Prop(image: \"../outside.png\", at: (1, 1)),");
    let folder = Folder::with(&[("g/a.ron", &level)]);
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/things/unknown.png"), folder.path("outside.png"))
        .unwrap();
    folder.ledge("check g").fails_with("\"../outside.png\", which is missing or broken");
}

#[test]
fn a_save_that_runs_out_of_room_leaves_the_file_whole() {
    let untidy = LEVEL.replace("    ", " ");
    let folder = Folder::with(&[("a.ron", &untidy)]);
    // The limit is 512 bytes, which the tidy level passes midway.
    let script = format!("trap '' XFSZ; ulimit -f 1; exec '{}' fmt a.ron", env!("CARGO_BIN_EXE_ledge"));
    let output = Command::new("sh").args(["-c", &script]).current_dir(folder.path("")).output().unwrap();
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("a.ron: cannot save it")
    );
    assert_eq!((folder.read("a.ron"), std::fs::read_dir(folder.path("")).unwrap().count()), (untidy, 1));
}
