//! Hands presses and releases to the simulation one tick at a time, so that none is lost between ticks.

use std::collections::BTreeMap;

use ledge_format::Buttons;

use super::Control;

/// More changes than a double tap would only pile up as lag.
const MOST_WAITING: u8 = 4;

/// The controls that are down, and what the simulation has yet to hear of them.
#[derive(Clone, Debug, Default)]
pub struct Held {
    down: BTreeMap<Control, Buttons>,
    /// What the last tick was told.
    told: Buttons,
    /// For each button, how often it has changed since then.
    waiting: [u8; 8],
}

impl Held {
    /// Notes that `control`, which stands for `button`, went down. Returns false for a key's auto-repeat.
    pub fn press(&mut self, control: &Control, button: Buttons) -> bool {
        if self.down.contains_key(control) {
            return false;
        }
        self.change(|down| down.insert(control.clone(), button));
        true
    }

    /// Notes that `control` came up.
    pub fn release(&mut self, control: &Control) {
        self.change(|down| down.remove(control));
    }

    /// Whether `control` is down.
    pub fn is_down(&self, control: &Control) -> bool {
        self.down.contains_key(control)
    }

    /// Whether the next tick would be told of no button.
    pub fn is_idle(&self) -> bool {
        self.told == Buttons::NONE && self.waiting == [0; 8]
    }

    fn now(&self) -> Buttons {
        self.down.values().fold(Buttons::NONE, |all, button| all | *button)
    }

    fn change<R>(&mut self, change: impl FnOnce(&mut BTreeMap<Control, Buttons>) -> R) {
        let before = self.now();
        change(&mut self.down);
        let changed = before.bits() ^ self.now().bits();
        for (_, waiting) in self.waiting.iter_mut().enumerate().filter(|(bit, _)| changed >> bit & 1 == 1) {
            *waiting = if *waiting == MOST_WAITING { *waiting - 1 } else { *waiting + 1 };
        }
    }

    /// The buttons for the next tick. Each changes at most once a tick, so a tap lasts at least one.
    pub fn next_tick(&mut self) -> Buttons {
        for (bit, waiting) in self.waiting.iter_mut().enumerate().filter(|(_, waiting)| **waiting > 0) {
            *waiting -= 1;
            self.told = Buttons::from_bits(self.told.bits() ^ 1 << bit);
        }
        self.told
    }

    /// Starts play afresh after a menu. Directions that are held count at once, but the press that
    /// closed the menu must not also jump.
    pub fn resume(&mut self) {
        let directions = Buttons::LEFT | Buttons::RIGHT | Buttons::UP | Buttons::DOWN;
        self.down
            .values_mut()
            .filter(|button| !directions.contains(**button))
            .for_each(|button| *button = Buttons::NONE);
        (self.told, self.waiting) = (self.now(), [0; 8]);
    }
}
