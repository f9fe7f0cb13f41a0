//! The runs that a search keeps to go on from, by where they are, and which place's turn it is.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::run::Run;
use crate::guide::SpotId;

/// The run with the most merit, and then the fewest detours, stays at a site. The others are the latest.
const RUNS_PER_SITE: usize = 4;
/// For this many tries a site mostly gives out its tidiest run.
const TIDY_TRIES: u32 = 12;
/// What the kept runs may take up together.
const MOST_BYTES: usize = 128 << 20;
/// A smaller difference of merit counts as none.
const MERIT_STEP: f32 = 0.02;

/// A spot, with the runs that have got there with a given number of hits.
pub(super) struct Site {
    pub spot: SpotId,
    pub hits: u32,
    /// How many were found before it.
    pub number: usize,
    /// How often the search has set out from here.
    pub tries: u32,
    runs: Vec<Run>,
    /// That of its first run.
    merit: f32,
    arrivals: usize,
    is_queued: bool,
}

pub(super) struct Sites {
    pub all: Vec<Site>,
    by_place: FxHashMap<(SpotId, u32), usize>,
    /// By the bits of their ranks, the lowest first, and of equals the newest.
    queue: BinaryHeap<(Reverse<u32>, usize)>,
    /// The sites that hold runs, the oldest first, but for the start.
    filled: VecDeque<usize>,
    most_filled: usize,
}

impl Sites {
    pub fn new(bytes_per_run: usize) -> Self {
        let (all, by_place, queue, filled) = Default::default();
        Self { all, by_place, queue, filled, most_filled: (MOST_BYTES / bytes_per_run / RUNS_PER_SITE).max(2) }
    }

    /// Keeps a copy of `run`. Returns whether it is the first to get there, or the first with such `merit`.
    pub fn keep(&mut self, spot: SpotId, run: &mut Run, merit: f32, rank: impl Fn(&Site) -> f32) -> bool {
        let index = *self.by_place.entry((spot, run.hits)).or_insert_with(|| {
            self.all.push(Site {
                spot,
                hits: run.hits,
                number: self.all.len(),
                tries: 0,
                runs: Vec::new(),
                merit,
                arrivals: 0,
                is_queued: false,
            });
            self.all.len() - 1
        });
        if index > 0 && self.all[index].runs.is_empty() {
            self.filled.push_back(index);
        }
        let site = &mut self.all[index];
        site.arrivals += 1;
        if site.runs.len() == RUNS_PER_SITE {
            site.runs.remove(1);
        }
        site.runs.push(run.branch());
        let is_better = merit > site.merit + MERIT_STEP;
        if is_better || run.detours < site.runs[0].detours && merit >= site.merit {
            let newest = site.runs.len() - 1;
            site.runs.swap(0, newest);
            (site.merit, site.tries) = (merit, if is_better { site.tries / 2 } else { site.tries });
        }
        if !std::mem::replace(&mut site.is_queued, true) {
            self.queue.push((Reverse(rank(site).to_bits()), index));
        }
        let is_first = site.arrivals == 1 || is_better;
        if self.filled.len() > self.most_filled
            && let Some(oldest) = self.filled.pop_front()
        {
            self.all[oldest].runs = Vec::new();
        }
        is_first
    }

    /// A run from the site of the lowest rank, which has then been tried once more.
    pub fn next(&mut self, random: &mut Rng, rank: impl Fn(&Site) -> f32) -> Option<(&Site, Run)> {
        let index = loop {
            let (_, index) = self.queue.pop()?;
            self.all[index].is_queued = !self.all[index].runs.is_empty();
            if self.all[index].is_queued {
                break index;
            }
        };
        let site = &mut self.all[index];
        site.tries += 1;
        self.queue.push((Reverse(rank(site).to_bits()), index));
        let newest = site.runs.len() - 1;
        let choice = match random.u32(..4) {
            0 => random.u32(..=newest as u32) as usize,
            1 | 2 if site.tries > TIDY_TRIES => newest,
            _ => 0,
        };
        let run = site.runs[choice].clone();
        Some((site, run))
    }

    pub fn rank_afresh(&mut self, rank: impl Fn(&Site) -> f32) {
        let queued = self.all.iter().enumerate().filter(|(_, site)| site.is_queued);
        self.queue = queued.map(|(index, site)| (Reverse(rank(site).to_bits()), index)).collect();
    }

    /// The site that `cost` puts lowest, with its first run.
    pub fn best(&self, cost: impl Fn(&Site) -> f32) -> Option<(&Site, &Run)> {
        let filled = self.all.iter().filter(|site| !site.runs.is_empty());
        let (_, site) = filled.map(|site| (cost(site), site)).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((site, site.runs.first()?))
    }
}
