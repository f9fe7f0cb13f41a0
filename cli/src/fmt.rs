//! `ledge fmt`.

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use ledge_format::Game;
use ledge_project::{FileError, Target, holds, load, reformat_level, save};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    levels::{self, LevelFile},
    output::{Answer, Output, say},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Levels, folders of levels, or games. A `game.ron` is formatted only when it is named itself
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
    /// Write the one level to this file, and leave the original alone
    #[arg(long, value_name = "FILE", conflicts_with = "check")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Report {
    level: String,
    changed: bool,
}

enum File<'a> {
    Game(&'a Path),
    Level(LevelFile),
}

impl File<'_> {
    fn path(&self) -> &Path {
        match self {
            Self::Game(path) => path,
            Self::Level(file) => &file.path,
        }
    }

    fn canonical_text(&self) -> Result<String, FileError> {
        match self {
            Self::Game(path) => load(path, |text| Ok(Game::parse(text)?.to_text(text))),
            Self::Level(file) => reformat_level(&file.path, file.game()?),
        }
    }
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Answer> {
    let is_game_file = |path: &PathBuf| path.is_file() && matches!(Target::of(path), Target::Game(_));
    let (games, others): (Vec<_>, Vec<_>) = arguments.paths.iter().cloned().partition(is_game_file);
    let files: Vec<_> =
        games.iter().map(|path| File::Game(path)).chain(levels::find(&others)?.into_iter().map(File::Level)).collect();
    if arguments.out.is_some() && files.len() > 1 {
        clap::Error::raw(
            ErrorKind::ArgumentConflict,
            format!("--out takes one level, and these paths hold {}\n", files.len()),
        )
        .exit();
    }

    let outcomes: Vec<_> = files.par_iter().map(|file| format(file, arguments)).collect();
    let mut answer = Answer::Yes;
    for (file, outcome) in files.iter().zip(outcomes) {
        let path = file.path().display();
        match &outcome {
            Err(error) => say(format_args!("error: {error}")),
            Ok(true) if arguments.check => say(format_args!("{path} is not in the canonical form")),
            Ok(true) if arguments.out.is_none() => say(format_args!("formatted {path}")),
            Ok(_) => {}
        }
        if outcome.as_ref().map_or(true, |changed| *changed && arguments.check) {
            answer = Answer::No;
        }
        if let Ok(changed) = outcome {
            output.result_if_json(&Report { level: path.to_string(), changed })?;
        }
    }
    Ok(answer)
}

/// Returns whether the file that is written changed, or would change.
fn format(file: &File<'_>, arguments: &Arguments) -> Result<bool, FileError> {
    let text = file.canonical_text()?;
    let destination = arguments.out.as_deref().unwrap_or(file.path());
    let changed = !holds(destination, text.as_bytes());
    if changed && !arguments.check {
        save(destination, text.as_bytes())?;
    }
    Ok(changed)
}
