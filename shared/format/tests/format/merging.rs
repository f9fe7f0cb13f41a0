//! Diffs in words, and three-way merges.

use std::sync::Arc;

use ledge_format::{
    Cell, Edit, Game, Glyph, Level,
    compare::{Merged, Side, diff, merge, merge_game_text},
    text::Step,
};
use proptest::{collection::vec, prelude::*};

use crate::{generate, parse, write};

const BASE: &str = r#######"Level(
    version: 1,
    terrain: [
        "..............#.....",
        "....===.......#.....",
        "..............#.....",
        "##^^################",
    ],
    layers: [
        Layer(
            name: "Back",
            tileset: "a",
            rows: [
                "1 . . 2",
            ],
        ),
    ],
    entities: {
        "e": Exit(at: (16, 2)),
        "s": Spring(at: (12, 2)),
        "t": Start(at: (0, 2)),
    },
)
"#######;

type Replacements<'a> = &'a [(&'a str, &'a str)];

fn edited(replacements: Replacements<'_>) -> String {
    replacements.iter().fold(BASE.into(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replacen(from, to, 1)
    })
}

fn merged(base: &Level, ours: &Level, theirs: &Level, side: Side) -> Merged<Level> {
    merge(base, ours, theirs, &Game::default(), |_| side)
}

#[track_caller]
fn both_arrive(ours: Replacements<'_>, theirs: Replacements<'_>, result: &str) {
    for (ours, theirs) in [(ours, theirs), (theirs, ours)] {
        let merged = merged(&parse(BASE), &parse(&edited(ours)), &parse(&edited(theirs)), Side::Ours);
        assert_eq!((write(&merged.value).as_str(), merged.conflicts), (result, Vec::new()));
    }
}

/// The two clash in one conflict, whose choice alone decides the result.
#[track_caller]
fn clash(ours: &str, theirs: &str, words: &str) {
    for (side, winner) in [(Side::Ours, ours), (Side::Theirs, theirs)] {
        let merged = merged(&parse(BASE), &parse(ours), &parse(theirs), side);
        assert!(
            merged.conflicts.len() == 1 && merged.conflicts[0].to_string().contains(words),
            "{:?}",
            merged.conflicts
        );
        assert_eq!(merged.value, parse(winner));
    }
}

#[test]
fn two_people_can_edit_one_row_one_layer_and_one_entity() {
    let ours = [("##^^#", "#.^^#"), ("1 . . 2", "1 5 . 2"), ("(12, 2))", "(11, 2))"), ("\"Back\"", "\"Hills\"")];
    let theirs = [("####\",", "###C\","), (". 2", "6 2"), ("2)),\n        \"t\"", "2), height: 9),\n        \"t\"")];
    both_arrive(&ours, &theirs, &edited(&[&ours[..], &theirs].concat()));
}

#[test]
fn comments_from_both_sides_stay() {
    let ours =
        [("        \"e\"", "        // ours\n        \"e\""), ("===.......#.....\",", "===.......#.....\", // bridge")];
    let theirs = [("        \"e\"", "        // theirs\n        \"e\""), ("(0, 2)),", "(0, 2)), // here")];
    let text = write(&merged(&parse(BASE), &parse(&edited(&ours)), &parse(&edited(&theirs)), Side::Ours).value);
    assert_eq!(text, edited(&[&ours[..], &theirs].concat()));
}

#[test]
fn layers_are_followed_through_additions_and_reordering() {
    let layer = |name: &str| {
        format!(
            "        Layer(\n            name: \"{name}\",\n            rows: [\n                \".\",\n            ],\n        ),\n"
        )
    };
    let (behind, in_front) = (format!("layers: [\n{}", layer("Sky")), format!("{}    ],\n    entities", layer("Fog")));
    let ours = [("layers: [\n", behind.as_str())];
    let theirs = [("    ],\n    entities", in_front.as_str()), ("1 . .", "1 3 .")];
    both_arrive(&ours, &theirs, &edited(&[&ours[..], &theirs].concat()));
}

