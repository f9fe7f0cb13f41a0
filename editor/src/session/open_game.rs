//! A game that has a level open: its rules, its assets and its list of levels, kept up with the disk.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use ledge_format::{Game, Materials};
use ledge_project::{Assets, FileError, LevelEntry, Project, Watcher};
use ledge_render::theme::Tiled;

use super::{Editor, FileKind, Tab, amending::OpenLevel, file_edit::FileEdit, parsing};
use crate::document::{Document, History, Moment, SLIGHT_ENTITIES};

/// One level of a game, as the browser lists it.
#[derive(Clone)]
pub struct ListedLevel {
    /// Its file, id and settings.
    pub entry: LevelEntry,
    /// When its file was last read.
    pub read: Moment,
    /// Its place in the natural order of file names.
    pub(super) natural_place: usize,
}

/// What a folder of assets held, and at which revision of the assets.
type Listing = (Option<u64>, Vec<String>);

/// A game, or the folder of levels that belong to none.
pub struct OpenGame {
    /// Its folder.
    pub project: Project,
    /// Its last good `game.ron`.
    pub game: Arc<Game>,
    /// Its assets.
    pub assets: Assets,
    /// Its levels, in the order of play.
    pub levels: Vec<ListedLevel>,
    /// Why its `game.ron` cannot be read, or its folder not watched.
    pub fault: Option<FileError>,
    /// What the editor has done to its files.
    pub history: History<FileEdit>,
    pub(super) is_travelling: bool,
    /// The tiles that name a material, and the revision of the assets at which they were read.
    pub(super) tiled: Option<(u64, Arc<Tiled>)>,
    /// The materials that it has had since it was opened, the latest last.
    pub(super) former_materials: Vec<Materials>,
    /// Whether a listing of its levels has been asked for.
    is_listed: bool,
    watcher: Option<Watcher>,
    listings: RefCell<BTreeMap<String, Listing>>,
}

impl OpenGame {
    pub(super) fn new(project: Project, ctx: &egui::Context) -> Self {
        let ctx = ctx.clone();
        let (watcher, game) = (Watcher::new(&project, move || ctx.request_repaint()), project.load_game());
        let unwatched = watcher.as_ref().err().filter(|_| project.root().exists());
        Self {
            fault: game.as_ref().err().or(unwatched).cloned(),
            game: Arc::new(game.unwrap_or_default()),
            assets: project.assets(),
            levels: Vec::new(),
            history: History::default(),
            is_travelling: false,
            tiled: None,
            former_materials: Vec::new(),
            is_listed: false,
            watcher: watcher.ok(),
            listings: RefCell::default(),
            project,
        }
    }

    /// The place of a level's file in the order of play.
    pub fn place_of(&self, file: Option<&Path>) -> Option<usize> {
        self.levels.iter().position(|level| Some(level.entry.path.as_path()) == file)
    }

    /// The names of the assets in `folder` that have that ending, without it, the game's own first. The folder is
    /// read again only when assets have changed, so this can be asked in every frame.
    pub fn files_in(&self, folder: &str, ending: &str) -> Vec<String> {
        let (mut listings, revision) = (self.listings.borrow_mut(), self.assets.revision());
        let listing = listings.entry(folder.to_owned()).or_default();
        if listing.0 != Some(revision) {
            let mut names = Vec::from_iter(self.assets.list(folder));
            names.sort_by_cached_key(|name| !self.assets.is_own(format!("{folder}/{name}").trim_start_matches('/')));
            *listing = (Some(revision), names);
        }
        listing.1.iter().filter_map(|name| name.strip_suffix(ending)).map(str::to_owned).collect()
    }

    /// The names of the assets of one kind in a folder, without normal and glow maps.
    pub fn assets_in(&self, folder: &str, kind: FileKind) -> Vec<String> {
        let is_map = |file: &str| file.contains(".normal.") || file.contains(".glow.");
        let files = self
            .files_in(folder, "")
            .into_iter()
            .filter(|file| kind.ending_of(Path::new(file)).is_some() && !is_map(file));
        files.map(|file| if folder.is_empty() { file } else { format!("{folder}/{file}") }).collect()
    }

    /// Watches a level's file too, wherever it lies.
    pub(super) fn follow(&mut self, file: &Path, ctx: &egui::Context) {
        // A folder that did not exist could not be watched, but saving makes it.
        if self.watcher.is_none() {
            let ctx = ctx.clone();
            self.watcher = Watcher::new(&self.project, move || ctx.request_repaint()).ok();
        }
        self.watcher.iter_mut().for_each(|watcher| watcher.follow(file));
    }

    pub(super) fn changes(&mut self) -> Vec<PathBuf> {
        self.watcher.as_mut().map(|watcher| watcher.changes(Duration::ZERO)).unwrap_or_default()
    }

    fn sort_levels(&mut self) {
        let stated = |level: &ListedLevel| self.game.order.iter().position(|id| *id == level.entry.id);
        self.levels.sort_by_cached_key(|level| (stated(level).unwrap_or(usize::MAX), level.natural_place));
    }
}

impl Editor {
    /// The index of `project` among the open games, which it joins if need be.
    pub(super) fn open_game(&mut self, project: Project) -> usize {
        self.games.iter().position(|game| game.project == project).unwrap_or_else(|| {
            self.games.push(OpenGame::new(project, &self.ctx));
            self.games.len() - 1
        })
    }

