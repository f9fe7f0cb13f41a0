//! Moving through menus, and what choosing a row does.

use ledge_stage::{saves::Options, sound::Blip};

use super::Session;
use crate::screens::{Choice, Destination, Screen, Setting};

const VOLUME_STEP: u8 = 10;

/// What a control means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MenuMove {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
}

enum Slot<'a> {
    Switch(&'a mut bool),
    Percent(&'a mut u8),
}

fn slot(options: &mut Options, setting: Setting) -> Slot<'_> {
    match setting {
        Setting::FullScreen => Slot::Switch(&mut options.full_screen),
        Setting::HighQuality => Slot::Switch(&mut options.high_quality),
        Setting::Shake => Slot::Switch(&mut options.shake),
        Setting::Flashing => Slot::Switch(&mut options.flashing),
        Setting::MasterVolume => Slot::Percent(&mut options.master_volume),
        Setting::MusicVolume => Slot::Percent(&mut options.music_volume),
        Setting::EffectsVolume => Slot::Percent(&mut options.effects_volume),
    }
}

impl Session {
    pub(super) fn make_move(&mut self, menu_move: MenuMove) {
        let Some((page, cursor)) = self.page().filter(|_| self.wipe.destination.is_none()) else { return };
        let count = page.rows.len().max(1);
        match (menu_move, page.rows.get(cursor).and_then(|row| row.choice)) {
            (MenuMove::Up, _) => self.point_at((cursor + count - 1) % count),
            (MenuMove::Down, _) => self.point_at((cursor + 1) % count),
            (MenuMove::Left, Some(Choice::Change(setting))) => {
                self.change(setting, |percent| percent.saturating_sub(VOLUME_STEP))
            }
            (MenuMove::Right, Some(Choice::Change(setting))) => {
                self.change(setting, |percent| percent.saturating_add(VOLUME_STEP))
            }
            (MenuMove::Left | MenuMove::Right, _) => {}
            (MenuMove::Accept, Some(choice)) => self.choose(choice),
            (MenuMove::Accept, None) => self.sound.blip(Blip::Refuse),
            (MenuMove::Back, _) => match self.top() {
                Screen::Ending => self.choose(Choice::Travel(Destination::Title)),
                Screen::Title | Screen::LevelComplete { .. } | Screen::GameOver => self.point_at(count - 1),
                _ => self.choose(Choice::Back),
            },
        }
    }

    pub(super) fn point_at(&mut self, row: usize) {
        if let Some(opened) = self.stack.last_mut().filter(|opened| opened.cursor != row) {
            opened.cursor = row;
            self.sound.blip(Blip::Move);
        }
    }

    pub(super) fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Open(screen) => self.open(screen),
            Choice::Back => self.close(),
            Choice::Travel(destination) => self.wipe.destination = Some(destination),
            Choice::FromCheckpoint => {
                self.close();
                self.play.restart_from_checkpoint();
                self.wipe.closed = 1.0;
            }
            Choice::Change(setting) => return self.change(setting, |percent| percent),
            Choice::ResetControls => self.change_options(|options| options.bindings.reset()),
            Choice::Quit => self.wants_to_quit = true,
        }
        self.sound.blip(if choice == Choice::Back { Blip::Back } else { Blip::Accept });
    }

    /// Flips a switch, or sets a slider to what `adjust` makes of it.
    pub(super) fn change(&mut self, setting: Setting, adjust: impl FnOnce(u8) -> u8) {
        self.change_options(|options| match slot(options, setting) {
            Slot::Switch(on) => *on = !*on,
            Slot::Percent(percent) => *percent = adjust(*percent).min(100),
        });
        self.sound.blip(Blip::Move);
    }
}
