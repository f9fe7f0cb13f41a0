//! The places between which the guide finds its way, column by column, for each set of keys.

use std::ops::Range;

use ledge_format::Cell;
use ledge_sim::{Motion, Vector};
use rustc_hash::FxHashMap;

use super::Goal;
use crate::chart::{Chart, Gap, Keys, Role};

pub(crate) type SpotId = u32;

/// How far into a thing the head must reach, for a touch to be planned on.
const TOUCH: f64 = 0.1;

/// What keeps the player at a spot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hold {
    Floor {
        is_spiked: bool,
        is_thin: bool,
        is_cramped: bool,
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
    /// Nothing: the player only passes it.
    Air,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Prize {
    Nothing,
    Goal,
    Key(Keys),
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
}

/// A gap of a column, with the spots in it.
#[derive(Clone, Debug)]
pub(super) struct Well {
    pub ceiling: f64,
    pub floor: f64,
    /// A range of [`Spots::landings`].
    pub landings: Range<usize>,
    /// The last spread of leaps that came through it.
    pub stamp: u32,
}

#[derive(Default)]
pub(crate) struct Spots {
    pub all: Vec<Spot>,
    pub(super) wells: Vec<Well>,
    /// Spots, each with the lowest that the feet may be to get there. Within a well they go downwards.
    pub(super) landings: Vec<(f64, SpotId)>,
    columns: FxHashMap<(Keys, i32), Range<usize>>,
    decks: FxHashMap<(Keys, u32, u32), SpotId>,
}

impl Spots {
    pub fn get(&self, id: SpotId) -> &Spot {
        &self.all[id as usize]
    }

    fn add(&mut self, keys: Keys, column: i32, [x, y]: [f64; 2], hold: Hold) -> SpotId {
        self.all.push(Spot { keys, column, x, y, hold, prize: Prize::Nothing, edges: None });
        self.all.len() as SpotId - 1
    }

    /// A spot that nothing leads to, for a player who starts in mid-air.
    pub fn adrift(&mut self, chart: &Chart, keys: Keys, feet: Vector) -> SpotId {
        let at = [feet.x.to_f64(), feet.y.to_f64()];
        self.add(keys, column_at(chart, at[0]), at, Hold::Air)
    }

    /// The same where `spot` is, for one who has just taken a key there.
    pub(super) fn adrift_at(&mut self, keys: Keys, spot: &Spot) -> SpotId {
        self.add(keys, spot.column, [spot.x, spot.y], Hold::Air)
    }

    pub(super) fn deck(&mut self, chart: &Chart, keys: Keys, mover: u32, station: u32) -> SpotId {
        if let Some(id) = self.decks.get(&(keys, mover, station)) {
            return *id;
        }
        let route = &chart.movers[mover as usize];
        let place = route.stations[station as usize];
        let x = place.left + route.width / 2.0;
        let id = self.add(keys, column_at(chart, x), [x, place.top], Hold::Deck { mover, station });
        self.decks.insert((keys, mover, station), id);
        id
    }

    /// The wells of a column, downwards. They are made when they are first asked for.
    pub(super) fn column(&mut self, chart: &Chart, goal: &Goal, keys: Keys, column: i32) -> Range<usize> {
        if let Some(wells) = self.columns.get(&(keys, column)) {
            return wells.clone();
        }
        let first = self.wells.len();
        if (0..=chart.width - chart.physique.columns).contains(&column) {
            for gap in chart.gaps(column, chart.physique.columns, keys) {
                let start = self.landings.len();
                self.fill(chart, goal, keys, column, &gap);
                self.landings[start..].sort_by(|a, b| a.0.total_cmp(&b.0));
                let landings = start..self.landings.len();
                self.wells.push(Well { ceiling: gap.ceiling, floor: gap.floor, landings, stamp: 0 });
            }
        }
        self.columns.insert((keys, column), first..self.wells.len());
        first..self.wells.len()
    }

    fn fill(&mut self, chart: &Chart, goal: &Goal, keys: Keys, column: i32, gap: &Gap) {
        let (body, first) = (&chart.physique, self.landings.len());
        let x = f64::from(column) + f64::from(body.columns) / 2.0;
        let is_cramped = |y: f64| y - gap.ceiling < body.height;
        let add = |spots: &mut Self, at: [f64; 2], lowest: f64, hold| {
            let id = spots.add(keys, column, at, hold);
            spots.landings.push((lowest.min(gap.floor), id));
            id
        };
        let floor_at = |spots: &Self, is_at: &dyn Fn(f64) -> bool| {
            let mut ids = spots.landings[first..].iter().map(|(_, id)| *id);
            ids.find(|id| spots.get(*id).is_floor() && is_at(spots.get(*id).y))
        };

        let ledges = gap.ledges.iter().map(|row| (f64::from(*row), true));
        for (y, is_thin) in ledges.chain([(gap.floor, false)]) {
            if y.is_finite() && y - gap.ceiling >= body.ducked_height {
                let hold = Hold::Floor { is_spiked: gap.is_spiked && !is_thin, is_thin, is_cramped: is_cramped(y) };
                let id = add(self, [x, y], y, hold);
                if matches!(goal, Goal::Floors(cells) if cells.contains(&self.get(id).cell())) {
                    self.all[id as usize].prize = Prize::Goal;
                }
            }
        }
        let ladder = ladder_column(chart, column);
        for row in gap.ceiling.max(0.0) as i32..gap.floor.min(chart.height.into()) as i32 {
            let y = f64::from(row + 1);
            if chart.is_ladder(ladder, row) && !is_cramped(y) && floor_at(self, &|floor| floor == y).is_none() {
                let reach = if chart.is_ladder(ladder, row + 1) { 0.0 } else { body.height - TOUCH };
                add(self, [f64::from(ladder) + 0.5, y], y + reach, Hold::Ladder);
            }
        }

        for (_, thing) in chart.things_in(column, body.columns) {
            let (top, bottom) = (thing.bounds.top, thing.bounds.bottom);
            let prize = match (thing.role, goal) {
                _ if top >= gap.floor || bottom <= gap.ceiling => continue,
                (Role::Exit, Goal::Exit) => Prize::Goal,
                (Role::Exit, Goal::Floors(_)) => Prize::DeadEnd,
                (Role::Key(colour), _) if colour & !keys != 0 => Prize::Key(colour),
                (Role::Spring { height }, _) => {
                    let hold = Hold::Spring { height: height as f32 };
                    match floor_at(self, &|floor| floor == bottom) {
                        Some(id) => self.all[id as usize].hold = hold,
                        None => _ = add(self, [x, bottom], bottom, hold),
                    }
                    continue;
                }
                _ => continue,
            };
            let lowest = bottom + body.height - TOUCH;
            let floor = floor_at(self, &|y| top < y && y <= lowest);
            let free = floor.filter(|id| self.get(*id).prize == Prize::Nothing || prize == Prize::Goal);
            let id = free.unwrap_or_else(|| add(self, [x, lowest.min(gap.floor)], lowest, Hold::Air));
            self.all[id as usize].prize = prize;
        }

        for (mover, route) in (0..).zip(&chart.movers) {
            if !(route.swept.left..=route.swept.right).contains(&x) {
                continue;
            }
            for (station, place) in (0..).zip(&route.stations) {
                let is_over = (place.left..=place.left + route.width).contains(&x);
                if is_over && !is_cramped(place.top) && place.top <= gap.floor {
                    let id = self.deck(chart, keys, mover, station);
                    self.landings.push((place.top, id));
                }
            }
        }
    }

    /// The spots of the well that holds feet at `y`.
    pub(super) fn in_column(
        &mut self,
        chart: &Chart,
        goal: &Goal,
        keys: Keys,
        column: i32,
        y: f64,
    ) -> impl Iterator<Item = (SpotId, &Spot)> {
        let well = self.well_at(chart, goal, keys, column, y);
        let landings = well.map_or(0..0, |well| self.wells[well].landings.clone());
        self.landings[landings].iter().map(|(_, id)| (*id, &self.all[*id as usize]))
    }

    /// The well that holds feet at `y`.
    pub(super) fn well_at(&mut self, chart: &Chart, goal: &Goal, keys: Keys, column: i32, y: f64) -> Option<usize> {
        let wells = self.column(chart, goal, keys, column);
        let index = wells.start + self.wells[wells.clone()].partition_point(|well| well.floor < y - 0.01);
        Some(index).filter(|index| *index < wells.end && self.wells[*index].ceiling < y)
    }

    /// The spot of a player who stands, climbs, or has just been launched by a spring.
    pub fn locate(&mut self, chart: &Chart, goal: &Goal, keys: Keys, motion: &Motion, tick: u64) -> Option<SpotId> {
        if let Some(mover) = motion.ride() {
            return Some(self.deck(chart, keys, mover as u32, chart.movers[mover].station_at(tick) as u32));
        }
        let body = motion.body();
        let (x, y) = (body.feet.x.to_f64(), body.feet.y.to_f64());
        let is_it = |spot: &Spot| match spot.hold {
            Hold::Floor { .. } | Hold::Ladder if motion.is_climbing() => (-0.5..1.0).contains(&(y - spot.y)),
            Hold::Floor { .. } => body.grounded && (spot.y - y).abs() < 0.01,
            Hold::Spring { .. } => !body.grounded && (-1.0..1.0 + chart.physique.height).contains(&(y - spot.y)),
            Hold::Ladder | Hold::Deck { .. } | Hold::Air => false,
        };
        let column = column_at(chart, x);
        let towards = if x < f64::from(column) + f64::from(chart.physique.columns) / 2.0 { -1 } else { 1 };
        [column, column + towards, column - towards].into_iter().find_map(|column| {
            let near = self.in_column(chart, goal, keys, column, y).filter(|(_, spot)| is_it(spot));
            near.min_by(|a, b| (a.1.y - y).abs().total_cmp(&(b.1.y - y).abs())).map(|(id, _)| id)
        })
    }
}

/// The column whose spots are nearest to feet at `x`.
pub(super) fn column_at(chart: &Chart, x: f64) -> i32 {
    (x - f64::from(chart.physique.columns) / 2.0 + 0.5).floor() as i32
}

/// Where the ladders are that a body from `column` on can hold.
pub(super) fn ladder_column(chart: &Chart, column: i32) -> i32 {
    column + chart.physique.columns / 2
}
