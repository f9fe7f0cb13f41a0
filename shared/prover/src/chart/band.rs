//! The free heights of a few neighbouring columns, for a body that covers them all.

use ledge_format::Shape;
use ledge_sim::Abilities;

use super::{Chart, Thing, Tile};

/// A stretch from a ceiling down to a floor, in which at least a ducked body fits.
#[derive(Clone, Debug)]
pub(crate) struct Gap {
    /// Minus infinity under the open sky.
    pub ceiling: f64,
    /// Infinity over the level's open bottom.
    pub floor: f64,
    pub is_spiked: bool,
    pub has_hot_ceiling: bool,
    /// The rows whose tops hold from above, downwards.
    pub ledges: Vec<i32>,
}

/// What a cell puts in a body's way.
#[derive(Clone, Copy)]
pub(crate) enum Fill {
    Air,
    /// Only its top holds.
    Ledge,
    /// Solid between two depths below its top.
    Solid {
        top: f64,
        bottom: f64,
        hurts: bool,
    },
}

impl Fill {
    pub fn block(hurts: bool) -> Self {
        Self::Solid { top: 0.0, bottom: 1.0, hurts }
    }
}

/// How terrain and things are taken: the guide goes by what is likely, and the estimate by what is possible.
pub(crate) trait Reading {
    fn cell(&self, x: i32, y: i32, tile: &Tile) -> Fill;
    /// What fills the rows of a thing.
    fn thing(&self, thing: &Thing) -> Fill;
}

/// What a row of the band holds. It is open while `top` is greater than `bottom`.
#[derive(Clone, Copy)]
struct Row {
    top: f64,
    bottom: f64,
    /// Whether its top and its bottom hurt.
    hurts: [bool; 2],
    is_ledge: bool,
}

impl Row {
    #[inline]
    fn add(&mut self, fill: Fill) {
        match fill {
            Fill::Air => {}
            Fill::Ledge => self.is_ledge = true,
            Fill::Solid { top, bottom, hurts } => {
                self.hurts[0] = top <= self.top && hurts || top >= self.top && self.hurts[0];
                self.hurts[1] = bottom >= self.bottom && hurts || bottom <= self.bottom && self.hurts[1];
                (self.top, self.bottom) = (self.top.min(top), self.bottom.max(bottom));
            }
        }
    }
}

impl Chart {
    /// What a cell is by its shape alone. Of a slope, that is what a body cannot be below anywhere over it.
    #[inline]
    pub fn fill(&self, x: i32, y: i32, tile: &Tile) -> Fill {
        let hurts = tile.hurts;
        match tile.shape {
            Shape::Empty => Fill::Air,
            Shape::Ladder if self.is_ladder(x, y - 1) && !self.tile(x, y - 1).is_fragile() => Fill::Air,
            Shape::OneWay | Shape::Ladder => Fill::Ledge,
            Shape::Full => Fill::block(hurts),
            Shape::SpikesDown => Fill::Solid { top: 0.0, bottom: 1.0 - Abilities::SPIKES_TOP.to_f64(), hurts },
            _ => Fill::Solid { top: tile.surface(0.0, 1.0)[1], bottom: 1.0, hurts },
        }
    }

    /// The gaps of `count` columns from `first` on, downwards.
    pub fn gaps(&self, first: i32, count: i32, reading: &impl Reading) -> Vec<Gap> {
        let mut rows = vec![Row { top: 2.0, bottom: -1.0, hurts: [false; 2], is_ledge: false }; self.height as usize];
        for x in first..first + count {
            for (y, row) in (0..).zip(&mut rows) {
                row.add(reading.cell(x, y, self.tile(x, y)));
            }
        }
        for (_, thing) in self.things_in(first, count) {
            if let fill @ Fill::Solid { .. } = reading.thing(thing) {
                let ends = [thing.bounds.top.floor(), thing.bounds.bottom.ceil()];
                let [top, bottom] = ends.map(|y| (y as i32).clamp(0, self.height) as usize);
                rows[top..bottom].iter_mut().for_each(|row| row.add(fill));
            }
        }

        let (mut gaps, mut ledges) = (Vec::new(), Vec::new());
        let (mut ceiling, mut has_hot_ceiling) = (f64::NEG_INFINITY, false);
        for (y, row) in (0..).zip(rows) {
            if row.is_ledge && row.top > 0.0 {
                ledges.push(y);
            }
            if row.top <= row.bottom {
                let (floor, ledges) = (f64::from(y) + row.top, std::mem::take(&mut ledges));
                if floor - ceiling >= self.physique.ducked_height {
                    gaps.push(Gap { ceiling, floor, is_spiked: row.hurts[0], has_hot_ceiling, ledges });
                }
                // The base of spikes is harmless.
                (ceiling, has_hot_ceiling) = (f64::from(y) + row.bottom, row.hurts[1] && row.top == 0.0);
            }
        }
        if ceiling < f64::from(self.height) || self.has_cellar {
            gaps.push(Gap { ceiling, floor: f64::INFINITY, is_spiked: false, has_hot_ceiling, ledges });
        }
        gaps
    }
}
