//! Reading testers' runs from the files and folders that they send.

use std::{
    fs,
    path::{Path, PathBuf},
};

use ledge_format::Replay;
use ledge_project::{FileError, load};

use super::{Dock, Editor};
use crate::{names::has_ending, timeline::Owner};

pub(super) fn is_replay(path: &Path) -> bool {
    has_ending(path, "replay")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The replays at `path`: itself, or those in it and in its own folders, one for each tester.
fn replays_at(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let within = entries(path).flat_map(|entry| entries(&entry).chain([entry]));
    let mut files: Vec<_> = within.filter(|file| is_replay(file) && file.is_file()).collect();
    files.sort();
    files
}

/// Whether a dropped folder is one of runs, and not a game or its levels, which may have proofs.
pub(super) fn holds_runs(folder: &Path) -> bool {
    let is_level = |file: PathBuf| has_ending(&file, "ron");
    folder.is_dir() && !entries(folder).any(is_level) && !replays_at(folder).is_empty()
}

impl Editor {
    /// Adds the runs in these files and folders. Each goes to the level that it names, or else to the open one.
    pub fn add_runs(&mut self, paths: Vec<PathBuf>) {
        let (tab, game) = (self.tab().id, self.tab().game);
        let read = move || {
            let files = paths.iter().flat_map(|path| replays_at(path));
            files.map(|file| load(&file, Replay::parse).map(|replay| (file, replay))).collect::<Vec<_>>()
        };
        self.workers.on_disk(read, move |editor, read| {
            let (mut here, mut elsewhere, mut unknown, mut faults) = (0, 0, 0, Vec::<FileError>::new());
            let own_id = editor.find_tab(tab).and_then(|tab| tab.level_id());
            for (file, replay) in read.into_iter().filter_map(|read| read.map_err(|fault| faults.push(fault)).ok()) {
                let listed = editor.games[game].levels.iter().map(|level| &level.entry.id).chain(&own_id);
                let known =
                    replay.level.as_deref().and_then(|id| listed.into_iter().find(|known| &***known == id)).cloned();
                *match (&replay.level, &known) {
                    (Some(_), None) => &mut unknown,
                    (_, Some(id)) if Some(id) != own_id.as_ref() => &mut elsewhere,
                    _ => &mut here,
                } += 1;
                editor.runs.note_file(known.map_or(Owner::Tab(tab), |id| Owner::Level(game, id)), file, replay);
            }
            let parts = [
                (here, "of this level"),
                (elsewhere, "of other levels, shown there"),
                (unknown, "of no level of this game, shown here"),
            ];
            let parts: Vec<_> =
                parts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).collect();
            let added = if parts.is_empty() {
                "No runs were added".into()
            } else {
                format!("Runs added: {}", parts.join("; "))
            };
            match faults.first() {
                Some(first) => editor.warn(format!("{added}. {} cannot be read. {first}", faults.len())),
                None if parts.is_empty() => editor.warn(format!("{added}: there is no .replay file there")),
                None => editor.tell(added),
            }
            if !parts.is_empty() {
                (editor.settings.view.dock, editor.settings.view.trails) = (Some(Dock::Runs), true);
            }
        });
    }
}