#[test]
fn true_conflicts_are_named_with_their_place() {
    clash(
        &edited(&[("##^^", "##..")]),
        &edited(&[("##^^", "##==")]),
        "terrain from (2, 3) to (3, 3): ours has 2 cells of air",
    );
    clash(
        &edited(&[("(12, 2)", "(1, 2)")]),
        &edited(&[("(12, 2)", "(2, 2)")]),
        "Spring \"s\" at (1, 2), its at: ours is (1, 2), theirs is (2, 2)",
    );
    clash(&edited(&[("\"s\": Spring(at: (12, 2)),", "")]), &edited(&[("(12, 2)", "(2, 2)")]), "ours is deleted");
    clash(&edited(&[("1 . .", "3 . .")]), &edited(&[("1 . .", "4 . .")]), "the layer \"Back\" at (0, 0)");
}

/// The base with each row rewritten, and each entity moved along.
fn reshaped(row: impl Fn(&str) -> String, dx: i32) -> String {
    let is_row = |line: &str| line.len() == 31 && line.ends_with("\",");
    let lines = BASE.lines().map(|line| if is_row(line) { format!("\"{}\",", row(&line[9..29])) } else { line.into() });
    let mut level = parse(&lines.collect::<Vec<_>>().join("\n"));
    level.entities = level.entities.iter().map(|(id, entity)| (id.clone(), entity.translated(dx, 0))).collect();
    write(&level)
}

#[test]
fn inserted_columns_never_shift_the_other_sides_work_silently() {
    let wider = reshaped(|row| format!("..{row}"), 2);
    let slid_within_its_size = reshaped(|row| format!("..{}", &row[..18]), 2);
    let narrower = reshaped(|row| row[1..].into(), -1);
    let crystal = edited(&[("\"e\":", "\"c\": Crystal(at: (5, 0)), \"e\":")]);
    for reshaped in [wider, slid_within_its_size, narrower] {
        clash(&reshaped, &edited(&[("....===.", "....====")]), "the level's shape");
        clash(&crystal, &reshaped, "the level's shape");
        // A change that has no place cannot be in the wrong one.
        let taller_spring = parse(&edited(&[("(12, 2)", "(12, 2), height: 9")]));
        let merged = merged(&parse(BASE), &parse(&reshaped), &taller_spring, Side::Ours);
        assert!(
            merged.conflicts.is_empty()
                && merged.value.terrain == parse(&reshaped).terrain
                && write(&merged.value).contains("height: 9")
        );
    }
}

#[test]
fn growing_to_the_right_merges_with_painting() {
    let merged = merged(
        &parse(BASE),
        &parse(&edited(&[("##^^", "##..")])),
        &parse(&reshaped(|row| format!("{row}H"), 0)),
        Side::Ours,
    );
    assert_eq!(
        (write(&merged.value), merged.conflicts),
        (reshaped(|row| format!("{row}H"), 0).replace("^^", ".."), Vec::new())
    );
}

#[test]
fn games_merge_by_field_with_their_comments() {
    let game = |fields: &str| format!("Game(version: 1, player: ({fields}\n))");
    let merged =
        merge_game_text([&game(""), &game("run_speed: 8, // calm"), &game("jump_height: 4, // high")], |_| Side::Ours)
            .unwrap();
    assert!(
        merged.conflicts.is_empty()
            && merged.value.contains("run_speed: 8.0, // calm\n        jump_height: 4.0, // high"),
        "{merged:?}"
    );
}

#[test]
fn a_diff_tells_what_changed_in_words() {
    let new = edited(&[
        ("1,", "1, name: \"A\","),
        ("##^^", "#=.."),
        ("1 . .", "1 . 7"),
        ("(12, 2)", "(11, 2), height: 9"),
        ("\"e\": Exit", "\"k\": Key"),
    ]);
    let words: Vec<_> =
        diff(&parse(BASE), &parse(&new), &Game::default()).into_iter().map(|change| change.words).collect();
    let expected = [
        "changed name from \"\" to \"A\"",
        "turned 1 cell of solid into one-way platform and erased 2 cells of spikes from (1, 3) to (3, 3)",
        "changed 1 tile of the layer \"Back\" at (2, 0)",
        "removed Exit \"e\" at (16, 2)",
        "added Key \"k\" at (16, 2)",
        "changed Spring \"s\": at from (12, 2) to (11, 2), height from 7 to 9",
    ];
    assert_eq!(words, expected);
}

