//! Frame-by-frame sprites, which a game's `look` puts in place of the built-in pictures.

mod cells;
mod filling;
mod strip;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

pub use cells::{Cells, painted_bounds};
pub use filling::filled_axes;
use glam::{Vec2, vec2};
use ledge_format::{
    Look, Name,
    entity::Facing,
    look::{Action, Clip, Sprite},
    schema::{FieldType, Kind, Value},
};
use ledge_project::Assets;
use rustc_hash::FxHashMap;
pub use strip::{Moment, Strip};

use super::{figure::Placement, wardrobe::is_pixel_art};
use crate::{PixelGrid, Quad, Rect, vector};

/// A sprite with its files read and its tags matched to actions. A hidden one has no strips.
pub struct Flipbook {
    strips: BTreeMap<Action, Strip>,
    /// What is wrong with its clips. Each of those plays its stand-in.
    pub faults: Vec<String>,
    /// How many of its pixels make one tile.
    pub pixels_per_tile: f32,
    pivot: Option<Vec2>,
    floats: bool,
    faces_left: bool,
    glows: bool,
    grid: Option<PixelGrid>,
    /// What its icons show of a frame.
    painted: OnceLock<Option<Rect>>,
}

/// Whether what has that role is placed by its middle, and not by its feet.
pub fn floats(role: &str) -> bool {
    let mut parts = role.split('/');
    match (parts.next().unwrap_or_default(), parts.next().unwrap_or_default()) {
        ("hero" | "decoy" | "monster", _) | ("effect", "jump" | "land" | "run" | "strike") => false,
        ("entity", name) => matches!(name, "Crystal" | "Key" | "Light"),
        _ => true,
    }
}

fn every_action() -> impl Iterator<Item = Action> {
    let names = if let Kind::Choice(names) = Action::kind() { names } else { Vec::new() };
    names.into_iter().filter_map(|name| Action::from_value(&Value::Choice(name)))
}

impl Flipbook {
    /// Reads the files of `sprite`, which is to show `role`.
    pub fn load(assets: &Assets, look: &Look, role: &str, sprite: &Sprite) -> Self {
        let mut book = Self {
            strips: BTreeMap::new(),
            faults: Vec::new(),
            pixels_per_tile: sprite.pixels_per_tile.unwrap_or(look.pixels_per_tile) as f32,
            pivot: sprite.pivot.map(vector),
            floats: floats(role),
            faces_left: sprite.faces == Facing::Left,
            glows: sprite.glows,
            grid: PixelGrid::of(look),
            painted: OnceLock::new(),
        };
        if !sprite.hidden {
            book.read_clips(assets, sprite);
        }
        book
    }

    fn read_clips(&mut self, assets: &Assets, sprite: &Sprite) {
        let cut = |image: &Option<Name>| Cells::load(assets, image.as_ref().filter(|name| !name.is_empty())?, sprite);
        let own = cut(&sprite.image);
        for action in every_action() {
            let stated = sprite.clip(action).cloned();
            let Some(clip) = stated.or_else(|| Strip::guess(own.as_ref()?, action)) else { continue };
            let cells = match clip {
                Clip { image: Some(_), .. } => cut(&clip.image),
                Clip { tag: None, ref frames, .. } if frames.is_empty() => None,
                _ => own.clone(),
            };
            match cells.map(|cells| Strip::new(cells, &clip)) {
                Some(Ok(strip)) => drop(self.strips.insert(action, strip)),
                Some(Err(cause)) => self.faults.push(format!("{action:?}: {cause}")),
                None => {}
            }
        }
        if let Some(cells) = own.filter(|_| !self.strips.contains_key(&Action::Idle)) {
            // A sheet that holds other actions must not play them all at rest.
            let is_divided = !self.strips.is_empty() || cells.tags().len() > 1;
            let tag = cells.tags().first().filter(|_| !is_divided).map(|tag| tag.name.clone());
            let frames = if is_divided { vec![0] } else { Vec::new() };
            match Strip::new(cells, &Clip { tag, frames, ..sprite.clip(Action::Idle).cloned().unwrap_or_default() }) {
                Ok(strip) => drop(self.strips.insert(Action::Idle, strip)),
                Err(cause) => self.faults.push(cause),
            }
        }
    }

    /// The animation of that very action.
    pub fn own(&self, action: Action) -> Option<&Strip> {
        self.strips.get(&action)
    }

    /// The action whose animation shows `action`.
    pub fn shown_for(&self, action: Action) -> Option<Action> {
        action.with_stand_ins().chain(self.strips.keys().copied()).find(|action| self.strips.contains_key(action))
    }

    /// The animation that shows `action`.
    pub fn strip(&self, action: Action) -> Option<&Strip> {
        self.own(self.shown_for(action)?)
    }

