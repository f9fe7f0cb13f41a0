//! Landmarks for `Prop` entities, at 64 pixels to a tile. Most are pale, so that a level's `tint` colours them.

use std::f32::consts::TAU;

use anyhow::Result;
use fastrand::Rng;
use glam::{Affine2, Vec2, Vec4, vec2};

use crate::{
    output::Output,
    paint::{Brush, Shape, hex, shape, smoothstep},
    pen::{Pen, Shades, Sheet, faded, oval, path, slab, star},
};

const MASONRY: Shades = [0x9c98bc, 0x5c5884];
const BONE: Shades = [0xe4dcd8, 0x80789c];
const IRON: Shades = [0x9088a0, 0x585070];
const CRACK: u32 = 0x38345c;

type Painter = fn(&mut Pen, &mut Rng);

/// Each picture's name, its size in tiles, and what paints it about the middle of its bottom edge.
const PICTURES: &[(&str, [u32; 2], Painter)] = &[
    ("great-crystal", [6, 7], great_crystal),
    ("mushrooms", [6, 6], mushrooms),
    ("column", [2, 5], column),
    ("arch", [6, 6], arch),
    ("ribs", [10, 5], ribs),
    ("wheel", [6, 6], wheel),
    ("waterfall", [3, 10], waterfall),
    ("moonbeam", [4, 8], moonbeam),
    ("star", [8, 8], fallen_star),
];

pub fn make(output: &Output) -> Result<()> {
    PICTURES.iter().try_for_each(|(name, tiles, paint)| {
        let [width, height] = tiles.map(|tiles| tiles * 64);
        let sheet =
            Sheet::new([width, height], [width / 2, height], 0.1).cell(|pen| paint(pen, &mut Rng::with_seed(7)));
        output.painting(&format!("props/{name}"), &sheet.finish())
    })
}

/// A number no further than `reach` from 0.
fn about(random: &mut Rng, reach: f32) -> f32 {
    (random.f32() * 2.0 - 1.0) * reach
}

fn sparkle(pen: &mut Pen, at: Vec2, radius: f32) {
    pen.blaze(&star(4, radius, radius * 0.2, 0.5).moved(at), [0xffffff, 0xffffff], 2.0);
}

fn great_crystal(pen: &mut Pen, _: &mut Rng) {
    pen.halo(0, -190, 190, faded(0xffffff, 0.5));
    let prisms = [
        (-40.0, vec2(-112.0, -300.0), 70.0),
        (45.0, vec2(128.0, -255.0), 66.0),
        (0.0, vec2(18.0, -436.0), 104.0),
        (-70.0, vec2(-176.0, -140.0), 48.0),
        (80.0, vec2(172.0, -112.0), 44.0),
        (-22.0, vec2(-48.0, -165.0), 52.0),
        (36.0, vec2(66.0, -104.0), 40.0),
    ];
    for (root_x, tip, width) in prisms {
        let root = vec2(root_x, 24.0);
        let along = (tip - root).normalize();
        let (across, shoulder) = (along.perp() * width / 2.0, tip - along * width * 0.85);
        let edge =
            |side: f32| [root + across * side * 0.75, shoulder + across * side - along * (1.0 - side.abs()) * 12.0];
        for (from, to, shades) in
            [(-1.0, -0.35, [0xffffff, 0x7878a8]), (-0.35, 0.4, [0xe4e8f4, 0x50507c]), (0.4, 1.0, [0x9c9cc0, 0x30305c])]
        {
            let ([left_root, left], [right_root, right]) = (edge(from), edge(to));
            let brush = Brush::linear(pen.origin + tip, hex(shades[0]), pen.origin + root, hex(shades[1]));
            let face = shape::polygon(&[left_root, left, tip, right, right_root], 1.0);
            pen.fill(&face, brush.facing(across.normalize() * (from + to) * 0.5).glow(0.75));
            pen.fill(&shape::polygon(&[left, tip, right], 1.0), Brush::flat(faded(0xffffff, 0.22)).glow(0.9));
            pen.fill(&face.stroked(1.4), Brush::flat(faded(0xffffff, 0.3)).glow(0.9));
        }
        sparkle(pen, shoulder - across * 0.35, width * 0.17);
    }
}

