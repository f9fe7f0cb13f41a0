//! What grows: the bright lip on walkable tops, grass, roots, and thickets to hide in.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec4, vec2};

use super::{Chance, Palette, crystals::cluster, palette::shade};
use crate::paint::{Brush, Painting, Shape, shape, smoothstep};

/// Where the ground lies in a picture of moss, and how far down the moss hangs where two pictures meet.
const GROUND: f32 = 8.0;
const HEM: f32 = 19.0;

/// Lobes that hang from the hem, from `right` to `left`.
fn fringe(palette: &Palette, chance: &mut Chance, right: f32, left: f32) -> Vec<Vec2> {
    let lobes = ((right - left) / chance.within(12.0..20.0)).round().max(1.0);
    let width = (right - left) / lobes;
    let mut points = vec![vec2(right, HEM); 2];
    for lobe in 0..lobes as i32 {
        let (x, drop) = (right - lobe as f32 * width, 3.0 + chance.within(0.0..1.0).powi(2) * 12.0);
        if palette.volcanic {
            points.extend([vec2(x - width * chance.within(0.3..0.7), HEM + drop); 2]);
        } else {
            points.extend([0.22, 0.72].map(|share| vec2(x - width * share, HEM + drop)));
        }
        points.push(vec2(x - width, HEM));
    }
    points.push(vec2(left, HEM));
    points
}

fn turf(painting: &mut Painting, palette: &Palette, chance: &mut Chance, outline: &[Vec2]) {
    let body = shape::blob(outline);
    painting.fill(&body.moved(Vec2::Y * 2.5), Brush::flat(palette.ink.with_w(0.75)));
    let ink = |at: Vec2| shade(&palette.moss[..3], 1.05 - (at.y - GROUND + 2.0) / 24.0);
    painting.fill(&body, Brush::with(ink).bevel(4.0).facing(vec2(0.0, -0.25)).glow(0.45));
    for _ in 0..7 {
        let at = vec2(chance.within(6.0..painting.size().x - 6.0), GROUND + chance.within(3.0..11.0));
        let fleck = shape::ellipse(at, vec2(chance.within(2.0..4.5), 1.4));
        painting.fill(&fleck, Brush::flat(palette.moss[2].with_w(0.6)).glow(0.5).within(&body));
    }
    let lip = |at: Vec2| palette.moss[3].with_w(1.0 - smoothstep(GROUND - 1.5, GROUND + 2.5, at.y));
    painting.fill(&body, Brush::with(lip).glow(0.75));
}

pub fn moss(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let top = GROUND - 3.0;
    let mut outline = vec![vec2(-12.0, top), vec2(-12.0, top), vec2(0.0, top), vec2(4.0, top)];
    outline.extend([18.0, 32.0, 46.0].map(|x| vec2(x, top + chance.about(1.2))));
    outline.extend([
        vec2(60.0, top),
        vec2(64.0, top),
        vec2(76.0, top),
        vec2(76.0, top),
        vec2(76.0, HEM),
        vec2(76.0, HEM),
    ]);
    outline.extend(fringe(palette, chance, 64.0, 0.0));
    outline.extend([vec2(-12.0, HEM); 2]);
    turf(painting, palette, chance, &outline);
}

/// The left end, which rolls over the edge.
pub fn moss_end(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let (top, drop) = (GROUND - 3.0, chance.within(26.0..40.0));
    let mut outline = vec![vec2(2.5, 15.0), vec2(5.0, top + 2.5), vec2(13.0, top), vec2(36.0, top)];
    outline.extend([vec2(52.0, top), vec2(52.0, top), vec2(52.0, HEM), vec2(52.0, HEM)]);
    outline.extend(fringe(palette, chance, 40.0, 18.0));
    outline.extend([vec2(13.0, drop - 3.0), vec2(8.0, drop), vec2(3.5, drop - 5.0)]);
    turf(painting, palette, chance, &outline);
}

