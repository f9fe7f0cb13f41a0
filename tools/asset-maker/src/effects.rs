//! The white shapes that particles tint, the blows of attacks, and the marks over monsters' heads.

use anyhow::Result;
use glam::{Vec2, vec2};

use crate::{
    output::Output,
    paint::{Brush, Painting, Shape, hex, smoothstep},
    pen::{INK, Pen, QUESTION, Sheet, faded, oval, path, slab, star},
};

const WHITE: [u32; 2] = [0xffffff; 2];
const HOT: [u32; 2] = [0xff8a5c, 0xff4a48];

pub fn make(output: &Output) -> Result<()> {
    let picture = |width: u32, paint: fn(&mut Pen)| Sheet::new([width, 128], [width / 2, 64], 0.0).cell(paint).finish();
    let pictures = [
        ("particles", particles()),
        ("spell", picture(256, spell)),
        ("bite", picture(128, bite)),
        ("sweep", picture(256, sweep)),
        ("slash", picture(128, slash)),
        ("danger", picture(128, danger)),
        (
            "noticed",
            picture(128, |pen| {
                mark(pen, &path("M -15,-52 L 15,-52 L 8,16 L -8,16 Z M 0,28 C 16,28 16,52 0,52 C -16,52 -16,28 0,28 Z"))
            }),
        ),
        (
            "searching",
            picture(128, |pen| {
                mark(pen, &path(QUESTION).transformed(glam::Affine2::from_scale(Vec2::splat(1.8))).stroked(19.0))
            }),
        ),
    ];
    pictures.iter().try_for_each(|(name, picture)| output.image(&format!("effects/{name}.png"), picture.colours()))
}

/// Glow, twinkle, puff and ring, then shard, streak, disc and burst.
fn particles() -> Painting {
    let puff = |pen: &mut Pen| {
        for (x, y, radius) in [(-24, 12, 28), (22, 14, 30), (-2, -16, 34), (0, 22, 28)] {
            let (top, bottom) = (pen.origin - vec2(12.0, 40.0), pen.origin + vec2(12.0, 50.0));
            pen.fill(&oval(x, y, radius, radius), Brush::linear(top, hex(0xffffff), bottom, hex(0xb4b4b4)).blur(2.0));
        }
    };
    let ring = |pen: &mut Pen| {
        let centre = pen.origin;
        let strength = |at: Vec2| smoothstep(48.0, 58.0, at.distance(centre)).powi(2);
        pen.fill(&oval(0, 0, 58, 58), Brush::with(|at| faded(0xffffff, strength(at))));
    };
    let shard = |pen: &mut Pen| {
        pen.flat(&path("M -56,0 L -6,-28 L 56,0 L 6,28 Z"), 0xb8b8b8);
        pen.flat(&path("M -56,0 L -6,-28 L 56,0 Z"), 0xffffff);
    };
    Sheet::new([128, 128], [64, 64], 0.0)
        .cell(|pen| pen.halo(0, 0, 60, hex(0xffffff)))
        .cell(|pen| pen.blaze(&path("M 0,-56 Q 4,-4 56,0 Q 4,4 0,56 Q -4,4 -56,0 Q -4,-4 0,-56 Z"), WHITE, 4.0))
        .cell(puff)
        .cell(ring)
        .cell(shard)
        .cell(|pen| pen.blaze(&path("M -56,0 Q 50,-16 54,0 Q 50,16 -56,0 Z"), WHITE, 3.0))
        .cell(|pen| pen.fill(&oval(0, 0, 52, 52), Brush::flat(hex(0xffffff)).blur(4.0)))
        .cell(|pen| pen.blaze(&star(7, 56.0, 20.0, 1.0), WHITE, 3.0))
        .finish()
}

