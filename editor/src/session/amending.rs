//! Having a game's open levels follow a change that has been made throughout its files, on a worker.

use ledge_format::{Level, Name};

use super::{Editor, Tab, TabId, workers::Reply};
use crate::{
    discard::discard,
    document::{Document, Moment},
    tools::Input,
};

/// A copy of what a tab holds.
pub(super) struct OpenLevel {
    pub tab: TabId,
    /// What its game knows it by.
    pub id: Option<Name>,
    pub document: Document,
    /// The level as its file has it.
    pub base: Level,
    /// The state of its history that its file holds.
    pub saved: Moment,
}

impl Editor {
    fn revisions_in(&self, game: usize) -> Vec<(TabId, Moment)> {
        self.tabs.iter().filter(|tab| tab.game == game).map(|tab| (tab.id, tab.document.revision())).collect()
    }

    /// Does `amend` to every open level of the game of that index, and `then` goes on.
    pub(super) fn amend_levels(&mut self, game: usize, amend: impl Fn(&mut OpenLevel) + Send + 'static, then: Reply) {
        self.input(Input::Abort);
        let copy = |tab: &mut Tab| OpenLevel {
            tab: tab.id,
            id: tab.level_id(),
            document: tab.document.twin(),
            base: tab.base.clone(),
            saved: tab.saved,
        };
        let mut levels: Vec<_> = self.tabs.iter_mut().filter(|tab| tab.game == game).map(copy).collect();
        let origins = self.revisions_in(game);
        self.insist_on("Updating the open levels", move || {
            levels.iter_mut().for_each(&amend);
            Box::new(move |editor| {
                // A panel changes a level without waiting its turn.
                if editor.revisions_in(game) != origins {
                    discard(levels);
                    return editor.amend_levels(game, amend, then);
                }
                for (tab, level) in editor.tabs.iter_mut().filter(|tab| tab.game == game).zip(&mut levels) {
                    std::mem::swap(&mut tab.document, &mut level.document);
                    std::mem::swap(&mut tab.base, &mut level.base);
                    tab.saved = level.saved;
                }
                discard(levels);
                then(editor);
            })
        });
    }
}
