//! The least that a body can have dropped by a given time, with the best use of blows, air jumps and dashes.

use std::ops::Range;

use super::flight::HAIR;
use crate::chart::{Fall, LONGEST_FALL_TICKS, Physique};

const MOST_COUNTED_BLOWS: f64 = 16.0;

/// What monsters can do to a body in one flight.
pub(super) struct Blows {
    pub most: f64,
    /// The time that the speed from one can save.
    pub ticks_saved: f64,
}

pub(super) fn slowest_fall(physique: &Physique, blows: Option<Blows>) -> Fall {
    let (jump, dash) = (physique.air_jump, physique.dash);
    let jumps = (0..physique.air_jumps).map(|_| (jump.height + HAIR, jump.ticks + 1.0));
    let restarts = jumps.chain((0..dash.in_air).map(|_| (0.0, dash.worth_ticks + 1.0)));
    let plain = blows.map_or_else(|| physique.fall.clone(), |blows| with_blows(physique, &blows));
    restarts.fold(plain, |fall, (lift, ticks)| with_restart(&fall, &physique.fall, lift, ticks.ceil() as usize))
}

/// `before` with one more move, which lifts the body within `delay` ticks and starts a `plain` fall afresh.
fn with_restart(before: &Fall, plain: &Fall, lift: f64, delay: usize) -> Fall {
    let (last, deepest) = (plain.depths.len() - 1, before.depth_after(f64::INFINITY));
    let drop = |ticks: usize| plain.depths[ticks.min(last)] + ticks.saturating_sub(last) as f64 * plain.top_speed();
    let mut depths = vec![0.0; (2 * before.depths.len()).min(LONGEST_FALL_TICKS)];
    // As falls speed up, the best moment for the move comes no sooner in a longer flight.
    let mut parts: Vec<(Range<usize>, [usize; 2])> = vec![(0..depths.len(), [0, before.depths.len() - 1])];
    while let Some((times, [soonest, latest])) = parts.pop() {
        let time = times.start.midpoint(times.end);
        let by_moment =
            (soonest..=latest.min(time)).map(|moment| (before.depths[moment] + drop(time - moment), moment));
        if let Some((depth, best)) = by_moment.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| !times.is_empty()) {
            depths[time] = depth;
            parts.extend([(times.start..time, [soonest, best]), (time + 1..times.end, [best, latest])]);
        }
    }
    depths.truncate(depths.partition_point(|depth| *depth < deepest).max(1));
    let waiting = std::iter::repeat_n(depths[0], delay);
    Fall { depths: waiting.chain(depths).map(|depth| depth - lift).collect() }
}

/// Each blow lifts the body and starts its fall afresh. As falls speed up, equal parts lose the least height, but
/// a part between two blows lasts for as long as the player is invulnerable, unless a move in the air splits it.
fn with_blows(physique: &Physique, Blows { most, ticks_saved }: &Blows) -> Fall {
    let Physique { abilities, fall, .. } = physique;
    let lift = abilities.knock_back_height.to_f64() + HAIR;
    let lift_ticks = physique.ticks_to_rise(lift) + 1.0;
    let least_between = (f64::from(abilities.invulnerable_ticks) - lift_ticks).max(0.0);
    let drop = |ticks: f64| {
        let [before, after] = [ticks, ticks + 1.0].map(|ticks| fall.depth_after(ticks));
        before + (after - before) * ticks.fract()
    };
    let with_blows = |blows: f64, ticks: f64| {
        let falling = (ticks - blows * (lift_ticks + ticks_saved)).max(0.0);
        let long_parts = (blows - 1.0 - f64::from(physique.air_jumps + physique.dash.in_air)).max(0.0);
        let (long, others) = ((falling / (blows + 1.0)).max(least_between), blows + 1.0 - long_parts);
        long_parts * drop(long) + others * drop((falling - long_parts * long).max(0.0) / others) - blows * lift
    };
    // For more blows than are worked out one by one, only the parts between them are counted.
    let counted = most.min(MOST_COUNTED_BLOWS);
    let many = [counted + 1.0, *most].map(|blows| if *most > counted { with_blows(blows, 0.0) } else { f64::MAX });
    let deepest = many[0].min(many[1]).min(fall.depth_after(f64::INFINITY));

    let mut depths = Vec::new();
    while depths.last().is_none_or(|depth| *depth < deepest) && depths.len() < LONGEST_FALL_TICKS {
        let ticks = depths.len() as f64;
        depths.push((1..=counted as u32).map(|blows| with_blows(blows.into(), ticks)).fold(deepest, f64::min));
    }
    Fall { depths }
}
