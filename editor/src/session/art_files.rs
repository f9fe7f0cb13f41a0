//! Changing the game's tilesets and stamps.

use std::path::{Path, PathBuf};

use ledge_format::{
    art::{Animation, Frame, Tile, Tileset},
    text::{read_record, write_record},
};
use ledge_project::{FileError, read_text};

use super::{Dialog, Editor, Shelf, file_edit::FileEdit};
use crate::{names, tools::Pattern};

/// Not `.ron`, so that a stamp beside levels is never taken for one.
pub(super) const STAMP_ENDING: &str = ".stamp";

pub(crate) fn stamp_asset(name: &str) -> String {
    format!("stamps/{name}{STAMP_ENDING}")
}

impl Editor {
    pub(super) fn assets_folder(&self) -> PathBuf {
        self.game().assets.folder().map_or_else(|| self.game().project.assets_folder(), Path::to_owned)
    }

    pub(super) fn stamp_files(&self) -> Vec<PathBuf> {
        self.stamps().iter().map(|name| self.assets_folder().join(stamp_asset(name))).collect()
    }

    /// Asks for new settings for the tileset that the palette shows.
    pub fn edit_tileset(&mut self) {
        let Some(name) = self.tileset() else { return };
        match self.game().assets.get::<Tileset>(&Tileset::asset_name(&name)) {
            Some(tileset) => self.show(Dialog::Tileset(name, Box::new((*tileset).clone()))),
            None => self.warn(format!("The tileset “{name}” cannot be read: see the problems")),
        }
    }

    /// Changes a tileset's file, keeping its comments.
    pub fn change_tileset(&mut self, label: String, name: &str, change: impl FnOnce(&mut Tileset) + Send + 'static) {
        let file = self.assets_folder().join(Tileset::asset_name(name));
        let plan = move |edit: &mut FileEdit| {
            let old = read_text(&file)?;
            let mut tileset = read_record(&old).map_err(|error| FileError::in_text(&file, error))?;
            change(&mut tileset);
            edit.write(file, write_record(&tileset, &old).as_bytes())
        };
        self.change_files(label, plan, |_, ()| {});
    }

    /// Makes the first picked tile show all the picked tiles in turn, and picks it.
    pub fn animate_picked_tiles(&mut self) {
        let picked: Vec<Tile> = self.picked_tiles().into_iter().cloned().collect();
        let Some(first) = picked.first().cloned() else { return };
        let of_its_set = picked.iter().filter(|tile| tile.tileset == first.tileset);
        let frames = of_its_set.map(|tile| Frame { tile: tile.index, ..Frame::default() }).collect();
        let animation = Animation { tile: first.index, frames };
        self.change_tileset(format!("Animate tile {}", first.index), &first.tileset, move |tileset| {
            tileset.animations.retain(|other| other.tile != animation.tile);
            tileset.animations.push(animation);
        });
        self.tell("The first tile is now animated. It moves while the preview plays");
        self.pick_tiles(Pattern::single(first.into()));
    }

    /// Keeps the selection as a stamp of the game's.
    pub fn keep_stamp(&mut self, name: &str) {
        let mut document = self.document().fork(Default::default());
        let (name, game) = (names::slug(name), self.game().game.clone());
        let file = self.assets_folder().join(stamp_asset(&name));
        let plan = move |edit: &mut FileEdit| {
            let document = document.fork(edit.progress.clone());
            document.copy().map_or(Ok(()), |(fragment, _)| edit.create(file, fragment.to_text(&game).as_bytes()))
        };
        self.change_files(format!("Keep stamp “{name}”"), plan, |editor, ()| editor.shelf = Shelf::Stamps);
    }

    /// Deletes a stamp's file.
    pub fn delete_stamp(&mut self, name: &str) {
        let file = self.assets_folder().join(stamp_asset(name));
        self.change_files(format!("Delete stamp “{name}”"), move |edit| edit.delete(file), |_, ()| {});
    }
}
