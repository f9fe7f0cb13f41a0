//! A level that is being edited, with its selection and history. It knows no window and no file.

mod arrange;
mod history;
mod layers;
mod places;
mod selection;

use std::sync::Arc;

pub use history::{Direction, History, Moment, Step};
use ledge_format::{Cell, Edit, Game, Level, LevelSettings, Size, edit::Surface};
pub use places::{Footprint, Places};
pub use selection::{Combine, Reach, Selection};

/// What one step of a level's history holds.
pub struct Change {
    edit: Edit,
    /// How far the edit moves the level's top-left corner.
    shift: Cell,
    selection: Selection,
    surface: Surface,
}

/// Edits that will become one step, or be taken back together.
struct Transaction {
    before: Level,
    /// The inverse of each edit so far, the oldest first.
    inverses: Vec<Edit>,
    selection: Selection,
    surface: Surface,
    float: Option<arrange::Float>,
}

/// A level in the editor. Every change to it is an [`Edit`] whose inverse goes on the history.
pub struct Document {
    level: Level,
    game: Arc<Game>,
    history: History<Change>,
    transaction: Option<Transaction>,
    selection: Selection,
    surface: Surface,
    places: Places,
    float: Option<arrange::Float>,
    revision: Moment,
    /// The history's state while its last step may still grow.
    growing: Option<Moment>,
    refusal: Option<String>,
    shift: Cell,
    random: fastrand::Rng,
    /// Which parts of the level tools and the selection take in.
    pub reach: Reach,
}

impl Document {
    /// `level`, with nothing to undo.
    pub fn new(level: Level, game: Arc<Game>) -> Self {
        let mut document = Self {
            level,
            game,
            history: History::default(),
            transaction: None,
            selection: Selection::default(),
            surface: Surface::Terrain,
            places: Places::default(),
            float: None,
            revision: Moment::default(),
            growing: None,
            refusal: None,
            shift: Cell::default(),
            random: fastrand::Rng::new(),
            reach: Reach::default(),
        };
        document.changed();
        document
    }

    /// The level as it stands, also in the middle of a gesture.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level without the gesture that is under way: what the history's state stands for.
    pub fn settled_level(&self) -> &Level {
        self.transaction.as_ref().map_or(&self.level, |transaction| &transaction.before)
    }

    /// Its game.
    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// Its steps.
    pub fn history(&self) -> &History<Change> {
        &self.history
    }

    /// Its entities by place.
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// When the level or its game last changed.
    pub fn revision(&self) -> Moment {
        self.revision
    }

    /// What is selected.
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// Replaces the selection.
    pub fn select(&mut self, selection: Selection) {
        if selection != self.selection {
            (self.selection, self.float, self.growing) = (selection, None, None);
        }
    }

    /// The grid that tools paint on.
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// Makes tools paint on another grid.
    pub fn activate(&mut self, surface: Surface) {
        self.surface = match surface {
            Surface::Layer(index) => {
                self.level.layers.len().checked_sub(1).map_or(Surface::Terrain, |last| Surface::Layer(index.min(last)))
            }
            Surface::Terrain => surface,
        };
    }

    /// Leaves word of why something was not done, for the interface to show.
    pub fn refuse(&mut self, reason: impl ToString) {
        self.refusal = Some(reason.to_string());
    }

    /// Why something was not done since the last call.
    pub fn take_refusal(&mut self) -> Option<String> {
        self.refusal.take()
    }

    fn changed(&mut self) {
        self.revision = Moment::now();
        self.float = None;
        self.places.follow(&self.level.entities, &self.game);
        self.activate(self.surface);
    }

    /// Starts a gesture, unless one is under way.
    pub fn begin(&mut self) {
        self.transaction.get_or_insert_with(|| Transaction {
            before: self.level.clone(),
            inverses: Vec::new(),
            selection: self.selection.clone(),
            surface: self.surface,
            float: self.float.clone(),
        });
    }

    /// Applies an edit as part of the gesture, and returns its inverse unless it was refused.
    pub fn extend(&mut self, edit: &Edit) -> Option<Edit> {
        self.begin();
        let inverse = self.level.apply(edit).map_err(|error| self.refuse(error)).ok()?;
        if !inverse.is_empty() {
            self.transaction.as_mut()?.inverses.push(inverse.clone());
            self.changed();
        }
        Some(inverse)
    }

    /// Takes back all that the gesture has done, and lets it go on.
    pub fn rewind(&mut self) {
        let Some(transaction) = &mut self.transaction else { return };
        let inverse: Edit = transaction.inverses.drain(..).rev().collect();
        let float = transaction.float.clone();
        (self.selection, self.surface) = (transaction.selection.clone(), transaction.surface);
        if !inverse.is_empty() {
            self.take(&inverse);
        }
        self.float = float;
    }

    /// Ends the gesture as if it had never been.
    pub fn abort(&mut self) {
        self.rewind();
        self.transaction = None;
    }

