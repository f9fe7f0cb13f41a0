//! The timeline, playing on the canvas, ghosts, testers' runs and tuning.

use std::time::{Duration, Instant};

use eframe::App as _;
use egui::{Event, Key, Modifiers, PointerButton, RawInput, Role};
use egui_kittest::kittest::Queryable;
use ledge_editor::{commands::Command, session::Editor, timeline::Subject};
use ledge_format::{
    Buttons, Cell, Edit, Game, Glyph, Point, Replay,
    entity::{Behaviour, Monster},
};
use ledge_project::link::Launch;
use ledge_sim::{Outcome, World};
use ledge_stage::{Flow, input::Control};
use ledge_timeline::{Difference, Fate, Stamp};

use crate::{
    fixture::{PATIENCE, Scratch, wait_until},
    panels::{Window, button},
};

fn paint(editor: &mut Editor, cells: impl IntoIterator<Item = (i32, i32)>, glyph: Glyph) {
    editor
        .document()
        .apply("Paint", &Edit::Terrain(cells.into_iter().map(|(x, y)| (Cell::new(x, y), glyph)).collect()));
}

fn add_monster(editor: &mut Editor, behaviour: Behaviour) {
    let monster = Monster { kind: "hellcat".into(), at: Cell::new(9, 4), behaviour, ..Monster::default() };
    editor.document().apply("Place", &Edit::place("m".into(), monster.into()));
}

fn moment(editor: &mut Editor) -> World {
    editor.poll();
    wait_until(editor, |editor| editor.tab().preview.world().is_some());
    editor.preview().world().expect("it has come").clone()
}

/// The hash of the open level, left alone for that many ticks.
fn afresh(editor: &Editor, seed: u64, ticks: u64) -> u64 {
    let document = &editor.tab().document;
    let mut world = World::without_player(document.level(), document.game(), seed);
    (0..ticks).for_each(|_| _ = world.step(Buttons::NONE));
    world.hash()
}

#[test]
fn the_preview_stays_at_its_moment_through_edits_seeds_and_tuning() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/a.ron");
    add_monster(&mut editor, Behaviour::Wander);
    editor.preview().seek(700);
    let first = moment(&mut editor).hash();
    assert_eq!(first, afresh(&editor, 1, 700));

    paint(&mut editor, (0..5).map(|y| (7, y)), Glyph::SOLID);
    assert_eq!(moment(&mut editor).hash(), afresh(&editor, 1, 700));
    assert_ne!(moment(&mut editor).hash(), first);
    editor.run(Command::Undo);
    assert_eq!(moment(&mut editor).hash(), first);

    editor.run(Command::NextSeed);
    editor.run(Command::StepPreviewBack);
    assert_eq!(moment(&mut editor).hash(), afresh(&editor, 2, 699));
    let mut game = editor.tuned_game().clone();
    game.monsters.get_mut("hellcat").unwrap().wander_speed.y = 9.0;
    editor.tune(game, "Faster");
    editor.run(Command::StepPreview);
    assert_eq!(moment(&mut editor).hash(), afresh(&editor, 2, 700));
}

#[test]
fn the_preview_plays_at_its_speed_and_on_past_its_end() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/a.ron");
    editor.preview().seek(1790);
    moment(&mut editor);
    editor.preview().speed = 4.0;
    editor.run(Command::PlayPreview);
    [0.0, 0.125, 0.25].into_iter().for_each(|now| editor.preview().advance(now));
    assert_eq!((moment(&mut editor).tick(), editor.preview().tick_count()), (1850, 7200));
}

#[test]
fn a_level_of_many_entities_gets_its_moments_from_the_worker() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/a.ron");
    let crystals = (0..6000)
        .map(|id| Edit::place(id.to_string().as_str().into(), ledge_format::entity::Crystal::default().into()));
    editor.document().apply("Place", &crystals.collect());
    assert_eq!(moment(&mut editor).crystal_total(), 6000);
    add_monster(&mut editor, Behaviour::Patrol);
    editor.preview().seek(100);
    assert_eq!(moment(&mut editor).hash(), afresh(&editor, 1, 100));
}

