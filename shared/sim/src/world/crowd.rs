//! Finds the monsters near an area, however many there are elsewhere.
//!
//! Each is filed under where it was when the index was last made. One that goes far from there is a stray, which
//! every search looks at, until there are enough of them to make a new index worth its cost.

use std::sync::Arc;

use ledge_format::{Area, Cell, Size};

use crate::{
    Fixed, Rect,
    layout::Index,
    monster::{LOOK_AHEAD, Monster},
};

/// Up to this many are quicker to look through than to file.
const FEW: usize = 64;
/// How far a monster goes before it is a stray, in tiles.
const STRAY_TILES: i32 = 16;
/// The greatest side of a body.
const BODY_TILES: i32 = 8;

#[derive(Debug)]
struct Filed {
    places: Vec<Cell>,
    index: Index<u32>,
}

/// Clones share the index.
#[derive(Clone, Debug, Default)]
pub(super) struct Crowd {
    filed: Option<Arc<Filed>>,
    /// Sorted.
    strays: Vec<u32>,
}

impl Crowd {
    pub fn of(monsters: &[Monster]) -> Self {
        let filed = (monsters.len() > FEW).then(|| {
            let places: Vec<_> = monsters.iter().map(|monster| monster.body.feet.cell_above()).collect();
            let index = Index::new(places.iter().map(|cell| Area::new(*cell, Size::new(1, 1))).zip(0..).collect());
            Arc::new(Filed { places, index })
        });
        Self { filed, strays: Vec::new() }
    }

    /// To be told of each monster that has moved, other than by coasting.
    #[inline]
    pub fn note(&mut self, index: usize, monster: &Monster) {
        let Some(filed) = &self.filed else { return };
        let (then, now) = (filed.places[index], monster.body.feet.cell_above());
        if (now.x - then.x).abs().max((now.y - then.y).abs()) > STRAY_TILES
            && let Err(place) = self.strays.binary_search(&(index as u32))
        {
            self.strays.insert(place, index as u32);
        }
    }

    #[inline]
    pub fn tidy(&mut self, monsters: &[Monster]) {
        if self.strays.len() > FEW + monsters.len() / 16 {
            *self = Self::of(monsters);
        }
    }

    /// The indexes of the living `monsters` that overlap `area`, in order.
    pub fn within<'a>(&self, monsters: &'a [Monster], area: Rect) -> impl Iterator<Item = usize> + use<'a> {
        let mut near = Vec::new();
        if let Some(filed) = &self.filed {
            let reach = Fixed::whole(STRAY_TILES + BODY_TILES + 1);
            filed.index.visit(area.grown(reach + LOOK_AHEAD, reach).cells(), |index| near.push(index));
            near.extend(&self.strays);
            near.retain(|index| monsters[*index as usize].body.bounds().overlaps(area));
            near.sort_unstable();
            near.dedup();
        }
        let unfiled = 0..if self.filed.is_some() { 0 } else { monsters.len() };
        let candidates = unfiled.chain(near.into_iter().map(|index| index as usize));
        candidates.filter(move |index| monsters[*index].body.bounds().overlaps(area) && monsters[*index].is_alive())
    }
}
