//! Pixels in memory, with premultiplied alpha.

use glam::{IVec2, Vec2, Vec4, ivec2};
use image::RgbaImage;
use ledge_format::Colour;

use crate::Rect;

/// Red, green, blue and alpha.
pub type Pixel = [u8; 4];

/// A picture, row by row from the top.
#[derive(Clone)]
pub struct Bitmap {
    pub size: IVec2,
    pub pixels: Vec<Pixel>,
}

#[inline]
pub fn scaled(channel: u8, share: u8) -> u8 {
    ((u32::from(channel) * u32::from(share) + 127) / 255) as u8
}

/// A colour with its alpha multiplied in.
#[inline]
pub fn premultiplied(colour: Vec4) -> Vec4 {
    (colour * colour.w).with_w(colour.w)
}

/// A pixel as image files hold it, with its alpha divided out.
#[inline]
pub fn straight([red, green, blue, alpha]: Pixel) -> Pixel {
    if alpha == 0 || alpha == 255 {
        return [red, green, blue, alpha];
    }
    let divided = |channel: u8| ((u32::from(channel) * 255 + u32::from(alpha / 2)) / u32::from(alpha)).min(255) as u8;
    [divided(red), divided(green), divided(blue), alpha]
}

/// The mean of two pixels, rounded up.
#[inline]
pub fn mean(a: Pixel, b: Pixel) -> Pixel {
    let (a, b) = (u32::from_ne_bytes(a), u32::from_ne_bytes(b));
    ((a | b) - ((a ^ b) >> 1 & 0x7f7f_7f7f)).to_ne_bytes()
}

/// One pixel laid over another.
#[inline]
pub fn over(top: Pixel, below: Pixel) -> Pixel {
    let channel = |index: usize| top[index].saturating_add(scaled(below[index], 255 - top[3]));
    if top[3] == 255 || below[3] == 0 { top } else { [channel(0), channel(1), channel(2), channel(3)] }
}

impl Bitmap {
    /// All of one colour.
    pub fn filled(size: IVec2, pixel: Pixel) -> Self {
        let size = size.max(IVec2::ONE);
        Self { size, pixels: vec![pixel; size.x as usize * size.y as usize] }
    }

    pub fn from_fn(size: IVec2, mut pixel: impl FnMut(IVec2) -> Pixel) -> Self {
        let mut bitmap = Self::filled(size, [0; 4]);
        for (y, row) in (0..).zip(bitmap.pixels.chunks_exact_mut(bitmap.size.x as usize)) {
            for (x, slot) in (0..).zip(row) {
                *slot = pixel(ivec2(x, y));
            }
        }
        bitmap
    }

    /// From an image file's pixels, with those of the colour `transparent` made clear.
    pub fn from_image(image: &RgbaImage, transparent: Option<Colour>) -> Self {
        let convert = |&pixel: &Pixel| match pixel {
            _ if transparent == Some(Colour(pixel)) => [0; 4],
            [.., 255] => pixel,
            [red, green, blue, alpha] => [scaled(red, alpha), scaled(green, alpha), scaled(blue, alpha), alpha],
        };
        let pixels = image.as_raw().as_chunks().0.iter().map(convert).collect();
        Self { size: ivec2(image.width() as i32, image.height() as i32), pixels }
    }

    /// As an image file's pixels.
    pub fn to_image(&self) -> RgbaImage {
        let pixel = |x, y| straight(self.at(ivec2(x as i32, y as i32))).into();
        RgbaImage::from_fn(self.size.x as u32, self.size.y as u32, pixel)
    }

    /// A pixel, or the nearest on the edge.
    #[inline]
    pub fn at(&self, at: IVec2) -> Pixel {
        let (x, y) = (at.x.clamp(0, self.size.x - 1), at.y.clamp(0, self.size.y - 1));
        self.pixels[y as usize * self.size.x as usize + x as usize]
    }

