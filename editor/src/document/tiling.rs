//! Keeping the terrain with the tiles that name a material.

use ledge_format::{
    Area, Cell, Edit, Glyph, Level, Materials, Pair, Point,
    art::{Layer, Stack},
    edit::{Lattice, Patch},
};

use super::Document;

fn middle(lattice: Lattice, cell: Cell) -> Point {
    let corner = lattice.corner_of(cell);
    Point::new(corner.x + lattice.cell.x / 2.0, corner.y + lattice.cell.y / 2.0)
}

impl Document {
    /// The terrain that the foremost tile of `stack` to name a material stands for.
    fn glyph_of(&self, stack: &Stack, materials: &Materials) -> Option<Glyph> {
        stack.tiles().iter().rev().find_map(|tile| self.tiled.material_of(tile)?.glyph(tile.flips, materials))
    }

    /// The edit that gives a layer new tiles, and the terrain under them their materials.
    pub(crate) fn tiling(&self, index: usize, patch: Patch<Stack>) -> Edit {
        let terrain = self.terrain_under(index, &patch);
        [Edit::Tiles { layer: index, patch }, Edit::Terrain(terrain)].into_iter().collect()
    }

    /// Has the terrain of `next` follow the tiles in which its active layer differs from the level's.
    pub(super) fn follow_tiles(&self, next: &mut Level) {
        let Some((index, _)) = self.active_layer().filter(|_| !self.tiled.is_empty()) else { return };
        let mut retiled = self.level.clone();
        retiled.layers[index] = next.layers[index].clone();
        let edit = Edit::between(&self.level, &retiled);
        for part in if let Edit::Batch(parts) = &edit { parts } else { std::slice::from_ref(&edit) } {
            if let Edit::Tiles { layer, patch } = part {
                // The patch lies within the terrain, so it cannot be refused.
                let _ = next.apply(&Edit::Terrain(self.terrain_under(*layer, patch)));
            }
        }
    }

    /// The terrain that new tiles on a layer bring. Where such a tile goes, its terrain goes too, unless
    /// that has been painted over or another layer has such a tile there.
    fn terrain_under(&self, index: usize, patch: &Patch<Stack>) -> Patch<Glyph> {
        let (level, materials) = (&self.level, self.game.all_materials());
        let is_fixed = |layer: &Layer| layer.settings.parallax == Pair::new(1.0, 1.0);
        let reaches_terrain = !self.tiled.is_empty() && !self.reach.terrain_locked;
        let mut terrain = Patch::default();
        if let Some(layer) = level.layers.get(index).filter(|layer| reaches_terrain && is_fixed(layer)) {
            let lattice = Lattice::of(&layer.settings);
            let beneath = |under: Cell| {
                let others = level.layers.iter().enumerate().filter(|(nth, other)| *nth != index && is_fixed(other));
                let at = middle(Lattice::default(), under);
                let mut stacks =
                    others.rev().filter_map(|(_, other)| other.get(Lattice::of(&other.settings).cell_at(at)));
                stacks.find_map(|stack| self.glyph_of(stack, &materials)).unwrap_or(Glyph::AIR)
            };
            for run in patch.runs() {
                let new = self.glyph_of(&run.value, &materials);
                for cell in run.cells() {
                    let old = layer.get(cell).and_then(|stack| self.glyph_of(stack, &materials));
                    // The terrain's cells whose middles lie in this one.
                    let [min, end] = [cell, cell.offset(1, 1)].map(|corner| {
                        let Point { x, y } = lattice.corner_of(corner);
                        Cell::new((x - 0.5).ceil() as i32, (y - 0.5).ceil() as i32)
                    });
                    for under in (Area { min, end }).intersection(level.terrain.area()).cells() {
                        let is_its_own = old.is_some() && level.terrain.get(under) == old;
                        terrain.extend(new.or_else(|| is_its_own.then(|| beneath(under))).map(|glyph| (under, glyph)));
                    }
                }
            }
        }
        terrain
    }
}
