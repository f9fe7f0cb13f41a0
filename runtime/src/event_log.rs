//! `--log-events`: one JSON object per line, for scripts and tests.

use ledge_project::WorldReport;
use ledge_sim::World;
use serde::Serialize;

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    /// A level is on screen, at its start.
    Ready,
    /// A changed level or game is on screen.
    Reloaded,
    /// A changed file is broken.
    ReloadFailed,
    /// The player died.
    Died,
    /// The player won.
    Won,
}

/// One line of the log, with the world as it was at that moment.
#[derive(Clone, Debug, Serialize)]
pub struct LoggedEvent {
    /// What happened.
    pub event: Happening,
    /// The frame that showed it, counted from 1.
    pub frame: u64,
    /// The tick, the hash and the player.
    #[serde(flatten)]
    pub world: WorldReport,
    /// Why a reload failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

/// The events of the frame under way.
#[derive(Default)]
pub(crate) struct EventLog {
    pub frame: u64,
    pub waiting: Vec<LoggedEvent>,
}

impl EventLog {
    pub fn note(&mut self, event: Happening, world: &World, message: Option<String>) {
        self.waiting.push(LoggedEvent { event, frame: self.frame, world: WorldReport::of(world), message });
    }
}
