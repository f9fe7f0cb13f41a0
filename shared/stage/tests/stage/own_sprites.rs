//! A game's own sprites in place of the built-in pictures.

use std::{fs, sync::Arc};

use glam::{Vec2, vec2};
use ledge_format::{Buttons, Game, LevelSettings};
use ledge_project::Assets;
use ledge_render::{Rect, Sprites, actors::Cells};
use ledge_sim::{DEFAULT_SEED, EventKind, World};
use ledge_stage::{Show, sound::Music};

use crate::fixture::{OwnAssets, extent, frame, level, play, play_until, quads};

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../format/tests/frozen/looks");
const FOX: &str = "sprites/fox.aseprite";

/// A pixel-art game with sprites of its own, as version 1 stored it.
pub fn frozen_game() -> (Game, Assets) {
    let text = fs::read_to_string(format!("{FROZEN}/game.ron")).expect("the file is there");
    (Game::parse(&text).expect("the game reads"), Assets::over(format!("{FROZEN}/assets").into()))
}

fn show_in(game: Game, assets: &Assets, entities: &str) -> Show {
    let level = level(entities, &game);
    let world = World::new(&level, &game, DEFAULT_SEED).expect("there is a start");
    let mut show = Show::new(level, Arc::new(game), world, assets);
    frame(&mut show);
    show
}

fn show(entities: &str) -> Show {
    let (game, assets) = frozen_game();
    show_in(game, &assets, entities)
}

/// Which frame of the hero's file is drawn on each of the next ticks.
fn hero_frames(show: &mut Show, buttons: Buttons, ticks: usize) -> Vec<u32> {
    let cells = Cells::load(&frozen_game().1, &FOX.into(), &Default::default()).expect("the file reads");
    let number =
        |sprites: Sprites| (0..cells.count()).find(|&frame| cells.bounds(frame) == quads(&sprites, FOX)[0].source);
    (0..ticks).map(|_| number(play(show, buttons, 1)).expect("a whole frame is drawn")).collect()
}

/// Each frame with how many ticks it lasted, but for the first and the last, which may be cut short.
fn runs(frames: &[u32]) -> Vec<(u32, usize)> {
    let runs: Vec<_> = frames.chunk_by(PartialEq::eq).map(|run| (run[0], run.len())).collect();
    runs[1..runs.len() - 1].into()
}

#[test]
fn tags_play_for_the_actions_that_they_are_named_like_with_their_timing_and_direction() {
    let mut show = show("");
    let idle = runs(&hero_frames(&mut show, Buttons::NONE, 120));
    assert!(idle.len() > 3 && idle.iter().all(|run| [(0, 24), (1, 12)].contains(run)), "{idle:?}");
    assert_eq!(runs(&hero_frames(&mut show, Buttons::RIGHT, 45))[..6], [3, 4, 5, 4, 3, 2].map(|frame| (frame, 6)));
    let mut leap = hero_frames(&mut show, Buttons::JUMP, 34);
    leap.dedup();
    assert_eq!(leap, [6, 7]);
    play(&mut show, Buttons::NONE, 30);
    assert_eq!(hero_frames(&mut show, Buttons::DOWN, 20), [&[8; 3][..], &[9; 17]].concat());
}

