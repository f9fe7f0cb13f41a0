//! Where the view may go: within the level, and within the camera zone that the player is in.

use glam::{Vec2, vec2};
use ledge_format::{
    Area, Entity, Size,
    entity::{Framing, View},
};
use ledge_render::Rect;

/// A player stays in a zone until this far outside it, in tiles, so that pacing on its edge does not rock the view.
const STICKINESS: f32 = 0.4;

/// A camera zone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    /// What it covers, in tiles.
    pub bounds: Rect,
    /// What it does to the view.
    pub framing: Framing,
}

impl Zone {
    /// The camera zones among `entities`.
    pub fn among<'a>(entities: impl IntoIterator<Item = &'a Entity>) -> Vec<Self> {
        let zones = entities.into_iter().filter(|entity| &**entity.type_name() == "CameraZone");
        let zone = |entity: &Entity| match entity.view() {
            View::CameraZone(zone) => {
                Some(Self { bounds: Area::new(zone.at, zone.size).into(), framing: zone.framing })
            }
            _ => None,
        };
        zones.filter_map(zone).collect()
    }

    fn area(&self) -> f32 {
        self.bounds.size().element_product()
    }
}

/// All that limits the view in one level.
#[derive(Clone, Copy, Debug)]
pub struct Limits<'a> {
    /// The size of the level.
    pub level: Size,
    /// Its zones.
    pub zones: &'a [Zone],
}

impl Limits<'_> {
    /// The zone that counts for a player at `subject`, who was in the zone `last` a tick ago.
    pub(super) fn zone_at(self, subject: Vec2, last: Option<Zone>) -> Option<Zone> {
        // Above the level is open sky, which belongs to the zones along its top.
        let subject = subject.clamp(Vec2::splat(0.01), self.size() - 0.01);
        let kept = last.filter(|last| last.bounds.grown(STICKINESS).contains(subject) && self.zones.contains(last));
        let entered = self.zones.iter().copied().filter(|zone| zone.bounds.contains(subject));
        kept.into_iter().chain(entered).min_by(|a, b| a.area().total_cmp(&b.area()))
    }

    fn size(self) -> Vec2 {
        vec2(self.level.width as f32, self.level.height as f32)
    }

    /// The nearest centre that a view of that size may have. A zone smaller than the view is centred in it.
    /// So is a narrower level, but a lower one rests on its bottom, as there is sky above a level and nothing below.
    pub(super) fn confine(self, centre: Vec2, view: Vec2, zone: Option<Zone>) -> Vec2 {
        let (half, size) = (view / 2.0, self.size());
        let centre = zone.map_or(centre, |Zone { bounds, framing }| {
            let play = if framing == Framing::Lock { Vec2::ZERO } else { (bounds.size() / 2.0 - half).max(Vec2::ZERO) };
            centre.clamp(bounds.centre() - play, bounds.centre() + play)
        });
        let x = if size.x > view.x { centre.x.clamp(half.x, size.x - half.x) } else { size.x / 2.0 };
        Vec2::new(x, centre.y.max(half.y).min(size.y - half.y))
    }
}