/// Points along a stem that starts towards `angle` and turns by `curl` on its way.
fn stem(root: Vec2, angle: f32, curl: f32, length: f32, steps: usize) -> Vec<Vec2> {
    let step = |at: &mut Vec2, index: usize| {
        let here = *at;
        *at += Vec2::from_angle(angle + curl * (index as f32 / steps as f32).powf(1.4)) * length / steps as f32;
        Some(here)
    };
    (0..=steps).scan(root, step).collect()
}

fn leaf(root: Vec2, direction: Vec2, length: f32, width: f32) -> Shape {
    let (belly, tip, side) =
        (root + direction * length * 0.42, root + direction * length, direction.perp() * width / 2.0);
    shape::blob(&[root, belly + side, tip, tip, belly - side])
}

fn tuft(painting: &mut Painting, palette: &Palette, chance: &mut Chance, x: f32, height: f32, tone: f32) {
    let ground = painting.size().y - 3.0;
    for blade in 0..chance.count(4..7) {
        let lean = [-0.45, 0.4, -0.15, 0.12, -0.6, 0.65][blade as usize] + chance.about(0.1);
        let length = height * chance.within(0.7..1.0) * (1.0 - lean.abs() * 0.55);
        let blade = stem(vec2(x + lean * 7.0, ground), lean * 0.6 - FRAC_PI_2, lean * 1.3, length, 4);
        let [root, tip] = [0.0, 0.45].map(|lighter| shade(&palette.moss, tone + lighter));
        painting.fill(&shape::taper(&blade, 4.4, 0.4), Brush::linear(blade[0], root, blade[4], tip).glow(0.35));
    }
}

pub fn grass(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    for tone in [0.0, 0.15] {
        let (x, height) = (chance.within(17.0..47.0), chance.within(20.0..37.0));
        tuft(painting, palette, chance, x, height, tone);
    }
}

/// Short grass for in front of feet.
pub fn blades(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let x = chance.within(14.0..50.0);
    tuft(painting, palette, chance, x, 20.0, 0.5);
}

/// A soft light round something that glows.
pub fn halo(painting: &mut Painting, centre: Vec2, radius: f32, colour: Vec4) {
    let ink = move |at: Vec2| colour.with_w(colour.w * (1.0 - at.distance(centre) / radius).max(0.0).powi(2));
    painting.fill(&shape::circle(centre, radius), Brush::with(ink).glow(1.0));
}

/// Glowing reeds, bellflowers or a few small crystals.
pub fn flowers(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let (ground, colours) = (60.0, &palette.gems[(chance.variant / 3) as usize]);
    if chance.variant % 3 == 2 {
        return cluster(painting, palette, chance, vec2(32.0, ground + 2.0), -FRAC_PI_2, 27.0, colours);
    }
    for (x, height) in [(30.0, 30.0), (42.0, 19.0), (21.0, 13.0)] {
        let (lean, height) = ((x - 31.0) / 40.0 + chance.about(0.15), height * chance.within(0.85..1.1));
        if chance.variant.is_multiple_of(3) {
            let stalk = stem(vec2(x, ground), lean * 0.5 - FRAC_PI_2, lean, height * 1.25 + 4.0, 5);
            let (root, direction) = (stalk[4], (stalk[5] - stalk[4]).normalize());
            halo(painting, stalk[5], 14.0, colours[1].with_w(0.6));
            painting.fill(&shape::taper(&stalk, 2.8, 1.4), Brush::flat(palette.moss[1]).glow(0.3));
            painting.fill(
                &leaf(root, direction, 15.0, 5.5),
                Brush::linear(root, colours[1], root + direction * 12.0, colours[2]).glow(0.9),
            );
        } else {
            let stalk = stem(vec2(x, ground), lean - FRAC_PI_2, 2.4_f32.copysign(lean), height * 1.5, 7);
            painting.fill(&shape::taper(&stalk, 2.6, 1.2), Brush::flat(palette.moss[1]).glow(0.3));
            painting.fill(
                &leaf(stalk[1], Vec2::from_angle(-FRAC_PI_2 - 0.8_f32.copysign(lean)), 11.0, 4.5),
                Brush::flat(palette.moss[1]),
            );
            bulb(painting, stalk[7], 3.2, colours);
        }
    }
}

