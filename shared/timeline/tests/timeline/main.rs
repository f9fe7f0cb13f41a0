//! Seeking, rewinding, ghosts and forecasts, on drawings of levels.

mod foresight;
mod ghosts;
mod seeking;
mod takes;
mod troubles;

use ledge_format::{Buttons, Game, Level, Replay};

/// A level of these rows and entities, under the default rules.
fn level(rows: &[&str], entities: &str) -> Level {
    let text = format!("Level(version: 1, terrain: {rows:?}, entities: {{{entities}}})");
    Level::parse(&text, &Game::default()).expect("the drawing is a level")
}

fn replay(inputs: &str) -> Replay {
    Replay::parse(&format!("Replay(version: 1, inputs: [{inputs}])")).expect("the inputs are a replay")
}

/// Monsters, a mover, spikes, a pit and a checkpoint, with no way to win.
fn arena() -> Level {
    let rows = [
        "..............................",
        "..............................",
        "..........===.................",
        "..................#...........",
        "......#...........#...........",
        "####^^######..################",
    ];
    let entities = r#""s": Start(at: (1, 4)), "k": Checkpoint(at: (8, 4)), "c": Crystal(at: (2, 4)),
        "v": Mover(at: (14, 2), path: [(20, 1)]), "w": Monster(kind: "hellcat", at: (22, 4), behaviour: Wander),
        "p": Monster(kind: "mouster", at: (16, 4))"#;
    level(&rows, entities)
}

fn mashing(ticks: u32, random: &mut fastrand::Rng) -> Replay {
    let buttons = |random: &mut fastrand::Rng| Buttons::from_bits(random.u8(..) & random.u8(..) | random.u8(..) & 2);
    Replay { inputs: (0..ticks / 10).map(|_| (10, buttons(random))).collect(), ..Replay::default() }
}
