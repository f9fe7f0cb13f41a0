//! Placing entities, and the list of what can be placed.

use ledge_format::{
    Area, Cell, Edit, Entity, EntityId, Game, Name, Point, Size,
    entity::{CameraZone, Door, Mover, Plate, Trigger, View},
    schema::{Field, Kind, Meaning, Value},
};

use super::{
    Button, FINE_STEPS, Gesture, Hint, Kit, Preview, Tool, Work,
    handles::{self, Handle},
    raster,
    select::Moving,
};
use crate::{document::Selection, names};

/// One entry of the palette.
pub struct Placeable {
    /// What it is called.
    pub label: String,
    /// What it is for.
    pub doc: Name,
    /// The heading that it stands under.
    pub group: &'static str,
    /// The entity, at the origin.
    pub entity: Entity,
}

/// The palette's headings in their order, each with its built-in types. The game's own types come first.
const GROUPS: [(&str, &[&str]); 4] = [
    ("Your types", &[]),
    ("Level", &["Start", "Exit", "Entrance", "Checkpoint", "Crystal", "Spring", "Sign", "Light", "CameraZone"]),
    ("Monsters", &["Monster", "Spawner"]),
    ("Machines", &["Key", "Door", "Mover", "Switch", "Plate", "Trigger"]),
];

/// What `game` lets a designer place, group by group: each entity type, and each kind of monster.
/// A type that needs an image is placed from that image instead.
pub fn placeables(game: &Game) -> Vec<Placeable> {
    let mut all = Vec::new();
    for schema in game.all_entity_types().iter() {
        let field_for = |meaning| schema.fields.iter().find(|field| field.kind == Kind::Text(meaning));
        let mut entity = Entity::new(schema.name.clone(), schema.blank());
        if let View::Mover(mover) = entity.view() {
            entity = Mover { path: vec![Cell::new(5, 0)], ..mover }.into();
        }
        let rank = |(group, (_, types)): (usize, &(_, &[&str]))| {
            Some((group, types.iter().position(|name| *name == &*schema.name)?))
        };
        let rank = GROUPS.iter().enumerate().find_map(rank).unwrap_or_default();
        let mut offer = |label, entity| {
            all.push((rank, Placeable { label, doc: schema.doc.clone(), group: GROUPS[rank.0].0, entity }));
        };
        let of_kind = |field: &Field, kind: &Name| handles::with_field(&entity, &field.name, Value::Text(kind.clone()));
        match (field_for(Meaning::MonsterKind), entity.view()) {
            (Some(field), View::Monster(_)) => {
                game.monsters.keys().for_each(|kind| offer(names::label(kind), of_kind(field, kind)))
            }
            (Some(field), _) => {
                game.monsters.keys().take(1).for_each(|kind| offer(names::label(&schema.name), of_kind(field, kind)))
            }
            (None, View::CameraZone(zone)) => {
                let size = Size::new(game.camera.view.x.ceil() as i32, game.camera.view.y.ceil() as i32);
                offer("Camera".into(), CameraZone { size, ..zone }.into())
            }
            (None, _) if field_for(Meaning::Image).is_some() => {}
            (None, _) => offer(names::label(&schema.name), entity),
        }
    }
    all.sort_by_key(|(rank, _)| *rank);
    all.into_iter().map(|(_, placeable)| placeable).collect()
}

pub struct Place;

/// The entity in hand, under the pointer. With Ctrl, one that need not stand on the grid does not.
fn under_pointer(work: &Work<'_>) -> Option<Entity> {
    let entity = work.kit.placing.as_ref()?;
    let (from, at) = (entity.position()?, work.pointer.at);
    let to = match entity.fields()?.get("at")? {
        Value::Point(_) => {
            let extent = entity.extent(work.document.game());
            let steps = if work.pointer.modifiers.command { FINE_STEPS } else { 1.0 };
            let snap = |edge: f64| (edge * steps).round() / steps;
            // Like everything else, it stands on the floor of the cell under the pointer.
            Point::new(snap(at.x - extent.x / 2.0), snap(at.y + 0.5 / steps) - extent.y)
        }
        // A door is placed by its foot.
        _ if matches!(entity.view(), View::Door(_)) => {
            Point::new(at.x.floor(), at.y.floor() + 1.0 - entity.extent(work.document.game()).y)
        }
        _ => at.cell().corner(),
    };
    Some(entity.with_places(|place| Point::new(place.x + to.x - from.x, place.y + to.y - from.y)))
}

/// An entity under the pointer of the type in hand. A click takes hold of it rather than doubling it.
fn twin(work: &Work<'_>) -> Option<EntityId> {
    let type_name = work.kit.placing.as_ref()?.type_name();
    let entities = &work.document.level().entities;
    work.entities_here().into_iter().find(|id| entities[id].type_name() == type_name && !work.pointer.modifiers.shift)
}

