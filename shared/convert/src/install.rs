//! The game that an import goes into, and what is written there.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ledge_format::Game;
use ledge_project::{Assets, FileError, Target, load, read_text};

use crate::{Choices, Import, Progress, writing::Writing};

/// A game's folder, which need not exist yet.
#[derive(Clone, Debug)]
pub struct Destination {
    /// The folder.
    pub root: PathBuf,
    /// Its `game.ron`, or the defaults.
    pub game: Game,
    /// That file's text, if there is one.
    pub game_text: Option<String>,
}

impl Destination {
    /// A game that is still to be made.
    pub fn new_game(root: &Path) -> Self {
        Self { root: root.to_owned(), game: Game::default(), game_text: None }
    }

    /// The game that a folder or a `game.ron` stands for, or else a new one in that folder.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        match Target::of(path) {
            Target::Game(project) => Ok(Self {
                root: project.root().to_owned(),
                game: project.load_game()?,
                game_text: Some(read_text(&project.game_file())?),
            }),
            _ if path.is_file() => Err(FileError::new(path, "this is a file: name a game's folder, or a new one")),
            _ => Ok(Self::new_game(path)),
        }
    }

    /// Where the designer's choices are kept.
    pub fn choices_file(&self) -> PathBuf {
        self.root.join(Choices::FILE_NAME)
    }

    /// Those choices, or none if there is no file.
    pub fn choices(&self) -> Result<Choices, FileError> {
        let file = self.choices_file();
        if file.is_file() { load(&file, Choices::parse) } else { Ok(Choices::default()) }
    }
}

impl Import {
    /// The game's assets as they would be after it, to draw a preview with.
    pub fn assets(&self) -> Assets {
        let folder = self.destination.root.join("assets");
        let named = |(path, bytes): &(PathBuf, Arc<[u8]>)| {
            Some((path.strip_prefix(&folder).ok()?.to_str()?.replace('\\', "/"), bytes.clone()))
        };
        Assets::with_unwritten(folder.clone(), self.files.iter().filter_map(named).collect())
    }

    /// Has [`Import::install`] keep these choices too, with the comments of the file that holds them now.
    pub fn keep_choices(&mut self, choices: &Choices) -> Result<(), FileError> {
        let file = self.destination.choices_file();
        let before = if file.is_file() { read_text(&file)? } else { String::new() };
        if file.is_file() || *choices != Choices::default() {
            self.files.push((file, choices.to_text(&before).into_bytes().into()));
        }
        Ok(())
    }

    /// Writes the assets, the game's file and the levels. If it fails or is cancelled, the folder is as it was.
    pub fn install(&self, progress: &Progress) -> Result<(), FileError> {
        let Destination { root, game, game_text } = &self.destination;
        let game_file = root.join("game.ron");
        if game_file.is_file().then(|| read_text(&game_file)).transpose()? != *game_text {
            return Err(FileError::new(&game_file, "it has changed since the import began"));
        }
        let (mut writing, all) = (Writing::within(root), self.files.len() + self.levels.len());
        for (done, (path, contents)) in self.files.iter().enumerate() {
            progress.report(root, "Writing images", done, all)?;
            writing.write(path, contents, self.placement.replace || *path == self.destination.choices_file())?;
        }
        if game_text.is_none() || self.game != *game {
            writing.write(&game_file, self.game.to_text(game_text.as_deref().unwrap_or_default()).as_bytes(), true)?;
        }
        for (done, level) in self.levels.iter().enumerate() {
            progress.report(root, "Writing levels", self.files.len() + done, all)?;
            writing.write(&level.path, level.level.to_text(&self.game).as_bytes(), self.placement.replace)?;
        }
        writing.keep();
        Ok(())
    }
}
