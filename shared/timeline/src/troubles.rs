//! Faults that show only with time: monsters that die or get stuck when left alone, or that attack the start.

use std::collections::BTreeMap;

use ledge_format::{
    Area, Buttons, Cell, EntityId, Game, Level, Problem, Severity,
    entity::{Behaviour, View},
    rules::Movement,
};
use ledge_sim::{
    AttackPhase, Cause, DEFAULT_SEED, EventKind, Fixed, MonsterView, Outcome, TICKS_PER_SECOND, Who, World,
};

use crate::cast;

const SECOND: u64 = TICKS_PER_SECOND as u64;
/// How long monsters are left alone, and how long the player waits at the start.
const ALONE_TICKS: u64 = 60 * SECOND;
const START_TICKS: u64 = 5 * SECOND;
/// A crowd is watched for less long, to keep within this many steps of one monster.
const BUDGET_STEPS: u64 = 6_000_000;
/// How often it is noted where each monster is.
const LOOK_TICKS: u64 = 7;
/// A monster is stuck if it stays within this width for the whole second half of the watch.
const PATROL_ROOM: Fixed = Fixed::ratio(1, 8);
const WANDER_ROOM: Fixed = Fixed::ratio(3, 2);
/// A monster further from the start than this, in tiles, cannot get there in time at any likely speed.
const START_REACH: f64 = 128.0;
/// Whatever a body touches is within this many cells of its feet.
const HARM_REACH: i32 = 9;

type Faults = BTreeMap<EntityId, String>;

/// A warning for each monster that goes wrong, on the default seed. A spawner's may well be meant to fall or die.
pub fn troubles(level: &Level, game: &Game) -> Vec<Problem> {
    let faults = left_alone(level, game).into_iter().chain(attacks_on_start(level, game));
    faults
        .filter_map(|(id, fault)| Some(Problem::of_entity(Severity::Warning, &id, level.entities.get(&id)?, fault)))
        .collect()
}

fn seconds(world: &World) -> String {
    format!("{:.1} s", world.tick() as f64 / SECOND as f64)
}

/// For how many of `ticks` the budget lets `world` be played.
fn affordable(world: &World, ticks: u64) -> u64 {
    let monsters = world.monsters().count() as u64;
    if monsters == 0 { 0 } else { ticks.min(BUDGET_STEPS / (monsters + world.movers().count() as u64)) }
}

fn left_alone(level: &Level, game: &Game) -> Faults {
    let (mut world, mut faults) = (World::without_player(level, game, DEFAULT_SEED), Faults::new());
    let ticks = affordable(&world, ALONE_TICKS);
    let mut spans: Vec<Option<(Fixed, Fixed)>> = vec![None; world.monsters().count()];
    for tick in 0..ticks {
        world.step(Buttons::NONE);
        for event in world.events() {
            let EventKind::Died { who: Who::Monster(index), cause } = event.kind else { continue };
            let (time, cell) = (seconds(&world), event.at.cell_above());
            let fate = match cause {
                Cause::Fell => format!("falls out of the level at column {}", cell.x),
                Cause::Crushed => format!("is crushed at {cell}"),
                _ => format!("dies on {} at {cell}", harm_near(cell, level, game)),
            };
            faults.extend(
                world
                    .monster(index)
                    .map(|monster| (monster.id.clone(), format!("{fate} after {time} when left alone"))),
            );
        }
        if tick >= ticks / 2 && tick.is_multiple_of(LOOK_TICKS) {
            for (monster, span) in world.monsters().zip(&mut spans) {
                let x = monster.body.feet.x;
                *span = Some(span.map_or((x, x), |(least, most)| (least.min(x), most.max(x))));
            }
        }
    }
    for (monster, span) in world.monsters().zip(spans).filter(|(monster, _)| monster.life > 0) {
        let room = least_room(&monster, level, game, ticks as f64 / 2.0 / SECOND as f64);
        if span.zip(room).is_some_and(|((least, most), room)| most - least < room) {
            faults
                .insert(monster.id.clone(), format!("is stuck at {} when left alone", monster.body.feet.cell_above()));
        }
    }
    faults
}

