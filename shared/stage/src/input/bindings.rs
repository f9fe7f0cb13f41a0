//! Which key or gamepad button does what.

use std::collections::BTreeMap;

use ledge_format::{Buttons, rules::PlayerRules};
use serde::{Deserialize, Serialize};

use super::Held;

/// The keys and the gamepad button that rewind a playtest, unless the player has bound them to something.
const REWIND_KEYS: [&str; 2] = ["KeyQ", "Backspace"];
const REWIND_BUTTON: &str = "LeftTrigger";

/// Something that a player can bind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Action {
    /// Run left.
    Left,
    /// Run right.
    Right,
    /// Climb up.
    Up,
    /// Duck, or climb down.
    Down,
    /// Jump.
    Jump,
    /// Cast the spell.
    Fire,
    /// Drop the decoy.
    Decoy,
    /// Dash.
    Dash,
    /// Open the pause menu.
    Pause,
}

/// What is known of an action.
struct Row {
    action: Action,
    /// What a sign writes in braces for it.
    word: &'static str,
    label: &'static str,
    button: Buttons,
    keys: &'static [&'static str],
    pad: &'static [&'static str],
}

#[rustfmt::skip]
const ROWS: [Row; 9] = [
    Row { action: Action::Left,  word: "left",  label: "Left",        button: Buttons::LEFT,  keys: &["ArrowLeft", "KeyA"],  pad: &["DPadLeft", "StickLeft"] },
    Row { action: Action::Right, word: "right", label: "Right",       button: Buttons::RIGHT, keys: &["ArrowRight", "KeyD"], pad: &["DPadRight", "StickRight"] },
    Row { action: Action::Up,    word: "up",    label: "Climb",       button: Buttons::UP,    keys: &["ArrowUp", "KeyW"],    pad: &["DPadUp", "StickUp"] },
    Row { action: Action::Down,  word: "down",  label: "Duck",        button: Buttons::DOWN,  keys: &["ArrowDown", "KeyS"],  pad: &["DPadDown", "StickDown"] },
    Row { action: Action::Jump,  word: "jump",  label: "Jump",        button: Buttons::JUMP,  keys: &["Space", "KeyZ"],      pad: &["South"] },
    Row { action: Action::Fire,  word: "fire",  label: "Cast spell",  button: Buttons::FIRE,  keys: &["KeyX", "KeyJ"],       pad: &["West"] },
    Row { action: Action::Decoy, word: "decoy", label: "Drop decoy",  button: Buttons::DECOY, keys: &["KeyC", "KeyK"],       pad: &["North"] },
    Row { action: Action::Dash,  word: "dash",  label: "Dash",        button: Buttons::DASH,  keys: &["ShiftLeft", "KeyL"],  pad: &["RightTrigger", "East"] },
    Row { action: Action::Pause, word: "pause", label: "Pause",       button: Buttons::NONE,  keys: &["KeyP"],               pad: &["Start"] },
];

impl Action {
    /// Every action, in the order of the options screen.
    pub fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(|row| row.action)
    }

    /// Whether it does anything in a game with these rules.
    pub fn is_enabled(self, rules: &PlayerRules) -> bool {
        match self {
            Self::Fire => rules.spell.enabled,
            Self::Decoy => rules.decoy.enabled,
            Self::Dash => rules.dash.enabled,
            _ => true,
        }
    }

    /// What players see it called.
    pub fn label(self) -> &'static str {
        ROWS[self as usize].label
    }

    /// The simulation's button for it, if it has one.
    pub fn button(self) -> Buttons {
        ROWS[self as usize].button
    }
}

/// What a control belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// The keyboard.
    #[default]
    Keyboard,
    /// Any gamepad.
    Gamepad,
}

/// A key or a gamepad button.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Control {
    /// A key by its position, named as on a US keyboard: `KeyW`, `ArrowLeft`, `Space`.
    Key(String),
    /// A button by its position, such as `South` or `DPadUp`, or a push of the left stick, such as `StickLeft`.
    Pad(String),
}

impl Control {
    /// What it belongs to.
    pub fn device(&self) -> Device {
        match self {
            Self::Key(_) => Device::Keyboard,
            Self::Pad(_) => Device::Gamepad,
        }
    }

    /// The name of its position.
    pub fn name(&self) -> &str {
        let (Self::Key(name) | Self::Pad(name)) = self;
        name
    }
}

