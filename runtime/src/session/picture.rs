//! Putting one frame together: the level, the HUD, the top screen and the messages.

use glam::Vec2;
use ledge_render::{Align, Font, Frame, Options, Projection, Rect, Sprites};
use ledge_stage::{
    canvas::{Canvas, ink},
    input::Device,
    menu::Menu,
    overlay,
};

use super::Session;
use crate::screens::{HINT_HEIGHT, Screen, draw_page};

impl Session {
    /// How the game fills a window of that many pixels.
    pub fn projection(&self, window: Vec2) -> Projection {
        Projection::of(self.play.show.game(), window)
    }

    /// Fills `sprites` for a viewport of that many pixels, and returns the frame to draw.
    pub fn compose<'a>(&'a mut self, pixels: Vec2, sprites: &'a mut Sprites) -> Frame<'a> {
        sprites.clear();
        let (view, time) = (self.play.draw(pixels, sprites), self.play.time());
        let (page, game) = (self.page(), self.play.show.game().clone());
        if let Some(frame_seconds) = self.frame_seconds {
            let mut glass = Canvas::new(&mut sprites.glass, &self.font, pixels);
            overlay::draw_over_game(&mut glass, &self.play, view, frame_seconds);
        }
        let (show, bindings) = (&mut self.play.show, &self.saves.options.get().bindings);
        let font = Font::of(&self.assets, &game.look);
        let mut canvas = Canvas::of_game(&mut sprites.screen, &font, Projection::picture_in(&game, pixels), &game.look);
        let is_in_level = self.stack.iter().any(|opened| opened.screen == Screen::Play);
        if is_in_level {
            self.play.hud.draw(&mut canvas, show, view, |text| bindings.fill_in(text, self.device));
        }
        // Messages keep clear of a menu's hint.
        let hint_share = if page.is_some() { HINT_HEIGHT / canvas.size.y } else { 0.0 };
        if let Some(((page, cursor), top)) = page.zip(self.stack.last()) {
            let menu = Menu::new(&game, show.world_and_actors().1, time as f32);
            if !is_in_level {
                menu.draw_picture(&mut canvas);
            }
            let hint = hint(top.screen, self.device);
            self.hits = draw_page(&mut canvas, &menu, top.screen, (&page, cursor), top.age_seconds, hint);
        }
        self.play.draw_veil(pixels, self.wipe.closed, &self.font, sprites);
        let mut glass = Canvas::new(&mut sprites.glass, &self.font, pixels);
        let bottom = glass.size.y - (glass.size.y * hint_share).max(18.0);
        if self.taping.as_ref().is_some_and(|taping| taping.recorder.is_announced) {
            draw_recording_sign(&mut glass, bottom);
        }
        let asset_faults = self.assets.problems().into_iter().map(|problem| problem.to_string());
        self.notices.faults = self.level_faults.latest().iter().cloned().chain(asset_faults).collect();
        self.notices.draw(&mut glass, bottom);

        let quality = self.saves.options.get().quality();
        Frame {
            level: self.play.show.level(),
            game: self.play.show.game(),
            view,
            time,
            options: Options { quality, ..Options::default() },
            sprites,
        }
    }
}

fn draw_recording_sign(canvas: &mut Canvas<'_>, bottom: f32) {
    let text = "Your runs are being recorded";
    let size = Vec2::new(canvas.width(text, 17.0) + 50.0, 34.0);
    let card = Rect::new(Vec2::new(canvas.size.x - 18.0, bottom) - size, size);
    canvas.card(card, 17.0, ink::ALARM.with_w(0.6));
    canvas.fill(Rect::around(card.min + Vec2::new(19.0, 17.0), Vec2::splat(12.0)), 6.0, ink::ALARM);
    canvas.text(text, card.min + Vec2::new(34.0, 17.0), 17.0, ink::TEXT, Align::Left);
}

fn hint(screen: Screen, device: Device) -> &'static str {
    match (screen, device) {
        (Screen::Rebind(_), Device::Keyboard) => "Esc  keep it as it is",
        (Screen::Rebind(_), Device::Gamepad) => "Wait to keep it as it is",
        (Screen::Title | Screen::LevelComplete { .. } | Screen::GameOver | Screen::Ending, Device::Keyboard) => {
            "Enter  choose"
        }
        (Screen::Title | Screen::LevelComplete { .. } | Screen::GameOver | Screen::Ending, Device::Gamepad) => {
            "A  choose"
        }
        (_, Device::Keyboard) => "Enter  choose      Esc  back",
        (_, Device::Gamepad) => "A  choose      B  back",
    }
}
