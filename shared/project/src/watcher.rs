//! Notices changes to a game's files, however a program saves them.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::{Assets, FileError, Project, project::resolved};

/// Watches folders rather than files, so that a file which is renamed over, or deleted and written
/// again, is still followed.
pub struct Watcher {
    system: RecommendedWatcher,
    events: Receiver<PathBuf>,
    folders: Vec<(PathBuf, RecursiveMode)>,
}

impl Watcher {
    /// Watches `project`'s `game.ron`, levels and assets. `wake` is called, on another thread, when
    /// there are changes to take.
    pub fn new(project: &Project, wake: impl Fn() + Send + 'static) -> Result<Self, FileError> {
        let (sender, events) = mpsc::channel();
        let root = resolved(project.root());
        let everything = root.clone();
        let forward = move |event: notify::Result<notify::Event>| {
            // When events were lost, anything may have changed.
            let paths = event
                .ok()
                .filter(|event| !event.need_rescan())
                .map_or_else(|| vec![everything.clone()], |event| event.paths);
            if paths.into_iter().all(|path| sender.send(path).is_ok()) {
                wake();
            }
        };
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let cannot_watch = |error| FileError::new(project.root(), format!("cannot watch it for changes: {error}"));
        let mut system = RecommendedWatcher::new(forward, config).map_err(cannot_watch)?;
        system.watch(&root, RecursiveMode::NonRecursive).map_err(cannot_watch)?;

        let mut watcher = Self { system, events, folders: vec![(root.clone(), RecursiveMode::NonRecursive)] };
        if project.is_game() {
            watcher.add(resolved(&project.levels_folder()), RecursiveMode::Recursive);
            watcher.add(resolved(&project.assets_folder()), RecursiveMode::Recursive);
            watcher.follow(&project.game_file());
        } else {
            // A level with no game may lie in a home folder, which is far too large to watch whole.
            for part in Assets::usual_folders() {
                watcher.add(root.join(part), RecursiveMode::Recursive);
            }
        }
        Ok(watcher)
    }

    /// Also watches one file, wherever it lies and wherever a symbolic link leads.
    pub fn follow(&mut self, file: &Path) {
        for spelling in Self::spellings(file) {
            self.add(spelling.parent().unwrap_or(&spelling).to_owned(), RecursiveMode::NonRecursive);
        }
    }

    /// The file's own name, and the name of what it links to, as events spell them.
    fn spellings(file: &Path) -> [PathBuf; 2] {
        [resolved(file.parent().unwrap_or(file)).join(file.file_name().unwrap_or_default()), resolved(file)]
    }

    /// Whether any of `changes` may concern `file`.
    pub fn touches(changes: &[PathBuf], file: &Path) -> bool {
        !changes.is_empty()
            && Self::spellings(file).iter().any(|file| changes.iter().any(|change| file.starts_with(change)))
    }

    fn add(&mut self, folder: PathBuf, mode: RecursiveMode) {
        let covers = |(known, known_mode): &(PathBuf, _)| {
            *known == folder || (*known_mode == RecursiveMode::Recursive && folder.starts_with(known))
        };
        if !self.folders.iter().any(covers) {
            // A folder that is missing now is watched when it appears.
            let _ = self.system.watch(&folder, mode);
            self.folders.push((folder, mode));
        }
    }

    /// The files and folders that changed since the last call, waiting up to `patience` for the first.
    pub fn changes(&mut self, patience: Duration) -> Vec<PathBuf> {
        let changes: BTreeSet<_> =
            self.events.recv_timeout(patience).into_iter().chain(self.events.try_iter()).collect();
        for (folder, mode) in self.folders.iter().filter(|(folder, _)| changes.contains(folder)) {
            let _ = self.system.watch(folder, *mode);
        }
        changes.into_iter().collect()
    }
}
