//! The pictures of the HUD.

use anyhow::Result;
use glam::vec2;

use crate::{
    figures::hero::portrait,
    output::Output,
    paint::{Brush, Painting, hex},
    pen::{INK, Pen, Sheet, faded, oval, path, slab},
};

pub fn make(output: &Output) -> Result<()> {
    let icon = |paint: &dyn Fn(&mut Pen)| Sheet::new([128, 128], [64, 64], 0.0).cell(paint).finish();
    let pictures: [(&str, Painting); 6] = [
        ("heart-full", icon(&|pen| heart(pen, 64))),
        ("heart-half", icon(&|pen| heart(pen, 0))),
        ("heart-empty", icon(&|pen| heart(pen, -64))),
        ("crystal", icon(&crystal)),
        ("life", portrait(false)),
        ("decoy", portrait(true)),
    ];
    pictures.iter().try_for_each(|(name, picture)| output.image(&format!("things/hud/{name}.png"), picture.colours()))
}

fn heart(pen: &mut Pen, filled_to_x: i32) {
    let heart =
        path("M 0,50 C -30,28 -53,8 -53,-17 C -53,-50 -12,-56 0,-28 C 12,-56 53,-50 53,-17 C 53,8 30,28 0,50 Z");
    pen.fill(&heart, Brush::flat(hex(0x3a2c58)).outline(7.0, hex(INK)));
    pen.rim(&heart, vec2(0.0, -7.0), hex(0x6a5890));
    let filled = slab(-65, -64, filled_to_x, 64, 0).moved(pen.origin);
    let red = Brush::linear(vec2(64.0, 30.0), hex(0xff7088), vec2(64.0, 110.0), hex(0xd8244c));
    pen.fill(&heart, red.bevel(12.0).modelled(0.2).within(&filled));
    pen.fill(&oval(-29, -25, 11, 8), Brush::flat(faded(0xffffff, 0.8)).within(&filled));
}

fn crystal(pen: &mut Pen) {
    pen.fill(
        &path("M 0,-55 L 36,-22 L 30,16 L 0,56 L -30,16 L -36,-22 Z"),
        Brush::flat(hex(0x48d4ff)).outline(7.0, hex(INK)),
    );
    let facets = [
        ("M 0,-55 L -14,-16 L -36,-22 Z", 0xe8feff),
        ("M 0,-55 L 16,-16 L -14,-16 Z", 0xb0f4ff),
        ("M 0,-55 L 36,-22 L 16,-16 Z", 0x62d0f8),
        ("M -36,-22 L -14,-16 L -12,20 L -30,16 Z", 0x8cf0ff),
        ("M 36,-22 L 16,-16 L 13,20 L 30,16 Z", 0x2c98e0),
        ("M -30,16 L -12,20 L 0,56 Z", 0x5cb8ff),
        ("M -12,20 L 13,20 L 0,56 Z", 0x4a88f0),
        ("M 30,16 L 13,20 L 0,56 Z", 0x7a58d8),
    ];
    facets.into_iter().for_each(|(facet, colour)| pen.flat(&path(facet), colour));
}
