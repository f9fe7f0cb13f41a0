//! `ledge` beside Tiled's own programs on the same maps, in turns: loading and saving, importing, and drawing.
//!
//! `./dev bench tiled [MAP...]`: words choose the maps whose names hold them.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use ledge_end_to_end::{
    command,
    rig::{
        filters,
        runs::{Spread, corpus, make_big_map, mebibytes_of, millis_of, run},
    },
};

const ROUNDS: usize = 7;
/// The large maps are drawn to a picture of this many pixels a side.
const PICTURE_SIDE: u32 = 4096;
const REAL_MAPS: [&str; 5] = [
    "arcade/tiled_maps/level_1.json",
    "phaser-tilemap-posts/post-2/assets/tilemaps/platformer.tmx",
    "phaser-tilemap-posts/post-5/assets/tilemaps/level.json",
    "rs-tiled/tiled_base64_zlib_infinite.tmx",
    "super-pirate-world/data/levels/1.tmx",
];

/// One map, imported into a folder of its own.
struct Contest {
    folder: tempfile::TempDir,
    map: PathBuf,
    level: PathBuf,
    misses: usize,
}

impl Contest {
    fn new(map: PathBuf) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder can be made");
        run(command("ledge").arg("import").arg(&map).arg("-o").arg(folder.path().join("game")));
        let levels = ledge_project::Project::of_folder(&folder.path().join("game")).level_files();
        Self { level: levels.expect("the import made a game").remove(0), folder, map, misses: 0 }
    }

    fn out(&self, name: &str) -> PathBuf {
        self.folder.path().join("out").join(name)
    }

    fn ledge(&self, arguments: &[&str], input: &Path, flag: &str, out: &str) -> Command {
        let mut ledge = command("ledge");
        ledge.args(arguments).arg(input).arg(flag).arg(self.out(out));
        ledge
    }

    fn tiled(&self, program: &str, arguments: &[&str], out: &str) -> Command {
        let mut tiled = Command::new(program);
        tiled.env("QT_QPA_PLATFORM", "offscreen").env("HOME", self.folder.path());
        tiled.args(arguments).arg(&self.map).arg(self.out(out));
        tiled
    }

    /// Runs both in turns, each round into an empty folder. The first round only warms the caches up.
    fn race(&mut self, work: &str, mut both: [Command; 2], least_ratio: f64) {
        let round = |_| {
            let _ = fs::remove_dir_all(self.out(""));
            fs::create_dir(self.out("")).expect("the folder is writable");
            both.each_mut().map(millis_of)
        };
        let rounds: Vec<_> = (0..=ROUNDS).map(round).collect::<Vec<_>>().split_off(1);
        let [ours, theirs] = [0, 1].map(|side| Spread::of(rounds.iter().map(|round| round[side])).median);
        let ratio = Spread::of(rounds.iter().map(|[ours, theirs]| theirs / ours));
        let what = format!("{work:14} {ours:7.1} ms against {theirs:7.1}: {ratio} times as fast");
        self.judge(&what, ratio.median >= least_ratio, least_ratio);
    }

    fn judge(&mut self, what: &str, is_met: bool, target: f64) {
        println!("  {what}, target {target}{}", if is_met { "" } else { "  MISSED" });
        self.misses += usize::from(!is_met);
    }

    /// `side` is that of a generated map.
    fn run(mut self, side: Option<u32>) -> usize {
        let export = |contest: &Self| contest.tiled("tiled", &["--export-map", "tmx"], "tiled.tmx");
        let saving = |contest: &Self, out| [contest.ledge(&["fmt"], &contest.level, "--out", out), export(contest)];
        self.race("load and save", saving(&self, "level.ron"), 5.0);
        if side >= Some(1024) {
            let [ours, theirs] = saving(&self, "again.ron").each_ref().map(mebibytes_of);
            let what = format!("{:14} {ours:7.0} MiB against {theirs:6.0}: {:.2} of the memory", "", ours / theirs);
            self.judge(&what, ours <= theirs / 2.0, 0.5);
        }
        self.race("import", [self.ledge(&["import"], &self.map, "-o", "game"), export(&self)], 2.0);

        let pixels = side.map(|side| (PICTURE_SIDE / side).to_string());
        let sized = |flag| pixels.iter().flat_map(move |pixels| [flag, pixels.as_str()]);
        let ours: Vec<_> = ["render", "--art-only"].into_iter().chain(sized("--tile-size")).collect();
        let theirs: Vec<_> = ["--no-smoothing"].into_iter().chain(sized("--tilesize")).collect();
        let drawing =
            [self.ledge(&ours, &self.level, "-o", "ours.png"), self.tiled("tmxrasterizer", &theirs, "theirs.png")];
        self.race("draw", drawing, 2.0);
        let bytes = |name| fs::metadata(self.out(name)).expect("the picture was written").len() as f64;
        let ratio = bytes("ours.png") / bytes("theirs.png");
        self.judge(&format!("{:14} a file of {ratio:.2} times the size", ""), ratio <= 1.25, 1.25);
        self.misses
    }
}

fn main() -> ExitCode {
    let Some(corpus) = corpus() else { return ExitCode::SUCCESS };
    let (words, mut misses) = (filters(), 0);
    let is_chosen = |name: &str| words.iter().any(|word| name.contains(word)) || words.is_empty();
    for side in [256, 1024, 2048].into_iter().filter(|side| is_chosen(&side.to_string())) {
        let folder = tempfile::tempdir().expect("a temporary folder can be made");
        for map in make_big_map(&corpus, side, folder.path()) {
            println!("{}", map.file_name().unwrap_or_default().display());
            misses += Contest::new(map).run(Some(side));
        }
    }
    for name in REAL_MAPS.into_iter().filter(|name| is_chosen(name)) {
        println!("{name}");
        misses += Contest::new(corpus.join("maps/tiled").join(name)).run(None);
    }
    println!("{misses} missed");
    ExitCode::from(u8::from(misses > 0))
}