    /// So many pixels from `first` on towards the right, if it has them.
    #[inline]
    pub fn run(&self, first: IVec2, count: usize) -> Option<&[Pixel]> {
        let width = self.size.x as usize;
        let row = self.pixels.get(usize::try_from(first.y).ok()? * width..)?.get(..width)?;
        row.get(usize::try_from(first.x).ok()?..)?.get(..count)
    }

    /// The colour, from 0 to 1, that lies that share of the way across and down.
    #[inline]
    pub fn sample(&self, share: Vec2) -> Vec4 {
        let [red, green, blue, alpha] = self.at((share * self.size.as_vec2()).as_ivec2());
        Vec4::new(red.into(), green.into(), blue.into(), alpha.into()) / 255.0
    }

    /// At another size, with each pixel taken from the nearest.
    pub fn stretched(self, size: IVec2) -> Self {
        if self.size == size { self } else { Self::from_fn(size, |at| self.at(at * self.size / size)) }
    }

    /// At half the size, rounded up.
    pub fn halved(&self) -> Self {
        let (size, width) = ((self.size + 1) / 2, self.size.x as usize);
        let pairs = |axis: usize| {
            let (whole, half) = (self.size[axis] as usize, size[axis] as usize);
            (0..half).map(move |at| at * whole / half).map(move |first| [first, (first + 1).min(whole - 1)])
        };
        let (columns, mut pixels) = (Vec::from_iter(pairs(0)), Vec::with_capacity(size.element_product() as usize));
        for [upper, lower] in pairs(1).map(|rows| rows.map(|y| &self.pixels[y * width..][..width])) {
            pixels.extend(columns.iter().map(|&[a, b]| mean(mean(upper[a], upper[b]), mean(lower[a], lower[b]))));
        }
        Self { size, pixels }
    }

    /// The smallest rectangle within `part` that holds all its visible pixels, if it has any.
    pub fn visible_in(&self, part: Rect) -> Option<Rect> {
        let (min, max) = (part.min.as_ivec2(), part.max.as_ivec2());
        let rows = (min.y..max.y).filter_map(|y| {
            let row = &self.pixels[(y * self.size.x) as usize..][min.x as usize..max.x as usize];
            let (first, last) =
                (row.iter().position(|pixel| pixel[3] > 0)?, row.iter().rposition(|pixel| pixel[3] > 0)?);
            Some((ivec2(min.x + first as i32, y), ivec2(min.x + last as i32, y) + 1))
        });
        let (min, max) = rows.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(Rect { min: min.as_vec2(), max: max.as_vec2() })
    }

    /// Lays another bitmap over it, with its top left at `corner`.
    pub fn stamp(&mut self, other: &Self, corner: IVec2) {
        let (min, max) = (corner.max(IVec2::ZERO), (corner + other.size).min(self.size));
        for y in min.y..max.y {
            for x in min.x..max.x {
                let slot = &mut self.pixels[(y * self.size.x + x) as usize];
                *slot = over(other.pixels[((y - corner.y) * other.size.x + x - corner.x) as usize], *slot);
            }
        }
    }

    /// Paints over `bounds`, averaging `samples` by `samples` colours in each pixel. `colour` is told how far
    /// across and down the bounds it is.
    pub fn paint(&mut self, bounds: Rect, samples: i32, colour: impl Fn(Vec2) -> Vec4) {
        let (min, max) = (bounds.min.floor().as_ivec2().max(IVec2::ZERO), bounds.max.ceil().as_ivec2().min(self.size));
        let offset = |index: i32| (ivec2(index % samples, index / samples).as_vec2() + 0.5) / samples as f32;
        for at in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| ivec2(x, y))) {
            let points = (0..samples * samples).map(|index| at.as_vec2() + offset(index));
            let sum: Vec4 = points.filter(|&point| bounds.contains(point)).map(|p| colour(bounds.share_of(p))).sum();
            let top = (sum * 255.0 / (samples * samples) as f32 + 0.5).to_array().map(|channel| channel as u8);
            let slot = &mut self.pixels[(at.y * self.size.x + at.x) as usize];
            *slot = over(top, *slot);
        }
    }
}
