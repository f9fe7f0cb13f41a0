//! The link between the editor and the runtime that it started, over the child's standard pipes.
//!
//! Each side talks on threads of its own, so either can stall or die without holding up the other.

mod editor_side;
mod messages;
mod runtime_side;

pub use editor_side::{Playtest, PlaytestError, Report};
pub use messages::{Draft, Launch};
pub use runtime_side::{FromEditor, Link, listen, report_run};

/// The flag that starts the runtime as the editor's playtest.
pub const FLAG: &str = "--linked";
