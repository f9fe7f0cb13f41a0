//! A monster: its state, its tick, and being hurt.

mod airway;
mod attack;
mod coast;
mod flight;
mod footing;
mod hillside;
mod hunt;
mod leap;
mod projectile;
mod route;
mod routine;

use ledge_format::{entity::Behaviour, rules::Movement};
use serde::Serialize;

pub(crate) use self::{coast::LOOK_AHEAD, footing::LEAST_ROOM, leap::LEAP_COLUMNS, projectile::Projectile};
use self::{
    flight::{Course, hovering_in},
    hunt::Stage,
    route::{Way, walk_towards},
    routine::Mood,
};
use crate::{
    Cause, EventKind, Fixed, MonsterState, Vector, Who,
    body::{Body, Contacts, Ground},
    event::Events,
    geometry::{Axis, Side},
    layout::Spawn,
    random::Random,
    space::{Platforms, Space},
    tuning::{DEADLY, Kind, Tuning},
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
    #[serde(skip_serializing_if = "crate::is_default")]
    course: Course,
    /// How long a relentless monster has until its next attack.
    #[serde(skip_serializing_if = "crate::is_default")]
    rest_ticks: u16,
    /// How far it can [coast](Self::coast). This follows from the rest and from the level, so a reload must clear it.
    #[serde(skip)]
    pub plain_floor: Option<Fixed>,
}

impl Monster {
    /// As the level begins, when a spawner's are not out yet.
    pub fn new(spawn: &Spawn, tuning: &Tuning, seed: u64, space: Space<'_>) -> Self {
        let monster = Self::starting(spawn, &tuning.kinds[spawn.kind], Random::new(seed, &spawn.id), space);
        if spawn.slot.is_some() { Self { mind: Mind::Dead, ..monster } } else { monster }
    }

    pub fn starting(spawn: &Spawn, kind: &Kind, random: Random, space: Space<'_>) -> Self {
        let mut body = Body::placed(Vector::standing_in(spawn.cell), kind.size, spawn.facing, space);
        let mut home = if spawn.behaviour == Behaviour::Wander { Home::Anywhere } else { Home::Unknown };
        if kind.movement == Movement::Fly {
            body.feet = hovering_in(spawn.cell, kind.size);
            body.get_clear(space);
            (body.ground, home) = (Ground::Air, Home::At(body.feet));
        }
        Self {
            body,
            hits_taken: 0,
            invulnerable_ticks: 0,
            mind: Mind::routine(spawn.behaviour),
            way: Way::Nowhere,
            home,
            random,
            course: Course::default(),
            rest_ticks: 0,
            plain_floor: None,
        }
    }

    /// Gives it its size and life by `kind`, and a free place, after the level or the rules changed round it.
    pub fn refit(&mut self, kind: &Kind, space: Space<'_>) {
        (self.body.size, self.hits_taken) = (kind.size, self.hits_taken.min(kind.life.saturating_sub(1)));
        self.body.get_clear(space);
        self.plain_floor = None;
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

    #[inline(never)]
    pub fn step(&mut self, scene: &mut Scene<'_>, events: &mut Events) {
        self.plain_floor = None;
        let tuning = scene.tuning;
        self.invulnerable_ticks = self.invulnerable_ticks.saturating_sub(1);
        scene.near = scene.space.within(self.body.bounds().grown(NEAR, NEAR));
        let walks = scene.kind.movement == Movement::Walk;
        if !walks && (self.body.stands_on_terrain() || scene.kind.movement == Movement::Fly) {
            // No conveyor takes it along.
            self.body.ground = Ground::Air;
        }
        let mut contacts = self.body.meet_movers(scene.near, tuning.corner_help);
        if contacts.crushed {
            return self.die(Cause::Crushed, scene, events);
        }
        if self.home == Home::Unknown && self.body.is_grounded() {
            self.home = if self.body.stands_on_terrain() { Home::At(self.body.feet) } else { Home::Anywhere };
        }
        if !walks {
            self.body.velocity = Vector::ZERO;
        }
        self.think(scene, events);

        if walks {
            self.move_on_foot(scene, &mut contacts, events);
        } else {
            self.move_aloft(scene, &mut contacts);
        }
        if self.body.has_fallen(scene.space.terrain) {
            self.die(Cause::Fell, scene, events);
        } else if contacts.sting.is_some_and(|sting| sting.damage == DEADLY) {
            self.die(Cause::Spikes, scene, events);
        } else if let Some(sting) = contacts.sting {
            self.hurt(1, Cause::Spikes, sting.away.unwrap_or(self.body.facing), scene, events);
        } else if walks {
            self.note_plain_floor(scene);
        }
    }

    #[inline]
    fn move_on_foot(&mut self, scene: &Scene<'_>, contacts: &mut Contacts, events: &mut Events) {
        self.body.velocity.y = scene.tuning.gravity.pull(self.body.velocity.y);
        let is_slow = self.body.is_grounded() && self.body.velocity.y.abs() <= Fixed::ONE;
        self.body.advance(if is_slow { scene.near } else { scene.space }, scene.tuning, Platforms::All, contacts);
        if let Some(event) = contacts.event(Who::Monster(scene.index)) {
            events.emit(event, self.body.feet);
            if contacts.spring.is_some() && !matches!(self.way, Way::Leap(_)) {
                self.drift_off_spring(scene);
            }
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
                let attacks = if scene.kind.relentless {
                    self.attack_on_the_beat(scene, events)
                } else {
                    target = self.watch(scene, events);
                    target.is_some_and(|target| self.try_attack(target, scene, events))
                };
                if attacks {
                    return;
                }
            }
        }
        match scene.kind.movement {
            Movement::Walk => {}
            Movement::Fly => return self.fly(target, scene),
            Movement::Fixed => return self.stay(target, scene),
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
            self.mind = Mind::search(Stage::Returning);
            return self.search(Stage::Returning, 0, scene);
        }
        let x = self.body.feet.x;
        (self.mind, self.body.facing) = (Mind::Flee { away }, away);
        self.body.velocity.x = walk_towards(&self.body, x + scene.kind.chase_speed * away.sign(), scene) - x;
        // It cowers in a corner, but looks for a way off spikes, now on one side and now on the other.
        let floor = || scene.near.sweep(self.body.bounds(), Axis::Y, Fixed::EPSILON, Platforms::All);
        let is_harmed =
            || floor().is_some_and(|floor| floor.damage > 0) || scene.space.terrain.pool_damage(self.body.bounds()) > 0;
        if self.body.velocity.x == Fixed::ZERO && self.body.stands_on_terrain() && is_harmed() && !self.cross(scene) {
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
        if scene.kind.movement == Movement::Walk {
            // It hops straight up and keeps a mover's speed, so that no hit throws it off its platform. After a stomp
            // it stays below the player.
            let stomp = scene.tuning.moves.stomp.filter(|_| cause == Cause::Stomp);
            let hop = stomp.map_or(HURT_HOP, |stomp| HURT_HOP.min(stomp.bounce_height.min(stomp.held_height) / 4));
            (self.body.ground, self.body.launched) = (Ground::Air, false);
            self.body.velocity = Axis::Y.vector(scene.tuning.gravity.launch(hop));
        }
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
