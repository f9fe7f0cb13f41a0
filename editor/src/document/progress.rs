//! How far long work has come, and calling it off.

use std::sync::{
    Arc, Mutex, OnceLock, PoisonError,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

/// What a worker and the interface share about one piece of work.
#[derive(Clone, Default)]
pub struct Progress(Arc<Shared>);

/// Whichever is asked for first holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Cancelled,
    SeenThrough,
}

#[derive(Default)]
struct Shared {
    fate: OnceLock<Fate>,
    /// What is being done, and to how many things.
    stage: Mutex<(&'static str, usize)>,
    done: AtomicUsize,
}

impl Progress {
    /// That of work which cannot be cancelled.
    pub fn irrevocable() -> Self {
        let progress = Self::default();
        progress.commit();
        progress
    }

    /// Asks the work to stop, and returns whether that was in time. Whatever it gives after that is incomplete.
    pub fn cancel(&self) -> bool {
        *self.0.fate.get_or_init(|| Fate::Cancelled) == Fate::Cancelled
    }

    /// Makes it too late to cancel, and returns whether that was in time.
    pub fn commit(&self) -> bool {
        *self.0.fate.get_or_init(|| Fate::SeenThrough) == Fate::SeenThrough
    }

    /// Whether it was asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.0.fate.get() == Some(&Fate::Cancelled)
    }

    /// Whether it can still be cancelled.
    pub fn can_cancel(&self) -> bool {
        self.0.fate.get().is_none()
    }

    /// What is being done, and the share of that which is done, if it can be counted.
    pub fn stage(&self) -> (&'static str, Option<f32>) {
        let (stage, total) = *self.0.stage.lock().unwrap_or_else(PoisonError::into_inner);
        (stage, (total > 1).then(|| (self.0.done.load(Relaxed) as f32 / total as f32).min(1.0)))
    }

    /// Starts a stage of `total` steps.
    pub(crate) fn enter(&self, stage: &'static str, total: usize) {
        self.0.done.store(0, Relaxed);
        *self.0.stage.lock().unwrap_or_else(PoisonError::into_inner) = (stage, total);
    }

    /// Starts a stage with a step for each of about `total` items. They end early if the work is called off.
    pub(crate) fn counting<I: IntoIterator>(
        &self,
        stage: &'static str,
        total: usize,
        items: I,
    ) -> impl Iterator<Item = I::Item> + use<I> {
        self.enter(stage, total);
        let progress = self.clone();
        items.into_iter().enumerate().map_while(move |(done, item)| {
            progress.0.done.store(done, Relaxed);
            (!progress.is_cancelled()).then_some(item)
        })
    }
}
