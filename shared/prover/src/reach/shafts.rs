//! The places where the player's feet can be, cut into upright shafts.
//!
//! As the body moves right it covers in turn the fewest columns that it can, and one more. Each such stretch is
//! a slice, and each gap of a slice's columns is a shaft. So the cut is exact for any size of body.

use std::ops::Range;

use ledge_format::Shape;
use ledge_sim::Abilities;

use super::flight::{Ballistics, Flight, HAIR};
use crate::chart::{Bounds, Chart, Gap, Keys, MoverRoute, Role};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Footing {
    /// Harmless terrain.
    Floor,
    /// Spikes from above, a door, a ladder, or a mover that only carries.
    Other,
    /// A solid mover, which can also crush.
    Crusher,
    SideOfSpikes,
    /// It keeps the sideways speed that the body came with.
    Spring,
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
    pub is_spiked: bool,
    /// How much sideways speed a mover can add by pushing.
    pub push: f64,
    pub supports: Vec<Support>,
    /// The things that a body in it can touch, each with the lowest that its feet may be for that.
    pub things: Vec<(usize, f64)>,
}

/// The shafts of a level with some doors open. A slice is cut when it is first asked for.
pub(super) struct Shafts {
    keys: Keys,
    slices: Vec<Option<Range<usize>>>,
    pub all: Vec<Shaft>,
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
    pub fn new(chart: &Chart, keys: Keys) -> Self {
        let count = (2 * (chart.width - chart.physique.columns) + 1).max(0);
        Self { keys, slices: vec![None; count as usize], all: Vec::new() }
    }

    /// The indices of the shafts of `slice`, downwards.
    pub fn of_slice(&mut self, slice: i32, chart: &Chart, ballistics: &Ballistics<'_>) -> Range<usize> {
        let Some(known) = usize::try_from(slice).ok().and_then(|slice| self.slices.get_mut(slice)) else { return 0..0 };
        let cut = || {
            let (first, count) = (slice / 2, chart.physique.columns + slice % 2);
            let cutter = Cutter { chart, ballistics, slice, first, count };
            let start = self.all.len();
            self.all.extend(chart.gaps(first, count, self.keys).into_iter().map(|gap| cutter.shaft(gap)));
            start..self.all.len()
        };
        known.get_or_insert_with(cut).clone()
    }
}

struct Cutter<'a> {
    chart: &'a Chart,
    ballistics: &'a Ballistics<'a>,
    slice: i32,
    first: i32,
    count: i32,
}

impl Cutter<'_> {
    fn shaft(&self, gap: Gap) -> Shaft {
        let (chart, ballistics, height) = (self.chart, self.ballistics, self.chart.physique.height);
        let (top, bottom) = (gap.ceiling + chart.physique.ducked_height, gap.floor);
        let mut supports = Vec::new();
        // Adds what acts on feet from `from` down to `to`, with the flight that it starts from the highest of them.
        let mut add = |footing, from: f64, to: f64, launch: &dyn Fn(f64) -> Flight| {
            if from <= bottom + HAIR && to >= top - HAIR {
                let from = from.clamp(top, bottom);
                supports.push(Support { footing, top: from, bottom: to.clamp(from, bottom), launch: launch(from) });
            }
        };
        let jump = |y| ballistics.jump(y, 0.0, 0.0);
        let knock_back = |y| ballistics.knock_back(y);

        for y in gap.ledges.iter().map(|row| f64::from(*row)) {
            add(Footing::Floor, y, y, &jump);
        }
        if bottom.is_finite() {
            add(if gap.is_spiked { Footing::Other } else { Footing::Floor }, bottom, bottom, &jump);
        }
        let rows = (gap.ceiling.max(0.0) as i32)..(gap.floor.min(f64::from(chart.height)).ceil() as i32);
        for y in rows.clone() {
            for x in (self.first..self.first + self.count).filter(|x| chart.is_ladder(*x, y)) {
                if y == rows.start || !chart.is_ladder(x, y - 1) {
                    let end = (y..rows.end).find(|y| !chart.is_ladder(x, *y)).unwrap_or(rows.end);
                    add(Footing::Other, y.into(), f64::from(end) + height, &jump);
                }
            }
        }
        // Spikes hurt from the sides, and also where they share a floor with something harmless.
        let columns = self.first - 1 + self.slice % 2..self.first + self.count + 1 - self.slice % 2;
        for y in rows.start..=rows.end {
            if columns.clone().any(|x| chart.shape(x, y) == Shape::Spikes) {
                let tips = f64::from(y) + Abilities::SPIKES_TOP.to_f64();
                // The throw comes at the end of the tick, by when the body may have risen.
                add(Footing::SideOfSpikes, tips - ballistics.fastest_rise, f64::from(y + 1) + height, &knock_back);
            }
        }

        let mut things = Vec::new();
        for (index, thing) in chart.things_in(self.first, self.count) {
            let Bounds { top: from, bottom: to, .. } = thing.bounds;
            match thing.role {
                // A door holds for the tick on which it opens, which is enough for a jump.
                Role::Door(_) => add(Footing::Other, from, from, &jump),
                Role::Spring { height: lift } => {
                    add(Footing::Spring, from, to + height, &|_| ballistics.bounce(thing.bounds, lift, &chart.movers));
                }
                _ if from < bottom && to > gap.ceiling => things.push((index, to + height)),
                _ => {}
            }
        }
        let mut push = 0.0_f64;
        for mover in &chart.movers {
            self.mover(mover, |from, to| {
                let footing = if mover.one_way { Footing::Other } else { Footing::Crusher };
                add(footing, from, to, &|y| ballistics.jump(y, mover.fastest_across, mover.fastest_up));
                if !mover.one_way && from <= bottom && to >= top {
                    push = push.max(mover.fastest_across);
                }
                // It can also shove a body that a hit has thrown, which matters where that beats a jump.
                if chart.physique.abilities.knock_back_height.to_f64() > chart.physique.jump.height {
                    add(footing, from, to, &knock_back);
                }
            });
        }
        Shaft { slice: self.slice, top, bottom, is_spiked: gap.is_spiked, push, supports, things }
    }

    /// A mover is taken to be all along its way at once, to stop nothing, and to give its greatest speeds everywhere.
    fn mover(&self, mover: &MoverRoute, mut found: impl FnMut(f64, f64)) {
        let (half, [left, right]) = (self.chart.physique.width / 2.0 + HAIR, span(self.chart, self.slice));
        if mover.swept.right + half + 1.0 < left || mover.swept.left - half - 1.0 > right {
            return;
        }
        for leg in &mover.legs {
            // On a slant it makes its two moves in turn, and so strays from the line by a tick.
            let stray = if leg.velocity[1] == 0.0 { 0.0 } else { leg.velocity[0].abs() };
            let (least, most) = (left - half - stray - mover.width, right + half + stray);
            let ([x0, y0], [x1, y1]) = (leg.from, leg.end());
            if x0.max(x1) < least || x0.min(x1) > most {
                continue;
            }
            let at = |x: f64| y0 + (y1 - y0) * ((x - x0) / (x1 - x0)).clamp(0.0, 1.0);
            let (a, b) = if x0 == x1 { (y0, y1) } else { (at(least), at(most)) };
            let below = if mover.one_way { 0.0 } else { mover.height + self.chart.physique.height };
            found(a.min(b) - HAIR, a.max(b) + below + HAIR);
        }
    }
}
