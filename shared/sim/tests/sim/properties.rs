//! What holds for any level, tuning and input.

use ledge_format::{
    Buttons, Game, Level,
    rules::{MonsterKind, PlayerRules},
    schema::{Bounds, FieldType, Kind, Value},
};
use ledge_sim::{BodyView, MonsterState, World};
use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::fixture::*;

const WIDTH: i32 = 24;
const HEIGHT: i32 = 14;

/// Either end of the range, or a number between that is more often small than large.
fn number_within(bounds: &Bounds) -> impl Strategy<Value = f64> + use<> {
    let Bounds { min, max, .. } = *bounds;
    prop_oneof![1 => Just(min), 1 => Just(max), 4 => (0.0..1.0f64).prop_map(move |share| min + (max - min) * share.powi(3))]
}

/// Any value that a file may hold. It follows the schema, so a new rule is tested without being named here.
fn any_value(kind: &Kind, usual: &Value) -> BoxedStrategy<Value> {
    let changed = match (kind, usual) {
        (Kind::Number(bounds), _) => number_within(bounds).prop_map(Value::Number).boxed(),
        (Kind::Whole(bounds), _) => number_within(bounds).prop_map(|number| Value::Whole(number as i64)).boxed(),
        (Kind::Pair(bounds), _) => (number_within(bounds), number_within(bounds))
            .prop_map(|(x, y)| Value::Pair(ledge_format::Pair::new(x, y)))
            .boxed(),
        (Kind::Record(schema), Value::Record(usual)) => {
            let fields = schema.fields.iter().zip(usual.iter());
            let fields: Vec<_> =
                fields.map(|(field, (_, usual))| (Just(field.name.clone()), any_value(&field.kind, usual))).collect();
            return fields.prop_map(|fields| Value::Record(fields.into_iter().collect())).boxed();
        }
        _ => Just(usual.clone()).boxed(),
    };
    prop_oneof![Just(usual.clone()), changed].boxed()
}

fn any_rules<T: FieldType + Default + std::fmt::Debug>() -> impl Strategy<Value = T> {
    any_value(&T::kind(), &T::default().to_value())
        .prop_map(|value| T::from_value(&value).expect("it follows the schema"))
}

fn any_game() -> impl Strategy<Value = Game> {
    (any_rules::<PlayerRules>(), any_rules::<MonsterKind>(), any::<bool>()).prop_map(|(player, kind, is_tuned)| {
        let mut game = Game { lives: 0, ..Game::default() };
        game.player = if is_tuned { player } else { game.player };
        game.monsters.insert("odd".into(), kind);
        game
    })
}

fn any_cell() -> impl Strategy<Value = (i32, i32)> {
    prop_oneof![30 => (0..WIDTH, 0..HEIGHT), 1 => (-32_768..=32_768, -32_768..=32_768)]
}

fn any_terrain() -> impl Strategy<Value = String> {
    let glyph = prop::sample::select("....................###C==^H%".chars().collect::<Vec<_>>());
    let rows = vec(vec(glyph, WIDTH as usize).prop_map(String::from_iter), HEIGHT as usize - 1);
    rows.prop_map(|rows| format!("{} {}", rows.join(" "), "#####.######".repeat(2)))
}

fn any_entity() -> impl Strategy<Value = String> {
    let kind = prop::sample::select(vec!["mouster", "hellcat", "odd"]);
    let behaviour = prop::sample::select(vec!["Patrol", "Wander", "Guard"]);
    let plain = prop::sample::select(vec!["Crystal", "Key", "Door", "Checkpoint"]);
    let speed = number_within(&Bounds { min: 0.0, max: 60.0, unit: "" });
    let mover = (any_cell(), (1..5, 1..4), vec(any_cell(), 0..4), speed, any::<[bool; 2]>(), 0.0..1.0);
    prop_oneof![
        3 => (kind, any_cell(), behaviour).prop_map(|(kind, at, how)| format!("Monster(kind: {kind:?}, at: {at:?}, behaviour: {how})")),
        2 => (plain, any_cell()).prop_map(|(name, at)| format!("{name}(at: {at:?})")),
        1 => (any_cell(), 3..=128).prop_map(|(at, height)| format!("Spring(at: {at:?}, height: {height})")),
        2 => mover.prop_map(|(at, size, path, speed, [looping, one_way], share)| format!(
            "Mover(at: {at:?}, size: {size:?}, path: {path:?}, speed: {speed:?}, looping: {looping}, one_way: {one_way}, \
             pause: {share:?}, phase: {share:?})"
        )),
    ]
}

fn any_level() -> impl Strategy<Value = Level> {
    (any_terrain(), any_cell(), vec(any_entity(), 0..16)).prop_map(|(terrain, start, entities)| {
        let entities: String =
            entities.iter().enumerate().map(|(id, entity)| format!(r#""{id}": {entity},"#)).collect();
        level(&terrain, &format!(r#"{entities} "start": Start(at: {start:?})"#))
    })
}

fn any_inputs() -> impl Strategy<Value = Vec<Buttons>> {
    let ticks = |(count, bits)| std::iter::repeat_n(Buttons::from_bits(bits), count);
    vec((1..25usize, any::<u8>()), 30).prop_map(move |runs| runs.into_iter().flat_map(ticks).collect())
}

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
    fn a_patrol_keeps_to_its_range_and_never_stalls(terrain in any_terrain(), game in any_game(), at in (0..WIDTH, 0..HEIGHT), reach in (0..6, 0..6)) {
        let range = (at.0 - reach.0, at.0 + reach.1);
        let mut world = World::without_player(&level(&terrain, &monster("odd", at, &format!("range: {range:?}"))), &game, 0);
        let (start, span) = (the_monster(&world).body, world.patrol_span(0));
        let (columns, width) = (range.0..=range.1, start.bounds.size().x);
        for _ in 0..400 {
            let before = the_monster(&world).body.feet;
            world.step(Buttons::NONE);
            let patrol = the_monster(&world);
            let is_on_spikes = start.feet.y.floor() != start.feet.y.ceil();
            if let Some(span) = span.filter(|_| start.grounded && !is_on_spikes && columns.contains(&start.feet.x.floor())) {
                let BodyView { feet, bounds, .. } = patrol.body;
                prop_assert!(feet.y == start.feet.y && columns.contains(&feet.x.floor()));
                prop_assert_eq!(patrol.state == MonsterState::Patrol, feet != before);
                // A wider body can start across several holes, and then takes more turns to settle on its beat.
                if width.to_f64() <= 2.0 {
                    let beat = span.union(start.bounds);
                    prop_assert_eq!(beat.union(bounds), beat);
                    prop_assert!(feet != before || (span.size().x - width).to_f64() < 0.26);
                }
            }
        }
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
