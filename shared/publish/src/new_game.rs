//! A new game's folder, ready for git.

use std::{borrow::Cow, fs, path::Path};

use ledge_format::Game;
use ledge_project::{FileError, Project, sample, save};

use crate::pack::PACK_FOLDER;

/// What a new game starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beginning {
    /// One small level, and the default rules.
    Starter,
    /// The whole sample game.
    Sample,
}

/// The lines of `.gitattributes` that hand a game's files, or a folder's levels, to Ledge's drivers.
pub fn git_attributes(is_game: bool) -> Vec<String> {
    let patterns = if is_game { &["/game.ron", "/levels/**/*.ron"][..] } else { &["/*.ron"] };
    patterns.iter().map(|pattern| format!("{pattern} diff=ledge merge=ledge")).collect()
}

/// A title made of a folder's name: `moon-cat` gives `Moon cat`.
pub fn title_for(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or(folder.to_owned());
    let name = folder.file_name().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
    let mut letters = name.trim().chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => Game::default().title.to_string(),
    }
}

/// Makes a game in `folder`, which must be missing or hold only hidden files, such as a fresh `.git`.
/// No file is ever replaced.
pub fn new_game(folder: &Path, title: &str, beginning: Beginning) -> Result<Project, FileError> {
    refuse_if_used(folder)?;
    let mut files: Vec<(String, Cow<'_, [u8]>)> = match beginning {
        Beginning::Starter => {
            vec![("levels/01-first-level.ron".into(), include_bytes!("../starter/01-first-level.ron").into())]
        }
        Beginning::Sample => sample::level_files().collect(),
    };
    // git keeps no empty folder.
    files.push(("assets/.gitkeep".into(), Cow::default()));
    // Ledge writes LF, so a checkout with CRLF would change in every line on its first save.
    let attributes =
        ["*.ron text eol=lf".into(), "*.replay text eol=lf".into()].into_iter().chain(git_attributes(true));
    files.push((".gitattributes".into(), attributes.map(|line| line + "\n").collect::<String>().into_bytes().into()));
    files.push((".gitignore".into(), format!("/{PACK_FOLDER}/\n.DS_Store\nThumbs.db\n").into_bytes().into()));
    // It comes last, as it is what makes the folder a game.
    files.push(("game.ron".into(), game_text(folder, title, beginning)?.into_bytes().into()));

    for (name, contents) in files.iter().filter(|(name, _)| folder.join(name).symlink_metadata().is_err()) {
        save(&folder.join(name), contents)?;
    }
    Ok(Project::of_folder(folder))
}

fn refuse_if_used(folder: &Path) -> Result<(), FileError> {
    if folder.symlink_metadata().is_err() {
        return Ok(());
    }
    let entries = fs::read_dir(folder).map_err(|error| FileError::io(folder, "make a game here", &error))?;
    let mut names = entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned());
    match names.find(|name| !name.starts_with('.')) {
        Some(_) if folder.join("game.ron").exists() => Err(FileError::new(folder, "there is a game here already")),
        Some(name) => Err(FileError::new(folder, format!("a new game needs an empty folder, but this holds {name:?}"))),
        None => Ok(()),
    }
}

fn game_text(folder: &Path, title: &str, beginning: Beginning) -> Result<String, FileError> {
    let model = if beginning == Beginning::Sample { sample::GAME_TEXT } else { "Game(version: 1)" };
    let game = Game::parse(model).map_err(|error| FileError::in_text(&folder.join("game.ron"), error))?;
    // With an id of its own, players' progress survives a new title and is not shared with a namesake.
    let id = Some(format!("{:016x}", fastrand::u64(..)).into());
    Ok(Game { title: title.into(), id, ..game }.to_text(model))
}
