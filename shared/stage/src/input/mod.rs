//! From keys and gamepad buttons to the buttons of each tick, whatever window they come from.

mod bindings;
mod held;

pub use bindings::{Action, Bindings, Control, Device};
pub use held::Held;
