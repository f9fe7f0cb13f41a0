//! Which move a search makes from a spot: the plain one, or some other.

use ledge_sim::{MonsterState, Rect, Vector};

use super::{End, Run, Search, pilot::Pilot, style::Style};
use crate::guide::{Hold, Spot, SpotId, Way};

/// What a leap weighs that would miss its mover, from where the player cannot wait.
const MISTIMED_COST: f32 = 50_000.0;

impl Search<'_> {
    /// The edge from `at` that leads to the goal soonest now, when each looks up to `noise` ticks worse than it is.
    pub(super) fn best_edge(&mut self, at: SpotId, pilot: &Pilot<'_>, noise: f32) -> Option<usize> {
        let (from, mut best) = (self.guide.spots.get(at), None);
        for index in self.guide.edges_of(at) {
            let edge = &self.guide.edges[index];
            let mut cost = edge.cost() + self.guide.cost_from(edge.to);
            if noise > 0.0 {
                cost = cost.min(1e6) + noise * self.random.f32();
            }
            let least = best.map_or(f32::INFINITY, |(least, _)| least);
            if cost < least
                && let Way::Leap(leap) = &edge.way
            {
                cost += match (pilot.wait_for(from, leap, self.guide.spots.get(edge.to)), from.hold) {
                    // The guide takes two movers to meet on every round trip, so riding on always looks as good.
                    (Some(wait @ 1..), Hold::Deck { mover, .. }) => {
                        self.chart.movers[mover as usize].period as f32 / 2.0 + wait as f32 / 256.0
                    }
                    (Some(wait), _) => wait as f32,
                    (None, _) => MISTIMED_COST,
                };
            }
            if cost < least {
                best = Some((cost, index));
            }
        }
        best.map(|(_, index)| index)
    }

    /// Plays `edge` in the plain way, unless a monster or a shot is in the way of a walk.
    pub(super) fn follow(
        &mut self,
        pilot: &mut Pilot<'_>,
        at: SpotId,
        edge: usize,
    ) -> (Option<usize>, Result<(), End>) {
        let (from, to) = (self.guide.spots.get(at), self.guide.spots.get(self.guide.edges[edge].to));
        let side = (to.x - from.x).signum();
        if matches!(self.guide.edges[edge].way, Way::Walk)
            && to.x != from.x
            && pilot.run.is_grounded()
            && self.has_monster_ahead(&pilot.run, side)
        {
            let aim = self.end_of_walk(at, side);
            return (None, pilot.hop(side, aim, u32::MAX));
        }
        (Some(edge), self.play(pilot, at, edge, Style::default()))
    }

    fn has_monster_ahead(&self, run: &Run, side: f64) -> bool {
        let body = &self.chart.physique;
        let far = run.x + side * (1.0 + body.run_speed * body.jump.ticks * 0.6);
        let ahead =
            Rect::at(Vector::from_f64(run.x, run.y - body.height)).union(Rect::at(Vector::from_f64(far, run.y)));
        let mut monsters = run.world.monsters_in(ahead);
        monsters.any(|monster| !matches!(monster.state, MonsterState::Hurt | MonsterState::Flee))
            || run.world.projectiles().any(|shot| {
                let ticks = (body.jump.ticks * 0.6) as i64;
                shot.bounds.swept(Vector::new(shot.velocity.x * ticks, shot.velocity.y * ticks)).overlaps(ahead)
            })
    }

    /// How far the floor goes on from `at` to that side, within the length of a jump.
    fn end_of_walk(&self, mut at: SpotId, side: f64) -> f64 {
        let body = &self.chart.physique;
        for _ in 0..(body.run_speed * body.jump.ticks * 2.0) as u32 + 2 {
            let (x, edges) = (self.guide.spots.get(at).x, &self.guide.edges[self.guide.edges_of(at)]);
            let goes_on = |spot: &Spot| spot.is_floor() && (spot.x - x) * side > 0.0;
            let mut walks = edges.iter().take_while(|edge| matches!(edge.way, Way::Walk));
            let Some(next) = walks.find(|edge| goes_on(self.guide.spots.get(edge.to))) else { break };
            at = next.to;
        }
        self.guide.spots.get(at).x
    }

    /// Plays one move from `at` in some other way than the plain one.
    pub(super) fn vary(&mut self, pilot: &mut Pilot<'_>, at: SpotId, tries: u32) -> (Option<usize>, Result<(), End>) {
        // A pause is what a player would try first, and leaves no mark on the route.
        if self.random.u32(..4) == 0
            && let Some(edge) = self.best_edge(at, pilot, 0.0)
        {
            let ticks = 2 + self.random.u64(..20 + 10 * u64::from(tries.min(20)));
            let waited = pilot.wait(self.guide.spots.get(at), ticks, false);
            return if waited.is_ok() { self.follow(pilot, at, edge) } else { (None, waited) };
        }
        let choice = self.random.u32(..100);
        let noise = if choice < 45 { 0.0 } else { 20.0 + 6.0 * tries.min(200) as f32 };
        let style = Style::random(&mut self.random, &self.chart.physique);
        let edge = self.best_edge(at, pilot, noise).or_else(|| self.best_edge(at, pilot, 20.0));
        let Some(edge) = edge.filter(|_| choice < if tries > 4 { 88 } else { 100 }) else {
            return (None, pilot.flail(&mut self.random));
        };
        let (from, to) = (self.guide.spots.get(at), self.guide.spots.get(self.guide.edges[edge].to));
        if let Err(end) = pilot.wait(from, style.wait_ticks.into(), style.ducks) {
            return (None, Err(end));
        }
        if matches!(self.guide.edges[edge].way, Way::Walk | Way::Ride) && choice < 30 {
            let side = (to.x - from.x).signum();
            let most = if from.is_floor() { self.end_of_walk(at, side) - from.x } else { side * 4.0 };
            let aim = pilot.run.x + most * if self.random.bool() { 1.0 } else { self.random.f64() };
            return (None, pilot.hop(side, aim, style.hold_ticks.unwrap_or(u32::MAX)));
        }
        (Some(edge), self.play(pilot, at, edge, style))
    }

    fn play(&self, pilot: &mut Pilot<'_>, at: SpotId, edge: usize, style: Style) -> Result<(), End> {
        let edge = &self.guide.edges[edge];
        let (from, to) = (self.guide.spots.get(at), self.guide.spots.get(edge.to));
        match &edge.way {
            Way::Walk => pilot.walk(from, to, style),
            Way::Climb => pilot.climb(from, to),
            Way::Ride => pilot.ride(to, self.guide.place_on_deck(edge.to), style),
            Way::Slide => pilot.slide(if from.hold == (Hold::Wall { side: -1 }) { -1 } else { 1 }, to),
            Way::Leap(leap) => pilot.leap(from, leap, to, style),
            Way::Cast(cast) => pilot.cast(from, *cast),
            Way::Wait => pilot.await_change(from, to),
        }
    }
}
