//! Roofed levels of 160 by 40 tiles, screen after screen, each screen asking for a material, a move or a machine.

use fastrand::Rng;
use ledge_format::Game;

use super::{Sketch, screens};

/// Materials, monsters and entity types of a game's own.
const OWN_KINDS: &str = r#"
    materials: {
        "ice": (glyph: "I", forms: "123456", friction: 0.1),
        "belt_right": (glyph: "R", conveyor: 8),
        "belt_left": (glyph: "L", conveyor: -5),
        "shale": (glyph: "X", crumble_time: 0.4),
        "brick": (glyph: "B", breakable: true),
        "lava": (glyph: "~", shape: Empty, deadly: true),
        "embers": (glyph: "&", damage: 0.2),
    },
    monsters: {
        "bat": (movement: Fly, attack: Contact, contact_damage: 0.2, sight_ahead: 0, sight_behind: 0, life: 1),
        "beetle": (attack: Contact, contact_damage: 0.2, sight_ahead: 0, sight_behind: 0, jump_height: 0, life: 1),
        "cannon": (movement: Fixed, attack: Projectile, relentless: true, stompable: false, life: 999),
    },
    entity_types: {
        "Pad": (effect: Bounce, bounce_height: 8),
        "Fire": (effect: Hurt),
        "Heart": (effect: Heal, amount: 1),
        "Bell": (effect: Signal),
        "Coin": (effect: Collect),
    }"#;

/// A game with its own kinds, whose `game.ron` says `player` of the player.
pub fn own_game(player: &str) -> Game {
    Game::parse(&format!("Game(version: 1, player: ({player}), {OWN_KINDS})")).expect("the game is valid")
}

/// Adds to a course.
pub type Screen = fn(&mut Course, &mut Rng);

/// Each style's name, what its game says of the player, and its screens.
pub const COURSES: [(&str, &str, &[Screen]); 8] = {
    use screens::*;
    [
        ("slopes", "", &[hill, hill, ice_floes, ice_ramp]),
        ("ground", "", &[belt_jump, headwind, crumbling_bridge, trapdoor, plug, lava_pool, spiked_passage, pad]),
        ("walls", "wall_jump: (enabled: true)", &[shaft, shaft, cliff, descent, ice_floes]),
        ("air", "double_jump: (enabled: true), dash: (enabled: true)", &[high_ledge, chasm, dash_slot, descent]),
        ("stomps", "stomp: (enabled: true)", &[bat_bridge, beetle_step, descent]),
        ("gunfire", "", &[cannon, nest, hill]),
        ("machines", "", &[two_switches, shot_switch, timed_switch, decoy_plate, wired_lift, descent]),
        (
            "mixed",
            "wall_jump: (enabled: true), stomp: (enabled: true)",
            &[shaft, shaft, ice_floes, ice_ramp, hill, two_switches, timed_switch, bat_bridge, plug, descent],
        ),
    ]
};

/// A level that grows to the right.
pub struct Course {
    pub sketch: Sketch,
    /// The next column, and the top row of the ground there.
    pub x: i32,
    pub floor: i32,
}

impl Course {
    pub fn of(screens: &[Screen], random: &mut Rng) -> Sketch {
        let mut course = Self { sketch: Sketch::new(160, 40, b'.'), x: 0, floor: 34 };
        course.sketch.fill(0, 0, 160, 1, b'#');
        course.put("Start", 1, 1, "");
        course.flat(5);
        while course.x < 120 {
            screens[random.u32(..screens.len() as u32) as usize](&mut course, random);
            course.flat(random.i32(3..6));
        }
        course.flat(160 - course.x);
        course.put("Exit", -2, 1, "");
        course.sketch
    }

    pub fn flat(&mut self, length: i32) {
        self.paved(length, b'#');
    }

    /// Ground with `glyph` as its top row.
    pub fn paved(&mut self, length: i32, glyph: u8) {
        self.sketch.ground(self.x, self.floor, length);
        self.sketch.fill(self.x, self.floor, length, 1, glyph);
        self.x += length;
    }

    /// Whether the floor can rise by `rows` and leave room under the roof.
    pub fn can_rise(&self, rows: i32) -> bool {
        self.floor - rows >= 11
    }

    /// Fills the next `width` columns from the roof down to `rows` above the floor.
    pub fn lintel(&mut self, width: i32, rows: i32) {
        self.sketch.fill(self.x, 0, width, self.floor - rows, b'#');
    }

    /// Puts an entity `ahead` of the next column and `up` from the floor. With 1 it stands on it.
    pub fn put(&mut self, kind: &str, ahead: i32, up: i32, more: &str) {
        self.sketch.put(kind, self.x + ahead, self.floor - up, more);
    }

    /// The field that wires an entity to the one that was put last.
    pub fn wire(&self) -> String {
        format!(", wires: [\"e{}\"]", self.sketch.entities.len() - 1)
    }

    /// A door in a wall. Returns the field that wires an entity to it.
    pub fn door(&mut self, more: &str) -> String {
        self.lintel(1, 2);
        self.put("Door", 0, 2, more);
        self.flat(1);
        self.wire()
    }
}
