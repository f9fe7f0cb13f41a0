//! What the level browser does: adding, duplicating, renaming, ordering and deleting a game's levels.

use std::path::{Path, PathBuf};

use ledge_format::{Level, LevelSettings, Size, limits};
use ledge_project::{FileError, keeping::Reason, load_level, read_text};

use super::{
    Editor,
    file_edit::Identity,
    tab::{digest, starter_level},
};
use crate::names;

impl Editor {
    /// A free stem for the file of a new level. Where the game numbers its files, it has the next number.
    pub fn next_level_stem(&self, name: &str) -> String {
        let numbers = self.game().levels.iter().filter_map(|level| {
            let digits = names::number_prefix(&names::stem(&level.entry.path)).trim_end_matches('-').to_owned();
            Some((digits.parse::<u32>().ok()?, digits.len()))
        });
        let prefix = numbers.max().map(|(number, width)| format!("{:0width$}-", u64::from(number) + 1));
        self.unused_stem(&(prefix.unwrap_or_default() + &names::slug(name)))
    }

    fn unused_stem(&self, wanted: &str) -> String {
        names::unused(wanted, "-", |stem| self.is_stem_taken(stem, None))
    }

    /// Whether a level other than the one in `own_file` has that stem, as its file's or as its id.
    pub fn is_stem_taken(&self, stem: &str, own_file: Option<&Path>) -> bool {
        let mut others =
            self.game().levels.iter().map(|level| &level.entry).filter(|entry| Some(&*entry.path) != own_file);
        stem == "game" || others.any(|entry| &*entry.id == stem || names::stem(&entry.path).eq_ignore_ascii_case(stem))
    }

    /// Adds a level to the game, and opens it.
    pub fn add_level(&mut self, name: &str, stem: &str, size: Size) {
        if let Err(limit) = limits::check_size(size) {
            return self.warn(limit);
        }
        let (game, file) = (self.game().game.clone(), self.game().project.levels_folder().join(format!("{stem}.ron")));
        let (label, name) = (format!("Add level “{name}”"), name.into());
        let plan = move |edit: &mut super::file_edit::FileEdit| {
            let mut level = starter_level(size);
            level.settings.name = name;
            edit.create(file.clone(), level.to_text(&game).as_bytes()).map(|()| file)
        };
        self.change_files(label, plan, |editor, file| editor.open(&file));
    }

    /// Adds a copy of a level, as its tab has it if it is open, and opens that.
    pub fn duplicate_level(&mut self, file: &Path) {
        let open = self.open_tab_of(file);
        let (open, game) = (open.map(|tab| tab.document.settled_level().clone()), self.game().game.clone());
        let copy = file.with_file_name(self.unused_stem(&format!("{}-copy", names::stem(file))) + ".ron");
        let file = file.to_owned();
        self.change_files(
            format!("Duplicate {}", names::stem(&file)),
            move |edit| {
                let mut level = open.map_or_else(|| load_level(&file, &game), Ok)?;
                level.settings.id = None;
                if !level.settings.name.is_empty() {
                    level.settings.name = format!("{} (copy)", level.settings.name).into();
                }
                edit.create(copy.clone(), level.to_text(&game).as_bytes()).map(|()| copy)
            },
            |editor, copy| editor.open(&copy),
        );
    }

    /// Gives a level another name, and its file another stem. It keeps its id.
    pub fn rename_level(&mut self, file: &Path, name: &str, stem: &str) {
        let (old_stem, new_stem, name) = (names::stem(file), stem.to_owned(), name.into());
        let new_file = if old_stem == stem { file.to_owned() } else { file.with_file_name(format!("{stem}.ron")) };
        self.relabel(format!("Rename {old_stem}"), file.to_owned(), new_file, move |settings| {
            settings.name = name;
            if old_stem != new_stem {
                settings.id = Some(settings.id.clone().unwrap_or(old_stem.into())).filter(|id| **id != *new_stem);
            }
        });
    }

    /// Marks a level as a draft, or as no longer one.
    pub fn toggle_draft(&mut self, file: &Path) {
        let open = self.open_tab_of(file);
        let shown = open.map(|tab| tab.document.level().settings.draft);
        let label = format!("Mark or unmark {} as a draft", names::stem(file));
        self.relabel(label, file.to_owned(), file.to_owned(), move |settings| {
            settings.draft = !shown.unwrap_or(settings.draft)
        });
    }

    fn relabel(
        &mut self,
        label: String,
        file: PathBuf,
        new_file: PathBuf,
        change: impl FnOnce(&mut LevelSettings) + Send + 'static,
    ) {
        let game = self.game().game.clone();
        let plan = move |edit: &mut super::file_edit::FileEdit| {
            let old_text = read_text(&file)?;
            let mut level = Level::parse(&old_text, &game).map_err(|error| FileError::in_text(&file, error))?;
            let old = Identity { file: file.clone(), digest: digest(&old_text), settings: level.settings.clone() };
            change(&mut level.settings);
            let text = level.to_text(&game);
            edit.relabels =
                Some([old, Identity { file: new_file.clone(), digest: digest(&text), settings: level.settings }]);
            if new_file == file {
                return edit.write(file, text.as_bytes());
            }
            edit.create(new_file, text.as_bytes())?;
            edit.delete(file)
        };
        self.change_files(label, plan, |_, ()| {});
    }

    /// Moves a level in the order of play. `game.ron` lists no more ids than it must.
    pub fn reorder_level(&mut self, from: usize, to: usize) {
        let (mut levels, project) = (self.game().levels.clone(), self.game().project.clone());
        if !project.is_game() {
            return self.warn("These levels belong to no game, so there is no game.ron to keep their order in");
        }
        if from == to || from.max(to) >= levels.len() {
            return;
        }
        let moved = levels.remove(from);
        let label = format!("Move “{}”", moved.entry.title());
        levels.insert(to, moved);
        let in_order = levels.windows(2).rev().take_while(|pair| pair[0].natural_place < pair[1].natural_place).count();
        let order = levels[..levels.len() - 1 - in_order].iter().map(|level| level.entry.id.clone()).collect();
        self.change_files(label, move |edit| edit.change_game(&project, |game| game.order = order), |_, ()| {});
    }

    /// Deletes a level's file. Undo brings it back, and so does the list of versions on a later day.
    pub fn delete_level(&mut self, file: PathBuf) {
        let (name, archive) = (names::stem(&file), self.archive());
        self.change_files(
            format!("Delete {name}"),
            move |edit| {
                archive.map_or(Ok(()), |archive| archive.keep_file(&file, Reason::Deleted))?;
                edit.delete(file)
            },
            move |editor, ()| {
                editor.tell(format!("Deleted {name}. Undo brings it back"));
            },
        );
    }
}
