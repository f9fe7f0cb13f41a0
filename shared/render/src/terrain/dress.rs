//! Choosing the pictures for cells of terrain from their neighbours.

use glam::{Vec2, vec2};
use ledge_format::{Area, Cell, Glyph, Size};

use crate::{
    Rect,
    scatter::roll,
    snapshot::grown,
    theme::{
        Coat, Layout, Look, Rule,
        pattern::{COMPASS, EAST, NORTH, Neighbours, SOUTH, WEST},
    },
};

/// How many cells away another cell can change how one looks.
pub const SIGHT: i32 = 3;
/// How far a cell's pictures can stick out of it, in cells: the ranges of a piece's offset and size.
pub const OVERHANG: i32 = 7;

/// One picture in its place.
#[derive(Clone, Copy)]
pub struct Patch {
    /// Its place in the look's coats.
    pub coat: usize,

    pub bounds: Rect,
    /// Left and right are swapped in a mirrored one.
    pub uv: Rect,
    /// At each corner, from 1 at the material's edge to 0 deep within.
    pub exposure: [f32; 4],
    /// Where the left, right and top faces of a reflecting material lie.
    pub faces: [f32; 3],
}

impl Patch {
    /// What lies within `frame`, if anything does.
    pub fn clipped(&self, frame: Rect) -> Option<Self> {
        let bounds = self.bounds.intersection(frame);
        let uv = |corner| self.uv.point_at(self.bounds.share_of(corner));
        (!bounds.is_empty()).then(|| Self { bounds, uv: Rect { min: uv(bounds.min), max: uv(bounds.max) }, ..*self })
    }

    pub fn is_deep(&self) -> bool {
        self.exposure == [0.0; 4]
    }
}

/// The cells of an area and all that they can see.
#[derive(PartialEq)]
pub struct Surroundings {
    known: Area,
    glyphs: Vec<Glyph>,
}

impl Surroundings {
    pub fn new(area: Area, glyph_at: impl Fn(Cell) -> Glyph) -> Self {
        let known = grown(area, SIGHT);
        Self { known, glyphs: known.cells().map(glyph_at).collect() }
    }

    #[inline]
    fn at(&self, cell: Cell) -> Glyph {
        let Area { min, end } = self.known;
        self.glyphs[((cell.y - min.y) * (end.x - min.x) + cell.x - min.x) as usize]
    }

    /// A bit for each neighbour of `cell` that `counts`.
    fn bits(&self, cell: Cell, counts: impl Fn(Glyph) -> bool) -> u8 {
        (0..).zip(COMPASS).map(|(bit, (dx, dy))| u8::from(counts(self.at(cell.offset(dx, dy)))) << bit).sum()
    }

    fn neighbours(&self, look: &Look, cell: Cell) -> Neighbours {
        Neighbours {
            same: self.bits(cell, |glyph| glyph == self.at(cell)),
            solid: self.bits(cell, |glyph| look.traits(glyph).is_solid || look.traits(glyph).hurts),
            air: self.bits(cell, |glyph| look.traits(glyph).is_air),
        }
    }

    /// How near the top-left corner of `cell` is to anything but `glyph`.
    fn exposure(&self, cell: Cell, glyph: Glyph) -> f32 {
        let gap = |offset: i32| if offset < 0 { -offset - 1 } else { offset };
        let mut nearest = SIGHT * SIGHT;
        for dy in -SIGHT..SIGHT {
            for dx in -SIGHT..SIGHT {
                if self.at(cell.offset(dx, dy)) != glyph {
                    nearest = nearest.min(gap(dx) * gap(dx) + gap(dy) * gap(dy));
                }
            }
        }
        (1.0 - (nearest as f32).sqrt() / 2.2).max(0.0)
    }

    /// Where the material ends to the left, to the right and above. One that is out of sight is put far away.
    fn faces(&self, cell: Cell) -> [f32; 3] {
        let run = |dx: i32, dy: i32| {
            let end = (1..=SIGHT).find(|step| self.at(cell.offset(dx * step, dy * step)) != self.at(cell));
            end.map_or(100, |step| step - 1)
        };
        [cell.x - run(-1, 0), cell.x + 1 + run(1, 0), cell.y - run(0, -1)].map(|face| face as f32)
    }

