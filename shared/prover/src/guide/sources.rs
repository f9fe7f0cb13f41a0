//! How the guide works switches, plates and triggers: by touching them, by a spell, or by waiting.

use super::{
    Edge, Guide, Way,
    spots::{Hold, Prize, Spot, SpotId, Spots},
};
use crate::chart::{Bounds, Chart, Keys, Lock, Role, Source, SourceKind};

/// What it weighs to wait for a timer to run out, or for a monster to step on or off a plate.
const WAIT_TICKS: f64 = 300.0;
/// And to stop and cast a spell, on top of its flight.
const CAST_TICKS: f64 = 50.0;

/// A spell at a switch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cast {
    pub side: i8,
    /// Where the feet must be.
    pub y: f32,
}

impl Spots<'_> {
    /// Notes at a new spot which sources change when the player comes there.
    pub(super) fn note_sources(&mut self, id: SpotId) {
        let (chart, spot) = (self.chart, self.get(id));
        if chart.wiring.sources.is_empty() || !matches!(spot.prize, Prize::Nothing | Prize::Flip(_)) {
            return;
        }
        let (mut touched, mut is_in_door) = (0, false);
        for thing in chart.things_at(chart.body_at(spot.x, spot.y).grown(0.0, 0.05)) {
            match thing.role {
                Role::Source(source) => touched |= chart.wiring.sources[source].bit,
                Role::Door(Lock::Wired(_)) => is_in_door = true,
                _ => {}
            }
        }
        let changes = |source: &&Source| {
            let (is_touched, is_at_rest) = (touched & source.bit != 0, source.is_at_rest(spot.keys));
            match source.kind {
                SourceKind::Toggle => is_touched,
                SourceKind::Plate { .. } if is_touched => {
                    is_at_rest && matches!(spot.hold, Hold::Floor { .. } | Hold::Deck { .. })
                }
                _ if is_touched => is_at_rest,
                SourceKind::Plate { holds } => !is_at_rest && !is_in_door && !holds && !can_be_weighed_down(chart),
                SourceKind::Area => !is_at_rest && !is_in_door,
                SourceKind::Once { .. } | SourceKind::Timed => false,
            }
        };
        let keys = if let Prize::Flip(keys) = spot.prize { keys } else { 0 };
        let flipped = chart.wiring.tracked().filter(changes).fold(keys, |bits, source| bits | source.bit);
        if flipped != 0 {
            self.all[id as usize].prize = Prize::Flip(flipped);
        }
    }
}

fn can_be_weighed_down(chart: &Chart) -> bool {
    chart.physique.abilities.has_decoy || chart.world.monster(0).is_some()
}

impl Guide<'_> {
    /// Adds the edges that change a source from where the player stands.
    pub(super) fn add_signals(&mut self, spot: &Spot) {
        let (chart, body) = (self.chart, &self.chart.physique);
        if chart.wiring.sources.is_empty() || !spot.is_floor() {
            return;
        }
        let range = if body.abilities.has_spell { body.spell_range as i32 } else { 0 };
        for (_, thing) in chart.things_in(spot.column - range, 2 * range + body.columns).filter(|_| range > 0) {
            let Role::Source(source) = thing.role else { continue };
            let source = &chart.wiring.sources[source];
            if source.is_switch()
                && (source.kind == SourceKind::Toggle || source.is_at_rest(spot.keys))
                && let Some((cast, ticks)) = self.cast_at(spot, thing.bounds)
            {
                self.add_flip(spot, source.bit, ticks, Way::Cast(cast));
            }
        }

        let beside = chart.body_at(spot.x, spot.y).grown(1.0, 0.5);
        let doors = chart.things_at(beside).filter_map(|thing| match thing.role {
            Role::Door(Lock::Wired(receiver)) => Some(receiver),
            _ => None,
        });
        let movers = chart.movers_between(beside.left, beside.right).filter(|(_, one)| one.swept.overlaps(beside));
        let receivers = doors.chain(movers.filter_map(|(_, mover)| mover.drive));
        for receiver in receivers.filter(|receiver| !chart.wiring.works(*receiver, spot.keys)) {
            for source in chart.wiring.receivers[receiver].sources.iter().map(|source| &chart.wiring.sources[*source]) {
                let lapses = !source.is_at_rest(spot.keys) && (source.is_plate() || source.kind == SourceKind::Timed);
                if lapses || source.is_plate() && chart.world.monster(0).is_some() {
                    self.add_flip(spot, source.bit, WAIT_TICKS, Way::Wait);
                }
            }
        }
    }

    fn add_flip(&mut self, spot: &Spot, bit: Keys, ticks: f64, way: Way) {
        if bit != 0 {
            let to = self.spots.with_keys(spot, spot.keys ^ bit);
            self.edges.push(Edge::new(to, self.spots.get(to), ticks, way));
        }
    }

    /// The spell that would hit `switch` from `spot` or from a jump above it, and what that weighs.
    fn cast_at(&mut self, spot: &Spot, switch: Bounds) -> Option<(Cast, f64)> {
        let (chart, body) = (self.chart, &self.chart.physique);
        let (way, standing) = (switch.left.midpoint(switch.right) - spot.x, spot.y - body.height / 2.0);
        let is_level = (switch.top - body.spell_radius..switch.bottom + body.spell_radius).contains(&standing);
        let ceiling = self.spots.well_at(spot.keys, spot.column, spot.y).map(|well| self.spots.wells[well].ceiling)?;
        let highest = (standing - body.jump.height).max(ceiling + body.height / 2.0);
        let in_jump = Some(switch.top.midpoint(switch.bottom).max(highest + 0.2));
        let in_jump = in_jump.filter(|centre| *centre < standing.min(switch.bottom + body.spell_radius));

        let is_clear = |centre: &f64| {
            let line = Bounds::at(spot.x, *centre).union(Bounds::at(spot.x + way, *centre));
            let is_shut = |role| matches!(role, Role::Door(lock) if !chart.is_open(lock, spot.keys));
            (line.left as i32..=line.right as i32).all(|x| chart.tile(x, centre.floor() as i32).is_hollow())
                && !chart.things_at(line).any(|thing| is_shut(thing.role))
        };
        let centre = is_level.then_some(standing).into_iter().chain(in_jump).find(is_clear)?;
        let ticks =
            CAST_TICKS + way.abs() / body.run_speed + if centre == standing { 0.0 } else { 2.0 * body.jump.ticks };
        let cast = Cast { side: way.signum() as i8, y: (centre + body.height / 2.0) as f32 };
        (way.abs() > body.width / 2.0 + 1.0).then_some((cast, ticks))
    }
}
