//! On random levels and tunings, no run gets anywhere that the prover has ruled out.

use fastrand::Rng;
use ledge_format::{Buttons, Game, Level};
use ledge_prover::{Reach, Verdict};
use ledge_sim::{DEFAULT_SEED, Outcome, World};

use crate::{
    levels::{Measure, game_with, jumble, own_game, scatter},
    played, prover, stop_after, verdict,
};

/// `LEDGE_SEEDS=FIRST..END` asks for a longer run.
fn seeds() -> std::ops::Range<u64> {
    let stated =
        |text: String| text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    std::env::var("LEDGE_SEEDS").ok().and_then(stated).unwrap_or(0..400)
}

/// Each of these numbers, within its range, half of the time.
fn some_of(random: &mut Rng, rules: &[(&str, f64, f64)]) -> String {
    let mut stated = String::new();
    for (name, least, most) in rules {
        if random.bool() {
            stated += &format!("{name}: {:.2}, ", least + (most - least) * random.f64());
        }
    }
    stated
}

fn random_physique(random: &mut Rng) -> String {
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
    let mut stated = some_of(random, &rules);
    if random.bool() {
        stated +=
            &format!("body: ({}, {}), ", f64::from(random.u32(3..23)) / 10.0, f64::from(random.u32(3..26)) / 10.0);
    }
    stated
}

/// Each move is on a third of the time, and the spell and the decoy mostly.
fn random_moves(random: &mut Rng) -> String {
    let wall = [("slide_speed", 0.1, 10.0), ("height", 0.5, 5.0), ("push_speed", 0.5, 30.0), ("push_time", 0.0, 0.5)];
    let moves: [(_, &[_], _); 6] = [
        ("double_jump", &[("height", 0.5, 4.0)], format!("jumps: {}", random.u32(1..3))),
        ("wall_jump", &wall, String::new()),
        (
            "dash",
            &[("distance", 0.5, 8.0), ("time", 0.05, 0.8), ("cooldown", 0.0, 0.6)],
            format!("in_air: {}", random.u32(0..3)),
        ),
        ("stomp", &[("bounce_height", 0.1, 4.0), ("held_height", 0.1, 7.0)], String::new()),
        ("spell", &[("size", 0.1, 3.0), ("range", 1.0, 16.0)], String::new()),
        ("decoy", &[], String::new()),
    ];
    let mut stated = String::new();
    for (name, numbers, more) in moves {
        let is_enabled = (random.u32(..3) == 0) != matches!(name, "spell" | "decoy");
        stated += &format!("{name}: (enabled: {is_enabled}, {}{more}), ", some_of(random, numbers));
    }
    stated
}

/// Gives the game's own kinds other effects.
fn vary_kinds(game: &mut Game, random: &mut Rng) {
    for (name, kind) in &mut game.materials {
        if kind.conveyor != 0.0 || &**name == "ice" && random.u32(..4) == 0 {
            kind.conveyor = f64::from(random.i32(-25..=25));
        }
        kind.regrow_time = (kind.is_fragile() && random.bool()).then_some(0.5);
        if kind.hurts() && random.u32(..3) == 0 {
            (kind.deadly, kind.damage) = (!kind.deadly, 0.2);
        }
    }
    for kind in game.monsters.values_mut().filter(|kind| kind.life != 3) {
        kind.life = random.u32(1..3);
        kind.sight_ahead = if random.u32(..4) == 0 { 5.0 } else { kind.sight_ahead };
        (kind.stompable, kind.projectile.aimed) = (random.u32(..4) > 0, random.bool());
    }
}

/// Plays at random, in short runs that each go on from some place where an earlier one has been.
fn roam(start: World, ticks: u32, random: &mut Rng, mut look: impl FnMut(&World)) {
    let (mut kept, mut seen) = (vec![start], std::collections::HashSet::new());
    for _ in 0..ticks / 100 {
        let (mut world, mut buttons) = (kept[random.u32(..kept.len() as u32) as usize].clone(), Buttons::NONE);
        for _ in 0..100 {
            let odds = [
                (Buttons::JUMP, if buttons.contains(Buttons::JUMP) { 14 } else { 7 }),
                (Buttons::UP, 40),
                (Buttons::LEFT, 50),
                (Buttons::RIGHT, 50),
                (Buttons::DASH, 20),
                (Buttons::FIRE, if buttons.contains(Buttons::FIRE) { 10 } else { 90 }),
                (Buttons::DECOY, 200),
            ];
            let flips = odds
                .into_iter()
                .filter(|(_, one_in)| random.u32(..one_in) == 0 || world.tick() % 100 == 0 && random.bool());
            buttons = flips.fold(buttons, |held, (button, _)| Buttons::from_bits(held.bits() ^ button.bits()));
            buttons =
                if buttons.contains(Buttons::LEFT | Buttons::RIGHT) { buttons.without(Buttons::LEFT) } else { buttons };
            world.step(if world.tick() / 16 % 9 == 0 { buttons | Buttons::DOWN } else { buttons });
            look(&world);
            let cell = world.player().map(|player| (player.body.feet.cell_above(), player.body.grounded));
            if world.outcome() != Outcome::Won
                && seen.insert((cell, world.keys().count(), world.deaths().min(1), world.machine_key() % 4))
            {
                kept.push(world.clone());
            }
        }
    }
}

/// Every other case has the moves, materials and machines that a game can add.
fn random_case(seed: u64) -> (Rng, Game, Level) {
    let (mut random, is_plain) = (Rng::with_seed(seed), seed.is_multiple_of(2));
    let physique = if seed.is_multiple_of(3) { String::new() } else { random_physique(&mut random) };
    let mut game = if is_plain { game_with(&physique) } else { own_game(&(physique + &random_moves(&mut random))) };
    for kind in game.monsters.values_mut().filter(|_| !seed.is_multiple_of(3)) {
        kind.contact_damage = f64::from(random.u32(..2)) / 10.0;
    }
    if !is_plain {
        vary_kinds(&mut game, &mut random);
    }
    let level = if is_plain { scatter } else { jumble }(&mut random, Measure::of(&game)).level(&game);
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
    // Of plain cases and of the others: proofs, impossible levels, traps and unreachable items.
    let mut counts = [[0; 4]; 2];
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
        let [proven, impossible] = ["proven", "impossible"].map(|name| usize::from(verdict.name() == name));
        let found = [proven, impossible, findings.traps.len(), findings.unreachable.len()];
        counts[seed as usize % 2].iter_mut().zip(found).for_each(|(count, more)| *count += more);
    }
    // An estimate that held everything would pass all the above.
    println!("{counts:?}");
    assert!(
        counts.iter().all(|counts| counts.iter().zip([50, 20, 1, 10]).all(|(count, least)| *count > least)),
        "{counts:?}"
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
