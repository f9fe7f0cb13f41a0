//! Playing the level on the canvas: the runtime's own game, with the editor's keys fed to it.

use std::time::{Duration, Instant};

use egui::{Event, Key, RawInput};
use ledge_format::{Area, Buttons, Point, Replay, entity::Exit};
use ledge_project::{background::Errand, link::Launch};
use ledge_render::{Font, actors::Index};
use ledge_sim::{Outcome, Vector};
use ledge_stage::{
    Flow, Play, Reload,
    hud::clock_time,
    input::{Action, Control, Device, Gamepads, Held},
    journey::{Journey, doorway_taken},
    saves::{Options, Saves, UserFolders},
    sound::{Music, Sound},
};

use super::{point, seeker::is_crowded};
use crate::{
    canvas::is_uncovered,
    discard::discard,
    document::{Document, Moment},
    session::{Camera, Editor, TabId, start_errand},
};

/// How long one frame plays. A crowd plays slower than it should rather than stall the editor.
const LONGEST_TICKING: Duration = Duration::from_millis(12);

/// A playtest on the canvas.
pub struct Playing {
    pub play: Play,
    /// The designer's own options for this game, as the runtime keeps them.
    pub options: Options,
    pub device: Device,
    pub font: Font,
    pub gamepads: Gamepads,
    tab: TabId,
    /// How the run starts, and starts again.
    heading: Replay,
    journey: Journey,
    /// Whether it waits for the level beyond a doorway to be opened.
    is_between_rooms: bool,
    /// Names its recording, and the version of the level that it began on.
    run: (Moment, Moment),
    revision: Moment,
    /// The reload that a worker is at, while time stands still.
    reloading: Option<Errand<Reload>>,
    held: Held,
    sound: Sound,
    advanced_at: Option<f64>,
    camera_before: Camera,
}

impl Playing {
    /// Whether nothing will change until a control is pressed.
    pub fn is_at_rest(&self) -> bool {
        self.play.flow() == Flow::Held && self.held.is_idle() && !self.options.bindings.holds_rewind(&self.held)
    }

    /// Brings it into the level as that stands, and returns whether it is there. A crowd is left to a worker.
    fn catch_up(&mut self, document: &Document, ctx: &egui::Context) -> bool {
        if let Some(reload) = Errand::collect(&mut self.reloading, Duration::ZERO) {
            discard(self.play.finish_reload(reload));
        }
        if self.reloading.is_none() && (self.revision != document.revision() || self.play.needs_reload()) {
            let (level, game) = (document.level().clone(), document.game().clone());
            self.revision = document.revision();
            if is_crowded(&level) || is_crowded(self.play.show.level()) {
                let reload = self.play.begin_reload();
                self.reloading = Some(start_errand(ctx, move || reload.to(level, game)));
            } else {
                self.play.reload(level, game);
            }
        }
        self.reloading.is_none()
    }

    fn apply_options(&mut self) {
        self.sound.set_volumes(self.options.volumes());
        self.play.show.set_comfort(self.options.comfort());
    }
}

/// The runtime's name for the key in that position.
fn control(key: Key) -> Control {
    let name = format!("{key:?}");
    Control::Key(match name.strip_prefix("Num") {
        Some(digit) => format!("Digit{digit}"),
        None if name.len() == 1 => format!("Key{name}"),
        None => name,
    })
}

impl Editor {
    /// The cell under the pointer as a place to stand in, if the pointer is on the canvas.
    pub(crate) fn pointed_feet(&self) -> Option<Vector> {
        let (tab, ctx) = (self.tab(), &self.ctx);
        let at = ctx.pointer_hover_pos().filter(|at| tab.camera.screen().contains(*at) && is_uncovered(ctx, *at))?;
        Some(self.feet_near(tab.camera.level_from_screen(at)))
    }

    /// The nearest place to `at` for feet in a cell of the level.
    pub(crate) fn feet_near(&self, at: Point) -> Vector {
        let Area { min, end } = self.tab().document.level().terrain.area();
        let mut cell = at.cell();
        (cell.x, cell.y) = (cell.x.clamp(min.x, end.x - 1), cell.y.clamp(min.y, end.y - 1));
        Vector::standing_in(cell)
    }

    pub(crate) fn feet_in_view(&self) -> Vector {
        let camera = &self.tab().camera;
        self.feet_near(camera.level_from_screen(camera.screen().center()))
    }

    /// A start at the pointer, or else at the stand-in, at the Start or in the middle of the view.
    pub(crate) fn launch_here(&self) -> Launch {
        let tab = self.tab();
        let stand_in = if let super::Subject::StandIn(feet) = tab.preview.subject() { Some(*feet) } else { None };
        let start = self
            .pointed_feet()
            .or(stand_in)
            .or_else(|| (!tab.document.level().has_start()).then(|| self.feet_in_view()));
        Launch { seed: tab.preview.seed(), start: start.map(point) }
    }

    /// The playtest on the canvas, while there is one.
    pub fn play(&self) -> Option<&Play> {
        self.playing.as_ref().map(|playing| &playing.play)
    }

