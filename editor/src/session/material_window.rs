//! Opening the materials window, bringing art into it, and giving tiles their materials.

use std::path::PathBuf;

use ledge_format::{Game, Glyph, Name, Shape, art::TileMaterial};
use ledge_project::load_level;

use super::{Dialog, Editor, file_edit::FileEdit, image_import::Source};
use crate::{
    document::Moment,
    materials::{Census, Draft, Entry, guess_layout},
    names,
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
        self.show(Dialog::Materials(Box::new(MaterialWindow { draft, picking: None, previewed: None })));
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

    /// Copies an image into the game, and makes it that part of the art of the material in the window.
    pub(super) fn take_material_art(&mut self, slot: ArtSlot, file: PathBuf) {
        let (assets, game) = (self.assets_folder(), self.game().game.clone());
        let stem = names::slug(&names::stem(&file));
        let label = format!("Add image “{stem}”");
        let plan = move |edit: &mut FileEdit| {
            let source = Source::read(file)?;
            Ok((source.place(&format!("materials/{stem}"), &assets, edit)?, source.picture.size()))
        };
        self.change_files(label, plan, move |editor, (image, size)| {
            let Some(window) = editor.material_window() else { return };
            let look = &mut window.draft.current().kind.look;
            match slot {
                ArtSlot::Slopes => (look.slopes, look.slope_tiles) = (Some(image), Vec::new()),
                ArtSlot::Sheet => {
                    let usual = game.look.pixel_art.then_some(game.look.pixels_per_tile as i32);
                    (look.layout, look.frames) = guess_layout(size, usual).unwrap_or((ledge_format::Layout::Single, 1));
                    (look.sheet, look.tiles) = (Some(image), Vec::new());
                    let tile_height = size.height / look.layout.tiles().height;
                    window.guess_pixelated(tile_height, &game);
                }
            }
        });
    }

    /// Has the picked tiles of the palette's tileset set that material and form when they are painted, or none.
    pub fn set_tile_material(&mut self, material: Option<(Name, Option<Shape>)>) {
        let Some(name) = self.tileset() else { return };
        let mut tiles: Vec<_> =
            self.picked_tiles().iter().filter(|tile| tile.tileset == name).map(|tile| tile.index).collect();
        tiles.sort_unstable();
        tiles.dedup();
        self.change_tileset("Set the material of tiles".into(), &name, move |tileset| {
            tileset.materials.retain(|named| !tiles.contains(&named.tile));
            if let Some((material, form)) = material {
                tileset.materials.extend(tiles.iter().map(|&tile| TileMaterial {
                    tile,
                    material: material.clone(),
                    form,
                }));
            }
            tileset.materials.sort_by_key(|named| named.tile);
        });
    }

    /// Tells the tools which tiles name a material, whenever the game or its assets have changed.
    pub(super) fn follow_tile_materials(&mut self) {
        let (assets, source) = (&self.game().assets, Some((self.tab().game, self.game().assets.revision())));
        if self.toolbox.kit.tiled_from != source {
            (self.toolbox.kit.tiled, self.toolbox.kit.tiled_from) =
                (ledge_render::theme::Tiled::load(assets).into(), source);
        }
    }
}
