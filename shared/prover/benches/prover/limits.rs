//! Whether the prover keeps to its budget and its memory cap, in vast levels and in searches that cannot succeed.

use std::{
    env, fs, io,
    process::Command,
    time::{Duration, Instant},
};

use fastrand::Rng;
use ledge_prover::Prover;

use crate::levels::{Sketch, own_game};

/// The argument with which the benchmark runs one of these in a process of its own, so as to read its peak memory.
pub const ONE_CASE: &str = "--limit";
const BUDGET: Duration = Duration::from_secs(10);
const ALL_MOVES: &str =
    "double_jump: (enabled: true), wall_jump: (enabled: true), dash: (enabled: true), stomp: (enabled: true)";

type Case = (&'static str, &'static str, fn() -> Sketch);

const CASES: [Case; 6] = [
    ("2048x2048 ledges, 200,000 crystals", "", || vast(&["Crystal"], false)),
    ("The same with the exit walled off", "", || vast(&["Crystal"], true)),
    ("The same with all moves", ALL_MOVES, || vast(&["Crystal"], true)),
    ("200,000 monsters, movers and things", "", || {
        vast(&["Monster", "Monster", "Mover", "Spring", "Checkpoint"], false)
    }),
    ("A timer that is too short, and 30 switches", "spell: (enabled: false)", switches),
    ("A gap just too wide, among monsters", "", wide_gap),
];

pub fn table() -> io::Result<()> {
    println!(
        "\n| Level, with {} s each for the verdict and the findings | Verdict | s | Findings, s | Added MiB |",
        BUDGET.as_secs()
    );
    println!("|---|---|---|---|---|");
    for index in 0..CASES.len() {
        Command::new(env::current_exe()?).args([ONE_CASE, &index.to_string()]).status()?;
    }
    Ok(())
}

pub fn row(index: usize) -> io::Result<()> {
    let (name, player, sketch) = CASES.get(index).ok_or_else(|| io::Error::other("there is no such case"))?;
    let game = own_game(player);
    let level = sketch().level(&game);
    let (before, started) = (resident_mebibytes("VmRSS:"), Instant::now());
    let prover = Prover::new(&level, &game).map_err(io::Error::other)?;
    let verdict = prover.verdict(None, &|| started.elapsed() > BUDGET);
    let (seconds, started) = (started.elapsed().as_secs_f64(), Instant::now());
    let is_late = || started.elapsed() > BUDGET;
    verdict.proof().into_iter().for_each(|proof| _ = prover.ease(proof, &is_late));
    prover.findings(&is_late);
    let added =
        resident_mebibytes("VmHWM:").zip(before).map_or("?".to_owned(), |(peak, before)| (peak - before).to_string());
    println!("| {name} | {} | {seconds:.2} | {:.2} | {added} |", verdict.name(), started.elapsed().as_secs_f64());
    Ok(())
}

/// Only Linux tells.
fn resident_mebibytes(key: &str) -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(key))?.trim().trim_end_matches(" kB");
    Some(kibibytes.parse::<u64>().ok()? / 1024)
}

/// Ledges all over, and with the start and the exit 200,000 entities of those types on them.
fn vast(types: &[&str], is_walled_off: bool) -> Sketch {
    let (mut sketch, mut random, side) = (Sketch::new(2048, 2048, b'.'), Rng::with_seed(1), 2048);
    sketch.ground(0, side - 2, side);
    for (x, y) in (0..side / 6).flat_map(|x| (2..side / 3).map(move |y| (6 * x + 3 * (y % 2), 3 * y))) {
        sketch.fill(x, y, random.i32(2..4), 1, if random.bool() { b'#' } else { b'=' });
    }
    for number in 0..199_998 {
        let (kind, y) = (types[number % types.len()], random.i32(10..side / 3 - 10));
        let (x, y) = (6 * random.i32(4..side / 6 - 4) + 3 * (y % 2), 3 * y - 1);
        match kind {
            "Monster" => sketch.monster(&mut random, x, y),
            "Mover" => sketch.put(kind, x, y - 1, &format!(", size: (1, 1), path: [({}, {})]", x + 3, y - 1)),
            _ => sketch.put(kind, x, y, ""),
        }
    }
    sketch.fill(side - 12, 0, 12, 7, if is_walled_off { b'#' } else { b'.' });
    sketch.fill(side - 6, 5, 1, 1, b'.');
    sketch.put("Start", 1, side - 3, "");
    sketch.put("Exit", side - 6, 5, "");
    sketch
}

/// Each set of switches is a world of its own to the search, and none of them helps.
fn switches() -> Sketch {
    let mut sketch = Sketch::new(300, 12, b'.');
    sketch.ground(0, 11, 300);
    sketch.fill(0, 0, 300, 1, b'#');
    sketch.put("Door", 290, 1, ", height: 10, needs: All");
    sketch.put("Switch", 2, 10, ", wires: [\"e0\"], time: 2");
    (1..=30).for_each(|number| sketch.put("Switch", 9 * number, 10, ", wires: [\"e0\"]"));
    sketch.put("Start", 0, 10, "");
    sketch.put("Exit", 298, 10, "");
    sketch
}

fn wide_gap() -> Sketch {
    let (mut sketch, mut random) = (Sketch::new(400, 16, b'.'), Rng::with_seed(1));
    sketch.ground(0, 14, 380);
    sketch.ground(390, 14, 10);
    (1..30).for_each(|number| sketch.monster(&mut random, 11 * number, 13));
    sketch.put("Start", 0, 13, "");
    sketch.put("Exit", 398, 13, "");
    sketch
}
