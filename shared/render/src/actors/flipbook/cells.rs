//! The frames of one image: an Aseprite file's own, or the cells of a grid.

use std::sync::Arc;

use glam::{UVec2, uvec2};
use ledge_format::{Name, look::Sprite};
use ledge_project::{Aseprite, Assets, Picture, Tag};

use crate::Rect;

/// How long a frame shows when nothing says otherwise.
const USUAL_SECONDS: f64 = 0.1;

#[derive(Clone)]
enum Source {
    Picture(Arc<Picture>),
    Aseprite(Arc<Aseprite>),
}

/// An image, cut into frames.
#[derive(Clone)]
pub struct Cells {
    /// Its name among the assets.
    pub image: Name,
    source: Source,
    size: UVec2,
    margin: u32,
    spacing: u32,
}

impl Cells {
    /// Cuts `image` as `sprite` says. An Aseprite file of several frames is cut already.
    pub fn load(assets: &Assets, image: &Name, sprite: &Sprite) -> Option<Self> {
        let source = match Aseprite::is_named(image) {
            true => Source::Aseprite(assets.get(image)?),
            false => Source::Picture(assets.get(image)?),
        };
        let whole = Self { image: image.clone(), source, size: UVec2::ONE, margin: 0, spacing: 0 };
        let (size, margin, spacing) = match (whole.animation(), sprite.frame_size) {
            (Some(own), _) => (own.frame_size, 0, 0),
            (None, Some(size)) => (size, sprite.margin, sprite.spacing),
            (None, None) => (whole.sheet().size(), 0, 0),
        };
        Some(Self { size: uvec2(size.width as u32, size.height as u32).max(UVec2::ONE), margin, spacing, ..whole })
    }

    fn animation(&self) -> Option<&Aseprite> {
        match &self.source {
            Source::Aseprite(file) if file.frame_seconds.len() > 1 => Some(file),
            _ => None,
        }
    }

    /// Whether the file itself says how it is cut.
    pub fn is_cut_by_file(&self) -> bool {
        self.animation().is_some()
    }

    /// The picture that holds every frame.
    pub fn sheet(&self) -> &Picture {
        match &self.source {
            Source::Picture(picture) => picture,
            Source::Aseprite(file) => &file.sheet,
        }
    }

    /// An Aseprite file's tags.
    pub fn tags(&self) -> &[Tag] {
        if let Source::Aseprite(file) = &self.source { &file.tags } else { &[] }
    }

    /// The width and height of a frame.
    pub fn frame_size(&self) -> UVec2 {
        self.size
    }

    /// How many columns and rows there are.
    pub fn grid(&self) -> UVec2 {
        let inside =
            (UVec2::from(self.sheet().0.dimensions()) + self.spacing).saturating_sub(UVec2::splat(self.margin));
        inside / (self.size + self.spacing)
    }

    /// How many frames there are.
    pub fn count(&self) -> u32 {
        self.animation().map_or(self.grid().element_product(), |file| file.frame_seconds.len() as u32)
    }

    /// Where a frame lies on the sheet, if there is such a frame.
    pub fn bounds(&self, frame: u32) -> Option<Rect> {
        let columns = self.grid().x;
        let corner = || uvec2(frame % columns, frame / columns) * (self.size + self.spacing) + self.margin;
        (frame < self.count()).then(|| Rect::new(corner().as_vec2(), self.size.as_vec2()))
    }

    /// What is not clear of a frame, on the sheet.
    pub fn painted(&self, frame: u32) -> Option<Rect> {
        painted_bounds(self.sheet(), self.bounds(frame)?)
    }

    pub(super) fn seconds(&self, frame: u32) -> f64 {
        self.animation().and_then(|file| file.frame_seconds.get(frame as usize).copied()).unwrap_or(USUAL_SECONDS)
    }
}

/// The smallest box that holds all that is not clear within `part` of a sheet.
pub fn painted_bounds(sheet: &Picture, part: Rect) -> Option<Rect> {
    let (min, max) = (part.min.as_uvec2(), part.max.as_uvec2());
    let pixels = (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| uvec2(x, y)));
    let painted = pixels.filter(|at| sheet.0.get_pixel(at.x, at.y)[3] > 0);
    let (min, max) = painted.map(|at| (at, at + 1)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    Some(Rect { min: min.as_vec2(), max: max.as_vec2() })
}
