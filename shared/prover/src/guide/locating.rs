//! Which spot a run has come to.

use ledge_format::Cell;

use super::spots::{Hold, Spot, SpotId, Spots, column_at, middle};
use crate::{
    chart::{Keys, Role, SourceKind},
    search::Run,
};

impl Spots<'_> {
    /// The spot of a player who stands, climbs, is at a wall, or has just been thrown up.
    pub fn locate(&mut self, run: &Run) -> Option<SpotId> {
        let chart = self.chart;
        // A door that has been told to shut waits for the player to be through.
        let id = self.locate_with(run, run.keys).or_else(|| self.locate_with(run, run.earlier_keys))?;
        if chart.wiring.sources.is_empty() {
            return Some(id);
        }
        let touched = chart.things_at(run.motion.body().bounds.into()).filter_map(|thing| match thing.role {
            Role::Source(source) => Some(chart.wiring.sources[source]),
            _ => None,
        });
        let flipped = touched.filter(|source| source.kind == SourceKind::Toggle).fold(0, |bits, one| bits | one.bit);
        Some(self.without_flipping_back(id, flipped))
    }

    fn locate_with(&mut self, run: &Run, keys: Keys) -> Option<SpotId> {
        let (chart, Run { x, y, .. }, is_grounded) = (self.chart, run, run.is_grounded());
        if let Some(mover) = run.motion.ride() {
            let station = chart.movers[mover].station_at(run.world.mover_clock(mover));
            return Some(self.deck(keys, mover as u32, station as u32));
        }
        let leeway = if chart.is_near_slope(*x, *y) { 1.01 } else { 0.01 };
        let (is_stomping, wall) = (run.stomped.is_some(), run.wall(chart));
        let is_it = |spot: &Spot| match spot.hold {
            Hold::Prey => is_stomping && (spot.y - y).abs() < 1.0,
            _ if is_stomping => false,
            Hold::Floor { .. } | Hold::Ladder if run.motion.is_climbing() => (-0.5..1.0).contains(&(y - spot.y)),
            Hold::Floor { .. } => is_grounded && (spot.y - y).abs() < leeway,
            Hold::Spring { .. } => run.has_bounced && (-2.0..1.0 + chart.physique.height).contains(&(y - spot.y)),
            Hold::Wall { side } => wall == Some(side) && !run.has_bounced && (-1.0..1.0).contains(&(y - spot.y)),
            Hold::Ladder | Hold::Deck { .. } | Hold::Air => false,
        };
        let column = column_at(chart, *x);
        let towards = if *x < middle(chart, column) { -1 } else { 1 };
        let columns = [column, column + towards, column - towards];
        let found = columns.into_iter().find_map(|column| self.nearest(keys, column, *y, is_it));
        if found.is_some() || !is_stomping || self.is_full() {
            return found;
        }
        let place = (keys, Cell::new(column, y.round() as i32));
        let id = self.stray_prey.get(&place).copied().unwrap_or_else(|| self.add(keys, column, [*x, *y], Hold::Prey));
        self.stray_prey.insert(place, id);
        Some(id)
    }
}
