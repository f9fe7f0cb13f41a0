//! What the editor remembers from one run to the next, in the platform's user folders.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Camera, Editor};
use crate::commands::Keymap;

/// How many files keep their last view.
const REMEMBERED_FILES: usize = 200;

/// A panel under the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dock {
    /// The game's levels.
    Levels,
    /// The level's entities.
    Outliner,
    /// What is wrong.
    Problems,
    /// The steps that can be undone.
    History,
    /// Other versions of the level, and what has changed since.
    Versions,
    /// The recorded runs.
    Runs,
}

/// What the window shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct ViewSettings {
    pub grid: bool,
    pub lighting: bool,
    pub colliders: bool,
    pub routes: bool,
    pub route_seconds: u32,
    pub sight: bool,
    pub heat: bool,
    pub trails: bool,
    pub tuning: bool,
    pub proof_route: bool,
    pub reachable_ground: bool,
    pub jump_arcs: bool,
    pub player_screen: bool,
    pub minimap: bool,
    pub side_panels: bool,
    pub highlight_layer: bool,
    pub wheel_zooms: bool,
    pub dock: Option<Dock>,
}

impl Default for ViewSettings {
    fn default() -> Self {
        Self {
            grid: true,
            lighting: true,
            colliders: false,
            routes: true,
            route_seconds: 5,
            sight: false,
            heat: false,
            trails: true,
            tuning: false,
            proof_route: true,
            reachable_ground: false,
            jump_arcs: false,
            player_screen: false,
            minimap: true,
            side_panels: true,
            highlight_layer: false,
            wheel_zooms: true,
            dock: None,
        }
    }
}

/// The designer's own choices. The sizes of panels are kept beside them, by egui.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// What the window shows.
    pub view: ViewSettings,
    /// The shortcuts.
    pub keymap: Keymap,
    /// Levels and their last views, the latest first.
    pub recent: Vec<(PathBuf, Camera)>,
    /// The levels that were open, in the order of their tabs.
    pub open: Vec<PathBuf>,
}

impl Settings {
    pub(super) fn remember(&mut self, file: &Path, camera: Camera) {
        self.recent.retain(|(other, _)| other != file);
        self.recent.insert(0, (file.to_owned(), camera));
        self.recent.truncate(REMEMBERED_FILES);
    }

    pub(super) fn last_view(&self, file: &Path) -> Option<Camera> {
        self.recent.iter().find(|(other, _)| other == file).map(|(_, camera)| *camera)
    }
}

impl Editor {
    /// The settings, with the open levels and their views as they are now.
    pub fn settings_to_keep(&mut self) -> &Settings {
        for tab in self.tabs.iter().chain([&self.tabs[self.active]]).filter(|tab| tab.is_open()) {
            if let Some(file) = &tab.file {
                self.settings.remember(file, tab.camera);
            }
        }
        self.settings.open = self.tabs.iter().filter_map(|tab| tab.file.clone()).collect();
        &self.settings
    }
}
