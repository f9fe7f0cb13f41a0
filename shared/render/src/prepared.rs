//! All that has been worked out from a game's assets, which is dropped when any of them changes.

use std::thread::{self, JoinHandle};

use ledge_format::{Game, Level};
use ledge_project::Assets;

use crate::{layers::Layers, sprites::SpritePainter, terrain::Terrain, theme::Look};

/// How many themes are kept, so that an editor's tabs switch at once.
const MOST_THEMES: usize = 3;

/// Caches that outlast a frame.
pub struct Prepared {
    pub assets: Assets,
    revision: u64,
    pub themes: Themes,
    pub layers: Layers,
    pub sprites: SpritePainter,
}

/// The terrain in each theme that has lately been used.
#[derive(Default)]
pub struct Themes {
    /// The latest is the last.
    kept: Vec<Terrain>,
    /// The latest from before the assets changed.
    outdated: Option<Terrain>,
    pub is_for_thumbnails: bool,
    loading: Option<JoinHandle<Terrain>>,
}

impl Prepared {
    pub fn new(assets: Assets) -> Self {
        Self {
            revision: assets.revision(),
            themes: Themes::default(),
            layers: Layers::new(),
            sprites: SpritePainter::new(assets.clone()),
            assets,
        }
    }

    /// Starts afresh if any asset has changed, and returns whether it did.
    pub fn follow_assets(&mut self) -> bool {
        let changed = self.revision != self.assets.revision();
        if changed {
            let Themes { mut kept, outdated, is_for_thumbnails, .. } =
                std::mem::replace(self, Self::new(self.assets.clone())).themes;
            self.themes = Themes { outdated: kept.pop().or(outdated), is_for_thumbnails, ..Themes::default() };
        }
        changed
    }
}

impl Themes {
    fn place_of(&self, level: &Level, game: &Game) -> Option<usize> {
        self.kept.iter().position(|terrain| terrain.look.is_for(&level.settings.theme, game))
    }

    /// Whether a level's theme is there. If not, it is loaded on another thread.
    pub fn fetch(&mut self, assets: &Assets, level: &Level, game: &Game) -> bool {
        if let Some(loading) = self.loading.take_if(|loading| loading.is_finished()) {
            self.kept.push(loading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        let is_there = self.place_of(level, game).is_some();
        if !is_there && self.loading.is_none() {
            let (assets, theme, game) = (assets.clone(), level.settings.theme.clone(), game.clone());
            self.loading = Some(thread::spawn(move || Terrain::new(Look::load(&assets, &theme, &game, true))));
        }
        is_there
    }

    /// Whether it has no terrain at all to draw with.
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty() && self.outdated.is_none()
    }

    /// The terrain in a level's theme. While that is being [fetched](Self::fetch), the latest stands in.
    pub fn terrain(&mut self, assets: &Assets, level: &Level, game: &Game) -> &mut Terrain {
        let terrain = match self.place_of(level, game) {
            Some(index) => self.kept.remove(index),
            None if self.loading.is_some() && !self.is_empty() => {
                return self.kept.last_mut().or(self.outdated.as_mut()).expect("it is not empty");
            }
            None => Terrain::new(Look::load(assets, &level.settings.theme, game, !self.is_for_thumbnails)),
        };
        self.outdated = None;
        self.kept.drain(..(self.kept.len() + 1).saturating_sub(MOST_THEMES));
        self.kept.push_mut(terrain)
    }
}
