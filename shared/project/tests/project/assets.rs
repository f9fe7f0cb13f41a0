//! Assets by name: the game's own over the built-in ones, and what happens when one breaks.

use std::{fs, sync::Barrier, thread, time::Duration};

use ledge_format::art::Tileset;
use ledge_project::{Asset, AssetFault, Assets, Picture};

use crate::Folder;

#[test]
fn a_games_file_replaces_the_built_in_one_until_it_is_deleted() {
    let folder = Folder::with(&[("README.md", "ours")]);
    let assets = Assets::over(folder.path(""));
    assert_eq!(*assets.get::<String>("README.md").unwrap(), "ours");
    fs::remove_file(folder.path("README.md")).unwrap();
    assert!(assets.files_changed(&[folder.path("README.md")]));
    assert_eq!(assets.get::<String>("README.md"), Assets::built_in().get("README.md"));
}

#[test]
fn a_broken_asset_keeps_its_last_good_version_and_is_reported_until_mended() {
    let folder = Folder::with(&[("t.ron", "Tileset(version: 1, margin: 1)")]);
    let assets = Assets::over(folder.path(""));
    let margin_after = |text| {
        assets.files_changed(&[folder.write("t.ron", text)]);
        assets.get::<Tileset>("t.ron").unwrap().margin
    };
    assert_eq!(assets.get::<Tileset>("t.ron").unwrap().margin, 1);
    assert_eq!(margin_after("Tileset(version: 1, margn: 2)"), 1);
    assert!(assets.problems()[0].to_string().contains("t.ron:1:21: unknown field `margn`"));
    assert_eq!(margin_after("Tileset(version: 1, margin: 3)"), 3);
    assert_eq!(assets.problems(), []);
}

#[test]
fn only_a_required_asset_is_missed() {
    let assets = Assets::built_in();
    assert!(assets.find::<Picture>("optional.png").is_none() && assets.problems().is_empty());
    assert!(assets.get::<Picture>("needed.png").is_none());
    assert_eq!(assets.problems()[0].cause, "there is no such file");
}

#[test]
fn a_name_cannot_reach_outside_the_assets() {
    let folder = Folder::with(&[("secret.txt", "secret"), ("assets/own.txt", "own")]);
    let assets = Assets::over(folder.path("assets"));
    let names = ["../secret.txt".to_owned(), folder.path("secret.txt").display().to_string(), "link.txt".into()];
    #[cfg(unix)]
    std::os::unix::fs::symlink("../secret.txt", folder.path("assets/link.txt")).unwrap();
    assert!(names.iter().all(|name| assets.get::<String>(name).is_none()));
    assert_eq!(assets.problems().len(), names.len());
}

#[test]
fn an_oversized_image_is_refused() {
    let folder = Folder::with(&[]);
    image::RgbaImage::new(8193, 1).save(folder.path("wide.png")).unwrap();
    let assets = Assets::over(folder.path(""));
    assert!(assets.get::<Picture>("wide.png").is_none());
    assert!(assets.problems()[0].cause.contains("the limit is 8192 pixels a side"));
}

#[test]
fn files_that_a_look_names_and_the_game_lacks_are_problems() {
    let game =
        r#"Game(version: 1, look: (font: "fonts/pixel.ttf", music: "", sprites: {"hero": (image: "gone.png")}))"#;
    let game = ledge_format::Game::parse(game).unwrap();
    let level = ledge_format::Level::parse(r#"Level(version: 1, music: "lost.ogg", terrain: ["."])"#, &game).unwrap();
    let problems = ledge_project::problems(&level, &game, &ledge_project::Assets::built_in());
    let missing: Vec<_> =
        problems.iter().filter_map(|problem| problem.message.strip_prefix("its look uses ")).collect();
    assert_eq!(missing, [r#""gone.png", which is missing"#, r#""lost.ogg", which is missing"#]);
}

#[test]
fn watched_assets_notice_only_what_they_were_asked_about() {
    let folder = Folder::with(&[("read.txt", "a"), ("other.txt", "b")]);
    let assets = Assets::over(folder.path(""));
    // What an earlier reader has left in the cache counts too.
    assets.get::<String>("read.txt");
    let notices = |name: &str| {
        let watched = assets.watched();
        let _ = (watched.get::<String>("read.txt"), watched.clone().exists("maps/absent.png"), watched.list("sets"));
        assets.files_changed(&[folder.path(name)]);
        watched.have_changed()
    };
    assert_eq!(["read.txt", "maps/absent.png", "maps", "sets/new.ron"].map(notices), [true; 4]);
    assert_eq!(["other.txt", "maps/other.png", "read"].map(notices), [false; 3]);
}

#[test]
fn a_reader_waits_for_the_version_that_another_thread_is_decoding() {
    static IS_DECODING: Barrier = Barrier::new(2);
    struct Slow(Vec<u8>);
    impl Asset for Slow {
        fn decode(bytes: &[u8]) -> Result<Self, AssetFault> {
            if bytes == b"new" {
                IS_DECODING.wait();
                thread::sleep(Duration::from_millis(30));
            }
            Ok(Self(bytes.into()))
        }
    }
    let folder = Folder::with(&[("slow", "old")]);
    let assets = Assets::over(folder.path(""));
    assets.get::<Slow>("slow");
    assets.files_changed(&[folder.write("slow", "new")]);
    thread::scope(|scope| {
        scope.spawn(|| assets.get::<Slow>("slow"));
        IS_DECODING.wait();
        assert_eq!(assets.get::<Slow>("slow").unwrap().0, b"new");
    });
}
