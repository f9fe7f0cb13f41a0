//! Damage, death, checkpoints and lives.

use ledge_sim::{EventKind, NoStart, Outcome::*, Who, World};

use crate::fixture::*;

#[test]
fn the_fifth_blow_kills_and_each_gives_a_hundred_ticks_of_grace() {
    let run = check("S ^ #", "", "600", Dead);
    let hits = run.ticks_of(|kind| matches!(kind, EventKind::Hurt { who: Who::Player, .. } | EventKind::Died { .. }));
    assert_eq!(hits.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>(), [100; 4]);
    assert_eq!(run.player().life, 0.0);
}

#[test]
fn falling_off_the_bottom_kills() {
    check("S.. #..", "", "60R", Dead);
}

#[test]
fn the_exit_wins_on_the_tick_of_a_death() {
    let crusher = r#""c": Mover(at: (0, 0), size: (1, 1), path: [(1, 0)], speed: 60),"#;
    check(".S# ###", crusher, "1", Dead);
    check(".S# ###", &format!(r#"{crusher} "e": Exit(at: (1, 0))"#), "1", Won);
}

#[test]
fn a_death_keeps_pickups_and_doors_and_starts_monsters_afresh() {
    let entities =
        r#""k": Key(at: (3, 0)), "d": Door(at: (4, 0), height: 1),"#.to_owned() + &monster("hellcat", (26, 0), "");
    let dead = check("SP*......................... ######................######", &entities, "120R", Dead);
    assert_ne!(dead.monster().body.feet.x.to_f64(), 26.5);
    let back = dead.play("45");
    assert_eq!((back.world.outcome(), back.feet(), back.player().life), (Playing, (1.5, 1.0), 1.0));
    assert_eq!((back.world.crystals(), back.world.keys().count(), back.world.lives()), (1, 1, Some(2)));
    assert!(back.world.thing_by_id(&"d".into()).unwrap().active);
    assert_eq!(back.monster().body.feet.x.to_f64(), 26.5);
}

#[test]
fn the_last_life_ends_the_game_unless_there_is_no_limit() {
    let fall_for_long = |mut run: Run| {
        for _ in 0..5 {
            run = run.play("200");
        }
        run
    };
    let over = fall_for_long(Run::new("S", ""));
    assert_eq!((over.world.deaths(), over.world.is_game_over(), over.world.outcome()), (3, true, Dead));
    assert_eq!(over.ticks_of(|kind| kind == EventKind::GameOver).len(), 1);
    assert_eq!(fall_for_long(Run::tuned("S", "", "lives: 0")).world.deaths(), 5);

    let mut playtest = Run::new("S", "");
    playtest.world.lift_life_limit();
    let playtest = fall_for_long(playtest);
    assert_eq!((playtest.world.deaths(), playtest.world.lives()), (5, None));
    assert_eq!(playtest.trace[70].hash(), over.trace[70].hash());
}

#[test]
fn a_restart_costs_no_life() {
    let mut run = Run::new("S.P...... #########", "").play("40R");
    run.world.restart_from_checkpoint();
    assert_eq!((run.feet(), run.world.lives()), ((2.5, 1.0), Some(3)));
}

#[test]
fn only_a_missing_start_stops_a_level_from_playing() {
    assert_eq!(World::new(&level(". #", ""), &game(""), 0).err(), Some(NoStart));
    let odd = Run::new("S #", &(monster("dragon", (0, 0), "") + r#""x": Portal(at: (0, 0))"#)).play("5");
    assert_eq!(odd.world.monsters().count(), 0);
}
