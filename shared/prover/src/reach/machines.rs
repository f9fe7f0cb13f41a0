//! Which doors may be open and which movers may travel. Whatever has been possible once stays possible.

use ledge_format::Cell;
use ledge_sim::World;

use super::{Reach, shafts::slice_at};
use crate::{
    chart::{Chart, Keys, Lock, Role, Source, SourceKind},
    search::Run,
    territory::Haunts,
};

/// What the estimate takes the level to be like.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Setting {
    pub keys: Keys,
    /// Whether each of the wiring's receivers may work.
    works: Vec<bool>,
    pub gone: Gone,
}

/// The fragile cells that hold nothing, as they will not come back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Gone {
    /// In order.
    These(Vec<Cell>),
    AllThatCrumble,
}

impl Default for Gone {
    fn default() -> Self {
        Self::These(Vec::new())
    }
}

impl Setting {
    pub fn is_open(&self, lock: Lock) -> bool {
        match lock {
            Lock::Colour(bit) => self.keys >> bit & 1 == 1,
            Lock::Wired(receiver) => self.works[receiver],
        }
    }

    pub fn may_travel(&self, drive: Option<usize>) -> bool {
        drive.is_none_or(|receiver| self.works[receiver])
    }

    pub fn is_gone(&self, chart: &Chart, cell: Cell) -> bool {
        let tile = chart.tile(cell.x, cell.y);
        tile.is_fragile()
            && !tile.regrows
            && match &self.gone {
                Gone::These(cells) => cells.binary_search(&cell).is_ok(),
                Gone::AllThatCrumble => tile.crumbles,
            }
    }
}

/// A setting, with what it follows from.
#[derive(Clone)]
pub(crate) struct Chances {
    pub setting: Setting,
    /// Whether each source may be off, and whether it may be on.
    states: Vec<[bool; 2]>,
}

impl Chances {
    fn new(chart: &Chart, keys: Keys, gone: Gone, state: impl Fn(&Source) -> [bool; 2]) -> Self {
        let setting = Setting { keys, works: vec![false; chart.wiring.receivers.len()], gone };
        Self { setting, states: chart.wiring.sources.iter().map(state).collect() }
    }

    /// Those of a level that has just begun.
    pub fn at_first(chart: &Chart) -> Self {
        Self::new(chart, 0, Gone::default(), |source| [!source.is_on_at_first, source.is_on_at_first])
    }

    /// The same with every door open.
    pub fn unlocked(chart: &Chart) -> Self {
        let works = chart.wiring.receivers.iter().map(|receiver| receiver.is_door).collect();
        Self { setting: Setting { keys: Keys::MAX, works, gone: Gone::default() }, ..Self::at_first(chart) }
    }

    /// Those of a player who may have left everything in the worse of its states. They prove nothing.
    pub fn worst(chart: &Chart) -> Self {
        Self::new(chart, 0, Gone::AllThatCrumble, |source| match source.kind {
            SourceKind::Toggle | SourceKind::Once { .. } => [false; 2],
            SourceKind::Timed | SourceKind::Plate { .. } | SourceKind::Area => {
                [!source.is_on_at_first, source.is_on_at_first]
            }
        })
    }

    /// Those of a run, for as long as it does not die.
    pub fn of(chart: &Chart, Run { world, keys, .. }: &Run) -> Self {
        let mut gone: Vec<_> = world.worn_cells().filter(|worn| worn.gone).map(|worn| worn.cell).collect();
        gone.sort_unstable();
        let mut chances = Self::new(chart, *keys, Gone::These(gone), |source| state_in(world, source));
        let is_active = |index| world.thing(index).is_some_and(|thing| thing.active);
        for (index, thing) in chart.things.iter().enumerate() {
            if let Role::Door(Lock::Wired(receiver)) = thing.role {
                chances.setting.works[receiver] = is_active(index);
            }
        }
        for (index, mover) in chart.movers.iter().enumerate() {
            if let Some(receiver) = mover.drive {
                chances.setting.works[receiver] = world.mover_clock(index) != mover.first_clock;
            }
        }
        chances
    }

