//! What a game's own entity types look like until they have an icon: one picture for each effect.

use anyhow::Result;
use glam::{Vec2, vec2};

use crate::{
    output::Output,
    pen::{BRASS, HOT_CRYSTAL, INK, Pen, STONE, Sheet, faded, oval, path, star},
};

pub fn make(output: &Output) -> Result<()> {
    let tokens =
        [("collect", coin as fn(&mut Pen)), ("hurt", burr), ("heal", heart), ("bounce", bumper), ("signal", button)];
    tokens.into_iter().try_for_each(|(effect, paint)| {
        output.painting(&format!("things/custom-{effect}"), &Sheet::new([128, 128], [64, 64], 0.7).cell(paint).finish())
    })
}

fn coin(pen: &mut Pen) {
    pen.form(&oval(0, 0, 38, 41), [0xffe47a, 0xe09a24], 7.0);
    pen.swell(&oval(0, 0, 27, 30), [0xe8a430, 0xffd860], 0.0);
    pen.swell(&star(4, 23.0, 8.0, 2.0), [0xffffff, 0xfff0b0], 3.0);
    pen.rim(&oval(0, 0, 38, 41), vec2(3.0, 4.0), faded(0xffffff, 0.7));
}

fn burr(pen: &mut Pen) {
    for spike in 0..8 {
        let outwards = Vec2::from_angle(spike as f32 * std::f32::consts::FRAC_PI_4);
        pen.crystal(outwards * 24.0, outwards * 60.0, 20.0, HOT_CRYSTAL);
    }
    pen.form(&oval(0, 0, 33, 33), [0x6a5a8c, 0x342a50], 14.0);
    pen.blaze(&oval(0, 0, 9, 9), [0xffc8b8, 0xff5048], 4.0);
}

fn heart(pen: &mut Pen) {
    let heart = path("M 0,42 C -68,-6 -28,-60 0,-25 C 28,-60 68,-6 0,42 Z");
    pen.form(&heart, [0xffa8dc, 0xe8489c], 12.0);
    pen.mark(&path("M 0,-9 L 0,17 M -13,4 L 13,4").stroked(8.0), &heart, faded(0xffffff, 0.95));
}

fn bumper(pen: &mut Pen) {
    pen.form(&oval(0, 0, 57, 57), STONE, 6.0);
    pen.glow = 0.9;
    pen.form(&oval(0, 0, 46, 46), [0xe4ff6a, 0x6cc838], 16.0);
    pen.line("M -19,0 L 0,-19 L 19,0 M -19,22 L 0,3 L 19,22", 8.0, faded(0x24642c, 1.0));
}

/// Its lamp is white, to be tinted as it is off or on.
fn button(pen: &mut Pen) {
    pen.form(&star(4, 54.0, 54.0, 5.0), BRASS, 6.0);
    pen.flat(&oval(0, 0, 38, 38), INK);
    pen.glow = 1.0;
    pen.form(&oval(0, 0, 32, 32), [0xffffff, 0xb8b8b8], 14.0);
    pen.flat(&path(super::machines::BOLT), INK);
}
