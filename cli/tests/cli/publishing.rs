//! `ledge new` and `ledge pack`.

use std::fs;

use crate::{Folder, LEVEL};

/// The start of a Windows program, as far as the subsystem in its header.
fn windows_program() -> Vec<u8> {
    let mut program = vec![0; 0x100];
    program[..2].copy_from_slice(b"MZ");
    program[0x3c] = 0x40;
    program[0x40..0x44].copy_from_slice(b"PE\0\0");
    program[0x40 + 0x5c] = 3;
    program
}

/// A new game `cat`, and Ledge's unpacked archive `other` for another system.
fn game() -> Folder {
    let folder = Folder::with(&[("other/version.txt", env!("CARGO_PKG_VERSION")), ("other/licences.txt", "theirs")]);
    fs::write(folder.path("other/ledge-play.exe"), windows_program()).expect("the folder is writable");
    assert_eq!(folder.ledge("new cat").code, 0);
    folder
}

#[test]
fn a_new_game_is_canonical_proven_and_free_of_problems() {
    let folder = game();
    assert!(folder.read("cat/game.ron").contains("title: \"Cat\""));
    assert!(folder.read("cat/.gitattributes").contains("merge=ledge"));
    assert!(folder.ledge("check cat").stderr.contains("1 level: 0 errors, 0 warnings"));
    assert_eq!(folder.ledge("fmt --check cat cat/game.ron").code, 0);
    assert_eq!(folder.ledge("prove cat").code, 0);
}

#[test]
fn a_copy_of_the_sample_has_its_levels_and_progress_of_its_own() {
    let folder = Folder::with(&[]);
    assert_eq!(
        [folder.ledge("new a --sample --title Same").code, folder.ledge("new b --sample --title Same").code],
        [0, 0]
    );
    assert_ne!(folder.read("a/game.ron"), folder.read("b/game.ron"));
    let checked = folder.ledge("check a --json");
    assert!(checked.code == 0 && checked.stdout.lines().count() >= 6, "{}", checked.stderr);
}

#[test]
fn a_new_game_replaces_nothing() {
    let folder = Folder::with(&[("used/notes.txt", "mine"), ("cloned/.gitignore", "mine")]);
    assert!(folder.ledge("new used").stderr.contains("needs an empty folder, but this holds \"notes.txt\""));
    assert_eq!(folder.ledge("new cloned").code, 0);
    assert_eq!(folder.read("cloned/.gitignore"), "mine");
    assert!(folder.ledge("new cloned").stderr.contains("there is a game here already"));
}

#[test]
fn a_pack_holds_what_players_need_and_nothing_private() {
    let folder = game();
    let draft = LEVEL.replace("version: 1,", "version: 1, draft: true,").replace("\"mouster\"", "\"unfinished\"");
    for (name, text) in
        [("levels/draft.ron", &*draft), ("assets/a.txt", "art"), ("assets/.secret", ""), ("notes.md", "")]
    {
        fs::write(folder.path("cat").join(name), text).unwrap();
    }
    let run = folder.ledge("pack cat -o out --runtime other");
    assert!(run.stderr.contains("packed 1 level, without 1 draft"), "{}", run.stderr);
    assert_eq!(
        (folder.read("out/game/assets/a.txt"), folder.read("out/licences.txt")),
        ("art".into(), "theirs".into())
    );
    assert_eq!(fs::read(folder.path("out/play.exe")).unwrap()[0x40 + 0x5c], 2, "it should open no console");
    assert_eq!(folder.ledge("prove out/game").code, 0);
    for private in ["levels/draft.ron", "assets/.secret", "notes.md", ".gitattributes"] {
        assert!(!folder.path("out/game").join(private).exists(), "{private}");
    }
}

#[test]
fn packing_again_replaces_only_the_earlier_pack() {
    let folder = game();
    fs::write(folder.path("cat/levels/02.ron"), LEVEL).unwrap();
    assert_eq!(folder.ledge("pack cat -o out --runtime other").code, 0);
    fs::write(folder.path("out/readme.txt"), "mine").unwrap();
    fs::remove_file(folder.path("cat/levels/02.ron")).unwrap();
    assert_eq!(folder.ledge("pack cat -o out --runtime other").code, 0);
    assert!(!folder.path("out/game/levels/02.ron").exists());
    assert_eq!((folder.read("out/readme.txt"), fs::read_dir(folder.path("out")).unwrap().count()), ("mine".into(), 4));

    assert_eq!(folder.ledge("new mine/game").code, 0);
    for (out, cause) in [("mine", "not from an earlier pack"), ("cat", "the game itself"), ("cat/assets/out", "among")]
    {
        let run = folder.ledge(&format!("pack cat -o {out} --runtime other"));
        assert!(run.code == 1 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn errors_stop_a_pack_and_an_impossible_level_is_warned_of() {
    let folder = game();
    fs::write(folder.path("cat/levels/02.ron"), LEVEL.replace("\"mouster\"", "\"moster\"")).unwrap();
    let run = folder.ledge("pack cat -o out --runtime other");
    assert!(run.code == 1 && run.stderr.contains("02.ron:18:") && !folder.path("out").exists(), "{}", run.stderr);

    fs::write(
        folder.path("cat/levels/02.ron"),
        LEVEL.replace("Spring(at: (16, 7), height: 8)", "Crystal(at: (16, 7))").replace("===", "..."),
    )
    .unwrap();
    let run = folder.ledge("pack cat -o out --runtime other");
    assert!(run.code == 0 && run.stderr.contains("02.ron: it cannot be finished"), "{}", run.stderr);
}

#[test]
fn a_runtime_of_another_version_is_refused() {
    let folder = game();
    fs::write(folder.path("other/version.txt"), "0.0.1\n").unwrap();
    assert!(folder.ledge("pack cat -o out --runtime other").stderr.contains("it holds Ledge \"0.0.1\""));
    assert!(folder.ledge("pack cat -o out --runtime cat/game.ron").stderr.contains("cannot read it as an archive"));
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_game_is_not_published() {
    let folder = game();
    std::os::unix::fs::symlink(folder.path("other/licences.txt"), folder.path("cat/assets/leak.png")).unwrap();
    let run = folder.ledge("pack cat -o out --runtime other");
    assert!(run.code == 1 && run.stderr.contains("leak.png: it leads outside"), "{}", run.stderr);
}
