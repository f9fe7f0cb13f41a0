//! Why an exit is out of reach, in a designer's terms. This only explains a verdict: the estimate has made it.

use std::{collections::VecDeque, fmt};

use ledge_format::{Cell, EntityId, Name, Shape};
use ledge_sim::ThingKind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Reach;
use crate::{
    Stop,
    chart::{Chart, Lock, Role},
};

/// The way back from an exit is looked for among no more cells than this.
const MOST_CELLS: usize = 1_000_000;

/// Why no run can win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Impossible {
    /// What is in the way.
    pub obstacle: Obstacle,
    /// The place within reach that is nearest to an exit.
    pub nearest: Cell,
}

/// What keeps the player from every exit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The level has none.
    NoExit,
    /// No opening that the player fits through leads to this exit.
    Walls(Cell),
    /// The next footing, which is in this cell, is too high.
    Ledge(Cell),
    /// The next footing, which is in this cell, is too far.
    Gap(Cell),
    /// A door whose key cannot be had.
    Door {
        /// The door's entity.
        id: EntityId,
        /// Its top cell.
        at: Cell,
        /// Its colour.
        colour: Name,
        /// Where a key of that colour lies out of reach, if the level has one.
        key: Option<Cell>,
    },
    /// A door that its wires cannot be brought to open.
    WiredDoor {
        /// The door's entity.
        id: EntityId,
        /// Its top cell.
        at: Cell,
    },
}

impl Obstacle {
    /// Where it is.
    pub fn cell(&self) -> Option<Cell> {
        match self {
            Self::NoExit => None,
            Self::Walls(at) | Self::Ledge(at) | Self::Gap(at) | Self::Door { at, .. } | Self::WiredDoor { at, .. } => {
                Some(*at)
            }
        }
    }

    /// What `ledge prove --json` calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::NoExit => "no_exit",
            Self::Walls(_) => "walls",
            Self::Ledge(_) => "ledge",
            Self::Gap(_) => "gap",
            Self::Door { .. } | Self::WiredDoor { .. } => "door",
        }
    }
}

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { obstacle, nearest } = self;
        let across = |to: &Cell| (to.x - nearest.x).abs() - 1;
        match obstacle {
            Obstacle::NoExit => return f.write_str("the level has no exit"),
            Obstacle::Walls(exit) => write!(f, "the exit at {exit} is walled off")?,
            Obstacle::Ledge(to) if across(to) > 1 => {
                write!(f, "the ledge at {to} is out of reach, {} up and {} across", nearest.y - to.y, across(to))?;
            }
            Obstacle::Ledge(to) => write!(f, "the ledge at {to} is too high, {} up", nearest.y - to.y)?,
            Obstacle::Gap(to) => write!(f, "the gap of {} before {to} is too wide", across(to))?,
            Obstacle::Door { at, colour, key: Some(key), .. } => {
                write!(f, "the {colour} door at {at} is locked, and its key at {key} is out of reach")?;
            }
            Obstacle::Door { at, colour, .. } => write!(f, "the {colour} door at {at} is locked, and has no key")?,
            Obstacle::WiredDoor { at, .. } => {
                write!(f, "the door at {at} stays shut, as what opens it is out of reach")?
            }
        }
        write!(f, "; the nearest reachable place is {nearest}")
    }
}