/// The name of the nearest material that hurts.
fn harm_near(cell: Cell, level: &Level, game: &Game) -> String {
    let materials = game.all_materials();
    let near = Area::spanning(cell.offset(-HARM_REACH, -HARM_REACH), cell.offset(HARM_REACH, HARM_REACH)).cells();
    let harms = near.filter_map(|near| {
        Some((near, materials.get(level.terrain.get(near)?).filter(|material| material.kind.hurts())?))
    });
    let nearest = harms.min_by_key(|(near, _)| (near.x - cell.x).abs() + (near.y - cell.y).abs());
    nearest.and_then(|(_, material)| material.family.as_deref()).unwrap_or("spikes").to_owned()
}

/// The width that a monster with room to move covers in that time, if it is sure to move at all.
fn least_room(monster: &MonsterView<'_>, level: &Level, game: &Game, seconds: f64) -> Option<Fixed> {
    let View::Monster(entity) = level.entities.get(monster.id)?.view() else { return None };
    let kind = game.monsters.get(monster.kind)?;
    match entity.behaviour {
        _ if kind.movement == Movement::Fixed => None,
        Behaviour::Patrol if kind.movement == Movement::Fly => None,
        // One that has no room from the first is reported by the simulation's own check.
        Behaviour::Patrol if monster.body.feet.cell_above() == entity.at && monster.body.grounded => None,
        Behaviour::Patrol => (seconds * kind.walk_speed >= 2.0).then_some(PATROL_ROOM),
        Behaviour::Wander => {
            let (longest_rest, slowest) =
                (kind.wander_time.x.max(kind.wander_time.y), kind.wander_speed.x.min(kind.wander_speed.y));
            (seconds >= 5.0 * longest_rest && slowest * kind.wander_time.x >= 1.0).then_some(WANDER_ROOM)
        }
        Behaviour::Guard => None,
    }
}

fn attacks_on_start(level: &Level, game: &Game) -> Faults {
    let mut faults = Faults::new();
    let start = level.entities.values().find(|entity| &**entity.type_name() == "Start");
    let Some(start) = start.and_then(|start| start.position()) else { return faults };
    let near = cast::with_monsters(level, |_, monster| {
        monster.position().is_some_and(|at| (at.x - start.x).abs().max((at.y - start.y).abs()) <= START_REACH)
    });
    let Ok(mut world) = World::new(&near, game, DEFAULT_SEED) else { return faults };
    let is_relentless = |monster: &MonsterView<'_>| game.monsters.get(monster.kind).is_some_and(|kind| kind.relentless);
    for _ in 0..affordable(&world, START_TICKS) {
        world.step(Buttons::NONE);
        for event in world.events() {
            let attacker = match event.kind {
                EventKind::Struck { monster } => world.monster(monster).filter(|monster| !is_relentless(monster)),
                // One that attacks with nobody in sight is at fault only if it hits.
                EventKind::ProjectileEnded { monster, hit: true } => world.monster(monster),
                EventKind::Hurt { who: Who::Player, cause: Cause::Blow }
                | EventKind::Died { who: Who::Player, cause: Cause::Blow } => world.player().and_then(|player| {
                    let strikes = |monster: &MonsterView<'_>| {
                        monster.attack.is_some_and(|attack| {
                            attack.phase == AttackPhase::Strike && attack.bounds.overlaps(player.body.bounds)
                        })
                    };
                    world.monsters().find(strikes)
                }),
                EventKind::Hurt { who: Who::Player, cause: Cause::Contact }
                | EventKind::Died { who: Who::Player, cause: Cause::Contact } => {
                    world.player().and_then(|player| world.monsters_in(player.body.bounds).next())
                }
                _ => None,
            };
            if let Some(monster) = attacker {
                let fault = || format!("attacks a player who waits at the start, after {}", seconds(&world));
                faults.entry(cast::entity_of(&monster, &world).clone()).or_insert_with(fault);
            }
        }
        if world.outcome() != Outcome::Playing {
            break;
        }
    }
    faults
}
