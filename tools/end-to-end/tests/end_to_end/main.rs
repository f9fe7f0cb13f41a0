//! The three programs together, as a designer uses them.

mod dependencies;
#[cfg(target_os = "linux")]
mod windows;
