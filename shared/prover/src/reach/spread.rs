//! Spreads flights from shaft to shaft, in one setting, until they get nowhere new.

use std::{cmp::Reverse, collections::BinaryHeap};

use ledge_format::Cell;
use ledge_sim::{Rect, Vector};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Reach,
    flight::{Ballistics, Flight, HAIR},
    shafts::{Footing, Shafts, slice_at, span},
};
use crate::{
    Stop,
    chart::{Bounds, Chart, Role},
};

/// How many flights are followed between two questions whether to stop.
const FLIGHTS_PER_LOOK: usize = 256;
/// An estimate that takes up more than this is given up.
const MOST_BYTES: usize = 256 << 20;
/// About what the visit to a shaft takes up, with its share of the tables and of the result.
const BYTES_PER_VISIT: usize = 420;

/// What has come into one shaft.
struct Visit {
    /// The flights at its left and its right edge, none of which covers another.
    flights: [Vec<Flight>; 2],
    highest: f64,
    /// The speed at which each support has launched so far, or 0.
    launched: Vec<f64>,
}

pub(super) struct Spread<'a> {
    chart: &'a Chart,
    ballistics: &'a Ballistics<'a>,
    shafts: &'a mut Shafts,
    visits: FxHashMap<usize, Visit>,
    /// Indices into `flights`, each after its place in line. The freshest go first, as they cover the most.
    queue: BinaryHeap<Reverse<(i64, u64, usize)>>,
    /// Each with its shaft, and with 0 at that shaft's left edge or 1 at its right.
    flights: Vec<(Flight, usize, usize)>,
    /// The indices that can be used again, and how many flights have been noted.
    vacant: Vec<usize>,
    noted: u64,
    respawns: Vec<Vector>,
    floors: FxHashSet<Cell>,
    reach: Reach,
}

impl<'a> Spread<'a> {
    /// For a player who is put at any of `places`.
    pub fn new(chart: &'a Chart, ballistics: &'a Ballistics<'a>, shafts: &'a mut Shafts, places: &[Vector]) -> Self {
        let (visits, queue, flights, vacant, floors) = Default::default();
        let reach = Reach { body: (chart.physique.width / 2.0, chart.physique.columns), ..Reach::default() };
        Self {
            chart,
            ballistics,
            shafts,
            visits,
            queue,
            flights,
            vacant,
            noted: 0,
            respawns: places.into(),
            floors,
            reach,
        }
    }

    /// There is no result if it is stopped, or grows to be `enough` or too large, or if the player fits nowhere.
    pub fn run(mut self, enough: &dyn Fn(&Reach) -> bool, stop: Stop<'_>) -> Option<Reach> {
        for count in 1_usize.. {
            while let Some(feet) = self.respawns.pop() {
                self.put(feet).filter(|()| !stop())?;
            }
            let bytes = self.shafts.bytes + self.visits.len() * BYTES_PER_VISIT + self.flights.len() * 64;
            if enough(&self.reach) || bytes > MOST_BYTES || count.is_multiple_of(FLIGHTS_PER_LOOK) && stop() {
                return None;
            }
            let Some(Reverse((.., index))) = self.queue.pop() else { break };
            let (flight, shaft, edge) = self.flights[index];
            self.vacant.push(index);
            if self.visits.get(&shaft).is_some_and(|visit| visit.flights[edge].contains(&flight)) {
                self.cross(flight, shaft, edge);
            }
        }
        for (shaft, visit) in &self.visits {
            let shaft = &self.shafts.all[*shaft];
            self.reach.heights.entry(shaft.slice).or_default().push([visit.highest - HAIR, shaft.bottom + HAIR]);
        }
        self.reach.perches.sort_unstable();
        self.reach.perches.dedup();
        Some(self.reach)
    }

