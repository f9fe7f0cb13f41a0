//! The camera that follows the player. It never influences the simulation.

use glam::Vec2;
use ledge_format::{CameraRules, Pair, Size};
use ledge_render::{Rect, View};

/// The share of the window that lies above a standing player, so that a plain jump stays inside it.
const HEADROOM: f32 = 0.65;
/// How far the look-ahead grows for each tile that the player pushes the window.
const LEAD_GAIN: f32 = 0.6;
/// How near the player may come to the edge of the view, as a share of it, however fast they move.
const SAFE_MARGIN: f32 = 0.1;

/// What the camera follows.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    /// The middle of the body, in tiles.
    pub centre: Vec2,
    /// Whether it stands on something or climbs, rather than jumps or falls.
    pub has_footing: bool,
}

/// A camera that moves when the player pushes the edge of a window inside the view.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The point that the window is fixed to.
    anchor: Vec2,
    /// How far the view lies ahead of the anchor.
    lead: f32,
    centre: Vec2,
    previous_centre: Vec2,
}

fn vector(pair: Pair) -> Vec2 {
    Vec2::new(pair.x as f32, pair.y as f32)
}

impl Camera {
    /// A camera that has settled on `subject`.
    pub fn on(subject: Vec2, rules: &CameraRules, level: Size) -> Self {
        let centre = within_level(subject, rules, level);
        Self { anchor: subject, lead: 0.0, centre, previous_centre: centre }
    }

    /// Moves on by one tick.
    pub fn follow(&mut self, subject: Subject, rules: &CameraRules, level: Size) {
        let Rect { min, max } = self.window(rules);
        let push = subject.centre - subject.centre.clamp(min, max);
        self.anchor += push;
        if subject.has_footing {
            self.anchor.y = subject.centre.y;
        }
        // The player runs at the window's front edge, so the lead makes up for that half too.
        let reach = if rules.look_ahead > 0.0 { (rules.look_ahead + rules.window.x / 2.0) as f32 } else { 0.0 };
        self.lead = (self.lead + push.x * LEAD_GAIN).clamp(-reach, reach);

        let target = within_level(self.anchor + Vec2::X * self.lead, rules, level);
        let eased = self.centre.lerp(target, rules.smoothing as f32);
        let slack = vector(rules.view) * (0.5 - SAFE_MARGIN);
        self.previous_centre = self.centre;
        self.centre = within_level(eased.clamp(subject.centre - slack, subject.centre + slack), rules, level);
    }

    /// The box within which the player moves without moving the camera, in tiles.
    pub fn window(&self, rules: &CameraRules) -> Rect {
        let size = vector(rules.window);
        Rect::new(self.anchor - size * Vec2::new(0.5, HEADROOM), size)
    }

    /// What it sees, `alpha` of the way from the last tick to this one.
    pub fn view(&self, rules: &CameraRules, alpha: f32) -> View {
        View::around(self.previous_centre.lerp(self.centre, alpha), vector(rules.view))
    }
}

/// The nearest centre whose view stays inside the level. A level smaller than the view is centred
/// across it and rests on its bottom, as there is sky above a level but nothing below.
fn within_level(centre: Vec2, rules: &CameraRules, level: Size) -> Vec2 {
    let (half, size) = (vector(rules.view) / 2.0, Vec2::new(level.width as f32, level.height as f32));
    let x = if size.x > 2.0 * half.x { centre.x.clamp(half.x, size.x - half.x) } else { size.x / 2.0 };
    Vec2::new(x, centre.y.max(half.y).min(size.y - half.y))
}
