//! What else a designer should know: the ground within reach, items out of it, traps, and entrances that lead nowhere.

use ledge_format::{Cell, EntityId, Level, Problem, Severity};
use ledge_sim::{ThingKind, ThingView};

use crate::{Prover, Stop, Trap, Verdict, chart::Role, prover::Origin, reach::Chances};

/// The ticks of play after which the way from an entrance is given up, if they got nowhere new.
const ENTRANCE_PATIENCE_TICKS: u64 = 1_000_000;

/// What the prover knows of a level besides its verdict. Whatever it lists is certain, but it may miss some.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// The cells whose floor the player may be able to stand on. No other floor can be reached.
    pub ground: Vec<Cell>,
    /// The crystals, keys and other things to collect that no run can take, in the order of their ids.
    pub unreachable: Vec<EntityId>,
    /// From left to right.
    pub traps: Vec<Trap>,
    /// In the order of their ids.
    pub entrances: Vec<UnprovenEntrance>,
}

/// An entrance from which no winning run was found.
#[derive(Clone, Debug, PartialEq)]
pub struct UnprovenEntrance {
    /// Its entity.
    pub id: EntityId,
    /// Its cell.
    pub at: Cell,
    /// The verdict for a player who arrives there, with the level as it is at first.
    pub verdict: Verdict,
}

impl Findings {
    /// A warning for each unproven entrance, each unreachable item and each trap.
    pub fn problems(&self, level: &Level) -> Vec<Problem> {
        let warn = |id, fault: &str| Some(Problem::of_entity(Severity::Warning, id, level.entities.get(id)?, fault));
        let entrances = self.entrances.iter().filter_map(|UnprovenEntrance { id, verdict, .. }| match verdict {
            Verdict::Impossible(reason) => warn(id, &format!("leads to no exit: {reason}")),
            Verdict::Unknown(search) => {
                warn(id, &format!("is not proven to lead to an exit: the search came as far as {}", search.furthest))
            }
            Verdict::Proven(_) => None,
        });
        let items = self.unreachable.iter().filter_map(|id| warn(id, "cannot be reached"));
        let traps = self.traps.iter().map(|Trap { at, .. }| {
            let message = format!("there is a trap at {at}: a player who gets there can neither win nor die");
            Problem { cell: Some(*at), ..Problem::of_level(Severity::Warning, message) }
        });
        entrances.chain(items).chain(traps).collect()
    }
}

impl Prover<'_> {
    /// Looks at the entrances, and for traps and unreachable items. If it is stopped, it returns what it has found.
    pub fn findings(&self, stop: Stop<'_>) -> Findings {
        let chart = &self.chart;
        let entrances: Vec<_> =
            chart.world.things().filter(|one| matches!(one.kind, ThingKind::Entrance { .. })).collect();
        let mut places = self.start.places();
        for origin in entrances.iter().take_while(|_| !stop()).filter_map(|entrance| self.origin_at(entrance)) {
            places.extend(origin.places());
        }
        // What one visit opens may be open on the next, so all the ways in are surveyed as one.
        let joint = (!entrances.is_empty()).then(|| self.survey(&places, Chances::at_first(chart), &|_| false, stop));
        let reach = joint.as_ref().map_or_else(|| self.reach(stop), Option::as_ref);

        let mut findings = Findings::default();
        if let Some(reach) = reach {
            let is_item = |index: usize| matches!(chart.things[index].role, Role::Crystal | Role::Key(_));
            let missed = chart.world.things().filter(|one| is_item(one.index) && !reach.touched.contains(&one.index));
            findings.unreachable = missed.map(|thing| thing.id.clone()).collect();
            findings.ground = reach.floors.clone();
        }
        let mut others = Vec::new();
        for entrance in entrances.iter().take_while(|_| !stop()) {
            let Some(origin) = self.origin_at(entrance) else { continue };
            let verdict = self.judge(&origin, None, ENTRANCE_PATIENCE_TICKS, stop);
            others.extend((!matches!(verdict, Verdict::Impossible(_))).then_some(entrance));
            if verdict.proof().is_none() {
                findings.entrances.push(UnprovenEntrance { id: entrance.id.clone(), at: entrance.cell, verdict });
            }
        }
        // Where the level cannot be won, all is one trap.
        let can_start = self.reach(stop).is_some_and(|reach| reach.has_exit);
        if let Some(reach) = reach.filter(|_| can_start || !others.is_empty()) {
            let ways_in: Vec<_> = can_start.then_some(None).into_iter().chain(others.into_iter().map(Some)).collect();
            findings.traps = self.traps(reach, &ways_in, stop);
        }
        findings
    }

    /// The level for a player who arrives at `entrance`.
    pub(crate) fn origin_at(&self, entrance: &ThingView<'_>) -> Option<Origin> {
        let ThingKind::Entrance { name } = entrance.kind else { return None };
        let mut world = self.chart.world.clone();
        world.enter_at(name).ok()?;
        Some(Origin { world, cell: entrance.cell })
    }
}
