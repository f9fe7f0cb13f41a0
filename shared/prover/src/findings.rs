//! What else a designer should know: the ground within reach, items out of it, and traps.

use ledge_format::{Buttons, Cell, EntityId, Level, Problem, Replay, Severity};
use ledge_sim::{MonsterState, MonsterView, Outcome, Vector};
use rustc_hash::FxHashSet;

use crate::{
    Prover, Reach, Stop,
    chart::Role,
    guide::Goal,
    reach::Surveyor,
    search::{Progress, Run, Search},
    territory,
};

/// The ticks of play after which a way into a suspected trap is given up, if they got nowhere new.
const WITNESS_PATIENCE_TICKS: u64 = 24_000;
/// How long a run waits in a suspected trap for the monsters to be on the ground.
const LONGEST_LEAP_TICKS: u32 = 120;
/// No more suspected traps than this are looked into.
const MOST_SUSPECTS: usize = 200;

/// What the prover knows of a level besides its verdict. Whatever it lists is certain, but it may miss some.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// The cells whose floor the player may be able to stand on. No other floor can be reached.
    pub ground: Vec<Cell>,
    /// The crystals and keys that no run can take, in the order of their ids.
    pub unreachable: Vec<EntityId>,
    /// From left to right.
    pub traps: Vec<Trap>,
}

/// A place that the player can get into, and then neither win nor die.
#[derive(Clone, Debug, PartialEq)]
pub struct Trap {
    /// Where `way_in` ends.
    pub at: Cell,
    /// All the cells that the player may stand in from there.
    pub floor: Vec<Cell>,
    /// A run from the start that gets into it.
    pub way_in: Replay,
}

impl Findings {
    /// A warning for each trap and each unreachable item.
    pub fn problems(&self, level: &Level) -> Vec<Problem> {
        let items = self.unreachable.iter().filter_map(|id| {
            Some(Problem::of_entity(Severity::Warning, id, level.entities.get(id)?, "cannot be reached"))
        });
        let traps = self.traps.iter().map(|Trap { at, .. }| {
            let message = format!("there is a trap at {at}: a player who gets there can neither win nor die");
            Problem { cell: Some(*at), ..Problem::of_level(Severity::Warning, message) }
        });
        items.chain(traps).collect()
    }
}

impl Prover<'_> {
    /// Looks for traps and unreachable items. If it is stopped, it returns those that it has found.
    pub fn findings(&self, stop: Stop<'_>) -> Findings {
        let Some(reach) = self.reach(stop) else { return Findings::default() };
        let is_item = |index: usize| matches!(self.chart.things[index].role, Role::Crystal | Role::Key(_));
        let missed =
            self.chart.world.things().filter(|thing| is_item(thing.index) && !reach.touched.contains(&thing.index));
        Findings {
            ground: reach.floors.clone(),
            unreachable: missed.map(|thing| thing.id.clone()).collect(),
            // In a level that cannot be won, all is one trap.
            traps: if reach.has_exit { self.traps(reach, stop) } else { Vec::new() },
        }
    }

    /// A floor is a suspect if the estimate from there, with no keys, holds no exit and no death. It is a trap once
    /// a real run has got there, and the same holds with that run's keys, and no monster can come by.
    fn traps(&self, whole: &Reach, stop: Stop<'_>) -> Vec<Trap> {
        let mut surveyor = Surveyor::new(&self.chart, self.game);
        let all: FxHashSet<_> = whole.floors.iter().copied().collect();
        let (mut seen, mut safe) = (FxHashSet::<Cell>::default(), FxHashSet::<Cell>::default());
        let (mut traps, mut suspects) = (Vec::new(), 0);
        // The floors that were reached last lie nearest to the end, and most others soon lead to one of them.
        for &cell in whole.floors.iter().rev() {
            if suspects == MOST_SUSPECTS || stop() {
                break;
            }
            if seen.contains(&cell) {
                continue;
            }
            let stretch = self.stretch_of(cell, &all);
            seen.extend(&stretch);
            let ends = |reach: &Reach| reach.has_exit || reach.is_deadly;
            let leads_on = |reach: &Reach| ends(reach) || reach.floors.last().is_some_and(|floor| safe.contains(floor));
            if surveyor.survey(Vector::standing_in(cell), 0, &leads_on, stop).is_none() {
                safe.extend(stretch);
                continue;
            }
            suspects += 1;
            let Some(mut run) = self.run_to(stretch, stop) else { continue };
            self.let_monsters_land(&mut run);
            if !run.is_grounded() || run.world.outcome() != Outcome::Playing {
                continue;
            }
            let feet = run.motion.body().feet;
            // An estimate starts from a standing body, and one that only fits ducked would be put elsewhere.
            let fits = self.chart.world.motion_at(feet).body().feet == feet;
            if let Some(reach) = surveyor.survey(feet, run.keys, &ends, stop).filter(|_| fits)
                && !territory::is_threatened(&self.chart, self.game, &run.world, &reach, stop)
            {
                let centred = feet.cell_above();
                let at = reach
                    .floors
                    .iter()
                    .copied()
                    .min_by_key(|floor| (floor.y != centred.y, (floor.x - centred.x).abs()));
                let is_known = traps.iter().any(|trap: &Trap| reach.floors.contains(&trap.at));
                seen.extend(&reach.floors);
                if !is_known {
                    traps.push(Trap { at: at.unwrap_or(centred), floor: reach.floors, way_in: run.replay() });
                }
            }
        }
        traps.sort_by_key(|trap| trap.at);
        traps
    }

    /// A monster in mid-leap could be taken to fall into the trap.
    fn let_monsters_land(&self, run: &mut Run) {
        for _ in 0..LONGEST_LEAP_TICKS {
            let is_in_air = |monster: MonsterView<'_>| !monster.body.grounded && monster.state != MonsterState::Dead;
            if !run.world.monsters().any(is_in_air) || run.press(Buttons::NONE, &self.chart, u32::MAX).is_err() {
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

    /// A run that ends standing in one of `cells`.
    fn run_to(&self, cells: FxHashSet<Cell>, stop: Stop<'_>) -> Option<Run> {
        let goal = Goal::Floors(cells);
        let mut searches =
            [false, true].into_iter().filter_map(|takes_hits| Search::new(&self.chart, &goal, takes_hits, stop));
        searches.find_map(|mut search| {
            while search.has_a_way() && search.work - search.last_gain < WITNESS_PATIENCE_TICKS {
                match search.advance(WITNESS_PATIENCE_TICKS / 4, stop) {
                    Progress::Found(run) => return Some(*run),
                    Progress::Stopped => break,
                    Progress::GoesOn => {}
                }
            }
            None
        })
    }
}
