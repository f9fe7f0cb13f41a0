//! The ways from a spot that need no flight: walking, climbing, sliding and riding.

use super::{
    Edge, Guide, Way,
    spots::{Hold, Prize, Spot, SpotId, ladder_column},
};

/// How much higher or lower the next spot of a slope is at the most.
const SLOPE_STEP: f64 = 1.001;

impl Guide<'_> {
    pub(super) fn add_steps(&mut self, spot: &Spot) {
        let (chart, body) = (self.chart, &self.chart.physique);
        match spot.hold {
            Hold::Floor { .. } | Hold::Ladder => {}
            Hold::Deck { mover, station } => return self.add_ride(spot, mover, station),
            Hold::Wall { .. } => {
                let is_next = |other: &Spot| other.y == spot.y + 1.0 && (other.hold == spot.hold || other.is_floor());
                if let Some(id) = self.spots.nearest(spot.keys, spot.column, spot.y, is_next) {
                    self.add_step(spot, id, 20.0, Way::Slide);
                }
                return;
            }
            Hold::Spring { .. } | Hold::Prey | Hold::Air => return,
        }
        for side in [-1, 1] {
            if let Some(id) = self.beside(spot, side) {
                let carried = f64::from(side) * chart.tile_under(spot.x, spot.y).conveyor;
                let speed = if spot.is_floor() { body.run_speed + carried } else { body.climb_speed };
                if speed > 0.0 {
                    self.add_step(spot, id, 1.0 / speed, Way::Walk);
                }
            }
        }
        let (ladder, row) = (ladder_column(chart, spot.column), spot.y as i32);
        for (down, _) in [(-1.0, row - 1), (1.0, row)].into_iter().filter(|(_, row)| chart.is_ladder(ladder, *row)) {
            let y = spot.y + down;
            if let Some(id) = self.spots.nearest(spot.keys, spot.column, y, |other| other.y == y && is_steady(other)) {
                self.add_step(spot, id, 1.0 / body.climb_speed, Way::Climb);
            }
        }
    }

    /// The spot that a step to that side comes to.
    pub(super) fn beside(&mut self, spot: &Spot, side: i32) -> Option<SpotId> {
        let is_next = |other: &Spot| {
            let rise = if spot.is_sloped() || other.is_sloped() { SLOPE_STEP } else { 0.0 };
            is_steady(other) && (other.y - spot.y).abs() <= rise
        };
        self.spots.nearest(spot.keys, spot.column + side, spot.y, is_next)
    }

    fn add_step(&mut self, from: &Spot, id: SpotId, ticks: f64, way: Way) {
        let id = if let Prize::Flipped(bits) = from.prize { self.spots.without_flipping_back(id, bits) } else { id };
        if self.spots.takes_hits || !matches!(self.spots.get(id).hold, Hold::Floor { is_spiked: true, .. }) {
            self.edges.push(Edge::new(id, self.spots.get(id), ticks, way));
        }
    }

    fn add_ride(&mut self, spot: &Spot, mover: u32, station: u32) {
        let route = &self.chart.movers[mover as usize];
        if route.drive.is_some_and(|receiver| !self.chart.wiring.works(receiver, spot.keys)) {
            return;
        }
        let next = (station as usize + 1) % route.stations.len();
        let ticks = route.ticks_since(route.stations[station as usize].tick, route.stations[next].tick);
        let to = self.spots.deck(spot.keys, mover, next as u32);
        let Spot { column, y, .. } = *self.spots.get(to);
        // Through a wall it is no ride, unless the player can jump the wall meanwhile.
        let is_clear = self.spots.well_at(spot.keys, column, y).is_some();
        self.add_step(spot, to, ticks as f64 + if is_clear { 0.0 } else { 600.0 }, Way::Ride);
    }
}

/// Whether the player can walk or climb to it.
fn is_steady(spot: &Spot) -> bool {
    matches!(spot.hold, Hold::Floor { .. } | Hold::Ladder | Hold::Spring { .. })
}
