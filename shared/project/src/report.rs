//! A world as `ledge simulate` and `ledge-play --log-events` print it, so that the two can be compared.

use ledge_format::{Game, Level, Replay};
use ledge_sim::World;
use ledge_timeline::{Difference, Stamp};
use serde::Serialize;

/// The JSON keys that both programs share.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct WorldReport {
    /// How many ticks have passed.
    pub tick: u64,
    /// The state's hash as sixteen hex digits: JSON readers round numbers of that size.
    pub hash: String,
    /// The player, if the world has one.
    pub player: Option<PlayerReport>,
}

/// The player, in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct PlayerReport {
    /// The middle of the body.
    pub x: f64,
    /// The feet.
    pub y: f64,
    /// From 1 down to 0.
    pub life: f64,
    /// How many have been gathered.
    pub crystals: u32,
}

impl WorldReport {
    /// `world` as it stands.
    pub fn of(world: &World) -> Self {
        let player = world.player().map(|player| {
            let feet = player.body.feet;
            PlayerReport { x: feet.x.to_f64(), y: feet.y.to_f64(), life: player.life, crystals: world.crystals() }
        });
        Self { tick: world.tick(), hash: format!("{:016x}", world.hash()), player }
    }
}

/// What `replay` was recorded on that is no longer so, in words.
pub fn replay_differences(replay: &Replay, level: &Level, game: &Game) -> Option<String> {
    let differences: Vec<_> =
        Stamp::of(level, game).differences(replay).into_iter().map(Difference::describe).collect();
    (!differences.is_empty())
        .then(|| format!("the replay was recorded with {}, and may end otherwise", differences.join(" and ")))
}
