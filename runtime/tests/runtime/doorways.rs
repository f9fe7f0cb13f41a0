//! Exits that lead to entrances: what is carried through them, saved and recorded.

use ledge_format::{Level, Replay};
use ledge_runtime::{event_log::Happening, recorder::Recorder, screens::Screen};
use ledge_timeline::Script;

use crate::{Computer, Player, key};

/// A hall whose right door leads to a cellar with a pit, and whose left exit is behind a gate. The lever for that
/// and a crystal lie on the way to the cellar.
fn computer() -> Computer {
    let computer = Computer::with_levels(&["3-end"]);
    let hall = r#""s": Start(at: (4, 4)), "c": Crystal(at: (6, 4)), "lever": Switch(at: (8, 4), wires: ["gate"], once: true),
        "gate": Door(at: (2, 0), height: 5), "e": Exit(at: (0, 4)),
        "down": Exit(at: (11, 4), level: "2-cellar", entrance: "top"), "back": Entrance(at: (11, 4), name: "stairs", facing: Left)"#;
    let cellar = r#""s": Start(at: (0, 4)), "top": Entrance(at: (5, 4), name: "top"), "up": Exit(at: (2, 4), level: "1-hall", entrance: "stairs")"#;
    computer.write("game/levels/1-hall.ron", &room("", "############", hall));
    computer.write("game/levels/2-cellar.ron", &room("side_room: true,", "########....", cellar));
    computer
}

