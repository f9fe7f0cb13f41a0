//! The ways to leave the ground from each kind of spot, with and without the moves of the air.

use super::{
    Guide,
    leaps::{Gate, Launch, Takeoff},
    spots::{Hold, Spot, column_at},
};
use crate::chart::Rise;

/// What each move in the air weighs.
const AIR_MOVE_TICKS: f64 = 16.0;

impl Guide<'_> {
    /// Adds the edges of all leaps from `spot`.
    pub(super) fn add_leaps(&mut self, spot: &Spot) {
        let (launches, body) = (self.launches(spot), &self.chart.physique);
        self.easy_landings.clear();
        launches.iter().for_each(|launch| self.spread(spot, launch));

        if !body.has_air_moves() {
            return;
        }
        // Moves in the air are planned only to where the plain ways do not lead with ease.
        let (jumps, dashes) = (body.air_jumps as u8, body.dash.in_air as u8);
        let mut mixes = vec![(jumps.min(1), 0), (0, dashes.min(1)), (jumps, 0), (0, dashes), (jumps, dashes)];
        mixes.sort_by_key(|(jumps, dashes)| (jumps + dashes, *dashes));
        mixes.dedup();
        for (air_jumps, dashes) in mixes {
            for launch in launches.iter().filter(|launch| launch.takeoff != Takeoff::Through) {
                // One that starts on the ground is free.
                let dashes = dashes + u8::from(launch.takeoff == Takeoff::Step && body.dash.distance > 0.0);
                // A wall gives none back, so they may be spent.
                let doubt = if matches!(spot.hold, Hold::Wall { .. }) { 40.0 } else { 0.0 };
                let penalty = launch.penalty + doubt + AIR_MOVE_TICKS * f64::from(air_jumps + dashes);
                if air_jumps + dashes > 0 {
                    self.spread(spot, &Launch { air_jumps, dashes, penalty, ..*launch });
                }
            }
        }
    }

    fn launches(&self, spot: &Spot) -> Vec<Launch> {
        let (chart, body, flat) = (self.chart, &self.chart.physique, Rise::default());
        // Only a floor lets the body start from beyond its column.
        let no_overhang = -body.overhang() / 2.0 / body.run_speed;
        let launch = |takeoff, rise, late_ticks, penalty| Launch {
            takeoff,
            column: spot.column,
            y: spot.y,
            rise,
            late_ticks,
            penalty,
            carried: if spot.is_floor() { chart.tile_under(spot.x, spot.y).conveyor } else { 0.0 },
            gate: None,
            air_jumps: 0,
            dashes: 0,
        };
        let throw = |height| Rise { height, ticks: body.ticks_to_rise(height) };
        let (jump, step) =
            (launch(Takeoff::Jump, body.jump, body.coyote_ticks, 4.0), launch(Takeoff::Step, flat, 0.0, 0.0));
        match spot.hold {
            Hold::Floor { is_cramped: true, .. } => vec![step],
            Hold::Floor { is_thin, .. } => {
                let through = is_thin.then(|| launch(Takeoff::Through, flat, no_overhang - 3.0, 4.0));
                let sink = self.under_crumbling(spot).map(|y| {
                    let gate = Some(Gate { x: spot.x as f32, y: y as f32, is_above: false });
                    Launch { y, gate, ..launch(Takeoff::Sink, flat, no_overhang - 3.0, 60.0) }
                });
                [jump, step].into_iter().chain(through).chain(sink).collect()
            }
            Hold::Ladder => vec![
                launch(Takeoff::Jump, body.jump, no_overhang - 3.0, 14.0),
                launch(Takeoff::Through, flat, no_overhang - 3.0, 10.0),
            ],
            Hold::Spring { height } => vec![launch(Takeoff::Adrift, throw(height.into()), -3.0, 0.0)],
            Hold::Prey => vec![launch(Takeoff::Adrift, throw(body.stomp_height), no_overhang, 0.0)],
            Hold::Wall { side } => {
                let kick =
                    body.wall_jump.map(|jump| launch(Takeoff::Wall { side }, jump.rise, 2.0 * no_overhang, 14.0));
                kick.into_iter().chain([launch(Takeoff::Adrift, flat, 2.0 * no_overhang - 3.0, 10.0)]).collect()
            }
            Hold::Air => {
                // It may still be rising as it passes.
                let rise = Rise { height: body.jump.height * 0.7, ..body.jump };
                vec![launch(Takeoff::Adrift, flat, no_overhang, 0.0), launch(Takeoff::Adrift, rise, 0.0, 120.0)]
            }
            Hold::Deck { mover, station } => {
                let route = &chart.movers[mover as usize];
                let place = route.stations[station as usize];
                let travels = route.drive.is_none_or(|receiver| chart.wiring.works(receiver, spot.keys));
                let [carried, down] = if travels { place.velocity } else { [0.0; 2] };
                let ends = [place.left + 0.5, place.left + route.width - 0.5].map(|x| column_at(chart, x));
                let both = |column| {
                    [Launch { rise: body.jump_from(-down), ..jump }, step].map(|way| Launch {
                        column,
                        carried,
                        penalty: 10.0,
                        ..way
                    })
                };
                ends.into_iter().take(if ends[0] == ends[1] { 1 } else { 2 }).flat_map(both).collect()
            }
        }
    }

    /// Where the feet are once the body has sunk through the cells that crumble under `spot`, if there are any.
    fn under_crumbling(&self, spot: &Spot) -> Option<f64> {
        let (chart, top) = (self.chart, spot.y as i32);
        let crumbles = |row: &i32| (0..chart.physique.columns).all(|x| chart.tile(spot.column + x, *row).crumbles);
        (top..).take_while(crumbles).last().map(|row| f64::from(row + 1) + chart.physique.height)
    }
}
