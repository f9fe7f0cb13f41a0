//! The Ledge game runtime: a window, and the screens, saves and reloading behind it.

pub mod event_log;
pub mod gamepads;
mod notices;
pub mod recorder;
pub mod reload;
pub mod saves;
pub mod screens;
pub mod session;
pub mod window;
