//! Which game a level belongs to, and the order of a game's levels.

use ledge_project::{Project, Target, load_level};

use crate::{Folder, GAME, LEVEL};

#[test]
fn a_level_belongs_to_the_nearest_game_above_it() {
    let folder = Folder::with(&[
        ("game.ron", GAME),
        ("inner/game.ron", "Game(version: 1, title: \"Inner\")"),
        ("other/a.ron", LEVEL),
    ]);
    let inner = Project::of_level(&folder.path("inner/levels/not/yet/made.ron"));
    assert_eq!(&*inner.load_game().unwrap().title, "Inner");
    assert_eq!(Project::of_level(&folder.path("inner/../other/a.ron")).root(), folder.path(""));
}

#[test]
fn a_level_with_no_game_has_the_defaults_and_its_images_beside_it() {
    let folder = Folder::with(&[("a.ron", LEVEL), ("themes/ice/theme.ron", ""), ("tilesets/t.ron", "")]);
    let project = Project::of_level(&folder.path("a.ron"));
    assert_eq!(project.level_files(), Ok(vec![folder.path("a.ron")]));
    assert_eq!(project.load_game(), Ok(Default::default()));
    assert_eq!(project.assets_folder(), folder.path(""));
}

#[test]
fn levels_play_in_the_stated_order_and_then_in_natural_order() {
    let folder = Folder::with(&[
        ("game.ron", r#"Game(version: 1, order: ["gone", "finale"])"#),
        ("levels/cave-10.ron", LEVEL),
        ("levels/Cave-2.ron", "broken"),
        ("levels/cave.ron", LEVEL),
        ("levels/z.ron", r#"Level(version: 1, id: "finale", terrain: ["."])"#),
        ("levels/.#cave.ron", "an editor's lock"),
        ("levels/notes.txt", ""),
    ]);
    let Target::Game(project) = Target::of(&folder.path("game.ron")) else { panic!("it is a game") };
    let levels = project.levels(&project.load_game().unwrap()).unwrap();
    assert_eq!(levels.iter().map(|level| &*level.id).collect::<Vec<_>>(), ["finale", "cave", "Cave-2", "cave-10"]);
    assert!(levels[2].settings.is_err());
}

#[test]
fn errors_name_the_file_and_an_oversized_one_is_not_read() {
    let folder = Folder::with(&[("a.ron", "Level(\n  oops: 1)")]);
    let error = |name| load_level(&folder.path(name), &Default::default()).unwrap_err().to_string();
    assert!(error("a.ron").starts_with(&format!("{}:2:3: unknown field", folder.path("a.ron").display())));
    std::fs::File::create(folder.path("huge.ron")).unwrap().set_len((512 << 20) + 1).unwrap();
    assert!(error("huge.ron").ends_with("huge.ron: too large: the limit is 512 MiB of file"));
}
