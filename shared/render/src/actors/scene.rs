//! A world between two ticks, in the renderer's numbers.

use glam::Vec2;
use ledge_format::{Game, Level};
use ledge_sim::{BodyView, EventKind, Vector, World};

use crate::{PixelGrid, Rect, View};

/// A position or speed of the simulation, in tiles.
pub fn point(vector: Vector) -> Vec2 {
    vector.to_f32().into()
}

/// A box of the simulation, in tiles.
pub fn bounds(rect: ledge_sim::Rect) -> Rect {
    Rect { min: point(rect.min), max: point(rect.max) }
}

pub(super) fn sim_bounds(view: View) -> ledge_sim::Rect {
    ledge_sim::Rect::of_area(view.cells())
}

/// What one frame shows.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The level that the world was made from.
    pub level: &'a Level,
    /// Its game.
    pub game: &'a Game,
    /// The world one tick ago, or else the current one.
    pub previous: &'a World,
    /// The world now.
    pub current: &'a World,
    /// How far the frame lies from the previous world to the current one, from 0 to 1.
    pub alpha: f32,
    /// Seconds, for what moves by itself, such as flames.
    pub time: f64,
    /// What is in sight.
    pub view: View,
}

impl Scene<'_> {
    /// Where something is in this frame. What was put somewhere, rather than moved there, does not slide.
    pub(super) fn between(&self, before: Option<Vec2>, now: Vec2) -> Vec2 {
        const FARTHEST_STEP: f32 = 3.0;
        let slides = |before: &Vec2| before.distance(now) < FARTHEST_STEP;
        before.filter(slides).map_or(now, |before| before.lerp(now, self.alpha))
    }

    /// Itself, but with nothing sliding if the world has jumped.
    pub(super) fn settled(&self) -> Self {
        let respawned = self.current.events().iter().any(|event| event.kind == EventKind::Respawned);
        let is_continuous = self.previous.tick() + 1 == self.current.tick() && !respawned;
        if is_continuous { *self } else { Self { previous: self.current, alpha: 1.0, ..*self } }
    }

    /// Where a body's feet are in this frame, and where they are drawn: in pixel art, on a whole pixel.
    pub(super) fn feet(&self, before: Option<BodyView>, now: BodyView) -> [Vec2; 2] {
        // On a slope only a corner of its box touches, so it is drawn a little lower.
        let sunk = |world: &World, body: &BodyView| point(body.feet) + Vec2::Y * world.stance(body).sink.to_f32();
        let feet = self.between(before.map(|before| sunk(self.previous, &before)), sunk(self.current, &now));
        let Some(grid) = PixelGrid::of(&self.game.look) else { return [feet; 2] };
        // A rider is counted from its mover, or the two would step to the next pixel at different times.
        let mut near = self.current.movers_in(sim_bounds(bounds(now.bounds).grown(0.1)));
        let carrier = near.find(|mover| now.grounded && mover.bounds.min.y == now.feet.y).map(|mover| {
            self.between(
                self.previous.mover_by_id(mover.id).map(|before| point(before.bounds.min)),
                point(mover.bounds.min),
            )
        });
        [feet, carrier.map_or(grid.snap(feet), |corner| grid.snap(corner) + grid.snap(feet - corner))]
    }

    /// Where the player's feet are in this frame, and where they are drawn.
    pub fn player_feet(&self) -> Option<[Vec2; 2]> {
        let scene = self.settled();
        Some(scene.feet(scene.previous.player().map(|before| before.body), scene.current.player()?.body))
    }
}
