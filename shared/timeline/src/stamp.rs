//! What a replay was recorded on, and how that differs from what there is now.

use ledge_format::{Game, Level, Replay};
use ledge_sim::RULES_REVISION;

/// A reason why a replay's inputs may not repeat its run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    /// The terrain or entities have changed since.
    Level,
    /// The game's tuning has.
    Tuning,
    /// The simulation has.
    Rules,
    /// The level or the tuning changed during the run.
    Edited,
}

impl Difference {
    /// In words that follow "recorded with".
    pub fn describe(self) -> &'static str {
        match self {
            Self::Level => "another version of the level",
            Self::Tuning => "other tuning",
            Self::Rules => "other rules of Ledge",
            Self::Edited => "edits made midway",
        }
    }
}

/// The fingerprints of a level and its game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    level_hash: String,
    tuning_hash: String,
}

impl Stamp {
    /// This costs a pass over the level.
    pub fn of(level: &Level, game: &Game) -> Self {
        Self { level_hash: level.fingerprint(game), tuning_hash: game.fingerprint() }
    }

    /// States in `replay` that it was recorded on these, under today's rules.
    pub fn mark(self, replay: &mut Replay) {
        (replay.level_hash, replay.tuning_hash) = (Some(self.level_hash), Some(self.tuning_hash));
        replay.rules = Some(RULES_REVISION);
    }

    /// How `replay` differs. What it does not state is taken to match.
    pub fn differences(&self, replay: &Replay) -> Vec<Difference> {
        let differs = |stated: &Option<String>, now: &String| stated.as_ref().is_some_and(|stated| stated != now);
        let tests = [
            (differs(&replay.level_hash, &self.level_hash), Difference::Level),
            (differs(&replay.tuning_hash, &self.tuning_hash), Difference::Tuning),
            (replay.rules.is_some_and(|rules| rules != RULES_REVISION), Difference::Rules),
            (replay.edited, Difference::Edited),
        ];
        tests.into_iter().filter_map(|(holds, difference)| holds.then_some(difference)).collect()
    }
}
