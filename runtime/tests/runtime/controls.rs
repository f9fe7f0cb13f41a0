//! Keys and gamepads, in play and in menus.

use gilrs::{Axis, Button};
use ledge_format::Buttons;
use ledge_runtime::screens::Screen;
use ledge_stage::input::{Action, Bindings, Control, Device, Held};
use ledge_stage::input::{PadControls, PadEvent};

use crate::{Computer, Player, key};

fn jumps_on(player: &mut Player, control: &Control) -> bool {
    player.frames(60);
    player.tap(control);
    player.frames(2);
    player.feet().y < 5.0
}

#[test]
fn a_press_shorter_than_a_frame_is_not_lost() {
    assert!(jumps_on(&mut Computer::with_levels(&["1"]).playtest("1"), &key("Space")));
}

#[test]
fn a_release_and_press_between_two_ticks_are_both_seen() {
    let (mut held, space) = (Held::default(), key("Space"));
    held.press(&space, Buttons::JUMP);
    assert_eq!(held.next_tick(), Buttons::JUMP);
    held.release(&space);
    held.press(&space, Buttons::JUMP);
    assert_eq!([(); 3].map(|()| held.next_tick()), [Buttons::NONE, Buttons::JUMP, Buttons::JUMP]);
}

#[test]
fn the_press_that_closes_a_menu_does_not_jump() {
    let computer = Computer::with_levels(&["1"]);
    let mut player = computer.playtest("1");
    player.tap(&key("Escape"));
    player.session.press(&key("Space"));
    player.frames(5);
    assert_eq!((player.session.top(), player.feet().y), (Screen::Play, 5.0));
}

#[test]
fn a_gamepad_alone_gets_through_the_menus_and_a_level() {
    let computer = Computer::with_levels(&["1"]);
    let (mut player, mut pad) = (computer.start_game(), PadControls::default());
    let mut send = |player: &mut Player, events: &[PadEvent], frames| {
        for (control, down) in events.iter().flat_map(|event| pad.changes(*event)) {
            if down { player.session.press(&control) } else { player.session.release(&control) }
        }
        player.frames(frames);
    };
    let tap = |button| [PadEvent::Button(button, true), PadEvent::Button(button, false)];
    // A stick that trembles at the threshold moves one row.
    send(&mut player, &[-0.7, -0.6, -0.7, 0.0].map(|y| PadEvent::Axis(Axis::LeftStickY, y)), 1);
    send(&mut player, &tap(Button::South), 1);
    assert_eq!(player.session.top(), Screen::LevelSelect);
    send(&mut player, &tap(Button::South), 20);
    send(&mut player, &[PadEvent::Axis(Axis::LeftStickX, 1.0)], 30);
    send(&mut player, &[PadEvent::Gone], 30);
    let stopped = player.feet();
    send(&mut player, &[], 30);
    assert!(stopped.x > 3.0 && player.feet() == stopped);
    send(&mut player, &tap(Button::Start), 1);
    assert_eq!(player.session.top(), Screen::Pause);
}

#[test]
fn rebinding_works_for_both_devices_and_is_remembered() {
    let computer = Computer::with_levels(&["1"]);
    let mut player = computer.start_game();
    player.choose("Options");
    player.choose("Controls");
    for control in [key("KeyM"), Control::Pad("RightTrigger".into())] {
        player.choose("Jump");
        player.tap(&control);
    }
    let mut later = computer.playtest("1");
    let controls = [key("KeyM"), Control::Pad("RightTrigger".into()), key("Space"), Control::Pad("South".into())];
    assert_eq!(controls.map(|control| jumps_on(&mut later, &control)), [true, true, false, false]);
}

#[test]
fn taking_the_control_of_another_action_swaps_the_two() {
    let mut bindings = Bindings::default();
    bindings.bind(Action::Jump, Control::Pad("West".into()));
    assert_eq!([Action::Jump, Action::Fire].map(|action| bindings.labels(action, Device::Gamepad)), [["X"], ["A"]]);
}

#[test]
fn signs_name_the_current_binding_as_the_players_layout_prints_it() {
    let mut bindings = Bindings::default();
    bindings.bind(Action::Jump, key("KeyQ"));
    bindings.learn_key_cap(&key("KeyQ"), 'a');
    assert_eq!(bindings.fill_in("{jump} or {left}, {odd}", Device::Keyboard), "[A] or [Left], {odd}");
    assert_eq!(bindings.fill_in("{fire}", Device::Gamepad), "[X]");
}

#[test]
fn options_from_before_the_dash_keep_the_controls_that_it_would_take() {
    let old = r#"(changed: {Pause: [Key("KeyL")]})"#;
    let bindings: Bindings = ledge_format::text::read_serde(old).unwrap();
    assert_eq!(
        [Action::Dash, Action::Pause].map(|action| bindings.labels(action, Device::Keyboard)),
        [["Shift"], ["L"]]
    );
    assert_eq!(bindings.fill_in("{dash}", Device::Gamepad), "[RB]");
}

#[test]
fn the_controls_screen_lists_only_the_moves_that_the_game_has() {
    let computer = Computer::with_levels(&["1"]);
    let moves = || {
        let mut player = computer.start_game();
        player.choose("Options");
        player.choose("Controls");
        player.rows().split_off(5).into_iter().take_while(|row| row != "Pause").collect::<Vec<_>>()
    };
    assert_eq!(moves(), ["Cast spell", "Drop decoy"]);
    computer.write("game/game.ron", "Game(version: 1, player: (dash: (enabled: true), spell: (enabled: false)))");
    assert_eq!(moves(), ["Drop decoy", "Dash"]);
}
