//! Gestures, and the steps of the history that they become.

use imbl::ordmap::DiffItem;
use ledge_format::{Cell, Edit, EntityId, Level, edit::Surface};

use super::{
    Content, Direction, Document, History, Progress, Selection, Step,
    arrange::Float,
    content::{SLIGHT_ENTITIES, differ_slightly},
};

/// What one step of a level's history holds.
#[derive(Clone)]
pub struct Change {
    pub(super) way: Way,
    /// How far taking it moves the level's top-left corner.
    shift: Cell,
    selection: Selection,
    surface: Surface,
    /// Whether it stands in for the step before it, which it has grown from.
    supersedes: bool,
}

/// The way to the other side of a step. Either is quick to take, whatever the size of the level.
#[derive(Clone)]
pub(super) enum Way {
    /// For a slight change, as it takes the least memory.
    Edit(Edit),
    /// It shares what did not change.
    Snapshot(Box<Content>),
}

/// How things stood when a gesture began.
#[derive(Clone)]
pub(super) struct Start {
    pub content: Content,
    selection: Selection,
    surface: Surface,
    float: Option<Float>,
    is_left: bool,
}

impl Start {
    /// Notes that the level has changed since.
    pub fn leave(&mut self) {
        self.is_left = true;
    }
}

impl Document {
    /// Starts a gesture, unless one is under way.
    pub fn begin(&mut self) {
        if self.transaction.is_none() {
            let (selection, float) = (self.selection.clone(), self.float.clone());
            self.transaction =
                Some(Start { content: self.content(), selection, surface: self.surface, float, is_left: false });
        }
    }

    /// Applies an edit as part of the gesture. It returns `None` if that was refused.
    pub fn extend(&mut self, edit: &Edit) -> Option<()> {
        self.begin();
        let parts = if let Edit::Batch(parts) = edit { parts } else { std::slice::from_ref(edit) };
        let (mut level, mut has_changed) = (self.level.clone(), false);
        for part in self.progress.counting("Changing the level", parts.len(), parts) {
            has_changed |= !level.apply(part).map_err(|error| self.refuse(error)).ok()?.is_empty();
        }
        if has_changed {
            self.go_on_with(level);
        }
        Some(())
    }

    /// Makes `level` the level, as part of the gesture.
    pub(super) fn go_on_with(&mut self, level: Level) {
        self.begin();
        self.transaction.iter_mut().for_each(Start::leave);
        self.level = level;
        self.changed();
    }

    /// Takes back all that the gesture has done, and lets it go on.
    pub fn rewind(&mut self) {
        let Some(start) = &mut self.transaction else { return };
        let (content, float) = (std::mem::take(&mut start.is_left).then(|| start.content.clone()), start.float.clone());
        (self.selection, self.surface) = (start.selection.clone(), start.surface);
        content.into_iter().for_each(|content| drop(self.swap(content)));
        self.float = float;
    }

    /// Ends the gesture as if it had never been.
    pub fn abort(&mut self) {
        self.rewind();
        self.transaction = None;
    }

    /// Ends the gesture, which becomes one step if it changed anything.
    pub fn commit(&mut self, label: &str) {
        if let Some(start) = self.finish() {
            self.record(label, &start, false);
        }
    }

    /// Ends the gesture, and returns its start if it changed anything.
    fn finish(&mut self) -> Option<Start> {
        let start = self.transaction.take().filter(|start| start.is_left && start.content.level != self.level)?;
        let (selected, entities) = (&self.selection.entities, &self.level.entities);
        let gone: Vec<EntityId> = if selected.len() <= SLIGHT_ENTITIES {
            selected.iter().filter(|id| !entities.contains_key(*id)).cloned().collect()
        } else {
            let removed = |change| if let DiffItem::Remove(id, _) = change { Some(EntityId::clone(id)) } else { None };
            start.content.level.entities.diff(entities).filter_map(removed).collect()
        };
        gone.iter().for_each(|id| drop(self.selection.entities.remove(id)));
        Some(start)
    }

