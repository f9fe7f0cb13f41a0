//! From keys and gamepad buttons to the buttons of each tick, whatever window they come from.

mod bindings;
mod gamepads;
mod held;

pub use bindings::{Action, Bindings, Control, Device};
pub use gamepads::{Gamepads, PadControls, PadEvent};
pub use held::Held;
