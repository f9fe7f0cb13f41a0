//! A generous estimate of where the player can get: what it leaves out, no run reaches.
//!
//! A flight is a bound on the height of the feet that sinks as the body goes sideways. Flights spread from shaft to
//! shaft, and each support that one reaches starts another. Within a shaft the body may be anywhere below the bound.

mod flight;
mod reason;
mod shafts;

use std::{cmp::Reverse, collections::BinaryHeap};

use ledge_format::{Cell, Game};
use ledge_sim::{Rect, Vector};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::reason::{Impossible, Obstacle};
use self::{
    flight::{Ballistics, Flight, HAIR},
    shafts::{Footing, Shafts, slice_at, span},
};
use crate::{
    Stop,
    chart::{Bounds, Chart, Keys, Role},
};

/// How many flights are followed between two questions whether to stop.
const FLIGHTS_PER_LOOK: usize = 2048;
/// The shafts of this many sets of keys are kept.
const KEPT_SETS_OF_KEYS: usize = 8;

/// Where the player can get at the most. No run, however lucky, leaves it.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// For each slice, the highest and lowest that the feet can be in each shaft that is reached.
    heights: FxHashMap<i32, Vec<[f64; 2]>>,
    /// The body's half width and the fewest columns that it covers, which decide the slices.
    body: (f64, i32),
    pub(crate) keys: Keys,
    /// The indices of the things that can be touched.
    pub(crate) touched: FxHashSet<usize>,
    /// The cells with harmless terrain to stand on, in the order in which they were reached.
    pub(crate) floors: Vec<Cell>,
    /// The cells in which anything else holds the player up.
    pub(crate) perches: Vec<Cell>,
    pub(crate) has_exit: bool,
    /// Whether spikes, a crusher or the open bottom is within it.
    pub(crate) is_deadly: bool,
}

impl Reach {
    /// Whether the player's feet can be at `feet`.
    pub fn holds(&self, feet: Vector) -> bool {
        let (slice, y) = (slice_at(self.body, feet.x.to_f64()), feet.y.to_f64());
        self.heights.get(&slice).is_some_and(|shafts| shafts.iter().any(|[top, bottom]| *top <= y && y <= *bottom))
    }

    /// All that the player's body can cover.
    pub(crate) fn boxes(&self, chart: &Chart) -> impl Iterator<Item = Bounds> {
        self.heights.iter().flat_map(move |(slice, shafts)| {
            let ([left, right], half) = (span(chart, *slice), chart.physique.width / 2.0);
            shafts.iter().map(move |&[top, bottom]| {
                Bounds { left, top: top - chart.physique.height, right, bottom }.grown(half, 0.0)
            })
        })
    }
}

/// Makes estimates within one level.
pub(crate) struct Surveyor<'a> {
    chart: &'a Chart,
    ballistics: Ballistics<'a>,
    shafts: FxHashMap<Keys, Shafts>,
}

impl<'a> Surveyor<'a> {
    pub fn new(chart: &'a Chart, game: &Game) -> Self {
        Self { chart, ballistics: Ballistics::new(chart, game), shafts: FxHashMap::default() }
    }

    /// The reach of a whole game of the level, deaths included. There is none if it was stopped.
    pub fn survey_from(&mut self, start: Cell, keys: Keys, stop: Stop<'_>) -> Option<Reach> {
        self.survey(Vector::standing_in(start), keys, &|_| false, stop)
    }

    /// The reach of a player who is put at `feet` with `keys`. There is none if it was stopped, or if it grew to be
    /// `enough`, or if the player fits nowhere.
    pub fn survey(
        &mut self,
        feet: Vector,
        mut keys: Keys,
        enough: &dyn Fn(&Reach) -> bool,
        stop: Stop<'_>,
    ) -> Option<Reach> {
        // Keys outlast a death, and an open door takes no way away, so each round starts afresh with more of them.
        loop {
            if self.shafts.len() >= KEPT_SETS_OF_KEYS {
                self.shafts.clear();
            }
            let (chart, ballistics) = (self.chart, &self.ballistics);
            let mut spread = Spread {
                chart,
                ballistics,
                shafts: self.shafts.entry(keys).or_insert_with(|| Shafts::new(chart, keys)),
                visits: FxHashMap::default(),
                queue: BinaryHeap::new(),
                flights: Vec::new(),
                respawns: vec![feet],
                floors: FxHashSet::default(),
                reach: Reach { keys, body: (chart.physique.width / 2.0, chart.physique.columns), ..Reach::default() },
            };
            spread.run(enough, stop)?;
            if spread.reach.keys == keys {
                return Some(spread.finish());
            }
            keys = spread.reach.keys;
        }
    }
}

/// What has come into one shaft.
struct Visit {
    /// The flights at its left and its right edge, none of which covers another.
    flights: [Vec<Flight>; 2],
    highest: f64,
    /// The speed at which each support has launched so far, or 0.
    launched: Vec<f64>,
}

