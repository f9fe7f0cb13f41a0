//! Where monsters will go in the next seconds, and where they turn, jump, fall and strike.

use std::collections::BTreeSet;

use ledge_format::{EntityId, Game, Level, rules::Movement};
use ledge_sim::{BodyView, EventKind, Fixed, MonsterState, MonsterView, Vector, Who, World};

use crate::{Script, cast};

/// With more monsters than this that nobody asked about, leaving them out saves more than it costs.
const MOST_BYSTANDERS: usize = 200;
/// How often a route gains a point, while nothing changes.
const POINT_TICKS: u64 = 3;

/// Something that a monster does on its route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// It turns round.
    Turn,
    /// It jumps, or a spring launches it.
    Jump,
    /// It leaves the ground without a jump.
    Fall,
    /// Its attack box goes live, or it shoots.
    Strike,
    /// It dies.
    Die,
}

/// One monster's future.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Its entity.
    pub id: EntityId,
    /// Some ticks, each with where its feet are and what it does from then on.
    pub points: Vec<(u64, Vector, MonsterState)>,
    /// What it does, when and where.
    pub moves: Vec<(u64, Vector, Move)>,
}

impl Route {
    fn follow(&mut self, before: &BodyView, monster: &MonsterView<'_>, world: &World, is_last: bool) {
        let (body, tick, who) = (monster.body, world.tick(), Who::Monster(monster.index));
        let announced = world.events().iter().find_map(|event| match event.kind {
            EventKind::Jumped { who: doer } | EventKind::Bounced { who: doer, .. } if doer == who => Some(Move::Jump),
            EventKind::Died { who: doer, .. } if doer == who => Some(Move::Die),
            EventKind::Struck { monster: index } if index == monster.index => Some(Move::Strike),
            _ => None,
        });
        let falls = before.grounded && !body.grounded && body.velocity.y >= Fixed::ZERO;
        let done = announced.or(falls.then_some(Move::Fall)).or((before.facing != body.facing).then_some(Move::Turn));
        let place = if done == Some(Move::Die) { body.feet } else { before.feet };
        self.moves.extend(done.map(|done| (tick, place, done)));
        // A flyer's route keeps the very corners of its path.
        let bends = monster.movement == Movement::Fly && !is_alike(before.velocity, body.velocity);
        let is_news = done.is_some() || bends || before.grounded != body.grounded || is_last;
        let has_changed =
            self.points.last().is_none_or(|(_, feet, state)| (*feet, *state) != (body.feet, monster.state));
        if is_news || has_changed && tick.is_multiple_of(POINT_TICKS) {
            self.points.push((tick, body.feet, monster.state));
        }
    }
}

/// Whether two speeds are the same, but for rounding.
fn is_alike(one: Vector, other: Vector) -> bool {
    (one.x - other.x).abs().max((one.y - other.y).abs()) < Fixed::ratio(1, 4096)
}

/// Leaves most monsters that are not `wanted` out of a crowded `world` of that level, where that changes no route.
pub fn thin_out(world: &mut World, script: &Script, level: &Level, game: &Game, wanted: &BTreeSet<EntityId>) {
    if !script.has_player() && world.monster(wanted.len() + MOST_BYSTANDERS).is_some() {
        let wanted = cast::with_spawners(wanted, world);
        world.reload(&cast::without_bystanders(level, &wanted), game);
    }
}

/// The routes of the living monsters among `wanted` over the next `ticks` of `world`, which plays `script`.
/// They end early if the player respawns, as that puts every monster back.
pub fn forecast(mut world: World, script: &Script, wanted: &BTreeSet<EntityId>, ticks: u64) -> Vec<Route> {
    let living = wanted.iter().filter_map(|id| world.monster_by_id(id)).filter(|monster| monster.life > 0);
    let start = |monster: MonsterView<'_>| {
        let points = vec![(world.tick(), monster.body.feet, monster.state)];
        (monster.index, Some(monster.body), Route { id: monster.id.clone(), points, moves: Vec::new() })
    };
    let mut routes: Vec<_> = living.map(start).collect();
    for ticks_left in (0..if routes.is_empty() { 0 } else { ticks }).rev() {
        let restarts = script.cue(world.tick()).is_some_and(|cue| cue.restarts);
        script.advance(&mut world);
        if restarts || world.events().iter().any(|event| event.kind == EventKind::Respawned) {
            break;
        }
        for (index, body, route) in &mut routes {
            if let Some((before, monster)) = body.zip(world.monster(*index)) {
                route.follow(&before, &monster, &world, ticks_left == 0);
                *body = (monster.life > 0).then_some(monster.body);
            }
        }
    }
    routes.into_iter().map(|(.., route)| route).collect()
}