fn room(settings: &str, floor: &str, entities: &str) -> String {
    format!(r#"Level(version: 1, {settings} terrain: ["", "", "", "", "", "{floor}"], entities: {{{entities}}})"#)
}

impl Player {
    /// Holds a key until that happens, and returns where the player then is.
    fn walk_until(&mut self, name: &str, happening: Happening) -> f64 {
        self.events.clear();
        self.session.press(&key(name));
        let happens = (0..600).any(|_| {
            self.frames(1);
            self.events.iter().any(|event| event.event == happening)
        });
        self.session.release(&key(name));
        assert!(happens, "{happening:?} never came");
        self.feet().x
    }

    fn through_door(&mut self, name: &str) -> f64 {
        self.walk_until(name, Happening::Ready)
    }
}

#[test]
fn a_round_trip_keeps_pickups_levers_and_lost_lives() {
    let computer = computer();
    let mut player = computer.start_game();
    player.choose("Play");
    assert_eq!(player.through_door("ArrowRight"), 5.5);
    player.walk_until("ArrowRight", Happening::Died);
    player.frames(90);
    assert_eq!((player.feet().x, player.session.world().lives()), (5.5, Some(2)));

    // The entrance lies in the door that leads back, which must not throw the player straight out again.
    assert_eq!(player.through_door("ArrowLeft"), 11.5);
    player.frames(90);
    let world = player.session.world();
    assert_eq!(
        (player.feet().x, world.lives(), world.crystals(), world.is_on(&"gate".into())),
        (11.5, Some(2), 1, true)
    );

    player.walk_until("ArrowLeft", Happening::Won);
    let last_visit = player.session.world().tick();
    player.frames(60);
    assert!(
        matches!(player.session.top(), Screen::LevelComplete { run, .. } if run.crystals == 1 && run.ticks > last_visit + 40)
    );
    player.choose("Next level");
    player.run_to_the_end();
    assert!(player.rows().contains(&"Finish".to_owned()));
}

#[test]
fn the_game_continues_at_the_last_doorway_and_a_side_room_wins_nothing() {
    let computer = computer();
    let mut player = computer.start_game();
    player.choose("Play");
    player.through_door("ArrowRight");

    let mut later = computer.start_game();
    later.choose("Levels");
    assert_eq!(later.session.page().unwrap().0.note, "0 of 2 complete");
    later.choose("Back");
    later.choose("Continue");
    assert_eq!(later.feet().x, 5.5);
    later.through_door("ArrowLeft");
    assert_eq!(later.session.world().crystals(), 1);
}

#[test]
fn a_doorway_to_a_later_level_wins_the_one_before() {
    let computer = Computer::with_levels(&["2"]);
    computer.write(
        "game/levels/1.ron",
        &room("", "######", r#""s": Start(at: (2, 4)), "e": Exit(at: (5, 4), level: "2")"#),
    );
    let mut player = computer.start_game();
    player.choose("Play");
    assert_eq!(player.through_door("ArrowRight"), 0.5);
    let mut later = computer.start_game();
    later.choose("Levels");
    assert_eq!(later.session.page().unwrap().0.note, "1 of 2 complete");
}

#[test]
fn a_playtest_goes_through_its_own_levels_doorway_and_a_missing_place_is_said() {
    let computer = Computer::with_levels(&[]);
    let entities = r#""s": Start(at: (0, 4)), "k": Key(at: (1, 4)), "a": Exit(at: (3, 4), level: "1", entrance: "door"),
        "in": Entrance(at: (6, 4)), "d": Door(at: (8, 0), height: 5), "b": Exit(at: (11, 4), level: "gone")"#;
    computer.write("game/levels/1.ron", &room("", "############", entities));
    let mut player = computer.playtest("1");
    player.frames(1);
    assert_eq!(player.through_door("ArrowRight"), 6.5);
    assert!(matches!(player.run_to_the_end(), Screen::LevelComplete { .. }));
    assert!(player.session.notices().iter().any(|notice| notice.contains(r#"leads to the level "gone""#)));
}

#[test]
fn each_visit_is_recorded_and_repeats_exactly_from_its_entrance() {
    let computer = computer();
    let mut player = computer.start_game();
    player.session.record_to(Recorder::to_folder(computer.path("runs")).unwrap());
    player.choose("Play");
    player.through_door("ArrowRight");
    player.through_door("ArrowLeft");
    player.walk_until("ArrowLeft", Happening::Won);
    let hash = player.session.world().hash();
    player.session.stop_recording();

    let read = |path| std::fs::read_to_string(path).unwrap();
    let runs = std::fs::read_dir(computer.path("runs"))
        .unwrap()
        .map(|file| Replay::parse(&read(file.unwrap().path())).unwrap());
    let runs: Vec<_> = runs.collect();
    let last = runs.iter().find(|run| run.entrance.as_deref() == Some("stairs")).unwrap();
    assert_eq!((runs.len(), &last.kept), (3, &vec!["c".into(), "lever".into()]));
    let (game, script) = (Default::default(), Script::of(last));
    let mut world =
        script.world(&Level::parse(&read(computer.path("game/levels/1-hall.ron")), &game).unwrap(), &game).unwrap();
    (0..script.tick_count()).for_each(|_| script.advance(&mut world));
    assert_eq!(world.hash(), hash);
}

#[test]
fn the_ending_counts_the_crystals_of_side_rooms_whether_found_or_not() {
    let computer = Computer::with_levels(&[]);
    let hall = r#""s": Start(at: (0, 4)), "down": Exit(at: (2, 4), level: "cellar"), "back": Entrance(at: (5, 4)), "c": Crystal(at: (7, 4)), "e": Exit(at: (11, 4))"#;
    let cellar = r#""s": Start(at: (0, 4)), "c": Crystal(at: (2, 4)), "high": Crystal(at: (2, 0)), "up": Exit(at: (5, 4), level: "hall", entrance: "door")"#;
    computer.write("game/levels/hall.ron", &room("", "############", hall));
    for name in ["cellar", "secret"] {
        computer.write(&format!("game/levels/{name}.ron"), &room("side_room: true,", "############", cellar));
    }
    let mut player = computer.start_game();
    player.choose("Play");
    player.through_door("ArrowRight");
    player.through_door("ArrowRight");
    player.run_to_the_end();
    player.choose("Finish");
    let figures = player.session.page().unwrap().0.figures;
    assert_eq!([&figures[0].value, &figures[1].value], ["1 / 1", "2 / 5"]);
}
