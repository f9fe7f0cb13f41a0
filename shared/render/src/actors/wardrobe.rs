//! The figures and pictures that actors wear, found by name and kept until an asset changes.

use std::sync::Arc;

use glam::{Vec2, Vec4, vec2};
use ledge_format::{Look, Name, rules::Movement};
use ledge_project::{Aseprite, Assets, PictureSize};
use rustc_hash::FxHashMap;

use super::{
    figure::Figure,
    flipbook::Flipbooks,
    mesh::{Facet, Mesh},
};
use crate::{Quad, Rect, hex};

/// Whether a picture is so coarse that smoothing would only blur it.
pub(crate) fn is_pixel_art(pixels_per_tile: f32) -> bool {
    pixels_per_tile < 32.5
}

/// A picture that parts are cut from by shares of its size, so that it can be replaced at any resolution.
#[derive(Clone)]
pub struct Sheet {
    name: Name,
    size: Vec2,
    /// Its frames, if it is an Aseprite file of several.
    frames: Option<Arc<Aseprite>>,
}

impl Sheet {
    /// Looks up the picture's size.
    pub fn load(assets: &Assets, name: &str) -> Self {
        let size = assets.get::<PictureSize>(name).map(|size| vec2(size.0.width as f32, size.0.height as f32));
        let frames = Aseprite::is_named(name).then(|| assets.find::<Aseprite>(name)).flatten();
        Self {
            name: name.into(),
            size: size.unwrap_or(Vec2::ONE),
            frames: frames.filter(|file| file.frame_seconds.len() > 1),
        }
    }

    pub(super) fn size(&self) -> Vec2 {
        self.size
    }

    /// If it is an animation, the frame that shows after `seconds`, on the sheet of all its frames.
    pub(crate) fn frame_at(&self, seconds: f64) -> Option<Rect> {
        let corner = |file: &Aseprite| glam::UVec2::from(file.corner(file.frame_at(seconds))).as_vec2();
        self.frames.as_deref().map(|file| Rect::new(corner(file), self.size))
    }

    /// All of it.
    pub fn whole(&self, corners: [Vec2; 4]) -> Quad {
        Quad::new(self.name.clone(), corners)
    }

    /// All of a game's own picture, or its frame after `seconds`. It keeps hard pixels if it is pixel art.
    pub(super) fn artwork(&self, corners: [Vec2; 4], seconds: f32) -> Quad {
        let (source, pixelated) =
            (self.frame_at(seconds.into()), is_pixel_art(self.size.x / corners[0].distance(corners[1])));
        Quad { source, all_frames: source.is_some(), pixelated, ..self.whole(corners) }
    }

    /// The part of it that `share` states from 0 to 1.
    pub fn part(&self, share: Rect, corners: [Vec2; 4]) -> Quad {
        Quad { source: Some(share.scaled(self.size)), ..self.whole(corners) }
    }
}

/// How the keys and doors of one colour look.
#[derive(Clone)]
pub(super) struct KeyLook {
    pub key: Sheet,
    pub door: Sheet,
    pub tint: Vec4,
    pub colour: Vec4,
}

/// The colour that stands for keys and doors of that name. Any name has one, and always the same.
pub fn key_colour(name: &str) -> Vec4 {
    let named = [
        ("gold", 0xffd050),
        ("red", 0xff5560),
        ("blue", 0x58a0ff),
        ("green", 0x6ce070),
        ("yellow", 0xfff060),
        ("orange", 0xff9a3c),
        ("purple", 0xb47cff),
        ("pink", 0xff96d0),
        ("cyan", 0x60f0f0),
        ("white", 0xffffff),
        ("silver", 0xc8d4e8),
    ];
    // Any other name borrows one that cannot be taken for the first five.
    let spare = named[5 + (scramble(name) >> 8) as usize % (named.len() - 5)];
    hex(named.into_iter().find(|(known, _)| *known == name).unwrap_or(spare).1)
}

/// A number made from a name, the same on every platform.
pub(super) fn scramble(name: &str) -> u32 {
    let hash = name.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    hash ^ hash >> 15
}

