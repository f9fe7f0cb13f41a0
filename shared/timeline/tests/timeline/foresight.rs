//! Routes, sight and the heat of wanderers.

use std::collections::BTreeSet;

use ledge_format::{Buttons, Cell, EntityId, Game, Level};
use ledge_sim::{MonsterState, Vector, World};
use ledge_timeline::{Move, Route, Script, Wandering, forecast, sight_outline, thin_out};

use crate::{arena, level};

fn ids(names: &[&str]) -> BTreeSet<EntityId> {
    names.iter().map(|name| (*name).into()).collect()
}

fn route(level: &Level, script: &Script, id: &str, ticks: u64) -> Route {
    let game = Game::default();
    let mut world = script.world(level, &game).expect("the script needs no start");
    thin_out(&mut world, script, level, &game, &ids(&[id]));
    forecast(world, script, &ids(&[id]), ticks).remove(0)
}

fn moves(route: &Route) -> Vec<Move> {
    route.moves.iter().map(|(.., done)| *done).collect()
}

#[test]
fn a_route_has_the_turns_jumps_and_falls() {
    let alone = Script::nobody(1);
    let patrol = route(&arena(), &alone, "p", 120);
    assert_eq!(moves(&patrol)[..2], [Move::Turn, Move::Turn]);
    assert!(patrol.points.iter().all(|(_, feet, _)| (14.0..18.0).contains(&feet.x.to_f64())));

    let steps = level(
        &["........", "........", "...##...", "########"],
        r#""w": Monster(kind: "hellcat", at: (1, 2), behaviour: Wander)"#,
    );
    let done = moves(&route(&steps, &alone, "w", 3600));
    assert!([Move::Turn, Move::Jump, Move::Fall].iter().all(|wanted| done.contains(wanted)), "{done:?}");

    let void = level(&["...", "..."], r#""m": Monster(kind: "hellcat", at: (1, 0))"#);
    assert_eq!(moves(&route(&void, &alone, "m", 600)), [Move::Die]);
}

#[test]
fn a_route_in_a_crowd_is_what_the_monster_then_does() {
    let crowd: String = (0..300)
        .map(|id| format!(r#""{id}": Monster(kind: "hellcat", at: ({}, 1), behaviour: Wander),"#, id % 4))
        .collect();
    let level = level(&["............", ".....#......", "############"], &crowd);
    let route = route(&level, &Script::nobody(5), "77", 600);
    let mut world = World::without_player(&level, &Game::default(), 5);
    for (tick, feet, _) in route.points {
        (world.tick()..tick).for_each(|_| _ = world.step(Buttons::NONE));
        assert_eq!(world.monster_by_id(&"77".into()).unwrap().body.feet, feet);
    }
    assert_eq!(world.tick(), 600);
}

#[test]
fn a_monster_that_sees_the_stand_in_comes_and_strikes() {
    let level = level(&["..........", "##########"], r#""g": Monster(kind: "mouster", at: (7, 0), behaviour: Guard)"#);
    let mut script = Script::nobody(1);
    script.place(0, Vector::from_f64(2.5, 1.0));
    assert!(script.world(&level, &Game::default()).unwrap().sees_player(0));
    let route = route(&level, &script, "g", 120);
    assert!(
        route.points.iter().any(|(.., state)| *state == MonsterState::Chase) && moves(&route).contains(&Move::Strike)
    );
    script.place(0, Vector::from_f64(0.5, 1.0));
    assert!(!script.world(&level, &Game::default()).unwrap().sees_player(0));
}

#[test]
fn the_outline_of_sight_holds_just_what_the_monster_sees() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut seen, mut hidden, mut wrong) = (0, 0, 0);
    for _ in 0..30 {
        let mut cell = |x, y| if (x, y) != (8, 4) && random.u8(..7) == 0 { '#' } else { '.' };
        let rows: Vec<String> = (0..9).map(|y| (0..12).map(|x| cell(x, y)).collect()).collect();
        let level =
            level(&rows.iter().map(String::as_str).collect::<Vec<_>>(), r#""m": Monster(kind: "hellcat", at: (8, 4))"#);
        let world = World::without_player(&level, &Game::default(), 1);
        let monster = world.monster(0).unwrap();
        let outline: Vec<_> = sight_outline(&world, &monster).into_iter().map(Vector::to_f32).collect();
        for _ in 0..300 {
            let (x, y) = (random.f32() * 12.0, random.f32() * 9.0);
            let edges = outline.iter().zip(outline.iter().cycle().skip(1));
            let crossings = edges
                .filter(|([ax, ay], [bx, by])| (*ay > y) != (*by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax));
            let point = Vector::from_f64(x.into(), y.into());
            let is_seen = monster.sight.contains(point) && world.is_in_view(monster.body.bounds.centre(), point);
            *if is_seen { &mut seen } else { &mut hidden } += u32::from(monster.sight.contains(point));
            wrong += u32::from(is_seen != (crossings.count() % 2 == 1));
        }
    }
    // A point within a hair of an edge may fall on either side.
    assert!(seen > 500 && hidden > 500 && wrong < 40, "{seen} seen, {hidden} hidden, {wrong} wrong");
}

#[test]
fn heat_lies_where_wanderers_can_go_and_nowhere_else() {
    let wall = "........#...";
    let entities =
        r#""w": Monster(kind: "hellcat", at: (1, 4), behaviour: Wander), "p": Monster(kind: "hellcat", at: (10, 4))"#;
    let level = level(&[wall, wall, wall, wall, wall, "############"], entities);
    let wandering = Wandering::of(&level, &Game::default(), &ids(&["w", "p"]));
    assert_eq!((wandering.monsters, wandering.seeds), (1, 64));
    assert!((0..8).all(|x| wandering.heat.at(Cell::new(x, 4)) > 0));
    assert!(wandering.heat.cells().all(|(cell, _)| cell.x < 8));
}

#[test]
fn a_flyers_route_has_the_corners_of_its_path() {
    let game = Game::parse(r#"Game(version: 1, monsters: {"bat": (movement: Fly, walk_speed: 7)})"#).unwrap();
    let level = level(&["........"; 6], r#""b": Monster(kind: "bat", at: (1, 1), path: [(5, 1), (5, 4)])"#);
    let route = forecast(World::without_player(&level, &game, 1), &Script::nobody(1), &ids(&["b"]), 100).remove(0);
    for (x, y) in [(5.5, 1.95), (5.5, 4.95)] {
        let is_there = |feet: Vector| (feet - Vector::from_f64(x, y)).to_f32().iter().all(|gap| gap.abs() < 1e-4);
        assert!(route.points.iter().any(|(_, feet, _)| is_there(*feet)), "({x}, {y})");
    }
}

#[test]
fn a_route_in_a_crowd_counts_on_others_who_hold_a_plate() {
    let crowd: String =
        (0..300).map(|id| format!(r#""{id}": Monster(kind: "hellcat", at: (0, 0), behaviour: Guard),"#)).collect();
    let rest = r#""p": Plate(at: (0, 0), wires: ["d"]), "d": Door(at: (6, 0), height: 1), "n": Spawner(kind: "hellcat", at: (8, 0))"#;
    let (level, script) = (level(&["............", "############"], &(crowd + rest)), Script::nobody(1));
    let mut world = script.world(&level, &Game::default()).unwrap();
    script.advance(&mut world);
    thin_out(&mut world, &script, &level, &Game::default(), &ids(&["n#1"]));
    let route = forecast(world, &script, &ids(&["n#1"]), 200).remove(0);
    assert!(route.points.iter().any(|(_, feet, _)| feet.x.to_f64() < 3.0));
}
