//! On random levels and tunings, no run gets anywhere that the prover has ruled out.

use fastrand::Rng;
use ledge_format::{Buttons, Game, Level};
use ledge_prover::{Reach, Verdict};
use ledge_sim::{DEFAULT_SEED, Outcome, World};

use crate::{
    levels::{Measure, game_with, scatter},
    played, prover, stop_after, verdict,
};

/// `LEDGE_SEEDS=FIRST..END` asks for a longer run.
fn seeds() -> std::ops::Range<u64> {
    let stated =
        |text: String| text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    std::env::var("LEDGE_SEEDS").ok().and_then(stated).unwrap_or(0..300)
}

/// Each rule keeps its default half of the time.
fn random_game(random: &mut Rng) -> Game {
    let rules = [
        ("run_speed", 2.0, 25.0),
        ("run_up_time", 0.0, 0.6),
        ("stop_time", 0.0, 0.8),
        ("air_control", 0.1, 1.0),
        ("climb_speed", 2.0, 30.0),
        ("jump_height", 0.6, 6.0),
        ("jump_time", 0.1, 0.9),
        ("hang", 0.0, 1.0),
        ("fall_gravity", 0.3, 3.0),
        ("fall_speed", 4.0, 120.0),
        ("coyote_time", 0.0, 0.4),
        ("corner_help", 0.0, 0.5),
        ("invulnerable_time", 0.0, 2.0),
        ("knock_back_speed", 0.0, 30.0),
        ("knock_back_height", 0.0, 4.0),
        ("stun_time", 0.0, 0.6),
    ];
    let mut stated = String::new();
    for (name, least, most) in rules {
        if random.bool() {
            stated += &format!("{name}: {:.2}, ", least + (most - least) * random.f64());
        }
    }
    if random.bool() {
        stated += &format!("body: ({}, {})", f64::from(random.u32(3..23)) / 10.0, f64::from(random.u32(3..26)) / 10.0);
    }
    let mut game = game_with(&stated);
    game.monsters.values_mut().for_each(|kind| kind.contact_damage = f64::from(random.u32(..2)) / 10.0);
    game
}

/// Plays at random, in short runs that each go on from some place where an earlier one has been.
fn roam(start: World, ticks: u32, random: &mut Rng, mut look: impl FnMut(&World)) {
    let (mut kept, mut seen) = (vec![start], std::collections::HashSet::new());
    for _ in 0..ticks / 100 {
        let (mut world, mut buttons) = (kept[random.u32(..kept.len() as u32) as usize].clone(), Buttons::NONE);
        for _ in 0..100 {
            let odds = [(Buttons::JUMP, 14), (Buttons::UP, 40), (Buttons::LEFT, 50), (Buttons::RIGHT, 50)];
            let flips = odds
                .into_iter()
                .filter(|(_, one_in)| random.u32(..one_in) == 0 || world.tick() % 100 == 0 && random.bool());
            buttons = flips.fold(buttons, |held, (button, _)| Buttons::from_bits(held.bits() ^ button.bits()));
            buttons =
                if buttons.contains(Buttons::LEFT | Buttons::RIGHT) { buttons.without(Buttons::LEFT) } else { buttons };
            world.step(if world.tick() / 16 % 9 == 0 { buttons | Buttons::DOWN } else { buttons });
            look(&world);
            let cell = world.player().map(|player| (player.body.feet.cell_above(), player.body.grounded));
            if world.outcome() != Outcome::Won && seen.insert((cell, world.keys().count(), world.deaths().min(1))) {
                kept.push(world.clone());
            }
        }
    }
}

fn random_case(seed: u64) -> (Rng, Game, Level) {
    let mut random = Rng::with_seed(seed);
    let game = if seed.is_multiple_of(3) { Game::default() } else { random_game(&mut random) };
    let level = scatter(&mut random, Measure::of(&game)).level(&game);
    (random, game, level)
}

fn describe(seed: u64, level: &Level, game: &Game) -> String {
    format!("seed {seed}\n{}{}", game.to_text(""), level.to_text(game))
}

fn assert_within(reach: &Reach, world: &World, case: &str) {
    // A body that a mover has crushed may lie within a wall.
    let player = world.player().filter(|player| player.alive);
    assert!(
        player.is_none_or(|player| reach.holds(player.body.feet)),
        "{player:?} at tick {} with {case}",
        world.tick()
    );
}

#[test]
fn neither_random_play_nor_the_search_leaves_the_estimate() {
    let (mut proven, mut impossible, mut traps, mut unreachable) = (0, 0, 0, 0);
    for seed in seeds() {
        let (mut random, game, level) = random_case(seed);
        let (prover, case) = (prover(&level, &game), describe(seed, &level, &game));
        let reach = prover.reach(&|| false).unwrap();
        let (verdict, findings) = (prover.verdict(None, &stop_after(400)), prover.findings(&stop_after(4000)));
        let look = |world: &World| {
            assert_within(reach, world, &case);
            assert!(verdict.name() != "impossible" || world.outcome() != Outcome::Won, "won with {case}");
            let is_taken = |id| world.thing_by_id(id).unwrap().active;
            assert!(!findings.unreachable.iter().any(is_taken), "took one of {:?} with {case}", findings.unreachable);
        };

        let mut world = World::new(&level, &game, DEFAULT_SEED).unwrap();
        world.lift_life_limit();
        roam(world.clone(), 12_000, &mut random, look);
        let searched = match &verdict {
            Verdict::Proven(proof) => Some(&proof.replay),
            Verdict::Unknown(search) => Some(&search.replay),
            Verdict::Impossible(_) => None,
        };
        for buttons in searched.iter().flat_map(|replay| replay.ticks()) {
            world.step(buttons);
            look(&world);
        }
        for trap in &findings.traps {
            let is_stuck =
                |world: &World| assert_eq!(world.outcome(), Outcome::Playing, "left {} with {case}", trap.at);
            roam(played(&level, &game, &trap.way_in), 6000, &mut random, is_stuck);
        }
        proven += u32::from(verdict.proof().is_some());
        impossible += u32::from(verdict.name() == "impossible");
        (traps, unreachable) = (traps + findings.traps.len(), unreachable + findings.unreachable.len());
    }
    // An estimate that held everything would pass all the above.
    assert!(
        proven > 50 && impossible > 30 && traps > 3 && unreachable > 20,
        "{proven} {impossible} {traps} {unreachable}"
    );
}

#[test]
fn the_search_proves_what_random_play_wins() {
    let (mut won, mut missed) = (0, Vec::new());
    for seed in seeds() {
        let (mut random, game, level) = random_case(seed);
        let mut has_won = false;
        roam(World::new(&level, &game, DEFAULT_SEED).unwrap(), 12_000, &mut random, |world| {
            has_won |= world.outcome() == Outcome::Won && world.deaths() == 0;
        });
        won += usize::from(has_won);
        if has_won && verdict(&level, &game).proof().is_none() {
            missed.push(describe(seed, &level, &game));
        }
    }
    assert!(won > 50 && missed.is_empty(), "it missed {} of {won}:\n{}", missed.len(), missed.concat());
}
