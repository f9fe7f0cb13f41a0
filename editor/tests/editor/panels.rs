//! The window, driven through its widgets' labels and raw events.

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, MouseWheelUnit, OutputCommand, PointerButton, Pos2, Role, vec2};
use egui_kittest::{Harness, kittest::Queryable};
use ledge_editor::{
    App,
    commands::{Command, MENUS},
    document::Selection,
    session::{Editor, Settings},
    tools::ToolKind,
};
use ledge_format::{Area, Cell, Point, entity::View};

use crate::fixture::{PATIENCE, Scratch, click, pointer_in, rows};

pub struct Window {
    pub harness: Harness<'static, App>,
    pub scratch: Scratch,
}

impl Window {
    pub fn new() -> Self {
        let scratch = Scratch::new();
        let app = |creation: &mut eframe::CreationContext<'_>| {
            App::new(scratch.editor_in(creation.egui_ctx.clone(), Settings::default(), ""))
        };
        let mut window = Self { harness: Harness::builder().with_size([1280.0, 720.0]).build_eframe(app), scratch };
        window.settle();
        window
    }

    pub fn editor(&mut self) -> &mut Editor {
        &mut self.harness.state_mut().editor
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(2);
        self.editor().settle(PATIENCE);
        self.harness.run_steps(2);
    }

    /// Clicks what has that label, once background work has put it on screen.
    pub fn click(&mut self, label: &str) {
        let deadline = Instant::now() + PATIENCE;
        while self.harness.query_all_by_label(label).next().is_none() {
            assert!(Instant::now() < deadline, "nothing is labelled {label:?}");
            std::thread::sleep(Duration::from_millis(5));
            self.harness.step();
        }
        self.harness.get_all_by_label(label).last().expect("it was just found").click();
        self.settle();
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Types as a keyboard does: each letter is a key and a text.
    fn type_text(&mut self, text: &str) {
        for letter in text.chars().map(String::from) {
            self.harness.key_press(Key::from_name(&letter).expect("a plain letter"));
            self.harness.event(Event::Text(letter));
        }
        self.settle();
    }

    pub fn fill_in(&mut self, role: Role, label: &str, text: &str) {
        self.harness.get_by_role_and_label(role, label).focus();
        self.settle();
        self.key(Modifiers::COMMAND, Key::A);
        self.type_text(text);
        self.key(Modifiers::NONE, Key::Enter);
    }

    pub fn on_screen(&mut self, cell: (i32, i32)) -> Pos2 {
        self.editor().tab().camera.screen_from_level(pointer_in(cell).at)
    }

    /// Gives one frame all these events.
    pub fn at_once(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.harness.step();
    }

    fn rows(&mut self) -> String {
        rows(self.editor().tab().document.level())
    }
}

pub fn button(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

#[test]
fn a_whole_drag_within_one_frame_paints_and_marks_the_title() {
    let mut window = Window::new();
    let [from, via, to] = [(1, 1), (5, 1), (5, 3)].map(|cell| window.on_screen(cell));
    let (left, right) = (PointerButton::Primary, PointerButton::Secondary);
    window.at_once([
        button(from, left, true),
        Event::PointerMoved(via),
        button(to, left, false),
        button(via, right, true),
        button(via, right, false),
    ]);
    window.settle();
    assert!(window.rows().starts_with("............ .####....... .....#...... .....#......"));
    assert_eq!(window.harness.state().title(), "a* - Ledge");
    window.key(Modifiers::COMMAND, Key::S);
    assert_eq!(window.harness.state().title(), "a - Ledge");
}

#[test]
fn the_wheel_and_a_pinch_zoom_about_the_pointer_and_two_fingers_pan() {
    let mut window = Window::new();
    let (at, zoom) = (window.on_screen((2, 2)), window.editor().tab().camera.zoom());
    let wheel = |unit, delta| Event::MouseWheel {
        unit,
        delta,
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    };
    window.at_once([Event::PointerMoved(at), wheel(MouseWheelUnit::Line, vec2(0.0, 1.0)), Event::Zoom(1.5)]);
    assert!((window.editor().tab().camera.zoom() / zoom - 1.8).abs() < 1e-6);
    assert!(window.on_screen((2, 2)).distance(at) < 0.01);
    window.at_once([wheel(MouseWheelUnit::Point, vec2(30.0, -12.0))]);
    assert!(window.on_screen((2, 2)).distance(at + vec2(30.0, -12.0)) < 0.01);
}

#[test]
fn input_that_comes_faster_than_frames_reaches_what_it_was_meant_for() {
    let mut window = Window::new();
    let press = |key, modifiers| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    let (from, to) = (window.on_screen((1, 0)), window.on_screen((3, 1)));
    let mut input = egui::RawInput::default();
    input.events.push(press(Key::K, Modifiers::COMMAND));
    input.events.extend(
        [Key::R, Key::E, Key::C]
            .into_iter()
            .flat_map(|key| [press(key, Modifiers::NONE), Event::Text(key.name().into())]),
    );
    input.events.push(press(Key::Enter, Modifiers::NONE));
    input.events.extend([
        button(from, PointerButton::Primary, true),
        Event::PointerMoved(to),
        button(to, PointerButton::Primary, false),
    ]);
    for _ in 0..16 {
        let ctx = window.harness.ctx.clone();
        eframe::App::raw_input_hook(window.harness.state_mut(), &ctx, &mut input);
        window.at_once(std::mem::take(&mut input.events));
    }
    assert!(window.rows().starts_with(".###........ .###........"), "the palette chose the rectangle");
}

#[test]
fn the_level_stays_still_on_screen_when_its_left_edge_moves_and_moves_back() {
    let mut window = Window::new();
    let (before, wider) = (window.on_screen((0, 0)), Area::spanning(Cell::new(-3, 0), Cell::new(11, 5)));
    window.editor().document().step("Resize", |document| document.resize(wider));
    window.settle();
    assert_eq!(window.on_screen((3, 0)), before);
    window.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.on_screen((0, 0)), before);
}