impl Tool for Place {
    fn press(&self, button: Button, work: &mut Work<'_>) -> Option<Box<dyn Gesture>> {
        if work.document.reach.entities_locked {
            work.document.refuse("Entities are locked");
            return None;
        }
        if button == Button::Secondary {
            return Some(Box::new(Removing(None)));
        }
        if let Some(twin) = twin(work) {
            return Some(Box::new(Moving::of(Some(twin), work)));
        }
        let (id, entity) = put(work)?;
        let handle = handles::first_of(&id, &entity, work.document.game());
        Some(Box::new(Placing { id, entity, handle, last: work.pointer.at.cell(), dragged: false }))
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        let hovered = twin(work);
        Preview {
            ghosts: under_pointer(work).filter(|_| hovered.is_none()).into_iter().collect(),
            hovered,
            ..Preview::default()
        }
    }

    fn hints(&self, kit: &Kit) -> Vec<Hint> {
        let Some(entity) = &kit.placing else { return vec![("Palette", "Choose what to place")] };
        let drag = match entity.view() {
            View::Monster(_) => "Place with a range, or a flyer with a path",
            View::Plate(_) | View::Trigger(_) | View::CameraZone(_) => "Place with a size",
            View::Mover(_) => "Place with a path",
            View::Light(_) => "Place with a radius",
            View::Spring(_) | View::Door(_) => "Place with a height",
            View::Crystal(_) => "Place a row",
            _ => "Place and move",
        };
        vec![("Click", "Place"), ("Drag", drag), ("Right click", "Remove"), ("Esc", "Select")]
    }
}

/// Places the entity in hand and selects it. A level has one Start, so placing that moves it.
fn put(work: &mut Work<'_>) -> Option<(EntityId, Entity)> {
    let entity = under_pointer(work)?;
    let is_start = |entity: &Entity| &**entity.type_name() == "Start";
    let entities = &work.document.level().entities;
    let (id, entity) = match is_start(&entity).then(|| entities.iter().find(|(_, other)| is_start(other))).flatten() {
        Some((id, start)) => (id.clone(), handles::with_field(start, "at", Value::Cell(entity.position()?.cell()))),
        None => {
            let entity = entity.with_free_entrance_name(entities);
            (work.document.fresh_id(), entity)
        }
    };
    work.document.extend(&Edit::place(id.clone(), entity.clone()))?;
    work.document.select(Selection::of([id.clone()]));
    Some((id, entity))
}

/// A plate, an area, a door or a mover as it is when dragged out from its cell to `corner`, in any direction.
fn spanned(entity: &Entity, corner: Cell) -> Option<Entity> {
    let area = Area::spanning(entity.position()?.cell(), corner);
    let (at, size) = (area.min, area.size());
    match entity.view() {
        View::Plate(plate) => Some(Plate { at: Cell::new(at.x, plate.at.y), width: size.width, ..plate }.into()),
        View::Trigger(trigger) => Some(Trigger { at, size, ..trigger }.into()),
        View::CameraZone(zone) => Some(CameraZone { at, size, ..zone }.into()),
        View::Door(door) => {
            let foot = door.at.y + door.height - 1;
            let (at, height) = (Cell::new(door.at.x, foot.min(corner.y)), (foot - corner.y).abs() + 1);
            Some(Door { at, height, ..door }.into())
        }
        View::Mover(mover) => Some(Mover { path: vec![corner], ..mover }.into()),
        _ => None,
    }
}

/// Placing, and then dragging out the new entity's chief handle.
struct Placing {
    id: EntityId,
    entity: Entity,
    handle: Option<Handle>,
    last: Cell,
    dragged: bool,
}

impl Gesture for Placing {
    fn drag(&mut self, work: &mut Work<'_>) {
        let pointer = work.pointer;
        self.dragged |= pointer.at.cell() != self.last;
        match (spanned(&self.entity, pointer.at.cell()), &self.handle) {
            _ if !self.dragged => {}
            (Some(entity), _) => _ = work.document.extend(&Edit::place(self.id.clone(), entity)),
            (_, Some(handle)) => handle.drag(&self.entity, work),
            _ if matches!(self.entity.view(), View::Crystal(_)) => {
                for cell in raster::line(self.last, pointer.at.cell()).skip(1) {
                    work.pointer.at = cell.corner();
                    if work.entities_here().is_empty() {
                        put(work);
                    }
                }
                work.pointer = pointer;
            }
            _ => {
                work.document.rewind();
                put(work);
            }
        }
        self.last = pointer.at.cell();
    }

    fn release(&mut self, _: &mut Work<'_>) -> String {
        format!("Place {}", self.entity.type_name())
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        let caption = self.handle.as_ref().filter(|_| self.dragged).and_then(|handle| handle.caption(work));
        Preview { caption, ..Preview::default() }
    }
}

/// Removing the entities that the pointer passes over.
struct Removing(Option<Cell>);

impl Gesture for Removing {
    fn drag(&mut self, work: &mut Work<'_>) {
        let at = work.pointer.at;
        let centre = |cell: Cell| Point::new(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5);
        let passed = self.0.replace(at.cell()).map(|last| raster::line(last, at.cell()).skip(1).map(centre).collect());
        for point in passed.unwrap_or(vec![at]) {
            if let Some(id) = work.entities_at(point).into_iter().next() {
                work.document.extend(&Edit::remove(id));
                work.document.cut_loose_wires();
            }
        }
    }

    fn release(&mut self, _: &mut Work<'_>) -> String {
        "Remove entities".into()
    }
}
