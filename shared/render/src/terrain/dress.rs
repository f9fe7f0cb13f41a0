//! Dressing cells of terrain in their materials' coats.

use glam::{Mat2, Vec2, Vec4, vec2};
use ledge_format::Cell;

use super::{
    flat,
    patch::Patch,
    slopes,
    surroundings::{Site, Surroundings},
};
use crate::theme::{Coat, Look, Rule, pattern::COMPASS};

/// How far a cell's pictures can stick out of it, in cells: the ranges of a piece's offset and size, and a slope's drop.
pub const OVERHANG: i32 = 8;

/// The pictures of some cells, row by row, and the cells among them whose fill is opaque.
#[derive(Default)]
pub struct Dress {
    pub patches: Vec<Patch>,
    pub opaque: Vec<Cell>,
    /// The last patch that lies deep in the ground, which the next such may lengthen.
    last_deep: Option<usize>,
}

impl Dress {
    pub fn of(surroundings: &Surroundings, look: &Look) -> Self {
        let (mut dress, mut patches) = (Self::default(), Vec::new());
        for site in surroundings.sites(look) {
            let traits = look.traits(site.at(0, 0));
            if traits.coats.is_empty() {
                continue;
            }
            let is_hilly = traits.shape.is_ground()
                && COMPASS.into_iter().chain([(0, 0)]).any(|(dx, dy)| site.slope(dx, dy).is_some());
            // Art for spikes points up, so it is chosen from where they stand and then turned.
            let points = traits.shape.points().filter(|points| *points != [0, -1]);
            let around = points.map_or(site.body(), |points| site.body().seen_with_up(points));
            for &index in &traits.coats {
                let coat = &look.coats[index];
                if is_hilly {
                    slopes::dress(coat, &site, around, &mut patches);
                } else {
                    flat::dress(coat, site.cell, around, &mut patches);
                }
                for mut patch in patches.drain(..) {
                    if let Some([x, y]) = points {
                        let down = -vec2(x as f32, y as f32);
                        patch = patch.turned(Mat2::from_cols(-down.perp(), down));
                    }
                    (patch.coat, patch.cell) = (index, site.cell);
                    dress.add(patch.moved(Vec2::new(site.cell.x as f32, site.cell.y as f32)), coat, &site);
                }
            }
        }
        dress
    }

    fn add(&mut self, mut patch: Patch, coat: &Coat, site: &Site) {
        let traits = site.look.traits(site.at(0, 0));
        if coat.reflects {
            patch.faces = site.faces();
        }
        if let Rule::Fill { deep, is_opaque, .. } = coat.rule {
            if deep != Vec4::ONE && !coat.reflects {
                patch.exposure = site.exposure(coat.glyph);
            }
            let stays_whole = !traits.is_fragile && traits.shape.slope().is_none();
            self.opaque.extend((is_opaque && stays_whole).then_some(site.cell));
            // A cell that may shake, or give way to a tile, needs a patch of its own.
            if patch.is_deep() && stays_whole && site.look.tiled.is_empty() {
                if self.last_deep.is_some_and(|last| self.patches[last].absorb(&patch)) {
                    return;
                }
                self.last_deep = Some(self.patches.len());
            }
        }
        self.patches.push(patch);
    }
}
