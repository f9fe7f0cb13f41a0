//! All that has been worked out from a game's assets, which is dropped when any of them changes.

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

/// The terrain in each theme that has lately been used, the latest last.
pub struct Themes(Vec<Terrain>);

impl Prepared {
    pub fn new(assets: Assets) -> Self {
        Self {
            revision: assets.revision(),
            themes: Themes(Vec::new()),
            layers: Layers::new(),
            sprites: SpritePainter::new(assets.clone()),
            assets,
        }
    }

    /// Starts afresh if any asset has changed, and returns whether it did.
    pub fn follow_assets(&mut self) -> bool {
        let changed = self.revision != self.assets.revision();
        if changed {
            *self = Self::new(self.assets.clone());
        }
        changed
    }
}

impl Themes {
    /// The terrain in a level's theme.
    pub fn terrain(&mut self, assets: &Assets, level: &Level, game: &Game) -> &mut Terrain {
        let theme = &level.settings.theme;
        let known = self.0.iter().position(|terrain| terrain.look.is_for(theme, game));
        let terrain = known.map_or_else(|| Terrain::new(Look::load(assets, theme, game)), |index| self.0.remove(index));
        self.0.drain(..(self.0.len() + 1).saturating_sub(MOST_THEMES));
        self.0.push_mut(terrain)
    }
}
