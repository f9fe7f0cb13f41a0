//! `ledge pack`.

use std::path::PathBuf;

use anyhow::bail;
use ledge_project::{FileError, Target};
use ledge_publish::{PackError, Packed, Runtime, pack};
use serde::Serialize;

use crate::output::{Answer, Output, counted, say};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder
    game: PathBuf,
    /// The folder for players. An earlier pack in it is replaced
    #[arg(short, long, value_name = "FOLDER")]
    out: PathBuf,
    /// Ledge's archive for another system, to pack for that system
    #[arg(long, value_name = "ARCHIVE")]
    runtime: Option<PathBuf>,
}

#[derive(Serialize)]
struct Included {
    level: String,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Answer> {
    let Target::Game(project) = Target::of(&arguments.game) else {
        bail!(FileError::new(&arguments.game, "this is no game: name a folder with a game.ron"));
    };
    let runtime = arguments.runtime.as_deref().map_or_else(Runtime::installed, Runtime::from_archive)?;
    let Packed { program, inspection } = match pack(&project, &runtime, &arguments.out, &|_| true) {
        Ok(packed) => packed,
        Err(PackError::File(error)) => bail!(error),
        Err(PackError::Cancelled) => return Ok(Answer::No),
        Err(PackError::Unfit(errors)) => {
            errors.iter().for_each(|error| say(format_args!("error: {error}")));
            say(format_args!("nothing was packed: the game has {}", counted(errors.len(), "error")));
            return Ok(Answer::No);
        }
    };
    inspection.warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
    for level in &inspection.levels {
        output.result_if_json(&Included { level: level.display().to_string() })?;
    }
    say(format_args!("packed {}: players start {}", inspection.summary(), program.display()));
    Ok(Answer::Yes)
}
