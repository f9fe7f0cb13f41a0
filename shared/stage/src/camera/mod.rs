//! The camera that follows the player. It never influences the simulation.

mod drift;
mod zones;

pub(crate) use drift::Drift;
use glam::Vec2;
use ledge_format::CameraRules;
use ledge_render::{Rect, View, vector};
pub use zones::{Limits, Zone};

/// The share of the window that lies above a standing player, so that a plain jump stays inside it.
const HEADROOM: f32 = 0.65;
/// How far the look-ahead grows for each tile that the player pushes the window.
const LEAD_GAIN: f32 = 0.6;
/// How near the player may come to the edge of the view, as a share of it, however fast they move.
const SAFE_MARGIN: f32 = 0.1;
/// How long the view takes to glide from one zone to the next.
const HAND_OVER_TICKS: f32 = 26.0;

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
    zone: Option<Zone>,
    /// Where the view belongs within that zone.
    framed: Vec2,
    /// How far from there the view was when the zone took over, and how much of the glide is done.
    hand_over: (Vec2, f32),
    centre: Vec2,
    previous_centre: Vec2,
}

impl Camera {
    /// A camera that has settled on `subject`.
    pub fn on(subject: Vec2, rules: &CameraRules, limits: Limits<'_>) -> Self {
        let zone = limits.zone_at(subject, None);
        let centre = limits.confine(subject, vector(rules.view), zone);
        let hand_over = (Vec2::ZERO, 1.0);
        Self { anchor: subject, lead: 0.0, zone, framed: centre, hand_over, centre, previous_centre: centre }
    }

    /// Moves on by one tick.
    pub fn follow(&mut self, subject: Subject, rules: &CameraRules, limits: Limits<'_>) {
        let Rect { min, max } = self.window(rules);
        let push = subject.centre - subject.centre.clamp(min, max);
        self.anchor += push;
        if subject.has_footing {
            self.anchor.y = subject.centre.y;
        }
        // The player runs at the window's front edge, so the lead makes up for that half too.
        let reach = if rules.look_ahead > 0.0 { (rules.look_ahead + rules.window.x / 2.0) as f32 } else { 0.0 };
        self.lead = (self.lead + push.x * LEAD_GAIN).clamp(-reach, reach);

        let (view, zone) = (vector(rules.view), limits.zone_at(subject.centre, self.zone));
        let target = limits.confine(self.anchor + Vec2::X * self.lead, view, zone);
        let is_handed_over = std::mem::replace(&mut self.zone, zone) != zone;
        let eased = if is_handed_over { target } else { self.framed.lerp(target, rules.smoothing as f32) };
        let slack = view * (0.5 - SAFE_MARGIN);
        self.framed = limits.confine(eased.clamp(subject.centre - slack, subject.centre + slack), view, zone);

        let (gap, done) = if is_handed_over { (self.centre - self.framed, 0.0) } else { self.hand_over };
        let done = (done + HAND_OVER_TICKS.recip()).min(1.0);
        self.hand_over = (gap, done);
        self.previous_centre = self.centre;
        self.centre = limits.confine(self.framed + gap * (1.0 - done * done * (3.0 - 2.0 * done)), view, None);
    }

    /// The zone that it is in.
    pub fn zone(&self) -> Option<Zone> {
        self.zone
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