fn mushrooms(pen: &mut Pen, random: &mut Rng) {
    for (root_x, top, radius) in
        [(-8.0, vec2(24.0, -284.0), 132.0), (-70.0, vec2(-112.0, -150.0), 72.0), (84.0, vec2(122.0, -84.0), 50.0)]
    {
        let bend = vec2(root_x + (top.x - root_x) * 0.15, top.y * 0.5);
        let stem = shape::taper(&[vec2(root_x, 14.0), bend, top], radius * 0.42, radius * 0.2);
        pen.glow = 0.3;
        pen.swell(&stem, [0xdcdcec, 0x50507c], radius * 0.1);
        let placed = Affine2::from_scale_angle_translation(Vec2::splat(radius / 100.0), (top.x - root_x) * 0.004, top);
        pen.blaze(&oval(0, 2, 92, 15).transformed(placed), [0xffffff, 0xe8e8ff], 9.0);
        for gill in -5..=5 {
            let line = shape::curve(&[
                vec2(gill as f32 * 2.0, -4.0),
                vec2(gill as f32 * 16.0, 14.0 - (gill * gill) as f32 * 0.24),
            ]);
            pen.fill(&line.stroked(1.6).transformed(placed), Brush::flat(faded(0x8888b4, 0.6)).glow(1.0));
        }
        let cap =
            path("M -100,4 C -98,-38 -52,-66 0,-66 C 52,-66 98,-38 100,4 C 60,-9 -60,-9 -100,4 Z").transformed(placed);
        pen.glow = 0.55;
        pen.swell(&cap, [0xb8b8d8, 0x686898], radius * 0.12);
        pen.glow = 1.0;
        for spot in 0..7 {
            let centre = vec2(spot as f32 * 25.0 - 75.0, -20.0 - (spot % 2) as f32 * 24.0) + about(random, 5.0);
            let shape = shape::ellipse(centre, vec2(8.0, 5.5) * (1.0 + about(random, 0.35)));
            pen.mark(&shape.transformed(placed), &cap, faded(0xffffff, 0.85));
        }
    }
}

/// A dressed stone, weathered by a few pits.
fn stone(pen: &mut Pen, random: &mut Rng, block: &Shape) {
    pen.fill(&block.stroked(4.0), Brush::flat(hex(CRACK)));
    pen.swell(block, MASONRY, 6.0);
    let Some(bounds) = block.0.as_ref().map(tiny_skia::Path::bounds) else { return };
    for _ in 0..5 {
        let centre = vec2(bounds.x() + random.f32() * bounds.width(), bounds.y() + random.f32() * bounds.height());
        pen.mark(&shape::ellipse(centre, vec2(5.0, 3.0) * (0.4 + random.f32())), block, faded(CRACK, 0.25));
    }
}

/// Fluted drums on a plinth, up to `drums` of 52 pixels.
fn shaft(pen: &mut Pen, random: &mut Rng, x: i32, drums: i32) {
    for drum in 0..drums {
        let (x, bottom) = (x + random.i32(-2..=2), -30 - drum * 52);
        let block = slab(x - 30, bottom - 52, x + 30, bottom, 5);
        stone(pen, random, &block);
        for flute in [-16, 0, 16] {
            pen.mark(&slab(x + flute - 2, bottom - 46, x + flute + 2, bottom - 6, 2), &block, faded(CRACK, 0.4));
        }
    }
    stone(pen, random, &slab(x - 38, -34, x + 38, -18, 6));
    stone(pen, random, &slab(x - 46, -19, x + 46, 4, 4));
}