struct Spread<'a> {
    chart: &'a Chart,
    ballistics: &'a Ballistics<'a>,
    shafts: &'a mut Shafts,
    visits: FxHashMap<usize, Visit>,
    /// Indices into `flights`. The freshest go first, as they cover the most.
    queue: BinaryHeap<Reverse<(i64, usize)>>,
    /// Each with its shaft, and with 0 at that shaft's left edge or 1 at its right.
    flights: Vec<(Flight, usize, usize)>,
    respawns: Vec<Vector>,
    floors: FxHashSet<Cell>,
    reach: Reach,
}

impl Spread<'_> {
    fn run(&mut self, enough: &dyn Fn(&Reach) -> bool, stop: Stop<'_>) -> Option<()> {
        for count in 1_usize.. {
            while let Some(feet) = self.respawns.pop() {
                self.put(feet)?;
            }
            if enough(&self.reach) || count.is_multiple_of(FLIGHTS_PER_LOOK) && stop() {
                return None;
            }
            let Some(Reverse((_, index))) = self.queue.pop() else { break };
            let (flight, shaft, edge) = self.flights[index];
            if self.visits.get(&shaft).is_some_and(|visit| visit.flights[edge].contains(&flight)) {
                self.cross(flight, shaft, edge);
            }
        }
        Some(())
    }

    fn finish(mut self) -> Reach {
        for (shaft, visit) in &self.visits {
            let shaft = &self.shafts.all[*shaft];
            self.reach.heights.entry(shaft.slice).or_default().push([visit.highest - HAIR, shaft.bottom + HAIR]);
        }
        self.reach
    }

    /// Starts a fall from wherever a player that is put at `feet` may end up.
    fn put(&mut self, feet: Vector) -> Option<()> {
        let (chart, size) = (self.chart, self.chart.physique.abilities.size);
        let doors = chart.things.iter().filter(|thing| matches!(thing.role, Role::Door(_))).map(|door| door.bounds);
        let blocks = doors.chain(chart.movers.iter().filter(|mover| !mover.one_way).map(|mover| mover.swept));
        let is_blocked = |feet| blocks.clone().any(|block| block.overlaps(Rect::standing_on(feet, size).into()));
        let placed = |feet| chart.world.motion_at(feet).body().feet;

        // With a door or a mover in the way it goes to the nearest free place, which is no further than one above.
        let (mut centre, mut radius) = (placed(feet), 0.0);
        if is_blocked(centre) {
            let mut above = (1..).map(|rows| placed(feet - Vector::corner_of(Cell::new(0, rows))));
            let way = above.find(|place| !is_blocked(*place))? - feet;
            (centre, radius) = (feet, (way.x.abs() + way.y.abs()).to_f64());
        }
        let (x, y, mut fits) = (centre.x.to_f64(), centre.y.to_f64(), false);
        for slice in slice_at(self.reach.body, x - radius)..=slice_at(self.reach.body, x + radius) {
            for index in self.shafts.of_slice(slice, chart, self.ballistics) {
                let shaft = &self.shafts.all[index];
                if shaft.top <= y + radius && y - radius <= shaft.bottom {
                    fits = true;
                    let flight = self.ballistics.drop(shaft.top.max(y - radius));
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
            self.queue.push(Reverse(((flight.ticks * 16.0) as i64, self.flights.len())));
            self.flights.push((flight, shaft, edge));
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
        let can_rise = flight.ticks < 0.0 || ballistics.has_blows;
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
                let speed = if support.footing == Footing::Spring { flight.speed } else { support.launch.speed };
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
        self.reach.is_deadly |= shaft.is_spiked || shaft.bottom.is_infinite();
        for &(index, lowest) in &shaft.things {
            if highest < lowest && self.reach.touched.insert(index) {
                let thing = &self.chart.things[index];
                match thing.role {
                    Role::Exit => self.reach.has_exit = true,
                    Role::Key(colour) => self.reach.keys |= colour,
                    Role::Checkpoint => self.respawns.push(Vector::standing_in(thing.cell)),
                    _ => {}
                }
            }
        }
    }

    fn stand(&mut self, footing: Footing, y: f64, index: usize) {
        self.reach.is_deadly |= matches!(footing, Footing::Crusher | Footing::SideOfSpikes);
        let (slice, row) = (self.shafts.all[index].slice, (y + 0.01).floor() as i32 - 1);
        // The wider slices add no column to those beside them.
        if slice % 2 == 1 || footing == Footing::SideOfSpikes {
            return;
        }
        for cell in (0..self.chart.physique.columns).map(|column| Cell::new(slice / 2 + column, row)) {
            if footing != Footing::Floor {
                self.reach.perches.push(cell);
            } else if self.chart.is_footing(cell) && self.floors.insert(cell) {
                self.reach.floors.push(cell);
            }
        }
    }
}
