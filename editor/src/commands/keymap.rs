//! Which keys run which commands.

use std::collections::BTreeMap;

use egui::{Key, KeyboardShortcut, ModifierNames, Modifiers};
use serde::{Deserialize, Serialize};

use super::Command;

/// Reads a shortcut such as `Ctrl+Shift+Z`. `Ctrl` stands for Command on a Mac.
pub fn parse_shortcut(text: &str) -> Option<KeyboardShortcut> {
    let mut parts = text.rsplit('+');
    let key = Key::from_name(parts.next()?)?;
    let modifiers = parts.try_fold(Modifiers::NONE, |held, name| match name {
        "Ctrl" => Some(held | Modifiers::COMMAND),
        "Shift" => Some(held | Modifiers::SHIFT),
        "Alt" => Some(held | Modifiers::ALT),
        _ => None,
    })?;
    Some(KeyboardShortcut::new(modifiers, key))
}

/// The table's shortcuts, with those that the designer has changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keymap {
    /// By the command's name, as text, so that a command which is gone spoils no other.
    rebound: BTreeMap<String, Vec<String>>,
}

impl Keymap {
    /// The shortcuts of a command, the chief one first.
    pub fn shortcuts(&self, command: Command) -> Vec<KeyboardShortcut> {
        match self.rebound.get(&format!("{command:?}")) {
            Some(keys) => keys.iter().filter_map(|text| parse_shortcut(text)).collect(),
            None => command.about().default_keys.iter().filter_map(|text| parse_shortcut(text)).collect(),
        }
    }

    /// The command that a key runs.
    pub fn command_for(&self, key: Key, held: Modifiers) -> Option<Command> {
        let find = |held| Command::all().find(|command| self.shortcuts(*command).contains(&pressed(key, held)));
        // Some layouts need Shift to reach a digit or a sign.
        let is_sign = matches!(key.symbol_or_name().as_bytes(), [byte] if !byte.is_ascii_alphabetic());
        find(held).or_else(|| find(Modifiers { shift: false, ..held }).filter(|_| is_sign))
    }

    /// Makes a key the only shortcut of `command`. Returns the command that it was taken from.
    pub fn bind(&mut self, command: Command, key: Key, held: Modifiers) -> Option<Command> {
        self.set(command, vec![pressed(key, held)])
    }

    /// Leaves a command with no shortcut.
    pub fn unbind(&mut self, command: Command) {
        self.set(command, Vec::new());
    }

    /// Gives a command the table's shortcuts again.
    pub fn reset(&mut self, command: Command) {
        self.set(command, Self::default().shortcuts(command));
    }

    /// Whether a command's shortcuts differ from the table's.
    pub fn is_rebound(&self, command: Command) -> bool {
        self.rebound.contains_key(&format!("{command:?}"))
    }

    fn set(&mut self, command: Command, shortcuts: Vec<KeyboardShortcut>) -> Option<Command> {
        let mut robbed = None;
        for other in Command::all().filter(|other| *other != command) {
            let (taken, kept): (Vec<_>, _) = self.shortcuts(other).into_iter().partition(|key| shortcuts.contains(key));
            if !taken.is_empty() {
                self.store(other, &kept);
                robbed = Some(other);
            }
        }
        self.store(command, &shortcuts);
        robbed
    }

    fn store(&mut self, command: Command, shortcuts: &[KeyboardShortcut]) {
        let name = format!("{command:?}");
        self.rebound.remove(&name);
        if self.shortcuts(command) != shortcuts {
            self.rebound.insert(name, shortcuts.iter().map(|key| key.format(&ModifierNames::NAMES, false)).collect());
        }
    }
}

fn pressed(key: Key, held: Modifiers) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers { command: held.command || held.ctrl, ctrl: false, mac_cmd: false, ..held }, key)
}
