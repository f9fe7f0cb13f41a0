//! Putting one frame together: the level, the HUD, the top screen and the messages.

use glam::Vec2;
use ledge_render::{Frame, Options, Quality, Rect, Sprites};
use ledge_stage::{canvas::Canvas, effects::iris, input::Device, overlay};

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
        let (view, alpha, time) = (self.play.view(), self.play.alpha(), self.play.time());
        let screen = Rect::new(Vec2::ZERO, pixels);
        sprites.clear();
        self.play.show.draw(view, alpha, time, sprites);
        self.play.show.effects.draw_flash(screen, &mut sprites.screen);

        let page = self.page();
        let closed = self.wipe.closed.max(self.play.darkness_of_death());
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
        if closed > 0.0 {
            let player = show.world().player().map(|player| Vec2::from(player.body.bounds.centre().to_f32()));
            let centre = player.map_or(Vec2::splat(0.5), |player| view.share_of(player).clamp(Vec2::ZERO, Vec2::ONE));
            iris(screen, centre * pixels, closed, &mut sprites.screen);
        }
        let asset_faults = self.assets.problems().into_iter().map(|problem| problem.to_string());
        self.notices.faults = self.level_faults.iter().take(3).cloned().chain(asset_faults).collect();
        self.notices.draw(&mut Canvas::new(&mut sprites.screen, &self.font, pixels));

        let quality = if self.saves.options.get().high_quality { Quality::High } else { Quality::Low };
        Frame {
            level: show.level(),
            game: show.game(),
            view,
            time,
            options: Options { quality, ..Options::default() },
            sprites,
        }
    }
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
