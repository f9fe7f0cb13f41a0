//! A slow snail whose shell is grown over with sharp crystal.

use glam::{Vec2, vec2};

use crate::{
    paint::{Brush, Painting, hex, shape},
    pen::{HOT_CRYSTAL, INK, Pen, Shades, Sheet, faded, oval, path},
};

const FLESH: Shades = [0xc8e88a, 0x5fa672];
const SHELL_CENTRE: Vec2 = vec2(-12.0, -54.0);

fn foot(pen: &mut Pen) {
    let foot = path(
        "M -74,-3 Q -56,-12 -44,-26 L 44,-30 Q 60,-30 62,-3 Q 50,0 40,-4 Q 28,0 16,-4 Q 4,0 -8,-4 Q -20,0 -32,-4 Q -50,0 -74,-3 Z",
    );
    pen.form(&foot, FLESH, 7.0);
    pen.rim(&foot, vec2(0.0, -5.0), faded(0xf0ffc8, 0.55));
}

fn head(pen: &mut Pen) {
    let head = path("M 18,-6 C 22,-34 24,-60 46,-62 C 66,-62 72,-44 66,-32 Q 60,-22 61,-6 Z");
    pen.form(&head, FLESH, 10.0);
    pen.line("M 52,-37 Q 59,-41 66,-37", 2.2, hex(INK));
    pen.mark(&oval(44, -40, 5, 3), &head, faded(0xff8a7a, 0.6));
    pen.melt((40, -22), (40, -10));
}

fn stalk(pen: &mut Pen) {
    pen.form(&path("M 44,-56 Q 42,-68 45,-78").stroked(6.0), FLESH, 2.0);
    let eye = oval(46, -82, 9, 9);
    pen.form(&eye, [0xffffff, 0xe8e8d0], 4.0);
    pen.flat(&oval(50, -80, 3, 4), INK);
    pen.mark(&path("M 34,-94 L 58,-94 L 58,-83 L 34,-86 Z"), &eye, hex(0x8cc47c));
    pen.line("M 38,-85.5 L 55,-83.5", 1.8, hex(INK));
}

fn spikes(pen: &mut Pen) {
    for (degrees, length) in [(-98.0, 64.0), (42.0, 60.0), (-70.0, 72.0), (16.0, 70.0), (-42.0, 68.0), (-13.0, 76.0)] {
        let outwards = Vec2::from_angle(f32::to_radians(degrees)).rotate(Vec2::NEG_Y);
        pen.crystal(SHELL_CENTRE + outwards * 26.0, SHELL_CENTRE + outwards * length, 19.0, HOT_CRYSTAL);
    }
}

fn shell(pen: &mut Pen) {
    let shell = shape::ellipse(SHELL_CENTRE, vec2(43.0, 39.0));
    pen.form(&shell, [0x7f8fe0, 0x40409a], 20.0);
    pen.rim(&shell, vec2(2.0, 5.0), faded(0xc8d8ff, 0.5));
    let turn = |step: i32| SHELL_CENTRE + Vec2::from_angle(0.9 - step as f32 * 0.5) * (39.0 - step as f32 * 1.5);
    let spiral = shape::curve(&(0..25).map(turn).collect::<Vec<_>>());
    pen.mark(&spiral.stroked(6.0), &shell, hex(0x24205c));
    pen.fill(&spiral.stroked(2.0), Brush::flat(hex(0xff8a7a)).glow(1.0).inside());
}

pub fn sheet() -> Painting {
    [foot, head, stalk, spikes, shell].into_iter().fold(Sheet::new([176, 144], [92, 138], 0.5), Sheet::cell).finish()
}
