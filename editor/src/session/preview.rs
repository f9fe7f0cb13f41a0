//! The real simulation, running on the canvas with no player.

use ledge_format::Buttons;
use ledge_project::Assets;
use ledge_sim::{DEFAULT_SEED, TICKS_PER_SECOND, World};
use ledge_stage::Show;

use super::Editor;
use crate::document::{Document, Moment};

/// After a long frame the preview falls behind rather than making the next one longer still.
const LONGEST_FRAME_SECONDS: f64 = 0.25;

/// One level's preview. It starts paused.
#[derive(Default)]
pub struct Preview {
    show: Option<Show>,
    /// The revision of the document that the show has.
    revision: Moment,
    is_playing: bool,
    /// When it was last advanced while playing, in seconds.
    clock: Option<f64>,
    /// The part of a tick that has passed since the last one.
    spare_ticks: f64,
}

impl Preview {
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn toggle(&mut self) {
        (self.is_playing, self.clock) = (!self.is_playing, None);
    }

    /// Pauses, and runs one tick.
    pub fn step(&mut self) {
        self.is_playing = false;
        self.show.iter_mut().for_each(|show| show.step(|world| _ = world.step(Buttons::NONE)));
    }

    pub fn reset(&mut self) {
        *self = Self::default();
    }

    pub fn show(&mut self) -> Option<&mut Show> {
        self.show.as_mut()
    }

    pub fn tick(&self) -> u64 {
        self.show.as_ref().map_or(0, |show| show.world().tick())
    }

    /// How far to draw between the last two ticks, and the time in seconds.
    pub fn moment(&self) -> (f32, f64) {
        let alpha = if self.is_playing { self.spare_ticks } else { 1.0 };
        (alpha as f32, (self.tick() as f64 + alpha - 1.0).max(0.0) / f64::from(TICKS_PER_SECOND))
    }

    /// Runs the ticks that are due by `now`, if it is playing.
    pub fn advance(&mut self, now: f64) {
        let Some(show) = self.show.as_mut().filter(|_| self.is_playing) else { return };
        let passed = self.clock.replace(now).map_or(0.0, |then| (now - then).clamp(0.0, LONGEST_FRAME_SECONDS));
        let due = self.spare_ticks + passed * f64::from(TICKS_PER_SECOND);
        (0..due as u32).for_each(|_| show.step(|world| _ = world.step(Buttons::NONE)));
        self.spare_ticks = due.fract();
    }

    fn follow(&mut self, document: &Document, assets: &Assets) {
        let (level, game) = (document.level().clone(), document.game().clone());
        match &mut self.show {
            Some(_) if self.revision == document.revision() => {}
            Some(show) => show.reload(level, game),
            None => {
                let world = World::without_player(&level, &game, DEFAULT_SEED);
                self.show = Some(Show::new(level, game, world, assets));
            }
        }
        self.revision = document.revision();
    }
}

impl Editor {
    /// Brings the preview up to date with the level, so that an edit shows at once.
    pub(crate) fn prepare_preview(&mut self) {
        let tab = &mut self.tabs[self.active];
        if tab.is_open() {
            tab.preview.follow(&tab.document, &self.games[tab.game].assets);
        }
    }
}
