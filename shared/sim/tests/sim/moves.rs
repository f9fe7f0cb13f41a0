//! The moves that a game can turn on or off.

use ledge_format::entity::Facing;
use ledge_sim::{EventKind, Outcome};

use crate::fixture::*;

pub const ALL_MOVES: &str =
    "player: (double_jump: (enabled: true), wall_jump: (enabled: true), dash: (enabled: true), stomp: (enabled: true))";

fn with(name: &str, drawing: &str, entities: &str) -> Run {
    Run::tuned(drawing, entities, &format!("player: ({name}: (enabled: true))"))
}

fn count(run: &Run, event: EventKind) -> usize {
    run.ticks_of(|kind| kind == event).len()
}

/// How far the player rises from where `run` ends, with `inputs`.
fn rise(mut run: Run, inputs: &str) -> f64 {
    let from = run.feet().1;
    run.trace.clear();
    from - run.play(inputs).peak().0
}

/// A wall of `glyph` in column 3, with the start high up beside it.
fn shaft(glyph: char) -> String {
    format!("..S{glyph}... {} #######", format!("...{glyph}... ").repeat(20))
}

#[test]
fn no_move_is_on_by_default_and_the_tools_can_be_off() {
    let plain = Run::new(&shaft('#'), "").play("20R 5RJ 5R 5RS");
    assert_eq!(plain.path(), Run::new(&shaft('#'), "").play("35R").path());
    let run = Run::tuned(&hall(9, 4), "", "player: (spell: (enabled: false), decoy: (enabled: false))").play("5FY");
    assert!(run.world.spells().next().is_none() && run.world.decoy().is_none());
}

#[test]
fn an_air_jump_rises_its_height_once_until_a_landing() {
    for wait in ["5J 1", "22J 1", "22J 12"] {
        assert_near(rise(with("double_jump", &hall(9, 4), "").play(wait), "60J"), 2.5, 1e-6);
    }
    assert!(rise(with("double_jump", &hall(9, 4), "").play("22J 1"), "1J 30") < 1.0);
    let run = with("double_jump", &hall(9, 4), "").play("10J 1 10J 1 10J");
    assert_eq!((count(&run, EventKind::AirJumped), run.player().air_jumps_left), (1, 0));
    assert_eq!(count(&run.play("60 10J 1 10J"), EventKind::AirJumped), 2);
}

