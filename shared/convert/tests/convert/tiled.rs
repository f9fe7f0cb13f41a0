//! What a Tiled map looks like, and that nothing in it vanishes.

use image::{ImageFormat, Rgba, RgbaImage};
use ledge_format::{Colour, Pair, Size, schema::Value};
use ledge_project::Picture;

use crate::{Folder, assert_noted, encoded, entities, import, layer, rows, tileset, tmx, words};

#[test]
fn an_infinite_map_is_as_large_as_its_contents() {
    let chunks = r#"<layer name="Ground"><data encoding="csv">
        <chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="0" y="0" width="2" height="1">4,0</chunk></data></layer>
        <objectgroup><object name="player" x="4" y="-4"><point/></object></objectgroup>"#;
    let import = import(&tmx((30, 20), "", chunks).replace("<map ", "<map infinite=\"1\" "));
    let level = &import.levels[0].level;
    assert_eq!((rows(level), words(level, 0)), ("#... ...#".into(), "0 . . . / . . . 3".into()));
    assert_eq!(entities(&import), ["Start(at: (3, 0))"]);
    assert_eq!(level.settings.properties["origin_x"], Value::Whole(-3));
}

#[test]
fn groups_pass_their_place_and_look_to_their_layers() {
    let inner = layer("Far", "1")
        .replace("<layer ", r##"<layer opacity="0.5" offsetx="2" parallaxx="0.5" tintcolor="#ff8000" "##);
    let group = format!(
        r##"<group name="Sky" opacity="0.5" offsetx="2" offsety="-8" parallaxx="0.5" tintcolor="#80ffffff" visible="0">
        <properties><property name="mood" value="calm"/></properties>{inner}</group>"##
    );
    let import = import(&tmx((1, 1), "", &group));
    let settings = &import.levels[0].level.layers[0].settings;
    assert_eq!((settings.opacity, settings.visible, settings.tint), (0.25, false, Colour([255, 128, 0, 128])));
    assert_eq!((settings.offset, settings.parallax), (Pair::new(0.5, -1.0), Pair::new(0.25, 1.0)));
    assert_eq!(settings.properties["Sky.mood"], Value::Text("calm".into()));
}

#[test]
fn an_external_tileset_keeps_its_cut_animations_and_properties() {
    let external = r#"<tileset name="Big Set" tilewidth="12" tileheight="6" margin="1" spacing="2"><tileoffset x="3" y="-1"/>
        <image source="..\sheet.png" trans="ff00ff"/>
        <tile id="1" type="torch"><animation><frame tileid="0" duration="250"/><frame tileid="1" duration="50"/></animation></tile></tileset>"#;
    let map = tmx((1, 1), "", &format!(r#"<tileset firstgid="5" source="sets/big.tsx"/>{}"#, layer("Art", "6")));
    let found = tileset(&Folder::with("map.tmx", map).and("sets/big.tsx", external).import("map.tmx"), "big-set");
    assert_eq!(
        (found.tile_size, found.cell_size, found.margin, found.spacing),
        (Size::new(12, 6), Some(Size::new(8, 8)), 1, 2)
    );
    assert_eq!((found.offset, found.transparent), (Pair::new(3.0, -1.0), Some(Colour::rgb(255, 0, 255))));
    assert_eq!(found.animations[0].frames.iter().map(|frame| frame.seconds).collect::<Vec<_>>(), [0.25, 0.05]);
    assert_eq!(found.properties["1.class"], Value::Text("torch".into()));
}

#[test]
fn only_real_images_are_copied_and_others_get_stand_ins() {
    let tiles = ["photo.bmp", "gone.png", "secret.txt"]
        .iter()
        .zip(0..)
        .map(|(name, id)| format!(r#"<tile id="{id}"><image source="{name}"/></tile>"#));
    let collection = format!(r#"<tileset firstgid="5" name="../../up">{}</tileset>"#, tiles.collect::<String>());
    let photo = RgbaImage::from_pixel(3, 5, Rgba([9, 8, 7, 255]));
    let folder = Folder::with("map.tmx", tmx((3, 1), "", &(collection + &layer("Art", "567"))));
    let import =
        folder.and("photo.bmp", encoded(&photo, ImageFormat::Bmp)).and("secret.txt", "hunter2").import("map.tmx");
    assert_eq!(import.assets().find::<Picture>("tilesets/up/photo.png").unwrap().0, photo);
    assert_noted(&import, "gone.png has a stand-in: it is missing");
    assert_noted(&import, "secret.txt has a stand-in: it is not a PNG");
    for (path, bytes) in &import.files {
        assert!(path.starts_with("game/assets/tilesets") && !String::from_utf8_lossy(bytes).contains("hunter2"));
    }
}

#[test]
fn pictures_keep_their_places_among_the_layers() {
    let layers = format!(
        r#"<imagelayer name="Hills" offsetx="8" parallaxx="0.5" repeatx="1"><image source="sheet.png"/></imagelayer>{}
        <objectgroup opacity="0.5"><object gid="2147483651" x="8" y="8" width="16" height="8" rotation="90"/></objectgroup>{}"#,
        layer("Ground", ".... 1111"),
        layer("Foreground", "3... ...."),
    );
    let import = import(&tmx((4, 2), "", &layers));
    assert_eq!(
        entities(&import)[..2],
        [
            r#"Prop(image: "tilesets/sheet.png", at: (1.0, 0.0), size: (4.0, 1.0), behind: "Ground", parallax: (0.5, 1.0), repeat_x: true)"#,
            r##"Prop(image: "props/sheet-16-0.png", at: (0.5, 1.5), size: (2.0, 1.0), rotation: 90.0, flip_x: true, tint: "#ffffff80")"##,
        ]
    );
    let level = &import.levels[0].level;
    assert!(level.settings.hide_terrain && level.layers[1].settings.front && !import.game.look.lighting);
    assert_eq!((import.game.look.pixels_per_tile, import.levels[0].objects), (8, 1));
}

#[test]
fn an_object_overrides_its_template() {
    let template = r#"<template><object type="Chest" width="16" height="8"><properties>
        <property name="gold" type="int" value="5"/><property name="note">two
lines &amp; more</property></properties></object></template>"#;
    let objects = r#"<objectgroup><object id="1" template="chest.tx" x="8" y="0">
        <properties><property name="gold" type="int" value="9"/><property name="twin" type="object" value="2"/></properties></object>
        <object id="2" template="chest.tx" x="0" y="4"><properties><property name="twin" type="object" value="0"/></properties></object></objectgroup>"#;
    let import = Folder::with("map.tmx", tmx((4, 2), "", objects)).and("chest.tx", template).import("map.tmx");
    assert_eq!(
        entities(&import)[..2],
        [
            r#"Chest(at: (1.0, 0.0), gold: 9.0, note: "two\nlines & more", twin: "chest-2")"#,
            r#"Chest(at: (0.0, 0.5), gold: 5.0, note: "two\nlines & more")"#,
        ]
    );
    assert_eq!(import.game.entity_types["Chest"].size, Pair::new(2.0, 1.0));
}

#[test]
fn a_class_named_like_a_built_in_type_gets_a_type_of_its_own() {
    let objects = r#"<objectgroup><object type="Trigger" x="0" y="0" width="8" height="8"><ellipse/>
        <properties><property name="at" value="dawn"/><property name="odd name" type="bool" value="true"/></properties></object></objectgroup>"#;
    let import = import(&tmx((2, 2), "", objects));
    let text = import.levels[0].level.to_text(&import.game);
    let expected = r#"ImportedTrigger(at: (0.0, 0.0), properties: {"at": "dawn", "class": "Trigger", "odd name": true, "shape": "ellipse"})"#;
    assert!(text.contains(expected), "{text}");
}

#[test]
fn json_from_before_tiled_1_2_has_its_properties() {
    let map = r#"{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "properties": {"music": "cave"},
        "layers": [{"type": "tilelayer", "name": "One", "data": [1, 4]}],
        "tilesets": [{"firstgid": 1, "image": "sheet.png", "tilewidth": 8, "tileheight": 8, "tileproperties": {"3": {"ladder": "true"}}}]}"#;
    let import = Folder::with("map.json", map).import("map.json");
    assert_eq!(rows(&import.levels[0].level), ".H");
    assert_eq!(import.levels[0].level.settings.properties["music"], Value::Text("cave".into()));
}

#[test]
fn a_property_is_not_replaced_by_what_tiled_calls_the_same() {
    let objects = r#"<properties><property name="class" value="mine"/></properties><objectgroup>
        <object type="Wind" width="8" height="8"/>
        <object type="Wind" width="16" height="8"><properties><property name="width" value="wide"/></properties></object></objectgroup>"#;
    let import = import(&tmx((2, 2), "", objects).replace("<map ", "<map class=\"Cave\" "));
    let text = import.levels[0].level.to_text(&import.game);
    for kept in [r#""class": "mine""#, r#""class-2": "Cave""#, r#""width": "wide""#, r#""width-2": 2.0"#] {
        assert!(text.contains(kept), "{kept} is not in {text}");
    }
}

#[test]
fn an_object_keeps_its_own_opacity() {
    let objects = r#"<objectgroup opacity="0.5"><object gid="3" y="8" opacity="0.5"/></objectgroup>"#;
    let found = entities(&import(&tmx((2, 2), "", objects)));
    assert!(found[0].contains("#ffffff40"), "{found:?}");
}

#[test]
fn one_image_can_have_two_transparent_colours() {
    let layers = ["005a28", "085a28"]
        .map(|clear| format!(r#"<imagelayer><image source="sheet.png" trans="{clear}"/></imagelayer>"#));
    let assets = import(&tmx((4, 1), "", &layers.concat())).assets();
    let alphas = |name| [0, 1].map(|x| assets.find::<Picture>(name).unwrap().0[(x, 0)][3]);
    assert_eq!(["tilesets/sheet.png", "tilesets/sheet-2.png"].map(alphas), [[0, 255], [255, 0]]);
}

#[test]
fn properties_that_multiply_as_they_are_inherited_are_refused() {
    let long = format!(r#"<properties><property name="lore" value="{}"/></properties>"#, "a".repeat(1 << 18));
    let template = format!("<template><object>{long}</object></template>");
    for layers in [
        format!("<objectgroup>{}</objectgroup>", r#"<object template="long.tx"/>"#.repeat(1100)),
        format!("<objectgroup>{long}{}</objectgroup>", "<object/>".repeat(1100)),
        format!("<group>{long}{}</group>", "<objectgroup/>".repeat(1100)),
    ] {
        let refusal = Folder::with("map.tmx", tmx((2, 2), "", &layers)).and("long.tx", &template).refusal("map.tmx");
        assert!(refusal.contains("256 MiB of properties"), "{refusal}");
    }
}

#[test]
fn missing_images_of_one_size_share_a_stand_in() {
    let tiles = r#"<tileset firstgid="5" name="lost"><tile id="0"><image source="a.png"/></tile><tile id="1"><image source="b.png"/></tile></tileset>"#;
    let import = import(&tmx((1, 1), "", tiles));
    let bytes = |name| &import.files.iter().find(|(path, _)| path.ends_with(name)).unwrap().1;
    assert!(std::sync::Arc::ptr_eq(bytes("a.png"), bytes("b.png")));
}
