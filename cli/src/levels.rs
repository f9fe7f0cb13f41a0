//! From the paths on a command line to levels and their games.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use ledge_format::{Game, Level, Severity, text::Outline};
use ledge_project::{Assets, FileError, LevelEntry, Project, Target, load, load_level};

/// What the levels of one game share.
pub struct Home {
    pub project: Project,
    pub game: Result<Game, FileError>,
    pub assets: Assets,
    levels: OnceLock<Vec<LevelEntry>>,
}

impl Home {
    /// The game's levels, which are read when they are first asked for. A level of no game has no others.
    pub fn levels(&self) -> &[LevelEntry] {
        let game = self.game.as_ref().ok().filter(|_| self.project.is_game());
        self.levels.get_or_init(|| game.and_then(|game| self.project.levels(game).ok()).unwrap_or_default())
    }
}

/// A level that has not been read yet.
pub struct LevelFile {
    pub path: PathBuf,
    pub home: Arc<Home>,
}

impl LevelFile {
    pub fn game(&self) -> Result<&Game, FileError> {
        self.home.game.as_ref().map_err(FileError::clone)
    }
}

/// Each level that `paths` stand for, once. Each game is read once.
pub fn find(paths: &[PathBuf]) -> Result<Vec<LevelFile>, FileError> {
    let mut homes: HashMap<PathBuf, Arc<Home>> = HashMap::new();
    let mut seen = HashSet::new();
    let mut found = Vec::new();
    for path in paths {
        let files = Target::of(path).level_files()?;
        if files.is_empty() {
            return Err(FileError::new(path, "there is no level here"));
        }
        for path in files.into_iter().filter(|path| seen.insert(path.clone())) {
            let project = Project::of_level(&path);
            let home = homes.entry(project.root().to_owned());
            let home = home.or_insert_with(|| {
                Arc::new(Home { game: project.load_game(), assets: project.assets(), levels: OnceLock::new(), project })
            });
            found.push(LevelFile { path, home: home.clone() });
        }
    }
    Ok(found)
}

/// Reads the one level that a command works on, and its game.
pub fn open(path: &Path) -> Result<(Level, Game, Project), FileError> {
    if !matches!(Target::of(path), Target::Level(_)) {
        return Err(FileError::new(path, "this is a game or a folder: name one level"));
    }
    let project = Project::of_level(path);
    let game = project.load_game()?;
    Ok((load_level(path, &game)?, game, project))
}

/// What a file is of which several versions are compared.
pub enum Versioned {
    Game,
    /// A level, with its game.
    Level(Box<Game>),
}

impl Versioned {
    /// What `file` holds. It may be a copy with any name, of the file that belongs at `home`.
    pub fn of(file: &Path, home: &Path) -> Result<Self, FileError> {
        if load(file, |text| Ok(Outline::new(text, 0).name(text) == "Game"))? || home.ends_with("game.ron") {
            return Ok(Self::Game);
        }
        // During a merge `game.ron` may itself be broken. Without it, a game's own entities are kept as text.
        Ok(Self::Level(Box::new(Project::of_level(home).load_game().unwrap_or_default())))
    }
}

/// The errors of design that a level can be played with, or else the first that it cannot.
pub fn playable(path: &Path, level: &Level, game: &Game, has_own_start: bool) -> Result<Vec<String>, FileError> {
    // An answer for a level with a monster or a spring left out would be a wrong one.
    let is_left_out = |id: &_| ledge_prover::is_left_out(&level.entities[id], game);
    let errors = ledge_format::check(level, game).into_iter().filter(|problem| problem.severity == Severity::Error);
    errors
        .map(|error| match error.entity.as_ref().map_or(!has_own_start, is_left_out) {
            true => Err(FileError::new(path, error.message)),
            false => Ok(error.message),
        })
        .collect()
}
