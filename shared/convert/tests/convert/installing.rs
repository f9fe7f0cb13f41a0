//! Writing into a game on disk, without harm to what is there.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use image::{ImageFormat, RgbaImage};
use ledge_convert::{Choices, Destination, Import, Placement, Progress, Source};

use crate::{Folder, encoded, layer, tmx};

fn plan(folder: &Folder, game: &Path, replace: bool) -> Import {
    let (destination, progress) = (Destination::open(game).expect("the game opens"), Progress::default());
    let source =
        Source::read(Path::new("cave.tmx"), None, &destination.game, &folder.0, &progress).expect("the map is sound");
    Import::plan(&source, &Choices::default(), &destination, &Placement { replace }, &ledge_convert::Disk, &progress)
        .expect("it can be planned")
}

fn cave(lava: &str) -> Folder {
    Folder::with("cave.tmx", tmx((3, 2), "", &(layer("Ground", "... 11.") + &layer("Lava", lava))))
}

/// Every file and folder under `root`.
fn contents(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path());
    entries
        .flat_map(|path| contents(&path).into_iter().chain([(path.clone(), fs::read(&path).unwrap_or_default())]))
        .collect()
}

#[test]
fn a_second_import_replaces_nothing_unasked() {
    let game = tempfile::tempdir().unwrap();
    let (root, progress) = (game.path(), Progress::default());
    fs::write(root.join("game.ron"), "// Mine.\nGame(version: 1, lives: 7)").unwrap();
    plan(&cave("... ..4"), root, false).install(&progress).unwrap();
    let (first, text) = (contents(root), fs::read_to_string(root.join("game.ron")).unwrap());
    assert!(
        text.starts_with("// Mine.") && text.contains("lives: 7") && text.contains("deadly") && !text.contains("look"),
        "{text}"
    );

    plan(&cave("... ..4"), root, false).install(&progress).unwrap();
    assert_eq!(contents(root), first, "the same map again changes nothing");

    let changed = cave("..4 ..4").and("sheet.png", encoded(&RgbaImage::new(32, 8), ImageFormat::Png));
    plan(&changed, root, false).install(&progress).unwrap();
    let mut added = contents(root);
    assert!(first.iter().all(|(path, bytes)| added.remove(path).as_ref() == Some(bytes)));
    let names: Vec<_> = added.keys().map(|path| path.strip_prefix(root).unwrap()).collect();
    assert_eq!(names, ["assets/tilesets/set-2.ron", "assets/tilesets/sheet-2.png", "levels/cave-2.ron"].map(Path::new));

    plan(&changed, root, true).install(&progress).unwrap();
    for name in ["levels/cave.ron", "assets/tilesets/sheet.png"] {
        assert_ne!(contents(root)[&root.join(name)], first[&root.join(name)]);
    }
}

#[test]
fn a_failed_or_cancelled_import_leaves_the_folder_as_it_was() {
    let game = tempfile::tempdir().unwrap();
    fs::write(game.path().join("game.ron"), "Game(version: 1)").unwrap();
    let import = plan(&cave("... ..4"), game.path(), false);
    fs::write(game.path().join("levels"), "a file where the folder should be").unwrap();
    let before = contents(game.path());
    assert!(import.install(&Progress::default()).is_err());
    assert_eq!(contents(game.path()), before);

    let cancelled = Progress::default();
    cancelled.cancel();
    assert_eq!(
        plan(&cave("... ..4"), &game.path().join("new"), false).install(&cancelled).unwrap_err().cause,
        "cancelled"
    );
    assert_eq!(contents(game.path()), before);
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_an_import_out_of_the_game() {
    let (game, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::create_dir(game.path().join("assets")).unwrap();
    std::os::unix::fs::symlink(elsewhere.path(), game.path().join("assets/tilesets")).unwrap();
    let refusal = plan(&cave("... ..4"), game.path(), false).install(&Progress::default()).unwrap_err();
    assert!(refusal.cause.contains("outside"), "{refusal}");
    assert!(contents(elsewhere.path()).is_empty());
}
