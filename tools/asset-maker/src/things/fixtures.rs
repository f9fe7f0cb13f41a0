//! Things that stand in one cell. Each is a sheet of parts for the figure file of its name.

use anyhow::Result;
use glam::{Vec2, vec2};

use crate::{
    output::Output,
    paint::{Brush, Painting, hex, shape, smoothstep},
    pen::{BRASS, INK, IRON, Pen, QUESTION, STONE, Sheet, WOOD, faded, oval, path, slab, star},
};

const MOSS: [u32; 2] = [0x5ce0c0, 0x22988e];
const FLAME: &str =
    "M 0,0 C -22,-1 -24,-22 -13,-34 Q -11,-25 -7,-25 Q -9,-44 5,-58 C 4,-40 21,-36 20,-17 Q 18,-1 0,0 Z";

pub fn make(output: &Output) -> Result<()> {
    output.painting("things/start", &start())?;
    output.painting("things/exit", &exit())?;
    output.painting("things/checkpoint", &checkpoint())?;
    output.painting("things/spring", &spring())?;
    output.painting("things/sign", &sign())?;
    output.painting("things/lamp", &lamp())?;
    output.painting("things/chain", &chain())?;
    output.painting("things/unknown", &tag(true))?;
    output.painting("things/custom", &tag(false))
}

/// A waystone with a pennant in the hero's colour.
fn start() -> Painting {
    let base = |pen: &mut Pen| {
        pen.form(&slab(-49, -200, -42, -10, 2), WOOD, 3.0);
        pen.form(&oval(-45, -204, 6, 6), BRASS, 3.0);
        pen.form(&path("M -62,-2 L -60,-26 Q -58,-36 -46,-36 Q -32,-36 -30,-24 L -27,-2 Z"), STONE, 7.0);
        pen.form(&path("M -34,-1 L -30,-9 L 42,-9 L 48,-1 Z"), STONE, 3.0);
        pen.glow = 1.0;
        pen.line("M -49,-25 L -41,-18 L -49,-11", 3.0, hex(0xffd37a));
    };
    let pennant = |pen: &mut Pen| {
        let cloth = path("M -41,-196 Q -10,-192 30,-176 Q -10,-158 -41,-152 Z");
        pen.form(&cloth, [0xffb63d, 0xe8692a], 5.0);
        pen.flat(&star(4, 12.0, 4.0, 1.0).moved(vec2(-22.0, -175.0)), 0xfff6d8);
    };
    Sheet::new([144, 224], [72, 218], 0.25).cell(base).cell(pennant).finish()
}

/// A stone arch with starlight turning in it.
fn exit() -> Painting {
    let opening = path("M -50,-4 L -50,-132 C -50,-176 -24,-196 0,-206 C 24,-196 50,-176 50,-132 L 50,-4 Z");
    let portal = |pen: &mut Pen| {
        let centre = pen.origin + vec2(0.0, -92.0);
        let ink = |at: Vec2| {
            let distance = ((at - centre) * vec2(1.0, 0.55)).length();
            let middle = hex(0xfff8dc).lerp(hex(0xffc45c), smoothstep(4.0, 30.0, distance));
            middle
                .lerp(hex(0xc04fa8), smoothstep(22.0, 52.0, distance))
                .lerp(hex(0x3a2688), smoothstep(44.0, 70.0, distance))
        };
        pen.fill(&opening, Brush::with(ink).glow(1.0));
    };
    let swirl = |pen: &mut Pen| {
        for arm in 0..3 {
            let point =
                |step: i32| Vec2::from_angle(arm as f32 * 2.094 + step as f32 * 0.5) * (7.0 + step as f32 * 5.6);
            let points: Vec<_> = (0..8).map(|step| vec2(0.0, -92.0) + point(step)).collect();
            pen.fill(&shape::taper(&points, 9.0, 0.5), Brush::flat(faded(0xffe6c0, 0.55)).blur(1.5));
        }
    };
    let arch = |pen: &mut Pen| {
        let blocks = [
            "M 47,-50 L 76,-50 L 77,-12 L 47,-12 Z",
            "M 49,-94 L 73,-94 L 74,-52 L 49,-52 Z",
            "M 47,-134 L 76,-136 L 76,-96 L 47,-96 Z",
            "M 48,-137 Q 47,-158 39,-171 L 60,-188 Q 73,-166 74,-139 Z",
            "M 37,-173 Q 27,-189 10,-198 L 17,-225 Q 44,-212 59,-190 Z",
            "M 42,-15 L 84,-15 L 86,-2 L 42,-2 Z",
        ];
        for side in [-1.0, 1.0] {
            let mirror = glam::Affine2::from_scale(vec2(side, 1.0));
            blocks.iter().for_each(|block| pen.form(&path(block).transformed(mirror), STONE, 6.0));
            for y in [-32.0, -73.0, -115.0] {
                pen.blaze(&star(4, 8.0, 3.0, 1.0).moved(vec2(61.5 * side, y)), [0xfff6d8, 0xffc45c], 3.0);
            }
        }
        pen.form(&path("M -13,-194 L -21,-234 L 21,-234 L 13,-194 Z"), STONE, 6.0);
        pen.blaze(&star(4, 17.0, 6.0, 1.0).moved(vec2(0.0, -215.0)), [0xffffff, 0xffc45c], 5.0);
        pen.form(&path("M -23,-222 Q -50,-214 -64,-188 Q -60,-176 -55,-186 Q -52,-182 -49,-196 Q -43,-190 -40,-205 Q -28,-206 -23,-222 Z"), MOSS, 3.0);
        pen.crystal(vec2(84.0, -4.0), vec2(98.0, -42.0), 15.0, [0xffe0fa, 0xf06ad8, 0xa03cb8]);
        pen.crystal(vec2(-82.0, -4.0), vec2(-93.0, -34.0), 14.0, [0xe0fcff, 0x5ce0ff, 0x2c8cd8]);
    };
    let spark = |pen: &mut Pen| pen.blaze(&star(4, 8.0, 2.0, 0.5).moved(vec2(0.0, -40.0)), [0xffffff, 0xffe6a0], 2.0);
    Sheet::new([216, 256], [108, 248], 0.25).cell(portal).cell(swirl).cell(arch).cell(spark).finish()
}

