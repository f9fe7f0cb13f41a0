//! Whole programs, timed from outside, and the maps to run them on.

use std::{
    env, fmt,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

/// The middle and the extremes of some measurements.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    /// Half of them are below this.
    pub median: f64,
    least: f64,
    greatest: f64,
}

impl Spread {
    /// Of at least one.
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<_> = values.collect();
        values.sort_by(f64::total_cmp);
        Self { median: values[values.len() / 2], least: values[0], greatest: values[values.len() - 1] }
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2} ({:.2} to {:.2})", self.median, self.least, self.greatest)
    }
}

/// Runs a program, which must succeed, and gives what it said on standard error.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{command:?} failed: {said}");
    said
}

/// How long a run takes, from the program's start to its end.
pub fn millis_of(command: &mut Command) -> f64 {
    let start = Instant::now();
    run(command);
    start.elapsed().as_secs_f64() * 1000.0
}

/// The peak memory of a run, by GNU time. A child of this process would count this one's memory too.
pub fn mebibytes_of(command: &Command) -> f64 {
    let mut time = Command::new("time");
    time.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args());
    time.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let said = run(time.current_dir(command.get_current_dir().unwrap_or(Path::new("."))));
    said.lines().last().and_then(|line| line.parse::<f64>().ok()).expect("time prints KiB last") / 1024.0
}

/// The folder of other people's maps. Without one, a benchmark that needs it says so and ends.
pub fn corpus() -> Option<PathBuf> {
    let folder = env::var_os("LEDGE_CORPUS").and_then(|folder| std::path::absolute(folder).ok());
    if folder.is_none() {
        println!("Skipped: LEDGE_CORPUS must name the folder that has maps/ and tools/make_big_map.py");
    }
    folder
}

/// Writes a Tiled map of three layers into `folder`, and gives its two files: as CSV, and compressed.
pub fn make_big_map(corpus: &Path, side: u32, folder: &Path) -> [PathBuf; 2] {
    let (script, side) = (corpus.join("tools/make_big_map.py"), side.to_string());
    run(Command::new("python3").arg(script).args([&side, &side]).arg(folder));
    ["csv", "zlib"].map(|encoding| folder.join(format!("big_{side}x{side}_{encoding}.tmx")))
}
