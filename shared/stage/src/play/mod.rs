//! One level being played, in either window: fixed ticks, recording and rewind, and the camera and HUD.

mod picture;
mod reload;

use std::sync::Arc;

use glam::Vec2;
use ledge_format::{Buttons, Game, Level, Replay};
use ledge_project::Assets;
use ledge_render::{View, actors::point};
use ledge_sim::{EventKind, Outcome, World};
use ledge_timeline::{Cue, NoWayIn, Past, Recording, Script, Take};

pub use self::reload::Reload;
use crate::{
    Show,
    camera::{Camera, Drift, Limits, Subject, Zone},
    clock::{Clock, TICK_SECONDS},
    hud::Hud,
    steady::Steady,
};

/// A rewind gets quicker by a tick a tick after each of these, up to the most.
const REWIND_GEAR_TICKS: u64 = 45;
const FASTEST_REWIND: u64 = 6;
/// How long a win or the last death shows before its screen opens.
const LINGER_TICKS: u32 = 45;

/// Which way time goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// As in any game.
    Forwards,
    /// It is being rewound, and has been for this many ticks of the clock.
    Backwards(u64),
    /// It stands still until a button is held, so that the level can be changed first.
    Held,
}

/// A level with someone playing it.
pub struct Play {
    /// What is drawn of it. Change its level through [`Play::reload`].
    pub show: Show,
    /// What follows the player.
    pub camera: Camera,
    /// What is drawn over it.
    pub hud: Hud,
    pub(crate) zones: Vec<Zone>,
    /// What the camera follows if there is no player.
    drift: Drift,
    steady: Steady,
    /// The player takes over when its inputs end.
    script: Script,
    take: Take,
    /// Where a rewind has come to, while that is still in the level as it was before an edit.
    outdated_past: Option<World>,
    is_playtest: bool,
    flow: Flow,
    restarts_next: bool,
    clock: Clock,
    ticks_shown: u64,
    ticks_since_end: u32,
    ticks_dead: u32,
    ticks_since_respawn: u32,
}

impl Play {
    /// A level with no player, to go on behind a menu.
    pub fn backdrop(mut level: Level, game: Arc<Game>, seed: u64, assets: &Assets) -> Self {
        let drift = Drift::through(&level, &game.camera);
        // The hero and the first sign would stand right under the menu.
        level.entities = level
            .entities
            .into_iter()
            .filter(|(_, entity)| !matches!(&**entity.type_name(), "Start" | "Sign"))
            .collect();
        let world = World::without_player(&level, &game, seed);
        let mut play = Self { drift, ..Self::of(Show::new(level, game, world, assets), &Replay::default()) };
        play.settle_camera();
        play
    }

    /// A level of a game, as players get it. `heading` states how the run starts, and `deaths` are the lives lost before.
    pub fn for_real(
        level: Level,
        game: Arc<Game>,
        heading: &Replay,
        deaths: u32,
        assets: &Assets,
    ) -> Result<Self, NoWayIn> {
        let mut world = Script::of(heading).world_with_lives(&level, &game)?;
        world.carry_deaths(deaths);
        Ok(Self::of(Show::new(level, game, world, assets), heading))
    }

    /// A level with no limit on lives, which can be rewound. It starts as `replay` says, and plays its inputs first.
    pub fn playtest(level: Level, game: Arc<Game>, replay: &Replay, assets: &Assets) -> Result<Self, NoWayIn> {
        let world = Script::of(replay).world(&level, &game)?;
        let mut play = Self { is_playtest: true, ..Self::of(Show::new(level, game, world, assets), replay) };
        play.take.allow_rewind(play.show.world());
        Ok(play)
    }

    fn of(show: Show, replay: &Replay) -> Self {
        let (zones, drift) = (zones_of(show.world(), show.level()), Drift::default());
        Self {
            camera: settled_camera(&show, &zones, subject(&show, drift, 0)),
            zones,
            drift,
            steady: Steady::default(),
            hud: Hud::default(),
            script: Script::of(replay),
            take: Take::new(show.world(), show.level(), show.game(), replay),
            outdated_past: None,
            is_playtest: false,
            flow: Flow::Forwards,
            restarts_next: false,
            clock: Clock::default(),
            ticks_shown: 0,
            ticks_since_end: 0,
            ticks_dead: 0,
            ticks_since_respawn: u32::MAX,
            show,
        }
    }

    /// How many calls of [`Play::tick`] are due now that `seconds` more have passed.
    pub fn ticks_due(&mut self, seconds: f64) -> u32 {
        self.clock.ticks_due(seconds, 1.0)
    }

    /// Spends one tick of the clock. Returns whether the world made a step, so that its events are news.
    pub fn tick(&mut self, held: Buttons, holds_rewind: bool) -> bool {
        let has_stepped = self.tick_without_reloading(held, holds_rewind);
        if self.needs_reload() {
            self.reload(self.show.level().clone(), self.show.game().clone());
        }
        has_stepped
    }

