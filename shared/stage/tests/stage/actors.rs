//! How entities and bodies are drawn as the world goes on.

use std::collections::BTreeSet;

use glam::{Vec2, vec2};
use ledge_format::{Buttons, Game};
use ledge_project::Assets;
use ledge_render::{
    Blend, Depth, Rect, Sprites,
    actors::{Actors, Scene, bounds, point},
};
use ledge_sim::{AttackPhase, EventKind, Who, World};
use ledge_stage::effects::Comfort;

use crate::fixture::{VIEW, extent, frame, frame_at, level, play, play_until, quads, show, show_of};

const HERO: &str = "figures/hero.png";

/// The corners of the hero's largest solid part, the hood.
fn hood(sprites: &Sprites) -> [Vec2; 4] {
    let solid = quads(sprites, HERO).into_iter().filter(|quad| quad.blend == Blend::Alpha);
    solid.max_by_key(|quad| quad.source.map(|source| source.size().element_product() as u32)).expect("a hero").corners
}

fn middle(corners: [Vec2; 4]) -> Vec2 {
    corners.iter().sum::<Vec2>() / 4.0
}

/// Where the hood is from the feet.
fn posture(show: &mut ledge_stage::Show) -> Vec2 {
    middle(hood(&frame(show))) - point(show.world().player().expect("a player").body.feet)
}

