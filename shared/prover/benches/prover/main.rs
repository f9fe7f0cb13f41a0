//! How many generated levels the prover proves on one core, and how quickly.
//!
//! Arguments narrow it down: the names of styles and tunings, `limits`, and `FIRST..END` for other seeds. The levels
//! that are not proven are left in `target/tmp/prover`.

mod levels;
mod limits;

use std::{
    fs,
    ops::Range,
    path::Path,
    time::{Duration, Instant},
};

use fastrand::Rng;
use ledge_format::Game;
use ledge_prover::Prover;

use crate::levels::{
    COURSES, Course, Generator, Measure, STYLES, Sketch, TUNINGS, game_with, jumble, own_game, scatter,
};

const BUDGET: Duration = Duration::from_secs(2);
/// The search is tuned on seeds below this.
const FIRST_SEED: u64 = 2_000_000;

fn main() -> std::io::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, index] = &arguments[..]
        && flag == limits::ONE_CASE
    {
        return limits::row(index.parse().map_err(std::io::Error::other)?);
    }
    let is_named = |name: &str| arguments.iter().any(|argument| argument == name);
    let seeds = arguments.iter().find_map(|argument| {
        let (first, end) = argument.split_once("..")?;
        Some(first.parse().ok()?..end.parse().ok()?)
    });
    let styles: Vec<_> = STYLES.into_iter().chain([("scatter", scatter as Generator)]).collect();
    let others = COURSES.iter().map(|(name, ..)| *name).chain(["jumble", "limits"]);
    let all_styles = !styles.iter().map(|(name, _)| *name).chain(others).any(is_named);
    let folder = |name: &str| Path::new(env!("CARGO_TARGET_TMPDIR")).join("prover").join(name);
    let all_tunings = !TUNINGS.iter().any(|(name, _)| is_named(name));

    println!("| Style | Tuning | Levels | Proven | Unhurt | Impossible | Median ms | Mean ms | 95% ms | Worst ms |");
    println!("|---|---|---|---|---|---|---|---|---|---|");
    for (tuning, player) in TUNINGS.into_iter().filter(|(name, _)| all_tunings || is_named(name)) {
        for &(style, generator) in styles.iter().filter(|(name, _)| is_named(name) || all_styles && *name != "scatter")
        {
            let count = if (style, tuning) == ("run", "default") { 1000 } else { 50 };
            let seeds = seeds.clone().unwrap_or(FIRST_SEED..FIRST_SEED + count);
            let row = measure(&generator, &game_with(player), seeds, &folder(&format!("{style}-{tuning}")))?;
            println!("| {style} | {tuning} | {row} |");
        }
    }
    let seeds = seeds.unwrap_or(FIRST_SEED..FIRST_SEED + 50);
    for (style, player, screens) in COURSES.into_iter().filter(|(name, ..)| all_styles && all_tunings || is_named(name))
    {
        let row = measure(&|random, _| Course::of(screens, random), &own_game(player), seeds.clone(), &folder(style))?;
        println!("| {style} | own | {row} |");
    }
    if is_named("jumble") {
        println!("| jumble | own | {} |", measure(&jumble, &own_game(""), seeds, &folder("jumble"))?);
    }
    if all_styles && all_tunings || is_named("limits") {
        limits::table()?;
    }
    Ok(())
}

/// The cells of one row of the table. A level that is not proven counts with all the time that it took.
fn measure(
    generator: &dyn Fn(&mut Rng, Measure) -> Sketch,
    game: &Game,
    seeds: Range<u64>,
    folder: &Path,
) -> std::io::Result<String> {
    let (mut times, mut proven, mut unhurt, mut impossible) = (Vec::new(), 0, 0, 0);
    for seed in seeds {
        let sketch = generator(&mut Rng::with_seed(seed), Measure::of(game));
        let level = sketch.level(game);
        let started = Instant::now();
        let verdict =
            Prover::new(&level, game).map_err(std::io::Error::other)?.verdict(None, &|| started.elapsed() > BUDGET);
        times.push(started.elapsed().as_secs_f64() * 1000.0);
        proven += u32::from(verdict.proof().is_some());
        unhurt += u32::from(verdict.proof().is_some_and(|proof| proof.hits == 0));
        impossible += u32::from(verdict.name() == "impossible");
        if verdict.proof().is_none_or(|proof| proof.hits > 0) {
            fs::create_dir_all(folder.join("levels"))?;
            fs::write(folder.join("game.ron"), game.to_text(""))?;
            fs::write(folder.join(format!("levels/{seed}.ron")), sketch.to_text())?;
        }
    }
    times.sort_by(f64::total_cmp);
    let share = |share: f64| times.get((times.len().saturating_sub(1) as f64 * share).ceil() as usize).unwrap_or(&0.0);
    let (count, mean) = (times.len(), times.iter().sum::<f64>() / times.len() as f64);
    let (median, most, worst) = (share(0.5), share(0.95), share(1.0));
    Ok(format!("{count} | {proven} | {unhurt} | {impossible} | {median:.2} | {mean:.2} | {most:.2} | {worst:.1}"))
}
