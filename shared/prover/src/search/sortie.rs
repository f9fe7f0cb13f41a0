//! A fine search through the air round one site, for the mixes of moves that the guide and the pilot have no word for.

use std::{cmp::Reverse, collections::BinaryHeap};

use ledge_format::Buttons;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{End, Run, Search, only_if, ranking::Ranking, sites::Site};
use crate::{
    Stop,
    chart::{Chart, Keys},
    guide::SpotId,
};

/// The ticks of play that one sortie gets.
const SORTIE_TICKS: u64 = 30_000;
/// What its runs may take up together.
const MOST_BYTES: usize = 48 << 20;
/// How far from its start the player may still run on the ground, in tiles.
const RUN_UP: f64 = 3.0;

/// Sorties are counted by squares of this side.
const DISTRICT_TILES: f64 = 3.0;

/// Runs that agree in this count as one.
#[derive(PartialEq, Eq, Hash)]
struct Likeness {
    place: [i32; 2],
    speed: [i32; 2],
    moves_used: [u32; 2],
    is_dashing: bool,
    holds_jump: bool,
    keys: Keys,
    broken: u32,
}

impl Likeness {
    fn of(run: &Run, chart: &Chart) -> Self {
        let (body, fall) = (&chart.physique, run.motion.body().velocity.y.to_f64());
        let jump_speed = 2.0 * body.jump.height / body.jump.ticks;
        Self {
            place: [run.x * 2.0, run.y * 3.0].map(|at| at.floor() as i32),
            speed: [run.drift / body.run_speed, 2.0 * fall / jump_speed].map(|speed| speed.round() as i32),
            moves_used: [run.motion.air_jumps_used(), run.motion.air_dashes_used()],
            is_dashing: run.motion.is_dashing(),
            holds_jump: fall < 0.0 && run.held.contains(Buttons::JUMP),
            keys: run.keys,
            broken: run.broken,
        }
    }
}

/// The first and the further buttons of each short step that can be taken from `run`.
fn steps(run: &Run, chart: &Chart, weapon: Buttons) -> Vec<[Buttons; 2]> {
    let holds_jump = run.held.contains(Buttons::JUMP);
    let can_dash = chart.physique.dash.distance > 0.0 && !run.motion.is_dashing();
    let mut steps = Vec::new();
    for side in [Buttons::LEFT, Buttons::RIGHT, Buttons::NONE].map(|side| side | weapon) {
        steps.extend([[side; 2], [side | Buttons::JUMP; 2]]);
        steps.extend((holds_jump && chart.physique.has_second_jumps()).then_some([side, side | Buttons::JUMP]));
        steps.extend((can_dash && side != weapon).then_some([side | Buttons::DASH, side]));
    }
    steps
}

impl Search<'_> {
    /// Keeps each landing that it comes to, and returns the run if one got to the goal.
    pub(super) fn sortie(&mut self, stop: Stop<'_>) -> Option<Run> {
        let (chart, (home, first)) = (self.chart, self.base_for_sortie()?);
        let (origin, first_tick) = ([first.x, first.y], first.world.tick());
        let aim = self.aim_from(home);
        let weapon = only_if(chart.physique.abilities.has_spell && self.random.u32(..4) == 0, Buttons::FIRE);
        let most_runs = MOST_BYTES / first.bytes();
        let (mut seen, mut crowds) = (FxHashSet::default(), FxHashMap::<[i32; 2], u32>::default());
        let (mut queue, mut runs, until) =
            (BinaryHeap::from([Reverse((0, 0))]), vec![Some(first)], self.work + SORTIE_TICKS);

        while self.work < until && runs.len() < most_runs && !stop() {
            let from = queue.pop().and_then(|Reverse((_, index)): Reverse<(u32, usize)>| runs[index].take())?;
            let ticks = self.random.u32(2..=6);
            for [first, further] in steps(&from, chart, weapon) {
                let mut run = from.clone();
                let mut result = Ok(());
                for tick in 0..ticks {
                    let was_held_up = run.is_held_up();
                    result = run.press(if tick == 0 { first } else { further }, chart, self.demands.most_hits);
                    self.work += 1;
                    if result.is_err() || run.has_bounced || run.is_held_up() && !was_held_up {
                        break;
                    }
                }
                if result == Err(End::Won) && self.guide.is_for_exit() {
                    return Some(run);
                } else if result.is_err() || !seen.insert(Likeness::of(&run, chart)) {
                    continue;
                }
                let spot = run.is_at_rest(chart).then(|| self.guide.locate(&run)).flatten();
                if let Some(spot) = spot.filter(|spot| *spot != home) {
                    run.detours += 1;
                    if self.is_goal(spot) {
                        return Some(run);
                    }
                    self.keep(spot, &mut run, stop);
                }
                if spot.is_none() || !run.is_held_up() || (run.x - origin[0]).abs() + (run.y - origin[1]).abs() < RUN_UP
                {
                    // Crowded places go last, so that it floods out of a dead end.
                    let crowd = crowds.entry([run.x, run.y].map(|at| at.floor() as i32)).or_default();
                    *crowd += 1;
                    let tiles = (run.x - aim[0]).hypot(run.y - aim[1]) + (run.world.tick() - first_tick) as f64 / 60.0;
                    queue.push(Reverse((((tiles + f64::from(*crowd) / 3.0) * 64.0) as u32, runs.len())));
                    runs.push(Some(run));
                }
            }
        }
        None
    }

    /// The site whose turn it is. Or else, as the guide may be misled, the newest where the fewest have set out.
    fn base_for_sortie(&mut self) -> Option<(SpotId, Run)> {
        let ranking = Ranking::of(self.chart, &self.guide, self.start);
        let district = |spot: SpotId| {
            let spot = self.guide.spots.get(spot);
            (spot.keys, [spot.x, spot.y].map(|at| (at / DISTRICT_TILES).floor() as i32))
        };
        let (spot, run) = if self.random.u32(..3) == 0 {
            self.sites.next(&mut self.random, |site| ranking.rank(site)).map(|(site, run)| (site.spot, run))?
        } else {
            // The later a site was found, the likelier it is to be at the front.
            let (count, sorties) = (self.sites.all.len() as f32, &self.sorties);
            let age = |site: &Site| (count - site.number as f32).sqrt();
            let turn = |site: &Site| (sorties.get(&district(site.spot)).unwrap_or(&0) + 1) as f32 * age(site);
            self.sites.best(turn).map(|(site, run)| (site.spot, run.clone()))?
        };
        *self.sorties.entry(district(spot)).or_default() += 1;
        Some((spot, run))
    }

    /// Where an edge that looks good leads, or else some place about.
    fn aim_from(&mut self, home: SpotId) -> [f64; 2] {
        let guide = &self.guide;
        let weighed = guide.edges[guide.edges_of(home)].iter().map(|edge| (guide.cost_from(edge.to), edge.to));
        let noisy =
            weighed.filter(|(cost, _)| cost.is_finite()).map(|(cost, to)| (cost + 60.0 * self.random.f32(), to));
        match noisy.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| self.random.u32(..4) > 0) {
            Some((_, to)) => [guide.spots.get(to).x, guide.spots.get(to).y],
            None => [guide.spots.get(home).x, guide.spots.get(home).y].map(|at| at + 40.0 * (self.random.f64() - 0.5)),
        }
    }
}
