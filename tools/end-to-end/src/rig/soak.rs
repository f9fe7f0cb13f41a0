//! Long runs of mixed edits, reloads and level changes, with a count of what the process holds after each stretch.

use std::{
    ffi::CString,
    fs,
    path::PathBuf,
    sync::Arc,
    thread::sleep,
    time::{Duration, Instant},
};

use glam::{UVec2, Vec2};
use ledge_editor::{
    commands::Command::{self, *},
    session::Editor,
    tools::{Button, Input, Pointer},
};
use ledge_format::{Area, Cell, Edit, Glyph, Level, Point, Size, entity::Crystal};
use ledge_project::link::{Draft, Launch};
use ledge_render::{Rect, Renderer, Sprites, Target, device_from_loader};
use ledge_runtime::{
    event_log::Happening,
    reload::{Reloader, Source},
    session::{Session, Setup},
};
use ledge_stage::sound::Sound;

use super::{Count, Recipe, Screen, Studio};

const GAME: Recipe =
    Recipe { size: Size::new(96, 40), layers: 2, entities: 60, lights: 8, movers: 3, levels: 3, picture_side: 192 };
/// A frame is drawn after this many operations.
const OPERATIONS_A_FRAME: usize = 20;
/// In points to a tile. The built-in pictures are at their full size there.
const CLOSEST_ZOOM: f64 = 64.0;
/// Enough to go from there to the farthest zoom.
const ZOOM_HALVINGS: i32 = 12;

/// A game on disk, whose levels are in two themes.
struct Yard {
    folder: tempfile::TempDir,
    files: Vec<PathBuf>,
    random: fastrand::Rng,
}

impl Yard {
    fn new() -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder can be made");
        let yard = Self { files: GAME.write(&folder.path().join("game")), folder, random: fastrand::Rng::with_seed(1) };
        (0..yard.files.len()).for_each(|number| yard.save(number, &Self::level(number)));
        yard
    }

    fn level(number: usize) -> Level {
        let mut level = GAME.level();
        level.settings.theme = ["cave", "ember"][number % 2].into();
        // Edits can make any of a material's pieces show, so the tour before a count must have seen them all.
        let mut random = fastrand::Rng::with_seed(2);
        for cell in Area::new(Cell::new(14, 0), Size::new(24, 16)).cells() {
            let glyph = ".....####H=^".chars().nth(random.usize(..12)).and_then(|glyph| glyph.try_into().ok());
            level.terrain.set(cell, glyph.expect("those are glyphs"));
        }
        level
    }

    fn save(&self, number: usize, level: &Level) {
        let (file, text) = (&self.files[number], level.to_text(&Recipe::game()));
        let new = file.with_extension("new");
        fs::write(&new, text).and_then(|()| fs::rename(new, file)).expect("the folder is writable");
    }

    /// A cell that is clear of the Start and the Exit.
    fn cell(&mut self) -> Cell {
        Cell::new(self.random.i32(14..GAME.size.width), self.random.i32(0..GAME.size.height))
    }

    /// Changes a cell, or places, moves or removes one of an endless line of entities.
    fn change(&mut self, level: &mut Level, number: usize) {
        let (cell, id) = (self.cell(), |number: usize| format!("c{number}").as_str().into());
        let other = if level.terrain.get(cell) == Some(Glyph::AIR) { Glyph::SOLID } else { Glyph::AIR };
        let edit = match number % 4 {
            0 => Edit::Batch(vec![
                Edit::remove(id(number.saturating_sub(40))),
                Edit::place(id(number), Crystal { at: cell, ..Crystal::default() }.into()),
            ]),
            _ => Edit::Terrain([(cell, other)].into_iter().collect()),
        };
        level.apply(&edit).expect("the edit is sound");
    }
}

fn drag(editor: &mut Editor, from: Cell, by: i32) {
    let to = |dx| {
        Input::Move(Pointer {
            at: Point::new(f64::from(from.x + dx) + 0.5, f64::from(from.y + dx) + 0.5),
            ..Pointer::default()
        })
    };
    [to(0), Input::Press(Button::Primary), to(by), Input::Release(Button::Primary)]
        .into_iter()
        .for_each(|input| editor.input(input));
}

fn operate(yard: &mut Yard, studio: &mut Studio, number: usize) {
    const TOOLS: [Command; 8] = [Brush, Brush, Eraser, Rectangle, Line, Place, BoxSelect, BoxSelect];
    const COMMANDS: [Command; 14] = [
        Undo,
        Undo,
        Undo,
        Redo,
        Delete,
        Duplicate,
        FlipX,
        RotateRight,
        NudgeLeft,
        Deselect,
        RaiseLayer,
        LayerAbove,
        LayerBelow,
        ToggleLayer,
    ];
    const RARE: [Command; 12] = [
        DuplicateLayer,
        DeleteLayer,
        ZoomFit,
        ZoomNormal,
        Outliner,
        Problems,
        Levels,
        History,
        StepPreview,
        ResetPreview,
        Fill,
        New,
    ];
    let (editor, cell, level) = (studio.editor(), yard.cell(), yard.random.usize(..yard.files.len()));
    let (first, open) = (editor.tabs()[0].id, editor.tab().id);
    match yard.random.usize(..200) {
        0 => editor.open(&yard.files[level]),
        1 if open != first => editor.close(open),
        2 => editor.run(NextTab),
        3 | 4 => {
            let mut changed = Yard::level(level);
            yard.change(&mut changed, number);
            yard.save(level, &changed);
            editor.read_file(open, true);
            editor.settle(crate::PATIENCE);
        }
        5..10 => editor.run(RARE[yard.random.usize(..RARE.len())]),
        10..80 => editor.run(COMMANDS[yard.random.usize(..COMMANDS.len())]),
        _ => {
            editor.run(TOOLS[yard.random.usize(..TOOLS.len())]);
            drag(editor, cell, yard.random.i32(-4..4));
        }
    }
}

