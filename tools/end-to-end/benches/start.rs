//! Starting the editor and Tiled on the same 2048x2048 map, in turns, until each has shown it.
//!
//! Neither program is asked when it is ready. The screen is watched from outside, by one rule for both. Once it has
//! stood still, the pixels that have the colours of the map's tiles are noted. The first full frame is the first that
//! had 95% of those pixels.

use std::{
    process::{Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use ledge_end_to_end::{
    Desktop, Program,
    rig::{
        runs::{Spread, corpus, make_big_map, run},
        usage,
    },
};

const ROUNDS: usize = 5;
const LOOK_INTERVAL: Duration = Duration::from_millis(8);
const STILLNESS: Duration = Duration::from_millis(700);
/// Fewer of its pixels than this, of those that are looked at, are no map.
const LEAST_PIXELS: usize = 100;

/// The map's rock is in shades of (130, 90, 50) and its walls in shades of (30, 30, 50). No panel has either.
fn is_map(pixel: &[u8; 3]) -> bool {
    let is_shade_of = |base: [u8; 3]| {
        pixel[0].checked_sub(base[0]).is_some_and(|shade| shade < 54 && *pixel == base.map(|part| part + shade))
    };
    is_shade_of([130, 90, 50]) || is_shade_of([30, 30, 50])
}

/// Seconds to the first full frame, and the peak memory in MiB.
fn time_start(desktop: &Desktop, mut command: Command) -> [f64; 2] {
    let home = tempfile::tempdir().expect("a temporary folder can be made");
    // The settings are fresh, but the caches of fonts and shaders stay, as they do for a designer.
    command.envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, home.path()))).stderr(Stdio::null());
    let start = Instant::now();
    let program = Program::start(&mut command);
    let mut seen = vec![(Duration::ZERO, Vec::new())];
    loop {
        sleep(LOOK_INTERVAL);
        let shown: Vec<_> =
            desktop.glimpse().iter().enumerate().filter(|(_, pixel)| is_map(pixel)).map(|(at, _)| at).collect();
        let (since, last) = &seen[seen.len() - 1];
        if shown != *last {
            seen.push((start.elapsed(), shown));
        } else if last.len() >= LEAST_PIXELS && start.elapsed() > *since + STILLNESS {
            break;
        }
        assert!(start.elapsed() < Duration::from_secs(40), "{command:?} never showed the map");
    }
    let settled = &seen[seen.len() - 1].1;
    let is_full = |shown: &[usize]| {
        settled.iter().filter(|at| shown.binary_search(at).is_ok()).count() * 100 >= settled.len() * 95
    };
    let first_full = seen.iter().find(|(_, shown)| is_full(shown)).expect("the last frame is full").0;
    [first_full.as_secs_f64(), usage::peak_mebibytes(&program.id().to_string())]
}

fn main() {
    let Some(corpus) = corpus() else { return };
    let desktop = Desktop::start(&[]);
    make_big_map(&corpus, 2048, &desktop.path("maps"));
    run(&mut desktop.command("ledge", &["import", "maps/big_2048x2048_csv.tmx", "-o", "game"]));
    let levels =
        ledge_project::Project::of_folder(&desktop.path("game")).level_files().expect("the import made a game");

    let round = |_| {
        let mut ledge = desktop.command("ledge-editor", &[]);
        ledge.arg(&levels[0]);
        let tiled = |encoding| {
            let mut tiled = desktop.other_command("tiled");
            tiled.arg("--new-instance").arg(format!("maps/big_2048x2048_{encoding}.tmx"));
            tiled
        };
        [ledge, tiled("csv"), tiled("zlib")].map(|command| time_start(&desktop, command))
    };
    // The first round warms the caches up.
    let rounds = &(0..=ROUNDS).map(round).collect::<Vec<_>>()[1..];
    for (index, program) in ["Ledge", "Tiled, CSV", "Tiled, zlib"].into_iter().enumerate() {
        let [seconds, memory] = [0, 1].map(|figure| Spread::of(rounds.iter().map(|round| round[index][figure])));
        println!("{program:12} {seconds} s, {memory} MiB");
        if index > 0 {
            let [time, memory] =
                [0, 1].map(|figure| Spread::of(rounds.iter().map(|round| round[index][figure] / round[0][figure])));
            println!("{:12} {time} x Ledge's time (target 2), {memory} x its memory (target over 1)", "");
        }
    }
}
