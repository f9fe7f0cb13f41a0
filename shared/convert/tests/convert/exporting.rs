//! Exporting a level, and getting it back.

use std::{collections::HashMap, fs, path::Path};

use image::{Rgba, RgbaImage};
use ledge_convert::{Choices, Destination, Disk, Export, Import, Placement, Progress, Source, TerrainArt};
use ledge_format::{Area, Cell, Game, Level, entity::View};
use ledge_project::Assets;

use crate::{Folder, rows, sheet, tileset, words};

const GAME: &str = r#"Game(version: 1, materials: {"ice": (glyph: "I", friction: 0.1)}, player: (run_speed: 11),
    entity_types: {"Chest": (icon: "icons/chest.png", fields: [(name: "gold", kind: Number), (name: "twin", kind: Reference)])})"#;
const TILESET: &str = r#"Tileset(version: 1, image: "tilesets/sheet.png", tile_size: (8, 8), images: [(tile: 9, image: "icons/chest.png")],
    animations: [(tile: 1, frames: [(tile: 1), (tile: 2, seconds: 0.0123)])], materials: [(tile: 0, material: "ice")])"#;
const LEVEL: &str = r#######"Level(version: 1, name: "A <b> & \"c\"", theme: "ember", ambient: "#334455",
    properties: {"ledge": 1, "big": 99999999999, "lines": "a\r\nb", "plain": 1.5},
    terrain: ["......", "v.H./=", "##II##"],
    layers: [
        Layer(name: "Front", tileset: "set", front: true, opacity: 0.3333333333, rows: ["0+1h+9 ."]),
        Layer(name: "Fine", tileset: "small", cell: (0.5, 0.5), offset: (0.1234567891, 0), rows: [". . . . . . . 2vd", "set:3"]),
    ],
    entities: {
        "start": Start(at: (1, 1), properties: {"at": "noon", "brave": true}),
        "": Sign(at: (3, 1), text: " \n"),
        "d": Door(at: (5, 0), height: 3),
        "s": Switch(at: (1, 0), wires: ["d", "m"], time: 2.5),
        "m": Mover(at: (2, 0), size: (2, 1), path: [(4, 0), (4, 1)]),
        "p": Prop(image: "icons/chest.png", at: (1.23456789, -0.5), size: (2, 0.75), rotation: 33.3, flip_y: true, behind: "Fine"),
        "c": Chest(at: (2.5, 0.123456789), gold: 7.25, twin: "p"),
        "x": Mystery(at: (4, 1), odd: [1, 2]),
    })"#######;

fn exported() -> (Level, Game, Folder) {
    let game = Game::parse(GAME).expect("the game is sound");
    let level = Level::parse(LEVEL, &game).expect("the level is sound");
    let small = TILESET.replace("(8, 8)", "(4, 4)");
    let files = [
        ("tilesets/set.ron", TILESET.into()),
        ("tilesets/small.ron", small.into()),
        ("tilesets/sheet.png", sheet()),
        ("icons/chest.png", sheet()),
    ];
    let assets = Assets::with_unwritten(
        "nowhere".into(),
        HashMap::from(files.map(|(name, bytes): (&str, Vec<u8>)| (name.into(), bytes.into()))),
    );
    let paint = &mut |area: Area, side: u32| {
        let is_ground = |x: u32, y: u32| {
            level.terrain.get(area.min.offset((x / side) as i32, (y / side) as i32)) == Some(ledge_format::Glyph::SOLID)
        };
        RgbaImage::from_fn(area.size().width as u32 * side, area.size().height as u32 * side, |x, y| {
            Rgba([255 * u8::from(is_ground(x, y)); 4])
        })
    };
    let export = Export::tmx(
        &level,
        &game,
        &assets,
        TerrainArt { tile_pixels: 64, paint },
        Path::new("out/map.tmx"),
        &Progress::default(),
    );
    (level, game, Folder(export.expect("the level exports").files.into_iter().collect()))
}

fn text(folder: &Folder) -> String {
    String::from_utf8_lossy(&folder.0[Path::new("out/map.tmx")]).into_owned()
}

fn edited(changes: &[(&str, &str)]) -> Import {
    let (.., folder) = exported();
    let change = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old} is not in {text}");
        text.replacen(old, new, 1)
    };
    let text = changes.iter().fold(text(&folder), change);
    folder.and("out/map.tmx", text).import("out/map.tmx")
}

#[test]
fn importing_an_export_gives_the_same_level_game_and_tilesets() {
    let (level, game, folder) = exported();
    let import = folder.import("out/map.tmx");
    assert_eq!(import.levels[0].level.to_text(&game), level.to_text(&game));
    assert_eq!((&import.game, tileset(&import, "set")), (&game, ledge_format::text::read_record(TILESET).unwrap()));
    assert_eq!(import.notes, [""; 0]);
}

