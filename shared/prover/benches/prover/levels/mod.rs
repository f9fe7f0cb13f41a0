//! Seeded levels in many styles. All but `scatter` and `jumble` can be finished by construction, under the tuning they are made for.

mod course;
mod jumble;
mod open_air;
mod screens;
mod underground;

use fastrand::Rng;
use ledge_format::{Game, Level};

pub use self::{
    course::{COURSES, Course, own_game},
    jumble::jumble,
};

/// Makes a level to the measure of a tuning.
pub type Generator = fn(&mut Rng, Measure) -> Sketch;

pub const STYLES: [(&str, Generator); 8] = [
    ("run", open_air::run),
    ("brink", open_air::brink),
    ("movers", open_air::movers),
    ("islands", open_air::islands),
    ("tower", underground::tower),
    ("cave", underground::cave),
    ("maze", underground::maze),
    ("keys", underground::keys),
];

/// Each with what its `game.ron` says of the player.
pub const TUNINGS: [(&str, &str); 6] = [
    ("default", ""),
    ("slow", "run_speed: 5"),
    ("floaty", "jump_height: 4.4, jump_time: 0.7, fall_gravity: 1, fall_speed: 12"),
    ("tall", "jump_height: 6.4, jump_time: 0.45"),
    ("icy", "run_speed: 12, run_up_time: 0.6, stop_time: 0.5, air_control: 0.6"),
    ("big", "body: (0.9, 1.8), jump_height: 4.3, jump_time: 0.4"),
];

pub fn game_with(player: &str) -> Game {
    Game::parse(&format!("Game(version: 1, player: ({player}))")).expect("the tuning is within its ranges")
}

/// What a player can surely do.
#[derive(Clone, Copy)]
pub struct Measure {
    /// The highest ledge and the widest gap.
    pub step: i32,
    pub gap: i32,
    /// The rows that the body needs.
    pub rows: i32,
    /// The floor that it needs to get up to speed.
    pub run_up: i32,
}

impl Measure {
    pub fn of(Game { player, .. }: &Game) -> Self {
        let air_time = player.jump_time * (1.0 + 1.0 / player.fall_gravity.sqrt());
        Self {
            step: (player.jump_height - 0.1) as i32,
            gap: (player.run_speed * air_time + player.body.x) as i32,
            rows: player.body.y.ceil() as i32,
            run_up: (player.run_speed * player.run_up_time) as i32 + 2,
        }
    }
}

/// A level in the making.
pub struct Sketch {
    pub rows: Vec<Vec<u8>>,
    entities: Vec<String>,
}

impl Sketch {
    pub fn new(width: i32, height: i32, glyph: u8) -> Self {
        Self { rows: vec![vec![glyph; width as usize]; height as usize], entities: Vec::new() }
    }

    pub fn get(&self, x: i32, y: i32) -> u8 {
        self.rows.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(b'#')
    }

    /// What lies outside the level is left out.
    pub fn fill(&mut self, x: i32, y: i32, width: i32, height: i32, glyph: u8) {
        for row in self.rows.iter_mut().take((y + height).max(0) as usize).skip(y.max(0) as usize) {
            row.iter_mut().take((x + width).max(0) as usize).skip(x.max(0) as usize).for_each(|cell| *cell = glyph);
        }
    }

    /// Solid from row `y` to the bottom.
    pub fn ground(&mut self, x: i32, y: i32, width: i32) {
        self.fill(x, y, width, self.rows.len() as i32, b'#');
    }

    /// `more` is further fields, each with a comma in front.
    pub fn put(&mut self, kind: &str, x: i32, y: i32, more: &str) {
        self.entities.push(format!("\"e{}\": {kind}(at: ({x}, {y}){more})", self.entities.len()));
    }

    pub fn monster(&mut self, random: &mut Rng, x: i32, y: i32) {
        let kind = ["mouster", "hellcat"][random.u32(..2) as usize];
        let behaviour = ["Patrol", "Patrol", "Patrol", "Patrol", "Wander", "Guard"][random.u32(..6) as usize];
        self.put("Monster", x, y, &format!(", kind: \"{kind}\", behaviour: {behaviour}"));
    }

    pub fn to_text(&self) -> String {
        let rows: String = self.rows.iter().map(|row| format!("\"{}\",\n", String::from_utf8_lossy(row))).collect();
        format!("Level(version: 1, terrain: [\n{rows}], entities: {{\n{}\n}})\n", self.entities.join(",\n"))
    }

    pub fn level(&self, game: &Game) -> Level {
        Level::parse(&self.to_text(), game).expect("a sketch is a valid level")
    }
}

/// Everything strewn at random, with no thought of whether it can be finished.
pub fn scatter(random: &mut Rng, _: Measure) -> Sketch {
    let (width, height) = (random.i32(16..48), random.i32(10..26));
    let mut sketch = Sketch::new(width, height, b'.');
    sketch.ground(0, height - 1, width);
    for _ in 0..random.i32(4..width) {
        let (x, y, glyph) = (random.i32(0..width), random.i32(0..height), b"#####==^H.."[random.u32(..11) as usize]);
        let (across, down) = match glyph {
            b'H' => (1, random.i32(1..8)),
            b'=' | b'^' => (random.i32(1..6), 1),
            _ if random.bool() => (random.i32(1..9), random.i32(1..3)),
            _ => (random.i32(1..3), random.i32(1..12)),
        };
        sketch.fill(x, y, across, down, glyph);
    }
    let extras = ["Crystal", "Crystal", "Key", "Door", "Spring", "Mover", "Checkpoint", "Monster"];
    let chosen: Vec<_> = (0..random.u32(..8)).map(|_| extras[random.u32(..8) as usize]).collect();
    for kind in ["Start", "Exit"].into_iter().chain(chosen) {
        let (x, mut y) = (random.i32(0..width), random.i32(0..height - 1));
        let stands = random.u32(..4) > 0;
        while stands && sketch.get(x, y + 1) == b'.' {
            y += 1;
        }
        let more = match kind {
            "Spring" => format!(", height: {}", random.i32(3..10)),
            "Door" => format!(", height: {}", random.i32(1..8)),
            "Monster" => {
                sketch.monster(random, x, y);
                continue;
            }
            "Mover" => {
                let [to_x, to_y] = [x, y].map(|at| at + random.i32(-8..=8) * random.i32(0..2));
                let (size, speed) = ((random.i32(1..5), random.i32(1..3)), [1, 3, 3, 8, 25][random.u32(..5) as usize]);
                format!(", size: {size:?}, path: [({to_x}, {to_y})], speed: {speed}, one_way: {}", random.bool())
            }
            _ => String::new(),
        };
        sketch.put(kind, x, y, &more);
    }
    sketch
}