    /// The point of a frame of that size that lies at its feet, or at its middle if it floats.
    pub fn pivot(&self, frame_size: Vec2) -> Vec2 {
        self.pivot.unwrap_or(frame_size * vec2(0.5, if self.floats { 0.5 } else { 1.0 }))
    }

    /// One frame, at its own size. Of the placement's scale, only the side that it faces counts.
    pub fn quad(&self, action: Action, moment: Moment, place: &Placement) -> Option<Quad> {
        let strip = self.strip(action)?;
        let (source, is_flipped) = (strip.source_at(moment), (place.scale.x < 0.0) != self.faces_left);
        let (size, pivot) = (source.size(), self.pivot(source.size()));
        let from_pivot = -if is_flipped { pivot.with_x(size.x - pivot.x) } else { pivot } / self.pixels_per_tile;
        let bounds = Rect::new(self.snap(place.feet) + self.snap(from_pivot), size / self.pixels_per_tile);
        let [a, b, c, d] = bounds.corners();
        Some(self.part(strip, source, if is_flipped { [b, a, d, c] } else { [a, b, c, d] }, place))
    }

    fn snap(&self, tiles: Vec2) -> Vec2 {
        self.grid.map_or(tiles, |grid| grid.snap(tiles))
    }

    /// Whether it must stay upright, on the pixels of its game.
    pub(super) fn keeps_to_grid(&self) -> bool {
        self.grid.is_some() || is_pixel_art(self.pixels_per_tile)
    }

    fn part(&self, strip: &Strip, source: Rect, corners: [Vec2; 4], place: &Placement) -> Quad {
        Quad {
            source: Some(source),
            all_frames: true,
            tint: place.tint,
            flash: place.flash,
            glow: if self.glows { 1.0 } else { place.glow },
            depth: place.depth,
            pixelated: self.keeps_to_grid(),
            ..Quad::new(strip.cells.image.clone(), corners)
        }
    }

    /// What is painted of the first frame of `action`, with its corners in its own pixels from (0, 0).
    pub fn icon(&self, action: Action) -> Option<Quad> {
        let strip = self.strip(action)?;
        // Every state of an icon is cut alike, so that half a heart lies where the whole one did.
        let within =
            |strip: &Strip| Some(strip.cells.painted(strip.frames[0])?.moved(-strip.source_at(Moment::Share(0.0)).min));
        let states =
            [Action::Idle, Action::Half, Action::Off].into_iter().filter_map(|state| within(self.strip(state)?));
        let painted = (*self.painted.get_or_init(|| states.reduce(Rect::union)))?;
        let (source, size) = (painted.moved(strip.source_at(Moment::Share(0.0)).min), painted.size());
        Some(self.part(strip, source, Rect::new(Vec2::ZERO, size).corners(), &Placement::at(Vec2::ZERO)))
    }
}

/// The flipbooks of one game by role, kept until its look or an asset changes.
#[derive(Default)]
pub struct Flipbooks {
    assets: Assets,
    revision: u64,
    look: Look,
    books: FxHashMap<Name, Option<Arc<Flipbook>>>,
}

impl Flipbooks {
    /// Catches up with a game's assets and look.
    pub fn follow(&mut self, assets: &Assets, look: &Look) {
        if self.revision != assets.revision() || self.assets.folder() != assets.folder() || self.look != *look {
            let (revision, books) = (assets.revision(), FxHashMap::default());
            *self = Self { assets: assets.clone(), revision, look: look.clone(), books };
        }
    }

    /// The look that it follows.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// What replaces the built-in picture of `role`. Nothing does if none of its files can be read.
    pub fn get(&mut self, role: &str) -> Option<Arc<Flipbook>> {
        let (_, sprite) = self.look.sprite(role)?;
        let load = || {
            let book = Flipbook::load(&self.assets, &self.look, role, sprite);
            (sprite.hidden || !book.strips.is_empty()).then(|| Arc::new(book))
        };
        super::wardrobe::kept(&mut self.books, role, load)
    }

    /// A monster kind's own sprite, or else that of the kind whose figure it borrows, or else the one for all monsters.
    pub fn monster(&mut self, kind: &str, figure: &str) -> Option<Arc<Flipbook>> {
        let has_own = self
            .look
            .sprites
            .iter()
            .any(|(role, sprite)| role.strip_prefix("monster/") == Some(kind) && sprite.replaces());
        self.variant("monster", if has_own { kind } else { figure })
    }

    /// What replaces the built-in picture of `role/variant`.
    pub fn variant(&mut self, role: &str, variant: &str) -> Option<Arc<Flipbook>> {
        if self.look.sprites.is_empty() { None } else { self.get(&format!("{role}/{variant}")) }
    }
}