#[test]
fn the_track_scrubs_and_the_stand_in_is_dragged_without_painting() {
    let mut window = Window::new();
    add_monster(window.editor(), Behaviour::Guard);
    window.click("Timeline");
    assert_eq!(moment(window.editor()).tick(), 900);

    let [from, to] = [(1, 4), (7, 4)].map(|cell| window.on_screen(cell));
    window.at_once([Event::PointerMoved(from)]);
    window.key(Modifiers::NONE, Key::U);
    assert!(!moment(window.editor()).sees_player(0));
    for event in [
        button(from, PointerButton::Primary, true),
        Event::PointerMoved(to),
        Event::PointerMoved(to),
        button(to, PointerButton::Primary, false),
    ] {
        window.at_once([event]);
    }
    assert!(moment(window.editor()).sees_player(0));
    assert_eq!(window.editor().document().history().done(), 1);
    window.editor().preview().seek(1100);
    assert!(moment(window.editor()).player().unwrap().life < 1.0);
    window.key(Modifiers::NONE, Key::U);
    assert!(moment(window.editor()).player().is_none());
}

/// A playtest on the canvas, at sixty frames a second.
struct Playing<'a>(&'a mut Editor, f64);

impl Playing<'_> {
    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.0.advance_play(self.1);
            self.1 += 1.0 / 60.0;
        }
    }

    fn hold(&mut self, key: &str, frames: u32) {
        self.0.control_play(&Control::Key(key.into()), true);
        self.frames(frames);
        self.0.control_play(&Control::Key(key.into()), false);
    }

    fn world(&self) -> &World {
        self.0.play().expect("it is being played").show.world()
    }
}

const FROM_HERE: Launch = Launch { seed: 1, start: Some(Point::new(7.5, 5.0)) };

#[test]
fn a_fall_on_the_canvas_is_rewound_bridged_and_won() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/a.ron");
    paint(&mut editor, (8..11).map(|x| (x, 5)), Glyph::default());
    editor.start_playing(FROM_HERE);
    let mut playing = Playing(&mut editor, 0.0);
    playing.hold("ArrowRight", 45);
    assert_eq!(playing.world().outcome(), Outcome::Dead);
    playing.hold("KeyQ", 42);
    playing.frames(60);
    assert_eq!((playing.0.play().unwrap().flow(), playing.world().tick()), (Flow::Held, 2));

    playing.0.run(Command::Undo);
    playing.hold("ArrowRight", 120);
    assert!(editor.play().is_none() && editor.notice.as_ref().unwrap().text.starts_with("Won in 0:00."));
    let run = editor.runs().of(editor.tab())[0];
    assert!(run.replay.edited && matches!(Fate::of(&run.replay.lives), Fate { won: true, deaths: 0, .. }));
}

#[test]
fn among_a_crowd_time_waits_for_an_edit_and_a_rewind_keeps_it() {
    let scratch = Scratch::crowded();
    let mut editor = scratch.editor("levels/a.ron");
    editor.start_playing(FROM_HERE);
    wait_until(&mut editor, |editor| editor.play().is_some());
    let mut playing = Playing(&mut editor, 0.0);
    playing.frames(31);
    let tick = playing.world().tick();
    playing.0.document().apply("Remove", &Edit::remove("7".into()));
    playing.frames(1);
    assert!(playing.world().tick() == tick && playing.world().thing_by_id(&"7".into()).is_some());

    let start = Instant::now();
    while playing.world().tick() > 0 {
        assert!(start.elapsed() < PATIENCE, "it never gets back");
        playing.hold("KeyQ", 5);
    }
    assert!(playing.world().thing_by_id(&"7".into()).is_none() && playing.world().thing_by_id(&"8".into()).is_some());
}

