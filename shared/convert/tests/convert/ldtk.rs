//! LDtk's projects.

use ledge_format::{Pair, schema::Value};
use serde_json::{Value as Json, json};

use crate::{Folder, entities, rows, tileset, words};

fn level(name: &str, entities: Json) -> Json {
    let layer = |name: &str, kind: &str| json!({"__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 8, "layerDefUid": 1});
    let (mut things, mut ground) = (layer("Things", "Entities"), layer("Level", "IntGrid"));
    things["entityInstances"] = entities;
    ground["__tilesetDefUid"] = json!(2);
    ground["intGridCsv"] = json!([0, 2, 3, 1, 1, 1]);
    ground["autoLayerTiles"] = json!([
        {"px": [0, 8], "src": [0, 0], "f": 0}, {"px": [0, 8], "src": [16, 0], "f": 1},
        {"px": [8, 8], "src": [24, 0], "f": 2}, {"px": [18, 7], "src": [0, 0], "f": 0},
    ]);
    json!({"identifier": name, "pxWid": 24, "pxHei": 16, "__bgColor": "#102030", "bgRelPath": null, "layerInstances": [things, ground]})
}

fn project() -> Folder {
    let field = |name: &str, kind: &str, value: Json| json!({"__identifier": name, "__type": kind, "__value": value});
    let things = json!([
        {"__identifier": "Lamp", "iid": "a", "px": [12, 8], "__pivot": [0.5, 1], "width": 8, "height": 8, "fieldInstances": [
            field("aim", "Point", json!({"cx": 2, "cy": 0})), field("mood", "LocalEnum.Mood", json!("Calm")),
            field("tint", "Color", json!("#ff0000")), field("steps", "Array<Int>", json!([4, 5]))]},
        {"__identifier": "Door", "px": [0, 0], "width": 8, "height": 8, "fieldInstances": [field("toLevel", "String", json!("Deep_cave"))]},
    ]);
    let player = json!([{"__identifier": "Player", "px": [0, 0], "width": 8, "height": 8}]);
    let project = json!({
        "defs": {
            "layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "ladder"}, {"value": 3, "identifier": "water"}]}],
            "tilesets": [{"uid": 2, "identifier": "Cave", "relPath": "sheet.png", "tileGridSize": 8}],
        },
        "levels": [],
        "worlds": [
            {"identifier": "Upper", "levels": [level("Hall", things)]},
            {"identifier": "Lower", "levels": [{"identifier": "Deep_cave", "layerInstances": null, "externalRelPath": "world/deep.ldtkl"}]},
        ],
    });
    Folder::with("world.ldtk", project.to_string()).and("world/deep.ldtkl", level("Deep_cave", player).to_string())
}

#[test]
fn each_level_of_each_world_is_imported_and_play_begins_where_the_player_is() {
    let import = project().import("world.ldtk");
    let found: Vec<_> = import.levels.iter().map(|level| (&*level.source_level, level.objects)).collect();
    assert_eq!(found, [("Hall", 2), ("Deep_cave", 1)]);
    assert_eq!(import.game.order, ["deep_cave".into(), "hall".into()]);
    assert_eq!(import.levels[1].level.settings.properties["world"], Value::Text("Lower".into()));
}

#[test]
fn values_become_terrain_and_tiles_stack_even_off_the_grid() {
    let import = project().import("world.ldtk");
    let level = &import.levels[0].level;
    assert_eq!((rows(level), words(level, 0)), (".HW ###".into(), ". . . / 0+2h 3v cave-r2u1:0".into()));
    assert_eq!(tileset(&import, "cave-r2u1").offset, Pair::new(2.0, -1.0));
    assert_eq!(import.game.materials["water"].shape, ledge_format::Shape::Empty);
}

#[test]
fn levels_that_touch_lead_to_one_another_where_both_are_open() {
    let placed = |name, x: i32| {
        let mut level = level(name, json!([]));
        (level["worldX"], level["worldY"]) = (json!(x), json!(0));
        level
    };
    let project = json!({"defs": {}, "levels": [placed("West", 0), placed("East", 24), placed("Far", 56)]}).to_string();
    let import = Folder::with("world.ldtk", project.replace("[0,2,3,", "[0,0,0,")).import("world.ldtk");
    assert_eq!(
        entities(&import),
        [
            r#"Entrance(at: (1, 0), name: "east left 0", facing: Left)"#,
            "Start(at: (1, 0))",
            r#"Exit(at: (2, 0), level: "east", entrance: "west right 0")"#,
        ]
    );
    assert_eq!(import.levels[2].level.entities.len(), 1);
}

#[test]
fn entities_keep_their_fields() {
    let import = project().import("world.ldtk");
    assert_eq!(
        entities(&import)[..2],
        [r#"Exit(at: (0, 0), level: "deep_cave")"#, r##"Lamp(at: (1.0, 0.0), aim: (2.5, 0.5), tint: "#ff0000")"##]
    );
    assert_eq!(import.game.entity_types["Lamp"].fields[1].choices, ["Calm".into()]);
    assert!(import.levels[0].level.to_text(&import.game).contains(r#"{"steps.0": 4, "steps.1": 5}"#));
}

#[test]
fn a_field_of_a_level_is_not_replaced_by_its_place() {
    let mut level = level("Hall", json!([]));
    level["fieldInstances"] = json!([{"__identifier": "world_depth", "__type": "String", "__value": "abyss"}]);
    let import = Folder::with("world.ldtk", json!({"defs": {}, "levels": [level]}).to_string()).import("world.ldtk");
    let properties = &import.levels[0].level.settings.properties;
    assert_eq!(
        [&properties["world_depth"], &properties["world_depth-2"]],
        [&Value::Text("abyss".into()), &Value::Whole(0)]
    );
}

#[test]
fn a_small_file_of_many_huge_levels_is_refused() {
    let levels = vec![json!({"pxWid": 4096, "pxHei": 4096}); 1000];
    let project = json!({"defaultGridSize": 1, "defs": {}, "levels": levels});
    let refusal = Folder::with("world.ldtk", project.to_string()).refusal("world.ldtk");
    assert!(refusal.contains("cells in all levels"), "{refusal}");
}