/// A brazier, which the hero's lantern lights.
fn checkpoint() -> Painting {
    let brazier = |pen: &mut Pen| {
        pen.form(&path("M -13,-74 L 13,-74 L 17,-14 L -17,-14 Z"), STONE, 7.0);
        pen.form(&path("M -28,-2 L -24,-17 L 24,-17 L 28,-2 Z"), STONE, 4.0);
        pen.form(&path("M -22,-96 Q -16,-110 -6,-102 Q 2,-113 10,-102 Q 18,-108 23,-96 Z"), [0x4a4468, 0x2a2444], 3.0);
        pen.form(&path("M -32,-94 L 32,-94 C 30,-76 16,-70 0,-70 C -16,-70 -30,-76 -32,-94 Z"), BRASS, 7.0);
        pen.form(&slab(-36, -99, 36, -91, 4), BRASS, 3.0);
        pen.flat(&star(4, 14.0, 5.0, 1.0).moved(vec2(0.0, -43.0)), 0x2e2850);
    };
    let flame = |pen: &mut Pen| {
        let tongue =
            |scale: f32| path(FLAME).transformed(glam::Affine2::from_scale(Vec2::splat(scale))).moved(vec2(0.0, -94.0));
        pen.blaze(&tongue(1.25), [0x28c8b4, 0x40f0c0], 5.0);
        pen.shine(&tongue(0.75), [0xb0ffe0, 0xffffff]);
    };
    let rune = |pen: &mut Pen| pen.blaze(&star(4, 13.0, 4.5, 1.0).moved(vec2(0.0, -43.0)), [0xe0fff4, 0x40f0c0], 3.0);
    let halo = |pen: &mut Pen| pen.halo(0, -118, 68, faded(0x30e0b8, 0.55));
    Sheet::new([144, 200], [72, 194], 0.3).cell(brazier).cell(flame).cell(rune).cell(halo).finish()
}

/// A lime pad on a steel coil, with arrows that rise from it. Nothing that hurts is that colour.
fn spring() -> Painting {
    const LIME: [u32; 2] = [0xe4ff6a, 0x6cc838];
    let base = |pen: &mut Pen| {
        pen.form(&path("M -54,-2 L -48,-18 L 48,-18 L 54,-2 Z"), IRON, 4.0);
        pen.shine(&slab(-30, -12, 30, -8, 2), LIME);
    };
    let coil = |pen: &mut Pen| {
        pen.form(&path("M -30,-20 L 30,-33 M -30,-41 L 30,-54").stroked(6.0), [0x8a90b8, 0x686c98], 2.0);
        for turn in ["M -31,-20 Q 0,-12 31,-14", "M -31,-41 Q 0,-32 31,-33", "M -31,-62 Q 0,-53 31,-54"] {
            pen.form(&path(turn).stroked(7.0), [0xffffff, 0xc4ccec], 2.0);
        }
    };
    let pad = |pen: &mut Pen| {
        pen.form(&slab(-46, -66, 46, -58, 3), BRASS, 2.0);
        let pad = slab(-56, -83, 56, -64, 9);
        pen.glow = 0.9;
        pen.form(&pad, LIME, 5.0);
        for x in [-32, 0, 32] {
            let arrow = path("M -8,-69 L 0,-77 L 8,-69").stroked(4.5).moved(vec2(x as f32, 0.0));
            pen.mark(&arrow, &pad, hex(0x24642c));
        }
    };
    let arrow = |pen: &mut Pen| pen.blaze(&path("M -17,-40 L 0,-55 L 17,-40").stroked(7.0), LIME, 3.0);
    Sheet::new([128, 104], [64, 98], 0.65).cell(base).cell(coil).cell(pad).cell(arrow).finish()
}

