//! Comments stay with what they were written beside.

use ledge_format::{Cell, Edit, Glyph, entity::Crystal};
use proptest::prelude::*;

use crate::{generate, parse, with_entities, write};

const COMMENTED: &str = r#####"// The first room.
/* Two
   lines. */
Level( // opening
    version: 1,
    // About the name.
    name: "http://not.a/comment /* nor this */",
    draft: false, // for now
    terrain: [ // top
        "....", // sky
        // The floor:
        "####",
        // room to grow
    ],
    layers: [
        // Far away.
        Layer(
            name: "Hills",
            rows: [
                "a:1", // one tile
            ],
        ), // hills
    ],
    entities: {
        // Room one
        "a": Crystal(at: (0, 0)), // easy
        "m": Mover(
            at: (0, 0),
            path: [
                (1, 0), // the dock
            ],
            // As fast as is fair.
            speed: 3.0,
        ),
        "z": Exit(at: (3, 0)), /* a */ // b
    },
    // The end is near.
) // the end
// Past the end.
"#####;

#[test]
fn every_comment_keeps_its_place() {
    assert_eq!(write(&parse(COMMENTED)), COMMENTED);
}

#[test]
fn comments_follow_their_entities_when_those_are_sorted() {
    let text = write(&parse(&with_entities(
        "// last\n\"z\": Exit(at: (0, 0)), // exit\n// first\n\"a\": Start(at: (1, 0)) // start",
    )));
    let expected = "// first\n        \"a\": Start(at: (1, 0)), // start\n        // last\n        \"z\": Exit(at: (0, 0)), // exit\n";
    assert!(text.contains(expected), "{text}");
}

#[test]
fn comments_outlast_edits() {
    let mut level = parse(COMMENTED);
    level.apply(&Edit::Terrain([(Cell::new(1, 0), Glyph::LADDER)].into_iter().collect())).unwrap();
    level.apply(&Edit::place("a".into(), Crystal { at: Cell::new(2, 0), ..Crystal::default() }.into())).unwrap();
    assert_eq!(
        write(&level),
        COMMENTED.replace("\"....\"", "\".H..\"").replace("Crystal(at: (0, 0))", "Crystal(at: (2, 0))")
    );
}

#[test]
fn the_comments_of_what_is_deleted_stay_where_it_stood() {
    let mut level = parse(COMMENTED);
    let undo = level.apply(&Edit::remove("a".into())).unwrap();
    assert_eq!(write(&level), COMMENTED.replace("\"a\": Crystal(at: (0, 0)), ", ""));
    level.apply(&undo).unwrap();
    assert_eq!(write(&level), COMMENTED);

    level.apply(&Edit::Batch(vec![Edit::remove("m".into()), Edit::removing_layer(&level, 0)])).unwrap();
    let text = write(&level);
    assert!(text.contains("layers: [\n        // Far away.\n        // one tile\n        // hills\n    ],"), "{text}");
    assert!(text.contains("// easy\n        // the dock\n        // As fast as is fair.\n        \"z\""), "{text}");
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn a_comment_between_any_two_tokens_is_kept_once(gaps in prop::collection::vec((any::<prop::sample::Index>(), 0..4), 1..8)) {
        let tokens = r#"Level ( version : 1 , id : Some ( "x" ) , draft : false , properties : { } , terrain : [ "." , "." ] ,
            layers : [ Layer ( name : "l" , cell : ( 1 , 1 ) , rows : [ "." ] ) ] , entities : {
            "m" : Mover ( at : ( 0 , 0 ) , path : [ ( 1 , 1 ) , ] , properties : { "p" : 1 } ) ,
            "a" : Monster ( kind : "k" , at : ( 0 , 0 ) , facing : Left , range : None ) , "u" : Odd ( x : [ 1 ] ) } ) "#;
        let mut tokens: Vec<_> = tokens.split(' ').map(String::from).collect();
        for (number, (gap, style)) in gaps.iter().enumerate() {
            let comment = [format!("/* <{number}> */"), format!("// <{number}>\n"), format!("\n// <{number}>\n"), format!("/* <{number}>\n */\n")];
            tokens.insert(gap.index(tokens.len() + 1), comment[*style as usize].clone());
        }
        let saved = write(&parse(&tokens.join(" ")));
        for number in 0..gaps.len() {
            prop_assert_eq!(saved.matches(&format!("<{number}>")).count(), 1, "{}", saved);
        }
        prop_assert_eq!(write(&parse(&saved)), saved);
    }
}
