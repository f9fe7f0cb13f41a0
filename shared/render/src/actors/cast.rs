//! The motions of the bodies in view, and the things that were set off a moment ago.

use std::sync::Arc;

use glam::{Vec2, vec2};
use ledge_format::EntityId;
use ledge_sim::{Cause, Event, EventKind, MonsterState, Outcome, Who, World};
use rustc_hash::FxHashMap;

use super::{
    Scene, TICK_SECONDS,
    bodies::{self, Stance},
    canvas::Canvas,
    figure::{Action, Placement},
    flipbook::{Flipbook, Moment},
    motion::{Cue, Motion, side_of},
    playhead::Playhead,
    point, sim_bounds,
    wardrobe::Wardrobe,
};

/// A motion that has not been drawn for this long is dropped, so that a tick costs only what is in view.
const FORGET_AFTER_TICKS: u32 = 30;
const STIR_TICKS: u64 = 60;
/// How far a body's picture and light reach beyond its box, in tiles.
const OVERHANG: f32 = 5.0;

/// Stands for [`Who`] in a table.
type Role = usize;
const PLAYER: Role = usize::MAX;
const DECOY: Role = usize::MAX - 1;

fn role(who: Who) -> Role {
    match who {
        Who::Player => PLAYER,
        Who::Decoy => DECOY,
        Who::Monster(index) => index,
    }
}

fn cue(world: &World, role: Role) -> Option<Cue> {
    match role {
        PLAYER => world
            .player()
            .filter(|player| player.alive)
            .map(|player| bodies::player_cue(&player, world.outcome() == Outcome::Won)),
        DECOY => world.decoy().map(|decoy| Cue::moving(decoy.body)),
        index => world
            .monster(index)
            .filter(|monster| monster.state != MonsterState::Dead)
            .map(|monster| bodies::monster_cue(&monster)),
    }
}

/// A body that has died, for as long as its own sprite shows that.
struct Remains {
    book: Arc<Flipbook>,
    place: Placement,
    tick: u64,
    /// The player's lie until the respawn.
    stays: bool,
}

#[derive(Default)]
pub(super) struct Cast {
    remains: Vec<Remains>,
    motions: FxHashMap<Role, Motion>,
    /// The tick on which each thing was last set off.
    stirred: FxHashMap<usize, u64>,
    /// The same for lights that came on or went out.
    switched: FxHashMap<EntityId, u64>,
    ticks: u64,
    /// The tick of the world that all this belongs to.
    world_tick: u64,
}

impl Cast {
    pub fn animated(&self) -> usize {
        self.motions.len()
    }

    pub fn tick(&mut self, world: &World, events: &[Event]) {
        (self.ticks, self.world_tick) = (self.ticks + 1, world.tick());
        events.iter().for_each(|event| self.react(event.kind, point(event.at)));
        self.remains.retain(|remains| {
            let length = remains.book.own(Action::Die).map_or(0.0, |strip| strip.seconds());
            remains.stays || (self.ticks - remains.tick) as f32 * TICK_SECONDS < length
        });
        for event in events {
            if let EventKind::Switched { thing, .. } = event.kind {
                self.switched.extend(world.lights_of(thing).map(|(id, ..)| (id.clone(), self.ticks)));
            }
        }
        self.switched.retain(|_, tick| self.ticks - *tick < STIR_TICKS);
        self.stirred.retain(|_, tick| self.ticks - *tick < STIR_TICKS);
        self.motions.retain(|&role, motion| {
            let cue = cue(world, role).filter(|_| motion.unseen_ticks < FORGET_AFTER_TICKS);
            cue.inspect(|cue| motion.tick(cue)).is_some()
        });
    }

    /// Starts afresh if `world` is not the one that was last ticked, as when a timeline is dragged.
    pub fn follow(&mut self, world: &World) {
        if self.world_tick != world.tick() {
            *self = Self { world_tick: world.tick(), ..Self::default() };
        }
    }

    fn react(&mut self, event: EventKind, at: Vec2) {
        use EventKind as E;
        if let E::Bounced { thing, .. }
        | E::DoorOpened { thing }
        | E::DoorLocked { thing }
        | E::DoorClosed { thing }
        | E::Switched { thing, .. }
        | E::CheckpointReached { thing }
        | E::SignShown { thing } = event
        {
            self.stirred.insert(thing, self.ticks);
        }
        let (who, squash) = match event {
            E::Jumped { who } => (who, -0.22),
            E::Bounced { who, .. } => (who, -0.36),
            E::Landed { who, speed } => (who, (speed.to_f32().abs() * 0.85).min(0.42)),
            E::Hurt { who, .. } => (who, 0.25),
            E::AirJumped | E::WallJumped { .. } | E::Stomped { .. } => (Who::Player, -0.28),
            E::Dashed => (Who::Player, 0.24),
            E::BumpedHead => (Who::Player, 0.2),
            E::SpellCast => (Who::Player, 0.08),
            E::Noticed { monster } => (Who::Monster(monster), -0.2),
            E::DecoyDropped => return drop(self.motions.remove(&DECOY)),
            E::Died { who, cause } if cause != Cause::Fell => return self.leave_remains(who, at),
            E::Respawned => {
                self.remains.clear();
                return self.motions.clear();
            }
            _ => return,
        };
        let Some(motion) = self.motions.get_mut(&role(who)) else { return };
        motion.jolt(squash);
        match event {
            E::Hurt { .. } => motion.sting = 1.0,
            E::SpellCast => motion.cast(),
            E::AirJumped => motion.leap = Some(Action::DoubleJump),
            E::Stomped { .. } => motion.leap = Some(Action::Stomp),
            E::Landed { .. } => motion.interrupt(Action::Land),
            _ => {}
        }
    }

