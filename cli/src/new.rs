//! `ledge new`.

use std::path::PathBuf;

use ledge_publish::{Beginning, new_game, title_for};
use serde::Serialize;

use crate::output::{Answer, Output, say};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to make, or an empty one
    game: PathBuf,
    /// What players see it called [default: the folder's name]
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    title: Option<String>,
    /// Start from a copy of the sample game, in place of one small level
    #[arg(long)]
    sample: bool,
}

#[derive(Serialize)]
struct Made {
    level: String,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Answer> {
    let title = arguments.title.clone().unwrap_or_else(|| title_for(&arguments.game));
    let beginning = if arguments.sample { Beginning::Sample } else { Beginning::Starter };
    for level in new_game(&arguments.game, &title, beginning)?.level_files()? {
        output.result_if_json(&Made { level: level.display().to_string() })?;
    }
    say(format_args!("made the game {title:?} in {}: open that folder with ledge-editor", arguments.game.display()));
    Ok(Answer::Yes)
}
