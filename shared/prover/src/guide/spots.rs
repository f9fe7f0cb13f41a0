//! The places between which the guide finds its way, column by column, for each set of keys.

use std::ops::Range;

use ledge_format::Cell;
use rustc_hash::FxHashMap;

use super::{Goal, prey::Heads};
use crate::chart::{Chart, Keys};

pub(crate) type SpotId = u32;

/// With the edges, this caps a guide's memory. Past it, further columns count as solid.
const MOST_PLACES: usize = 2_000_000;

/// What keeps the player at a spot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hold {
    Floor {
        is_spiked: bool,
        is_thin: bool,
        is_cramped: bool,
        is_sloped: bool,
    },
    Ladder,
    Spring {
        height: f32,
    },
    /// The top of a mover at one of its stations.
    Deck {
        mover: u32,
        station: u32,
    },
    /// A wall on that side, -1 or 1.
    Wall {
        side: i8,
    },
    /// The head of a monster, when one comes by.
    Prey,
    /// Nothing: the player only passes it.
    Air,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Prize {
    Nothing,
    Goal,
    /// Coming here flips these bits of the keys.
    Flip(Keys),
    /// It is where a switch has just flipped these, which it does not again until the player has left it.
    Flipped(Keys),
    /// An exit, where the goal is another place: it would end the run.
    DeadEnd,
}

#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub keys: Keys,
    /// The first column that the body covers.
    pub column: i32,
    /// Where the feet are.
    pub x: f64,
    pub y: f64,
    pub hold: Hold,
    pub prize: Prize,
    /// Its edges, once they are known.
    pub edges: Option<Range<u32>>,
}

impl Spot {
    pub fn cell(&self) -> Cell {
        Cell::new(self.x.floor() as i32, (self.y + 0.01).floor() as i32 - 1)
    }

    pub fn is_floor(&self) -> bool {
        matches!(self.hold, Hold::Floor { .. })
    }

    pub fn is_sloped(&self) -> bool {
        matches!(self.hold, Hold::Floor { is_sloped: true, .. })
    }
}

/// A gap of a column, with the spots in it.
#[derive(Clone, Debug)]
pub(super) struct Well {
    pub ceiling: f64,
    pub floor: f64,
    pub has_hot_ceiling: bool,
    /// A range of [`Spots::landings`].
    pub landings: Range<usize>,
    /// The last spread of leaps that came through it.
    pub stamp: u32,
}

pub(crate) struct Spots<'a> {
    pub(super) chart: &'a Chart,
    pub(super) goal: &'a Goal,
    /// Whether ways over spikes count.
    pub(super) takes_hits: bool,
    pub(super) heads: Heads,
    pub all: Vec<Spot>,
    pub(super) wells: Vec<Well>,
    /// Spots, each with the lowest that the feet may be to get there. Within a well they go downwards.
    pub(super) landings: Vec<(f64, SpotId)>,
    columns: FxHashMap<(Keys, i32), Range<usize>>,
    decks: FxHashMap<(Keys, u32, u32), SpotId>,
    twins: FxHashMap<SpotId, SpotId>,
    /// Those where a monster was stomped that was not expected there.
    pub(super) stray_prey: FxHashMap<(Keys, Cell), SpotId>,
}

impl<'a> Spots<'a> {
    pub(super) fn new(chart: &'a Chart, goal: &'a Goal, takes_hits: bool) -> Self {
        let (all, wells, landings, columns, decks, twins, stray_prey) = Default::default();
        Self {
            chart,
            goal,
            takes_hits,
            heads: Heads::default(),
            all,
            wells,
            landings,
            columns,
            decks,
            twins,
            stray_prey,
        }
    }

    pub fn get(&self, id: SpotId) -> &Spot {
        &self.all[id as usize]
    }

    pub(super) fn is_full(&self) -> bool {
        self.all.len().max(self.landings.len() / 2) + self.wells.len() + self.columns.len() > MOST_PLACES
    }

    pub(super) fn add(&mut self, keys: Keys, column: i32, [x, y]: [f64; 2], hold: Hold) -> SpotId {
        self.all.push(Spot { keys, column, x, y, hold, prize: Prize::Nothing, edges: None });
        self.all.len() as SpotId - 1
    }

