//! Drives the real programs in their windows, on a virtual X display, for tests and benchmarks.
//! The programs must have been built: `./dev test` and `./dev bench` see to that.

mod desktop;
mod program;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub mod rig;

use std::{
    thread,
    time::{Duration, Instant},
};

pub use desktop::{Desktop, Window};
pub use program::{Program, command};

/// Long enough for a software rasteriser on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// Asks until `probe` gives something, and panics with `what` if it never does.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(50));
    }
}