fn sign() -> Painting {
    let post = |pen: &mut Pen| {
        pen.form(&slab(-6, -112, 6, -2, 2), [0xa8703f, 0x6a3e26], 3.0);
        pen.form(&path("M -20,-2 L -18,-15 L -10,-7 L -5,-19 L 2,-7 L 12,-16 L 13,-6 L 21,-9 L 19,-2 Z"), MOSS, 2.0);
    };
    let board = |pen: &mut Pen| {
        let board =
            path("M -43,-102 L 42,-104 L 45,-90 L 40,-86 L 45,-82 L 43,-48 L -42,-46 L -45,-62 L -39,-66 L -45,-70 Z");
        pen.form(&board, [0xe0aa6c, 0xa86a3c], 4.0);
        pen.mark(&path("M -46,-66 L 46,-67 M -46,-85 L 46,-86").stroked(1.5), &board, faded(0x6a3e26, 0.5));
        pen.line(
            "M -27,-89 L 0,-89 M 9,-89 L 27,-90 M -27,-76 L -14,-76 M -5,-76 L 27,-76 M -27,-62 L 10,-62",
            4.5,
            hex(0x54301e),
        );
    };
    let writing = |pen: &mut Pen| {
        let lines = path("M -27,-89 L 0,-89 M 9,-89 L 27,-90 M -27,-76 L -14,-76 M -5,-76 L 27,-76 M -27,-62 L 10,-62");
        pen.blaze(&lines.stroked(4.5), [0xffffff, 0xffe08a], 3.0);
    };
    Sheet::new([112, 128], [56, 122], 0.3).cell(post).cell(board).cell(writing).finish()
}

/// A lantern, and the flame of a wisp. What shines is white, to be tinted.
fn lamp() -> Painting {
    let glass = path("M -14,-18 L 14,-18 Q 25,0 13,20 L -13,20 Q -25,0 -14,-18 Z");
    let halo = |pen: &mut Pen| pen.halo(0, 0, 60, faded(0xffffff, 0.8));
    let panes = |pen: &mut Pen| pen.shine(&glass, [0xffffff, 0xd0d0d0]);
    let cage = |pen: &mut Pen| {
        pen.blaze(&oval(0, 3, 5, 9), [0xffffff, 0xffffff], 3.0);
        pen.fill(&glass.stroked(3.4), Brush::flat(hex(0x2e2440)));
        pen.line("M -6,-18 Q -12,0 -6,20 M 6,-18 Q 12,0 6,20", 1.8, faded(0x2e2440, 0.8));
        pen.form(&oval(0, -37, 5, 5).stroked(2.5), BRASS, 1.0);
        pen.form(&path("M -22,-17 Q -8,-22 -4,-33 L 4,-33 Q 8,-22 22,-17 Z"), BRASS, 3.0);
        pen.form(&path("M -15,19 L 15,19 Q 6,25 0,37 Q -6,25 -15,19 Z"), BRASS, 3.0);
    };
    let wisp = |pen: &mut Pen| pen.fill(&path(FLAME).moved(vec2(0.0, 20.0)), Brush::flat(hex(0xffffff)).blur(3.5));
    Sheet::new([128, 128], [64, 64], 0.4).cell(halo).cell(panes).cell(cage).cell(wisp).finish()
}

fn chain() -> Painting {
    let links = |pen: &mut Pen| {
        (0..4).for_each(|link| pen.form(&oval(0, 16 + link * 32, 5, 11).stroked(3.0), IRON, 1.0));
        (0..5).for_each(|link| pen.form(&slab(-2, link * 32 - 9, 2, link * 32 + 9, 2), IRON, 1.0));
    };
    Sheet::new([32, 128], [16, 0], 0.4).cell(links).finish()
}

/// The badge of an entity that has no picture.
fn tag(is_unknown: bool) -> Painting {
    let paint = |pen: &mut Pen| {
        let shades = if is_unknown { [0xff8ae0, 0xa844b8] } else { [0x7cc4f0, 0x3c6cc0] };
        pen.form(&slab(-52, -52, 52, 52, 26), shades, 9.0);
        pen.fill(&slab(-40, -40, 40, 40, 18), Brush::flat(faded(INK, 0.45)).glow(0.8));
        pen.flat(&if is_unknown { path(QUESTION).stroked(11.0) } else { star(4, 32.0, 11.0, 3.0) }, 0xffffff);
    };
    Sheet::new([128, 128], [64, 64], 0.8).cell(paint).finish()
}
