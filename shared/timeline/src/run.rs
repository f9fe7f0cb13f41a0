//! A script played through once, with snapshots from which any of its moments is a few steps away.

use ledge_sim::{Event, EventKind, Who, World};

use crate::Script;

/// The most memory that the snapshots of one run, or of one rewind history, take.
pub const SNAPSHOT_BYTES: usize = 64 << 20;
/// Snapshots lie this many ticks apart, where memory allows.
const SHORTEST_GAP_TICKS: u64 = 60;
/// More than this many could not be told apart on a timeline.
const MOST_HIGHLIGHTS: usize = 2000;

/// A run that can be entered at any tick.
pub struct Run {
    script: Script,
    tick_count: u64,
    gap_ticks: u64,
    /// The world at each multiple of the gap, as far as `front` has come.
    snapshots: Vec<World>,
    front: World,
    /// The last moment sought. Scrubbing forwards goes on from it.
    sought: World,
    highlights: Vec<(u64, Event)>,
}

impl Run {
    /// The first `tick_count` ticks of `script`, from its world at tick 0. Nothing is played yet.
    pub fn new(first: World, script: Script, tick_count: u64) -> Self {
        let most_snapshots = (SNAPSHOT_BYTES / first.clone_bytes()).saturating_sub(3).max(1) as u64;
        let gap_ticks = tick_count.div_ceil(most_snapshots).max(SHORTEST_GAP_TICKS);
        let (snapshots, sought) = (vec![first.clone()], first.clone());
        Self { script, tick_count, gap_ticks, snapshots, front: first, sought, highlights: Vec::new() }
    }

    /// How far it has been played. A seek within that is quick.
    pub fn ticks_built(&self) -> u64 {
        self.front.tick()
    }

    /// Whether it has been played to its end.
    pub fn is_built(&self) -> bool {
        self.ticks_built() >= self.tick_count
    }

    /// Plays up to `ticks` more.
    pub fn build(&mut self, ticks: u64) {
        for _ in 0..ticks.min(self.tick_count - self.ticks_built()) {
            self.script.advance(&mut self.front);
            let (tick, room) = (self.front.tick(), MOST_HIGHLIGHTS - self.highlights.len());
            let highlights = self.front.events().iter().filter(|event| is_highlight(event.kind));
            self.highlights.extend(highlights.take(room).map(|event| (tick, *event)));
            if tick.is_multiple_of(self.gap_ticks) {
                self.snapshots.push(self.front.clone());
            }
        }
    }

    /// The world at `tick`, or at the run's end if that comes first.
    pub fn seek(&mut self, tick: u64) -> World {
        self.seek_within(tick, u64::MAX).expect("no run has that many ticks")
    }

    /// The same, if `most_ticks` steps get there. If not, the next call goes on where this one stopped.
    pub fn seek_within(&mut self, tick: u64, most_ticks: u64) -> Option<World> {
        let tick = tick.min(self.tick_count);
        if tick >= self.ticks_built() {
            self.build(most_ticks.min(tick - self.ticks_built()));
            return (self.ticks_built() == tick).then(|| self.front.clone());
        }
        let snapshot = &self.snapshots[(tick / self.gap_ticks) as usize];
        if !(snapshot.tick()..=tick).contains(&self.sought.tick()) {
            self.sought.clone_from(snapshot);
        }
        (0..most_ticks.min(tick - self.sought.tick())).for_each(|_| self.script.advance(&mut self.sought));
        (self.sought.tick() == tick).then(|| self.sought.clone())
    }

    /// The hits, deaths, sightings, pickups and the win so far, each with its tick.
    pub fn highlights(&self) -> &[(u64, Event)] {
        &self.highlights
    }

    /// About how much memory its snapshots take.
    pub fn snapshot_bytes(&self) -> usize {
        self.snapshots.iter().chain([&self.front, &self.sought]).map(World::clone_bytes).sum()
    }
}

fn is_highlight(kind: EventKind) -> bool {
    matches!(
        kind,
        EventKind::Hurt { who: Who::Player, .. }
            | EventKind::Died { who: Who::Player | Who::Monster(_), .. }
            | EventKind::Noticed { .. }
            | EventKind::CrystalTaken { .. }
            | EventKind::KeyTaken { .. }
            | EventKind::CheckpointReached { .. }
            | EventKind::Won
    )
}
