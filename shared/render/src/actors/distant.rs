//! A crowd seen from far away: a coloured dot for each entity, and only so many dots.

use glam::{Vec2, Vec4};
use ledge_format::entity::View;
use ledge_sim::{MonsterState, World};

use super::{
    bounds,
    canvas::{Canvas, Speck},
    index::Placed,
    key_colour, sim_bounds, things,
};
use crate::{Quad, Rect, hex};

/// For small entities, for large ones and for monsters, each.
const MOST_DOTS: usize = 6000;

pub(super) fn draw(canvas: &mut Canvas, buckets: &[(usize, &[Placed])], world: &World) {
    let sheet = canvas.wardrobe.sheet(Speck::SHEET);
    // About two pixels, but never so large that the dots bury the terrain.
    let least_side = (canvas.view.size().max_element() / 500.0).min(6.0);
    let dot = |canvas: &mut Canvas, bounds: Rect, tint: Vec4| {
        let corners = Rect::around(bounds.centre(), bounds.size().max(Vec2::splat(least_side))).corners();
        canvas.quad(Quad { tint, glow: 1.0, ..sheet.part(Speck::Disc.share(), corners) });
    };
    // Large props are few and conspicuous, so they are not thinned out along with the small fry.
    for large in [true, false] {
        let buckets = || buckets.iter().filter(|(tier, _)| (*tier > 0) == large).map(|(_, bucket)| *bucket);
        let stride = buckets().map(<[Placed]>::len).sum::<usize>().div_ceil(MOST_DOTS).max(1);
        for placed in buckets().flatten().step_by(stride) {
            let tint = match &placed.view {
                View::Monster(_) | View::Trigger(_) | View::CameraZone(_) => continue,
                View::Prop(prop) => {
                    things::prop(canvas, prop);
                    continue;
                }
                View::Key(key) => key_colour(&key.colour),
                View::Door(door) => key_colour(&door.colour),
                View::Crystal(_) => hex(0x58d8ff),
                View::Spring(_) | View::Checkpoint(_) => hex(0x8ce070),
                View::Start(_) | View::Exit(_) | View::Entrance(_) => Vec4::ONE,
                View::Light(_)
                | View::Sign(_)
                | View::Mover(_)
                | View::Switch(_)
                | View::Plate(_)
                | View::Spawner(_) => hex(0xf0b860),
                View::Custom | View::Unknown => hex(0xe080e0),
            };
            dot(canvas, placed.bounds, tint);
        }
    }
    let monsters: Vec<_> = world.monsters_in(sim_bounds(canvas.view)).collect();
    let thinned = monsters.iter().step_by(monsters.len().div_ceil(MOST_DOTS).max(1));
    for monster in thinned.filter(|monster| monster.state != MonsterState::Dead) {
        dot(canvas, bounds(monster.body.bounds), hex(0xff6a5e));
    }
}
