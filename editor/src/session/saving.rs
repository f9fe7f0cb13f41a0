//! Saving levels, never over a file that holds something the editor has not seen.

use std::path::PathBuf;

use ledge_project::{FileError, Project, keeping::Reason, read_text, save};

use super::{
    Dialog, Editor, Request, TabId, Task,
    parsing::{self, Stamp},
    tab::digest,
};
use crate::document::Progress;

/// What a save is on the way to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterSaving {
    /// Nothing.
    Stay,
    /// Closing its tab.
    Close,
    /// Saving the other levels.
    SaveRest,
    /// Saving the other levels, and closing the window.
    Quit,
}

enum Unsaved {
    WouldOverwrite,
    Strays(Vec<ledge_format::Glyph>),
    Failed(FileError),
}

impl Editor {
    /// Saves a level to its file, asking for one if it has none.
    pub fn save(&mut self, id: TabId, after: AfterSaving) {
        match self.find_tab(id).map(|tab| tab.file.clone()) {
            Some(Some(file)) => self.save_to(id, file, false, after),
            Some(None) => self.ask_for(Request::SaveAs(id, after)),
            None => {}
        }
    }

    /// Saves a level to `file`, which becomes its own. Unless it may `overwrite`, the designer is asked
    /// first if the file holds anything but what the editor last read from it or wrote to it.
    pub fn save_to(&mut self, id: TabId, file: PathBuf, overwrite: bool, after: AfterSaving) {
        let file = super::loading::spelled_out(&file);
        if self.tabs.iter().any(|tab| tab.id != id && tab.file.as_ref() == Some(&file)) {
            return self.show(Dialog::SaveFailed {
                id,
                after,
                error: FileError::new(&file, "it is open in another tab"),
            });
        }
        let Some(tab) = self.find_tab(id).filter(|tab| tab.is_open()) else { return };
        tab.document.seal();
        let (level, game) = (tab.document.settled_level().clone(), tab.document.game().clone());
        let (state, known, path) = (tab.document.history().state(), tab.known.clone(), file.clone());
        let is_own_file = tab.file.as_ref() == Some(&file);
        let (base, replaced) = (level.clone(), file.clone());
        self.in_archive(move |archive| archive.keep_file(&replaced, Reason::Replaced));
        let write = move |_: &Progress| {
            // A level that is saved into another game is read with that game's materials.
            let reader = if is_own_file { None } else { Project::of_level(&path).load_game().ok() };
            let strays = super::strays::stray_glyphs(&level, reader.as_ref().unwrap_or(&game));
            if let Some(glyph) =
                strays.first().filter(|_| reader.is_some_and(|reader| reader.materials != game.materials))
            {
                return Err(Unsaved::Failed(FileError::new(
                    &path,
                    format!("the game there has no material for `{glyph}`"),
                )));
            } else if !strays.is_empty() {
                return Err(Unsaved::Strays(strays));
            }
            let text = level.to_text(&game);
            let is_harmless = |old: String| old == text || (is_own_file && digest(&old) == known.get());
            if !overwrite && path.is_file() && !read_text(&path).is_ok_and(is_harmless) {
                return Err(Unsaved::WouldOverwrite);
            }
            save(&path, text.as_bytes()).map_err(Unsaved::Failed)?;
            known.set(digest(&text));
            parsing::remember(Stamp::of(&path), &game, &level, known.get());
            Ok(Project::of_level(&path))
        };
        self.workers.chore(Task::new("Saving", Progress::irrevocable()), write, move |editor, result| match result {
            Err(Unsaved::WouldOverwrite) => editor.show(Dialog::Overwrite { id, file, after }),
            Err(Unsaved::Strays(glyphs)) => editor.ask_about_strays(id, glyphs, editor.game().game.all_materials()),
            Err(Unsaved::Failed(error)) => editor.show(Dialog::SaveFailed { id, after, error }),
            Ok(project) => {
                let index = editor.open_game(project);
                editor.games[index].follow(&file, &editor.ctx);
                let game = editor.games[index].game.clone();
                let Some(tab) = editor.find_tab(id) else { return };
                (tab.file, tab.saved) = (Some(file.clone()), state);
                crate::discard::discard(std::mem::replace(&mut tab.base, base));
                (tab.trouble, tab.incoming) = (None, None);
                if std::mem::replace(&mut tab.game, index) != index {
                    tab.document.set_game(game);
                }
                editor.tell(format!("Saved {}", file.file_name().unwrap_or_default().display()));
                editor.list_levels(index, vec![file.clone()]);
                editor.in_archive(move |archive| archive.keep_file(&file, Reason::Saved));
                editor.proceed(id, after);
            }
        });
    }

    /// Does what the save of a level was on the way to.
    pub fn proceed(&mut self, id: TabId, after: AfterSaving) {
        let next = self.tabs.iter().find(|tab| tab.is_unsaved()).map(|tab| tab.id);
        match (after, next) {
            (AfterSaving::Close, _) => self.ask_to_close(id),
            (AfterSaving::SaveRest | AfterSaving::Quit, Some(next)) => self.save(next, after),
            (AfterSaving::Quit, None) => self.quit(),
            (AfterSaving::Stay | AfterSaving::SaveRest, _) => {}
        }
    }
}