#[test]
fn a_ghost_runs_again_after_each_edit_and_plays_on_the_timeline() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/a.ron");
    editor.start_playing(FROM_HERE);
    Playing(&mut editor, 0.0).hold("ArrowRight", 120);
    let fate = |editor: &Editor| {
        let run = editor.runs().of(editor.tab())[0];
        Fate::of(run.trail(editor.runs().outlook(run)))
    };
    assert!(fate(&editor).won);

    paint(&mut editor, (0..5).map(|y| (9, y)), Glyph::SOLID);
    wait_until(&mut editor, |editor| !fate(editor).won);
    editor.run(Command::Undo);
    wait_until(&mut editor, |editor| fate(editor).won);

    editor.run(Command::WatchLastRun);
    assert_eq!(*editor.preview().subject(), Subject::Replay("Playtest 1".into()));
    editor.preview().seek(u64::MAX);
    assert_eq!(moment(&mut editor).outcome(), Outcome::Won);
}

#[test]
fn one_key_plays_from_the_pointer_and_the_games_keys_are_no_shortcuts() {
    let mut window = Window::new();
    let at = window.on_screen((8, 4));
    window.at_once([Event::PointerMoved(at)]);
    window.key(Modifiers::NONE, Key::V);
    assert_eq!(window.editor().play().unwrap().show.world().player().unwrap().body.feet.x.to_f64(), 8.5);

    let press =
        |key| Event::Key { key, physical_key: Some(key), pressed: true, repeat: false, modifiers: Modifiers::NONE };
    let (ctx, mut input) = (
        window.harness.ctx.clone(),
        RawInput { events: [Key::S, Key::X, Key::B].map(press).into(), ..RawInput::default() },
    );
    window.harness.state_mut().raw_input_hook(&ctx, &mut input);
    assert_eq!(input.events, [press(Key::B)]);
    window.click("Playtest on the canvas");
    assert_eq!((window.editor().play().unwrap().flow(), window.editor().document().history().done()), (Flow::Held, 0));
    window.click("Back to editing");
    assert!(window.editor().play().is_none());
}

#[test]
fn dropped_runs_go_to_their_levels_and_stale_ones_are_marked() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/a.ron");
    let mut run = Replay {
        level: Some("a".into()),
        start: Some((7.5, 5.0)),
        inputs: vec![(60, Buttons::RIGHT)],
        ..Replay::default()
    };
    Stamp::of(editor.tab().document.level(), editor.tab().document.game()).mark(&mut run);
    scratch.write("runs/1.replay", &run.to_text());
    scratch.write(
        "runs/tester/2.replay",
        &Replay { edited: true, tuning_hash: Some("0".into()), ..run.clone() }.to_text(),
    );
    scratch.write("runs/3.replay", &Replay { level: Some("b".into()), ..run }.to_text());
    scratch.write("runs/4.replay", "Replay(version: 1, inputs: 4)");
    for _ in 0..2 {
        editor.take_dropped(vec![scratch.path("runs")]);
    }
    wait_until(&mut editor, |editor| editor.runs().review().is_some_and(|review| review.winning_ticks.len() == 2));
    let notice = &editor.notice.as_ref().unwrap().text;
    assert!(
        notice.starts_with("Runs added: 2 of this level; 1 of other levels") && notice.contains("4.replay:1:"),
        "{notice}"
    );

    let marks = |editor: &Editor| -> Vec<_> {
        let runs = editor.runs().of(editor.tab());
        runs.into_iter().filter_map(|run| Some(editor.runs().outlook(run)?.differences.clone())).collect()
    };
    wait_until(&mut editor, |editor| marks(editor) == [vec![Difference::Tuning, Difference::Edited], vec![]]);
    paint(&mut editor, [(1, 1)], Glyph::SOLID);
    wait_until(&mut editor, |editor| marks(editor).last() == Some(&vec![Difference::Level]));
    editor.open(&scratch.path("levels/b.ron"));
    wait_until(&mut editor, |editor| marks(editor) == [vec![]]);
}

#[test]
fn tuning_is_saved_with_the_files_comments_and_undone() {
    let mut window = Window::new();
    let before = window.scratch.read("game.ron");
    window.click("Tuning");
    window.fill_in(Role::SpinButton, "Jump height", "5");
    window.settle();
    assert_eq!(window.editor().document().game().player.jump_height, 5.0);
    let saved = window.scratch.read("game.ron");
    assert!(saved.starts_with("// The game's own words.") && saved.contains("jump_height: 5.0"), "{saved}");

    window.editor().run(Command::Undo);
    wait_until(window.editor(), |editor| editor.tab().document.game().player.jump_height == 3.3);
    assert_eq!(window.scratch.read("game.ron"), before);
}

