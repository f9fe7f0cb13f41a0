//! Handles on selected entities: for ranges, paths, sizes, radii, heights, points and references.

use egui::CursorIcon;
use ledge_format::{
    Cell, Columns, Edit, Entity, EntityId, Game, Name, Pair, Point, Size,
    entity::View,
    schema::{Bounds, Kind, Value},
};

use super::{Button, Done, FINE_STEPS, Gesture, Hint, Preview, Work};
use crate::{
    document::{Document, Footprint},
    relevance,
};

/// With more entities selected than this, handles would hide the level.
const MOST_ENTITIES: usize = 32;

/// What dragging a handle changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    /// The first column of a range.
    First,
    /// The last column of a range.
    Last,
    /// The point of a path with that index.
    Stop(usize),
    /// A new point of a path, which gets that index.
    NewStop(usize),
    /// The bottom-right corner.
    Corner,
    /// The right end.
    Width,
    /// The distance from the middle.
    Radius,
    /// A height above the entity's floor.
    Rise,
    /// A height down from the entity's top.
    Drop,
    /// The angle about the middle.
    Angle,
    /// A point anywhere.
    Point,
    /// Another entity.
    Link,
}

/// Something to drag on the canvas.
#[derive(Clone, Debug, PartialEq)]
pub struct Handle {
    /// Whose it is.
    pub entity: EntityId,
    /// The field that it changes.
    pub field: Name,
    /// How it changes it.
    pub grip: Grip,
    /// Where it is, in tiles.
    pub at: Point,
    /// Whether it stands for a value that is not there yet.
    pub is_offer: bool,
    kind: Kind,
}

/// `entity` with one field changed.
pub fn with_field(entity: &Entity, field: &str, value: Value) -> Entity {
    let mut entity = entity.clone();
    if let Some(slot) = entity.fields_mut().and_then(|fields| fields.get_mut(field)) {
        *slot = value;
    }
    entity
}

/// The handles of the selected entities.
pub fn of_selection(document: &Document) -> Vec<Handle> {
    let (selected, entities) = (&document.selection().entities, &document.level().entities);
    if selected.len() > MOST_ENTITIES || document.reach.entities_locked {
        return Vec::new();
    }
    let centre_of = |id: &EntityId| Some(Footprint::of(entities.get(id)?, document.game())?.centre());
    selected.iter().filter_map(|id| of_entity(id, entities.get(id)?, document.game(), &centre_of)).flatten().collect()
}

/// The handle that placing an entity drags out.
pub(super) fn first_of(id: &EntityId, entity: &Entity, game: &Game) -> Option<Handle> {
    use Grip::*;
    let handles = of_entity(id, entity, game, &|_| None)?;
    let of = |grip| handles.iter().find(|handle| handle.grip == grip);
    let size = of(Corner).filter(|handle| matches!(handle.kind, Kind::Size(_)));
    [Stop(0), NewStop(0), Last, Radius, Rise, Drop, Width].into_iter().find_map(of).or(size).cloned()
}

