//! What holds for any level, tuning and input.

use ledge_format::{
    Buttons, Game, Level,
    rules::{Movement, PlayerRules},
};
use ledge_sim::{BodyView, EventKind, Fixed, MonsterState, Outcome, Rect, Vector, World};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::{fixture::*, generate::*};

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    fn no_body_is_ever_in_a_solid(levels in [any_level(), any_level()], games in [any_game(), any_game()], inputs in any_inputs()) {
        let mut world = World::new(&levels[0], &games[0], 0)?;
        for (level, game) in levels.iter().zip(&games) {
            ledge_sim::check(level, game);
            world.reload(level, game);
            for buttons in &inputs {
                assert_no_body_in_a_solid(&world);
                world.step(*buttons);
            }
        }
    }

    #[test]
    fn reruns_clones_and_idle_reloads_keep_the_hash(level in any_level(), game in any_game(), inputs in any_inputs(), seed: u64) {
        let (mut first, mut second) = (World::new(&level, &game, seed)?, World::new(&level, &game, seed)?);
        // The extra entity makes each reload match every entity anew.
        let text = level.to_text(&game).replace("entities: {", r#"entities: {"zz": Portal(at: (0, 0)),"#);
        let twins = [Level::parse(&text, &game)?, level];
        for (tick, buttons) in inputs.into_iter().enumerate() {
            if tick % 20 == 0 {
                second = second.clone();
                second.reload(&twins[tick / 20 % 2], &game);
            }
            first.step(buttons);
            second.step(buttons);
            prop_assert_eq!(first.hash(), second.hash(), "on tick {}", tick + 1);
        }
    }

    #[test]
    fn a_monster_that_coasts_does_what_a_full_tick_would(level in any_level(), game in any_game(), inputs in any_inputs(), seed: u64) {
        let (mut coasting, mut full) = (World::new(&level, &game, seed)?, World::new(&level, &game, seed)?);
        for (tick, buttons) in inputs.into_iter().enumerate() {
            // A reload makes each monster forget what it knows of the floor ahead.
            full.reload(&level, &game);
            prop_assert_eq!(coasting.step(buttons), full.step(buttons));
            prop_assert_eq!(coasting.hash(), full.hash(), "on tick {}", tick + 1);
        }
    }

    #[test]
    fn a_patrol_keeps_to_its_range_and_never_stalls(terrain in any_still_terrain(), mut game in any_game(), at in (0..WIDTH, 0..HEIGHT), reach in (0..6, 0..6)) {
        let range = (at.0 - reach.0, at.0 + reach.1);
        game.monsters.entry("odd".into()).and_modify(|kind| (kind.movement, kind.relentless) = (Movement::Walk, false));
        let mut world = World::without_player(&level_in(&terrain, &monster("odd", at, &format!("range: {range:?}")), &game), &game, 0);
        let has_slopes = terrain.contains(['/', '`', '(', ')', '[', ']']);
        let (start, span) = (the_monster(&world).body, world.patrol_span(0));
        let (columns, width) = (range.0..=range.1, start.bounds.size().x);
        let is_harm = |near: &ledge_sim::Collider| matches!(near.kind, ledge_sim::ColliderKind::Spikes | ledge_sim::ColliderKind::Hazard);
        let soles = start.bounds.swept(Vector::new(Fixed::ZERO, Fixed::EPSILON));
        let is_on_spikes = world.colliders(soles.cells()).iter().any(|near| is_harm(near) && near.overlaps(soles));
        let (mut has_turned, mut first_turn) = (false, None);
        for _ in 0..400 {
            let before = the_monster(&world).body.feet;
            world.step(Buttons::NONE);
            let patrol = the_monster(&world);
            if let Some(span) = span.filter(|_| start.grounded && !is_on_spikes && columns.contains(&start.feet.x.floor())) {
                let BodyView { feet, bounds, grounded, .. } = patrol.body;
                prop_assert!(grounded && patrol.life == patrol.full_life && (has_slopes || feet.y == start.feet.y));
                prop_assert!(columns.contains(&feet.x.floor()));
                prop_assert_eq!(patrol.state == MonsterState::Patrol, feet != before);
                // A wider body can start across several holes, and then takes more turns to settle on its beat.
                // One that starts on a slope may also walk on to where it cannot come back.
                has_turned |= patrol.body.facing != start.facing;
                if width.to_f64() <= 2.0 && (has_turned || !has_slopes) {
                    let beat = span.union(Rect::standing_on(*first_turn.get_or_insert(before), bounds.size()));
                    prop_assert!(beat.min.x <= bounds.min.x && bounds.max.x <= beat.max.x, "{:?} leaves {:?}", bounds, beat);
                    // A dip that its steps only sometimes miss can trap it after any number of turns.
                    let has_no_room = |span: Rect| (span.size().x - width).to_f64() < 0.26;
                    prop_assert!(feet != before || has_no_room(span) || has_slopes && world.patrol_span(0).is_some_and(has_no_room));
                }
            }
        }
    }

    #[test]
    fn any_body_crosses_any_hills_on_the_ground_at_full_speed(hills in any_hills(), player in any_rules::<PlayerRules>(), leftwards: bool) {
        let speed = player.run_speed.max(4.0);
        let game = Game { player: PlayerRules { run_speed: speed, run_up_time: 0.0, ..player }, ..Game::default() };
        let (start, buttons) = if leftwards { (WIDTH - 5, Buttons::LEFT) } else { (4, Buttons::RIGHT) };
        let mut world = World::new(&level(&hills, &format!(r#""start": Start(at: ({start}, 0))"#)), &game, 0)?;
        while world.player().is_some_and(|player| !player.body.grounded) {
            world.step(Buttons::NONE);
        }
        for _ in 0..(15.0 / speed * 60.0) as u32 {
            let before = feet(&world);
            world.step(buttons);
            assert_no_body_in_a_solid(&world);
            assert_near((feet(&world).0 - before.0).abs(), speed / 60.0, 1e-6);
            prop_assert!(world.player().is_some_and(|player| player.body.grounded), "at {:?}", feet(&world));
        }
    }

    #[test]
    fn nothing_gets_out_of_a_closed_room(level in any_level(), game in any_game(), inputs in any_inputs(), walls in prop::sample::select(vec!["####", "/`v`", "<>[^"])) {
        let (mut level, room) = (level, Rect::new(Vector::from_f64(1.0, 1.0), Vector::from_f64(f64::from(WIDTH - 1), f64::from(HEIGHT - 1))));
        let glyphs: Vec<_> = walls.chars().map(|glyph| glyph.try_into().expect("a glyph")).collect();
        // Each wall is the thinnest that leaves no gap, and the corners are whole.
        for cell in level.terrain.area().cells().filter(|cell| !Rect::of_cell(*cell).overlaps(room.grown(-Fixed::ONE, -Fixed::ONE))) {
            let sides = [cell.x == 1, cell.x == WIDTH - 2, cell.y == 1, cell.y == HEIGHT - 2];
            let side = sides.iter().position(|is| *is).filter(|_| sides.iter().filter(|is| **is).count() == 1);
            let outside = (!Rect::of_cell(cell).overlaps(room)).then_some(ledge_format::Glyph::AIR);
            level.terrain.set(cell, outside.or(side.map(|side| glyphs[side])).unwrap_or(ledge_format::Glyph::SOLID));
        }
        let mut world = World::new(&level, &game, 0)?;
        let places = |world: &World| {
            let player = world.player().filter(|_| world.outcome() == Outcome::Playing).map(|player| player.body);
            let monsters = world.monsters().map(|monster| (monster.life > 0).then_some(monster.body));
            std::iter::once(player).chain(monsters).map(|body| body.map(|body| body.bounds)).collect::<Vec<_>>()
        };
        for buttons in inputs {
            let before = places(&world);
            if world.step(buttons).iter().any(|event| matches!(event.kind, EventKind::Respawned | EventKind::Released { .. })) {
                continue;
            }
            for (before, after) in before.into_iter().zip(places(&world)).filter_map(|(before, after)| before.zip(after)) {
                prop_assert!(!before.overlaps(room.grown(-Fixed::ONE, -Fixed::ONE)) || room.union(after) == room, "{:?} to {:?}", before, after);
            }
        }
    }

    #[test]
    fn a_level_reached_by_edits_plays_like_one_loaded_whole(levels in [any_level(), any_level()], game in any_game(), inputs in any_inputs()) {
        let [mut level, other] = levels;
        let mut edited = World::new(&level, &game, 0)?;
        for id in (0..20).step_by(3).map(|id| ledge_format::EntityId::from(id.to_string().as_str())) {
            level.entities = level.entities.alter(|_| other.entities.get(&id).cloned(), id.clone());
            edited.reload(&level, &game);
        }
        let mut whole = World::new(&level, &game, 0)?;
        edited.restart_from_checkpoint();
        whole.restart_from_checkpoint();
        for buttons in inputs {
            prop_assert_eq!(edited.step(buttons), whole.step(buttons));
            prop_assert_eq!(edited.hash(), whole.hash());
        }
    }

    #[test]
    fn each_move_keeps_its_promise(mut player in any_rules::<PlayerRules>()) {
        (player.double_jump.enabled, player.dash.enabled, player.wall_jump.enabled) = (true, true, true);
        (player.body, player.dash.in_air) = (PlayerRules::default().body, 1);
        let game = Game { player: player.clone(), ..Game::default() };
        let play = |start: i32, inputs: &str| {
            let drawing = format!("{}# ", ".".repeat(40)).repeat(60);
            let mut world = World::new(&level(&drawing, r#""start": Start(at: (0, 0))"#), &game, 0).expect("a start");
            world.place_player(Vector::from_f64(f64::from(start) + 0.7, 50.0));
            Run { world, trace: Vec::new() }.play(inputs)
        };
        assert_near(50.0 - play(4, "1500J").peak().0, player.double_jump.height, 1e-4);
        assert_near(50.0 - play(39, "1500J").peak().0, player.wall_jump.height, 1e-4);
        assert_near(play(4, "130S").feet().0 - 4.7, player.dash.distance, 1e-4);
    }

    #[test]
    fn jumps_runs_and_springs_keep_their_promises(player in any_rules::<PlayerRules>(), height in 3..=128, drop in 0..9) {
        let game = Game { player: player.clone(), ..Game::default() };
        let play = |drawing: &str, entities: &str, inputs: &str| {
            let world = World::new(&level(drawing, entities), &game, 0).expect("a start");
            Run { world, trace: Vec::new() }.play(inputs)
        };
        let jump = play(&hall(9, 4), "", "200J");
        assert_near(8.0 - jump.peak().0, player.jump_height, 1e-4);
        assert_near(jump.peak().1 as f64 / 60.0, player.jump_time, 0.5 / 60.0 + 1e-9);
        assert_near(play(&hall(400, 4), "", "301R").player().body.velocity.x.to_f64() * 60.0, player.run_speed, 1e-6);

        let mut bounce = World::new(&level("......... ....S....", &format!(r#""s": Spring(at: (4, 1), height: {height})"#)), &game, 0)?;
        bounce.place_player(ledge_sim::Vector::from_f64(4.5, 2.0 - f64::from(drop) / 20.0));
        let peak = (0..3000).map(|_| { bounce.step(Buttons::JUMP); feet(&bounce).1 }).fold(f64::MAX, f64::min);
        assert_near(2.0 - peak, f64::from(height) + 0.3, 1e-4);
    }
}
