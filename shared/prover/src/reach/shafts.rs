//! The places where the player's feet can be, cut into upright shafts.
//!
//! As the body moves right it covers in turn the fewest columns that it can, and one more. Each such stretch is
//! a slice, and each gap of a slice's columns is a shaft. So the cut is exact for any size of body.

use std::ops::Range;

use super::{
    cutter::Cutter,
    flight::{Ballistics, Flight},
    machines::Setting,
};
use crate::chart::Chart;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Footing {
    /// Harmless terrain.
    Floor,
    Slope,
    /// Spikes from above, a door, a ladder, or a mover that only carries.
    Other,
    /// A solid mover, which can also crush.
    Crusher,
    /// What hurts, and so throws.
    Harm,
    /// Or anything else that throws the body up.
    Spring,
    Wall,
}

impl Footing {
    /// Whether the body keeps the sideways speed that it came with.
    pub fn keeps_speed(self) -> bool {
        matches!(self, Self::Spring | Self::Slope | Self::Wall)
    }
}

/// Something that starts a new flight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    pub footing: Footing,
    /// The highest and lowest that the feet are while it acts.
    pub top: f64,
    pub bottom: f64,
    pub launch: Flight,
}

pub(super) struct Shaft {
    pub slice: i32,
    /// The highest and lowest that the feet can be in it.
    pub top: f64,
    pub bottom: f64,
    /// The lowest that the feet may be to touch something that hurts.
    pub lowest_harm: f64,
    /// How much sideways speed a mover can add by pushing.
    pub push: f64,
    pub supports: Vec<Support>,
    /// The things that a body in it can touch, each with the lowest that its feet may be for that.
    pub things: Vec<(usize, f64)>,
}

impl Shaft {
    pub fn new(slice: i32, top: f64, bottom: f64) -> Self {
        let (supports, things) = Default::default();
        Self { slice, top: top.min(bottom), bottom, lowest_harm: f64::NEG_INFINITY, push: 0.0, supports, things }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.supports.capacity() * size_of::<Support>() + size_of_val(&*self.things)
    }
}

/// The shafts of a level in one setting. A slice is cut when it is first asked for.
pub(super) struct Shafts {
    setting: Setting,
    slices: Vec<Option<Range<usize>>>,
    pub all: Vec<Shaft>,
    /// About how much they take up.
    pub bytes: usize,
}

/// The least and greatest x of the feet within `slice`.
pub(super) fn span(chart: &Chart, slice: i32) -> [f64; 2] {
    let (half, first) = (chart.physique.width / 2.0, f64::from(slice / 2));
    let turn = first + f64::from(chart.physique.columns) - half;
    if slice % 2 == 0 { [first + half, turn] } else { [turn, first + 1.0 + half] }
}

/// The slice of feet at `x`, for a body of that half width which covers at least that many columns.
pub(super) fn slice_at((half, columns): (f64, i32), x: f64) -> i32 {
    let (first, end) = ((x - half).floor() as i32, (x + half).ceil() as i32);
    first + end - columns
}

impl Shafts {
    pub fn new(chart: &Chart, setting: Setting) -> Self {
        let count = (2 * (chart.width - chart.physique.columns) + 1).max(0);
        Self { setting, slices: vec![None; count as usize], all: Vec::new(), bytes: 0 }
    }

    /// The indices of the shafts of `slice`, downwards.
    pub fn of_slice(&mut self, slice: i32, chart: &Chart, ballistics: &Ballistics<'_>) -> Range<usize> {
        let Some(known) = usize::try_from(slice).ok().and_then(|slice| self.slices.get_mut(slice)) else { return 0..0 };
        let cut = || {
            let start = self.all.len();
            self.all.extend(Cutter::cut(chart, ballistics, &self.setting, slice));
            self.bytes += self.all[start..].iter().map(Shaft::bytes).sum::<usize>();
            start..self.all.len()
        };
        known.get_or_insert_with(cut).clone()
    }
}
