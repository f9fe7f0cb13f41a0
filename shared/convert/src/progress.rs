//! How far long work has come, and whether it is still wanted.

use std::{
    path::Path,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use ledge_project::FileError;

/// Shared between a worker and whoever waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    is_cancelled: AtomicBool,
    step: Mutex<(String, f32)>,
}

impl Progress {
    /// Has the work stop soon, with an error and with nothing written.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// What is being done, and the share of that which is done.
    pub fn step(&self) -> (String, f32) {
        self.step.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Says that `done` of `all` parts of a step are done, and fails if the work on `path` is no longer wanted.
    pub(crate) fn report(&self, path: &Path, doing: &str, done: usize, all: usize) -> Result<(), FileError> {
        *self.step.lock().unwrap_or_else(PoisonError::into_inner) = (doing.into(), done as f32 / all.max(1) as f32);
        if self.is_cancelled.load(Ordering::Relaxed) { Err(FileError::new(path, "cancelled")) } else { Ok(()) }
    }
}
