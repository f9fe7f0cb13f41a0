//! How a shape is filled.

use glam::{Vec2, Vec4};

/// The opaque colour `0xrrggbb`. `with_w` gives it an alpha.
pub const fn hex(rgb: u32) -> Vec4 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Vec4::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0)
}

/// Eases from 0 where `value` is `from` to 1 where it is `to`.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// A colour for each pixel, and what the shape does to the relief and the glow beneath it.
pub struct Brush<'a> {
    pub(super) ink: Box<dyn Fn(Vec2) -> Vec4 + 'a>,
    pub(super) bevel: f32,
    pub(super) facing: Option<Vec2>,
    pub(super) modelling: f32,
    pub(super) glow: f32,
    pub(super) blur: f32,
    pub(super) outline: Option<(f32, Vec4)>,
    pub(super) clip: Option<&'a super::Shape>,
    pub(super) inside: bool,
}

impl<'a> Brush<'a> {
    /// Any colour at any pixel. It leaves the relief beneath as it is, and does not glow.
    pub fn with(ink: impl Fn(Vec2) -> Vec4 + 'a) -> Self {
        Self {
            ink: Box::new(ink),
            bevel: 0.0,
            facing: None,
            modelling: 0.0,
            glow: 0.0,
            blur: 0.0,
            outline: None,
            clip: None,
            inside: false,
        }
    }

    /// One colour.
    pub fn flat(colour: Vec4) -> Self {
        Self::with(move |_| colour)
    }

    /// A gradient from one point to another.
    pub fn linear(from: Vec2, first: Vec4, to: Vec2, last: Vec4) -> Self {
        Self::with(move |at| first.lerp(last, ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)))
    }

    /// A gradient outwards from a point.
    pub fn radial(centre: Vec2, inner: Vec4, radius: f32, outer: Vec4) -> Self {
        Self::with(move |at| inner.lerp(outer, smoothstep(0.0, radius, at.distance(centre))))
    }

    /// Raises the shape like a cushion, whose edge is rounded over `width` pixels.
    pub fn bevel(self, width: f32) -> Self {
        Self { bevel: width, ..self }
    }

    /// Makes the shape a facet that leans towards `direction`: a length of 1 is 45 degrees.
    pub fn facing(self, direction: Vec2) -> Self {
        Self { facing: Some(direction), ..self }
    }

    /// Paints light from above into the colours, by the relief, so that it has form with no lamp near. 0.3 is gentle.
    pub fn modelled(self, strength: f32) -> Self {
        Self { modelling: strength, ..self }
    }

    /// Makes it shine by itself, from 0 to 1.
    pub fn glow(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    /// Fades its edge over about `radius` pixels to either side.
    pub fn blur(self, radius: f32) -> Self {
        Self { blur: radius, ..self }
    }

    /// Draws a line of that width round the outside of the shape.
    pub fn outline(self, width: f32, colour: Vec4) -> Self {
        Self { outline: Some((width, colour)), ..self }
    }

    /// Paints only within another shape.
    pub fn within(self, clip: &'a super::Shape) -> Self {
        Self { clip: Some(clip), ..self }
    }

    /// Paints only over what is already there.
    pub fn inside(self) -> Self {
        Self { inside: true, ..self }
    }
}
