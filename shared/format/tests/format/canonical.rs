//! One level, one text, however it was typed or saved.

use ledge_format::{Cell, Glyph, Size, text::decode};
use proptest::prelude::*;

use crate::{generate, parse, with_entities, write};

const CANONICAL: &str = r###"Level(
    version: 1,
    name: "Höhle \"1\"",
    terrain: [
        "..=H.",
        "%C...",
        "##^##",
    ],
    layers: [
        Layer(
            name: "Moss",
            tileset: "cave",
            front: true,
            cell: (0.5, 0.5),
            rows: [
                ". 12 7hv",
                "3+vines:4d . .",
            ],
        ),
    ],
    entities: {
        "c1": Crystal(at: (2, 1), properties: {"rare": true, "worth": 5}),
        "ferry": Mover(at: (0, 0), path: [(4, 0), (4, 1)], speed: 2.5),
        "m1": Monster(kind: "mouster", at: (3, 1), behaviour: Wander, range: (2, 4)),
        "s1": Spring(at: (4, 1), height: 8),
        "start": Start(at: (0, 1)),
        "t": Teleporter(at:(1,1), to: Cave(3), /* ours */ ),
    },
)
"###;

#[test]
fn canonical_text_is_written_back_unchanged() {
    assert_eq!(write(&parse(CANONICAL)), CANONICAL);
}

#[test]
fn order_spacing_and_defaults_make_no_difference() {
    let typed = r###"#![enable(implicit_some)]
        (entities: { "t": Teleporter(at:(1,1), to: Cave(3), /* ours */ ),
          "start": Start(at: (0.0, 1)), "s1": Spring(height: 8, at: (4,1)),
          "m1": Monster(at: (3, 1), facing: Left, range: Some((2, 4)), kind: "mouster", behaviour: Wander),
          "ferry": Mover(at: (0, 0), size: (3, 1), speed: 2.5, path: [(4, 0), (4, 1),], pause: 0),
          "c1": Crystal(properties: {"worth": 5, "rare": true}, at: (2, 1)) },
        layers: [(rows: ["  . cave:12   7vh", "3+vines:4d"], name: "Moss", front: true, cell: (.5, .5), tileset: "cave")],
        terrain: ["  =H", "%C", r"##^##"], draft: false, name: "H\u{f6}hle \"1\"", version: 1)"###;
    assert_eq!(write(&parse(typed)), CANONICAL);
}

#[test]
fn files_as_other_programs_save_them_read_alike() {
    let utf16 =
        |order: fn(u16) -> [u8; 2]| format!("\u{feff}{CANONICAL}").encode_utf16().flat_map(order).collect::<Vec<_>>();
    let variants = [
        format!("\u{feff}{CANONICAL}").into_bytes(),
        CANONICAL.replace('\n', "\r\n").into_bytes(),
        CANONICAL.replace('\n', "\r").into_bytes(),
        CANONICAL.replace("    ", "\t").into_bytes(),
        CANONICAL.trim_end().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in variants {
        assert_eq!(write(&parse(&decode(&bytes).unwrap())), CANONICAL);
    }
}

#[test]
fn short_rows_are_padded_with_air() {
    let level = parse(r####"Level(version: 1, terrain: ["", "#", "# #"])"####);
    assert_eq!(level.size(), Size::new(3, 3));
    assert_eq!([0, 1, 2].map(|x| level.terrain.get(Cell::new(x, 1))), [Glyph::SOLID, Glyph::AIR, Glyph::AIR].map(Some));
    assert_eq!(level.terrain.get(Cell::new(1, 2)), Some(Glyph::AIR));
}

#[test]
fn unknown_entities_of_any_form_keep_their_text() {
    for entity in
        ["Marker", "Gate((3, 4), \"a)\")", "Empty()", "r#Odd.name(x: ')')", "Npc(\n  says: r#\"\"hi\" // x\"#, // y\n)"]
    {
        let text = write(&parse(&with_entities(&format!("\"x\": {entity}"))));
        assert!(text.contains(&format!("\"x\": {entity},\n")), "{text}");
        assert_eq!(write(&parse(&text)), text);
    }
}

#[test]
fn an_unknown_entity_moves_without_any_other_change() {
    let level = parse(&with_entities("\"x\": Npc(mood: Calm(2), at: ( 3,1.5 ))"));
    assert_eq!(level.entities["x"].translated(2, 0).kept_text(), Some("Npc(mood: Calm(2), at: ( 5,1.5 ))"));
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn any_level_survives_the_trip_through_text(level in generate::level()) {
        let text = write(&level);
        let read = parse(&text);
        prop_assert_eq!(&read, &level);
        prop_assert_eq!(write(&read), text);
    }

    #[test]
    fn damaged_text_never_panics_and_what_is_accepted_can_be_saved(
        damage in prop::collection::vec((0..CANONICAL.len(), 0..4_usize, "[(){}\\[\\]\",:/*\\\\'r#é0-9a \n]{0,2}"), 1..3),
    ) {
        let mut text = CANONICAL.to_owned();
        for (at, length, inserted) in damage {
            text.replace_range(text.floor_char_boundary(at)..text.floor_char_boundary(at + length), &inserted);
        }
        if let Ok(level) = ledge_format::Level::parse(&text, &Default::default()) {
            let saved = write(&level);
            prop_assert_eq!(write(&parse(&saved)), saved);
        }
    }
}
