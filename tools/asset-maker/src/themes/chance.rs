//! Seeded randomness for painting: numbers, noise and cracked patterns.

use std::ops::Range;

use glam::{IVec2, Vec2, ivec2, vec2};

use crate::paint::smoothstep;

/// The random numbers of one picture, which no change to another picture disturbs.
pub struct Chance {
    generator: fastrand::Rng,
    /// Which of the picture's variants is being painted.
    pub variant: u32,
}

impl Chance {
    pub fn new(name: &str, variant: u32) -> Self {
        let seed = name.bytes().fold(u64::from(variant), |seed, byte| seed.wrapping_mul(131).wrapping_add(byte.into()));
        Self { generator: fastrand::Rng::with_seed(seed), variant }
    }

    pub fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + self.generator.f32() * (range.end - range.start)
    }

    /// A number no further than `reach` from 0.
    pub fn about(&mut self, reach: f32) -> f32 {
        self.within(-reach..reach)
    }

    pub fn nudge(&mut self, reach: f32) -> Vec2 {
        vec2(self.about(reach), self.about(reach))
    }

    pub fn happens(&mut self, share: f32) -> bool {
        self.generator.f32() < share
    }

    pub fn count(&mut self, range: Range<u32>) -> u32 {
        self.generator.u32(range)
    }

    /// Convex cells that fill `size` and tile with it: the Voronoi cells of a shaken grid, of whose points only the
    /// share `kept` is used. The cells keep the proportions of the grid's.
    pub fn cracks(&mut self, size: Vec2, grid: IVec2, kept: f32) -> Vec<Vec<Vec2>> {
        let places = (0..grid.y).flat_map(|y| (0..grid.x).map(move |x| ivec2(x, y).as_vec2()));
        let shaken = places.map(|place| (place + self.nudge(0.42), self.happens(kept)));
        let sites: Vec<_> = shaken.filter_map(|(site, is_kept)| is_kept.then_some(site)).collect();
        let copies = (0..9).map(|index| (ivec2(index % 3 - 1, index / 3 - 1) * grid).as_vec2());
        let all: Vec<_> = copies.flat_map(|offset| sites.iter().map(move |site| site + offset)).collect();
        let cell = |&site: &Vec2| {
            let square =
                [vec2(-3.0, -3.0), vec2(3.0, -3.0), vec2(3.0, 3.0), vec2(-3.0, 3.0)].map(|corner| site + corner);
            let others = all.iter().filter(|&&other| other != site && other.distance(site) < 6.0);
            let cell = others.fold(square.to_vec(), |cell, &other| clipped(&cell, site.midpoint(other), other - site));
            cell.into_iter().map(|corner| corner * size / grid.as_vec2()).collect()
        };
        sites.iter().map(cell).collect()
    }
}

/// The part of a convex polygon behind the line through `point` that faces `outwards`.
pub fn clipped(polygon: &[Vec2], point: Vec2, outwards: Vec2) -> Vec<Vec2> {
    let mut kept = Vec::new();
    for (from, to) in sides(polygon) {
        let (before, after) = ((from - point).dot(outwards), (to - point).dot(outwards));
        kept.extend((before <= 0.0).then_some(from));
        kept.extend((before * after < 0.0).then(|| from.lerp(to, before / (before - after))));
    }
    kept
}

/// Each corner of a polygon with the next.
pub fn sides(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

pub fn middle(polygon: &[Vec2]) -> Vec2 {
    polygon.iter().sum::<Vec2>() / polygon.len() as f32
}

/// Cloudy noise from 0 to 1 that repeats when `at` moves by 1, with `cells` blobs in that distance.
pub fn clouds(at: Vec2, cells: IVec2, octaves: i32) -> f32 {
    let octave = |level: i32| {
        let (cells, at) = (cells << level, at * (cells << level).as_vec2());
        let corner = |step: IVec2| {
            let cell = (at.floor().as_ivec2() + step).rem_euclid(cells);
            fastrand::Rng::with_seed((cell.x * 7919 + cell.y * 104_729 + cells.x * 31) as u64).f32()
        };
        let share = (at - at.floor()).map(|share| smoothstep(0.0, 1.0, share));
        let row = |y| corner(ivec2(0, y)) + (corner(ivec2(1, y)) - corner(ivec2(0, y))) * share.x;
        (row(0) + (row(1) - row(0)) * share.y - 0.5) / (1 << level) as f32
    };
    (0.5 + (0..octaves).map(octave).sum::<f32>() * 0.75).clamp(0.0, 1.0)
}
