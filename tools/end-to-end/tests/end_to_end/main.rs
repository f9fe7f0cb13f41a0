//! The three programs together, as a designer uses them.

mod dependencies;
mod one_simulation;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod soak;
#[cfg(target_os = "linux")]
mod windows;
