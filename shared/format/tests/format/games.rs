//! `game.ron`, and the entity types that it declares.

use ledge_format::{Game, Level, Point, check, rules::PlayerRules, schema::Value};
use proptest::prelude::*;

use crate::{generate, with_entities};

#[test]
fn a_game_states_only_what_differs() {
    let game = Game::parse(
        r#"Game(version: 1, player: (run_speed: 12, jump_height: 3.3), monsters: {"mouster": (life: 5), "slug": ()})"#,
    )
    .unwrap();
    let defaults = Game::default();
    assert_eq!(game.player, PlayerRules { run_speed: 12.0, ..defaults.player.clone() });
    assert_eq!((game.monsters["mouster"].life, game.monsters["mouster"].body), (5, defaults.monsters["mouster"].body));
    assert_eq!(game.monsters["hellcat"], defaults.monsters["hellcat"]);
    let expected = "Game(\n    version: 1,\n    player: (\n        run_speed: 12.0,\n    ),\n    monsters: {\n        \"mouster\": (\n            life: 5,\n        ),\n        \"slug\": (),\n    },\n)\n";
    assert_eq!(game.to_text(""), expected);
}

#[test]
fn saving_a_game_keeps_the_comments_of_the_file() {
    let typed = "// Ours.\nGame(version: 1, player: (\n run_speed: 12, // brisk\n))";
    let mut game = Game::parse(typed).unwrap();
    game.player.run_speed = 9.0;
    assert_eq!(
        game.to_text(typed),
        "// Ours.\nGame(\n    version: 1,\n    player: (\n        run_speed: 9.0, // brisk\n    ),\n)\n"
    );
}

#[test]
fn faults_in_a_game_have_a_place() {
    let error = |text: &str| Game::parse(text).unwrap_err().to_string();
    assert_eq!(
        error("Game(version: 1,\nplayer: (runspeed: 1))"),
        "2:10: unknown field `runspeed` in `PlayerRules`; did you mean `run_speed`?"
    );
    assert!(error("Game(version: 1,\nplayer: (jump_time: 0))").starts_with("2:21: `jump_time`: 0 is out of range"));
    assert_eq!(error("Game(version: 1, entity_types: {\n\"Key\": ()})"), "2:8: `Key` is a built-in entity type");
}

#[test]
fn only_the_rules_of_play_change_a_fingerprint() {
    let fingerprint = |fields: &str| Game::parse(&format!("Game(version: 1, {fields})")).unwrap().fingerprint();
    assert_eq!(fingerprint("title: \"A\", camera: (smoothing: 0.5)"), fingerprint(""));
    assert_ne!(fingerprint("player: (run_speed: 8)"), fingerprint(""));
}

const WITH_CHESTS: &str = r#"Game(version: 1, entity_types: {"Chest": (fields: [
    (name: "gold", kind: Number, default: 10, min: 0),
    (name: "mood", kind: Choice, choices: ["Calm", "Cross"]),
    (name: "opens", kind: Reference),
])})"#;

#[test]
fn a_declared_type_is_read_checked_and_written_by_its_fields() {
    let game = Game::parse(WITH_CHESTS).unwrap();
    let level =
        Level::parse(&with_entities(r#""c": Chest(opens: "gone", mood: Cross, gold: 10, at: (1.5, 1))"#), &game)
            .unwrap();
    assert_eq!(level.entities["c"].position(), Some(Point::new(1.5, 1.0)));
    assert_eq!(level.entities["c"].fields().unwrap().get("gold"), Some(&Value::Number(10.0)));
    assert!(level.to_text(&game).contains(r#""c": Chest(at: (1.5, 1.0), mood: Cross, opens: "gone"),"#));
    assert!(check(&level, &game).iter().any(|problem| problem.message.contains("refers to \"gone\"")));
}

#[test]
fn an_entity_that_no_longer_fits_its_type_is_kept_and_reported() {
    let game = Game::parse(WITH_CHESTS).unwrap();
    let level = Level::parse(&with_entities(r#""c": Chest(at: (1, 1), golds: 3)"#), &game).unwrap();
    assert!(level.to_text(&game).contains("Chest(at: (1, 1), golds: 3)"));
    assert!(check(&level, &game).iter().any(|problem| problem.message.contains("did you mean `gold`?")));
}

proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn any_tuning_survives_the_trip_through_text(player in generate::record(), mouster in generate::record(), other in generate::record()) {
        let mut game = Game { player, ..Game::default() };
        game.monsters.extend([("mouster".into(), mouster), ("other".into(), other)]);
        prop_assert_eq!(Game::parse(&game.to_text("")), Ok(game));
    }
}

#[test]
fn a_games_own_materials_are_built_once_until_they_change() {
    let mut game = Game::parse(r#"Game(version: 1, materials: {"ice": (glyph: "I", friction: 0.1)})"#).unwrap();
    let ice = |game: &Game| game.all_materials().named("ice").unwrap().kind.clone();
    let first = ice(&game);
    Game::default().all_materials();
    assert!(std::sync::Arc::ptr_eq(&first, &ice(&game)));
    game.materials.get_mut("ice").unwrap().friction = 0.2;
    assert_eq!(ice(&game).friction, 0.2);
}
