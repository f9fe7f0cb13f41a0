//! Kills an editor 1,000 times at random moments of editing and saving. After each kill the level's
//! file must be whole, and the next editor must bring back all but the last moments of work.
//!
//! The victim is this program again, running the editor's session with no window. It paints one cell
//! after another and prints when each was painted, so a level tells exactly how far it had come.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, ExitCode, Stdio},
    thread::{self, sleep},
    time::{Duration, UNIX_EPOCH},
};

use ledge_editor::session::{AfterSaving, Dialog, Editor, Settings};
use ledge_format::{Cell, Edit, Game, Glyph, Level, Size};

const KILLS: u64 = 1000;
const AT_ONCE: u64 = 20;
const SIZE: Size = Size::new(300, 60);
/// Longer than the loss that is allowed, so that keeping nothing would fail.
const LONGEST_LIFE_MILLIS: u64 = 4000;
const MOST_LOSS: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_secs(60);

fn now() -> Duration {
    UNIX_EPOCH.elapsed().unwrap_or_default()
}

fn open(folder: &Path) -> Editor {
    let file = folder.join("game/level.ron");
    let mut editor = Editor::new(egui::Context::default(), Settings::default(), Editor::project_of(&file));
    editor.open(&file);
    editor.keep_work_in(&folder.join("user"));
    editor.settle(PATIENCE);
    editor
}

/// One in four saves after every cell, one now and then, one never, and one has no file at all.
fn be_victim(folder: &Path, seed: u64) {
    let (mut editor, mut random) = (open(folder), fastrand::Rng::with_seed(seed));
    if seed % 4 == 3 {
        editor.new_tab();
        let blank = Edit::between(editor.tab().document.level(), &Level::new(SIZE));
        editor.document().apply("Clear", &blank);
    }
    for cell in Level::new(SIZE).terrain.area().cells() {
        editor.document().apply("Paint", &Edit::Terrain([(cell, Glyph::SOLID)].into_iter().collect()));
        println!("{}", now().as_micros());
        if random.f32() < [1.0, 0.02, 0.0, 0.0][seed as usize % 4] {
            editor.save(editor.tab().id, AfterSaving::Stay);
            editor.settle(PATIENCE);
        }
        editor.poll();
        sleep(Duration::from_millis(10));
    }
}

/// How many cells had been painted, if the level is exactly that far.
fn progress(level: &Level) -> Option<usize> {
    let is_solid = |cell: &Cell| level.terrain.get(*cell) == Some(Glyph::SOLID);
    let painted = level.terrain.area().cells().take_while(is_solid).count();
    (level.size() == SIZE && level.terrain.area().cells().filter(is_solid).count() == painted).then_some(painted)
}

/// The time from the first edit that did not come back until the kill, and the stray files left in the game.
fn kill_one(seed: u64) -> Result<(Duration, usize), Box<dyn std::error::Error>> {
    let scratch = tempfile::tempdir()?;
    let (folder, game) = (scratch.path(), Game::default());
    ledge_project::save(&folder.join("game/level.ron"), Level::new(SIZE).to_text(&game).as_bytes())?;
    let mut victim = Command::new(env::current_exe()?)
        .arg("victim")
        .arg(folder)
        .arg(seed.to_string())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut lines = BufReader::new(victim.stdout.take().ok_or("no pipe")?).lines();
    let first = lines.next();
    sleep(Duration::from_millis(fastrand::Rng::with_seed(seed).u64(..LONGEST_LIFE_MILLIS)));
    victim.kill()?;
    let killed = now();
    victim.wait()?;
    let painted_at: Vec<_> = first
        .into_iter()
        .chain(lines)
        .filter_map(|line| Some(Duration::from_micros(line.ok()?.parse().ok()?)))
        .collect();

    let saved = progress(&ledge_project::load_level(&folder.join("game/level.ron"), &game)?)
        .ok_or("the file is not a whole save")?;
    let mut next = open(folder);
    if let Some(Dialog::Recover(orphans)) = next.dialogs.pop() {
        next.recover(orphans);
        next.settle(PATIENCE);
    }
    let recovered = progress(next.tab().document.level()).ok_or("what came back is not a whole state")?;
    let loss = painted_at.get(saved.max(recovered)).map_or(Duration::ZERO, |lost| killed.saturating_sub(*lost));
    Ok((loss, fs::read_dir(folder.join("game"))?.count() - 1))
}

fn main() -> ExitCode {
    if let [_, role, folder, seed] = &env::args().collect::<Vec<_>>()[..]
        && role == "victim"
    {
        be_victim(Path::new(folder), seed.parse().unwrap_or_default());
        return ExitCode::SUCCESS;
    }
    let share = |first: u64| {
        (first..KILLS)
            .step_by(AT_ONCE as usize)
            .map(|seed| kill_one(seed).map_err(|fault| eprintln!("kill {seed}: {fault}")))
            .collect::<Vec<_>>()
    };
    let workers: Vec<_> = (0..AT_ONCE).map(|first| thread::spawn(move || share(first))).collect();
    let mut outcomes: Vec<_> = workers.into_iter().flat_map(thread::JoinHandle::join).flatten().flatten().collect();
    outcomes.sort_unstable();
    let (broken, strays) = (KILLS - outcomes.len() as u64, outcomes.iter().map(|(_, strays)| strays).sum::<usize>());
    let loss = |rank: usize| outcomes.get(rank).map_or(Duration::MAX, |(loss, _)| *loss);
    let (median, worst) = (loss(outcomes.len() / 2), loss(outcomes.len().saturating_sub(1)));
    println!("{KILLS} kills: {broken} broken, {strays} stray files, work lost: median {median:.0?}, worst {worst:.0?}");
    if broken == 0 && worst <= MOST_LOSS { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