fn column(pen: &mut Pen, random: &mut Rng) {
    stone(pen, random, &path("M -30,-236 L -30,-306 L -14,-296 L -4,-274 L 12,-280 L 30,-258 L 30,-236 Z"));
    shaft(pen, random, 0, 4);
}

fn arch(pen: &mut Pen, random: &mut Rng) {
    let at = |step: f32, radius: f32| vec2(0.0, -204.0) + Vec2::from_angle(-step / 22.0 * TAU) * radius;
    for index in [0, 1, 2, 3, 4, 10, 9, 8, 7, 6, 5] {
        let (from, to) = (index as f32, index as f32 + 1.0);
        let (inner, outer) = if index == 5 { (106.0, 178.0) } else { (114.0, 162.0 + about(random, 5.0)) };
        stone(pen, random, &shape::polygon(&[at(from, inner), at(from, outer), at(to, outer), at(to, inner)], 5.0));
    }
    for x in [-138, 138] {
        shaft(pen, random, x, 3);
        stone(pen, random, &slab(x - 42, -206, x + 42, -185, 5));
    }
    sparkle(pen, at(5.5, 143.0), 20.0);
}

/// The bones of something far larger than anything that lives here now.
fn ribs(pen: &mut Pen, random: &mut Rng) {
    let spine = |share: f32| vec2(-300.0 + share * 460.0, -20.0 - (share * 2.65).sin() * 250.0);
    for (lean, shades) in [(-26.0, [0x787090, 0x403c60]), (22.0, BONE)] {
        for rib in 0..6 {
            let top = spine(0.26 + rib as f32 * 0.11);
            let points = [
                top,
                vec2(top.x + lean * 1.5, top.y * 0.68),
                vec2(top.x + lean * 1.6, top.y * 0.3),
                vec2(top.x + lean * 0.6, 8.0),
            ];
            pen.swell(&shape::taper(&points, 21.0, 8.0), shades, 5.0);
        }
    }
    for bone in 0..19 {
        let (at, radius) = (spine(bone as f32 / 18.0), 11.0 + (bone as f32).min(8.0));
        pen.swell(&shape::taper(&[at, at + vec2(-10.0 + about(random, 3.0), -radius * 2.0)], radius, 3.0), BONE, 3.0);
        pen.swell(&shape::circle(at, radius), BONE, 6.0);
    }
    for tooth in 0..5 {
        let root = vec2(216.0 + tooth as f32 * 20.0, -52.0 + tooth as f32 * 3.0);
        pen.swell(&shape::taper(&[root, root + vec2(-3.0, 40.0)], 15.0, 2.0), BONE, 3.0);
    }
    pen.swell(&path("M 150,-60 Q 170,4 300,4 L 304,-12 Q 200,-14 182,-70 Z"), BONE, 5.0);
    let skull =
        path("M 140,-110 C 146,-176 222,-172 246,-124 Q 310,-100 314,-42 Q 250,-34 200,-50 Q 140,-44 140,-110 Z");
    pen.swell(&skull, BONE, 12.0);
    for hollow in [oval(204, -112, 21, 18), oval(286, -76, 8, 6)] {
        pen.mark(&hollow, &skull, hex(0x282444));
    }
}

fn wheel(pen: &mut Pen, _: &mut Rng) {
    let turned =
        |shape: Shape, share: f32| shape.transformed(Affine2::from_angle_translation(share * TAU, vec2(0.0, -192.0)));
    for tooth in 0..18 {
        pen.swell(&turned(path("M -19,-150 L -11,-188 L 11,-188 L 19,-150 Z"), tooth as f32 / 18.0), IRON, 4.0);
    }
    for spoke in 0..6 {
        pen.swell(&turned(path("M -16,0 L -9,-135 L 9,-135 L 16,0 Z"), spoke as f32 / 6.0), IRON, 5.0);
    }
    pen.swell(&oval(0, -192, 143, 143).stroked(38.0), IRON, 7.0);
    for rivet in 0..18 {
        pen.swell(&turned(oval(0, -143, 5, 5), rivet as f32 / 18.0), MASONRY, 3.0);
    }
    pen.swell(&oval(0, -192, 44, 44), IRON, 9.0);
    pen.blaze(&star(4, 26.0, 9.0, 1.0).moved(vec2(0.0, -192.0)), [0xffffff, 0xffd9a0], 5.0);
}

