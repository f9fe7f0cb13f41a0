//! Where in its flipbook a body is.

use std::sync::Arc;

use ledge_format::look::Action;

use super::{
    TICK_SECONDS,
    flipbook::{Flipbook, Moment},
    motion::{Cue, side_of},
    point,
};

pub(super) struct Playhead {
    pub book: Arc<Flipbook>,
    /// The action whose strip plays, and for how long it has.
    shown: (Action, f32),
    /// Where in the strip, if the simulation decides that.
    share: Option<f32>,
    /// What plays through once before the body's own action shows again.
    interlude: Option<Action>,
    /// -1 for left, or 1.
    pub side: f32,
}

impl Playhead {
    /// Starts in the middle of `cue`: `phase` of the way through a loop, or at the end of anything else.
    pub fn new(book: Arc<Flipbook>, cue: &Cue, phase: f32) -> Self {
        let seconds =
            book.strip(cue.action).map_or(0.0, |strip| strip.seconds() * if strip.once { 1.0 } else { phase });
        let shown = (book.shown_for(cue.action).unwrap_or(cue.action), seconds);
        Self { book, shown, share: cue.phase, interlude: None, side: side_of(cue.body.facing) }
    }

    /// Plays `action` once, if it has a strip of its own.
    pub fn interrupt(&mut self, action: Action) {
        if self.book.own(action).is_some() {
            (self.interlude, self.shown) = (Some(action), (action, -TICK_SECONDS));
        }
    }

    pub fn tick(&mut self, cue: &Cue) {
        let is_still = cue.action == Action::Climb && point(cue.body.velocity) == glam::Vec2::ZERO;
        let seconds = self.shown.1 + if is_still && self.interlude.is_none() { 0.0 } else { TICK_SECONDS };
        self.interlude = self.interlude.filter(|&interlude| {
            let gives_way =
                if interlude == Action::Land { cue.action != Action::Idle } else { cue.action == Action::Hurt };
            !gives_way && self.book.own(interlude).is_some_and(|strip| seconds + 1e-4 < strip.seconds())
        });
        let action = self.interlude.or(self.book.shown_for(cue.action)).unwrap_or(cue.action);
        self.shown = (action, if action == self.shown.0 { seconds } else { 0.0 });
        // A stand-in keeps its own pace.
        (self.share, self.side) = (cue.phase.filter(|_| action == cue.action), side_of(cue.body.facing));
    }

    pub fn moment(&self) -> (Action, Moment) {
        (self.shown.0, self.share.map_or(Moment::Seconds(self.shown.1), Moment::Share))
    }
}
