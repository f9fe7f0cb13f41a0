//! The editor's part in the preview: keeping it up with the level, and giving it sources to try and runs to play.

use ledge_format::Replay;

use super::Preview;
use crate::{session::Editor, tools::wires::Tried};

impl Editor {
    /// The preview of the level on the canvas.
    pub fn preview(&mut self) -> &mut Preview {
        &mut self.tab_mut().preview
    }

    /// Tries the source that was just clicked: its socket at any time, or the source itself while the preview plays.
    pub(crate) fn try_clicked_source(&mut self) {
        let Some(Tried { source, is_by_socket }) = self.toolbox.kit.tried.take() else { return };
        if self.playing.is_some() {
            if is_by_socket {
                self.warn("A playtest is under way: work it as a player would");
            }
        } else if is_by_socket || self.preview().is_playing() {
            self.preview().try_source(&source);
            self.ctx.request_repaint();
        }
    }

    /// Plays `replay` on the timeline, under that name.
    pub fn watch(&mut self, title: &str, replay: &Replay) {
        self.stop_playing();
        self.preview().watch(title, replay);
        self.ctx.request_repaint();
    }

    /// Brings the preview up to date with the level, so that an edit shows at once.
    pub(crate) fn prepare_preview(&mut self) {
        let (assets, tab) = (self.game().assets.clone(), &mut self.tabs[self.active]);
        if tab.is_open() {
            tab.preview.follow(&tab.document, &assets, &self.ctx);
        }
    }
}
