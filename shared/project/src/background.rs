//! Threads that give way to the one that draws the window.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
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
