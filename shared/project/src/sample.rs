//! The sample game, which is built into the programs.

use std::{borrow::Cow, env};

use xxhash_rust::xxh3::Xxh3;

use crate::{FileError, Project, installation, keeping, save};

#[derive(rust_embed::Embed)]
#[folder = "../../levels"]
struct Levels;

/// Its `game.ron`. Its art and sound are the built-in assets.
pub const GAME_TEXT: &str = include_str!("../../../game.ron");

/// Its levels and their proofs, each with its path within the game.
pub fn level_files() -> impl Iterator<Item = (String, Cow<'static, [u8]>)> {
    Levels::iter().filter_map(|name| Some((format!("levels/{name}"), Levels::get(&name)?.data)))
}

/// The sample game on disk: the [checkout](installation::checkout), or else a copy in the user's folder.
pub fn open() -> Result<Project, FileError> {
    if let Some(checkout) = installation::checkout() {
        return Ok(checkout);
    }
    // Each release's sample has a folder of its own, so changes saved to an earlier one are never replaced.
    let mut digest = Xxh3::new();
    level_files().map(|(_, contents)| contents).chain([GAME_TEXT.as_bytes().into()]).for_each(|it| digest.update(&it));
    let folder =
        keeping::user_folder().unwrap_or_else(env::temp_dir).join(format!("sample-{:08x}", digest.digest() as u32));
    let game_file = folder.join("game.ron");
    if !game_file.exists() {
        level_files().try_for_each(|(name, contents)| save(&folder.join(name), &contents))?;
        save(&game_file, GAME_TEXT.as_bytes())?;
    }
    Ok(Project::of_folder(&folder))
}
