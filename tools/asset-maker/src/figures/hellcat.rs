//! A small black cat with embers in its coat and a flame on its tail.

use glam::vec2;

use crate::{
    paint::{Painting, Shape, hex},
    pen::{INK, Pen, Shades, Sheet, faded, oval, path},
};

const COAT: Shades = [0x504060, 0x2c223c];
const EMBER: Shades = [0xffa040, 0xff3d2e];

/// Black fur would be lost in a dark cave without the red light along its edge.
fn fur(pen: &mut Pen, shape: &Shape, bevel: f32) {
    pen.form(shape, COAT, bevel);
    let glow = std::mem::replace(&mut pen.glow, 1.0);
    pen.rim(shape, vec2(-2.0, -2.6), hex(0xc03838));
    pen.rim(shape, vec2(2.6, 4.0), hex(0xff6a40));
    pen.glow = glow;
}

fn tail_root(pen: &mut Pen) {
    fur(pen, &path("M -34,-42 Q -56,-46 -54,-68").stroked(10.0), 3.0);
}

fn tail_end(pen: &mut Pen) {
    fur(pen, &path("M -54.5,-58 Q -55,-76 -48,-88").stroked(10.0), 3.0);
    pen.shine(&path("M -57,-76 L -49,-73").stroked(3.0), EMBER);
    pen.melt((-54, -67), (-54, -61));
}

fn flame(pen: &mut Pen) {
    pen.blaze(&path("M -47,-82 C -62,-84 -62,-100 -55,-108 Q -54,-101 -51,-101 Q -52,-114 -42,-122 C -43,-110 -34,-106 -35,-94 Q -37,-83 -47,-82 Z"), [0xff5a30, 0xff8a2a], 5.0);
    pen.shine(&path("M -47,-85 C -56,-88 -52,-96 -46,-104 C -44,-96 -37,-88 -47,-85 Z"), [0xffd860, 0xfff6c8]);
}

fn body(pen: &mut Pen) {
    fur(
        pen,
        &path(
            "M -42,-36 C -42,-58 -18,-58 0,-55 C 18,-56 30,-48 28,-34 C 26,-18 8,-18 -8,-20 C -26,-16 -42,-20 -42,-36 Z",
        ),
        12.0,
    );
    pen.blaze(
        &path("M -33,-51 Q -24,-46 -27,-35 Q -20,-45 -25,-54 Z M -19,-55 Q -11,-46 -15,-32 Q -6,-46 -11,-55 Z"),
        EMBER,
        2.0,
    );
}

fn hackles(pen: &mut Pen) {
    let spikes = path("M -40,-42 L -52,-60 L -36,-57 L -38,-78 L -24,-64 L -18,-86 L -8,-64 L 4,-78 L 6,-48 Z");
    pen.blaze(&spikes, [0xffd860, 0xff3d2e], 4.0);
}

fn leg(pen: &mut Pen) {
    let leg = path("M -7,-32 Q 0,-40 7,-32 L 5,-11 Q 12,-9 11,-2 L -5,-2 Z");
    pen.form(&leg, COAT, 3.0);
    pen.shine(&path("M -5.4,-11 L -1,-8 L 2,-12 L 5,-11 Q 12,-9 11,-2 L -5,-2 Z"), [0xff6a40, 0xe03c2e]);
    pen.melt((0, -23), (0, -33));
}

fn head(pen: &mut Pen) {
    let head = path(
        "M -6,-72 Q -10,-92 -4,-110 Q 10,-102 16,-90 Q 23,-92 30,-90 Q 38,-103 50,-108 Q 54,-90 50,-74 L 57,-63 L 50,-61 L 54,-54 Q 40,-41 23,-41 Q 4,-41 -10,-54 L -6,-60 L -14,-63 Z",
    );
    fur(pen, &head, 11.0);
    pen.shine(&path("M -1,-86 Q -3,-94 -1,-101 Q 6,-96 9,-89 Z M 37,-88 Q 41,-96 46,-99 Q 48,-92 46,-84 Z"), EMBER);
    pen.blaze(&path("M 25,-87 L 28,-80 L 25,-73 L 22,-80 Z"), EMBER, 2.0);
    pen.shine(&path("M 24,-58 L 31,-58 L 27.5,-54 Z"), [0xff8a80, 0xff6a60]);
    pen.line("M 19,-51 Q 24,-48 27.5,-53 Q 31,-48 36,-51", 1.6, hex(0xa0506a));
}

fn eyes(pen: &mut Pen) {
    pen.blaze(
        &path("M 4,-74 L 21,-66 C 18,-56 3,-58 4,-74 Z M 32,-66 L 47,-74 C 48,-59 35,-56 32,-66 Z"),
        [0xfff6a0, 0xffb22e],
        2.5,
    );
    pen.flat(&oval(14, -65, 2, 5), INK);
    pen.flat(&oval(41, -65, 2, 5), INK);
}

fn snarl(pen: &mut Pen) {
    pen.shine(&path("M 16,-53 Q 27,-56 39,-53 Q 37,-38 27,-38 Q 18,-38 16,-53 Z"), [0xb01c30, 0xff7040]);
    pen.shine(&path("M 17,-54 L 23,-54 L 20,-45 Z M 32,-54 L 38,-54 L 35,-45 Z"), [0xffffff, 0xfff0e0]);
}

pub fn sheet() -> Painting {
    let parts = [tail_root, tail_end, flame, body, hackles, leg, head, eyes, snarl];
    let sheet = parts.into_iter().fold(Sheet::new([176, 160], [100, 152], 0.85), Sheet::cell);
    sheet.cell(|pen| pen.halo(-46, -98, 50, faded(0xff5a28, 0.6))).finish()
}
