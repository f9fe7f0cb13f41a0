//! What is selected: cells and entities together.

use imbl::OrdSet;
use ledge_format::{
    Area, Cell, EntityId,
    edit::{Region, Surface},
};

use super::{Document, Footprint};

/// Cells, on every grid within reach, and entities. Cloning is cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// The cells, in the terrain's coordinates.
    pub cells: Region,
    /// The entities.
    pub entities: OrdSet<EntityId>,
}

/// How a new selection meets the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    /// It takes its place.
    Replace,
    /// It joins it.
    Add,
    /// It is taken out of it.
    Subtract,
    /// Only what is in both stays.
    Intersect,
}

impl Selection {
    /// These entities and no cells.
    pub fn of(entities: impl IntoIterator<Item = EntityId>) -> Self {
        Self { cells: Region::default(), entities: entities.into_iter().collect() }
    }

    /// Whether nothing is selected.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.entities.is_empty()
    }

    /// It after `new` has met it.
    #[must_use]
    pub fn combined(&self, new: Self, how: Combine) -> Self {
        let old = self.entities.clone();
        let (keep, entities): (fn(bool, bool) -> bool, _) = match how {
            Combine::Replace => return new,
            Combine::Add => (|old, new| old || new, old.union(new.entities)),
            Combine::Subtract => (|old, new| old && !new, old.relative_complement(new.entities)),
            Combine::Intersect => (|old, new| old && new, old.intersection(new.entities)),
        };
        Self { cells: self.cells.combined(&new.cells, keep), entities }
    }
}

/// Which parts of a level the selection takes in. It belongs to the editor, not to the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// Whether tools leave the terrain alone.
    pub terrain_locked: bool,
    /// Whether tools leave entities alone.
    pub entities_locked: bool,
    /// Whether a selection takes only the active layer, and not all of them and the entities.
    pub active_only: bool,
}

impl Document {
    /// Why tools must leave a grid alone, if they must.
    pub fn protection(&self, surface: Surface) -> Option<String> {
        match surface {
            Surface::Terrain => self.reach.terrain_locked.then(|| "The terrain is locked".into()),
            Surface::Layer(index) => {
                let settings = &self.level.layers.get(index)?.settings;
                let reason = if settings.locked { "locked" } else { "hidden" };
                (settings.locked || !settings.visible).then(|| format!("The layer “{}” is {reason}", settings.name))
            }
        }
    }

    /// The grids that tools may change.
    pub fn open_surfaces(&self) -> Vec<Surface> {
        let all = std::iter::once(Surface::Terrain).chain((0..self.level.layers.len()).map(Surface::Layer));
        all.filter(|surface| self.protection(*surface).is_none()).collect()
    }

    /// The grids whose cells are selected.
    pub fn selected_surfaces(&self) -> Vec<Surface> {
        let in_reach = |surface: &Surface| !self.reach.active_only || *surface == self.surface;
        self.open_surfaces().into_iter().filter(in_reach).collect()
    }

    /// The selection of `cells` and of the entities whose middles lie in them.
    pub fn selection_over(&self, cells: &Region) -> Selection {
        let takes_entities = !self.reach.entities_locked && !self.reach.active_only;
        let near = cells.bounds().filter(|_| takes_entities).into_iter().flat_map(|area| self.places.within(area));
        let near = self.progress.counting("Finding entities", self.level.entities.len(), near);
        let inside = near.filter(|(_, footprint)| cells.contains(footprint.centre().cell()));
        Selection {
            entities: inside.map(|(id, _)| id.clone()).collect(),
            cells: cells.within(self.level.terrain.area()),
        }
    }

    /// Selects what is not selected.
    pub fn invert_selection(&mut self) {
        let everything = self.selection_over(&self.level.terrain.area().into());
        self.select(everything.combined(self.selection.clone(), Combine::Subtract));
    }

    /// The selected cells' bounds, or else those of the selected entities.
    pub fn selection_bounds(&self) -> Option<Area> {
        self.bounds_of_every(1)
    }

    /// The same, but of a sample of the entities if there are too many to look at in a frame.
    pub fn rough_selection_bounds(&self) -> Option<Area> {
        self.bounds_of_every(self.selection.entities.len() / (10 * super::SLIGHT_ENTITIES) + 1)
    }

    fn bounds_of_every(&self, step: usize) -> Option<Area> {
        self.selection.cells.bounds().or_else(|| {
            let footprint = |id| Footprint::of(self.level.entities.get(id)?, &self.game);
            self.selection.entities.iter().step_by(step).filter_map(footprint).map(Footprint::cells).reduce(|a, b| {
                Area {
                    min: Cell::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
                    end: Cell::new(a.end.x.max(b.end.x), a.end.y.max(b.end.y)),
                }
            })
        })
    }
}
