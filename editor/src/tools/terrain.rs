//! What painting does to the terrain by itself: spikes face away from what holds them, and tiles bring their material.

use ledge_format::{
    Area, Cell, Edit, Glyph, Level, Materials, Pair, Point, Shape,
    art::{Layer, Stack},
    edit::{Lattice, Patch},
};

use super::Work;

/// The forms that spikes take by themselves, the likeliest first.
const FACINGS: [Shape; 4] = [Shape::Spikes, Shape::SpikesDown, Shape::SpikesRight, Shape::SpikesLeft];

fn middle(lattice: Lattice, cell: Cell) -> Point {
    let corner = lattice.corner_of(cell);
    Point::new(corner.x + lattice.cell.x / 2.0, corner.y + lattice.cell.y / 2.0)
}

impl Work<'_> {
    /// The one glyph that the ink lays on the terrain, if that is what it does.
    pub(super) fn single_glyph(&self) -> Option<Glyph> {
        let [glyph] = self.kit.ink.terrain.cells() else { return None };
        self.document.active_layer().is_none().then_some(*glyph)
    }

    /// `patch` with its spikes turned away from the ground beside them, unless a form has been chosen.
    pub(super) fn facing_away(&self, patch: Patch<Glyph>) -> Patch<Glyph> {
        let (materials, terrain) = (self.document.game().all_materials(), &self.document.level().terrain);
        let shape = |glyph| materials.get(glyph).map(|material| material.shape);
        let spikes =
            self.single_glyph().filter(|glyph| !self.kit.ink.keeps_form && shape(*glyph) == Some(Shape::Spikes));
        let Some(spikes) = spikes else { return patch };
        let faced = |cell: Cell| {
            let is_held = |form: &Shape| {
                let [x, y] = form.points().unwrap_or_default();
                let base = terrain.get(cell.offset(-x, -y)).and_then(shape);
                // A slope holds them under it, and on its upright side.
                let is_flush = |heights: [u8; 2]| y > 0 || (x != 0 && heights[usize::from(x > 0)] == 2);
                base.is_some_and(|base| base == Shape::Full || base.slope().is_some_and(is_flush))
            };
            FACINGS.into_iter().find(is_held).and_then(|form| materials.in_form(spikes, form)).unwrap_or(spikes)
        };
        let cells = patch.runs().iter().flat_map(|run| run.cells().map(|cell| (cell, run.value)));
        cells.map(|(cell, glyph)| (cell, if glyph == spikes { faced(cell) } else { glyph })).collect()
    }

    /// The terrain that the foremost tile of `stack` to name a material stands for.
    fn glyph_of(&self, stack: &Stack, materials: &Materials) -> Option<Glyph> {
        stack.tiles().iter().rev().find_map(|tile| self.kit.tiled.material_of(tile)?.glyph(tile.flips, materials))
    }

    /// The edit that gives a layer new tiles, and the terrain under them their materials.
    pub(super) fn tiling(&self, index: usize, patch: Patch<Stack>) -> Edit {
        let terrain = self.terrain_under(self.document.level(), index, &patch);
        [Edit::Tiles { layer: index, patch }, Edit::Terrain(terrain)].into_iter().collect()
    }

    /// Gives the terrain the materials of the tiles that have been laid on the active layer since it was `before`.
    pub(super) fn follow_tiles(&mut self, before: &Level) {
        let Some((index, layer)) = self.document.active_layer().filter(|_| !self.kit.tiled.is_empty()) else { return };
        let mut after = before.clone();
        after.layers.get_mut(index).into_iter().for_each(|slot| *slot = layer.clone());
        let edit = Edit::between(before, &after);
        for part in if let Edit::Batch(parts) = &edit { parts } else { std::slice::from_ref(&edit) } {
            if let Edit::Tiles { layer, patch } = part {
                self.document.extend(&Edit::Terrain(self.terrain_under(before, *layer, patch)));
            }
        }
    }

    /// The terrain that new tiles on a layer of `level` bring. Where such a tile goes, its terrain goes too, unless
    /// that has been painted over or another layer has such a tile there.
    fn terrain_under(&self, level: &Level, index: usize, patch: &Patch<Stack>) -> Patch<Glyph> {
        let materials = self.document.game().all_materials();
        let is_fixed = |layer: &Layer| layer.settings.parallax == Pair::new(1.0, 1.0);
        let reaches_terrain = !self.kit.tiled.is_empty() && !self.document.reach.terrain_locked;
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
