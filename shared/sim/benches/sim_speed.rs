//! How long the simulation's hot paths take: `cargo bench --bench sim_speed`.

use std::{hint::black_box, time::Instant};

use ledge_format::{
    Area, Buttons, Cell, Entity, EntityId, Game, Glyph, Level, Size,
    entity::{Door, Needs, Plate},
};
use ledge_sim::{DEFAULT_SEED, Rect, TICKS_PER_SECOND, World};

const ROOMS_ACROSS: usize = 50;
const MOST_ROOMS: usize = 5_000;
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
    let unpainted = crowded.clone();
    crowded.terrain.set(Cell::new(0, 0), Glyph::SOLID);
    let mut versions = [&crowded, &unpainted].into_iter().cycle();
    time("the same, one reload of the terrain", 10, |_| large.reload(versions.next().unwrap_or(&crowded), &game));
    let mut edited = crowded.clone();
    edited.entities.remove("m0");
    let mut versions = [&edited, &crowded].into_iter().cycle();
    time("the same, one reload of a monster", 4, |_| large.reload(versions.next().unwrap_or(&edited), &game));

    println!();
    let [few, many] = [MOST_ROOMS / 10, MOST_ROOMS].map(|rooms| busy_costs(rooms, &game));
    for ((what, few), (_, many)) in few.into_iter().zip(many) {
        println!("{:>12.1} times as long for ten times the level: {what}", many / few);
    }
}

/// Rooms with two monsters, a mover and a door wired to a plate that one of them walks over, and a crystal.
fn busy_level(rooms: usize, game: &Game) -> Level {
    let mut level = level(2 * rooms, rooms, game);
    for room in 0..rooms {
        let at = |x, y| {
            Cell::new((room % ROOMS_ACROSS * ROOM[0].len() + x) as i32, (room / ROOMS_ACROSS * ROOM.len() + y) as i32)
        };
        let id = |letter| EntityId::from(format!("{letter}{room}").as_str());
        let properties = Default::default;
        let plate =
            Plate { at: at(3, 6), width: 2, wires: vec![id('v'), id('d')], hold: 0.5, properties: properties() };
        let door =
            Door { at: at(18, 0), height: 2, colour: "gold".into(), needs: Needs::Any, properties: properties() };
        level.entities.insert(id('p'), plate.into());
        level.entities.insert(id('d'), door.into());
        level.entities.insert(id('c'), crystal(at(8, 3), game));
    }
    level
}

fn crystal(at: Cell, game: &Game) -> Entity {
    let text = format!(r#"Level(version: 1, terrain: ["."], entities: {{"c": Crystal(at: {at})}})"#);
    Level::parse(&text, game).expect("a valid level").entities["c"].clone()
}

fn busy_costs(rooms: usize, game: &Game) -> Vec<(&'static str, f64)> {
    let (level, mut costs) = (busy_level(rooms, game), Vec::new());
    let mut measure = |what, calls, call: &mut dyn FnMut(Buttons)| {
        costs.push((what, time(&format!("{rooms} busy rooms, {what}"), calls, call)))
    };
    let new = || World::new(&level, game, DEFAULT_SEED).expect("a start");
    // Rounds take equally long at each size, so that a busy machine disturbs them alike.
    let repeats = (MOST_ROOMS / rooms) as u32;
    measure("one start", repeats, &mut |_| _ = black_box(new()));
    let mut world = new();
    measure("one step", 60 * repeats, &mut |buttons| _ = black_box(world.step(buttons)));
    measure("one clone", 10 * repeats, &mut |_| _ = black_box(world.clone()));
    let view = Rect::of_area(Area::new(Cell::new(400, 30), Size::new(30, 17)));
    measure("the monsters in view", 1_000, &mut |_| _ = black_box(world.monsters_in(view).count()));
    measure("the colliders in view", 100, &mut |_| _ = black_box(world.colliders(view.cells())));
    for (what, id) in
        [("a reload of one monster", "m7"), ("a reload of one crystal", "c7"), ("a reload of one plate", "p7")]
    {
        let mut edited = level.clone();
        edited.entities.insert(id.into(), level.entities[id].translated(1, 0));
        let mut versions = [&edited, &level].into_iter().cycle();
        measure(what, 4 * repeats, &mut |_| world.reload(versions.next().unwrap_or(&level), game));
    }
    costs
}
