//! Joining a change to a level's file with the unsaved edits of its tab.

use std::collections::BTreeSet;

use ledge_format::{
    Level,
    compare::{Conflict, Side, merge},
};

use super::{Derived, Editor, Tab};
use crate::document::{Content, Moment};

/// What a level's file holds now, while that has yet to be merged.
pub struct Incoming {
    level: Level,
    digest: u64,
    /// The conflicts that go to the file's side, by what they are about.
    pub takes_file: BTreeSet<String>,
    /// Whether the designer has settled the conflicts that were last shown.
    is_settled: bool,
    merged: Derived<(Moment, BTreeSet<String>), Outcome>,
}

struct Outcome {
    /// The tab's revision and the choices that it is for.
    of: (Moment, BTreeSet<String>),
    content: Content,
    conflicts: Vec<Conflict>,
    equals_file: bool,
}

impl Incoming {
    pub(super) fn new(level: Level, digest: u64) -> Self {
        Self { level, digest, takes_file: BTreeSet::new(), is_settled: false, merged: Derived::default() }
    }

    /// What both the designer and the file changed, and differently.
    pub fn conflicts(&self) -> &[Conflict] {
        self.merged.latest().map_or(&[], |outcome| &outcome.conflicts)
    }

    /// Has the merge go ahead with the choices as they stand.
    pub fn settle(&mut self) {
        self.is_settled = true;
    }
}

impl Editor {
    /// Merges what has come in, by itself if nothing conflicts. A stroke that is under way ends first.
    pub(super) fn merge_incoming(&mut self) {
        let busy = (self.toolbox.is_busy() || self.is_behind()).then(|| self.tab().id);
        let ctx = self.ctx.clone();
        let merged =
            self.tabs.iter_mut().filter(|tab| Some(tab.id) != busy).filter_map(|tab| merge_into(tab, &ctx)).last();
        if let Some(title) = merged {
            self.tell(format!("“{title}” changed on disk, and that is merged with your changes"));
        }
    }
}

/// Returns the level's title if the merge was made and brought something new.
fn merge_into(tab: &mut Tab, ctx: &egui::Context) -> Option<String> {
    let incoming = tab.incoming.as_mut()?;
    let wanted = (tab.document.revision(), incoming.takes_file.clone());
    let outcome = incoming.merged.get(ctx, wanted.clone(), || {
        let (base, ours, theirs) = (tab.base.clone(), tab.document.content(), incoming.level.clone());
        let (game, of) = (tab.document.game().clone(), wanted.clone());
        move || {
            let mut merged = merge(&base, ours.level(), &theirs, &game, |_| Side::Ours);
            if !of.1.is_empty() {
                let conflicts = merged.conflicts;
                merged = merge(&base, ours.level(), &theirs, &game, |index| {
                    if of.1.contains(&conflicts[index].what) { Side::Theirs } else { Side::Ours }
                });
            }
            Outcome {
                of,
                content: ours
                    .become_like(&merged.value, &game)
                    .unwrap_or_else(|_| Content::new(merged.value.clone(), &game)),
                equals_file: merged.value == theirs,
                conflicts: merged.conflicts,
            }
        }
    });
    let outcome =
        outcome.filter(|outcome| outcome.of == wanted && (outcome.conflicts.is_empty() || incoming.is_settled))?;
    let (content, equals_file, state) = (outcome.content.clone(), outcome.equals_file, tab.document.history().state());
    let incoming = tab.incoming.take()?;
    tab.document.replace("Merge changes from disk", content);
    // No state of the history but this one can be what the file holds.
    tab.saved = if equals_file { tab.document.history().state() } else { Moment::now() };
    tab.known.set(incoming.digest);
    crate::discard::discard(std::mem::replace(&mut tab.base, incoming.level));
    (tab.document.history().state() != state).then(|| tab.title())
}
