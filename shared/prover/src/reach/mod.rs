//! A generous estimate of where the player can get: what it leaves out, no run reaches.
//!
//! A flight is a bound on the height of the feet that sinks as the body goes sideways. Flights spread from shaft to
//! shaft, and each support that one reaches starts another. Within a shaft the body may be anywhere below the bound.

mod cutter;
mod fall;
mod flight;
mod machines;
mod reason;
mod shafts;
mod spread;

use ledge_format::{Cell, Game};
use ledge_sim::Vector;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::machines::Chances;
pub use self::reason::{Impossible, Obstacle};
use self::{
    flight::Ballistics,
    machines::Setting,
    shafts::{Shafts, slice_at, span},
    spread::Spread,
};
use crate::{
    Stop,
    chart::{Bounds, Chart, Keys, Source},
    territory::Haunts,
};

/// The shafts of earlier settings are kept while they take up less than this.
const KEPT_BYTES: usize = 16 << 20;

/// Where the player can get at the most. No run, however lucky, leaves it.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// For each slice, the highest and lowest that the feet can be in each shaft that is reached.
    heights: FxHashMap<i32, Vec<[f64; 2]>>,
    /// The body's half width and the fewest columns that it covers, which decide the slices.
    body: (f64, i32),
    /// The keys that can be touched.
    keys: Keys,
    /// The doors that may be open.
    setting: Setting,
    /// The indices of the things that can be touched.
    pub(crate) touched: FxHashSet<usize>,
    /// The cells with harmless terrain to stand on, in the order in which they were reached.
    pub(crate) floors: Vec<Cell>,
    /// The cells in which anything else holds the player up.
    pub(crate) perches: Vec<Cell>,
    pub(crate) has_exit: bool,
    /// Whether something that hurts, a crusher or the open bottom is within it.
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
    /// Where monsters may press a plate.
    treaders: Haunts,
    shafts: FxHashMap<Setting, Shafts>,
}

impl<'a> Surveyor<'a> {
    pub fn new(chart: &'a Chart, game: &Game, stop: Stop<'_>) -> Self {
        let has_plates = chart.wiring.sources.iter().any(Source::is_plate);
        let (ballistics, treaders) =
            (Ballistics::new(chart, game, stop), Haunts::of(chart, game, |_| has_plates, stop));
        Self { chart, ballistics, treaders, shafts: FxHashMap::default() }
    }

    /// The reach of a player who is put at any of `places`, deaths included. There is none if it was stopped, or if
    /// it grew to be `enough` or too large, or if the player fits nowhere.
    pub fn survey(
        &mut self,
        places: &[Vector],
        mut chances: Chances,
        enough: &dyn Fn(&Reach) -> bool,
        stop: Stop<'_>,
    ) -> Option<Reach> {
        let chart = self.chart;
        chances.begin(chart, &self.treaders);
        // An open door and a mover that travels take no way away, so each round starts afresh with more of them.
        loop {
            let setting = &chances.setting;
            if !self.shafts.contains_key(setting)
                && self.shafts.values().map(|one| one.bytes).sum::<usize>() > KEPT_BYTES
            {
                self.shafts.clear();
            }
            let shafts = self.shafts.entry(setting.clone()).or_insert_with(|| Shafts::new(chart, setting.clone()));
            let reach = Spread::new(chart, &self.ballistics, shafts, places).run(enough, stop)?;
            if !chances.grow(chart, &reach) {
                return Some(Reach { setting: chances.setting, ..reach });
            }
        }
    }
}
