//! An entity that stays in its place, compiled.

use std::sync::Arc;

use ledge_format::{
    Area, Cell, Entity, EntityId, Name, Size,
    entity::{CustomType, Effect, Needs, View},
    schema::{FieldType, Table},
};

use crate::{
    Fixed, Rect, ThingKind, Vector,
    geometry::{Axis, Side},
    space::Terrain,
    tuning::{life, ticks},
};

/// How high a plate reaches.
const PLATE_HEIGHT: Fixed = Fixed::ratio(1, 4);

#[derive(Clone, Debug)]
pub(crate) struct Thing {
    pub id: EntityId,
    pub kind: ThingKind,
    pub cell: Cell,
    /// Where it is on level ground: see [`Thing::bounds_on`].
    pub bounds: Rect,
    /// Whether it stands on the floor, and so follows a slope.
    stands: bool,
    /// For a key or a door, its colour's index in [`Layout::colours`](super::Layout::colours).
    pub colour: u32,
    pub role: Role,
}

/// What the rules need of a thing, beyond its kind.
#[derive(Clone, Debug)]
pub(crate) enum Role {
    Plain,
    Door(Needs),
    Exit {
        level: Option<Name>,
        entrance: Option<Name>,
    },
    Entrance(Side),
    Source(Source),
    Spawner(Brood),
    /// The life that it takes or gives back.
    Life(u32),
    Bounce(Fixed),
}

/// What wires start from.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub wires: Arc<[EntityId]>,
    pub starts_on: bool,
    /// Whether it can be flipped only once.
    pub once: bool,
    /// How long after it was last worked it goes back, if it does.
    pub hold_ticks: Option<u32>,
}

/// What a spawner releases.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brood {
    pub needs: Needs,
    pub interval_ticks: u32,
    pub total: Option<u32>,
}

impl Thing {
    /// Nothing, if the entity is not a thing.
    pub fn new(id: &EntityId, entity: &Entity, view: View, types: &Table<CustomType>) -> Option<Self> {
        let floating =
            |kind, cell, bounds, role| Self { id: id.clone(), kind, cell, bounds, stands: false, colour: 0, role };
        let filling = |kind, cell, size, role| floating(kind, cell, Rect::of_area(Area::new(cell, size)), role);
        // The box of a cell with its sides and its top moved out by tenths of a tile.
        let standing = |kind, cell: Cell, sides: i32, top: i32, role| {
            let mut bounds = Rect::of_cell(cell).grown(Fixed::ratio(sides, 10), Fixed::ZERO);
            bounds.min.y -= Fixed::ratio(top, 10);
            Self { stands: true, ..floating(kind, cell, bounds, role) }
        };
        let one_cell = Size::new(1, 1);
        Some(match view {
            View::Crystal(crystal) => filling(ThingKind::Crystal, crystal.at, one_cell, Role::Plain),
            View::Key(key) => filling(ThingKind::Key { colour: key.colour }, key.at, one_cell, Role::Plain),
            View::Exit(exit) => {
                standing(ThingKind::Exit, exit.at, 0, 0, Role::Exit { level: exit.level, entrance: exit.entrance })
            }
            View::Entrance(way) => {
                standing(ThingKind::Entrance { name: way.name }, way.at, 0, 0, Role::Entrance(way.facing.into()))
            }
            View::Checkpoint(checkpoint) => standing(ThingKind::Checkpoint, checkpoint.at, 0, 10, Role::Plain),
            View::Sign(sign) => standing(ThingKind::Sign { text: sign.text }, sign.at, 10, 10, Role::Plain),
            View::Spring(spring) => {
                standing(ThingKind::Spring { height: spring.height }, spring.at, -1, -5, Role::Plain)
            }
            View::Door(door) => {
                let kind = ThingKind::Door { colour: door.colour };
                filling(kind, door.at, Size::new(1, door.height), Role::Door(door.needs))
            }
            View::Switch(switch) => {
                let source = Source::new(switch.wires, switch.time.map(ticks));
                let source = Source { starts_on: switch.on, once: switch.once, ..source };
                standing(ThingKind::Switch, switch.at, -2, 0, Role::Source(source))
            }
            View::Plate(plate) => {
                let role = Role::Source(Source::new(plate.wires, Some(ticks(plate.hold) + 1)));
                let mut thing = filling(ThingKind::Plate, plate.at, Size::new(plate.width, 1), role);
                (thing.bounds.min.y, thing.stands) = (thing.bounds.max.y - PLATE_HEIGHT, true);
                thing
            }
            View::Trigger(trigger) => {
                let source = Source::new(trigger.wires, (!trigger.stays_on).then_some(1));
                filling(ThingKind::Trigger, trigger.at, trigger.size, Role::Source(source))
            }
            View::Spawner(spawner) => {
                let brood =
                    Brood { needs: spawner.needs, interval_ticks: ticks(spawner.interval), total: spawner.total };
                standing(ThingKind::Spawner, spawner.at, 0, 0, Role::Spawner(brood))
            }
            View::Custom => {
                let (declared, at) = (types.get(entity.type_name())?, entity.position()?);
                let kind = ThingKind::Custom { type_name: entity.type_name().clone(), effect: declared.effect };
                let corner = Vector::from_f64(at.x, at.y);
                let bounds = Rect::new(corner, corner + Vector::from_pair(declared.size));
                floating(kind, at.cell(), bounds, Role::of_custom(entity, declared)?)
            }
            _ => return None,
        })
    }

    #[inline]
    pub fn bounds_on(&self, terrain: &Terrain) -> Rect {
        if self.stands { self.bounds.shifted(Axis::Y.vector(terrain.seat(self.cell))) } else { self.bounds }
    }

    /// All the cells that it can be in, on any terrain.
    pub fn reach(&self) -> Area {
        self.bounds.grown(Fixed::ZERO, if self.stands { Fixed::ONE } else { Fixed::ZERO }).cells()
    }

    pub fn launch_height(&self) -> Option<Fixed> {
        match (&self.kind, &self.role) {
            (ThingKind::Spring { height }, _) => Some(Fixed::whole(*height)),
            (_, Role::Bounce(height)) => Some(*height),
            _ => None,
        }
    }

    pub fn source(&self) -> Option<&Source> {
        if let Role::Source(source) = &self.role { Some(source) } else { None }
    }

    pub fn effect(&self) -> Option<Effect> {
        if let ThingKind::Custom { effect, .. } = self.kind { Some(effect) } else { None }
    }

    /// Whether the game counts it among the crystals.
    pub fn is_counted(&self) -> bool {
        matches!(self.kind, ThingKind::Crystal | ThingKind::Custom { effect: Effect::Collect, .. })
    }
}

impl Role {
    fn of_custom(entity: &Entity, declared: &CustomType) -> Option<Self> {
        match declared.effect {
            Effect::Nothing => None,
            Effect::Collect => Some(Self::Plain),
            Effect::Hurt | Effect::Heal => Some(Self::Life(life(declared.amount))),
            Effect::Bounce => Some(Self::Bounce(Fixed::from_f64(declared.bounce_height))),
            Effect::Signal => {
                let wires = entity.fields()?.get("wires").and_then(Vec::from_value);
                Some(Self::Source(Source::new(wires.unwrap_or_default(), None)))
            }
        }
    }
}

impl Source {
    fn new(mut wires: Vec<EntityId>, hold_ticks: Option<u32>) -> Self {
        wires.sort_unstable();
        wires.dedup();
        Self { wires: wires.into(), starts_on: false, once: false, hold_ticks }
    }
}
