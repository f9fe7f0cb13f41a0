//! Paints a few sprites into a small picture with no GPU and no lighting, for icons.

use glam::{Mat2, Vec2, Vec4, vec2};
use image::{Rgba, RgbaImage};
use ledge_project::{Aseprite, Assets, Picture};

use crate::{Blend, Quad, Rect, Sprites, sprites::Sprite};

/// Samples along each side of a pixel.
const SAMPLES: u32 = 3;

/// Premultiplied colours.
struct Samples {
    side: u32,
    colours: Vec<Vec4>,
    frame: Rect,
}

/// The part of `sprites` within `frame`, as a square picture.
pub fn portrait(assets: &Assets, sprites: &Sprites, frame: Rect, side_pixels: u32) -> RgbaImage {
    let side = side_pixels * SAMPLES;
    let mut samples = Samples { side, colours: vec![Vec4::ZERO; (side * side) as usize], frame };
    for sprite in sprites.by_depth.iter().flatten() {
        match sprite {
            Sprite::Quad(quad) => samples.quad(assets, quad),
            Sprite::Triangle(triangle) => {
                samples.triangle(triangle.corners, triangle.colours, triangle.blend, |colour| colour)
            }
        }
    }
    RgbaImage::from_fn(side_pixels, side_pixels, |x, y| {
        let sample =
            |index| samples.colours[((y * SAMPLES + index / SAMPLES) * side + x * SAMPLES + index % SAMPLES) as usize];
        let mean = (0..SAMPLES * SAMPLES).map(sample).sum::<Vec4>() / (SAMPLES * SAMPLES) as f32;
        Rgba((mean / mean.w.max(f32::EPSILON)).with_w(mean.w).to_array().map(|share| (share * 255.0).round() as u8))
    })
}

impl Samples {
    fn quad(&mut self, assets: &Assets, quad: &Quad) {
        let frames = (quad.all_frames && Aseprite::is_named(&quad.image)).then(|| assets.find::<Aseprite>(&quad.image));
        let found = assets.find::<Picture>(&quad.image);
        let source = quad.source.filter(|_| found.is_some());
        let (frames, Some(picture)) = (frames.flatten(), found.or_else(|| assets.find("things/unknown.png"))) else {
            return;
        };
        let picture = frames.as_ref().map_or(&*picture, |file| &file.sheet);
        let whole = Rect::new(Vec2::ZERO, vec2(picture.0.width() as f32, picture.0.height() as f32));
        let texels = source.unwrap_or(whole).corners().map(|texel| texel.extend(0.0).extend(0.0));
        let shade = |texel: Vec4| {
            let pixel = picture.0.get_pixel_checked(texel.x as u32, texel.y as u32).map_or([0; 4], |pixel| pixel.0);
            let colour = Vec4::from(pixel.map(f32::from)) / 255.0 * quad.tint;
            colour.lerp(Vec4::ONE, quad.flash).with_w(colour.w)
        };
        for half in [[0, 1, 2], [0, 2, 3]] {
            self.triangle(
                half.map(|corner| quad.corners[corner]),
                half.map(|corner| texels[corner]),
                quad.blend,
                shade,
            );
        }
    }

    /// Fills a triangle with `shade` of the value that varies between its corners.
    fn triangle(&mut self, corners: [Vec2; 3], values: [Vec4; 3], blend: Blend, shade: impl Fn(Vec4) -> Vec4) {
        let [a, b, c] = corners.map(|corner| self.frame.share_of(corner) * self.side as f32);
        let edges = Mat2::from_cols(b - a, c - a);
        if edges.determinant().abs() < 1e-6 {
            return;
        }
        let weights_from_offset = edges.inverse();
        let [min, max] =
            [a.min(b).min(c), a.max(b).max(c) + 1.0].map(|at| at.as_uvec2().min(glam::UVec2::splat(self.side)));
        for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
            // Slightly off centre, so that no sample lies on the diagonal that a square's halves share.
            let weights = weights_from_offset * (vec2(x as f32 + 0.487, y as f32 + 0.509) - a);
            if weights.min_element() >= 0.0 && weights.element_sum() < 1.0 {
                let colour =
                    shade(values[0] + (values[1] - values[0]) * weights.x + (values[2] - values[0]) * weights.y);
                let (over, under) = (colour.with_w(1.0) * colour.w, &mut self.colours[(y * self.side + x) as usize]);
                *under = (over + *under * if blend == Blend::Additive { 1.0 } else { 1.0 - colour.w }).min(Vec4::ONE);
            }
        }
    }
}
