//! The optional moves, and flying, each show the sprite's clip of that action.

use std::sync::Arc;

use ledge_format::{Buttons, Game, Level};
use ledge_project::Assets;
use ledge_render::Sprites;
use ledge_sim::{DEFAULT_SEED, EventKind, World};
use ledge_stage::Show;

use crate::fixture::{frame, play, play_until, quads};

/// Each clip has a picture of its own, so that the picture tells which is drawn.
const CLIPS: [(&str, &str); 7] = [
    ("Idle", "props/arch.png"),
    ("Fall", "props/column.png"),
    ("WallSlide", "props/ribs.png"),
    ("Dash", "props/star.png"),
    ("DoubleJump", "props/wheel.png"),
    ("Stomp", "props/mushrooms.png"),
    ("Fly", "props/waterfall.png"),
];

/// A player with every move, high in the air beside a wall on the right. What has `role` wears the clips.
fn show(role: &str, entities: &str) -> Show {
    let clips = CLIPS.map(|(action, image)| format!("(action: {action}, image: {image:?})")).join(", ");
    let moves = ["double_jump", "wall_jump", "dash", "stomp"].map(|name| format!("{name}: (enabled: true)")).join(", ");
    let monsters = r#"{"bat": (movement: Fly), "toad": (sight_ahead: 0.0, sight_behind: 0.0)}"#;
    let look = format!("(sprites: {{{role:?}: (clips: [{clips}])}})");
    let game = Game::parse(&format!("Game(version: 1, player: ({moves}), monsters: {monsters}, look: {look})"));
    let game = game.expect("the game parses");
    let rows = [vec![".........#"; 12], vec!["##########"]].concat();
    let text = format!(r#"Level(version: 1, terrain: {rows:?}, entities: {{"s": Start(at: (8, 1)), {entities}}})"#);
    let level = Level::parse(&text, &game).expect("the level parses");
    let world = World::new(&level, &game, DEFAULT_SEED).expect("there is a start");
    let mut show = Show::new(level, Arc::new(game), world, &Assets::built_in());
    frame(&mut show);
    show
}

fn drawn(sprites: &Sprites) -> Vec<&'static str> {
    CLIPS.into_iter().filter(|(_, image)| !quads(sprites, image).is_empty()).map(|(action, _)| action).collect()
}

#[test]
fn a_fall_gives_way_to_the_clip_of_a_wall_slide_a_dash_or_a_double_jump() {
    let moves = [
        (Buttons::RIGHT, 10, "WallSlide"),
        (Buttons::LEFT | Buttons::DASH, 3, "Dash"),
        (Buttons::JUMP, 3, "DoubleJump"),
    ];
    for (buttons, ticks, action) in moves {
        let mut show = show("hero", "");
        assert_eq!(drawn(&play(&mut show, Buttons::NONE, 10)), ["Fall"]);
        assert_eq!(drawn(&play(&mut show, buttons, ticks)), [action]);
    }
}

#[test]
fn the_clip_of_a_stomp_lasts_while_the_hero_rises() {
    let mut show = show("hero", r#""m": Monster(kind: "toad", at: (8, 11), behaviour: Guard)"#);
    play_until(&mut show, Buttons::NONE, |event| matches!(event, EventKind::Stomped { .. }));
    assert_eq!([2, 20].map(|ticks| drawn(&play(&mut show, Buttons::NONE, ticks))), [["Stomp"], ["Fall"]]);
}

#[test]
fn a_flying_monster_shows_its_clip_of_flying() {
    let mut show = show("monster/bat", r#""m": Monster(kind: "bat", at: (2, 3))"#);
    assert_eq!(drawn(&play(&mut show, Buttons::NONE, 5)), ["Fly"]);
}
