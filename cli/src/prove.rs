//! `ledge prove`.

use std::{
    fmt,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use ledge_format::{Cell, Replay, text::printable};
use ledge_project::{FileError, LevelEntry, Target, load_level, save};
use ledge_prover::{Prover, Verdict};
use ledge_timeline::Stamp;
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    levels::{self, LevelFile},
    output::{Answer, Output, counted, say},
};

/// However small the budget, slack, traps, unreachable items and entrances get this long after the verdict.
const LEAST_TIME_FOR_FINDINGS: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// Levels, folders of levels, or games. A game's drafts are left out
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How long to search each level before its verdict is `unknown`
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    budget: Duration,
    /// Write the winning run to this file. It takes a single level
    #[arg(long, value_name = "REPLAY")]
    out: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("it must be a number of seconds, 0 or more")
}

#[derive(Serialize)]
struct Report {
    level: String,
    verdict: &'static str,
    hits: Option<u32>,
    search_ms: f64,
    unreachable: Vec<String>,
    traps: Vec<[i32; 2]>,
    unproven_entrances: Vec<Entrance>,
    /// The verdict in words, with its reason.
    message: String,
    /// Whether it is proven as well as its game requires.
    accepted: bool,
    ticks: Option<u64>,
    least_slack: Option<u32>,
    obstacle: Option<&'static str>,
    /// The nearest reachable place, or where the search came to.
    nearest: Option<[i32; 2]>,
    #[serde(skip)]
    warnings: Vec<String>,
    #[serde(skip)]
    replay: Option<Replay>,
}

#[derive(Serialize)]
struct Entrance {
    id: String,
    verdict: &'static str,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Answer> {
    let files = levels::find(&arguments.paths)?;
    if arguments.out.is_some() && files.len() > 1 {
        let message = format!("--out takes one level, and these paths hold {}\n", files.len());
        clap::Error::raw(ErrorKind::ArgumentConflict, message).exit();
    }
    let style = ProgressStyle::with_template("proving {bar:30} {pos}/{len} levels, {elapsed}")?;
    let bar = ProgressBar::new(files.len() as u64).with_style(style);
    bar.enable_steady_tick(Duration::from_millis(200));
    // One level at a time for each thread, so that a slow one holds up no others.
    let each = files.par_iter().with_max_len(1).map(|file| prove_file(file, arguments));
    let results: Vec<_> = each.inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();

    let (mut accepted, mut total) = (0, 0);
    for result in results.into_iter().filter_map(Result::transpose) {
        total += 1;
        match result {
            Err(error) => say(format_args!("error: {error}")),
            Ok(report) => {
                accepted += usize::from(report.accepted);
                match (&arguments.out, &report.replay) {
                    (Some(path), Some(replay)) => save(path, replay.to_text().as_bytes())?,
                    (Some(path), None) => say(format_args!("there is no proof to write to {}", path.display())),
                    (None, _) => {}
                }
                output.result(&report)?;
            }
        }
    }
    output.flush()?;
    say(format_args!("{accepted} of {} proven", counted(total, "level")));
    Ok((accepted == total).into())
}

/// There is no report on a draft that was not asked for by name.
fn prove_file(file: &LevelFile, arguments: &Arguments) -> Result<Option<Report>, FileError> {
    let (game, path) = (file.game()?, &file.path);
    let level = load_level(path, game)?;
    if level.settings.draft && !arguments.paths.iter().any(|named| Target::of(named) == Target::Level(path.to_owned()))
    {
        return Ok(None);
    }
    let mut warnings = levels::playable(path, &level, game, false)?;

    let started = Instant::now();
    let prover = Prover::new(&level, game).map_err(|error| FileError::new(path, error))?;
    let mut verdict = prover.verdict(None, &|| started.elapsed() >= arguments.budget);
    let search_ms = started.elapsed().as_micros() as f64 / 1000.0;

    let started = Instant::now();
    let is_late = || started.elapsed() >= arguments.budget.max(LEAST_TIME_FOR_FINDINGS);
    let mut route = None;
    if let Verdict::Proven(proof) = &mut verdict {
        let (easiest, measured) = prover.ease(proof, &is_late);
        route = (measured.points.len() as u64 > easiest.replay.tick_count()).then_some(measured);
        *proof = easiest;
    }
    let findings = prover.findings(&is_late);
    warnings.extend(findings.problems(&level).into_iter().map(|problem| problem.message));
    if is_late() {
        warnings.push("the budget ran out while looking for traps and unreachable items, so there may be more".into());
    }
    if verdict.proof().is_some() && !verdict.satisfies(game) {
        warnings.push("the game requires a run that takes no damage, and none was found".into());
    }

    let pair = |cell: Cell| [cell.x, cell.y];
    let (obstacle, nearest) = match &verdict {
        Verdict::Proven(_) => (None, None),
        Verdict::Impossible(reason) => (Some(reason.obstacle.name()), Some(pair(reason.nearest))),
        Verdict::Unknown(search) => (None, Some(pair(search.furthest))),
    };
    let replay = verdict.proof().filter(|_| arguments.out.is_some()).map(|proof| {
        let id = LevelEntry::new(path.clone(), Ok(&level)).id;
        let mut replay = Replay { level: Some(id.to_string()), ..proof.replay.clone() };
        Stamp::of(&level, game).mark(&mut replay);
        replay
    });
    Ok(Some(Report {
        level: path.display().to_string(),
        verdict: verdict.name(),
        hits: verdict.proof().map(|proof| proof.hits),
        search_ms,
        unreachable: findings.unreachable.iter().map(ToString::to_string).collect(),
        traps: findings.traps.iter().map(|trap| pair(trap.at)).collect(),
        unproven_entrances: (findings.entrances.iter())
            .map(|entrance| Entrance { id: entrance.id.to_string(), verdict: entrance.verdict.name() })
            .collect(),
        message: verdict.to_string(),
        accepted: verdict.satisfies(game),
        ticks: verdict.proof().map(|proof| proof.replay.tick_count()),
        least_slack: route.and_then(|route| Some(route.hardest()?.slack())),
        obstacle,
        nearest,
        warnings,
        replay,
    }))
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", printable(&self.level), printable(&self.message))?;
        if let Some(slack) = self.least_slack {
            write!(f, "; its hardest jump has {} of slack", counted(slack as usize, "tick"))?;
        }
        self.warnings.iter().try_for_each(|warning| write!(f, "\n  warning: {}", printable(warning)))
    }
}
