//! The background: a night sky, and three ranks of rock that fade into fog.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec4, ivec2, vec2};

use super::{Chance, Palette, chance::clouds, crystals::prism, palette::shade, plants::halo};
use crate::paint::{Brush, Painting, Shape, shape, smoothstep};

pub fn sky(painting: &mut Painting, palette: &Palette, _: &mut Chance) {
    let size = painting.size();
    painting.wash(Brush::with(|at| {
        let at = at / size;
        let swirl = at + (clouds(at, ivec2(5, 3), 3) - 0.5) * vec2(0.06, 0.16);
        let band = 1.0 - smoothstep(0.0, 0.25, (swirl.y - 0.3 - 0.13 * (at.x * TAU + 0.6).sin()).abs());
        let dust = smoothstep(0.3, 0.85, clouds(swirl, ivec2(11, 6), 4));
        let tint = shade(&palette.nebula, smoothstep(0.3, 0.7, clouds(at, ivec2(4, 2), 2)));
        shade(&palette.sky, (at.y * 1.4).powf(1.3)).lerp(tint, band * (0.08 + 0.33 * dust))
    }));
}

pub fn moon(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let (centre, radius) = (vec2(170.0, 128.0), if palette.volcanic { 42.0 } else { 29.0 });
    let (bright, dim) = (palette.moon.lerp(palette.sky[3], 0.2), palette.moon.lerp(palette.sky[2], 0.72));
    halo(painting, centre, 127.0, palette.moon.lerp(palette.nebula[1], 0.6).with_w(0.45));
    let disc = shape::circle(centre, radius);
    painting.fill(&disc, Brush::flat(bright));
    for _ in 0..14 {
        let crater = shape::circle(centre + chance.nudge(radius * 0.85), radius * chance.within(0.05..0.22));
        painting.fill(&crater, Brush::flat(dim.with_w(0.22)).within(&disc));
    }
    let night_side = shape::circle(centre + vec2(0.5, 0.3) * radius, radius * 1.02);
    painting.fill(&night_side, Brush::flat(dim.with_w(0.8)).blur(radius * 0.22).within(&disc));
}

/// One distance from the viewer.
struct Rank<'a> {
    palette: &'a Palette,
    size: Vec2,
    rock: Vec4,
    /// The heights between which it sinks into the fog, and how far it does.
    fog: (f32, f32, f32),
    /// How strongly its faces and edges catch the light.
    relief: f32,
}

