//! Opening the materials window, and bringing art into it.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use ledge_format::{Game, Glyph, Layout, Name};
use ledge_project::{Assets, FileError, load_level};
use ledge_render::Thumbnails;

use super::{Dialog, Editor, file_edit::FileEdit, image_import::Source};
use crate::{
    document::Moment,
    materials::{Census, Draft, Entry, guess_layout},
};

/// Tiles with more pixels along a side than this are taken for smooth art.
const LARGEST_PIXEL_TILE: i32 = 47;

/// A part of a material's art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArtSlot {
    /// Its autotile sheet.
    Sheet,
    /// The pictures of its slopes.
    Slopes,
}

/// The materials window.
pub struct MaterialWindow {
    /// The changes so far.
    pub draft: Draft,
    /// The part of the art for which tiles are being picked, and their tileset.
    pub picking: Option<(ArtSlot, Name)>,
    /// What the preview was last asked to show, at which frame, and when it was asked.
    pub(crate) previewed: Option<(Entry, u64, Moment)>,
    /// What paints the preview, from the game's assets and the draft's images.
    pub(crate) painter: Arc<Mutex<Thumbnails>>,
}

impl MaterialWindow {
    /// Notes that the current material's art now has tiles of that height.
    pub(crate) fn guess_pixelated(&mut self, tile_height: i32, game: &Game) {
        self.draft.current().kind.look.pixelated = game.look.pixel_art || tile_height <= LARGEST_PIXEL_TILE;
    }
}

impl Editor {
    fn material_window(&mut self) -> Option<&mut MaterialWindow> {
        self.dialogs
            .iter_mut()
            .find_map(|dialog| if let Dialog::Materials(window) = dialog { Some(&mut **window) } else { None })
    }

    /// Opens the materials window on the material of the brush, and counts the cells of each in the background.
    pub fn edit_materials(&mut self) {
        let (project, game, assets) =
            (self.game().project.clone(), self.game().game.clone(), self.game().assets.clone());
        let draft = Draft::of(&game, self.toolbox.kit.ink.terrain.cells().first().copied().unwrap_or(Glyph::SOLID));
        let painter = Arc::new(Thumbnails::new(assets.clone()).into());
        self.show(Dialog::Materials(Box::new(MaterialWindow { draft, picking: None, previewed: None, painter })));
        let tabs = self.tabs.iter().filter(|tab| tab.game == self.tab().game && tab.is_open());
        let open: Vec<_> =
            tabs.map(|tab| (tab.file.clone(), tab.is_unsaved(), tab.document.level().terrain.clone())).collect();
        let count = move || {
            let mut census = Census::of(open.iter().map(|(.., terrain)| terrain));
            // The file of a level with unsaved changes may hold cells that its tab does not.
            let is_counted =
                |file: &PathBuf| open.iter().any(|(other, is_unsaved, _)| other.as_ref() == Some(file) && !is_unsaved);
            let files = project.level_files().unwrap_or_default().into_iter().filter(|file| !is_counted(file));
            files.filter_map(|file| load_level(&file, &game).ok()).for_each(|level| census.add(&level.terrain));
            super::material_files::stamps(&assets, &game).for_each(|(_, stamp)| census.add(&stamp.level().terrain));
            census
        };
        self.workers.on_disk(count, |editor, census| {
            editor.material_window().into_iter().for_each(|window| window.draft.census = Some(census.clone()))
        });
    }

    /// Makes an image that part of the art of the material in the window. Applying copies it into the game.
    pub(super) fn take_material_art(&mut self, slot: ArtSlot, file: PathBuf) {
        let (assets, root, game) = (self.game().assets.clone(), self.assets_folder(), self.game().game.clone());
        let Some(mut images) = self.material_window().map(|window| window.draft.images.clone()) else { return };
        let read = move || {
            // It is never applied, and only keeps the names apart.
            let mut copies = FileEdit::default();
            images.iter().try_for_each(|(name, bytes)| copies.write(root.join(&**name), bytes))?;
            let Source { file, picture } = Source::read(file)?;
            let image = file.place("materials", (&assets, &root), &mut copies)?;
            if copies.touches(&root.join(&*image)) {
                images.insert(image.clone(), file.bytes.into());
            }
            let unwritten = images.iter().map(|(name, bytes)| (name.to_string(), bytes.clone())).collect();
            Ok::<_, FileError>((image, picture.size(), images, Assets::with_unwritten(root, unwritten)))
        };
        self.workers.on_disk(read, move |editor, read| {
            let (image, size, images, assets) = match read {
                Ok(read) => read,
                Err(error) => return editor.show(Dialog::Failure("The image cannot be read", error.to_string())),
            };
            let Some(window) = editor.material_window() else { return };
            (window.draft.images, window.painter) = (images, Arc::new(Thumbnails::new(assets).into()));
            let look = &mut window.draft.current().kind.look;
            match slot {
                ArtSlot::Slopes => (look.slopes, look.slope_tiles) = (Some(image), Vec::new()),
                ArtSlot::Sheet => {
                    let usual = game.look.pixel_art.then_some(game.look.pixels_per_tile as i32);
                    (look.layout, look.frames) = guess_layout(size, usual).unwrap_or((Layout::Single, 1));
                    (look.sheet, look.tiles) = (Some(image), Vec::new());
                    let tile_height = size.height / look.layout.tiles().height;
                    window.guess_pixelated(tile_height, &game);
                }
            }
        });
    }
}