    /// The pictures of its cells, row by row, and the cells among them whose fill is opaque.
    pub fn dress(&self, look: &Look) -> (Vec<Patch>, Vec<Cell>) {
        let (mut patches, mut opaque) = (Vec::<Patch>::new(), Vec::new());
        let mut last_deep: Option<usize> = None;
        for cell in grown(self.known, -SIGHT).cells() {
            let coats = &look.traits(self.at(cell)).coats;
            if coats.is_empty() {
                continue;
            }
            let around = self.neighbours(look, cell);
            for &index in coats {
                let coat = &look.coats[index];
                let faces = if coat.reflects { self.faces(cell) } else { [0.0; 3] };
                let patch = |(bounds, uv)| Patch { coat: index, bounds, uv, exposure: [1.0; 4], faces };
                match coat.rule {
                    Rule::Fill { span, inset, deep, is_opaque } => {
                        // Against a block it keeps no inset, or the sky would show between the two.
                        let joined = around.same | self.bits(cell, |glyph| look.traits(glyph).is_solid);
                        let mut patch = patch(fill(coat, cell, joined, span, inset));
                        if deep != glam::Vec4::ONE && !coat.reflects {
                            let corners = [(0, 0), (1, 0), (1, 1), (0, 1)];
                            patch.exposure = corners.map(|(dx, dy)| self.exposure(cell.offset(dx, dy), coat.glyph));
                        }
                        opaque.extend(is_opaque.then_some(cell));
                        match last_deep
                            .map(|last| &mut patches[last])
                            .filter(|last| patch.is_deep() && adjoins(last, &patch))
                        {
                            Some(last) => {
                                last.bounds.max = patch.bounds.max;
                                last.uv.max.x += patch.uv.size().x;
                            }
                            None => {
                                last_deep = patch.is_deep().then_some(patches.len());
                                patches.push(patch);
                            }
                        }
                    }
                    Rule::Sheet(Layout::Corners4x4) => patches.extend(self.corner_tiles(coat, cell).map(patch)),
                    Rule::Sheet(layout) => {
                        patches.extend(cut(coat, layout.tile_for(around.same), square(cell)).map(patch))
                    }
                    Rule::Piece { .. } => patches.extend(pieces(coat, cell, around).map(patch)),
                }
            }
        }
        (patches, opaque)
    }

    /// The tiles at those corners of `cell` where it is the first of the four cells to be of its material.
    fn corner_tiles(&self, coat: &Coat, cell: Cell) -> impl Iterator<Item = (Rect, Rect)> {
        [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().filter_map(move |(dx, dy)| {
            let corner = cell.offset(dx, dy);
            let meeting =
                [(-1, -1, 128), (0, -1, 2), (-1, 0, 32), (0, 0, 8)].map(|(x, y, bit)| (corner.offset(x, y), bit));
            let own = || meeting.into_iter().filter(|&(cell, _)| self.at(cell) == coat.glyph);
            let tile = Layout::Corners4x4.tile_for(own().map(|(_, bit)| bit).sum());
            cut(coat, tile, square(corner).moved(Vec2::splat(-0.5)))
                .filter(|_| own().next().is_some_and(|first| first.0 == cell))
        })
    }
}

fn square(cell: Cell) -> Rect {
    Area::new(cell, Size::new(1, 1)).into()
}

fn adjoins(left: &Patch, right: &Patch) -> bool {
    left.coat == right.coat && vec2(left.bounds.max.x, left.bounds.min.y) == right.bounds.min
}

/// The bounds and texture coordinates of a fill in one cell.
fn fill(coat: &Coat, cell: Cell, joined: u8, span: f32, inset: f32) -> (Rect, Rect) {
    let gap = |side: u8| if joined & side == 0 { inset } else { 0.0 };
    let Rect { min, max } = square(cell);
    let bounds = Rect { min: min + vec2(gap(WEST), gap(NORTH)), max: max - vec2(gap(EAST), gap(SOUTH)) };
    let period = span * coat.artwork.size() / coat.artwork.size().x;
    (bounds, Rect::new(bounds.min.rem_euclid(period) / period, bounds.size() / period))
}

/// The bounds and texture coordinates of one of a coat's tiles, drawn over `whole`.
fn cut(coat: &Coat, tile: usize, whole: Rect) -> Option<(Rect, Rect)> {
    let cut = (*coat.cuts.get(tile)?)?;
    Some((Rect { min: whole.point_at(cut.part.min), max: whole.point_at(cut.part.max) }, cut.uv))
}

/// A piece and its mirror image, as far as each fits and is in luck. Both sides alike make one, either way round.
fn pieces(coat: &Coat, cell: Cell, around: Neighbours) -> impl Iterator<Item = (Rect, Rect)> {
    [false, true].into_iter().filter_map(move |is_mirrored| {
        let Rule::Piece { plain, mirrored, chance, bounds, .. } = &coat.rule else { return None };
        let pattern = if is_mirrored { mirrored.as_ref()? } else { plain };
        let is_symmetric = mirrored.as_ref() == Some(plain);
        let salt = coat.salt + u32::from(is_mirrored) * 4;
        if !pattern.fits(around) || (is_symmetric && is_mirrored) || roll(cell, salt) >= *chance {
            return None;
        }
        let variant = (roll(cell, salt + 1) * coat.cuts.len() as f32) as usize;
        let (mut bounds, mut uv) = cut(coat, variant, *bounds)?;
        if is_mirrored || (is_symmetric && roll(cell, salt + 2) < 0.5) {
            (bounds.min.x, bounds.max.x, uv.min.x, uv.max.x) =
                (1.0 - bounds.max.x, 1.0 - bounds.min.x, uv.max.x, uv.min.x);
        }
        Some((bounds.moved(square(cell).min), uv))
    })
}