    /// Starts a run of the level as it stands, which `then` is given with the revision that it is of.
    fn with_new_play(&mut self, heading: Replay, then: impl FnOnce(&mut Self, Play, Moment) + Send + 'static) {
        let (assets, tab) = (self.game().assets.clone(), self.tab().id);
        let start = move |document: &Document| {
            let (level, game, mut index) = (document.level(), document.game(), Index::default());
            let play = Play::playtest(level.clone(), game.clone(), &heading, &assets);
            play.map(|mut play| {
                index.update(&level.entities, game);
                play.show.actors.replace_index(index);
                (play, document.revision())
            })
        };
        self.work_out("Starting to play", start, move |editor, started| match started {
            Ok((play, revision)) if editor.tab().id == tab => then(editor, play, revision),
            Ok(_) => {}
            Err(error) => {
                editor.stop_playing();
                editor.warn(format!("The playtest cannot start: {error}"));
            }
        });
    }

    /// Plays the level on the canvas.
    pub fn start_playing(&mut self, launch: Launch) {
        self.play_from(launch.into(), Journey::default());
    }

    pub(crate) fn play_from(&mut self, heading: Replay, journey: Journey) {
        if self.playing.as_ref().is_some_and(|playing| playing.is_between_rooms) {
            return self.play_on(heading, journey);
        }
        self.stop_playing();
        self.preview().pause();
        self.prepare_preview();
        self.with_new_play(heading.clone(), |editor, play, revision| {
            editor.take_controls(play, revision, heading, journey)
        });
    }

    fn take_controls(&mut self, play: Play, revision: Moment, heading: Replay, journey: Journey) {
        let (tab, game) = (self.tab(), self.game());
        let (project, rules) = (game.project.clone(), game.game.clone());
        self.playing = Some(Playing {
            play,
            options: Options::default(),
            device: Device::Keyboard,
            font: Font::load(&game.assets),
            gamepads: Gamepads::open(),
            tab: tab.id,
            heading,
            journey,
            is_between_rooms: false,
            run: (Moment::now(), tab.preview.version()),
            revision,
            reloading: None,
            held: Held::default(),
            sound: Sound::new(game.assets.clone()),
            advanced_at: None,
            camera_before: tab.camera,
        });
        let read = move || {
            let mut options = Saves::of(UserFolders::find().as_ref(), &project, &rules).options;
            options.read().map(|()| options.get().clone())
        };
        self.workers.on_disk(read, |editor, read| match (read, &mut editor.playing) {
            (Ok(options), Some(playing)) => {
                playing.options = options;
                playing.apply_options();
            }
            (Err(fault), _) => editor.warn(fault),
            (Ok(_), None) => {}
        });
    }

    /// Goes back to editing, with the view on the player.
    pub fn stop_playing(&mut self) {
        self.keep_run();
        let Some(playing) = self.playing.take() else { return };
        let feet = playing.play.show.world().player().map(|player| point(player.body.feet));
        discard((playing.play, playing.reloading));
        let Some((tab, feet)) = self.tabs.iter_mut().find(|tab| tab.id == playing.tab).zip(feet) else { return };
        // The player stays at the same spot of the screen, so that the eye need not search.
        let spot = tab.camera.screen_from_level(feet);
        tab.camera.zoom_by(playing.camera_before.zoom() / tab.camera.zoom(), Some(spot));
        let inner = tab.camera.screen().shrink2(tab.camera.screen().size() * 0.15);
        if inner.is_positive() {
            tab.camera.pan(inner.clamp(spot) - spot);
        }
    }

    /// Stops time in the playtest on the canvas, so that the level can be changed.
    pub(crate) fn hold_playing(&mut self) {
        if let Some(playing) = self.playing.as_mut().filter(|playing| playing.play.flow() != Flow::Held) {
            playing.play.hold();
            playing.held = Held::default();
            self.keep_run();
        }
    }

    fn keep_run(&mut self) {
        if let Some((playing, recording)) =
            self.playing.as_ref().and_then(|playing| Some((playing, playing.play.recording()?)))
        {
            self.runs.note_playtest(playing.tab, playing.run.0, playing.run.1, recording.replay);
        }
    }

    fn play_again(&mut self) {
        self.keep_run();
        let Some(heading) = self.playing.as_ref().map(|playing| playing.heading.clone()) else { return };
        self.with_new_play(heading, |editor, play, revision| editor.go_on_playing(play, revision));
    }

    fn go_on_playing(&mut self, play: Play, revision: Moment) {
        let (Some(playing), tab) = (&mut self.playing, &self.tabs[self.active]) else { return };
        discard((std::mem::replace(&mut playing.play, play), playing.reloading.take()));
        (playing.tab, playing.run, playing.revision) = (tab.id, (Moment::now(), tab.preview.version()), revision);
        playing.apply_options();
    }

