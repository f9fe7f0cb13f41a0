//! Painting art layers with no graphics device. Starting one takes longer than all of a small map does,
//! and reading a large picture back from it is slower than copying tiles.

use glam::{DVec2, IVec2, Vec2, Vec4, dvec2};
use ledge_format::{Colour, art::Layer};

use super::{Layers, Placing, is_shown, tilesets::Still, tint_of};
use crate::{
    Rect,
    bitmap::{Bitmap, Pixel, over},
};

impl Layers {
    /// Paints the visible layers into `band`, which is the part of a map that starts at the pixel row `top`.
    pub fn paint(&self, band: &mut Bitmap, top: i32, layers: &[Layer], tile_pixels: u32) {
        let (scale, pixels) = (DVec2::splat(tile_pixels.into()), Rect::new(Vec2::ZERO, band.size.as_vec2()));
        for front in [false, true] {
            for (layer, slot) in layers.iter().zip(&self.slots).filter(|(layer, _)| is_shown(layer, front)) {
                let placing = Placing::new(layer, dvec2(0.0, -f64::from(top)), scale);
                let tint = Tint::of(layer);
                slot.pictures
                    .each_still(layer, &placing, pixels, 0.0, |still, bounds| paint(band, still, bounds, tint));
            }
        }
    }
}

/// What the shader `plain.frag` does to a layer's colours.
#[derive(Clone, Copy)]
struct Tint {
    factors: Vec4,
    is_coloured: bool,
}

impl Tint {
    fn of(layer: &Layer) -> Option<Self> {
        let factors = tint_of(layer);
        (factors != Vec4::ONE).then_some(Self { factors, is_coloured: layer.settings.tint != Colour::WHITE })
    }

    #[inline]
    fn apply(self, pixel: Pixel) -> Pixel {
        let colour = Vec4::from_array(pixel.map(f32::from));
        let colour = if self.is_coloured { (colour + (255.0 - colour.w)) * (colour.w / 255.0) } else { colour };
        (colour * self.factors + 0.5).to_array().map(|channel| channel as u8)
    }
}

/// Each pixel whose centre lies within `bounds` takes the nearest texel, as on a graphics device.
#[inline]
fn paint(band: &mut Bitmap, still: &Still, bounds: Rect, tint: Option<Tint>) {
    let first_from = |edge: Vec2| (edge - 0.5).ceil().as_ivec2().clamp(IVec2::ZERO, band.size);
    let (min, max) = (first_from(bounds.min), first_from(bounds.max));
    if min.x >= max.x {
        return;
    }
    let sheet = &still.artwork.colours;
    let [corner, right, _, below] = still.uv.map(|share| share * sheet.size.as_vec2());
    let (across, down) = ((right - corner) / bounds.size().x, (below - corner) / bounds.size().y);
    let inset = min.as_vec2() + 0.5 - bounds.min;
    let count = (max.x - min.x) as usize;
    for y in min.y..max.y {
        let first = corner + across * inset.x + down * (inset.y + (y - min.y) as f32);
        let texel = |x: usize| (first + across * x as f32).as_ivec2();
        let row = &mut band.pixels[y as usize * band.size.x as usize + min.x as usize..][..count];
        let is_as_painted = texel(count - 1) - texel(0) == IVec2::X * (count as i32 - 1) && tint.is_none();
        match sheet.run(texel(0), count).filter(|_| is_as_painted) {
            Some(run) => lay(run, row),
            None => row.iter_mut().enumerate().for_each(|(x, slot)| {
                let colour = sheet.at(texel(x));
                *slot = over(tint.map_or(colour, |tint| tint.apply(colour)), *slot);
            }),
        }
    }
}

/// Most rows of most tiles are wholly opaque or wholly clear.
#[inline]
fn lay(run: &[Pixel], row: &mut [Pixel]) {
    let words = run.iter().map(|pixel| u32::from_le_bytes(*pixel));
    let (all, any) = words.fold((u32::MAX, 0), |(all, any), word| (all & word, any | word));
    if all >> 24 == 255 {
        row.copy_from_slice(run);
    } else if any != 0 {
        row.iter_mut().zip(run).for_each(|(slot, colour)| *slot = over(*colour, *slot));
    }
}
