//! The editor without its window: the open games and levels, the tools, and the work under way.

mod amending;
mod art_files;
mod camera;
mod converting;
mod dialog;
mod dressing;
mod file_dialog;
mod file_edit;
mod image_import;
mod level_files;
mod loading;
mod map_import;
mod material_files;
mod material_window;
mod merging;
mod open_game;
mod parsing;
mod picking;
mod playtest;
mod publishing;
mod recovery;
mod renaming;
mod retyping;
mod rooms;
mod run_files;
mod saving;
mod settings;
mod strays;
mod tab;
mod tasks;
mod tile_materials;
mod tuning;
mod versions;
mod workers;

use std::{path::Path, time::Duration};

pub(crate) use art_files::stamp_asset;
pub use camera::Camera;
pub use converting::{Converting, Job};
pub use dialog::{Dialog, Naming, Notice};
pub use dressing::{Dressing, FileKind, LookPage, Wanted};
pub use file_dialog::Request;
pub use image_import::{Import, Purpose};
use ledge_project::Project;
pub use map_import::{ImportOrder, MapImport, Planned};
pub use material_window::{ArtSlot, MaterialWindow};
pub use merging::Incoming;
pub use open_game::OpenGame;
pub(crate) use parsing::read_ahead;
pub use picking::{Inspected, Shelf};
pub use publishing::{NewGame, PackOrder, Publishing};
pub use saving::AfterSaving;
pub use settings::{Dock, Settings};
pub use strays::Strays;
pub use tab::{Tab, TabId, TabState, Trouble};
pub use tasks::Task;
pub use tuning::Section;
pub use versions::{Comparison, Source};
pub(crate) use workers::{Derived, start_errand};

use crate::{
    document::{Direction, Document},
    timeline::{Playing, Runs},
    tools::{Input, Toolbox},
};

/// All that the editor knows and does. The window only shows it and passes input on.
pub struct Editor {
    pub(crate) ctx: egui::Context,
    games: Vec<OpenGame>,
    /// Never empty.
    pub(crate) tabs: Vec<Tab>,
    pub(crate) active: usize,
    /// The tools.
    pub toolbox: Toolbox,
    /// What is remembered from one run to the next.
    pub settings: Settings,
    /// The questions that wait for an answer. The last is the one on screen.
    pub dialogs: Vec<Dialog>,
    /// The latest news for the designer.
    pub notice: Option<Notice>,
    pub(crate) shelf: Shelf,
    pub(crate) inspected: Inspected,
    /// The tileset that the palette was last told to show.
    pub(crate) tileset: Option<ledge_format::Name>,
    pub(crate) playtest: playtest::Playtesting,
    /// The playtest on the canvas.
    pub(crate) playing: Option<Playing>,
    pub(crate) runs: Runs,
    tasks: tasks::Tasks,
    retuning: Option<tuning::Retuning>,
    /// The section that the game's settings show while they are open, and an entry for it to turn to.
    pub(crate) game_settings: Option<(Section, Option<ledge_format::Name>)>,
    /// What the Looks window is about, while it is open.
    pub looks: Option<Dressing>,
    arriving: Option<rooms::Arriving>,
    /// Whether it is on a desktop, where it may open the system's dialogs. Under test it is not.
    pub(crate) has_window: bool,
    /// Whether closing the window has been agreed to.
    pub(crate) is_quitting: bool,
    keeping: Option<recovery::Keeping>,
    versions: versions::Versions,
    pub(crate) proofs: crate::proof::Proofs,
    pub(crate) workers: workers::Workers,
}

impl Editor {
    /// An editor with one new level of `project`. Workers wake `ctx` when they have news.
    pub fn new(ctx: egui::Context, settings: Settings, project: Project) -> Self {
        let game = OpenGame::new(project, &ctx);
        Self {
            workers: workers::Workers::new(ctx.clone()),
            tabs: vec![Tab::blank(0, game.game.clone())],
            games: vec![game],
            ctx,
            active: 0,
            toolbox: Toolbox::default(),
            settings,
            dialogs: Vec::new(),
            notice: None,
            proofs: crate::proof::Proofs::default(),
            shelf: Shelf::Build,
            inspected: Inspected::Level,
            tileset: None,
            playtest: playtest::Playtesting::default(),
            playing: None,
            runs: Runs::default(),
            tasks: tasks::Tasks::default(),
            retuning: None,
            game_settings: None,
            looks: None,
            arriving: None,
            has_window: false,
            is_quitting: false,
            keeping: None,
            versions: versions::Versions::default(),
        }
    }