/// Shows all of the level at each zoom. A picture has a copy for each, which is made when it is first seen.
fn look_everywhere(studio: &mut Studio) {
    let size = studio.editor().tab().document.level().size();
    for zoom in (0..ZOOM_HALVINGS).map(|halvings| CLOSEST_ZOOM / 2.0_f64.powi(halvings)) {
        let camera = &mut studio.editor().tab_mut().camera;
        camera.zoom_by(zoom / camera.zoom(), None);
        let step = (camera.screen().size() / zoom as f32).floor();
        let stops = |tiles: i32, step: f32| {
            (0..tiles).step_by(step as usize).map(move |at| f64::from(at) + f64::from(step) / 2.0)
        };
        for (x, y) in stops(size.height, step.y).flat_map(|y| stops(size.width, step.x).map(move |x| (x, y))) {
            studio.act(|editor| editor.tab_mut().camera.look_at(Point::new(x, y)));
            studio.settle();
        }
    }
}

/// Soaks the editor for some stretches of that many operations each. One tab stays open throughout. Before each count,
/// its steps are all undone and then dropped by a new one, so that the history is left out.
pub fn editor(stretches: usize, operations: usize) -> impl Iterator<Item = Count> {
    let mut yard = Yard::new();
    let mut studio = Studio::start(&yard.folder.path().join("game"), &yard.folder.path().join("home"));
    studio.act(|editor| editor.open(&yard.files[0]));
    studio.settle();
    (1..=stretches).map(move |stretch| {
        for number in 0..operations {
            operate(&mut yard, &mut studio, number);
            if number % OPERATIONS_A_FRAME == 0 {
                studio.act(|_| {});
            }
        }
        // Each count follows the same tour, so that the caches hold the same.
        studio.act(|editor| editor.run(New));
        look_everywhere(&mut studio);
        for (number, file) in yard.files.iter().enumerate().rev() {
            yard.save(number, &Yard::level(number));
            studio.act(|editor| editor.open(file));
            studio.settle();
            studio.editor().settings.view.dock = None;
            studio.editor().pick_terrain(Glyph::LADDER);
            studio.act(|editor| editor.travel_to(0));
            [ResetPreview, Deselect, Levels].into_iter().for_each(|command| studio.act(|editor| editor.run(command)));
            look_everywhere(&mut studio);
        }
        studio.act(|editor| editor.run(ZoomNormal));
        let editor = studio.editor();
        editor.tabs()[1..].iter().map(|tab| tab.id).collect::<Vec<_>>().into_iter().for_each(|id| editor.close(id));
        drag(editor, Cell::new(5, 2), 0);
        assert_eq!(editor.tab().document.history().steps().len(), 1);
        studio.settle_until(|editor| !editor.is_proving());
        Count::take(stretch * operations, &studio.screen)
    })
}

/// The same for the game, which gets edits and other levels from the editor's link, and reloads from the disk.
pub fn runtime(stretches: usize, operations: usize) -> impl Iterator<Item = Count> {
    let (mut yard, screen, reloader) = (Yard::new(), Screen::open(), Reloader::start());
    let (source, inbox) = (Source::of_level(yard.files[0].clone()).expect("the level is sound"), reloader.inbox());
    let (folder, game) = (source.project.root().to_owned(), Arc::clone(&source.game));
    let setup = Setup { source, seed: 1, replay: None, folders: None, open_sound: |_| Sound::silent() };
    let mut session = Session::new(setup, reloader);
    let mut device =
        device_from_loader(|name| CString::new(name).map_or(std::ptr::null(), |name| screen.address_of(&name)))
            .expect("the device opens");
    let (mut renderer, mut sprites) =
        (Renderer::new(&mut device, session.assets().clone()).expect("the renderer starts"), Sprites::default());
    let mut draw = move |session: &mut Session| {
        let size = UVec2::from(Screen::SIZE);
        let target = Target::Window { size, viewport: Rect::new(Vec2::ZERO, size.as_vec2()) };
        renderer.draw(&mut device, target, &session.compose(size.as_vec2(), &mut sprites)).expect("the frame is drawn");
    };
    (1..=stretches).map(move |stretch| {
        let (mut played, mut level) = (0, Yard::level(0));
        for number in 0..=operations {
            let choice = if number % operations == 0 { 0 } else { yard.random.usize(..100) };
            if choice == 0 {
                played = if number % operations == 0 { 0 } else { yard.random.usize(..yard.files.len()) };
                level = Yard::level(played);
            }
            yard.change(&mut level, number);
            let draft = Draft {
                level: level.clone(),
                game: game.clone(),
                file: Some(yard.files[played].clone()),
                folder: folder.clone(),
            };
            match choice {
                0 => {
                    [Some(Launch::default()), None].into_iter().for_each(|launch| inbox.deliver(draft.clone(), launch))
                }
                1 => {
                    level.settings.name = format!("Saved {number}").into();
                    yard.save(played, &level);
                }
                _ => inbox.deliver(draft, None),
            }
            await_reload(&mut session);
            session.advance(1.0 / 60.0);
            if number % OPERATIONS_A_FRAME == 0 {
                draw(&mut session);
                screen.finish();
            }
            session.finish_frame();
        }
        Count::take(stretch * operations, &screen)
    })
}

fn await_reload(session: &mut Session) {
    let start = Instant::now();
    while !session.finish_frame().iter().any(|logged| matches!(logged.event, Happening::Reloaded)) {
        assert!(start.elapsed() < crate::PATIENCE, "the game never reloaded");
        sleep(Duration::from_micros(20));
        session.advance(0.0);
    }
}
