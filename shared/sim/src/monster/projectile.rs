//! What a monster shoots: a ball that flies straight.

use serde::Serialize;

use crate::{Fixed, ProjectileView, Rect, Vector, space::Space, tuning::ProjectileTuning};

/// How often the last step is halved to find where a wall stopped it.
const HALVINGS: u32 = 4;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Projectile {
    /// The index of the monster that shot it.
    pub monster: u32,
    pub centre: Vector,
    velocity: Vector,
    age_ticks: u32,
}

impl Projectile {
    pub fn new(monster: usize, centre: Vector, aim: Vector, tuning: &ProjectileTuning) -> Self {
        Self { monster: monster as u32, centre, velocity: aim.with_length(tuning.speed), age_ticks: 0 }
    }

    /// Plays a tick. Returns all that it passed over, and whether its flight is at an end.
    pub fn fly(&mut self, tuning: &ProjectileTuning, space: Space<'_>) -> (Rect, bool) {
        let (before, mut step) = (self.bounds(tuning.radius), self.velocity);
        let is_stopped = !space.lets_fly(self.centre, self.centre + step);
        for _ in 0..if is_stopped { HALVINGS } else { 0 } {
            step = Vector::new(step.x / 2, step.y / 2);
            if space.lets_fly(self.centre, self.centre + step) {
                self.centre = self.centre + step;
            }
        }
        if !is_stopped {
            self.centre = self.centre + step;
        }
        self.age_ticks += 1;
        (before.union(self.bounds(tuning.radius)), is_stopped || self.age_ticks >= tuning.ticks)
    }

    pub fn velocity(&self) -> Vector {
        self.velocity
    }

    fn bounds(&self, radius: Fixed) -> Rect {
        Rect::at(self.centre).grown(radius, radius)
    }

    pub fn view(&self, tuning: &ProjectileTuning) -> ProjectileView {
        ProjectileView {
            monster: self.monster as usize,
            centre: self.centre,
            bounds: self.bounds(tuning.radius),
            velocity: self.velocity,
            progress: (self.age_ticks as f32 / tuning.ticks as f32).min(1.0),
        }
    }
}
