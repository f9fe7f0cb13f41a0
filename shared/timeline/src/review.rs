//! What many runs of one level say together: who won, where they died and where the time went.

use std::collections::BTreeMap;

use ledge_format::{Area, Cell, Footprint, Life, LifeEnd};
use ledge_sim::Vector;

use crate::{Fate, Heat};

/// A death within this many cells of the first at a place counts as at that place.
const PLACE_TILES: i32 = 2;

/// The sum of some runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// How many there are.
    pub runs: usize,
    /// How long each of those that won took, the quickest first.
    pub winning_ticks: Vec<u64>,
    /// The middle of each place where players died, and how many did, the worst first.
    pub deaths: Vec<([f32; 2], usize)>,
    /// Where living players spent their time.
    pub time: Heat,
}

fn cell_of((_, x, y): Footprint) -> Cell {
    Vector::from_f64(x.into(), y.into()).cell_above()
}

impl Review {
    /// Sums up these trails.
    pub fn of<'a>(trails: impl IntoIterator<Item = &'a [Life]>) -> Self {
        let mut review = Self::default();
        let mut places: BTreeMap<_, Vec<Footprint>> = BTreeMap::new();
        for lives in trails {
            let fate = Fate::of(lives);
            review.runs += 1;
            review.winning_ticks.extend(fate.won.then_some(fate.ticks));
            for life in lives {
                for pair in life.path.windows(2) {
                    review.time.add(cell_of(pair[0]), pair[1].0.saturating_sub(pair[0].0).into());
                }
                if let Some(last) = life.path.last().filter(|_| life.end == LifeEnd::Died) {
                    let (cell, reach) = (cell_of(*last), PLACE_TILES);
                    let mut near = Area::spanning(cell.offset(-reach, -reach), cell.offset(reach, reach)).cells();
                    places.entry(near.find(|near| places.contains_key(near)).unwrap_or(cell)).or_default().push(*last);
                }
            }
        }
        for deaths in places.into_values() {
            let mean = |part: fn(&Footprint) -> f32| deaths.iter().map(part).sum::<f32>() / deaths.len() as f32;
            review.deaths.push(([mean(|death| death.1), mean(|death| death.2)], deaths.len()));
        }
        review.deaths.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        review.winning_ticks.sort_unstable();
        review
    }
}
