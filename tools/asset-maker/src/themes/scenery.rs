//! The background: a night sky, and three ranks of rock that fade into fog.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec4, ivec2, vec2};

use super::{Chance, Palette, chance::clouds, crystals::prism, palette::shade, plants::halo};
use crate::paint::{Brush, Painting, shape, smoothstep};

pub fn sky(painting: &mut Painting, palette: &Palette, _: &mut Chance) {
    let size = painting.size();
    painting.wash(Brush::with(|at| {
        let at = at / size;
        let swirl = at + (clouds(at, ivec2(5, 3), 3) - 0.5) * vec2(0.06, 0.16);
        let band = 1.0 - smoothstep(0.0, 0.27, (swirl.y - 0.33 - 0.16 * (at.x * TAU + 0.6).sin()).abs());
        let dust = smoothstep(0.3, 0.85, clouds(swirl, ivec2(11, 6), 4));
        let tint = shade(&palette.nebula, smoothstep(0.3, 0.7, clouds(at, ivec2(4, 2), 2)));
        shade(&palette.sky, (at.y * 1.18).powf(1.25)).lerp(tint, band * (0.1 + 0.36 * dust))
    }));
}

pub fn moon(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let (centre, radius) = (vec2(150.0, 128.0), if palette.volcanic { 50.0 } else { 38.0 });
    halo(painting, centre, 127.0, palette.moon.lerp(palette.nebula[1], 0.5).with_w(0.5));
    let (disc, dim) = (shape::circle(centre, radius), palette.moon.lerp(palette.sky[2], 0.5));
    painting.fill(&disc, Brush::radial(centre + vec2(-0.4, -0.4) * radius, palette.moon, radius * 1.9, dim));
    for _ in 0..9 {
        let crater = shape::circle(centre + chance.nudge(radius * 0.8), radius * chance.within(0.07..0.26));
        painting.fill(&crater, Brush::flat(dim.with_w(0.3)).blur(1.0).within(&disc));
    }
}

/// One distance from the viewer.
struct Rank<'a> {
    palette: &'a Palette,
    rock: Vec4,
    /// The heights between which it sinks into the fog, and how far it does.
    fog: (f32, f32, f32),
}

impl Rank<'_> {
    fn ink(&self, lighter: f32) -> Brush<'_> {
        let (rock, (from, to, thickness)) = (self.rock.lerp(self.palette.sky[3], lighter), self.fog);
        Brush::with(move |at| rock.lerp(self.palette.fog, smoothstep(from, to, at.y) * thickness))
    }

    /// Rock that rises, or hangs, from `root` to the height `end`. `girth` gives its width along the way.
    fn column(&self, painting: &mut Painting, chance: &mut Chance, root: Vec2, end: f32, girth: impl Fn(f32) -> f32) {
        let (steps, lean) = (((end - root.y).abs() / 26.0).max(3.0) as i32, chance.about(0.09) * (end - root.y));
        let mut flank = |side: f32| {
            let ledges = (0..=steps).flat_map(|step| {
                let share = (step as f32 + if step % steps == 0 { 0.0 } else { chance.about(0.35) }) / steps as f32;
                let at = vec2(
                    root.x + lean * share + side * girth(share) * chance.within(0.43..0.56),
                    root.y + (end - root.y) * share,
                );
                // Basalt breaks off in steps.
                let rise =
                    if self.palette.volcanic && step < steps { (end - root.y) / steps as f32 * 0.55 } else { 0.0 };
                [at, at + Vec2::Y * rise].into_iter().take(if rise == 0.0 { 1 } else { 2 })
            });
            ledges.collect::<Vec<_>>()
        };
        let (left, ridge, right) = (flank(-1.0), flank(-0.25), flank(1.0));
        let between = |a: &[Vec2], b: &[Vec2]| {
            let outline: Vec<_> = a.iter().chain(b.iter().rev()).copied().collect();
            shape::polygon(&outline, if self.palette.volcanic { 2.5 } else { 9.0 })
        };
        let body = between(&left, &right);
        painting.fill(&body, self.ink(0.0));
        painting.fill(&between(&left, &ridge), self.ink(0.075).within(&body));
    }

    fn spire(&self, painting: &mut Painting, chance: &mut Chance, root: Vec2, end: f32, width: f32) {
        let bluntness = if self.palette.volcanic { 0.16 } else { 0.04 };
        self.column(painting, chance, root, end, |share| width * ((1.0 - share).powf(1.35) + bluntness));
    }

    /// A floor or a roof from the picture's edge at the height `edge`, with spires of up to that length on it.
    fn ridge(&self, painting: &mut Painting, chance: &mut Chance, edge: f32, level: impl Fn(f32) -> f32, spires: f32) {
        let (width, inwards) = (painting.size().x, if edge > 0.0 { -1.0 } else { 1.0 });
        let mut x = 0.0;
        while x < width {
            let length = spires * (0.22 + 0.78 * chance.within(0.0..1.0).powi(3));
            let (base, girth) = (level(x / width), 26.0 + length * chance.within(0.32..0.5));
            self.spire(painting, chance, vec2(x, base - inwards * 22.0), base + inwards * length, girth);
            x += girth * chance.within(0.35..0.9);
        }
        let surface = (0..=64).map(|step| vec2(step as f32 / 64.0 * width, level(step as f32 / 64.0)));
        let outline: Vec<_> = surface.chain([vec2(width, edge), vec2(0.0, edge)]).collect();
        painting.fill(&shape::polygon(&outline, 0.0), self.ink(0.0));
    }

    /// Giant crystals, dimmed by the distance.
    fn crystals(
        &self,
        painting: &mut Painting,
        chance: &mut Chance,
        root: Vec2,
        length: f32,
        kind: usize,
        vividness: f32,
    ) {
        let colours =
            self.palette.gems[kind].map(|colour| self.rock.lerp(self.palette.fog, 0.4).lerp(colour, vividness));
        halo(
            painting,
            root - Vec2::Y * length * 0.5,
            length * 1.15,
            self.palette.gems[kind][1].with_w(vividness * 0.8),
        );
        for (turn, share) in [(-0.62, 0.5), (0.66, 0.45), (-0.28, 0.75), (0.33, 0.68), (0.04, 1.0)] {
            let tip = root + Vec2::from_angle(turn + chance.about(0.1) - FRAC_PI_2) * length * share;
            prism(painting, root + Vec2::X * turn * length * 0.15, tip, length * (0.07 + share * 0.11), &colours, None);
        }
    }
}