#[test]
fn pixel_art_is_never_stretched_leaned_or_off_its_grid_and_nothing_built_in_shows() {
    let mut show = show(r#""coin": Crystal(at: (20, 7)), "cat": Monster(kind: "hellcat", at: (22, 9))"#);
    let moves = [Buttons::RIGHT, Buttons::JUMP, Buttons::NONE, Buttons::LEFT, Buttons::DOWN];
    for buttons in moves.into_iter().flat_map(|buttons| [buttons; 25]) {
        let sprites = play(&mut show, buttons, 1);
        for quad in sprites.quads().filter(|quad| &*quad.image != "effects/particles.png") {
            assert!(quad.image.starts_with("sprites/") && quad.pixelated, "{quad:?}");
            let pixels = Rect::holding(quad.corners).scaled(Vec2::splat(16.0));
            assert_eq!((pixels.min.fract(), pixels.size()), (Vec2::ZERO, quad.source.unwrap().size()));
            assert_eq!((quad.corners[0].y, quad.corners[0].x), (quad.corners[1].y, quad.corners[3].x));
        }
        assert_eq!(sprites.triangles().count(), 0);
    }
}

#[test]
fn the_pivot_lies_at_the_feet_on_either_side_and_the_decoy_follows_the_hero() {
    let (mut game, assets) = frozen_game();
    game.look.sprites.get_mut("hero").unwrap().pivot.as_mut().unwrap().x = 4.0;
    let mut show = show_in(game, &assets, "");
    assert_eq!(extent(&frame(&mut show), FOX).min, vec2(2.5, 10.0) - vec2(4.0, 22.0) / 16.0);
    let turned = play(&mut show, Buttons::LEFT, 1);
    assert_eq!(quads(&turned, FOX)[0].corners[0].x, 2.5 + 4.0 / 16.0);
    assert_eq!(quads(&play(&mut show, Buttons::DECOY, 3), FOX).len(), 2);
}

#[test]
fn doors_and_movers_of_any_length_are_filled_by_repeating_their_frames() {
    let mut show =
        show(r#""door": Door(at: (6, 5), height: 5), "key": Key(at: (4, 9)), "lift": Mover(at: (9, 2), size: (5, 1))"#);
    let sprites = frame(&mut show);
    for (image, bounds) in [("sprites/door.ase", [6.0, 5.0, 1.0, 5.0]), ("sprites/plank.png", [9.0, 2.0, 5.0, 1.0])] {
        assert_eq!(extent(&sprites, image), Rect::new(vec2(bounds[0], bounds[1]), vec2(bounds[2], bounds[3])));
        let texels: f32 = quads(&sprites, image).iter().map(|quad| quad.source.unwrap().size().element_product()).sum();
        assert_eq!(texels, 5.0 * 256.0);
    }
    let opened = play_until(&mut show, Buttons::RIGHT, |event| matches!(event, EventKind::DoorOpened { .. }));
    assert!(quads(&opened, "sprites/door.ase").iter().all(|quad| quad.source.unwrap().min.x == 16.0));
}

#[test]
fn an_own_effect_plays_once_in_place_of_the_particles() {
    let mut show = show("");
    play(&mut show, Buttons::NONE, 40);
    play(&mut show, Buttons::JUMP, 20);
    let landed = play_until(&mut show, Buttons::JUMP, |event| matches!(event, EventKind::Landed { .. }));
    assert_eq!((quads(&landed, "sprites/puff.png").len(), show.effects.particles()), (1, 0));
    assert_eq!([23, 1].map(|ticks| quads(&play(&mut show, Buttons::NONE, ticks), "sprites/puff.png").len()), [1, 0]);
}

#[test]
fn a_monster_dies_in_its_own_frames() {
    let (mut game, assets) = frozen_game();
    game.monsters.get_mut("hellcat").unwrap().life = 1;
    let mut show = show_in(game, &assets, r#""cat": Monster(kind: "hellcat", at: (9, 9), behaviour: Guard)"#);
    play(&mut show, Buttons::NONE, 40);
    let died = play_until(&mut show, Buttons::FIRE, |event| matches!(event, EventKind::Died { .. }));
    assert_eq!(["sprites/slime.png", "sprites/puff.png"].map(|image| quads(&died, image).len()), [0, 1]);
    assert!(quads(&play(&mut show, Buttons::NONE, 13), "sprites/puff.png").is_empty());
}

#[test]
fn a_file_that_is_saved_again_shows_at_once_and_a_broken_one_leaves_the_last() {
    let (own, read) = (OwnAssets::new(), |name: &str| fs::read(format!("{FROZEN}/assets/{name}")).unwrap());
    own.write(FOX, read(FOX));
    let mut show = show_in(frozen_game().0, &own.assets, "");
    let mut size = || extent(&play(&mut show, Buttons::NONE, 1), FOX).size();
    assert_eq!(size(), vec2(1.5, 1.5));
    own.write(FOX, read("sprites/door.ase"));
    assert_eq!(size(), vec2(1.0, 2.0));
    own.write(FOX, &read(FOX)[..200]);
    assert_eq!(size(), vec2(1.0, 2.0));
    assert!(own.problems().contains("fox.aseprite: this is not a whole Aseprite file"), "{}", own.problems());
}

#[test]
fn a_level_plays_its_own_music_or_else_the_games_or_else_its_themes() {
    let (look, own) = (frozen_game().0.look, LevelSettings { music: Some("a.ogg".into()), ..LevelSettings::default() });
    assert_eq!(Music::of(&look, Some(&own)), Music::File("a.ogg".into()));
    assert_eq!(Music::of(&look, Some(&LevelSettings::default())), Music::File("music/ember.ogg".into()));
    assert_eq!(Music::of(&Default::default(), Some(&LevelSettings::default())), Music::Theme("cave".into()));
    assert_eq!(Music::of(&look, None), Music::File("".into()));
}
