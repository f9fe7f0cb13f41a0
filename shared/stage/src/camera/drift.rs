//! What the camera follows behind a menu, where there is no player.

use std::f64::consts::PI;

use glam::{Vec2, vec2};
use ledge_format::{CameraRules, Level};
use ledge_render::{Rect, vector};

use super::Subject;

/// How long it takes to go out, and again to come back.
const SECONDS_EACH_WAY: f64 = 30.0;
/// How far it goes, as a share of the view's width.
const REACH: f32 = 0.5;
/// How far above the Start it is, as a share of the view's height, so that there is more air in sight than ground.
const RISE: f32 = 0.2;

/// A point that drifts from a level's Start towards its middle and back. Any other part of a level may be solid rock.
#[derive(Clone, Copy, Default)]
pub(crate) struct Drift {
    from: Vec2,
    tiles_across: f32,
}

impl Drift {
    pub fn through(level: &Level, rules: &CameraRules) -> Self {
        let (size, view) = (Rect::from(level.terrain.area()).size(), vector(rules.view));
        let start = level.entities.values().find(|entity| &**entity.type_name() == "Start");
        let start = start.and_then(|start| start.position()).map_or(size / 2.0, |at| vec2(at.x as f32, at.y as f32));
        // Nearer the level's sides than this, the view would stand still.
        let x = start.x.min(size.x - view.x / 2.0).max(view.x / 2.0);
        Self { from: vec2(x, start.y - view.y * RISE), tiles_across: (view.x * REACH).copysign(size.x / 2.0 - x) }
    }

    pub fn after(self, seconds: f64) -> Subject {
        let share = (1.0 - (seconds / SECONDS_EACH_WAY * PI).cos()) as f32 / 2.0;
        Subject { centre: self.from + Vec2::X * self.tiles_across * share, has_footing: true }
    }
}
