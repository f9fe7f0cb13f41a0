//! Finds entities by where they stand, without looking at the others.

use std::{collections::BTreeMap, sync::Arc};

use imbl::{OrdMap, ordmap::DiffItem};
use ledge_format::{Area, Cell, Entities, Entity, EntityId, Game, Pair, Point, entity::Wiring};

use super::Progress;

/// Tiles along one side of a bucket.
const BUCKET_SIDE: i32 = 16;

/// The box that an entity takes up, in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// Its top-left corner.
    pub at: Point,
    /// Its width and height.
    pub extent: Pair,
}

impl Footprint {
    /// That of `entity`, unless it has no place.
    pub fn of(entity: &Entity, game: &Game) -> Option<Self> {
        Some(Self { at: entity.position()?, extent: entity.extent(game) })
    }

    /// Its bottom-right corner.
    pub fn end(self) -> Point {
        Point::new(self.at.x + self.extent.x, self.at.y + self.extent.y)
    }

    /// Its middle.
    pub fn centre(self) -> Point {
        Point::new(self.at.x + self.extent.x / 2.0, self.at.y + self.extent.y / 2.0)
    }

    /// The cells that it touches.
    pub fn cells(self) -> Area {
        Area { min: self.at.cell(), end: Cell::new(self.end().x.ceil() as i32, self.end().y.ceil() as i32) }
    }

    /// Whether it holds `point`.
    pub fn contains(self, point: Point) -> bool {
        (self.at.x..self.end().x).contains(&point.x) && (self.at.y..self.end().y).contains(&point.y)
    }

    /// The row and column of the bucket of its corner. What is larger than a bucket has none.
    fn bucket(self) -> Option<(i32, i32)> {
        (self.extent.x.max(self.extent.y) <= BUCKET_SIDE.into()).then(|| bucket_of(self.at.cell()))
    }
}

fn bucket_of(cell: Cell) -> (i32, i32) {
    (cell.y.div_euclid(BUCKET_SIDE), cell.x.div_euclid(BUCKET_SIDE))
}

type Bucket = BTreeMap<EntityId, Footprint>;

/// The footprints of a level's entities, in buckets. Cloning is cheap.
#[derive(Clone, Default)]
pub struct Places {
    known: Entities,
    pub(super) wiring: Wiring,
    /// The game whose types gave the footprints their sizes.
    game: Option<Arc<Game>>,
    buckets: OrdMap<Option<(i32, i32)>, Arc<Bucket>>,
}

impl Places {
    /// Catches up with `entities`, at the cost of what changed.
    pub(super) fn follow(&mut self, entities: &Entities, game: &Arc<Game>, progress: &Progress) {
        let known = std::mem::replace(&mut self.known, entities.clone());
        self.wiring.follow(entities);
        let is_retyped = |old: &Arc<Game>| !Arc::ptr_eq(old, game) && old.entity_types != game.entity_types;
        if let Some(old) = self.game.replace(game.clone()).filter(is_retyped) {
            let is_own = |name| old.entity_types.contains_key(name) || game.entity_types.contains_key(name);
            for (id, entity) in known.iter().filter(|(_, entity)| is_own(entity.type_name())) {
                self.shift(id, Footprint::of(entity, &old), Footprint::of(entity, game));
            }
        }
        for change in progress.counting("Sorting entities", known.len().max(entities.len()), known.diff(entities)) {
            let footprint = |entity| Footprint::of(entity, game);
            match change {
                DiffItem::Add(id, new) => self.shift(id, None, footprint(new)),
                DiffItem::Update { old: (id, old), new: (_, new) } => self.shift(id, footprint(old), footprint(new)),
                DiffItem::Remove(id, old) => self.shift(id, footprint(old), None),
            }
        }
    }

    fn shift(&mut self, id: &EntityId, from: Option<Footprint>, to: Option<Footprint>) {
        if let Some(key) = from.map(Footprint::bucket).filter(|key| Some(*key) != to.map(Footprint::bucket))
            && let Some(bucket) = self.buckets.get_mut(&key).map(Arc::make_mut)
        {
            bucket.remove(id);
            if bucket.is_empty() {
                self.buckets.remove(&key);
            }
        }
        if let Some(to) = to.filter(|to| Some(*to) != from) {
            Arc::make_mut(self.buckets.entry(to.bucket()).or_default()).insert(id.clone(), to);
        }
    }

    /// The entities that touch `area`.
    pub fn within(&self, area: Area) -> impl Iterator<Item = (&EntityId, Footprint)> {
        let (first, last) = (bucket_of(area.min.offset(-BUCKET_SIDE, -BUCKET_SIDE)), bucket_of(area.end));
        let columns = first.1..=last.1.max(first.1);
        let rows = (first.0..=last.0)
            .flat_map(move |row| self.buckets.range(Some((row, *columns.start()))..=Some((row, *columns.end()))));
        let near = rows.map(|(_, bucket)| bucket).chain(self.buckets.get(&None)).flat_map(|bucket| bucket.iter());
        near.map(|(id, footprint)| (id, *footprint))
            .filter(move |(_, footprint)| !footprint.cells().intersection(area).is_empty())
    }

    /// The entities under `point`, the smallest first, so that a large one never hides a small one.
    pub fn at(&self, point: Point) -> Vec<&EntityId> {
        let near = self.within(Area::spanning(point.cell(), point.cell()));
        let mut under: Vec<_> = near.filter(|(_, footprint)| footprint.contains(point)).collect();
        under.sort_by(|(_, a), (_, b)| (a.extent.x * a.extent.y).total_cmp(&(b.extent.x * b.extent.y)));
        under.into_iter().map(|(id, _)| id).collect()
    }
}
