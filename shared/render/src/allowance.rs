//! A limit on the time that one frame spends filling caches, for a window that must not stall.

use std::{
    sync::{LazyLock, mpsc::Sender},
    time::{Duration, Instant},
};

use ledge_project::background::{self, Errand, Job};

/// How long one frame may spend on work that a later frame could do. Without a limit it does it all.
#[derive(Default)]
pub struct Allowance {
    left: Option<Duration>,
    has_put_off: bool,
}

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
        let (errand, job) = Errand::of(work);
        if self.has_limit() {
            _ = WORKER.send(job)
        } else {
            job()
        }
        errand
    }

    /// Takes the outcome of `errand`, if there is one and it ends in the time that is left.
    pub fn collect<T: Send + 'static>(&mut self, errand: &mut Option<Errand<T>>) -> Option<T> {
        errand.as_ref()?;
        let patience = self.left.unwrap_or(Duration::MAX);
        let outcome = self.count(|| Errand::collect(errand, patience));
        self.has_put_off |= errand.is_some();
        outcome
    }

    /// Whether any work was left for a later frame.
    pub fn has_put_off(&self) -> bool {
        self.has_put_off
    }
}