    fn leave_remains(&mut self, who: Who, feet: Vec2) {
        let playhead = self.motions.get(&role(who)).and_then(|motion| motion.playhead.as_ref());
        if let Some(Playhead { book, side, .. }) = playhead.filter(|playhead| playhead.book.own(Action::Die).is_some())
        {
            let place = Placement { scale: vec2(*side, 1.0), ..Placement::at(feet) };
            self.remains.push(Remains { book: book.clone(), place, tick: self.ticks, stays: who == Who::Player });
        }
    }

    pub fn draw_remains(&self, canvas: &mut Canvas, alpha: f32) {
        for Remains { book, place, tick, .. } in &self.remains {
            let age = ((self.ticks - tick) as f32 + alpha) * TICK_SECONDS;
            canvas.frame(book, Action::Die, Moment::Seconds(age), place);
        }
    }

    /// Seconds since that light came on or went out.
    pub fn switched(&self, light: &EntityId, alpha: f32) -> Option<f32> {
        self.switched.get(light).map(|tick| ((self.ticks - tick) as f32 + alpha) * TICK_SECONDS)
    }

    /// Seconds since that thing was set off.
    pub fn stirred(&self, thing: usize, alpha: f32) -> Option<f32> {
        self.stirred.get(&thing).map(|tick| ((self.ticks - tick) as f32 + alpha) * TICK_SECONDS)
    }

    fn motion(
        &mut self,
        wardrobe: &mut Wardrobe,
        world: &World,
        role: Role,
        figure: &str,
        book: Option<Arc<Flipbook>>,
    ) -> Option<&Motion> {
        // A kind with a sprite needs no figure file.
        let (cue, figure) = (cue(world, role)?, wardrobe.character(if book.is_some() { "stand-in" } else { figure })?);
        // Taken from its place, so that neighbours are out of step and a dragged timeline still walks.
        let phase = (point(cue.body.feet).x * side_of(cue.body.facing) * 0.61).rem_euclid(1.0);
        // A reload can give an index to a monster of another kind.
        if self.motions.get(&role).is_none_or(|motion| !Arc::ptr_eq(&motion.figure, &figure)) {
            self.motions.insert(role, Motion::new(figure, &cue, phase));
        }
        let motion = self.motions.get_mut(&role)?;
        if motion.playhead.as_ref().map(|playhead| Arc::as_ptr(&playhead.book)) != book.as_ref().map(Arc::as_ptr) {
            motion.playhead = book.map(|book| Playhead::new(book, &cue, phase));
        }
        motion.unseen_ticks = 0;
        Some(motion)
    }

    pub fn draw_monsters(&mut self, canvas: &mut Canvas, scene: &Scene, flashing: bool) {
        let mut monsters: Vec<_> = scene.current.monsters_in(sim_bounds(scene.view.grown(OVERHANG))).collect();
        monsters.sort_by_key(|monster| (monster.figure, monster.index));
        for monster in monsters {
            let before = scene.previous.monster(monster.index).filter(|before| before.id == monster.id);
            let feet = scene.feet(before.map(|before| before.body), monster.body)[1];
            let book = canvas.wardrobe.flipbooks.monster(monster.kind, monster.figure);
            let figure = canvas.wardrobe.monster_figure(monster.figure, monster.movement);
            if let Some(motion) = self.motion(canvas.wardrobe, scene.current, monster.index, figure, book) {
                let size = point(monster.body.bounds.size());
                bodies::monster(canvas, &Stance { motion, feet, size, alpha: scene.alpha, flashing }, &monster);
            }
        }
    }

    pub fn draw_player_and_decoy(&mut self, canvas: &mut Canvas, scene: &Scene, flashing: bool) {
        let Scene { previous, current, alpha, game, .. } = *scene;
        let size = crate::vector(game.player.body);
        let hero = canvas.wardrobe.flipbooks.get("hero");
        if let Some(decoy) = current.decoy()
            && let book = canvas.wardrobe.flipbooks.get("decoy").or(hero.clone())
            && let Some(motion) = self.motion(canvas.wardrobe, current, DECOY, "decoy", book)
        {
            let before = previous.decoy().filter(|before| before.time_left >= decoy.time_left);
            let feet = scene.feet(before.map(|before| before.body), decoy.body)[1];
            bodies::decoy(canvas, &Stance { motion, feet, size, alpha, flashing }, &decoy);
        }
        if let Some(player) = current.player()
            && let Some(motion) = self.motion(canvas.wardrobe, current, PLAYER, "hero", hero)
        {
            let feet = scene.feet(previous.player().map(|before| before.body), player.body)[1];
            bodies::player(canvas, &Stance { motion, feet, size, alpha, flashing }, &player);
        }
    }

    /// Spells and projectiles have no motion to remember.
    pub fn draw_missiles(canvas: &mut Canvas, scene: &Scene) {
        let Scene { current, alpha, .. } = *scene;
        let near = |spell: &ledge_sim::SpellView| scene.view.grown(OVERHANG).contains(point(spell.centre));
        current.spells().filter(near).for_each(|spell| bodies::spell(canvas, &spell, alpha));
        let shots = current.projectiles().filter(|shot| scene.view.grown(OVERHANG).contains(point(shot.centre)));
        shots.for_each(|shot| super::machines::projectile(canvas, current, &shot, alpha));
    }
}
