//! `ledge schema`.

use std::path::PathBuf;

use anyhow::bail;
use ledge_format::Game;
use ledge_project::{FileError, Target};

use crate::output::{Answer, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A game, to describe its own entity types too
    game: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Answer> {
    let game = match arguments.game.as_deref().map(|path| (path, Target::of(path))) {
        None => Game::default(),
        Some((_, Target::Game(project))) => project.load_game()?,
        Some((path, _)) => bail!(FileError::new(path, "this is no game: name a folder with a game.ron")),
    };
    output.text(format!("{:#}\n", ledge_convert::level_schema(&game)).as_bytes())?;
    Ok(Answer::Yes)
}