#[test]
fn an_engine_that_knows_nothing_of_ledge_finds_art_collision_and_objects() {
    let (.., folder) = exported();
    let plain = text(&folder).replace("name=\"ledge", "name=\"other");
    let import = folder.and("out/map.tmx", plain).import("out/map.tmx");
    let level = &import.levels[0].level;
    let baked = level.layers.iter().position(|layer| &*layer.settings.name == "Terrain art").unwrap();
    assert_eq!(words(level, baked), ". . . . . . / . . . . . . / 0 0 . . 0 0");
    assert!(rows(level).ends_with("H./= ##II##"), "{}", rows(level));
    assert!(
        level
            .entities
            .values()
            .any(|entity| matches!(entity.view(), View::Start(start) if start.at == Cell::new(1, 1)))
    );
}

#[test]
fn changes_made_in_tiled_come_through() {
    let import = edited(&[
        (
            r#"name="d" type="Door" x="40" y="0" width="8" height="24""#,
            r#"name="d" type="Door" x="33" y="-1" width="8" height="16""#,
        ),
        (r#"name="gold" type="float" value="7.25""#, r#"name="gold" type="float" value="9""#),
        (r#"name="Front" opacity="0.3333333333""#, r#"name="Near" opacity="0.5""#),
        (
            r#"name="Entities" draworder="index">"#,
            r#"name="Entities"><object id="90" type="Spring" x="8" y="0" width="8" height="8"/><object id="91" name="coin" x="28" y="4"/>"#,
        ),
    ]);
    let text = import.levels[0].level.to_text(&import.game);
    for expected in [
        "\"d\": Door(at: (4, 0))",
        "gold: 9.0",
        "name: \"Near\"",
        "opacity: 0.5",
        "\"spring-90\": Spring(at: (1, 0))",
        "Crystal(at: (3, 0)",
    ] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
}

/// Writes the export of a level with no assets, whose terrain art is one grey.
fn write_export(level: &str, grey: u8, file: &Path) -> Export {
    let (game, progress) = (Game::default(), Progress::default());
    let level = Level::parse(level, &game).expect("the level is sound");
    let paint = &mut |area: Area, side| {
        RgbaImage::from_pixel(area.size().width as u32 * side, area.size().height as u32 * side, Rgba([grey; 4]))
    };
    let export = Export::tmx(&level, &game, &Assets::built_in(), TerrainArt { tile_pixels: 8, paint }, file, &progress);
    let export = export.expect("the level exports");
    export.write(&progress).expect("the folder can be written");
    export
}

const BLOCK: &str = r##"Level(version: 1, id: "block", terrain: ["#"])"##;

#[test]
fn an_export_replaces_only_its_own_images() {
    let out = tempfile::tempdir().unwrap();
    let art = |folder: &str| out.path().join(folder).join("made/terrain-art.png");
    let grey = |folder| image::open(art(folder)).unwrap().into_rgba8()[(0, 0)][0];
    fs::create_dir_all(art("cave-1-files").parent().unwrap()).unwrap();
    fs::write(art("cave-1-files"), "mine").unwrap();
    for (name, grey) in [("cave-1.tmx", 10), ("Cave 1.tmx", 20), ("cave-1.tmx", 30)] {
        write_export(BLOCK, grey, &out.path().join(name));
    }
    assert_eq!(fs::read(art("cave-1-files")).unwrap(), b"mine");
    assert_eq!(["cave-1-files-2", "cave-1-files-3"].map(grey), [30, 20]);
}

#[test]
fn a_missing_picture_is_listed() {
    let out = tempfile::tempdir().unwrap();
    let level = r##"Level(version: 1, terrain: ["#"], entities: {"p": Prop(image: "props/gone.png", at: (0, 0))})"##;
    assert_eq!(write_export(level, 9, &out.path().join("map.tmx")).notes, [r#"the image "props/gone.png" is missing"#]);
}

#[test]
fn an_export_that_comes_back_beside_its_original_does_not_take_its_id() {
    let (game, progress) = (tempfile::tempdir().unwrap(), Progress::default());
    let map = game.path().join("cave.tmx");
    write_export(BLOCK, 9, &map);
    fs::create_dir(game.path().join("levels")).unwrap();
    fs::write(game.path().join("levels/cave.ron"), BLOCK).unwrap();
    let destination = Destination::new_game(game.path());
    let source = Source::read(&map, None, &destination.game, &Disk, &progress).unwrap();
    let import =
        Import::plan(&source, &Choices::default(), &destination, &Placement::default(), &Disk, &progress).unwrap();
    assert!(import.levels[0].path.ends_with("cave-2.ron"));
    assert_eq!(import.levels[0].level.settings.id, None);
}
