//! One tick of the level, and what follows from a death or a win.

use ledge_format::Buttons;
use ledge_sim::{EventKind, Who};
use ledge_stage::{Flow, journey::doorway_taken};

use super::Session;
use crate::{event_log::Happening, screens::Screen};

impl Session {
    /// Play stands still under the pause and all that opens over it.
    pub(super) fn is_running(&self) -> bool {
        self.screens().all(|screen| screen != Screen::Pause)
    }

    pub(super) fn tick(&mut self) {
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
}