    /// Takes in what monsters can press, and works out the setting.
    pub fn begin(&mut self, chart: &Chart, treaders: &Haunts) {
        for (source, state) in chart.wiring.sources.iter().zip(&mut self.states).filter(|(one, _)| one.is_plate()) {
            let plate = chart.things[source.thing].bounds;
            let heights = treaders.heights(plate.left as i32, (plate.right - plate.left).ceil() as i32);
            state[1] |= heights.iter().any(|[top, bottom]| *top <= plate.bottom && plate.top <= *bottom);
        }
        self.settle(chart);
    }

    /// Takes in what the player can do from within `reach`. Returns whether the setting has changed.
    pub fn grow(&mut self, chart: &Chart, reach: &Reach) -> bool {
        let before = self.setting.clone();
        self.setting.keys |= reach.keys;
        for (source, state) in chart.wiring.sources.iter().zip(&mut self.states) {
            if *state != [true; 2]
                && (reach.touched.contains(&source.thing) || can_shoot(chart, reach, &before, source))
            {
                state[usize::from(!source.is_on_at_first)] = true;
                state[usize::from(source.is_on_at_first)] |= !matches!(source.kind, SourceKind::Once { .. });
            }
        }
        self.settle(chart);
        self.setting != before
    }

    fn settle(&mut self, chart: &Chart) {
        for (works, receiver) in self.setting.works.iter_mut().zip(&chart.wiring.receivers) {
            *works |= receiver.may_work(|source, on| self.states[source][usize::from(on)]);
        }
    }
}

/// Whether `source` may be off and whether it may be on, if the player leaves it alone from now on.
fn state_in(world: &World, source: &Source) -> [bool; 2] {
    let is_on = world.thing(source.thing).is_some_and(|thing| thing.active);
    let may_change = match source.kind {
        SourceKind::Plate { .. } => is_on || world.decoy().is_some(),
        SourceKind::Timed | SourceKind::Area if is_on != source.is_on_at_first => true,
        _ => source.is_switch() && world.spells().next().is_some(),
    };
    [!is_on || may_change, is_on || may_change]
}

/// Whether a spell from within `reach` may flip `source`.
fn can_shoot(chart: &Chart, reach: &Reach, setting: &Setting, source: &Source) -> bool {
    let body = &chart.physique;
    if !source.is_switch() || !body.abilities.has_spell {
        return false;
    }
    // Where the spell's centre must come.
    let target = chart.things[source.thing].bounds.grown(body.spell_radius, body.spell_radius);
    (target.top.floor() as i32..target.bottom.ceil() as i32).any(|row| {
        let is_open = |x: &i32| {
            let covers = |top: f64, bottom: f64| (top..bottom).contains(&row.into());
            let mut doors = chart.things_in(*x, 1).filter(|(_, thing)| covers(thing.bounds.top, thing.bounds.bottom));
            !chart.tile(*x, row).is_rock()
                && !doors.any(|(_, thing)| matches!(thing.role, Role::Door(lock) if !setting.is_open(lock)))
        };
        let [first, last] = [(target.left, -1), (target.right, 1)].map(|(edge, side)| {
            let columns = (0..=body.spell_range as i32 + 1).map(|steps| edge.floor() as i32 + side * steps);
            f64::from(columns.take_while(is_open).last().unwrap_or(edge.floor() as i32 - side))
        });
        let highest = target.top.max(row.into()) + body.ducked_height / 2.0;
        let lowest = target.bottom.min(f64::from(row + 1)) + body.height / 2.0;
        let slices = slice_at(reach.body, first)..=slice_at(reach.body, last + 1.0);
        let mut shafts = slices.filter_map(|slice| reach.heights.get(&slice)).flatten();
        shafts.any(|[top, bottom]| *top <= lowest && highest <= *bottom)
    })
}
