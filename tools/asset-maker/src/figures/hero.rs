//! The lantern-mage, and the straw dummy that stands in for it.

use glam::vec2;

use crate::{
    paint::{Brush, Painting, hex},
    pen::{BRASS, INK, Pen, Shades, Sheet, WOOD, faded, oval, path, slab},
};

const CREAM: Shades = [0xfff8e6, 0xd9c8bc];
const BURLAP: Shades = [0xe6d2a6, 0xb09470];
const AMBER: Shades = [0xffb63d, 0xe8692a];
const TEAL: u32 = 0x2fb8b0;
const FOLD: u32 = 0x7a6498;

fn hood_tip(pen: &mut Pen, cloth: Shades) {
    let tip = path("M -2,-122 C -24,-132 -52,-130 -64,-103 C -52,-109 -42,-106 -35,-94 Q -16,-88 -2,-100 Z");
    pen.form(&tip, [cloth[0], cloth[0]], 6.0);
    pen.mark(&path("M -66,-102 C -52,-109 -42,-106 -35,-92").stroked(11.0), &tip, faded(FOLD, 0.26));
    pen.form(&oval(-65, -99, 5, 5), AMBER, 3.0);
    pen.melt((-35, -110), (-26, -104));
}

fn hood(pen: &mut Pen, cloth: Shades) {
    let hood = path(
        "M -29,-64 C -38,-74 -34,-86 -37,-98 Q -42,-112 -32,-124 Q -8,-131 14,-124 Q 32,-119 45,-105 Q 40,-100 42,-86 C 44,-70 35,-59 14,-57 C -6,-55 -22,-56 -29,-64 Z",
    );
    pen.form(&hood, cloth, 14.0);
    pen.rim(&hood, vec2(5.0, -8.0), faded(FOLD, 0.24));
    pen.line("M -26,-92 Q -24,-78 -16,-70", 1.8, faded(FOLD, 0.45));
}

fn face(pen: &mut Pen) {
    let opening = path(
        "M -11,-76 C -9,-94 6,-105 25,-109 C 33,-104 37,-96 37,-84 C 37,-70 29,-63 14,-63 C 2,-63 -8,-67 -11,-76 Z",
    );
    pen.fill(&opening.stroked(5.0), Brush::flat(hex(TEAL)).glow(pen.glow));
    pen.shine(&opening, [0x120c26, 0x2c1f4e]);
}

fn eyes(pen: &mut Pen) {
    pen.blaze(&oval(9, -83, 5, 8), [0xffffff, 0xffd76a], 3.0);
    pen.blaze(&oval(26, -83, 4, 8), [0xffffff, 0xffd76a], 3.0);
}

fn stitched_eyes(pen: &mut Pen) {
    pen.glow = 1.0;
    pen.line("M 1,-90 L 12,-78 M 12,-90 L 1,-78 M 20,-90 L 30,-78 M 30,-90 L 20,-78", 3.6, hex(0x8ef0ff));
}

fn cloak(pen: &mut Pen, cloth: Shades) {
    let cloak = path("M -17,-66 C -27,-52 -33,-34 -35,-19 Q -20,-12 -2,-13 Q 16,-12 30,-19 C 29,-36 25,-53 18,-66 Z");
    pen.form(&cloak, cloth, 12.0);
    pen.mark(&path("M -40,-27 Q -2,-16 36,-27").stroked(5.0), &cloak, hex(TEAL));
    pen.rim(&cloak, vec2(8.0, 0.0), faded(FOLD, 0.26));
    pen.mark(&oval(0, -58, 30, 11), &cloak, faded(FOLD, 0.35));
    pen.line("M 14,-50 Q 18,-32 17,-16", 1.8, faded(FOLD, 0.7));
}

fn collar(pen: &mut Pen) {
    pen.form(&path("M -25,-66 Q 2,-56 29,-65 Q 33,-57 26,-52 Q 2,-43 -22,-53 Q -29,-58 -25,-66 Z"), AMBER, 4.0);
    pen.line("M -16,-57 Q 0,-52 14,-55", 1.6, faded(0x9c3a1c, 0.6));
}

fn scarf_root(pen: &mut Pen) {
    pen.form(&path("M -16,-64 Q -32,-67 -47,-65 Q -55,-58 -47,-52 Q -32,-55 -16,-53 Z"), AMBER, 4.0);
}

fn scarf_end(pen: &mut Pen) {
    let end = path("M -36,-65.5 Q -62,-64 -82,-68 L -75,-58 L -83,-49 Q -62,-48 -36,-53.5 Z");
    pen.form(&end, AMBER, 4.0);
    pen.mark(&path("M -67,-70 L -67,-44").stroked(4.0), &end, hex(0xfff0c0));
    pen.melt((-47, -58), (-41, -58));
}

