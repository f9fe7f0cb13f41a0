//! The whole game behind the window: the stack of screens, the level being played, and the saves.
//! It knows no window, so tests drive it directly.

mod choices;
mod controls;
mod doorways;
mod level_faults;
mod picture;
mod playing;
mod recording;
mod reloading;
mod saving;
mod travel;

use std::path::Path;

use ledge_format::{Point, Replay};
use ledge_project::{Assets, LevelEntry};
use ledge_render::Font;
use ledge_sim::World;
use ledge_stage::{
    Play,
    input::{Device, Held},
    journey::Journey,
    saves::{Options, Saves, UserFolders},
    sound::Sound,
};

use self::{controls::Repeat, level_faults::LevelFaults, recording::Taping, travel::Wipe};
use crate::{
    event_log::{EventLog, LoggedEvent},
    notices::Notices,
    reload::{Reloader, Source},
    screens::{Facts, Hit, Page, Screen},
};

/// How a session starts.
pub struct Setup {
    /// A level to playtest: it starts at once, with no limit on lives, and no progress is saved.
    /// With no level, the game starts at its title.
    pub source: Source,
    /// The seed of every run.
    pub seed: u64,
    /// Where a playtest starts, and what plays it until its inputs end.
    pub replay: Option<Replay>,
    /// Where saves lie.
    pub folders: Option<UserFolders>,
    /// Opens the sound of a game.
    pub open_sound: fn(Assets) -> Sound,
}

/// A screen on the stack.
struct Opened {
    screen: Screen,
    cursor: usize,
    age_seconds: f32,
}

/// A running game.
pub struct Session {
    setup: Setup,
    is_playtest: bool,
    reloader: Reloader,
    assets: Assets,
    font: Font,
    sound: Sound,
    saves: Saves,

    /// The levels in the order of play.
    levels: Vec<LevelEntry>,
    /// Those together with the side rooms.
    rooms: Vec<LevelEntry>,
    /// How many crystals of the side rooms were gathered, and how many they have, as of the last ending.
    side_crystals: [u32; 2],
    journey: Journey,
    passage: Option<doorways::Passage>,
    home: Option<doorways::Home>,
    play: Play,
    /// The screen that opens once the end of the run has been seen.
    result: Option<Screen>,
    stack: Vec<Opened>,
    wipe: Wipe,
    notices: Notices,
    level_faults: LevelFaults,
    taping: Option<Taping>,
    log: EventLog,

    held: Held,
    /// What the player touched last, and so what signs and hints name.
    device: Device,
    repeat: Option<Repeat>,
    /// Where the top page's rows were last drawn.
    hits: Vec<Hit>,
    has_focus: bool,
    /// The smoothed time of a frame, while F3 shows it.
    frame_seconds: Option<f32>,
    wants_to_quit: bool,
}

impl Session {
    /// Starts a game. `reloader` tells it of changes from then on.
    pub fn new(setup: Setup, reloader: Reloader) -> Self {
        let source = setup.source.clone();
        let assets = source.project.assets();
        let mut session = Self {
            is_playtest: source.level.is_some(),
            reloader,
            font: Font::load(&assets),
            sound: (setup.open_sound)(assets.clone()),
            saves: Saves::of(setup.folders.as_ref(), &source.project, &source.game),
            levels: Vec::new(),
            rooms: Vec::new(),
            side_crystals: [0; 2],
            journey: Journey::default(),
            passage: None,
            home: None,
            play: travel::backdrop(None, &source, &assets, setup.seed),
            result: None,
            stack: Vec::new(),
            wipe: Wipe::default(),
            notices: Notices::default(),
            level_faults: LevelFaults::default(),
            taping: None,
            log: EventLog { frame: 1, waiting: Vec::new() },
            held: Held::default(),
            device: Device::Keyboard,
            repeat: None,
            hits: Vec::new(),
            has_focus: false,
            frame_seconds: None,
            wants_to_quit: false,
            assets,
            setup,
        };
        session.read_saves();
        if session.is_playtest {
            session.reloader.follow(source);
            session.start_level(true);
        } else {
            session.show_title(Screen::Title);
        }
        session
    }