    /// The same, but a rewind past an edit leaves it [in need of a reload](Self::needs_reload).
    pub fn tick_without_reloading(&mut self, held: Buttons, holds_rewind: bool) -> bool {
        self.flow = match self.flow {
            Flow::Backwards(ticks) if holds_rewind => Flow::Backwards(ticks + 1),
            _ if holds_rewind && self.is_playtest => Flow::Backwards(0),
            Flow::Backwards(_) | Flow::Held if held == Buttons::NONE && !self.restarts_next => Flow::Held,
            _ => Flow::Forwards,
        };
        match self.flow {
            Flow::Forwards => self.step(held),
            Flow::Backwards(ticks) => self.step_back((1 + ticks / REWIND_GEAR_TICKS).min(FASTEST_REWIND)),
            Flow::Held => {}
        }
        self.flow == Flow::Forwards
    }

    fn step(&mut self, held: Buttons) {
        let mut cue = self.script.cue(self.show.world().tick()).unwrap_or(Cue { restarts: false, buttons: held });
        cue.restarts |= std::mem::take(&mut self.restarts_next);
        self.show.step(|world| cue.play(world));
        self.ticks_shown += 1;
        let world = self.show.world();
        self.take.played(cue, world);
        self.hud.tick(world);
        self.ticks_dead =
            if world.outcome() == Outcome::Dead && !world.is_game_over() { self.ticks_dead + 1 } else { 0 };
        self.ticks_since_respawn = self.ticks_since_respawn.saturating_add(1);
        self.ticks_since_end =
            if world.outcome() == Outcome::Won || world.is_game_over() { self.ticks_since_end + 1 } else { 0 };
        if cue.restarts || world.events().iter().any(|event| event.kind == EventKind::Respawned) {
            self.show.change_world(|_| {});
            self.settle_camera();
            self.ticks_since_respawn = 0;
        } else {
            self.move_camera();
        }
    }

    fn step_back(&mut self, ticks: u64) {
        // Whoever rewinds a replay takes over from it.
        self.script = Script::nobody(self.script.seed);
        (self.ticks_dead, self.ticks_since_end, self.ticks_since_respawn) = (0, 0, u32::MAX);
        match self.take.rewind(ticks).unwrap_or_else(|| Past::Current(self.show.world().clone())) {
            Past::Current(past) => self.show_past(past),
            Past::Outdated(past) => self.outdated_past = Some(past),
        }
    }

    fn show_past(&mut self, past: World) {
        self.show.step_back(past);
        self.move_camera();
    }

    fn move_camera(&mut self) {
        let limits = Limits { level: self.show.level().size(), zones: &self.zones };
        self.camera.follow(subject(&self.show, self.drift, self.ticks_shown), &self.show.game().camera, limits);
    }

    /// Stops time until a button is held.
    pub fn hold(&mut self) {
        self.flow = Flow::Held;
    }

    /// Which way time goes.
    pub fn flow(&self) -> Flow {
        self.flow
    }

    /// Has the next tick start at the last checkpoint.
    pub fn restart_from_checkpoint(&mut self) {
        self.restarts_next = true;
    }

    /// The run so far, unless nothing has been pressed in it.
    pub fn recording(&self) -> Option<Recording> {
        self.take.has_input().then(|| self.take.recording(self.latest_world()))
    }

    /// The world that the take has come to, which may not be on show yet.
    fn latest_world(&self) -> &World {
        self.outdated_past.as_ref().unwrap_or(self.show.world())
    }

    /// Cuts to the player, who is somewhere else now.
    fn settle_camera(&mut self) {
        self.camera = settled_camera(&self.show, &self.zones, subject(&self.show, self.drift, self.ticks_shown));
    }

    /// Whether the run ended long enough ago for its screen to open.
    pub fn is_over(&self) -> bool {
        self.ticks_since_end >= LINGER_TICKS
    }

    /// How far the picture is from the last tick but one to the last.
    pub fn alpha(&self) -> f32 {
        if self.flow == Flow::Held { 1.0 } else { self.clock.alpha() }
    }

    /// The time that animations go by. It stands still in a pause.
    pub fn time(&self) -> f64 {
        let part = if self.flow == Flow::Forwards { self.alpha() } else { 1.0 };
        (self.ticks_shown as f64 + f64::from(part)) * TICK_SECONDS
    }

    /// The part of the level that is on screen.
    pub fn view(&self) -> View {
        self.camera.view(&self.show.game().camera, self.alpha()).moved(self.show.effects.shake(self.alpha()))
    }
}

/// Behind the title the view drifts freely.
fn zones_of(world: &World, level: &Level) -> Vec<Zone> {
    Zone::among(world.player().into_iter().flat_map(|_| level.entities.values()))
}

fn settled_camera(show: &Show, zones: &[Zone], subject: Subject) -> Camera {
    Camera::on(subject.centre, &show.game().camera, Limits { level: show.level().size(), zones })
}

fn subject(show: &Show, drift: Drift, ticks_shown: u64) -> Subject {
    let Some(player) = show.world().player() else { return drift.after(ticks_shown as f64 * TICK_SECONDS) };
    // The feet stay put when the player ducks, and so must the camera.
    let centre = point(player.body.feet) - Vec2::Y * show.game().player.body.y as f32 / 2.0;
    Subject { centre, has_footing: player.body.grounded || player.climbing }
}
