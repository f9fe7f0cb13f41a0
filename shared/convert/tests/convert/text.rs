//! Tables of numbers, drawings and the sectioned format.

use ledge_format::{Game, schema::Value};

use crate::{Folder, assert_noted, entities, rows, sheet, words};

#[test]
fn a_table_reads_the_same_however_a_spreadsheet_saved_it() {
    let utf16: Vec<u8> = "\u{feff}\t\t\r\n\t\t2\r\n1\t1\t1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "0,0,0\n0,0,2\n1,1,1",
        "\u{feff};;\r\n;;2\r\n1;1;1\r\n",
        "\"\",\"0\",\"0\"\n\"0\", \"0\" ,\"2\"\n\"1\",\"1\",\"1\"\n\n",
        "sep=;\n0,0;0,0;0,0\n0,0;0,0;2,0\n1,0;1,0;1,0",
        "-1,-1,-1\r-1,-1,1\r0,0,0",
        "0,0,0,\n0,0,2,\n1,1,1",
        "\n0,0,2.0\n1,1,1",
    ];
    for bytes in texts.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        let level = Folder::with("map.csv", bytes).import("map.csv").levels.remove(0).level;
        let found = (rows(&level), words(&level, 0), level.settings.hide_terrain);
        assert_eq!(
            found,
            ("... ..# ###".into(), ". . . / . . 1 / 0 0 0".into(), false),
            "{:?}",
            String::from_utf8_lossy(bytes)
        );
    }
    assert_eq!(
        Folder::with("map.csv", "1,2\n3,wall").refusal("map.csv"),
        "map.csv:2:3: \"wall\" is not a tile's number"
    );
}

#[test]
fn a_drawing_keeps_its_glyphs_and_the_default_rules() {
    let import = Folder::with("map.txt", "  H\r\n<  ^/#\r\n######\r\n").import("map.txt");
    assert_eq!(rows(&import.levels[0].level), "..H... <..^/# ######");
    assert_eq!(entities(&import), ["Start(at: (1, 1))"]);
    assert_eq!(import.game.fingerprint(), Game::default().fingerprint());
    assert!(Folder::with("map.txt", "..\n.?").refusal("map.txt").starts_with("map.txt:2:2: unknown glyph '?'"));
}

#[test]
fn sections_number_their_textures_in_the_order_in_which_they_appear() {
    let text = "[NonPassable]\nrock\n\n[Passable]\nsky\nladder\n[LevelMap]\n1 1 2 \n0  0 0\n[Enemy]\ncat 3 4\ndog 5 6\n[Character]\n1 2\n";
    let import = Folder::with("one.map", text).and("rock.png", sheet()).import("one.map");
    let level = &import.levels[0].level;
    assert_eq!((rows(level), words(level, 0)), ("..H ###".into(), "1 1 2 / 0 0 0".into()));
    assert_eq!(level.settings.properties["Enemy"], Value::Text("cat 3 4\ndog 5 6".into()));
    assert_eq!(level.settings.properties["Character"], Value::Text("1 2".into()));
    assert_noted(&import, "sky.png has a stand-in");
    let refusal = Folder::with("one.map", text.replace("0  0 0", "0 7 0")).refusal("one.map");
    assert_eq!(refusal, "one.map:9:3: there is no texture 7: the file lists 3 textures, numbered from 0");
}

#[test]
fn a_column_that_ends_in_an_unusual_space_keeps_its_width() {
    let import = Folder::with("map.csv", "\"\"\n\u{a0}").import("map.csv");
    assert_eq!(import.levels[0].level.size().width, 1);
}
