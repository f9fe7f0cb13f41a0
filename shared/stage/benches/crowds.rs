//! How long figures take on the CPU in a small level and in the largest: `cargo bench --bench crowds`.

use std::{fmt::Write, hint::black_box, time::Instant};

use glam::{Vec2, vec2};
use ledge_format::{Buttons, Game, Level};
use ledge_project::Assets;
use ledge_render::{
    Rect, Sprites,
    actors::{Actors, Scene},
};
use ledge_sim::{DEFAULT_SEED, World};

const ROOM: (usize, usize) = (15, 6);

/// A square of rooms, each with one monster, two lights and 17 crystals.
fn level(rooms_a_side: usize, game: &Game) -> Level {
    let row = |y| if y % ROOM.1 == ROOM.1 - 1 { "#" } else { "." }.repeat(ROOM.0 * rooms_a_side);
    let terrain: Vec<_> = (0..ROOM.1 * rooms_a_side).map(row).collect();
    let mut entities = String::new();
    for room in 0..rooms_a_side * rooms_a_side {
        let (left, top) = (room % rooms_a_side * ROOM.0, room / rooms_a_side * ROOM.1);
        for slot in 0..20 {
            let (opening, x, y) = match slot {
                0 => (["Monster(kind: \"mouster\", ", "Monster(kind: \"hellcat\", "][room % 2], 7, 4),
                1 | 2 => ("Light(", slot * 5, 0),
                _ => ("Crystal(", slot % 10, 1 + slot / 10),
            };
            write!(entities, r#""{room}-{slot}": {opening}at: {:?}),"#, (left + x, top + y)).expect("a string grows");
        }
    }
    Level::parse(&format!("Level(version: 1, terrain: {terrain:?}, entities: {{{entities}}})"), game)
        .expect("it parses")
}

fn median_milliseconds(runs: usize, mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<_> = (0..runs).map(time).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

fn main() {
    let game = &Game::default();
    println!("| Entities | Monsters | First frame | Tick | Frame | Frame after an edit | Frame of the whole level |");
    for rooms_a_side in [5, 100] {
        let mut level = level(rooms_a_side, game);
        let mut world = World::without_player(&level, game, DEFAULT_SEED);
        let previous = &world.clone();
        world.step(Buttons::NONE);
        let (mut actors, mut sprites) = (Actors::new(Assets::built_in()), Sprites::default());
        let mut draw = |actors: &mut Actors, level: &Level, view| {
            sprites.clear();
            actors.draw(&Scene { level, game, previous, current: &world, alpha: 0.5, time: 0.0, view }, &mut sprites);
            black_box(&sprites);
        };
        let screen = Rect::new(Vec2::splat(8.0), vec2(30.0, 17.0));
        let first = median_milliseconds(1, || draw(&mut actors, &level, screen));
        let tick = median_milliseconds(21, || actors.tick(&world, world.events()));
        let frame = median_milliseconds(101, || draw(&mut actors, &level, screen));
        let edit = median_milliseconds(101, || {
            let moved = level.entities["0-5"].translated(1, 0);
            level.entities.insert("0-5".into(), moved);
            draw(&mut actors, &level, screen);
        });
        let whole = median_milliseconds(21, || draw(&mut actors, &level, level.terrain.area().into()));
        let times = [first, tick, frame, edit, whole].map(|time| format!("{time:.2} ms")).join(" | ");
        println!("| {} | {} | {times} |", level.entities.len(), world.monsters().count());
    }
}
