//! A limit on the time that one frame spends filling caches, for a window that must not stall.

use std::time::{Duration, Instant};

/// How long one frame may spend on painting pages for far zoom. Without a limit it paints them all.
#[derive(Default)]
pub struct Allowance {
    left: Option<Duration>,
    has_put_off: bool,
}

impl Allowance {
    pub fn of(time: Duration) -> Self {
        Self { left: Some(time), has_put_off: false }
    }

    /// Does `work` unless the time is used up.
    pub fn spend(&mut self, work: impl FnOnce()) {
        if self.left == Some(Duration::ZERO) {
            return self.has_put_off = true;
        }
        let start = Instant::now();
        work();
        self.left = self.left.map(|left| left.saturating_sub(start.elapsed()));
    }

    /// Whether any work was left for a later frame.
    pub fn has_put_off(&self) -> bool {
        self.has_put_off
    }
}