fn after<'a>(level: &Level, edits: impl IntoIterator<Item = &'a Edit>) -> Level {
    let mut level = level.clone();
    edits.into_iter().for_each(|edit| drop(level.apply(edit)));
    level
}

/// The part of an edit that falls to one of two people, who share out the cells like a chessboard
/// and the entities by the length of their ids.
fn share(edit: &Edit, person: i32) -> Option<Edit> {
    fn cells<T: Clone + PartialEq>(patch: &ledge_format::edit::Patch<T>, person: i32) -> ledge_format::edit::Patch<T> {
        let all = patch.runs().iter().flat_map(|run| run.cells().map(|cell| (cell, run.value.clone())));
        all.filter(|(cell, _)| (cell.x + cell.y).rem_euclid(2) == person).collect()
    }
    match edit {
        Edit::Terrain(patch) => Some(Edit::Terrain(cells(patch, person))),
        Edit::Tiles { layer, patch } => Some(Edit::Tiles { layer: *layer, patch: cells(patch, person) }),
        Edit::Entity { id, .. } => (id.as_str().len() as i32 % 2 == person).then(|| edit.clone()),
        Edit::Settings(_) => (person == 0).then(|| edit.clone()),
        _ => None,
    }
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn an_unchanged_side_gives_the_other(base in generate::level(), edits in vec(generate::edit(), 1..10)) {
        let changed = after(&base, &edits);
        // A side that changed only a comment makes the merge do all its work.
        let remark = |level: &Level| {
            let mut level = level.clone();
            Arc::make_mut(&mut level.comments).items.entry(Step::named("version")).or_default().beside.push("// hm".into());
            level
        };
        for (ours, theirs, expected) in [(&base, &changed, changed.clone()), (&changed, &remark(&base), remark(&changed)), (&remark(&base), &changed, remark(&changed))] {
            prop_assert_eq!(merged(&base, ours, theirs, Side::Ours), Merged { value: expected, conflicts: Vec::new() });
        }
        prop_assert_eq!(diff(&base, &changed, &Game::default()).is_empty(), base == changed);
    }

    #[test]
    fn edits_that_do_not_overlap_all_arrive_in_either_order(base in generate::level(), edits in vec(generate::edit(), 1..20)) {
        let [first, second] = [0, 1].map(|person| edits.iter().filter_map(|edit| share(edit, person)).collect::<Vec<_>>());
        let expected = Merged { value: after(&base, first.iter().chain(&second)), conflicts: Vec::new() };
        let (first, second) = (after(&base, &first), after(&base, &second));
        prop_assert_eq!(&merged(&base, &first, &second, Side::Ours), &expected);
        prop_assert_eq!(&merged(&base, &second, &first, Side::Ours), &expected);
    }

    #[test]
    fn any_merge_opens_and_takes_no_cell_from_nowhere(base in generate::level(), ours in vec(generate::edit(), 1..8), theirs in vec(generate::edit(), 1..8)) {
        let (ours, theirs) = (after(&base, &ours), after(&base, &theirs));
        let [for_us, for_them] = [Side::Ours, Side::Theirs].map(|side| merged(&base, &ours, &theirs, side));
        prop_assert_eq!(&for_us.conflicts.len(), &for_them.conflicts.len());
        prop_assert_eq!(&parse(&write(&for_us.value)), &for_us.value);
        let glyph = |level: &Level, cell: Cell| level.terrain.get(cell).unwrap_or(Glyph::AIR);
        let mut cells = for_them.value.terrain.area().cells();
        prop_assert!(cells.all(|cell| [glyph(&ours, cell), glyph(&theirs, cell)].contains(&glyph(&for_them.value, cell))));
    }
}
