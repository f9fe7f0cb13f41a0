//! A level's entities by where they show, kept up to date from what changed between snapshots.

use std::{collections::BTreeMap, sync::Arc};

use glam::{IVec2, Vec2, vec2};
use ledge_format::{
    Cell, Entities, Entity, EntityId, Game, Name,
    entity::{CustomType, View},
    schema::Table,
};

use super::lamps::LONGEST_CHAIN;
use crate::{Rect, snapshot::changed_entities};

/// The sides of the buckets of each tier, in tiles. An entity lies in the first tier that it fits.
const BUCKET_SIDES: [f32; 4] = [32.0, 256.0, 4096.0, 131_072.0];
/// How far a thing's picture and its own light reach beyond its box.
const OVERHANG: f32 = 5.0;

pub(super) fn corner(cell: Cell) -> Vec2 {
    vec2(cell.x as f32, cell.y as f32)
}

/// An entity, ready to draw.
#[derive(Clone)]
pub(super) struct Placed {
    pub id: EntityId,
    pub view: View,
    /// The key of the game's own sprite for it.
    pub role: Name,
    /// The box that it takes up where it starts.
    pub bounds: Rect,
    /// Everything that it can paint or light.
    pub reach: Rect,
}

impl Placed {
    pub fn new(id: EntityId, entity: &Entity, game: &Game) -> Option<Self> {
        let (at, extent, view) = (entity.position()?, entity.extent(game), entity.view());
        let bounds = Rect::new(vec2(at.x as f32, at.y as f32), vec2(extent.x as f32, extent.y as f32));
        let reach = match &view {
            View::Light(light) => bounds.grown((light.radius as f32).max(LONGEST_CHAIN as f32) + 1.0),
            View::Prop(_) => Rect::around(bounds.centre(), Vec2::splat(bounds.size().length())),
            View::Mover(mover) => {
                let stops = mover.path.iter().map(|&stop| corner(stop));
                let (min, max) = stops.fold((bounds.min, bounds.min), |(min, max), at| (min.min(at), max.max(at)));
                Rect { min, max: max + bounds.size() }.grown(OVERHANG)
            }
            _ => bounds.grown(OVERHANG),
        };
        Some(Self { id, role: super::outfits::role(entity.type_name(), &view), view, bounds, reach })
    }

    fn bucket(&self) -> (usize, i32, i32) {
        let smaller = BUCKET_SIDES.partition_point(|&side| side < self.reach.size().max_element());
        let tier = smaller.min(BUCKET_SIDES.len() - 1);
        let IVec2 { x, y } = (self.reach.min / BUCKET_SIDES[tier]).floor().as_ivec2();
        (tier, y, x)
    }
}

/// A level's entities by where they show. A clone shares them, so a worker can keep one up to date.
#[derive(Clone, Default)]
pub struct Index {
    entities: Entities,
    types: Table<CustomType>,
    /// By tier, row and column of the top-left corner of each one's reach, and then by id.
    buckets: BTreeMap<(usize, i32, i32), Arc<Vec<Placed>>>,
}

impl Index {
    /// Catches up with `entities`, at the cost of what changed.
    pub fn update(&mut self, entities: &Entities, game: &Game) {
        if self.types != game.entity_types {
            *self = Self { types: game.entity_types.clone(), ..Self::default() };
        }
        if self.entities.ptr_eq(entities) {
            return;
        }
        let old = std::mem::replace(&mut self.entities, entities.clone());
        for (removed, added) in changed_entities(&old, entities) {
            let place = |(id, entity): (&EntityId, &Entity)| Placed::new(id.clone(), entity, game);
            if let Some(gone) = removed.and_then(place) {
                let bucket = Arc::make_mut(self.buckets.entry(gone.bucket()).or_default());
                if let Ok(found) = bucket.binary_search_by(|other| other.id.cmp(&gone.id)) {
                    bucket.remove(found);
                }
                if bucket.is_empty() {
                    self.buckets.remove(&gone.bucket());
                }
            }
            if let Some(new) = added.and_then(place) {
                let bucket = Arc::make_mut(self.buckets.entry(new.bucket()).or_default());
                bucket.insert(bucket.partition_point(|other| other.id < new.id), new);
            }
        }
    }

    /// The buckets that may hold something that reaches `view`, each with its tier.
    pub(super) fn near(&self, view: Rect) -> Vec<(usize, &[Placed])> {
        let mut found = Vec::new();
        let view = Rect::from(view.cells());
        for (tier, side) in BUCKET_SIDES.into_iter().enumerate().filter(|_| !view.is_empty()) {
            let (first, last) = ((view.min / side).floor().as_ivec2() - 1, (view.max / side).floor().as_ivec2());
            let rows = (first.y..=last.y).flat_map(|y| self.buckets.range((tier, y, first.x)..=(tier, y, last.x)));
            found.extend(rows.map(|(_, bucket)| (tier, bucket.as_slice())));
        }
        found
    }
}
