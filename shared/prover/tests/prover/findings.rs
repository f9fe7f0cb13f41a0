//! Traps and unreachable items are reported, and nothing that only looks like one.

use ledge_format::{Cell, Game, Level};

use crate::{drawn, findings, played};

/// A pit of six rows with `top` above it and `bottom` as its last row of air.
fn pit(top: &str, bottom: &str, more: &str) -> Level {
    let wall = "########...#########";
    drawn(&[top, wall, wall, wall, wall, wall, wall, bottom, "####################"], more)
}

const TOP: &str = "S..................E";
const BOTTOM: &str = "########...#########";

#[test]
fn a_deep_pit_is_a_trap_and_comes_with_a_way_in() {
    let level = pit(TOP, BOTTOM, "");
    let found = findings(&level);
    let [trap] = &found.traps[..] else { panic!("{:?}", found.traps) };
    assert!(trap.floor.contains(&trap.at) && trap.floor.len() == 3 && trap.at.y == 7, "{trap:?}");
    assert_eq!(played(&level, &Game::default(), &trap.way_in).player().unwrap().body.feet.cell_above(), trap.at);
    assert_eq!(found.problems(&level)[0].cell, Some(trap.at));
}

#[test]
fn a_pit_is_no_trap_with_a_way_out_or_a_way_to_die() {
    let lift = r#""lift": Mover(at: (8, 6), size: (1, 1), path: [(8, 1)], one_way: true)"#;
    let levels = [
        pit(TOP, "########.T.#########", ""),
        pit(TOP, "########..^#########", ""),
        pit(TOP, "########.m.#########", ""),
        pit(TOP, "########..E#########", ""),
        pit(TOP, BOTTOM, lift),
    ];
    for level in levels {
        assert_eq!(findings(&level).traps, [], "{}", level.to_text(&Game::default()));
    }
}

#[test]
fn a_monster_that_cannot_come_down_leaves_the_pit_a_trap() {
    assert_eq!(findings(&pit("S..............m...E", BOTTOM, "")).traps.len(), 1);
}

#[test]
fn a_pit_that_cannot_be_got_into_is_no_trap() {
    let rows = ["S........E", "##########", "###...####", "##########"];
    assert_eq!(findings(&drawn(&rows, "")).traps, []);
}

#[test]
fn a_drop_before_a_door_is_a_trap_only_if_the_key_can_be_missed() {
    let level = |top| {
        let wall = "######.#######";
        drawn(
            &["##############", top, wall, wall, wall, wall, "######...D....", "######.......E", "##############"],
            "",
        )
    };
    assert_eq!(findings(&level("k..S..........")).traps.len(), 1);
    assert_eq!(findings(&level("S..k..........")).traps, []);
}

#[test]
fn items_are_unreachable_when_sealed_or_too_high() {
    let rows = [
        "..k.........",
        "............",
        "....*.......",
        "............",
        ".......###..",
        ".......#*#..",
        "S...*..###.E",
        "############",
    ];
    let found = findings(&drawn(&[&["*..........."], &["............"; 3][..], &rows[..]].concat(), ""));
    assert_eq!(found.unreachable.iter().map(|id| id.as_str()).collect::<Vec<_>>(), ["0-0", "8-9"]);
    assert!(found.ground.contains(&Cell::new(8, 7)) && !found.ground.contains(&Cell::new(8, 9)));
}