impl Rank<'_> {
    fn ink(&self, lit: f32) -> Brush<'_> {
        let (rock, (from, to, thickness)) = (self.rock.lerp(self.palette.sky[3], lit * self.relief), self.fog);
        Brush::with(move |at| {
            let billow = (clouds(at / self.size, ivec2(9, 9), 2) - 0.5) * (to - from) * 0.5;
            rock.lerp(self.palette.fog, smoothstep(from, to, at.y + billow) * thickness)
        })
    }

    /// A mass of rock with light along its upper left edge.
    fn mass(&self, painting: &mut Painting, body: &Shape) {
        painting.fill(body, self.ink(2.2));
        painting.fill(&body.moved(vec2(2.0, 1.2)), self.ink(0.0));
    }

    /// Rock that rises, or hangs, from `root` to the height `end`. `girth` gives its width along the way.
    fn column(&self, painting: &mut Painting, chance: &mut Chance, root: Vec2, end: f32, girth: impl Fn(f32) -> f32) {
        let (steps, lean) = (((end - root.y).abs() / 24.0).max(3.0) as i32, chance.about(0.08) * (end - root.y));
        let pace = (end - root.y) / steps as f32;
        let mut flank = |side: f32| {
            let mut points = Vec::new();
            for step in 0..=steps {
                let share = (step as f32 + if step % steps == 0 { 0.0 } else { chance.about(0.22) }) / steps as f32;
                let at = root
                    + vec2(lean * share + girth(share) * (side * 0.5 + chance.about(0.075)), (end - root.y) * share);
                points.push(at);
                // Rock breaks off in ledges, and basalt always does.
                let is_ledge = step < steps && (self.palette.volcanic || chance.happens(0.4));
                points.extend(is_ledge.then_some(at + Vec2::Y * pace * 0.55));
            }
            points
        };
        let [left, lit, shaded, right] = [-1.0, -0.4, 0.3, 1.0].map(&mut flank);
        let between = |a: &[Vec2], b: &[Vec2]| {
            let outline: Vec<_> = a.iter().chain(b.iter().rev()).copied().collect();
            shape::polygon(&outline, if self.palette.volcanic { 2.5 } else { 5.0 })
        };
        let body = between(&left, &right);
        self.mass(painting, &body);
        painting.fill(&between(&left, &shaded).moved(Vec2::X * 2.0), self.ink(0.4).within(&body));
        painting.fill(&between(&left, &lit).moved(Vec2::X * 2.0), self.ink(1.0).within(&body));
        for &start in lit.iter().skip(2).step_by(2) {
            let width = girth((start.y - root.y) / (end - root.y)) * chance.within(0.25..0.7);
            let seam = [
                start,
                start + vec2(width * 0.5, chance.within(2.0..7.0)),
                start + vec2(width, chance.within(0.0..9.0)),
            ];
            painting.fill(&shape::taper(&seam, 2.6, 0.3), self.ink(-0.5).within(&body));
        }
    }

    fn spire(&self, painting: &mut Painting, chance: &mut Chance, root: Vec2, end: f32, width: f32) {
        let bluntness = if self.palette.volcanic { 0.14 } else { 0.035 };
        self.column(painting, chance, root, end, |share| width * ((1.0 - share).max(0.0).powf(1.35) + bluntness));
    }

    /// A floor or a roof from the picture's edge at the height `edge`, with spires of up to that length on it.
    fn ridge(&self, painting: &mut Painting, chance: &mut Chance, edge: f32, level: impl Fn(f32) -> f32, spires: f32) {
        let (width, inwards) = (self.size.x, if edge > 0.0 { -1.0 } else { 1.0 });
        let mut x = 0.0;
        while x < width {
            let length = spires * (0.22 + 0.78 * chance.within(0.0..1.0).powi(3));
            let (base, girth) = (level(x / width), 26.0 + length * chance.within(0.32..0.5));
            self.spire(painting, chance, vec2(x, base - inwards * 26.0), base + inwards * length, girth);
            x += girth * chance.within(0.35..0.9);
        }
        let surface = (0..=64).map(|step| vec2(step as f32 / 64.0 * width, level(step as f32 / 64.0) - inwards * 8.0));
        let outline: Vec<_> = surface.chain([vec2(width, edge), vec2(0.0, edge)]).collect();
        painting.fill(&shape::polygon(&outline, 0.0), self.ink(0.0));
        // Boulders hide where the spires meet the mass.
        for boulder in 0..(width / 22.0) as i32 {
            let x = boulder as f32 * 22.0 + chance.about(12.0);
            let centre = vec2(x, level(x / width) - inwards * (6.0 + boulder as f32 * 37.0 % 70.0));
            let radii = vec2(chance.within(18.0..38.0), chance.within(10.0..19.0));
            let corners =
                (0..7).map(|corner| centre + Vec2::from_angle((corner as f32 + chance.about(0.3)) / 7.0 * TAU) * radii);
            let body = shape::polygon(&corners.collect::<Vec<_>>(), 5.0);
            painting.fill(&body, self.ink(0.6));
            painting.fill(&body.moved(vec2(2.0, -4.0 * inwards)), self.ink(0.0));
        }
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
        let [dark, vivid, pale] = self.palette.gems[kind];
        let colours = [dark, vivid, vivid.lerp(pale, 0.55)]
            .map(|colour| self.rock.lerp(self.palette.fog, 0.6).lerp(colour, vividness));
        halo(painting, root - Vec2::Y * length * 0.5, length * 1.1, vivid.with_w(vividness * 0.9));
        for (turn, share) in [(-0.62, 0.5), (0.66, 0.45), (-0.28, 0.75), (0.33, 0.68), (0.04, 1.0)] {
            let tip = root + Vec2::from_angle(turn + chance.about(0.1) - FRAC_PI_2) * length * share;
            prism(painting, root + Vec2::X * turn * length * 0.15, tip, length * (0.07 + share * 0.11), &colours, None);
        }
    }

    /// Water or lava that pours from `top` into the fog.
    fn fall(&self, painting: &mut Painting, chance: &mut Chance, top: Vec2, bottom: f32) {
        let colour = self.palette.gems[usize::from(self.palette.volcanic)][1];
        for (width, strength, blur) in [(26.0, 0.16, 14.0), (9.0, 0.22, 0.0), (3.0, 0.25, 0.0), (2.0, 0.25, 0.0)] {
            let x = top.x + chance.about(3.0);
            let stream = shape::taper(&[top, vec2(x, top.y + 40.0), vec2(x, bottom)], width * 0.5, width * 1.3);
            let ink = |at: Vec2| colour.with_w(strength * smoothstep(top.y, top.y + 50.0, at.y));
            painting.fill(&stream, Brush::with(ink).blur(blur));
        }
    }
}

