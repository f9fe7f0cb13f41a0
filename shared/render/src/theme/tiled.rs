//! Cells whose terrain came with a tile, which is then all the art that they need.

use ledge_format::{
    Cell, Name, Pair, Point,
    art::{Layer, Tile, TileMaterial, Tileset},
    edit::Lattice,
};
use ledge_project::Assets;
use rustc_hash::FxHashMap;

/// The tiles that name a material, by tileset.
#[derive(Default)]
pub struct Tiled(FxHashMap<Name, FxHashMap<u32, TileMaterial>>);

impl Tiled {
    /// Those of all the tilesets among `assets`.
    pub fn load(assets: &Assets) -> Self {
        let named = |file: String| {
            let name = file.strip_suffix(".ron")?;
            let tileset = assets.find::<Tileset>(&Tileset::asset_name(name))?;
            (!tileset.materials.is_empty())
                .then(|| (name.into(), tileset.materials.iter().map(|named| (named.tile, named.clone())).collect()))
        };
        Self(assets.list("tilesets").into_iter().filter_map(named).collect())
    }

    /// What a tile names, if it does.
    #[inline]
    pub fn material_of(&self, tile: &Tile) -> Option<&TileMaterial> {
        self.0.get(&tile.tileset)?.get(&tile.index)
    }

    /// Whether no tile names a material.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether one of `layers` shows such a tile on a cell of the terrain.
    #[inline]
    pub(crate) fn covers(&self, layers: &[Layer], cell: Cell) -> bool {
        let middle = Point::new(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5);
        let is_named = |tile: &Tile| self.material_of(tile).is_some();
        let shows = |layer: &&Layer| layer.settings.visible && layer.settings.parallax == Pair::new(1.0, 1.0);
        let mut stacks =
            layers.iter().filter(shows).filter_map(|layer| layer.get(Lattice::of(&layer.settings).cell_at(middle)));
        !self.is_empty() && stacks.any(|stack| stack.tiles().iter().any(is_named))
    }
}
