//! The command table and its shortcuts.

use std::collections::{HashMap, HashSet};

use egui::{Key, Modifiers};
use ledge_editor::commands::{Command, Keymap, parse_shortcut};

#[test]
fn every_shortcut_is_well_formed_and_no_two_commands_share_a_shortcut_or_a_label() {
    let (mut shortcuts, mut labels) = (HashMap::new(), HashSet::new());
    for command in Command::all() {
        assert!(labels.insert(command.about().label), "{command:?} repeats a label");
        for text in command.about().default_keys {
            let shortcut = parse_shortcut(text).unwrap_or_else(|| panic!("{command:?} has the shortcut {text:?}"));
            assert_eq!(shortcuts.insert(shortcut, command), None, "{command:?} clashes on {text}");
            assert_eq!(Keymap::default().command_for(shortcut.logical_key, shortcut.modifiers), Some(command));
        }
    }
}

#[test]
fn a_sign_may_need_shift_but_a_letter_may_not() {
    let (keymap, both) = (Keymap::default(), Modifiers::CTRL | Modifiers::COMMAND | Modifiers::SHIFT);
    assert_eq!(keymap.command_for(Key::Plus, both), Some(Command::ZoomIn));
    assert_eq!(keymap.command_for(Key::Z, both), Some(Command::Redo));
    assert_eq!(keymap.command_for(Key::B, Modifiers::SHIFT), None);
}

#[test]
fn rebinding_takes_the_key_from_its_owner_and_can_be_reset() {
    let mut keymap = Keymap::default();
    assert_eq!(keymap.bind(Command::Wand, Key::B, Modifiers::NONE), Some(Command::Brush));
    assert_eq!([Key::B, Key::W].map(|key| keymap.command_for(key, Modifiers::NONE)), [Some(Command::Wand), None]);
    keymap.reset(Command::Brush);
    keymap.reset(Command::Wand);
    assert_eq!(keymap, Keymap::default());
}

#[test]
fn any_key_can_be_bound() {
    let held = Modifiers::COMMAND | Modifiers::ALT | Modifiers::SHIFT;
    for &key in Key::ALL {
        let mut keymap = Keymap::default();
        keymap.bind(Command::Crop, key, held);
        assert_eq!(keymap.command_for(key, held), Some(Command::Crop), "{key:?}");
    }
}
