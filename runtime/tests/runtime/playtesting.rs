//! Playing from a place, rewinding and recording.

use std::fs;

use ledge_format::{Game, LifeEnd, Point, Replay};
use ledge_project::{
    link::{Draft, Launch},
    load, load_level,
};
use ledge_runtime::{event_log::Happening, recorder::Recorder, reload::Reloader, screens::Screen, session::Session};
use ledge_sim::Outcome;
use ledge_timeline::{Difference, Stamp};

use crate::{Computer, FLOOR, Player, key, level};

const FILE: &str = "game/levels/a.ron";
const PIT: &str = "####....####";

fn hold(player: &mut Player, name: &str, frames: usize) {
    player.session.press(&key(name));
    player.frames(frames);
    player.session.release(&key(name));
}

fn recordings(computer: &Computer) -> Vec<Replay> {
    let mut files: Vec<_> =
        fs::read_dir(computer.path("runs")).into_iter().flatten().flatten().map(|file| file.path()).collect();
    files.sort();
    files.iter().map(|file| load(file, Replay::parse).expect("a recording reads back")).collect()
}

fn recorded(computer: &Computer, mut player: Player) -> Player {
    player.session.record_to(Recorder::to_folder(computer.path("runs")).expect("the folder can be made"));
    player
}

#[test]
fn a_rewind_takes_back_a_death_and_waits_for_an_edit() {
    let computer = Computer::with_levels(&[]);
    computer.write(FILE, &level("a", PIT));
    let mut player = recorded(&computer, computer.playtest("a"));
    hold(&mut player, "ArrowRight", 55);
    assert_eq!(player.session.world().outcome(), Outcome::Dead);
    hold(&mut player, "KeyQ", 40);
    player.frames(100);
    assert_eq!((player.session.world().tick(), player.session.world().deaths()), (15, 0));

    computer.write(FILE, &level("a", FLOOR));
    assert_eq!(player.next_event().event, Happening::Reloaded);
    assert!(matches!(player.run_to_the_end(), Screen::LevelComplete { .. }));
    hold(&mut player, "Backspace", 10);
    assert_eq!((player.session.top(), player.session.world().outcome()), (Screen::Play, Outcome::Playing));

    player.session.stop_recording();
    let now = Stamp::of(&load_level(&computer.path(FILE), &Game::default()).unwrap(), &Game::default());
    assert_eq!(now.differences(&recordings(&computer)[0]), [Difference::Level, Difference::Edited]);
}

#[test]
fn a_real_game_cannot_be_rewound_and_records_each_attempt() {
    let computer = Computer::with_levels(&[]);
    computer.write(FILE, &level("a", PIT));
    let mut player = recorded(&computer, computer.start_game());
    player.tap(&key("Enter"));
    player.frames(40);
    let before = player.session.world().tick();
    hold(&mut player, "KeyQ", 10);
    assert_eq!(player.session.world().tick(), before + 10);

    assert_eq!(player.run_to_the_end(), Screen::GameOver);
    player.choose("Try again");
    hold(&mut player, "ArrowRight", 10);
    player.session.stop_recording();
    let ends = |replay: &Replay| (replay.level.clone().unwrap(), replay.lives.iter().map(|life| life.end).collect());
    let runs: Vec<(String, Vec<_>)> = recordings(&computer).iter().map(ends).collect();
    assert_eq!(runs, [("a".into(), vec![LifeEnd::Died; 3]), ("a".into(), vec![LifeEnd::Stopped])]);
}

#[test]
fn a_recording_with_a_restart_plays_back_to_the_same_win() {
    let computer = Computer::with_levels(&["a"]);
    let mut player = recorded(&computer, computer.playtest("a"));
    hold(&mut player, "ArrowRight", 30);
    player.tap(&key("Escape"));
    player.choose("Restart from checkpoint");
    player.run_to_the_end();
    player.session.stop_recording();

    let mut setup = computer.playtest_setup("a");
    setup.replay = recordings(&computer).pop();
    assert_eq!(setup.replay.as_ref().unwrap().restarts, [30]);
    let mut again = Player::new(setup);
    again.frames(300);
    assert_eq!(again.events.last().unwrap().event, Happening::Won);
    assert_eq!(again.events.last().unwrap().world, player.events.last().unwrap().world);
}

#[test]
fn the_editor_can_start_a_run_anywhere_and_deaths_come_back_there() {
    let computer = Computer::with_levels(&[]);
    computer.write(FILE, &level("a", PIT));
    let (setup, reloader) = (computer.playtest_setup("a"), Reloader::start());
    let (inbox, source) = (reloader.inbox(), setup.source.clone());
    let mut player = Player { session: Session::new(setup, reloader), events: Vec::new() };
    player.frames(1);
    let draft =
        Draft { level: source.level.unwrap(), game: source.game, file: source.file, folder: computer.path("game") };
    inbox.deliver(draft, Some(Launch { seed: 9, start: Some(Point::new(8.5, 5.0)) }));
    assert_eq!(player.next_event().event, Happening::Ready);
    hold(&mut player, "ArrowLeft", 20);
    player.frames(120);
    assert_eq!(
        (player.feet(), player.session.world().deaths(), player.session.world().seed()),
        (Point::new(8.5, 5.0), 1, 9)
    );
}

#[test]
fn a_folder_that_cannot_be_recorded_to_is_said_so() {
    let computer = Computer::with_levels(&["a"]);
    assert!(Recorder::to_folder(computer.path(FILE)).err().unwrap().to_string().contains("cannot record runs here"));

    let mut player = recorded(&computer, computer.playtest("a"));
    fs::remove_dir(computer.path("runs")).unwrap();
    computer.write("runs", "");
    hold(&mut player, "ArrowRight", 10);
    player.session.stop_recording();
    assert!(player.session.notices()[0].starts_with("The last run was not recorded"), "{:?}", player.session.notices());
}
