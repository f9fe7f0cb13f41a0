//! Drawing art layers: unlit, with nearest sampling, in Tiled's order.

mod flat;
mod props;
mod tilesets;

use std::sync::OnceLock;

use glam::{DVec2, IVec2, Vec2, Vec4, dvec2};
use ledge_format::{
    Cell, Colour, Grid, Level, Name, Pair,
    art::{Layer, LayerSettings, Stack, StackId, Tile},
};
use ledge_project::Assets;
pub use props::{Props, prop_corners};
use tilesets::{Reel, Still, Tilesets};

use crate::{
    Rect,
    bitmap::{Bitmap, premultiplied},
    frame::Lens,
    gallery::Gallery,
    gpu::{Batch, Paint, Sampling, Shader, Vertex, WHOLE},
    overview::{Overview, STAMP_SIZES, Stamp, Subject, Zoom},
    pixels::ROUNDING,
    rgba, vector,
};

/// More cells of a layer than this in view are drawn from its overview.
const MOST_DRAWN_CELLS: u64 = 5_000;
/// How far a tile can stick out of its cell in an overview, in cells.
const OVERVIEW_REACH: f32 = 64.0;

struct StackPictures {
    reels: Vec<Reel>,
    stamps: [OnceLock<Stamp>; STAMP_SIZES],
}

/// The pictures of one layer's stacks.
pub struct Pictures {
    /// Holding it keeps its list of stacks from changing in place, so that the list's address identifies it.
    layer: Layer,
    stacks: Vec<StackPictures>,
    /// The words of the tiles that are left out.
    markers: Vec<Name>,
    /// All that any tile covers, from its cell's top left, in cells.
    extent: Rect,
}

struct Slot {
    pictures: Pictures,
    overview: Overview<StackId>,
}

/// What has been worked out about a level's art layers.
pub struct Layers {
    tilesets: Tilesets,
    slots: Vec<Slot>,
    props: Props,
    is_art_only: bool,
}

/// How far something with that parallax lies from its stated place, in tiles.
fn lag(level: &Level, parallax: Pair, lens: &Lens) -> DVec2 {
    let origin = dvec2(level.settings.parallax_origin.x, level.settings.parallax_origin.y);
    if lens.is_map {
        DVec2::ZERO
    } else {
        (lens.camera.centre().as_dvec2() - origin) * (1.0 - dvec2(parallax.x, parallax.y))
    }
}

/// What multiplies a layer's colours, premultiplied.
pub fn tint_of(layer: &Layer) -> Vec4 {
    premultiplied(rgba(layer.settings.tint)) * layer.settings.opacity as f32
}

impl Layers {
    pub fn new(assets: &Assets) -> Self {
        Self { tilesets: Tilesets::new(assets), slots: Vec::new(), props: Props::default(), is_art_only: false }
    }

    /// Catches up with a level. `is_art_only` shows every tile, markers too, and no props.
    pub fn update(&mut self, gallery: &mut Gallery, level: &Level, is_art_only: bool) {
        let layers = &level.layers;
        self.is_art_only = is_art_only;
        self.props.update(&level.entities, &mut gallery.allowance);
        if self.tilesets.have_changed(gallery) {
            (self.tilesets, self.slots) = (Tilesets::new(&gallery.assets), Vec::new());
        }
        self.slots.truncate(layers.len());
        for (index, layer) in layers.iter().enumerate() {
            if index == self.slots.len() {
                self.slots.push(Slot { pictures: Pictures::empty(layer), overview: Overview::new() });
            }
            let Slot { pictures, overview } = &mut self.slots[index];
            let markers = if is_art_only { &[][..] } else { &layer.settings.markers };
            if !std::ptr::eq(pictures.layer.stacks(), layer.stacks()) || pictures.markers != markers {
                if !layer.stacks().starts_with(pictures.layer.stacks()) || pictures.markers != markers {
                    *pictures = Pictures { markers: markers.to_vec(), ..Pictures::empty(layer) };
                    overview.clear();
                }
                pictures.layer = layer.clone();
            }
            let word = |tile: &Tile| Stack::from(tile.clone()).to_word(layer.settings.tileset.as_ref());
            let is_shown = |tile: &&Tile| markers.is_empty() || !markers.contains(&word(tile).into());
            for stack in &layer.stacks()[pictures.stacks.len()..] {
                let reels: Vec<_> =
                    stack.tiles().iter().filter(is_shown).map(|tile| self.tilesets.reel(gallery, tile)).collect();
                pictures.extent = covered(&reels, pictures.extent);
                pictures.stacks.push(StackPictures { reels, stamps: Default::default() });
            }
        }
    }