#[test]
fn tuning_keeps_what_the_file_gained_meanwhile_and_gives_way_to_a_broken_file() {
    let scratch = Scratch::new();
    let mut editor = scratch.editor("levels/a.ron");
    let tune = |editor: &mut Editor, run_speed, meanwhile: &str| {
        let mut game = editor.tuned_game().clone();
        game.player.run_speed = run_speed;
        editor.tune(game, "Change run speed");
        scratch.write("game.ron", meanwhile);
        editor.save_tuning();
        editor.settle(PATIENCE);
    };
    tune(&mut editor, 12.0, "Game(version: 1, player: (hang: 0.5))");
    let saved = Game::parse(&scratch.read("game.ron")).unwrap();
    assert_eq!((saved.player.run_speed, saved.player.hang), (12.0, 0.5));

    tune(&mut editor, 13.0, "Game(");
    assert_eq!((&*scratch.read("game.ron"), editor.dialogs.len()), ("Game(", 1));
}

#[test]
fn the_list_of_problems_names_a_monster_that_falls_out() {
    let mut window = Window::new();
    add_monster(window.editor(), Behaviour::Guard);
    paint(window.editor(), [(9, 5)], Glyph::default());
    window.editor().run(Command::Problems);
    let deadline = Instant::now() + PATIENCE;
    while window.harness.query_by_label_contains("falls out of the level").is_none() {
        assert!(Instant::now() < deadline, "the monster is never named");
        std::thread::sleep(Duration::from_millis(5));
        window.harness.step();
    }
}

#[test]
fn a_click_on_a_socket_holds_its_source_from_that_moment_until_a_reset() {
    let scratch = Scratch::new();
    let entities = r#"entities: {"p": Plate(at: (2, 4), wires: ["d"]), "d": Door(at: (8, 3))}"#;
    scratch.write("levels/a.ron", &crate::fixture::level_text(Scratch::ROWS, entities));
    let mut editor = scratch.editor("levels/a.ron");
    let is_open_at = |editor: &mut Editor, tick| {
        editor.preview().seek(tick);
        moment(editor).thing_by_id(&"d".into()).unwrap().active
    };
    editor.run(Command::Select);
    for tick in [10, 30] {
        is_open_at(&mut editor, tick);
        crate::fixture::click(&mut editor, (2, 3));
        editor.poll();
    }
    assert_eq!([10, 11, 30, 31].map(|tick| is_open_at(&mut editor, tick)), [false, true, true, false]);
    editor.run(Command::ResetPreview);
    assert!(!is_open_at(&mut editor, 20) && !editor.tab().is_unsaved());
}

#[test]
fn a_playtest_on_the_canvas_goes_on_in_the_level_beyond_a_doorway() {
    let scratch = Scratch::new();
    let room = |entities: &str| {
        crate::fixture::level_text(Scratch::ROWS, &format!(r#"entities: {{"s": Start(at: (0, 4)), {entities}}}"#))
    };
    scratch.write("levels/a.ron", &room(r#""e": Exit(at: (3, 4), level: "c", entrance: "door")"#));
    scratch.write("levels/c.ron", &room(r#""in": Entrance(at: (6, 4))"#));
    let mut editor = scratch.editor("levels/a.ron");
    editor.start_playing(Default::default());
    Playing(&mut editor, 0.0).hold("ArrowRight", 40);
    wait_until(&mut editor, |editor| {
        editor.tab().is_open() && editor.play().is_some_and(|play| play.show.world().tick() == 0)
    });
    let feet = editor.play().unwrap().show.world().player().unwrap().body.feet.to_f32();
    assert_eq!((editor.tab().title(), feet), ("c".into(), [6.5, 5.0]));
    assert_eq!(editor.runs().of(&editor.tabs()[0]).len(), 1);
}
