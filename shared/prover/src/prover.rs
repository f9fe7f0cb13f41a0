//! From a level to its verdict: which search runs when, and checking what they find.

use std::cell::OnceCell;

use ledge_format::{Cell, Game, Level, Replay, entity::View};
use ledge_sim::{DEFAULT_SEED, EventKind, NoStart, Outcome, Who, World};

use crate::{
    Impossible, Proof, Reach, Stop, Unknown, Verdict,
    chart::{Chart, Keys},
    guide::Goal,
    reach::Surveyor,
    search::{Progress, Search},
};

/// The ticks of play that a search gets at a time.
const TURN_TICKS: u64 = 8_000;
/// How long the search for an unhurt run may get nowhere new before runs with hits are looked for too.
const PATIENCE_TICKS: u64 = 120_000;
/// The same once a run with hits is known: by default, and in a game that requires unhurt runs.
const LAST_PATIENCE_TICKS: [u64; 2] = [400_000, 30_000_000];

/// Answers questions about one level under one tuning.
pub struct Prover<'a> {
    level: &'a Level,
    pub(crate) game: &'a Game,
    pub(crate) chart: Chart,
    reach: OnceCell<Reach>,
}

impl<'a> Prover<'a> {
    /// Prepares for `level`.
    pub fn new(level: &'a Level, game: &'a Game) -> Result<Self, NoStart> {
        let chart = Chart::new(level, game, World::new(level, game, DEFAULT_SEED)?);
        Ok(Self { level, game, chart, reach: OnceCell::new() })
    }

    /// Whether the level can be finished. An `earlier` proof is tried first, and kept if it still wins unhurt.
    pub fn verdict(&self, earlier: Option<&Replay>, stop: Stop<'_>) -> Verdict {
        let mut best = earlier.and_then(|replay| self.check(replay, stop));
        if let Some(proof) = best.take_if(|proof| proof.hits == 0) {
            return Verdict::Proven(proof);
        }
        let unknown = |search: Option<&Search<'_>>| {
            let run = search.and_then(Search::furthest);
            let furthest = run.map_or_else(|| self.start(), |run| run.motion.body().feet.cell_above());
            Verdict::Unknown(Unknown { replay: run.map(|run| run.replay()).unwrap_or_default(), furthest })
        };
        let Some(mut unhurt) = Search::new(&self.chart, &Goal::Exit, false, stop) else { return unknown(None) };
        let mut hurt: Option<Search<'_>> = None;
        // Most levels are won within the first turn, and never pay for the estimate.
        let mut turns = u32::from(!unhurt.has_a_way());
        loop {
            if turns == 1
                && best.is_none()
                && let Some(reason) = self.impossibility(stop)
            {
                return Verdict::Impossible(reason);
            }
            turns += 1;
            match unhurt.advance(TURN_TICKS, stop) {
                Progress::Found(run) => best = self.check(&run.replay(), &|| false).or(best),
                Progress::Stopped => break,
                Progress::GoesOn => {}
            }
            // Where the guide sees no way that spares the player, there seldom is one.
            let stalled_ticks = (unhurt.work - unhurt.last_gain) * if unhurt.has_a_way() { 1 } else { 8 };
            match &best {
                Some(Proof { hits: 0, .. }) => break,
                Some(_) if stalled_ticks > LAST_PATIENCE_TICKS[usize::from(self.game.require_unhurt)] => break,
                None if hurt.is_some() || stalled_ticks > PATIENCE_TICKS => {
                    hurt = hurt.or_else(|| Search::new(&self.chart, &Goal::Exit, true, stop));
                    if let Some(Progress::Found(run)) = hurt.as_mut().map(|hurt| hurt.advance(TURN_TICKS, stop)) {
                        best = self.check(&run.replay(), &|| false);
                    }
                }
                _ => {}
            }
        }
        best.map_or_else(|| unknown(hurt.as_ref().or(Some(&unhurt))), Verdict::Proven)
    }

    /// Plays `replay` from the start. It is a proof if it wins without dying.
    pub fn check(&self, replay: &Replay, stop: Stop<'_>) -> Option<Proof> {
        let mut world = self.chart.world.clone();
        let mut proof = Proof { replay: Replay { seed: Some(DEFAULT_SEED), ..Replay::default() }, hits: 0 };
        for buttons in replay.ticks() {
            let events = world.step(buttons).iter();
            proof.hits +=
                events.filter(|event| matches!(event.kind, EventKind::Hurt { who: Who::Player, .. })).count() as u32;
            proof.replay.push(buttons);
            match world.outcome() {
                Outcome::Won => return Some(proof),
                Outcome::Playing if !(world.tick().is_multiple_of(64) && stop()) => {}
                _ => break,
            }
        }
        None
    }

    /// Where the player can get at the most. There is no answer if it is stopped, or if the player fits nowhere.
    pub fn reach(&self, stop: Stop<'_>) -> Option<&Reach> {
        if self.reach.get().is_none() {
            let reach = Surveyor::new(&self.chart, self.game).survey_from(self.start(), 0, stop)?;
            return Some(self.reach.get_or_init(|| reach));
        }
        self.reach.get()
    }

    fn impossibility(&self, stop: Stop<'_>) -> Option<Impossible> {
        let reach = self.reach(stop).filter(|reach| !reach.has_exit)?;
        let unlocked = Surveyor::new(&self.chart, self.game).survey_from(self.start(), Keys::MAX, stop);
        Some(Impossible::explain(&self.chart, reach, self.start(), unlocked.is_some_and(|reach| reach.has_exit)))
    }

    fn start(&self) -> Cell {
        let starts = self.level.entities.values().filter(|entity| &**entity.type_name() == "Start");
        let mut cells =
            starts.filter_map(|entity| if let View::Start(start) = entity.view() { Some(start.at) } else { None });
        cells.next().unwrap_or_default()
    }
}