    /// The visible layers on one side of the terrain, as subjects of overviews, each with its place among all.
    pub fn miniatures<'a>(&'a self, layers: &'a [Layer], front: bool) -> impl Iterator<Item = (usize, Miniature<'a>)> {
        let shown = layers.iter().zip(&self.slots).enumerate().filter(move |(_, (layer, _))| is_shown(layer, front));
        shown.map(|(place, (layer, slot))| (place, Miniature { layer, pictures: &slot.pictures }))
    }

    /// Adds the visible layers on one side of the terrain, and the props among them.
    pub fn draw(
        &mut self,
        batch: &mut Batch,
        gallery: &mut Gallery,
        level: &Level,
        front: bool,
        lens: &Lens,
        time: f64,
    ) {
        let props = Some(&self.props).filter(|_| !self.is_art_only);
        let mut props_behind = |batch: &mut Batch, place| {
            props.into_iter().for_each(|props| props.draw(batch, gallery, level, place, front, lens))
        };
        for (place, (layer, Slot { pictures, overview })) in level.layers.iter().zip(&mut self.slots).enumerate() {
            props_behind(batch, place);
            if !is_shown(layer, front) {
                continue;
            }
            let settings = &layer.settings;
            let lag = lag(level, settings.parallax, lens);
            let scale = lens.scale.as_dvec2();
            let mut placing = Placing::new(layer, (lag - lens.view.min.as_dvec2()) * scale, scale);
            placing.origin =
                if lens.is_on_grid { (placing.origin + f64::from(ROUNDING)).floor() } else { placing.origin };

            let (tint, shader) =
                (tint_of(layer), if settings.tint == Colour::WHITE { Shader::Plain } else { Shader::Tinted });
            let cells = placing.cells(lens.pixels).cells().intersection(layer.grid().area());
            if lens.is_far(cells, placing.cell_pixels.min_element() as f32, MOST_DRAWN_CELLS) {
                let whole = placing.pixels([DVec2::ZERO, Rect::from(layer.grid().area()).max.as_dvec2()]);
                overview.draw(batch, &Miniature { layer, pictures }, whole, lens.pixels, tint);
                continue;
            }
            pictures.each_still(layer, &placing, lens.pixels, time, |still, bounds| {
                let paint = Paint::picture(shader, &still.artwork, Sampling::NEAREST);
                batch.push(paint, Vertex::quad(bounds.corners(), still.uv, tint, Vec4::ZERO));
            });
        }
        props_behind(batch, level.layers.len());
    }
}

/// Where a layer's cells lie among the pixels that are drawn. Double precision keeps the edges of tiles on
/// the same pixels anywhere in a large level.
struct Placing {
    origin: DVec2,
    cell_pixels: DVec2,
}

impl Placing {
    /// For a level whose top left is at the pixel `corner`, with `scale` pixels to a tile.
    fn new(layer: &Layer, corner: DVec2, scale: DVec2) -> Self {
        let (offset, cell) = (layer.settings.offset, layer.settings.cell);
        Self { origin: corner + dvec2(offset.x, offset.y) * scale, cell_pixels: dvec2(cell.x, cell.y) * scale }
    }

    #[inline]
    fn pixels(&self, cells: [DVec2; 2]) -> Rect {
        let [min, max] = cells.map(|corner| (self.origin + corner * self.cell_pixels).as_vec2());
        Rect { min, max }
    }

    fn cells(&self, pixels: Rect) -> Rect {
        let cell = |pixel: Vec2| ((pixel.as_dvec2() - self.origin) / self.cell_pixels).as_vec2();
        Rect { min: cell(pixels.min), max: cell(pixels.max) }
    }
}

