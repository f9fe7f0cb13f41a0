//! A monster: its state, its tick, and being hurt.

mod coast;
mod footing;
mod hunt;
mod leap;
mod route;
mod routine;

use ledge_format::entity::Behaviour;
use serde::Serialize;

pub(crate) use self::{footing::LEAST_ROOM, leap::LEAP_COLUMNS};
use self::{
    hunt::Stage,
    route::{Way, walk_towards},
    routine::Mood,
};
use crate::{
    AttackPhase, AttackView, Cause, EventKind, Fixed, MonsterState, Rect, Vector, Who,
    body::{Body, Ground},
    event::Events,
    geometry::{Axis, Side},
    layout::Spawn,
    random::Random,
    space::{Platforms, Space},
    tuning::{Kind, Tuning},
};

/// How far round a monster [`Scene::near`] is right: a tick's walk or fall, and a tick of a mover.
const NEAR: Fixed = Fixed::ratio(17, 8);
/// How high a hit makes a monster hop.
const HURT_HOP: Fixed = Fixed::ratio(3, 5);

/// What a monster knows of the world during one tick.
pub(crate) struct Scene<'a> {
    pub index: usize,
    pub spawn: &'a Spawn,
    pub kind: &'a Kind,
    pub tuning: &'a Tuning,
    pub space: Space<'a>,
    /// The same as `space` within a tick's walk, and quicker to ask.
    near: Space<'a>,
    /// The player and the decoy, unless they are in cover or gone.
    pub targets: &'a [Option<Body>; 2],
}