/// A height that rolls about `middle` and repeats with the picture.
fn rolling(middle: f32, swing: f32, hills: i32) -> impl Fn(f32) -> f32 + Copy {
    move |share| middle + (clouds(vec2(share, 0.3), ivec2(hills, 2), 2) - 0.5) * 2.0 * swing
}

pub fn far(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let size = painting.size();
    for (haze, peaks, ends, fog) in
        [(0.38, 11, 15.0..110.0, (40.0, 190.0, 1.0)), (0.1, 14, 70.0..170.0, (100.0, 260.0, 1.0))]
    {
        let rank = Rank { palette, size, rock: palette.distance[2].lerp(palette.sky[3], haze), fog, relief: 0.16 };
        for peak in 0..peaks {
            let root = vec2((peak as f32 + chance.about(0.35)) / peaks as f32 * size.x, 300.0);
            let (end, width) = (chance.within(ends.clone()), chance.within(170.0..300.0));
            rank.spire(painting, chance, root, end, width);
        }
    }
    let rank = Rank { palette, size, rock: palette.distance[2], fog: (170.0, 320.0, 0.9), relief: 0.1 };
    let level = rolling(250.0, 30.0, 5);
    for (share, kind) in [(0.18, 0), (0.52, 1), (0.8, 0)] {
        rank.crystals(painting, chance, vec2(share * size.x, level(share) + 10.0), 120.0, kind, 0.26);
    }
    rank.ridge(painting, chance, size.y, level, 90.0);
}

pub fn middle(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let size = painting.size();
    let rank = Rank { palette, size, rock: palette.distance[1], fog: (260.0, 540.0, 0.6), relief: 0.13 };
    let floor = rolling(418.0, 40.0, 6);
    for share in [0.445, 0.69] {
        rank.fall(painting, chance, vec2(share * size.x, 60.0), floor(share) + 20.0);
    }
    for (share, waist) in [(0.08, 32.0), (0.4, 46.0), (0.485, 19.0), (0.75, 36.0)] {
        let girth = |along: f32| waist + 170.0 * (along * 2.0 - 1.1).abs().powf(2.2);
        rank.column(painting, chance, vec2(share * size.x, size.y), -10.0, girth);
    }
    for (share, length, kind) in [(0.125, 105.0, 1), (0.29, 80.0, 0), (0.59, 120.0, 0), (0.9, 90.0, 1), (0.98, 70.0, 0)]
    {
        rank.crystals(painting, chance, vec2(share * size.x, floor(share)), length, kind, 0.42);
    }
    rank.ridge(painting, chance, size.y, floor, 100.0);
    // The roof lifts away in places, to leave the sky open.
    rank.ridge(painting, chance, 0.0, |share| 25.0 + 62.0 * ((share - 0.08) * TAU * 3.0).cos(), 115.0);
}

pub fn near(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let size = painting.size();
    let rank = Rank { palette, size, rock: palette.distance[0], fog: (280.0, 640.0, 0.3), relief: 0.1 };
    for (share, waist) in [(0.27, 62.0), (0.77, 48.0)] {
        let girth = |along: f32| waist + 300.0 * (along * 2.0 - 1.05).abs().powf(2.4);
        rank.column(painting, chance, vec2(share * size.x, size.y + 10.0), -10.0, girth);
    }
    rank.ridge(painting, chance, size.y, rolling(505.0, 42.0, 7), 110.0);
    let roof = |share: f32| 50.0 + 75.0 * ((share - 0.27) * TAU * 2.0).cos();
    rank.ridge(painting, chance, 0.0, roof, 150.0);
    for strand in 0..26 {
        let share = 0.27 + (strand % 2) as f32 * 0.5 + chance.about(0.12);
        let (top, length) = (vec2(share * size.x, roof(share)), chance.within(70.0..210.0));
        let points = [0.0, 0.35, 0.7, 1.0].map(|along| top + vec2(chance.about(3.0), along * length));
        painting.fill(&shape::taper(&points, 3.0, 1.0), rank.ink(0.0));
        let glow = palette.gems[strand % 3 / 2][1];
        halo(painting, points[3], 10.0, glow.with_w(0.3));
        painting.fill(&shape::circle(points[3], 1.6), Brush::flat(glow.with_w(0.6)));
    }
}
