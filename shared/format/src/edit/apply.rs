//! Applying an edit to a level.

use std::mem::replace;

use super::{Edit, EditError, Patch, Splice, Surface, check_grid_size};
use crate::{
    Entity, EntityId, Level, Size,
    art::{Layer, LayerSettings, Stack, StackId, is_tileset_name},
    entity::built_in_schema,
    limits::{self, Exceeded},
    schema::Record,
};

impl Level {
    /// Changes the level, and returns the edit that changes it back. After an error it is as it was.
    pub fn apply(&mut self, edit: &Edit) -> Result<Edit, EditError> {
        if !self.gains_spawned(edit) {
            return self.change(edit);
        }
        // Counting takes a pass over the entities, so a whole batch is counted once.
        let mut changed = self.clone();
        let undo = changed.change(edit)?;
        limits::check_spawners(&changed.entities)?;
        *self = changed;
        Ok(undo)
    }

    /// Whether `edit` adds a spawner, or raises the limit of one.
    fn gains_spawned(&self, edit: &Edit) -> bool {
        match edit {
            Edit::Entity { id, entity: Some(new) } if new.brood_limit() > 0 => {
                new.brood_limit() > self.entities.get(id).map_or(0, Entity::brood_limit)
            }
            Edit::Batch(edits) => edits.iter().any(|edit| self.gains_spawned(edit)),
            _ => false,
        }
    }

    fn change(&mut self, edit: &Edit) -> Result<Edit, EditError> {
        Ok(match edit {
            Edit::Terrain(patch) => Edit::Terrain(patch.apply(&mut self.terrain)),
            Edit::Tiles { layer, patch } => self.paint_tiles(*layer, patch)?,
            Edit::Entity { id, entity } => self.set_entity(id, entity.as_ref())?,
            Edit::Settings(settings) => {
                swap(&mut self.settings, admitted(settings)?).map_or(Edit::NOTHING, Edit::Settings)
            }
            &Edit::Splice { surface, splice } => self.splice(surface, splice)?,
            Edit::AddLayer { layer, settings, size } => self.add_layer(*layer, settings, *size)?,
            &Edit::RemoveLayer { layer } => {
                self.layer_mut(layer)?;
                Edit::inserting(layer, &self.layers.remove(layer))
            }
            &Edit::MoveLayer { from, to } => {
                self.layer_mut(from.max(to))?;
                let layer = self.layers.remove(from);
                self.layers.insert(to, layer);
                if from == to { Edit::NOTHING } else { Edit::MoveLayer { from: to, to: from } }
            }
            &Edit::LayerSettings { layer, ref settings } => {
                swap(&mut self.layer_mut(layer)?.settings, admitted(settings)?)
                    .map_or(Edit::NOTHING, |settings| Edit::LayerSettings { layer, settings })
            }
            &Edit::Comments { surface, ref comments } => {
                let slot = match surface {
                    Surface::Terrain => &mut self.comments,
                    Surface::Layer(layer) => &mut self.layer_mut(layer)?.comments,
                };
                swap(slot, comments).map_or(Edit::NOTHING, |comments| Edit::Comments { surface, comments })
            }
            Edit::Batch(edits) => {
                let mut changed = self.clone();
                let undo = edits.iter().map(|edit| changed.change(edit)).collect::<Result<Vec<_>, _>>()?;
                *self = changed;
                undo.into_iter().rev().collect()
            }
        })
    }

    fn layer_mut(&mut self, index: usize) -> Result<&mut Layer, EditError> {
        self.layers.get_mut(index).ok_or(EditError::NoSuchLayer(index))
    }

    fn paint_tiles(&mut self, index: usize, patch: &Patch<Stack>) -> Result<Edit, EditError> {
        let mut tiles = patch.runs().iter().flat_map(|run| run.value.tiles());
        if let Some(tile) = tiles.find(|tile| !is_tileset_name(&tile.tileset)) {
            return Err(EditError::Value(format!(
                "{:?} cannot be a tileset's name: use letters, digits, `_` and `-`",
                tile.tileset
            )));
        }
        let layer = self.layer_mut(index)?;
        let old = patch.map(|stack| layer.intern(stack)).apply(&mut layer.grid);
        Ok(tiles_edit(index, layer, &old))
    }

    fn set_entity(&mut self, id: &EntityId, entity: Option<&Entity>) -> Result<Edit, EditError> {
        let old = self.entities.get(id).cloned();
        match entity {
            _ if old.as_ref() == entity => return Ok(Edit::NOTHING),
            Some(_) if old.is_none() && self.entities.len() >= limits::ENTITIES => {
                return Err(Exceeded::Entities.into());
            }
            Some(entity) => {
                if let Some((schema, fields)) = built_in_schema(entity.type_name()).zip(entity.fields()) {
                    schema.admit(fields).map_err(EditError::Value)?;
                }
                self.entities.insert(id.clone(), entity.clone())
            }
            None => self.entities.remove(id),
        };
        Ok(Edit::Entity { id: id.clone(), entity: old })
    }

    fn splice(&mut self, surface: Surface, splice: Splice) -> Result<Edit, EditError> {
        let refill = match surface {
            Surface::Terrain => Edit::Terrain(splice.apply(&mut self.terrain)?),
            Surface::Layer(index) => {
                let size = self.layer_mut(index)?.grid.size();
                self.check_layer_room(splice.applied_to(size).cells().saturating_sub(size.cells()))?;
                let layer = self.layer_mut(index)?;
                let lost = splice.apply(&mut layer.grid)?;
                tiles_edit(index, layer, &lost)
            }
        };
        Ok([Edit::Splice { surface, splice: splice.inverse() }, refill].into_iter().collect())
    }

    fn add_layer(&mut self, index: usize, settings: &LayerSettings, size: Size) -> Result<Edit, EditError> {
        if index > self.layers.len() {
            return Err(EditError::NoSuchLayer(index));
        }
        if self.layers.len() >= limits::LAYERS {
            return Err(Exceeded::Layers.into());
        }
        check_grid_size(size)?;
        self.check_layer_room(size.cells())?;
        self.layers.insert(index, Layer::new(admitted(settings)?.clone(), size));
        Ok(Edit::RemoveLayer { layer: index })
    }

    fn check_layer_room(&self, further_cells: u64) -> Result<(), Exceeded> {
        let cells: u64 = self.layers.iter().map(|layer| layer.grid.size().cells()).sum();
        if cells + further_cells > limits::LAYER_CELLS { Err(Exceeded::LayerCells) } else { Ok(()) }
    }
}

fn tiles_edit(index: usize, layer: &Layer, ids: &Patch<StackId>) -> Edit {
    Edit::Tiles { layer: index, patch: ids.map(|id| layer.stacks()[id.index()].clone()) }
}

fn admitted<R: Record>(record: &R) -> Result<&R, EditError> {
    R::schema().admit(&record.to_fields()).map(|()| record).map_err(EditError::Value)
}

/// Puts `new` in `slot` and returns the old value, unless they are equal.
fn swap<T: Clone + PartialEq>(slot: &mut T, new: &T) -> Option<T> {
    (slot != new).then(|| replace(slot, new.clone()))
}
