//! When the run being played goes to the recorder.

use ledge_format::Point;

use super::Session;
use crate::recorder::Recorder;

/// A recorder, and how far it has been told of the run under way.
pub(super) struct Taping {
    pub recorder: Recorder,
    run: u64,
    seconds_since_told: f64,
    /// Where the player last was, and whether that is news to the recorder.
    feet: Option<Point>,
    has_news: bool,
}

impl Session {
    /// Gives `recorder` every run from the one under way on.
    pub fn record_to(&mut self, recorder: Recorder) {
        self.taping = Some(Taping { recorder, run: 1, seconds_since_told: 0.0, feet: None, has_news: false });
    }

    /// A player who stands still, while the designer edits, is no news.
    pub(super) fn keep_recording(&mut self, seconds: f64) {
        let feet = self.player_feet();
        let Some(taping) = &mut self.taping else { return };
        taping.has_news |= std::mem::replace(&mut taping.feet, feet) != feet;
        taping.seconds_since_told += seconds;
        if let Some(fault) = taping.recorder.fault() {
            self.notices.warn(format!("This run is not being recorded. {fault}"));
        }
        if taping.has_news && taping.seconds_since_told >= taping.recorder.interval_seconds {
            self.pass_run_on();
        }
    }

    pub(super) fn pass_run_on(&mut self) {
        let Some(taping) = &mut self.taping else { return };
        (taping.seconds_since_told, taping.has_news) = (0.0, false);
        if let Some(recording) = self.play.recording() {
            taping.recorder.pass_on(taping.run, recording);
        }
    }

    /// Call before the play is replaced.
    pub(super) fn end_run(&mut self) {
        self.pass_run_on();
        self.taping.iter_mut().for_each(|taping| taping.run += 1);
    }

    /// Delivers the run under way, and records no more. Call it before the program ends.
    pub fn stop_recording(&mut self) {
        self.end_run();
        if let Some(fault) = self.taping.take().and_then(|taping| taping.recorder.finish()) {
            self.notices.warn(format!("The last run was not recorded. {fault}"));
        }
    }
}