/// A height that rolls about `middle` and repeats with the picture.
fn rolling(middle: f32, swing: f32, hills: i32) -> impl Fn(f32) -> f32 + Copy {
    move |share| middle + (clouds(vec2(share, 0.3), ivec2(hills, 2), 2) - 0.5) * 2.0 * swing
}

pub fn far(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let size = painting.size();
    let horizon = Rank { palette, rock: palette.distance[2].lerp(palette.sky[3], 0.3), fog: (90.0, 260.0, 1.0) };
    for peak in 0..9 {
        let root = vec2((peak as f32 + chance.about(0.3)) / 9.0 * size.x, 330.0);
        let (end, width) = (chance.within(40.0..170.0), chance.within(240.0..380.0));
        horizon.spire(painting, chance, root, end, width);
    }
    let (rank, level) =
        (Rank { palette, rock: palette.distance[2], fog: (150.0, 360.0, 0.9) }, rolling(275.0, 40.0, 5));
    for (share, kind) in [(0.18, 0), (0.52, 1), (0.8, 0)] {
        rank.crystals(painting, chance, vec2(share * size.x, level(share) + 10.0), 150.0, kind, 0.2);
    }
    rank.ridge(painting, chance, size.y, level, 130.0);
}

pub fn middle(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let size = painting.size();
    let rank = Rank { palette, rock: palette.distance[1], fog: (250.0, 580.0, 0.62) };
    let floor = rolling(475.0, 45.0, 6);
    for (share, waist) in [(0.08, 30.0), (0.41, 44.0), (0.47, 17.0), (0.74, 34.0)] {
        let girth = |along: f32| waist + 150.0 * (along * 2.0 - 1.05).abs().powf(2.4);
        rank.column(painting, chance, vec2(share * size.x, size.y), -10.0, girth);
    }
    for (share, length, kind) in [(0.14, 120.0, 1), (0.3, 90.0, 0), (0.6, 135.0, 0), (0.9, 100.0, 1)] {
        rank.crystals(painting, chance, vec2(share * size.x, floor(share) + 8.0), length, kind, 0.3);
    }
    rank.ridge(painting, chance, size.y, floor, 120.0);
    // The roof lifts away in places, to leave the sky open.
    rank.ridge(painting, chance, 0.0, |share| 20.0 + 62.0 * ((share - 0.08) * TAU * 3.0).cos(), 120.0);
}

pub fn near(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let size = painting.size();
    let rank = Rank { palette, rock: palette.distance[0], fog: (280.0, 680.0, 0.34) };
    for (share, waist) in [(0.27, 62.0), (0.77, 48.0)] {
        let girth = |along: f32| waist + 260.0 * (along * 2.0 - 1.0).abs().powf(2.6);
        rank.column(painting, chance, vec2(share * size.x, size.y + 10.0), -10.0, girth);
    }
    rank.ridge(painting, chance, size.y, rolling(565.0, 40.0, 7), 130.0);
    let roof = |share: f32| 45.0 + 75.0 * ((share - 0.27) * TAU * 2.0).cos();
    rank.ridge(painting, chance, 0.0, roof, 150.0);
    for strand in 0..26 {
        let share = 0.27 + (strand % 2) as f32 * 0.5 + chance.about(0.12);
        let (top, length) = (vec2(share * size.x, roof(share)), chance.within(70.0..210.0));
        let points = [0.0, 0.35, 0.7, 1.0].map(|along| top + vec2(chance.about(3.0), along * length));
        painting.fill(&shape::taper(&points, 3.0, 1.0), rank.ink(0.0));
        let glow = palette.gems[strand % 3 / 2][1];
        halo(painting, points[3], 11.0, glow.with_w(0.4));
        painting.fill(&shape::circle(points[3], 1.8), Brush::flat(glow.with_w(0.7)));
    }
}