impl Impossible {
    /// `blames_doors` says that an exit would be within reach if every door were open.
    pub(crate) fn explain(chart: &Chart, reach: &Reach, start: Cell, blames_doors: bool, stop: Stop<'_>) -> Self {
        let exits: Vec<_> =
            chart.things.iter().filter(|thing| thing.role == Role::Exit).map(|exit| exit.cell).collect();
        let Some(&exit) = exits.first() else { return Self { obstacle: Obstacle::NoExit, nearest: start } };
        let reached: Vec<_> = reach.floors.iter().chain(&reach.perches).copied().chain([start]).collect();
        let nearest_to = |to: Cell| reached.iter().copied().min_by_key(|cell| distance(*cell, to)).unwrap_or(start);

        let (nearest, steps) = match way_back(chart, &exits, &reached.iter().copied().collect(), stop) {
            WayBack::From(nearest, steps) => (nearest, steps),
            WayBack::None => return Self { obstacle: Obstacle::Walls(exit), nearest: nearest_to(exit) },
            WayBack::TooLong => (nearest_to(exit), FxHashMap::default()),
        };
        if blames_doors && let Some(door) = locked_door(chart, reach, nearest) {
            return Self { obstacle: door, nearest };
        }
        // Of the footings that are nearer to an exit, the one next on the way is that which the player fails to reach.
        let total = steps.get(&nearest).copied().unwrap_or_default();
        let is_next =
            |cell: &Cell, left: i64| left < total && (left == 0 || chart.is_footing(*cell) && !is_pit(chart, *cell));
        let footings = steps.iter().filter(|(cell, left)| is_next(cell, **left));
        let next = footings.min_by_key(|(cell, left)| (total - **left + distance(**cell, nearest), **cell));
        let next = next.map_or(exit, |(cell, _)| *cell);
        let (rise, across) = (f64::from(nearest.y - next.y), (next.x - nearest.x).abs() - 1);
        let body = &chart.physique;
        let obstacle = match across {
            _ if rise > body.jump.height + f64::from(body.air_jumps) * body.air_jump.height => Obstacle::Ledge(next),
            2.. => Obstacle::Gap(next),
            _ => Obstacle::Walls(exit),
        };
        Self { obstacle, nearest }
    }
}

fn distance(a: Cell, b: Cell) -> i64 {
    i64::from((a.x - b.x).abs() + (a.y - b.y).abs())
}

fn is_pit(chart: &Chart, cell: Cell) -> bool {
    chart.tile(cell.x, cell.y + 1).hurts || chart.tile(cell.x, cell.y).hurts
}

enum WayBack {
    /// A place within reach, and how far each cell is from an exit.
    From(Cell, FxHashMap<Cell, i64>),
    None,
    TooLong,
}

/// Floods the open cells from the exits up to one of `reached`.
fn way_back(chart: &Chart, exits: &[Cell], reached: &FxHashSet<Cell>, stop: Stop<'_>) -> WayBack {
    let rows = exits.iter().chain(reached).map(|cell| cell.y).fold(-1, i32::min)..chart.height;
    let mut steps: FxHashMap<_, _> = exits.iter().map(|exit| (*exit, 0)).collect();
    let mut queue: VecDeque<_> = exits.iter().map(|exit| (*exit, 0)).collect();
    while let Some((cell, count)) = queue.pop_front() {
        if reached.contains(&cell) {
            return WayBack::From(cell, steps);
        } else if steps.len() > MOST_CELLS || (steps.len() - queue.len()).is_multiple_of(4096) && stop() {
            return WayBack::TooLong;
        }
        for next in [cell.offset(0, 1), cell.offset(-1, 0), cell.offset(1, 0), cell.offset(0, -1)] {
            let tile = chart.tile(next.x, next.y);
            let is_shut = (tile.shape == Shape::Full || tile.shape.points().is_some()) && !tile.is_fragile();
            let is_open = rows.contains(&next.y) && !is_shut;
            if is_open && !steps.contains_key(&next) {
                steps.insert(next, count + 1);
                queue.push_back((next, count + 1));
            }
        }
    }
    WayBack::None
}

/// The door nearest to `place` that stays locked.
fn locked_door(chart: &Chart, reach: &Reach, place: Cell) -> Option<Obstacle> {
    let is_locked = |index: usize| matches!(chart.things[index].role, Role::Door(lock) if !reach.setting.is_open(lock));
    let door =
        chart.world.things().filter(|door| is_locked(door.index)).min_by_key(|door| distance(door.cell, place))?;
    if matches!(chart.things[door.index].role, Role::Door(Lock::Wired(_))) {
        return Some(Obstacle::WiredDoor { id: door.id.clone(), at: door.cell });
    }
    let ThingKind::Door { colour } = door.kind else { return None };
    let key = chart.world.things().find(|key| matches!(key.kind, ThingKind::Key { colour: other } if other == colour));
    Some(Obstacle::Door { id: door.id.clone(), at: door.cell, colour: colour.clone(), key: key.map(|key| key.cell) })
}
