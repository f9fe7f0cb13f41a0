//! Changing a level throughout its history, as if it had always been so. It follows a change that was made to the
//! game's files, and that is undone there.

use std::sync::Arc;

use ledge_format::{Edit, Entities, Entity, EntityId, Game, GlyphMap, Level, LevelSettings};

use super::{Document, Progress, steps::Way};

/// What an entity becomes, if it changes.
pub type Amendment<'a> = dyn Fn(&EntityId, &Entity) -> Option<Entity> + 'a;

/// Replaces each entity that `change` has another for. Returns whether there was one.
pub fn amend_each(entities: &mut Entities, change: &Amendment<'_>) -> bool {
    let changed: Vec<_> = entities.iter().filter_map(|(id, entity)| Some((id.clone(), change(id, entity)?))).collect();
    let has_changed = !changed.is_empty();
    entities.extend(changed);
    has_changed
}

fn for_each_part(edit: &mut Edit, change: &dyn Fn(&mut Edit)) {
    match edit {
        Edit::Batch(parts) => parts.iter_mut().for_each(|part| for_each_part(part, change)),
        part => change(part),
    }
}

impl Document {
    /// A copy with its history, for a worker to amend.
    pub(crate) fn twin(&mut self) -> Self {
        Self { history: self.history.clone(), ..self.fork(Progress::default()) }
    }

    /// Changes the level's settings.
    pub fn amend_settings(&mut self, change: &dyn Fn(&mut LevelSettings)) {
        self.transaction.iter_mut().for_each(|start| change(&mut start.content.level.settings));
        self.amend(&|level| change(&mut level.settings), &|edit| {
            if let Edit::Settings(settings) = edit {
                change(settings);
            }
        });
    }

    /// Changes its entities, and goes on in `game`. It looks at every entity.
    pub fn amend_entities(&mut self, game: Arc<Game>, change: &Amendment<'_>) {
        self.abort();
        self.game = game;
        self.amend(&|level| _ = amend_each(&mut level.entities, change), &|edit| {
            if let Edit::Entity { id, entity: Some(entity) } = edit
                && let Some(changed) = change(id, entity)
            {
                *entity = changed;
            }
        });
    }

    /// Changes the terrain's glyphs. It looks at every cell.
    pub fn amend_glyphs(&mut self, glyphs: &GlyphMap) {
        self.abort();
        self.amend(&|level| _ = glyphs.apply(&mut level.terrain), &|edit| {
            if let Edit::Terrain(patch) = edit {
                *patch = patch.map(|glyph| glyphs.get(*glyph));
            }
        });
    }

    /// A step holds a level or an edit, so a change has to be given for both.
    fn amend(&mut self, in_level: &dyn Fn(&mut Level), in_edit: &dyn Fn(&mut Edit)) {
        self.seal();
        in_level(&mut self.level);
        for step in self.history.changes_mut() {
            match &mut step.way {
                Way::Edit(edit) => for_each_part(edit, in_edit),
                Way::Snapshot(content) => {
                    in_level(&mut content.level);
                    content.places.follow(&content.level.entities, &self.game, &self.progress);
                }
            }
        }
        self.changed();
    }
}
