//! Switches, plates, spawners, entrances and the doors that wires open. Amber is off, and mint is on.

use anyhow::Result;
use glam::{Affine2, Vec2, vec2};

use crate::{
    output::Output,
    paint::{Brush, Painting, hex, shape},
    pen::{BRASS, HOT_CRYSTAL, INK, IRON, Pen, STONE, Shades, Sheet, faded, oval, path, slab, star},
};

const OFF: Shades = [0xffd37a, 0xf0782c];
const ON: Shades = [0xe0fff4, 0x40f0c0];
const HOT: Shades = [0xffc8b8, 0xff5048];
const DARK: Shades = [0x2c2748, 0x1a1530];

pub fn make(output: &Output) -> Result<()> {
    output.painting("things/switch", &switch())?;
    output.painting("things/plate", &plate())?;
    output.painting("things/spawner", &spawner())?;
    output.painting("things/entrance", &entrance())?;
    output.painting("things/wired-door", &super::locks::door(OFF, gear_lock))?;
    output.painting("things/projectile", &projectile())?;
    output.painting("things/trigger", &trigger())?;
    output.painting("things/camera-zone", &camera_zone())
}

/// A brass lever in a stone housing, with a lamp in its knob.
fn switch() -> Painting {
    let lever = |pen: &mut Pen| {
        pen.form(&slab(-5, -88, 5, -18, 3), BRASS, 3.0);
        pen.form(&slab(-9, -80, 9, -72, 3), IRON, 2.0);
    };
    let housing = |pen: &mut Pen| {
        pen.form(&path("M -36,-12 C -36,-56 36,-56 36,-12 Z"), STONE, 8.0);
        pen.form(&path("M -50,-2 L -45,-16 L 45,-16 L 50,-2 Z"), IRON, 4.0);
        pen.form(&oval(0, -26, 10, 10), BRASS, 4.0);
        pen.flat(&oval(0, -26, 3, 3), INK);
    };
    let knob = |shades| {
        move |pen: &mut Pen| {
            pen.glow = 1.0;
            pen.form(&oval(0, -93, 14, 14), shades, 7.0);
            pen.flat(&oval(-4, -98, 4, 3), 0xffffff);
        }
    };
    Sheet::new([112, 128], [56, 122], 0.45).cell(lever).cell(housing).cell(knob(OFF)).cell(knob(ON)).finish()
}

/// One tile of a plate: its pad, its tray, and the pad's lamp when off and on.
fn plate() -> Painting {
    let pad = |pen: &mut Pen| pen.form(&path("M -54,-8 L -54,-26 L -48,-33 L 48,-33 L 54,-26 L 54,-8 Z"), BRASS, 4.0);
    let tray = |pen: &mut Pen| pen.form(&path("M -62,-2 L -60,-13 L 60,-13 L 62,-2 Z"), IRON, 3.0);
    let lamp = |shades| {
        move |pen: &mut Pen| {
            pen.flat(&slab(-38, -29, 38, -19, 4), INK);
            pen.blaze(&slab(-35, -27, 35, -21, 3), shades, 3.0);
        }
    };
    Sheet::new([136, 48], [68, 42], 0.55).cell(pad).cell(tray).cell(lamp(OFF)).cell(lamp(ON)).finish()
}

/// A ring of black rock and hot crystal, with a whirl in it.
fn spawner() -> Painting {
    let middle = vec2(0.0, -66.0);
    let void = |pen: &mut Pen| {
        let brush = Brush::radial(pen.origin + middle, hex(0x0c0618), 48.0, hex(0x8a1c48));
        pen.fill(&shape::circle(middle, 46.0), brush.glow(0.8));
    };
    let whirl = |pen: &mut Pen| {
        for arm in 0..3 {
            let point =
                |step: i32| Vec2::from_angle(arm as f32 * 2.094 - step as f32 * 0.5) * (6.0 + step as f32 * 5.0);
            let points: Vec<_> = (0..8).map(|step| middle + point(step)).collect();
            pen.fill(&shape::taper(&points, 1.0, 9.0), Brush::flat(faded(0xff7a68, 0.8)).blur(1.5));
        }
    };
    let ring = |pen: &mut Pen| {
        for degrees in [-104.0, -52.0, 0.0, 52.0, 104.0] {
            let outwards = Vec2::from_angle(f32::to_radians(degrees)).rotate(Vec2::NEG_Y);
            pen.crystal(middle + outwards * 48.0, middle + outwards * 82.0, 18.0, HOT_CRYSTAL);
        }
        for stone in 0..9 {
            let turn = Affine2::from_angle_translation(stone as f32 * std::f32::consts::TAU / 9.0, middle);
            pen.form(
                &path("M -14,-41 L -21,-60 Q 0,-66 21,-60 L 14,-41 Z").transformed(turn),
                [0x6a5a8c, 0x342a50],
                5.0,
            );
        }
    };
    Sheet::new([184, 168], [92, 160], 0.35).cell(void).cell(whirl).cell(ring).finish()
}

