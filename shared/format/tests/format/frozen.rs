//! Files as version 1 stored them. Every later version must open them whole, so they are never edited.

use ledge_format::{
    Buttons, Cell, Game, Level, Replay,
    Shape::{Fall, FallHigh, FallLow, Rise, RiseHigh, RiseLow, SpikesDown, SpikesLeft, SpikesRight},
    Size,
    art::Tileset,
    entity::{Mover, View},
    schema::Value,
    text::{read_record, write_record},
};

const GAME: &str = include_str!("../frozen/v1/game.ron");
const LEVEL: &str = include_str!("../frozen/v1/levels/everything.ron");

#[test]
fn each_file_opens_and_is_written_back_with_nothing_lost() {
    let game = Game::parse(GAME).unwrap();
    assert_eq!(game.to_text(GAME), GAME);
    assert_eq!(Level::parse(LEVEL, &game).unwrap().to_text(&game), LEVEL);
    let tileset = include_str!("../frozen/v1/assets/tilesets/moss.ron");
    assert_eq!(write_record(&read_record::<Tileset>(tileset).unwrap(), tileset), tileset);
    let replay = include_str!("../frozen/v1/everything.replay");
    assert_eq!(Replay::parse(replay).unwrap().to_text(), replay);
}

#[test]
fn the_level_is_understood_and_not_merely_kept() {
    let level = Level::parse(LEVEL, &Game::parse(GAME).unwrap()).unwrap();
    let kept: Vec<_> = level
        .entities
        .values()
        .filter(|entity| entity.view() == View::Unknown)
        .map(|entity| &**entity.type_name())
        .collect();
    assert_eq!(kept, ["Teleporter"]);
    let path = vec![Cell::new(17, 0), Cell::new(17, 2)];
    let View::Mover(Mover { size: Size { width: 2, height: 1 }, path: read, looping: true, .. }) =
        level.entities["l"].view()
    else {
        panic!("the mover is {:?}", level.entities["l"]);
    };
    assert_eq!((read, level.layers[0].tile_count()), (path, 7));
    assert_eq!(level.settings.properties["rank"], Value::Whole(3));
}

#[test]
fn what_a_file_leaves_out_still_means_the_same() {
    assert_eq!(Game::parse(include_str!("../frozen/v1/defaults/game.ron")), Game::parse("Game(version: 1)"));
    let stated = include_str!("../frozen/v1/defaults/stated.ron");
    assert_eq!(crate::write(&crate::parse(stated)), include_str!("../frozen/v1/defaults/left-out.ron"));
}

#[test]
fn fingerprints_in_stored_replays_still_match() {
    let game = Game::parse(GAME).unwrap();
    assert_eq!(
        [Level::parse(LEVEL, &game).unwrap().fingerprint(&game), game.fingerprint()],
        ["eacc39ba59a529cf", "5374d52aab5eb6c2"]
    );
}

#[test]
fn a_game_and_a_level_with_looks_of_their_own_are_written_back_with_nothing_lost() {
    let (game_text, level_text) = (include_str!("../frozen/looks/game.ron"), include_str!("../frozen/looks/level.ron"));
    let game = Game::parse(game_text).unwrap();
    assert_eq!(game.to_text(game_text), game_text);
    assert_eq!(Level::parse(level_text, &game).unwrap().to_text(&game), level_text);
    assert_eq!(game.fingerprint(), Game::default().fingerprint());
}

const OWN_GAME: &str = include_str!("../frozen/own-game/game.ron");
const OWN_LEVEL: &str = include_str!("../frozen/own-game/levels/works.ron");

#[test]
fn a_game_with_its_own_rules_materials_and_machines_opens_whole() {
    let game = Game::parse(OWN_GAME).unwrap();
    assert_eq!(game.to_text(OWN_GAME), OWN_GAME);
    let level = Level::parse(OWN_LEVEL, &game).unwrap();
    assert_eq!(level.to_text(&game), OWN_LEVEL);
    assert!(level.entities.values().all(|entity| entity.view() != View::Unknown));
    assert_eq!([level.fingerprint(&game), game.fingerprint()], ["f3249872b496e899", "6832b1ac3fd6c184"]);

    let materials = game.all_materials();
    let shapes =
        |y| -> Vec<_> { level.terrain.row(y).flatten().map(|glyph| materials.get(*glyph).unwrap().shape).collect() };
    assert_eq!(shapes(3)[..18], [Rise, Fall, RiseLow, RiseHigh, FallHigh, FallLow].repeat(3));
    assert_eq!(shapes(0)[1..7], [SpikesDown, SpikesLeft, SpikesRight].repeat(2));

    let tileset = include_str!("../frozen/own-game/assets/tilesets/works.ron");
    assert_eq!(write_record(&read_record::<Tileset>(tileset).unwrap(), tileset), tileset);
    let text = include_str!("../frozen/own-game/works.replay");
    let replay = Replay::parse(text).unwrap();
    assert_eq!((replay.to_text().as_str(), replay.inputs[0].1), (text, Buttons::LEFT | Buttons::DASH));
}
