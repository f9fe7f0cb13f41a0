//! The pilot's moves at walls, machines and monsters.

use ledge_format::{Buttons, Cell, Glyph};
use ledge_sim::{MonsterState, MonsterView, Rect, Vector};

use super::{
    End,
    pilot::{Pilot, towards},
};
use crate::{
    chart::{Role, SourceKind},
    guide::{Cast, Spot},
};

/// The longest wait for a source to change, for a monster to come by, and for a spell or a slide to end.
const LONGEST_WAIT_TICKS: u32 = 900;
/// How far from where it is expected a monster is still jumped at.
const PREY_RANGE: f64 = 5.0;

impl Pilot<'_> {
    /// Whether a spell would now break a cell that is in the way to that side.
    pub fn faces_plug(&self, buttons: Buttons) -> bool {
        let side = i32::from(buttons.contains(Buttons::RIGHT)) - i32::from(buttons.contains(Buttons::LEFT));
        let centre = self.run.motion.body().bounds.centre();
        let ahead = (1..=1 + self.chart.physique.columns)
            .map(|columns| Cell::new(centre.x.floor() + side * columns, centre.y.floor()));
        let mut filled = ahead.filter(|cell| self.run.world.terrain().get(*cell) != Some(Glyph::AIR));
        side != 0 && filled.next().is_some_and(|cell| self.chart.is_plug(cell.x, cell.y))
    }

    /// Leaves the decoy on the plate underfoot with the next press: on any if `always`, or else on one with no hold.
    pub fn weigh_down(&mut self, always: bool) {
        let (chart, decoy) = (self.chart, self.run.world.decoy());
        if chart.wiring.sources.is_empty() || !self.run.is_grounded() {
            return;
        }
        let mut free = chart.things_at(chart.body_at(self.run.x, self.run.y).grown(-0.1, 0.0)).filter(|thing| {
            decoy.is_none_or(|decoy| !thing.bounds.overlaps(decoy.body.bounds.into()) || decoy.time_left < 0.8)
        });
        let wants_weight = |kind| matches!(kind, SourceKind::Plate { holds } if always || !holds);
        if free
            .any(|thing| matches!(thing.role, Role::Source(source) if wants_weight(chart.wiring.sources[source].kind)))
        {
            self.once = Buttons::DECOY;
        }
    }

    /// Stands until the keys are those of `to`.
    pub fn await_change(&mut self, from: &Spot, to: &Spot) -> Result<(), End> {
        let changed = from.keys ^ to.keys;
        for _ in 0..LONGEST_WAIT_TICKS {
            if self.run.keys & changed == to.keys & changed {
                return self.come_down(Buttons::NONE);
            }
            self.wait(from, 1, false)?;
        }
        Err(End::Failed)
    }

    pub fn cast(&mut self, from: &Spot, cast: Cast) -> Result<(), End> {
        let (keys, weapon) = (self.run.keys, std::mem::replace(&mut self.weapon, Buttons::NONE));
        self.settle(from, from.x)?;
        self.press(towards(cast.side.into()))?;
        for _ in 0..LONGEST_WAIT_TICKS {
            let next_y = self.run.y + self.run.motion.body().velocity.y.to_f64() / 2.0;
            if next_y <= f64::from(cast.y) + 0.1 || !self.run.is_grounded() && next_y >= self.run.y {
                break;
            }
            self.press(Buttons::JUMP)?;
        }
        self.press(Buttons::FIRE)?;
        while self.run.keys == keys && self.run.world.spells().next().is_some() {
            self.press(Buttons::NONE)?;
        }
        self.weapon = weapon;
        self.come_down(Buttons::NONE)
    }

    /// Slides down the wall on that side to `to`.
    pub fn slide(&mut self, side: i8, to: &Spot) -> Result<(), End> {
        for _ in 0..LONGEST_WAIT_TICKS {
            self.press(towards(side.into()))?;
            if self.run.is_held_up() || self.run.y >= to.y - 0.2 && !to.is_floor() {
                return Ok(());
            }
        }
        Err(End::Failed)
    }

    /// The monster to bounce off at `to` in about `ticks`. On a floor it waits for one to come.
    pub fn await_prey(&mut self, from: &Spot, to: &Spot, ticks: f64) -> Result<usize, End> {
        let range = Vector::from_f64(PREY_RANGE, PREY_RANGE);
        let area = Rect::at(Vector::from_f64(to.x, to.y)).grown(range.x, range.y);
        let miss = |monster: &MonsterView<'_>| {
            let [x, y] = head_after(monster, ticks);
            (x - to.x).hypot(y - to.y)
        };
        let mut nearest = None;
        for _ in 0..LONGEST_WAIT_TICKS / 8 {
            let prey = self.run.world.monsters_in(area).filter(|monster| self.chart.is_prey[monster.index]);
            nearest = prey.map(|monster| (miss(&monster), monster.index)).min_by(|a, b| a.0.total_cmp(&b.0));
            if nearest.is_some_and(|(miss, _)| miss < 1.2) || !from.is_floor() {
                break;
            }
            self.wait(from, 4, false)?;
        }
        nearest.map(|(_, index)| index).ok_or(End::Failed)
    }

    /// Where to steer to come down on that monster, which is beside it until the feet are above its head.
    pub fn lead(&self, prey: usize) -> Option<f64> {
        let monster = self.run.world.monster(prey).filter(|monster| monster.state != MonsterState::Dead)?;
        let [x, y] = head_after(&monster, 4.0);
        let clearance = (monster.body.bounds.size().x.to_f64() + self.chart.physique.width) / 2.0 + 0.3;
        Some(x + if self.run.y > y + 0.1 { clearance * (self.run.x - x).signum() } else { 0.0 })
    }
}

fn head_after(monster: &MonsterView<'_>, ticks: f64) -> [f64; 2] {
    let body = &monster.body;
    [(body.feet.x, body.velocity.x), (body.bounds.min.y, body.velocity.y)]
        .map(|(at, speed)| at.to_f64() + speed.to_f64() * ticks)
}
