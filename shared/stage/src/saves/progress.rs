//! Which levels are won, and how well.

use std::collections::BTreeMap;

use ledge_format::{Name, text::Version};
use ledge_project::LevelEntry;
use serde::{Deserialize, Serialize};

use crate::journey::Journey;

/// A player's results by level id. Those of levels that the game no longer has are kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    version: Version,
    won: BTreeMap<Name, LevelRecord>,
    /// Where the last doorway led, unless a level has ended since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub journey: Option<Journey>,
}

/// The result of one win, or the best of each part over several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelRecord {
    /// The time from the start to the exit.
    pub ticks: u64,
    /// The crystals that were gathered.
    pub crystals: u32,
    /// The crystals that the level had.
    pub of_crystals: u32,
}

impl Progress {
    /// The best results in a level, if it has been won.
    pub fn best(&self, level_id: &str) -> Option<LevelRecord> {
        self.won.get(level_id).copied()
    }

    /// Notes a win.
    pub fn record(&mut self, level_id: Name, run: LevelRecord) {
        let best = self.won.entry(level_id).or_insert(run);
        best.ticks = best.ticks.min(run.ticks);
        best.crystals = best.crystals.max(run.crystals).min(run.of_crystals);
        best.of_crystals = run.of_crystals;
    }

    /// How many of `levels` are open: all up to the one after the last that is won. So a level that
    /// is added earlier in the game never locks a later one again.
    pub fn open_count(&self, levels: &[LevelEntry]) -> usize {
        let next = levels.iter().rposition(|level| self.won.contains_key(&level.id)).map_or(0, |last| last + 1);
        // A level that cannot be read cannot be won, and must not bar the way.
        let broken = levels[next..].iter().take_while(|level| level.settings.is_err()).count();
        levels.len().min(next + broken + 1)
    }

    /// The index of the first of `levels` that is still to be won.
    pub fn first_unwon(&self, levels: &[LevelEntry]) -> Option<usize> {
        levels.iter().position(|level| level.settings.is_ok() && !self.won.contains_key(&level.id))
    }
}
