//! A big, low mole-rat with huge teeth.

use glam::vec2;

use crate::{
    paint::{Painting, hex},
    pen::{INK, Pen, Shades, Sheet, faded, oval, path},
};

const HIDE: Shades = [0xc08cc4, 0x7a4a8e];
const PINK: Shades = [0xffb4bc, 0xd9708e];
const IVORY: Shades = [0xfffdf0, 0xf0d9a0];
const CREASE: u32 = 0x4a2a66;

fn tail(pen: &mut Pen) {
    let tail = path(
        "M -74,-46 C -96,-40 -106,-48 -108,-62 C -109,-72 -114,-78 -122,-80 C -116,-70 -120,-58 -114,-44 C -106,-28 -88,-26 -72,-30 Z",
    );
    pen.form(&tail, PINK, 4.0);
    pen.mark(
        &path("M -92,-48 L -95,-24 M -101,-50 L -112,-34 M -104,-58 L -122,-54").stroked(1.8),
        &tail,
        faded(CREASE, 0.5),
    );
}

fn body(pen: &mut Pen) {
    pen.form(&path("M -80,-66 L -86,-88 L -68,-88 L -70,-108 L -50,-104 L -46,-123 L -28,-112 L -18,-128 L -4,-114 L 10,-124 L 18,-104 L -20,-70 Z"), [0x7c4a9a, 0x4e2c6c], 4.0);
    let body = path(
        "M -84,-36 C -90,-80 -56,-114 -10,-113 C 28,-112 52,-92 54,-58 C 54,-26 30,-13 -14,-13 C -54,-13 -81,-16 -84,-36 Z",
    );
    pen.form(&body, HIDE, 24.0);
    pen.mark(&oval(-2, -12, 58, 24), &body, faded(0xf0c0cc, 0.6));
    pen.rim(&body, vec2(2.0, 6.0), faded(0xf2cdf0, 0.55));
    pen.line(
        "M -2,-100 Q -14,-82 -10,-62 M -22,-101 Q -33,-86 -31,-72 M -42,-94 Q -50,-85 -51,-76",
        2.6,
        faded(CREASE, 0.5),
    );
}

fn paw(pen: &mut Pen) {
    pen.form(&path("M -10,-14 L 10,-14 Q 19,-11 19,-2 L -11,-2 Z"), PINK, 3.0);
    for x in [3, 11, 19] {
        pen.form(&path("M -2,-9 Q 6,-9 8,-1 L -2,-2 Z").moved(vec2(x as f32, 0.0)), IVORY, 1.0);
    }
}

fn foreleg(pen: &mut Pen) {
    paw(pen);
    pen.form(&path("M -14,-44 C -10,-56 12,-56 14,-42 Q 13,-26 9,-13 Q 0,-9 -10,-13 Q -16,-28 -14,-44 Z"), HIDE, 8.0);
    pen.melt((0, -32), (0, -48));
}

fn hind_leg(pen: &mut Pen) {
    paw(pen);
    pen.form(&path("M -22,-38 C -22,-66 20,-68 22,-40 Q 21,-24 9,-13 Q 0,-9 -10,-13 Q -21,-24 -22,-38 Z"), HIDE, 11.0);
    pen.melt((2, -38), (-12, -58));
}

fn jaw(pen: &mut Pen) {
    pen.form(&path("M 34,-48 L 52,-80 L 76,-62 Q 66,-52 72,-40 Z"), [0x5c1230, 0x8c1e3c], 0.0);
    pen.swell(&oval(56, -45, 13, 6), [0xff7a90, 0xd94a68], 3.0);
    pen.form(&path("M 64,-38 Q 70,-48 68,-58 Q 80,-50 77,-36 Z"), IVORY, 2.0);
    pen.form(
        &path("M 24,-52 Q 48,-38 78,-41 C 78,-26 60,-20 46,-24 C 32,-28 24,-38 24,-52 Z"),
        [0xc898c8, 0x9a66a4],
        6.0,
    );
}

fn head(pen: &mut Pen) {
    pen.form(&path("M 82,-56 L 95,-56 Q 99,-38 94,-22 L 85,-23 Z"), [0xf4e8cc, 0xd8b880], 2.0);
    pen.form(&path("M 68,-54 L 85,-54 Q 89,-36 84,-18 L 71,-20 Q 73,-36 68,-54 Z"), IVORY, 3.0);
    let head = path(
        "M 12,-74 C 14,-104 54,-110 76,-88 C 88,-78 100,-72 99,-60 C 98,-48 80,-46 64,-49 Q 54,-50 46,-44 C 26,-36 11,-52 12,-74 Z",
    );
    pen.form(&head, [0xd4a2d2, 0xa06aa8], 14.0);
    pen.mark(&oval(88, -58, 27, 19), &head, faded(0xffd0d0, 0.7));
    pen.rim(&head, vec2(0.0, 5.0), faded(0xffe4fa, 0.5));
    pen.form(&oval(95, -70, 9, 7), [0xff8ea0, 0xd8486c], 4.0);
    pen.flat(&oval(93, -73, 3, 2), 0xffe6ea);
    pen.line("M 74,-83 Q 78,-78 77,-73 M 42,-53 Q 44,-47 50,-46", 2.0, faded(CREASE, 0.6));
    pen.line("M 72,-62 Q 58,-66 46,-63 M 72,-58 Q 60,-58 51,-54", 1.3, faded(0xffffff, 0.75));
}

fn ear(pen: &mut Pen) {
    pen.form(&oval(21, -100, 14, 15), HIDE, 4.0);
    pen.swell(&oval(23, -99, 8, 9), [0xd9708e, 0xffb4bc], 0.0);
}

fn eye(pen: &mut Pen) {
    let eye = path("M 46,-87 L 65,-80 C 64,-68 46,-68 46,-87 Z");
    pen.form(&eye, IVORY, 0.0);
    pen.shine(&eye, [0xfff27a, 0xffb030]);
    pen.flat(&oval(58, -78, 3, 4), INK);
    pen.line("M 42,-90 L 67,-81", 4.4, hex(0x2c1644));
}

pub fn sheet() -> Painting {
    let parts = [tail, body, foreleg, hind_leg, jaw, head, ear, eye];
    parts.into_iter().fold(Sheet::new([256, 144], [132, 136], 0.5), Sheet::cell).finish()
}
