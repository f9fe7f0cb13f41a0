//! What every drawing function needs during one frame, and the few shapes that they share.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, vec2};
use ledge_format::{Game, Level};

use super::{
    figure::{Action, Placement},
    flipbook::{Flipbook, Moment},
    wardrobe::Wardrobe,
};
use crate::{Blend, Light, Quad, Rect, Sprites, View};

/// The cells of `effects/particles.png`, in rows of four. All are white, and point to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speck {
    /// A soft round light.
    Glow,
    /// A star of four points.
    Twinkle,
    /// A cloud.
    Puff,
    /// A shock wave.
    Ring,
    /// A splinter.
    Shard,
    /// A spark with a tail.
    Streak,
    /// A dot.
    Disc,
    /// The star of an impact.
    Burst,
}

impl Speck {
    /// The picture that holds them all.
    pub const SHEET: &str = "effects/particles.png";

    /// Its share of the sheet.
    pub fn share(self) -> Rect {
        let cell = vec2(0.25, 0.5);
        Rect::new(vec2((self as u8 % 4).into(), (self as u8 / 4).into()) * cell, cell)
    }
}

/// The corners of a box about `centre`, turned clockwise. A negative side flips it.
pub fn turned(centre: Vec2, size: Vec2, radians: f32) -> [Vec2; 4] {
    let turn = Vec2::from_angle(radians);
    Rect::around(Vec2::ZERO, size).corners().map(|corner| centre + turn.rotate(corner))
}

pub(super) struct Canvas<'a> {
    pub wardrobe: &'a mut Wardrobe,
    pub sprites: &'a mut Sprites,
    pub view: View,
    /// The time, wrapped so that it keeps its precision.
    pub seconds: f32,
    pub opacity: f32,
    /// The level that is being drawn, unless an entity is drawn alone.
    pub surroundings: Option<(&'a Level, &'a Game)>,
}

impl<'a> Canvas<'a> {
    pub fn new(wardrobe: &'a mut Wardrobe, sprites: &'a mut Sprites, view: View, time: f64) -> Self {
        Self { wardrobe, sprites, view, seconds: time.rem_euclid(3600.0) as f32, opacity: 1.0, surroundings: None }
    }

    /// From -1 to 1 and back in `period` seconds.
    pub fn wave(&self, period: f32, offset: f32) -> f32 {
        ((self.seconds / period + offset) * TAU).sin()
    }

    pub fn faded(&self, tint: Vec4) -> Vec4 {
        tint.with_w(tint.w * self.opacity)
    }

    pub fn quad(&mut self, quad: Quad) {
        if Rect::holding(quad.corners).overlaps(self.view) {
            self.sprites.quad(Quad { tint: self.faded(quad.tint), ..quad });
        }
    }

    /// One frame of the game's own.
    pub fn frame(&mut self, book: &Flipbook, action: Action, moment: Moment, place: &Placement) {
        book.quad(action, moment, place).into_iter().for_each(|quad| self.quad(quad));
    }

    /// A whole picture, to be adjusted and then added with [`Self::quad`].
    pub fn picture(&mut self, name: &str, corners: [Vec2; 4]) -> Quad {
        self.wardrobe.sheet(name).whole(corners)
    }

    pub fn speck(&mut self, speck: Speck, centre: Vec2, side: f32, tint: Vec4) {
        let quad = self.wardrobe.sheet(Speck::SHEET).part(speck.share(), turned(centre, Vec2::splat(side), 0.0));
        self.quad(Quad { tint, blend: Blend::Additive, ..quad });
    }

    /// A light that casts no shadows, if it reaches the view.
    pub fn gleam(&mut self, at: Vec2, radius: f32, colour: Vec4, strength: f32) {
        if self.view.grown(radius).contains(at) {
            self.sprites.light(Light { at, radius, colour: colour.truncate() * strength, casts_shadows: false });
        }
    }
}