fn of_entity(
    id: &EntityId,
    entity: &Entity,
    game: &Game,
    centre_of: &dyn Fn(&EntityId) -> Option<Point>,
) -> Option<Vec<Handle>> {
    let (footprint, types) = (Footprint::of(entity, game)?, game.all_entity_types());
    let (Footprint { at, extent }, centre, end) = (footprint, footprint.centre(), footprint.end());
    let (mut handles, mut offers) = (Vec::new(), 0.0);
    let (schema, fields) = (types.get(entity.type_name())?, entity.fields()?);
    let is_dragged = |name: &str| !matches!(name, "at" | "wires") && relevance::applies(schema, name, fields, game);
    for field in schema.fields.iter().filter(|field| is_dragged(&field.name)) {
        let Some(value) = fields.get(&field.name) else { continue };
        let kind = if let Kind::Optional(inner) = &field.kind { inner } else { &field.kind };
        let mut add = |grip, x, y| {
            let is_offer = *value == Value::Absent || matches!(grip, Grip::NewStop(_));
            let (entity, field) = (id.clone(), field.name.clone());
            handles.push(Handle { entity, field, grip, at: Point::new(x, y), is_offer, kind: kind.clone() });
        };
        match (kind, value, &*field.name, entity.view()) {
            (_, Value::Columns(range), ..) => {
                add(Grip::First, range.first.into(), centre.y);
                add(Grip::Last, f64::from(range.last) + 1.0, centre.y);
            }
            (Kind::Columns, ..) => {
                add(Grip::First, at.x - 1.0, centre.y);
                add(Grip::Last, end.x + 1.0, centre.y);
            }
            (_, Value::List(stops), ..) => {
                let mut last = centre;
                for (index, stop) in stops.iter().enumerate() {
                    let Value::Cell(cell) = stop else { continue };
                    let stop = Point::new(f64::from(cell.x) + extent.x / 2.0, f64::from(cell.y) + extent.y / 2.0);
                    add(Grip::Stop(index), stop.x, stop.y);
                    add(Grip::NewStop(index), last.x.midpoint(stop.x), last.y.midpoint(stop.y));
                    last = stop;
                }
                add(Grip::NewStop(stops.len()), last.x, last.y - extent.y / 2.0 - 0.75);
            }
            (_, Value::Point(point), ..) => add(Grip::Point, point.x, point.y),
            (Kind::Point | Kind::Reference, ..) => {
                let target = if let Value::Reference(id) = value { centre_of(id) } else { None };
                let place = target.unwrap_or(Point::new(end.x + 0.6, at.y + offers));
                offers += 0.75;
                add(if *kind == Kind::Point { Grip::Point } else { Grip::Link }, place.x, place.y);
            }
            (Kind::Size(_) | Kind::Pair(_), _, "size", _) => add(Grip::Corner, end.x, end.y),
            (_, Value::Number(radius), "radius", _) => add(Grip::Radius, centre.x + radius, centre.y),
            (.., "height", View::Spring(spring)) => add(Grip::Rise, centre.x, end.y - f64::from(spring.height)),
            (.., "height", View::Door(_)) => add(Grip::Drop, centre.x, end.y),
            (.., "width", View::Plate(_)) => add(Grip::Width, end.x, end.y - 0.15),
            (.., "rotation", View::Prop(prop)) => {
                let ((sin, cos), arm) = (prop.rotation.to_radians().sin_cos(), extent.y / 2.0 + 0.75);
                add(Grip::Angle, centre.x + sin * arm, centre.y - cos * arm);
            }
            _ => {}
        }
    }
    Some(handles)
}

impl Handle {
    /// Gives the level `entity` as it is with this handle under the pointer.
    pub(super) fn drag(&self, entity: &Entity, work: &mut Work<'_>) {
        if let Some(value) = self.value_at_pointer(entity, work) {
            work.document.extend(&Edit::place(self.entity.clone(), with_field(entity, &self.field, value)));
        }
    }

    fn value_at_pointer(&self, entity: &Entity, work: &Work<'_>) -> Option<Value> {
        let footprint = Footprint::of(entity, work.document.game())?;
        let (Footprint { at, extent }, centre) = (footprint, footprint.centre());
        let (to, modifiers, old) = (work.pointer.at, work.pointer.modifiers, entity.fields()?.get(&self.field)?);
        let bounds = match &self.kind {
            Kind::Whole(bounds) | Kind::Number(bounds) | Kind::Size(bounds) | Kind::Pair(bounds) => bounds,
            _ => &Bounds::COORDINATE,
        };
        let snap = |number: f64, steps: f64| {
            let steps = if modifiers.command { FINE_STEPS } else { steps };
            ((number * steps).round() / steps).clamp(bounds.min, bounds.max)
        };
        let whole = |number: f64| number.round().clamp(bounds.min, bounds.max) as i32;
        Some(match (self.grip, old) {
            (Grip::First, Value::Columns(range)) => Value::Columns(Columns { first: whole(to.x.min(at.x)), ..*range }),
            (Grip::Last, Value::Columns(range)) => {
                Value::Columns(Columns { last: whole((to.x - 1.0).max(at.x)), ..*range })
            }
            // A new range reaches as far on the other side.
            (Grip::First | Grip::Last, _) => {
                let reach = (to.x.floor() - at.x).abs();
                Value::Columns(Columns { first: whole(at.x - reach), last: whole(at.x + reach) })
            }
            (Grip::Stop(index) | Grip::NewStop(index), Value::List(stops)) => {
                let stop = Value::Cell(Cell::new(whole(to.x - extent.x / 2.0), whole(to.y - extent.y / 2.0)));
                let mut stops = stops.clone();
                stops.splice(index..index + usize::from(self.grip == Grip::Stop(index)), [stop]);
                Value::List(stops)
            }
            (Grip::Corner, Value::Size(_)) => Value::Size(Size::new(whole(to.x - at.x), whole(to.y - at.y))),
            (Grip::Corner, _) => {
                let width = snap((to.x - at.x).max(0.25), 4.0);
                let in_proportion = (width * extent.y / extent.x * 1e4).round() / 1e4;
                let height = if modifiers.shift { snap((to.y - at.y).max(0.25), 4.0) } else { in_proportion };
                Value::Pair(Pair::new(width, height.clamp(bounds.min, bounds.max)))
            }
            (Grip::Radius, _) => Value::Number(snap((to.x - centre.x).hypot(to.y - centre.y), 2.0)),
            (Grip::Rise, _) => Value::Whole(whole(footprint.end().y - to.y).into()),
            (Grip::Width, _) => Value::Whole(whole(to.x - at.x).into()),
            (Grip::Drop, _) => Value::Whole(whole(to.y - at.y).into()),
            (Grip::Angle, _) => {
                let step = if modifiers.command { 1.0 } else { 15.0 };
                Value::Number(((to.x - centre.x).atan2(centre.y - to.y).to_degrees() / step).round() * step + 0.0)
            }
            (Grip::Point, _) => Value::Point(Point::new(snap(to.x, 2.0), snap(to.y, 2.0))),
            (Grip::Link, _) => {
                work.entities_here().into_iter().find(|id| *id != self.entity).map_or(Value::Absent, Value::Reference)
            }
            (Grip::Stop(_) | Grip::NewStop(_), _) => return None,
        })
    }

