//! Movers. Their pictures have a border of half a tile, about a middle tile that repeats.

use anyhow::Result;
use glam::vec2;

use crate::{
    output::Output,
    paint::{Brush, hex},
    pen::{BRASS, INK, Pen, Sheet, faded, oval, path, slab, star},
};

const RUNE: [u32; 2] = [0xd8fff6, 0x40e0d0];

pub fn make(output: &Output) -> Result<()> {
    output.painting("things/mover", &Sheet::new([256, 256], [0, 0], 0.22).cell(block).finish())?;
    output.painting("things/mover-one-way", &Sheet::new([256, 128], [0, 0], 0.3).cell(plank).finish())?;
    output.painting("things/mover-wheel", &Sheet::new([96, 96], [48, 48], 0.4).cell(wheel).finish())?;
    let stop = |pen: &mut Pen| {
        pen.form(&oval(0, 0, 22, 22), [0x6a6496, 0x3e3a62], 6.0);
        pen.blaze(&oval(0, 0, 8, 8), RUNE, 3.0);
    };
    output.painting("things/track-stop", &Sheet::new([64, 64], [32, 32], 0.3).cell(stop).finish())?;
    let rail = |pen: &mut Pen| {
        pen.form(&slab(-40, 8, 168, 24, 0), [0x4a4474, 0x38345a], 4.0);
        [16, 80].into_iter().for_each(|x| pen.shine(&slab(x, 13, x + 32, 19, 3), [0x4cc0c0, 0x38a0b0]));
    };
    output.painting("things/track", &Sheet::new([128, 32], [0, 0], 0.3).cell(rail).finish())
}

fn block(pen: &mut Pen) {
    // Flat colours, so that the middle meets itself when it repeats.
    pen.form(&slab(3, 3, 253, 253, 14), [0x8680b4, 0x8680b4], 9.0);
    pen.fill(&slab(24, 30, 232, 232, 10), Brush::flat(hex(0x443e6e)).outline(2.5, hex(0x262044)).glow(0.22));
    for (x, y) in [(64, 64), (128, 128), (192, 64), (64, 192), (192, 192)] {
        let carving = star(2, 19.0, 19.0, 2.0).moved(vec2(x as f32, y as f32));
        pen.fill(&carving, Brush::flat(hex(0x58528a)).bevel(5.0).modelled(0.4).glow(0.22));
    }
    pen.fill(
        &slab(3, 3, 253, 20, 8),
        Brush::flat(hex(0xf0b860)).bevel(5.0).modelled(0.35).outline(2.4, hex(INK)).glow(0.45),
    );
    for x in [32, 96, 160, 224] {
        pen.swell(&oval(x, 12, 4, 4), [0xfff0c0, 0xa86428], 2.0);
        pen.blaze(&slab(x - 12, 240, x + 12, 245, 2), RUNE, 2.0);
    }
    for x in [3, 223] {
        pen.form(&slab(x, 223, x + 30, 253, 8), BRASS, 5.0);
        pen.swell(&oval(x + 15, 238, 5, 5), [0xfff0c0, 0xa86428], 2.0);
    }
}

/// Thin and open below, like the terrain's one-way platforms.
fn plank(pen: &mut Pen) {
    let truss = path("M 14,20 L 32,42 L 64,20 L 96,42 L 128,20 L 160,42 L 192,20 L 224,42 L 242,20").stroked(4.5);
    pen.form(&truss, [0xc8904c, 0x8a5a2c], 2.0);
    pen.fill(
        &slab(3, 3, 253, 21, 9),
        Brush::flat(hex(0xf0b860)).bevel(5.0).modelled(0.35).outline(2.4, hex(INK)).glow(0.45),
    );
    for x in [32, 96, 160, 224] {
        pen.line(&format!("M {},15 L {x},9 L {},15", x - 7, x + 7), 2.5, faded(0x7a4420, 0.8));
        pen.blaze(&star(2, 9.0, 6.0, 1.0).moved(vec2(x as f32, 47.0)), RUNE, 3.0);
    }
}

fn wheel(pen: &mut Pen) {
    pen.form(&star(10, 46.0, 29.0, 9.0), BRASS, 4.0);
    pen.form(&oval(0, 0, 21, 21), [0x2c2748, 0x443e6e], 0.0);
    pen.blaze(&star(4, 19.0, 8.0, 1.0), RUNE, 3.0);
}
