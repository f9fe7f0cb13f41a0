//! What keys, gamepad buttons, the pointer and the window's focus do.

use glam::Vec2;
use ledge_format::Buttons;
use ledge_stage::input::{Action, Control};

use super::{Session, choices::MenuMove};
use crate::screens::{Choice, Destination, Screen, Setting};

const FIRST_REPEAT_SECONDS: f32 = 0.4;
const REPEAT_SECONDS: f32 = 0.09;
/// A gamepad has no Escape, so waiting is the way to leave a binding as it is.
const REBIND_SECONDS: f32 = 6.0;

/// A direction that is held in a menu.
pub(super) struct Repeat {
    control: Control,
    menu_move: MenuMove,
    seconds_left: f32,
}

/// Some controls work in menus however the game is bound, so that a player cannot be locked out.
fn menu_move(control: &Control, action: Option<Action>) -> Option<MenuMove> {
    Some(match (control.name(), action) {
        ("ArrowUp" | "DPadUp" | "StickUp", _) => MenuMove::Up,
        ("ArrowDown" | "DPadDown" | "StickDown", _) => MenuMove::Down,
        ("ArrowLeft" | "DPadLeft" | "StickLeft", _) => MenuMove::Left,
        ("ArrowRight" | "DPadRight" | "StickRight", _) => MenuMove::Right,
        ("Enter" | "NumpadEnter" | "South", _) => MenuMove::Accept,
        ("Escape" | "East", _) => MenuMove::Back,
        (_, Some(Action::Up)) => MenuMove::Up,
        (_, Some(Action::Down)) => MenuMove::Down,
        (_, Some(Action::Left)) => MenuMove::Left,
        (_, Some(Action::Right)) => MenuMove::Right,
        (_, Some(Action::Jump)) => MenuMove::Accept,
        _ => return None,
    })
}

impl Session {
    /// A key or gamepad button went down.
    pub fn press(&mut self, control: &Control) {
        let action = self.options().bindings.action(control);
        if !self.held.press(control, action.map_or(Buttons::NONE, Action::button)) {
            return;
        }
        self.device = control.device();
        match (self.top(), control.name(), action) {
            (_, "F3", _) => self.frame_seconds = self.frame_seconds.xor(Some(1.0 / 60.0)),
            (_, "F11", _) => self.change(Setting::FullScreen, |percent| percent),
            (Screen::Rebind(_), "Escape" | "Unknown", _) => self.choose(Choice::Back),
            (Screen::Rebind(action), ..) => {
                self.change_options(|options| options.bindings.bind(action, control.clone()));
                self.choose(Choice::Back);
            }
            (Screen::Play, "Escape", _) | (Screen::Play, _, Some(Action::Pause)) => self.pause(),
            (Screen::Play | Screen::LevelComplete { .. }, "KeyR", None) if self.is_playtest => {
                self.choose(Choice::Travel(Destination::Again))
            }
            (Screen::Play, ..) => {}
            (screen, ..) => match menu_move(control, action) {
                Some(menu_move) => {
                    self.repeat =
                        Some(Repeat { control: control.clone(), menu_move, seconds_left: FIRST_REPEAT_SECONDS });
                    self.make_move(menu_move);
                }
                None if action == Some(Action::Pause) => {
                    self.make_move(if screen == Screen::Pause { MenuMove::Back } else { MenuMove::Accept })
                }
                None => {}
            },
        }
    }

    /// Tells a designer the keys that only a playtest has.
    pub fn advise_on_rewinding(&mut self) {
        let bindings = &self.saves.options.get().bindings;
        if let Some(key) = bindings.rewind_controls().next().map(|control| bindings.label(&control)) {
            self.notices.advise(format!("Hold {key} to rewind and stop time. R starts again."));
        }
    }

    /// A key or gamepad button came up.
    pub fn release(&mut self, control: &Control) {
        self.held.release(control);
    }

    /// The key that just went down typed `character`, which tells what is printed on it.
    pub fn typed(&mut self, key: &Control, character: char) {
        let mut bindings = self.options().bindings.clone();
        bindings.learn_key_cap(key, character);
        if bindings != self.options().bindings && bindings.action(key).is_some() {
            self.change_options(|options| options.bindings = bindings);
        }
    }

    /// The window has the focus, or has not. Losing it pauses a game, but not a playtest, whose
    /// designer has gone to edit.
    pub fn set_focus(&mut self, has_focus: bool) {
        if std::mem::replace(&mut self.has_focus, has_focus)
            && !has_focus
            && !self.is_playtest
            && self.top() == Screen::Play
        {
            self.pause();
        }
    }

    fn pause(&mut self) {
        if self.result.is_none() && self.wipe.destination.is_none() {
            self.choose(Choice::Open(Screen::Pause));
        }
    }

    /// The pointer moved to `at`, in shares of the viewport.
    pub fn hover(&mut self, at: Vec2) {
        if let Some(hit) = self.hits.iter().find(|hit| hit.bounds.contains(at)) {
            self.point_at(hit.row);
        }
    }

    /// The pointer clicked at `at`, in shares of the viewport.
    pub fn click(&mut self, at: Vec2) {
        let Some(hit) = self.hits.iter().find(|hit| hit.bounds.contains(at)).copied() else { return };
        self.point_at(hit.row);
        let along = hit.slider.map(|track| track.share_of(at).x).filter(|along| *along > -0.1);
        match (along, self.page().and_then(|(page, cursor)| page.rows.get(cursor)?.choice)) {
            (Some(along), Some(Choice::Change(setting))) => self.change(setting, |_| (along * 20.0).round() as u8 * 5),
            _ => self.make_move(MenuMove::Accept),
        }
    }

    /// The pointer's wheel turned.
    pub fn scroll(&mut self, upwards: bool) {
        self.make_move(if upwards { MenuMove::Up } else { MenuMove::Down });
    }

    pub(super) fn repeat_held_control(&mut self, seconds: f32) {
        if self
            .stack
            .last()
            .is_some_and(|top| matches!(top.screen, Screen::Rebind(_)) && top.age_seconds > REBIND_SECONDS)
        {
            self.choose(Choice::Back);
        }
        let is_on_slider = |session: &Self| {
            session.page().is_some_and(|(page, cursor)| page.rows.get(cursor).is_some_and(|row| row.is_slider()))
        };
        let Some(repeat) = self.repeat.as_mut().filter(|repeat| self.held.is_down(&repeat.control)) else { return };
        repeat.seconds_left -= seconds;
        if repeat.seconds_left <= 0.0 {
            repeat.seconds_left = REPEAT_SECONDS;
            let menu_move = repeat.menu_move;
            match menu_move {
                along @ (MenuMove::Up | MenuMove::Down) => self.make_move(along),
                across @ (MenuMove::Left | MenuMove::Right) if is_on_slider(self) => self.make_move(across),
                _ => {}
            }
        }
    }
}
