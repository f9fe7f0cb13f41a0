//! The tuning of the player and of monster kinds, in tiles and seconds.
//!
//! The defaults here are part of format version 1: levels are built against them, so they never
//! change once released.

use crate::{Pair, record, schema::Table};

record! {
    /// How the player moves and fights.
    pub struct PlayerRules {
        /// The width and height of the player's body.
        body: Pair = Pair::new(0.6, 0.9) => within(0.25..=8.0, "tiles"),
        /// The top speed of a run.
        run_speed: f64 = 9.0 => within(0.5..=60.0, "tiles/s"),
        /// How high a held jump rises.
        jump_height: f64 = 3.3 => within(0.5..=32.0, "tiles"),
        /// How long a held jump takes to reach its top.
        jump_time: f64 = 0.36 => within(0.1..=3.0, "s"),
    }

    /// One kind of monster.
    pub struct MonsterKind {
        /// The width and height of its body.
        body: Pair = Pair::new(0.9, 0.9) => within(0.25..=8.0, "tiles"),
        /// How many hits kill it.
        life: u32 = 2 => within(1..=999, "hits"),
    }
}

impl MonsterKind {
    /// The kinds that every game has.
    pub fn built_in() -> Table<Self> {
        Table::from([
            ("mouster".into(), Self { body: Pair::new(1.4, 0.95), life: 3 }),
            ("hellcat".into(), Self { body: Pair::new(0.75, 0.8), life: 2 }),
        ])
    }
}
