//! What cannot be read is refused with its place and cause.

use ledge_format::{Game, Level, limits, text::decode};

use crate::with_entities;

#[track_caller]
fn refused(text: &str, place: &str, words: &str) {
    let error = Level::parse(text, &Game::default()).expect_err("it should be refused");
    assert!(error.place.to_string() == place && error.cause.contains(words), "{error}");
}

#[test]
fn unknown_names_come_with_the_nearest_valid_one() {
    refused(
        &with_entities(r#""s": Spring(at: (0, 0), hieght: 4)"#),
        "5:25",
        "unknown field `hieght` in `Spring`; did you mean `height`?",
    );
    refused(
        &with_entities(r#""m": Monster(kind: "x", at: (0, 0), behavior: Guard)"#),
        "5:37",
        "did you mean `behaviour`?",
    );
    refused(&with_entities(r#""m": Monster(kind: "x", at: (0, 0), facing: left)"#), "5:45", "did you mean `Left`?");
    refused("Level(version: 1,\n  terain: [])", "2:3", "did you mean `terrain`?");
}

#[test]
fn an_unknown_glyph_is_placed_to_the_character() {
    refused(
        "Level(version: 1, name: \"é\", terrain: [\"..\",\n  \"..c\"])",
        "2:6",
        "unknown glyph 'c'; did you mean `C`?",
    );
    refused("Level(version: 1, name: \"é\", terrain: [\".█\"])", "1:42", "unknown glyph '█'");
}

#[test]
fn nothing_is_stated_twice() {
    refused(&with_entities("\"a\": Exit(at: (0, 0)),\n  \"a\": Exit(at: (1, 0))"), "6:3", "repeated id \"a\"");
    refused(&with_entities(r#""a": Exit(at: (0, 0), at: (1, 0))"#), "5:23", "repeated field `at`");
    refused(&with_entities(r#""a": Exit(at: (0, 0), properties: {"p": 1, "p": 2})"#), "5:45", "repeated name \"p\"");
}

#[test]
fn a_newer_version_explains_every_other_fault() {
    refused("Level(weather: Rain,\nversion: 2, terrain: [\"?\"])", "2:10", "version 2 is newer");
    refused("Level(terrain: [\".\"])", "1:21", "needs the field `version`");
}

#[test]
fn values_are_held_to_their_kind_and_range() {
    refused(&with_entities(r#""s": Spring(at: (0, 0), height: 2)"#), "5:33", "from 3 to 128 tiles");
    refused(&with_entities(r#""s": Mover(at: (0, 0), speed: NaN)"#), "5:31", "out of range");
    refused(&with_entities(r#""s": Exit(at: (99999999999, 0))"#), "5:31", "out of range");
    refused(&with_entities(r#""s": Exit(at: (0.5, 0))"#), "5:23", "0.5 is not a whole number");
    refused(&with_entities(r#""s": Exit(at: 3)"#), "5:15", "`at` takes a cell `(x, y)`");
    refused(&with_entities(r#""s": Sign(at: (0, 0))"#), "5:21", "`Sign` needs the field `text`");
}

#[test]
fn broken_syntax_is_put_in_plain_words() {
    refused("", "1:1", "the file is empty");
    refused("Level(version: 1, terrain: [\".\"\n \".\"])", "2:2", "expected comma");
    refused("Level(version: 1, terrain: [\".\",", "1:33", "the file ends too early");
    refused("Level(version: 1,\n<<<<<<< HEAD\n", "2:1", "merge conflict");
    refused("Level(version: 1, name: “A”)", "1:25", "curly");
    refused("Level(\u{a0}version: 1)", "1:7", "no-break");
    refused("Game(version: 1)", "1:1", "`Level`");
    assert_eq!(
        decode(b"Level(\n  name: \"H\xf6hle\"").unwrap_err().to_string(),
        "2:11: this is not UTF-8 text: save the file as UTF-8"
    );
}

#[test]
fn tiles_are_checked_word_by_word() {
    let layer =
        |row: &str| format!("Level(version: 1, terrain: [\".\"], layers: [Layer(name: \"a\", rows: [\n\"{row}\"])])");
    refused(&layer(". a:1 a:1x"), "2:8", "\"a:1x\" is not a tile");
    refused(&layer("7"), "2:2", "names no tileset");
    refused(&layer("../up:7"), "2:2", "is not a tile");
}

#[test]
fn each_limit_is_the_last_size_that_is_accepted() {
    let terrain = |width: usize, height: usize| {
        format!("Level(version: 1, terrain: [\"{}\",{}])", ".".repeat(width), "\"\",".repeat(height - 1))
    };
    let layers = |count: usize, width: usize, height: usize| {
        let layer = format!("(name: \"\", rows: [\"{}\",{}]),", ". ".repeat(width), "\"\",".repeat(height - 1));
        format!("Level(version: 1, terrain: [\".\"], layers: [{}])", layer.repeat(count))
    };
    let entities =
        |count: usize| with_entities(&(0..count).map(|id| format!("\"{id}\": Exit(at: (0, 0)),")).collect::<String>());
    let cases = [
        (terrain(16_384, 1), terrain(16_385, 1), "16384 tiles a side"),
        (terrain(1, 16_384), terrain(1, 16_385), "16384 tiles a side"),
        (terrain(16_384, 2048), terrain(16_384, 2049), "33554432 cells"),
        (layers(64, 1, 1), layers(65, 1, 1), "too many layers"),
        (layers(4, 16_384, 2048), layers(5, 16_384, 2048), "over all layers"),
        (entities(limits::ENTITIES), entities(limits::ENTITIES + 1), "too many entities"),
    ];
    for (within, beyond, words) in cases {
        assert_eq!(Level::parse(&within, &Game::default()).err(), None);
        assert!(Level::parse(&beyond, &Game::default()).unwrap_err().cause.contains(words), "{words}");
    }
}

#[test]
fn deep_nesting_is_refused_without_overflowing_the_stack() {
    let text = with_entities(&format!("\"x\": Odd(a: {}", "[".repeat(1_000_000)));
    assert!(Level::parse(&text, &Game::default()).unwrap_err().cause.contains("nested too deeply"));
}

#[test]
fn floods_of_comments_or_properties_are_refused() {
    let cause = |text: String| Level::parse(&text, &Game::default()).err().map(|error| error.cause).unwrap_or_default();
    assert_eq!(cause("//\n".repeat(limits::COMMENTS) + &with_entities("")), "");
    assert!(cause("//\n".repeat(limits::COMMENTS + 1) + &with_entities("")).contains("too many comments"));
    let properties: String = (0..=limits::LIST_ITEMS).map(|name| format!("\"{name}\": 1,")).collect();
    assert!(
        cause(with_entities(&format!("\"e\": Exit(at: (0, 0), properties: {{{properties}}})")))
            .contains("too many items")
    );
}

#[test]
fn large_layers_read_as_small_ones_do_and_the_first_fault_is_named() {
    // Words round the length at which they stop being handled as numbers, and some that differ in one byte.
    let words = [".", "a:1", "a:10", "a:12345", "a:123456", "a:1234567", "a:1+a:2", "a:1+a:3", "é:1h"];
    let mut random = fastrand::Rng::with_seed(3);
    let mut row = |_| Vec::from_iter((0..200).map(|_| words[random.usize(..words.len())]));
    let rows: Vec<_> = (0..100).map(&mut row).collect();
    let layer = |gap: &str, last: &str| {
        let rows: String = rows.iter().map(|row| format!("\"{}\",", row.join(gap))).collect();
        format!("(name: \"\", rows: [{rows}\n\"{last}\"]),")
    };
    let level = |layers: &[String]| format!("Level(version: 1, terrain: [\".\"], layers: [{}])", layers.concat());

    let read = crate::parse(&level(&[layer(" ", "."), layer("\t", "."), layer("  ", ".")]));
    for (layer, cell) in read.layers.iter().flat_map(|layer| layer.grid().area().cells().map(move |cell| (layer, cell)))
    {
        let word = rows.get(cell.y as usize).map_or(".", |row| row[cell.x as usize]);
        assert_eq!(layer.get(cell).unwrap().to_word(None), word);
    }
    assert_eq!(crate::write(&read).matches(&rows[7].join(" ")).count(), 3);
    refused(&level(&[layer(" ", "."), layer(" ", "a:1 x"), layer(" ", "y")]), "3:6", "\"x\" is not a tile");
}
