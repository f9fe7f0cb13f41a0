//! Drawing a level in play: its world, the wipe of a death, and the card that tells of a rewind.

use glam::Vec2;
use ledge_render::{Align, Font, PixelGrid, Projection, Rect, Sprites, View};

use super::{Flow, Play};
use crate::{
    canvas::{Canvas, ink},
    clock::TICK_SECONDS,
    effects::iris,
    hud::clock_time,
};

const DEATH_WIPE_TICKS: f32 = 14.0;

impl Play {
    /// Adds the entities, bodies and effects, for a viewport of that many pixels. Returns the view to draw them in.
    pub fn draw(&mut self, pixels: Vec2, sprites: &mut Sprites) -> View {
        let (game, alpha) = (self.show.game().clone(), self.alpha());
        let view = PixelGrid::of(&game.look).map_or(self.view(), |grid| {
            let view = self.steady.aim(grid, self.camera.view(&game.camera, alpha), self.show.player_feet(alpha));
            view.moved(grid.snap(self.show.effects.shake(alpha)))
        });
        self.show.draw(view, alpha, self.time(), sprites);
        self.show.effects.draw_flash(Rect::new(Vec2::ZERO, Projection::picture_in(&game, pixels)), &mut sprites.screen);
        view
    }

    /// Adds what goes over everything: the wipe of a death, or one that is `closed` further, and how time goes.
    pub fn draw_veil(&self, pixels: Vec2, closed: f32, font: &Font, sprites: &mut Sprites) {
        let closed = closed.max(self.darkness_of_death());
        if closed > 0.0 {
            let (player, view) = (self.show.world().player(), self.view());
            let player = player.map(|player| Vec2::from(player.body.bounds.centre().to_f32()));
            let centre = player.map_or(Vec2::splat(0.5), |player| view.share_of(player).clamp(Vec2::ZERO, Vec2::ONE));
            let picture = Projection::picture_in(self.show.game(), pixels);
            iris(Rect::new(Vec2::ZERO, picture), centre * picture, closed, &self.show.game().look, &mut sprites.screen);
        }
        self.draw_flow(&mut Canvas::new(&mut sprites.glass, font, pixels));
    }

    fn draw_flow(&self, canvas: &mut Canvas<'_>) {
        let tick = self.show.world().tick();
        let (title, advice) = match self.flow {
            Flow::Forwards => return,
            Flow::Backwards(_) if self.take.earliest_tick() == Some(tick) => ("Rewound", "It goes no further back"),
            Flow::Backwards(_) => ("Rewinding", "Let go to stop here"),
            Flow::Held => ("Time stands still", "Change the level, or move to go on"),
        };
        canvas.outline(canvas.bounds(), 0.0, 5.0, ink::CRYSTAL.with_w(0.55));
        let card = Rect::around(Vec2::new(canvas.size.x / 2.0, 62.0), Vec2::new(390.0, 76.0));
        canvas.card(card, 12.0, ink::CRYSTAL.with_w(0.7));
        canvas.text(title, card.min + Vec2::new(20.0, 25.0), 25.0, ink::CRYSTAL, Align::Left);
        canvas.text(&clock_time(tick), Vec2::new(card.max.x - 20.0, card.min.y + 25.0), 25.0, ink::TEXT, Align::Right);
        canvas.text(advice, card.min + Vec2::new(20.0, 54.0), 19.0, ink::QUIET, Align::Left);
    }

    /// How far the wipe that hides the cut to a checkpoint is closed, from 0 to 1.
    fn darkness_of_death(&self) -> f32 {
        let progress = |ticks: f32| ((ticks + self.alpha()) / DEATH_WIPE_TICKS).clamp(0.0, 1.0);
        let respawn_ticks = (self.show.game().player.respawn_time / TICK_SECONDS) as f32;
        let closing =
            if self.ticks_dead > 0 { progress(self.ticks_dead as f32 + DEATH_WIPE_TICKS - respawn_ticks) } else { 0.0 };
        closing.max(1.0 - progress(self.ticks_since_respawn as f32))
    }
}
