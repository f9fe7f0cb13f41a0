//! A flat level on show, and a folder of a game's own assets.

use std::{fs, sync::Arc};

use glam::{Vec2, vec2};
use ledge_format::{Buttons, Game, Level};
use ledge_project::Assets;
use ledge_render::{Quad, Rect, Sprites, View};
use ledge_sim::{DEFAULT_SEED, EventKind, World};
use ledge_stage::Show;

/// The first screen of the level.
pub const VIEW: View = Rect { min: Vec2::ZERO, max: vec2(30.0, 17.0) };

/// 200 tiles of floor. Things stand in row 9, the player starts in column 2, and there is cover in columns 25 to 27.
pub fn level(entities: &str, game: &Game) -> Level {
    let mut rows = vec![String::new(); 9];
    rows.extend([".".repeat(25) + "%%%", "#".repeat(200)]);
    let text = format!(r#"Level(version: 1, terrain: {rows:?}, entities: {{"start": Start(at: (2, 9)), {entities}}})"#);
    Level::parse(&text, game).expect("the level parses")
}

pub fn show_of(entities: &str, game_fields: &str, assets: &Assets) -> Show {
    let game = Game::parse(&format!("Game(version: 1, {game_fields})")).expect("the game parses");
    let level = level(entities, &game);
    let world = World::new(&level, &game, DEFAULT_SEED).expect("there is a start");
    let mut show = Show::new(level, Arc::new(game), world, assets);
    frame(&mut show);
    show
}

pub fn show(entities: &str) -> Show {
    show_of(entities, "", &Assets::built_in())
}

pub fn frame_at(show: &mut Show, view: View, alpha: f32) -> Sprites {
    let mut sprites = Sprites::default();
    show.draw(view, alpha, 0.0, &mut sprites);
    sprites
}

pub fn frame(show: &mut Show) -> Sprites {
    frame_at(show, VIEW, 1.0)
}

/// Plays and draws that many ticks, and gives the last frame.
pub fn play(show: &mut Show, buttons: Buttons, ticks: u32) -> Sprites {
    let tick = |_| {
        show.step(|world| _ = world.step(buttons));
        frame(show)
    };
    (0..ticks).map(tick).reduce(|_, last| last).expect("at least one tick")
}

pub fn play_until(show: &mut Show, buttons: Buttons, happened: impl Fn(EventKind) -> bool) -> Sprites {
    for _ in 0..2000 {
        let sprites = play(show, buttons, 1);
        if show.world().events().iter().any(|event| happened(event.kind)) {
            return sprites;
        }
    }
    panic!("it never happened");
}

pub fn quads<'a>(sprites: &'a Sprites, image: &str) -> Vec<&'a Quad> {
    sprites.quads().filter(|quad| &*quad.image == image).collect()
}

/// The box that all the quads of one picture cover.
pub fn extent(sprites: &Sprites, image: &str) -> Rect {
    let boxes = quads(sprites, image).into_iter().map(|quad| Rect::holding(quad.corners));
    boxes.reduce(Rect::union).expect("the picture is drawn")
}

pub struct OwnAssets {
    _folder: tempfile::TempDir,
    pub assets: Assets,
}

impl OwnAssets {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        Self { assets: Assets::over(folder.path().into()), _folder: folder }
    }

    /// Saves a file, and tells the assets as the watcher would.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.assets.folder().expect("its own folder").join(name);
        fs::create_dir_all(path.parent().expect("a parent")).expect("the folder is made");
        fs::write(&path, bytes).expect("the file is written");
        self.assets.files_changed(&[path]);
    }

    pub fn problems(&self) -> String {
        self.assets.problems().iter().map(|problem| format!("{problem}\n")).collect()
    }
}

pub fn built_in(name: &str) -> Vec<u8> {
    fs::read(format!("{}/../../assets/{name}", env!("CARGO_MANIFEST_DIR"))).expect("the asset exists")
}
