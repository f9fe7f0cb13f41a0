//! Bringing the designer's sprites, pictures, fonts, music and sounds into the game, and giving them their roles.

mod guess;
mod own_file;
mod sounds;

use std::path::PathBuf;

use guess::Sheet;
use ledge_format::{
    Name,
    look::{Action, Clip, Sprite},
};
pub use own_file::FileKind;
pub(super) use own_file::OwnFile;

use super::{Editor, file_edit::FileEdit};
use crate::names;

/// The folder of assets that sprites are copied to.
const FOLDER: &str = "sprites";

/// A page of the Looks window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LookPage {
    /// Characters, entities and effects.
    Sprites,
    /// The size of the pixels and of the screen.
    Pixels,
    /// Backgrounds and music.
    Background,
    /// The HUD, the font and the colours.
    Hud,
    /// The title screen.
    Title,
    /// Sound effects.
    Sounds,
}

/// What the Looks window is about.
#[derive(Clone, Debug)]
pub struct Dressing {
    /// The page that shows.
    pub page: LookPage,
    /// The key of the chosen sprite.
    pub role: Name,
    /// The chosen clip.
    pub action: Action,
    /// The actions that the chosen sprite can be seen in.
    pub actions: &'static [Action],
    /// The sound that a file is asked for, within `sounds/`.
    pub sound: String,
}

impl Default for Dressing {
    fn default() -> Self {
        Self { page: LookPage::Sprites, role: "hero".into(), action: Action::Idle, actions: &[], sound: String::new() }
    }
}

/// What a file of the designer's is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    /// The chosen sprite of the Looks window.
    Sprite,
    /// Its chosen clip.
    Clip,
    /// Its chosen sound.
    Sound,
    /// The field of a form with that id, which finds the file's name under it.
    Field(FileKind, egui::Id),
}

impl Wanted {
    /// What kind of file will do.
    pub fn kind(self) -> FileKind {
        match self {
            Self::Sprite | Self::Clip => FileKind::Image,
            Self::Sound => FileKind::Sound,
            Self::Field(kind, _) => kind,
        }
    }
}

impl Editor {
    /// Copies files into the game for what wants them.
    pub fn take_own_files(&mut self, wanted: Wanted, mut files: Vec<PathBuf>) {
        names::sort_naturally(&mut files);
        let (Dressing { role, action, actions, sound, .. }, Some(first)) =
            (self.looks.clone().unwrap_or_default(), files.first().cloned())
        else {
            return;
        };
        let (assets, folder) = (self.game().assets.clone(), self.assets_folder());
        match wanted {
            Wanted::Sprite => self.change_sprite(role.clone(), move |edit, sprite| {
                let sheets = files.into_iter().map(Sheet::read).collect::<Result<Vec<_>, _>>()?;
                let place = |file: &OwnFile| file.place(FOLDER, (&assets, &folder), edit);
                guess::sprite(sheets, (&role, actions), place)
                    .map(|guessed| *sprite = Sprite { glows: sprite.glows, ..guessed })
            }),
            Wanted::Clip => self.change_sprite(role, move |edit, sprite| {
                let image = OwnFile::read(first, FileKind::Image)?.place(FOLDER, (&assets, &folder), edit)?;
                sprite.set_clip(Clip { action, image: Some(image), ..Clip::default() });
                Ok(())
            }),
            Wanted::Sound => self.replace_sound(&sound, first),
            Wanted::Field(kind, field) => {
                let label = format!("Add {}", first.file_name().unwrap_or_default().display());
                let plan = move |edit: &mut FileEdit| {
                    OwnFile::read(first, kind)?.place(kind.folder(), (&assets, &folder), edit)
                };
                self.change_files(label, plan, move |editor, name| {
                    editor.ctx.data_mut(|data| _ = data.insert_temp(field, name))
                });
            }
        }
    }

    /// Changes a sprite in `game.ron` and copies its files, as one step.
    fn change_sprite(
        &mut self,
        role: Name,
        change: impl FnOnce(&mut FileEdit, &mut Sprite) -> Result<(), ledge_project::FileError> + Send + 'static,
    ) {
        self.save_tuning();
        let (project, mut sprite) =
            (self.game().project.clone(), self.game().game.look.sprites.get(&role).cloned().unwrap_or_default());
        let label = format!("Dress {role}");
        let plan = move |edit: &mut FileEdit| {
            change(edit, &mut sprite)?;
            edit.change_game(&project, |game| drop(game.look.sprites.insert(role, sprite)))
        };
        self.change_files(label, plan, |editor, ()| {
            editor.tell("It is among the game's assets. Edit it there, and it shows at once")
        });
    }

    /// Gives dropped images to the sprite that the Looks window shows. Returns them if it shows none.
    pub(super) fn offer_to_looks(&mut self, images: Vec<PathBuf>) -> Vec<PathBuf> {
        if self.looks.as_ref().is_none_or(|looks| looks.page != LookPage::Sprites) || !self.game().project.is_game() {
            return images;
        }
        self.take_own_files(Wanted::Sprite, images);
        Vec::new()
    }
}