#[test]
fn the_palette_loads_the_tools() {
    let mut window = Window::new();
    window.click("Spikes");
    click(window.editor(), (0, 0));
    window.click("Hellcat");
    click(window.editor(), (8, 4));
    assert!(window.rows().starts_with("^."));
    let mut entities = window.editor().tab().document.level().entities.values();
    assert!(entities.any(|entity| matches!(entity.view(), View::Monster(monster) if &*monster.kind == "hellcat")));
}

#[test]
fn typing_in_a_field_triggers_no_tool_and_is_one_step() {
    let mut window = Window::new();
    window.fill_in(Role::TextInput, "Name", "web2");
    let editor = window.editor();
    assert_eq!((editor.tab().title().as_str(), editor.toolbox.kit.tool), ("web2", ToolKind::Brush));
    assert_eq!((editor.tab().document.history().done(), editor.is_on(Command::PaintSolid)), (1, Some(true)));
    window.key(Modifiers::NONE, Key::Tab);
    window.type_text("e");
    assert_eq!(window.editor().toolbox.kit.tool, ToolKind::Eraser, "a button that has the focus takes no letters");
}

#[test]
fn the_inspector_changes_many_entities_at_once() {
    let mut window = Window::new();
    window.editor().document().select(Selection::of(["low".into(), "high".into()]));
    window.settle();
    window.fill_in(Role::SpinButton, "Height", "12");
    window.click("Add to properties");
    let text = window.editor().tab().document.level().to_text(&Default::default());
    for x in [3, 6] {
        assert!(text.contains(&format!(r#"Spring(at: ({x}, 4), height: 12, properties: {{"name": ""}})"#)), "{text}");
    }
    assert_eq!(window.editor().tab().document.history().done(), 2);
}

#[test]
fn layers_are_added_hidden_and_locked_from_their_panel() {
    let mut window = Window::new();
    for label in ["Add layer", "Raise layer", "Hide Tiles", "Lock Tiles", "Hide Terrain"] {
        window.click(label);
    }
    let level = window.editor().tab().document.level();
    let layer = &level.layers[0].settings;
    assert!(layer.front && !layer.visible && layer.locked && level.settings.hide_terrain);
}

#[test]
fn the_outliner_and_the_problems_lead_to_the_place() {
    let mut window = Window::new();
    window.click("Outliner");
    window.type_text("spring 9");
    window.click("1 of 4");
    window.click("high");
    let tab = window.editor().tab();
    assert_eq!(*tab.document.selection(), Selection::of(["high".into()]));
    assert_eq!(tab.camera.level_from_screen(tab.camera.screen().center()), Point::new(6.5, 4.5));

    window.editor().run(Command::Brush);
    click(window.editor(), (11, 4));
    window.click("2 problems");
    window.click("Exit \"exit\" at (11, 4) is inside a wall");
    assert_eq!(*window.editor().tab().document.selection(), Selection::of(["exit".into()]));
}

#[test]
fn the_history_list_goes_to_any_step() {
    let mut window = Window::new();
    (0..3).for_each(|x| click(window.editor(), (x, 0)));
    window.editor().run(Command::History);
    window.click("Paint");
    window.editor().document().travel_to(1);
    window.click("Paint");
    assert!(window.rows().starts_with("###."));
}

#[test]
fn the_browser_opens_levels_and_closing_asks_about_changes() {
    let mut window = Window::new();
    window.click("Levels");
    window.click("b");
    click(window.editor(), (0, 0));
    window.click("Close b");
    window.click("Cancel");
    assert_eq!(window.editor().tabs().len(), 2);
    window.key(Modifiers::COMMAND, Key::W);
    window.click("Save");
    assert_eq!(window.editor().tabs().len(), 1);
    assert!(window.scratch.read("levels/b.ron").contains("#..........."));
}

#[test]
fn the_clipboard_carries_text() {
    let mut window = Window::new();
    window.editor().run(Command::SelectAll);
    window.at_once([Event::Cut]);
    let [OutputCommand::CopyText(text)] = &window.harness.output().platform_output.commands[..] else {
        panic!("nothing was copied")
    };
    let text = text.clone();
    assert!(!window.rows().contains('#'));
    // The harness leaves out the hook through which a window's input goes.
    let (mut input, ctx) =
        (egui::RawInput { events: vec![Event::Paste(text)], ..Default::default() }, window.harness.ctx.clone());
    eframe::App::raw_input_hook(window.harness.state_mut(), &ctx, &mut input);
    window.at_once(input.events);
    window.settle();
    click(window.editor(), (5, 2));
    assert_eq!((window.rows().as_str(), window.editor().tab().document.level().entities.len()), (Scratch::ROWS, 4));
}

#[test]
fn every_command_is_in_a_menu() {
    let mut window = Window::new();
    for (title, groups) in MENUS {
        window.harness.get_all_by_role_and_label(Role::Button, title).next().unwrap().click();
        window.settle();
        for command in groups.iter().copied().flatten() {
            assert!(window.harness.query_all_by_label(command.about().label).next().is_some(), "{command:?}");
        }
        window.key(Modifiers::NONE, Key::Escape);
    }
}

#[test]
fn the_command_palette_runs_what_is_typed_and_shortcuts_are_rebound() {
    let mut window = Window::new();
    window.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
    window.type_text("keyb");
    window.key(Modifiers::NONE, Key::Enter);
    window.type_text("wand");
    window.click("Shortcut of Wand");
    window.key(Modifiers::NONE, Key::Q);
    window.click("Done");
    assert_eq!(window.editor().toolbox.kit.tool, ToolKind::Brush);
    window.key(Modifiers::NONE, Key::Q);
    assert_eq!(window.editor().toolbox.kit.tool, ToolKind::Wand);
}

#[test]
fn a_declared_type_appears_in_the_palette() {
    let mut window = Window::new();
    for label in ["Entity types…", "Add a type", "Marker", "Add to fields", "Close the game settings"] {
        window.click(label);
    }
    assert!(window.scratch.read("game.ron").contains("kind: Number"));
    window.harness.get_by_role_and_label(Role::Button, "Marker").click();
    window.settle();
    click(window.editor(), (2, 2));
    assert!(window.editor().tab().document.level().entities.values().any(|entity| entity.view() == View::Custom));
}

#[test]
fn an_idle_window_asks_for_no_more_frames() {
    let mut window = Window::new();
    let at = window.on_screen((2, 2));
    window.at_once([Event::PointerMoved(at)]);
    let (deadline, mut quiet_frames) = (Instant::now() + PATIENCE, 0);
    while quiet_frames < 20 {
        assert!(Instant::now() < deadline, "it goes on for {:?}", window.harness.ctx.repaint_causes());
        std::thread::sleep(Duration::from_millis(5));
        window.harness.step();
        let is_quiet =
            window.harness.output().viewport_output.values().all(|output| output.repaint_delay == Duration::MAX);
        quiet_frames = if is_quiet { quiet_frames + 1 } else { 0 };
    }
}

#[test]
fn the_inspector_keeps_nothing_of_earlier_selections() {
    let mut window = Window::new();
    let sign = ledge_format::entity::Sign { at: Cell::new(4, 4), ..Default::default() };
    window.editor().document().apply("Place", &ledge_format::Edit::place("sign".into(), sign.into()));
    let mut states_after = |times: usize| {
        for selection in [Selection::default(), Selection::of(["sign".into()])].into_iter().cycle().take(2 * times) {
            window.editor().document().select(selection);
            window.harness.run_steps(2);
        }
        window.harness.ctx.data(|data| data.count::<egui::text_edit::TextEditState>())
    };
    let first = states_after(1);
    assert!(first > 0 && states_after(5) == first);
}
