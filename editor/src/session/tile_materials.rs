//! The materials that tiles bring with them when they are painted.

use ledge_format::{Name, Shape, art::TileMaterial};
use ledge_render::theme::Tiled;

use super::Editor;

impl Editor {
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

    /// Tells the levels of the game on the canvas which tiles name a material.
    pub(super) fn follow_tile_materials(&mut self) {
        let index = self.tab().game;
        let game = &mut self.games[index];
        let revision = game.assets.revision();
        game.tiled.take_if(|(read_at, _)| *read_at != revision);
        let (_, tiled) = game.tiled.get_or_insert_with(|| (revision, Tiled::load(&game.assets).into()));
        self.tabs.iter_mut().filter(|tab| tab.game == index).for_each(|tab| tab.document.tiled = tiled.clone());
    }
}
