//! The rules by which things get their meanings.

use ledge_convert::{Choices, Role};
use ledge_format::{Severity, Shape};

use crate::{Folder, assert_noted, entities, import, layer, rows, tileset, tmx};

fn marked(id: u32, name: &str, value: &str) -> String {
    format!(r#"<tile id="{id}"><properties><property name="{name}" value="{value}"/></properties></tile>"#)
}

fn terrain(size: (u32, u32), tiles: &str, layers: &[(&str, &str)]) -> String {
    let layers: String = layers.iter().map(|(name, rows)| layer(name, rows)).collect();
    rows(&import(&tmx(size, tiles, &layers)).levels[0].level)
}

#[test]
fn layers_are_known_by_their_names() {
    for (name, expected) in [
        ("Ladders", 'H'),
        ("one-way", '='),
        ("OneWayPlatforms", '='),
        ("Platforms", '='),
        ("Spikes_2", '^'),
        ("Lava", 'X'),
        ("Don't Touch", 'X'),
        ("collisionlayer", '#'),
        ("Walls", '#'),
        ("Background", '.'),
        ("Wall shadows", '.'),
        ("Water", '.'),
        ("Above player", '.'),
    ] {
        let found = terrain((3, 4), "", &[("Solid", "... ... ... 111"), (name, "... ..1 ... ...")]);
        assert_eq!(found, format!("... ..{expected} ... ###"), "{name}");
    }
}

#[test]
fn ground_that_a_collision_layer_traces_is_only_its_picture() {
    assert_eq!(terrain((4, 2), "", &[("Ground", ".... 1111"), ("Collision", ".... 444.")]), ".... ###.");
    assert_eq!(terrain((4, 2), "", &[("Ground", ".... 1111"), ("Blocks", "4... ....")]), "#... ####");
    assert_eq!(terrain((2, 3), "", &[("Ground", ".. 44 11"), ("Collision", ".. .. 44")]), ".. .. ##");
}

#[test]
fn with_no_telling_name_the_layer_most_like_ground_is_solid() {
    let layers = [("Calque 1", "444 444 444"), ("Calque 2", "... ... 111"), ("Calque 3", "... 4.. ...")];
    assert_eq!(terrain((3, 3), "", &layers), "... ... ###");
}

#[test]
fn marked_tiles_count_only_outside_scenery() {
    let tiles = marked(0, "collides", "true") + &marked(2, "isSpike", "true") + &marked(3, "collides", "false");
    let layers = [("Background", "1... .... ...."), ("Ground", ".1.. .3.4 11.1")];
    assert_eq!(terrain((4, 3), &tiles, &layers), ".#.. .^.. ##.#");
    assert_eq!(terrain((4, 3), &tiles, &[("Ground", ".1.. .3.. 1..1")]), ".#.. .v.. #..#");
}

#[test]
fn slopes_come_from_pictures_and_from_shapes() {
    assert_eq!(terrain((4, 2), "", &[("Ground", ".23. 1111")]), "./.. ####");
    let shaped = |id, points| {
        format!(
            r#"<tile id="{id}"><objectgroup><object x="0" y="0"><polygon points="{points}"/></object></objectgroup></tile>"#
        )
    };
    let tiles = shaped(0, "0,0 8,0 8,8 0,8") + &shaped(2, "0,8 8,4 8,8") + &shaped(3, "0,0 8,0 8,2 0,2");
    let map = tmx((4, 2), &tiles, r#"<layer name="A"><data encoding="csv">0,3,2147483651,4,1,1,1,2</data></layer>"#);
    let import = import(&map);
    assert_eq!(rows(&import.levels[0].level), ".()= ###.");
    let painted: Vec<_> = tileset(&import, "set")
        .materials
        .iter()
        .map(|tile| (tile.tile, tile.material.to_string(), tile.form))
        .collect();
    assert_eq!(
        painted,
        [(0, "solid".into(), None), (2, "solid".into(), Some(Shape::RiseLow)), (3, "one_way".into(), None)]
    );
}

#[test]
fn shapes_in_a_collision_layer_become_terrain_and_curves_are_listed() {
    let objects = r#"<objectgroup name="Collision"><object x="0" y="24" width="32" height="8"/>
        <object x="16" y="24"><polygon points="0,0 16,-16 16,0"/></object><object x="40" y="0" width="8" height="8"><ellipse/></object>
        <object name="PlayerDeathZone" x="32" y="24" width="16" height="40"/></objectgroup>"#;
    let import = import(&tmx((6, 4), "", objects));
    assert_eq!(rows(&import.levels[0].level), ".....# .../.. ../#.. ####XX");
    assert!(import.game.materials["deadly"].deadly);
    assert_noted(&import, "curved collision shape");
}

#[test]
fn objects_become_entities_clear_of_walls() {
    let objects = r#"<objectgroup><object name="Spawn Point" x="4" y="16"/><object type="enemy_spawn" x="20" y="12">
        <properties><property name="patrol" type="object" value="7"/></properties></object>
        <object id="7" name="Route" x="16" y="12"><polyline points="0,0 20,0"/></object>
        <object name="flag" x="40" y="0" width="8" height="16"/></objectgroup>"#;
    let import = import(&tmx(
        (6, 3),
        "",
        &(layer("Ground", "...... ...... 111111") + &layer("Coins", ".3.... ...... ......") + objects),
    ));
    assert_eq!(
        entities(&import),
        [
            r#"Crystal(at: (1, 0), image: "props/sheet-16-0.png")"#,
            "Exit(at: (5, 1))",
            r#"Monster(kind: "hellcat", at: (2, 1), range: (2, 4))"#,
            "Route(at: (2.0, 1.5))",
            "Start(at: (0, 1))",
        ]
    );
    let level = &import.levels[0].level;
    assert_eq!(level.layers[1].settings.markers, ["2".into()]);
    assert!(ledge_format::check(level, &import.game).iter().all(|problem| problem.severity != Severity::Error));
}

#[test]
fn a_map_with_no_start_gets_one_on_open_ground() {
    let import = import(&tmx((7, 4), "", &layer("Ground", "111.... 1.1.... 111.... 1111111")));
    assert_eq!(entities(&import), ["Start(at: (4, 2))"]);
    assert_noted(&import, "has no start");
}

#[test]
fn choices_replace_guesses_and_are_reported() {
    let folder =
        Folder::with("map.tmx", tmx((3, 3), "", &(layer("Ground", "... ... 114") + &layer("Fluff", "..1 ... ..."))));
    let choices = Choices::parse(r#"Choices(version: 1, layers: {"Fluff": Ladder}, tiles: {"set:3": Ice})"#).unwrap();
    let import = folder.try_import("map.tmx", &choices).unwrap();
    assert_eq!(rows(&import.levels[0].level), "..H ... ##I");
    let fluff = import.guesses.iter().find(|guess| guess.name == "Fluff").unwrap();
    assert_eq!((fluff.guessed, fluff.chosen), (Role::ByTile, Some(Role::Ladder)));
    assert_eq!(import.guesses[0].to_string(), "layers \"Ground\" (3): Solid, by its name");
}
