//! The monsters' part of a tick, and what they and the player do to each other.

use super::{Shared, State, World};
use crate::{
    Cause, EventKind, Fixed, SpellEnd, Who,
    body::Body,
    event::Events,
    geometry::Side,
    monster::{Monster, Scene},
    player::{Decoy, Player},
    space::Space,
    tuning::Tuning,
};

/// Feet that were no further than this below a monster's head still land on it.
const STOMP_SLACK: Fixed = Fixed::ratio(1, 4);

impl World {
    /// `before` is the y of the player's feet as the tick began, and whether it stood.
    #[inline(never)]
    pub(super) fn step_monsters(&mut self, before: Option<(Fixed, bool)>, worked: &mut Vec<u32>) {
        let Self { shared, state, movers, worn_terrain, crowd, events, .. } = self;
        let State { player, progress, decoy, spells, monsters, projectiles, .. } = state;
        let (Shared { tuning, layout, .. }, terrain) = (&**shared, shared.terrain_or(worn_terrain));
        let fixtures = shared.fixtures(movers, progress);
        let space = Space::new(terrain, &fixtures);
        let living = player.as_ref().filter(|player| player.is_alive()).map(|player| player.motion.body);
        let targets =
            [living, decoy.map(|decoy| decoy.body)].map(|body| body.filter(|body| !terrain.hides(body.bounds())));
        let falls =
            |(y, stood): &(Fixed, bool)| living.is_some_and(|body| body.feet.y > *y && !(*stood && body.is_grounded()));
        let mut fell_from = before.filter(|before| tuning.moves.stomp.is_some() && falls(before)).map(|(y, _)| y);
        let is_calm = spells.is_empty() && fell_from.is_none();

        for (index, (monster, spawn)) in monsters.iter_mut().zip(layout.spawns.iter()).enumerate() {
            if !monster.is_alive() {
                continue;
            }
            let kind = &tuning.kinds[spawn.kind];
            let has_coasted = monster.coast(kind, spawn, &targets);
            if has_coasted && is_calm && kind.contact_damage == 0 {
                continue;
            }
            let (mut scene, old_y) = (Scene::new(index, spawn, tuning, space, &targets), monster.body.feet.y);
            if !has_coasted {
                monster.step(&mut scene, events);
                crowd.note(index, monster);
                if let Some(shot) = monster.shot(&scene) {
                    events.emit(EventKind::Shot { monster: index }, shot.centre);
                    projectiles.push(shot);
                }
                if layout.has_plates && monster.is_alive() {
                    space.plates(&monster.body, |plate| worked.push(plate));
                }
            }
            for spell in spells.iter_mut() {
                if spell.hits(monster.body.bounds(), &tuning.spell)
                    && monster.hurt(tuning.spell.damage, Cause::Spell, spell.heading, &scene, events)
                {
                    spell.end = Some(SpellEnd::Monster);
                }
            }
            if let Some((from, player)) = fell_from.zip(player.as_mut())
                && stomp(player, from, monster, old_y, &scene, events)
            {
                fell_from = None;
            } else if monster.is_alive() && (kind.contact_damage > 0 || monster.strike(kind).is_some()) {
                land_blows(monster, &scene, player, decoy, events);
            }
        }
        spells.retain(|spell| spell.end.map(|end| events.emit(EventKind::SpellEnded { end }, spell.centre)).is_none());
    }

