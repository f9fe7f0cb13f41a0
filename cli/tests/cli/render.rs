//! `ledge render`.

use image::{Rgba, RgbaImage};

use crate::{Folder, LEVEL};

fn picture(folder: &Folder, arguments: &str) -> RgbaImage {
    let run = folder.ledge(&format!("render {arguments} -o out/map.png"));
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    image::open(folder.path("out/map.png")).expect("it is a PNG file").into_rgba8()
}

#[test]
fn draws_terrain_and_entities_with_no_display() {
    let bare = LEVEL.replace(r#""exit": Exit(at: (28, 7)),"#, "");
    let folder = Folder::with(&[("a.ron", LEVEL), ("bare.ron", &bare)]);
    let (whole, bare) = (picture(&folder, "a.ron"), picture(&folder, "bare.ron"));
    assert_eq!(whole.dimensions(), (30 * 32, 9 * 32));
    let Rgba([red, green, _, alpha]) = whole[(10 * 32, 8 * 32 + 2)];
    assert!(green > 120 && green > red && alpha == 255, "moss tops the floor");
    assert_ne!(whole[(28 * 32 + 16, 7 * 32 + 8)], bare[(28 * 32 + 16, 7 * 32 + 8)]);
}

#[test]
fn a_level_can_be_wider_than_any_texture() {
    let level = format!("Level(version: 1, terrain: [{:?}])", format!("{}C", ".".repeat(4999)));
    let wide = picture(&Folder::with(&[("a.ron", &level)]), "a.ron --tile-size 8");
    assert_eq!(wide.dimensions(), (40_000, 8));
    assert!(wide[(39_996, 1)][1] > wide[(39_980, 1)][1] + 30, "the last cell is bright crystal");
}

#[test]
fn art_alone_is_drawn_pixel_for_pixel_on_transparency() {
    let level = r###"Level(version: 1, terrain: ["##"], layers: [Layer(name: "a", rows: ["t:0 ."])])"###;
    let tileset = r#"Tileset(version: 1, image: "t.png", tile_size: (6, 6))"#;
    let folder =
        Folder::with(&[("game.ron", "Game(version: 1)"), ("levels/a.ron", level), ("assets/tilesets/t.ron", tileset)]);
    let tile = RgbaImage::from_fn(6, 6, |x, y| Rgba([x as u8 * 40, y as u8 * 40, 7, 255]));
    tile.save(folder.path("assets/t.png")).unwrap();
    let expected = RgbaImage::from_fn(12, 6, |x, y| if x < 6 { tile[(x, y)] } else { Rgba([0; 4]) });
    assert_eq!(picture(&folder, "levels/a.ron --art-only"), expected);
}

#[test]
fn what_cannot_be_drawn_is_refused_and_the_old_picture_kept() {
    let folder = Folder::with(&[("a.ron", LEVEL), ("old.png", "old")]);
    folder.ledge("render a.ron -o old.png --tile-size 4000000000").fails_with("too large");
    assert_eq!(folder.ledge("render a.ron -o old.png --tile-size 0").code, 2);
    folder.ledge("render a.ron -o a.ron").fails_with("must end in .png");
    assert_eq!((folder.read("old.png").as_str(), folder.read("a.ron").as_str()), ("old", LEVEL));
}

#[test]
#[cfg(target_os = "linux")]
fn no_open_gl_is_a_plain_message() {
    let folder = Folder::with(&[("a.ron", LEVEL)]);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ledge"));
    command.arg("render").arg(folder.path("a.ron")).arg("-o").arg(folder.path("a.png"));
    let output = command.env("__EGL_VENDOR_LIBRARY_FILENAMES", folder.path("no-driver.json")).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains("needs OpenGL 3.3"), "{message}");
    assert!(!folder.path("a.png").exists());
}
