//! `ledge diff`, also as git's diff driver.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use ledge_format::{
    Game, Level,
    compare::{Change, ChangeKind, diff, diff_records},
    text::printable,
};
use ledge_project::{FileError, load, load_level};
use serde::Serialize;

use crate::{
    levels::Versioned,
    output::{Answer, Output, say},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The earlier version of a level or of a `game.ron`
    old: PathBuf,
    /// The later version
    new: PathBuf,
    /// Exit with 1 if they differ
    #[arg(long)]
    exit_code: bool,
}

#[derive(clap::Args)]
pub struct GitArguments {
    /// As git passes them: the path, and then the file, hash and mode of each version
    #[arg(required = true, allow_hyphen_values = true)]
    fields: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Report {
    level: String,
    changes: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    kind: &'static str,
    message: String,
    entity: Option<String>,
}

impl Report {
    fn new(path: &Path, changes: Vec<Change>) -> Self {
        let line = |change: Change| {
            let kind = match change.kind {
                ChangeKind::Added => "added",
                ChangeKind::Removed => "removed",
                ChangeKind::Changed => "changed",
            };
            Line { kind, message: change.words, entity: change.entity.map(|id| id.to_string()) }
        };
        Self { level: path.display().to_string(), changes: changes.into_iter().map(line).collect() }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", printable(&self.level), if self.changes.is_empty() { " no change" } else { "" })?;
        self.changes.iter().try_for_each(|change| write!(f, "\n  {}", printable(&change.message)))
    }
}

/// `home` is where the file belongs, which says what game it is of.
fn changes(old: &Path, new: &Path, home: &Path) -> Result<Vec<Change>, FileError> {
    Ok(match Versioned::of(new, home)? {
        Versioned::Game => diff_records(&load(old, Game::parse)?, &load(new, Game::parse)?),
        Versioned::Level(game) => {
            let read = |path| -> Result<Level, _> { load_level(path, &game) };
            diff(&read(old)?, &read(new)?, &game)
        }
    })
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Answer> {
    let report = Report::new(&arguments.new, changes(&arguments.old, &arguments.new, &arguments.new)?);
    output.result(&report)?;
    Ok((!arguments.exit_code || report.changes.is_empty()).into())
}

/// git gives up the whole diff when its driver fails, so a file that cannot be read is only reported.
pub fn run_for_git(arguments: &GitArguments, output: &mut Output) -> anyhow::Result<Answer> {
    let whole = |kind, words: &str| Ok(vec![Change { kind, words: words.into(), places: Vec::new(), entity: None }]);
    let nothing = Path::new("/dev/null");
    let changes = match &arguments.fields[..] {
        [_, old, ..] if old == nothing => whole(ChangeKind::Added, "added the file"),
        [_, _, _, _, new, ..] if new == nothing => whole(ChangeKind::Removed, "removed the file"),
        [path, old, _, _, new, ..] => changes(old, new, path),
        _ => whole(ChangeKind::Changed, "has a merge that is not settled"),
    };
    let path = arguments.fields.get(7).unwrap_or(&arguments.fields[0]);
    match changes {
        Ok(changes) => output.result(&Report::new(path, changes))?,
        Err(error) => say(format_args!("{}: {error}; `git diff --no-ext-diff` shows the text", path.display())),
    }
    Ok(Answer::Yes)
}