    /// Starts a fall from wherever a player that is put at `feet` may end up.
    fn put(&mut self, feet: Vector) -> Option<()> {
        let (chart, size) = (self.chart, self.chart.physique.abilities.size);
        let is_blocked = |feet| {
            let body = Bounds::from(Rect::standing_on(feet, size));
            chart.things_at(body).any(|thing| matches!(thing.role, Role::Door(_)))
                || chart.movers_between(body.left, body.right).any(|(_, one)| !one.one_way && one.swept.overlaps(body))
        };
        let placed = |feet| chart.world.motion_at(feet).body().feet;

        // With a door or a mover in the way it goes to the nearest free place, which is no further than one above.
        let (mut centre, mut radius) = (placed(feet), 0.0);
        if is_blocked(centre) {
            let mut above = (1..).map(|rows| placed(feet - Vector::corner_of(Cell::new(0, rows))));
            let way = above.find(|place| !is_blocked(*place))? - feet;
            (centre, radius) = (feet, (way.x.abs() + way.y.abs()).to_f64());
        }
        let (x, y, mut fits) = (centre.x.to_f64(), centre.y.to_f64(), false);
        // Ground that kills starts no jump, but for one on the first tick of a player who is put on it.
        let tiles = &chart.ground.used;
        let may_stand = radius > 0.0 || chart.world.motion_at(feet).body().grounded;
        let carried = (may_stand && tiles.iter().any(|tile| tile.is_deadly))
            .then(|| tiles.iter().filter(|tile| tile.is_deadly).map(|tile| tile.conveyor.abs()).fold(0.0, f64::max));
        for slice in slice_at(self.reach.body, x - radius)..=slice_at(self.reach.body, x + radius) {
            for index in self.shafts.of_slice(slice, chart, self.ballistics) {
                let shaft = &self.shafts.all[index];
                if shaft.top <= y + radius && y - radius <= shaft.bottom {
                    fits = true;
                    let top = shaft.top.max(y - radius);
                    let flight =
                        carried.map_or(self.ballistics.drop(top), |speed| self.ballistics.jump(top, speed, 0.0));
                    self.launch(flight, index);
                    self.enter(flight, index);
                }
            }
        }
        fits.then_some(())
    }

    fn launch(&mut self, flight: Flight, shaft: usize) {
        self.note(flight, shaft, 0);
        self.note(flight, shaft, 1);
    }

    fn visit(&mut self, shaft: usize) -> &mut Visit {
        let launched = || vec![0.0; self.shafts.all[shaft].supports.len()];
        let unvisited = || Visit { flights: Default::default(), highest: f64::INFINITY, launched: launched() };
        self.visits.entry(shaft).or_insert_with(unvisited)
    }

    /// Returns whether it is news that `flight` can be at that edge of `shaft`.
    fn note(&mut self, flight: Flight, shaft: usize, edge: usize) -> bool {
        let known = &mut self.visit(shaft).flights[edge];
        let is_news = !known.iter().any(|other| other.covers(&flight));
        if is_news {
            known.retain(|other| !flight.covers(other));
            known.push(flight);
            let index = self.vacant.pop().unwrap_or(self.flights.len());
            self.flights.resize(self.flights.len().max(index + 1), (flight, shaft, edge));
            self.flights[index] = (flight, shaft, edge);
            self.noted += 1;
            self.queue.push(Reverse(((flight.ticks * 16.0) as i64, self.noted, index)));
        }
        is_news
    }

    /// Takes `flight` from an edge of shaft `from` into the shafts beside it, and through them.
    fn cross(&mut self, flight: Flight, from: usize, edge: usize) {
        let (chart, ballistics) = (self.chart, self.ballistics);
        let (top, bottom, slice) =
            (self.shafts.all[from].top, self.shafts.all[from].bottom, self.shafts.all[from].slice);
        let next = slice + 2 * edge as i32 - 1;
        let beside = self.shafts.of_slice(next, chart, ballistics);
        let first = beside.start + self.shafts.all[beside.clone()].partition_point(|shaft| shaft.bottom < top);
        for index in first..beside.end {
            let shaft = &self.shafts.all[index];
            if shaft.top > bottom {
                break;
            }
            let fallen = f64::from(chart.height) + chart.physique.height + chart.physique.fall.top_speed();
            let lowest = shaft.bottom.min(bottom).min(fallen);
            if ballistics.highest(&flight) > lowest {
                continue;
            }
            let flight = ballistics.under(flight, shaft.top.max(top));
            let ([left, right], speed) = (span(chart, next), flight.speed + shaft.push);
            let way = (right - left - self.corner_help(&flight, index, edge)).max(0.0);
            if self.note(flight, index, 1 - edge) {
                self.enter(flight, index);
            }
            self.note(Flight { ticks: flight.ticks + way / speed, ..flight }, index, edge);
        }
    }