    pub(super) fn step_projectiles(&mut self) {
        let Self {
            shared,
            state: State { player, progress, decoy, projectiles, .. },
            movers,
            worn_terrain,
            events,
            ..
        } = self;
        let (Shared { tuning, layout, .. }, fixtures) = (&**shared, shared.fixtures(movers, progress));
        let space = Space::new(shared.terrain_or(worn_terrain), &fixtures);
        projectiles.retain_mut(|projectile| {
            let monster = projectile.monster as usize;
            let kind = &tuning.kinds[layout.spawns[monster].kind];
            let Some(rules) = &kind.projectile else { return false };
            let (trail, is_spent) = projectile.fly(rules, space);
            let reaches =
                |body: &Body| trail.overlaps(body.bounds()) && space.lets_fly(projectile.centre, body.centre());
            let victim = player.as_mut().filter(|player| player.is_alive() && reaches(&player.motion.body));
            let hit = if let Some(player) = victim {
                player.hurt(kind.damage, Cause::Projectile, Side::of(projectile.velocity().x), tuning, events);
                true
            } else if decoy.is_some_and(|decoy| reaches(&decoy.body)) {
                hit_decoy(decoy, Cause::Projectile, tuning, events);
                true
            } else {
                false
            };
            if hit || is_spent {
                events.emit(EventKind::ProjectileEnded { monster, hit }, projectile.centre);
            }
            !(hit || is_spent)
        });
    }
}

/// Returns whether the player, whose feet fell from the height `from`, lands on the monster, whose own were at `old_y`.
fn stomp(
    player: &mut Player,
    from: Fixed,
    monster: &mut Monster,
    old_y: Fixed,
    scene: &Scene<'_>,
    events: &mut Events,
) -> bool {
    let (body, head) = (player.motion.body, monster.body.bounds());
    let lowest_start = old_y.max(head.max.y) - head.size().y + STOMP_SLACK.min(head.size().y / 2);
    let lands = from <= lowest_start && body.feet.y > head.min.y && body.bounds().shares_columns(head);
    let is_able = scene.kind.stompable && monster.is_alive() && player.is_alive();
    let Some(rules) = scene.tuning.moves.stomp.filter(|_| lands && is_able) else { return false };
    player.motion.stomp(head.min.y, rules, scene.tuning, scene.space);
    events.emit(EventKind::Stomped { monster: scene.index }, player.motion.body.feet);
    let away = Side::of(monster.body.feet.x - body.feet.x).unwrap_or(body.facing);
    monster.hurt(rules.damage, Cause::Stomp, away, scene, events);
    true
}

pub(super) fn end_decoy(decoy: &mut Option<Decoy>, cause: Cause, events: &mut Events) {
    if let Some(decoy) = decoy.take() {
        events.emit(EventKind::Died { who: Who::Decoy, cause }, decoy.body.feet);
    }
}

fn hit_decoy(decoy: &mut Option<Decoy>, cause: Cause, tuning: &Tuning, events: &mut Events) {
    let Some(dummy) = decoy else { return };
    dummy.blows_taken += 1;
    if dummy.blows_taken >= tuning.decoy_blows {
        end_decoy(decoy, cause, events);
    } else {
        events.emit(EventKind::Hurt { who: Who::Decoy, cause }, dummy.body.feet);
    }
}

fn land_blows(
    monster: &mut Monster,
    scene: &Scene<'_>,
    player: &mut Option<Player>,
    decoy: &mut Option<Decoy>,
    events: &mut Events,
) {
    let (Scene { kind, tuning, space, .. }, attacker) = (scene, monster.body);
    let strike = monster.strike(kind);
    let is_struck = |body: &Body| {
        strike.is_some_and(|strike| strike.overlaps(body.bounds()))
            && space.is_in_view(attacker.centre(), body.centre())
    };
    if let Some(player) = player {
        let body = player.motion.body;
        let away = Side::of(body.feet.x - attacker.feet.x).or(Some(attacker.facing));
        if is_struck(&body) {
            player.hurt(kind.damage, Cause::Blow, away, tuning, events);
        } else if attacker.bounds().overlaps(body.bounds()) {
            player.hurt(kind.contact_damage, Cause::Contact, away, tuning, events);
        }
    }
    if decoy.is_some_and(|dummy| is_struck(&dummy.body)) && monster.lands_on_decoy() {
        hit_decoy(decoy, Cause::Blow, tuning, events);
    }
}
