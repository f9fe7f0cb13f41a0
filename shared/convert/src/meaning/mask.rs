//! The part of a cell that a shape or a picture covers, and the nearest shape that terrain can have.

use image::RgbaImage;
use ledge_format::{Point, Shape, art::Flips};

use crate::source::PixelBox;

const SIDE: usize = 16;
const ALL: u32 = (SIDE * SIDE) as u32;

/// Rows from the top, each with a bit for every column from the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mask([u16; SIDE]);

impl Mask {
    /// `covers` is asked about points of a unit square.
    fn sampled(covers: impl Fn(f64, f64) -> bool) -> Self {
        let middle = |nth: usize| (nth as f64 + 0.5) / SIDE as f64;
        Self(std::array::from_fn(|y| (0..SIDE).map(|x| u16::from(covers(middle(x), middle(y))) << x).sum()))
    }

    /// What a polygon covers of the unit square whose top left is `corner`.
    pub fn of_polygon(corners: &[Point], corner: Point) -> Self {
        Self(std::array::from_fn(|row| {
            let y = corner.y + (row as f64 + 0.5) / SIDE as f64;
            let edges = corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(a, b)| (a.y <= y) != (b.y <= y));
            edges.fold(0, |bits, (a, b)| {
                let x = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x) - corner.x;
                bits ^ (u32::from(u16::MAX) << (x * SIDE as f64).round().clamp(0.0, SIDE as f64) as u32) as u16
            })
        }))
    }

    pub fn of_picture(pixels: &RgbaImage, [left, top, width, height]: PixelBox, clear: Option<[u8; 4]>) -> Self {
        Self::sampled(|x, y| {
            let pixel =
                pixels.get_pixel_checked(left + (x * f64::from(width)) as u32, top + (y * f64::from(height)) as u32);
            pixel.is_some_and(|pixel| pixel[3] > 32 && Some(pixel.0) != clear)
        })
    }

    pub fn of_shape(shape: Shape) -> Self {
        Self::sampled(|x, y| match shape.slope() {
            Some([left, right]) => 2.0 * (1.0 - y) <= f64::from(left) * (1.0 - x) + f64::from(right) * x,
            None => shape == Shape::Full,
        })
    }

    /// Whether it covers a point of the unit square.
    pub fn covers(self, x: f64, y: f64) -> bool {
        let nth = |share: f64| ((share * SIDE as f64) as usize).min(SIDE - 1);
        self.0[nth(y)] >> nth(x) & 1 == 1
    }

    pub fn joined(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }

    pub fn flipped(self, flips: Flips) -> Self {
        let across = |row: usize| (0..SIDE).map(|x| (self.0[x] >> row & 1) << x).sum();
        let rows = if flips.diagonal { std::array::from_fn(across) } else { self.0 };
        let row = |y: usize| rows[if flips.vertical { SIDE - 1 - y } else { y }];
        Self(std::array::from_fn(|y| if flips.horizontal { row(y).reverse_bits() } else { row(y) }))
    }

    /// The share of the cell that it covers.
    pub fn share(self) -> f64 {
        self.unlike(Self::default())
    }

    /// The share of the cell in which the two differ.
    pub fn unlike(self, other: Self) -> f64 {
        f64::from(self.0.iter().zip(other.0).map(|(a, b)| (a ^ b).count_ones()).sum::<u32>()) / f64::from(ALL)
    }

    /// The slope that it is, if it is one.
    pub fn slope(self) -> Option<Shape> {
        static SLOPES: std::sync::LazyLock<Vec<(Mask, Shape)>> = std::sync::LazyLock::new(|| {
            Shape::Full.other_forms().iter().map(|shape| (Mask::of_shape(*shape), *shape)).collect()
        });
        let (misfit, shape) =
            SLOPES.iter().map(|(mask, shape)| (self.unlike(*mask), *shape)).min_by(|a, b| a.0.total_cmp(&b.0))?;
        (misfit <= 0.1 && misfit < 1.0 - self.share()).then_some(shape)
    }

    /// Whether it is a plank along the top of the cell.
    pub fn is_plank(self) -> bool {
        self.0[..SIDE / 4].iter().any(|row| row.count_ones() >= 10)
            && self.0[SIDE * 7 / 16..].iter().all(|row| *row == 0)
    }

    /// Whether it is too slight to stand on or bump into: it reaches across the cell in neither direction.
    pub fn is_slight(self) -> bool {
        let is_wide = self.0[..SIDE / 2].iter().any(|row| row.count_ones() >= 12);
        let is_tall = self.0.iter().filter(|row| **row != 0).count() >= 14;
        self.share() < 0.25 && !is_wide && !is_tall
    }
}
