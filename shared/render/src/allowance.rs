//! A limit on the time that one frame spends filling caches, for a window that must not stall.

use std::{
    sync::{
        LazyLock,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use ledge_project::background::{self, Job};

/// How long one frame may spend on work that a later frame could do. Without a limit it does it all.
#[derive(Default)]
pub struct Allowance {
    left: Option<Duration>,
    has_put_off: bool,
}

/// Work that has been started, and whose outcome has yet to be taken.
pub struct Errand<T>(Receiver<T>);

impl Allowance {
    pub fn of(time: Duration) -> Self {
        Self { left: Some(time), has_put_off: false }
    }

    pub fn has_limit(&self) -> bool {
        self.left.is_some()
    }

    /// Does `work` unless the time is used up.
    pub fn spend<T>(&mut self, work: impl FnOnce() -> T) -> Option<T> {
        if self.left == Some(Duration::ZERO) {
            self.has_put_off = true;
            return None;
        }
        Some(self.count(work))
    }

    fn count<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (start, outcome) = (Instant::now(), work());
        self.left = self.left.map(|left| left.saturating_sub(start.elapsed()));
        outcome
    }

    /// Starts work that cannot be cut into pieces: on another thread if there is a limit.
    pub fn start<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Errand<T> {
        static WORKER: LazyLock<Sender<Job>> = LazyLock::new(background::worker);
        let (sender, outcome) = mpsc::channel();
        let job = move || _ = sender.send(work());
        if self.has_limit() {
            _ = WORKER.send(Box::new(job))
        } else {
            job()
        }
        Errand(outcome)
    }

    /// Takes the outcome of `errand`, if there is one and it ends in the time that is left.
    pub fn collect<T>(&mut self, errand: &mut Option<Errand<T>>) -> Option<T> {
        let (running, patience) = (errand.take()?, self.left.unwrap_or(Duration::MAX));
        let outcome = self.count(|| running.0.recv_timeout(patience));
        if outcome.as_ref().is_err_and(|error| *error == mpsc::RecvTimeoutError::Timeout) {
            (*errand, self.has_put_off) = (Some(running), true);
        }
        outcome.ok()
    }

    /// Whether any work was left for a later frame.
    pub fn has_put_off(&self) -> bool {
        self.has_put_off
    }
}
