//! The free heights of a few neighbouring columns, for a body that covers them all.

use ledge_format::Shape;
use ledge_sim::Abilities;

use super::{Chart, Keys, Role};

/// A stretch from a ceiling down to a floor, in which at least a ducked body fits.
#[derive(Clone, Debug)]
pub(crate) struct Gap {
    /// Minus infinity under the open sky.
    pub ceiling: f64,
    /// Infinity over the level's open bottom.
    pub floor: f64,
    pub is_spiked: bool,
    /// The rows whose tops hold from above, downwards.
    pub ledges: Vec<i32>,
}

/// What a row holds. Of several columns, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Row {
    Air,
    Spikes,
    Solid,
}

impl Chart {
    /// The gaps of `count` columns from `first` on, downwards, for a player who holds `keys`.
    pub fn gaps(&self, first: i32, count: i32, keys: Keys) -> Vec<Gap> {
        let mut rows = vec![(Row::Air, false); self.height as usize];
        for x in first..first + count {
            let mut above = Shape::Empty;
            for (y, (row, is_ledge)) in (0..).zip(&mut rows) {
                let shape = self.shape(x, y);
                match shape {
                    Shape::Empty => {}
                    Shape::Spikes => *row = Row::Spikes.max(*row),
                    Shape::OneWay => *is_ledge = true,
                    Shape::Ladder => *is_ledge |= above != Shape::Ladder,
                    _ => *row = Row::Solid,
                }
                above = shape;
            }
        }
        for (_, thing) in self.things_in(first, count) {
            if matches!(thing.role, Role::Door(colour) if keys & colour == 0) {
                let [top, bottom] = [thing.bounds.top, thing.bounds.bottom].map(|y| (y as i32).clamp(0, self.height));
                rows[top as usize..bottom as usize].iter_mut().for_each(|(row, _)| *row = Row::Solid);
            }
        }

        let (mut gaps, mut ceiling, mut ledges) = (Vec::new(), f64::NEG_INFINITY, Vec::new());
        for (y, (row, is_ledge)) in (0..).zip(rows) {
            if is_ledge && row != Row::Solid {
                ledges.push(y);
            }
            if row != Row::Air {
                let is_spiked = row == Row::Spikes;
                let floor = f64::from(y) + if is_spiked { Abilities::SPIKES_TOP.to_f64() } else { 0.0 };
                let ledges = std::mem::take(&mut ledges);
                if floor - ceiling >= self.physique.ducked_height {
                    gaps.push(Gap { ceiling, floor, is_spiked, ledges });
                }
                ceiling = f64::from(y + 1);
            }
        }
        if ceiling < f64::from(self.height) || self.has_cellar {
            gaps.push(Gap { ceiling, floor: f64::INFINITY, is_spiked: false, ledges });
        }
        gaps
    }
}
