//! Changing one of the game's own entity types and dropping the values that no longer fit it, as one step.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use ledge_format::{
    Entities, Entity, Game, Name,
    entity::CustomType,
    schema::{Field, Schema, Value},
};
use ledge_project::FileError;

use super::{
    Editor, TabId,
    amending::OpenLevel,
    file_edit::{FileEdit, Rewrite},
    renaming::rewrite_entities,
    workers::Reply,
};
use crate::document::amend_each;

/// A change of type that was made to the files. Each pair is the type before and afterwards.
#[derive(Clone)]
pub(super) struct Retyping {
    types: [CustomType; 2],
    schemas: [Schema; 2],
    /// The entities of each tab and of its file, from before the step was last taken either way.
    /// Taking it back finds in them the values that were never saved.
    former: Arc<Mutex<BTreeMap<TabId, [Entities; 2]>>>,
}

impl Retyping {
    pub fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        inverse.types.reverse();
        inverse.schemas.reverse();
        inverse
    }

    /// What becomes of an entity, if it changes. It gets back from `former` what its present type had no room for.
    fn fit(&self, entity: &Entity, former: Option<&Entity>) -> Option<Entity> {
        let [before, after] = &self.schemas;
        let own = entity.fields().filter(|_| *entity.type_name() == after.name)?;
        let value_of = |field: &Field| {
            let was_dropped = |value: &&Value| before.field(&field.name).is_none_or(|it| it.kind.admit(value).is_err());
            let dropped = former.and_then(|former| former.fields()?.get(&field.name)).filter(was_dropped);
            let kept = dropped.or(own.get(&field.name)).filter(|value| field.kind.admit(value).is_ok());
            (field.name.clone(), kept.or(field.default.as_ref()).cloned().unwrap_or_else(|| field.kind.blank()))
        };
        Some(Entity::new(after.name.clone(), after.fields.iter().map(value_of).collect())).filter(|new| new != entity)
    }

    fn in_game(&self, game: &Game) -> Game {
        let mut game = game.clone();
        game.entity_types.insert(self.schemas[1].name.clone(), self.types[1].clone());
        game
    }
}

impl Editor {
    /// Makes the game's type `name` into `new`. In every level and stamp, values that do not fit it are dropped.
    pub fn retype(&mut self, name: Name, new: CustomType) {
        self.save_tuning();
        let (project, stamps) = (self.game().project.clone(), self.stamp_files());
        let label = format!("Change {name} and drop values");
        let plan = move |edit: &mut FileEdit| {
            let (old_game, fault) = (project.load_game()?, |cause| FileError::new(&project.game_file(), cause));
            let old = old_game.entity_types.get(&name).ok_or_else(|| fault(format!("it has no type `{name}`")))?;
            let schemas = [old.describe(&name).map_err(fault)?, new.describe(&name).map_err(fault)?];
            let retyping = Retyping { types: [old.clone(), new], schemas, former: Arc::default() };
            let (game, files) = (retyping.in_game(&old_game), project.level_files()?.into_iter().chain(stamps));
            rewrite_entities(files, [&old_game, &game], &name, |_, entity| retyping.fit(entity, None), edit)?;
            edit.rewrites = Some(Rewrite::Type(retyping.into()));
            edit.change_game(&project, |on_disk| *on_disk = game)
        };
        self.change_files(label, plan, |_, ()| {});
    }

    /// Brings the tabs of the game of that index into line with its files.
    pub(super) fn follow_retyping(&mut self, index: usize, retyping: Retyping, then: Reply) {
        let game = Arc::new(retyping.in_game(&self.games[index].game));
        let tabs = self.tabs.iter().filter(|tab| tab.game == index);
        let now = tabs.map(|tab| (tab.id, [tab.document.level(), &tab.base].map(|level| level.entities.clone())));
        let former =
            std::mem::replace(&mut *retyping.former.lock().unwrap_or_else(PoisonError::into_inner), now.collect());
        let new_game = game.clone();
        let amend = move |level: &mut OpenLevel| {
            let [shown, saved] = former.get(&level.tab).cloned().unwrap_or_default();
            level.document.amend_entities(game.clone(), &|id, entity| retyping.fit(entity, shown.get(id)));
            amend_each(&mut level.base.entities, &|id, entity| retyping.fit(entity, saved.get(id)));
        };
        let rest = move |editor: &mut Self| {
            (editor.games[index].game, editor.toolbox.kit.placing) = (new_game, None);
            then(editor);
        };
        self.amend_levels(index, amend, Box::new(rest));
    }
}
