//! The Ledge game runtime: a window, and the screens, recording and reloading behind it.

pub mod event_log;
pub mod icon;
mod notices;
pub mod recorder;
pub mod reload;
pub mod screens;
pub mod session;
pub mod window;

/// Prints a message. `eprintln!` would panic once the editor that reads them is gone.
pub fn say(severity: &str, text: &str) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "{severity}: {}", ledge_format::text::printable(text));
}
