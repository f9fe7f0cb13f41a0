//! How much time is spent in each cell, and that of wanderers over many seeds.

use std::collections::BTreeSet;

use ledge_format::{
    Buttons, Cell, Entity, EntityId, Game, Level,
    entity::{Behaviour, Monster, Spawner, View},
};
use ledge_sim::{TICKS_PER_SECOND, World};
use rustc_hash::FxHashMap;

use crate::cast;

/// How long each seed is followed, and how often it is looked at.
const WANDER_TICKS: u64 = 30 * TICKS_PER_SECOND as u64;
const LOOK_TICKS: u64 = 4;
/// Many wanderers get fewer seeds, to keep within this many steps of one monster.
const BUDGET_STEPS: u64 = 3_000_000;
const MOST_SEEDS: u64 = 64;
const FEWEST_SEEDS: u64 = 4;

/// Ticks spent in each cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heat(FxHashMap<Cell, u64>);

impl Heat {
    pub(crate) fn add(&mut self, cell: Cell, ticks: u64) {
        if ticks > 0 {
            *self.0.entry(cell).or_default() += ticks;
        }
    }

    /// The ticks spent in `cell`.
    pub fn at(&self, cell: Cell) -> u64 {
        self.0.get(&cell).copied().unwrap_or(0)
    }

    /// Each cell that was visited, in no order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, u64)> {
        self.0.iter().map(|(cell, ticks)| (*cell, *ticks))
    }

    /// The cell with the most ticks.
    pub fn hottest(&self) -> Option<(Cell, u64)> {
        self.cells().max_by_key(|(cell, ticks)| (*ticks, cell.x, cell.y))
    }
}

/// Where wanderers go when left alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wandering {
    /// Summed over all of them and all seeds.
    pub heat: Heat,
    /// How many wanderers were followed.
    pub monsters: usize,
    /// Over how many seeds.
    pub seeds: u64,
}

impl Wandering {
    /// Follows the wanderers among `wanted`, and those of its spawners, for half a minute on each seed.
    pub fn of(level: &Level, game: &Game, wanted: &BTreeSet<EntityId>) -> Self {
        let is_followed = |id: &EntityId, entity: &Entity| {
            wanted.contains(id)
                && matches!(
                    entity.view(),
                    View::Monster(Monster { behaviour: Behaviour::Wander, .. })
                        | View::Spawner(Spawner { behaviour: Behaviour::Wander, .. })
                )
        };
        let level = cast::with_monsters(level, is_followed);
        let first = World::without_player(&level, game, 0);
        let followed = first.monsters().filter(|monster| {
            level
                .entities
                .get_key_value(cast::entity_of(monster, &first))
                .is_some_and(|(id, entity)| is_followed(id, entity))
        });
        let followed: Vec<_> = followed.map(|monster| monster.index).collect();
        let monsters = followed.len();
        let seeds = (monsters > 0).then(|| BUDGET_STEPS / (first.monsters().count() as u64 * WANDER_TICKS));
        let mut wandering = Self { monsters, ..Self::default() };
        for seed in 1..=seeds.map_or(0, |seeds| seeds.clamp(FEWEST_SEEDS, MOST_SEEDS)) {
            let mut world = World::without_player(&level, game, seed);
            for _ in 0..WANDER_TICKS / LOOK_TICKS {
                (0..LOOK_TICKS).for_each(|_| _ = world.step(Buttons::NONE));
                for monster in
                    followed.iter().filter_map(|index| world.monster(*index)).filter(|monster| monster.life > 0)
                {
                    wandering.heat.add(monster.body.feet.cell_above(), LOOK_TICKS);
                }
            }
            wandering.seeds += 1;
        }
        wandering
    }
}
