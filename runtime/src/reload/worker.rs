//! The thread that loads changed files, and tells a lasting fault from a save under way.

use std::{
    collections::VecDeque,
    fs,
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError, Sender},
    },
    time::{Duration, Instant, SystemTime},
};

use ledge_format::{Edit, Game, Level};
use ledge_project::{
    FileError, Project, Watcher,
    link::{Draft, Launch},
};

use super::{Change, Order, Source, playable, written};

/// A program that saves in place, or deletes and writes again, leaves the file broken for a moment.
/// A fault is shown only once it has lasted this long.
const GRACE: Duration = Duration::from_millis(30);
const GRACE_WHEN_BLANK: Duration = Duration::from_millis(300);
/// How many of the editor's last drafts are remembered, to recognise its own saves.
const RECENT_DRAFTS: usize = 64;

pub(super) struct Worker {
    wake: Sender<Order>,
    news: Sender<Change>,
    followed: Option<Followed>,
    drafts: VecDeque<(Level, Arc<Game>)>,
}

struct Followed {
    source: Source,
    watcher: Option<Watcher>,
    /// When the files were written, as of the last good load. One save raises many events.
    stamps: [Option<SystemTime>; 2],
    fault: Option<Fault>,
}

enum Fault {
    Waiting { error: FileError, until: Instant },
    Shown(FileError),
}

impl Worker {
    /// One that follows nothing yet. `wake` leads to its own orders.
    pub fn new(wake: Sender<Order>, news: Sender<Change>) -> Self {
        Self { wake, news, followed: None, drafts: VecDeque::new() }
    }

    pub fn run(mut self, orders: &Receiver<Order>) {
        loop {
            let patience = match self.followed.as_ref().and_then(|followed| followed.fault.as_ref()) {
                Some(Fault::Waiting { until, .. }) => until.saturating_duration_since(Instant::now()),
                _ => Duration::MAX,
            };
            match orders.recv_timeout(patience) {
                Ok(Order::Follow(source, watching)) => {
                    self.follow(source);
                    let _ = watching.send(());
                }
                Ok(Order::Draft { draft, launch }) => self.take_draft(draft, launch),
                Ok(Order::Tell(change)) => self.tell(change),
                Ok(Order::Look) => self.look(),
                Err(RecvTimeoutError::Timeout) => self.show_fault(),
                Ok(Order::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn tell(&self, change: Change) {
        let _ = self.news.send(change);
    }

    fn follow(&mut self, source: Source) {
        let kept = self.followed.take().filter(|old| old.source.project == source.project).and_then(|old| old.watcher);
        let wake = self.wake.clone();
        let watcher = kept.map_or_else(|| Watcher::new(&source.project, move || drop(wake.send(Order::Look))), Ok);
        let mut watcher = watcher.map_err(|error| self.tell(Change::Broken(error))).ok();
        if let Some((watcher, file)) = watcher.as_mut().zip(source.file.as_ref()) {
            watcher.follow(file);
        }
        self.followed = Some(Followed { stamps: stamps(&source), source, watcher, fault: None });
    }

    fn take_draft(&mut self, draft: Draft, launch: Option<Launch>) {
        self.drafts.truncate(RECENT_DRAFTS - 1);
        self.drafts.push_front((draft.level.clone(), draft.game.clone()));
        let source = Source::from(draft);
        self.follow(source.clone());
        self.tell(match launch {
            Some(launch) => Change::Restart(source, launch),
            None => Change::Loaded(source),
        });
    }

    fn look(&mut self) {
        let Some(followed) = &mut self.followed else { return };
        let changes = followed.watcher.as_mut().map(|watcher| watcher.changes(Duration::ZERO)).unwrap_or_default();
        let source = &followed.source;
        let level_changed = source.file.as_ref().is_some_and(|file| Watcher::touches(&changes, file));
        if level_changed || Watcher::touches(&changes, &source.project.game_file()) {
            // What the editor has not saved must outlast a change to `game.ron`.
            let reads_level = level_changed || self.drafts.is_empty() || followed.fault.is_some();
            match followed.load(reads_level) {
                Ok(source) => self.take_load(source),
                Err(error) => followed.note_fault(error),
            }
        }
        if !changes.is_empty() {
            self.tell(Change::Files(changes));
        }
    }

    fn take_load(&mut self, source: Source) {
        let Some(followed) = &mut self.followed else { return };
        let was_broken = matches!(followed.fault.take(), Some(Fault::Shown(_)));
        let is_new = std::mem::replace(&mut followed.stamps, stamps(&source)) != followed.stamps
            || (&source.level, &source.game) != (&followed.source.level, &followed.source.game);
        // The editor's own save may arrive after edits that are newer still.
        let is_echo =
            self.drafts.iter().any(|(level, game)| source.level.as_ref() == Some(level) && source.game == *game);
        if was_broken || (is_new && !is_echo) {
            followed.source = source.clone();
            self.tell(Change::Loaded(source));
        }
    }

    fn show_fault(&mut self) {
        if let Some(followed) = &mut self.followed
            && let Some(Fault::Waiting { error, .. }) = followed.fault.take()
        {
            followed.fault = Some(Fault::Shown(error.clone()));
            self.tell(Change::Broken(error));
        }
    }
}

impl Followed {
    fn load(&self, reads_level: bool) -> Result<Source, FileError> {
        let old = &self.source;
        // A game stays one while its `game.ron` is away, but a lone level may gain one.
        let project = if old.project.is_game() { old.project.clone() } else { Project::of_folder(old.project.root()) };
        let game = Arc::new(project.load_game()?);
        let level = match (&old.level, old.file.as_ref().filter(|_| reads_level)) {
            (Some(played), Some(file)) => Some(sharing_with(played, playable(file, &game)?)),
            (level, _) => level.clone(),
        };
        Ok(Source { project, game, level, file: old.file.clone() })
    }

    fn note_fault(&mut self, error: FileError) {
        if !matches!(&self.fault, Some(Fault::Shown(shown)) if *shown == error) {
            let is_blank = fs::metadata(&error.path).map_or(true, |file| file.len() == 0);
            self.fault =
                Some(Fault::Waiting { error, until: Instant::now() + if is_blank { GRACE_WHEN_BLANK } else { GRACE } });
        }
    }
}

/// `new`, sharing whatever did not change with `old`, so that the renderer and the world redo only the rest.
fn sharing_with(old: &Level, new: Level) -> Level {
    let mut edited = old.clone();
    edited.apply(&Edit::between(old, &new)).map_or(new, |_| edited)
}

fn stamps(source: &Source) -> [Option<SystemTime>; 2] {
    [source.level_written(), written(&source.project.game_file())]
}
