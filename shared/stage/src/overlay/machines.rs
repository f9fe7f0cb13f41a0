//! Wires and camera zones, as the overlay shows them.

use glam::{Vec4, vec2};
use ledge_format::{EntityId, Game, Level, entity::Framing};
use ledge_render::{View, actors::point, hex};
use ledge_sim::{ThingView, World};

use super::{Shape, around};
use crate::camera::Zone;

const WIRE_OFF: Vec4 = hex(0xffa64d);
const WIRE_ON: Vec4 = hex(0x5cd69c);
const ZONE: Vec4 = hex(0xc4a8ff);

/// The rest of the legend: what is drawn with the colliders and is none.
pub const MARKS: [(&str, Vec4); 3] = [("Wire, off", WIRE_OFF), ("Wire, on", WIRE_ON), ("Camera zone", ZONE)];

/// The wires of the sources in or near `view`.
pub fn wires(world: &World, level: &Level, game: &Game, view: View) -> Vec<Shape> {
    let wire = |source: &ThingView<'_>, target: &EntityId| {
        let entity = level.entities.get(target)?;
        let (at, extent) = (entity.position()?, entity.extent(game));
        let placed = vec2((at.x + extent.x / 2.0) as f32, (at.y + extent.y / 2.0) as f32);
        let end = world.mover_by_id(target).map_or(placed, |mover| point(mover.bounds.centre()));
        let colour = if source.active { WIRE_ON } else { WIRE_OFF };
        Some(Shape::Path { points: vec![point(source.bounds.centre()), end], colour })
    };
    let sources = world.things_in(around(view));
    let ends = sources.iter().filter_map(|thing| Some((thing, level.entities.get(thing.id)?)));
    ends.flat_map(|(source, entity)| entity.wires().filter_map(|target| wire(source, target))).collect()
}

/// The zones in `view`. The one that the camera is in is named.
pub(super) fn zones(zones: &[Zone], current: Option<Zone>, view: View) -> impl Iterator<Item = Shape> {
    let name = current.map(|zone| Shape::Label {
        at: zone.bounds.intersection(view).point_at(vec2(0.5, 0.0)) + vec2(0.0, 1.0),
        text: if zone.framing == Framing::Lock { "camera locked" } else { "camera bound" },
        colour: ZONE,
    });
    let seen = zones.iter().filter(move |zone| zone.bounds.overlaps(view));
    seen.map(|zone| Shape::Box { bounds: zone.bounds.grown(-0.08), colour: ZONE, fill: 0.0 }).chain(name)
}
