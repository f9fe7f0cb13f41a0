//! Painting art layers with no graphics device. Starting one takes longer than all of a small map does,
//! and reading a large picture back from it is slower than copying tiles.

use glam::{DVec2, IVec2, Vec2, Vec4, dvec2};
use ledge_format::{Colour, art::Layer};

use super::{Layers, Placing, is_shown, tilesets::Still};
use crate::{
    Rect,
    bitmap::{Bitmap, Pixel, scaled},
};

impl Layers {
    /// Paints the visible layers into `band`, which is the part of a map that starts at the pixel row `top`.
    /// Its pixels are not premultiplied.
    pub fn paint(&self, band: &mut Bitmap, top: i32, layers: &[Layer], tile_pixels: u32) {
        let (scale, pixels) = (DVec2::splat(tile_pixels.into()), Rect::new(Vec2::ZERO, band.size.as_vec2()));
        for front in [false, true] {
            for (layer, slot) in layers.iter().zip(&self.slots).filter(|(layer, _)| is_shown(layer, front)) {
                let exact = Placing::new(layer, dvec2(0.0, -f64::from(top)), scale);
                let placing = Placing { origin: (exact.origin + 0.5).floor(), ..exact };
                let tint = Tint::of(layer);
                slot.pictures
                    .each_still(layer, &placing, pixels, 0.0, |still, bounds| paint(band, still, bounds, tint));
            }
        }
    }
}

/// What the shader `plain.frag` does to a layer's colours, rounded at the same steps as in Tiled.
#[derive(Clone, Copy)]
struct Tint {
    colour: Colour,
    opacity: f32,
}

impl Tint {
    fn of(layer: &Layer) -> Option<Self> {
        let (colour, opacity) =
            (layer.settings.tint, ((layer.settings.opacity * 256.0) as u32 * 255 / 256) as f32 / 255.0);
        (colour != Colour::WHITE || opacity < 1.0).then_some(Self { colour, opacity })
    }

    #[inline]
    fn apply(self, pixel: Pixel) -> Vec4 {
        let (Colour(tint), alpha) = (self.colour, pixel[3]);
        let on_white = |channel: usize| {
            if channel == 3 { 255 } else { scaled(pixel[channel].saturating_add(255 - alpha), tint[channel]) }
        };
        let tinted = |channel: usize| scaled(scaled(on_white(channel), alpha), tint[3]);
        decimal(if self.colour == Colour::WHITE { pixel } else { std::array::from_fn(tinted) }) * self.opacity
    }
}

#[inline]
fn decimal(pixel: Pixel) -> Vec4 {
    Vec4::from_array(pixel.map(f32::from))
}

/// A premultiplied colour over a pixel that is not. Keeping the picture so, as Tiled does, spares faint pixels their colours.
#[inline]
fn over(top: Vec4, below: Pixel) -> Pixel {
    if top.w == 0.0 {
        return below;
    }
    let shown = f32::from(below[3]) / 255.0 * (1.0 - top.w / 255.0);
    let sum = top + decimal(below).with_w(255.0) * shown;
    ((sum * (255.0 / sum.w)).with_w(sum.w) + 0.5).to_array().map(|channel| channel as u8)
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
                *slot = match tint {
                    None if colour[3] == 255 => colour,
                    _ => over(tint.map_or(decimal(colour), |tint| tint.apply(colour)), *slot),
                };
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
        row.iter_mut()
            .zip(run)
            .for_each(|(slot, colour)| *slot = if colour[3] == 255 { *colour } else { over(decimal(*colour), *slot) });
    }
}
