//! The number that all positions and speeds are made of, which is exact on every platform.

use std::{
    fmt,
    ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign},
};

use serde::Serialize;

const FRACTION_BITS: u32 = 32;

/// A number of tiles, or of tiles a tick, with 32 bits on each side of the point.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Fixed(i64);

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// The least number above 0.
    pub const EPSILON: Self = Self(1);
    /// Half a tile.
    pub const HALF: Self = Self::ratio(1, 2);
    /// One tile.
    pub const ONE: Self = Self::whole(1);

    /// A whole number.
    #[inline]
    pub const fn whole(number: i32) -> Self {
        Self((number as i64) << FRACTION_BITS)
    }

    /// `numerator / denominator`.
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self(Self::whole(numerator).0 / denominator as i64)
    }

    /// The nearest to `number`, which is held within a million either way.
    pub fn from_f64(number: f64) -> Self {
        Self((number.clamp(-1e6, 1e6) * Self::ONE.0 as f64).round() as i64)
    }

    /// For drawing.
    #[inline]
    pub fn to_f32(self) -> f32 {
        self.0 as f32 / Self::ONE.0 as f32
    }

    /// Without loss, anywhere in a level.
    #[inline]
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }

    /// The whole number at or below it: the cell that it lies in.
    #[inline]
    pub const fn floor(self) -> i32 {
        (self.0 >> FRACTION_BITS) as i32
    }

    /// The whole number at or above it.
    #[inline]
    pub const fn ceil(self) -> i32 {
        ((self.0 + Self::ONE.0 - 1) >> FRACTION_BITS) as i32
    }

    /// Its distance from 0.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// -1, 0 or 1.
    #[inline]
    pub const fn signum(self) -> i64 {
        self.0.signum()
    }

    /// It, moved towards `goal` by no more than `step`.
    #[inline]
    #[must_use]
    pub fn towards(self, goal: Self, step: Self) -> Self {
        goal.max(self - step).min(self + step)
    }

    /// Whether it has no fraction.
    #[inline]
    pub(crate) const fn is_whole(self) -> bool {
        self.0 as u32 == 0
    }

    /// It times `share`.
    pub(crate) const fn scaled(self, share: Self) -> Self {
        Self(((self.wide() * share.wide()) >> FRACTION_BITS) as i64)
    }

    /// It times 2^32, for products that need more bits.
    #[inline]
    pub(crate) const fn wide(self) -> i128 {
        self.0 as i128
    }
}

impl Add for Fixed {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Fixed {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Fixed {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Fixed {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Neg for Fixed {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<i64> for Fixed {
    type Output = Self;

    #[inline]
    fn mul(self, times: i64) -> Self {
        Self(self.0 * times)
    }
}

impl Div<i64> for Fixed {
    type Output = Self;

    #[inline]
    fn div(self, parts: i64) -> Self {
        Self(self.0 / parts)
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.4}", self.to_f64())
    }
}
