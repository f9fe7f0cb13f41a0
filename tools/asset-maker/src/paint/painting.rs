//! A picture in progress.

use glam::{IVec2, Vec2, Vec3, Vec4, ivec2, vec2};
use image::{GrayImage, Luma, Rgb, RgbImage, Rgba, RgbaImage};

use super::{Brush, Shape, coverage::Coverage};

/// Where painted light comes from: above, and a little to the left.
const KEY_LIGHT: Vec2 = vec2(-0.35, -0.94);

/// Everything in it is premultiplied by the colour's alpha.
#[derive(Clone, Copy, Default)]
struct Pixel {
    colour: Vec4,
    /// Which way the surface leans: the downhill slope of its height field.
    lean: Vec2,
    glow: f32,
}

/// Colour, relief and glow for each pixel.
#[derive(Clone)]
pub struct Painting {
    size: IVec2,
    wraps: [bool; 2],
    pixels: Vec<Pixel>,
}

impl Painting {
    /// A clear one.
    pub fn new(width: u32, height: u32) -> Self {
        let pixels = vec![Pixel::default(); (width * height) as usize];
        Self { size: ivec2(width as i32, height as i32), wraps: [false; 2], pixels }
    }

    /// Makes shapes that leave one side come back on the other, so that the picture tiles.
    pub fn wrapping(self, across: bool, down: bool) -> Self {
        Self { wraps: [across, down], ..self }
    }

    /// Its width and height.
    pub fn size(&self) -> Vec2 {
        self.size.as_vec2()
    }

    fn pixel(&mut self, at: IVec2) -> Option<&mut Pixel> {
        let fold = |axis: usize| if self.wraps[axis] { at[axis].rem_euclid(self.size[axis]) } else { at[axis] };
        let (x, y) = (fold(0), fold(1));
        let inside = x >= 0 && y >= 0 && x < self.size.x && y < self.size.y;
        inside.then(|| &mut self.pixels[(y * self.size.x + x) as usize])
    }

    /// Paints a shape over what is there.
    pub fn fill(&mut self, shape: &Shape, brush: Brush) {
        let Some(path) = &shape.0 else { return };
        if let Some((width, colour)) = brush.outline {
            let rim = Brush { clip: brush.clip, inside: brush.inside, ..Brush::flat(colour) };
            self.fill(&shape.stroked(width * 2.0), rim);
        }
        let sharp = Coverage::of(path, brush.blur.max(brush.bevel) * 1.5 + 3.0);
        let heights = (brush.bevel > 0.0).then(|| sharp.clone().blurred(brush.bevel));
        let cover = if brush.blur > 0.0 { sharp.blurred(brush.blur) } else { sharp };
        let clip = brush.clip.and_then(|clip| Some(Coverage::in_window(clip.0.as_ref()?, cover.origin, cover.size)));
        for local in (0..cover.size.y).flat_map(|y| (0..cover.size.x).map(move |x| ivec2(x, y))) {
            let covered = cover.at(local) * clip.as_ref().map_or(1.0, |clip| clip.at(local));
            let at = cover.origin + local;
            let Some(pixel) = self.pixel(at).filter(|_| covered > 0.001) else { continue };
            let slope = heights.as_ref().map(|heights| heights.downhill(local) * brush.bevel.max(2.5) * 1.6);
            let lean = slope.into_iter().chain(brush.facing).reduce(|a, b| a + b);
            let ink = (brush.ink)(at.as_vec2() + 0.5);
            let lit = 1.0 + brush.modelling * lean.unwrap_or_default().clamp_length_max(1.3).dot(KEY_LIGHT);
            let (alpha, weight) = (ink.w * covered, if brush.inside { pixel.colour.w } else { 1.0 });
            pixel.colour = pixel.colour.lerp((ink.truncate() * lit).min(Vec3::ONE).extend(1.0) * weight, alpha);
            pixel.lean = lean.map_or(pixel.lean, |lean| pixel.lean.lerp(lean * weight, alpha));
            pixel.glow += (brush.glow * weight - pixel.glow) * alpha;
        }
    }

    /// Paints all of it.
    pub fn wash(&mut self, brush: Brush) {
        self.fill(&super::shape::rectangle(Vec2::ZERO, self.size(), 0.0), brush);
    }

    /// Keeps only that share of each pixel.
    pub fn fade(&mut self, kept: impl Fn(Vec2) -> f32) {
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            let share = kept(ivec2(index as i32 % self.size.x, index as i32 / self.size.x).as_vec2() + 0.5);
            *pixel = Pixel { colour: pixel.colour * share, lean: pixel.lean * share, glow: pixel.glow * share };
        }
    }

    /// Lays another painting over it, with its top left at that pixel: the way to make a sheet.
    pub fn place(&mut self, other: &Self, x: u32, y: u32) {
        for (index, over) in other.pixels.iter().enumerate() {
            let at = ivec2(x as i32 + index as i32 % other.size.x, y as i32 + index as i32 / other.size.x);
            if let Some(pixel) = self.pixel(at) {
                let kept = 1.0 - over.colour.w;
                pixel.colour = pixel.colour * kept + over.colour;
                pixel.lean = pixel.lean * kept + over.lean;
                pixel.glow = pixel.glow * kept + over.glow;
            }
        }
    }

    /// A pixel with its alpha divided out.
    fn straight(&self, x: u32, y: u32) -> Pixel {
        let Pixel { colour, lean, glow } = self.pixels[(y * self.size.x as u32 + x) as usize];
        if colour.w < 0.002 {
            return Pixel::default();
        }
        Pixel { colour: (colour / colour.w).with_w(colour.w), lean: lean / colour.w, glow: glow / colour.w }
    }

    /// Its colours.
    pub fn colours(&self) -> RgbaImage {
        let colour = |x, y| Rgba(self.straight(x, y).colour.to_array().map(byte));
        RgbaImage::from_fn(self.size.x as u32, self.size.y as u32, colour)
    }

    /// Its normal map, in which green is up, unless it is flat.
    pub fn normals(&self) -> Option<RgbImage> {
        let normal = |x, y| {
            let normal = (self.straight(x, y).lean * vec2(1.0, -1.0)).extend(1.0).normalize();
            // Steps too fine to see in the light would double the file's size.
            Rgb(((normal * 32.0).round() / 64.0 + 0.5).to_array().map(byte))
        };
        let has_relief = self.pixels.iter().any(|pixel| pixel.lean != Vec2::ZERO);
        has_relief.then(|| RgbImage::from_fn(self.size.x as u32, self.size.y as u32, normal))
    }

    /// Its glow map, unless nothing glows.
    pub fn glow(&self) -> Option<GrayImage> {
        let glow = |x, y| Luma([byte(self.straight(x, y).glow)]);
        let glows = self.pixels.iter().any(|pixel| pixel.glow > 0.0);
        glows.then(|| GrayImage::from_fn(self.size.x as u32, self.size.y as u32, glow))
    }
}

fn byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}
