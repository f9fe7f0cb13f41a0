//! Progress and options between runs.

use std::{fs, path::PathBuf};

use ledge_runtime::screens::Screen;
use ledge_stage::{
    input::{Action, Device},
    saves::LevelRecord,
};

use crate::{Computer, Player, key};

fn win_next_level(computer: &Computer) -> Player {
    let mut player = computer.start_game();
    player.tap(&key("Enter"));
    player.frames(20);
    player.run_to_the_end();
    player
}

fn progress_file(computer: &Computer) -> PathBuf {
    let game = fs::read_dir(computer.path("data")).and_then(|mut games| games.next().expect("a game has saved"));
    game.expect("the folder can be listed").path().join("progress.ron")
}

fn summary(computer: &Computer) -> String {
    let mut player = computer.start_game();
    player.choose("Levels");
    player.session.page().expect("the levels are showing").0.note
}

#[test]
fn progress_is_kept_for_each_game_and_opens_the_next_level() {
    let computer = Computer::with_levels(&["a", "b", "c"]);
    win_next_level(&computer);
    let mut player = computer.start_game();
    assert_eq!(player.rows()[0], "Continue");
    player.choose("Levels");
    player.choose("c");
    assert_eq!(player.session.top(), Screen::LevelSelect);
    player.choose("b");
    assert_eq!(player.session.top(), Screen::Play);

    computer.write("game/game.ron", r#"Game(version: 1, title: "../Another")"#);
    assert_eq!(summary(&computer), "0 of 3 complete");
    computer.write("game/game.ron", r#"Game(version: 1, title: "Renamed", id: "Test")"#);
    assert_eq!(summary(&computer), "1 of 3 complete");
}

#[test]
fn a_slower_run_does_not_replace_the_best_time() {
    let computer = Computer::with_levels(&["a"]);
    let mut player = win_next_level(&computer);
    let Screen::LevelComplete { run: first, .. } = player.session.top() else { panic!("it was won") };
    for _ in 0..2 {
        player.choose("Play again");
        player.frames(60);
        assert!(
            matches!(player.run_to_the_end(), Screen::LevelComplete { run, best_before } if best_before == Some(first) && run.ticks > first.ticks)
        );
    }
}

#[test]
fn adding_removing_and_renaming_levels_loses_no_progress() {
    let computer = Computer::with_levels(&["b", "c"]);
    win_next_level(&computer);
    win_next_level(&computer);
    let (b, c) = (computer.path("game/levels/b.ron"), computer.path("game/levels/c.ron"));
    let away = fs::read_to_string(&b).unwrap();
    computer.write("game/levels/renamed.ron", &fs::read_to_string(&c).unwrap().replace("name:", "id: \"c\", name:"));
    [&b, &c].map(fs::remove_file).into_iter().for_each(Result::unwrap);
    computer.write("game/levels/a.ron", &away);
    assert_eq!(summary(&computer), "1 of 2 complete");
    win_next_level(&computer);
    computer.write("game/levels/b.ron", &away);
    assert_eq!(summary(&computer), "3 of 3 complete");
}

#[test]
fn a_damaged_file_is_set_aside_with_a_message_every_time() {
    let computer = Computer::with_levels(&["a"]);
    win_next_level(&computer);
    let file = progress_file(&computer);
    for (number, damage) in [(1, &b"Progress(version: 1, won: {\"a\": (tic"[..]), (2, b"\xff\x00\xfe")] {
        fs::write(&file, damage).unwrap();
        assert!(win_next_level(&computer).session.notices()[0].contains("set aside"));
        assert_eq!(fs::read(file.with_extension(format!("damaged-{number}.ron"))).unwrap(), damage);
        assert_eq!(summary(&computer), "1 of 1 complete");
    }
}

#[test]
fn a_file_from_a_newer_ledge_is_left_alone() {
    let computer = Computer::with_levels(&["a"]);
    win_next_level(&computer);
    let newer = "Progress(version: 2, medals: [])";
    fs::write(progress_file(&computer), newer).unwrap();
    assert!(win_next_level(&computer).session.notices()[0].contains("newer"));
    assert_eq!(fs::read_to_string(progress_file(&computer)).unwrap(), newer);
}

#[test]
fn options_are_kept_and_a_playtest_records_no_progress() {
    let computer = Computer::with_levels(&["a"]);
    let mut player = computer.start_game();
    player.choose("Options");
    player.choose("Screen shake");
    player.point_at("Music");
    player.tap(&key("ArrowLeft"));

    let mut designer = computer.playtest("a");
    assert_eq!((designer.session.options().shake, designer.session.options().music_volume), (false, 60));
    designer.run_to_the_end();
    assert!(!computer.path("data").exists());
}

#[test]
fn saves_as_version_1_stored_them_open_whole() {
    let computer = Computer::with_levels(&["all"]);
    // The folder's name is part of what was stored.
    computer.write(
        "data/test-b3f5bb77/progress.ron",
        include_str!("../../../shared/format/tests/frozen/v1/saves/progress.ron"),
    );
    computer.write(
        "config/test-b3f5bb77/options.ron",
        include_str!("../../../shared/format/tests/frozen/v1/saves/options.ron"),
    );
    let mut player = computer.start_game();
    let options = player.session.options().clone();
    assert_eq!(
        [options.full_screen, options.high_quality, options.shake, options.flashing],
        [true, false, false, false]
    );
    assert_eq!([options.master_volume, options.music_volume, options.effects_volume], [10, 20, 30]);
    assert_eq!(
        [Device::Keyboard, Device::Gamepad].map(|device| options.bindings.labels(Action::Jump, device)),
        [["A"], ["RB"]]
    );
    player.choose("Play");
    let best = LevelRecord { ticks: 754, crystals: 2, of_crystals: 3 };
    assert!(matches!(player.run_to_the_end(), Screen::LevelComplete { best_before, .. } if best_before == Some(best)));
}
