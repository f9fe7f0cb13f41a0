//! Wires on the canvas: where they hang, pulling one out of a socket, and cutting one.

use egui::CursorIcon;
use ledge_format::{Area, EntityId, Point};

use super::{Button, Done, Gesture, Hint, Preview, Work};
use crate::document::{Document, Footprint};

/// How far outside the view a wire may end and still be drawn, in tiles.
const MARGIN: i32 = 48;
/// More would be a tangle, and slow.
const MOST_ENDS: usize = 1500;
/// How far above its source a socket floats, in tiles.
const SOCKET_HEIGHT: f64 = 0.45;
/// With a pointer that grabs further than this, in tiles, sockets would hide their sources.
pub const WIDEST_GRAB: f64 = 1.0;
const SEGMENTS: u8 = 24;

/// A click on a source.
#[derive(Clone, Debug, PartialEq)]
pub struct Tried {
    /// The source.
    pub source: EntityId,
    /// Whether it was on its socket, and not on the source itself.
    pub is_by_socket: bool,
}

/// A wire from a source's socket.
#[derive(Clone, Debug, PartialEq)]
pub struct Wire {
    /// Where it starts.
    pub source: EntityId,
    /// What it drives. One that is being pulled may have nothing yet.
    pub target: Option<EntityId>,
    ends: [Point; 2],
}

impl Wire {
    fn between(document: &Document, source: &EntityId, target: &EntityId) -> Option<Self> {
        let ends = [socket(footprint(document, source)?), footprint(document, target)?.centre()];
        Some(Self { source: source.clone(), target: Some(target.clone()), ends })
    }

    /// The point that share of the way along it. It arches, so that it never lies along the floor.
    pub fn at(&self, share: f64) -> Point {
        let [from, to] = self.ends;
        let arch = ((to.x - from.x).abs() * 0.18).min(2.5) * 4.0 * share * (1.0 - share);
        Point::new(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share - arch)
    }

