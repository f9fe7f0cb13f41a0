//! Keys and their doors. Each colour has its own emblem, on the key's bow and on the door's lock.

use anyhow::Result;
use glam::{Affine2, vec2};

use crate::{
    output::Output,
    paint::{Brush, Painting, Shape, hex},
    pen::{INK, Pen, STONE, Shades, Sheet, faded, oval, path, slab, star},
};

/// The `other` ones are pale, and tinted for colours that have no pictures of their own.
pub fn make(output: &Output) -> Result<()> {
    let pale = [0xffffff, 0xa8a8a8];
    let looks = [
        ("gold", [0xffe47a, 0xe09a24], oval(0, 0, 24, 24)),
        ("red", [0xff7a7a, 0xd0203c], star(3, 34.0, 17.0, 5.0).moved(vec2(0.0, 5.0))),
        ("blue", [0x86c8ff, 0x2c62e8], star(2, 30.0, 30.0, 4.0)),
        ("green", [0x9cf07c, 0x24a84c], slab(-22, -22, 22, 22, 5)),
        ("other-0", pale, star(5, 32.0, 17.0, 3.0).moved(vec2(0.0, 2.0))),
        ("other-1", pale, star(3, 27.0, 27.0, 2.0)),
        ("other-2", pale, path("M 0,27 C -44,-4 -18,-38 0,-16 C 18,-38 44,-4 0,27 Z")),
        (
            "other-3",
            pale,
            path(
                "M -11,-27 L 11,-27 L 11,-11 L 27,-11 L 27,11 L 11,11 L 11,27 L -11,27 L -11,11 L -27,11 L -27,-11 L -11,-11 Z",
            ),
        ),
    ];
    looks.iter().try_for_each(|(name, shades, emblem)| {
        output.painting(&format!("things/keys/{name}"), &key(*shades, emblem))?;
        output.painting(&format!("things/doors/{name}"), &door(*shades, |pen| keyhole(pen, *shades, emblem)))
    })
}

fn sized(emblem: &Shape, scale: f32) -> Shape {
    emblem.transformed(Affine2::from_scale(vec2(scale, scale)))
}

fn key(shades: Shades, emblem: &Shape) -> Painting {
    let paint = |pen: &mut Pen| {
        pen.form(
            &path("M -6,-8 L 6,-8 L 6,24 L 24,24 L 24,33 L 15,33 L 15,40 L 24,40 L 24,50 L 6,50 Q 0,60 -6,50 Z"),
            shades,
            4.0,
        );
        pen.form(&slab(-11, 5, 11, 12, 3), shades, 3.0);
        let bow = emblem.moved(vec2(0.0, -25.0));
        pen.form(&bow, shades, 7.0);
        pen.rim(&bow, vec2(2.0, 3.0), faded(0xffffff, 0.7));
        pen.flat(&sized(emblem, 0.42).moved(vec2(0.0, -25.0)), INK);
    };
    Sheet::new([128, 128], [64, 64], 0.8).cell(paint).finish()
}

/// The slab, which repeats downwards, the lock, and the frame at the top and bottom.
pub fn door(shades: Shades, lock: impl FnOnce(&mut Pen)) -> Painting {
    let leaf = |pen: &mut Pen| {
        pen.form(&slab(-56, -120, 56, 120, 0), [0x625c8c, 0x625c8c], 9.0);
        pen.swell(&slab(-38, -120, 38, 120, 0), [0x2c2748, 0x2c2748], 0.0);
        for y in [-64, 0, 64] {
            pen.form(&slab(-38, y - 5, 38, y + 5, 0), [0x625c8c, 0x464070], 3.0);
            [-47, 47].into_iter().for_each(|x| pen.swell(&oval(x, y - 32, 4, 4), [0xd0ccf0, 0x8a86b0], 2.0));
        }
        pen.glow = 0.85;
        for x in [-24, 0, 24] {
            let middle = hex(shades[0]).lerp(hex(shades[1]), 0.5);
            pen.fill(
                &slab(x - 6, -120, x + 6, 120, 0),
                Brush::flat(middle).bevel(5.0).modelled(0.6).outline(2.0, hex(INK)).glow(0.75),
            );
        }
    };
    let lock = |pen: &mut Pen| {
        pen.form(&slab(-56, -13, 56, 13, 5), STONE, 5.0);
        lock(pen);
    };
    let frame = |pen: &mut Pen| {
        pen.form(&path("M -58,-70 L 58,-70 L 58,-55 L 52,-48 L -52,-48 L -58,-55 Z"), STONE, 4.0);
        pen.shine(&slab(-32, -59, 32, -54, 2), shades);
    };
    Sheet::new([128, 128], [64, 64], 0.25).cell(leaf).cell(lock).cell(frame).finish()
}

fn keyhole(pen: &mut Pen, shades: Shades, emblem: &Shape) {
    pen.form(&sized(emblem, 1.7), [0x4a4474, 0x2c2748], 4.0);
    pen.glow = 0.9;
    pen.form(&sized(emblem, 1.3), shades, 8.0);
    pen.rim(&sized(emblem, 1.3), vec2(2.0, 3.0), faded(0xffffff, 0.6));
    pen.flat(&path("M -3,1 C -13,-3 -8,-15 0,-15 C 8,-15 13,-3 3,1 L 6,16 L -6,16 Z"), INK);
}
