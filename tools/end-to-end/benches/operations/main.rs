//! Every operation of the editor, on usual inputs and on ten times as much of each thing.
//!
//! `./dev bench operations [INPUT...] [PART...] [all]`: words choose the inputs whose names hold them and the groups of
//! operations, and `all` prints every operation and not only the worst. Each input runs in a process of its own, which is this program again.

mod editing;
mod files;
mod script;
mod watching;

use std::{collections::BTreeMap, env, fs, process::ExitCode};

use ledge_end_to_end::{
    Desktop, command,
    rig::{NO_PIXELS, Recipe, filters, runs::Spread},
};

const MOST_HOLD_MILLIS: f64 = 50.0;
const MOST_RATIO: f64 = 12.0;
/// A figure is the median of this many runs of the script.
const ROUNDS: usize = 3;
/// Inputs whose names start so take minutes and several GiB. They run only when they are named, and only once.
const HEAVY: [&str; 2] = ["crowd", "largest"];

/// The longest frame by the clock and by processor time, and the total time, in ms; then the peak memory in MiB.
type Figures = [f64; 4];

fn run_once(desktop: &Desktop, input: &str, parts: &[&str]) -> Vec<(String, Figures)> {
    let mut child = desktop.other_command(desktop.path("operations"));
    child.arg("--measure").arg(input).args(parts).stderr(std::process::Stdio::inherit());
    if env::var_os("LEDGE_BENCH_PICTURES").is_none() {
        child.envs([NO_PIXELS]);
    }
    let output = child.output().expect("this program runs");
    assert!(output.status.success(), "the operations on {input} failed");
    String::from_utf8_lossy(&output.stdout).lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

fn is_heavy(input: &str) -> bool {
    HEAVY.iter().any(|start| input.starts_with(start))
}

/// The medians of each operation, and how many of the single timings held a frame too long.
fn measure(desktop: &Desktop, input: &str, parts: &[&str]) -> (Vec<(String, Figures)>, usize) {
    let rounds: Vec<_> =
        (0..if is_heavy(input) { 1 } else { ROUNDS }).map(|_| run_once(desktop, input, parts)).collect();
    let medians = |(operation, _): &(String, Figures)| {
        let own = || rounds.iter().flatten().filter(|(other, _)| other == operation);
        (operation.clone(), std::array::from_fn(|column| Spread::of(own().map(|(_, figures)| figures[column])).median))
    };
    let long_holds = rounds.iter().flatten().filter(|(_, [hold, ..])| *hold > MOST_HOLD_MILLIS).count();
    (rounds[0].iter().map(medians).collect(), long_holds)
}

fn main() -> ExitCode {
    let (inputs, mut words) = (Recipe::series(), filters());
    let parts: Vec<_> = script::PARTS.into_iter().filter(|part| words.iter().any(|word| word == part)).collect();
    words.retain(|word| !parts.contains(&&**word));
    if env::args().any(|word| word == "--measure") {
        inputs
            .iter()
            .filter(|(name, ..)| *name == words[0])
            .for_each(|(name, _, recipe)| script::run(name, recipe, &parts));
        return ExitCode::SUCCESS;
    }
    let prints_all = words.extract_if(.., |word| word == "all").count() > 0;
    // An editor looks for the runtime beside itself.
    let desktop = Desktop::start(&[]);
    env::current_exe().and_then(|this| fs::copy(this, desktop.path("operations"))).expect("this program can be copied");
    fs::copy(command("ledge-play").get_program(), desktop.path("ledge-play")).expect("the runtime can be copied");

    let is_chosen = |name: &str| words.iter().any(|word| name.contains(word)) || (words.is_empty() && !is_heavy(name));
    let (mut measured, mut misses) = (BTreeMap::<_, Vec<(String, Figures)>>::new(), 0);
    println!(
        "{:26} {:>8} {:>8} {:>9} {:>8} {:>7} {:>7}",
        "", "hold ms", "busy ms", "total ms", "peak MiB", "x time", "x peak"
    );
    for (name, tenth, _) in inputs.iter().filter(|(name, ..)| is_chosen(name)) {
        let ((figures, long_holds), tenth) =
            (measure(&desktop, name, &parts), tenth.and_then(|tenth| measured.get(tenth)));
        let with_ratios = |(operation, [hold, busy, total, peak]): &(String, Figures)| {
            let of_tenth = tenth.into_iter().flatten().find(|(other, _)| other == operation);
            let [time, memory] = of_tenth.map_or([f64::NAN; 2], |(_, other)| [total / other[2], peak / other[3]]);
            (operation.clone(), [*hold, *busy, *total, *peak, time, memory])
        };
        let rows: Vec<_> = figures.iter().map(with_ratios).collect();
        let worst = |column: usize| {
            let known = rows.iter().filter(|(_, row)| !row[column].is_nan());
            known.max_by(|a, b| a.1[column].total_cmp(&b.1[column])).map(|(operation, _)| operation)
        };
        println!("{name}: {} operations; in all rounds, {long_holds} held a frame too long", rows.len());
        for (operation, row @ [hold, busy, total, peak, time, memory]) in &rows {
            let is_miss = *hold > MOST_HOLD_MILLIS || time.max(*memory) > MOST_RATIO;
            misses += usize::from(is_miss);
            if prints_all || is_miss || (0..row.len()).any(|column| worst(column) == Some(operation)) {
                let [time, memory] =
                    [time, memory].map(|ratio| if ratio.is_nan() { String::new() } else { format!("{ratio:.1}") });
                let verdict = if is_miss { "  over" } else { "" };
                println!(
                    "  {operation:24} {hold:8.0} {busy:8.0} {total:9.0} {peak:8.0} {time:>7} {memory:>7}{verdict}"
                );
            }
        }
        measured.insert(name.to_owned(), figures);
    }
    println!(
        "{misses} over the limits of {MOST_HOLD_MILLIS} ms a frame and {MOST_RATIO} times for ten times the input"
    );
    ExitCode::from(u8::from(misses > 0))
}
