//! Hot reload, from files and from the editor.

use std::{fs, sync::Arc, thread::sleep, time::Duration};

use ledge_format::{Game, Level};
use ledge_project::link::Draft;
use ledge_runtime::{event_log::Happening, reload::Reloader, session::Session};

use crate::{Computer, FLOOR, Player, key, level};

const FILE: &str = "game/levels/a.ron";

/// A playtest in mid-run, with the crystal taken and the files being watched.
fn running(computer: &Computer) -> Player {
    let mut player = computer.playtest("a");
    player.session.press(&key("ArrowRight"));
    player.frames(20);
    player
}

fn is_named(player: &Player, name: &str) -> bool {
    player.session.title().starts_with(&format!("{name} - "))
}

#[test]
fn every_way_of_saving_reloads_and_the_player_carries_on() {
    let computer = Computer::with_levels(&["a"]);
    let mut player = running(&computer);
    let before = (player.session.world().player(), player.session.world().crystals());
    let path = computer.path(FILE);
    let ways: [&dyn Fn(&str); 3] = [
        &|text| fs::write(&path, text).unwrap(),
        &|text| ledge_project::save(&path, text.as_bytes()).unwrap(),
        &|text| {
            fs::remove_file(&path).unwrap();
            fs::write(&path, text).unwrap();
        },
    ];
    for (number, save) in ways.iter().enumerate() {
        save(&level(&number.to_string(), FLOOR));
        assert_eq!(player.next_event().event, Happening::Reloaded);
        assert!(is_named(&player, &number.to_string()));
        assert_eq!((player.session.world().player(), player.session.world().crystals()), before);
    }
}

#[test]
fn a_broken_file_leaves_the_last_good_level_and_its_error_stays_until_mended() {
    let computer = Computer::with_levels(&["a"]);
    let mut player = running(&computer);
    player.session.release(&key("ArrowRight"));
    let faults =
        [(level("b", "##?#"), "a.ron:2:4: unknown glyph '?'"), (level("b", FLOOR).replace("Start", "Exit"), "Start")];
    for (text, words) in faults {
        computer.write(FILE, &text);
        let failure = player.next_event();
        assert!(failure.event == Happening::ReloadFailed && failure.message.unwrap().contains(words));
        player.frames(1000);
        assert!(is_named(&player, "a") && player.session.notices()[0].contains(words));
    }
    computer.write(FILE, &level("a", FLOOR));
    assert_eq!(player.next_event().event, Happening::Reloaded);
    assert_eq!(player.session.notices(), ["Reloaded"]);
}

#[test]
fn changed_tuning_applies_to_the_running_game() {
    let computer = Computer::with_levels(&["a"]);
    let mut player = running(&computer);
    computer.write("game/game.ron", "Game(version: 1, player: (run_speed: 3))");
    assert_eq!(player.next_event().event, Happening::Reloaded);
    player.frames(30);
    let from = player.feet().x;
    player.frames(60);
    assert!((player.feet().x - from - 3.0).abs() < 0.01);
    assert_eq!(player.session.world().lives(), None);
}

#[test]
fn the_editors_own_save_does_not_undo_its_later_edits_but_another_programs_save_counts() {
    let computer = Computer::with_levels(&["a"]);
    let reloader = Reloader::start();
    let inbox = reloader.inbox();
    let setup = computer.playtest_setup("a");
    let game: Arc<Game> = setup.source.game.clone();
    let mut player = Player { session: Session::new(setup, reloader), events: Vec::new() };
    player.frames(1);
    for name in ["saved", "newer"] {
        let level = Level::parse(&level(name, FLOOR), &game).unwrap();
        inbox.deliver(
            Draft { level, game: game.clone(), file: Some(computer.path(FILE)), folder: computer.path("game") },
            None,
        );
        player.next_event();
    }
    computer.write(FILE, &level("saved", FLOOR));
    sleep(Duration::from_millis(200));
    player.frames(1);
    assert!(is_named(&player, "newer"));

    computer.write(FILE, &level("outside", FLOOR));
    player.next_event();
    assert!(is_named(&player, "outside"));
}
