//! Edits apply, undo, travel and compare.

use ledge_format::{
    Cell, Edit, Glyph, Level, Size,
    edit::{EditError, Lines, Splice, Surface},
    entity::Spring,
    limits::Exceeded,
};
use proptest::{collection::vec, prelude::*};

use crate::{generate, parse, write};

fn paint(x: i32, y: i32) -> Edit {
    Edit::Terrain([(Cell::new(x, y), Glyph::SOLID)].into_iter().collect())
}

#[test]
fn an_edit_leaves_snapshots_and_other_chunks_alone() {
    let mut level = Level::new(Size::new(100, 100));
    let snapshot = level.clone();
    level.apply(&paint(40, 40)).unwrap();
    assert_eq!(snapshot.terrain.get(Cell::new(40, 40)), Some(Glyph::AIR));
    let changed =
        level.terrain.chunks().zip(snapshot.terrain.chunks()).filter(|((_, new), (_, old))| !new.is_same(old));
    assert_eq!(changed.count(), 1);
    assert_eq!(Edit::between(&snapshot, &level), paint(40, 40));
}

#[test]
fn an_edit_that_changes_nothing_has_nothing_to_undo() {
    let mut level = Level::new(Size::new(4, 4));
    assert!(!level.apply(&paint(1, 1)).unwrap().is_empty());
    assert!(level.apply(&paint(1, 1)).unwrap().is_empty());
    assert!(level.apply(&paint(9, 9)).unwrap().is_empty());
}

#[test]
fn a_splice_replaces_lines_and_shifts_the_rest() {
    let mut level = parse(r####"Level(version: 1, terrain: ["#=^", "H%C"])"####);
    let splice = |lines, at, remove, insert| Edit::Splice {
        surface: Surface::Terrain,
        splice: Splice { lines, at, remove, insert },
    };
    level.apply(&Edit::Batch(vec![splice(Lines::Columns, 1, 1, 2), splice(Lines::Rows, 1, 0, 1)])).unwrap();
    assert_eq!(level, parse(r####"Level(version: 1, terrain: ["#..^", "....", "H..C"])"####));
    assert_eq!(level.apply(&splice(Lines::Rows, 0, 3, 0)), Err(EditError::NoCells));
    assert_eq!(level.apply(&splice(Lines::Columns, 0, 0, 16_381)), Err(Exceeded::Side.into()));
}

#[test]
fn a_batch_that_could_not_be_read_back_changes_nothing() {
    let mut level = Level::new(Size::new(4, 4));
    let weak = Edit::place("s".into(), Spring { height: 2, ..Spring::default() }.into());
    assert!(matches!(level.apply(&Edit::Batch(vec![paint(0, 0), weak])), Err(EditError::Value(_))));
    assert_eq!(level, Level::new(Size::new(4, 4)));
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn undoing_gives_the_first_bytes_and_redoing_the_last(mut level in generate::level(), edits in vec(generate::edit(), 1..12)) {
        let first = write(&level);
        let undo: Vec<_> = edits.iter().filter_map(|edit| level.apply(edit).ok()).collect();
        let last = write(&level);
        let redo: Vec<_> = undo.iter().rev().map(|edit| level.apply(edit).unwrap()).collect();
        prop_assert_eq!(write(&level), first);
        redo.iter().rev().for_each(|edit| drop(level.apply(edit).unwrap()));
        prop_assert_eq!(write(&level), last);
    }

    #[test]
    fn the_edit_between_two_levels_turns_one_into_the_other(
        old in generate::level(), unrelated in generate::level(), edits in vec(generate::edit(), 1..6),
    ) {
        let mut related = old.clone();
        edits.iter().for_each(|edit| drop(related.apply(edit)));
        for new in [unrelated, parse(&write(&related)), related] {
            let sent = postcard::to_stdvec(&Edit::between(&old, &new)).unwrap();
            let mut copy = parse(&write(&old));
            copy.apply(&postcard::from_bytes(&sent).unwrap()).unwrap();
            prop_assert_eq!(write(&copy), write(&new));
        }
        prop_assert!(Edit::between(&old, &parse(&write(&old))).is_empty());
    }
}
