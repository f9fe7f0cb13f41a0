//! From a level to its verdict: which search runs when, and checking what they find.

use std::cell::OnceCell;

use ledge_format::{Cell, Entity, Game, Level, Problem, Replay, Severity, schema::Value};
use ledge_sim::{DEFAULT_SEED, EventKind, Outcome, Vector, Who, World};

use crate::{
    Impossible, Proof, Reach, Stop, Unknown, Verdict,
    chart::{Chart, Role},
    guide::Goal,
    reach::{Chances, Surveyor},
    search::{Demands, Progress, Search},
};

/// The ticks of play that a search gets at a time.
const TURN_TICKS: u64 = 8_000;
/// How long the search for an unhurt run may get nowhere new before runs with hits are looked for too.
const PATIENCE_TICKS: u64 = 120_000;
/// The same once a run with hits is known: in a plain level, in an intricate one, and if unhurt runs are required.
const LAST_PATIENCE_TICKS: [u64; 3] = [400_000, 3_000_000, 30_000_000];

/// Why a level can have no verdict.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unprovable {
    /// It has no `Start`.
    #[error("the level has no Start")]
    NoStart,
    /// The game would leave out an entity, so that a verdict would be on some other level.
    #[error("{}", .0.message)]
    LeftOut(Problem),
}

/// Whether `entity` is of a type, or releases or is a monster of a kind, that `game` does not know.
pub fn is_left_out(entity: &Entity, game: &Game) -> bool {
    let Some(fields) = entity.fields() else { return true };
    matches!(&**entity.type_name(), "Monster" | "Spawner")
        && !matches!(fields.get("kind"), Some(Value::Text(kind)) if game.monsters.contains_key(kind))
}

/// Where play begins: at the `Start` or at an entrance.
pub(crate) struct Origin {
    pub world: World,
    pub cell: Cell,
}

impl Origin {
    /// Where the player is at first, and is put after a death.
    pub fn places(&self) -> Vec<Vector> {
        self.world.player().map(|player| player.body.feet).into_iter().chain([Vector::standing_in(self.cell)]).collect()
    }
}

/// Answers questions about one level under one tuning.
pub struct Prover<'a> {
    pub(crate) game: &'a Game,
    pub(crate) chart: Chart,
    pub(crate) start: Origin,
    /// It holds nothing if the estimate is too large.
    reach: OnceCell<Option<Reach>>,
}

impl<'a> Prover<'a> {
    /// Prepares for `level`.
    pub fn new(level: &Level, game: &'a Game) -> Result<Self, Unprovable> {
        let mut cell = None;
        for (id, entity) in &level.entities {
            if is_left_out(entity, game) {
                let fault = "cannot be played, as the game has no such type or kind";
                return Err(Unprovable::LeftOut(Problem::of_entity(Severity::Error, id, entity, fault)));
            }
            cell = cell.or_else(|| entity.position().filter(|_| &**entity.type_name() == "Start").map(|at| at.cell()));
        }
        let (world, cell) = World::new(level, game, DEFAULT_SEED).ok().zip(cell).ok_or(Unprovable::NoStart)?;
        Ok(Self {
            game,
            chart: Chart::new(level, game, world.clone()),
            start: Origin { world, cell },
            reach: OnceCell::new(),
        })
    }

    /// Whether the level can be finished. An `earlier` proof is tried first, and kept if it still wins unhurt.
    pub fn verdict(&self, earlier: Option<&Replay>, stop: Stop<'_>) -> Verdict {
        self.judge(&self.start, earlier.and_then(|replay| self.check(replay, stop)), u64::MAX, stop)
    }