    /// Its field's name and present value.
    pub(super) fn caption(&self, work: &Work<'_>) -> Option<String> {
        let value = work.document.level().entities.get(&self.entity)?.fields()?.get(&self.field)?;
        let value = match (self.grip, value) {
            (Grip::Stop(index), Value::List(stops)) => stops.get(index)?,
            (Grip::NewStop(_), _) => return Some("New point".into()),
            _ => value,
        };
        Some(format!("{} {}", crate::names::label(&self.field), crate::names::summary(value)))
    }

    /// The field's value without what this handle stands for, if that can go.
    fn without(&self, entity: &Entity) -> Option<Value> {
        match (self.grip, entity.fields()?.get(&self.field)?.clone()) {
            (Grip::Stop(index), Value::List(mut stops)) => {
                stops.remove(index);
                Some(Value::List(stops))
            }
            (Grip::First | Grip::Last | Grip::Point | Grip::Link, _) if !self.is_offer => Some(Value::Absent),
            _ => None,
        }
    }
}

/// The nearest handle within reach of the pointer, and its entity.
fn under_pointer(work: &Work<'_>) -> Option<(Handle, Entity)> {
    let distance = |handle: &Handle| (handle.at.x - work.pointer.at.x).hypot(handle.at.y - work.pointer.at.y);
    let handles = if work.kit.tool.has_handles() { of_selection(work.document) } else { Vec::new() };
    let near = handles.into_iter().filter(|handle| distance(handle) <= work.pointer.grab);
    let handle = near.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let entity = work.document.level().entities.get(&handle.entity)?.clone();
    Some((handle, entity))
}

pub(super) fn press(button: Button, work: &mut Work<'_>) -> Option<Box<dyn Gesture>> {
    let (handle, entity) = under_pointer(work)?;
    if button == Button::Primary {
        return Some(Box::new(Dragging { handle, entity, start: Some(work.pointer.at) }));
    }
    work.document
        .extend(&Edit::place(handle.entity.clone(), with_field(&entity, &handle.field, handle.without(&entity)?)));
    Some(Box::new(Done("Remove handle")))
}

pub(super) fn preview(work: &Work<'_>) -> Option<Preview> {
    let (handle, _) = under_pointer(work)?;
    Some(Preview { caption: handle.caption(work), cursor: Some(CursorIcon::Grab), ..Preview::default() })
}

pub(super) fn hints(work: &Work<'_>) -> Option<Vec<Hint>> {
    let (handle, entity) = under_pointer(work)?;
    let drag = ("Drag", if handle.is_offer { "Add" } else { "Change" });
    Some([drag].into_iter().chain(handle.without(&entity).map(|_| ("Right click", "Remove"))).collect())
}

struct Dragging {
    handle: Handle,
    entity: Entity,
    /// Where the press was, until the pointer leaves it: a mere click changes nothing.
    start: Option<Point>,
}

impl Gesture for Dragging {
    fn drag(&mut self, work: &mut Work<'_>) {
        self.start = self.start.filter(|start| *start == work.pointer.at);
        if self.start.is_none() {
            self.handle.drag(&self.entity, work);
        }
    }

    fn release(&mut self, _: &mut Work<'_>) -> String {
        format!("Change {}", self.handle.field)
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        Preview { caption: self.handle.caption(work), cursor: Some(CursorIcon::Grabbing), ..Preview::default() }
    }

    fn hints(&self) -> Vec<Hint> {
        match (self.handle.grip, &self.handle.kind) {
            (Grip::Corner, Kind::Pair(_)) => vec![("Shift", "Stretch"), ("Ctrl", "Fine steps")],
            (Grip::Radius | Grip::Angle | Grip::Point, _) => vec![("Ctrl", "Fine steps")],
            (Grip::Link, _) => vec![("Release", "Refer to the entity under the pointer")],
            _ => vec![("Release", "Finish")],
        }
    }
}
