//! Slopes: `/` and `` ` `` rise and fall by 1:1, and `([` and `])` by 1:2.

use ledge_format::{Area, Cell, Size};
use ledge_sim::{EventKind, Fixed, Outcome, SpellEnd, Vector};

use crate::fixture::*;

/// Every join of the flat and the two inclines, with peaks and valleys.
const RANGE: &str = "
    .............................................
    .............................................
    ......../`............([#])......../]).......
    ......./##`./`([])..([#####`/])..([###`......
    #############################################";

/// Slopes among steps and gaps.
const HILLS: &str = "
    ........................................
    ........................................
    ............/`..........................
    ..../#`..../##`.([])..(/`..([`/])..../`.
    .../###`../####.####..###..######.../###
    ########################################";

fn always_grounded(run: &Run) -> bool {
    run.trace.iter().all(|world| world.player().is_some_and(|player| player.body.grounded))
}

fn with_start(at: (i32, i32)) -> String {
    format!(r#""start": Start(at: {at:?}),"#)
}

#[test]
fn a_run_over_every_join_neither_hops_nor_catches_at_any_speed() {
    for speed in [1.0, 9.0, 23.0, 60.0] {
        for (start, button, sign) in [(1, "R", 1.0), (42, "L", -1.0)] {
            let ticks = (40.0 / speed * 60.0) as u32;
            let rules = format!("player: (run_speed: {speed:?}, run_up_time: 0)");
            let run = Run::tuned(RANGE, &with_start((start, 3)), &rules).play(&format!("{ticks}{button}"));
            assert!(always_grounded(&run), "at {speed} to the {button}");
            assert_near(run.feet().0, f64::from(start) + 0.5 + sign * f64::from(ticks) * speed / 60.0, 1e-4);
            assert_near(run.peak().0, 2.0, 1e-6);
        }
    }
}

#[test]
fn a_body_starts_on_a_slope_and_does_not_slide() {
    for (at, y) in [((7, 3), 3.2), ((7, 2), 3.2), ((14, 3), 3.6), ((14, 2), 3.6), ((16, 3), 3.1)] {
        let run = Run::new(RANGE, &with_start(at));
        let start = run.feet();
        assert_near(start.1, y, 1e-6);
        let run = run.play("1Y 60");
        assert!(always_grounded(&run) && run.feet() == start);
        assert_eq!(run.world.decoy().unwrap().body.feet, run.player().body.feet);
    }
}

#[test]
fn a_figure_is_drawn_with_its_feet_on_the_slope() {
    let run = Run::new(RANGE, &with_start((7, 3)));
    let stance = run.world.stance(&run.player().body);
    assert_near(stance.sink.to_f64(), 0.3, 1e-6);
    assert_eq!(stance.incline, -Fixed::ONE);
    let run = Run::new(RANGE, &with_start((1, 3))).play("250R");
    let drawn = run.trace.iter().map(|world| feet(world).1 + world.stance(&world.player().unwrap().body).sink.to_f64());
    assert!(drawn.collect::<Vec<_>>().windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.151));
}

#[test]
fn a_slope_is_solid_from_below_and_from_its_tall_side() {
    assert_near(Run::new("..... S.`.. #####", "").play("40R").feet().0, 1.7, 1e-6);
    assert_near(Run::new("..... S.[.. #####", "").play("40R").feet().0, 1.7, 1e-6);
    assert_near(Run::new("... ./. ... .S. ###", "").play("30J").peak().0, 2.9, 1e-6);
}

#[test]
fn a_slope_ends_cleanly_at_a_wall_or_under_a_ceiling() {
    let run = Run::new("...# ...# S./# ####", "").play("60R");
    assert!(always_grounded(&run) && run.feet().1 == 2.0);
    let run = Run::new("##### S./## #####", "").play("60R");
    assert_near(run.feet().0, 1.8, 1e-6);
    assert_near(run.feet().1, 1.9, 1e-6);
    assert_near(Run::new("##### S./## #####", "").play("60R 60L").feet().0, 0.3, 1e-6);
}

#[test]
fn a_tight_sloping_tunnel_is_passed_both_ways_without_a_hitch() {
    let tunnel = "########## ####...... ###../#### ##../##### .../###### ##########";
    for (start, button, end) in [((0, 4), "R", 8.0), ((8, 1), "L", 1.0)] {
        let run = Run::tuned(tunnel, &with_start(start), "player: (run_speed: 30, run_up_time: 0)")
            .play(&format!("15{button}"));
        assert!(always_grounded(&run));
        assert_near(run.feet().0, end, 1e-4);
    }
}

#[test]
fn slopes_join_platforms_ladders_and_movers() {
    let mover = r#""v": Mover(at: (3, 2), size: (2, 1))"#;
    for (top, entities) in [("==", ""), ("HH", ""), ("..", mover)] {
        let run = Run::new(&format!("......... ......... S./{top}`..E #########"), entities).play("70R");
        assert!(always_grounded(&run) && run.world.outcome() == Outcome::Won, "{top}");
    }
}

#[test]
fn a_mover_pushes_a_body_up_a_slope() {
    let run =
        Run::new("........ ........ ..S./### ########", r#""v": Mover(at: (0, 1), size: (1, 2), path: [(5, 1)])"#)
            .play("100");
    assert_eq!((run.world.outcome(), run.feet().1), (Outcome::Playing, 2.0));
}

#[test]
fn the_fastest_fall_stops_on_a_slope() {
    let drawing = format!(".S. {} ./. ...", "... ".repeat(200));
    let run = Run::tuned(&drawing, "", "player: (fall_speed: 240, fall_gravity: 8)").play("120");
    assert_near(run.feet().1, 201.2, 1e-6);
}

#[test]
fn spells_and_sight_stop_at_a_slope_and_pass_along_it() {
    let run = Run::new("........ S.../`.. ########", "").play("1F 40");
    let end = run
        .trace
        .iter()
        .flat_map(|world| world.events())
        .find(|event| event.kind == EventKind::SpellEnded { end: SpellEnd::Wall });
    assert_near(end.unwrap().at.x.to_f64(), 4.45, 1e-6);
    let sees = |from: (f64, f64), to: (f64, f64)| {
        run.world.is_in_view(Vector::from_f64(from.0, from.1), Vector::from_f64(to.0, to.1))
    };
    assert!(!sees((3.0, 1.5), (7.0, 1.5)) && !sees((4.2, 1.5), (4.7, 1.5)));
    assert!(sees((3.9, 1.9), (4.9, 0.9)) && sees((3.0, 1.5), (4.4, 1.5)));
}

#[test]
fn a_spring_stands_on_a_slope_and_counts_its_height_from_there() {
    for at in [(7, 3), (7, 2)] {
        let run =
            Run::new(RANGE, &format!(r#"{} "s": Spring(at: {at:?}, height: 4)"#, with_start((5, 3)))).play("14R 60");
        assert_eq!(run.world.thing(0).unwrap().feet, Vector::from_f64(7.5, 3.5));
        assert_near(run.peak().0, 3.5 - 4.3, 1e-4);
    }
}

#[test]
fn a_patrol_walks_the_hills_and_its_span_follows() {
    for kind in ["mouster", "hellcat"] {
        let run = Run::new(RANGE, &monster(kind, (7, 3), ""));
        let span = run.world.patrol_span(0).unwrap();
        let run = run.play("2200");
        assert_eq!(run.states(), ["patrol"]);
        let bodies = run.trace.iter().map(|world| the_monster(world).body);
        assert!(bodies.clone().all(|body| body.grounded));
        assert_eq!(bodies.map(|body| body.bounds).reduce(|all, one| all.union(one)), Some(span));
        assert_eq!(span.size().x, Fixed::whole(45));
    }
}

#[test]
fn a_patrol_on_a_slope_turns_at_ledges_spikes_blocks_and_springs() {
    let spring = r#""s": Spring(at: (6, 3))"#;
    for (foot, entities, last) in
        [(".^. ########", "", 6.0), (".#. ########", "", 6.0), ("... ######..", "", 6.0), ("... ########", spring, 6.1)]
    {
        let drawing = format!("........ ........ ./#`.... .###`{foot}");
        let run = Run::new(&drawing, &(monster("mouster", (2, 1), "") + entities)).play("600");
        assert_eq!(run.states(), ["patrol"], "{foot}");
        let (least, greatest) = x_span(&run.monster_path());
        assert_near(least - 0.7, 1.0, 1e-3);
        assert_near(greatest + 0.7, last, 1e-3);
    }
}

#[test]
fn wanderers_cross_broken_hills_unharmed() {
    for kind in ["mouster", "hellcat"] {
        let run = Run::new(HILLS, &monster(kind, (20, 4), "behaviour: Wander")).play("12000");
        let (least, greatest) = x_span(&run.monster_path());
        assert!(greatest - least > 20.0 && run.monster().life == run.monster().full_life, "{least} to {greatest}");
    }
}

#[test]
fn a_guard_finds_its_way_home_over_slopes_and_a_wall() {
    let drawing = "................ ................ ....../#`....... ...#./###`...... ################";
    for kind in ["mouster", "hellcat"] {
        let rules = format!(r#"monsters: {{"{kind}": (sight_ahead: 16, sight_height: 8, damage: 0)}}"#);
        let mut run = Run::tuned(drawing, &monster(kind, (1, 3), "behaviour: Guard, facing: Right"), &rules);
        let post = run.monster().body.feet;
        // It is lured onto the wall, to the top and then down the far side, where the player vanishes into the distance.
        for (x, y) in [(3.5, 3.0), (7.5, 2.0), (12.5, 4.0)] {
            run.world.place_player(Vector::from_f64(x, y));
            run = run.play("400");
            assert_near(run.monster().body.feet.x.to_f64(), x, 0.2);
        }
        run.world.place_player(Vector::from_f64(15.5, -4000.0));
        let run = run.play("700");
        assert_eq!((run.monster().body.feet, run.monster().state.name()), (post, "guard"), "{kind}");
    }
}

#[test]
fn a_slope_painted_under_a_running_world_lifts_the_player_and_is_climbed() {
    let (mut level, game) = (level("..... ..... .S.## #####", ""), game(""));
    let mut run = Run { world: ledge_sim::World::new(&level, &game, 0).unwrap(), trace: Vec::new() }.play("30R");
    level.terrain.set(Cell::new(2, 2), '/'.try_into().unwrap());
    run.world.reload(&level, &game);
    assert_eq!(run.feet().1, 2.0);
    assert_eq!(run.play("20L 40R").feet().1, 2.0);
}

#[test]
fn colliders_have_the_slopes_true_shapes() {
    let colliders = Run::new("/([])`", "").world.colliders(Area::new(Cell::new(0, 0), Size::new(6, 1)));
    let tops: Vec<_> = colliders.iter().map(|collider| collider.slope.unwrap().map(Fixed::to_f32)).collect();
    assert_eq!(tops, [[1.0, 0.0], [1.0, 0.5], [0.5, 0.0], [0.0, 0.5], [0.5, 1.0], [0.0, 1.0]]);
}

#[test]
fn a_slow_patrol_that_dips_under_a_platform_has_that_in_its_span() {
    let drawing = "#..... #..... #..... #`=... ##`... ######";
    let rules = r#"monsters: {"odd": (walk_speed: 1.0)}"#;
    let run = Run::tuned(drawing, &monster("odd", (1, 2), ""), rules);
    let span = run.world.patrol_span(0).unwrap();
    let run = run.play("900");
    let walked = run.trace.iter().map(|world| the_monster(world).body.bounds).reduce(ledge_sim::Rect::union).unwrap();
    assert!(walked.max.y > Fixed::whole(4), "it never went down: {walked:?}");
    for (told, found) in span.to_f32().into_iter().zip(walked.to_f32()) {
        assert_near(told.into(), found.into(), 1e-3);
    }
}

#[test]
fn lava_under_a_slope_does_not_reach_one_who_runs_up_it() {
    let lava = r#"materials: {"lava": (glyph: "L", shape: Empty, deadly: true)}"#;
    let run = Run::tuned("........ ......E. ..../### .../L### S./LL### ########", "", lava).play("90R");
    assert_eq!(run.world.outcome(), Outcome::Won);
}