    /// How far a rising head can be slid towards that edge of the shaft, round the corner of its ceiling.
    fn corner_help(&mut self, flight: &Flight, index: usize, edge: usize) -> f64 {
        let (chart, ballistics) = (self.chart, self.ballistics);
        let (top, slice) = (self.shafts.all[index].top, self.shafts.all[index].slice);
        let help = chart.physique.abilities.corner_help.to_f64();
        let can_rise = flight.ticks < 0.0 || ballistics.has_lifts;
        if !can_rise || ballistics.highest(flight) > top + chart.physique.ducked_height + HAIR {
            return 0.0;
        }
        let beyond = self.shafts.of_slice(slice + 2 * edge as i32 - 1, chart, ballistics);
        let ends_there = self.shafts.all[beyond].iter().any(|next| next.top < top && next.bottom >= top);
        // A slide that is longer than a slice is wide can begin anywhere under the ceiling.
        if ends_there || help > chart.physique.overhang() { help } else { 0.0 }
    }

    /// Acts on all in the shaft that `flight` reaches, and on all that the flights from there reach in turn.
    fn enter(&mut self, flight: Flight, index: usize) {
        let mut entering = vec![flight];
        while let Some(flight) = entering.pop() {
            let highest = self.ballistics.highest(&flight).max(self.shafts.all[index].top);
            let visit = self.visit(index);
            let is_higher = highest < visit.highest;
            visit.highest = visit.highest.min(highest);
            if is_higher {
                self.touch(highest, index);
            }
            for number in 0..self.shafts.all[index].supports.len() {
                let support = self.shafts.all[index].supports[number];
                let speed = support.launch.speed.max(if support.footing.keeps_speed() { flight.speed } else { 0.0 });
                let launched = &mut self.visit(index).launched[number];
                if highest <= support.bottom + HAIR && speed > *launched {
                    *launched = speed;
                    self.stand(support.footing, support.top, index);
                    self.launch(Flight { speed, ..support.launch }, index);
                    entering.push(Flight { speed, ..support.launch });
                }
            }
        }
    }

    fn touch(&mut self, highest: f64, index: usize) {
        let shaft = &self.shafts.all[index];
        self.reach.is_deadly |= highest <= shaft.lowest_harm || shaft.bottom.is_infinite();
        for &(index, lowest) in &shaft.things {
            if highest < lowest && self.reach.touched.insert(index) {
                let thing = &self.chart.things[index];
                match thing.role {
                    Role::Exit => self.reach.has_exit = true,
                    Role::Key(colour) => self.reach.keys |= colour,
                    Role::Checkpoint => {
                        self.respawns.push(Vector::standing_in(thing.cell));
                        self.respawns.extend(self.chart.world.thing(index).map(|thing| thing.feet));
                    }
                    _ => {}
                }
            }
        }
    }

    fn stand(&mut self, footing: Footing, y: f64, index: usize) {
        self.reach.is_deadly |= footing == Footing::Crusher;
        let (slice, row) = (self.shafts.all[index].slice, (y + 0.01).floor() as i32 - 1);
        // The wider slices add no column to those beside them.
        if slice % 2 == 1 || matches!(footing, Footing::Harm | Footing::Wall) {
            return;
        }
        for cell in (0..self.chart.physique.columns).map(|column| Cell::new(slice / 2 + column, row)) {
            if !matches!(footing, Footing::Floor | Footing::Slope) {
                self.reach.perches.push(cell);
            } else if self.chart.is_footing(cell) && self.floors.insert(cell) {
                self.reach.floors.push(cell);
            }
        }
    }
}
