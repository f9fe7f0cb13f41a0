//! Spikes that are painted face away from what holds them.

use ledge_format::{Cell, Glyph, Shape, edit::Patch};

use super::Work;

/// The forms that spikes take by themselves, the likeliest first.
const FACINGS: [Shape; 4] = [Shape::Spikes, Shape::SpikesDown, Shape::SpikesRight, Shape::SpikesLeft];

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
}
