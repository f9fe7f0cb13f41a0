//! The slack of a route's jumps, and the arcs under the pointer.

use ledge_format::{Cell, Game};
use ledge_prover::{ArcKind, JumpArc, jump_arcs};
use ledge_sim::{DEFAULT_SEED, Vector, World};

use crate::{drawn, proof, prover};

fn slack_over(gap: usize) -> u32 {
    let rows = [format!("S{}E", ".".repeat(gap + 18)), format!("{0}{1}{0}", "#".repeat(10), ".".repeat(gap))];
    let (level, game) = (drawn(&[&rows[0], &rows[1]], ""), Game::default());
    let replay = proof(&level, &game).replay;
    let route = prover(&level, &game).route(&replay, &|| false);
    assert_eq!((route.points.len() as u64, route.jumps.len()), (replay.tick_count() + 1, 1));
    route.hardest().expect("it has a jump").slack()
}

#[test]
fn each_tile_of_a_gap_costs_the_ticks_that_it_takes_to_run_one() {
    let [five, six, seven] = [5, 6, 7].map(slack_over);
    assert!((6..=7).contains(&(five - six)) && (6..=7).contains(&(six - seven)), "{five} {six} {seven}");
}

fn arcs(rows: &[&str], cell: Cell) -> Vec<JumpArc> {
    let world = World::without_player(&drawn(rows, ""), &Game::default(), DEFAULT_SEED);
    jump_arcs(&world, Vector::standing_in(cell) - Vector::from_f64(0.0, 0.5))
}

/// How high the last arc of that kind rises, and how far right it ends.
fn extent(arcs: &[JumpArc], kind: ArcKind) -> [f32; 2] {
    let points = &arcs.iter().rfind(|arc| arc.kind == kind).expect("there is such an arc").points;
    let top = points.iter().map(|[_, y]| *y).fold(f32::MAX, f32::min);
    [points[0][1] - top, points[points.len() - 1][0] - points[0][0]]
}

#[test]
fn arcs_start_on_the_floor_under_the_pointer_and_are_as_high_as_the_tuning_says() {
    let found = arcs(&["....................", "....................", "####################"], Cell::new(10, 0));
    assert!(found.len() == 6 && found.iter().all(|arc| arc.lands && arc.points[0] == [10.5, 2.0]));
    let [standing, running, tapped] =
        [ArcKind::Standing, ArcKind::Running, ArcKind::Tapped].map(|kind| extent(&found, kind));
    assert!((running[0] - 3.3).abs() < 0.01 && (tapped[0] - 1.0).abs() < 0.2, "{running:?} {tapped:?}");
    assert!(tapped[1] < standing[1] && standing[1] < running[1]);
}

#[test]
fn arcs_meet_the_real_walls_and_springs() {
    let low = arcs(&["##########", "..........", "..........", "##########"], Cell::new(1, 2));
    assert!((extent(&low, ArcKind::Running)[0] - 1.1).abs() < 0.01);
    let spring = arcs(&["....T.....", "##########"], Cell::new(4, 0));
    assert!((extent(&spring, ArcKind::Spring)[0] - 7.3).abs() < 0.01);
    assert_eq!(arcs(&["#####"; 7], Cell::new(2, 4)), []);
}