fn is_shown(layer: &Layer, front: bool) -> bool {
    layer.settings.visible && layer.settings.front == front
}

/// `start`, grown to hold every picture of the reels.
fn covered(reels: &[Reel], start: Rect) -> Rect {
    let corners = reels.iter().flat_map(Reel::stills).map(|still| still.bounds.map(|corner| corner.as_vec2()));
    corners.fold(start, |all, [min, max]| all.union(Rect { min, max }))
}

impl Pictures {
    fn empty(layer: &Layer) -> Self {
        Self { layer: layer.clone(), stacks: Vec::new(), markers: Vec::new(), extent: WHOLE }
    }

    /// Visits each picture of `layer` that shows within `pixels`, with its bounds, from back to front.
    #[inline]
    fn each_still(
        &self,
        layer: &Layer,
        placing: &Placing,
        pixels: Rect,
        time: f64,
        mut visit: impl FnMut(&Still, Rect),
    ) {
        let Rect { min, max } = placing.cells(pixels);
        let near = Rect { min: min - self.extent.max + 1.0, max: max - self.extent.min };
        let (area, LayerSettings { draws_leftwards, draws_upwards, .. }) =
            (near.cells().intersection(layer.grid().area()), &layer.settings);
        for Cell { x, y } in area.cells() {
            let mirrored = Cell::new(area.min.x + area.end.x - 1 - x, area.min.y + area.end.y - 1 - y);
            let cell =
                Cell::new(if *draws_leftwards { mirrored.x } else { x }, if *draws_upwards { mirrored.y } else { y });
            let corner = dvec2(cell.x.into(), cell.y.into());
            for reel in layer.grid().get(cell).map_or(&[][..], |id| &self.stacks[id.index()].reels) {
                let still = reel.at(time);
                let bounds = placing.pixels(still.bounds.map(|within| corner + within));
                if bounds.overlaps(pixels) {
                    visit(still, bounds);
                }
            }
        }
    }
}

/// An art layer as the subject of an overview, in which animations stand still.
pub struct Miniature<'a> {
    pub layer: &'a Layer,
    pictures: &'a Pictures,
}

impl Miniature<'_> {
    /// Where a rectangle of its cells lies in the level.
    pub fn in_level(&self, cells: Rect) -> Rect {
        cells.scaled(vector(self.layer.settings.cell)).moved(vector(self.layer.settings.offset))
    }
}

impl Subject for Miniature<'_> {
    type Value = StackId;

    fn grid(&self) -> &Grid<StackId> {
        self.layer.grid()
    }

    fn reach(&self) -> i32 {
        let extent = self.pictures.extent;
        (-extent.min).max(extent.max - 1.0).max_element().min(OVERVIEW_REACH).ceil() as i32
    }

    #[inline]
    fn stamp(&self, _: Cell, id: StackId, zoom: Zoom) -> &Stamp {
        let stack = &self.pictures.stacks[id.index()];
        stack.stamps[zoom.stamp_index()].get_or_init(|| {
            let side = Vec2::splat(zoom.stamp_side() as f32);
            let cells = if zoom.is_far() {
                WHOLE
            } else {
                covered(&stack.reels, WHOLE).intersection(WHOLE.grown(OVERVIEW_REACH))
            };
            let offset: IVec2 = (cells.min * side).floor().as_ivec2();
            let mut bitmap = Bitmap::filled((cells.max * side).ceil().as_ivec2() - offset, [0; 4]);
            for still in stack.reels.iter().map(|reel| reel.at(0.0)) {
                let bounds = Rect { min: still.bounds[0].as_vec2(), max: still.bounds[1].as_vec2() };
                let [corner, right, _, below] = still.uv;
                let colour =
                    |at: Vec2| still.artwork.colours.sample(corner + (right - corner) * at.x + (below - corner) * at.y);
                bitmap.paint(bounds.scaled(side).moved(-offset.as_vec2()), if side.x > 4.0 { 2 } else { 4 }, colour);
            }
            Stamp { bitmap, offset }
        })
    }
}
