//! The game behind the window, driven by keys and files.

mod camera;
mod controls;
mod doorways;
mod icon;
mod playtesting;
mod reloading;
mod saves;
mod screens;

use std::{fs, path::PathBuf, time::Duration};

use ledge_project::Project;
use ledge_runtime::{
    event_log::LoggedEvent,
    reload::{Reloader, Source},
    screens::Screen,
    session::{Session, Setup},
};
use ledge_stage::{input::Control, saves::UserFolders, sound::Sound};

const FRAME: f64 = 1.0 / 60.0;

/// A level with a crystal on the way to the exit. Running right wins it if `floor` has no gap.
fn level(name: &str, floor: &str) -> String {
    let entities = r#""s": Start(at: (0, 4)), "c": Crystal(at: (1, 4)), "e": Exit(at: (11, 4))"#;
    format!(
        "Level(version: 1, name: {name:?}, terrain: [\"\", \"\", \"\", \"\", \"\",\n\"{floor}\"], entities: {{{entities}}})"
    )
}

const FLOOR: &str = "############";

/// A game's folder and a user's folders.
struct Computer(tempfile::TempDir);

impl Computer {
    fn with_levels(names: &[&str]) -> Self {
        let computer = Self(tempfile::tempdir().expect("a temporary folder can be made"));
        computer.write("game/game.ron", r#"Game(version: 1, title: "Test")"#);
        names.iter().for_each(|name| computer.write(&format!("game/levels/{name}.ron"), &level(name, FLOOR)));
        computer
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(path, text))
            .expect("the folder is writable");
    }

    fn setup(&self, source: Source) -> Setup {
        let folders = Some(UserFolders { data: self.path("data"), config: self.path("config") });
        Setup { source, seed: ledge_sim::DEFAULT_SEED, replay: None, folders, open_sound: |_| Sound::silent() }
    }

    fn start_game(&self) -> Player {
        Player::new(self.setup(Source::of_game(Project::of_folder(&self.path("game"))).expect("the game is sound")))
    }

    fn playtest_setup(&self, name: &str) -> Setup {
        self.setup(Source::of_level(self.path(&format!("game/levels/{name}.ron"))).expect("the level is sound"))
    }

    fn playtest(&self, name: &str) -> Player {
        Player::new(self.playtest_setup(name))
    }
}

struct Player {
    session: Session,
    events: Vec<LoggedEvent>,
}

fn key(name: &str) -> Control {
    Control::Key(name.into())
}

impl Player {
    fn new(setup: Setup) -> Self {
        Self { session: Session::new(setup, Reloader::start()), events: Vec::new() }
    }

    fn frame(&mut self, seconds: f64) {
        self.session.advance(seconds);
        self.events.extend(self.session.finish_frame());
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.frame(FRAME));
    }

    fn tap(&mut self, control: &Control) {
        self.session.press(control);
        self.session.release(control);
    }

    fn rows(&self) -> Vec<String> {
        self.session.page().map(|(page, _)| page.rows.into_iter().map(|row| row.label).collect()).unwrap_or_default()
    }

    /// Moves down to the row that ends with `label`.
    #[track_caller]
    fn point_at(&mut self, label: &str) {
        let rows = self.rows();
        let index =
            rows.iter().position(|row| row.ends_with(label)).unwrap_or_else(|| panic!("no {label:?} in {rows:?}"));
        while self.session.page().is_some_and(|(_, cursor)| cursor != index) {
            self.tap(&key("ArrowDown"));
        }
    }

    /// Chooses a row, and waits for any wipe.
    #[track_caller]
    fn choose(&mut self, label: &str) {
        self.point_at(label);
        self.tap(&key("Enter"));
        self.frames(20);
    }

    /// Runs right until a screen opens.
    fn run_to_the_end(&mut self) -> Screen {
        self.session.press(&key("ArrowRight"));
        let top = (0..2000).find_map(|_| {
            self.frames(1);
            Some(self.session.top()).filter(|top| *top != Screen::Play)
        });
        self.session.release(&key("ArrowRight"));
        top.expect("the run ends")
    }

    /// Lets real time pass, and no time in the game, until an event comes.
    fn next_event(&mut self) -> LoggedEvent {
        self.events.clear();
        let event = (0..5000).find_map(|_| {
            std::thread::sleep(Duration::from_millis(2));
            self.frame(0.0);
            self.events.pop()
        });
        event.expect("an event comes within ten seconds")
    }

    fn feet(&self) -> ledge_format::Point {
        self.session.player_feet().expect("a level is being played")
    }
}