impl<'a> Scene<'a> {
    #[inline]
    pub fn new(
        index: usize,
        spawn: &'a Spawn,
        tuning: &'a Tuning,
        space: Space<'a>,
        targets: &'a [Option<Body>; 2],
    ) -> Self {
        Self { index, spawn, kind: &tuning.kinds[spawn.kind], tuning, space, near: space, targets }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
enum Mind {
    Patrol { has_room: bool },
    Wander { mood: Mood, ticks_left: u32 },
    Guard,
    Chase { seen: Vector, wait_ticks: u32 },
    Search { stage: Stage, ticks: u32 },
    Attack { seen: Vector, ticks: u32, hit_decoy: bool },
    Hurt { away: Side },
    Flee { away: Side },
    Dead,
}

/// Where a monster returns to after an interruption.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
enum Home {
    /// It has not landed yet.
    Unknown,
    At(Vector),
    /// It wanders, or lives on a mover.
    Anywhere,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Monster {
    pub body: Body,
    pub hits_taken: u32,
    pub invulnerable_ticks: u32,
    mind: Mind,
    way: Way,
    home: Home,
    random: Random,
    /// How far it can [coast](Self::coast). This follows from the rest and from the level, so a reload must clear it.
    #[serde(skip)]
    pub plain_floor: Option<Fixed>,
}

impl Monster {
    pub fn new(spawn: &Spawn, tuning: &Tuning, seed: u64, space: Space<'_>) -> Self {
        Self {
            body: Body::placed(Vector::standing_in(spawn.cell), tuning.kinds[spawn.kind].size, spawn.facing, space),
            hits_taken: 0,
            invulnerable_ticks: 0,
            mind: Mind::routine(spawn.behaviour),
            way: Way::Nowhere,
            home: if spawn.behaviour == Behaviour::Wander { Home::Anywhere } else { Home::Unknown },
            random: Random::new(seed, &spawn.id),
            plain_floor: None,
        }
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        !matches!(self.mind, Mind::Dead)
    }

    pub fn state(&self) -> MonsterState {
        match self.mind {
            Mind::Patrol { has_room: false } | Mind::Wander { mood: Mood::Rest, .. } => MonsterState::Idle,
            Mind::Patrol { .. } | Mind::Wander { mood: Mood::Pace, .. } => MonsterState::Patrol,
            Mind::Wander { .. } => MonsterState::Wander,
            Mind::Guard => MonsterState::Guard,
            Mind::Chase { .. } => MonsterState::Chase,
            Mind::Search { .. } => MonsterState::Search,
            Mind::Attack { .. } => MonsterState::Attack,
            Mind::Hurt { .. } => MonsterState::Hurt,
            Mind::Flee { .. } => MonsterState::Flee,
            Mind::Dead => MonsterState::Dead,
        }
    }

    pub fn attack_view(&self, kind: &Kind) -> Option<AttackView> {
        let Mind::Attack { ticks, .. } = self.mind else { return None };
        let (phase, passed, length) = kind.attack_phase(ticks)?;
        Some(AttackView { phase, progress: (passed + 1) as f32 / length as f32, bounds: self.attack_box(kind) })
    }

    /// Its attack box, while that is live.
    #[inline]
    pub fn strike(&self, kind: &Kind) -> Option<Rect> {
        let Mind::Attack { ticks, .. } = self.mind else { return None };
        matches!(kind.attack_phase(ticks), Some((AttackPhase::Strike, ..))).then(|| self.attack_box(kind))
    }

    /// Whether this is the attack's first touch of the decoy: each attack counts as one blow.
    pub fn lands_on_decoy(&mut self) -> bool {
        let Mind::Attack { hit_decoy, .. } = &mut self.mind else { return false };
        !std::mem::replace(hit_decoy, true)
    }

    #[inline(never)]
    pub fn step(&mut self, scene: &mut Scene<'_>, events: &mut Events) {
        self.plain_floor = None;
        let (tuning, who) = (scene.tuning, Who::Monster(scene.index));
        self.invulnerable_ticks = self.invulnerable_ticks.saturating_sub(1);
        scene.near = scene.space.within(self.body.bounds().grown(NEAR, NEAR));
        let mut contacts = self.body.meet_movers(scene.near, tuning.corner_help);
        if contacts.crushed {
            return self.die(Cause::Crushed, scene, events);
        }
        if self.home == Home::Unknown && self.body.is_grounded() {
            self.home = if self.body.stands_on_terrain() { Home::At(self.body.feet) } else { Home::Anywhere };
        }
        self.think(scene, events);

        self.body.velocity.y = tuning.gravity.pull(self.body.velocity.y);
        let is_slow = self.body.is_grounded() && self.body.velocity.y.abs() <= Fixed::ONE;
        self.body.advance(if is_slow { scene.near } else { scene.space }, tuning, Platforms::All, &mut contacts);
        if let Some(event) = contacts.event(who) {
            events.emit(event, self.body.feet);
            if contacts.spring.is_some() && !matches!(self.way, Way::Leap(_)) {
                self.drift_off_spring(scene);
            }
        }
        if self.body.has_fallen(scene.space.terrain) {
            self.die(Cause::Fell, scene, events);
        } else if let Some(sting) = contacts.sting {
            self.hurt(1, Cause::Spikes, sting.away.unwrap_or(self.body.facing), scene, events);
        } else if scene.near.is_only_terrain() {
            self.note_plain_floor(scene);
        }
    }

    /// Sets its speed for this tick.
    #[inline]
    fn think(&mut self, scene: &Scene<'_>, events: &mut Events) {
        let mut target = None;
        match &mut self.mind {
            Mind::Dead => return,
            &mut Mind::Attack { seen, ticks, hit_decoy } => {
                return self.attack(seen, ticks + 1, hit_decoy, scene, events);
            }
            Mind::Hurt { .. } | Mind::Flee { .. } => {}
            mind => {
                match mind {
                    Mind::Wander { ticks_left, .. } => *ticks_left = ticks_left.saturating_sub(1),
                    Mind::Search { ticks, .. } => *ticks = ticks.saturating_add(1),
                    _ => {}
                }
                target = self.watch(scene, events);
                if target.is_some_and(|target| self.try_attack(target, scene, events)) {
                    return;
                }
            }
        }
        let is_going_home = matches!(self.mind, Mind::Search { stage: Stage::Returning, .. });
        let speed = if is_going_home { scene.kind.walk_speed } else { scene.kind.chase_speed };
        if self.follow_way(speed, scene, events) || !self.body.is_grounded() {
            return;
        }

        self.body.velocity.x = Fixed::ZERO;
        match (self.mind, target) {
            (Mind::Patrol { .. }, _) => self.mind = Mind::Patrol { has_room: self.pace(scene) },
            (Mind::Wander { mood, ticks_left }, _) => self.wander(mood, ticks_left, scene),
            (Mind::Guard, _) => self.body.facing = scene.spawn.facing,
            (Mind::Chase { wait_ticks, .. }, Some(target)) => self.chase(target, wait_ticks, scene),
            (Mind::Search { stage, ticks }, _) => self.search(stage, ticks, scene),
            (Mind::Hurt { away } | Mind::Flee { away }, _) => self.flee(away, scene),
            _ => {}
        }
    }

    fn flee(&mut self, away: Side, scene: &Scene<'_>) {
        if self.invulnerable_ticks == 0 && matches!(self.mind, Mind::Flee { .. }) {
            self.mind = Mind::Search { stage: Stage::Returning, ticks: 0 };
            return self.search(Stage::Returning, 0, scene);
        }
        let x = self.body.feet.x;
        (self.mind, self.body.facing) = (Mind::Flee { away }, away);
        self.body.velocity.x = walk_towards(&self.body, x + scene.kind.chase_speed * away.sign(), scene) - x;
        // It cowers in a corner, but looks for a way off spikes, now on one side and now on the other.
        let is_on_spikes = self.body.stands_on_terrain() && self.body.feet.y.floor() != self.body.feet.y.ceil();
        if is_on_spikes && self.body.velocity.x == Fixed::ZERO && !self.cross(scene) {
            self.mind = Mind::Flee { away: away.opposite() };
        }
    }

    /// Without this, a monster that fell onto a spring would bounce there for ever.
    fn drift_off_spring(&mut self, scene: &Scene<'_>) {
        let ahead = Fixed::ONE * self.body.facing.sign();
        if scene.space.clearance(self.body.bounds(), Axis::X, ahead) != ahead {
            self.body.facing = self.body.facing.opposite();
        }
        self.body.velocity.x = scene.kind.walk_speed * self.body.facing.sign();
    }

    /// Returns whether the hit counted, which it does not while the monster flashes.
    pub fn hurt(&mut self, hits: u32, cause: Cause, away: Side, scene: &Scene<'_>, events: &mut Events) -> bool {
        if self.invulnerable_ticks > 0 || !self.is_alive() {
            return false;
        }
        self.hits_taken += hits;
        if self.hits_taken >= scene.kind.life {
            self.die(cause, scene, events);
            return true;
        }
        // It hops straight up and keeps a mover's speed, so that no hit throws it off its platform.
        (self.body.ground, self.body.launched) = (Ground::Air, false);
        self.body.velocity = Axis::Y.vector(scene.tuning.gravity.launch(HURT_HOP));
        (self.mind, self.way, self.invulnerable_ticks) =
            (Mind::Hurt { away }, Way::Nowhere, scene.kind.invulnerable_ticks);
        events.emit(EventKind::Hurt { who: Who::Monster(scene.index), cause }, self.body.feet);
        true
    }

    fn die(&mut self, cause: Cause, scene: &Scene<'_>, events: &mut Events) {
        (self.mind, self.body.velocity, self.invulnerable_ticks) = (Mind::Dead, Vector::ZERO, 0);
        events.emit(EventKind::Died { who: Who::Monster(scene.index), cause }, self.body.feet);
    }
}
