//! A list of steps that can be taken back and taken again.

use std::sync::atomic::{AtomicU64, Ordering};

/// A moment in the order of everything done in this editor. No two are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment(u64);

impl Moment {
    /// A moment later than all before it.
    pub fn now() -> Self {
        static CLOCK: AtomicU64 = AtomicU64::new(1);
        Self(CLOCK.fetch_add(1, Ordering::Relaxed))
    }

    /// It as a number, for what lies outside the editor.
    pub fn number(self) -> u64 {
        self.0
    }
}

/// Which way to go through a history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Undo.
    Back,
    /// Redo.
    Forward,
}

/// One thing that the designer did.
#[derive(Clone)]
pub struct Step<T> {
    /// What menus and the history list call it.
    pub label: String,
    /// What takes it back if it is done, or does it again if it is undone.
    pub change: T,
    /// When it was last done or undone.
    pub taken: Moment,
    /// Names the state that it leads to.
    state: Moment,
}

/// Every step, without limit: first those that are done, then those that are undone.
#[derive(Clone)]
pub struct History<T> {
    steps: Vec<Step<T>>,
    done: usize,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { steps: Vec::new(), done: 0 }
    }
}

impl<T> History<T> {
    /// All the steps, the oldest first.
    pub fn steps(&self) -> &[Step<T>] {
        &self.steps
    }

    /// What each step holds, to change.
    pub(super) fn changes_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.steps.iter_mut().map(|step| &mut step.change)
    }

    /// How many of them are done.
    pub fn done(&self) -> usize {
        self.done
    }

    /// Names the present state: undoing and redoing back to it gives the same name.
    pub fn state(&self) -> Moment {
        self.next(Direction::Back).map(|step| step.state).unwrap_or_default()
    }

    /// The step that undo or redo would take.
    pub fn next(&self, direction: Direction) -> Option<&Step<T>> {
        self.steps.get(self.index(direction)?)
    }

    fn index(&self, direction: Direction) -> Option<usize> {
        if direction == Direction::Back { self.done.checked_sub(1) } else { Some(self.done) }
    }

    /// Adds a step that has just been done, and forgets those that were undone.
    pub fn push(&mut self, label: String, change: T)
    where
        T: Send + 'static,
    {
        let now = Moment::now();
        if self.done < self.steps.len() {
            // They may hold whole files, which take long to free.
            crate::discard::discard(self.steps.split_off(self.done));
        }
        self.steps.push(Step { label, change, taken: now, state: now });
        self.done += 1;
    }

    /// Takes the last done step off the list, so that it can be pushed again with more in it.
    pub fn pop(&mut self) -> Option<Step<T>> {
        self.steps.truncate(self.done);
        self.done = self.done.saturating_sub(1);
        self.steps.pop()
    }

    /// The steps that are done, the oldest first.
    pub(super) fn into_done(self) -> impl Iterator<Item = Step<T>> {
        self.steps.into_iter().take(self.done)
    }

    /// Drops the [next](Self::next) step, which can no longer be taken.
    pub fn forget(&mut self, direction: Direction) {
        if let Some(index) = self.index(direction).filter(|index| *index < self.steps.len()) {
            self.steps.remove(index);
            self.done = index;
        }
    }

    /// Records that the [next](Self::next) step was taken, and that `reverse` takes it the other way.
    pub fn took(&mut self, direction: Direction, reverse: T) {
        let Some(index) = self.index(direction).filter(|index| *index < self.steps.len()) else { return };
        (self.steps[index].change, self.steps[index].taken) = (reverse, Moment::now());
        self.done = index + usize::from(direction == Direction::Forward);
    }
}
