//! Gamepads, through gilrs, as presses and releases of named controls.

use std::collections::BTreeSet;

use gilrs::{Axis, Button, EventType, Gilrs};

use super::Control;

/// A stick must go this far to press, and come back to the second value to release, so that it does
/// not chatter at the edge. Up and down need more, or running would duck.
const ACROSS: [f32; 2] = [0.35, 0.25];
const UP_AND_DOWN: [f32; 2] = [0.65, 0.5];

/// What a gamepad did.
#[derive(Clone, Copy, Debug)]
pub enum PadEvent {
    /// A button went down or up.
    Button(Button, bool),
    /// An axis moved to this value, from -1 to 1.
    Axis(Axis, f32),
    /// It was unplugged.
    Gone,
}

/// Turns what gamepads do into controls.
#[derive(Default)]
pub struct PadControls {
    down: BTreeSet<String>,
}

impl PadControls {
    /// The controls that `event` pressed (`true`) or released.
    pub fn changes(&mut self, event: PadEvent) -> Vec<(Control, bool)> {
        let push = |name: &str, amount: f32, [press, release]: [f32; 2]| {
            (name.to_owned(), amount > if self.down.contains(name) { release } else { press })
        };
        let states = match event {
            PadEvent::Button(Button::Unknown, _) => Vec::new(),
            PadEvent::Button(button, down) => vec![(format!("{button:?}"), down)],
            PadEvent::Axis(Axis::LeftStickX, x) => vec![push("StickLeft", -x, ACROSS), push("StickRight", x, ACROSS)],
            PadEvent::Axis(Axis::LeftStickY, y) => {
                vec![push("StickDown", -y, UP_AND_DOWN), push("StickUp", y, UP_AND_DOWN)]
            }
            PadEvent::Axis(..) => Vec::new(),
            PadEvent::Gone => self.down.iter().map(|name| (name.clone(), false)).collect(),
        };
        let changed = states
            .into_iter()
            .filter(|(name, down)| if *down { self.down.insert(name.clone()) } else { self.down.remove(name) });
        changed.map(|(name, down)| (Control::Pad(name), down)).collect()
    }
}

/// Every gamepad that is plugged in, now or later.
pub struct Gamepads {
    /// `None` where the system offers no gamepads, which leaves the keyboard.
    system: Option<Gilrs>,
    controls: PadControls,
}

impl Gamepads {
    /// Starts listening to them.
    pub fn open() -> Self {
        Self { system: Gilrs::new().ok(), controls: PadControls::default() }
    }

    /// Whether there is any to listen to.
    pub fn is_any_plugged_in(&self) -> bool {
        self.system.as_ref().is_some_and(|system| system.gamepads().next().is_some())
    }

    /// The presses and releases since the last call.
    pub fn changes(&mut self) -> Vec<(Control, bool)> {
        let events = std::iter::from_fn(|| self.system.as_mut()?.next_event()).filter_map(|event| match event.event {
            EventType::ButtonPressed(button, _) => Some(PadEvent::Button(button, true)),
            EventType::ButtonReleased(button, _) => Some(PadEvent::Button(button, false)),
            EventType::AxisChanged(axis, value, _) => Some(PadEvent::Axis(axis, value)),
            EventType::Disconnected => Some(PadEvent::Gone),
            _ => None,
        });
        events.flat_map(|event| self.controls.changes(event)).collect()
    }
}
