//! Changes are noticed however a program saves.

use std::{fs, path::Path, time::Duration};

use ledge_project::{Project, Watcher, save};

use crate::{Folder, GAME, LEVEL};

/// Takes changes until they stop, and tells whether one concerned `file`.
fn noticed(watcher: &mut Watcher, file: &Path) -> bool {
    let mut changes = watcher.changes(Duration::from_secs(10));
    while let more = watcher.changes(Duration::from_millis(100))
        && !more.is_empty()
    {
        changes.extend(more);
    }
    Watcher::touches(&changes, file)
}

#[test]
fn a_level_is_followed_through_every_way_of_saving() {
    let folder = Folder::with(&[("game.ron", GAME), ("levels/a.ron", LEVEL)]);
    let level = folder.path("levels/a.ron");
    let mut watcher = Watcher::new(&Project::of_level(&level), || {}).unwrap();
    folder.write("levels/b.ron", "another");
    assert!(!noticed(&mut watcher, &level));

    folder.write("levels/a.ron", "overwritten");
    assert!(noticed(&mut watcher, &level));
    save(&level, b"renamed over").unwrap();
    assert!(noticed(&mut watcher, &level));
    fs::remove_dir_all(folder.path("levels")).unwrap();
    assert!(noticed(&mut watcher, &level));
    folder.write("levels/a.ron", "written again, as by a checkout");
    assert!(noticed(&mut watcher, &level));
    folder.write("levels/a.ron", "and still followed");
    assert!(noticed(&mut watcher, &level));
}

#[test]
fn an_assets_folder_that_is_made_later_is_watched() {
    let folder = Folder::with(&[("game.ron", GAME)]);
    let mut watcher = Watcher::new(&Project::of_folder(&folder.path("")), || {}).unwrap();
    let image = folder.write("assets/themes/a.png", "first");
    assert!(noticed(&mut watcher, &image));
    folder.write("assets/themes/a.png", "second");
    assert!(noticed(&mut watcher, &image));
}
