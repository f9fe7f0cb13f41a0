//! Renaming what levels refer to: in `game.ron`, in every level and stamp, and in the open tabs, as one step.

use std::{path::PathBuf, sync::Arc};

use ledge_format::{Entity, Game, Level, Name, Named, Rename};
use ledge_project::{Assets, FileError, LevelEntry, read_text};

use super::{
    Editor,
    amending::OpenLevel,
    file_edit::{FileEdit, Rewrite},
    tab::digest,
    workers::Reply,
};
use crate::document::amend_each;

/// Each level that was rewritten, with the digests of its text before and afterwards.
type Rewritten = Vec<(PathBuf, [u64; 2])>;

/// A change of name that was made to the files.
#[derive(Clone)]
pub(super) struct Renamed {
    rename: Rename,
    levels: Rewritten,
}

impl Renamed {
    pub fn inverse(&self) -> Self {
        let levels = self.levels.iter().map(|(file, [old, new])| (file.clone(), [*new, *old]));
        Self { rename: self.rename.inverse(), levels: levels.collect() }
    }
}

/// A kind finds its figure and its sounds by its name, and must go on finding them.
fn keep_assets(rename: &Rename, game: &mut Game, assets: &Assets) {
    let Some(kind) = game.monsters.get_mut(&rename.to).filter(|_| rename.what == Named::MonsterKind) else { return };
    let old = &rename.from;
    kind.figure = kind.figure.take().or_else(|| assets.exists(&format!("figures/{old}.ron")).then(|| old.clone()));
    kind.sounds =
        kind.sounds.take().or_else(|| (!assets.list(&format!("sounds/{old}")).is_empty()).then(|| old.clone()));
}

/// Plans new text for those of `files` in which `change` has another for an entity. It is given the level's id.
/// A file that cannot be read is an error only if it mentions `name`.
pub(super) fn rewrite_entities(
    files: impl IntoIterator<Item = PathBuf>,
    [old_game, game]: [&Game; 2],
    name: &str,
    change: impl Fn(&Name, &Entity) -> Option<Entity>,
    edit: &mut FileEdit,
) -> Result<Rewritten, FileError> {
    let (mut levels, files) = (Vec::new(), Vec::from_iter(files));
    for file in edit.progress.counting("Going through the levels", files.len(), files) {
        let old_text = read_text(&file)?;
        let mut level = match Level::parse(&old_text, old_game) {
            Ok(level) => level,
            Err(error) if old_text.contains(name) => return Err(FileError::in_text(&file, error)),
            Err(_) => continue,
        };
        let id = LevelEntry::new(file.clone(), Ok(&level)).id;
        if amend_each(&mut level.entities, &|_, entity| change(&id, entity)) {
            let text = level.to_text(game);
            levels.push((file.clone(), [digest(&old_text), digest(&text)]));
            edit.write(file, text.as_bytes())?;
        }
    }
    Ok(levels)
}

impl Editor {
    /// Makes a change of name throughout the game. Unsaved work stays unsaved, and follows it too.
    pub fn rename(&mut self, rename: Rename) {
        self.save_tuning();
        let (project, assets, stamps) = (self.game().project.clone(), self.game().assets.clone(), self.stamp_files());
        let label = format!("Rename {} to {}", rename.from, rename.to);
        let plan = move |edit: &mut FileEdit| {
            let old_game = project.load_game()?;
            let mut game = old_game.clone();
            rename.in_game(&mut game);
            keep_assets(&rename, &mut game, &assets);
            let files = project.level_files()?.into_iter().chain(stamps);
            let change = |level: &Name, entity: &Entity| rename.in_entity(Some(level), entity);
            let levels = rewrite_entities(files, [&old_game, &game], &rename.from, change, edit)?;
            edit.rewrites = Some(Rewrite::Name(Renamed { rename, levels }));
            if game == old_game { Ok(()) } else { edit.change_game(&project, |on_disk| *on_disk = game) }
        };
        self.change_files(label, plan, |_, ()| {});
    }

    /// Brings the tabs of the game of that index into line with its files.
    pub(super) fn follow_rename(&mut self, index: usize, Renamed { rename, levels }: Renamed, then: Reply) {
        let mut game = Game::clone(&self.games[index].game);
        rename.in_game(&mut game);
        let game = Arc::new(game);
        let amend = {
            let (rename, game) = (rename.clone(), game.clone());
            move |level: &mut OpenLevel| {
                let change = |_: &_, entity: &_| rename.in_entity(level.id.as_ref(), entity);
                level.document.amend_entities(game.clone(), &change);
                amend_each(&mut level.base.entities, &change);
            }
        };
        let rest = move |editor: &mut Self| {
            for tab in &editor.tabs {
                let own =
                    levels.iter().find(|(file, [old, _])| tab.file.as_ref() == Some(file) && tab.known.get() == *old);
                own.into_iter().for_each(|(_, [_, new])| tab.known.set(*new));
            }
            editor.games[index].game = game;
            let in_hand = &mut editor.toolbox.kit.placing;
            *in_hand = in_hand.as_ref().and_then(|entity| rename.in_entity(None, entity)).or(in_hand.take());
            then(editor);
        };
        self.amend_levels(index, amend, Box::new(rest));
    }
}