    fn record(&mut self, label: &str, start: &Start, supersedes: bool) {
        let way = match differ_slightly(&self.level, &start.content.level) {
            true => Way::Edit(Edit::between(&self.level, &start.content.level)),
            false => Way::Snapshot(start.content.clone().into()),
        };
        let shift = Cell::new(-self.shift.x, -self.shift.y);
        self.push(
            label.into(),
            Change { way, shift, selection: start.selection.clone(), surface: start.surface, supersedes },
        );
        self.growing = None;
    }

    fn push(&mut self, label: String, change: Change) {
        if change.supersedes {
            self.history.pop();
        }
        self.history.push(label, change);
    }

    /// Does all that `work` does as one step.
    pub fn step(&mut self, label: &str, work: impl FnOnce(&mut Self)) {
        self.begin();
        work(self);
        self.commit(label);
    }

    /// Applies an edit as one step.
    pub fn apply(&mut self, label: &str, edit: &Edit) {
        self.step(label, |document| _ = document.extend(edit));
    }

    /// Takes on what a worker has made of its [content](Self::content), as one step.
    pub fn replace(&mut self, label: &str, content: Content) {
        self.step(label, |document| {
            if content.level != document.level {
                document.transaction.iter_mut().for_each(Start::leave);
                document.swap(content);
            }
        });
    }

    /// Applies an edit, and joins it to the step before if that has the same label and has not been
    /// [sealed](Self::seal). So dragging or typing in a field is one step.
    pub fn adjust(&mut self, label: &str, edit: &Edit) {
        self.extend(edit);
        let Some(start) = self.finish() else { return };
        let first = self.growing.take().filter(|(growing, _)| growing == label).map(|(_, first)| first);
        self.record(label, first.as_ref().unwrap_or(&start), first.is_some());
        self.growing = Some((label.into(), first.unwrap_or(start)));
    }

    /// Makes the next [adjustment](Self::adjust) a step of its own.
    pub fn seal(&mut self) {
        self.growing = None;
    }

    /// Undoes or redoes one step, with the selection as it was. Returns whether there was one.
    pub fn travel(&mut self, direction: Direction) -> bool {
        self.abort();
        self.seal();
        let Some(Step { change, .. }) = self.history.next(direction) else { return false };
        let (selection, surface, shift, left_surface) =
            (change.selection.clone(), change.surface, change.shift, self.surface);
        let way = match change.way.clone() {
            Way::Snapshot(content) => Way::Snapshot(self.swap(*content).into()),
            Way::Edit(edit) => {
                let Ok(inverse) = self.level.apply(&edit).map_err(|error| self.refuse(error)) else { return false };
                self.changed();
                Way::Edit(inverse)
            }
        };
        let selection = std::mem::replace(&mut self.selection, selection);
        self.shift = self.shift.offset(shift.x, shift.y);
        let shift = Cell::new(-shift.x, -shift.y);
        self.history.took(direction, Change { way, shift, selection, surface: left_surface, supersedes: false });
        self.activate(surface);
        true
    }

    /// Undoes or redoes one step on the way to having `done` steps done. Returns whether there was one to take.
    pub fn travel_towards(&mut self, done: usize) -> bool {
        let direction = if done < self.history.done() { Direction::Back } else { Direction::Forward };
        self.history.done() != done && self.travel(direction)
    }

    /// Undoes or redoes until `done` steps are done.
    pub fn travel_to(&mut self, done: usize) {
        while self.travel_towards(done) {}
    }

    /// A copy with no history, for a worker to go on in. It costs nothing, whatever the size of the level.
    pub(crate) fn fork(&mut self, progress: Progress) -> Self {
        Self {
            level: self.level.clone(),
            game: self.game.clone(),
            history: History::default(),
            transaction: self.transaction.clone(),
            selection: self.selection.clone(),
            places: self.places.clone(),
            float: self.float.clone(),
            growing: self.growing.clone(),
            refusal: None,
            random: self.random.fork(),
            tiled: self.tiled.clone(),
            progress,
            ..*self
        }
    }

    /// Becomes what its [fork](Self::fork) has become. It must not have changed itself meanwhile.
    pub(crate) fn join(&mut self, mut fork: Self) {
        let steps = std::mem::replace(&mut fork.history, std::mem::take(&mut self.history));
        fork.progress = Progress::default();
        crate::discard::discard(std::mem::replace(self, fork));
        steps.into_done().for_each(|step| self.push(step.label, step.change));
    }
}
