//! Levels that can be finished are proven, and the others get their reason.

use fastrand::Rng;
use ledge_format::{Buttons, Game, Level, Replay};
use ledge_prover::Verdict;

use crate::{
    drawn,
    levels::{COURSES, Course, Measure, STYLES, TUNINGS, game_with, own_game},
    played, proof, prover, stop_after, verdict,
};

fn words(level: &Level) -> String {
    verdict(level, &Game::default()).to_string()
}

#[test]
fn every_style_is_proven_under_every_tuning() {
    for (_, player) in TUNINGS {
        let game = game_with(player);
        for (_, generator) in STYLES {
            proof(&generator(&mut Rng::with_seed(7), Measure::of(&game)).level(&game), &game);
        }
    }
}

#[test]
fn every_course_is_proven_unhurt() {
    for (style, player, screens) in COURSES {
        let game = own_game(player);
        for seed in 0..3 {
            assert_eq!(proof(&Course::of(screens, &mut Rng::with_seed(seed)).level(&game), &game).hits, 0, "{style}");
        }
    }
}

#[test]
fn the_same_level_gives_the_same_proof_on_any_thread() {
    let game = Game::default();
    let level = STYLES[0].1(&mut Rng::with_seed(3), Measure::of(&game)).level(&game);
    let elsewhere = std::thread::scope(|scope| scope.spawn(|| proof(&level, &game)).join().unwrap());
    assert_eq!(proof(&level, &game), elsewhere);
}

#[test]
fn an_unhurt_detour_is_preferred_to_a_short_way_over_spikes() {
    let rows = [
        "................................",
        "H############################.##",
        "H...............................",
        "H.S^^^^^^^^^^^^^^..E............",
        "################################",
    ];
    assert_eq!(proof(&drawn(&rows, ""), &Game::default()).hits, 0);
}

#[test]
fn a_level_that_is_won_only_over_spikes_says_so_and_a_game_can_refuse_it() {
    let level = drawn(&["....................", "S.^^^^^^^^^^^^^^^..E", "####################"], "");
    let found = verdict(&level, &Game::default());
    assert!(found.to_string().starts_with("proven with damage (1 hit)"), "{found}");
    assert!(found.satisfies(&Game::default()));
    let strict = Game { require_unhurt: true, ..Game::default() };
    assert!(!found.satisfies(&strict));
    assert_eq!(strict.fingerprint(), Game::default().fingerprint());
}

#[test]
fn a_monster_that_fills_a_corridor_is_got_past_unhurt() {
    let level = drawn(&["########################", "S..........m...........E", "########################"], "");
    assert_eq!(proof(&level, &Game::default()).hits, 0);
}

#[test]
fn it_jumps_out_and_back_onto_a_slab_overhead() {
    let level = drawn(&["....E....", "....#....", ".........", "....S....", "....#...."], "");
    proof(&level, &Game::default());
}

#[test]
fn it_takes_a_key_in_the_middle_of_a_jump() {
    let rows = ["..........####", ".....k....#...", "..........D...", "S............E", "###......#####"];
    proof(&drawn(&rows, ""), &Game::default());
}

#[test]
fn a_tall_player_crawls() {
    let level = drawn(&["############", "...######...", "S..........E", "############"], "");
    proof(&level, &game_with("body: (0.8, 1.8)"));
}

#[test]
fn the_reason_and_the_nearest_place_are_named() {
    assert_eq!(
        words(&drawn(&["S...................E", "####............#####"], "")),
        "impossible: the gap of 12 before (16, 0) is too wide; the nearest reachable place is (3, 0)"
    );
    assert_eq!(
        words(&drawn(&["......E", "....###", "....###", "....###", "....###", "S...###", "#######"], "")),
        "impossible: the ledge at (4, 0) is too high, 5 up; the nearest reachable place is (3, 5)"
    );
    assert_eq!(
        words(&drawn(&["########", "...D....", "S....k.E", "########"], "")),
        "impossible: the gold door at (3, 1) is locked, and its key at (5, 2) is out of reach; \
         the nearest reachable place is (2, 2)"
    );
    assert_eq!(
        words(&drawn(&["....###", "S...#E#", "#######"], "")),
        "impossible: the exit at (5, 1) is walled off; the nearest reachable place is (3, 1)"
    );
    assert_eq!(words(&drawn(&["S...", "####"], "")), "impossible: the level has no exit");
}

#[test]
fn a_search_that_is_stopped_says_unknown_and_how_far_it_came() {
    // No jump clears this, but the estimate cannot tell with a monster about.
    let (level, game) = (drawn(&["...m..S...................E", "############.........######"], ""), Game::default());
    let Verdict::Unknown(search) = prover(&level, &game).verdict(None, &stop_after(3000)) else { panic!() };
    assert!((9..=12).contains(&search.furthest.x), "{}", search.furthest);
    assert_eq!(played(&level, &game, &search.replay).player().unwrap().body.feet.cell_above(), search.furthest);
    assert_eq!(prover(&level, &game).verdict(None, &|| true).name(), "unknown");
}

#[test]
fn an_earlier_proof_is_kept_while_it_wins_and_replaced_once_it_does_not() {
    let (open, game) = (drawn(&["..........", "S........E", "##########"], ""), Game::default());
    let earlier = Replay { inputs: vec![(17, Buttons::NONE), (500, Buttons::RIGHT)], ..Replay::default() };
    let kept = prover(&open, &game).verdict(Some(&earlier), &|| false);
    assert_eq!(kept.proof().unwrap().replay.inputs[0], (17, Buttons::NONE));
    assert!(kept.proof().unwrap().replay.tick_count() < 100);

    let blocked = drawn(&["..........", "S....#...E", "##########"], "");
    let replaced = prover(&blocked, &game).verdict(Some(&earlier), &|| false);
    assert_eq!(played(&blocked, &game, &replaced.proof().unwrap().replay).outcome().name(), "won");
}

#[test]
fn a_key_that_costs_a_life_leaves_the_level_unknown_rather_than_impossible() {
    let rows = ["############", "........D...", "S..........E", "###.########", "###.########", "###.########"];
    let level = drawn(&[&rows[..], &["###.########", "###.########", "###k########", "###.########"]].concat(), "");
    assert_eq!(prover(&level, &Game::default()).verdict(None, &stop_after(5000)).name(), "unknown");
}
