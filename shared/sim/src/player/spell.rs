//! The spell: a ball that slows as it flies.

use ledge_format::Cell;
use serde::Serialize;

use crate::{
    Fixed, Rect, SpellEnd, SpellView, Vector,
    body::Body,
    geometry::{Axis, Side},
    space::Space,
    tuning::SpellTuning,
};

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Spell {
    pub centre: Vector,
    pub heading: Side,
    /// Set during the tick on which it stops. It can still hit a monster on that tick.
    #[serde(skip)]
    pub end: Option<SpellEnd>,
    last_move: Fixed,
    age_ticks: u32,
}

impl Spell {
    pub fn cast_by(body: &Body) -> Self {
        Self { centre: body.centre(), heading: body.facing, end: None, last_move: Fixed::ZERO, age_ticks: 0 }
    }

    /// Returns the cell that stopped it, if one did.
    pub fn fly(&mut self, tuning: &SpellTuning, space: Space<'_>) -> Option<Cell> {
        let speed = (tuning.first_speed - tuning.slowing * i64::from(self.age_ticks)).max(Fixed::ZERO);
        let wall = space.wall_on_the_way(self.centre, speed * self.heading.sign());
        self.last_move = wall.map_or(speed, |(gap, _)| gap) * self.heading.sign();
        self.centre.x += self.last_move;
        self.age_ticks += 1;
        self.end = wall.map(|_| SpellEnd::Wall).or((self.age_ticks >= tuning.ticks).then_some(SpellEnd::Faded));
        wall?.1
    }

    fn bounds(&self, tuning: &SpellTuning) -> Rect {
        Rect::at(self.centre).grown(tuning.radius, tuning.radius)
    }

    /// Where its middle was a tick ago, which is never on a wall.
    pub fn last_centre(&self) -> Vector {
        self.centre - Axis::X.vector(self.last_move)
    }

    /// All that it passed over during this tick.
    #[inline]
    pub fn trail(&self, tuning: &SpellTuning) -> Rect {
        self.bounds(tuning).swept(Axis::X.vector(-self.last_move))
    }

    /// Whether it passed over `body` during this tick and has hit no other.
    #[inline]
    pub fn hits(&self, body: Rect, tuning: &SpellTuning) -> bool {
        !matches!(self.end, Some(SpellEnd::Monster | SpellEnd::Switch)) && self.trail(tuning).overlaps(body)
    }

    pub fn view(&self, tuning: &SpellTuning) -> SpellView {
        SpellView {
            centre: self.centre,
            bounds: self.bounds(tuning),
            velocity: Axis::X.vector(self.last_move),
            progress: (self.age_ticks as f32 / tuning.ticks as f32).min(1.0),
        }
    }
}