fn leg(pen: &mut Pen) {
    pen.form(&path("M -5,-28 L 5,-28 L 5,-11 Q 14,-10 14,-2 L -6,-2 Z"), [0x6f4f86, 0xb9743f], 3.0);
}

fn arm(pen: &mut Pen) {
    pen.form(&oval(0, -27, 5, 5), [0x4a3a72, 0x2c1f4e], 3.0);
    let sleeve = path("M -5,-52 Q 0,-56 5,-52 L 9,-32 Q 0,-28 -9,-32 Z");
    pen.form(&sleeve, CREAM, 5.0);
    pen.mark(&path("M -12,-33 Q 0,-29 12,-33").stroked(5.0), &sleeve, hex(TEAL));
}

fn lantern(pen: &mut Pen) {
    pen.fill(&oval(0, -24, 4, 5).stroked(2.4), Brush::flat(hex(BRASS[0])).outline(1.5, hex(INK)));
    let glass = path("M -7,-15 L 7,-15 Q 12,-5 7,5 L -7,5 Q -12,-5 -7,-15 Z");
    pen.form(&glass, BRASS, 2.0);
    pen.shine(&glass, [0xffe9a0, 0xffa53a]);
    pen.shine(&oval(0, -4, 4, 6), [0xffffff, 0xfff6d0]);
    pen.form(&path("M -9,-14 Q 0,-26 9,-14 Z"), BRASS, 2.0);
    pen.form(&slab(-7, 4, 7, 8, 2), BRASS, 2.0);
}

fn post(pen: &mut Pen) {
    pen.form(&slab(-5, -40, 5, -2, 2), WOOD, 3.0);
    pen.form(&slab(-20, -8, 20, -2, 3), WOOD, 3.0);
    pen.form(
        &path("M -20,-22 L -22,-9 L -14,-14 L -10,-7 L -4,-16 L 6,-16 L 12,-8 L 15,-15 L 22,-10 L 18,-22 Z"),
        BRASS,
        1.0,
    );
}

fn crossbar(pen: &mut Pen) {
    for straw in [
        "M -36,-50 L -55,-55 L -50,-47 L -57,-42 L -49,-41 L -52,-34 L -36,-41 Z",
        "M 34,-50 L 53,-55 L 48,-47 L 55,-42 L 47,-41 L 50,-34 L 34,-41 Z",
    ] {
        pen.form(&path(straw), BRASS, 1.0);
    }
    pen.form(&path("M -42,-53 L 40,-53 L 40,-37 Q 0,-44 -42,-37 Z"), BURLAP, 4.0);
}

fn patched_cloak(pen: &mut Pen) {
    cloak(pen, BURLAP);
    pen.flat(&path("M -16,-42 L -2,-44 L 0,-31 L -14,-29 Z"), 0xb5654a);
    pen.line("M -19,-37 L -13,-38 M -4,-39 L 2,-40 M -9,-46 L -8,-41", 1.5, hex(INK));
}

fn blank() -> Sheet {
    Sheet::new([192, 160], [96, 144], 0.7)
}

pub fn sheet() -> Painting {
    blank()
        .cell(|pen| hood_tip(pen, CREAM))
        .cell(|pen| hood(pen, CREAM))
        .cell(face)
        .cell(eyes)
        .cell(|pen| cloak(pen, CREAM))
        .cell(collar)
        .cell(scarf_root)
        .cell(scarf_end)
        .cell(leg)
        .cell(arm)
        .cell(lantern)
        .cell(|pen| pen.halo(0, -64, 56, faded(0xffb040, 0.6)))
        .cell(|pen| pen.line("M 2,-90 L 11,-84 L 2,-78 M 30,-90 L 21,-84 L 30,-78", 4.0, hex(0xfff2c0)))
        .finish()
}

pub fn decoy_sheet() -> Painting {
    let head = |pen: &mut Pen| {
        hood(pen, BURLAP);
        face(pen);
        stitched_eyes(pen);
    };
    let cloak = |pen: &mut Pen| {
        crossbar(pen);
        patched_cloak(pen);
    };
    blank().cell(post).cell(cloak).cell(|pen| hood_tip(pen, BURLAP)).cell(head).cell(collar).finish()
}

/// The head alone, for the HUD.
pub fn portrait(is_decoy: bool) -> Painting {
    let (cloth, eyes): (_, fn(&mut Pen)) = if is_decoy { (BURLAP, stitched_eyes) } else { (CREAM, eyes) };
    let paint = |pen: &mut Pen| {
        hood(pen, cloth);
        face(pen);
        collar(pen);
        eyes(pen);
    };
    let blank = || Sheet::new([124, 124], [74, 150], 0.0);
    let mut head = blank().cell(paint).finish();
    head.place(&blank().cell(|pen| hood_tip(pen, cloth)).finish(), 0, 0);
    head
}
