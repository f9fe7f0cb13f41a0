//! The dialogs of importing and exporting, the work that they wait for, and exporting itself.

use std::{path::PathBuf, sync::Arc};

use ledge_convert::{Export, Progress, TerrainArt};
use ledge_render::Thumbnails;

use super::{Dialog, Editor, MapImport};
use crate::names;

/// Work that stops when the dialog that holds this is closed.
#[derive(Default)]
pub struct Job(Arc<Progress>);

impl Job {
    /// What its worker reports to.
    pub fn progress(&self) -> Arc<Progress> {
        self.0.clone()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// A dialog about a map from another editor, or for one.
pub enum Converting {
    /// What to make of a map.
    Import(Box<MapImport>),
    /// Whether an export may replace that file.
    Replace(PathBuf),
    /// Files are being written, under that title.
    Working(&'static str, Job),
    /// An export is in that file, and could not carry these things.
    Exported(PathBuf, Vec<String>),
}

impl Editor {
    pub(super) fn show_job(&mut self, title: &'static str) -> Arc<Progress> {
        let job = Job::default();
        let progress = job.progress();
        self.show(Dialog::Converting(Converting::Working(title, job)));
        progress
    }

    /// Closes the dialog of a job. Returns whether it was still open.
    pub(super) fn end_job(&mut self, progress: &Arc<Progress>) -> bool {
        let before = self.dialogs.len();
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Converting(Converting::Working(_, job)) if Arc::ptr_eq(&job.0, progress)));
        self.dialogs.len() < before
    }

    /// Exports the level on the canvas to a file that was chosen, after asking if one is there.
    pub(super) fn ask_to_export(&mut self, file: PathBuf) {
        let is_tmx = names::has_ending(&file, "tmx");
        let file = if is_tmx { file } else { file.with_added_extension("tmx") };
        if file.exists() { self.show(Dialog::Converting(Converting::Replace(file))) } else { self.export(file) }
    }

    /// Writes the level on the canvas, as it stands, as a Tiled map.
    pub fn export(&mut self, file: PathBuf) {
        let (document, assets) = (&self.tab().document, self.game().assets.clone());
        let (level, game) = (document.level().clone(), document.game().clone());
        let progress = self.show_job("Exporting");
        let awaited = progress.clone();
        let work = move || {
            let mut painter = Thumbnails::new(assets.clone());
            let tile_pixels = painter.terrain_tile_pixels(&level, &game);
            let paint = &mut |area, pixels| painter.terrain(&level, &game, area, pixels, 0.0);
            let export = Export::tmx(&level, &game, &assets, TerrainArt { tile_pixels, paint }, &file, &progress)?;
            export.write(&progress).map(|()| (file, export.notes))
        };
        self.workers.aside(work, move |editor, outcome| match (editor.end_job(&awaited), outcome) {
            (_, Ok((file, notes))) if notes.is_empty() => editor.tell(format!("Exported to {}", file.display())),
            (_, Ok((file, notes))) => editor.show(Dialog::Converting(Converting::Exported(file, notes))),
            (true, Err(error)) => editor.show(Dialog::Failure("The level was not exported", error.to_string())),
            (false, Err(_)) => {}
        });
    }
}
