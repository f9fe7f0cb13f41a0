//! Other versions of a level: listing them, comparing one with the level on the canvas, and restoring it.

use std::path::{Path, PathBuf};

use ledge_format::{
    Edit, Glyph, Level,
    compare::{Change, diff},
};
use ledge_project::{FileError, keeping::Version, load_level, read_text};

use super::{
    Derived, Editor, Tab, TabId,
    file_edit::FileEdit,
    strays::{stray_glyphs, with_every_glyph},
};
use crate::{
    document::{Document, Moment},
    names,
};

/// A version that can be looked at.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// What the level's file held when the editor last read or wrote it.
    LastSave,
    /// An earlier version of the level.
    Earlier(Version),
    /// The last version of a level whose file is gone.
    Deleted(PathBuf, Version),
    /// Any other level's file.
    File(PathBuf),
}

impl Source {
    /// The file that holds it.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::LastSave => None,
            Self::Earlier(version) | Self::Deleted(_, version) => Some(&version.copy),
            Self::File(file) => Some(file),
        }
    }
}

/// A version, and what has changed from it to the level on the canvas.
pub struct Comparison {
    /// Which version.
    pub source: Source,
    /// It, unless it cannot be read.
    pub level: Result<Level, FileError>,
    /// What has changed since. A deleted level is another level, so it has no changes.
    pub changes: Vec<Change>,
    /// The glyphs in it that the game no longer declares.
    pub strays: Vec<Glyph>,
}

/// The versions of the level on the canvas, worked out only while they are looked at.
#[derive(Default)]
pub struct Versions {
    /// When the archive last changed.
    pub(super) archived: Moment,
    chosen: Option<(TabId, Source)>,
    sources: Derived<(TabId, Moment, usize), Vec<Source>>,
    comparison: Derived<(TabId, Source, Moment, Moment), Comparison>,
}

impl Editor {
    /// The version that the level on the canvas is compared with.
    pub fn chosen_version(&self) -> Source {
        self.versions
            .chosen
            .clone()
            .filter(|(tab, _)| *tab == self.tab().id)
            .map_or(Source::LastSave, |(_, source)| source)
    }

    /// Compares the level on the canvas with `source`.
    pub fn choose_version(&mut self, source: Source) {
        self.versions.chosen = Some((self.tab().id, source));
        self.settings.view.dock = Some(super::Dock::Versions);
    }

    /// The level's last save and earlier versions, and then the game's deleted levels.
    pub fn version_sources(&mut self) -> Vec<Source> {
        let key = (self.tab().id, self.versions.archived, self.game().levels.len());
        let (archive, file, folder) = (self.archive(), self.tab().file.clone(), self.game().project.levels_folder());
        let list = move || {
            let Some(archive) = archive else { return Vec::new() };
            let earlier = file.iter().flat_map(|file| archive.versions(file)).map(Source::Earlier);
            earlier
                .chain(archive.deleted_under(&folder).into_iter().map(|(file, version)| Source::Deleted(file, version)))
                .collect()
        };
        let other_file = Some(self.chosen_version()).filter(|source| matches!(source, Source::File(_)));
        let kept = self.versions.sources.get(&self.ctx, key, || list).cloned().unwrap_or_default();
        [Source::LastSave].into_iter().chain(other_file).chain(kept).collect()
    }

    /// The comparison with the chosen version, once it is worked out.
    pub fn comparison(&mut self) -> Option<&Comparison> {
        let (source, tab) = (self.chosen_version(), &self.tabs[self.active]);
        let read_before =
            self.versions.comparison.latest().filter(|old| old.source == source).and_then(|old| old.level.clone().ok());
        let key = (tab.id, source.clone(), tab.document.revision(), tab.saved);
        let comparison = self.versions.comparison.get(&self.ctx, key, || {
            let (source, base, now, game) =
                (source.clone(), tab.base.clone(), tab.document.level().clone(), tab.document.game().clone());
            move || {
                let level = source.file().map_or(Ok(base), |file| {
                    read_before.map_or_else(|| load_level(file, &with_every_glyph(&game)), Ok)
                });
                let compared = level.as_ref().ok().filter(|_| !matches!(source, Source::Deleted(..)));
                let changes = compared.map(|old| diff(old, &now, &game)).unwrap_or_default();
                let strays = level.as_ref().map(|level| stray_glyphs(level, &game)).unwrap_or_default();
                Comparison { source, level, changes, strays }
            }
        });
        comparison.filter(|comparison| comparison.source == source)
    }

    /// Makes the chosen version the level, as one step, or gives a deleted level its file again.
    pub fn restore_version(&mut self) {
        let Some(Comparison { source, level: Ok(level), strays, .. }) = self.comparison() else { return };
        let (source, level, strays) = (source.clone(), level.clone(), strays.clone());
        if matches!(source, Source::Deleted(..)) && !strays.is_empty() {
            // Its file could not be read as it is.
            self.open_version();
        } else if let Source::Deleted(file, version) = source {
            let label = format!("Restore {}", names::stem(&file));
            let plan = move |edit: &mut FileEdit| {
                edit.create(file.clone(), read_text(&version.copy)?.as_bytes()).map(|()| file)
            };
            self.change_files(label, plan, |editor, file| editor.open(&file));
        } else {
            self.perform_step("Restore an earlier version", move |document| {
                document.extend(&Edit::between(document.level(), &level));
            });
            self.expect_strays(&strays);
        }
    }

    /// Opens the chosen version as a new level, to look round it, play it or copy from it.
    pub fn open_version(&mut self) {
        let Some(Comparison { level: Ok(level), strays, .. }) = self.comparison() else { return };
        let (level, strays, game) = (level.clone(), strays.clone(), self.game().game.clone());
        let tab = Tab {
            document: Document::new(level.clone(), game.clone()),
            base: level,
            ..Tab::blank(self.tab().game, game)
        };
        self.tabs.push(tab);
        self.activate(self.tabs.len() - 1);
        self.expect_strays(&strays);
    }
}
