//! A level's entities, compiled into what never changes during play. Each list is in the order of ids.

mod index;
mod track;

use std::collections::BTreeMap;

use ledge_format::{
    Area, Cell, Entities, Entity, EntityId, Name, Size,
    entity::{Behaviour, Monster, View},
};

use self::index::Index;
pub(crate) use self::track::{MoverPlace, Track};
use crate::{Fixed, Rect, ThingKind, Vector, geometry::Side, tuning::Kind};

/// A crystal, key, door, spring, checkpoint, sign or exit.
#[derive(Debug)]
pub(crate) struct Thing {
    pub id: EntityId,
    pub kind: ThingKind,
    pub cell: Cell,
    pub bounds: Rect,
    /// For a key or a door, its colour's index in [`Layout::colours`].
    pub colour: u32,
}

/// How a monster starts.
#[derive(Debug)]
pub(crate) struct Spawn {
    pub id: EntityId,
    /// An index into the tuning's kinds.
    pub kind: usize,
    pub cell: Cell,
    pub behaviour: Behaviour,
    pub facing: Side,
    /// The least and greatest x of a patrol's middle.
    pub range: Option<[Fixed; 2]>,
}

/// What every body reacts to, besides terrain. Each holds an index into its list.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fixture {
    Door(u32),
    Spring(u32),
    Mover(u32),
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub start: Option<Cell>,
    pub things: Vec<Thing>,
    pub spawns: Vec<Spawn>,
    pub tracks: Vec<Track>,
    pub colours: Vec<Name>,
    pub crystal_total: u32,
    pub fixtures: Index<Fixture>,
    pub things_by_place: Index<u32>,
}

impl Layout {
    /// Leaves out entities of an unknown type and monsters of an unknown kind.
    pub fn new(entities: &Entities, kinds: &[Kind]) -> Self {
        let (mut start, mut things, mut spawns, mut tracks) = (None, Vec::new(), Vec::new(), Vec::new());
        let (mut colours, mut colour_numbers) = (Vec::new(), BTreeMap::new());
        for (id, entity) in entities.iter().filter(|(_, entity)| !is_scenery(entity)) {
            match entity.view() {
                View::Start(entity) => start = start.or(Some(entity.at)),
                View::Mover(mover) => tracks.push(Track::new(id, &mover)),
                View::Monster(monster) => spawns.extend(Spawn::new(id, &monster, kinds)),
                view => things.extend(describe_thing(view).map(|(kind, cell, bounds)| {
                    let colour = match &kind {
                        ThingKind::Key { colour } | ThingKind::Door { colour } => {
                            *colour_numbers.entry(colour.clone()).or_insert_with(|| {
                                colours.push(colour.clone());
                                colours.len() as u32 - 1
                            })
                        }
                        _ => 0,
                    };
                    Thing { id: id.clone(), kind, cell, bounds, colour }
                })),
            }
        }

        let placed_things = things.iter().zip(0..).map(|(thing, index)| (thing.bounds.cells(), index));
        let fixed = placed_things.clone().filter_map(|(area, index)| match things[index as usize].kind {
            ThingKind::Door { .. } => Some((area, Fixture::Door(index))),
            ThingKind::Spring { .. } => Some((area, Fixture::Spring(index))),
            _ => None,
        });
        let moving = tracks.iter().zip(0..).map(|(track, index)| (track.swept.cells(), Fixture::Mover(index)));
        Self {
            fixtures: Index::new(fixed.chain(moving).collect()),
            things_by_place: Index::new(placed_things.collect()),
            crystal_total: things.iter().filter(|thing| thing.kind == ThingKind::Crystal).count() as u32,
            start,
            things,
            spawns,
            tracks,
            colours,
        }
    }

    pub fn thing_index(&self, id: &EntityId) -> Option<usize> {
        self.things.binary_search_by(|thing| thing.id.cmp(id)).ok()
    }

    pub fn spawn_index(&self, id: &EntityId) -> Option<usize> {
        self.spawns.binary_search_by(|spawn| spawn.id.cmp(id)).ok()
    }

    pub fn track_index(&self, id: &EntityId) -> Option<usize> {
        self.tracks.binary_search_by(|track| track.id.cmp(id)).ok()
    }
}

/// Whether play goes the same with it as without.
pub(crate) fn is_scenery(entity: &Entity) -> bool {
    matches!(&**entity.type_name(), "Light" | "Prop")
}

fn describe_thing(view: View) -> Option<(ThingKind, Cell, Rect)> {
    // The box of a cell with its sides and its top moved out by tenths of a tile.
    let thing = |kind, cell: Cell, sides: i32, top: i32| {
        let mut bounds = Rect::of_cell(cell).grown(Fixed::ratio(sides, 10), Fixed::ZERO);
        bounds.min.y -= Fixed::ratio(top, 10);
        Some((kind, cell, bounds))
    };
    match view {
        View::Crystal(crystal) => thing(ThingKind::Crystal, crystal.at, 0, 0),
        View::Key(key) => thing(ThingKind::Key { colour: key.colour }, key.at, 0, 0),
        View::Exit(exit) => thing(ThingKind::Exit, exit.at, 0, 0),
        View::Checkpoint(checkpoint) => thing(ThingKind::Checkpoint, checkpoint.at, 0, 10),
        View::Sign(sign) => thing(ThingKind::Sign { text: sign.text }, sign.at, 10, 10),
        View::Spring(spring) => thing(ThingKind::Spring { height: spring.height }, spring.at, -1, -5),
        View::Door(door) => {
            let bounds = Rect::of_area(Area::new(door.at, Size::new(1, door.height)));
            Some((ThingKind::Door { colour: door.colour }, door.at, bounds))
        }
        _ => None,
    }
}

impl Spawn {
    fn new(id: &EntityId, monster: &Monster, kinds: &[Kind]) -> Option<Self> {
        // The margin keeps a rounded x within the last column too.
        let margin = Fixed::ratio(1, 64);
        let range = monster.range.filter(|_| monster.behaviour == Behaviour::Patrol).map(|columns| {
            let (first, last) = (columns.first.min(columns.last), columns.first.max(columns.last));
            [Fixed::whole(first) + margin, Fixed::whole(last + 1) - margin]
        });
        let x = Vector::standing_in(monster.at).x;
        let towards_range = range.and_then(|[least, greatest]| Side::of(x.clamp(least, greatest) - x));
        Some(Self {
            id: id.clone(),
            kind: kinds.binary_search_by(|kind| kind.name.cmp(&monster.kind)).ok()?,
            cell: monster.at,
            behaviour: monster.behaviour,
            facing: towards_range.unwrap_or(monster.facing.into()),
            range,
        })
    }
}