    /// Points along it, from end to end.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        (0..=SEGMENTS).map(|step| self.at(f64::from(step) / f64::from(SEGMENTS)))
    }

    fn distance_to(&self, point: Point) -> f64 {
        let to_segment = |(a, b): (Point, Point)| {
            let (dx, dy) = (b.x - a.x, b.y - a.y);
            let share = (((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
            distance(point, Point::new(a.x + dx * share, a.y + dy * share))
        };
        self.points().zip(self.points().skip(1)).map(to_segment).fold(f64::INFINITY, f64::min)
    }

    /// Whether either end is selected. Such a wire has a button at its middle that cuts it.
    pub fn is_selected(&self, document: &Document) -> bool {
        [&self.source].into_iter().chain(&self.target).any(|end| document.selection().entities.contains(end))
    }
}

fn distance(a: Point, b: Point) -> f64 {
    (a.x - b.x).hypot(a.y - b.y)
}

fn footprint(document: &Document, id: &EntityId) -> Option<Footprint> {
    Footprint::of(document.level().entities.get(id)?, document.game())
}

/// Where wires leave a source of that footprint.
pub fn socket(footprint: Footprint) -> Point {
    Point::new(footprint.centre().x, footprint.at.y - SOCKET_HEIGHT)
}

fn grown(area: Area, by: i32) -> Area {
    Area { min: area.min.offset(-by, -by), end: area.end.offset(by, by) }
}

/// The wires with an end in or near `area`.
pub fn near(document: &Document, area: Area) -> Vec<Wire> {
    let ends_of = |(id, _)| {
        let out = document.level().entities[id].wires().map(move |target| (id, target));
        out.chain(document.wiring().sources_of(id).map(move |source| (source, id)))
    };
    let mut ends: Vec<_> = document.places().within(grown(area, MARGIN)).flat_map(ends_of).take(MOST_ENDS).collect();
    ends.sort();
    ends.dedup();
    ends.into_iter().filter_map(|(source, target)| Wire::between(document, source, target)).collect()
}

/// What of the wiring the pointer is on.
enum Found {
    Socket(EntityId, Point),
    /// A wire, and whether on the button that cuts it.
    Wire(Wire, bool),
}

fn under_pointer(work: &Work<'_>) -> Option<Found> {
    let (document, at, grab) = (&*work.document, work.pointer.at, work.pointer.grab);
    if !work.kit.tool.has_handles() || document.reach.entities_locked || grab > WIDEST_GRAB {
        return None;
    }
    let here = Area::spanning(at.cell(), at.cell());
    let sockets = document.places().within(grown(here, 2)).map(|(id, footprint)| (id, socket(footprint)));
    let mut sockets =
        sockets.filter(|(id, place)| distance(*place, at) <= grab && document.level().entities[*id].is_source());
    if let Some((id, place)) = sockets.next() {
        return Some(Found::Socket(id.clone(), place));
    }
    let wires = near(document, here).into_iter().map(|wire| (wire.distance_to(at), wire));
    let (gap, wire) = wires.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let is_on_button = wire.is_selected(document) && distance(wire.at(0.5), at) <= grab;
    (is_on_button || (gap <= grab * 0.6 && work.entities_here().is_empty())).then_some(Found::Wire(wire, is_on_button))
}

pub(super) fn press(button: Button, work: &mut Work<'_>) -> Option<Box<dyn Gesture>> {
    match (under_pointer(work)?, button) {
        (Found::Socket(source, socket), Button::Primary) => Some(Box::new(Pulling { source, socket, has_left: false })),
        (Found::Wire(wire, true), _) | (Found::Wire(wire, false), Button::Secondary) => {
            work.document.extend(&work.document.cutting(&wire.source, &wire.target?));
            Some(Box::new(Done("Cut wire")))
        }
        _ => None,
    }
}

pub(super) fn preview(work: &Work<'_>) -> Option<Preview> {
    Some(match under_pointer(work)? {
        Found::Socket(..) => {
            let caption = Some("Drag to wire, click to try".into());
            Preview { caption, cursor: Some(CursorIcon::Crosshair), ..Preview::default() }
        }
        Found::Wire(wire, is_on_button) => {
            let caption = Some(if is_on_button { "Cut this wire" } else { "Right click cuts this wire" }.into());
            Preview { wire: Some(wire), caption, warns: true, ..Preview::default() }
        }
    })
}

pub(super) fn hints(work: &Work<'_>) -> Option<Vec<Hint>> {
    Some(match under_pointer(work)? {
        Found::Socket(..) => {
            vec![("Drag", "Wire it to a door, mover, light or spawner"), ("Click", "Try it in the preview")]
        }
        Found::Wire(_, is_on_button) => vec![(if is_on_button { "Click" } else { "Right click" }, "Cut the wire")],
    })
}

/// Pulling a wire out of a socket. If the pointer never leaves the socket, the source is tried instead.
struct Pulling {
    source: EntityId,
    socket: Point,
    has_left: bool,
}

/// What a wire that was let go now would drive.
fn target(work: &Work<'_>) -> Option<EntityId> {
    work.entities_here().into_iter().find(|id| work.document.level().entities[id].can_be_driven())
}

impl Gesture for Pulling {
    fn drag(&mut self, work: &mut Work<'_>) {
        self.has_left |= distance(self.socket, work.pointer.at) > work.pointer.grab * 1.5;
    }

    fn release(&mut self, work: &mut Work<'_>) -> String {
        match target(work) {
            _ if !self.has_left => work.kit.tried = Some(Tried { source: self.source.clone(), is_by_socket: true }),
            Some(target) => _ = work.document.extend(&work.document.joining(&self.source, &target)),
            None => work.document.refuse("A wire must end on a door, a mover, a light or a spawner"),
        }
        "Add wire".into()
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        let loose = Wire { source: self.source.clone(), target: None, ends: [self.socket, work.pointer.at] };
        let wire = target(work).and_then(|target| Wire::between(work.document, &self.source, &target)).unwrap_or(loose);
        Preview { wire: self.has_left.then_some(wire), cursor: Some(CursorIcon::Crosshair), ..Preview::default() }
    }

    fn hints(&self) -> Vec<Hint> {
        vec![("Release", "Drive the door, mover, light or spawner under the pointer")]
    }
}
