//! By how many ticks one jump can be early or late, found by playing it so.

use ledge_format::{Buttons, Cell};

use crate::{
    Jump,
    chart::{Chart, Keys},
    guide::Guide,
    search::{End, Run, steer},
};

/// How long a jump that was moved may take beyond the one that was played.
const OVERTIME_TICKS: usize = 90;

/// Where a jump starts or ends.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    x: f64,
    y: f64,
    kind: Kind,
    keys: Keys,
    /// How far it is from an exit, by the guide.
    cost: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Floor,
    Ladder,
    Spring,
    Mover(usize),
}

impl Footing {
    pub fn of(run: &Run, guide: &mut Guide<'_>) -> Self {
        let kind = match run.motion.ride() {
            Some(mover) => Kind::Mover(mover),
            None if run.has_bounced => Kind::Spring,
            None if run.motion.is_climbing() => Kind::Ladder,
            None => Kind::Floor,
        };
        let spot = guide.locate(run.keys, &run.motion, run.world.tick());
        Self {
            x: run.x,
            y: run.y,
            kind,
            keys: run.keys,
            cost: spot.map_or(f32::INFINITY, |spot| guide.cost_from(spot)),
        }
    }

    /// Whether both are on one stretch of floor, or on the same ladder, spring or mover.
    fn is_same_ground(&self, other: &Self, chart: &Chart) -> bool {
        // The ends may overhang, so only the columns between them need a floor.
        let mut between = self.x.min(other.x).floor() as i32 + 1..self.x.max(other.x).floor() as i32;
        (self.kind, self.keys) == (other.kind, other.keys)
            && match self.kind {
                Kind::Floor => self.y == other.y && between.all(|x| chart.is_footing(Cell::new(x, self.y as i32 - 1))),
                Kind::Ladder | Kind::Spring => (self.x - other.x).abs() < 1.0 + chart.physique.width,
                Kind::Mover(_) => true,
            }
    }
}

/// A jump as it was played.
pub(crate) struct Played<'a> {
    pub chart: &'a Chart,
    /// All from the start of the run up to the landing, and the index of the one that jumps.
    pub buttons: &'a [Buttons],
    pub press: usize,
    /// The run some ticks before the earliest press.
    pub before: Run,
    pub takeoff: Footing,
    pub landing: Footing,
    /// How many the run has taken by the landing.
    pub hits: u32,
}

impl Played<'_> {
    /// How many ticks sooner, for a `side` of -1, or later.
    pub fn slack(&self, side: isize, guide: &mut Guide<'_>) -> u32 {
        // A player who is early or late goes on as they meant to, or else steers for the landing.
        let works =
            |ticks: &u32| [false, true].into_iter().any(|steers| self.works(side * *ticks as isize, steers, guide));
        (1..=Jump::MOST_TICKS).take_while(works).count() as u32
    }

    fn works(&self, shift: isize, steers: bool, guide: &mut Guide<'_>) -> bool {
        let (Self { chart, buttons, press, .. }, mut run) = (self, self.before.clone());
        let (start, flight) = (run.world.tick() as usize, &buttons[*press..]);
        let (moved, mut has_jumped) = (press.saturating_add_signed(shift).max(start), false);
        for tick in start..moved + flight.len() + OVERTIME_TICKS {
            let pressed = match tick.checked_sub(moved) {
                None if tick < *press && tick + 1 < moved => buttons[tick],
                None => buttons[tick.min(press.saturating_sub(1))].without(Buttons::JUMP),
                Some(since) if since < flight.len() && !steers => flight[since],
                Some(since) => {
                    let planned = flight[since.min(flight.len() - 1)].without(Buttons::LEFT | Buttons::RIGHT);
                    planned | steer(&chart.physique, run.x, run.drift, self.landing.x)
                }
            };
            match run.press(pressed, chart, self.hits) {
                Ok(()) if has_jumped && (run.is_held_up() || run.has_bounced) => {
                    let here = Footing::of(&run, guide);
                    let is_onwards = here.cost < self.takeoff.cost && !here.is_same_ground(&self.takeoff, chart);
                    return is_onwards || here.is_same_ground(&self.landing, chart);
                }
                Ok(()) => has_jumped |= tick >= moved && run.has_jumped(),
                Err(end) => return end == End::Won,
            }
        }
        false
    }
}
