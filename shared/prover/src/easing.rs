//! Looks for an easier proof, so that a jump with little slack says something of the level and not of the search.

use crate::{
    Proof, Prover, Route, Stop,
    guide::Goal,
    search::{Demands, Search},
};

/// The least slack that is asked of every jump, in turn.
const WANTED_SLACK_TICKS: [u32; 3] = [1, 3, 7];
/// The ticks of play after which an easier way is given up, if they got nowhere new.
const PATIENCE_TICKS: u64 = 200_000;

impl Prover<'_> {
    /// The easiest proof that it finds with no more hits than `proof`, which may be that one, and its route.
    /// If it is stopped while it measures `proof` itself, that route is cut short.
    pub fn ease(&self, proof: &Proof, stop: Stop<'_>) -> (Proof, Route) {
        let least = |route: &Route| route.hardest().map_or(u32::MAX, |jump| jump.slack());
        let mut best = (proof.clone(), self.route(&proof.replay, stop));
        for slack_ticks in WANTED_SLACK_TICKS {
            if least(&best.1) >= slack_ticks {
                continue;
            }
            let demands = Demands { most_hits: proof.hits, slack_ticks };
            let search = Search::new(&self.chart, &self.chart.world, &Goal::Exit, demands, stop);
            let run = search.and_then(|mut search| search.finish(PATIENCE_TICKS, stop));
            let Some(easier) = run.and_then(|run| self.check(&run.replay(), stop)) else { break };
            let route = self.route(&easier.replay, stop);
            if least(&route) > least(&best.1) && !stop() {
                best = (easier, route);
            }
        }
        best
    }
}
