//! A shortcut for the commonest tick: a calm monster on open floor, with nobody in sight.
//!
//! It gives the very state that the full tick would. After each full tick a calm monster notes how far the floor
//! ahead is plain, and until it has used that up it need not look at the level.

use super::{
    Home, Mind, Monster, Scene,
    footing::{Care, level_room},
    route::Way,
    routine::Mood,
};
use crate::{Fixed, Vector, body::Body, geometry::Axis, layout::Spawn, tuning::Kind};

/// How far ahead a monster makes sure of the floor.
pub(crate) const LOOK_AHEAD: Fixed = Fixed::whole(6);

impl Monster {
    /// The speed that it keeps to on the next tick if nothing disturbs it.
    #[inline]
    fn calm_speed(&self, kind: &Kind) -> Option<Fixed> {
        match self.mind {
            Mind::Patrol { has_room: true } | Mind::Wander { mood: Mood::Pace, ticks_left: 2.. } => {
                Some(kind.walk_speed)
            }
            Mind::Wander { mood: Mood::Roam { speed }, ticks_left: 2.. } => Some(speed),
            Mind::Wander { mood: Mood::Rest, ticks_left: 2.. } | Mind::Patrol { has_room: false } | Mind::Guard => {
                Some(Fixed::ZERO)
            }
            _ => None,
        }
    }

    /// Ends a full tick.
    pub(super) fn note_plain_floor(&mut self, scene: &Scene<'_>) {
        let Some(speed) = self.calm_speed(scene.kind) else { return };
        let (body, terrain) = (self.body, scene.space.terrain);
        let is_settled = body.stands_on_terrain()
            && body.feet.y.is_whole()
            && !scene.kind.relentless
            && self.way == Way::Nowhere
            && self.home != Home::Unknown;
        // Outside its range it would not notice coming into it.
        let is_in_range = scene.spawn.range.is_none_or(|[least, greatest]| (least..=greatest).contains(&body.feet.x));
        if !(is_settled && is_in_range && terrain.is_floor(body.feet.cell_above().offset(0, 1))) {
            return;
        }
        // It may have had no room where it last stood, and have landed here since.
        if matches!(self.mind, Mind::Patrol { has_room: false }) && { *self }.pace(scene) {
            return;
        }
        let is_plain = |most: &Fixed| {
            let around = body.bounds().swept(Axis::X.vector(*most * body.facing.sign())).grown(Fixed::ONE, Fixed::ZERO);
            scene.space.is_always_only_terrain(around) && terrain.is_still(around.grown(Fixed::ZERO, Fixed::ONE))
        };
        let distances = if speed == Fixed::ZERO { &[Fixed::ZERO][..] } else { &[Fixed::HALF, LOOK_AHEAD] };
        if let Some(most) = distances.iter().copied().take_while(is_plain).last() {
            let most = scene.spawn.within_range(body.feet.x, body.facing, most);
            self.plain_floor = Some(level_room(&body, body.facing, most, Care::Calm, scene.space));
        }
    }

    /// Plays the tick and returns true, if it is one of those.
    #[inline]
    pub(crate) fn coast(&mut self, kind: &Kind, spawn: &Spawn, targets: &[Option<Body>; 2]) -> bool {
        let (Some(floor), Some(speed)) = (self.plain_floor, self.calm_speed(kind)) else { return false };
        let is_seen = |target: &Option<Body>| {
            let is_near = |target: &&Body| (target.feet.x - self.body.feet.x).abs() <= kind.sight_reach;
            target.as_ref().filter(is_near).is_some_and(|target| self.sight(kind).contains(target.centre()))
        };
        if floor < speed || is_seen(&targets[0]) || is_seen(&targets[1]) {
            return false;
        }
        match &mut self.mind {
            Mind::Wander { ticks_left, .. } => *ticks_left -= 1,
            Mind::Guard => self.body.facing = spawn.facing,
            _ => {}
        }
        self.invulnerable_ticks = self.invulnerable_ticks.saturating_sub(1);
        (self.body.velocity, self.body.carried) = (Axis::X.vector(speed * self.body.facing.sign()), Vector::ZERO);
        self.body.feet.x += self.body.velocity.x;
        self.plain_floor = Some(floor - speed);
        true
    }
}
