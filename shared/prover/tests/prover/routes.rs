//! The slack of a route's jumps, and the arcs under the pointer.

use ledge_format::{Buttons, Cell, Game, Replay};
use ledge_prover::{ArcKind, JumpArc, jump_arcs};
use ledge_sim::{DEFAULT_SEED, Vector, World};

use crate::{
    drawn,
    features::{Case, DASH, DOUBLE_JUMP, WALL_JUMP, case, gap_and_ledge},
    proof, prover,
};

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

/// The slack of each press of the easiest route.
fn eased(case: &Case) -> Vec<u32> {
    let (level, game) = (case.level(), &case.game);
    let (easiest, route) = prover(&level, game).ease(&proof(&level, game), &|| false);
    assert_eq!(prover(&level, game).check(&easiest.replay, &|| false), Some(easiest));
    route.jumps.iter().map(|jump| jump.slack()).collect()
}

#[test]
fn each_press_of_a_move_has_its_own_slack() {
    let [easy, hard] = [10, 12].map(|gap| eased(&gap_and_ledge(DOUBLE_JUMP, gap, 0, "#", "")));
    assert!(easy.len() == 2 && hard.len() == 2 && easy[0] >= hard[0] && easy[1] > hard[1], "{easy:?} {hard:?}");
    let dash = eased(&gap_and_ledge(DASH, 10, 0, "#", ""));
    assert!(dash.len() == 2 && dash.iter().all(|slack| *slack >= 7), "{dash:?}");
    let wall = eased(&gap_and_ledge(WALL_JUMP, 0, 9, "#", ""));
    assert!(wall.len() > 2 && wall.iter().all(|slack| *slack >= 3), "{wall:?}");
}

#[test]
fn a_proof_with_a_tight_jump_gives_way_to_an_easier_one() {
    let (level, game) = (drawn(&["S......................E", "##########...###########"], ""), Game::default());
    let prover = prover(&level, &game);
    // The shortest tap that clears the gap, as early as it can come.
    let tap = |wait| Replay {
        inputs: vec![(wait, Buttons::RIGHT), (1, Buttons::RIGHT | Buttons::JUMP), (200, Buttons::RIGHT)],
        ..Replay::default()
    };
    let tight = (1..100).find_map(|wait| prover.check(&tap(wait), &|| false)).unwrap();
    let before = prover.route(&tight.replay, &|| false).hardest().unwrap().slack();
    assert!(before < 7, "{before}");
    assert!(prover.ease(&tight, &|| false).1.hardest().unwrap().slack() >= 7);
}

fn arcs(rows: &[&str], cell: Cell) -> Vec<JumpArc> {
    arcs_in(&case("", rows, ""), cell)
}

fn arcs_in(case: &Case, cell: Cell) -> Vec<JumpArc> {
    let world = World::without_player(&case.level(), &case.game, DEFAULT_SEED);
    jump_arcs(&world, &case.game.player, Vector::standing_in(cell) - Vector::from_f64(0.0, 0.5))
}

#[test]
fn arcs_show_the_moves_that_are_turned_on() {
    let (air, floor) = (".".repeat(60), "#".repeat(60));
    let open = arcs_in(&case(&format!("{DOUBLE_JUMP}, {DASH}, {WALL_JUMP}"), &[&air, &floor], ""), Cell::new(30, 0));
    let end = |kind| open.iter().rfind(|arc| arc.kind == kind).map(|arc| arc.points[arc.points.len() - 1][0] - 30.5);
    let [running, double, dash, both] =
        [ArcKind::Running, ArcKind::DoubleJump, ArcKind::Dash, ArcKind::Furthest].map(|kind| end(kind).unwrap());
    assert!((extent(&open, ArcKind::DoubleJump)[0] - 2.5).abs() < 0.02);
    assert!(
        (dash - running - 4.0).abs() < 0.6 && (both - double - 4.0).abs() < 0.6,
        "{running} {double} {dash} {both}"
    );
    assert_eq!(end(ArcKind::WallJump), None);

    let mut rows = vec!["#...#"; 30];
    rows.push("#####");
    let shaft = arcs_in(&case(WALL_JUMP, &rows, ""), Cell::new(2, 29));
    assert!(extent(&shaft, ArcKind::WallJump)[0] > 9.0 && shaft.len() == 8);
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
