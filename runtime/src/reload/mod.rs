//! Follows the files that are being played, and the editor, on a worker, so that play never waits for a load.

mod worker;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::{Duration, SystemTime},
};

use ledge_format::{Game, Level};
use ledge_project::{
    FileError, Project,
    link::{Draft, Launch},
    load_level,
};
use worker::Worker;

/// What is being played.
#[derive(Clone, Debug)]
pub struct Source {
    /// Its game's folder.
    pub project: Project,
    /// Its rules.
    pub game: Arc<Game>,
    /// Its level, unless a menu is showing.
    pub level: Option<Level>,
    /// The level's file, unless it was never saved.
    pub file: Option<PathBuf>,
}

impl Source {
    /// A game, to start at its title.
    pub fn of_game(project: Project) -> Result<Self, FileError> {
        if project.level_files()?.is_empty() {
            return Err(FileError::new(&project.levels_folder(), "there is no level here"));
        }
        Ok(Self { game: Arc::new(project.load_game()?), project, level: None, file: None })
    }

    /// One level, to playtest.
    pub fn of_level(file: PathBuf) -> Result<Self, FileError> {
        let project = Project::of_level(&file);
        let game = Arc::new(project.load_game()?);
        Ok(Self { level: Some(playable(&file, &game)?), project, game, file: Some(file) })
    }

    /// When the level's file was last written.
    pub(crate) fn level_written(&self) -> Option<SystemTime> {
        written(self.file.as_ref()?)
    }
}

impl From<Draft> for Source {
    fn from(draft: Draft) -> Self {
        Self {
            project: Project::of_folder(&draft.folder),
            game: draft.game,
            level: Some(draft.level),
            file: draft.file,
        }
    }
}

/// What changed.
#[derive(Debug)]
pub enum Change {
    /// The level or the game. Play goes on in it.
    Loaded(Source),
    /// The editor asks for this to be played from its start.
    Restart(Source, Launch),
    /// A file is broken, and the last good version stays.
    Broken(FileError),
    /// No more drafts will come, for that reason.
    EditorLost(String),
    /// These files or folders, which may be assets.
    Files(Vec<PathBuf>),
}

enum Order {
    /// With whom to tell once the files are being watched.
    Follow(Source, Sender<()>),
    Draft {
        draft: Draft,
        launch: Option<Launch>,
    },
    Tell(Change),
    Look,
    Stop,
}

/// Passes the editor's drafts to a [`Reloader`].
#[derive(Clone)]
pub struct DraftInbox(Sender<Order>);

impl DraftInbox {
    /// Has `draft` played, afresh if there is a `launch`.
    pub fn deliver(&self, draft: Draft, launch: Option<Launch>) {
        let _ = self.0.send(Order::Draft { draft, launch });
    }

    /// Has the player told why no more will come.
    pub fn lose_editor(&self, why: String) {
        let _ = self.0.send(Order::Tell(Change::EditorLost(why)));
    }
}

/// The worker's handle.
pub struct Reloader {
    orders: Sender<Order>,
    changes: Receiver<Change>,
}

impl Reloader {
    /// Starts a worker that follows nothing yet.
    pub fn start() -> Self {
        let (orders, waiting_orders) = mpsc::channel();
        let (news, changes) = mpsc::channel();
        let worker = Worker::new(orders.clone(), news);
        thread::spawn(move || worker.run(&waiting_orders));
        Self { orders, changes }
    }

    /// Follows the files of `source` from now on, and no others. No later save is missed.
    pub fn follow(&self, source: Source) {
        let (watching, is_watching) = mpsc::channel();
        let _ = self.orders.send(Order::Follow(source, watching));
        let _ = is_watching.recv();
    }

    /// Where the editor's drafts go.
    pub fn inbox(&self) -> DraftInbox {
        DraftInbox(self.orders.clone())
    }

    /// The next change, waiting up to `patience` for one.
    pub fn next_change(&self, patience: Duration) -> Option<Change> {
        self.changes.recv_timeout(patience).ok()
    }
}

impl Drop for Reloader {
    fn drop(&mut self) {
        let _ = self.orders.send(Order::Stop);
    }
}

/// Reads a level that can be played. Other faults of design do not stop a game.
pub(crate) fn playable(file: &Path, game: &Game) -> Result<Level, FileError> {
    let level = load_level(file, game)?;
    if level.has_start() { Ok(level) } else { Err(FileError::new(file, ledge_sim::NoStart)) }
}

fn written(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).ok()?.modified().ok()
}