/// A comet that flies to the right, with its head in the middle of the right half.
fn spell(pen: &mut Pen) {
    let origin = pen.origin;
    let tongues = [
        (
            "M 64,-40 C 116,-40 116,40 64,40 Q 20,40 -40,30 Q -6,24 4,16 Q -50,14 -120,0 Q -50,-14 0,-18 Q -10,-26 -52,-34 Q 20,-42 64,-40 Z",
            0xff6420,
            -120.0,
        ),
        ("M 66,-30 C 106,-30 106,30 66,30 Q 20,26 -60,0 Q 20,-26 66,-30 Z", 0xffc848, -60.0),
        ("M 70,-20 C 97,-20 97,20 70,20 Q 44,18 10,0 Q 44,-18 70,-20 Z", 0xffffff, -10.0),
    ];
    for (tongue, colour, tail_x) in tongues {
        let ink = Brush::linear(origin + vec2(tail_x, 0.0), faded(colour, 0.0), origin + vec2(56.0, 0.0), hex(colour));
        pen.fill(&path(tongue), ink.blur(2.0));
    }
}

/// What hurts is coral with a pale core.
fn hot(pen: &mut Pen, edge: &str, core: &str) {
    pen.blaze(&path(edge), HOT, 3.0);
    pen.shine(&path(core), [0xffffff, 0xffe8d8]);
}

fn bite(pen: &mut Pen) {
    let jaws = |pen: &mut Pen, flip: f32| {
        let mirror = glam::Affine2::from_scale(vec2(1.0, flip));
        let teeth =
            path("M -56,-54 C 10,-68 52,-50 60,-4 L 51,-20 L 41,-9 L 38,-35 L 25,-26 L 21,-46 L 9,-38 L 2,-52 Z")
                .transformed(mirror);
        pen.blaze(&teeth.stroked(7.0), HOT, 2.0);
        pen.shine(&teeth, [0xffffff, 0xffe0d0]);
    };
    let origin = pen.origin;
    let rush = |at: Vec2| faded(0xff4a38, smoothstep(-30.0, 70.0, at.x - origin.x) * 0.55);
    pen.fill(&path("M -56,-54 C 96,-84 96,84 -56,54 Z"), Brush::with(rush).blur(2.0));
    [1.0, -1.0].into_iter().for_each(|flip| jaws(pen, flip));
}

fn sweep(pen: &mut Pen) {
    pen.fill(&oval(0, 0, 122, 56), Brush::flat(faded(0xff4a38, 0.22)).blur(3.0));
    hot(
        pen,
        "M -70,-38 C 20,-76 126,-50 125,0 C 124,50 20,72 -60,44 C 30,48 88,26 88,0 C 88,-34 10,-52 -70,-38 Z",
        "M 20,-53 C 84,-50 121,-28 120,0 C 119,30 70,52 10,54 C 70,44 106,24 106,0 C 106,-24 70,-46 20,-53 Z",
    );
    hot(
        pen,
        "M 40,26 C -30,58 -126,44 -125,0 C -124,-38 -50,-54 20,-34 C -46,-36 -92,-22 -92,0 C -92,26 -30,38 40,26 Z",
        "M -36,41 C -90,38 -121,24 -120,0 C -119,-22 -86,-37 -44,-40 C -84,-30 -108,-18 -108,0 C -108,20 -80,34 -36,41 Z",
    );
}

fn slash(pen: &mut Pen) {
    hot(
        pen,
        "M -58,-58 C 20,-66 60,-30 60,0 C 60,30 20,66 -58,58 C 0,42 24,22 24,0 C 24,-22 0,-42 -58,-58 Z",
        "M -16,-53 C 30,-46 55,-24 55,0 C 55,24 30,46 -16,53 C 20,40 40,22 40,0 C 40,-22 20,-40 -16,-53 Z",
    );
}

/// Marks the ground that a blow is about to cover.
fn danger(pen: &mut Pen) {
    let origin = pen.origin;
    let rising = |at: Vec2| faded(0xff2c20, smoothstep(-100.0, 70.0, at.y - origin.y) * 0.7);
    pen.fill(&slab(-60, -62, 60, 62, 24), Brush::with(rising).blur(3.0));
    pen.blaze(&slab(-60, 54, 60, 62, 4), [0xffb090, 0xff4030], 2.0);
}

fn mark(pen: &mut Pen, shape: &Shape) {
    pen.fill(shape, Brush::flat(hex(0xffffff)).outline(8.0, hex(INK)));
}
