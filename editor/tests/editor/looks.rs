//! The Looks window: bringing files in, picking frames, and fitting the body.

use std::{fs, path::PathBuf};

use egui::{Event, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use image::{Rgba, RgbaImage};
use ledge_editor::{
    commands::Command,
    document::Direction,
    session::{Dialog, Request},
};
use ledge_format::{
    Entity, Game, Pair, Size,
    entity::View,
    look::{Action, Scenery, SceneryLayer, Sprite},
};

use crate::panels::{Window, button};

fn art(name: &str) -> PathBuf {
    PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/format/tests/frozen/looks/assets/sprites")).join(name)
}

fn open() -> Window {
    let mut window = Window::new();
    window.editor().run(Command::Looks);
    window.settle();
    window
}

fn saved(window: &mut Window) -> Game {
    window.settle();
    Game::parse(&window.scratch.read("game.ron")).expect("the game reads")
}

fn drop_files(window: &mut Window, files: &[PathBuf]) -> Option<Sprite> {
    window.editor().take_dropped(files.into());
    window.settle();
    let role = window.editor().looks.as_ref().map(|looks| looks.role.clone())?;
    saved(window).look.sprites.remove(&role)
}

fn drag(window: &mut Window, from: Pos2, to: Pos2) {
    let [press, release] = [(from, true), (to, false)].map(|(at, pressed)| button(at, PointerButton::Primary, pressed));
    for event in
        [Event::PointerMoved(from), press, Event::PointerMoved(from.lerp(to, 0.5)), Event::PointerMoved(to), release]
    {
        window.at_once([event]);
        window.harness.step();
    }
    window.settle();
}

/// Answers the file dialog that has just been asked for.
fn choose(window: &mut Window, file: PathBuf) {
    let request: Request = match window.editor().dialogs.pop() {
        Some(Dialog::Choosing(request, _) | Dialog::TypePath { request, .. }) => request,
        _ => panic!("no file is asked for"),
    };
    window.editor().answer(request, vec![file]);
    window.settle();
}

#[test]
fn a_dropped_file_is_copied_and_worn_in_one_step_and_never_overwrites_another() {
    let mut window = open();
    window.scratch.write("assets/sprites/fox.aseprite", "someone's work");
    let sprite = drop_files(&mut window, &[art("fox.aseprite")]).unwrap();
    assert_eq!((sprite.image.as_deref(), sprite.pivot), (Some("sprites/fox-2.aseprite"), Some(Pair::new(12.0, 22.0))));
    assert_eq!(window.scratch.read("assets/sprites/fox.aseprite"), "someone's work");
    window.editor().travel(Direction::Back);
    assert!(
        saved(&mut window).look.sprites.is_empty() && !window.scratch.path("assets/sprites/fox-2.aseprite").exists()
    );

    window.scratch.write("broken.png", "no picture");
    let broken = window.scratch.path("broken.png");
    assert_eq!(drop_files(&mut window, &[broken]), None);
    assert!(matches!(&window.editor().dialogs[..], [Dialog::Failure(_, why)] if why.contains("broken.png")));
}

#[test]
fn a_grid_is_guessed_and_frames_pivot_and_body_are_set_with_the_pointer() {
    let mut window = open();
    assert_eq!(drop_files(&mut window, &[art("slime.png")]).unwrap().frame_size, Some(Size::new(24, 16)));
    window.click("16 px");
    window.click("Run");
    let sheet = window.harness.get_by_label("Sheet").rect();
    let frame =
        |nth: u8| sheet.min + sheet.size() * vec2(f32::from(nth % 4) + 0.5, f32::from(nth / 4) + 0.5) / vec2(4.0, 2.0);
    drag(&mut window, frame(2), frame(5));
    for nth in [0, 3] {
        drag(&mut window, frame(nth), frame(nth));
    }
    assert_eq!(saved(&mut window).look.sprites["hero"].clip(Action::Run).unwrap().frames, [2, 4, 5, 0]);

    window.click("Fit the body to the art");
    let game = saved(&mut window);
    assert_eq!((game.player.body, game.camera.view), (Pair::new(0.9375, 0.625), Pair::new(20.0, 11.25)));
    let middle = window.harness.get_by_label("Preview").rect().center();
    drag(&mut window, middle, middle + vec2(24.0, -24.0));
    let pivot = saved(&mut window).look.sprites["hero"].pivot.unwrap();
    assert!(pivot.x < 12.0 && pivot.y - 16.0 == 12.0 - pivot.x, "{pivot:?}");
    window.key(Modifiers::COMMAND, egui::Key::Z);
    assert_eq!(saved(&mut window), game);
}

#[test]
fn several_files_become_the_actions_that_they_are_named_like() {
    let mut window = open();
    let files = |window: &Window, names: &[&str], width| -> Vec<_> {
        let block =
            RgbaImage::from_fn(width, 16, |x, _| Rgba([200, 0, 0, if (2..14).contains(&(x % 16)) { 255 } else { 0 }]));
        names.iter().map(|name| window.scratch.path(name)).inspect(|path| block.save(path).unwrap()).collect()
    };
    let strips = files(&window, &["Idle.png", "Run.png"], 64);
    let sprite = drop_files(&mut window, &strips).unwrap();
    let images: Vec<_> = sprite.clips.iter().map(|clip| (clip.action, clip.image.as_deref().unwrap())).collect();
    assert_eq!(images, [(Action::Idle, "sprites/idle.png"), (Action::Run, "sprites/run.png")]);

    let frames = files(&window, &["walk_10.png", "walk_9.png", "jump.png"], 16);
    let sprite = drop_files(&mut window, &frames).unwrap();
    let frames: Vec<_> = sprite.clips.iter().map(|clip| (clip.action, &clip.frames[..])).collect();
    assert_eq!(frames, [(Action::Walk, &[1, 2][..]), (Action::Jump, &[0])]);
    assert_eq!(image::image_dimensions(window.scratch.path("assets/sprites/hero.png")).unwrap(), (48, 16));
}

#[test]
fn a_field_takes_a_file_from_anywhere() {
    let mut window = open();
    let mut game = saved(&mut window);
    game.look.title.logo = Some("".into());
    window.editor().tune(game, "Change logo");
    window.click("Title");
    window.click("Choose the logo");
    window.click("Choose a file…");
    choose(&mut window, art("hills.png"));
    assert_eq!(saved(&mut window).look.title.logo.as_deref(), Some("pictures/hills.png"));
    assert_eq!(
        fs::read(window.scratch.path("assets/pictures/hills.png")).unwrap(),
        fs::read(art("hills.png")).unwrap()
    );
}

#[test]
fn a_layer_of_the_background_moves_up_its_list() {
    let mut window = open();
    let mut game = saved(&mut window);
    let layer = |drift| SceneryLayer { drift, ..SceneryLayer::default() };
    game.look.background = Some(Scenery { layers: vec![layer(1.0), layer(2.0)], ..Scenery::default() });
    window.editor().tune(game, "Change background");
    window.click("Background and music");
    window.click("Move up");
    assert_eq!(saved(&mut window).look.background.unwrap().layers, [layer(2.0), layer(1.0)]);
}

#[test]
fn a_games_own_props_come_first_and_have_its_pixels_to_a_tile() {
    let mut window = Window::new();
    fs::create_dir_all(window.scratch.path("assets/props")).unwrap();
    RgbaImage::new(64, 48).save(window.scratch.path("assets/props/yurt.png")).unwrap();
    let changed = [window.editor().game().assets.folder().unwrap().join("props")];
    window.editor().game().assets.files_changed(&changed);
    assert_eq!(window.editor().game().files_in("props", ".png")[..2], ["yurt", "arch.glow"]);

    let mut size_at = |pixels_per_tile, image: &str| {
        let mut game = saved(&mut window);
        game.look.pixels_per_tile = pixels_per_tile;
        window.editor().tune(game, "Change pixels per tile");
        window.editor().pick_prop(image.into());
        window.settle();
        match window.editor().toolbox.kit.placing.as_ref().map(Entity::view) {
            Some(View::Prop(prop)) => prop.size,
            _ => panic!("no prop is in hand"),
        }
    };
    assert_eq!(size_at(16, "props/yurt.png"), Pair::new(4.0, 3.0));
    assert_eq!(size_at(16, "props/arch.png"), size_at(64, "props/arch.png"));
}

#[test]
fn a_sound_is_silenced_and_restored() {
    let mut window = open();
    window.click("Sounds");
    window.click("Silence jump");
    ledge_stage::sound::check(&fs::read(window.scratch.path("assets/sounds/jump.wav")).unwrap()).unwrap();
    window.click("Delete the game's own jump");
    assert!(!window.scratch.path("assets/sounds/jump.wav").exists());
}

#[test]
fn escape_closes_the_window_wherever_the_pointer_is() {
    let mut window = open();
    window.key(Modifiers::NONE, egui::Key::Escape);
    assert!(window.editor().looks.is_none());
}

#[test]
fn the_canvas_enlarges_pixel_art_by_whole_numbers() {
    let mut window = open();
    window.click("Pixels and light");
    window.click("24 px");
    let mut zooms = vec![window.editor().tab().camera.zoom()];
    for _ in 0..3 {
        window.editor().run(Command::ZoomIn);
        zooms.push(window.editor().tab().camera.zoom());
    }
    assert!(zooms.is_sorted_by(|a, b| a < b) && zooms.iter().all(|zoom| zoom % 24.0 == 0.0), "{zooms:?}");
}
