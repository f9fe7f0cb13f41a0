//! How much of each pixel a shape covers, and the height field that follows from it.

use glam::{IVec2, Vec2, ivec2, vec2};
use tiny_skia::{FillRule, Mask, Path, Transform};

/// A value for each pixel of a window onto the painting.
#[derive(Clone)]
pub struct Coverage {
    pub origin: IVec2,
    pub size: IVec2,
    values: Vec<f32>,
}

impl Coverage {
    /// The path, with `margin` pixels to spare on each side.
    pub fn of(path: &Path, margin: f32) -> Self {
        let bounds = path.bounds();
        let origin = (vec2(bounds.left(), bounds.top()) - margin - 1.0).floor().as_ivec2();
        let end = (vec2(bounds.right(), bounds.bottom()) + margin + 1.0).ceil().as_ivec2();
        Self::in_window(path, origin, end - origin)
    }

    pub fn in_window(path: &Path, origin: IVec2, size: IVec2) -> Self {
        let mut mask = Mask::new(size.x as u32, size.y as u32).expect("a window has a margin, so it is never empty");
        mask.fill_path(path, FillRule::Winding, true, Transform::from_translate(-origin.x as f32, -origin.y as f32));
        Self { origin, size, values: mask.data().iter().map(|&value| f32::from(value) / 255.0).collect() }
    }

    /// The value at a pixel of the window, and 0 outside it.
    pub fn at(&self, pixel: IVec2) -> f32 {
        let inside = pixel.x >= 0 && pixel.y >= 0 && pixel.x < self.size.x && pixel.y < self.size.y;
        if inside { self.values[(pixel.y * self.size.x + pixel.x) as usize] } else { 0.0 }
    }

    /// Which way the values fall at a pixel, and how steeply.
    pub fn downhill(&self, pixel: IVec2) -> Vec2 {
        let fall = |step| self.at(pixel - step) - self.at(pixel + step);
        vec2(fall(IVec2::X), fall(IVec2::Y)) / 2.0
    }

    /// Spread over about `radius` pixels to either side, by three box filters on each axis.
    pub fn blurred(mut self, radius: f32) -> Self {
        let reach = (radius / 2.5).round().max(1.0) as i32;
        for along in [IVec2::X, IVec2::Y].repeat(3) {
            let source = self.clone();
            let across = ivec2(along.y, along.x);
            for line in 0..self.size.dot(across) {
                let pixel = |step: i32| across * line + along * step;
                let mut sum: f32 = (0..reach).map(|step| source.at(pixel(step))).sum();
                for step in 0..self.size.dot(along) {
                    sum += source.at(pixel(step + reach)) - source.at(pixel(step - reach - 1));
                    let index = pixel(step).y * self.size.x + pixel(step).x;
                    self.values[index as usize] = (sum / (2 * reach + 1) as f32).max(0.0);
                }
            }
        }
        self
    }
}