fn waterfall(pen: &mut Pen, random: &mut Rng) {
    let sheet = path("M -36,-640 L 36,-640 Q 46,-300 52,0 L -52,0 Q -46,-300 -36,-640 Z");
    pen.fill(&sheet, Brush::flat(faded(0xc8d0e8, 0.5)).blur(4.0).glow(0.8));
    for _ in 0..70 {
        let (side, top) = (about(random, 1.0), -720.0 + random.f32() * 660.0);
        let point = |y: f32| vec2(side * (48.0 + y * 0.024), y);
        let length = 70.0 + random.f32() * 150.0;
        let streak =
            shape::taper(&[point(top), point(top + length / 2.0), point(top + length)], 0.5, 2.0 + random.f32() * 5.0);
        pen.fill(&streak, Brush::flat(faded(0xffffff, 0.15 + random.f32() * 0.4)).blur(1.0).glow(0.9));
    }
    for puff in 0..34 {
        let centre = vec2(about(random, 62.0), -random.f32() * 34.0);
        let blur = if puff < 14 { 9.0 } else { 1.5 };
        pen.fill(
            &shape::circle(centre, 7.0 + random.f32() * 12.0),
            Brush::flat(faded(0xffffff, 0.4)).blur(blur).glow(0.9),
        );
    }
    pen.melt((0, -600), (0, -640));
}

fn moonbeam(pen: &mut Pen, _: &mut Rng) {
    let size = pen.painting.size();
    pen.painting.wash(
        Brush::with(|at| {
            let down = at.y / size.y;
            let across = (at.x / size.x - 0.5) / (0.22 + 0.28 * down);
            let rays = 0.75 + 0.15 * (across * 9.0).sin() + 0.1 * (across * 23.0).sin();
            let strength =
                smoothstep(1.0, 0.3, across.abs()) * smoothstep(0.0, 0.08, down) * smoothstep(1.0, 0.35, down);
            Vec4::ONE.with_w(0.34 * rays * strength)
        })
        .glow(1.0),
    );
}

fn fallen_star(pen: &mut Pen, random: &mut Rng) {
    let centre = vec2(0.0, -256.0);
    pen.halo(0, -256, 254, faded(0xffc45c, 1.0));
    for ray in 0..16 {
        let tip = Vec2::from_angle(ray as f32 / 16.0 * TAU) * [240.0, 170.0][ray % 2];
        let beam = shape::taper(&[centre, centre + tip / 2.0, centre + tip], 22.0, 0.5);
        pen.fill(&beam, Brush::flat(faded(0xffe6a0, 0.4)).blur(3.0).glow(1.0));
    }
    pen.blaze(&star(5, 140.0, 66.0, 8.0).moved(centre), [0xfff6d8, 0xffb63d], 14.0);
    for point in 0..5 {
        let corner = |turn: f32, radius: f32| centre + Vec2::from_angle(turn / 5.0 * TAU).rotate(Vec2::NEG_Y) * radius;
        let facet = shape::polygon(&[centre, corner(point as f32, 134.0), corner(point as f32 + 0.5, 65.0)], 1.0);
        pen.fill(&facet, Brush::flat(faded(0xf08a2c, 0.45)).glow(1.0));
    }
    pen.halo(0, -256, 110, faded(0xffffff, 1.0));
    for _ in 0..12 {
        let at = centre + Vec2::from_angle(random.f32() * TAU) * (150.0 + random.f32() * 70.0);
        sparkle(pen, at, 6.0 + random.f32() * 9.0);
    }
}
