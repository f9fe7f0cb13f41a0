//! The prover's verdicts, findings and measurements, and the soundness of its estimate.

mod features;
mod findings;
#[path = "../../benches/prover/levels/mod.rs"]
mod levels;
mod limits;
mod machines;
mod puzzles;
mod routes;
mod sample;
mod soundness;
mod verdicts;

use std::cell::Cell;

use ledge_format::{Game, Level, Replay};
use ledge_prover::{Findings, Proof, Prover, Verdict};
use ledge_sim::{DEFAULT_SEED, World};

/// Stops after being asked `times`, so that no test depends on the machine's speed.
fn stop_after(times: u32) -> impl Fn() -> bool {
    let asked = Cell::new(0_u32);
    move || asked.replace(asked.get().saturating_add(1)) >= times
}

/// A level from a drawing, in which these letters are entities that stand in air. `more` is further entities.
///
/// `S` start, `E` exit, `*` crystal, `k` key, `D` the top of a door, `T` spring, `P` checkpoint, `m` mouster.
fn drawn(rows: &[&str], more: &str) -> Level {
    drawn_in(&Game::default(), rows, more)
}

fn drawn_in(game: &Game, rows: &[&str], more: &str) -> Level {
    let mut entities = more.to_owned();
    let mut terrain = String::new();
    for (y, row) in rows.iter().enumerate() {
        let glyphs = row.char_indices().map(|(x, glyph)| {
            let kind = match glyph {
                'S' => "Start(",
                'E' => "Exit(",
                '*' => "Crystal(",
                'k' => "Key(",
                'D' => "Door(",
                'T' => "Spring(",
                'P' => "Checkpoint(",
                'm' => "Monster(kind: \"mouster\", ",
                glyph => return glyph,
            };
            entities = format!("\"{x}-{y}\": {kind}at: ({x}, {y})), {entities}");
            '.'
        });
        terrain += &format!("\"{}\",", glyphs.collect::<String>());
    }
    let text = format!("Level(version: 1, terrain: [{terrain}], entities: {{{entities}}})");
    Level::parse(&text, game).expect("the drawing is a level")
}

/// The world at the end of `replay`, played without the prover.
fn played(level: &Level, game: &Game, replay: &Replay) -> World {
    let mut world = World::new(level, game, DEFAULT_SEED).expect("the level has a start");
    replay.ticks().for_each(|buttons| _ = world.step(buttons));
    world
}

fn prover<'a>(level: &Level, game: &'a Game) -> Prover<'a> {
    Prover::new(level, game).expect("the level has a start")
}

/// The verdict. If it is a proof, that has been seen to win with no death, and to lose life only if it
/// claims hits. That is watched throughout, as a level can heal.
fn verdict(level: &Level, game: &Game) -> Verdict {
    let verdict = prover(level, game).verdict(None, &stop_after(300_000));
    if let Some(proof) = verdict.proof() {
        let (mut world, mut was_hurt) = (played(level, game, &Replay::default()), false);
        for buttons in proof.replay.ticks() {
            world.step(buttons);
            was_hurt |= world.player().is_some_and(|player| player.life < 1.0);
        }
        assert_eq!((world.outcome().name(), world.deaths()), ("won", 0));
        assert_eq!(was_hurt, proof.hits > 0);
    }
    verdict
}

#[track_caller]
fn proof(level: &Level, game: &Game) -> Proof {
    match verdict(level, game) {
        Verdict::Proven(proof) => proof,
        other => panic!("{other}\n{}", level.to_text(game)),
    }
}

fn findings(level: &Level) -> Findings {
    prover(level, &Game::default()).findings(&|| false)
}
