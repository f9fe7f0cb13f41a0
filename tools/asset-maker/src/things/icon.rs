//! The icon of the programs' windows: a jump from one ledge to the next.

use anyhow::Result;

use crate::{
    output::Output,
    pen::{Pen, Sheet, oval, path},
};

pub fn make(output: &Output) -> Result<()> {
    output.image("icon.png", Sheet::new([256, 256], [0, 0], 0.0).cell(paint).finish().colours())
}

fn paint(pen: &mut Pen) {
    pen.flat(
        &path("M 12,60 C 12,33 33,12 60,12 L 196,12 C 223,12 244,33 244,60 L 244,190 L 190,244 L 66,244 L 12,190 Z"),
        0x1d1c3c,
    );
    pen.flat(&path("M 12,184 L 104,184 L 104,244 L 60,244 C 33,244 12,223 12,196 Z"), 0x4a4a94);
    pen.flat(&path("M 164,140 L 244,140 L 244,196 C 244,223 223,244 196,244 L 164,244 Z"), 0x4a4a94);
    pen.flat(&path("M 12,168 L 100,168 C 114,168 114,190 100,190 L 12,190 Z"), 0x5cd6b4);
    pen.flat(&path("M 244,124 L 168,124 C 154,124 154,146 168,146 L 244,146 Z"), 0x5cd6b4);
    for (x, y, radius) in [(58, 144, 7), (74, 110, 8), (96, 82, 9), (126, 65, 10)] {
        pen.flat(&oval(x, y, radius, radius), 0xf4e8d0);
    }
    pen.flat(&oval(178, 74, 27, 27), 0xffc45c);
}