#[derive(Default)]
pub(super) struct Wardrobe {
    pub assets: Assets,
    pub flipbooks: Flipbooks,
    revision: u64,
    characters: FxHashMap<Name, Option<Arc<Figure>>>,
    has_figure: FxHashMap<Name, bool>,
    fixtures: FxHashMap<Name, Option<Arc<Figure>>>,
    sheets: FxHashMap<Name, Sheet>,
    key_looks: FxHashMap<Name, KeyLook>,
    /// The crystal at a few angles, which all the crystals in view share.
    crystals: [Option<(f32, Vec<Facet>)>; Self::CRYSTAL_ANGLES],
}

pub(super) fn kept<T: Clone>(cache: &mut FxHashMap<Name, T>, name: &str, make: impl FnOnce() -> T) -> T {
    cache.get(name).cloned().unwrap_or_else(|| cache.entry(name.into()).or_insert_with(make).clone())
}

impl Wardrobe {
    const CRYSTAL_ANGLES: usize = 8;

    pub fn new(assets: Assets) -> Self {
        Self { revision: assets.revision(), assets, ..Self::default() }
    }

    /// Forgets everything if an asset has changed, and catches up with the game's look.
    pub fn refresh(&mut self, look: &Look) {
        if self.revision != self.assets.revision() {
            *self = Self::new(self.assets.clone());
        }
        self.flipbooks.follow(&self.assets, look);
    }

    /// The figure of that name, or else the stand-in.
    pub fn character(&mut self, name: &str) -> Option<Arc<Figure>> {
        let load = |name: &str| Figure::load(&self.assets, &format!("figures/{name}.ron"));
        let built_in = || Figure::load(&Assets::built_in(), "figures/stand-in.ron");
        kept(&mut self.characters, name, || load(name).or_else(|| load("stand-in")).or_else(built_in).map(Arc::new))
    }

    /// `name`, or if there is no such figure, one that suits a kind which flies or is fixed.
    pub fn monster_figure<'a>(&mut self, name: &'a str, movement: Movement) -> &'a str {
        let stand_in = match movement {
            Movement::Walk => return name,
            Movement::Fly => "flyer",
            Movement::Fixed => "turret",
        };
        if kept(&mut self.has_figure, name, || self.assets.exists(&format!("figures/{name}.ron"))) {
            name
        } else {
            stand_in
        }
    }

    pub fn fixture(&mut self, name: &str) -> Option<Arc<Figure>> {
        kept(&mut self.fixtures, name, || Figure::load(&self.assets, &format!("things/{name}.ron")).map(Arc::new))
    }

    pub fn sheet(&mut self, name: &str) -> Sheet {
        kept(&mut self.sheets, name, || Sheet::load(&self.assets, name))
    }

    /// A colour's own pictures if there are any, or else one of the spare shapes, tinted.
    pub fn key_look(&mut self, name: &str) -> KeyLook {
        kept(&mut self.key_looks, name, || {
            let has_own = ["keys", "doors"].iter().all(|kind| self.assets.exists(&format!("things/{kind}/{name}.png")));
            let stem = if has_own { name.to_owned() } else { format!("other-{}", scramble(name) % 4) };
            let [key, door] =
                ["keys", "doors"].map(|kind| Sheet::load(&self.assets, &format!("things/{kind}/{stem}.png")));
            let colour = key_colour(name);
            KeyLook { key, door, tint: if has_own { Vec4::ONE } else { colour }, colour }
        })
    }

    /// The crystal's facets at a time. Those in neighbouring columns turn a little out of step.
    pub fn crystal(&mut self, column: i32, seconds: f32) -> &[Facet] {
        let slot = column.rem_euclid(Self::CRYSTAL_ANGLES as i32) as usize;
        let kept = &mut self.crystals[slot];
        kept.take_if(|(made_at, _)| *made_at != seconds);
        let radians = seconds * std::f32::consts::TAU / 3.0 - slot as f32 * 0.26;
        let project = || self.assets.get::<Mesh>("meshes/crystal.ron").map(|mesh| mesh.project(radians));
        &kept.get_or_insert_with(|| (seconds, project().unwrap_or_default())).1
    }
}
