//! Orders the sites of a search: the nearer to the goal and the less tried, the sooner.

use super::sites::Site;
use crate::{
    chart::Chart,
    guide::{Guide, SpotId},
};

/// What a hit weighs against ticks of the way still to go.
const HIT_COST: f32 = 240.0;
/// Spots from which the guide knows no way rank behind all others, for a while.
const LOST_COST: f32 = 400.0;

pub(super) struct Ranking<'a> {
    guide: &'a Guide<'a>,
    ticks_per_tile: f32,
    /// What a spot with no way costs at the least.
    lost: f32,
}

impl<'a> Ranking<'a> {
    pub fn of(chart: &Chart, guide: &'a Guide<'a>, start: SpotId) -> Self {
        let whole_way = guide.cost_from(start);
        let lost = if whole_way.is_finite() { whole_way + LOST_COST } else { 1e5 };
        Self { guide, ticks_per_tile: 1.0 / chart.physique.run_speed as f32, lost }
    }

    pub fn cost(&self, spot: SpotId) -> f32 {
        let known = self.guide.cost_from(spot);
        if known.is_finite() {
            known
        } else {
            self.lost + self.guide.tiles_from(spot) as f32 * self.ticks_per_tile / 4.0
        }
    }

    /// The first try weighs as much as a tile of running, and each further one a little less.
    pub fn rank(&self, site: &Site) -> f32 {
        let root = (site.tries as f32).sqrt();
        self.cost(site.spot) + HIT_COST * site.hits as f32 + 7.0 * root * root.sqrt()
    }
}
