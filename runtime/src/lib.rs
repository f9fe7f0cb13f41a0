//! The Ledge game runtime: a window, and the screens, recording and reloading behind it.

pub mod event_log;
mod notices;
pub mod recorder;
pub mod reload;
pub mod screens;
pub mod session;
pub mod window;
