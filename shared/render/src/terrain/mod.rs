//! Drawing the terrain: dressed a chunk at a time, kept until its cells change, and culled to the view.

mod dress;
mod flat;
pub mod miniature;
pub mod mosaic;
mod patch;
mod slopes;
mod surroundings;
mod wear;

use std::sync::Arc;

use dress::{Dress, OVERHANG};
use glam::{Vec2, Vec4, vec2, vec4};
use ledge_format::{Area, Cell, Glyph, Grid, Level, Shape, grid::CHUNK_SIDE};
use miniature::{Miniature, Stamps};
use patch::Patch;
use surroundings::{SIGHT, Surroundings};
pub use wear::Wear;
use wear::Worn;

use crate::{
    Frame, Rect,
    bitmap::premultiplied,
    frame::Lens,
    gpu::{Batch, Paint, Sampling, Shader, Vertex},
    lighting::Shading,
    overview::Overview,
    recent::Recent,
    scatter::wave,
    snapshot::{Snapshot, grown, squares},
    theme::{Coat, Look, Plane, Rule},
};

/// More cells than this in view are drawn from the overview.
const MOST_DRESSED_CELLS: u64 = 12_000;

/// How strongly terrain takes light at low quality.
const LIGHT_GAIN: f32 = 1.2;

struct Dressed {
    snapshot: Snapshot<Glyph>,
    surroundings: Option<Surroundings>,
    dress: Dress,
}

/// The terrain of the level in view, in one look.
pub struct Terrain {
    pub look: Arc<Look>,
    worn: Worn,
    chunks: Recent<Cell, Dressed>,
    stamps: Stamps,
    overview: Overview<Glyph>,
    is_far: bool,
    /// What is in view, by coat.
    visible: Vec<Vec<Patch>>,
    /// The cells in view that hide the background, but for the look's [inset](Look::widest_inset).
    pub opaque: Vec<Cell>,
}

/// A cell of the terrain, which runs on beyond its edges so that they are not dressed as cliffs.
fn extended(look: &Look, grid: &Grid<Glyph>, cell: Cell) -> Glyph {
    let nearest = || grid.get(nearest_within(grid, cell)).filter(|&glyph| look.traits(glyph).shape == Shape::Full);
    grid.get(cell).or_else(nearest).unwrap_or(Glyph::AIR)
}

fn nearest_within(grid: &Grid<Glyph>, cell: Cell) -> Cell {
    Cell::new(cell.x.min(grid.size().width - 1).max(0), cell.y.min(grid.size().height - 1).max(0))
}

impl Terrain {
    pub fn new(look: Look) -> Self {
        Self {
            visible: vec![Vec::new(); look.coats.len()],
            look: Arc::new(look),
            worn: Worn::new(),
            chunks: Recent::new(128),
            stamps: Stamps::new(),
            overview: Overview::new(),
            is_far: false,
            opaque: Vec::new(),
        }
    }

    pub fn miniature<'a>(&'a self, level: &'a Level) -> Miniature<'a> {
        Miniature { look: &self.look, stamps: &self.stamps, grid: &level.terrain, layers: &level.layers }
    }

    /// The shape with which a cell of the gathered frame stops light.
    #[inline]
    pub fn shade_at(&self, cell: Cell) -> Option<Shape> {
        let traits = self.look.traits(self.worn.grid.get(cell)?);
        traits.casts_shadows.then_some(traits.shape)
    }

    /// Finds what the lens shows of the cells within `drawn`, which may reach beyond the grid.
    pub fn gather(&mut self, frame: &Frame, lens: &Lens, drawn: Area) {
        self.worn.follow(&frame.level.terrain, &frame.sprites.wear);
        self.visible.iter_mut().for_each(Vec::clear);
        self.opaque.clear();
        let cells = lens.view.cells().intersection(drawn);
        let is_far = lens.is_far(cells, lens.scale.x, MOST_DRESSED_CELLS);
        self.is_far = is_far && !drawn.is_empty();
        if is_far || cells.is_empty() {
            return;
        }
        let (look, grid, swaying_into_view) = (&*self.look, &self.worn.grid, lens.view.grown(0.7));
        let is_bare = |cell: Cell| !look.tiled.covers(&frame.level.layers, cell);
        for area in squares(grown(cells, OVERHANG), CHUNK_SIDE) {
            let new = || Dressed { snapshot: Snapshot::new(), surroundings: None, dress: Dress::default() };
            let chunk = self.chunks.get(area.min, new);
            let seen = grown(area, SIGHT);
            if chunk
                .snapshot
                .update(grid, Area::spanning(nearest_within(grid, seen.min), nearest_within(grid, seen.end)))
            {
                // Most changes to a neighbouring chunk are out of this one's sight.
                let surroundings = Surroundings::new(area, |cell| extended(look, grid, cell));
                if chunk.surroundings.as_ref() != Some(&surroundings) {
                    chunk.dress = Dress::of(&surroundings, look);
                    chunk.surroundings = Some(surroundings);
                }
            }
            let in_view = chunk.dress.patches.iter().filter(|patch| patch.bounds.overlaps(swaying_into_view));
            for patch in in_view.filter(|patch| is_bare(patch.cell)) {
                let shaken = self.worn.shake(patch.cell, frame.time).map_or(*patch, |shake| {
                    let Coat { pixelated, texels_per_tile: texels, .. } = look.coats[patch.coat];
                    patch.moved(if pixelated { (shake * texels).round() / texels } else { shake })
                });
                shaken.within(drawn.into()).for_each(|part| self.visible[patch.coat].push(part));
            }
            let near = grown(cells, 1).intersection(drawn);
            self.opaque.extend(chunk.dress.opaque.iter().filter(|&&cell| near.contains(cell) && is_bare(cell)));
        }
        self.chunks.sweep();
    }