    /// The open levels.
    pub fn tabs(&self) -> &[Tab] {
        &self.tabs
    }

    /// The level on the canvas.
    pub fn tab(&self) -> &Tab {
        &self.tabs[self.active]
    }

    /// The same, to change.
    pub fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.active]
    }

    /// Its document.
    pub fn document(&mut self) -> &mut Document {
        &mut self.tab_mut().document
    }

    /// Its game.
    pub fn game(&self) -> &OpenGame {
        &self.games[self.tab().game]
    }

    /// The tab in which the level of that file is being edited.
    pub(crate) fn open_tab_of(&self, file: &Path) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.is_open() && tab.file.as_deref() == Some(file))
    }

    fn find_tab(&mut self, id: TabId) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.id == id)
    }

    /// Puts another open level on the canvas.
    pub fn activate(&mut self, index: usize) {
        self.input(Input::Abort);
        self.active = index.min(self.tabs.len() - 1);
        self.ctx.request_repaint();
    }

    /// Takes in what workers, the watchers and the playtest have to say.
    pub fn poll(&mut self) {
        self.follow_tasks();
        self.list_new_games();
        // A reply may change the level, which must stay as it is while a worker is making the next one from it.
        while !self.is_behind()
            && let Some(reply) = self.workers.next_reply(Duration::ZERO)
        {
            reply(self);
        }
        if !self.is_behind() {
            for game in 0..self.games.len() {
                let changes = self.games[game].changes();
                self.files_changed(game, &changes);
                self.follow_game(game);
            }
        }
        self.follow_tile_materials();
        self.keep_ink_declared();
        self.merge_incoming();
        self.arrive();
        self.try_clicked_source();
        self.keep_work();
        self.follow_playtest();
        if let Some(reason) = self.document().take_refusal() {
            self.warn(reason);
        }
        self.prepare_preview();
        self.refresh_runs();
        self.follow_proofs();
    }

    /// Waits until every edit is done and no file is being read or written, or until `patience` has passed with no news.
    pub fn settle(&mut self, patience: Duration) {
        self.finish_tasks(patience);
        self.list_new_games();
        while !self.is_behind()
            && let Some(reply) = self.workers.next_reply(patience)
        {
            reply(self);
            self.finish_tasks(patience);
            self.list_new_games();
        }
        self.poll();
    }

    /// Whether anything that was asked for has yet to show: an edit, a file, a list, a picture or the preview.
    pub fn is_at_work(&self) -> bool {
        let is_shown = self.tab().preview.is_showing(&self.tab().document) && !crate::canvas::gpu::is_catching_up();
        self.is_behind() || self.workers.is_at_work() || (self.tab().is_open() && !is_shown)
    }

    /// Whether undo or redo would change the game's files. It does when that was the latest thing of
    /// all to be done, so that Ctrl+Z always means "what I just did".
    fn travels_in_files(&self, direction: Direction) -> bool {
        let Some(step) = self.game().history.next(direction) else { return false };
        let is_later =
            |tab: &Tab, direction| tab.document.history().next(direction).is_some_and(|own| own.taken > step.taken);
        match direction {
            Direction::Back => !self.tabs.iter().any(|tab| is_later(tab, direction)),
            Direction::Forward => !is_later(self.tab(), direction),
        }
    }

    /// The label of the step that undo or redo would take.
    pub fn next_step(&self, direction: Direction) -> Option<&str> {
        if self.travels_in_files(direction) {
            self.game().history.next(direction).map(|step| step.label.as_str())
        } else {
            self.tab().document.history().next(direction).map(|step| step.label.as_str())
        }
    }

    /// Undoes or redoes one step.
    pub fn travel(&mut self, direction: Direction) {
        if self.travels_in_files(direction) {
            let done = self.game().history.done();
            self.travel_in_files(if direction == Direction::Back { done - 1 } else { done + 1 });
        } else {
            self.document().travel(direction);
        }
    }
}