#[test]
fn every_entity_type_has_a_picture_of_its_own() {
    let game = Game::parse(r#"Game(version: 1, entity_types: {"Coin": (), "Gem": (icon: "things/hud/crystal.png")})"#)
        .unwrap();
    let plain = ["Exit", "Checkpoint", "Crystal", "Spring", "Mover", "Light", "Coin", "Gem", "Mystery"]
        .map(|name| format!("{name}("));
    let coloured = ["gold", "red", "blue", "green", "moon"]
        .map(|colour| ["Key", "Door"].map(|name| format!("{name}(colour: {colour:?}, ")));
    let others =
        [r#"Sign(text: "", "#, "Mover(one_way: true, ", r#"Prop(image: "things/hud/life.png", "#].map(String::from);
    let monsters = ["mouster", "hellcat", "nobody"].map(|kind| format!("Monster(kind: {kind:?}, "));
    let openings = [&plain[..], coloured.as_flattened(), &others, &monsters].concat();
    let entities: String =
        openings.iter().enumerate().map(|(id, opening)| format!(r#""{id}": {opening}at: (5, 5)),"#)).collect();
    let (level, assets) = (level(&entities, &game), Assets::built_in());
    let mut actors = Actors::new(assets.clone());

    let mut pictures = BTreeSet::new();
    for entity in level.entities.values() {
        let picture = actors.entity_picture(entity, &game, 32);
        assert!(picture.pixels().filter(|pixel| pixel[3] > 128).count() > 60, "{entity:?} is nearly blank");
        assert!(pictures.insert(picture.into_raw()), "{entity:?} looks like another");
    }
    assert_eq!((pictures.len(), assets.problems()), (openings.len() + 1, vec![]));
}

#[test]
fn a_new_kind_finds_a_figure_by_name_or_gets_the_stand_in_and_fits_its_body() {
    let kinds = r#"monsters: {"giant": (figure: "mouster", body: (2.8, 1.9)), "bat": ()}"#;
    let assets = Assets::built_in();
    let of_kind =
        |kind: &str| frame(&mut show_of(&format!(r#""m": Monster(kind: {kind:?}, at: (15, 9))"#), kinds, &assets));
    let [small, large] = ["mouster", "giant"].map(|kind| extent(&of_kind(kind), "figures/mouster.png").size());
    assert!((large / small).abs_diff_eq(Vec2::splat(2.0), 0.01), "{small} and {large}");
    assert!(extent(&of_kind("bat"), "figures/stand-in.png").contains(vec2(15.5, 9.5)));
    assert!(assets.problems()[0].to_string().contains("figures/bat.ron: there is no such file"));
}

#[test]
fn the_warning_and_then_the_blow_cover_exactly_the_attack_box() {
    for (kind, blow) in [("mouster", "effects/bite.png"), ("hellcat", "effects/sweep.png")] {
        let mut show = show(&format!(r#""m": Monster(kind: {kind:?}, at: (6, 9), behaviour: Guard)"#));
        let mut phases = Vec::new();
        for _ in 0..120 {
            let sprites = play(&mut show, Buttons::NONE, 1);
            let Some(attack) = show.world().monster(0).unwrap().attack else { continue };
            let (shown, absent) = match attack.phase {
                AttackPhase::WindUp => ("effects/danger.png", blow),
                AttackPhase::Strike => (blow, "effects/danger.png"),
                AttackPhase::Recover => continue,
            };
            let (drawn, live) = (extent(&sprites, shown), bounds(attack.bounds));
            assert!(drawn.min.abs_diff_eq(live.min, 0.001) && drawn.max.abs_diff_eq(live.max, 0.001));
            assert!(quads(&sprites, absent).is_empty());
            phases.push(attack.phase);
        }
        assert!(phases.contains(&AttackPhase::WindUp) && phases.contains(&AttackPhase::Strike));
    }
}

#[test]
fn the_hero_leans_into_a_start_and_back_from_a_stop() {
    let mut show = show("");
    let upright = posture(&mut show).x;
    play(&mut show, Buttons::RIGHT, 8);
    let starting = posture(&mut show).x;
    play(&mut show, Buttons::RIGHT, 60);
    let running = posture(&mut show).x;
    play(&mut show, Buttons::NONE, 9);
    let stopping = posture(&mut show).x;
    assert!(
        starting > running + 0.04 && running > upright && stopping < upright - 0.04,
        "{upright} {starting} {running} {stopping}"
    );
}

#[test]
fn the_hero_squashes_on_landing_and_recovers() {
    let mut show = show("");
    let standing = posture(&mut show).y;
    play_until(&mut show, Buttons::JUMP, |event| matches!(event, EventKind::Landed { .. }));
    play(&mut show, Buttons::NONE, 1);
    assert!(posture(&mut show).y > standing * 0.85);
    play(&mut show, Buttons::NONE, 40);
    assert!((posture(&mut show).y - standing).abs() < 0.03);
}

#[test]
fn one_clip_blends_into_the_next_and_the_figure_flips() {
    let mut show = show("");
    let mut heights = vec![posture(&mut show).y];
    for _ in 0..3 {
        play(&mut show, Buttons::DOWN, 1);
        heights.push(posture(&mut show).y);
    }
    assert!(heights.is_sorted_by(|a, b| b - a > 0.01), "{heights:?}");
    let faces_right = |[top_left, top_right, ..]: [Vec2; 4]| top_right.x > top_left.x;
    assert!(faces_right(hood(&frame(&mut show))));
    assert!(!faces_right(hood(&play(&mut show, Buttons::LEFT, 5))));
}

#[test]
fn a_run_is_paced_by_distance_not_time() {
    let steps_in_15_tiles = |speed: u32| {
        let mut show = show_of("", &format!("player: (run_speed: {speed})"), &Assets::built_in());
        play(&mut show, Buttons::RIGHT, 30);
        let mut height = || {
            play(&mut show, Buttons::RIGHT, 1);
            posture(&mut show).y
        };
        let heights: Vec<_> = (0..15 * 60 / speed).map(|_| height()).collect();
        let mean = heights.iter().sum::<f32>() / heights.len() as f32;
        heights.windows(2).filter(|pair| pair[0] < mean && pair[1] >= mean).count()
    };
    assert!([4, 12].map(steps_in_15_tiles).iter().all(|steps| (9..=11).contains(steps)));
}

#[test]
fn frames_lie_between_ticks_but_not_across_a_respawn() {
    let mut show = show_of(
        r#""m": Monster(kind: "mouster", at: (4, 9))"#,
        r#"monsters: {"mouster": (damage: 1.0)}"#,
        &Assets::built_in(),
    );
    let hero_x = |show: &mut _| [0.0, 0.5, 1.0].map(|alpha| middle(hood(&frame_at(show, VIEW, alpha))).x);
    play(&mut show, Buttons::RIGHT, 6);
    let [before, half_way, after] = hero_x(&mut show);
    assert!(after - before > 0.1 && (half_way - (before + after) / 2.0).abs() < 0.01);

    let dead = play_until(&mut show, Buttons::NONE, |event| matches!(event, EventKind::Died { who: Who::Player, .. }));
    assert!(quads(&dead, HERO).is_empty());
    play_until(&mut show, Buttons::NONE, |event| event == EventKind::Respawned);
    let [before, _, after] = hero_x(&mut show);
    assert!(before == after && (after - 2.5).abs() < 0.2);
}

#[test]
fn a_world_that_jumps_in_time_is_drawn_as_it_stands() {
    let game = &Game::default();
    let level = &level("", game);
    let standing = World::new(level, game, 0).unwrap();
    let mut ducking = standing.clone();
    (0..9).for_each(|_| _ = ducking.step(Buttons::DOWN));
    let mut actors = Actors::new(Assets::built_in());
    let [high, low, high_again] = [&standing, &ducking, &standing].map(|current| {
        let mut sprites = Sprites::default();
        actors.draw(
            &Scene { level, game, previous: &standing, current, alpha: 0.0, time: 0.0, view: VIEW },
            &mut sprites,
        );
        middle(hood(&sprites)).y
    });
    assert!(low > high + 0.3 && high == high_again);
}

#[test]
fn invulnerability_blinks_or_else_is_a_steady_flush() {
    for flashing in [true, false] {
        let mut show = show(r#""m": Monster(kind: "mouster", at: (5, 9))"#);
        show.set_comfort(Comfort { flashing, shake: true });
        let unhurt = quads(&frame(&mut show), HERO)[0].tint;
        play_until(&mut show, Buttons::NONE, |event| matches!(event, EventKind::Hurt { .. }));
        let looks: Vec<_> = (0..60).map(|_| quads(&play(&mut show, Buttons::NONE, 1), HERO)[0].clone()).collect();
        assert_eq!(looks[20..].iter().any(|quad| quad.flash > 0.0), flashing);
        assert!(looks.iter().any(|quad| quad.flash == 0.0));
        assert_eq!(looks.iter().all(|quad| quad.flash == 0.0 && quad.tint != unhurt), !flashing);
    }
}

#[test]
fn in_cover_the_hero_shows_through_and_dims_its_light() {
    let mut show = show("");
    let lantern = |sprites: &Sprites| sprites.lights().iter().find(|light| light.casts_shadows).unwrap().colour.x;
    let in_front = |sprites: &Sprites| quads(sprites, HERO).iter().any(|quad| quad.depth == Depth::Front);
    let open = frame(&mut show);
    play(&mut show, Buttons::RIGHT, 160);
    let covered = play(&mut show, Buttons::NONE, 30);
    assert!(show.world().player().unwrap().hidden);
    assert!(in_front(&covered) && !in_front(&open) && lantern(&covered) < lantern(&open) / 2.0);
}

#[test]
fn pickups_vanish_and_an_opened_door_lets_light_through() {
    let mut show = show(r#""c": Crystal(at: (4, 9)), "k": Key(at: (6, 9)), "d": Door(at: (9, 5), height: 5)"#);
    let count = |sprites: &Sprites| {
        let shadow: f32 = sprites.shadow_boxes().iter().map(|shadow| shadow.size().element_product()).sum();
        (sprites.triangles().count() > 0, quads(sprites, "things/keys/gold.png").len(), shadow)
    };
    assert_eq!(count(&frame(&mut show)), (true, 1, 5.0));
    let opening = count(&play_until(&mut show, Buttons::RIGHT, |event| matches!(event, EventKind::DoorOpened { .. })));
    assert!(opening.2 > 1.0 && opening.2 < 5.0);
    assert_eq!(count(&play(&mut show, Buttons::NONE, 30)), (false, 0, 0.0));
}

#[test]
fn a_mover_of_any_size_is_covered_exactly_and_only_a_solid_one_casts_a_shadow() {
    for (width, height) in [(1, 1), (3, 1), (2, 5), (9, 4)] {
        let mut show = show(&format!(r#""v": Mover(at: (6, 1), size: ({width}, {height}), path: [(16, 1)])"#));
        let sprites = play(&mut show, Buttons::NONE, 20);
        let body = bounds(show.world().mover(0).unwrap().bounds);
        let area = |quad: &&ledge_render::Quad| Rect::holding(quad.corners).size().element_product();
        assert!(
            (quads(&sprites, "things/mover.png").iter().map(area).sum::<f32>() - (width * height) as f32).abs() < 0.01
        );
        assert!(extent(&sprites, "things/mover.png").min.abs_diff_eq(body.min, 0.001) && body.min.x > 6.5);
        assert_eq!(sprites.shadow_boxes().len(), 1);
    }
    assert!(frame(&mut show(r#""v": Mover(at: (6, 1), one_way: true)"#)).shadow_boxes().is_empty());
}

#[test]
fn huge_things_cost_only_what_is_in_view() {
    let mover = r#""v": Mover(at: (8, 0), size: (256, 256), path: [(30000, -30000), (-30000, 4)])"#;
    let mut show = show(&format!(r#"{mover}, "d": Door(at: (6, -100), height: 256)"#));
    assert!((300..800).contains(&frame(&mut show).quads().count()));
    assert!(frame_at(&mut show, Rect::around(Vec2::ZERO, Vec2::splat(70_000.0)), 1.0).quads().count() < 1000);
}

#[test]
fn a_crowd_costs_only_what_is_in_view_and_from_afar_is_thinned_to_dots() {
    let crystals = (0..20_000).map(|id| format!(r#""c{id}": Crystal(at: ({}, {})),"#, 40 + id % 200, id / 200));
    let monsters =
        (0..300).map(|id| format!(r#""m{id}": Monster(kind: "hellcat", at: ({}, 9), behaviour: Guard),"#, 50 + id / 2));
    let mut show = show(&crystals.chain(monsters).collect::<String>());
    let near = play(&mut show, Buttons::NONE, 2);
    assert!(near.quads().count() < 100 && near.triangles().count() == 0);
    assert_eq!(show.actors.animated(), 1);

    frame_at(&mut show, VIEW.moved(vec2(60.0, 0.0)), 1.0);
    assert!((60..100).contains(&show.actors.animated()));
    play(&mut show, Buttons::NONE, 40);
    assert_eq!(show.actors.animated(), 1);

    let far = frame_at(&mut show, Rect::new(Vec2::ZERO, vec2(400.0, 225.0)), 1.0);
    assert!((3000..7000).contains(&far.quads().count()) && far.lights().len() < 5);
}

#[test]
fn after_any_edits_the_picture_is_that_of_a_fresh_look() {
    let (game, mut random) = (Game::default(), fastrand::Rng::with_seed(3));
    let (mut edited, mut actors) = (level("", &game), Actors::new(Assets::built_in()));
    let mut fullest = 0;
    for _ in 0..150 {
        let (id, at) = (random.u8(..12).to_string(), (random.i32(-40..70), random.i32(-20..40)));
        let opening =
            random.choice(["Sign(text: \"\", ", "Light(radius: 60, ", "Mover(path: [(900, 3)], ", "Door("]).unwrap();
        let entity = level(&format!(r#""e": {opening}at: {at:?})"#), &game).entities["e"].clone();
        edited.entities = if random.u8(..4) == 0 {
            edited.entities.without(id.as_str())
        } else {
            edited.entities.update(id.as_str().into(), entity)
        };
        let [kept, fresh] = [&mut actors, &mut Actors::new(Assets::built_in())].map(|actors| {
            let mut sprites = Sprites::default();
            actors.draw_still(&edited, &game, VIEW, &mut sprites);
            (sprites.quads().cloned().collect::<Vec<_>>(), sprites.lights().to_vec())
        });
        assert_eq!(kept, fresh);
        fullest = fullest.max(kept.1.len());
    }
    assert!(fullest > 4);
}

#[test]
fn a_lamp_has_a_chain_only_where_a_ceiling_is_near() {
    // The only ceiling is the underside of the floor, at y = 11.
    let below_floor = |row| frame(&mut show(&format!(r#""l": Light(at: (5, {row}))"#)));
    let chain = extent(&below_floor(14), "things/chain.png");
    assert!((10.7..11.0).contains(&chain.min.y) && (14.1..14.5).contains(&chain.max.y), "{chain:?}");
    assert!(quads(&below_floor(17), "things/chain.png").is_empty());
}

#[test]
fn a_prop_is_flipped_turned_tinted_and_put_in_front() {
    let prop = r##""p": Prop(image: "things/custom.png", at: (4, 2), size: (4, 2), rotation: 90, flip_x: true, front: true, tint: "#ff000080")"##;
    let sprites = frame(&mut show(prop));
    let quad = quads(&sprites, "things/custom.png")[0];
    assert!(quad.pixelated, "128 pixels over 4 tiles is pixel art");
    let expected = [vec2(7.0, 5.0), vec2(7.0, 1.0), vec2(5.0, 1.0), vec2(5.0, 5.0)];
    assert!(quad.corners.iter().zip(expected).all(|(corner, expected)| corner.abs_diff_eq(expected, 0.001)));
    assert_eq!((quad.depth, (quad.tint * 255.0).round().to_array()), (Depth::Front, [255.0, 0.0, 0.0, 128.0]));
}

#[test]
fn the_crystal_spins_and_only_a_flickering_light_wavers() {
    let mut show = show(
        r#""c": Crystal(at: (9, 5)), "a": Light(at: (5, 5), radius: 7), "b": Light(at: (5, 5), radius: 8, flicker: 1)"#,
    );
    let [first, second] = [0.0, 0.2].map(|time| {
        let mut sprites = Sprites::default();
        show.draw(VIEW, 1.0, time, &mut sprites);
        let light = |radius| sprites.lights().iter().find(|light| light.radius == radius).unwrap().colour;
        (sprites.triangles().map(|triangle| triangle.corners[0].x).collect::<Vec<_>>(), light(7.0), light(8.0))
    });
    assert!(first.0 != second.0 && first.1 == second.1 && first.2 != second.2);
}
