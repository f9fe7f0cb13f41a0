//! Far zoom: a grid painted into pages at a few pixels a cell or less, each kept until its cells change.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec4, ivec2};
use ledge_format::{Area, Cell, Grid, grid::CellValue};

use crate::{
    Rect,
    artwork::Artwork,
    bitmap::{Bitmap, mean},
    gpu::{Batch, Paint, Sampling, Shader, Vertex, WHOLE},
    recent::Recent,
    snapshot::{Snapshot, grown, squares},
};

const PAGE_PIXELS: i32 = 256;
/// Stamps are 1, 2, 4, 8 or 16 pixels to a cell.
pub const STAMP_SIZES: usize = 5;

/// Pixels to a cell, as a power of two.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Zoom(i32);

impl Zoom {
    /// The one that is about that many pixels to a cell.
    pub fn near(pixels_per_cell: f32) -> Self {
        Self((pixels_per_cell.log2().round() as i32).clamp(-8, STAMP_SIZES as i32 - 1))
    }

    /// Whether a cell is one pixel or less.
    pub fn is_far(self) -> bool {
        self.0 <= 0
    }

    pub fn stamp_index(self) -> usize {
        self.0.max(0) as usize
    }

    /// The pixels along a cell of a stamp.
    pub fn stamp_side(self) -> i32 {
        1 << self.stamp_index()
    }

    /// The cells along a pixel, if there are several.
    fn step(self) -> i32 {
        1 << (-self.0).max(0)
    }
}

/// What one cell shows.
pub struct Stamp {
    pub bitmap: Bitmap,
    /// Where its top left lies from the cell's, in pixels.
    pub offset: IVec2,
}

/// A grid that can be shown from afar.
pub trait Subject {
    type Value: CellValue;

    fn grid(&self) -> &Grid<Self::Value>;

    /// How many cells away a cell can change a pixel.
    fn reach(&self) -> i32;

    /// What a cell that is not empty shows. At a [far](Zoom::is_far) zoom that is one pixel.
    fn stamp(&self, cell: Cell, value: Self::Value, zoom: Zoom) -> &Stamp;

    /// Paints an area of the grid, and returns the bitmap with the cells that it covers.
    fn paint(&self, area: Area, zoom: Zoom) -> (Bitmap, Rect) {
        let (grid, side, step) = (self.grid(), zoom.stamp_side(), zoom.step());
        let stamp =
            |cell| Some(self.stamp(cell, grid.get(cell).filter(|value| *value != Self::Value::default())?, zoom));
        let size = (ivec2(area.size().width, area.size().height) * side + step - 1) / step;
        let covered = Rect::new(Rect::from(area).min, (size * step).as_vec2() / side as f32);
        if zoom.is_far() {
            let colour = |cell| stamp(cell).map_or([0; 4], |stamp| stamp.bitmap.pixels[0]);
            // Two cells stand for all those under a pixel, so the work follows the pixels.
            let pixel = |at: IVec2| {
                let first = area.min.offset(at.x * step, at.y * step);
                if step == 1 { colour(first) } else { mean(colour(first), colour(first.offset(step / 2, step / 2))) }
            };
            return (Bitmap::from_fn(size, pixel), covered);
        }
        let mut bitmap = Bitmap::filled(size, [0; 4]);
        for cell in grown(area, self.reach()).intersection(grid.area()).cells() {
            if let Some(stamp) = stamp(cell) {
                bitmap.stamp(&stamp.bitmap, ivec2(cell.x - area.min.x, cell.y - area.min.y) * side + stamp.offset);
            }
        }
        (bitmap, covered)
    }
}

struct Page<T> {
    snapshot: Snapshot<T>,
    /// An empty page has none.
    picture: Option<(Arc<Artwork>, Rect)>,
}

/// The pages of one grid that have lately been in view.
pub struct Overview<T>(Recent<(Zoom, Cell), Page<T>>);

impl<T: CellValue> Overview<T> {
    pub fn new() -> Self {
        Self(Recent::new(32))
    }

    /// Adds what lies within `visible` of the subject, whose whole grid covers the pixels `whole`.
    pub fn draw(
        &mut self,
        batch: &mut Batch,
        subject: &impl Subject<Value = T>,
        whole: Rect,
        visible: Rect,
        tint: Vec4,
    ) {
        let grid = subject.grid();
        let cell_pixels: Vec2 = whole.size() / Rect::from(grid.area()).size();
        let zoom = Zoom::near(cell_pixels.min_element());
        let extent = if zoom.is_far() { grid.area() } else { grown(grid.area(), subject.reach()) };
        let cells = visible.moved(-whole.min).scaled(cell_pixels.recip()).cells().intersection(extent);
        for square in squares(cells, PAGE_PIXELS * zoom.step() / zoom.stamp_side()) {
            let page = self.0.get((zoom, square.min), || Page { snapshot: Snapshot::new(), picture: None });
            let seen = grown(square, subject.reach());
            if page.snapshot.is_behind(grid, seen) {
                batch.allowance.spend(|| {
                    page.snapshot.update(grid, seen);
                    let (bitmap, covered) = subject.paint(square.intersection(extent), zoom);
                    let shows = bitmap.pixels.iter().any(|pixel| pixel[3] > 0);
                    page.picture = shows.then(|| (Artwork::new(bitmap, None), covered));
                });
            }
            if let Some((artwork, covered)) = &page.picture {
                let quad = Vertex::rectangle(covered.scaled(cell_pixels).moved(whole.min), WHOLE, tint, Vec4::ZERO);
                batch.push(Paint::picture(Shader::Plain, artwork, Sampling::SMOOTH), quad);
            }
        }
        self.0.sweep();
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
