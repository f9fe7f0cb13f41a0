//! The stack of screens.

use ledge_format::Replay;
use ledge_runtime::{event_log::Happening, screens::Screen, session::Setup};

use crate::{Computer, FLOOR, Player, key, level};

fn stack(player: &Player) -> Vec<Screen> {
    player.session.screens().collect()
}

#[test]
fn winning_leads_through_each_level_to_the_ending_and_skips_drafts() {
    let computer = Computer::with_levels(&["1", "3"]);
    computer.write("game/levels/2.ron", &level("2", FLOOR).replace("name:", "draft: true, name:"));
    let mut player = computer.start_game();
    assert_eq!(stack(&player), [Screen::Title]);
    player.choose("Play");
    for (name, onwards) in [("1", "Next level"), ("3", "Finish")] {
        assert!(
            matches!(player.run_to_the_end(), Screen::LevelComplete { run, .. } if (run.crystals, run.of_crystals) == (1, 1))
        );
        assert_eq!(player.session.page().unwrap().0.note, name);
        player.choose(onwards);
    }
    assert_eq!(stack(&player), [Screen::Ending]);
    assert_eq!(player.session.page().unwrap().0.figures[1].value, "2 / 2");
    player.choose("Back to the title");
    player.choose("Quit");
    assert!(player.session.wants_to_quit());
}

#[test]
fn options_return_to_whichever_screen_opened_them_and_a_pause_stops_time() {
    let computer = Computer::with_levels(&["1"]);
    let mut player = computer.start_game();
    player.choose("Options");
    player.tap(&key("Escape"));
    assert_eq!(stack(&player), [Screen::Title]);

    player.choose("Play");
    player.tap(&key("Escape"));
    let tick = player.session.world().tick();
    player.choose("Options");
    assert_eq!(stack(&player), [Screen::Play, Screen::Pause, Screen::Options]);
    player.choose("Back");
    assert_eq!((player.session.top(), player.session.world().tick()), (Screen::Pause, tick));
}

#[test]
fn the_pause_offers_a_restart_from_the_checkpoint() {
    let computer = Computer::with_levels(&["1"]);
    let mut player = computer.playtest("1");
    player.session.press(&key("KeyD"));
    player.frames(30);
    player.session.release(&key("KeyD"));
    player.tap(&key("KeyP"));
    player.choose("Restart from checkpoint");
    assert_eq!((player.feet().x, player.session.world().crystals(), player.session.top()), (0.5, 1, Screen::Play));
}

#[test]
fn the_last_life_ends_a_game_but_not_a_playtest() {
    let computer = Computer::with_levels(&[]);
    computer.write("game/levels/pit.ron", &level("pit", "##.........#"));
    let deaths = |player: &Player| player.events.iter().filter(|logged| logged.event == Happening::Died).count();
    let mut player = computer.start_game();
    player.choose("Play");
    assert_eq!((player.run_to_the_end(), deaths(&player)), (Screen::GameOver, 3));
    player.choose("Try again");
    assert_eq!((player.session.top(), player.session.world().lives()), (Screen::Play, Some(3)));

    let mut designer = computer.playtest("pit");
    designer.session.press(&key("ArrowRight"));
    designer.frames(900);
    assert!(deaths(&designer) > 3 && designer.session.top() == Screen::Play);
}

#[test]
fn losing_the_focus_pauses_a_game_but_not_a_playtest() {
    let computer = Computer::with_levels(&["1"]);
    let mut game = computer.start_game();
    game.choose("Play");
    for (mut player, expected) in [(game, Screen::Pause), (computer.playtest("1"), Screen::Play)] {
        // With no window manager the focus never comes, and that is not losing it.
        player.session.set_focus(false);
        assert_eq!(player.session.top(), Screen::Play);
        player.session.set_focus(true);
        player.session.set_focus(false);
        assert_eq!(player.session.top(), expected);
    }
}

#[test]
fn a_replay_ends_on_the_same_tick_and_hash_at_any_frame_rate() {
    let computer = Computer::with_levels(&["1"]);
    let replay = Replay::parse(r#"Replay(version: 1, inputs: [(10, "R"), (9, "RJ"), (5, "LF"), (200, "R")])"#).unwrap();
    let setup = computer.playtest_setup("1");
    let mut world =
        ledge_sim::World::new(setup.source.level.as_ref().unwrap(), &setup.source.game, setup.seed).unwrap();
    replay
        .ticks()
        .find(|&buttons| world.step(buttons).iter().any(|event| event.kind == ledge_sim::EventKind::Won))
        .unwrap();

    for frames_per_second in [7, 60, 144] {
        let mut player = Player::new(Setup { replay: Some(replay.clone()), ..computer.playtest_setup("1") });
        (0..4 * frames_per_second).for_each(|_| player.frame(1.0 / f64::from(frames_per_second)));
        assert_eq!(
            player.events.iter().map(|logged| logged.event).collect::<Vec<_>>(),
            [Happening::Ready, Happening::Won]
        );
        assert_eq!(player.events[1].world, ledge_project::WorldReport::of(&world));
    }
}
