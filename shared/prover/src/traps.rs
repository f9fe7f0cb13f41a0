//! Finds the places that the player can get into, and then neither win nor die.

use ledge_format::{Buttons, Cell, Replay, rules::Movement};
use ledge_sim::{MonsterState, MonsterView, Outcome, ThingKind, ThingView, Vector};
use rustc_hash::FxHashSet;

use crate::{
    Prover, Reach, Stop,
    chart::{Role, SourceKind},
    guide::Goal,
    reach::{Chances, Surveyor},
    search::{Demands, Run, Search},
    territory,
};

/// The ticks of play after which a way into a suspected trap is given up, if they got nowhere new.
const WITNESS_PATIENCE_TICKS: u64 = 24_000;
/// How long a run waits in a suspected trap for all to come to rest.
const LONGEST_REST_TICKS: u32 = 240;
/// No more suspected traps than this are looked into.
const MOST_SUSPECTS: usize = 200;

/// A place that the player can get into, and then neither win nor die.
#[derive(Clone, Debug, PartialEq)]
pub struct Trap {
    /// Where `way_in` ends.
    pub at: Cell,
    /// All the cells that the player may stand in from there.
    pub floor: Vec<Cell>,
    /// A run that gets into it: from the start, or else from the entrance that it names.
    pub way_in: Replay,
}

fn ends(reach: &Reach) -> bool {
    reach.has_exit || reach.is_deadly
}

impl Prover<'_> {
    /// A floor is a suspect if the estimate from there, with no keys and every machine at its worst, holds no exit
    /// and no death. It is a trap once a real run has got there from one of `ways_in`, and the same holds in the state
    /// that this run has left, and no monster can come by.
    pub(crate) fn traps(&self, whole: &Reach, ways_in: &[Option<&ThingView<'_>>], stop: Stop<'_>) -> Vec<Trap> {
        let (chart, mut surveyor) = (&self.chart, Surveyor::new(&self.chart, self.game, stop));
        let all: FxHashSet<_> = whole.floors.iter().copied().collect();
        let (mut seen, mut safe) = (FxHashSet::<Cell>::default(), FxHashSet::<Cell>::default());
        let (mut traps, mut suspects) = (Vec::<Trap>::new(), 0);
        // A source that works only once can spoil a floor that is safe until then, so its own cell is tried too.
        let latches = chart.wiring.sources.iter().filter(|source| matches!(source.kind, SourceKind::Once { .. }));
        let latches = latches.map(|source| chart.things[source.thing].bounds);
        let latches = latches.map(|at| (Cell::new(at.left as i32, at.bottom.ceil() as i32 - 1), true));
        // The floors that were reached last lie nearest to the end, and most others soon lead to one of them.
        for (cell, is_latch) in latches.chain(whole.floors.iter().rev().map(|cell| (*cell, false))) {
            if suspects == MOST_SUSPECTS || stop() {
                break;
            }
            if seen.contains(&cell) || !all.contains(&cell) {
                continue;
            }
            let stretch = if is_latch { FxHashSet::from_iter([cell]) } else { self.stretch_of(cell, &all) };
            seen.extend(stretch.iter().filter(|_| !is_latch));
            let leads_on = |reach: &Reach| ends(reach) || reach.floors.last().is_some_and(|floor| safe.contains(floor));
            if surveyor.survey(&[Vector::standing_in(cell)], Chances::worst(chart), &leads_on, stop).is_none() {
                safe.extend(stretch);
                continue;
            }
            suspects += 1;
            let goal = Goal::Floors(stretch);
            if let Some(trap) = ways_in.iter().find_map(|way_in| self.trap_at(&goal, *way_in, &mut surveyor, stop)) {
                seen.extend(&trap.floor);
                if !traps.iter().any(|known| trap.floor.contains(&known.at)) {
                    traps.push(trap);
                }
            }
        }
        traps.sort_by_key(|trap| trap.at);
        traps
    }

    /// The trap that a run to `goal` ends in, from `entrance` or else from the start.
    fn trap_at(
        &self,
        goal: &Goal,
        entrance: Option<&ThingView<'_>>,
        surveyor: &mut Surveyor<'_>,
        stop: Stop<'_>,
    ) -> Option<Trap> {
        let (chart, origin) = (&self.chart, entrance.and_then(|entrance| self.origin_at(entrance)));
        let world = &origin.as_ref().unwrap_or(&self.start).world;
        let find = |demands| Search::new(chart, world, goal, demands, stop)?.finish(WITNESS_PATIENCE_TICKS, stop);
        let mut run = [Demands::UNHURT, Demands::NONE].into_iter().filter(|_| !stop()).find_map(find)?;
        self.come_to_rest(&mut run, stop);
        let feet = run.motion.body().feet;
        // An estimate starts from a standing body, and one that only fits ducked would be put elsewhere.
        let fits = chart.world.motion_at(feet).body().feet == feet;
        if !fits || !run.is_grounded() || run.motion.is_dashing() || run.world.outcome() != Outcome::Playing {
            return None;
        }
        let reach = surveyor.survey(&[feet], Chances::of(chart, &run), &ends, stop)?;
        if territory::is_threatened(chart, self.game, &run.world, &reach, stop) {
            return None;
        }
        let centred = feet.cell_above();
        let at = reach.floors.iter().copied().min_by_key(|floor| (floor.y != centred.y, (floor.x - centred.x).abs()));
        let entrance = entrance.and_then(|entrance| match entrance.kind {
            ThingKind::Entrance { name } => Some(name.to_string()),
            _ => None,
        });
        Some(Trap { at: at.unwrap_or(centred), floor: reach.floors, way_in: Replay { entrance, ..run.replay() } })
    }

    /// A monster in mid-leap could be taken to fall into the trap, and a spell or a crumbling cell has yet to act.
    fn come_to_rest(&self, run: &mut Run, stop: Stop<'_>) {
        for _ in 0..LONGEST_REST_TICKS {
            let is_leaping = |monster: MonsterView<'_>| {
                monster.movement == Movement::Walk && !monster.body.grounded && monster.state != MonsterState::Dead
            };
            let world = &run.world;
            let is_astir = world.monsters().any(is_leaping)
                || world.spells().next().is_some()
                || world.worn_cells().any(|worn| !worn.gone)
                || !run.is_grounded();
            if !is_astir || stop() || run.press(Buttons::NONE, &self.chart, u32::MAX).is_err() {
                break;
            }
        }
    }

    /// The cells of `floors` that lie in a row with `cell`, up to a break or a door.
    fn stretch_of(&self, cell: Cell, floors: &FxHashSet<Cell>) -> FxHashSet<Cell> {
        let is_in_door = |cell: &Cell| {
            let mut doors = self.chart.things_in(cell.x, 1).filter(|(_, thing)| matches!(thing.role, Role::Door(_)));
            doors.any(|(_, door)| (door.bounds.top..door.bounds.bottom).contains(&cell.y.into()))
        };
        let goes_on = |next: &Cell| floors.contains(next) && !is_in_door(next) && !is_in_door(&cell);
        let along = |side: i32| (1..).map(move |steps| cell.offset(side * steps, 0)).take_while(goes_on);
        along(-1).chain(along(1)).chain([cell]).collect()
    }
}
