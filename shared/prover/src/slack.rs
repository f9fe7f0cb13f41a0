//! By how many ticks one press of jump or dash can be early or late, found by playing it so.

use ledge_format::{Buttons, Cell};

use crate::{
    Stop,
    chart::{Chart, Keys},
    guide::Guide,
    search::{End, Press, Run, steer},
};

/// How long a jump that was moved may take beyond the one that was played.
const OVERTIME_TICKS: usize = 90;
/// How much lower on the same wall still counts as the same landing.
const WALL_LEEWAY: f64 = 1.0;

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
    Monster(usize),
    Wall,
}

impl Footing {
    pub fn of(run: &Run, guide: &mut Guide<'_>) -> Self {
        let kind = match (run.motion.ride(), run.stomped) {
            (Some(mover), _) => Kind::Mover(mover),
            (_, Some(monster)) => Kind::Monster(monster),
            _ if run.has_bounced => Kind::Spring,
            _ if run.motion.is_climbing() => Kind::Ladder,
            _ if run.is_grounded() => Kind::Floor,
            _ => Kind::Wall,
        };
        let cost = guide.locate(run).map_or(f32::INFINITY, |spot| guide.cost_from(spot));
        Self { x: run.x, y: run.y, kind, keys: run.keys, cost }
    }

    /// Whether both are on one stretch of floor, or on the same ladder, spring, mover, monster or wall.
    fn is_same_ground(&self, other: &Self, chart: &Chart) -> bool {
        // The ends may overhang, so only the columns between them need a floor.
        let mut between = self.x.min(other.x).floor() as i32 + 1..self.x.max(other.x).floor() as i32;
        let [high, low] = [self.y.min(other.y), self.y.max(other.y)].map(|y| y.ceil() as i32 - 1);
        let is_on_slope = |at: &Self| chart.is_near_slope(at.x, at.y);
        let has_floor = |x| (high..=low).any(|y| chart.is_footing(Cell::new(x, y)));
        (self.kind, self.keys) == (other.kind, other.keys)
            && match self.kind {
                Kind::Floor => (self.y == other.y || is_on_slope(self) || is_on_slope(other)) && between.all(has_floor),
                Kind::Ladder | Kind::Spring => (self.x - other.x).abs() < 1.0 + chart.physique.width,
                Kind::Mover(_) | Kind::Monster(_) => true,
                Kind::Wall => (self.x - other.x).abs() < 0.5 && self.y <= other.y + WALL_LEEWAY,
            }
    }
}

/// A press as it was played.
pub(crate) struct Played<'a> {
    pub chart: &'a Chart,
    /// From the tick of `before` up to the landing, and the index of the one that makes the move.
    pub buttons: &'a [Buttons],
    pub index: usize,
    pub press: Press,
    /// The run some ticks before the earliest press.
    pub before: Run,
    pub takeoff: Footing,
    pub landing: Footing,
    /// How many the run has taken by the landing.
    pub hits: u32,
}

impl Played<'_> {
    /// How many ticks sooner, for a `side` of -1, or later, up to `most`.
    pub fn slack(&self, side: isize, most: u32, guide: &mut Guide<'_>, stop: Stop<'_>) -> u32 {
        // A player who is early or late goes on as they meant to, or else steers for the landing.
        let works = |ticks: &u32| {
            !stop() && [false, true].into_iter().any(|steers| self.works(side * *ticks as isize, steers, guide))
        };
        (1..=most).take_while(works).count() as u32
    }

    fn works(&self, shift: isize, steers: bool, guide: &mut Guide<'_>) -> bool {
        let (Self { chart, buttons, index, .. }, mut run) = (self, self.before.clone());
        let (flight, button) = (&buttons[*index..], self.press.button());
        let (moved, mut has_pressed) = (index.saturating_add_signed(shift), false);
        let is_for_wall = self.landing.kind == Kind::Wall;
        for tick in 0..moved + flight.len() + OVERTIME_TICKS {
            let pressed = match tick.checked_sub(moved) {
                None if tick < *index && tick + 1 < moved => buttons[tick],
                None => buttons[tick.min(index.saturating_sub(1))].without(button),
                Some(since) if since < flight.len() && !steers => flight[since],
                Some(since) => {
                    let planned = flight[since.min(flight.len() - 1)].without(Buttons::LEFT | Buttons::RIGHT);
                    // A wall is met by pushing against it.
                    let into_wall = if is_for_wall { (self.landing.x - run.x).signum() } else { 0.0 };
                    planned | steer(chart.physique.braking, run.x, run.drift, self.landing.x + into_wall)
                }
            };
            match run.press(pressed, chart, self.hits) {
                Ok(()) if has_pressed && (run.is_held_up() || run.has_bounced) => {
                    let here = Footing::of(&run, guide);
                    let is_onwards = here.cost < self.takeoff.cost && !here.is_same_ground(&self.takeoff, chart);
                    return is_onwards || here.is_same_ground(&self.landing, chart);
                }
                Ok(()) if has_pressed && is_for_wall && run.wall(chart).is_some() => {
                    if Footing::of(&run, guide).is_same_ground(&self.landing, chart) {
                        return true;
                    }
                }
                Ok(()) => has_pressed |= tick >= moved && run.pressed.is_some_and(|press| press.button() == button),
                Err(end) => return end == End::Won,
            }
        }
        false
    }
}
