//! Keeps each editor's unsaved work in journals, and finds those that a dead editor left behind.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::JoinHandle,
    time::{Duration, Instant, SystemTime},
};

use super::journal::{self, Journal, Work};
use crate::FileError;

/// The least time between two writes, which spares the disk during a long stroke.
const PAUSE: Duration = Duration::from_millis(250);
/// How long to wait before trying a disk again that refused.
const RETRY: Duration = Duration::from_secs(1);
/// A journal with no whole record may be one that a living editor is about to lock.
const ABANDONED: Duration = Duration::from_secs(3600);

/// Unsaved work whose editor is gone. While this is held, no other editor offers it.
#[derive(Debug)]
pub struct Orphan {
    /// What was being done.
    pub work: Work,
    /// When it last changed.
    pub when: SystemTime,
    /// Each journal of it, and the handle that holds its lock.
    journals: Vec<(PathBuf, File)>,
}

impl Orphan {
    /// The orphans in `folder`, the latest first, and the journals there that cannot be read.
    pub fn find(folder: &Path) -> (Vec<Self>, Vec<FileError>) {
        let mut paths: Vec<_> =
            fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "journal"));
        paths.sort();
        let (mut orphans, mut faults) = (Vec::new(), Vec::new());
        // A kill between starting a new journal and deleting the last leaves two generations of one level.
        let level_of = |path: &Path| path.with_extension("").with_extension("");
        for generations in paths.chunk_by(|a, b| level_of(a) == level_of(b)) {
            let lock =
                |path: &PathBuf| Some((path.clone(), File::open(path).ok().filter(|file| file.try_lock().is_ok())?));
            let Some(journals) = generations.iter().map(lock).collect::<Option<Vec<_>>>() else { continue };
            let when = journals
                .iter()
                .filter_map(|(_, file)| file.metadata().ok()?.modified().ok())
                .max()
                .unwrap_or_else(SystemTime::now);
            match journals.iter().rev().find_map(|(path, file)| journal::read(file, path).transpose()) {
                Some(Ok(work)) => orphans.push(Self { work, when, journals }),
                Some(Err(fault)) => faults.push(fault),
                None if when.elapsed().is_ok_and(|age| age > ABANDONED) => delete(journals),
                None => {}
            }
        }
        orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.when));
        (orphans, faults)
    }

    /// Deletes its journals, so that it is never offered again.
    pub fn forget(self) {
        delete(self.journals);
    }
}

fn delete(journals: Vec<(PathBuf, File)>) {
    journals.iter().for_each(|(path, _)| drop(fs::remove_file(path)));
}

enum Order {
    Keep(BTreeMap<u64, Work>),
    Replace(Box<Orphan>),
}

/// Writes one editor's journals, on a thread of its own. Dropping it leaves them for the next editor to find.
pub struct Keeper {
    orders: Option<Sender<Order>>,
    thread: Option<JoinHandle<()>>,
}

impl Keeper {
    /// Keeps journals in `folder`. `report` is told, on another thread, when that starts to fail, and
    /// when it works again.
    pub fn start(folder: PathBuf, report: impl Fn(Option<FileError>) + Send + 'static) -> Self {
        let (orders, waiting) = mpsc::channel();
        let writer = Writer {
            folder,
            owner: fastrand::u64(..),
            generation: 0,
            journals: BTreeMap::new(),
            wanted: BTreeMap::new(),
            replaced: Vec::new(),
        };
        Self { orders: Some(orders), thread: Some(crate::background::spawn(move || writer.run(&waiting, report))) }
    }

    fn order(&self, order: Order) {
        self.orders.as_ref().map(|orders| orders.send(order));
    }

    /// All the unsaved work that there is now, each under a key that stays with its level.
    pub fn keep(&self, unsaved: BTreeMap<u64, Work>) {
        self.order(Order::Keep(unsaved));
    }

    /// Forgets `orphan` once what was last [kept](Self::keep), which holds its work now, is on disk.
    pub fn replace(&self, orphan: Orphan) {
        self.order(Order::Replace(Box::new(orphan)));
    }
}

impl Drop for Keeper {
    /// Waits for the last write, also when a panic unwinds.
    fn drop(&mut self) {
        self.orders = None;
        self.thread.take().map(JoinHandle::join);
    }
}

struct Writer {
    folder: PathBuf,
    owner: u64,
    generation: u64,
    journals: BTreeMap<u64, Journal>,
    wanted: BTreeMap<u64, Work>,
    replaced: Vec<Orphan>,
}

impl Writer {
    fn run(mut self, orders: &Receiver<Order>, report: impl Fn(Option<FileError>)) {
        let (mut due, mut last_write, mut fault) = (None, None::<Instant>, None);
        loop {
            let patience = due.map_or(Duration::MAX, |due: Instant| due.saturating_duration_since(Instant::now()));
            let news = orders.recv_timeout(patience);
            let is_last = matches!(news, Err(RecvTimeoutError::Disconnected));
            for order in news.into_iter().chain(orders.try_iter()) {
                match order {
                    Order::Keep(unsaved) => self.wanted = unsaved,
                    Order::Replace(orphan) => self.replaced.push(*orphan),
                }
                due = due.or(Some(last_write.map_or_else(Instant::now, |last| last + PAUSE)));
            }
            if due.is_some_and(|due| is_last || due <= Instant::now()) {
                let outcome = self.write().err();
                (last_write, due) = (Some(Instant::now()), outcome.is_some().then(|| Instant::now() + RETRY));
                if std::mem::replace(&mut fault, outcome) != fault {
                    report(fault.clone());
                }
            }
            if is_last {
                return;
            }
        }
    }

    fn write(&mut self) -> Result<(), FileError> {
        let finished = self.journals.extract_if(.., |key, _| !self.wanted.contains_key(key));
        finished.for_each(|(_, journal)| drop(fs::remove_file(&journal.path)));
        let mut outcome = Ok(());
        for (key, work) in &self.wanted {
            if self.journals.get_mut(key).is_some_and(|journal| journal.append(work)) {
                continue;
            }
            self.generation += 1;
            let path = self.folder.join(format!("{:016x}-{key}.{:012}.journal", self.owner, self.generation));
            match Journal::create(path, work) {
                Ok(journal) => drop(self.journals.insert(*key, journal).map(|old| fs::remove_file(&old.path))),
                Err(error) => outcome = Err(FileError::io(&self.folder, "keep unsaved work here", &error)),
            }
        }
        outcome.map(|()| self.replaced.drain(..).for_each(Orphan::forget))
    }
}
