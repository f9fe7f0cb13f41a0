//! Which game a file belongs to, and what levels a game has.

use std::{
    fs,
    path::{Path, PathBuf},
};

use ledge_format::Game;

use crate::{Assets, FileError, LevelEntry, load};

const GAME_FILE: &str = "game.ron";

/// A game's folder, or the folder of a level that belongs to no game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    root: PathBuf,
    has_game_file: bool,
}

/// What a path on the command line names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// One level's file.
    Level(PathBuf),
    /// A game: its folder or its `game.ron`.
    Game(Project),
    /// Any other folder.
    Folder(PathBuf),
}

impl Target {
    /// What `path` names. It need not exist.
    pub fn of(path: &Path) -> Self {
        let names_game = path.file_name().is_some_and(|name| name == GAME_FILE) && path.is_file();
        match path.parent().filter(|_| names_game) {
            Some(folder) => Self::Game(Project { root: folder.to_owned(), has_game_file: true }),
            None if path.join(GAME_FILE).is_file() => {
                Self::Game(Project { root: path.to_owned(), has_game_file: true })
            }
            None if path.is_dir() => Self::Folder(path.to_owned()),
            None => Self::Level(path.to_owned()),
        }
    }

    /// The level files that it stands for, in the natural order of their names. A link that leads
    /// out of the game is followed only when it is named itself.
    pub fn level_files(&self) -> Result<Vec<PathBuf>, FileError> {
        let (project, folder) = match self {
            Self::Level(path) => return Ok(vec![path.clone()]),
            Self::Game(project) => (project.clone(), project.levels_folder()),
            Self::Folder(folder) => (Project::of_folder(folder), folder.clone()),
        };
        let files = project.files_in(&folder)?;
        files.iter().try_for_each(|file| project.confine(file)).map(|()| files)
    }
}

impl Project {
    /// The game of the nearest `game.ron` above the level at `path`, or else the level's own folder.
    pub fn of_level(path: &Path) -> Self {
        Self::of_folder(path.parent().unwrap_or(path))
    }

    /// The game of the nearest `game.ron` in or above `folder`, or else that folder.
    pub fn of_folder(folder: &Path) -> Self {
        let folder = resolved(folder);
        match folder.ancestors().find(|ancestor| ancestor.join(GAME_FILE).is_file()) {
            Some(root) => Self { root: root.to_owned(), has_game_file: true },
            None => Self { root: folder, has_game_file: false },
        }
    }

    /// Its folder.
    pub fn root(&self) -> &Path {
        if self.root.as_os_str().is_empty() { Path::new(".") } else { &self.root }
    }

    /// Whether it has a `game.ron`.
    pub fn is_game(&self) -> bool {
        self.has_game_file
    }

    /// Where its `game.ron` is, or would be.
    pub fn game_file(&self) -> PathBuf {
        self.root.join(GAME_FILE)
    }

    /// Where its levels lie.
    pub fn levels_folder(&self) -> PathBuf {
        self.part("levels")
    }

    /// Where its own assets lie. Those of a level with no game lie beside it.
    pub fn assets_folder(&self) -> PathBuf {
        self.part("assets")
    }

    fn part(&self, name: &str) -> PathBuf {
        if self.has_game_file { self.root.join(name) } else { self.root().to_owned() }
    }

    /// Its assets, over the built-in ones.
    pub fn assets(&self) -> Assets {
        self.confine(&self.assets_folder()).map_or_else(|_| Assets::built_in(), |()| Assets::over(self.assets_folder()))
    }

    /// Its `game.ron`, or the defaults if it has none.
    pub fn load_game(&self) -> Result<Game, FileError> {
        if !self.has_game_file {
            return Ok(Game::default());
        }
        [self.game_file(), self.levels_folder(), self.assets_folder()]
            .iter()
            .try_for_each(|part| self.confine(part))?;
        load(&self.game_file(), Game::parse)
    }

    /// Refuses a path that leads out of its folder. A stranger's game may hold links to anywhere.
    pub fn confine(&self, path: &Path) -> Result<(), FileError> {
        let is_within = resolved(path).starts_with(resolved(self.root()));
        is_within
            .then_some(())
            .ok_or_else(|| FileError::new(path, "it leads outside the game's folder, so it is not followed"))
    }

    /// Whether `path` lies among its levels.
    pub fn has_level(&self, path: &Path) -> bool {
        resolved(path.parent().unwrap_or(path)).starts_with(resolved(&self.levels_folder()))
    }

    /// Its level files, in the natural order of their names, without links that lead outside it.
    pub fn level_files(&self) -> Result<Vec<PathBuf>, FileError> {
        let mut files = self.files_in(&self.levels_folder())?;
        files.retain(|file| self.confine(file).is_ok());
        Ok(files)
    }

    fn files_in(&self, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
        self.confine(folder)?;
        if folder.exists() { level_files_in(folder, self.is_game()) } else { Ok(Vec::new()) }
    }

    /// Its levels in the order of play, drafts and broken ones too. This reads every one of them.
    pub fn levels(&self, game: &Game) -> Result<Vec<LevelEntry>, FileError> {
        let entry = |path: PathBuf| LevelEntry::read(path, game);
        let mut levels: Vec<_> = self.level_files()?.into_iter().map(entry).collect();
        levels.sort_by_cached_key(|level| game.order.iter().position(|id| *id == level.id).unwrap_or(usize::MAX));
        Ok(levels)
    }
}

/// One spelling for a folder, whatever links and dots lead to it, even if it does not exist yet.
pub fn resolved(folder: &Path) -> PathBuf {
    let folder = Path::new(".").join(folder);
    let existing = folder.ancestors().find_map(|ancestor| {
        Some(dunce::canonicalize(ancestor).ok()?.join(folder.strip_prefix(ancestor).ok()?).components().collect())
    });
    existing.unwrap_or(folder)
}

/// Levels of no game have their assets beside them, some of which are RON files too.
fn level_files_in(folder: &Path, is_in_game: bool) -> Result<Vec<PathBuf>, FileError> {
    let cannot_list = |error| FileError::io(folder, "list it", &error);
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(cannot_list)? {
        let entry = entry.map_err(cannot_list)?;
        let (path, name) = (entry.path(), entry.file_name());
        // Text editors and macOS leave hidden files beside the real ones.
        if name.as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.file_type().map_err(cannot_list)?.is_dir() {
            match Target::of(&path) {
                Target::Folder(_) if !is_in_game && Assets::usual_folders().any(|assets| name == *assets) => {}
                Target::Game(inner) => files.extend(inner.files_in(&inner.levels_folder())?),
                _ => files.extend(level_files_in(&path, is_in_game)?),
            }
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
            && name != GAME_FILE
            && path.is_file()
        {
            files.push(path);
        }
    }
    // Without the extension, `cave` comes before `cave-2`.
    let key = |path: &PathBuf| path.with_extension("").to_string_lossy().to_lowercase();
    files.sort_by(|a, b| alphanumeric_sort::compare_str(key(a), key(b)).then_with(|| a.cmp(b)));
    Ok(files)
}
