//! The game's own sprites for effects, each of which plays once in place of an event's particles.

use std::sync::Arc;

use glam::{Vec2, vec2};
use ledge_render::{
    Depth, Sprites,
    actors::{Action, Flipbook, Flipbooks, Moment, Placement, TICK_SECONDS, point, side_of},
};
use ledge_sim::{Cause, Event, EventKind, Who, World};

use super::reactions::size_of;

/// More would show nothing new. The oldest make room.
const MOST_PLAYING: usize = 256;

struct Playing {
    book: Arc<Flipbook>,
    place: Placement,
    age: f32,
}

#[derive(Default)]
pub(super) struct OwnEffects {
    pub flipbooks: Flipbooks,
    playing: Vec<Playing>,
}

/// What an event's effect is called under `effect/`, and the body at whose middle it plays, if not at the event's place.
fn role(event: EventKind) -> Option<(&'static str, Option<Who>)> {
    use EventKind as E;
    Some(match event {
        E::Jumped { .. } => ("jump", None),
        E::Landed { .. } | E::DroppedThrough => ("land", None),
        E::BumpedHead => ("bump", Some(Who::Player)),
        E::Bounced { .. } => ("bounce", None),
        E::SpellCast => ("cast", None),
        E::SpellEnded { .. } => ("spell-end", None),
        E::Hurt { who, .. } => ("hit", Some(who)),
        E::Died { who: Who::Player, .. } => ("death", Some(Who::Player)),
        E::Died { who: Who::Decoy, .. } | E::DecoyDropped => ("decoy", Some(Who::Decoy)),
        E::Died { cause: Cause::Fell, .. } => return None,
        E::Died { who, .. } => ("explosion", Some(who)),
        E::CrystalTaken { .. } => ("pickup", None),
        E::KeyTaken { .. } => ("pickup/key", None),
        E::DoorOpened { .. } => ("door", None),
        E::DoorLocked { .. } => ("locked", None),
        E::CheckpointReached { .. } => ("checkpoint", None),
        E::Respawned => ("respawn", Some(Who::Player)),
        E::Won => ("win", None),
        E::Struck { .. } => ("strike", None),
        E::AirJumped => ("air-jump", None),
        E::WallJumped { .. } => ("wall-jump", None),
        E::Dashed => ("dash", Some(Who::Player)),
        E::Stomped { .. } => ("stomp", None),
        E::Crumbling { .. } => ("crack", None),
        E::Crumbled { .. } => ("crumble", None),
        E::Broke { .. } => ("break", None),
        E::Regrew { .. } => ("regrow", None),
        E::Shot { .. } => ("shot", None),
        E::ProjectileEnded { .. } => ("shot-end", None),
        E::Released { monster } => ("spawn", Some(Who::Monster(monster))),
        E::Switched { .. } => ("switch", None),
        E::DoorClosed { .. } => ("door/shut", None),
        E::Healed { .. } => ("heal", None),
        _ => return None,
    })
}

impl OwnEffects {
    /// Starts the game's own effect for `event`. Returns whether it replaces the built-in one.
    pub fn react(&mut self, world: &World, event: &Event) -> bool {
        let is_trigger = |thing| world.thing(thing).is_some_and(|thing| *thing.kind == ledge_sim::ThingKind::Trigger);
        let is_unseen = matches!(event.kind, EventKind::Switched { thing, .. } if is_trigger(thing));
        let Some((name, body)) = role(event.kind).filter(|_| !is_unseen) else { return false };
        let at = point(event.at) - Vec2::Y * body.map_or(0.0, |who| size_of(world, who).y / 2.0);
        let Some(book) = self.flipbooks.variant("effect", name) else {
            // Whoever dies in frames of their own does not burst as well.
            return matches!(event.kind, EventKind::Died { who, .. } if self.acts_out_death(world, who));
        };
        self.start(book, world, at);
        true
    }

    fn acts_out_death(&mut self, world: &World, who: Who) -> bool {
        let book = match who {
            Who::Monster(index) => {
                world.monster(index).and_then(|monster| self.flipbooks.monster(monster.kind, monster.figure))
            }
            Who::Player => self.flipbooks.get("hero"),
            Who::Decoy => self.flipbooks.get("decoy").or_else(|| self.flipbooks.get("hero")),
        };
        book.is_some_and(|book| book.own(Action::Die).is_some())
    }

    /// The same for one puff of a trail. The sprite for all effects would be too much for that, so it leaves none.
    pub fn trail(&mut self, role: &str, world: &World, at: Vec2, is_due: bool) -> bool {
        let is_its_own = self.flipbooks.look().sprites.contains_key(role);
        let Some(book) = self.flipbooks.get(role) else { return false };
        if is_its_own && is_due {
            self.start(book, world, at);
        }
        true
    }

    fn start(&mut self, book: Arc<Flipbook>, world: &World, at: Vec2) {
        let scale = vec2(world.player().map_or(1.0, |player| side_of(player.body.facing)), 1.0);
        let place = Placement { scale, glow: 1.0, depth: Depth::Front, ..Placement::at(at) };
        self.playing.push(Playing { book, place, age: 0.0 });
    }

    pub fn tick(&mut self) {
        self.playing.drain(..self.playing.len().saturating_sub(MOST_PLAYING));
        self.playing.retain_mut(|Playing { book, age, .. }| {
            *age += TICK_SECONDS;
            book.strip(Action::Idle).is_some_and(|strip| *age + 1e-4 < strip.seconds())
        });
    }

    pub fn draw(&self, sprites: &mut Sprites) {
        let frames =
            self.playing.iter().filter_map(|one| one.book.quad(Action::Idle, Moment::Seconds(one.age), &one.place));
        frames.for_each(|quad| sprites.quad(quad));
    }
}