    /// Leaves through the doorway that the player has reached, with the keys that are held and the music going on.
    fn leave_by(&mut self, exit: &Exit) {
        let (beyond, from) = (self.beyond(exit), self.tab().level_id().unwrap_or_default());
        let Some(playing) = &mut self.playing else { return };
        match beyond {
            Ok(level) => {
                let (world, mut journey) = (playing.play.show.world(), playing.journey.clone());
                journey.pass(world, from, level.id, exit.entrance.clone());
                let seed = world.seed();
                playing.is_between_rooms = true;
                self.set_out(level.path, exit.entrance.clone(), Some((journey, seed)));
            }
            Err(fault) => {
                self.stop_playing();
                self.warn(fault);
            }
        }
    }

    fn play_on(&mut self, heading: Replay, journey: Journey) {
        self.keep_run();
        self.prepare_preview();
        self.with_new_play(heading.clone(), |editor, play, revision| {
            if let Some(playing) = &mut editor.playing {
                (playing.heading, playing.journey, playing.is_between_rooms) = (heading, journey, false);
            }
            editor.go_on_playing(play, revision);
        });
    }

    /// Gives a press or release to the playtest on the canvas. Returns whether it has a use for that control.
    pub fn control_play(&mut self, control: &Control, is_down: bool) -> bool {
        let Some(playing) = &mut self.playing else { return false };
        let action = playing.options.bindings.action(control);
        let rewinds = playing.options.bindings.rewind_controls().any(|rewind| rewind == *control);
        if !(action.is_some() || rewinds || control.name() == "KeyR") {
            return false;
        }
        if !is_down {
            playing.held.release(control);
        } else if playing.held.press(control, action.map_or(Buttons::NONE, Action::button)) {
            playing.device = control.device();
            match action {
                Some(Action::Pause) => self.hold_playing(),
                None if !rewinds => self.play_again(),
                _ => {}
            }
        }
        true
    }

    /// Takes the game's keys out of a frame's input, before they can be read as shortcuts.
    pub(crate) fn take_game_keys(&mut self, input: &mut RawInput) {
        if self.playing.is_none() {
            return;
        }
        let is_elsewhere =
            self.ctx.text_edit_focused() || !self.dialogs.is_empty() || egui::Popup::is_any_open(&self.ctx);
        if is_elsewhere || input.events.contains(&Event::WindowFocused(false)) {
            return self.hold_playing();
        }
        input.events.retain(|event| match *event {
            Event::Key { key: Key::Escape, pressed: true, .. } if !self.toolbox.is_busy() => {
                self.stop_playing();
                false
            }
            Event::Key { key, physical_key, pressed, modifiers, .. }
                if !pressed || !(modifiers.command || modifiers.alt) =>
            {
                !(self.control_play(&control(physical_key.unwrap_or(key)), pressed) && pressed)
            }
            _ => true,
        });
    }

    /// Runs the ticks of the playtest on the canvas that are due by `now`, in seconds.
    pub fn advance_play(&mut self, now: f64) {
        if self.is_arriving() {
            return;
        }
        // The next room may still be starting on the worker.
        if self.is_behind() && self.playing.as_ref().is_some_and(|playing| playing.is_between_rooms) {
            return;
        }
        if self.playing.as_ref().is_some_and(|playing| playing.tab != self.tab().id || playing.is_between_rooms) {
            return self.stop_playing();
        }
        let pressed = self.playing.as_mut().map(|playing| playing.gamepads.changes()).unwrap_or_default();
        pressed.into_iter().for_each(|(control, is_down)| _ = self.control_play(&control, is_down));
        let (Some(playing), document) = (&mut self.playing, &self.tabs[self.active].document) else { return };
        if !playing.catch_up(document, &self.ctx) {
            return playing.advanced_at = None;
        }
        playing.sound.music(Music::of(&document.game().look, Some(&document.level().settings)));
        let (before, passed) = (playing.play.flow(), playing.advanced_at.map_or(0.0, |then| (now - then).max(0.0)));
        let since = Instant::now();
        for _ in 0..playing.play.ticks_due(passed) {
            let (held, rewinds) = (playing.held.next_tick(), playing.options.bindings.holds_rewind(&playing.held));
            if playing.play.tick_without_reloading(held, rewinds) {
                let world = playing.play.show.world();
                playing.sound.play(world, world.events(), playing.play.view());
            }
            if !playing.catch_up(document, &self.ctx) || since.elapsed() > LONGEST_TICKING {
                break;
            }
        }
        playing.advanced_at = (!playing.is_at_rest()).then_some(now);
        if let Some(exit) = doorway_taken(playing.play.show.world()) {
            self.leave_by(&exit);
        } else if playing.play.is_over() && playing.play.show.world().outcome() == Outcome::Won {
            let ticks =
                playing.play.recording().map(|recording| format!(" in {}", clock_time(recording.replay.tick_count())));
            self.stop_playing();
            self.tell(format!("Won{}", ticks.unwrap_or_default()));
        } else if playing.play.flow() == Flow::Held && before != Flow::Held {
            self.keep_run();
        }
    }
}
