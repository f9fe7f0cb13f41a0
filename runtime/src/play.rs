//! One level being played: fixed ticks, and the camera and HUD that follow them.

use std::sync::Arc;

use glam::Vec2;
use ledge_format::{Buttons, Game, Level};
use ledge_project::Assets;
use ledge_render::View;
use ledge_sim::{EventKind, Outcome, TICKS_PER_SECOND, World};
use ledge_stage::{
    Show,
    camera::{Camera, Subject},
    hud::Hud,
};

const TICK_SECONDS: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// After a longer stall the game carries on rather than run ahead unseen.
const MOST_CATCH_UP_SECONDS: f64 = 0.25;
/// How long a win or the last death shows before its screen opens.
const LINGER_TICKS: u32 = 45;
const DEATH_WIPE_TICKS: f32 = 14.0;
/// How long the title's view takes to drift across a level and back, for each tile of its width.
const DRIFT_SECONDS_PER_TILE: f32 = 2.0;

pub(crate) struct Play {
    pub show: Show,
    pub camera: Camera,
    pub hud: Hud,
    /// The rest of a replay. The player takes over when it ends.
    replay: Box<dyn Iterator<Item = Buttons>>,
    /// Time that has passed and is not yet a whole tick.
    owed_seconds: f64,
    ticks_shown: u64,
    ticks_since_end: u32,
    ticks_dead: u32,
    ticks_since_respawn: u32,
}

impl Play {
    pub fn new(
        level: Level,
        game: Arc<Game>,
        world: World,
        assets: &Assets,
        replay: Box<dyn Iterator<Item = Buttons>>,
    ) -> Self {
        let show = Show::new(level, game, world, assets);
        let camera = settled_camera(&show, 0);
        Self {
            show,
            camera,
            hud: Hud::default(),
            replay,
            owed_seconds: 0.0,
            ticks_shown: 0,
            ticks_since_end: 0,
            ticks_dead: 0,
            ticks_since_respawn: u32::MAX,
        }
    }

    /// How many ticks are due now that `seconds` more have passed.
    pub fn ticks_due(&mut self, seconds: f64) -> u32 {
        // A display that runs at the tick rate gives frames a hair too short or too long, which
        // would now and then mean no tick and then two.
        let seconds = if (seconds - TICK_SECONDS).abs() < 0.0002 { TICK_SECONDS } else { seconds };
        self.owed_seconds += seconds.min(MOST_CATCH_UP_SECONDS);
        let due = (self.owed_seconds / TICK_SECONDS).floor();
        self.owed_seconds -= due * TICK_SECONDS;
        due as u32
    }

    /// Runs one tick with the replay's buttons, or else with `held`.
    pub fn tick(&mut self, held: Buttons) {
        let buttons = self.replay.next().unwrap_or(held);
        self.show.step(buttons);
        self.ticks_shown += 1;
        let world = self.show.world();
        self.hud.tick(world);
        self.ticks_dead =
            if world.outcome() == Outcome::Dead && !world.is_game_over() { self.ticks_dead + 1 } else { 0 };
        self.ticks_since_respawn = self.ticks_since_respawn.saturating_add(1);
        self.ticks_since_end =
            if world.outcome() == Outcome::Won || world.is_game_over() { self.ticks_since_end + 1 } else { 0 };
        if world.events().iter().any(|event| event.kind == EventKind::Respawned) {
            self.settle_camera();
            self.ticks_since_respawn = 0;
        } else {
            self.camera.follow(
                subject(&self.show, self.ticks_shown),
                &self.show.game().camera,
                self.show.level().size(),
            );
        }
    }

    /// Cuts to the player, who is somewhere else now.
    pub fn settle_camera(&mut self) {
        self.camera = settled_camera(&self.show, self.ticks_shown);
    }

    /// How far the wipe that hides the cut to a checkpoint is closed, from 0 to 1.
    pub fn darkness_of_death(&self) -> f32 {
        let progress = |ticks: f32| ((ticks + self.alpha()) / DEATH_WIPE_TICKS).clamp(0.0, 1.0);
        let respawn_ticks = (self.show.game().player.respawn_time / TICK_SECONDS) as f32;
        let closing =
            if self.ticks_dead > 0 { progress(self.ticks_dead as f32 + DEATH_WIPE_TICKS - respawn_ticks) } else { 0.0 };
        closing.max(1.0 - progress(self.ticks_since_respawn as f32))
    }

    /// Whether the run ended long enough ago for its screen to open.
    pub fn is_over(&self) -> bool {
        self.ticks_since_end >= LINGER_TICKS
    }

    /// How far the picture is from the last tick but one to the last.
    pub fn alpha(&self) -> f32 {
        (self.owed_seconds / TICK_SECONDS) as f32
    }

    /// The time that animations go by. It stands still in a pause.
    pub fn time(&self) -> f64 {
        self.ticks_shown as f64 * TICK_SECONDS + self.owed_seconds
    }

    /// The part of the level that is on screen.
    pub fn view(&self) -> View {
        self.camera.view(&self.show.game().camera, self.alpha()).moved(self.show.effects.shake(self.alpha()))
    }
}

fn settled_camera(show: &Show, ticks_shown: u64) -> Camera {
    Camera::on(subject(show, ticks_shown).centre, &show.game().camera, show.level().size())
}

/// The player, or behind the title, where there is none, a point that drifts across the level.
fn subject(show: &Show, ticks_shown: u64) -> Subject {
    if let Some(player) = show.world().player() {
        // The feet stay put when the player ducks, and so must the camera.
        let centre = Vec2::from(player.body.feet.to_f32()) - Vec2::Y * show.game().player.body.y as f32 / 2.0;
        return Subject { centre, has_footing: player.body.grounded || player.climbing };
    }
    let (size, view) = (show.level().size(), show.game().camera.view);
    let room = (size.width as f32 - view.x as f32).max(1.0);
    let angle =
        ticks_shown as f32 * TICK_SECONDS as f32 / (room * DRIFT_SECONDS_PER_TILE).max(60.0) * std::f32::consts::PI;
    let x = view.x as f32 / 2.0 + room * (1.0 - angle.cos()) / 2.0;
    Subject { centre: Vec2::new(x, size.height as f32 / 2.0), has_footing: true }
}
