//! `ledge diff`, `merge` and `git-setup`, with real branches in real git.

use std::{fs, process::Command};

use crate::{Folder, LEVEL};

/// Runs git, and returns whether it succeeded and all that it printed.
fn git(folder: &Folder, arguments: &str) -> (bool, String) {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]).args(arguments.split(' '));
    let output =
        git.current_dir(folder.path("")).env("GIT_CONFIG_GLOBAL", "/dev/null").output().expect("git is installed");
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

const FILE: &str = "levels/it's a level.ron";

/// A repository on `main`, which holds `ours`, with a branch `other` that holds `theirs`.
fn branches(ours: &str, theirs: &str) -> Folder {
    let folder = Folder::with(&[("game.ron", "Game(version: 1)"), (FILE, LEVEL), (".gitattributes", "*.png binary")]);
    git(&folder, "init -b main");
    assert_eq!([(); 2].map(|()| folder.ledge("git-setup").code), [0, 0]);
    for (checkout, text) in [("status", LEVEL), ("checkout -b other", theirs), ("checkout main", ours)] {
        git(&folder, checkout);
        fs::write(folder.path(FILE), text).expect("the folder is writable");
        assert!(git(&folder, "add -A").0 && git(&folder, "commit -m edit").0);
    }
    folder
}

#[test]
fn git_merges_two_edits_of_one_row_and_one_entity_and_diffs_in_words() {
    let ours = |text: &str| text.replace("#####^^", "###..^^").replace("height: 8", "height: 9");
    let theirs = |text: &str| text.replace("######\",", "#####C\", // shiny").replace("(16, 7)", "(15, 7)");
    let folder = branches(&ours(LEVEL), &theirs(LEVEL));
    assert_eq!(folder.read(".gitattributes").lines().count(), 3);
    let (_, diff) = git(&folder, "diff main~1 main");
    assert!(diff.contains("changed Spring \"s1\": height from 8 to 9"), "{diff}");
    let (merged, said) = git(&folder, "merge other -m merge");
    assert!(merged, "{said}");
    assert_eq!(folder.read(FILE), ours(&theirs(LEVEL)));
}

#[test]
fn a_conflict_stops_git_names_its_place_and_leaves_a_level_that_opens() {
    let theirs = LEVEL.replace("height: 8", "height: 5").replace("(9, 4)", "(10, 4)");
    let folder = branches(&LEVEL.replace("height: 8", "height: 9"), &theirs);
    let (merged, said) = git(&folder, "merge other -m merge");
    assert!(!merged && said.contains("Spring \"s1\" at (16, 7), its height: ours is 9, theirs is 5"), "{said}");
    let text = folder.read(FILE);
    assert!(text.starts_with("// CONFLICT") && text.ends_with(&theirs.replace("height: 5", "height: 9")), "{text}");
    assert_eq!(folder.ledge("check .").code, 0);
}

#[test]
fn a_version_that_cannot_be_read_leaves_ours_untouched() {
    let ours = LEVEL.replace("    ", " ");
    let folder = Folder::with(&[
        ("base.ron", LEVEL),
        ("ours.ron", &ours),
        ("theirs.ron", &LEVEL.replace("version: 1", "version: 9")),
    ]);
    folder.ledge("merge base.ron ours.ron theirs.ron").fails_with("theirs.ron:2:14: version 9 is newer");
    assert_eq!(folder.read("ours.ron"), ours);
    assert_eq!(folder.ledge("diff base.ron ours.ron --exit-code --json").json()[0]["changes"], serde_json::json!([]));
}