    /// Ends the gesture, which becomes one step if it changed anything.
    pub fn commit(&mut self, label: &str) {
        let Some(Transaction { before, inverses, selection, surface, .. }) = self.transaction.take() else { return };
        self.selection.entities =
            self.selection.entities.iter().filter(|id| self.level.entities.contains_key(*id)).cloned().collect();
        if !inverses.is_empty() && before != self.level {
            let edit = inverses.into_iter().rev().collect();
            let shift = Cell::new(-self.shift.x, -self.shift.y);
            self.history.push(label.into(), Change { edit, shift, selection, surface });
        }
    }

    /// Does all that `work` does as one step.
    pub fn step(&mut self, label: &str, work: impl FnOnce(&mut Self)) {
        self.begin();
        work(self);
        self.commit(label);
    }

    /// Applies an edit as one step.
    pub fn apply(&mut self, label: &str, edit: &Edit) {
        self.step(label, |document| drop(document.extend(edit)));
    }

    /// Applies an edit, and joins it to the step before if that has the same label and has not been
    /// [sealed](Self::seal). So dragging or typing in a field is one step.
    pub fn adjust(&mut self, label: &str, edit: &Edit) {
        let state = self.history.state();
        let joins = self.growing == Some(state) && self.history.steps().last().is_some_and(|step| step.label == label);
        self.apply(label, edit);
        if self.history.state() == state {
            return;
        }
        if joins && let (Some(new), Some(old)) = (self.history.pop(), self.history.pop()) {
            let mut inverses = match old.change.edit {
                Edit::Batch(edits) => edits,
                single => vec![single],
            };
            inverses.insert(0, new.change.edit);
            self.history.push(old.label, Change { edit: Edit::Batch(inverses), ..old.change });
        }
        self.growing = Some(self.history.state());
    }

    /// Makes the next [adjustment](Self::adjust) a step of its own.
    pub fn seal(&mut self) {
        self.growing = None;
    }

    /// Applies an edit from the history, and returns its inverse.
    fn take(&mut self, edit: &Edit) -> Option<Edit> {
        let inverse = self.level.apply(edit).map_err(|error| self.refuse(error)).ok();
        self.changed();
        inverse
    }

    /// Undoes or redoes one step, with the selection as it was. Returns whether there was one.
    pub fn travel(&mut self, direction: Direction) -> bool {
        self.abort();
        self.seal();
        let Some(Step { change, .. }) = self.history.next(direction) else { return false };
        let (edit, selection, surface) = (change.edit.clone(), change.selection.clone(), change.surface);
        let (shift, left_surface) = (change.shift, self.surface);
        let Some(edit) = self.take(&edit) else { return false };
        let selection = std::mem::replace(&mut self.selection, selection);
        self.shift = self.shift.offset(shift.x, shift.y);
        let shift = Cell::new(-shift.x, -shift.y);
        self.history.took(direction, Change { edit, shift, selection, surface: left_surface });
        self.activate(surface);
        true
    }

    /// Undoes or redoes until `done` steps are done.
    pub fn travel_to(&mut self, done: usize) {
        let direction = if done < self.history.done() { Direction::Back } else { Direction::Forward };
        while self.history.done() != done && self.travel(direction) {}
    }

    /// Goes on in a changed game. Entities of its own types are read again, as a step, if those changed.
    pub fn set_game(&mut self, game: Arc<Game>) {
        let old = std::mem::replace(&mut self.game, game);
        if old.entity_types != self.game.entity_types {
            let entities = Level { entities: self.level.entities.clone(), ..Level::new(Size::new(1, 1)) };
            if let Ok(read) = Level::parse(&entities.to_text(&old), &self.game) {
                let read = Level { entities: read.entities, ..entities.clone() };
                self.apply("Follow the game's entity types", &Edit::between(&entities, &read));
            }
            self.places = Places::default();
        }
        self.changed();
    }

    /// Changes the level's settings now and throughout its history, as if they had always been so.
    /// It is for a change that was made to the file, and that is undone there.
    pub fn amend_settings(&mut self, change: &dyn Fn(&mut LevelSettings)) {
        fn amend(edit: &mut Edit, change: &dyn Fn(&mut LevelSettings)) {
            match edit {
                Edit::Settings(settings) => change(settings),
                Edit::Batch(edits) => edits.iter_mut().for_each(|edit| amend(edit, change)),
                _ => {}
            }
        }
        if let Some(transaction) = &mut self.transaction {
            change(&mut transaction.before.settings);
        }
        change(&mut self.level.settings);
        self.history.changes_mut().for_each(|step| amend(&mut step.edit, change));
        self.changed();
    }

    /// How far the level's top-left corner has moved since the last call, for the view to follow.
    pub fn take_shift(&mut self) -> Cell {
        std::mem::take(&mut self.shift)
    }

    /// An id that no entity of the level has.
    pub fn fresh_id(&mut self) -> ledge_format::EntityId {
        ledge_format::EntityId::fresh(&self.level.entities, &mut self.random)
    }
}
