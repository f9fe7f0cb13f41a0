//! Putting one frame together: the level, the HUD, the top screen and the messages.

use glam::Vec2;
use ledge_render::{Align, Frame, Options, Rect, Sprites};
use ledge_stage::{
    canvas::{Canvas, ink},
    input::Device,
    overlay,
};

use super::Session;
use crate::screens::{Screen, draw_page};

impl Session {
    /// The width of the game's view for each unit of its height.
    pub fn aspect(&self) -> f32 {
        let view = self.setup.source.game.camera.view;
        (view.x / view.y) as f32
    }

    /// Fills `sprites` for a viewport of that many pixels, and returns the frame to draw.
    pub fn compose<'a>(&'a mut self, pixels: Vec2, sprites: &'a mut Sprites) -> Frame<'a> {
        let (view, time) = (self.play.view(), self.play.time());
        sprites.clear();
        self.play.draw(pixels, sprites);

        let page = self.page();
        let (show, bindings) = (&mut self.play.show, &self.saves.options.get().bindings);
        let mut canvas = Canvas::new(&mut sprites.screen, &self.font, pixels);
        if let Some(frame_seconds) = self.frame_seconds {
            let camera_window = self.play.camera.window(&show.game().camera);
            overlay::draw_over_game(&mut canvas, show.world(), view, camera_window, frame_seconds);
        }
        if self.stack.iter().any(|opened| opened.screen == Screen::Play) {
            self.play.hud.draw(&mut canvas, show, view, |text| bindings.fill_in(text, self.device));
        }
        if let Some(((page, cursor), top)) = page.zip(self.stack.last()) {
            self.hits =
                draw_page(&mut canvas, top.screen, &page, cursor, top.age_seconds, hint(top.screen, self.device));
        }
        self.play.draw_veil(pixels, self.wipe.closed, &self.font, sprites);
        if self.taping.as_ref().is_some_and(|taping| taping.recorder.is_announced) {
            draw_recording_sign(&mut Canvas::new(&mut sprites.screen, &self.font, pixels));
        }
        let asset_faults = self.assets.problems().into_iter().map(|problem| problem.to_string());
        self.notices.faults = self.level_faults.latest().iter().cloned().chain(asset_faults).collect();
        self.notices.draw(&mut Canvas::new(&mut sprites.screen, &self.font, pixels));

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

fn draw_recording_sign(canvas: &mut Canvas<'_>) {
    let text = "Your runs are being recorded";
    let size = Vec2::new(canvas.width(text, 17.0) + 50.0, 34.0);
    let card = Rect::new(canvas.size - size - 18.0, size);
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