    /// Lists the games that were just opened. This reads all their levels, so one that is being opened goes first.
    pub(super) fn list_new_games(&mut self) {
        while let Some(index) = self.games.iter().position(|game| !game.is_listed) {
            self.list_levels(index, Vec::new());
        }
    }

    /// Reads again whatever of a game lies at these paths.
    pub(super) fn files_changed(&mut self, index: usize, changes: &[PathBuf]) {
        if changes.is_empty() {
            return;
        }
        let OpenGame { project, assets, .. } = &self.games[index];
        assets.files_changed(changes);
        let (project, levels_folder) = (project.clone(), project.levels_folder());
        if project.is_game() && Watcher::touches(changes, &project.game_file()) {
            self.workers.on_disk(move || project.load_game(), move |editor, game| editor.adopt_game(index, game));
        }
        let is_touched = |file: &PathBuf| Watcher::touches(changes, file);
        let touched: Vec<_> =
            self.tabs.iter().filter(|tab| tab.file.as_ref().is_some_and(is_touched)).map(|tab| tab.id).collect();
        touched.into_iter().for_each(|id| self.read_file(id, false));
        let may_be_level = |path: &PathBuf| path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("ron"));
        if changes.iter().any(|path| path.starts_with(&levels_folder) && may_be_level(path)) {
            self.list_levels(index, changes.to_vec());
        }
    }

    pub(super) fn adopt_game(&mut self, index: usize, read: Result<Game, FileError>) {
        let open = &mut self.games[index];
        open.fault = read.as_ref().err().cloned();
        let Some(game) = read.ok().filter(|game| *game != *open.game) else { return };
        let former = std::mem::replace(&mut open.game, Arc::new(game)).all_materials();
        open.sort_levels();
        // What is in hand may be of a type that has changed.
        if self.tab().game == index && self.tab().document.game().entity_types != self.games[index].game.entity_types {
            self.input(crate::tools::Input::Abort);
            self.toolbox.kit.placing = None;
        }
        self.follow_game(index);
        self.follow_materials(index, former);
    }

    /// Has the open levels of the game of that index go on in its rules. Where that is long, as a large level's entity
    /// types have changed, it waits its turn.
    pub(super) fn follow_game(&mut self, index: usize) {
        let game = self.games[index].game.clone();
        let is_long = |tab: &Tab| {
            tab.document.game().entity_types != game.entity_types
                && tab.document.level().entities.len() > SLIGHT_ENTITIES
        };
        let mut waits = false;
        for tab in self.tabs.iter_mut().filter(|tab| tab.game == index && !Arc::ptr_eq(tab.document.game(), &game)) {
            waits |= is_long(tab);
            if !is_long(tab) {
                go_on_in(&game, &mut tab.document, &mut tab.saved);
            }
        }
        if waits && !self.is_behind() {
            let amend = move |level: &mut OpenLevel| go_on_in(&game, &mut level.document, &mut level.saved);
            self.amend_levels(index, amend, Box::new(move |editor| editor.follow_game(index)));
        }
    }

    /// Lists a game's levels, reading only those that are new or among `changes`.
    pub(super) fn list_levels(&mut self, index: usize, changes: Vec<PathBuf>) {
        let open = &mut self.games[index];
        open.is_listed = true;
        let (project, game, known) = (open.project.clone(), open.game.clone(), open.levels.clone());
        let list = move || {
            let files = files_of_levels(&project);
            let listed = |(natural_place, path): (usize, PathBuf)| match known
                .iter()
                .find(|level| level.entry.path == path && !Watcher::touches(&changes, &path))
            {
                Some(level) => ListedLevel { natural_place, ..level.clone() },
                None => {
                    let level = parsing::load(&path, &game).map(|(level, _)| level);
                    let entry = LevelEntry::of_read(path, level);
                    ListedLevel { entry, read: Moment::now(), natural_place }
                }
            };
            files.into_iter().enumerate().map(listed).collect::<Vec<_>>()
        };
        self.workers.on_disk(list, move |editor, mut levels| {
            let open = &mut editor.games[index];
            // Another listing may have read a file since this one was given what was known.
            for level in &mut levels {
                let later = |other: &&ListedLevel| other.entry.path == level.entry.path && other.read > level.read;
                if let Some(other) = open.levels.iter().find(later) {
                    (level.entry, level.read) = (other.entry.clone(), other.read);
                }
            }
            open.levels = levels;
            open.sort_levels();
        });
    }
}

/// A level that was saved stays so, though its entities are read again.
fn go_on_in(game: &Arc<Game>, document: &mut Document, saved: &mut Moment) {
    let was_saved = document.history().state() == *saved;
    document.set_game(game.clone());
    if was_saved {
        *saved = document.history().state();
    }
}

/// The files of a game's levels, or else the RON files directly in the folder, by name.
pub(super) fn files_of_levels(project: &Project) -> Vec<PathBuf> {
    if project.is_game() {
        return project.level_files().unwrap_or_default();
    }
    // A level of no game may lie in a home folder, which is far too large to search.

    let entries = std::fs::read_dir(project.root()).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_level = |path: &PathBuf| {
        path.extension().is_some_and(|ending| ending == "ron") && path.is_file() && project.confine(path).is_ok()
    };
    let mut files: Vec<_> = entries.filter(is_level).collect();
    files.sort_by(|a, b| alphanumeric_sort::compare_str(crate::names::stem(a), crate::names::stem(b)));
    files
}
