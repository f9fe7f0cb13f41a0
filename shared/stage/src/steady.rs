//! Keeping a pixel-art game's view on whole pixels, so that neither the level nor the hero shivers on screen.

use glam::Vec2;
use ledge_render::{PixelGrid, View};

/// Motion of less than this many pixels a frame is the noise of arithmetic.
const STILL: f32 = 0.02;

/// One frame, in pixels.
#[derive(Clone, Copy)]
struct Framing {
    /// The top left of the view as the camera wants it, and as it is drawn.
    view: [Vec2; 2],
    /// The hero's feet as they are, and as they are drawn.
    hero: [Vec2; 2],
}

/// Chooses the whole pixel at which each frame's view lies.
///
/// Rounding the camera and the hero each by itself would make a hero who runs at the camera's speed hop to and fro by
/// a pixel. So the view strays by up to a pixel, to move only the way that it really does against both.
#[derive(Clone, Copy, Default)]
pub struct Steady(Option<Framing>);

impl Steady {
    /// The view to draw in place of `view`. `hero` is where the hero's feet are, and where they are drawn.
    pub fn aim(&mut self, grid: PixelGrid, view: View, hero: Option<[Vec2; 2]>) -> View {
        let [feet, drawn] = hero.unwrap_or_default();
        let mut now = Framing {
            view: [view.min * grid.per_tile, grid.pixel(view.min)],
            hero: [feet * grid.per_tile, grid.pixel(drawn)],
        };
        if let Some(before) = self.0.filter(|_| hero.is_some()) {
            now.view[1] = Vec2::from([0, 1].map(|axis| now.after(&before, axis)));
        }
        self.0 = Some(now);
        View::new(now.view[1] / grid.per_tile, grid.snap(view.size()))
    }
}

impl Framing {
    /// Where its view is drawn along one axis.
    fn after(&self, before: &Self, axis: usize) -> f32 {
        let [camera, nearest] = [0, 1].map(|which| (self.view[which] - before.view[which])[axis]);
        let [hero, hero_step] = [0, 1].map(|which| (self.hero[which] - before.hero[which])[axis]);
        let forwards = if camera > 0.0 { nearest.max(0.0) } else { nearest.min(0.0) };
        let step = match hero - camera {
            _ if camera.abs() < STILL / 10.0 && hero.abs() >= STILL => nearest,
            gain if gain > STILL => forwards.min(hero_step),
            gain if gain < -STILL => forwards.max(hero_step),
            _ => hero_step,
        };
        before.view[1][axis] + step.clamp(nearest - 1.0, nearest + 1.0)
    }
}