#[test]
fn a_late_jump_off_an_edge_is_no_air_jump_and_none_spoils_a_spring() {
    let run = with("double_jump", "S....... #.......", "").play("11R 5RJ");
    assert_eq!((run.jumps().len(), run.player().air_jumps_left), (1, 1));
    let run = with("double_jump", &hall(9, 4), r#""s": Spring(at: (4, 7), height: 12)"#).play("2 60J");
    assert_near(run.peak().0, 8.0 - 12.3, 1e-4);
}

#[test]
fn pushing_at_a_wall_slows_a_fall_and_a_jump_leaves_it() {
    let run = with("wall_jump", &shaft('#'), "").play("60R");
    assert_near(run.player().body.velocity.y.to_f64() * 60.0, 4.0, 1e-6);
    assert_eq!(run.player().wall, Some(Facing::Right));
    let (x, y) = run.feet();
    let run = run.play("9RJ");
    assert_near(x - run.feet().0, 9.0 * 0.15, 1e-6);
    let run = run.play("30RJ");
    assert_near(y - run.path()[60..].iter().fold(f64::MAX, |top, (_, y)| y.min(top)), 2.8, 1e-6);
    assert_eq!(count(&run, EventKind::WallJumped { wall: Facing::Right }), 1);
}

#[test]
fn a_wall_jump_still_works_just_after_letting_go() {
    let jumps = |wait| {
        count(
            &with("wall_jump", &shaft('#'), "").play(&format!("30R {wait}L 5LJ")),
            EventKind::WallJumped { wall: Facing::Right },
        )
    };
    assert_eq!([jumps(5), jumps(12)], [1, 0]);
}

#[test]
fn one_wall_can_be_climbed_unless_the_push_lasts_longer() {
    for (push_time, climbs) in [(0.15, true), (0.4, false)] {
        let rules = format!("player: (wall_jump: (enabled: true, push_time: {push_time}))");
        let mut run = Run::tuned(&"........#. ".repeat(30), r#""s": Start(at: (7, 0))"#, &rules);
        run = run.play("90R");
        let from = run.feet().1;
        run = run.play("25RJ");
        while run.player().body.bounds.max.x.to_f64() < 8.0 {
            run = run.play("1RJ");
        }
        assert_eq!(run.feet().1 < from, climbs, "{push_time}");
    }
}

#[test]
fn the_levels_edges_and_spikes_give_no_grip() {
    let harmless = r#"player: (wall_jump: (enabled: true)), materials: {"spikes": (damage: 0)}"#;
    for (run, push) in [
        (with("wall_jump", &shaft('#'), ""), "L"),
        (with("wall_jump", &shaft('<'), ""), "R"),
        (Run::tuned(&shaft('<'), "", harmless), "R"),
    ] {
        let run = run.play(&format!("35{push} 3{push}J"));
        assert!(run.ticks_of(|kind| matches!(kind, EventKind::WallJumped { .. })).is_empty());
        assert!(run.trace.iter().all(|world| world.player().unwrap().wall.is_none()));
    }
}

#[test]
fn a_dash_goes_its_distance_on_the_ground_in_the_air_and_over_a_gap_or_a_hill() {
    for drawing in ["S......... ##########", "S......... #...######", "S/`....... ##########"] {
        let run = with("dash", drawing, "").play("1S 30");
        assert_near(run.feet().0, 4.5, 1e-6);
        assert_eq!(run.feet().1, 1.0);
    }
    let run = with("dash", &hall(20, 10), "").play("10J");
    let y = run.feet().1;
    let run = run.play("1LS 10");
    assert_near(run.feet().0, 6.5, 1e-6);
    assert_eq!((run.feet().1, run.player().dashing), (y, false));
}

#[test]
fn dashes_keep_to_their_cooldown_and_their_number_in_the_air() {
    let mashing = "1S 1 ".repeat(40);
    assert_eq!(with("dash", &hall(40, 1), "").play(&mashing).ticks_of(|kind| kind == EventKind::Dashed), [1, 33, 65]);
    let falling = format!("S{} {}", ".".repeat(30), ". ".repeat(60));
    assert_eq!(count(&with("dash", &falling, "").play(&mashing), EventKind::Dashed), 1);
    assert_eq!(count(&with("dash", &hall(40, 1), "").play("80S"), EventKind::Dashed), 1);
}

#[test]
fn a_wall_or_a_jump_ends_a_dash() {
    let fastest = "player: (dash: (enabled: true, distance: 32, time: 0.05))";
    let run = Run::tuned("S....#......... ###############", "", fastest).play("1S");
    assert_eq!((run.player().dashing, run.player().body.bounds.max.x.to_f64()), (false, 5.0));
    let run = with("dash", &hall(20, 1), "").play("3RS 1RJ");
    assert_near(run.player().body.velocity.x.to_f64() * 60.0, 9.0, 1e-6);
    assert!(!run.player().dashing && run.jumps() == [4]);
}

fn above_a_monster(fields: &str) -> Run {
    let rules = format!(
        r#"player: (stomp: (enabled: true)), monsters: {{"odd": (attack: Contact, sight_ahead: 0, {fields})}}"#
    );
    Run::tuned("..S.. ..... ..... ..... #####", &monster("odd", (2, 3), "behaviour: Guard"), &rules)
}

#[test]
fn a_stomp_hurts_the_monster_and_bounces_its_height() {
    let landing = above_a_monster("").play("30").ticks_of(|kind| matches!(kind, EventKind::Stomped { .. }))[0];
    for (before, after, height) in [("", "20", 1.5), ("J", "30J", 3.8), ("", "3 30J", 3.8)] {
        let run = above_a_monster("").play(&format!("{landing}{before}"));
        assert_near(run.feet().1, 3.1, 1e-6);
        assert_eq!((run.monster().life, run.player().life), (1, 1.0));
        assert_near(rise(run, after), height, 1e-4);
    }
}

#[test]
fn walking_into_a_monster_or_landing_on_a_spiny_one_is_no_stomp() {
    let spiny = above_a_monster("stompable: false").play("30");
    assert_eq!((spiny.monster().life, spiny.player().life), (2, 0.8));
    let rules = r#"player: (stomp: (enabled: true)), monsters: {"odd": (attack: Contact, sight_ahead: 0)}"#;
    let downhill = Run::tuned("S..... #`.... ######", &monster("odd", (2, 1), "behaviour: Guard"), rules).play("20R");
    assert_eq!((downhill.monster().life, downhill.player().life), (2, 0.8));
}

#[test]
fn the_moves_together_cross_what_none_does_alone() {
    let drawing = format!("S{}E #{}#", ".".repeat(15), ".".repeat(15));
    let inputs = "9R 40RJ 1R 22RJ 1RS 60R";
    assert_eq!(Run::tuned(&drawing, "", ALL_MOVES).play(inputs).world.outcome(), Outcome::Won);
    for name in ["double_jump", "dash"] {
        assert_ne!(with(name, &drawing, "").play(inputs).world.outcome(), Outcome::Won);
    }
}
