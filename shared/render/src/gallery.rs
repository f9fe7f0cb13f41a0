//! The pictures that sprites, tiles and props name, each kept until its own files change.

use std::sync::Arc;

use glam::IVec2;
use ledge_format::{Colour, Name};
use ledge_project::{Aseprite, Assets, background::Errand};

use crate::{allowance::Allowance, artwork::Artwork, bitmap::Bitmap, recent::Recent};

/// How many pictures are kept though the last frame did not show them.
const CAPACITY: usize = 256;

/// What is taken of an image's file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reading {
    /// Its one picture or first frame, with the pixels of this colour made clear.
    Still(Option<Colour>),
    /// The sheet of all its frames.
    Frames,
}

impl Reading {
    /// Only an Aseprite file has frames.
    pub fn of(name: &str, all_frames: bool) -> Self {
        if all_frames && Aseprite::is_named(name) { Self::Frames } else { Self::Still(None) }
    }
}

struct Hung {
    artwork: Arc<Artwork>,
    /// What its latest version is made from. It has none at first.
    sources: Option<Assets>,
    loading: Option<Errand<Arc<Artwork>>>,
}

pub struct Gallery {
    pub assets: Assets,
    /// How long a frame waits for pictures.
    pub allowance: Allowance,
    hung: Recent<(Name, Reading), Hung>,
    nothing: Arc<Artwork>,
}

impl Gallery {
    pub fn new(assets: Assets) -> Self {
        let nothing = Artwork::new(Bitmap::filled(IVec2::ONE, [0; 4]), None);
        Self { assets, allowance: Allowance::default(), hung: Recent::new(CAPACITY), nothing }
    }

    /// A picture. While it is being loaded, this gives its last version, or else [a clear one](Self::is_nothing).
    pub fn get(&mut self, name: &Name, reading: Reading) -> &Arc<Artwork> {
        let new = || Hung { artwork: self.nothing.clone(), sources: None, loading: None };
        let hung = self.hung.get((name.clone(), reading), new);
        if hung.sources.as_ref().is_none_or(Assets::have_changed) {
            let (assets, name) = (hung.sources.insert(self.assets.watched()).clone(), name.clone());
            let reduces_ahead = self.allowance.has_limit();
            hung.loading = Some(self.allowance.start(move || {
                let artwork = match reading {
                    Reading::Still(transparent) => Artwork::load(&assets, &name, transparent),
                    Reading::Frames => Artwork::load_frames(&assets, &name),
                };
                if reduces_ahead {
                    artwork.reduce_ahead();
                }
                artwork
            }));
        }
        if let Some(loaded) = self.allowance.collect(&mut hung.loading) {
            hung.artwork = loaded;
        }
        &hung.artwork
    }

    /// Whether that is what stands for a picture that has yet to be loaded.
    pub fn is_nothing(&self, artwork: &Arc<Artwork>) -> bool {
        Arc::ptr_eq(artwork, &self.nothing)
    }

    /// Ends a frame.
    pub fn sweep(&mut self) {
        self.hung.sweep();
    }
}
