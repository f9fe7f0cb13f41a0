//! Drawing a batch in fewer runs, with the same result.
//!
//! A hundred lamps in a row each change between a chain, a lantern and a glow. Each change costs the driver far more
//! than a quad does. But quads that do not overlap can be drawn in any order.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{Batch, Vertex, batch::Run};
use crate::Rect;

/// With no more runs than this, there is too little to gain.
const FEW_RUNS: usize = 96;
/// Overlaps are judged by the squares of a grid, which has this many along its longer side.
const SQUARES: f32 = 192.0;

/// For each square of the target, the last group that draws there.
struct Cover {
    pixels: Rect,
    squares_per_pixel: f32,
    size: IVec2,
    groups: Vec<u32>,
}

impl Cover {
    fn new(pixels: Rect) -> Self {
        let squares_per_pixel = SQUARES / pixels.size().max_element();
        let size = (pixels.size() * squares_per_pixel).as_ivec2() + 1;
        Self { pixels, squares_per_pixel, size, groups: vec![0; size.element_product() as usize] }
    }

    /// Lays a quad in the group that `choose` gives for the last one that lies under it.
    fn lay(&mut self, quad: &[Vertex; 4], choose: impl FnOnce(u32) -> u32) -> u32 {
        let bounds = Rect::holding(quad.map(|vertex| vertex.position));
        let square = |pixel: Vec2| {
            ((pixel - self.pixels.min) * self.squares_per_pixel).as_ivec2().clamp(IVec2::ZERO, self.size - 1)
        };
        let (first, width) = (square(bounds.min), self.size.x);
        let last = square(bounds.max).max(first);
        let rows = (first.y..=last.y).map(|y| (y * width + first.x) as usize..=(y * width + last.x) as usize);
        let group = choose(rows.clone().filter_map(|row| self.groups[row].iter().copied().max()).max().unwrap_or(0));
        rows.for_each(|row| self.groups[row].fill(group));
        group
    }
}

impl Batch {
    /// Moves each quad into the earliest run of its paint that comes after all that it overlaps within `pixels`.
    pub(super) fn regroup(&mut self, pixels: Rect) {
        if self.runs.len() <= FEW_RUNS {
            return;
        }
        let (mut cover, mut groups, mut quads) = (Cover::new(pixels), Vec::<Run>::new(), self.vertices.iter());
        let (mut by_paint, mut chosen) = (FxHashMap::<_, Vec<u32>>::default(), Vec::with_capacity(quads.len()));
        for run in &self.runs {
            let paint = (run.shader, run.artwork.as_ref().map(Arc::as_ptr), run.sampling.index(), run.replaces);
            let own = by_paint.entry(paint).or_default();
            for quad in quads.by_ref().take(run.quads) {
                let group = cover.lay(quad, |under| {
                    own.get(own.partition_point(|group| *group < under)).copied().unwrap_or_else(|| {
                        groups.push(Run { quads: 0, ..run.clone() });
                        *own.push_mut(groups.len() as u32 - 1)
                    })
                });
                groups[group as usize].quads += 1;
                chosen.push(group);
            }
        }
        let mut order: Vec<_> = (0..chosen.len()).collect();
        order.sort_by_key(|&quad| chosen[quad]);
        (self.vertices, self.runs) = (order.into_iter().map(|quad| self.vertices[quad]).collect(), groups);
    }
}
