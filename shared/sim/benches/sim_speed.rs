//! How long the simulation's hot paths take: `cargo bench --bench sim_speed`.

use std::{hint::black_box, time::Instant};

use ledge_format::{Buttons, Cell, Game, Glyph, Level};
use ledge_sim::{DEFAULT_SEED, TICKS_PER_SECOND, World};

const ROOMS_ACROSS: usize = 50;
const ROOM: [&str; 8] = [
    "....................",
    "....................",
    "....................",
    "....................",
    "......====..........",
    "....................",
    "..............#.....",
    "##########^#########",
];

/// Floors of rooms with two monsters each, one patrolling and one wandering, and movers spread among them.
fn level(monsters: usize, movers: usize, game: &Game) -> Level {
    let rooms = monsters.div_ceil(2);
    let rows = ROOM.iter().cycle().take(ROOM.len() * rooms.div_ceil(ROOMS_ACROSS));
    let terrain: Vec<_> = rows.map(|row| row.repeat(ROOMS_ACROSS)).collect();
    let at = |room: usize, x: usize, y: usize| {
        (room % ROOMS_ACROSS * ROOM[0].len() + x, room / ROOMS_ACROSS * ROOM.len() + y)
    };
    let monsters = (0..monsters).map(|number| {
        let (kind, behaviour, x) = [("mouster", "Patrol", 5), ("hellcat", "Wander", 17)][number % 2];
        format!(r#""m{number}": Monster(kind: "{kind}", at: {:?}, behaviour: {behaviour}),"#, at(number / 2, x, 6))
    });
    let movers = (0..movers).map(|number| {
        let room = number * rooms / movers;
        format!(r#""v{number}": Mover(at: {:?}, path: [{:?}]),"#, at(room, 2, 1), at(room, 12, 2))
    });
    let entities: String = monsters.chain(movers).collect();
    let text = format!(r#"Level(version: 1, terrain: {terrain:?}, entities: {{{entities} "s": Start(at: (900, 6))}})"#);
    Level::parse(&text, game).expect("a valid level")
}

/// Prints and returns the nanoseconds that one call takes, in the best of five rounds.
fn time(what: &str, calls: u32, mut call: impl FnMut(Buttons)) -> f64 {
    let mut round = || {
        let start = Instant::now();
        for tick in 0..calls {
            let steering = if tick % 120 < 60 { Buttons::RIGHT } else { Buttons::LEFT };
            call(if tick % 50 < 25 { steering | Buttons::JUMP } else { steering });
        }
        start.elapsed().as_secs_f64() * 1e9 / f64::from(calls)
    };
    let best = (0..5).map(|_| round()).fold(f64::MAX, f64::min);
    println!("{best:>12.0} ns  {what}");
    best
}

fn main() {
    let game = Game { lives: 0, ..Game::default() };
    let world = |level: &Level| World::new(level, &game, DEFAULT_SEED).expect("a start");

    let mut small = world(&level(20, 0, &game));
    let mut motion = small.player_motion().expect("a player");
    time("the player alone, one step", 20_000, |buttons| _ = black_box(small.step_alone(&mut motion, buttons)));
    time("20 monsters, one step", 1_000, |buttons| _ = black_box(small.step(buttons)));
    time("20 monsters, one clone", 5_000, |_| _ = black_box(small.clone()));

    let mut crowded = level(10_000, 200, &game);
    let mut large = world(&crowded);
    let step = time("10,000 monsters and 200 movers, one step", 120, |buttons| _ = black_box(large.step(buttons)));
    let alive = large.monsters().filter(|monster| monster.life > 0).count();
    println!("{:>12.1} times real time, with {alive} still alive", 1e9 / step / f64::from(TICKS_PER_SECOND));
    crowded.terrain.set(Cell::new(0, 0), Glyph::SOLID);
    time("the same, one reload of the terrain", 10, |_| large.reload(&crowded, &game));
    let mut edited = crowded.clone();
    edited.entities.remove("m0");
    let mut versions = [&edited, &crowded].into_iter().cycle();
    time("the same, one reload of a monster", 4, |_| large.reload(versions.next().unwrap_or(&edited), &game));
}