/// A low, dark doorway: plainer than the exit, as nothing leads out of it.
fn entrance() -> Painting {
    let doorway = |pen: &mut Pen| {
        let opening = path("M -42,-3 L -42,-112 C -42,-166 42,-166 42,-112 L 42,-3 Z");
        let [top, bottom] = [-150.0, 0.0].map(|y| pen.origin + vec2(0.0, y));
        pen.fill(&opening, Brush::linear(top, hex(0x100c24), bottom, hex(0x2c3c78)).glow(0.7));
        let blocks = [
            "M 38,-54 L 60,-54 L 63,-2 L 38,-2 Z",
            "M 39,-110 L 60,-110 L 59,-56 L 39,-56 Z",
            "M 39,-112 Q 36,-140 12,-149 L 16,-172 Q 56,-160 61,-112 Z",
        ];
        for side in [-1.0, 1.0] {
            let mirror = Affine2::from_scale(vec2(side, 1.0));
            blocks.iter().for_each(|block| pen.form(&path(block).transformed(mirror), STONE, 6.0));
        }
        pen.form(&path("M -11,-145 L -17,-180 L 17,-180 L 11,-145 Z"), STONE, 5.0);
    };
    let rune = |pen: &mut Pen| pen.blaze(&star(4, 12.0, 4.0, 1.0).moved(vec2(0.0, -163.0)), [0xffffff, 0x5ce0ff], 4.0);
    Sheet::new([144, 200], [72, 194], 0.25).cell(doorway).cell(rune).finish()
}

/// A gear with a bolt of lightning, where another door has its keyhole.
fn gear_lock(pen: &mut Pen) {
    for tooth in 0..4 {
        let turn = Affine2::from_angle(tooth as f32 * std::f32::consts::FRAC_PI_4);
        pen.form(&slab(-9, -47, 9, 47, 3).transformed(turn), BRASS, 3.0);
    }
    pen.form(&oval(0, 0, 37, 37), BRASS, 6.0);
    pen.form(&oval(0, 0, 26, 26), DARK, 3.0);
    pen.blaze(&path(BOLT), OFF, 3.0);
}

pub const BOLT: &str = "M 5,-21 L -12,4 L -2,4 L -5,21 L 12,-5 L 2,-5 Z";

/// The palette's picture of a trigger, which players never see.
fn trigger() -> Painting {
    let paint = |pen: &mut Pen| {
        for side in 0..4 {
            let turn = Affine2::from_angle(side as f32 * std::f32::consts::FRAC_PI_2);
            pen.shine(&path("M -10,-52 L 10,-52 M 32,-52 L 52,-52 L 52,-32").stroked(7.0).transformed(turn), OFF);
        }
        pen.shine(&path(BOLT).transformed(Affine2::from_scale(Vec2::splat(1.6))), OFF);
    };
    Sheet::new([128, 128], [64, 64], 1.0).cell(paint).finish()
}

/// The same for a camera zone.
fn camera_zone() -> Painting {
    const LILAC: Shades = [0xe8dcff, 0xb090ff];
    let paint = |pen: &mut Pen| {
        for flip in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
            pen.shine(&path("M 34,-46 L 56,-46 L 56,-24").stroked(7.0).transformed(Affine2::from_scale(flip)), LILAC);
        }
        pen.shine(&slab(-34, -20, 14, 20, 7), LILAC);
        pen.shine(&path("M 18,-5 L 36,-18 L 36,18 L 18,5 Z"), LILAC);
    };
    Sheet::new([128, 128], [64, 64], 1.0).cell(paint).finish()
}

/// What monsters shoot: a hot dart that flies right, with its head in the middle of the right half.
fn projectile() -> Painting {
    let paint = |pen: &mut Pen| {
        let tail = path("M 32,-20 Q -20,-16 -60,0 Q -20,16 32,20 Z");
        let [from, to] = [24.0, -60.0].map(|x| pen.origin + vec2(x, 0.0));
        pen.fill(&tail, Brush::linear(from, faded(HOT[1], 0.9), to, faded(0xd0304a, 0.0)).blur(2.0).glow(1.0));
        pen.form(&oval(32, 0, 25, 25), HOT, 10.0);
        pen.blaze(&star(4, 17.0, 7.0, 2.0).moved(vec2(34.0, 0.0)), [0xffffff, 0xfff0e6], 2.0);
    };
    Sheet::new([128, 64], [64, 32], 1.0).cell(paint).finish()
}
