//! Cells whose terrain came with a tile, which is then all the art that they need.

use ledge_format::{
    Cell, Name, Pair, Point,
    art::{Layer, Tile, Tileset},
    edit::Lattice,
};
use ledge_project::Assets;
use rustc_hash::{FxHashMap, FxHashSet};

/// The tiles that name a material, by tileset.
pub struct Tiled(FxHashMap<Name, FxHashSet<u32>>);

impl Tiled {
    pub fn load(assets: &Assets) -> Self {
        let named = |file: String| {
            let name = file.strip_suffix(".ron")?;
            let tileset = assets.find::<Tileset>(&Tileset::asset_name(name))?;
            (!tileset.materials.is_empty())
                .then(|| (name.into(), tileset.materials.iter().map(|named| named.tile).collect()))
        };
        Self(assets.list("tilesets").into_iter().filter_map(named).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether one of `layers` shows such a tile on a cell of the terrain.
    #[inline]
    pub fn covers(&self, layers: &[Layer], cell: Cell) -> bool {
        let middle = Point::new(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5);
        let is_named = |tile: &Tile| self.0.get(&tile.tileset).is_some_and(|tiles| tiles.contains(&tile.index));
        let shows = |layer: &&Layer| layer.settings.visible && layer.settings.parallax == Pair::new(1.0, 1.0);
        let mut stacks =
            layers.iter().filter(shows).filter_map(|layer| layer.get(Lattice::of(&layer.settings).cell_at(middle)));
        !self.is_empty() && stacks.any(|stack| stack.tiles().iter().any(is_named))
    }
}