    /// The spot at the place of `spot` once the keys are `keys`.
    pub(super) fn with_keys(&mut self, spot: &Spot, keys: Keys) -> SpotId {
        let is_same = |other: &Spot| other.y == spot.y && other.hold == spot.hold;
        let same =
            self.in_column(keys, spot.column, spot.y).filter(|(_, other)| is_same(other)).map(|(id, _)| id).min();
        match same {
            Some(id) => self.without_flipping_back(id, keys ^ spot.keys),
            None => self.add(keys, spot.column, [spot.x, spot.y], Hold::Air),
        }
    }

    /// The spot `id`, for a player who has already flipped `bits` there.
    pub(super) fn without_flipping_back(&mut self, id: SpotId, bits: Keys) -> SpotId {
        let spot = self.get(id).clone();
        let Prize::Flip(flipped) = spot.prize else { return id };
        if flipped & bits == 0 {
            return id;
        }
        *self.twins.entry(id).or_insert_with(|| {
            self.all.push(Spot { prize: Prize::Flipped(flipped), edges: None, ..spot });
            self.all.len() as SpotId - 1
        })
    }

    pub(super) fn deck(&mut self, keys: Keys, mover: u32, station: u32) -> SpotId {
        if let Some(id) = self.decks.get(&(keys, mover, station)) {
            return *id;
        }
        let route = &self.chart.movers[mover as usize];
        let place = route.stations[station as usize];
        let x = place.left + route.width / 2.0;
        let id = self.add(keys, column_at(self.chart, x), [x, place.top], Hold::Deck { mover, station });
        self.decks.insert((keys, mover, station), id);
        self.note_sources(id);
        id
    }

    /// The wells of a column, downwards. They are made when they are first asked for.
    pub(super) fn column(&mut self, keys: Keys, column: i32) -> Range<usize> {
        if let Some(wells) = self.columns.get(&(keys, column)) {
            return wells.clone();
        } else if self.is_full() || !(0..=self.chart.width - self.chart.physique.columns).contains(&column) {
            return 0..0;
        }
        let first = self.wells.len();
        self.furnish(keys, column);
        self.columns.insert((keys, column), first..self.wells.len());
        first..self.wells.len()
    }

    /// The spots of the well that holds feet at `y`.
    pub(super) fn in_column(&mut self, keys: Keys, column: i32, y: f64) -> impl Iterator<Item = (SpotId, &Spot)> {
        let landings = self.well_at(keys, column, y).map_or(0..0, |well| self.wells[well].landings.clone());
        self.landings[landings].iter().map(|(_, id)| (*id, &self.all[*id as usize]))
    }

    /// The well that holds feet at `y`.
    pub(super) fn well_at(&mut self, keys: Keys, column: i32, y: f64) -> Option<usize> {
        let wells = self.column(keys, column);
        let index = wells.start + self.wells[wells.clone()].partition_point(|well| well.floor < y - 0.01);
        Some(index).filter(|index| *index < wells.end && self.wells[*index].ceiling < y)
    }

    /// Of the spots of a column that `is_it`, the nearest to feet at `y`. On a slope their well may end above that.
    pub(super) fn nearest(&mut self, keys: Keys, column: i32, y: f64, is_it: impl Fn(&Spot) -> bool) -> Option<SpotId> {
        [y, y - 1.0].into_iter().take(1 + usize::from(self.chart.ground.has_slopes)).find_map(|within| {
            let near = self.in_column(keys, column, within).filter(|(_, spot)| is_it(spot));
            near.min_by(|a, b| (a.1.y - y).abs().total_cmp(&(b.1.y - y).abs())).map(|(id, _)| id)
        })
    }
}

/// The column whose spots are nearest to feet at `x`.
pub(super) fn column_at(chart: &Chart, x: f64) -> i32 {
    (x - f64::from(chart.physique.columns) / 2.0 + 0.5).floor() as i32
}

/// Where the feet are at the spots of `column`.
pub(super) fn middle(chart: &Chart, column: i32) -> f64 {
    f64::from(column) + f64::from(chart.physique.columns) / 2.0
}

/// Where the ladders are that a body from `column` on can hold.
pub(super) fn ladder_column(chart: &Chart, column: i32) -> i32 {
    column + chart.physique.columns / 2
}
