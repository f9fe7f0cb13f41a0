//! Threads that give way to the one that draws the window.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use thread_priority::ThreadPriority;

/// On a scale where the window's thread has 50. It is a niceness of 9 on Linux, and "below normal" on Windows.
const PRIORITY: u8 = 25;

/// Does `work` on a thread of its own. Threads and programs that it starts may give way too.
pub fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    thread::spawn(|| {
        // The system refuses if the whole program already stands lower.
        let _ = PRIORITY.try_into().map(|priority| ThreadPriority::Crossplatform(priority).set_for_current());
        work()
    })
}

/// Something for a [worker] to do.
pub type Job = Box<dyn FnOnce() + Send>;

/// Starts a thread that does the jobs that are sent, in order, until the sender is dropped. A job that panics
/// does not stop the later ones.
pub fn worker() -> Sender<Job> {
    let (worker, jobs) = mpsc::channel::<Job>();
    spawn(move || jobs.into_iter().for_each(|job| _ = catch_unwind(AssertUnwindSafe(job))));
    worker
}

/// Work whose outcome has yet to be taken.
pub struct Errand<T>(Receiver<T>);

impl<T: Send + 'static> Errand<T> {
    /// One for `work`, with the job that does it.
    pub fn of(work: impl FnOnce() -> T + Send + 'static) -> (Self, Job) {
        let (sender, outcome) = mpsc::channel();
        (Self(outcome), Box::new(move || _ = sender.send(work())))
    }

    /// Takes `errand` away if it ends within `patience`, and gives its outcome, unless it panicked.
    pub fn collect(errand: &mut Option<Self>, patience: Duration) -> Option<T> {
        let outcome = errand.as_ref()?.0.recv_timeout(patience);
        errand.take_if(|_| !matches!(outcome, Err(RecvTimeoutError::Timeout)));
        outcome.ok()
    }
}
