//! Edges, platforms, ladders, spikes, springs, doors and the other things that stay in place.

use ledge_sim::{ColliderKind, EventKind, Outcome::*};

use crate::fixture::*;

#[test]
fn the_sides_are_endless_walls_and_the_sky_is_open() {
    let run = check("S. ##", "", "20LJ", Playing);
    assert_near(run.feet().0, 0.3, 1e-6);
    assert!(run.feet().1 < -2.0);
}

#[test]
fn nothing_catches_or_falls_at_seams() {
    let path = Run::new("S............... ##C#==#=H=C#====", "").play("90R").path();
    assert!(path.iter().all(|(_, y)| *y == 1.0));
    path[6..].windows(2).for_each(|pair| assert_near(pair[1].0 - pair[0].0, 0.15, 1e-6));
    assert_eq!(Run::new("S# .C .# .C .# .# ##", "").play("50R").feet().1, 6.0);
}

#[test]
fn one_way_platforms_hold_from_above_only() {
    assert_eq!(Run::new(". = . S #", "").play("60J").feet().1, 1.0);
    check("S=E ###", "", "30R", Won);
}

#[test]
fn down_with_jump_drops_through_one_platform_and_uses_up_the_press() {
    let run = Run::new("S = = . #", "").play("60DJ");
    assert_eq!((run.feet().1, run.jumps().len()), (2.0, 0));
    assert_eq!(Run::new("S #", "").play("60DJ").jumps(), [1]);
}

const LADDER: &str = "..... ##H## ..H.. ..H.. ..H.. S.H.. #####";

#[test]
fn ladders_are_climbed_stood_on_and_climbed_down() {
    let top = Run::new(LADDER, "").play("14R 90U 20");
    assert_eq!(top.feet(), (2.5, 1.0));
    assert!(top.player().body.grounded && !top.player().climbing);
    assert!(top.peak().0 > 0.99, "it does not pop above the top");
    let bottom = top.play("90D 1");
    assert_eq!((bottom.feet().1, bottom.player().climbing), (6.0, false));
}

#[test]
fn a_ladder_holds_the_player_still_and_is_jumped_from() {
    let held = Run::new(LADDER, "").play("14R 15U");
    let y = held.feet().1;
    let held = held.play("30");
    assert_eq!(held.feet().1, y);
    assert_near(held.play("22J").feet().1, y - 3.3, 1e-5);
}

#[test]
fn a_ladder_works_at_any_speed() {
    for speed in [0.5, 17.0, 60.0] {
        let run = Run::tuned(LADDER, "", &format!("player: (climb_speed: {speed})")).play("14R 700U");
        assert_eq!(run.feet().1, 1.0);
        assert_eq!(run.play("700D").feet().1, 6.0);
    }
}

#[test]
fn spikes_hold_a_body_up_and_hurt_from_above_and_the_sides() {
    let above = Run::new("S ^ #", "").play("60");
    assert_eq!((above.feet().1, above.player().life), (1.0 + 7.0 / 16.0, 0.8));
    let side = Run::new(".S^ ###", "").play("5R");
    assert_eq!(side.player().life, 0.8);
    assert!(side.player().body.velocity.x.to_f64() < 0.0, "the knock-back replaces the run");
    assert_eq!(Run::new("^ . S #", "").play("40J").player().life, 1.0);
}

fn spring_shaft(height: usize, ledge: usize, fields: &str) -> Run {
    let drawing = format!("...E {} S..# ####", "...# ".repeat(ledge - 1));
    Run::tuned(&drawing, &format!(r#""s": Spring(at: (2, {ledge}), height: {height})"#), fields)
}

#[test]
fn a_spring_lifts_onto_its_height_and_no_higher_whatever_is_held() {
    for height in [3, 4, 7, 20, 128] {
        for held in ["R", "RJ", "RD", "RU", "RDJ"] {
            // The jump is pressed as the body reaches the spring.
            let inputs = format!("8R 1 300{held}");
            assert_eq!(spring_shaft(height, height, "").play(&inputs).world.outcome(), Won, "{height} {held}");
            let short = spring_shaft(height, height + 1, "").play(&inputs);
            assert_eq!(short.world.outcome(), Playing);
            assert_near(short.peak().0, 1.7, 1e-5);
        }
    }
}

#[test]
fn a_spring_cancels_late_and_early_jumps() {
    for wait in 0..30 {
        let run = Run::new("S . . . #", r#""s": Spring(at: (0, 3), height: 9)"#).play(&format!("{wait} 2J 2 60J"));
        assert_near(run.peak().0, 4.0 - 9.3, 1e-5);
        assert_eq!(run.jumps(), []);
    }
}

const DOORS: &str = r#""a": Door(at: (4, 0)), "b": Door(at: (6, 0)), "c": Door(at: (8, 0), colour: "red"),"#;

#[test]
fn a_key_opens_every_door_of_its_colour_and_no_other() {
    let drawing = ".......... S........E ##########";
    let locked = check(drawing, DOORS, "90R", Playing);
    assert_near(locked.feet().0, 3.7, 1e-6);
    assert_eq!(locked.ticks_of(|kind| matches!(kind, EventKind::DoorLocked { .. })).len(), 1);

    let gold = format!(r#"{DOORS} "k": Key(at: (2, 1)),"#);
    let run = check(drawing, &gold, "90R", Playing);
    assert_near(run.feet().0, 7.7, 1e-6);
    assert_eq!(run.world.keys().map(|colour| &**colour).collect::<Vec<_>>(), ["gold"]);
    check(drawing, &format!(r#"{gold} "r": Key(at: (5, 1), colour: "red")"#), "60R", Won);
}

#[test]
fn crystals_are_counted_once_and_none_is_missed_at_speed() {
    let drawing = format!("S {} #", "* ".repeat(300));
    let run = Run::tuned(&drawing, "", "player: (fall_speed: 240, jump_time: 0.1)").play("100 30J");
    assert_eq!((run.world.crystals(), run.world.crystal_total()), (300, 300));
    assert_eq!(run.feet().1, 301.0);
}

#[test]
fn a_sign_shows_to_a_player_who_stands_by_it() {
    let run = Run::new(&hall(12, 0), r#""s": Sign(at: (4, 7), text: "Hello")"#);
    assert!(run.world.sign().is_none());
    let run = run.play("25R");
    assert_eq!(run.world.sign().map(|sign| sign.id.as_str()), Some("s"));
    assert!(run.play("30R").world.sign().is_none());
}

#[test]
fn colliders_are_the_shapes_of_the_materials() {
    let drawing = "#C=^H%";
    let colliders = Run::new(drawing, "").world.colliders(level(drawing, "").terrain.area());
    let found: Vec<_> = colliders.iter().map(|collider| (collider.kind, collider.bounds.to_f32())).collect();
    let expected = [
        (ColliderKind::Solid, [0.0, 0.0, 2.0, 1.0]),
        (ColliderKind::OneWay, [2.0, 0.0, 3.0, 0.0]),
        (ColliderKind::Spikes, [3.0, 0.4375, 4.0, 1.0]),
        (ColliderKind::OneWay, [4.0, 0.0, 5.0, 0.0]),
        (ColliderKind::Ladder, [4.0, 0.0, 5.0, 1.0]),
        (ColliderKind::Cover, [5.0, 0.0, 6.0, 1.0]),
    ];
    assert_eq!(found, expected);
}