fn bulb(painting: &mut Painting, at: Vec2, radius: f32, colours: &[Vec4; 3]) {
    halo(painting, at, radius * 4.0, colours[1].with_w(0.7));
    painting.fill(&shape::circle(at, radius), Brush::radial(at, colours[2], radius * 1.8, colours[1]).glow(1.0));
}

/// A strand that hangs from `root`, with leaves to alternate sides. Returns its tip.
fn vine(painting: &mut Painting, palette: &Palette, chance: &mut Chance, root: Vec2, length: f32, tone: f32) -> Vec2 {
    let (steps, phase) = ((length / 9.0) as usize, chance.about(PI));
    let points: Vec<_> =
        (0..=steps).map(|step| root + vec2((step as f32 * 0.8 + phase).sin() * 2.2, step as f32 * 9.0)).collect();
    painting.fill(&shape::taper(&points, 3.2, 1.2), Brush::flat(shade(&palette.leaves, tone - 0.1)));
    for (step, &at) in points.iter().enumerate().skip(1) {
        let direction = Vec2::from_angle(FRAC_PI_2 + [0.95, -0.95][step % 2] + chance.about(0.25));
        let brush = Brush::flat(shade(&palette.leaves, tone + chance.about(0.15))).bevel(2.0).glow(0.15);
        painting.fill(&leaf(at, direction, 13.0 - step as f32 * 0.4, 6.0), brush);
    }
    points[steps]
}

pub fn roots(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    for (x, length, tone) in [(17.0, 28.0..70.0, 0.35), (39.0, 28.0..80.0, 0.42), (28.0, 55.0..110.0, 0.6)] {
        let (length, is_longest) = (chance.within(length), tone > 0.5);
        let tip = vine(painting, palette, chance, vec2(x, 0.0), length, tone);
        if is_longest && chance.variant % 3 != 2 {
            bulb(painting, tip + Vec2::Y * 4.0, 3.2, &palette.gems[(chance.variant % 2) as usize]);
        }
    }
}

pub fn ivy(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    let length = chance.within(36.0..68.0);
    vine(painting, palette, chance, vec2(16.0, 1.0), length, 0.7);
}

/// Fronds with gaps between them, so that whoever hides can still be glimpsed.
pub fn thicket(painting: &mut Painting, palette: &Palette, chance: &mut Chance) {
    for (tone, leans) in
        [(0.16, &[-0.75, -0.3, 0.05, 0.35, 0.75][..]), (0.42, &[-0.55, 0.5, -0.05]), (0.62, &[-0.9, 0.85, 0.25])]
    {
        for &lean in leans {
            let lean = lean + chance.about(0.12);
            let length = chance.within(66.0..76.0) * (1.15 - tone * 0.55) * (1.0 - lean.abs() * 0.33);
            let spine = stem(vec2(56.0 + lean * 16.0, 92.0), lean * 0.45 - FRAC_PI_2, lean * 1.1, length, 7);
            for (step, pair) in spine.windows(2).enumerate() {
                let (along, share) = ((pair[1] - pair[0]).normalize(), step as f32 / 6.0);
                let turns: &[f32] = if step == 6 { &[-0.7, 0.7, 0.0] } else { &[-0.95, 0.95] };
                for turn in turns {
                    let direction = Vec2::from_angle(*turn).rotate(along);
                    let blade = leaf(pair[1], direction, 19.0 - share * 8.0, 8.5 - share * 3.0);
                    let brush = Brush::flat(shade(&palette.leaves, tone + share * 0.32 - direction.y * 0.06));
                    painting.fill(&blade, brush.facing(direction * 0.5).glow(0.2).outline(0.8, palette.leaves[0]));
                }
            }
            painting.fill(&shape::taper(&spine, 2.6, 0.8), Brush::flat(shade(&palette.leaves, tone + 0.3)).glow(0.2));
        }
    }
}
