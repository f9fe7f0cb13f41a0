//! Work off the interface thread.

use std::{
    collections::VecDeque,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    time::Duration,
};

use ledge_project::background::{self, Errand, Job};

use super::{Editor, Task};
use crate::document::Progress;

pub(super) type Reply = Box<dyn FnOnce(&mut Editor) + Send>;

/// How many [`Errand`]s are under way.
static ERRANDS: AtomicUsize = AtomicUsize::new(0);

/// Runs work on other threads, and hands what follows from it back to the editor.
pub struct Workers {
    ctx: egui::Context,
    disk: Sender<Job>,
    /// Each reply says whether it comes from the disk's thread.
    reply_to: Sender<(Reply, bool)>,
    replies: Receiver<(Reply, bool)>,
    /// What the disk has yet to reply to, in order. Some of that is shown to the designer.
    on_disk: VecDeque<Option<Task>>,
}

impl Workers {
    pub fn new(ctx: egui::Context) -> Self {
        let disk = background::worker();
        let (reply_to, replies) = mpsc::channel();
        Self { ctx, disk, reply_to, replies, on_disk: VecDeque::new() }
    }

    fn job<T: Send + 'static>(
        &self,
        is_on_disk: bool,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Editor, T) + Send + 'static,
    ) -> Job {
        let (reply_to, ctx) = (self.reply_to.clone(), self.ctx.clone());
        Box::new(move || {
            let result = work();
            if reply_to.send((Box::new(move |editor| then(editor, result)), is_on_disk)).is_ok() {
                ctx.request_repaint();
            }
        })
    }

    /// Reads or writes files. Such work runs in the order in which it was asked for.
    pub fn on_disk<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Editor, T) + Send + 'static,
    ) {
        self.on_disk.extend(self.disk.send(self.job(true, work, then)).ok().map(|()| None));
    }

    /// The same for work whose progress shows if it takes long. Once it is cancelled, `then` is left out.
    pub fn chore<T: Send + 'static>(
        &mut self,
        task: Task,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        then: impl FnOnce(&mut Editor, T) + Send + 'static,
    ) {
        let progress = task.progress.clone();
        let work = move || (!progress.is_cancelled()).then(|| work(&progress)).filter(|_| progress.commit());
        let job = self.job(true, work, |editor, outcome| outcome.map_or((), |outcome| then(editor, outcome)));
        self.on_disk.extend(self.disk.send(job).ok().map(|()| Some(task)));
    }

    pub fn chores(&self) -> impl Iterator<Item = &Task> {
        self.on_disk.iter().flatten()
    }

    /// Does something that may take any time, such as waiting for an answer, on a thread of its own.
    pub fn aside<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Editor, T) + Send + 'static,
    ) {
        background::spawn(self.job(false, work, then));
    }

    /// What another thread calls to have something done to the editor.
    pub(super) fn courier(&self) -> impl FnOnce(Reply) + Send + use<> {
        let reply_to = self.reply_to.clone();
        move |reply| _ = reply_to.send((reply, false))
    }

    /// Whether the disk is at work, or any [`Errand`] is under way.
    pub fn is_at_work(&self) -> bool {
        !self.on_disk.is_empty() || ERRANDS.load(Ordering::Relaxed) > 0
    }

    /// What to do about finished work. It waits, up to `patience`, only while the disk is at work.
    pub fn next_reply(&mut self, patience: Duration) -> Option<Reply> {
        let (reply, is_on_disk) =
            self.replies.recv_timeout(if self.on_disk.is_empty() { Duration::ZERO } else { patience }).ok()?;
        self.on_disk.pop_front_if(|_| is_on_disk);
        Some(reply)
    }
}

/// Does `work` on a thread of its own, and then wakes `ctx`.
pub fn start_errand<T: Send + 'static>(ctx: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Errand<T> {
    let ((errand, job), ctx) = (Errand::of(work), ctx.clone());
    ERRANDS.fetch_add(1, Ordering::Relaxed);
    background::spawn(move || {
        job();
        ctx.request_repaint();
        ERRANDS.fetch_sub(1, Ordering::Relaxed);
    });
    errand
}

/// A value that is worked out in the background, again whenever its key changes. While that goes on
/// the last value stands, and keys that come and go meanwhile are skipped.
pub struct Derived<K, T> {
    asked: Option<K>,
    running: Option<Errand<T>>,
    value: Option<T>,
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self { asked: None, running: None, value: None }
    }
}

impl<K: PartialEq, T: Send + 'static> Derived<K, T> {
    /// The latest value. If it is not that of `key`, `prepare` gives the work that makes that one.
    pub fn get<W: FnOnce() -> T + Send + 'static>(
        &mut self,
        ctx: &egui::Context,
        key: K,
        prepare: impl FnOnce() -> W,
    ) -> Option<&T> {
        if let Some(value) = Errand::collect(&mut self.running, Duration::ZERO) {
            self.value.replace(value).into_iter().for_each(crate::discard::discard);
        }
        if self.running.is_none() && self.asked.as_ref() != Some(&key) {
            (self.asked, self.running) = (Some(key), Some(start_errand(ctx, prepare())));
        }
        self.value.as_ref()
    }

    /// The latest value, whatever its key.
    pub fn latest(&self) -> Option<&T> {
        self.value.as_ref()
    }
}
