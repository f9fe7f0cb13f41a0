//! The three programs together, as a designer uses them.

mod dependencies;
mod one_simulation;
#[cfg(target_os = "linux")]
mod windows;
