//! What a cell of terrain sees of those round it.

use ledge_format::{Area, Cell, Glyph};

use super::patch::Line;
use crate::{
    snapshot::grown,
    theme::{
        Look,
        pattern::{COMPASS, Neighbours},
    },
};

/// How many cells away another cell can change how one looks.
pub const SIGHT: i32 = 3;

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

    /// Each of its own cells, row by row.
    pub fn sites<'a>(&'a self, look: &'a Look) -> impl Iterator<Item = Site<'a>> {
        grown(self.known, -SIGHT).cells().map(move |cell| Site { surroundings: self, look, cell })
    }
}

/// One cell among its surroundings. Places are counted from its top left, and a `side` is -1 or 1.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    surroundings: &'a Surroundings,
    pub look: &'a Look,
    pub cell: Cell,
}

impl Site<'_> {
    #[inline]
    pub fn at(&self, dx: i32, dy: i32) -> Glyph {
        let (Area { min, end }, Cell { x, y }) = (self.surroundings.known, self.cell.offset(dx, dy));
        self.surroundings.glyphs[((y - min.y) * (end.x - min.x) + x - min.x) as usize]
    }

    /// The heights of the slope that far away, if there is one.
    #[inline]
    pub fn slope(&self, dx: i32, dy: i32) -> Option<[u8; 2]> {
        self.look.traits(self.at(dx, dy)).shape.slope()
    }

    /// How many half tiles below this cell's top a slope's floor lies at its own edge on that side.
    fn depth_of(&self, dx: i32, dy: i32, side: i32) -> Option<i32> {
        self.slope(dx, dy).map(|heights| 2 * dy + 2 - i32::from(heights[usize::from(side > 0)]))
    }

    /// The same for this cell's own floor or top.
    fn depth(&self, side: i32) -> i32 {
        self.depth_of(0, 0, side).unwrap_or(0)
    }

    /// What touches the column on that side, in the half tile that begins `depth` half tiles down.
    fn beside(&self, side: i32, depth: i32) -> Glyph {
        let dy = depth.div_euclid(2);
        if self.depth_of(side, dy, -side).is_some_and(|floor| depth < floor) { Glyph::AIR } else { self.at(side, dy) }
    }

    /// The row of the slope on that side whose floor carries on from this cell's.
    fn next_slope(&self, side: i32) -> Option<i32> {
        (-1..=1).find(|&dy| self.depth_of(side, dy, -side) == Some(self.depth(side)))
    }

    /// The floor over the columns to the left, here and to the right, unless it is all flat.
    pub fn floors(&self) -> Option<[Line; 3]> {
        let floor = |dx: i32, dy: i32| Some(Line::of_slope(self.slope(dx, dy)?).lowered(dy as f32).moved(dx as f32));
        let beyond = |side| self.next_slope(side).and_then(|dy| floor(side, dy));
        let (left, own, right) = (beyond(-1), floor(0, 0), beyond(1));
        let flat = |side| Line::level(self.depth(side) as f32 / 2.0);
        left.or(own).or(right).map(|_| [left.unwrap_or(flat(-1)), own.unwrap_or(flat(1)), right.unwrap_or(flat(1))])
    }

    /// The neighbours of the ground within the cell. A slope's floor does not count as an edge of it.
    pub fn body(&self) -> Neighbours {
        let (own, is_slope) = (self.at(0, 0), self.slope(0, 0).is_some());
        let side = |side| self.beside(side, self.depth(side).min(1));
        self.neighbours(|dx, dy| match (dx, dy) {
            (0, -1) if is_slope => own,
            (0, 1) if self.slope(0, 1).is_some() => Glyph::AIR,
            (0, _) => self.at(0, dy),
            (_, 0) => side(dx),
            // A floor that runs through the corner makes no nook there.
            (_, -1) if is_slope || self.depth_of(0, -1, dx) == Some(0) => side(dx),
            _ => self.beside(dx, if dy < 0 { -1 } else { 2 }),
        })
    }

    /// The neighbours that a slope would have if the floor through it were pulled flat.
    pub fn surface(&self) -> Neighbours {
        let side = |side| self.next_slope(side).map_or(self.beside(side, self.depth(side)), |dy| self.at(side, dy));
        self.neighbours(|dx, dy| match (dx, dy) {
            (0, -1) if self.look.traits(self.at(0, -1)).shape.is_ground() => Glyph::AIR,
            (0, -1) => self.at(0, -1),
            (0, _) => self.at(0, 0),
            (_, -1) => self.beside(dx, self.depth(dx) - 1),
            _ => side(dx),
        })
    }

    fn neighbours(&self, seen: impl Fn(i32, i32) -> Glyph) -> Neighbours {
        let (own, mut around) = (self.look.traits(self.at(0, 0)), Neighbours::default());
        for (bit, (dx, dy)) in COMPASS.into_iter().enumerate() {
            let other = self.look.traits(seen(dx, dy));
            around.same |= u8::from(other.kin == own.kin) << bit;
            around.joined |= u8::from(own.joins(other)) << bit;
            around.ground |= u8::from(other.shape.is_ground()) << bit;
            around.solid |= u8::from(other.shape.is_ground() || other.hurts) << bit;
            around.air |= u8::from(other.is_air) << bit;
        }
        around
    }

    /// Whether the cell that far away is a whole block that this one runs into with no edge between them.
    pub fn joins_block(&self, dx: i32, dy: i32) -> bool {
        self.slope(dx, dy).is_none() && self.look.traits(self.at(0, 0)).joins(self.look.traits(self.at(dx, dy)))
    }

    /// At each corner, how near it is to anything but whole blocks of `glyph`.
    pub fn exposure(&self, glyph: Glyph) -> [f32; 4] {
        let gap = |offset: i32| if offset < 0 { -offset - 1 } else { offset };
        [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| {
            let mut nearest = SIGHT * SIGHT;
            for dy in -SIGHT..SIGHT {
                for dx in -SIGHT..SIGHT {
                    if self.at(x + dx, y + dy) != glyph {
                        nearest = nearest.min(gap(dx) * gap(dx) + gap(dy) * gap(dy));
                    }
                }
            }
            (1.0 - (nearest as f32).sqrt() / 2.2).max(0.0)
        })
    }

    /// Where in the level the material ends to the left, to the right and above. One that is out of sight is put far away.
    pub fn faces(&self) -> [f32; 3] {
        let run = |dx: i32, dy: i32| {
            (1..=SIGHT).find(|step| self.at(dx * step, dy * step) != self.at(0, 0)).map_or(100, |step| step - 1)
        };
        [self.cell.x - run(-1, 0), self.cell.x + 1 + run(1, 0), self.cell.y - run(0, -1)].map(|face| face as f32)
    }
}
