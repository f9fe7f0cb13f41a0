//! All that has been worked out from a game's assets. Each part is dropped when a file that it was made from changes.

use std::thread::JoinHandle;

use ledge_format::{Game, Level, Name};
use ledge_project::{Assets, background};

use crate::{layers::Layers, sprites::SpritePainter, terrain::Terrain, theme::Look};

/// How many themes are kept, so that an editor's tabs switch at once.
const MOST_THEMES: usize = 3;

/// Caches that outlast a frame.
pub struct Prepared {
    pub assets: Assets,
    pub themes: Themes,
    pub layers: Layers,
    pub sprites: SpritePainter,
}

impl Prepared {
    pub fn new(assets: Assets) -> Self {
        Self {
            themes: Themes::default(),
            layers: Layers::new(&assets),
            sprites: SpritePainter::new(assets.clone()),
            assets,
        }
    }
}

struct Loaded {
    terrain: Terrain,
    sources: Assets,
}

impl Loaded {
    fn new(assets: &Assets, theme: &Name, game: &Game, has_layers: bool) -> Self {
        let sources = assets.watched();
        Self { terrain: Terrain::new(Look::load(&sources, theme, game, has_layers)), sources }
    }
}

/// The terrain in each theme that has lately been used.
#[derive(Default)]
pub struct Themes {
    /// The latest is the last.
    kept: Vec<Loaded>,
    pub is_for_thumbnails: bool,
    loading: Option<JoinHandle<Loaded>>,
}

impl Themes {
    fn place_of(&self, level: &Level, game: &Game) -> Option<usize> {
        let fits =
            |kept: &Loaded| !kept.sources.have_changed() && kept.terrain.look.is_for(&level.settings.theme, game);
        self.kept.iter().position(fits)
    }

    /// Makes it the latest. A theme is kept in one version only.
    fn keep(&mut self, loaded: Loaded) -> &mut Terrain {
        self.kept.retain(|kept| !kept.sources.have_changed() && kept.terrain.look.theme != loaded.terrain.look.theme);
        self.kept.drain(..(self.kept.len() + 1).saturating_sub(MOST_THEMES));
        &mut self.kept.push_mut(loaded).terrain
    }

    /// Whether a level's theme is there. If not, it is loaded on another thread.
    pub fn fetch(&mut self, assets: &Assets, level: &Level, game: &Game) -> bool {
        if let Some(loading) = self.loading.take_if(|loading| loading.is_finished()) {
            self.keep(loading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        let is_there = self.place_of(level, game).is_some();
        if !is_there && self.loading.is_none() {
            let (assets, theme, game) = (assets.clone(), level.settings.theme.clone(), game.clone());
            self.loading = Some(background::spawn(move || Loaded::new(&assets, &theme, &game, true)));
        }
        is_there
    }

    /// Whether it has no terrain at all to draw with.
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// The terrain in a level's theme. While that is being [fetched](Self::fetch), the latest stands in.
    pub fn terrain(&mut self, assets: &Assets, level: &Level, game: &Game) -> &mut Terrain {
        let stand_in = self.kept.len().checked_sub(1).filter(|_| self.loading.is_some());
        let loaded = match self.place_of(level, game).or(stand_in) {
            Some(index) => self.kept.remove(index),
            None => Loaded::new(assets, &level.settings.theme, game, !self.is_for_thumbnails),
        };
        self.keep(loaded)
    }
}
