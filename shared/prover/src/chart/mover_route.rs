//! Where a mover goes, and when.

use ledge_sim::{MoverView, World};

use super::Bounds;

/// A round trip has about this many stations at the most.
const MOST_STATIONS: f64 = 400.0;

/// A straight stretch or a pause, of the mover's top-left corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    start_tick: u64,
    ticks: u64,
    pub from: [f64; 2],
    pub velocity: [f64; 2],
}

impl Leg {
    pub fn after(&self, ticks: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.from[axis] + self.velocity[axis] * ticks)
    }

    pub fn end(&self) -> [f64; 2] {
        self.after(self.ticks as f64)
    }

    fn length(&self) -> f64 {
        self.velocity[0].abs().max(self.velocity[1].abs()) * self.ticks as f64
    }
}

/// A moment of the round trip. They lie about a tile apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Station {
    /// The first tick on which the mover is there.
    pub tick: u64,
    /// How long it stays.
    pub pause_ticks: u64,
    pub left: f64,
    pub top: f64,
    pub velocity: [f64; 2],
}

pub(crate) struct MoverRoute {
    pub width: f64,
    pub height: f64,
    pub one_way: bool,
    /// Its index among the wiring's receivers, if wires lead to it.
    pub drive: Option<usize>,
    /// Its top-left corner and its clock on tick 0.
    pub first_corner: [f64; 2],
    pub first_clock: u64,
    /// All that it ever covers.
    pub swept: Bounds,
    pub fastest_across: f64,
    pub fastest_up: f64,
    pub period: u64,
    /// Both lists are in the order of their ticks.
    pub legs: Vec<Leg>,
    pub stations: Vec<Station>,
}

impl MoverRoute {
    pub fn new(mover: &MoverView<'_>, world: &World, drive: Option<usize>) -> Self {
        let pair = |vector: ledge_sim::Vector| [vector.x.to_f64(), vector.y.to_f64()];
        let [width, height] = pair(mover.bounds.size());
        let legs = world.mover_legs(mover.index).map(|leg| Leg {
            start_tick: leg.start_tick,
            ticks: leg.ticks,
            from: pair(leg.from),
            velocity: pair(leg.velocity),
        });
        let mut legs: Vec<_> = legs.collect();
        legs.sort_by_key(|leg| leg.start_tick);
        let period = legs.iter().map(|leg| leg.ticks).sum::<u64>().max(1);

        let spacing = (legs.iter().map(Leg::length).sum::<f64>() / MOST_STATIONS).max(1.0);
        let (mut stations, mut swept) = (Vec::new(), Bounds::from(mover.bounds));
        for leg in &legs {
            let [left, top] = leg.from;
            swept = swept.union(Bounds { left, top, right: left + width, bottom: top + height });
            let count = ((leg.length() / spacing).round() as u64).max(1);
            stations.extend((0..count).map(|number| {
                let passed = leg.ticks * number / count;
                let [left, top] = leg.after(passed as f64);
                let pause_ticks = if leg.length() == 0.0 { leg.ticks } else { 0 };
                Station { tick: (leg.start_tick + passed) % period, pause_ticks, left, top, velocity: leg.velocity }
            }));
        }
        stations.sort_by_key(|station| station.tick);
        let fastest_across = legs.iter().map(|leg| leg.velocity[0].abs()).fold(0.0, f64::max);
        let fastest_up = legs.iter().map(|leg| -leg.velocity[1]).fold(0.0, f64::max);
        Self {
            width,
            height,
            one_way: mover.one_way,
            drive,
            first_corner: pair(mover.bounds.min),
            first_clock: world.mover_clock(mover.index),
            swept,
            fastest_across,
            fastest_up,
            period,
            legs,
            stations,
        }
    }

    /// It if it never starts.
    pub fn parked(&self) -> Self {
        let legs = vec![Leg { start_tick: 0, ticks: 1, from: self.first_corner, velocity: [0.0; 2] }];
        Self { fastest_across: 0.0, fastest_up: 0.0, period: 1, legs, stations: Vec::new(), ..*self }
    }

    /// How long before `tick` the round trip was last at `moment`.
    pub fn ticks_since(&self, moment: u64, tick: u64) -> u64 {
        (tick % self.period + self.period - moment) % self.period
    }

    /// Its left edge on `tick`.
    pub fn left_at(&self, tick: u64) -> f64 {
        let leg = &self.legs[latest(&self.legs, |leg| leg.start_tick <= tick % self.period)];
        leg.after(self.ticks_since(leg.start_tick, tick) as f64)[0]
    }

    /// The last station that it has come to by `tick`.
    pub fn station_at(&self, tick: u64) -> usize {
        latest(&self.stations, |station| station.tick <= tick % self.period)
    }
}

/// The last of a round trip's moments that has come, which is the very last before the first has.
fn latest<T>(moments: &[T], has_come: impl FnMut(&T) -> bool) -> usize {
    (moments.partition_point(has_come) + moments.len() - 1) % moments.len()
}
