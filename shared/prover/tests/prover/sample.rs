//! The levels of the sample game and of the example, each proven afresh.

use std::{fs, path::Path};

use ledge_format::{Game, Level};

use crate::{proof, prover};

/// No jump of a proof may have fewer ticks of slack.
const LEAST_SLACK: u32 = 5;

/// The slack of the hardest jump in the level at `path`, which must be proven unhurt with nothing to warn of.
fn least_slack(path: &Path, game: &Game) -> u32 {
    let text = fs::read_to_string(path).expect("the level can be read");
    let level = Level::parse(&text, game).expect("the level is sound");
    let (proof, prover) = (proof(&level, game), prover(&level, game));
    assert_eq!(proof.hits, 0, "{}", path.display());
    assert_eq!(prover.findings(&|| false).problems(&level), [], "{}", path.display());

    let (_, route) = prover.ease(&proof, &|| false);
    let hardest = route.hardest().expect("the level has a jump");
    let (slack, takeoff) = (hardest.slack(), route.points[hardest.points.start]);
    assert!(slack >= LEAST_SLACK, "{}: the jump from {takeoff:?} has {slack} ticks of slack", path.display());
    slack
}

/// The same for each level of the game in that folder of the repository, in their order.
fn least_slacks(folder: &str) -> Vec<u32> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
    let text = fs::read_to_string(root.join("game.ron")).expect("the game can be read");
    let game = Game::parse(&text).expect("the game is sound");
    let files = fs::read_dir(root.join("levels")).expect("it has levels").flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = files.filter(|path| path.extension().is_some_and(|extension| extension == "ron")).collect();
    paths.sort();
    paths.iter().map(|path| least_slack(path, &game)).collect()
}

#[test]
fn every_level_of_the_example_is_proven_unhurt() {
    assert_eq!(least_slacks("examples/penguin-post").len(), 3);
}

#[test]
fn every_level_is_proven_unhurt_and_each_third_of_the_game_is_harder() {
    let slacks = least_slacks(".");
    assert!(slacks.len() >= 12);
    // One level's slack moves by a few ticks with the route that the search finds, so the trend is judged in thirds.
    let mean = |part: &[u32]| f64::from(part.iter().sum::<u32>()) / part.len() as f64;
    let means: Vec<_> = slacks.chunks(slacks.len().div_ceil(3)).map(mean).collect();
    assert!(means.is_sorted_by(|earlier, later| earlier > later), "{slacks:?}");
}
