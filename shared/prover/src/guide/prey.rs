//! Where the heads of monsters come by that the player could bounce off.

use ledge_format::Buttons;
use ledge_sim::{MonsterState, World};
use rustc_hash::{FxHashMap, FxHashSet};

use super::spots::column_at;
use crate::{Stop, chart::Chart};

/// For each column, the heights.
pub(super) type Heads = FxHashMap<i32, Vec<f64>>;

/// How long the monsters are watched: at the most, and in all if there are many.
const WATCHED_TICKS: [usize; 2] = [900, 1_000_000];
const TICKS_PER_LOOK: usize = 5;

/// Watches the monsters of `world`, with a player who does nothing.
pub(super) fn heads(chart: &Chart, world: &World, stop: Stop<'_>) -> Heads {
    let (mut heads, mut seen) = (Heads::default(), FxHashSet::default());
    if !chart.is_prey.contains(&true) {
        return heads;
    }
    let mut world = world.clone();
    let looks = WATCHED_TICKS[0].min(WATCHED_TICKS[1] / chart.is_prey.len()).div_ceil(TICKS_PER_LOOK);
    for _ in (0..looks).take_while(|_| !stop()) {
        (0..TICKS_PER_LOOK).for_each(|_| _ = world.step(Buttons::NONE));
        for monster in world.monsters().filter(|one| chart.is_prey[one.index] && one.state != MonsterState::Dead) {
            let (column, y) = (column_at(chart, monster.body.feet.x.to_f64()), monster.body.bounds.min.y.to_f64());
            if seen.insert((column, y.round() as i32)) {
                heads.entry(column).or_default().push(y);
            }
        }
    }
    heads
}
