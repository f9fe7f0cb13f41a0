//! A figure for each way of getting about, for a new kind of monster to start from.

use glam::{Affine2, vec2};

use crate::{
    paint::{Painting, hex},
    pen::{BRASS, HOT_CRYSTAL, INK, Pen, STONE, Shades, Sheet, faded, oval, path, slab},
};

/// A glaring eye that looks right.
fn eye(pen: &mut Pen, x: i32, y: i32, radius: i32) {
    let (white, glow) = (oval(x, y, radius, radius + 1), std::mem::replace(&mut pen.glow, 1.0));
    pen.form(&white, [0xfff6d8, 0xffc45c], 3.0);
    pen.flat(&oval(x + radius / 3, y + 1, radius / 3, radius / 2 + 1), INK);
    let brow = path("M -1.4,-1.6 L 1.4,-1.6 L 1.4,-0.1 L -1.4,-0.9 Z");
    let place = Affine2::from_scale_angle_translation(glam::Vec2::splat(radius as f32), 0.0, vec2(x as f32, y as f32));
    pen.mark(&brow.transformed(place), &white, hex(INK));
    pen.glow = glow;
}

/// A toadstool on two feet, with a cap that asks to be landed on.
pub fn walker() -> Painting {
    let foot = |pen: &mut Pen| {
        pen.form(&path("M -8,-26 L 7,-26 L 7,-14 Q 20,-13 20,-2 L -10,-2 Z"), [0x8a5a78, 0x583658], 3.0)
    };
    let stem = |pen: &mut Pen| {
        pen.form(
            &path("M -28,-76 L 32,-76 C 44,-40 38,-16 2,-16 C -34,-16 -40,-40 -28,-76 Z"),
            [0xfff0d8, 0xc8a8a0],
            12.0,
        );
        [8, 28].into_iter().for_each(|x| eye(pen, x, -50, 8));
        pen.line("M 10,-28 Q 18,-34 26,-29", 2.6, hex(INK));
    };
    let cap = |pen: &mut Pen| {
        let cap = path("M -56,-66 C -58,-104 -28,-116 0,-116 C 28,-116 58,-104 56,-66 Q 0,-60 -56,-66 Z");
        pen.form(&cap, [0xff7a68, 0xc02c54], 16.0);
        for spot in [oval(-30, -88, 11, 9), oval(6, -102, 13, 8), oval(34, -82, 9, 8), oval(-2, -76, 6, 5)] {
            pen.mark(&spot, &cap, faded(0xfff0e6, 0.92));
        }
    };
    Sheet::new([128, 128], [64, 122], 0.55).cell(foot).cell(stem).cell(cap).finish()
}

/// A round bat.
pub fn flyer() -> Painting {
    const FUR: Shades = [0xa88cf0, 0x5440a8];
    let wing = |pen: &mut Pen| {
        let skin = path("M -8,-52 Q -22,-108 -80,-112 Q -68,-96 -76,-78 Q -58,-80 -56,-58 Q -42,-66 -32,-42 Z");
        pen.form(&skin, [0xff8aa8, 0xb03878], 4.0);
        pen.mark(&path("M -26,-84 L -76,-78 M -26,-84 L -56,-58").stroked(2.5), &skin, faded(INK, 0.45));
        pen.form(&path("M -8,-52 Q -22,-108 -80,-112").stroked(6.0), FUR, 2.0);
    };
    let body = |pen: &mut Pen| {
        for ear in ["M -18,-70 L -20,-108 L 6,-80 Z", "M 10,-80 L 30,-106 L 34,-66 Z"] {
            pen.form(&path(ear), FUR, 4.0);
        }
        [-10, 10]
            .into_iter()
            .for_each(|x| pen.form(&path("M 0,-14 L -3,-4").stroked(6.0).moved(vec2(x as f32, 0.0)), BRASS, 2.0));
        let body = oval(2, -46, 40, 38);
        pen.form(&body, FUR, 18.0);
        pen.mark(&oval(12, -20, 24, 16), &body, faded(0xe0d0ff, 0.5));
        [8, 29].into_iter().for_each(|x| eye(pen, x, -53, 9));
        pen.line("M 8,-32 Q 20,-37 32,-33", 2.6, hex(INK));
        pen.flat(&path("M 11,-33 L 18,-34 L 15,-24 Z M 23,-34 L 30,-33 L 27,-24 Z"), 0xffffff);
    };
    Sheet::new([176, 128], [92, 122], 0.55).cell(wing).cell(body).finish()
}

/// A stone head with a brass muzzle.
pub fn turret() -> Painting {
    let muzzle = |pen: &mut Pen| {
        pen.form(&path("M 10,-72 L 56,-70 L 56,-44 L 10,-42 Z"), BRASS, 7.0);
        pen.form(&slab(52, -77, 65, -37, 5), BRASS, 4.0);
        pen.blaze(&slab(61, -67, 66, -47, 2), [0xffc8b8, 0xff5048], 3.0);
    };
    let head = |pen: &mut Pen| {
        pen.crystal(vec2(-30.0, -78.0), vec2(-58.0, -104.0), 17.0, HOT_CRYSTAL);
        pen.crystal(vec2(-14.0, -90.0), vec2(-26.0, -122.0), 17.0, HOT_CRYSTAL);
        let head = oval(-4, -58, 44, 43);
        pen.form(&head, STONE, 18.0);
        pen.mark(&path("M -48,-52 Q -30,-50 -22,-36 L -26,-20").stroked(2.5), &head, faded(INK, 0.5));
        eye(pen, 12, -68, 15);
    };
    let base = |pen: &mut Pen| {
        pen.form(&path("M -54,-2 L -42,-28 L 38,-28 L 50,-2 Z"), [0x6a6494, 0x3e3a62], 5.0);
        [-28, -2, 24].into_iter().for_each(|x| pen.swell(&oval(x, -15, 4, 4), BRASS, 2.0));
    };
    Sheet::new([152, 136], [76, 130], 0.5).cell(muzzle).cell(head).cell(base).finish()
}
