//! A level that is being edited, with its selection and history. It knows no window and no file.

mod amending;
mod arrange;
mod content;
mod history;
mod layers;
mod places;
mod progress;
mod selection;
mod steps;
mod tiling;
mod wiring;

use std::sync::Arc;

pub(crate) use amending::amend_each;
pub use content::{Content, is_large};
pub(crate) use content::{LARGE_CELLS, SLIGHT_ENTITIES};
pub use history::{Direction, History, Moment, Step};
use ledge_format::{Cell, Edit, Game, Level, Size, edit::Surface};
use ledge_render::theme::Tiled;
pub use places::{Footprint, Places};
pub use progress::Progress;
pub use selection::{Combine, Reach, Selection};
pub use steps::Change;

/// A level in the editor. Every change to it is part of a step of its history.
pub struct Document {
    level: Level,
    game: Arc<Game>,
    history: History<Change>,
    /// The start of the gesture that is under way.
    transaction: Option<steps::Start>,
    selection: Selection,
    surface: Surface,
    places: Places,
    float: Option<arrange::Float>,
    revision: Moment,
    /// The label and the start of the last step, while it may still grow.
    growing: Option<(String, steps::Start)>,
    refusal: Option<String>,
    shift: Cell,
    random: fastrand::Rng,
    progress: Progress,
    /// The tiles that bring a material with them.
    pub(crate) tiled: Arc<Tiled>,
    /// Which parts of the level tools and the selection take in.
    pub reach: Reach,
}

impl Document {
    /// `level`, with nothing to undo.
    pub fn new(level: Level, game: Arc<Game>) -> Self {
        Self::of(Content::new(level, &game), game)
    }

    /// The same, with the level already indexed.
    pub fn of(content: Content, game: Arc<Game>) -> Self {
        let mut document = Self {
            level: content.level.clone(),
            game,
            history: History::default(),
            transaction: None,
            selection: Selection::default(),
            surface: Surface::Terrain,
            places: content.places.clone(),
            progress: Progress::default(),
            float: None,
            revision: Moment::default(),
            growing: None,
            refusal: None,
            shift: Cell::default(),
            random: fastrand::Rng::new(),
            tiled: Arc::default(),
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
        self.transaction.as_ref().map_or(&self.level, |start| &start.content.level)
    }

    /// A snapshot of the level as it stands, with its index.
    pub fn content(&self) -> Content {
        Content { level: self.level.clone(), places: self.places.clone() }
    }

    /// How far the work on it has come.
    pub fn progress(&self) -> &Progress {
        &self.progress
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
        self.places.follow(&self.level.entities, &self.game, &self.progress);
        self.activate(self.surface);
    }

    /// Goes over to `content`, and returns what it had.
    fn swap(&mut self, mut content: Content) -> Content {
        std::mem::swap(&mut self.level, &mut content.level);
        std::mem::swap(&mut self.places, &mut content.places);
        self.changed();
        content
    }

    /// Goes on in a changed game. Entities of its own types are read again, as a step, if those changed.
    pub fn set_game(&mut self, game: Arc<Game>) {
        let old = std::mem::replace(&mut self.game, game);
        if old.entity_types != self.game.entity_types {
            let types = [&old, &self.game].map(|game| game.all_entity_types());
            let names = old.entity_types.keys().chain(self.game.entity_types.keys());
            let changed: Vec<_> = names.filter(|name| types[0].get(name) != types[1].get(name)).collect();
            let own = self.level.entities.iter().filter(|(_, entity)| changed.contains(&entity.type_name()));
            let entities = own.map(|(id, entity)| (id.clone(), entity.clone())).collect();
            let entities = Level { entities, ..Level::new(Size::new(1, 1)) };
            if let Ok(read) = Level::parse(&entities.to_text(&old), &self.game) {
                let read = Level { entities: read.entities, ..entities.clone() };
                self.apply("Follow the game's entity types", &Edit::between(&entities, &read));
            }
        }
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