    /// The verdict from `origin`, unless that takes more than `patience` ticks of getting nowhere new.
    pub(crate) fn judge(&self, origin: &Origin, mut best: Option<Proof>, patience: u64, stop: Stop<'_>) -> Verdict {
        if let Some(proof) = best.take_if(|proof| proof.hits == 0) {
            return Verdict::Proven(proof);
        }
        let unknown = |search: Option<&Search<'_>>| {
            let run = search.and_then(Search::furthest);
            let furthest = run.map_or_else(|| origin.cell, |run| run.motion.body().feet.cell_above());
            Verdict::Unknown(Unknown { replay: run.map(|run| run.replay()).unwrap_or_default(), furthest })
        };
        let search =
            |demands| (!stop()).then(|| Search::new(&self.chart, &origin.world, &Goal::Exit, demands, stop))?;
        let Some(mut unhurt) = search(Demands::UNHURT) else { return unknown(None) };
        let mut hurt: Option<Search<'_>> = None;
        let is_intricate = self.chart.is_intricate();
        let last_patience = LAST_PATIENCE_TICKS[if self.game.require_unhurt { 2 } else { usize::from(is_intricate) }];
        // Most levels are won with no stall, and never pay for the estimate.
        let mut has_estimated = false;
        loop {
            if (!unhurt.has_a_way() || unhurt.work - unhurt.last_gain > TURN_TICKS / 2)
                && !std::mem::replace(&mut has_estimated, true)
                && best.is_none()
                && let Some(reason) = self.impossibility(origin, stop)
            {
                return Verdict::Impossible(reason);
            }
            match unhurt.advance(TURN_TICKS, stop) {
                Progress::Found(run) => best = self.check_from(origin, &run.replay(), stop).or(best),
                Progress::Stopped => break,
                Progress::GoesOn => {}
            }
            // In a plain level where the guide sees no way that spares the player, there seldom is one.
            let stalled_ticks =
                (unhurt.work - unhurt.last_gain) * if is_intricate || unhurt.has_a_way() { 1 } else { 8 };
            match &best {
                Some(Proof { hits: 0, .. }) => break,
                Some(_) if stalled_ticks > last_patience => break,
                None if hurt
                    .as_ref()
                    .is_some_and(|hurt| (hurt.work - hurt.last_gain).min(stalled_ticks) > patience) =>
                {
                    break;
                }
                None if hurt.is_some() || stalled_ticks > PATIENCE_TICKS => {
                    hurt = hurt.or_else(|| search(Demands::NONE));
                    if let Some(Progress::Found(run)) = hurt.as_mut().map(|hurt| hurt.advance(TURN_TICKS, stop)) {
                        best = self.check_from(origin, &run.replay(), stop);
                    }
                }
                _ => {}
            }
        }
        best.map_or_else(|| unknown(hurt.as_ref().or(Some(&unhurt))), Verdict::Proven)
    }

    /// Plays `replay` from the start. It is a proof if it wins without dying.
    pub fn check(&self, replay: &Replay, stop: Stop<'_>) -> Option<Proof> {
        self.check_from(&self.start, replay, stop)
    }

    fn check_from(&self, origin: &Origin, replay: &Replay, stop: Stop<'_>) -> Option<Proof> {
        let mut world = origin.world.clone();
        let mut proof = Proof { replay: Replay { seed: Some(DEFAULT_SEED), ..Replay::default() }, hits: 0 };
        for buttons in replay.ticks() {
            let events = world.step(buttons).iter();
            proof.hits +=
                events.filter(|event| matches!(event.kind, EventKind::Hurt { who: Who::Player, .. })).count() as u32;
            proof.replay.push(buttons);
            match world.outcome() {
                Outcome::Won => return Some(proof),
                Outcome::Playing if !(self.chart.is_time_to_look(&world) && stop()) => {}
                _ => break,
            }
        }
        None
    }

    /// Where the player can get from the start at the most. There is no answer if it is stopped, if the player fits
    /// nowhere, or if the estimate would take up too much memory.
    pub fn reach(&self, stop: Stop<'_>) -> Option<&Reach> {
        if self.reach.get().is_none() {
            let reach = self.survey(&self.start.places(), Chances::at_first(&self.chart), &|_| false, stop);
            if reach.is_some() || !stop() {
                _ = self.reach.set(reach);
            }
        }
        self.reach.get()?.as_ref()
    }

    pub(crate) fn survey(
        &self,
        places: &[Vector],
        chances: Chances,
        enough: &dyn Fn(&Reach) -> bool,
        stop: Stop<'_>,
    ) -> Option<Reach> {
        (!stop()).then(|| Surveyor::new(&self.chart, self.game, stop).survey(places, chances, enough, stop))?
    }

    fn impossibility(&self, origin: &Origin, stop: Stop<'_>) -> Option<Impossible> {
        let (chart, places) = (&self.chart, origin.places());
        let reach = self.survey(&places, Chances::at_first(chart), &|reach| reach.has_exit, stop)?;
        let opens = std::cell::Cell::new(false);
        let sees_exit = |reach: &Reach| {
            opens.set(reach.has_exit);
            reach.has_exit
        };
        if chart.things.iter().any(|thing| matches!(thing.role, Role::Door(_))) {
            self.survey(&places, Chances::unlocked(chart), &sees_exit, stop);
        }
        Some(Impossible::explain(chart, &reach, origin.cell, opens.get(), stop))
    }
}
