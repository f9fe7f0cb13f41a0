//! How quickly the timeline follows an edit and a jump in time: `./dev bench timeline`.

use std::{collections::BTreeSet, hint::black_box, time::Instant};

use ledge_format::{
    Buttons, Cell, Edit, EntityId, Game, Glyph, Level, Replay, Size,
    entity::{Behaviour, Monster, Mover, Start},
};
use ledge_sim::{DEFAULT_SEED, TICKS_PER_SECOND};
use ledge_timeline::{Run, Script, Take, Wandering, forecast, ghost, sight_outline, thin_out, troubles};

const TEN_SECONDS: u64 = 10 * TICKS_PER_SECOND as u64;
const TEN_MINUTES: u64 = 60 * TEN_SECONDS;

/// Storeys with steps, gaps and spikes. Half of the monsters patrol and half wander.
fn storeys(size: Size, monsters: i32, random: &mut fastrand::Rng) -> Level {
    let mut cells = Vec::new();
    let floors: Vec<_> = (5..size.height).step_by(6).collect();
    for (y, x) in floors.iter().flat_map(|y| (0..size.width).map(move |x| (*y, x))) {
        let is_gap = x % 37 > 33 && y + 6 < size.height;
        cells.extend((!is_gap).then_some((Cell::new(x, y), Glyph::SOLID)));
        let obstacle =
            [Glyph::SOLID, Glyph::SOLID, Glyph::SPIKES].get(random.usize(..8)).filter(|_| x % 6 == 4 && !is_gap);
        cells.extend(obstacle.map(|glyph| (Cell::new(x, y - 1), *glyph)));
    }
    let mut edits = vec![Edit::Terrain(cells.into_iter().collect())];
    edits.push(Edit::place("start".into(), Start { at: Cell::new(1, 4), ..Start::default() }.into()));
    let mut place = || Cell::new(random.i32(1..size.width / 6) * 6 + 1, floors[random.usize(..floors.len())] - 1);
    for number in 0..monsters {
        let (kind, behaviour) = [("mouster", Behaviour::Patrol), ("hellcat", Behaviour::Wander)][number as usize % 2];
        let monster = Monster { kind: kind.into(), at: place(), behaviour, ..Monster::default() };
        edits.push(Edit::place(format!("m{number}").as_str().into(), monster.into()));
    }
    for number in 0..(monsters / 50).max(5) {
        let at = place().offset(0, -2);
        let mover = Mover { at, path: vec![at.offset(6, 0)], ..Mover::default() };
        edits.push(Edit::place(format!("v{number}").as_str().into(), mover.into()));
    }
    let mut level = Level::new(size);
    level.apply(&edits.into_iter().collect()).expect("the level is within the limits");
    level
}

/// Someone who mostly runs right, and jumps and casts on the way.
fn playing(ticks: u64, random: &mut fastrand::Rng) -> Script {
    let choices = [Buttons::RIGHT, Buttons::RIGHT | Buttons::JUMP, Buttons::RIGHT | Buttons::FIRE, Buttons::LEFT];
    let inputs = (0..ticks / 20).map(|_| (20, choices[random.usize(..choices.len())])).collect();
    Script::of(&Replay { inputs, ..Replay::default() })
}

fn measure(what: &str, target: &str, rounds: usize, mut work: impl FnMut()) {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<f64> = (0..rounds).map(time).collect();
    times.sort_by(f64::total_cmp);
    println!("{what:<58} median {:>8.2} ms   worst {:>8.2} ms   {target}", times[rounds / 2], times[rounds - 1]);
}

fn main() -> Result<(), ledge_timeline::NoWayIn> {
    let (game, mut random) = (Game::default(), fastrand::Rng::with_seed(1));
    let mut level = storeys(Size::new(300, 60), 50, &mut random);
    let all: BTreeSet<EntityId> = level.entities.keys().cloned().collect();
    let (short, long) = (playing(TEN_SECONDS, &mut random), playing(TEN_MINUTES, &mut random));
    let alone = Script::nobody(DEFAULT_SEED);

    println!("300x60 tiles, 50 monsters, 5 movers, one core");
    measure("an edit, then a 10 s ghost and 10 s of every route", "target 16 ms", 60, || {
        level.terrain.set(Cell::new(random.i32(10..290), 2), Glyph::ONE_WAY);
        black_box(ghost(&short, &level, &game, || false).ok());
        black_box(alone.world(&level, &game).map(|world| forecast(world, &alone, &all, TEN_SECONDS)).ok());
    });
    let first = long.world(&level, &game)?;
    let mut run = Run::new(first.clone(), long.clone(), TEN_MINUTES);
    measure("the snapshots of a ten-minute run", "target 1000 ms", 5, || {
        run = Run::new(first.clone(), long.clone(), TEN_MINUTES);
        run.build(TEN_MINUTES);
    });
    measure("a jump to any of its moments", "target 16 ms", 500, || _ = black_box(run.seek(random.u64(..TEN_MINUTES))));
    println!("its snapshots take {:.1} MiB", run.snapshot_bytes() as f64 / f64::from(1 << 20));
    measure("the sight of every monster", "", 20, || {
        first.monsters().for_each(|monster| _ = black_box(sight_outline(&first, &monster)))
    });
    measure("the heat map of 25 wanderers over 64 seeds", "", 3, || _ = black_box(Wandering::of(&level, &game, &all)));
    measure("the monsters' troubles", "", 5, || _ = black_box(troubles(&level, &game)));

    println!("\n2048x512 tiles, 10,000 monsters, 200 movers, one core");
    let (crowd, game) = (storeys(Size::new(2048, 512), 10_000, &mut random), std::sync::Arc::new(game));
    let mut world = short.world(&crowd, &game)?;
    let calm = alone.world(&crowd, &game)?;
    measure("10 s of the routes of 50 monsters", "", 3, || {
        let mut calm = calm.clone();
        thin_out(&mut calm, &alone, &crowd, &game, &all);
        black_box(forecast(calm, &alone, &all, TEN_SECONDS));
    });
    let mut take = Take::new(&world, &crowd, &game, &Replay::default());
    take.allow_rewind(&world);
    for cue in (0..2 * TEN_SECONDS).filter_map(|tick| long.cue(tick)) {
        cue.play(&mut world);
        take.played(cue, &world);
    }
    let seconds = (take.tick_count() - take.earliest_tick().unwrap_or(0)) / u64::from(TICKS_PER_SECOND);
    println!(
        "the rewind history takes {:.1} MiB and reaches back {seconds} s",
        take.snapshot_bytes() as f64 / f64::from(1 << 20)
    );
    measure("a frame of rewinding", "", 100, || _ = black_box(take.rewind(2)));
    Ok(())
}