    /// The bounds of each piece of crystal in view.
    pub fn mirrors(&self) -> impl Iterator<Item = Rect> {
        let reflecting = self.look.coats.iter().zip(&self.visible).filter(|(coat, _)| coat.reflects);
        reflecting.flat_map(|(_, patches)| patches).map(|patch| patch.bounds)
    }

    /// Adds what was gathered of one plane.
    pub fn draw(&mut self, batch: &mut Batch, level: &Level, lens: &Lens, plane: Plane, shading: Shading, time: f64) {
        if self.is_far && plane == Plane::Terrain {
            let grid = &self.worn.grid;
            let subject = Miniature { look: &self.look, stamps: &self.stamps, grid, layers: &level.layers };
            self.overview.draw(batch, &subject, lens.project(grid.area().into()), lens.pixels, Vec4::ONE);
        }
        for (coat, patches) in self.look.coats.iter().zip(&self.visible).filter(|(coat, _)| coat.plane == plane) {
            let texels_per_pixel = coat.texels_per_tile / lens.scale.x;
            let is_fill = matches!(coat.rule, Rule::Fill { .. });
            let nearest = (coat.pixelated && texels_per_pixel <= 1.0) || (shading.is_hasty && !coat.reflects);
            let sampling = Sampling { nearest, repeats: is_fill };
            let shader = if coat.reflects { Shader::Crystal } else { shading.shader };
            let replaces = matches!(coat.rule, Rule::Fill { is_opaque: true, .. });
            let paint =
                Paint { replaces, ..Paint::picture(shader, coat.artwork_at(time).reduced(texels_per_pixel), sampling) };
            for patch in patches.iter().filter(|patch| !patch.is_deep()) {
                batch.push(paint, vertices(coat, patch, lens, shading, time));
            }
            // No light reaches deep rock, which can be much of the screen, so the cheapest shader will do.
            for patch in patches.iter().filter(|patch| patch.is_deep()) {
                let quad = vertices(coat, patch, lens, shading, time)
                    .map(|vertex| Vertex { tint: vertex.tint * shading.ambient, ..vertex });
                batch.push(Paint { shader: Shader::Plain, ..paint }, quad);
            }
        }
    }
}

fn vertices(coat: &Coat, patch: &Patch, lens: &Lens, shading: Shading, time: f64) -> [Vertex; 4] {
    let glow = if shading.is_hasty { coat.mean_glow } else { 0.0 };
    let (corners, axes) = (patch.corners(), patch.axes());
    let mut quad =
        Vertex::quad(corners.map(|at| lens.pixel(at)), corners.map(|at| patch.uv_at(at)), Vec4::ONE, Vec4::ZERO);
    for ((vertex, corner), exposure) in quad.iter_mut().zip(corners).zip(patch.exposure) {
        let [left, right, top] = patch.faces;
        vertex.extra = if coat.reflects {
            vec4(corner.x - left, right - corner.x, corner.y - top, 0.0)
        } else {
            vec4(LIGHT_GAIN, coat.glow.max(glow * exposure), exposure, 0.0)
        };
        vertex.axes = axes;
        if let Rule::Fill { deep, .. } = coat.rule {
            vertex.tint = premultiplied(deep.lerp(Vec4::ONE, exposure));
        }
    }
    match coat.rule {
        Rule::Piece { sway, .. } if sway != 0.0 => {
            let phase = vec2(patch.cell.x as f32, patch.cell.y as f32).dot(vec2(0.9, 2.3)) + patch.coat as f32;
            let lean = (wave(time, 1.3, phase) + 0.4 * wave(time, 2.9, phase * 1.7)) * sway * lens.scale.x;
            let free_end = if sway > 0.0 { 0..2 } else { 2..4 };
            quad[free_end].iter_mut().for_each(|vertex| vertex.position += Vec2::X * lean);
        }
        // A quad is two triangles: the gradient shows no crease if they meet along its flatter diagonal.
        Rule::Fill { .. }
            if (patch.exposure[0] - patch.exposure[2]).abs() > (patch.exposure[1] - patch.exposure[3]).abs() =>
        {
            quad.rotate_left(1);
        }
        _ => {}
    }
    quad
}