/// The controls of each action. The first of a device is the one that signs name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bindings {
    /// Only the actions that the player changed, so that new actions get their defaults.
    changed: BTreeMap<Action, Vec<Control>>,
    /// What is printed on keys, where the player's layout differs from the US one.
    key_caps: BTreeMap<String, char>,
}

impl Bindings {
    /// The controls that do `action`. A default gives way where the player has bound it to something else.
    pub fn controls(&self, action: Action) -> Vec<Control> {
        self.changed.get(&action).cloned().unwrap_or_else(|| {
            let row = &ROWS[action as usize];
            let keys = row.keys.iter().map(|&key| Control::Key(key.into()));
            let defaults = keys.chain(row.pad.iter().map(|&button| Control::Pad(button.into())));
            defaults.filter(|control| !self.changed.values().flatten().any(|taken| taken == control)).collect()
        })
    }

    /// What `control` does.
    pub fn action(&self, control: &Control) -> Option<Action> {
        Action::all().find(|&action| self.controls(action).contains(control))
    }

    /// The controls that rewind a playtest.
    pub fn rewind_controls(&self) -> impl Iterator<Item = Control> {
        let controls =
            REWIND_KEYS.map(|key| Control::Key(key.into())).into_iter().chain([Control::Pad(REWIND_BUTTON.into())]);
        controls.filter(|control| self.action(control).is_none())
    }

    /// Whether one of those is down.
    pub fn holds_rewind(&self, held: &Held) -> bool {
        self.rewind_controls().any(|control| held.is_down(&control))
    }

    /// Makes `control` the first of its device for `action`. An action that had it gets the control
    /// that it replaces, so none is left without one.
    pub fn bind(&mut self, action: Action, control: Control) {
        let replaced = self.controls(action).into_iter().find(|old| old.device() == control.device());
        let swap = |old: Control| match &replaced {
            Some(replaced) if old == *replaced => Some(control.clone()),
            _ if old == control => replaced.clone(),
            _ => Some(old),
        };
        let affected = Action::all().filter(|&other| other == action || self.action(&control) == Some(other));
        for (affected, controls) in affected.map(|other| (other, self.controls(other))).collect::<Vec<_>>() {
            let mut controls: Vec<_> = controls.into_iter().filter_map(swap).collect();
            if affected == action && replaced.is_none() {
                controls.push(control.clone());
            }
            self.changed.insert(affected, controls);
        }
    }

    /// Gives every action its default controls.
    pub fn reset(&mut self) {
        self.changed.clear();
    }

    /// Notes that `key` typed `character`. That is the only way to learn the player's layout.
    pub fn learn_key_cap(&mut self, key: &Control, character: char) {
        let cap = character.to_uppercase().next().filter(|cap| cap.is_alphabetic());
        if let (Control::Key(name), Some(cap)) = (key, cap) {
            self.key_caps.remove(name);
            if self.label(key) != cap.to_string() {
                self.key_caps.insert(name.clone(), cap);
            }
        }
    }

    /// What to call a control on screen.
    pub fn label(&self, control: &Control) -> String {
        let name = match (control, control.name()) {
            (Control::Key(_), name) if self.key_caps.contains_key(name) => return self.key_caps[name].into(),
            (Control::Key(_), "ShiftLeft") => "Shift",
            (Control::Key(_), name) => {
                ["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name)
            }
            (_, "South") => "A",
            (_, "East") => "B",
            (_, "West") => "X",
            (_, "North") => "Y",
            (_, "LeftTrigger") => return "LB".into(),
            (_, "RightTrigger") => return "RB".into(),
            (_, "LeftTrigger2") => return "LT".into(),
            (_, "RightTrigger2") => return "RT".into(),
            (_, name) => name.strip_prefix("DPad").unwrap_or(name),
        };
        let words =
            name.char_indices().flat_map(|(at, c)| (at > 0 && c.is_uppercase()).then_some(' ').into_iter().chain([c]));
        words.collect()
    }

    /// What to call each control of `device` that does `action`.
    pub fn labels(&self, action: Action, device: Device) -> Vec<String> {
        self.controls(action)
            .iter()
            .filter(|control| control.device() == device)
            .map(|control| self.label(control))
            .collect()
    }

    /// A sign's text with the current control in place of `{jump}` and the like.
    pub fn fill_in(&self, text: &str, device: Device) -> String {
        ROWS.iter().fold(text.to_owned(), |text, row| {
            let label = self.labels(row.action, device).into_iter().next().unwrap_or_else(|| row.label.into());
            text.replace(&format!("{{{}}}", row.word), &format!("[{label}]"))
        })
    }
}