    /// Moves everything on by one frame that lasted `seconds`.
    pub fn advance(&mut self, seconds: f64) {
        self.take_changes();
        if self.is_running() {
            for _ in 0..self.play.ticks_due(seconds) {
                self.tick();
            }
        }
        self.keep_recording(seconds);
        let seconds = seconds as f32;
        self.advance_wipe(seconds);
        self.repeat_held_control(seconds);
        self.notices.pass_time(seconds);
        self.stack.iter_mut().for_each(|opened| opened.age_seconds += seconds);
        if let Some(smoothed) = &mut self.frame_seconds {
            *smoothed += (seconds - *smoothed) * 0.1;
        }
    }

    fn open(&mut self, screen: Screen) {
        let cursor =
            if screen == Screen::LevelSelect { self.saves.progress.get().first_unwon(&self.levels) } else { None };
        self.stack.push(Opened { screen, cursor: cursor.unwrap_or(0), age_seconds: 0.0 });
        self.note_new_top();
    }

    fn close(&mut self) {
        self.stack.pop();
        self.note_new_top();
    }

    fn note_new_top(&mut self) {
        self.hits.clear();
        self.repeat = None;
        self.held.resume();
    }

    /// The level being played, as a game would list it.
    fn entry(&self) -> LevelEntry {
        let file = self.setup.source.file.as_deref().unwrap_or(Path::new("Untitled level"));
        LevelEntry::new(file.to_owned(), Ok(self.play.show.level()))
    }

    /// The screens of the stack, from the bottom up.
    pub fn screens(&self) -> impl Iterator<Item = Screen> {
        self.stack.iter().map(|opened| opened.screen)
    }

    /// The screen that takes input.
    pub fn top(&self) -> Screen {
        self.screens().last().unwrap_or(Screen::Play)
    }

    /// What the top screen says and offers, and the index of its chosen row. Play has no page.
    pub fn page(&self) -> Option<(Page, usize)> {
        let entry = self.entry();
        let facts = Facts {
            game_title: &self.setup.source.game.title,
            look: &self.setup.source.game.look,
            level_title: entry.title(),
            levels: &self.levels,
            side_crystals: self.side_crystals,
            current: self.levels.iter().position(|level| level.path == entry.path),
            is_playtest: self.is_playtest,
            can_resume: self.saved_journey().is_some(),
            progress: self.saves.progress.get(),
            player: &self.setup.source.game.player,
            options: self.options(),
        };
        Some((facts.page(self.top())?, self.stack.last()?.cursor))
    }

    /// The world that is on screen.
    pub fn world(&self) -> &World {
        self.play.show.world()
    }

    /// Where the player's feet are.
    pub fn player_feet(&self) -> Option<Point> {
        self.world().player().map(|player| Point::new(player.body.feet.x.to_f64(), player.body.feet.y.to_f64()))
    }

    /// The player's settings.
    pub fn options(&self) -> &Options {
        self.saves.options.get()
    }

    /// The assets of the game that is on screen.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The messages that are on screen.
    pub fn notices(&self) -> Vec<&str> {
        self.notices.showing().map(|(text, _)| text).collect()
    }

    /// What the window should be called.
    pub fn title(&self) -> String {
        let game = &self.setup.source.game.title;
        ledge_format::text::printable(&if self.is_playtest {
            format!("{} - {game} (playtest)", self.entry().title())
        } else {
            game.to_string()
        })
    }

    /// Whether the player chose to quit.
    pub fn wants_to_quit(&self) -> bool {
        self.wants_to_quit
    }

    /// Ends a frame that has been shown, and returns what happened in it.
    pub fn finish_frame(&mut self) -> Vec<LoggedEvent> {
        self.log.frame += 1;
        std::mem::take(&mut self.log.waiting)
    }
}
