//! Any moment of a run, in any order, is the moment that plain stepping gives.

use ledge_format::{Cell, Edit, Game, Level, Replay, Size, entity::Monster};
use ledge_sim::{EventKind, Vector, World};
use ledge_timeline::{Run, SNAPSHOT_BYTES, Script};

use crate::{arena, level, mashing, replay};

#[test]
fn a_seek_gives_what_stepping_gives() {
    let mut random = fastrand::Rng::with_seed(1);
    let replay = Replay { seed: Some(7), ..mashing(2000, &mut random) };
    let mut world = World::new(&arena(), &Game::default(), 7).unwrap();
    world.lift_life_limit();
    let mut hashes = vec![world.hash()];
    for buttons in replay.ticks() {
        world.step(buttons);
        hashes.push(world.hash());
    }
    assert!(world.deaths() > 0);

    let script = Script::of(&replay);
    let mut run = Run::new(script.world(&arena(), &Game::default()).unwrap(), script, 2000);
    for tick in (0..200).map(|_| random.usize(..=2000)).chain([0, 2000, 1999, 60, 59]) {
        assert_eq!(run.seek(tick as u64).hash(), hashes[tick], "at {tick}");
        let in_pieces = std::iter::repeat_with(|| run.seek_within(2000 - tick as u64, 7)).flatten().next();
        assert_eq!(in_pieces.unwrap().hash(), hashes[2000 - tick]);
    }
    assert_eq!(run.seek(9999).tick(), 2000);
}

#[test]
fn a_run_notes_its_highlights_once() {
    let level =
        level(&["......", "######"], r#""s": Start(at: (0, 0)), "c": Crystal(at: (2, 0)), "e": Exit(at: (5, 0))"#);
    let script = Script::of(&replay(r#"(90, "R")"#));
    let mut run = Run::new(script.world(&level, &Game::default()).unwrap(), script, 90);
    [90, 0, 80].into_iter().for_each(|tick| _ = run.seek(tick));
    let kinds: Vec<_> = run.highlights().iter().map(|(_, event)| event.kind).collect();
    assert_eq!(kinds, [EventKind::CrystalTaken { thing: 0 }, EventKind::Won]);
}

#[test]
fn a_stand_in_comes_in_when_and_where_it_was_put() {
    let mut script = Script::nobody(1);
    script.place(100, Vector::from_f64(9.5, 5.0));
    script.place(30, Vector::from_f64(2.5, 5.0));
    let mut run = Run::new(script.world(&arena(), &Game::default()).unwrap(), script, 600);
    assert!(run.seek(29).player().is_none());
    assert_eq!(run.seek(120).player().unwrap().body.feet.x.to_f64(), 2.5);
}

#[test]
fn the_snapshots_of_a_crowd_stay_within_their_memory() {
    let mut level = Level::new(Size::new(100, 2));
    let monster = Monster { kind: "mouster".into(), at: Cell::new(50, 0), ..Monster::default() };
    level
        .apply(&(0..10_000).map(|id| Edit::place(id.to_string().as_str().into(), monster.clone().into())).collect())
        .unwrap();
    // They all fall out at once, which makes the run quick but its snapshots no smaller.
    let script = Script::nobody(1);
    let mut run = Run::new(script.world(&level, &Game::default()).unwrap(), script, 6000);
    run.build(u64::MAX);
    assert!(run.is_built());
    assert!((SNAPSHOT_BYTES / 2..=SNAPSHOT_BYTES).contains(&run.snapshot_bytes()), "{}", run.snapshot_bytes());
}
