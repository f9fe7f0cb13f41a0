//! Renaming what levels refer to: in `game.ron`, in every level and stamp, and in the open tabs, as one step.

use std::{path::PathBuf, sync::Arc};

use ledge_format::{Game, Level, Named, Rename};
use ledge_project::{Assets, FileError, LevelEntry, read_text};

use super::{Editor, art_files::stamp_asset, file_edit::FileEdit, tab::digest};
use crate::{document::amend_each, tools::Input};

/// A change of name that was made to the files.
#[derive(Clone)]
pub(super) struct Renamed {
    rename: Rename,
    /// Each level that it rewrote, with the digests of its text before and afterwards.
    levels: Vec<(PathBuf, [u64; 2])>,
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

impl Editor {
    /// Makes a change of name throughout the game. Unsaved work stays unsaved, and follows it too.
    pub fn rename(&mut self, rename: Rename) {
        self.save_tuning();
        let (project, assets, folder) = (self.game().project.clone(), self.game().assets.clone(), self.assets_folder());
        let stamps: Vec<_> = self.stamps().iter().map(|name| folder.join(stamp_asset(name))).collect();
        let label = format!("Rename {} to {}", rename.from, rename.to);
        let plan = move |edit: &mut FileEdit| {
            let old_game = project.load_game()?;
            let mut game = old_game.clone();
            rename.in_game(&mut game);
            keep_assets(&rename, &mut game, &assets);
            let mut levels = Vec::new();
            for file in project.level_files()?.into_iter().chain(stamps) {
                let old_text = read_text(&file)?;
                let mut level = match Level::parse(&old_text, &old_game) {
                    Ok(level) => level,
                    Err(error) if old_text.contains(&*rename.from) => return Err(FileError::in_text(&file, error)),
                    Err(_) => continue,
                };
                let id = LevelEntry::new(file.clone(), Ok(&level)).id;
                if amend_each(&mut level.entities, &|entity| rename.in_entity(Some(&id), entity)) {
                    let text = level.to_text(&game);
                    levels.push((file.clone(), [digest(&old_text), digest(&text)]));
                    edit.write(file, text.as_bytes())?;
                }
            }
            edit.renames = Some(Renamed { rename, levels });
            if game == old_game { Ok(()) } else { edit.change_game(&project, |on_disk| *on_disk = game) }
        };
        self.change_files(label, plan, |_, ()| {});
    }

    /// Brings the tabs of the game of that index into line with its files.
    pub(super) fn follow_rename(&mut self, index: usize, Renamed { rename, levels }: &Renamed) {
        self.input(Input::Abort);
        let mut game = Game::clone(&self.games[index].game);
        rename.in_game(&mut game);
        let game = Arc::new(game);
        for tab in self.tabs.iter_mut().filter(|tab| tab.game == index) {
            let id = tab.level_id();
            let change = |entity: &_| rename.in_entity(id.as_ref(), entity);
            tab.document.amend_entities(game.clone(), &change);
            amend_each(&mut tab.base.entities, &change);
            let own = levels.iter().find(|(file, [old, _])| tab.file.as_ref() == Some(file) && tab.known.get() == *old);
            own.into_iter().for_each(|(_, [_, new])| tab.known.set(*new));
        }
        self.games[index].game = game;
        let in_hand = &mut self.toolbox.kit.placing;
        *in_hand = in_hand.as_ref().and_then(|entity| rename.in_entity(None, entity)).or(in_hand.take());
    }
}
