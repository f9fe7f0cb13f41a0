//! Work off the interface thread.

use std::{
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    thread,
    time::Duration,
};

use super::Editor;

pub(super) type Job = Box<dyn FnOnce() + Send>;
pub(super) type Reply = Box<dyn FnOnce(&mut Editor) + Send>;

/// How many [`Derived`] values are being worked out.
static DERIVING: AtomicUsize = AtomicUsize::new(0);

/// Starts a thread that does the jobs that are sent, in order, until the sender is dropped.
pub(super) fn start_worker() -> Sender<Job> {
    let (worker, jobs) = mpsc::channel::<Job>();
    thread::spawn(move || jobs.into_iter().for_each(|job| job()));
    worker
}

/// Runs work on other threads, and hands what follows from it back to the editor.
pub struct Workers {
    ctx: egui::Context,
    disk: Sender<Job>,
    /// Each reply says whether it comes from the disk's thread.
    reply_to: Sender<(Reply, bool)>,
    replies: Receiver<(Reply, bool)>,
    on_disk: usize,
}

impl Workers {
    pub fn new(ctx: egui::Context) -> Self {
        let disk = start_worker();
        let (reply_to, replies) = mpsc::channel();
        Self { ctx, disk, reply_to, replies, on_disk: 0 }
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
        self.on_disk += usize::from(self.disk.send(self.job(true, work, then)).is_ok());
    }

    /// Does something that may take any time, such as waiting for an answer, on a thread of its own.
    pub fn aside<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Editor, T) + Send + 'static,
    ) {
        thread::spawn(self.job(false, work, then));
    }

    /// What another thread calls to have something done to the editor.
    pub(super) fn courier(&self) -> impl FnOnce(Reply) + Send + use<> {
        let reply_to = self.reply_to.clone();
        move |reply| _ = reply_to.send((reply, false))
    }

    /// Whether the disk is at work, or any [`Derived`] value is being worked out.
    pub fn is_at_work(&self) -> bool {
        self.on_disk > 0 || DERIVING.load(Ordering::Relaxed) > 0
    }

    /// What to do about finished work. It waits, up to `patience`, only while the disk is at work.
    pub fn next_reply(&mut self, patience: Duration) -> Option<Reply> {
        let (reply, is_on_disk) =
            self.replies.recv_timeout(if self.on_disk > 0 { patience } else { Duration::ZERO }).ok()?;
        self.on_disk -= usize::from(is_on_disk);
        Some(reply)
    }
}

/// A value that is worked out in the background, again whenever its key changes. While that goes on
/// the last value stands, and keys that come and go meanwhile are skipped.
pub struct Derived<K, T> {
    asked: Option<K>,
    running: Option<Receiver<T>>,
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
        match self.running.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return self.value.as_ref(),
            Some(Ok(value)) => self.value.replace(value).into_iter().for_each(crate::discard::discard),
            Some(Err(TryRecvError::Disconnected)) | None => {}
        }
        self.running = None;
        if self.asked.as_ref() != Some(&key) {
            let ((sender, receiver), work, ctx) = (mpsc::channel(), prepare(), ctx.clone());
            DERIVING.fetch_add(1, Ordering::Relaxed);
            thread::spawn(move || {
                sender.send(work()).iter().for_each(|()| ctx.request_repaint());
                DERIVING.fetch_sub(1, Ordering::Relaxed);
            });
            (self.asked, self.running) = (Some(key), Some(receiver));
        }
        self.value.as_ref()
    }

    /// The latest value, whatever its key.
    pub fn latest(&self) -> Option<&T> {
        self.value.as_ref()
    }
}
