//! How a monster starts: one that is placed, or one of those that a spawner can have out at once.

use std::sync::Arc;

use ledge_format::{
    Cell, EntityId,
    entity::{Behaviour, Monster, Spawner},
    rules::Movement,
};

use crate::{Fixed, Vector, geometry::Side, tuning::Kind};

#[derive(Clone, Debug)]
pub(crate) struct Spawn {
    pub id: EntityId,
    /// An index into the tuning's kinds.
    pub kind: usize,
    pub cell: Cell,
    pub behaviour: Behaviour,
    pub facing: Side,
    /// The least and greatest x of a patrol's middle.
    pub range: Option<[Fixed; 2]>,
    pub path: Option<Arc<Path>>,
    /// Its spawner, and its number there from 1.
    pub slot: Option<Arc<(EntityId, u32)>>,
}

/// What a flying patrol goes through.
#[derive(Debug)]
pub(crate) struct Path {
    /// At least two, the first being its own.
    pub cells: Vec<Cell>,
    pub looping: bool,
}

impl Spawn {
    /// Nothing, for an unknown kind.
    pub fn new(id: &EntityId, monster: &Monster, kinds: &[Kind]) -> Option<Self> {
        let kind = kinds.binary_search_by(|kind| kind.name.cmp(&monster.kind)).ok()?;
        let movement = kinds[kind].movement;
        let behaviour = if movement == Movement::Fixed { Behaviour::Guard } else { monster.behaviour };
        let path = Path::of(monster).filter(|_| movement == Movement::Fly && behaviour == Behaviour::Patrol);
        // The margin keeps a rounded x within the last column too.
        let margin = Fixed::ratio(1, 64);
        let range = monster.range.filter(|_| behaviour == Behaviour::Patrol && path.is_none()).map(|columns| {
            let (first, last) = (columns.first.min(columns.last), columns.first.max(columns.last));
            [Fixed::whole(first) + margin, Fixed::whole(last + 1) - margin]
        });
        let x = Vector::standing_in(monster.at).x;
        let towards_range = range.and_then(|[least, greatest]| Side::of(x.clamp(least, greatest) - x));
        let facing = towards_range.unwrap_or(monster.facing.into());
        Some(Self {
            id: id.clone(),
            kind,
            cell: monster.at,
            behaviour,
            facing,
            range,
            path: path.map(Arc::new),
            slot: None,
        })
    }

    pub fn slots_of(id: &EntityId, spawner: &Spawner, kinds: &[Kind]) -> impl Iterator<Item = Self> {
        let Spawner { kind, at, behaviour, facing, path, limit, total, properties, .. } = spawner.clone();
        let monster = Monster { kind, at, behaviour, facing, range: None, path, looping: false, properties };
        let pattern = Self::new(id, &monster, kinds);
        (1..=limit.min(total.unwrap_or(limit))).filter_map(move |number| {
            let slot = Some(Arc::new((id.clone(), number)));
            Some(Self { id: format!("{id}#{number}").as_str().into(), slot, ..pattern.clone()? })
        })
    }

    /// How much of `distance` to `side` from `x` keeps within its range. Outside that it is free.
    #[inline]
    pub fn within_range(&self, x: Fixed, side: Side, distance: Fixed) -> Fixed {
        match self.range {
            Some([least, greatest]) if (least.floor()..=greatest.floor()).contains(&x.floor()) => {
                distance.min(if side == Side::Left { x - least } else { greatest - x }).max(Fixed::ZERO)
            }
            _ => distance,
        }
    }

    /// Its entity and its number there, by which spawns are ordered.
    pub fn key(&self) -> (&EntityId, u32) {
        self.slot.as_deref().map_or((&self.id, 0), |(spawner, number)| (spawner, *number))
    }
}

impl Path {
    fn of(monster: &Monster) -> Option<Self> {
        let mut cells: Vec<_> = std::iter::once(monster.at).chain(monster.path.iter().copied()).collect();
        cells.dedup();
        if monster.looping {
            cells.pop_if(|last| *last == monster.at);
        }
        (cells.len() > 1).then_some(Self { cells, looping: monster.looping })
    }
}
