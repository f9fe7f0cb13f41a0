//! The whole game behind the window: the stack of screens, the level being played, and the saves.
//! It knows no window, so tests drive it directly.

mod choices;
mod controls;
mod doorways;
mod level_faults;
mod picture;
mod recording;
mod reloading;
mod travel;

use std::path::Path;

use ledge_format::{Buttons, Point, Replay};
use ledge_project::{Assets, LevelEntry};
use ledge_render::Font;
use ledge_sim::{EventKind, Who, World};
use ledge_stage::{
    Flow, Play,
    input::{Device, Held},
    journey::{Journey, doorway_taken},
    saves::{Options, Progress, Saves, UserFolders},
    sound::{Music, Sound},
};

use self::{controls::Repeat, level_faults::LevelFaults, recording::Taping, travel::Wipe};
use crate::{
    event_log::{EventLog, Happening, LoggedEvent},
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

    /// The levels in the order of play, and those together with the side rooms.
    levels: Vec<LevelEntry>,
    rooms: Vec<LevelEntry>,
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

    /// Play stands still under the pause and all that opens over it.
    fn is_running(&self) -> bool {
        self.screens().all(|screen| screen != Screen::Pause)
    }

    fn tick(&mut self) {
        let held = self.held.next_tick();
        let held = if self.top() == Screen::Play { held } else { Buttons::NONE };
        if !self.play.tick(held, self.options().bindings.holds_rewind(&self.held)) {
            // A rewind takes back a win too.
            if self.play.flow() != Flow::Held {
                self.result = None;
                if self.passage.take().is_some() {
                    self.wipe.destination = None;
                }
                (1..self.stack.len()).for_each(|_| self.close());
            }
            return;
        }
        let world = self.play.show.world();
        if world.player().is_none() {
            return;
        }
        self.sound.play(world, world.events(), self.play.view());
        let mut has_won = false;
        for event in world.events() {
            match event.kind {
                EventKind::Died { who: Who::Player, .. } => self.log.note(Happening::Died, world, None),
                EventKind::GameOver => self.result = Some(Screen::GameOver),
                EventKind::Won => has_won = true,
                _ => {}
            }
        }
        if has_won {
            self.note_win();
            self.pass_run_on();
        }
        if let Some(screen) = self.result.take_if(|_| self.play.is_over()) {
            self.open(screen);
        }
    }

    /// Progress is saved on the tick of the win, so that closing the window then loses nothing.
    fn note_win(&mut self) {
        let world = self.play.show.world();
        self.log.note(Happening::Won, world, None);
        match doorway_taken(world).map(|exit| self.enter_doorway(&exit)) {
            Some(Ok(())) => return,
            // It then ends the level like any other exit, so that the player is not left standing.
            Some(Err(fault)) => self.notices.warn(fault),
            None => {}
        }
        let id = self.entry().id;
        let run = self.journey.record_with(&id, self.world());
        let best_before = self.save_progress(|progress| {
            let best_before = progress.best(&id);
            progress.record(id, run);
            progress.journey = None;
            best_before
        });
        self.result = Some(Screen::LevelComplete { run, best_before });
    }

    fn save_progress<T>(&mut self, change: impl FnOnce(&mut Progress) -> T) -> T {
        // Another window of this game may have saved meanwhile.
        let read = self.saves.progress.read();
        let outcome = change(self.saves.progress.get_mut());
        self.report([read, self.saves.progress.write()]);
        outcome
    }

    fn read_saves(&mut self) {
        let source = &self.setup.source;
        self.saves = Saves::of(self.setup.folders.as_ref(), &source.project, &source.game);
        if self.is_playtest {
            self.saves.progress = Default::default();
        }
        let outcomes = [self.saves.progress.read(), self.saves.options.read()];
        self.report(outcomes);
    }

    fn report(&mut self, outcomes: impl IntoIterator<Item = Result<(), String>>) {
        outcomes.into_iter().filter_map(Result::err).for_each(|fault| self.notices.warn(fault));
    }

    /// Hands the options, and the level's music, to those who need them.
    fn apply_options(&mut self) {
        let options = self.saves.options.get();
        self.sound.set_volumes(options.volumes());
        self.play.show.set_comfort(options.comfort());
        let source = &self.setup.source;
        self.sound.music(Music::of(&source.game.look, source.level.as_ref().map(|level| &level.settings)));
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
