//! `ledge merge`, also as git's merge driver.

use std::path::PathBuf;

use ledge_format::{
    compare::{Merged, Side, merge, merge_game_text},
    text::printable,
};
use ledge_project::{FileError, load_level, read_text, save};
use serde::Serialize;

use crate::{
    levels::Versioned,
    output::{Answer, Output, counted, say},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The version that both sides started from
    base: PathBuf,
    /// Our version, which is overwritten with the result
    ours: PathBuf,
    /// Their version
    theirs: PathBuf,
    /// Where the file belongs, if OURS is a temporary copy
    #[arg(long, value_name = "FILE")]
    path: Option<PathBuf>,
    /// Settle every conflict for this side, and succeed
    #[arg(long, value_name = "SIDE", value_parser = ["ours", "theirs"])]
    prefer: Option<String>,
}

#[derive(Serialize)]
struct Report {
    level: String,
    conflicts: Vec<String>,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Answer> {
    let files = [&arguments.base, &arguments.ours, &arguments.theirs];
    let home = arguments.path.as_ref().unwrap_or(&arguments.ours);
    let choose = |_| if arguments.prefer.as_deref() == Some("theirs") { Side::Theirs } else { Side::Ours };
    let Merged { value: text, conflicts } = match Versioned::of(&arguments.ours, home)? {
        Versioned::Game => {
            let [base, ours, theirs] = files.map(|file| read_text(file));
            merge_game_text([&base?, &ours?, &theirs?], choose)
                .map_err(|(index, error)| FileError::in_text(files[index], error))?
        }
        Versioned::Level(game) => {
            let [base, ours, theirs] = files.map(|file| load_level(file, &game));
            let merged = merge(&base?, &ours?, &theirs?, &game, choose);
            Merged { value: merged.value.to_text(&game), conflicts: merged.conflicts }
        }
    };

    let conflicts: Vec<_> = conflicts.iter().map(ToString::to_string).collect();
    let is_settled = conflicts.is_empty() || arguments.prefer.is_some();
    // The file says what it lacks, so that nobody commits it unawares.
    let notes = conflicts
        .iter()
        .filter(|_| !is_settled)
        .map(|conflict| format!("// CONFLICT, ours kept: {}\n", printable(conflict)));
    save(&arguments.ours, (notes.collect::<String>() + &text).as_bytes())?;
    for conflict in &conflicts {
        say(format_args!("{}: conflict in {conflict}", home.display()));
    }
    if !is_settled {
        say(format_args!(
            "{}: {}; ours is kept there, and noted at the top of the file",
            home.display(),
            counted(conflicts.len(), "conflict")
        ));
    }
    output.result_if_json(&Report { level: home.display().to_string(), conflicts })?;
    Ok(is_settled.into())
}
